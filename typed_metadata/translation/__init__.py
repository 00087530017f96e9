"""Approved English captions in a second language. Only `machine` needs the translation extra."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..progress import Progress, silent
from ..review import state
from ..review.desk import Desk
from ..storage.store import Store
from . import deciding, versions
from .versions import SOURCE, Choice, Translation

if TYPE_CHECKING:
    from .comparison import Comparison
    from .survival import Loss

__all__ = ["Choice", "Translation", "Translations"]

USUAL_MODEL = "Helsinki-NLP/opus-mt-en-{}"
MACHINE = "machine translation"  # in the place of a reviewer, so that nobody's undo takes one back


class Translations:
    def __init__(self, store: Store, desk: Callable[[str, str], Desk]) -> None:
        self._store, self._desk = store, desk

    @property
    def choice(self) -> Choice | None:
        """The language and the model, if translation is on."""
        return versions.choice(self._store)

    @property
    def languages(self) -> list[str]:
        """Every language that translation has been on for."""
        return list(self._store.setting("translated into", []))

    def switch_on(self, language: str = "de", model: str | Path = "", prefix: str = "") -> None:
        """Choose a language by its tag, and a model by its name or folder. It gets `prefix` before each sentence."""
        chosen = choose(language, model, prefix)
        with self._store.writing():
            self._store.set(versions.SETTING, chosen)
            self._store.set("translated into", sorted({*self.languages, chosen.language}))

    def switch_off(self) -> None:
        """What was approved stays, and is still exported."""
        with self._store.writing():
            self._store.set(versions.SETTING, None)

    def of(self, work: str) -> Translation | None:
        """Tell how the translation stands for the work with this key, if that has an approved English caption."""
        return versions.of(self._store.current(work), versions.required(self._store).language)

    def __iter__(self) -> Iterator[Translation]:
        """Go through the works that have an approved English caption."""
        language = versions.required(self._store).language
        return filter(None, (versions.of(work, language) for work in self._store.decided_on(state.CAPTION)))

    def translate(self, works: Iterable[str] | None = None, *, again: bool = False, progress: Progress = silent) -> int:
        """Have the model translate the captions that lack a translation, and count them. Each is saved at once.

        `again` also replaces the machine translations that are not approved.
        """
        from . import machine

        chosen = versions.required(self._store)
        found = (
            self if works is None else [deciding.required(self._store.current(key), chosen.language) for key in works]
        )
        wanted = [each for each in found if not each.approved and (again or not each.raw)]
        for done, each in enumerate(wanted):
            model = machine.loaded(chosen, progress)
            progress("Translating captions", done, len(wanted))
            text, alt_text = model.translate(each.source.text, each.source.alt_text)
            self._desk(each.work, MACHINE).translation.keep_raw(text, alt_text, chosen, of=each.source.key)
        return len(wanted)

    def losses(self, work: str, text: str, alt_text: str) -> "tuple[list[Loss], list[Loss]]":
        """Give the names and dates that a translation has lost of this work's caption, and of its alt text."""
        from .survival import losses

        own, language = self._store.current(work), versions.required(self._store).language
        source, names = deciding.required(own, language).source, " ".join(filter(str.istitle, own.creator.split()))
        return losses(source.text, text, language, names), losses(source.alt_text, alt_text, language, names)

    def evaluate(self, *, translate_drafts: bool = False, progress: Progress = silent) -> "Comparison":
        """Score fresh drafts against the raw and the approved translations, on the works that have both.

        A draft is made of the work's own text in that language, or is the machine's translation of the English one.
        """
        from ..captions import drafting, quotes
        from . import comparison, machine

        chosen = versions.required(self._store)

        def draft(key: str) -> str:
            if translate_drafts:
                return machine.loaded(chosen, progress).translate(
                    drafting.draft(self._store.current(key), language=SOURCE).text
                )[0]
            own = (
                drafting.draft(self._store.current(key), language=chosen.language)
                if chosen.language in quotes.CUES
                else None
            )
            return own.text if own and comparison.is_in(chosen.language, own) else ""

        return comparison.compare(self, draft, progress)


def choose(language: str, model: str | Path = "", prefix: str = "") -> Choice:
    if not re.fullmatch(r"[a-z]{2,3}", language) or language in (SOURCE, "und"):
        raise InputError(f'Limner cannot translate English into "{language}". Give a language\'s tag, such as de.')
    if model and (folder := Path(model).expanduser()).is_dir():
        model = folder.resolve()
    return Choice(language, str(model) or USUAL_MODEL.format(language), prefix)
