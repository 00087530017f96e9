"""A small, sound example of each kind of file, with most of what its reader looks for."""

import csv
import gzip
import io
import json
import tempfile
from functools import cache
from pathlib import Path

import books
import docx
import openpyxl
import pyoxigraph
from damaging import zipped
from helpers import SKOS, members

from typed_metadata import folders

OIL = "http://vocab.getty.edu/aat/300015050"
SHEET = [
    ["id", "title", "creator", "date", "image", "description", "subjects", "Subjects URI", "tags", "Iconclass"],
    [1, "Mill", "After A. Smith (1600-1650)", 1.5, "a.png", "<p>A mill.</p>\n\nA &amp; b", "oil", OIL, "a, b", "25F23"],
    [2, "Weir", "Roe, B.; Doe", "c. 1650-5", "http://example.org/b.png", "", f"weirs; Oil <{OIL}>", "", "#c|d", ""],
]
LIST = [
    ["id", "term", "use for", "broader", "scope note", "type", "use", "match"],
    [7, "ferries", "café boats; packets", "boats", "They cross.", "", "", OIL],
    [8, "Example, Anna, 1600-1650", "", "", "", "person", "", ""],
    [9, "wherries (boats)", "", "", "", "", 7, ""],
]
VRA = """<vra xmlns="urn:a"><work id="w_1" refid="1"><titleSet><title pref="true">Mill</title></titleSet>
<agentSet><agent><attribution>After</attribution><name vocab="local">Smith</name><role>painter</role></agent></agentSet>
<dateSet><date><earliestDate>-0500</earliestDate><latestDate>20</latestDate></date></dateSet>
<materialSet><display>Oil</display><material vocab="AAT" refid="300015050">oil</material></materialSet>
<descriptionSet><description source="a">A mill.</description></descriptionSet>
<subjectSet><subject><term type="geographicPlace" href="http://example.org/a">Rome</term></subject></subjectSet>
<relationSet><relation type="imageIs" relids="i"/></relationSet></work><image id="i" href="a.png"/>
<image refid="b.png"><relationSet><relation type="imageOf" refid="2"/></relationSet></image></vra>"""
MODS = f"""<m:modsCollection xmlns:m="urn:a" xmlns="urn:a"><m:mods ID="a"><identifier type="local">w</identifier>
<titleInfo type="a"><nonSort>L'</nonSort><title>eau</title><subTitle>b</subTitle></titleInfo><genre>prints</genre>
<name type="personal"><namePart type="family">Smith</namePart><role><roleTerm>artist</roleTerm></role></name>
<originInfo eventType="production"><dateCreated point="start">1650</dateCreated><place><placeTerm>Rome</placeTerm>
</place></originInfo><physicalDescription><form type="material" valueURI="{OIL}">oil</form></physicalDescription>
<abstract>A mill.</abstract><subject authority="lcsh"><topic>Mills</topic><geographic>Rome</geographic></subject>
<location><url access="raw object">a.png</url></location></m:mods></m:modsCollection>"""
LIDO = f"""<lido xmlns:l="urn:a"><descriptiveMetadata xml:lang="en"><objectWorkType><term>print</term></objectWorkType>
<titleSet><appellationValue l:pref="preferred">Mill</appellationValue></titleSet><objectDescriptionSet>
<descriptiveNoteValue>A mill.</descriptiveNoteValue></objectDescriptionSet><event><eventType><term>Production</term>
</eventType><eventActor><actorInRole><actor><nameActorSet><appellationValue>Smith</appellationValue></nameActorSet>
<vitalDatesActor><earliestDate>1600</earliestDate></vitalDatesActor></actor><roleActor><term>painter</term></roleActor>
</actorInRole></eventActor><eventDate><date><earliestDate>1650</earliestDate></date></eventDate></event><subject>
<subjectConcept><conceptID l:source="aat">{OIL}</conceptID><term>oil</term></subjectConcept></subject>
</descriptiveMetadata><recordID>w</recordID><resourceSet><linkResource>a.png</linkResource></resourceSet></lido>"""
EXPORT = """<table><row id="1"><title>Mill</title><field name="artist">Smith</field><group><subject>mills</subject>
<more><subject>weirs</subject></more></group></row><row id="2"><title>Weir</title><image>a.png</image></row></table>"""
_IMAGE = {"@id": "http://example.org/m#a", "service": {"@id": "http://example.org/a"}}
_METADATA = [{"label": name, "value": [{"@language": "en", "@value": "Smith\n1600"}]} for name in ("Artist", "Subject")]
_CANVAS = {"id": "c", "label": {"en": ["Weir"]}, "items": [{"items": [{"body": {"type": "Image", "id": "a.png"}}]}]}
_SEQUENCES = [{"canvases": [{"images": [{"resource": _IMAGE}]}]}]
IIIF = {
    "type": "Collection",
    "items": [
        {"@type": "sc:Manifest", "@id": "a", "label": "Mill", "metadata": _METADATA, "sequences": _SEQUENCES},
        {"type": "Manifest", "id": "b", "summary": {"none": ["A weir."]}, "items": [_CANVAS]},
    ],
}
CAPTION = "Fig. 1. Rembrandt van Rijn (1606–1669), The Mill, Dutch, c. 1650. Oil on canvas."
PROSE = "Rembrandt's The Mill (figs. 1-2, and Plate IV; cat. 4) stands on a mound, as the frontispiece shows."
TEI = f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>Mills</title><author>Roe</author>
</titleStmt></teiHeader><text><div type="chapter"><head>I. Wind</head><pb n="7"/><p>{PROSE} <ref target="#f">See</ref>
the out-<lb break="no"/>side <choice><sic>stare</sic><corr>stair</corr></choice>.<note>A note.</note></p>
<figure xml:id="f"><graphic url="a.png"/><head>Fig. 2. <persName>Smith</persName>, <title>Weir</title></head>
<figDesc>A weir by a mill</figDesc><figure><graphic url="b.png"/><head>{CAPTION}</head></figure></figure></div>
<div type="index"><p>Mills, 7.</p></div></text></TEI>"""
HTML = f"""<html><head><title>Mills</title></head><body><h1>Mills</h1><span class="pagenum" id="Page_7">[7]</span>
<h2>I</h2><h2>The Mill <img src="a.png" alt="T"/></h2><p>{PROSE}<sup>1</sup> <a href="#f">See</a> 2<sup>3</sup>/4.</p>
<figure id="f"><a href="b.png"><img src="a.png" width="90"/></a><figcaption>{CAPTION}</figcaption></figure><hr/>
<p><b>Weirs</b></p><div class="figcenter"><img src="data:image/png;base64,AAAA" alt="A weir in a river"/><br/></div>
<p class="caption">Plate IV. <i>Weir</i>, by Anna Example</p><p><b>Provenance:</b> Sold.</p>
<table><tr><td><img src="c.png"/></td><td>Detail of fig. 1</td></tr><tr><td><img src="d.png"/></td><td><p>A Cup</p>
</td></tr></table><a name="fn1"/><p class="note">A note.</p><pre>One line.\n\nAnother.</pre></body></html>"""
TEXT = f"""Title: Mills\n\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n\n\n\nCHAPTER I\n---------\n\n{PROSE}[1] Out-
side.\n\n[Pg 7]\n\n[Illustration: {CAPTION}]\n\n  One line\n  Of verse\n\nFig. 2. _Weir_.--REMBRANDT\n\n[1] No."""
QUIRE = {
    "content/_data/publication.yaml": "title: Mills\ncontributor: [{type: primary, first_name: A, last_name: Roe}]",
    "content/_data/figures.yaml": "figure_list: [{id: f, src: f.jpg, label: Figure 1, caption: '*Mill*, 1900'}, "
    "{id: v, src: v.jpg, label: Mark 4.1, media_type: image}]",
    "content/_data/objects.yaml": "object_list: [{id: 4, artist: [Smith], accession_number: 19.AB, figures: [id: v]}]",
    "content/essay.md": f"---\ntitle: Ships\norder: 1\ntype: essay\n---\n{PROSE} {{% ref 'f' %}} [This](../cat/4/#a)."
    '\n\n{{< q-figure id="f" >}}\n\n{% backmatter %}\nA note.\n{% endbackmatter %}',
    "content/cat/4.md": "---\ntitle: Jug\nlabel: Cat. 4\nobject: [id: 4, {id: 5, title: Cup, place_date: 'Ely, 1701'}]"
    "\n---\nBoth are round.\n\n## 5. Cup\n\nIt is low.\n\n{% figuregroup '2', 'f, v' %}",
}
CONCEPTS = f"""{SKOS}@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix gvp: <http://vocab.getty.edu/ontology#> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> . @prefix wgs: <http://www.w3.org/2003/01/geo/wgs84_pos#> .
:boats a gvp:Facet ; skos:prefLabel "Boote"@de, "boats"@en ; skos:narrower :ferries ; skos:notation "1" .
:ferries xl:prefLabel [ xl:literalForm "ferries (boats)" ] ; skos:altLabel "d'Este" ; skos:exactMatch <{OIL}> .
:old skos:prefLabel "packets" ; <http://purl.org/dc/terms/isReplacedBy> :ferries .
:anna a gvp:PersonConcept ; skos:prefLabel "Example, Anna" ; foaf:focus [ gvp:estStart 1600 ] .
:town a gvp:AdminPlaceConcept ; skos:prefLabel "Town" ; foaf:focus [ wgs:lat 1.5 ; wgs:long -2 ] ."""
_GRAPH = [{"@id": "http://example.org/a", "skos:prefLabel": {"@language": "en", "@value": "boats"}}]
LC_BULK = json.dumps({"@context": "http://v3/authorities/subjects/context.json", "@graph": _GRAPH}) + "\n"
TGM = "1970s\n  USE:      Nineteen seventies\n  TNR:      tgm000001\n\n3-in-1 pictures\n  UF:       a\n"
TGM += "  BT:       1970s\n  SN:       One line\n            and another.\n  TNR:      tgm000002\n"
ICONCLASS = {"notations.txt": "N 25F2\nC 25F21\n; 25F23\n$\nN 25F23\n$", "txt/en/a.txt": "25F2|mammals\n25F23|beasts\n"}


def _separated(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def _excel(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save(content := io.BytesIO())
    return zipped({name: own for name, own in members(content.getvalue()).items() if "docProps" not in name})


def _open_document():
    spaces = " ".join(f'xmlns:{x}="urn:oasis:names:tc:opendocument:xmlns:{x}:1.0"' for x in ("office", "table", "text"))
    cell = '<table:table-cell table:number-columns-repeated="1" office:value-type="string">'
    cell += "<text:p>{}</text:p></table:table-cell>"
    row = '<table:table-row table:number-rows-repeated="1">{}</table:table-row>'
    rows = "".join(row.format("".join(map(cell.format, own))) for own in (("id", "title"), (1, "Mill")))
    content = (
        f'<office:document-content {spaces}><table:table table:name="a">{rows}</table:table></office:document-content>'
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def _book(format):
    with tempfile.TemporaryDirectory() as folder:
        return books.write(Path(folder), format).read_bytes()


def _word():
    """Leave out the template's many styles, which would take most of the damage and the time."""
    files = members(_book("docx"))
    styles = docx.Document().styles.element
    styles[:] = [each for each in styles if getattr(each, "styleId", "") in ("Heading1", "Caption")]
    files["word/styles.xml"] = styles.xml
    return zipped({name: files[name] for name in files if any(map(name.__contains__, _NEEDED_BY_WORD))})


