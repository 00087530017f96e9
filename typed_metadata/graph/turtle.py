"""The typed graph, as Turtle. Every other syntax, and the store that answers queries, is read from this text.

No node is blank, so IRIs are stable. Filling in text is several times as fast as making an object of each triple.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from json.encoder import encode_basestring as literal  # JSON's escapes are Turtle's too

import ontology

from .. import words
from ..records import PROPOSED, UNREVIEWED, Evidence, Passage, Term, Work
from ..review import state
from ..vocabularies import PUBLISHED, hierarchy
from . import iris
from .iris import PREFIXES

HEAD = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())
AND = " ;\n    "


def document(works: Iterable[Work], base: str, lookup: hierarchy.Lookup) -> Iterator[str]:
    """Describe each work, and then the concepts in use. The prefixes are in HEAD."""
    used: dict[str, Term] = {}
    for work in works:
        yield of_work(work, base, used)
    yield from of_concepts(used, lookup)


def batches(pieces: Iterable[str], size: int) -> Iterator[bytes]:
    """Join pieces of Turtle into documents of about this many characters."""
    batch, length = [HEAD], 0
    for piece in pieces:
        batch.append(piece)
        if (length := length + len(piece)) > size:
            yield "".join(batch).encode()
            batch, length = [HEAD], 0
    yield "".join(batch).encode()


def text(name: str, value: str) -> str:
    """Go on with a statement of some text, unless that is empty."""
    return f"{AND}{name} {literal(value)}" if value else ""


def links(name: str, nodes: Iterable[str]) -> str:
    listed = ">,\n        <".join(nodes)
    return f"{AND}{name} <{listed}>" if listed else ""


@cache
def short(iri: str) -> str:
    """Write a class or property with its prefix."""
    return next(f"{prefix}:{iri.removeprefix(own)}" for prefix, own in PREFIXES.items() if iri.startswith(own))


def of_work(work: Work, base: str, used: dict[str, Term]) -> str:
    """Describe a work with all that is its own, and note in `used` the concepts that it needs."""
    iri, roles = iris.work(work, base), ontology.model().roles
    images = {image.source: iris.image(iri, image.source) for image in work.images}
    decisions: dict[str, dict[str, str]] = {}
    for d in state.standing(work):  # who decided, and how fast, stays in the project
        facts = f'lim:Decision{AND}lim:action "{d.action}"{AND}prov:endedAtTime "{d.at}"^^xsd:dateTime'
        decisions.setdefault(d.subject, {})[f"{base}decision/{d.number}"] = facts
    stated: dict[str, dict[str, None]] = {source: {} for source in ("", *images)}
    terms = []
    for term in work.terms:
        used.setdefault(concept := iris.concept(term, base), term)
        own = f"{iri}/term/{term.key}"
        terms.append(_term(term, own, concept, images[term.image] if term.image else iri, work, iri, decisions))
        stated[""][f"{AND}lim:{'proposedTerm' if term.status == PROPOSED else 'term'} <{own}>"] = None
        if term.status != PROPOSED:  # on an image, the roles' own properties would make it a work
            for name in roles[term.role].properties[bool(term.image) :]:
                stated[term.image][f"{AND}{short(name)} <{concept}>"] = None
    passages = {f"{iri}/passage/{passage.key}": passage for passage in work.passages}
    return "".join(
        [
            f"\n<{iri}> a lim:Work, vra:Work{record(work)}",
            text("lim:creatorText", work.creator),
            text("lim:mediumText", work.medium),
            text("lim:cultureText", work.culture),
            text("lim:tagsText", work.tags),
            caption(work, "lim:caption", "lim:altText", "lim:captionSource"),
            links("vra:hasImage", images.values()),
            links("lim:passage", passages),
            *stated[""],
            " .\n",
            *(
                f"<{image}> a lim:Image, vra:Image{AND}vra:imageOf <{iri}>{text('dcterms:source', source)}"
                f"{''.join(stated[source] if source else ())} .\n"
                for source, image in images.items()
            ),
            *map(_passage, passages, passages.values()),
            *terms,
        ]
    )


def record(work: Work) -> str:
    title = text("dcterms:title", work.title) + text("vra:name", work.title)
    return text("dcterms:identifier", work.id) + title + text("dcterms:date", work.date)


def caption(work: Work, name: str, of_alt_text: str, of_source: str) -> str:
    if not work.caption:
        return ""
    texts = (
        text(each, value) + f"@{own.language}"
        for own in work.captions
        for each, value in ((name, own.text), (of_alt_text, own.alt_text))
        if value
    )
    return "".join([*texts, *(text(of_source, citation) for citation in work.caption.citations)])


@lru_cache(1000)
def _categories(names: tuple[str, ...]) -> str:
    return f"{AND}lim:category lim:{', lim:'.join(names)}" if names else ""


@lru_cache(1000)
def _classes(categories: tuple[str, ...]) -> str:
    return "".join(f", {short(ontology.model().categories[name].term_class)}" for name in categories)


def _passage(iri: str, passage: Passage) -> str:
    categories = tuple({category: None for sentence in passage.sentences for category in sentence.categories})
    return (
        f'<{iri}> a lim:Passage{AND}lim:passageKind "{passage.kind}"{text("lim:text", passage.text)}'
        f"{text('dcterms:bibliographicCitation', passage.citation)}{_categories(categories)} .\n"
    )


def _term(
    term: Term, iri: str, concept: str, target: str, work: Work, work_iri: str, decisions: dict[str, dict[str, str]]
) -> str:
    spans = {f"{iri}/evidence/{words.digest(*span[:5])}": span for span in term.evidence}
    own = decisions.get(term.key, {})
    return (
        f"<{iri}> a lim:Term, oa:Annotation{_classes(term.categories)}{text('rdfs:label', term.label)}"
        f"{text('rdfs:comment', UNREVIEWED) if term.status == PROPOSED else ''}"
        f"{AND}lim:status lim:{term.status}{AND}lim:concept <{concept}>{AND}lim:role role:{term.role}"
        f'{AND}lim:score {term.score:.3f}{AND}lim:basis "{term.basis}"{text("lim:reason", term.reason)}'
        f"{AND}oa:hasBody <{concept}>{AND}oa:hasTarget <{target}>{AND}oa:motivatedBy oa:tagging"
        f"{links('lim:evidence', spans)}{links('lim:decision', own)} .\n"
    ) + "".join(
        [_evidence(span, span_iri, work, work_iri) for span_iri, span in spans.items()]
        + [f"<{decision}> a {facts} .\n" for decision, facts in own.items()]
    )


def _evidence(span: Evidence, iri: str, work: Work, work_iri: str) -> str:
    facts = (
        f"{text('lim:words', span.words)}{text('lim:sentence', work.sentence(span))}"
        f"{text('lim:field', span.field or '')}{_categories(span.categories)}"
    )
    if not span.passage:
        return f"<{iri}> a lim:Evidence{facts} .\n"
    return (
        f"<{iri}> a lim:Evidence, oa:SpecificResource{facts}{AND}oa:hasSource <{work_iri}/passage/{span.passage}>"
        f"{AND}oa:hasSelector <{iri}/position> .\n<{iri}/position> a oa:TextPositionSelector"
        f'{AND}oa:start "{span.start}"^^xsd:nonNegativeInteger{AND}oa:end "{span.end}"^^xsd:nonNegativeInteger .\n'
    )


def of_concepts(used: Mapping[str, Term], lookup: hierarchy.Lookup) -> Iterator[str]:
    """Describe the concepts and their ancestors, and credit their vocabularies."""
    known, vocabularies = hierarchy.with_ancestors(used, lookup), set()
    for iri in sorted(known.keys() | used.keys()):
        concept = known.get(iri) or used[iri]
        parents = (iris.checked(parent) for parent in getattr(concept, "parents", ()) if parent in known)
        scheme = f"{AND}skos:inScheme {concept.vocabulary}:" * (concept.vocabulary in PUBLISHED)
        vocabularies.add(concept.vocabulary)
        facts = text("skos:prefLabel", concept.label) + links("skos:broader", parents) + scheme
        yield f"<{iris.checked(iri)}> a skos:Concept{facts} .\n"
    yield credits(vocabularies)


def credits(vocabularies: Iterable[str]) -> str:
    return "".join(
        f"{name}: a skos:ConceptScheme{text('dcterms:title', scheme.title)}{text('dcterms:rights', scheme.credit)}"
        f"{AND}dcterms:license <{scheme.licence}> .\n"
        for name in sorted(set(vocabularies))
        if (scheme := PUBLISHED.get(name))
    )
