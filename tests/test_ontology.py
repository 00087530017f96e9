import io
import shutil

import owlready2
import pyshacl
import pytest
import rdflib
from helpers import exported, term
from rdflib import OWL, RDF

import ontology

LIM = rdflib.Namespace(ontology.NAMESPACE)
MODEL = ontology.model()
needs_java = pytest.mark.skipif(not shutil.which("java"), reason="the reasoner needs Java")


@pytest.fixture
def graph(demo):
    demo.review("S01").accept(term(demo, "S01", "oil").key)
    demo.review("S01").add_term(label="foot warmer")
    return rdflib.Graph().parse(data=exported(demo, "ntriples", include_proposed=True), format="nt")


def reasoned(graph, *other_ontologies):
    """Run HermiT over the model and the statements of a graph that use the model's own properties."""
    world = owlready2.World()
    model = ontology.load(world)
    facts = rdflib.Graph()
    for subject, predicate, value in graph:
        if isinstance(value, rdflib.URIRef) and (value if predicate == RDF.type else predicate) in LIM:
            facts.add((subject, predicate, value))
            facts.add((subject, RDF.type, OWL.NamedIndividual))
    for path in other_ontologies:
        text = path.read_bytes().replace(b'XMLSchema#date"', b'XMLSchema#string"')  # HermiT knows no xsd:date
        world.get_ontology(path.as_uri()).load(fileobj=io.BytesIO(text))
    data = world.get_ontology("http://example.org/data#")
    data.load(fileobj=io.BytesIO(facts.serialize(format="nt").encode()), format="ntriples")
    with data:
        owlready2.sync_reasoner(world, debug=0)
    return world, model


def one_work(graph, name):
    """Keep the reasoner's task small."""
    part = rdflib.Graph()
    part += (triple for triple in graph if f"work/{name}" in triple[0])
    return part


def test_every_category_is_explained():
    assert list(MODEL.categories) == [
        "ImgContent",
        "Interpret",
        "Implementation",
        "Comparison",
        "Biographic",
        "HistContxt",
        "Significance",
        "Other",
    ]
    assert all(c.definition and c.question.endswith("?") and len(c.examples) > 1 for c in MODEL.categories.values())


@pytest.mark.parametrize(
    ("kind", "categories", "role"),
    [
        ("Place", ["ImgContent"], "depictedPlace"),
        ("Place", ["Biographic"], "context"),
        ("Material", ["Implementation"], "material"),
        ("Material", ["Comparison", "Implementation"], "context"),
        ("Technique", ["HistContxt", "Implementation"], "technique"),
        ("Being", ["Other"], "context"),
    ],
)
def test_role_table(kind, categories, role):
    assert MODEL.role(kind, *categories) == role


def test_the_table_reaches_every_role_and_no_cell_has_two():
    assert set(MODEL.table.values()) == set(MODEL.roles)
    assert sum(len(rule.inCategory) * len(rule.ofKind) for rule in ontology.load().Rule.instances()) == len(MODEL.table)


@needs_java
def test_the_reasoner_infers_the_types_that_the_export_states(graph):
    graph = one_work(graph, "S01")
    classes = [rdflib.URIRef(category.term_class) for category in MODEL.categories.values()]
    stated = {(str(term), str(typed)) for typed in classes for term in graph.subjects(RDF.type, typed)}
    for typed in classes:
        graph.remove((None, RDF.type, typed))
    world, _ = reasoned(graph)
    assert not list(world.inconsistent_classes())
    assert {(term.iri, str(typed)) for typed in classes for term in world[str(typed)].instances()} == stated
    assert len({typed for _, typed in stated}) >= 4


@needs_java
def test_with_vra_no_concept_becomes_a_work(graph, shared):
    world, model = reasoned(one_work(graph, "S01"), shared / "standards/vra-rdf/VRA_Ontology-2016-07.owl")
    assert not list(world.inconsistent_classes())
    assert list(world["http://purl.org/vra/Work"].instances()) == list(model.Work.instances())


@needs_java
def test_the_reasoner_refuses_a_term_that_is_a_work(graph):
    graph = one_work(graph, "S01")
    graph.add((next(graph.subjects(RDF.type, LIM.Term)), RDF.type, LIM.Work))
    with pytest.raises(owlready2.OwlReadyInconsistentOntologyError):
        reasoned(graph)


def conforms(graph):
    passed, _, report = pyshacl.validate(graph + rdflib.Graph().parse(ontology.MODEL), shacl_graph=str(ontology.SHAPES))
    return passed, report


def test_exports_pass_the_shapes(graph):
    passed, report = conforms(graph)
    assert passed, report


def test_the_shapes_catch_a_proposal_that_poses_as_a_subject(graph):
    work, proposal = next(graph.subject_objects(LIM.proposedTerm))
    graph.add((work, rdflib.DCTERMS.subject, graph.value(proposal, LIM.concept)))
    passed, report = conforms(graph)
    assert not passed and "settled term" in report


def test_the_export_uses_only_declared_names(graph):
    declared = set(rdflib.Graph().parse(ontology.MODEL).subjects())
    assert {node for triple in graph for node in triple if node.startswith("https://w3id.org/limner/")} <= declared
