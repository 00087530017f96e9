"""Which names, dates and numbers of an English text its translation has lost."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .. import words
from ..analysis import lexicon, sorts
from ..captions import english, quotes
from . import german

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?")
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twenty-first""".split()
_CENTURY = re.compile(rf"(?i)\b({'|'.join(_ORDINALS)})(?=[ -](?:centur|dynast|millenni))")
_MONTHS = "January February March April May June July August September October November December".split()
_MONTH = re.compile(rf"\b(?:{'|'.join(_MONTHS)})\b")
_ERA = re.compile(r"\b(?:(B\.? ?C(?:\.? ?E)?)|A\.? ?D|C\.? ?E)\b")
_WORD = re.compile(r"[^\W\d_]+")
_NUMERAL = re.compile(r"[IVX]{2,}")
_NAMING = ("person", "place", "artist", "character", "brand")
_SMALL_WORDS = set(
    """a an the of and or but in on at to by for from with without as if it its this that these those there here he she
    his her they their one two three four five six seven eight nine ten many much most more some several all both each
    other another such no not only also after before during since until when while where although though because
    between among within around about above below behind beside near over under through along across beyond despite
    like unlike today now then later once st sts mt mr mrs dr sir great grand old new upper lower middle north south
    east west northern southern eastern western central royal national holy saint elder younger
    less few various numerous quite early earlier late ages mount""".split()
)


class Loss(NamedTuple):
    """A "name", a "date" (or any number), or a "sentence" that was left in English, and where the source has it."""

    kind: str
    words: str
    start: int
    end: int


def losses(source: str, translated: str, language: str, names: str = "") -> list[Loss]:
    """List them in the source's order. The words of `names` count as names even if they are ordinary words too."""
    found = [
        *_dates(source, translated, is_german=language == "de"),
        *_names(source, translated, set(words.fold(names).split()), is_german=language == "de"),
    ]
    for start, end in quotes.split(source, english.CUES):
        sentence = source[start:end]
        if sum(word in _SMALL_WORDS for word in sentence.split()) > 1 and sentence in translated:
            found.append(Loss("sentence", sentence, start, end))
    return sorted(found, key=lambda loss: loss.start)


def _loss(kind: str, found: re.Match[str]) -> Loss:
    return Loss(kind, found[0], *found.span())


def _dates(source: str, translated: str, *, is_german: bool) -> Iterator[Loss]:
    if not is_german:  # of another language only the digits are known
        digits = {re.sub(r"\D", "", each) for each in re.findall(r"\d+(?:[.,\s]\d{3}\b)*(?:[.,]\d+)?", translated)}
        yield from (_loss("date", n) for n in _NUMBER.finditer(source) if re.sub(r"\D", "", n[0]) not in digits)
        return
    numbers = german.numbers(translated)
    for number in _NUMBER.finditer(source):
        if float(number[0].replace(",", "")) not in numbers:
            yield _loss("date", number)
    yield from (_loss("date", c) for c in _CENTURY.finditer(source) if _ORDINALS.index(c[0].lower()) + 1 not in numbers)
    months = (m for m in _MONTH.finditer(source) if not german.has_month(translated, _MONTHS.index(m[0]) + 1))
    yield from (_loss("date", month) for month in months)
    yield from (_loss("date", e) for e in _ERA.finditer(source) if not german.has_era(translated, is_before=bool(e[1])))


def _names(source: str, translated: str, known: set[str], *, is_german: bool) -> Iterator[Loss]:
    openings = {start for start, _ in quotes.split(source, english.CUES)}
    found = list(_WORD.finditer(_ERA.sub(lambda era: " " * len(era[0]), source)))
    within = {word[0] for word in found if word.start() not in openings}
    kept = _WORD.findall(translated)
    for word in found:
        name, folded = word[0], words.fold_word(word[0])
        if len(name) < 2 or not name[0].isupper() or name in _MONTHS or folded in _SMALL_WORDS:
            continue
        is_plain = name.lower() in within or _is_ordinary(name, is_opening=name not in within)
        if is_plain and folded not in known:
            continue
        is_kept = name in kept if _NUMERAL.fullmatch(name) else any(name.lower() in each.lower() for each in kept)
        if not is_kept and not (is_german and german.has_name(kept, name)):
            yield _loss("name", word)


def _is_ordinary(word: str, *, is_opening: bool) -> bool:
    """Know a word that is translated, as in "Great Mosque". At the start of a sentence, a capital says less."""
    if sort := _sorts().get(key := words.stem(word)):
        return sort not in _NAMING
    entry = lexicon.entries().get(key)
    return bool(entry or re.search(r"(?:ly|ed|ing)$", word) if is_opening else entry and entry.senses[0] != "-")


@cache
def _sorts() -> dict[str, str]:
    return {words.key(word): sort for word, sort in sorts.listed().items()}
