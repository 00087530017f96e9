"""Reading the creator field: several names, attributions, life dates, and cultures given as makers."""

import re

from .. import words
from ..records import Work
from . import categories
from .glossary import Glossary
from .lines import Line, Word
from .mentions import Mention, Wording

_PART = re.compile(r"(?:\([^()]*\)|[^;|(])+")
_AND = re.compile(r"(\S+ \S.*?) (?:and|&) (?!Co\b|Company|Sons?\b)(\S+ \S.*|workshop|studio)", re.I)
_OWN_HAND = r"attributed to|attr\.|ascribed to|possibly(?: by)?|probably(?: by)?|(?:\w+ )?by|\w+:"
_OTHER_HAND = r"(?:workshop|studio|circle|follower|school|manner|style|imitator|pupil) of|(?:copy )?after"
_DATES = r"(?:[(\[]|\b(?:ca?\.|b\.|d\.|born|active)? ?\d{3}).*"
_NAME = re.compile(
    rf"\s*(?:(?:{_OWN_HAND})\s+|(?P<other>{_OTHER_HAND})\s+)*(?P<name>[^(\[]*?)(?:[\s,]*{_DATES})?[\s,?]*", re.I
)
_NOBODY = re.compile(r"unknown|anonymous|unidentified|^(?:n/?a|none|various|workshop|studio)$", re.I)


def find(work: Work, glossary: Glossary) -> list[Wording]:
    """Give a wording for each name. "Workshop of X" makes X a related agent, and not the maker."""
    found = []
    for part in _PART.finditer(work.creator):
        pair = _AND.fullmatch(work.creator, *part.span())
        for span in (pair.span(1), pair.span(2)) if pair else (part.span(),):
            parsed = _NAME.fullmatch(work.creator, *span)
            if parsed and words.WORD.search(parsed["name"]) and not _NOBODY.search(parsed["name"]):
                found.append(
                    _wording(work.creator, *parsed.span("name"), "Agent" if parsed["other"] else "Maker", glossary)
                )
    return found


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
