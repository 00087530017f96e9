"""Recording translations. Each is a decision that names the wording of the caption that it is `of`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from .. import words
from ..errors import InputError
from ..records import Work
from ..review import state
from ..storage.store import Store
from . import versions
from .versions import GAP, Choice, Translation


@dataclass
class TranslationDesk:
    """The part of a `Desk` that decides on the translation of its work's caption."""

    _store: Store
    _deciding: Callable[[], AbstractContextManager[Work]]
    _record: Callable[[str, str, str, dict[str, Any]], None]
    _token: str | None

    def approve(self, text: str, alt_text: str = "", *, of: str | None = None) -> None:
        """Let this translation into the exports. `of` is the key of the caption read, which must still hold."""
        text, alt_text, language = words.tidy(text), words.tidy(alt_text), versions.required(self._store).language
        with self._deciding() as work:
            source = required(work, language).source
            if of not in (None, source.key):
                raise InputError("The caption has changed meanwhile. Compare it with your translation again.")
            if not text or (source.alt_text and not alt_text):
                raise InputError(f"The {'alt text' if text else 'caption'} has no translation. Write one.")
            if GAP in text + alt_text:
                raise InputError(f"The model left a gap, marked {GAP}. Fill it in before you approve.")
            self._decide(state.APPROVE_TRANSLATION, language, text=text, alt_text=alt_text, of=source.key)

    def withdraw(self) -> None:
        """Take back the approval of the translation, whoever gave it."""
        language = versions.required(self._store).language
        with self._deciding() as work:
            if language in state.translation_approvals(work):
                self._decide(state.WITHDRAW_TRANSLATION, language)
            elif not self._store.has_token(self._token):
                raise InputError("The work has no approved translation.")

    def keep_raw(self, text: str, alt_text: str, chosen: Choice, *, of: str) -> None:
        """Keep what a model made of the caption with this key. It is never exported."""
        with self._deciding():
            self._decide(state.TRANSLATE, chosen.language, text=text, alt_text=alt_text, of=of, model=chosen.model)

    def _decide(self, action: str, language: str, **change: str) -> None:
        self._record(action, state.CAPTION, f"Translation ({language})", {"language": language, **change})


def required(work: Work, language: str) -> Translation:
    if not (translation := versions.of(work, language)):
        raise InputError(
            f'The work "{work.key}" has no approved English caption. Approve one under Captions in review.'
        )
    return translation
