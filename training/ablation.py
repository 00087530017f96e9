"""Show what the sentence categories add, by learning senses, roles and scores again without them."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import ontology
from typed_metadata import folders
from typed_metadata.analysis import categories
from typed_metadata.analysis.analyser import Analyser, Reading
from typed_metadata.records import Work
from typed_metadata.vocabularies import Vocabularies

from . import judgments, linking, measure, ranking, texts


class Blind(Analyser):
    """Gives every sentence every category, which leaves every role open and tells the ranking nothing."""

    def read(self, works: Sequence[Work]) -> list[Reading]:
        readings = super().read(works)
        for line in (line for reading in readings for line in reading.lines if line.place == "paragraph"):
            categories.assign(line, tuple(ontology.model().categories))
        return readings


def main() -> None:
    vocabularies = Vocabularies(texts.index_vocabularies())
    judged = judgments.load(texts.SOURCES, "training")
    held_out = judgments.load(texts.SOURCES, "trial") + judgments.load(texts.SOURCES, "final")
    for sort in (Analyser, Blind):
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(folders.weights(), Path(scratch) / "weights")
            analyser = sort(vocabularies, folder)
            linking.fit_senses([analyser], judged).save(folder / "senses.npz")
            examples = ranking.from_judgments([analyser], judged)
            ranking.fit(examples, folder)
            print("without categories" if sort is Blind else "with categories")
            for name, figure in measure.term_figures(analyser, held_out).items():
                print(f"  {name}\t{figure}")


if __name__ == "__main__":
    main()
