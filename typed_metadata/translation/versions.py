"""How a caption's translation stands: what the machine wrote, and what a cataloger approved."""

from typing import NamedTuple

from ..errors import InputError
from ..records import Caption, Decision, Work
from ..review import state
from ..storage.store import Store

SOURCE, SETTING = "en", "translation"
GAP = "\ufffd"  # stands where the model could not write a letter, or finish a sentence


class Choice(NamedTuple):
    language: str
    model: str
    prefix: str = ""


class Version(NamedTuple):
    """One wording of a translation, `by` a model or by the reviewer who approved it."""

    text: str
    alt_text: str
    by: str


class Translation(NamedTuple):
    """The `raw` and the `approved` version are of the `source` as it is now. A `stale` one is of an earlier caption."""

    work: str
    language: str
    source: Caption
    raw: Version | None
    approved: Version | None
    stale: Version | None

    @property
    def status(self) -> str:
        return "approved" if self.approved else "machine" if self.raw else "stale" if self.stale else "untranslated"

    @property
    def latest(self) -> Version | None:
        return self.approved or self.raw or self.stale


def choice(store: Store) -> Choice | None:
    return Choice(*chosen) if (chosen := store.setting(SETTING)) else None


def required(store: Store) -> Choice:
    if not (chosen := choice(store)):
        raise InputError("Translation is off in this project. Switch it on with: limner translate --into de")
    return chosen


def of(work: Work, language: str) -> Translation | None:
    source = state.caption(work)
    if not source or source.language != SOURCE:
        return None
    wanted = {"language": language, "of": source.key}.items()
    made = [d for d in state.standing(work) if d.action == state.TRANSLATE and wanted <= d.change.items()]
    raw = _version(made[-1]) if made else None
    if not (approval := state.translation_approvals(work).get(language)):
        return Translation(work.key, language, source, raw, None, None)
    if approval.change["of"] != source.key:
        return Translation(work.key, language, source, raw, None, _version(approval))
    edited = [decision for decision in made if decision.number < approval.number]  # a later one was not post-edited
    return Translation(work.key, language, source, _version(edited[-1]) if edited else None, _version(approval), None)


def _version(decision: Decision) -> Version:
    return Version(
        decision.change["text"], decision.change["alt_text"], decision.change.get("model", decision.reviewer)
    )
