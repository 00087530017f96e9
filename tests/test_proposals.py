import pytest
from helpers import SKOS, free_port, lines, serving, term

import ontology
from typed_metadata import Project, UnavailableError, outdated, vocabularies


@pytest.fixture
def propose(project, sheet):
    def run(**row):
        project.import_files(sheet({"id": "1", **row}))
        project.propose()
        return {t.label: t for t in project.work("1").terms}

    return run


@pytest.mark.parametrize(
    ("work", "label", "role", "category"),
    [
        ("S03", "Rome", "context", "Biographic"),
        ("colosseum", "Rome", "depictedPlace", "ImgContent"),
        ("S06", "marble", "material", "Implementation"),
        ("S04", "marble", "context", "Comparison"),
        ("S01", "oil paint", "material", "Implementation"),
        ("knight-death-and-the-devil", "Equus caballus", "depicts", "ImgContent"),
        ("S02", "Gogh, Vincent van", "creator", "Biographic"),
    ],
)
def test_the_sample_shows_the_idea(demo, work, label, role, category):
    found = term(demo, work, label)
    assert (found.role, category in found.categories, bool(found.uri)) == (role, True, True)


def test_every_sentence_has_categories_and_every_term_inherits_them(demo):
    for work in demo.works(include_proposed=True):
        assert all(1 <= len(s.categories) <= 2 for p in work.passages for s in p.sentences)
        assert len({t.concept_key for t in work.terms}) == len(work.terms)
        for found in (t for t in work.terms if t.status == "proposed"):
            assert found.evidence and 0 <= found.score <= 1
            assert found.role in {"context", *(ontology.model().role(found.kind, c) for c in found.categories)}
            for span in found.evidence:
                passage = work.passage(span.passage)
                assert (passage.text if passage else getattr(work, span.field))[span.start : span.end] == span.words
                assert not passage or span.categories == passage.sentence_at(span.start).categories


def test_plurals_variants_and_repeats_make_one_term(propose):
    terms = propose(description="Two DOGS chase a hare past a convex mirror. One dog's collar is red.")
    assert [span.words for span in terms["Canis familiaris (species)"].evidence] == ["DOGS", "dog"]
    assert terms["convex mirrors"].evidence[0].words == "convex mirror"


@pytest.mark.parametrize(
    "name",
    [
        "Albrecht Durer",
        "DÜRER, Albrecht",
        "Attributed to Albrecht Dürer (German, 1471-1528)",
        "Dürer, Albrecht, 1471-1528",
    ],
)
def test_a_creator_is_linked_however_it_is_written(propose, name):
    assert {t.label: t.role for t in propose(creator=name, date="1510").values() if not t.reason} == {
        "Dürer, Albrecht": "creator"
    }


def test_several_creators_and_a_workshop(propose):
    terms = propose(creator="Mary Cassatt; Workshop of Sandro Botticelli; Unknown")
    assert {t.label: t.role for t in terms.values() if not t.reason} == {
        "Cassatt, Mary": "creator",
        "Botticelli, Sandro": "relatedAgent",
    }


def test_a_namesake_of_another_time_is_not_linked(propose):
    assert propose(creator="Mary Cassatt", date="1520")["Mary Cassatt"].uri is None


def test_names_and_phrases_in_no_vocabulary_are_proposed_unlinked(propose):
    terms = propose(title="Saint Jerome with a Lion", description="Saint Jerome draws a thorn from the paw of a lion.")
    assert [(terms[label].uri, terms[label].role) for label in ("Saint Jerome", "lion")] == [
        (None, "depictedPerson"),
        (None, "depicts"),
    ]


def test_a_negated_thing_is_not_shown(propose):
    terms = propose(description="A knight stands without a horse beside a dog.")
    assert (terms["Equus caballus (species)"].role, terms["Canis familiaris (species)"].role) == ("context", "depicts")


@pytest.mark.parametrize(
    "row",
    [
        {"date": "1500"},
        {"title": "?!"},
        {"description": "…"},
        {"title": "İİİ ǅ", "creator": "(;)", "medium": "-"},
        {"description": "A " * 3000},
    ],
)
def test_odd_records_give_no_subjects(propose, row):
    assert not [t for t in propose(**row).values() if t.uri]


def test_several_processes_give_the_same_result(project, sheet, tmp_path):
    file = sheet(*({"id": i, "title": f"Study {i}", "description": f"{i} dogs follow a hunter."} for i in range(100)))
    with Project(tmp_path / "other") as other:
        for each, processes in ((project, 1), (other, 2)):
            each.import_files(file)
            assert each.propose(processes=processes).works == 100
        assert lines(project, include_proposed=True) == lines(other, include_proposed=True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"LIMNER_MODELS": "{empty}", "LIMNER_CONDA_CHANNEL": "{offline}"}, "en_core_web_sm.*Check the connection"),
        (
            {"LIMNER_MODELS": "{empty}", "LIMNER_SPACY_MODEL": "any", "HF_ENDPOINT": "{offline}"},
            "Could not ask.*LIMNER_EMBEDDING_MODEL",
        ),
        ({"LIMNER_MODELS": "{empty}", "LIMNER_SPACY_MODEL": "any", "HF_ENDPOINT": "{wrong}"}, "not the expected file"),
        ({"LIMNER_SPACY_MODEL": "{empty}"}, "not a spaCy model"),
        ({"LIMNER_EMBEDDING_MODEL": "{empty}"}, "lacks tokenizer.json"),
        ({"LIMNER_WEIGHTS": "{empty}"}, "unset LIMNER_WEIGHTS"),
    ],
)
def test_a_missing_model_says_what_to_do_and_changes_nothing(demo, monkeypatch, tmp_path, settings, message):
    before = lines(demo, include_proposed=True)
    with serving(b"<html>Sign in to the guest network</html>") as wrong:
        for name, value in settings.items():
            monkeypatch.setenv(
                name, value.format(empty=tmp_path / "empty", offline=f"http://127.0.0.1:{free_port()}", wrong=wrong)
            )
        with pytest.raises(UnavailableError, match=message):
            demo.propose(works=["S01"])
    assert lines(demo, include_proposed=True) == before


