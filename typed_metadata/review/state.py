"""How a work stands: its stored terms and sentences, with its decisions applied in order."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

import ontology

from ..records import ATTACHED, CATALOGED, PROPOSED, REJECTED, Caption, Decision, Passage, Term, Work, sentence_key

UNDO, ADD, SENTENCE, KEEP = "undo", "add", "sentence", "keep"
ATTACH, DETACH, RATE = "attach", "detach", "rate"
PASSAGES = "passages"  # the subject of those three, whose change names the keys
SETTLE = "settle"
DONE, FLAG, NOTE = "done", "flag", "note"
WORK = "work"  # the subject of those three
APPROVE, WITHDRAW, RATE_DRAFT = "approve", "withdraw", "rate draft"
CAPTION = "caption"  # the subject of those three
TRANSLATE, APPROVE_TRANSLATION, WITHDRAW_TRANSLATION = "translate", "approve translation", "withdraw translation"
QUALITIES, MARKS = ("grammar", "redundancy", "clarity", "focus", "structure"), range(1, 6)
_SAME_SENTENCE = 0.85  # the share of its letters that a revised sentence keeps


def standing(work: Work) -> list[Decision]:
    """Give the decisions that have not been undone."""
    undone = {decision.subject for decision in work.decisions if decision.action == UNDO}
    return [d for d in work.decisions if d.action != UNDO and str(d.number) not in undone]


def corrections(work: Work) -> list[Decision]:
    return [decision for decision in standing(work) if decision.action == SENTENCE]


def corrected_sentences(work: Work, sentences: Iterable[str] | None = None) -> dict[str, tuple[str, ...]]:
    """Give the categories that catalogers chose, by sentence key. A choice follows its sentence through a small edit.

    The `sentences` are by default those that the work's passages have been split into.
    """
    if not (made := corrections(work)):
        return {}
    texts = (p.quote(each) for p in work.passages for each in p.sentences) if sentences is None else sentences
    present = {sentence_key(text): text for text in texts}
    others = [present[key] for key in sorted(present.keys() - {decision.subject for decision in made})]
    chosen = {}
    for decision in made:
        revised = [] if decision.subject in present else get_close_matches(decision.label, others, 1, _SAME_SENTENCE)
        chosen[sentence_key(revised[0]) if revised else decision.subject] = tuple(decision.change["categories"])
    return chosen


def _last(work: Work, action: str) -> Decision | None:
    """Give the latest decision of a kind that switches something on or off, if it switched it on."""
    last = next((decision for decision in reversed(standing(work)) if decision.action == action), None)
    return last if last and last.change["on"] else None


def progress(work: Work) -> str:
    is_started = any(decision.action != TRANSLATE for decision in standing(work))
    return "done" if _last(work, DONE) else "started" if is_started else "new"


def flag(work: Work) -> Decision | None:
    return _last(work, FLAG)


def flags(work: Work) -> list[str]:
    """Name what wants attention: "flagged", "for:NAME;", "note" and "clash"."""
    if not work.decisions:
        return []
    raised, has_note = flag(work), any(decision.action == NOTE for decision in standing(work))
    found = ["flagged", f"for:{raised.change['for'].casefold()};"] if raised else []
    return found + ["note"] * has_note + ["clash"] * bool(clashes(work))


def clashes(work: Work) -> dict[str, dict[str, str]]:
    """Give the terms on which reviewers differ, each with what every one of them said, until someone settles it."""
    said: dict[str, dict[str, dict[str, str]]] = {}
    for decision in standing(work):
        own = {name: value for name, value in decision.change.items() if name in ("status", "role", "label")}
        if decision.action == SETTLE:
            said.pop(decision.subject, None)
        if own:
            said.setdefault(decision.subject, {}).setdefault(decision.reviewer, {}).update(own)
    return {
        key: {reviewer: ", ".join(own.values()) for reviewer, own in views.items()}
        for key, views in said.items()
        if any(len({own[name] for own in views.values() if name in own}) > 1 for name in ("status", "role", "label"))
    }


def ratings(work: Work) -> dict[str, bool]:
    """Tell of each rated passage, by key, whether it is useful."""
    rated = {key: d.change["useful"] for d in standing(work) if d.action == RATE for key in d.change[PASSAGES]}
    return {key: is_useful for key, is_useful in rated.items() if is_useful is not None}


def approval(work: Work) -> Decision | None:
    """Give the decision that approved the work's caption, unless that was withdrawn."""
    last = next((d for d in reversed(standing(work)) if d.action in (APPROVE, WITHDRAW)), None)
    return last if last and last.action == APPROVE else None


def caption(work: Work) -> Caption | None:
    if not (approved := approval(work)):
        return None
    return Caption(**approved.change)._replace(citations=tuple(approved.change["citations"]))


def translation_approvals(work: Work) -> dict[str, Decision]:
    """Give each language's approval of a translation, unless withdrawn. It may be `of` an earlier caption."""
    last = {d.change["language"]: d for d in standing(work) if d.action in (APPROVE_TRANSLATION, WITHDRAW_TRANSLATION)}
    return {language: d for language, d in last.items() if d.action == APPROVE_TRANSLATION}


