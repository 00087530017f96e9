"""Making decisions. Each is saved before its method returns."""

import getpass
import re
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import ontology

from .. import words
from ..errors import InputError
from ..records import (
    ACCEPTED,
    ATTACHED,
    LOCAL,
    PROPOSED,
    REJECTED,
    Concept,
    Decision,
    Evidence,
    Passage,
    Term,
    Work,
    concept_key,
    sentence_key,
)
from ..storage.store import Store
from ..vocabularies import hierarchy
from ..vocabularies.published import canonical
from . import merging, state

if TYPE_CHECKING:
    from ..translation.deciding import TranslationDesk

_LABEL_LENGTH = 80


@dataclass
class Desk:
    """One reviewer's decisions on one work. Terms are named by their keys.

    `seconds`, `reason` and `trail` are recorded with each decision. Of decisions with the same `token` only the first
    is made, so a request may safely be sent twice.
    """

    _store: Store
    _lookup: hierarchy.Lookup
    _propose_again: Callable[[], object]
    work: str
    reviewer: str = ""
    seconds: float | None = None
    reason: str = ""
    token: str | None = None
    trail: Sequence[str] = ()
    batch: str = ""

    def accept(self, term: str) -> None:
        self._change(term, "accept", lambda _work, _term: {"status": ACCEPTED})

    def reject(self, term: str) -> None:
        self._change(term, "reject", lambda _work, _term: {"status": REJECTED})

    def decide_undecided(self, terms: Sequence[str], *, accept: bool) -> int:
        """Accept or reject, as one step, those of these terms that nobody has, and count them."""
        batch = self.batch or self.token or uuid.uuid4().hex
        with self._deciding() as work:
            found = [t for t in state.current(work).terms if t.key in terms and t.status == PROPOSED]
            if self._store.has_token(self.token):
                return 0
            for i, term in enumerate(found):  # the time that the step took is no one term's
                desk = replace(self, batch=batch, seconds=None, token=None if i else self.token)
                desk._record(
                    "accept" if accept else "reject", term.key, term.label, {"status": ACCEPTED if accept else REJECTED}
                )
        return len(found)

    def settle(self, term: str, *, accept: bool) -> None:
        """Have the last word on a term, after a clash or a second look."""
        self._change(term, state.SETTLE, lambda _, old: {"status": ACCEPTED if accept else REJECTED, "role": old.role})

    def set_image(self, term: str, image: str) -> None:
        """Put a term on the image with this source, or with "" back on the whole work."""

        def change(work: Work, old: Term) -> dict[str, Any]:
            if image and all(each.source != image for each in work.images):
                raise InputError(f'The work has no image "{image}".')
            return {"image": image}

        self._change(term, "image", change)

    def mark_done(self, is_done: bool = True) -> None:
        self._on_work(state.DONE, "Done" if is_done else "Not done", {"on": is_done})

    def flag(self, colleague: str = "", *, on: bool = True) -> None:
        """Ask for a colleague's attention, or anyone's. The desk's `reason` says what for."""
        self._on_work(state.FLAG, "Flag", {"on": on, "for": words.tidy(colleague)})

    def note(self, text: str) -> None:
        if not words.tidy(text):
            raise InputError("The note is empty.")
        self._on_work(state.NOTE, words.tidy(text), {})

    def _on_work(self, action: str, label: str, change: dict[str, Any]) -> None:
        with self._deciding():
            self._record(action, state.WORK, label, change)

    def keep(self, term: str) -> None:
        """Record that a term stays as it is, in spite of what the desk's `reason` says."""
        self._change(term, state.KEEP, lambda _work, _term: {})

    def set_role(self, term: str, role: str) -> None:
        self._change(term, "role", lambda _work, _term: {"role": _known_role(role)})

    def set_categories(self, term: str, categories: Sequence[str]) -> None:
        """Give a term other categories than its sentences have. While it is undecided, its role follows."""

        def change(work: Work, old: Term) -> dict[str, Any]:
            if not old.evidence:
                raise InputError(
                    f'"{old.label}" comes from no sentence, so it has no category. Change its role instead.'
                )
            chosen = known_categories(categories)
            return {"categories": chosen, **_following_role(work, old, old.kind, chosen)}

        self._change(term, "categories", change)

    def choose_sense(self, term: str, uri: str) -> None:
        """Link a term to another concept, and accept it."""

        def change(work: Work, old: Term) -> dict[str, Any]:
            concept = self._keep(uri)
            kind = hierarchy.kind(concept, self._lookup)
            same_sort = not kind or (old.kind, kind) in (
                (kind, kind),
                ("Maker", "Agent"),
                ("Origin", "Place"),
                ("WorkForm", "Object"),
            )
            role = {} if same_sort else {"kind": kind, **_following_role(work, old, kind, old.categories)}
            return {
                "uri": concept.uri,
                "label": concept.label,
                "vocabulary": concept.vocabulary,
                "status": ACCEPTED,
                **role,
            }

        self._change(term, "sense", change)

    def add_term(
        self,
        *,
        uri: str | None = None,
        label: str = "",
        role: str | None = None,
        span: tuple[str, int, int] | None = None,
    ) -> None:
        """Accept a concept, or a local term by its label. One that is already settled gains a second role.

        `span` has the key of a passage and the offsets of the words that name it. Their sentence gives its category.
        """
        with self._deciding() as work:
            evidence = (_evidence(state.current(work), *span),) if span else ()
            concept = self._keep(uri) if uri else Concept("", words.tidy(label), LOCAL)
            if not concept.label:
                raise InputError("A term needs a URI or a label.")
            kind, own_key = hierarchy.kind(concept, self._lookup), concept_key(concept.uri, concept.label)
            present = [term for term in state.current(work).terms if term.concept_key == own_key]
            typed = [ontology.model().role(kind or "Object", *each.categories) for each in evidence]
            roles = [*typed, *(term.role for term in present), ontology.model().role(kind, "ImgContent"), "depicts"]
            role = _known_role(role or next(role for role in roles if role != ontology.CONTEXT))
            same = next((term for term in present if not term.is_settled or term.role == role), None)
            used = {term.key for term in work.terms} | {decision.subject for decision in state.standing(work)}
            key = same.key if same else own_key if own_key not in used else words.unused_digest(own_key, used)
            change = {
                "uri": concept.uri or None,
                "label": concept.label,
                "vocabulary": concept.vocabulary,
                "kind": kind,
            }
            if evidence and not self._store.has_token(
                self.token
            ):  # stored with the terms, it is found again after edits
                old = next((term for term in work.terms if term.key == key), None)
                new = old or Term(
                    key, concept.uri or None, concept.label, concept.vocabulary, ontology.CONTEXT, kind, 0
                )
                new = new._replace(reason="", evidence=tuple(dict.fromkeys(evidence + new.evidence * (not new.reason))))
                work.terms = [term for term in work.terms if term is not old] + [new]
                self._store.save_analysis(work)
            self._record(
                "accept" if same else state.ADD,
                key,
                concept.label,
                ({} if same else change) | {"role": role, "status": ACCEPTED},
            )

    def set_sentence_categories(self, passage: str, offset: int, categories: Sequence[str]) -> None:
        """Correct the sentence at this offset of the passage with this key, and propose afresh for the work."""
        with self._deciding() as work:
            found = work.passage(passage)
            if not found or not (sentence := found.sentence_at(offset)):
                raise InputError("That sentence is no longer in the work. Reload it and try again.")
            text = found.quote(sentence)
            self._record(state.SENTENCE, sentence_key(text), text, {"categories": known_categories(categories)})
            self._store.mark(self.work, None)
        self._propose_again()

    def attach(self, passages: Sequence[Passage]) -> None:
        """Give the work these paragraphs, or bring back those that it had, and propose afresh."""
        with self._deciding() as work:
            keys = {passage.text: passage.key for passage in work.passages}
            texts = {text: passage.citation for passage in passages if (text := words.tidy(passage.text))}
            if not texts:
                raise InputError("There is no text to attach.")
            new = [
                Passage("paragraph", text, cited, origin=ATTACHED) for text, cited in texts.items() if text not in keys
            ]
            work.passages += merging.keyed(new, [], keys.values())
            self._store.save_analysis(work)
            self._move(state.ATTACH, [passage for passage in work.passages if passage.text in texts])
        self._propose_again()

    def paste(self, text: str, citation: str = "") -> None:
        """Attach some text. A blank line starts a paragraph."""
        cited = words.tidy(citation) or "Added in review"  # citations are exported, and reviewers' names are not
        self.attach([Passage("paragraph", part, cited) for part in re.split(r"\n\s*\n", text)])

    def detach(self, passage: str) -> None:
        """Take the paragraph or caption with this key from the work, and propose afresh. Settled terms stay."""
        with self._deciding() as work:
            self._move(state.DETACH, [_passage(work, passage)])
        self._propose_again()

    def rate(self, passage: str, useful: bool | None) -> None:
        """Say whether a paragraph is useful for indexing the work, or with None, take that back."""
        with self._deciding() as work:
            label = _passage(work, passage).text[:_LABEL_LENGTH]
            self._record(state.RATE, state.PASSAGES, label, {state.PASSAGES: [passage], "useful": useful})

    def approve_caption(self, text: str, alt_text: str = "") -> None:
        """Make this the work's caption, in place of any other. It cites the passages whose wording it keeps."""
        from ..captions import tracing

        if not words.tidy(text):
            raise InputError("The caption is empty. Write one, or withdraw the approval.")
        with self._deciding() as work:
            caption = tracing.caption(state.current(work), words.tidy(text), words.tidy(alt_text))
            self._record(state.APPROVE, state.CAPTION, caption.text[:_LABEL_LENGTH], caption._asdict())

    def withdraw_caption(self) -> None:
        """Take back the approval of the work's caption, whoever gave it."""
        with self._deciding() as work:
            if approved := state.approval(work):
                self._record(state.WITHDRAW, state.CAPTION, approved.label, {})
            elif not self._store.has_token(self.token):
                raise InputError("The work has no approved caption.")

    @property
    def translation(self) -> "TranslationDesk":
        """The way to approve and withdraw the translation of the caption."""
        from ..translation.deciding import TranslationDesk

        return TranslationDesk(self._store, self._deciding, self._record, self.token)

    def rate_draft(self, **marks: int) -> None:
        """Rate the drafted caption from 1 to 5, the best, for grammar, redundancy, clarity, focus or structure."""
        if not marks or not marks.keys() <= set(state.QUALITIES):
            raise InputError(f"Rate one or more of: {', '.join(state.QUALITIES)}.")
        if any(type(mark) is not int or mark not in state.MARKS for mark in marks.values()):
            raise InputError("A rating is a whole number from 1 to 5.")
        with self._deciding():
            label = ", ".join(f"{quality} {mark}" for quality, mark in marks.items())
            self._record(state.RATE_DRAFT, state.CAPTION, label, marks)

    def _move(self, action: str, passages: list[Passage]) -> None:
        keys = [passage.key for passage in passages]
        self._record(action, state.PASSAGES, passages[0].text[:_LABEL_LENGTH], {state.PASSAGES: keys})
        self._store.mark(self.work, None)

    def undo(self) -> Decision | None:
        """Take back this reviewer's latest step on the work, and return its last decision."""
        with self._deciding() as work:
            own = [decision for decision in state.standing(work) if decision.reviewer == self.reviewer]
            last = own[-1] if own else None
            self.take_back([each for each in own if each is last or (last and last.batch and each.batch == last.batch)])
        if last and last.action in (state.SENTENCE, state.ATTACH, state.DETACH):
            self._propose_again()
        return last

    def take_back(self, decisions: Sequence[Decision]) -> None:
        with self._deciding():
            for i, decision in enumerate([] if self._store.has_token(self.token) else decisions):
                replace(self, token=None if i else self.token)._record(
                    state.UNDO, str(decision.number), decision.label, {}
                )
                self._store.mark(self.work, None)

    def __post_init__(self) -> None:
        self.reviewer = words.tidy(self.reviewer) or getpass.getuser()

    @contextmanager
    def _deciding(self) -> Iterator[Work]:
        with self._store.writing():
            yield (work := self._store.work(self.work))
            work.decisions = self._store.decisions_of_work(self.work)
            self._store.listing.refresh(work)

    def _change(self, key: str, action: str, change: Callable[[Work, Term], dict[str, Any]]) -> None:
        with self._deciding() as work:
            term = next((term for term in state.current(work).terms if term.key == key), None)
            if not term:
                raise InputError("That term is no longer on the work: it was proposed afresh. Look at the list again.")
            self._record(action, key, term.label, change(work, term))

    def _record(self, action: str, subject: str, label: str, change: dict[str, Any]) -> None:
        if self._store.has_token(self.token):
            return
        now = datetime.now(UTC).isoformat(timespec="seconds")
        how = (self.seconds, words.tidy(self.reason), self.batch, tuple(self.trail))
        self._store.append(Decision(0, self.work, action, subject, label, change, self.reviewer, now, *how), self.token)

    def _keep(self, uri: str) -> Concept:
        """Copy a concept and its ancestors into the project."""
        found = hierarchy.with_ancestors([canonical(uri)], self._lookup)
        if not found:
            raise InputError(
                f"{uri} is in none of this project's vocabularies. Add its vocabulary, or make a local term."
            )
        self._store.save_concepts(found.values())
        return found[canonical(uri)]


