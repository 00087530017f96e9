import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import SKOS, exported, term

from typed_metadata import InputError, Project, ProjectError, UnavailableError, vocabularies


def pictures(project):
    return [project.locate(image).read_bytes() for work in project.works() for image in work.images]


@pytest.mark.parametrize("name", ["copy", "copy.zip"])
def test_a_backup_during_use_has_all_that_was_saved_and_nothing_else(limner, reviewed, name):
    (reviewed.folder / "diary.txt").write_text("not Limner's")
    reviewed.sparql("ASK {}")
    before, shown = exported(reviewed, "turtle", include_proposed=True), pictures(reviewed)
    with closing(sqlite3.connect(reviewed.folder / "limner.sqlite")) as other:
        other.execute("UPDATE works SET title = 'half saved'")
        result = limner("--project", reviewed.folder, "backup", name)
    assert "12 works and 5 decisions" in result.stderr and Path(result.stdout.strip()).name == name
    shutil.rmtree(reviewed.folder, ignore_errors=True)
    if name.endswith(".zip"):
        shutil.unpack_archive(name)
    assert {file.name for file in Path("copy").iterdir()} == {"limner.sqlite", "limner-sample"}
    with Project("copy") as copy:
        assert exported(copy, "turtle", include_proposed=True) == before and pictures(copy) == shown
        assert copy.propose().works == 0


def test_a_backup_replaces_nothing(limner, demo, tmp_path):
    first = Path(limner("--project", demo.folder, "backup").stdout.strip())
    assert first.parent == tmp_path and first.match("demo-backup-*.zip")
    for taken in (first, demo.folder, tmp_path):
        with pytest.raises(InputError, match="replaces nothing"):
            demo.back_up(taken)


def test_a_damaged_project_makes_no_backup(demo, tmp_path):
    with (demo.folder / "limner.sqlite").open("r+b") as file:
        file.seek(-8192, 2)
        file.write(b"\xff" * 8192)
    with pytest.raises(ProjectError, match="cannot be opened"):
        demo.back_up(tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_pictures_from_elsewhere_go_along_when_asked_for(project, sheet, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "1.jpg").write_text(folder)
    project.import_files(sheet(*({"id": each, "title": each, "image": f"{each}/1.jpg"} for each in "ab")))
    assert project.back_up(tmp_path / "without").left_out == 2
    assert project.back_up(tmp_path / "with", with_pictures=True).left_out == 0
    for folder in "ab":
        shutil.rmtree(tmp_path / folder)
    with Project((tmp_path / "with").rename(tmp_path / "moved")) as moved:
        assert pictures(moved) == [b"a", b"b"] and moved.work("a").images[0].source == "a/1.jpg"


def test_a_project_moves_to_a_computer_without_its_vocabularies(home, project, sheet, tmp_path, monkeypatch):
    (tmp_path / "aat.ttl").write_text(SKOS + ':1 skos:prefLabel "ferries" . :2 skos:prefLabel "mills" .')
    vocabularies.add("aat", tmp_path / "aat.ttl")
    rows = [{"id": n, "title": f"A ferry and a mill, {n}", "subjects": "mills" * (n % 4 > 0)} for n in range(20)]
    project.import_files(sheet(*rows))
    project.propose()
    project.review("0").accept(term(project, "0", "ferries").key)
    project.learn()
    project.propose()
    before = exported(project, "turtle", include_proposed=True)
    project.close()
    shutil.copytree(project.folder, tmp_path / "moved", copy_function=shutil.copyfile)
    shutil.rmtree(project.folder)
    monkeypatch.setenv("LIMNER_HOME", str(tmp_path / "another home"))
    with Project(tmp_path / "moved") as moved:
        with pytest.raises(UnavailableError, match="limner vocab add aat"):
            moved.propose()
        assert exported(moved, "turtle", include_proposed=True) == before
        moved.review("1").reject(term(moved, "1", "mills").key)
        vocabularies.add("aat", tmp_path / "aat.ttl")
        assert moved.propose().works == 0