def _translations(work: Work, own: Caption) -> tuple[Caption, ...]:
    """Give the approved translations of the caption as it is now."""
    changes = (d.change for d in translation_approvals(work).values() if d.change["of"] == own.key)
    return tuple(Caption(each["text"], each["alt_text"], each["language"], own.citations) for each in changes)


def draft_ratings(work: Work) -> dict[str, dict[str, int]]:
    """Give each reviewer's latest mark for each quality of the drafted caption."""
    marks: dict[str, dict[str, int]] = {}
    for decision in standing(work):
        if decision.action == RATE_DRAFT:
            marks.setdefault(decision.reviewer, {}).update(decision.change)
    return marks


def attached(work: Work) -> list[Passage]:
    """Give the passages that count: none that was detached, and of those that a cataloger added, none undone."""
    moves = (d for d in standing(work) if d.action in (ATTACH, DETACH))
    last = {key: d.action == ATTACH for d in moves for key in d.change[PASSAGES]}
    return [passage for passage in work.passages if last.get(passage.key, passage.origin != ATTACHED)]


def decided_terms(work: Work) -> dict[str, Term]:
    """Give each term that has a standing decision, as those decisions leave it, the last decided last."""
    stored = {term.key: term for term in work.terms}
    terms: dict[str, Term] = {}
    for decision in standing(work):
        if decision.action == ADD:
            terms[decision.subject] = stored.get(decision.subject) or Term(decision.subject, None, "", "", "")
        if term := terms.pop(decision.subject, None) or stored.get(decision.subject):
            terms[decision.subject] = _changed(term, decision.change)
    return terms


def _changed(term: Term, change: dict[str, Any]) -> Term:
    fields = dict(change)
    if categories := tuple(fields.pop("categories", ())):
        fields["evidence"] = tuple(span._replace(categories=categories) for span in term.evidence)
    if fields.get("uri", term.uri) != term.uri:
        fields["rivals"] = tuple(uri for uri in (term.uri, *term.rivals) if uri and uri != fields["uri"])
    return term._replace(**fields)


def current(work: Work) -> Work:
    """Give the work as the cataloger sees it, with its terms ranked and mere context last."""
    decided = decided_terms(work)
    # Where two wordings were given the same sense and role, the later decision speaks for both.
    latest: dict[tuple[str, str, str], Term] = {}
    for term in (term for term in decided.values() if term.status != PROPOSED):
        earlier = latest.get(place := (term.concept_key, term.role, term.image))
        latest[place] = term._replace(evidence=term.evidence + earlier.evidence) if earlier else term
    terms = list(latest.values())
    cataloged = [term for term in work.terms if term.status == CATALOGED and term.key not in decided]
    terms += [term for term in cataloged if not any(_overrules(other, term, work) for other in latest.values())]
    taken = {term.concept_key for term in terms}
    proposed = (decided.get(term.key, term) for term in work.terms)
    terms += [term for term in proposed if term.status == PROPOSED and term.concept_key not in taken]
    ranked = sorted(terms, key=lambda term: (term.role == ontology.CONTEXT, -term.score, term.key))
    sources = {"", *(image.source for image in work.images)}
    ranked = [term if term.image in sources else term._replace(image="") for term in ranked]
    chosen, passages = corrected_sentences(work), attached(work)
    if len(passages) < len(work.passages):
        keys = {None, *(passage.key for passage in passages)}
        ranked = [kept for term in ranked if (kept := _within(term, keys))]
    passages = [_corrected(passage, chosen) for passage in passages] if chosen else passages
    own = caption(work)
    translated = _translations(work, own) if own else ()
    return replace(work, terms=ranked, passages=passages, caption=own, translations=translated)


def _within(term: Term, passages: set[str | None]) -> Term | None:
    """Keep a term's evidence in these passages. A mere proposal goes with the last of it."""
    present = tuple(span for span in term.evidence if span.passage in passages)
    if present or not term.evidence:
        return term._replace(evidence=present)
    gone = tuple(span._replace(passage=None) for span in term.evidence)
    return None if term.status == PROPOSED else term._replace(evidence=gone)


def _overrules(decided: Term, cataloged: Term, work: Work) -> bool:
    """A term that comes back from the catalog is no twin of an accepted one, and undoes no rejection or new role."""
    if decided.concept_key != cataloged.concept_key:
        return False
    roles = _roles(work, decided)
    is_subject = any(ontology.model().roles[role].is_subject for role in roles)
    return is_subject or cataloged.role in roles or decided.status == REJECTED


def _roles(work: Work, term: Term) -> set[str]:
    first = {stored.role for stored in work.terms if stored.key == term.key}
    return {
        term.role,
        *first,
        *(d.change["role"] for d in work.decisions if d.subject == term.key and "role" in d.change),
    }


def _corrected(passage: Passage, chosen: dict[str, tuple[str, ...]]) -> Passage:
    sentences = (
        s._replace(categories=chosen.get(sentence_key(passage.quote(s)), s.categories)) for s in passage.sentences
    )
    return passage._replace(sentences=tuple(sentences))
