"""A work's picture in a form that a browser shows."""

import base64
import io
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from typed_metadata import Project
from typed_metadata.addresses import is_url
from typed_metadata.records import Work

LONGEST_SIDE = 3600
MAX_SVG_BYTES = 5_000_000


def reference(work: Work, view: int) -> dict[str, str] | None:
    """Tell the browser how to get one of a work's pictures."""
    if view >= len(work.images):
        return None
    source, location, _ = work.images[view]
    return {"work": work.key, "source": source, "url": location * is_url(location)}


def card(work: Work) -> dict[str, object]:
    return {"work": work.key, "title": work.title or work.key, "picture": reference(work, 0)}


def of(project: Project, work: str, source: str, side: int) -> str | None:
    """A picture is asked for by its work, so that no other file can be."""
    images = project.work(work).images if work in project else []
    return next((address(project.locate(image), side) for image in images if image.source == source), None)


def address(location: str | Path | None, side: int) -> str | None:
    """Give a URL as it is and a file as a data URL, or None for what is no picture."""
    if not isinstance(location, Path):
        return location
    try:
        return (
            _embedded(location, location.stat().st_mtime_ns, min(max(side, 16), LONGEST_SIDE))
            if location.is_file()
            else None
        )
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


@lru_cache(32)
def _embedded(file: Path, changed: int, side: int) -> str | None:
    if file.suffix.lower() == ".svg":  # in an <img>, a drawing runs no script and fetches nothing
        return _data_url("svg+xml", file.read_bytes()) if file.stat().st_size < MAX_SVG_BYTES else None
    with Image.open(file, formats=("JPEG", "PNG", "TIFF", "GIF", "WEBP", "BMP", "JPEG2000", "AVIF")) as original:
        original.draft("RGB", (side, side))
        picture = ImageOps.exif_transpose(original)
    if picture.mode.startswith("I;16"):  # archival greyscale
        picture = picture.convert("I").point(lambda value: value / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((side, side))
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    on_white.convert("RGB").save(buffer := io.BytesIO(), "JPEG", quality=85)
    return _data_url("jpeg", buffer.getvalue())


def _data_url(subtype: str, content: bytes) -> str:
    return f"data:image/{subtype};base64,{base64.b64encode(content).decode()}"
