"""The published vocabularies that Limner knows by name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

from ..addresses import is_uri
from ..words import tidy

GETTY_ENDPOINT = "https://vocab.getty.edu/sparql"


class Publication(NamedTuple):
    """`ids` is the form of its bare identifiers. `sources` has an address for each way to add it, the usual first."""

    title: str
    namespace: str
    credit: str
    licence: str
    vra_name: str
    ids: str
    sources: dict[str, str]


LICENCES = {
    "http://opendatacommons.org/licenses/by/1.0/": "ODC-By 1.0",
    "http://creativecommons.org/publicdomain/mark/1.0/": "public domain",
    "http://creativecommons.org/publicdomain/zero/1.0/": "CC0 1.0",
}
_ODC_BY, _PUBLIC_DOMAIN, _CC0 = LICENCES


def _getty(name: str, title: str, ids: str, *ways: str) -> Publication:
    credit = (
        f"Contains information from the J. Paul Getty Trust, Getty Research Institute, {title} ({name.upper()}), "
        "which is made available under the ODC Attribution License."
    )
    sources = {"download": f"http://{name}downloads.getty.edu/VocabData/explicit.zip"}
    sources |= dict.fromkeys(ways, GETTY_ENDPOINT)
    return Publication(title, f"http://vocab.getty.edu/{name}/", credit, _ODC_BY, name.upper(), ids, sources)


def _lc(title: str, path: str, vra_name: str, ids: str, bulk: str = "") -> Publication:
    credit = f"Contains headings from the Library of Congress: {title}."
    download, lookup = f"https://id.loc.gov/download/{path}.{bulk}", f"https://id.loc.gov/{path}/suggest2"
    sources = {"download": download} if bulk else {"lookup": lookup}
    return Publication(title, f"http://id.loc.gov/{path}/", credit, _PUBLIC_DOMAIN, vra_name, ids, sources)


# In order of preference, where several have a concept.
PUBLISHED = {
    "aat": _getty("aat", "Art & Architecture Thesaurus", r"300\d{6}", "sparql"),
    "tgn": _getty("tgn", "Getty Thesaurus of Geographic Names", r"\d{7}", "lookup", "sparql"),
    "ulan": _getty("ulan", "Union List of Artist Names", r"500\d{6}", "lookup", "sparql"),
    "tgm": _lc("Thesaurus for Graphic Materials", "vocabulary/graphicMaterials", "LCTGM", r"tgm\d{6}", "madsrdf.nt.gz"),
    "lcsh": _lc(
        "Library of Congress Subject Headings", "authorities/subjects", "LCSH", r"sh[\d-]{8,}", "skosrdf.nt.gz"
    ),
    "lcnaf": _lc("Name Authority File", "authorities/names", "LCNAF", r"n[a-z]?\d{8,}"),
    "iconclass": Publication(
        "Iconclass",
        "http://iconclass.org/",
        "Contains notations from Iconclass.",
        _CC0,
        "ICONCLASS",
        r"\d\d?(?:[A-Z].*|\(.*)?",
        {"download": "https://github.com/iconclass/data/archive/HEAD.zip"},
    ),
}
_PAGES = (
    (r"^https?://(?:www\.)?", "http://"),
    (r"^http://getty.edu/vow/(AAT|TGN|ULAN)FullDisplay\?.*subjectid=(\d+).*", r"http://vocab.getty.edu/\1/\2"),
    (
        r"^(http://vocab.getty.edu/)(?:page/)?(\w+/\d+)(?:-agent|-place|\.\w+|/)?(?:[?#].*)?$",
        lambda m: (m[1] + m[2]).lower(),
    ),
    (r"^(http://id.loc.gov/\w+/\w+/[\w-]+)[./#?].*", r"\1"),
    (r"^http://iconclass.org/(?:[a-z]{2}/|rkd/)?(\d.*?)/?$", lambda m: iconclass_uri(unquote(m[1]))),
)


def iconclass_uri(notation: str) -> str:
    return PUBLISHED["iconclass"].namespace + quote(notation)


def minted(vocabulary: str, id: str) -> str:
    """Make the URI of a term that has none. It is the same whichever way an accent is encoded."""
    return f"urn:limner:{quote(vocabulary)}:{quote(unicodedata.normalize('NFC', tidy(id).casefold()), safe='')}"


def publisher(uri: str) -> str | None:
    """Name the published vocabulary that a URI belongs to."""
    return next((name for name, publication in PUBLISHED.items() if uri.startswith(publication.namespace)), None)


def canonical(uri: str) -> str:
    """Turn the address of a publisher's web page, as people paste it, into the concept's URI."""
    plain = uri
    for pattern, replacement in _PAGES:
        plain = re.sub(pattern, replacement, plain)
    return plain if publisher(plain) else uri


def uris_for(text: str, names: Sequence[str]) -> list[str]:
    """Give the URIs that a pasted address or id may stand for, such as "aat:300033618" or "sh 85096661"."""
    text = text.strip().strip("<>")
    if re.match(r"https?://|urn:", text):
        whole, first = (canonical(each) for each in (text, re.split(r"[\s<>]", text)[0]))
        return [uri for uri in (whole, first) if is_uri(uri)][:1]
    if re.match(r"(?:vocab.getty.edu|id.loc.gov|iconclass.org)/", text):
        return uris_for(f"http://{text}", names)
    prefix, id = re.fullmatch(rf"(?:({'|'.join(PUBLISHED)})[:/ ]+)?(.*)", text, re.I | re.S).groups("")  # type: ignore[union-attr]
    found = [minted(name, text) for name in names if re.search(r"\d", text)]
    for name, publication in PUBLISHED.items():
        own = id if name == "iconclass" else id.replace(" ", "").lower()
        if prefix.lower() in ("", name) and re.fullmatch(publication.ids, own):
            found.append(iconclass_uri(own) if name == "iconclass" else publication.namespace + own)
    return found


def credited(vocabularies: Iterable[str]) -> list[Publication]:
    """Give the publications among some vocabularies, each once."""
    names = set(vocabularies)
    return [publication for name, publication in PUBLISHED.items() if name in names]
