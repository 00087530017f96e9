"""The front door: whatever a page or a command does, a script can do through `Project`.

Its methods stand in a module for each job: settings, works, proposals, imports and reviews.
"""

from functools import cached_property
from typing import TYPE_CHECKING

from ..folders import SEARCH
from ..review.study import Study
from ..tagging import Tags
from .imports import Imports
from .reviews import Reviews

if TYPE_CHECKING:
    from ..captions import Captions
    from ..gaze import Gaze
    from ..search.searching import Search
    from ..translation import Translations


class Project(Imports, Reviews):
    """A folder of works, terms and decisions. Nothing is written until something is imported."""

    @property
    def study(self) -> Study:
        """The project's agreement study."""
        return Study(self._store)

    @property
    def gaze(self) -> "Gaze":
        """The log of study mode, and the way to lay an eye tracker's samples over it."""
        from ..gaze import Gaze

        return Gaze(self._store)

    @property
    def tags(self) -> Tags:
        """The way to judge free tags, and to keep the project's stop and go lists."""
        return Tags(lambda: self._store, self.exists)

    @property
    def captions(self) -> "Captions":
        """The way to draft captions and to measure the drafts."""
        from ..captions import Captions

        return Captions(self._store)

    @property
    def translations(self) -> "Translations":
        """The way to translate approved captions, which is off until it is switched on."""
        from ..translation import Translations

        return Translations(self._store, self.review)

    @cached_property
    def search(self) -> "Search":
        """The way to find works by a description of them."""
        from ..search.searching import Search

        return Search(self._store, self.folder / SEARCH, self.vocabularies)
