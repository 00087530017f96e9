"""The statements that describe works, their terms and the concepts in use. No node is blank, so IRIs are stable."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

import ontology

from .. import words
from ..records import PROPOSED, UNREVIEWED, Evidence, Passage, Term, Work
from ..review import state
from ..vocabularies import PUBLISHED, hierarchy
from .namespaces import node

Facts = list[tuple[str, NamedNode | Literal | str]]


def triples(works: Iterable[Work], base: str, lookup: hierarchy.Lookup) -> Iterator[Triple]:
    used: dict[str, Term] = {}
    for work in works:
        yield from _work(work, base)
        for term in work.terms:
            used.setdefault(_concept_iri(term, base), term)
    yield from _concepts(used, lookup)


def _about(iri: str, facts: Facts) -> Iterator[Triple]:
    """State facts of one subject. A string is text, and an empty one is left out."""
    subject = NamedNode(iri)
    return (
        Triple(subject, node(name), Literal(value) if isinstance(value, str) else value)
        for name, value in facts
        if value != ""
    )


def _is(*classes: str) -> Facts:
    return [("rdf:type", node(name)) for name in classes]


def _typed(value: object, datatype: str) -> Literal:
    return Literal(str(value), datatype=node(f"xsd:{datatype}"))


def _concept_iri(term: Term, base: str) -> str:
    return term.uri or f"{base}concept/{term.concept_key}"


def _work(work: Work, base: str) -> Iterator[Triple]:
    iri, roles = f"{base}work/{quote(work.key, safe='')}", ontology.model().roles
    images = {f"{iri}/image/{words.digest(image.source)}": image for image in work.images}
    image_iris = {image.source: image_iri for image_iri, image in images.items() if image.source}
    settled = dict.fromkeys(
        (name, _concept_iri(t, base))
        for t in work.terms
        if t.is_settled and not t.image
        for name in roles[t.role].properties
    )
    yield from _about(
        iri,
        [
            *_is("lim:Work", "vra:Work"),
            ("dcterms:identifier", work.id),
            ("dcterms:title", work.title),
            ("vra:name", work.title),
            ("dcterms:date", work.date),
            ("lim:creatorText", work.creator),
            ("lim:mediumText", work.medium),
            ("lim:cultureText", work.culture),
            *((name, NamedNode(concept)) for name, concept in settled),
            *(("vra:hasImage", NamedNode(image)) for image in images),
            *(("lim:passage", NamedNode(f"{iri}/passage/{passage.key}")) for passage in work.passages),
            *(
                ("lim:term" if t.is_settled else "lim:proposedTerm", NamedNode(f"{iri}/term/{t.key}"))
                for t in work.terms
            ),
        ],
    )
    for image_iri, image in images.items():
        yield from _about(
            image_iri,
            [*_is("lim:Image", "vra:Image"), ("vra:imageOf", NamedNode(iri)), ("dcterms:source", image.source)],
        )
    for passage in work.passages:
        yield from _about(f"{iri}/passage/{passage.key}", _passage(passage))
    for term in work.terms:
        yield from _term(term, work, iri, target := image_iris.get(term.image, iri), base)
        if target != iri and term.is_settled:  # the roles' own properties would make the image a work
            concept = NamedNode(_concept_iri(term, base))
            yield from _about(target, [(name, concept) for name in roles[term.role].properties[1:]])


def _passage(passage: Passage) -> Facts:
    categories = dict.fromkeys(category for sentence in passage.sentences for category in sentence.categories)
    return [
        *_is("lim:Passage"),
        ("lim:passageKind", passage.kind),
        ("lim:text", passage.text),
        ("dcterms:bibliographicCitation", passage.citation),
        *(("lim:category", node(f"lim:{category}")) for category in categories),
    ]


def _term(term: Term, work: Work, work_iri: str, target: str, base: str) -> Iterator[Triple]:
    iri, categories = f"{work_iri}/term/{term.key}", ontology.model().categories
    spans = {f"{iri}/evidence/{words.digest(*span[:5])}": span for span in term.evidence}
    decisions = {f"{base}decision/{d.number}": d for d in state.standing(work) if d.subject == term.key}
    yield from _about(
        iri,
        [
            *_is("lim:Term", "oa:Annotation", *(categories[name].term_class for name in term.categories)),
            ("rdfs:label", term.label),
            ("rdfs:comment", UNREVIEWED if term.status == PROPOSED else ""),
            ("lim:status", node(f"lim:{term.status}")),
            ("lim:concept", NamedNode(_concept_iri(term, base))),
            ("lim:role", node(f"role:{term.role}")),
            ("lim:score", _typed(term.score, "decimal")),
            ("lim:basis", term.basis),
            ("lim:reason", term.reason),
            ("oa:hasBody", NamedNode(_concept_iri(term, base))),
            ("oa:hasTarget", NamedNode(target)),
            ("oa:motivatedBy", node("oa:tagging")),
            *(("lim:evidence", NamedNode(span)) for span in spans),
            *(("lim:decision", NamedNode(decision)) for decision in decisions),
        ],
    )
    for span_iri, span in spans.items():
        yield from _evidence(span, span_iri, work, work_iri)
    for decision_iri, decision in decisions.items():  # who decided, and how fast, stays in the project
        yield from _about(
            decision_iri,
            [
                *_is("lim:Decision"),
                ("lim:action", decision.action),
                ("prov:endedAtTime", _typed(decision.at, "dateTime")),
            ],
        )


def _evidence(span: Evidence, iri: str, work: Work, work_iri: str) -> Iterator[Triple]:
    facts: Facts = [
        *_is("lim:Evidence"),
        ("lim:words", span.words),
        ("lim:sentence", work.sentence(span)),
        ("lim:field", span.field or ""),
        *(("lim:category", node(f"lim:{category}")) for category in span.categories),
    ]
    yield from _about(iri, facts)
    if span.passage:
        source, selector = NamedNode(f"{work_iri}/passage/{span.passage}"), f"{iri}/position"
        yield from _about(
            iri, [*_is("oa:SpecificResource"), ("oa:hasSource", source), ("oa:hasSelector", NamedNode(selector))]
        )
        start, end = (_typed(offset, "nonNegativeInteger") for offset in (span.start, span.end))
        yield from _about(selector, [*_is("oa:TextPositionSelector"), ("oa:start", start), ("oa:end", end)])


def _concepts(used: dict[str, Term], lookup: hierarchy.Lookup) -> Iterator[Triple]:
    """Describe the concepts and their ancestors, and credit their vocabularies."""
    known, vocabularies = hierarchy.with_ancestors(used, lookup), set()
    for iri in sorted(known.keys() | used.keys()):
        concept = known.get(iri) or used[iri]
        facts: Facts = [*_is("skos:Concept"), ("skos:prefLabel", concept.label)]
        facts += [("skos:broader", NamedNode(parent)) for parent in getattr(concept, "parents", ()) if parent in known]
        if concept.vocabulary in PUBLISHED:
            vocabularies.add(concept.vocabulary)
            facts.append(("skos:inScheme", node(f"{concept.vocabulary}:")))
        yield from _about(iri, facts)
    for name in sorted(vocabularies):
        scheme = PUBLISHED[name]
        credit: Facts = [
            ("dcterms:title", scheme.title),
            ("dcterms:rights", scheme.credit),
            ("dcterms:license", node(scheme.licence)),
        ]
        yield from _about(scheme.namespace, [*_is("skos:ConceptScheme"), *credit])
