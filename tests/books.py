"""One small book, written in each format that Limner reads."""

import io
import textwrap
import zipfile
from html import escape

import docx
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

TITLE = "Mills and Weirs"
WIND = (
    "The windmill stands on a low mound above the meadows, with its four sails turned toward the sea (fig. 1). "
    "A miller carries a sack up the outside stair while his dog waits at the bottom in the sun."
)
BETWEEN = (
    "Few of these buildings outlived the coming of steam, and fewer were thought worth the cost of a new roof. "
    "What is known of the others comes from the account books of the estates that once owned them."
)
WATER = (
    "Figure 2 has the water wheel half hidden by willows, and a heron that fishes in the pool below the weir. "
    "The sluice is shut, so the wheel is at rest and the miller has gone indoors for his dinner."
)
NOTE = "1 The mound was levelled long ago."
CHAPTERS = [
    ("Wind Power", [WIND, ("Fig. 1. The Windmill, 1650. Etching.", "a.png"), BETWEEN]),
    ("Water Power", [WATER, ("Fig. 2. The Water Wheel, 1662. Oil on canvas.", "b.png")]),
    ("Index", ["Herons, 2; millers, 1, 2; see also fig. 1, and the willows of fig. 2."]),
]


def picture(name):
    Image.new("RGB", (160, 120), (ord(name[0]) * 40 % 256, 90, 90)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def _body(chapters, heading, paragraph, figure):
    return "\n\n".join(
        text
        for title, blocks in chapters
        for text in (heading(title), *(paragraph(b) if isinstance(b, str) else figure(*b) for b in blocks))
    )


def _html(chapters):
    body = _body(
        chapters,
        lambda title: f'<h2>{escape(title)}</h2><span class="pagenum">[7]</span>',
        lambda text: f'<p>{escape(text)}<a epub:type="noteref" href="#n">1</a></p>',
        lambda caption, name: f'<figure><img src="{name}"/><figcaption>{escape(caption)}</figcaption></figure>',
    )
    return f'<html><head><title>{TITLE}</title></head><body>{body}<aside class="footnote">{NOTE}</aside></body></html>'


def write_html(path, chapters):
    path.write_text(_html(chapters), encoding="utf-8")


def write_xml(path, chapters):
    body = "".join(
        f"<div><head>{escape(title)}</head>"
        + _body(
            [("", blocks)],
            str,
            lambda text: f"<p>{escape(text)}<note>{NOTE}</note></p>",
            lambda caption, name: f'<figure><graphic url="{name}"/><head>{escape(caption)}</head></figure>',
        )
        + "</div>"
        for title, blocks in chapters
    )
    header = f"<teiHeader><fileDesc><titleStmt><title>{TITLE}</title></titleStmt></fileDesc></teiHeader>"
    path.write_text(f"<TEI>{header}<text><body>{body}</body></text></TEI>", encoding="utf-8")


def write_md(path, chapters):
    def literal(text):
        return "".join(f"\\{sign}" if sign in "\\`*_[]<>&#!" else sign for sign in text)

    body = _body(chapters, "## {}".format, lambda text: literal(text) + "[^1]", lambda c, n: f"![{literal(c)}]({n})")
    path.write_text(f"---\ntitle: {TITLE}\n---\n{body}\n\n[^1]: {NOTE}\n", encoding="utf-8")


def write_txt(path, chapters):
    body = _body(
        chapters,
        lambda title: f"\n\n{title}\n",
        lambda text: textwrap.fill(text + "[1]", 60).replace("outside", "out-\nside") + f"\n\n[1] {NOTE}",
        lambda caption, _: f"[Illustration: {caption}]",
    )
    marks = [f"*** {end} OF THE PROJECT GUTENBERG EBOOK ***" for end in ("START", "END")]
    path.write_text(f"Title: {TITLE}\n\n{marks[0]}\n\n{body}\n\n{marks[1]}\n\nSee fig. 2 for terms.", encoding="utf-8")


def write_epub(path, chapters):
    items = "".join(f'<item id="c{n}" href="text/c{n}.xhtml"/>' for n in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("META-INF/container.xml", '<container><rootfile full-path="book/a.opf"/></container>')
        archive.writestr("book/a.opf", f"<package><title>{TITLE}</title>{items}<spine>{spine}</spine></package>")
        for n, chapter in enumerate(chapters):
            archive.writestr(f"book/text/c{n}.xhtml", _html([chapter]).replace('src="', 'src="../'))
        for name in ("a.png", "b.png"):
            archive.writestr(f"book/{name}", picture(name))


def write_docx(path, chapters):
    document = docx.Document()
    document.core_properties.title = TITLE
    document.sections[0].header.paragraphs[0].text = "A running head"
    for title, blocks in chapters:
        document.add_heading(title, 1)
        for block in blocks:
            if isinstance(block, str):
                document.add_paragraph(block)
            else:
                document.add_picture(io.BytesIO(picture(block[1])))
                document.add_paragraph(block[0], "Caption")
    document.save(path)


def write_pdf(path, chapters):
    page = Canvas(str(path), (420, 595))
    page.setTitle(TITLE)

    def line(text, size, y, x=50):
        page.setFont("Times-Roman", size)
        page.drawString(x, y, text)

    for number, (title, blocks) in enumerate(chapters, 7):
        line(f"{TITLE.upper()} {number}", 9, 570)
        line(title, 16, y := 530)
        for block in blocks:
            if isinstance(block, str):
                for n, text in enumerate(textwrap.fill(block, 60).replace("outside", "out-\nside").split("\n")):
                    line(text, 11, y := y - (13 if n else 26))
            else:
                page.drawImage(ImageReader(io.BytesIO(picture(block[1]))), 50, y := y - 140)
                line(block[0], 9, y := y - 14)
        line(NOTE.replace("mound", title), 8, 40)
        page.showPage()
    page.save()


FORMATS = ("xml", "html", "md", "txt", "epub", "docx", "pdf")


def write(folder, format, chapters=CHAPTERS):
    for name in ("a.png", "b.png"):
        (folder / name).write_bytes(picture(name))
    globals()[f"write_{format}"](path := folder / f"book.{format}", chapters)
    return path
