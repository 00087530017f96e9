"""Whatever is wrong with a file, reading it gives a result, or an error that names it and changes nothing."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from damaging import in_files
from hypothesis import given, settings
from hypothesis import strategies as st
from specimens import NAMES, specimen

from typed_metadata import InputError, Project, dates, folders, vocabularies
from typed_metadata.graph import query
from typed_metadata.reading.source import read_text
from typed_metadata.search import known
from ui.cli.tags import _pictures


def _state(project):
    with closing(sqlite3.connect(project.folder / "limner.sqlite")) as database:
        return list(database.iterdump()), sorted(project.folder.glob("pictures/*"))


def _import(path, use):
    (catalog := path.with_name("catalog.csv")).write_text("id,title,creator\nA,The Windmill,Rembrandt\n")
    with Project(path.with_name("project")) as project:
        project.import_files(catalog)
        before = _state(project)
        try:
            project.columns(path)
            project.import_files(path)
        except InputError:
            assert _state(project) == before
            raise
        works = list(project.works())
        for work in works:
            dates.edtf(work.date)
        return works[1:]


def _add(path, name):
    def indexes():
        return {file: file.read_bytes() for file in folders.home().glob(f"vocabularies/{name}.*")}

    before = indexes()
    try:
        vocabularies.add(name, path)
    except InputError:
        assert indexes() == before
        raise
    with vocabularies.Vocabularies([name]) as chosen:
        found = (
            concept
            for text in ("boats", "ferry", "anna", "town", "pictures", "beasts")
            for concept in chosen.search(text)
        )
        return [chosen.describe(concept) for concept in found]


_USES = {
    "import": _import,
    "queries": lambda path, _: (known.queries(path), known.with_answers(path)),
    "tags": lambda path, _: _pictures(path),
    "sparql": lambda path, _: query.check(read_text(path)) is None,
}


def use(name, files):
    """Put some files to the use that an example is for."""
    purpose, _, file_name = name.partition("/")
    with tempfile.TemporaryDirectory() as folder:
        for file, content in files.items():
            Path(folder, file).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, file).write_bytes(content)
        return _USES.get(purpose, _add)(Path(folder, file_name), purpose)


def with_faults(name, seed):
    files, random = specimen(name), Random(seed)
    for _ in range(random.choice([1, 1, 2, 4, 8])):
        files = in_files(files, random)
    return files


def check(name, files):
    try:
        use(name, files)
    except InputError as error:
        assert name.partition("/")[2] in str(error) or str(error).startswith(("The query", "There are no works"))


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize("name", NAMES)
def test_a_sound_file_is_read(name):
    assert use(name, specimen(name))


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=10)
@given(seed=st.integers(0, 10**9))
def test_a_damaged_file_is_read_or_named(name, seed):
    check(name, with_faults(name, seed))
