"""Whatever is wrong with a file, reading it gives a result, or an error that names it and changes nothing."""

import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from damaging import in_files, zipped
from helpers import SKOS, members, paragraphs
from hypothesis import given, settings
from hypothesis import strategies as st
from specimens import LC_BULK, NAMES, specimen

from typed_metadata import InputError, Project, dates, folders, vocabularies
from typed_metadata.graph import query
from typed_metadata.reading.source import read_text
from typed_metadata.search import known
from ui.cli.tags import _pictures

pytestmark = pytest.mark.usefixtures("home")

LONG = 200_000  # a run that would take many minutes, if a reader went back over it from each place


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
        assert name.partition("/")[2] in str(error) or str(error).startswith("The query")


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_file_is_read(name):
    assert use(name, specimen(name))


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=6)
@given(seed=st.integers(0, 10**9))
def test_a_damaged_file_is_read_or_named(name, seed):
    check(name, with_faults(name, seed))


def changed(name, member, old, new):
    files = members(*specimen(name).values())
    assert old.encode() in files[member]
    return zipped(files | {member: files[member].replace(old.encode(), new.encode(), 1)})


def marked(name, offset, value):
    """Set one byte of each entry in an archive's directory."""
    (content,) = specimen(name).values()
    return re.sub(rb"(PK\x01\x02.{%d})." % (offset - 4), lambda found: found[1] + bytes([value]), content, flags=re.S)


def used(name, content):
    return use(name, {name.partition("/")[2]: content.encode() if isinstance(content, str) else content})


@pytest.mark.parametrize("name", ["import/sheet.xlsx", "import/sheet.ods", "import/book.epub", "iconclass/data.zip"])
@pytest.mark.parametrize(
    ("offset", "value", "message"), [(8, 1, "has a password"), (10, 9, "compression method"), (6, 99, "cannot be read")]
)
def test_an_archive_that_cannot_be_unpacked(name, offset, value, message):
    with pytest.raises(InputError, match=message):
        used(name, marked(name, offset, value))


@pytest.mark.parametrize(
    ("name", "member", "old", "new"),
    [
        ("import/sheet.xlsx", "xl/worksheets/sheet1.xml", '<row r="3"', '<row r="999999999"'),
        ("import/sheet.ods", "content.xml", 'rows-repeated="1"', 'rows-repeated="999999999"'),
        ("import/sheet.ods", "content.xml", 'columns-repeated="1"', 'columns-repeated="999999999"'),
    ],
)
def test_a_cell_beyond_any_worksheet(name, member, old, new):
    with pytest.raises(InputError, match="beyond the last row or column"):
        used(name, changed(name, member, old, new))


@pytest.mark.parametrize(
    ("attribute", "shown", "id"),
    [
        ('office:value="7"', "007", "007"),
        ('office:value="1.1"', "1.10", "1.10"),
        ('office:value="1.25"', "1.3", "1.25"),
        ('office:value="123456789012"', "1.23E+11", "123456789012"),
        ('office:date-value="2001-02-03"', "03/02/01", "2001-02-03"),
        ("", "<text:span>a</text:span><text:s/>b", "a b"),
    ],
)
def test_an_open_document_gives_ids_as_they_are_shown(attribute, shown, id):
    content = changed("import/sheet.ods", "content.xml", "><text:p>1<", f" {attribute}><text:p>{shown}<")
    assert [(work.id, work.title) for work in used("import/sheet.ods", content)] == [(id, "Mill")]


def figure(caption="Fig. 1. Mill", source="a.png"):
    return f'<figure><img src="{source}"><figcaption>{caption}</figcaption></figure>'


@pytest.mark.parametrize(
    ("name", "content", "title"),
    [
        ("a.json", '{"type": "Manifest", "label": "Mill \\ud83d", "thumbnail": "\\ud83d"}', "Mill ?"),
        ("a.json", f'{{"type": "Manifest", "label": "Mill", "width": {"9" * 5000}}}', "Mill"),
        ("a.csv", f"id,title\n1,&#{'9' * 5000};", f"&#{'9' * 5000};"),
        ("a.html", figure("Fİg. 2") + "<p>It is in fıg. 1 too.</p>", "Fİg"),
        ("a.html", figure() + f"<p>It is here (1-{'9' * 5000}).</p>", "Mill"),
        ("a.html", figure(source="data:image/png;base64,é"), "Mill"),
        ("a.html", figure() + '<div><img src="b.png"></div><a:>Weir</a:>', "Mill"),
        ("a.html", f"<title>Mills</title><main>{figure()}</main>", "Mill"),
        ("a.html", f"<html><body><p>One page.</p></body></html>{figure()}", "Mill"),
        ("a.html", b'<meta charset="iso-8859-2">' + figure("Łódź").encode("iso-8859-2"), "Łódź"),
        ("a.html", b'<meta charset="iso-8859-1">' + figure("Dürer’s").encode("cp1252"), "Dürer’s"),
        ("a.html", figure() + f"<p>{'a' * LONG} out\x02side</p>", "Mill"),
        ("a.html", figure(f"Mill. {'Aa, ' * (LONG // 4)}"), "Mill"),
        ("a.html", figure() + f'<span class="pagenum">{"1" * LONG}a</span>', "Mill"),
        ("a.xml", f"<TEI><figure><head>Mill{' ' * LONG}</head></figure></TEI>", "Mill"),
        ("a.md", f"---{chr(10) * LONG}{{% {'a' * LONG}\n\n![Mill](a.png)", "Mill"),
        ("a.csv", f"title,date,subjects\nMill,{'1' * LONG},{';' * LONG}", "Mill"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_odd_text_is_read(name, content, title):
    assert used(f"import/{name}", content)[0].title == title


def test_a_page_that_is_all_comment_has_no_figure():
    with pytest.raises(InputError, match="has no figure"):
        used("import/a.html", "<!-- " + figure())


def test_like_rows_are_numbered():
    first, *others = (work.id for work in used("import/a.csv", "title\n" + "Mill\n" * 3))
    assert others == [f"{first}-2", f"{first}-3"]


def test_each_of_many_chapters_has_its_own_first_figure():
    texts = [f"Room {n} is in fig. 1, and more." for n in range(60)]
    chapters = (f"<h2>Part {n}</h2><p>{text}</p>{figure(source=f'{n}.png')}" for n, text in enumerate(texts))
    assert list(map(paragraphs, used("import/a.html", "".join(chapters)))) == [[text] for text in texts]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("lcsh/a.ndjson", lambda: LC_BULK + "[]", "line 2 is not a whole record"),
        ("house/a.ttl", lambda: SKOS + ':a :b "' + "a" * (17 << 20), "closing quotation mark"),
        ("house/a.rdf", lambda: '<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><a/>', "made of several"),
        ("house/a.zip", lambda: zipped({"b.ttl": ":a"}), "a.zip/b.ttl cannot be read"),
    ],
)
def test_a_bad_vocabulary_names_its_cause(name, content, message):
    with pytest.raises(InputError, match=message):
        used(name, content())


def test_a_statement_about_a_statement_is_passed_over():
    assert used("house/a.ttl", SKOS + ':a skos:prefLabel "boats", <<( :a :b :c )>> ; skos:notation "1" .') == ["1"]