_NEEDED_BY_WORD = ("Content_Types", "_rels/.rels", "document.xml", "styles.xml", "media", "core.xml", "numbering")


def _rdf(syntax):
    quads = pyoxigraph.parse(CONCEPTS, pyoxigraph.RdfFormat.TURTLE)
    return pyoxigraph.serialize(quads, format=pyoxigraph.RdfFormat.from_extension(syntax))


_MAKERS = {
    "import/sheet.csv": lambda: _separated([["Our prints"], *SHEET]),
    "import/sheet.tsv": lambda: _separated(SHEET, "\t"),
    "import/sheet.xlsx": lambda: _excel(SHEET),
    "import/sheet.ods": _open_document,
    "import/export.xml": lambda: EXPORT,
    "import/vra.xml": lambda: VRA,
    "import/mods.xml": lambda: MODS,
    "import/lido.xml": lambda: LIDO,
    "import/iiif.json": lambda: json.dumps(IIIF),
    "import/tei.xml": lambda: TEI,
    "import/book.html": lambda: HTML,
    "import/book.txt": lambda: TEXT,
    "import/pages.txt": lambda: "\f".join(f"MILLS {n}\n\n{text}\n\n{n}" for n, text in enumerate([PROSE, CAPTION], 7)),
    "import/book.md": lambda: _book("md"),
    "import/book.epub": lambda: _book("epub"),
    "import/book.docx": _word,
    "import/book.pdf": lambda: _book("pdf"),
    "import/quire": lambda: QUIRE,
    "house/list.csv": lambda: _separated(LIST),
    "house/list.xlsx": lambda: _excel(LIST),
    "house/skos.ttl": lambda: CONCEPTS,
    "house/skos.rdf": lambda: _rdf("rdf"),
    "house/skos.jsonld": lambda: _rdf("jsonld"),
    "house/skos.ttl.gz": lambda: gzip.compress(CONCEPTS.encode(), mtime=0),
    "lcsh/skos.nt": lambda: _rdf("nt"),
    "lcsh/bulk.ndjson": lambda: LC_BULK * 2,
    "tgm/tgm.txt": lambda: TGM,
    "iconclass/data.zip": lambda: zipped(ICONCLASS),
    "queries/queries.jsonl": lambda: '{"query": "a dog", "id": "S05"}\n{"query": "a mill", "id": 7}\n',
    "queries/queries.csv": lambda: "query,id\na dog,S05\na mill,7\n",
    "tags/tags.txt": lambda: "dog|red hat\n\nRome | 1650\n",
    "sparql/query.rq": lambda: (folders.SAMPLE.parent / "graph/examples/02-any-animal.rq").read_bytes(),
}
NAMES = list(_MAKERS)


@cache
def specimen(name):
    """Give the files of an example, by their paths. The first part of its name says what it is for."""
    made, name = _MAKERS[name](), name.partition("/")[2]
    files = {f"{name}/{path}": own for path, own in made.items()} if isinstance(made, dict) else {name: made}
    return {path: own.encode() if isinstance(own, str) else own for path, own in files.items()}
