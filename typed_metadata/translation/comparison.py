"""Whether post-editing changes what ROUGE says of the drafts: their scores against raw and approved translations."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .. import language
from ..captions import Draft, evaluation
from ..captions.evaluation import Overlap
from ..progress import Progress
from .versions import Translation

FEWEST = 3  # any two points lie on a line
_MEASURES = {"ROUGE-2": evaluation.rouge_2, "ROUGE-SU4": evaluation.rouge_su4}


class Scores(NamedTuple):
    """One measure's means, and how its two recalls correlate across the works, or None where that is undefined."""

    raw: Overlap
    edited: Overlap
    pearson: float | None
    spearman: float | None


class Comparison(NamedTuple):
    """Of the works with both translations, those `scored`, the `unedited` among them, and those `without_draft`."""

    scored: int
    unedited: int
    without_draft: int
    measures: dict[str, Scores]


def compare(translations: Iterable[Translation], draft: Callable[[str], str], progress: Progress) -> Comparison:
    both = [(each, each.raw.text, each.approved.text) for each in translations if each.raw and each.approved]
    rows, unedited = [], 0
    for done, (each, raw, edited) in enumerate(both):
        progress("Scoring drafts", done, len(both))
        if drafted := draft(each.work):
            rows.append([evaluation.tokens(text, each.language) for text in (drafted, raw, edited)])
            unedited += raw == edited
    measures = {}
    for name, rouge in _MEASURES.items():
        against_raw, against_edited = ([rouge(row[0], row[i]) for row in rows] for i in (1, 2))
        if (of_raw := evaluation.mean(against_raw)) and (of_edited := evaluation.mean(against_edited)):
            recalls = ([overlap.recall for overlap in own] for own in (against_raw, against_edited))
            measures[name] = Scores(of_raw, of_edited, *correlations(*recalls))
    return Comparison(len(rows), unedited, len(both) - len(rows), measures)


def correlations(one: Sequence[float], other: Sequence[float]) -> tuple[float | None, float | None]:
    if len(one) < FEWEST or len(set(one)) == 1 or len(set(other)) == 1:
        return None, None
    from scipy import stats

    return float(stats.pearsonr(one, other).statistic), float(stats.spearmanr(one, other).statistic)


def is_in(code: str, draft: Draft) -> bool:
    """Tell a draft of sentences in a language from one of the record alone, or of sentences too brief to tell."""
    return any(language.of(quote.text) == code for quote in draft.sources)
