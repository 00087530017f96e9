"""Recognising a catalog's works in a book: in its figures, and where its prose names them."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from .. import dates, words
from ..reading.books.references import Titles, telling
from ..reading.source import Prose
from ..records import BOOK, Passage, Work
from .pictures import numbers

MAX_CANDIDATES = 4
SHARED = "the same title and artist, as has another figure"
_TITLED = "the same title and artist"
_TWO_WORDS = re.compile(r"(?=\b([^\W\d_]{3,}) ([^\W\d_]+))")
_ORDINARY = re.compile(  # words that may have a capital before a surname
    r"\w+(?:ing|ly|ever)|(?:al)?though|about|also|among|because|before|both|but|compare|for|from|here|how|indeed|late|"
    r"later|(?:un)?like|now|once|perhaps|see|since|soon|still|that|then|there|this|thus|today|what|when|where|whereas|"
    r"while|why|with|yet|young"
)
_NUMBER = re.compile(r"(?<![\w.-])(?=[\w.-]*\d)\w+(?:[.-]\w+)+")
_NO_TITLES = {(), *map(telling, ("untitled", "no title", "ohne titel"))}
_NOT_NAMES = set("unknown anonymous attributed workshop circle after school the and van von der del della".split())

_Sign = tuple[tuple[str, ...], bool, str]  # a verdict that can be a key


class Known(NamedTuple):
    """What tells a cataloged work in a book."""

    key: str
    title: tuple[str, ...]
    names: frozenset[str]
    years: tuple[int, int] | None
    creator: str


class Verdict(NamedTuple):
    """The works that something in a book may be, and why."""

    keys: list[str]
    is_sure: bool
    reason: str


def _names(creator: str) -> frozenset[str]:
    plain = words.fold(re.sub(r"\([^)]*\)", " ", creator)).split()
    return frozenset(word for word in plain if len(word) > 2 and word.isalpha() and word not in _NOT_NAMES)


def _surnames(creator: str) -> set[str]:
    """A first name alone is no sign of the artist, unless the artist goes by it."""
    from ..analysis import lexicon

    parts = [part for part in words.name_parts(creator.partition(";")[0])[0] if part in _names(creator)]
    return {*parts[-1:], *(part for part in parts[:1] if part in lexicon.artists())}


def _is_one_artist(one: str, other: str) -> bool:
    """One name may be fuller than the other. Filippo is not Filippino Lippi, nor the Elder the Younger."""

    def is_within(short: list[str], full: list[str]) -> bool:
        return all(part in _NOT_NAMES or any(part in (own, own[0]) or own == part[0] for own in full) for part in short)

    firsts, seconds = ([words.name_parts(name) for name in re.split("[;|]", each)] for each in (one, other))
    return any(
        first and second and len({age, other_age} - {""}) < 2 and (is_within(first, second) or is_within(second, first))
        for first, age in firsts
        for second, other_age in seconds
    )


def _names_namesake(text: str, known: Known) -> bool:
    """Tell whether a text gives the artist's surname with other first names, and never with the artist's own."""
    before = (first for first, last in _TWO_WORDS.findall(text) if first.istitle() and words.fold(last) in known.names)
    firsts = {word for word in map(words.fold, before) if not _ORDINARY.fullmatch(word)} - _NOT_NAMES
    own = _names(known.creator)
    return bool(firsts and own - known.names) and own.isdisjoint(firsts)


def _is_other_date(figure: Work, known: Known) -> bool:
    one, other = dates.years(figure.date), known.years
    return bool(one and other and (one[0] > other[1] + 5 or other[0] > one[1] + 5))


def _likeness(title: set[str], known: Known) -> float:
    return 2 * len(title.intersection(known.title)) / (len(title) + len(set(known.title)) or 1)


def _is_at_odds(figure: Work, known: Known) -> bool:
    """Museums number alike, so a number does not outweigh another title, artist or date."""
    title, names = set(telling(figure.title)), _names(figure.creator)
    if _likeness(title, known) >= 0.65 or (known.names & names and _is_one_artist(figure.creator, known.creator)):
        return False
    is_other_title = title and known.title not in _NO_TITLES and title.isdisjoint(known.title)
    return bool(is_other_title or (names and known.names) or _is_other_date(figure, known))


def _is_distinctive(number: str) -> bool:
    """An accession number such as 37.194.1 is unlike a date, a price or a figure's number."""
    return len(number) > 5 and not re.fullmatch(
        r"\d{1,4}[-–]\d{1,4}|\d{1,2}\.\d{1,2}\.\d{4}|\d{4}-\d\d-\d\d|\d{1,3}\.\d\d?", number
    )


