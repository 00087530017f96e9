"""The steps from a work's text to its proposed terms, in order."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import ontology

from ..records import Sentence, Work
from ..review import state
from ..vocabularies import Vocabularies
from . import candidates, categories, creators, mentions, names, people, places, ranking, senses
from .candidates import Candidate
from .glossary import Glossary
from .lines import Line, Parser
from .meaning import Meaning
from .mentions import Wording
from .network import Array, Network
from .traits import Describer
from .visibility import Judge


@dataclass
class Reading:
    """A work as far as the analysis has taken it."""

    work: Work
    lines: list[Line]
    wordings: list[Wording]


class Analyser:
    """Holds the models, the weights and the vocabularies. It changes no project."""

    def __init__(
        self, vocabularies: Vocabularies, weights: Path, corrections: Sequence[categories.Correction] = ()
    ) -> None:
        self.network = cache(lambda name: Network.load(weights / f"{name}.npz"))
        meaning, usage = Meaning(), json.loads((weights / "usage.json").read_bytes())
        self.glossary = Glossary(vocabularies, meaning, self.network("kinds"), usage)
        self.parser = Parser(meaning, usage)
        self._corrections = corrections

    @cached_property
    def _categorizer(self) -> Network:
        return categories.adapted(self.network("categories"), self._corrections, self.parser)

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.glossary, self.network("sorts"))

    def analyse(self, works: Sequence[Work]) -> list[Work]:
        """Give each work with its sentences categorized, and with fresh proposals as its only terms."""
        return [self._propose(self.link(reading)) for reading in self.read(works)]

    def read(self, works: Sequence[Work]) -> list[Reading]:
        parsed = self.parser.parse(works)
        categories.categorize([line for lines in parsed for line in lines], self._categorizer)
        readings = []
        for work, lines in zip(works, parsed, strict=True):
            categories.correct(lines, state.corrected_sentences(work, (line.text for line in lines if line.passage)))
            wordings = mentions.find(lines, self.glossary)
            readings.append(Reading(work, lines, wordings))
        return readings

    def link(self, reading: Reading) -> Reading:
        names.classify(reading.wordings, self.glossary, self.network("names"))
        makers = creators.find(reading.work, self.glossary)
        lines = reading.lines + [maker.mentions[0].line for maker in makers]
        wordings = makers + reading.wordings
        people.link(wordings, reading.work, self.glossary)
        places.link(wordings, self.glossary)
        senses.choose(wordings, lines, self.network("senses"))
        return Reading(reading.work, lines, wordings)

    def describe(self, reading: Reading) -> tuple[list[Candidate], Array | None]:
        found = candidates.gather(reading.wordings, reading.lines, self.glossary)
        return found, Describer(found, reading.lines, self.glossary).rows() if found else None

    def _propose(self, reading: Reading) -> Work:
        found, rows = self.describe(reading)
        networks = self.network("roles"), self.network("scores")
        terms = [] if rows is None else ranking.terms(found, reading.lines, rows, self.judge, *networks)
        sentences: dict[int, list[Sentence]] = {}
        for line in reading.lines:
            sentences.setdefault(id(line.passage), []).append(Sentence(line.start, line.end, line.categories))
        passages = [
            passage._replace(
                sentences=tuple(sentences.get(id(passage), [Sentence(0, len(passage.text), (ontology.OTHER,))]))
            )
            for passage in reading.work.passages
        ]
        return replace(reading.work, passages=passages, terms=terms)
