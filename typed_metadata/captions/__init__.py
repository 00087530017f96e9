"""Extended captions and alt texts, drafted from a work's own sentences. A `Desk` approves and rates them."""

from ..errors import InputError
from ..review import state
from ..storage.store import Store
from . import drafting, evaluation, tracing
from .drafting import USUAL_WORDS, Draft
from .evaluation import Evaluation
from .quotes import Quote

__all__ = ["USUAL_WORDS", "Captions", "Draft", "Evaluation", "Quote"]


class Captions:
    def __init__(self, store: Store) -> None:
        self._store = store

    def draft(self, work: str, words: int = USUAL_WORDS) -> Draft:
        """Draft a caption of up to so many words for the work with this key, whether or not one is approved."""
        if words < 1:
            raise InputError(f"A caption cannot have {words} words. Ask for 1 or more.")
        return drafting.draft(self._store.current(work), words)

    def sources(self, work: str, text: str) -> list[Quote]:
        """Give the sentences of the work with this key whose wording a text keeps."""
        return tracing.sources(self._store.current(work), text)

    def evaluate(self, words: int = USUAL_WORDS) -> Evaluation:
        """Score fresh drafts against the approved captions, and average the ratings."""
        works = self._store.decided_on(state.CAPTION)
        return evaluation.evaluate(works, lambda work: self.draft(work.key, words).text)
