"""How near the drafts come to the approved captions, by ROUGE (Lin 2004), and how the catalogers rated them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from .. import words
from ..records import Work
from ..review import state

_LONGEST_SKIP = 4


class Overlap(NamedTuple):
    """`recall` is the share of the approved caption that the draft has, and `precision` the share of the draft kept."""

    recall: float
    precision: float
    f1: float


class Evaluation(NamedTuple):
    """Means over the `approved` captions, or None without any, and each quality's mean mark on the `rated` works."""

    approved: int
    rouge_2: Overlap | None
    rouge_su4: Overlap | None
    rated: int
    ratings: dict[str, float]


def evaluate(works: Iterable[Work], draft: Callable[[Work], str]) -> Evaluation:
    pairs, rated = [], 0
    given: list[dict[str, int]] = []
    for work in works:
        if caption := state.caption(work):
            pairs.append((tokens(draft(work), caption.language), tokens(caption.text, caption.language)))
        by_reviewer = state.draft_ratings(work)
        rated += bool(by_reviewer)
        given += by_reviewer.values()
    marks = {quality: [own[quality] for own in given if quality in own] for quality in state.QUALITIES}
    return Evaluation(
        len(pairs),
        mean([rouge_2(*pair) for pair in pairs]),
        mean([rouge_su4(*pair) for pair in pairs]),
        rated,
        {quality: fmean(own) for quality, own in marks.items() if own},
    )


def tokens(text: str, language: str = "en") -> list[str]:
    """Fold and stem words. As in the original ROUGE, those of up to three letters stay whole."""
    from nltk.stem import PorterStemmer, SnowballStemmer

    stemmer = SnowballStemmer("german") if language == "de" else PorterStemmer()
    return [stemmer.stem(word) if len(word) > 3 else word for word in words.fold(text).split()]


def rouge_2(draft: Sequence[str], reference: Sequence[str]) -> Overlap:
    """Compare the pairs of neighbouring words."""
    return _overlap(_pairs(draft, 0), _pairs(reference, 0))


def rouge_su4(draft: Sequence[str], reference: Sequence[str]) -> Overlap:
    """Compare the single words, and the pairs with up to four words between them."""
    return _overlap(*(_pairs(own, _LONGEST_SKIP) + Counter((word,) for word in own) for own in (draft, reference)))


def _pairs(own: Sequence[str], skip: int) -> Counter[tuple[str, ...]]:
    return Counter((first, second) for i, first in enumerate(own) for second in own[i + 1 : i + 2 + skip])


def _overlap(draft: Counter[tuple[str, ...]], reference: Counter[tuple[str, ...]]) -> Overlap:
    both, drafted, wanted = (draft & reference).total(), draft.total(), reference.total()
    return Overlap(both / max(wanted, 1), both / max(drafted, 1), 2 * both / max(drafted + wanted, 1))


def mean(overlaps: list[Overlap]) -> Overlap | None:
    return Overlap(*map(fmean, zip(*overlaps, strict=True))) if overlaps else None
