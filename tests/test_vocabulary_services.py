import json
import socket
import time
from email.utils import formatdate

import pytest
from helpers import free_port, term
from publishers import AAT, LCNAF, LCSH, TGN, ULAN, explicit_zip

from typed_metadata import InputError, UnavailableError, vocabularies, web
from typed_metadata.vocabularies import Vocabularies
from typed_metadata.vocabularies.services import endpoint

AAT_ZIP = "/aatdownloads.getty.edu/VocabData/explicit.zip"
DURER = ULAN + "500115493"
PAGE = (200, {"Content-Type": "text/html"}, b"<html>Temporarily degraded</html>")
FAULTS = {
    "a web page": PAGE,
    "an error in JSON": (200, {}, b'{"error": {"message": "/sparql.json"}, "stackTrace": ""}'),
    "a reply cut short": (200, {"Content-Length": 999}, b'{"head": {}, "results": {"bindings": []}}'),
    "half an answer": (200, {}, b'{"head": {}, "results": {"bindings": ['),
    **{str(status): (status, {}, b"") for status in (429, 499, 500, 504)},
}
STORY = "Albrecht Dürer drew this secret meadow in Florence. Later Quentin Exemplar bought it."


def content(name):
    with Vocabularies([name]) as chosen:
        return chosen.indexes[0].about.checksum


def concepts(name, store):
    """Give a vocabulary's concepts in a form that does not depend on the order of its statements."""
    with Vocabularies([name]) as chosen:
        found = filter(None, map(chosen.concept, {quad.subject.value for quad in store}))
        return {c._replace(variants=frozenset(c.variants), parents=frozenset(c.parents), languages=()) for c in found}


@pytest.fixture
def story(project, sheet):
    project.import_files(sheet({"id": "1", "creator": "Georgia O'Keeffe", "description": STORY}))
    return project


# Downloads


def test_the_usual_four_need_no_address(downloads, limner):
    assert limner("vocab", "add", "aat", "TGN", "ulan", "lcsh").exit_code == 0
    assert vocabularies.defaults() == ["aat", "tgn", "ulan", "lcsh"]
    assert all(headers["User-Agent"].startswith("Limner") for _, headers, _ in downloads.requests)
    assert limner("vocab", "update").stderr.count("unchanged") == 4


def test_one_that_fails_does_not_hold_up_the_others(downloads, limner):
    del downloads.files[AAT_ZIP]
    result = limner("vocab", "add", "aat", "tgn")
    assert result.exit_code == 1 and "--via sparql or --from FILE" in result.stderr and vocabularies.names() == ["tgn"]


@pytest.mark.parametrize("has_changed", [False, True])
def test_a_download_goes_on_where_it_stopped_unless_the_file_changed(downloads, published, has_changed):
    _, headers, whole = downloads.answer(AAT_ZIP, {"Range": None}, "")
    downloads.faults, downloads.is_down = [(200, headers | {"Content-Length": len(whole)}, whole[:5000])], True
    with pytest.raises(UnavailableError, match="Could not ask"):
        vocabularies.add("aat")
    downloads.is_down = False
    downloads.files[AAT_ZIP] = explicit_zip(published[0], "tgn") if has_changed else whole
    vocabularies.add("aat")
    assert downloads.requests[-1][1]["Range"] == "bytes=4999-"
    with Vocabularies() as chosen:
        assert chosen.concept(TGN + "7000457" if has_changed else AAT + "300015050")


def test_a_failed_update_leaves_the_old_index(downloads):
    vocabularies.add("aat")
    before, downloads.faults = content("aat"), [PAGE] * web.TRIES
    with pytest.raises(UnavailableError, match=r"web page.*that you had is unchanged"):
        vocabularies.update("aat")
    downloads.files[AAT_ZIP] = downloads.files[AAT_ZIP][:3000]
    with pytest.raises(InputError, match="cut short"):
        vocabularies.update("aat")
    assert content("aat") == before


def test_nobody_listens(home):
    for file in ("a.ttl", "sparql"):
        with pytest.raises(UnavailableError, match=r"Could not ask.*Check the connection.*--from FILE"):
            vocabularies.add("house", f"http://127.0.0.1:{free_port()}/{file}")
    assert vocabularies.names() == []


