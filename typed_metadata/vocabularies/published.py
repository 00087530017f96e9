"""The published vocabularies that Limner knows by name."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Publication(NamedTuple):
    title: str
    namespace: str
    credit: str
    licence: str
    vra_name: str
    download: str = ""


def _getty(name: str, title: str) -> Publication:
    credit = (
        f"Contains information from the J. Paul Getty Trust, Getty Research Institute, {title} ({name.upper()}), "
        "which is made available under the ODC Attribution License."
    )
    licence = "http://opendatacommons.org/licenses/by/1.0/"
    download = f"http://{name}downloads.getty.edu/VocabData/explicit.zip"
    return Publication(title, f"http://vocab.getty.edu/{name}/", credit, licence, name.upper(), download)


def _lc(title: str, path: str, vra_name: str, download: str = "") -> Publication:
    licence = "http://creativecommons.org/publicdomain/mark/1.0/"
    credit = f"Contains headings from the Library of Congress: {title}."
    return Publication(title, f"http://id.loc.gov/{path}/", credit, licence, vra_name, download)


# In order of preference, where several have a concept.
PUBLISHED = {
    "aat": _getty("aat", "Art & Architecture Thesaurus"),
    "tgn": _getty("tgn", "Getty Thesaurus of Geographic Names"),
    "ulan": _getty("ulan", "Union List of Artist Names"),
    "tgm": _lc("Thesaurus for Graphic Materials", "vocabulary/graphicMaterials", "LCTGM"),
    "lcsh": _lc(
        "Library of Congress Subject Headings",
        "authorities/subjects",
        "LCSH",
        "https://id.loc.gov/download/authorities/subjects.skosrdf.nt.gz",
    ),
    "lcnaf": _lc("Name Authority File", "authorities/names", "LCNAF"),
    "iconclass": Publication(
        "Iconclass",
        "http://iconclass.org/",
        "Contains notations from Iconclass.",
        "http://creativecommons.org/publicdomain/zero/1.0/",
        "ICONCLASS",
    ),
}


def publisher(uri: str) -> str | None:
    """Name the published vocabulary that a URI belongs to."""
    return next((name for name, publication in PUBLISHED.items() if uri.startswith(publication.namespace)), None)


def canonical(uri: str) -> str:
    """Turn the address of a publisher's web page, as people paste it, into the concept's URI."""
    plain = re.sub(r"^https://", "http://", uri).replace("vocab.getty.edu/page/", "vocab.getty.edu/")
    return plain.removesuffix(".html").rstrip("/") if publisher(plain) else uri


def credited(vocabularies: Iterable[str]) -> list[Publication]:
    """Give the publications among some vocabularies, each once."""
    names = set(vocabularies)
    return [publication for name, publication in PUBLISHED.items() if name in names]
