import pytest
from helpers import SKOS, free_port, lines, serving, term

import ontology
from typed_metadata import Project, UnavailableError, outdated, vocabularies


@pytest.fixture
def propose(project, sheet):
    def run(**row):
        project.import_files(sheet({"id": "1", **row}), clash="update")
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


@pytest.fixture
def house(home, tmp_path):
    """Add some Turtle as the vocabulary of this name, beside the starter."""

    def add(name, turtle):
        (tmp_path / "list.ttl").write_text(SKOS + "@prefix gvp: <http://vocab.getty.edu/ontology#> ." + turtle)
        vocabularies.add(name, tmp_path / "list.ttl")

    return add


def likely(terms):
    return {t.label: t.role for t in terms.values() if t.role != "context" and t.score >= 0.5 and not t.reason}


@pytest.mark.parametrize(
    ("creator", "role"),
    [
        ("Cassatt, Mary (American painter and printmaker, 1844-1926)", "creator"),
        ("Cassatt, Mary (American painter, etcher, and author, 1844-after 1925)", "creator"),
        ("Cassatt, Mary, American etcher, painter, and author", "creator"),
        ("Cassatt, Mary (attributed to) (1844-1926)", "creator"),
        ("Cassatt, Mary (after)", "relatedAgent"),
        ("Cassatt, Mary (American painter, 1844-1926) (after)", "relatedAgent"),
        ("Cassatt, Mary, School of (1844-1926)", "relatedAgent"),
        ("Cassatt, Mary; School of", "relatedAgent"),
    ],
)
def test_what_follows_a_creators_name_is_no_second_creator(propose, creator, role):
    assert likely(propose(creator=creator)) == {"Cassatt, Mary": role}


def test_two_creators_may_each_have_dates(propose):
    assert likely(propose(creator="Cassatt, Mary (1844-1926) and Cham (1818-1879)")) == {
        "Cassatt, Mary": "creator",
        "Cham": "creator",
    }


def test_a_copyist_is_the_creator_and_the_original_artist_related(propose):
    assert likely(propose(creator="Anna Example, after Mary Cassatt")) == {
        "Anna Example": "creator",
        "Cassatt, Mary": "relatedAgent",
    }


def test_a_country_in_common_words_is_where_the_work_was_made(house, propose):
    house("tgn", ':1 a gvp:AdminPlaceConcept ; skos:prefLabel "United States" .')
    found = propose(culture="United States")["United States"]
    assert (found.role, found.uri) == ("creationPlace", "http://example.org/house/1")


def test_a_river_is_no_person(house, propose):
    house("lcsh", ':1 skos:prefLabel "Nile River" .')
    assert propose(description="Two women walk beside the Nile.")["Nile River"].kind == "Place"


def test_a_place_that_a_gazetteer_has_is_no_person(house, propose):
    house("tgn", ':1 a gvp:AdminPlaceConcept ; skos:prefLabel "Allier" .')
    assert propose(description="Two women walk beside the Allier.")["Allier"].kind == "Place"


def test_a_capital_in_the_medium_makes_no_person(propose):
    assert set(likely(propose(medium="Linocut on Hahnemühle Photorag")).values()) <= {"material", "technique"}


def test_a_capital_in_a_title_makes_no_person_of_a_thing(house, propose):
    house("aat", ':1 skos:prefLabel "toggles" .')
    assert [(t.label, t.kind in ("Agent", "Maker")) for t in propose(title="Toggle").values()] == [("toggles", False)]


def test_an_unknown_title_is_not_a_likely_person_unless_it_is_a_portrait(propose):
    assert likely(propose(title="Furyu Kyoken")) == {}
    assert likely(propose(title="Portrait of Furyu Kyoken"))["Furyu Kyoken"] == "depictedPerson"


def test_the_series_and_the_author_in_a_title_are_not_shown(propose):
    terms = propose(title="A Dog, from the portfolio Horses")
    assert (terms["Canis familiaris (species)"].role, terms["Equus caballus (species)"].role) == ("depicts", "context")
    assert propose(title="Poster for poems by Mary Cassatt")["Cassatt, Mary"].role != "depictedPerson"


def test_a_heading_in_capitals_ends_before_the_museum(project, tmp_path):
    figure = '<figure><img src="a.png"><figcaption>THE DREAM OF JOSEPH<br>Civic Gallery, Rome</figcaption></figure>'
    (tmp_path / "a.html").write_text(
        f"<html><body><h1>Dreams</h1>{figure}<p>Here Joseph leads a horse.</p></body></html>"
    )
    project.import_files(tmp_path / "a.html")
    project.propose()
    terms = {t.label: t.role for t in project.work(project.keys()[0]).terms}
    assert (terms["Joseph"], terms["Rome"]) == ("depictedPerson", "context")


def test_a_name_ends_with_its_sentence_and_may_end_in_a_common_word(propose):
    terms = propose(title="PORTRAIT OF JAN SIX", description="She had a son, Jan. Jan grew rich. We see Jan Six here.")
    assert [label for label in terms if "jan" in label.lower()] == ["Jan Six"]
    assert terms["Jan Six"].role == "depictedPerson"


def test_an_angel_is_not_the_artist_of_that_name(propose):
    terms = propose(description="The angel Rembrandt flies over a house.")
    assert terms["Rembrandt"].uri is None and not [t for t in terms.values() if "Rembrandt" in t.reason]


def test_a_famous_name_is_linked_in_an_older_spelling(propose):
    assert likely(propose(creator="Rembrandt van Ryn")) == {"Rembrandt van Rijn": "creator"}


def test_a_cataloged_work_type_is_the_work_and_not_the_process(propose):
    assert propose(workType="Painting")["paintings (visual works)"].status == "cataloged"


def test_a_kind_of_print_in_the_medium_is_a_work_type(propose):
    assert likely(propose(medium="letterpress print"))["letterpress print"] == "workType"


def test_the_medium_tells_no_culture(house, propose):
    house("aat", ':1 skos:prefLabel "India ink" . :2 skos:prefLabel "Indian" .')
    assert [t.label for t in propose(medium="India ink").values() if t.role != "context"] == ["India ink"]
