"""The plain VRA profile: works, images and the concepts on them, with nothing of Limner's own model."""

from collections.abc import Iterator

import ontology
from typed_metadata.graph import iris
from typed_metadata.graph.turtle import AND, caption, credits, links, record, short, text
from typed_metadata.vocabularies import PUBLISHED

from . import fields
from .shipment import Shipment

_CLASSES = {
    "material": "vra:Material",
    "technique": "vra:Technique",
    "stylePeriod": "vra:StylePeriod",
    "culture": "vra:Culture",
    **dict.fromkeys(("creator", "relatedAgent"), "vra:Agent"),
    **dict.fromkeys(("creationPlace", "depictedPlace"), "vra:Place"),
}


def document(shipment: Shipment) -> Iterator[str]:
    described: set[tuple[str, str]] = set()
    vocabularies, roles = set(), ontology.model().roles
    for work in shipment:
        iri = iris.work(work, shipment.base)
        images = {image.source: iris.image(iri, image.source) for image in work.images if image.source}
        stated: dict[str, dict[str, None]] = {source: {} for source in ("", *images)}
        concepts = []
        for term in fields.settled(work) + fields.as_recorded(work):
            concept, kind = iris.concept(term, shipment.base), _CLASSES.get(term.role, "skos:Concept")
            name = next(map(short, roles[term.role].properties[1:]), "dcterms:contributor")
            stated[term.image][f"{AND}{name} <{concept}>"] = None
            if (concept, kind) not in described:
                described.add((concept, kind))
                vocabularies.add(term.vocabulary)
                scheme = f"{AND}skos:inScheme {term.vocabulary}:" * (term.vocabulary in PUBLISHED)
                concepts.append(f"<{concept}> a {kind}{text('vra:name', term.label)}{scheme} .\n")
        notes = "".join(text("vra:description", each) for each in fields.descriptions(work))
        notes += caption(work, "vra:caption", "dcterms:abstract", "dcterms:source")
        notes += text("rdfs:comment", fields.unreviewed_note(work))
        views = (
            f"<{image}> a vra:Image{AND}vra:imageOf <{iri}>{text('dcterms:source', source)}"
            f"{''.join(stated[source])} .\n"
            for source, image in images.items()
        )
        opening = f"\n<{iri}> a vra:Work{record(work)}{notes}{links('vra:hasImage', images.values())}"
        yield "".join([opening, *stated[""], " .\n", *views, *concepts])
    yield credits(vocabularies)
