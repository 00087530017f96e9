"""Measure the weights against model-made labels: python -m training.measure [--part trial|final] [--source NAME]"""

from collections import Counter, defaultdict
from collections.abc import Iterator

import click
import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

import ontology
from typed_metadata import folders, words
from typed_metadata.analysis import categories
from typed_metadata.analysis.analyser import Analyser
from typed_metadata.learning import fitting
from typed_metadata.records import Term
from typed_metadata.vocabularies import Vocabularies

from . import judgments, sentences, texts
from .judgments import Judged, Judgment


def judged_terms(analyser: Analyser, judged: list[Judged]) -> Iterator[list[tuple[Term, Judgment]]]:
    """Give each work's proposals in order, less mere context, with their judgments."""
    for each, work in zip(judged, analyser.analyse([each.work for each in judged]), strict=True):
        pairs = []
        for term in (term for term in work.terms if term.role != ontology.CONTEXT):
            concept = analyser.glossary.vocabularies.concept(term.uri) if term.uri else None
            labels = [term.label, *(concept.variants if concept else ())]
            keys = map(words.label_key, labels) if term.reason else (words.key(span.words) for span in term.evidence)
            if found := max(filter(None, map(each.of, keys)), key=lambda judgment: judgment.grade, default=None):
                pairs.append((term, found))
        yield pairs


def term_figures(analyser: Analyser, judged: list[Judged]) -> dict[str, str]:
    tallies: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    scores, wanted = [], []
    for pairs in judged_terms(analyser, judged):
        for rank, (term, judgment) in enumerate(pairs):
            is_right = not term.uri or bool(term.reason) or term.uri.rpartition("/")[2] in judgment.senses
            scores.append(term.score)
            wanted.append(is_right and judgment.grade > 0)
            tallies[f"accepted at scores from {min(int(term.score * 5), 4) / 5}"][wanted[-1]] += 1
            if rank < 5:
                tallies["first five: accepted"][wanted[-1]] += 1
                tallies["first five: right role"][term.role == judgment.role] += 1
            for name in ("all", term.vocabulary) if term.uri and not term.reason else ():
                for ranks in ("any rank", *(["first five"] if rank < 5 else [])):
                    tallies[f"{ranks}: right sense, {name}"][is_right] += 1
            if term.role == "depicts":
                for name in ("all", term.basis, term.vocabulary, *(["first five"] if rank < 5 else [])):
                    tallies[f"depicts is shown, {name}"][judgment.role.startswith("depict")] += 1
    figures = {name: f"{tally[True] / tally.total():.3f} of {tally.total()}" for name, tally in sorted(tallies.items())}
    return figures | {"area under the ROC curve": f"{roc_auc_score(wanted, scores):.3f}"}


def category_figures(analyser: Analyser, source: str) -> dict[str, str]:
    lines, labels = sentences.parsed(sentences.labelled([source]), analyser.parser)
    categories.categorize(lines, analyser.network("categories"))
    names = list(ontology.model().categories)
    wanted, given = fitting.one_hot(labels, names), fitting.one_hot([line.categories for line in lines], names)
    scores = f1_score(wanted, given, average=None, zero_division=0)
    return {name: f"{f1:.2f} on {count}" for name, f1, count in zip(names, scores, np.sum(wanted, axis=0), strict=True)}


@click.command(help=__doc__)
@click.option("--part", type=click.Choice(["trial", "final"]), default="trial", help="The judged works to measure on.")
@click.option("--source", type=click.Choice(texts.SOURCES), help="Measure the categories on this source instead.")
def main(part: str, source: str | None) -> None:
    analyser = Analyser(Vocabularies(texts.index_vocabularies()), folders.weights())
    figures = (
        category_figures(analyser, source) if source else term_figures(analyser, judgments.load(texts.SOURCES, part))
    )
    for name, figure in figures.items():
        click.echo(f"{name}\t{figure}")


if __name__ == "__main__":
    main()