# Harvests


@pytest.mark.parametrize("name", ["aat", "tgn", "ulan", "lcsh"])
def test_a_harvest_gives_what_the_download_does(downloads, published, name):
    vocabularies.add(name)
    downloaded = concepts(name, published[0])
    vocabularies.add(name, published[1])
    assert concepts(name, published[0]) == downloaded and len(downloaded) > 5
    assert not vocabularies.update(name)


def test_a_harvest_keeps_obsolete_ids_and_cancelled_headings(publishers, published):
    vocabularies.add("ulan", via="sparql")
    vocabularies.add("lcsh", published[1])
    with Vocabularies() as chosen:
        (match,) = chosen.matches("500461126")
        assert (match.concept.uri, match.why) == (ULAN + "500125274", f"replaces {ULAN}500461126")
        assert chosen.successors(LCSH + "sh87003768") == [LCNAF + "n2017065815"] and not chosen.search("ganesa")


def test_a_silent_cap_on_rows_loses_nothing(publishers):
    vocabularies.add("tgn", via="sparql")
    publishers.row_cap = 17
    assert not vocabularies.update("tgn")


@pytest.mark.parametrize("status", [301, 307])
def test_a_redirect_does_not_lose_the_query(publishers, status):
    publishers.faults = [(307, {"Location": "/vocab.getty.edu/sparql"}, b"")] * (status == 307)
    assert vocabularies.add("ulan", f"{publishers.address}/old/sparql").about.size > 5
    assert [path for path, _, _ in publishers.requests].count("/old/sparql") == 1


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_passing_fault_is_waited_out(publishers, fault):
    vocabularies.add("ulan", via="sparql")
    publishers.faults = [None, fault, None, fault, fault]
    assert not vocabularies.update("ulan") and not publishers.faults


def test_a_stopped_harvest_goes_on(publishers):
    publishers.faults = [None] * 5 + [FAULTS["504"]] * web.TRIES
    with pytest.raises(UnavailableError):
        vocabularies.add("aat", via="sparql")
    assert vocabularies.names() == []
    described = publishers.requests[2][2]
    publishers.requests.clear()
    vocabularies.add("aat", via="sparql")
    assert described not in publishers.sent and not vocabularies.update("aat")


def test_a_harvest_that_lists_too_few_is_not_taken_for_whole(publishers):
    publishers.faults = [None, (200, {}, b'{"results": {"bindings": []}}')]
    with pytest.raises(UnavailableError, match="listed only 0"):
        vocabularies.add("aat", via="sparql")


