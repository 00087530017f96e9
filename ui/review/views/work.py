"""The review page: one work."""

from functools import cache
from itertools import pairwise
from typing import Any

import ontology
from typed_metadata import Project, language, outdated, questions, tagging, words
from typed_metadata.records import CATALOGED, DOUBTFUL, LOCAL, REFUSED, Concept, Match, Passage, Sentence, Term, Work
from typed_metadata.review import state
from typed_metadata.vocabularies import hierarchy
from typed_metadata.vocabularies.published import credited

from .. import pictures
from . import finder
from .many import addressed
from .setup import starter_notice

Data = dict[str, Any]


def page(project: Project, place: Data, reviewer: str) -> Data:
    work, heading = addressed(project, place, reviewer)
    usefulness, ratings, flag = project.usefulness(work), state.ratings(work), state.flag(work)
    terms = _Terms(project, work)
    return heading | {
        "record": [
            (name.capitalize(), getattr(work, name))
            for name in ("creator", "date", "medium", "culture", "id")
            if getattr(work, name)
        ],
        "tags": _tags(work),
        "images": [pictures.reference(work, view) for view in range(len(work.images))],
        "passages": [
            _passage(passage, work.terms)
            | {"usefulness": usefulness.get(passage.key), "rating": ratings.get(passage.key)}
            for passage in work.passages
        ],
        "matches": [_match(project, match) for match in project.matches(work.key) if match.status != REFUSED],
        "doubts": project.count_doubtful_matches(),
        "terms": [
            terms.shown(term, in_full=term.role != ontology.CONTEXT or term.key == place.get("term"))
            for term in work.terms
        ],
        "analysed": any(passage.sentences for passage in work.passages),
        "canUndo": any(decision.reviewer == reviewer for decision in state.standing(work)),
        "progress": state.progress(work),
        "flag": flag and {"by": flag.reviewer, "for": flag.change["for"], "reason": flag.reason},
        "notes": [(d.reviewer, d.label) for d in state.standing(work) if d.action == state.NOTE],
        "notice": starter_notice(project.vocabularies.names),
        "credits": [publication.credit for publication in credited(term.vocabulary for term in work.terms)],
    }


def _tags(work: Work) -> list[tuple[str, list[str]]]:
    """Give each tag with the keys of the terms that come from it."""
    spans = [(span.words, term.key) for term in work.terms for span in term.evidence if span.field == tagging.FIELD]
    tags = filter(None, work.tags.split(tagging.SEPARATOR))
    return [(tag, [key for said, key in spans if said == tag]) for tag in tags]


def _match(project: Project, match: Match) -> Data:
    passages, is_doubtful = match.offer.passages, match.status == DOUBTFUL
    return {
        "number": match.number,
        "doubtful": is_doubtful,
        "title": match.offer.title,
        "reason": match.reason,
        "citation": passages[0].citation if passages else "",
        "texts": [passage.text for passage in passages if passage.kind != "title"][: 2 * is_doubtful],
        "picture": pictures.address(project.locate(match.offer.images[0]), 320)
        if is_doubtful and match.offer.images
        else None,
    }


def _passage(passage: Passage, terms: list[Term]) -> Data:
    """Cut each sentence where evidence starts or ends, so that the browser need not count characters."""
    spans = [
        (span.start, span.end, term.key) for term in terms for span in term.evidence if span.passage == passage.key
    ]
    sentences = []
    for start, end, categories in passage.sentences or [Sentence(0, len(passage.text), ())]:
        own = [span for span in spans if start <= span[0] < end]
        cuts = sorted({start, end, *(min(cut, end) for span in own for cut in span[:2])})
        pieces = [
            (a, passage.text[a:b], [key for first, last, key in own if first <= a and b <= last])
            for a, b in pairwise(cuts)
        ]
        sentences.append({"offset": start, "categories": categories, "pieces": pieces})
    return {
        "key": passage.key,
        "kind": passage.kind,
        "citation": passage.citation,
        "foreign": language.is_foreign(passage.text),
        "sentences": sentences,
    }


class _Terms:
    def __init__(self, project: Project, work: Work) -> None:
        self._project, self._work, self._clashes = project, work, state.clashes(work)
        self._lookup = cache(lambda uri: project.concept(uri) or project.vocabularies.place_type(uri))
        # For each concept above a settled term, that term.
        self._below = {
            above: term.label
            for term in work.terms
            if term.is_settled and term.uri
            for above in hierarchy.with_ancestors([term.uri], self._lookup).keys() - {term.uri}
        }

    def shown(self, term: Term, *, in_full: bool) -> Data:
        """Most terms are mere context. Their other senses are looked up only when one is chosen."""
        project, work = self._project, self._work
        change, own = project.change_of(work, term), self._lookup(term.uri) if term.uri else None
        successors = [concept for concept in change.successors if concept.vocabulary] if change else []
        rivals = filter(None, dict.fromkeys([*successors, *map(self._lookup, term.rivals)])) if in_full else ()
        above = hierarchy.path(own, self._lookup) if in_full and own and own.form != "person" else []
        unasked = [index.name.upper() for index in project.vocabularies.looked_up if questions.unasked([term], index)]
        said = term.evidence[0].words if term.evidence and not term.reason else ""
        quotes = [
            f"Tagged “{span.words}”."
            if span.field == tagging.FIELD
            else f"{span.field.capitalize()}: {work.sentence(span)}"
            for span in term.evidence
            if span.field
        ]
        quotes += [f"“{span.words}” is no longer in the text." for span in term.evidence if span.is_gone]
        return {
            **{
                name: getattr(term, name)
                for name in ("key", "label", "vocabulary", "role", "score", "status", "reason", "categories", "image")
            },
            "isBrief": not in_full,
            "said": said,
            "words": said * set(words.key(said).split()).isdisjoint(words.key(term.label).split()),
            "why": _why(term),
            "caution": outdated.caution(term),
            "change": change and str(change),
            "unasked": " and ".join(unasked) * (term.vocabulary == LOCAL),
            "clash": self._clashes.get(term.key),
            "above": term.is_settled and self._below.get(term.uri or ""),
            "concept": own and self._concept(own),
            "broader": next((self._concept(each, "broader") for each in above if each.form != "guide"), None),
            "rivals": list(map(self._concept, rivals)),
            "quotes": list(dict.fromkeys(quotes)),
        }

    def _concept(self, concept: Concept, why: str = "") -> Data:
        return finder.concept(concept, self._lookup, why)


def _why(term: Term) -> str:
    named = [span for span in term.evidence if span.passage]
    if term.reason or not named or term.status == CATALOGED:
        return term.reason or "It came with the record." * (term.status == CATALOGED)
    model = ontology.model()
    telling = next((name for name in term.categories if model.role(term.kind, name) == term.role), None)
    times = {1: "", 2: " twice"}.get(len(named), f" {len(named)} times")
    sentence = f", in a sentence of {model.categories[telling].label.lower()}" if telling else ""
    return f"The text names it{times}{sentence}."
