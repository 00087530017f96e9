"""Learn Limner's weights: python -m training [--leave-out SOURCE]... FOLDER"""

from pathlib import Path

import click

from typed_metadata.analysis.analyser import Analyser
from typed_metadata.vocabularies import Vocabularies

from . import judgments, linking, ranking, searching, sentences, tags, texts, words


@click.command(help=__doc__)
@click.option("--leave-out", type=click.Choice(texts.SOURCES), multiple=True, help="Learn nothing from this source.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(leave_out: tuple[str, ...], folder: Path) -> None:
    sources = [source for source in texts.SOURCES if source not in leave_out]
    folder.mkdir(parents=True, exist_ok=True)
    every = texts.index_vocabularies()
    words.learn_usage(sources, folder)
    words.learn_kinds(Vocabularies(["aat"]), folder)
    tags.learn(folder)
    # Each step learns on what the steps before it give, and with several choices of vocabulary.
    analysers = [Analyser(Vocabularies(names), folder) for names in (every, ["aat"], ["lcsh"])]
    sentences.fit(sources, analysers[0].parser).save(folder / "categories.npz")
    judged = judgments.load(sources, "training")
    linking.fit_names(analysers, judged).save(folder / "names.npz")
    linking.fit_senses(analysers, judged).save(folder / "senses.npz")
    ranking.fit(ranking.from_judgments(analysers, judged), folder)
    searching.fit(map(searching.cases, searching.collections(sources).values()), folder)


if __name__ == "__main__":
    main()