class Catalog:
    """The works that came from records."""

    def __init__(self, works: Iterable[Work]) -> None:
        self._by_number: defaultdict[str, set[str]] = defaultdict(set)
        self._by_picture: defaultdict[str, set[str]] = defaultdict(set)
        self._by_word: defaultdict[str, list[Known]] = defaultdict(list)
        self._known: dict[str, Known] = {}
        titled = []
        for work in works:
            known = Known(
                work.key, telling(work.title), frozenset(_surnames(work.creator)), dates.years(work.date), work.creator
            )
            for number in filter(_is_distinctive, numbers(work)):
                self._by_number[number.casefold()].add(work.key)
                self._known[work.key] = known
            for picture in _pictures(work):
                self._by_picture[picture].add(work.key)
            if known.title not in _NO_TITLES:
                titled.append((work.title, known))
                for word in set(known.title):
                    self._by_word[word].append(known)
        self._titles = Titles(titled, plain_from=3)  # "Jan Six" alone is a man, not his portrait

    def _numbered(self, text: str) -> Iterator[tuple[int, str]]:
        for number in _NUMBER.finditer(text):
            if len(keys := self._by_number.get(number[0].casefold(), set())) == 1:
                yield number.start(), min(keys)

    def figures(self, figures: Iterable[Work], book_title: str) -> dict[str, Verdict]:
        """Find the works that each figure may show, by its id. A title that fits several figures is sure of none."""
        verdicts = {}
        shown: defaultdict[str, set[str]] = defaultdict(set)
        for figure in figures:
            if verdict := self._figure(figure, book_title):
                verdicts[figure.id] = verdict
                if verdict.is_sure:
                    shown[verdict.keys[0]].add("|".join(image.location for image in figure.images) or figure.id)
        return {
            id: Verdict(own.keys, False, SHARED)
            if own.is_sure and own.reason == _TITLED and len(shown[own.keys[0]]) > 1
            else own
            for id, own in verdicts.items()
        }

    def _figure(self, figure: Work, book_title: str) -> Verdict | None:
        caption = " ".join([*(p.text for p in figure.passages if p.kind == "caption"), *numbers(figure)[1:]])
        numbered = list({key for _, key in self._numbered(caption)})
        if len(numbered) == 1 and not _is_at_odds(figure, self._known[numbered[0]]):
            return Verdict(numbered, True, "the same accession number")
        if len(keys := {key for picture in _pictures(figure) for key in self._by_picture.get(picture, ())}) == 1:
            return Verdict(list(keys), True, "the same picture")
        by_number = Verdict(numbered, False, "the same accession number, but another title, artist or date")
        return self._titled(figure, book_title) or (by_number if len(numbered) == 1 else None)

    def _titled(self, figure: Work, book_title: str) -> Verdict | None:
        title, about = set(telling(figure.title)), ". ".join([book_title, *(p.text for p in figure.passages)])
        said = _names(figure.creator) or set(words.fold(about).split())
        rarest = sorted(title, key=lambda word: len(self._by_word.get(word, ())))
        scored = []
        for known in {known for word in rarest[: len(rarest) // 2 + 1] for known in self._by_word.get(word, ())}:
            likeness = _likeness(title, known)
            is_same_artist = not known.names.isdisjoint(said)
            is_other_artist = known.names and _names(figure.creator) and not is_same_artist
            is_other_date = _is_other_date(figure, known)
            is_possible = likeness >= 0.65 if is_same_artist else likeness == 1 and len(title) > 1 + bool(known.names)
            if is_possible and not is_other_artist and not (is_other_date and not is_same_artist):
                is_namesake = (
                    not _is_one_artist(figure.creator, known.creator)
                    if _names(figure.creator)
                    else _names_namesake(about, known)
                )
                is_same_artist &= not is_namesake
                scored.append(
                    (likeness == 1 and is_same_artist and not is_other_date, likeness + is_same_artist, known.key)
                )
        best = [each for each in scored if each[0]] or sorted(scored, reverse=True)
        if not best:  # a book may know it by two titles, as in "The Civic Guard, or The Night Watch"
            around = (
                f"{p.citation.rpartition(book_title)[2] if book_title else ''}. {p.text}"
                for p in figure.passages
                if p.kind != "paragraph"
            )
            signs = (
                self._sign(title, set(said), text)
                for text in around
                for _, title in self._titles.find(text)
                if len(title) > 1
            )
            keys = {key for sign in signs if sign for key in sign[0]}
            return (
                Verdict(sorted(keys), False, "its title in the caption or heading")
                if 0 < len(keys) <= MAX_CANDIDATES
                else None
            )
        if len(best) > MAX_CANDIDATES:
            return None
        is_sure = len(best) == 1 and best[0][0]
        reason = (
            _TITLED
            if best[0][0]
            else "the same title"
            if best[0][1] == 1
            else "a like title by the same artist"
            if best[0][1] > 1
            else "a like title"
        )
        return Verdict(sorted(key for *_, key in best), is_sure, reason)

    def mentions(
        self, prose: list[Prose], book_title: str, shared: Container[str] = ()
    ) -> Iterator[tuple[Work, Verdict]]:
        """Gather the paragraphs that name each work, or stand under its title.

        The titles of the `shared` works fit several of the book's figures.
        """
        found: defaultdict[_Sign, list[Passage]] = defaultdict(list)
        for passage, heading in ((each.passage, each.heading) for each in prose):
            text = f"{book_title}. {heading}. {passage.text}"
            said = set(words.fold(text).split())
            marks = [
                (at, self._number_sign(key, f"{heading}. {passage.text}")) for at, key in self._numbered(passage.text)
            ]
            marks += [
                (at, sign)
                for at, title in self._titles.find(passage.text)
                if (sign := self._sign(title, said, text, shared))
            ]
            above = self._sign(telling(re.sub(r"^[\dIVXLC]+\b\.?", "", heading)), said, text, shared)
            for sign in dict.fromkeys([*(sign for _, sign in marks), *filter(None, [above])]):
                own = [
                    (at, other[0] == sign[0]) for at, other in marks if not (above and above[0] == other[0] == sign[0])
                ]
                found[sign].append(passage._replace(references=tuple(sorted(own))))
        for (keys, is_sure, reason), passages in found.items():
            yield (
                replace(Work(f"mention {words.digest(*keys, reason)}"), passages=passages),
                Verdict(list(keys), is_sure, reason),
            )

    def _number_sign(self, key: str, text: str) -> _Sign:
        """A number may be another museum's, unless a word of the work's title or its artist's name is with it."""
        known = self._known[key]
        signs = {*map(words.stem, known.names), *(known.title if known.title not in _NO_TITLES else ())}
        if signs and (signs.isdisjoint(words.key(text).split()) or _names_namesake(text, known)):
            return (key,), False, "its accession number alone"
        return (key,), True, "its accession number"

    def _sign(self, title: tuple[str, ...], said: set[str], text: str, shared: Container[str] = ()) -> _Sign | None:
        bearers = self._titles.named.get(title, [])
        by_artist = [
            known for known in bearers if not known.names.isdisjoint(said) and not known.names.issuperset(title)
        ]
        if len(by_artist) == 1 and _names_namesake(text, by_artist[0]):
            return (by_artist[0].key,), False, "its title and its artist's surname"
        if 0 < len(by_artist) <= MAX_CANDIDATES:
            return (
                tuple(known.key for known in by_artist),
                len(by_artist) == 1 and len(title) > 1 and by_artist[0].key not in shared,
                "its title and artist",
            )
        return ((bearers[0].key,), False, "its title") if len(bearers) == 1 and len(title) > 2 else None


def _pictures(work: Work) -> set[str]:
    """Give what tells a picture: where it is, and its file's name unless that is as common as "fig12"."""
    images = [image for image in work.images if image.origin != BOOK]
    stems = (
        PurePosixPath(image.source.replace("\\", "/")).stem.casefold() for image in images if "://" not in image.source
    )
    own = {
        stem
        for stem in stems
        if len(re.sub(r"image|img|fig(?:ure)?|plate|page|scan|photo|abb|[\W_]", "", stem)) > 5
        and re.search(r"\d{3}", stem)
    }
    return own | {image.location for image in images if image.location}