def _evidence(work: Work, key: str, start: int, end: int) -> Evidence:
    passage = work.passage(key)
    if not passage or not 0 <= start < end <= len(passage.text):
        raise InputError("Those words are no longer in the work. Reload it and try again.")
    sentence = passage.sentence_at(start)
    return Evidence(key, None, start, end, passage.text[start:end], sentence.categories if sentence else ())


def _passage(work: Work, key: str) -> Passage:
    if not (passage := work.passage(key)) or passage.kind == "title":
        raise InputError("That paragraph is not in the work. Reload it and try again.")
    return passage


def _following_role(work: Work, term: Term, kind: str, categories: Sequence[str]) -> dict[str, str]:
    """Read the role off the table again, unless a cataloger has chosen or accepted it."""
    chosen = any(d.subject == term.key and d.action == "role" for d in state.standing(work))
    return {} if chosen or term.status != PROPOSED else {"role": ontology.model().role(kind, *categories)}


def _known_role(role: str) -> str:
    if role not in ontology.model().roles:
        raise InputError(f'"{role}" is not a role. Choose from: {", ".join(ontology.model().roles)}.')
    return role


def known_categories(categories: Sequence[str]) -> list[str]:
    chosen, known = list(dict.fromkeys(categories)), ontology.model().categories
    if not 0 < len(chosen) < 3 or not set(chosen) <= set(known) or (len(chosen) > 1 and ontology.OTHER in chosen):
        raise InputError(f"Choose one or two of {', '.join(known)}. {ontology.OTHER} stands alone.")
    return chosen
