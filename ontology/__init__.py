"""Limner's OWL model, its SHACL shapes, and typed access to the categories, kinds and roles in it."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import pyoxigraph

NAMESPACE = "https://w3id.org/limner/ontology#"
ROLE_NAMESPACE = "https://w3id.org/limner/role#"
MODEL = Path(__file__).with_name("limner.ttl")
SHAPES = Path(__file__).with_name("shapes.ttl")

CONTEXT = "context"
OTHER = "Other"


@dataclass(frozen=True)
class Category:
    """What a sentence tells about a work."""

    name: str
    label: str
    question: str
    definition: str
    guidance: str
    examples: tuple[str, ...]
    term_class: str


@dataclass(frozen=True)
class Role:
    """What a concept is to a work. `properties` state it in RDF: Limner's own, then the standard one."""

    name: str
    label: str
    definition: str
    properties: tuple[str, ...]

    @property
    def is_subject(self) -> bool:
        return "http://purl.org/dc/terms/subject" in self.properties


@dataclass(frozen=True)
class Model:
    """The parts of the ontology that the code acts on."""

    categories: dict[str, Category]
    roles: dict[str, Role]
    kinds: tuple[str, ...]
    anchors: dict[str, str]
    table: dict[tuple[str, str], str]

    def role(self, kind: str, *categories: str) -> str:
        """Give the role that the first of these categories with one to offer gives to a kind of concept."""
        return next((self.table[category, kind] for category in categories if (category, kind) in self.table), CONTEXT)


def load(world: Any = None) -> Any:
    """Load the model into an owlready2 world, a new one by default, and return the ontology."""
    import owlready2

    triples = pyoxigraph.serialize(pyoxigraph.parse(path=MODEL), format=pyoxigraph.RdfFormat.N_TRIPLES)
    ontology = (world or owlready2.World()).get_ontology(NAMESPACE)
    return ontology.load(fileobj=BytesIO(triples or b""), format="ntriples")


@cache
def model() -> Model:
    """Read the categories, roles and role table from the ontology, once."""
    owl = load()

    def members(class_name: str) -> list[Any]:
        return sorted(owl[class_name].instances(), key=lambda member: (list(member.order), member.name))

    def category(c: Any) -> Category:
        texts = (str(text[0]) for text in (c.label, c.question, c.definition, c.scopeNote))
        label, question, definition, guidance = texts
        return Category(c.name, label, question, definition, guidance, tuple(c.example), owl[f"{c.name}Term"].iri)

    def role(r: Any) -> Role:
        own = r.statedWith[0]
        standard = (parent.iri for parent in own.is_a if not parent.iri.startswith("http://www.w3.org/2002/07/owl#"))
        return Role(r.name, str(r.label[0]), str(r.definition[0]), (own.iri, *standard))

    return Model(
        categories={c.name: category(c) for c in members("Category")},
        roles={r.name: role(r) for r in members("Role")},
        kinds=tuple(kind.name for kind in members("Kind")),
        anchors={str(anchor): kind.name for kind in members("Kind") for anchor in kind.anchor},
        table={
            (c.name, kind.name): rule.givesRole.name
            for rule in members("Rule")
            for c in rule.inCategory
            for kind in rule.ofKind
        },
    )