def test_a_single_name_in_prose_is_linked_only_if_it_means_one_artist(propose):
    terms = propose(description="Mary kneels beside Saint John. The pose was later borrowed by Rembrandt.")
    assert {t.label for t in terms.values() if t.vocabulary == "ulan"} == {"Rembrandt van Rijn"}


def test_short_forms_follow_the_creator(propose):
    terms = propose(creator="Mary Cassatt", description="Cassatt lived in Paris. There the artist met Degas.")
    assert [span.words for span in terms["Cassatt, Mary"].evidence] == ["Mary Cassatt", "Cassatt", "artist"]


def test_inferred_terms_say_why(propose):
    animals = propose(title="Dogs and Horses", description="Two dogs and a horse stand in a field.")["animals"]
    assert animals.basis == "inferred" and "“dogs”" in animals.reason.lower()


@pytest.mark.parametrize(
    "text",
    [
        "Der Ritter reitet mit einem Hund durch die Schlucht, und die Burg steht auf dem Berg.",
        "Le chevalier passe dans une gorge avec un chien, et le pain est sur la table.",
        "Рыцарь едет через ущелье.",
    ],
)
def test_another_language_is_said_to_be_one(project, sheet, text):
    project.import_files(sheet({"id": "1", "title": "Die Burg", "description": text}))
    assert project.propose().foreign == ["1"] and project.work("1").terms == []


def test_an_outdated_word_gives_the_current_term_with_a_caution(home, propose, tmp_path):
    (tmp_path / "list.ttl").write_text(SKOS + ':1 skos:prefLabel "Inuit" . :2 skos:prefLabel "Eskimos" .')
    vocabularies.add("lcsh", tmp_path / "list.ttl")
    terms = propose(title="Eskimo Hunter", description="An Eskimo paddles past two savages and the Squaw Dance.")
    assert "“Eskimo”" in outdated.caution(terms["Inuit"])
    assert not [label for label in terms if any(word in label.lower() for word in ("eskimo", "savage", "squaw"))]


def test_an_unknown_name_after_a_preposition_of_place_is_a_place(propose):
    terms = propose(title="An Inn in the Kalverstraat", description="The view shows the island of Skyros.")
    assert (terms["Kalverstraat"].kind, terms["Skyros"].kind) == ("Place", "Place")


def test_the_medium_names_processes_and_not_their_products(propose):
    terms = propose(medium="Etching, drypoint and aquatint")
    assert {label for label, t in terms.items() if t.role == "technique"} == {
        f"{name} (printing process)" for name in ("etching", "drypoint", "aquatint")
    }


def test_the_medium_names_nothing_that_is_shown(propose):
    terms = propose(title="A Shepherdess", medium="pastel with black ink on beige, moderately thick wove paper")
    assert [t.label for t in terms.values() if t.role == "depicts" and t.evidence[0].field] == []


def test_an_inferred_term_never_outranks_its_source(demo):
    pairs = 0
    for work in demo.works(include_proposed=True):
        stated = [t for t in work.terms if t.uri and not t.reason and t.status == "proposed"]
        for inferred in (t for t in work.terms if t.reason):
            sources = [t for t in stated if set(t.evidence) & set(inferred.evidence)]
            if set(inferred.evidence) <= {span for t in sources for span in t.evidence}:
                pairs += 1
                assert inferred.score <= max(t.score for t in sources)
    assert pairs > 5


def test_two_words_find_a_label_that_is_written_as_one(home, tmp_path, project, sheet):
    (tmp_path / "a.ttl").write_text(SKOS + ':a skos:prefLabel "raincoats" .')
    vocabularies.add("house", tmp_path / "a.ttl")
    project.import_files(sheet({"id": "1", "description": "A man in a rain coat stands at the door."}))
    project.propose(["house"])
    assert term(project, "1", "raincoats").evidence[0].words == "rain coat"


@pytest.mark.parametrize(
    ("creator", "expected"),
    [("Anna Example (Danish)", "a"), ("Anna Example, 1852-1920", "b"), ("Anna Example", None)],
)
def test_the_record_tells_namesakes_apart(home, tmp_path, project, sheet, creator, expected):
    person = """:{} a gvp:PersonConcept ; skos:prefLabel "Example, Anna" ; gvp:estStart "{}" ;
        <http://schema.org/description> "{} painter" ."""
    prefix = SKOS + "@prefix gvp: <http://vocab.getty.edu/ontology#> ."
    (tmp_path / "a.ttl").write_text(prefix + person.format("a", 1840, "Danish") + person.format("b", 1852, "Dutch"))
    vocabularies.add("house", tmp_path / "a.ttl")
    project.import_files(sheet({"id": "1", "creator": creator, "date": "1890"}))
    project.propose(["house"])
    (maker,) = (t for t in project.work("1").terms if t.role == "creator")
    assert maker.uri == (expected and f"http://example.org/house/{expected}")
