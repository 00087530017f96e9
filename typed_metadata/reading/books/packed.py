"""EPUB and Word files, which are zip archives with their pictures inside."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.parsers.expat import ExpatError
from zipfile import ZipFile

from lxml import etree

from ... import archives
from ...addresses import is_url
from ...errors import InputError
from ...records import Image
from ..markup import Element, text
from ..source import Surroundings, decoded, refuse_if_large
from . import html
from .book import Book

_WORD_STYLES = """
p[style-name='Caption'] => p.caption:fresh
p[style-name='Image Caption'] => p.caption:fresh
p[style-name='Quote'] => blockquote:fresh
p[style-name='Title'] => h1:fresh
p[style-name^='toc'] => !
p[style-name^='index'] => !
p[style-name='table of figures'] => !
"""


@contextmanager
def _opened(path: Path, kind: str) -> Iterator[ZipFile]:
    with archives.open_zip(path) as archive:
        refuse_if_large(sum(each.file_size for each in archive.infolist() if each.filename.endswith("ml")), path)
        try:
            yield archive
        except (*archives.DAMAGE, KeyError, ValueError, etree.XMLSyntaxError, ExpatError) as error:
            raise InputError(f"{path} is not a whole {kind} file ({error}). Save or fetch it again.") from error
        except RecursionError as error:
            raise InputError(f"{path} nests its parts too deeply to be read. Save it again as PDF.") from error


def _xml(archive: ZipFile, member: str) -> Element:
    refuse_if_large(archive.getinfo(member).file_size, archive.filename)
    return etree.fromstring(archive.read(member), etree.XMLParser(resolve_entities=False))


def read_epub(path: Path, surroundings: Surroundings) -> Book:
    with _opened(path, "EPUB") as archive:
        members = set(archive.namelist())
        rootfile = _xml(archive, "META-INF/container.xml").find(".//{*}rootfile")
        package = _xml(archive, name := "" if rootfile is None else rootfile.get("full-path", ""))
        items = {item.get("id"): item for item in package.iter("{*}item")}
        spine = [items[reference.get("idref")] for reference in package.iter("{*}itemref")]
        documents = [_member(name, item.get("href", "")) for item in spine if "nav" not in item.get("properties", "")]
        locked = _xml(archive, "META-INF/encryption.xml") if "META-INF/encryption.xml" in members else package
        if {unquote(each.get("URI", "")) for each in locked.iter("{*}CipherReference")}.intersection(documents):
            raise InputError(
                f"{path} is locked against copying (DRM), so its text cannot be read. Ask for an open copy."
            )
        book = Book(text(package.find(".//{*}title")) or path.stem, text(package.find(".//{*}creator")))
        for document in dict.fromkeys(documents):

            def locate(source: str, document: str = document) -> Image:
                if (member := _member(document, source)) in members:
                    return surroundings.unpack(source, archive.read(member))
                return Image(source, source * is_url(source))

            refuse_if_large(archive.getinfo(document).file_size, path)
            root = html.parse(decoded(archive.read(document), is_html=True), f"{path}, {document}")
            book.leave_apparatus()
            html.Page(book, posixpath.basename(document), locate, surroundings).read(root)
    return book.finish()


def _member(beside: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(beside), unquote(address)))


def read_word(path: Path, surroundings: Surroundings) -> Book:
    import mammoth

    images: dict[str, Image] = {}

    def keep(picture: Any) -> dict[str, str]:
        with picture.open() as content:  # for a linked file, mammoth refuses and leaves the picture out
            image = surroundings.unpack(f"a.{(picture.content_type or '').rpartition('/')[2]}", content.read())
        source = posixpath.basename(image.location)
        images[source] = image._replace(source=source)
        return {"src": source}

    with _opened(path, "Word") as archive, path.open("rb") as file:
        about = _xml(archive, "docProps/core.xml") if "docProps/core.xml" in archive.namelist() else etree.Element("a")
        content = mammoth.convert_to_html(
            file,
            style_map=_WORD_STYLES,
            convert_image=mammoth.images.img_element(keep),
            external_file_access=False,
        )
    root = html.parse(content.value, path)
    for note in root.iter("li"):
        note.set("class", "footnote" * note.get("id", "").startswith(("footnote-", "endnote-")))
    book = Book(text(about.find("{*}title")) or path.stem)
    html.Page(book, path.name, images.__getitem__, surroundings).read(root)
    return book.finish()
