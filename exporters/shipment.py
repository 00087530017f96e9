"""What one export is to hold, and how."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import ontology
from typed_metadata import InputError, Project
from typed_metadata.progress import Progress, silent
from typed_metadata.records import ACCEPTED, PROPOSED, Term, Work
from typed_metadata.storage.originals import Original
from typed_metadata.vocabularies.hierarchy import Lookup

from .elements import Element


@dataclass
class Shipment:
    """The works with these `keys`, or all. It can be gone through more than once.

    `headers` has a header for some roles, `file` names an imported file, and `suffix` is that of the file to write.
    """

    project: Project
    keys: list[str] | None = None
    include_proposed: bool = False
    quote: bool = False
    is_plain: bool = False
    headers: Mapping[str, str] = field(default_factory=dict)
    separator: str = ""
    file: str = ""
    suffix: str = ""
    progress: Progress = silent
    is_one_of_many: bool = False

    def __iter__(self) -> Iterator[Work]:
        return self.project.works(
            self.keys, include_proposed=self.include_proposed, quote=self.quote, progress=self.progress
        )

    def only(self, key: str) -> "Shipment":
        return replace(self, keys=[key], progress=silent, is_one_of_many=True)

    @cached_property
    def base(self) -> str:
        return self.project.base

    @cached_property
    def languages(self) -> list[str]:
        """Those that captions may have been translated into, for a sheet that must name its columns first."""
        return self.project.translations.languages

    @cached_property
    def concept(self) -> Lookup:
        return lru_cache(20_000)(self.project.concept)

    def is_group(self, term: Term) -> bool:
        """Tell a workshop or an institution from a person."""
        return bool(term.uri and (concept := self.concept(term.uri)) and concept.form == "group")

    def withdrawn(self, work: Work) -> list[Term]:
        """Give the terms that were accepted, and so may have come back in a record, and that since were taken away."""
        accepted = {decision.subject for decision in work.decisions if decision.change.get("status") == ACCEPTED}
        if accepted <= {term.key for term in work.terms if term.role != ontology.CONTEXT}:
            return []
        terms, kept = (
            self.project.work(work.key).terms,
            {t.concept_key for t in work.terms if t.role != ontology.CONTEXT},
        )
        return [t for t in terms if t.key in accepted and t.status != PROPOSED and t.concept_key not in kept]

    def unquoted(self, record: Element, work: Work) -> Element:
        """Take a book's text out of an imported record that has it from an earlier export, unless this one quotes."""
        if not self.quote and any(map(work.is_borrowed, work.passages)):
            texts = [passage.text for passage in self.project.work(work.key).passages if work.is_borrowed(passage)]
            for part in record.iter("description", "abstract", "note"):
                for text in (text for text in texts if (part.text or "").startswith(text)):
                    part.text = str(part.text).removeprefix(text).strip()
        return record

    def original(self, kept: list[Original], noun: str) -> Original:
        """Choose among some imported files."""
        wanted = self.file.casefold()
        named = [each for each in kept if wanted == each.title.casefold()]
        if len(named := named or [each for each in kept if wanted in ("", each.name.casefold())]) == 1:
            return named[0]
        if not kept:
            raise InputError(
                f"Limner has no {noun} with these works to give back. If there is one, import it again: no decision "
                "is lost."
            )
        titles = ", ".join(f'"{each.title}"' for each in kept[:20])
        raise InputError(f"Say which {noun} to give back, with --file NAME. There are: {titles}.")
