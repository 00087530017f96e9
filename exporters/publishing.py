"""Sending the graph to a triple store, by the SPARQL 1.1 Graph Store Protocol."""

import base64
import re
import tempfile
from http import HTTPStatus
from http.client import HTTPException
from typing import IO
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import Request, urlopen

import ontology
from typed_metadata import InputError, Project, UnavailableError, web
from typed_metadata.addresses import is_loopback, is_uri
from typed_metadata.progress import Progress, silent

from . import dump
from .shipment import Shipment

TIMEOUT_SECONDS = 3600  # a store is silent while it takes a large graph in
_ADDRESS = re.compile(r"https?://(?:[\w.-]+|\[::1\])(?::\d{1,5})?(?:/\S*)?", re.I)
_REMEDIES = {
    401: "Give --user and the password.",
    403: "This user may not write there.",
    **dict.fromkeys((404, 405, 415), "Give the address for graphs, not for queries: it often ends in /store or /data."),
    413: "Raise the store's limit on uploads, or load the dump export by hand.",
}


def publish(
    project: Project,
    address: str,
    *,
    graph: str = "",
    user: str = "",
    password: str = "",
    replace: bool = False,
    quote: bool = False,
    profile: str = "full",
    progress: Progress = silent,
) -> str:
    """Replace one named graph of a store with the settled terms, their ontology and their VoID, and give its name.

    A graph that is there already is replaced only if this project put it there, or `replace` is true.
    """
    graph, parts = graph or f"{project.base}graph", urlsplit(address if _ADDRESS.fullmatch(address) else "")
    if not parts.hostname or {"graph", "default"} & parse_qs(parts.query, keep_blank_values=True).keys():
        raise InputError(
            "Give the store's address alone, such as https://example.org/store. The graph and the user go in --graph "
            "and --user."
        )
    if not is_uri(graph):
        raise InputError(f'"{graph}" cannot name a graph. Give an address such as https://example.org/graphs/images')
    if user and parts.scheme != "https" and not is_loopback(parts.hostname):
        raise InputError("Over http, anyone on the way could read the password. Give the store's https address.")
    query = "&".join(filter(None, [parts.query, urlencode({"graph": graph})]))
    target = parts._replace(query=query, fragment="").geturl()
    secret = f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}" if user else ""
    if not replace and target not in project.published_to and _ask("HEAD", target, secret):
        raise InputError(
            f"The store already has a graph {graph}, which this project did not put there. Name another with --graph, "
            "or add --replace."
        )
    shipment = Shipment(project, quote=quote, is_plain=profile == "vra", progress=progress)
    with tempfile.TemporaryFile() as file:
        file.write(dump.write_data(shipment, file).encode() + ontology.MODEL.read_bytes() * (not shipment.is_plain))
        progress("Sending the graph", 0, None)
        _ask("PUT", target, secret, file)
    project.note_published(target)
    return graph


def _ask(method: str, target: str, secret: str, body: IO[bytes] | None = None) -> bool:
    """Make a request, and tell whether the graph is there."""
    headers = {"User-Agent": web.USER_AGENT, "Accept": "text/turtle, */*"}
    if body:
        headers |= {"Content-Type": "text/turtle", "Content-Length": str(body.tell())}
        body.seek(0)
    request, place = Request(target, body, headers, method=method), target.partition("?")[0]
    if secret:
        request.add_unredirected_header("Authorization", secret)
    try:
        with urlopen(request, timeout=TIMEOUT_SECONDS if body else web.TIMEOUT_SECONDS) as reply:
            if reply.headers.get_content_type() == "text/html" and reply.status == HTTPStatus.OK and reply.length != 0:
                raise UnavailableError(f"{place} answered with a web page. {_REMEDIES[404]}")
            return True
    except HTTPError as error:
        if error.code == HTTPStatus.NOT_FOUND and not body:
            return False
        said = " ".join(error.read(200).decode(errors="replace").split())
        moved = f"It has moved to {error.headers['Location']}." if "Location" in error.headers else ""
        remedy = moved or _REMEDIES.get(error.code, _REMEDIES[404] if error.code == HTTPStatus.BAD_REQUEST else "")
        raise UnavailableError(f"{place} refused the graph ({error.code} {said or error.reason}). {remedy}") from error
    except (OSError, HTTPException, ValueError) as error:
        raise UnavailableError(f"Could not reach {place} ({getattr(error, 'reason', error)}).") from error
