"""What the desk shows, as plain data."""

from dataclasses import asdict
from itertools import pairwise
from typing import Any

import ontology
from typed_metadata import Project, language, outdated, questions, vocabularies, words
from typed_metadata.records import DOUBTFUL, LOCAL, REFUSED, Concept, Match, Passage, Sentence, Term, Work
from typed_metadata.review import state
from typed_metadata.vocabularies import hierarchy
from typed_metadata.vocabularies.published import credited

from . import jobs, pictures

Data = dict[str, Any]


def desk(project: Project, request: Data, linked_work: str | None) -> Data:
    """Answer the component's request. Before it has made one, show the work that the address names, or the first."""
    model = ontology.model()
    wanted = (request.get("work"), linked_work, project.key_at(1))
    status = dict(jobs.status)  # before the work is read, so that "done" comes with the new terms
    work = project.work(next(key for key in wanted if key and key in project))
    return {
        "work": _work(project, work, request.get("view", 0)),
        "sent": request.get("sent"),  # Streamlit tells the component nothing unless some data differs
        "job": status,
        "search": _search(project, work, request.get("search")),
        "doubts": project.count_doubtful_matches(),
        "categories": [asdict(category) for category in model.categories.values()],
        "roles": [asdict(role) for role in model.roles.values()],
        "vocabularies": project.vocabularies.names,
        "facets": project.vocabularies.facets(),
        "notice": vocabularies.STARTER_NOTICE if project.vocabularies.names == [vocabularies.STARTER] else "",
    }


def _work(project: Project, work: Work, view: int) -> Data:
    position, count = project.position(work.key)
    image = work.images[view % len(work.images)] if work.images else None
    usefulness, ratings = project.usefulness(work), state.ratings(work)
    return {
        "key": work.key,
        "title": work.title,
        "position": position,
        "count": count,
        "previous": project.key_at(position - 1),
        "next": project.key_at(position + 1),
        "record": [
            (name.capitalize(), getattr(work, name))
            for name in ("creator", "date", "medium", "culture", "id")
            if getattr(work, name)
        ],
        "picture": image and {"source": image.source, "address": pictures.address(project.locate(image))},
        "views": len(work.images),
        "passages": [
            _passage(passage, work.terms)
            | {"usefulness": usefulness.get(passage.key), "rating": ratings.get(passage.key)}
            for passage in work.passages
        ],
        "matches": [_match(project, match) for match in project.matches(work.key) if match.status != REFUSED],
        "terms": [_term(project, work, term) for term in work.terms],
        "analysed": any(passage.sentences for passage in work.passages),
        "canUndo": bool(state.standing(work)),
        "credits": [publication.credit for publication in credited(term.vocabulary for term in work.terms)],
    }


def _match(project: Project, match: Match) -> Data:
    passages, is_doubtful = match.offer.passages, match.status == DOUBTFUL
    return {
        "number": match.number,
        "doubtful": is_doubtful,
        "title": match.offer.title,
        "reason": match.reason,
        "citation": passages[0].citation if passages else "",
        "texts": [passage.text for passage in passages if passage.kind != "title"][: 2 * is_doubtful],
        "picture": pictures.address(project.locate(match.offer.images[0]))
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
            (passage.text[a:b], [key for first, last, key in own if first <= a and b <= last])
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


def _term(project: Project, work: Work, term: Term) -> Data:
    def lookup(uri: str) -> Concept | None:
        return project.concept(uri) or project.vocabularies.place_type(uri)

    change = project.change_of(work, term)
    successors = [concept for concept in change.successors if concept.vocabulary] if change else []
    own, *rivals = (project.concept(uri) if uri else None for uri in (term.uri, *term.rivals))
    unasked = [index.name.upper() for index in project.vocabularies.looked_up if questions.unasked([term], index)]
    said = term.evidence[0].words if term.evidence else ""
    quotes = [f"{span.field.capitalize()}: {work.sentence(span)}" for span in term.evidence if span.field]
    quotes += [f"“{span.words}” is no longer in the text." for span in term.evidence if span.is_gone]
    return {
        **{
            name: getattr(term, name)
            for name in ("key", "label", "vocabulary", "role", "score", "status", "reason", "categories")
        },
        "words": said
        if not term.reason and set(words.key(said).split()).isdisjoint(words.key(term.label).split())
        else "",
        "caution": outdated.caution(term),
        "change": change and str(change),
        "unasked": " and ".join(unasked) if term.vocabulary == LOCAL else "",
        "concept": own and _concept(own, lookup),
        "rivals": [_concept(rival, lookup) for rival in dict.fromkeys(successors + rivals) if rival],
        "quotes": list(dict.fromkeys(quotes)),
    }


def _concept(concept: Concept, lookup: hierarchy.Lookup) -> Data:
    return {
        "uri": concept.uri,
        "label": concept.label,
        "vocabulary": concept.vocabulary,
        "about": hierarchy.describe(concept, lookup),
        "note": concept.note,
    }


def _search(project: Project, work: Work, search: Data | None) -> Data | None:
    if not search:
        return None
    if search["for"] == "paragraphs":
        found = [
            {"label": "", "text": p.text, "about": p.citation} for p in project.paragraphs_for(work.key, search["text"])
        ]
        return {**search, "found": found, "none": "No paragraph of the project's books has those words."}
    if search["for"] == "works":
        found = [
            {"key": key, "label": title or key, "about": creator or key}
            for key, title, creator in project.find_works(search["text"])
        ]
        return {**search, "found": found, "none": "Nothing matches."}
    chosen, text = project.vocabularies, search["text"]
    kind, _, scope = search.get("scope", "").partition(":")
    matches = chosen.matches(text, 12, vocabulary=scope * (kind == "vocabulary"), facet=scope * (kind == "facet"))
    return {
        **search,
        "found": [_concept(match.concept, chosen.place_type) | {"why": match.why} for match in matches],
        "none": "" if matches else chosen.why_none(text, was_asked=False),
        "services": " and ".join(index.name.upper() for index in chosen.looked_up),
    }
