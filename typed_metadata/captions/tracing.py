"""Finding the sentences that a caption draws on, after a cataloger has edited it."""

from .. import language, words
from ..records import Caption, Work
from . import quotes
from .quotes import Quote

_SURE_FROM = 6  # runs of three words; eight words in a row have so many


def caption(work: Work, text: str, alt_text: str) -> Caption:
    """Give a caption its language and its citations. "und" is the tag of a language that is not known."""
    cited = (quote.citation for quote in sources(work, f"{text} {alt_text}") if quote.citation)
    code = language.of(text)
    return Caption(
        text, alt_text, quotes.language_of(work) if code is None else code or "und", tuple(dict.fromkeys(cited))
    )


def sources(work: Work, text: str) -> list[Quote]:
    """Give the sentences of which a text keeps half the wording, or a long stretch, in the order of that text."""
    places = {run: place for place, run in reversed(list(enumerate(_runs(text))))}
    found = []
    for passage in quotes.prose(work):
        cues = quotes.CUES.get(language.of(passage.text) or "en", quotes.CUES["en"])
        for quote in quotes.of_passage(work, passage, cues):
            runs = _runs(quote.text)
            kept = sorted(places[run] for run in runs if run in places)
            if len(kept) >= max(min(len(runs) / 2, _SURE_FROM), 2):
                found.append((kept[len(kept) // 2], quote))
    return [quote for _, quote in sorted(found)]


def _runs(text: str) -> list[tuple[str, str, str]]:
    found = words.fold(text).split()
    return list(zip(found, found[1:], found[2:], strict=False))
