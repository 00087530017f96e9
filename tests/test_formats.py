"""Projects as each format stored them open whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import exported, lines, term

from typed_metadata import InputError, Project, ProjectError
from typed_metadata.storage import schema


def stored(folder, version):
    with closing(sqlite3.connect(folder / "limner.sqlite")) as old:
        old.executescript(Path(__file__).with_name(f"format-{version}.sql").read_text(encoding="utf-8"))
    return Project(folder)


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_every_format_has_a_fixture_that_migrates_to_the_tables_of_a_new_project(tmp_path, demo, version):
    def tables(project):
        project.keys()
        with closing(sqlite3.connect(project.folder / "limner.sqlite")) as database:
            return {
                name: "".join((sql or "").split())
                for name, sql in database.execute("SELECT name, sql FROM sqlite_master")
            }

    with stored(tmp_path, version) as project:
        assert tables(project) == tables(demo)


def test_a_project_of_the_first_format_opens_whole(tmp_path, sheet):
    with stored(tmp_path, 1) as project:
        assert [(t.label, t.status) for t in project.work("1").terms if t.is_settled] == [
            ("Baskets", "cataloged"),
            ("Canis familiaris (species)", "accepted"),
        ]
        (tmp_path / "book.xml").write_text(
            '<TEI><figure xml:id="m"><graphic url="m.jpg"/><head>Mill</head></figure></TEI>'
        )
        path = sheet({"id": "1", "title": "A Dog", "image": "dog.jpg", "subjects": "Baskets"})
        assert [report.new for report in project.import_files(path, tmp_path / "book.xml")] == [0, 0]
        project.propose()
        assert term(project, "1", "Canis").status == "accepted" and project.concept(term(project, "1", "Canis").uri)


def test_a_project_of_the_second_format_opens_whole(tmp_path, sheet):
    with stored(tmp_path, 2) as project:
        assert [decision.action for decision in project.work("1").decisions] == ["accept", "note", "done"]
        labels = project.sparql("SELECT ?label { <https://example.org/old/work/1> lim:term/rdfs:label ?label }")
        assert {row["label"].value for row in labels} == {"Baskets", "Canis familiaris (species)"}
        with pytest.raises(InputError, match="import it again"):
            exported(project, "sheet")
        project.import_files(sheet({"id": "1", "title": "A Dog", "image": "dog.jpg", "subjects": "Baskets"}))
        assert b"Baskets,Canis familiaris" in exported(project, "sheet")


def test_a_project_of_the_third_format_opens_whole(tmp_path):
    with stored(tmp_path, 3) as project:
        project.propose()
        work = project.work("1")
        assert {each.label for each in work.terms if each.is_settled} == {"Baskets", "mill ponds"}
        assert [(doubt.label, doubt.status) for doubt in project.second_look()] == [
            ("Canis familiaris (species)", "rejected")
        ]
        assert len(work.decisions) == 8 and work.passages[1].sentences[1].categories == ("Interpret",)
        assert (work.caption.alt_text, work.translations[0].alt_text) == (
            "A dog by a mill.",
            "Ein Hund an einer Mühle.",
        )
        assert (work.tags, project.tags.lists, project.rules[0].label) == (
            "dog; holiday",
            {"holiday": False},
            "stillness",
        )
        assert project.search.links[0].word == "hound" and project.study.labels()[0].labels == {"ImgContent"}
        assert [sitting.reviewer for sitting in project.gaze.sittings()] == ["first"]
        assert b"B 12,mill ponds" in exported(project, "sheet") and b"a horse drinks" in exported(project, "tei")


def test_a_migration_runs_once_and_a_newer_format_is_refused(demo, monkeypatch):
    before = lines(demo, include_proposed=True)
    with monkeypatch.context() as later:
        later.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ["CREATE TABLE notes (text)"]])
        for _ in range(2):
            with Project(demo.folder) as migrated:
                assert lines(migrated, include_proposed=True) == before
    demo.close()
    content = (demo.folder / "limner.sqlite").read_bytes()
    with Project(demo.folder) as older, pytest.raises(ProjectError, match=r"newer Limner\. Upgrade"):
        older.import_sample()
    assert (demo.folder / "limner.sqlite").read_bytes() == content