def test_waits_grow_and_obey_the_service(publishers, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", lambda seconds: seconds > 0.1 and waits.append(round(seconds)))
    monkeypatch.setattr(web, "FIRST_WAIT_SECONDS", 1)
    in_a_minute = formatdate(time.time() + 60.5, usegmt=True)
    publishers.faults = [FAULTS["504"]] * 2 + [(429, {"Retry-After": wait}, b"") for wait in ("30", in_a_minute)]
    service = endpoint.Endpoint("https://vocab.getty.edu/sparql")
    assert service.select("SELECT * { ?s ?p ?o } LIMIT 1") and waits[:3] == [1, 2, 30] and 50 < waits[3] < 62
    publishers.faults = [(429, {"Retry-After": "7200"}, b"")]
    with pytest.raises(UnavailableError, match="left for 120 min"):
        service.select("SELECT * {}")
    asked = len(publishers.requests)
    with pytest.raises(UnavailableError, match="left for 120 min"):
        service.select("SELECT * {}")
    assert len(publishers.requests) == asked
    monkeypatch.setattr(web, "_not_before", {})
    monkeypatch.setitem(web.PAUSES, publishers.address.removeprefix("http://"), 300)
    service.select("SELECT * { ?s ?p ?o } LIMIT 1")
    assert 290 < waits[4] <= 300


def test_a_service_that_never_answers_is_given_up(home, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT_SECONDS", 1)  # SPARQLWrapper takes whole seconds
    monkeypatch.setattr(web, "TRIES", 1)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(UnavailableError, match="timed out"):
        vocabularies.add("house", f"http://127.0.0.1:{silent.getsockname()[1]}/sparql")


def test_gettys_recorded_replies(publishers, shared):
    service = endpoint.Endpoint("https://vocab.getty.edu/sparql", patient=False)
    for file in (shared / "vocab/native/getty/sparql-json").iterdir():
        publishers.faults = [(200, {}, file.read_bytes())]
        if file.name == "qa-error.txt":
            with pytest.raises(UnavailableError, match="an error"):
                service.select("SELECT * {}")
        else:
            assert service.select("SELECT * {}") == json.loads(file.read_bytes())["results"]["bindings"]


# Looking names up


@pytest.mark.parametrize("has_text_index", [True, False])
def test_only_names_are_sent_and_the_answers_are_kept(publishers, story, has_text_index):
    publishers.has_text_index = has_text_index
    for name in ("ulan", "tgn"):
        vocabularies.add(name, None if has_text_index else f"{publishers.address}/copy/sparql", via="lookup")
    assert story.propose() == (1, [], [])
    assert term(story, "1", "Dürer").uri == DURER and term(story, "1", "O'Keeffe").role == "creator"
    assert "Tuscany, Italy" in story.vocabularies.describe(story.concept(term(story, "1", "Florence").uri))
    assert "exemplar" in publishers.sent and not any(word in publishers.sent for word in ("secret", "meadow", "bought"))
    publishers.requests.clear()
    assert story.propose().works == 0 and story.propose(works=["1"]).unasked == [] and not publishers.requests
    assert term(story, "1", "Dürer").uri == DURER


def test_nothing_is_sent_for_a_vocabulary_that_the_project_does_not_use(publishers, story):
    vocabularies.add("ulan", via="lookup")
    publishers.requests.clear()
    story.propose(["starter"])
    assert not publishers.requests


@pytest.mark.parametrize("fault", [*FAULTS.values(), None], ids=[*FAULTS, "a text index that finds nothing"])
def test_could_not_ask_is_never_no_match(publishers, story, limner, fault):
    vocabularies.add("ulan", via="lookup")
    publishers.faults, publishers.has_text_index = [None, None] + [fault] * 50, bool(fault)
    (failure,) = story.propose().unasked
    assert "Could not ask" in failure and term(story, "1", "Albrecht").uri is None
    search = limner("vocab", "search", "durer")
    assert search.exit_code == 1 and "Could not ask" in search.stderr and "No concept" not in search.stderr
    publishers.faults, publishers.has_text_index = [], True
    assert story.propose() == (1, [], []) and term(story, "1", "Dürer").uri == DURER


def test_a_search_in_tgn_does_not_bring_people(publishers, limner):
    vocabularies.add("tgn", via="lookup")
    assert "Not asked: TGN" in limner("vocab", "search", "Georgia", "--offline").stderr
    assert "No concept matches" in limner("vocab", "search", "Georgia").stderr  # though ULAN has O'Keeffe, Georgia
    assert limner("vocab", "search", "Rome").stdout.count("Rome\ttgn") == 3
    assert limner("vocab", "search", "Rome", "--offline").stdout.count("Rome\ttgn") == 3


@pytest.mark.parametrize("has_text_index", [True, False])
def test_signs_in_names_stay_text(publishers, has_text_index):
    publishers.has_text_index = has_text_index
    vocabularies.add("ulan", None if has_text_index else f"{publishers.address}/copy/sparql", via="lookup")
    names = ['Albrecht "Dürer"', "Georgia\\O'Keeffe*", "AND OR NOT", "a+b && (c) || [d]~ ^2 {e}: /?!-", '" } #\n', "½"]
    with Vocabularies() as chosen:
        chosen.look_up(chosen.indexes[0], names)
        assert [failure for name in names for failure in chosen.ask(name)] == []
        assert chosen.concept(DURER) and chosen.search("okeeffe") and not chosen.indexes[0].unasked(names)


def test_a_cataloged_obsolete_id_is_looked_up(publishers, project, sheet):
    vocabularies.add("ulan", via="lookup")
    project.import_files(sheet({"id": "1", "subjects": f"{ULAN}500461126|{DURER}"}))
    project.propose()
    (change,) = project.vocabulary_changes()
    assert (change.kind, change.successors[0].uri) == ("replaced", ULAN + "500125274") and term(project, "1", "Dürer")


def test_an_update_asks_again_and_meanwhile_keeps_the_answers(publishers, story):
    vocabularies.add("ulan", via="lookup")
    story.propose()
    vocabularies.update("ulan")
    publishers.is_down = True
    assert story.propose().unasked and term(story, "1", "Dürer").uri == DURER
    publishers.is_down = False
    assert story.propose() == (1, [], []) and [c.uri for c in story.vocabularies.search("durer")] == [DURER]


def test_the_name_authority_file(publishers, shared, project, sheet):
    native = shared / "vocab/native/loc"
    publishers.hits = json.loads((native / "suggest2/lcnaf_search_results.json").read_bytes())["hits"]
    record = (native / "record/no2011087251.madsrdf.rdf").read_bytes()
    publishers.files["/id.loc.gov/authorities/names/no2011087251.madsrdf.rdf"] = record
    vocabularies.add("lcnaf")
    row = {"id": "1", "creator": "John P. Valine", "date": "1910", "subjects": LCNAF + "no2011087251"}
    project.import_files(sheet(row))
    publishers.faults = [PAGE] * web.TRIES
    assert project.propose().unasked and not project.propose().unasked
    maker = project.concept(term(project, "1", "Valine, John P., 1879-1937").uri)
    assert (maker.form, maker.born, maker.died) == ("person", 1879, 1937)
    assert not any(each.label.startswith("http") for each in project.work("1").terms)


def test_the_doctor_tells_what_is_wrong(downloads, limner, home, demo):
    vocabularies.add("aat")
    (home / "vocabularies/house.sqlite").write_text("no index")
    report = limner("doctor")
    states = {line[8:30].strip(): line.split()[0] for line in report.stdout.splitlines()}
    assert report.exit_code == 1 and {
        "language models",
        "aat index",
        "aat sparql",
        "ulan lookup",
        "lcnaf lookup",
    } < set(states)
    assert {name for name in states if states[name] != "ok"} == {"house index", "tgm download", "iconclass download"}
    vocabularies.remove("house")
    downloads.requests.clear()
    assert limner("doctor", "--offline").exit_code == 0 and not downloads.requests


def test_a_text_index_that_fails_midway_is_noticed(publishers):
    vocabularies.add("ulan", via="lookup")
    with Vocabularies() as chosen:

        def fail_after_one_batch(step, done, total):
            publishers.has_text_index = not done

        with pytest.raises(UnavailableError, match="finds nothing"):
            chosen.look_up(chosen.indexes[0], [*(f"Anna A{'a' * n}" for n in range(20)), "Dürer"], fail_after_one_batch)
        assert chosen.indexes[0].unasked(["Anna A", "Dürer"]) == ["Dürer"]


@pytest.mark.parametrize(
    "reply", [b'{"error": "down", "count": 0, "hits": []}', b'{"count": 5, "hits": []}', b'{"count": 1, "hits": [{}]}']
)
def test_the_library_of_congresss_failures_are_no_answers(publishers, limner, reply):
    vocabularies.add("lcnaf")
    publishers.faults = [(200, {}, reply)]
    assert "Could not ask" in limner("vocab", "search", "Valine").stderr


def test_remarks_and_foreign_addresses_are_not_sent(publishers, project, sheet, limner):
    vocabularies.add("ulan", via="lookup")
    project.import_files(sheet({"id": "1", "creator": "unknown; possibly the donor's secret brother"}))
    project.propose()
    limner("vocab", "search", "https://example.org/secret")
    assert "secret" not in publishers.sent
    assert "Keeffe" in limner("vocab", "search", f"{ULAN}500018666 O'Keeffe").stdout
    assert "Dürer" in limner("vocab", "search", "albrec").stdout
