"""What one export is to hold, and how."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from typed_metadata import InputError, Project
from typed_metadata.progress import Progress, silent
from typed_metadata.records import Term, Work
from typed_metadata.storage.originals import Original
from typed_metadata.vocabularies.hierarchy import Lookup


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
    def concept(self) -> Lookup:
        return lru_cache(20_000)(self.project.concept)

    def is_group(self, term: Term) -> bool:
        """Tell a workshop or an institution from a person."""
        return bool(term.uri and (concept := self.concept(term.uri)) and concept.form == "group")

    def original(self, kept: list[Original], noun: str) -> Original:
        """Choose among some imported files."""
        named = [each for each in kept if self.file.casefold() in ("", each.name.casefold(), each.title.casefold())]
        if len({each.title for each in named}) == 1 and (len(named) == 1 or self.file):
            return named[-1]
        if not kept:
            raise InputError(
                f"Limner has no {noun} of these works to give back. If you imported one with an earlier version, "
                "import it again: no decision is lost."
            )
        titles = ", ".join(f'"{each.title}"' for each in kept[:20])
        raise InputError(f"Say which {noun} to give back, with --file NAME. There are: {titles}.")
