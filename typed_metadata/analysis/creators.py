"""Reading the creator field: several names, attributions, life dates, and cultures given as makers."""

import re
from collections.abc import Iterator

from .. import words
from ..records import Work
from . import categories
from .glossary import Glossary
from .lines import Line, Word
from .mentions import Mention, Wording

_PART = re.compile(r"(?:\([^()]*\)|[^;|(])+")
_BRACKETS = re.compile(r"\([^()]*(?:\)|$)|\[[^\[\]]*\]")
_AND = re.compile(r"(\S+ \S.*?) (?:and|&) (?!Co\b|Company|Sons?\b)(\S+ \S.*|workshop|studio)", re.I)
_TRADE = re.compile(r"\b(?:painter|printmaker|sculptor|engraver|etcher|photographer|architect|artist)\b")
_OWN_HAND = r"attributed to|attr\.|ascribed to|possibly(?: by)?|probably(?: by)?|(?:\w+ )?by|\w+:"
_OTHER_HAND = r"(?:workshop|studio|circle|follower|school|manner|style|imitator|pupil) of|(?:copy )?after"
_DATES = rf"(?:[(\[]|, (?-i:(?:[A-Z]\w+ )?{_TRADE.pattern})|\b(?:ca?\.|b\.|d\.|born|active)? ?\d{{3}}).*"
_NAME = re.compile(
    rf"\s*(?:(?:{_OWN_HAND})\s+|(?P<other>{_OTHER_HAND})\s+)*(?P<name>[^(\[]*?)(?:[\s,]*{_DATES})?[\s,?]*", re.I
)
_COPY = re.compile(r"(.+?), (after [^\d(].*)", re.I)
_CLOSING = re.compile(rf"[,;(] ?(?:(?P<other>{_OTHER_HAND})|attributed(?: to)?) ?(?=[(),;|]|$)", re.I)
_NOBODY = re.compile(rf"unknown|anonymous|unidentified|^(?:n/?a|none|various|workshop|studio|{_OTHER_HAND})$", re.I)


def find(work: Work, glossary: Glossary) -> list[Wording]:
    """Give a wording for each name. "Workshop of X" and "X (after)" make X a related agent, and not the maker."""
    found, text = [], work.creator
    for start, end in _parts(text):
        closing = _CLOSING.search(text, start, end) or _CLOSING.match(text, end)
        parsed = _NAME.fullmatch(text, start, closing.start() if closing else end)
        if parsed and words.WORD.search(parsed["name"]) and not _NOBODY.search(parsed["name"]):
            is_other = parsed["other"] or (closing and closing["other"])
            found.append(_wording(text, *parsed.span("name"), "Agent" if is_other else "Maker", glossary))
    return found


def _parts(text: str) -> Iterator[tuple[int, int]]:
    """Find each agent's stretch of the field. What describes one, as in "(painter and engraver)", names no second."""
    masked = _BRACKETS.sub(lambda found: "(" * len(found[0]), text)
    for part in _PART.finditer(text):
        pair = _COPY.fullmatch(masked, *part.span()) or _AND.fullmatch(masked, *part.span())
        yield from (pair.span(1), pair.span(2)) if pair and not _TRADE.search(pair[1]) else (part.span(),)


def _wording(text: str, start: int, end: int, kind: str, glossary: Glossary) -> Wording:
    own = [
        Word(m.start(), m[0], words.fold_word(m[0]), words.stem(m[0]), "NNP", " ", True)
        for m in words.WORD.finditer(text, start, end)
    ]
    line = Line("creator", None, text, start, end, own, glossary.meaning.of_label(text[start:end]))
    mention = Mention(line, 0, len(own), is_name=True)
    senses = glossary.senses(mention.key)
    is_culture = any(sense.rank == 0 and sense.kind in ("Culture", "Style") for sense in senses)
    categories.assign(line, ("HistContxt" if is_culture else "Biographic",))
    return Wording(mention.key, [mention], senses, "" if is_culture else kind)
