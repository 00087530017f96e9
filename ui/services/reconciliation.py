"""The Reconciliation API 0.2 over the vocabularies on this computer. A type is a vocabulary, and an id a URI."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MultiDict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from typed_metadata import InputError, Project, reconciling, vocabularies
from typed_metadata.addresses import is_loopback, is_url
from typed_metadata.records import Concept
from typed_metadata.vocabularies import PUBLISHED, Vocabularies

from .settings import parameters, settings_of

Json = dict[str, Any]

BATCH, MAX_BATCH, MAX_LIMIT = 50, 1000, 100
_PROPERTIES = {
    "uri": "URI",
    "label": "Preferred label",
    "variants": "Other labels",
    "broader": "Broader concepts",
    "note": "Scope note",
    "born": "Born",
    "died": "Died",
    "coordinates": "Latitude and longitude",
}
_PAGE_HEADERS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


@contextmanager
def _shelf(request: Request) -> Iterator[Vocabularies]:
    """Another site's pages see no list of the institution's own, and none that holds just the names in its catalog."""
    settings, origin = settings_of(request), request.headers.get("origin", "")
    with Project(settings.folder) as project:
        chosen = project.vocabulary_names if project.exists else vocabularies.names()
    names = [name for name in (*chosen, *vocabularies.defaults()) if name in vocabularies.names()]
    is_local = not origin or origin in settings.origins or is_loopback(urlsplit(origin).hostname or "")
    with Vocabularies(names or [vocabularies.STARTER]) as every:
        public = [each.name for each in every.indexes if each.name in PUBLISHED and each not in every.looked_up]
        if is_local:
            yield every
            return
    with Vocabularies(public or [vocabularies.STARTER]) as published:
        yield published


def _route(path: str, answer: Callable[[Request, MultiDict, Vocabularies], Json | Response]) -> Route:
    def answered(request: Request, given: MultiDict) -> Response:
        with _shelf(request) as shelf:
            result = answer(request, given, shelf)
        return result if isinstance(result, Response) else JSONResponse(result)

    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(answered, request, await parameters(request))

    return Route(f"/reconcile{path}", endpoint, methods=["GET", "POST"])


def _root(request: Request, given: MultiDict, shelf: Vocabularies) -> Json:
    try:
        if "queries" in given:
            return _batch(json.loads(given["queries"]), shelf)
        if "extend" in given:
            return _extended(json.loads(given["extend"]), shelf)
    except (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError) as error:
        raise InputError(
            f'The request is not as the Reconciliation API describes it ({error}). An example: queries={{"q0": '
            '{"query": "oil paint", "type": "aat"}}'
        ) from error
    if request.method == "POST":
        raise InputError("Send the form field queries or extend, as application/x-www-form-urlencoded.")
    address = f"{request.base_url}reconcile"
    return {
        "versions": ["0.2"],
        "name": f"Limner: {', '.join(name.upper() for name in shelf.names)}",
        "identifierSpace": "http://www.w3.org/2004/02/skos/core#Concept",
        "schemaSpace": "http://www.w3.org/2004/02/skos/core#ConceptScheme",
        "defaultTypes": list(map(_type, shelf.names)),
        "batchSize": BATCH,
        "view": {"url": f"{address}/preview?id={{{{id}}}}"},
        "preview": {"url": f"{address}/preview?id={{{{id}}}}", "width": 400, "height": 200},
        "suggest": {
            name: {"service_url": address, "service_path": f"/suggest/{name}"}
            for name in ("entity", "type", "property")
        },
        "extend": {"propose_properties": {"service_url": address, "service_path": "/properties"}},
    }


def _type(name: str) -> Json:
    return {"id": name, "name": PUBLISHED[name].title if name in PUBLISHED else name}


def _refuse_many(items: Any) -> None:
    if len(items) > MAX_BATCH:
        raise HTTPException(413, f"A batch may have {MAX_BATCH:,} items at most.\n")


def _batch(queries: Json, shelf: Vocabularies) -> Json:
    _refuse_many(queries)
    return {name: {"result": _results(query, shelf)} for name, query in queries.items()}


def _results(query: Json, shelf: Vocabularies) -> list[Json]:
    """Getty's own types, such as "/aat" and "/all", serve too, so that a saved recipe still works."""
    types = query.get("type") or []
    wanted = {name.strip("/").lower() for name in ([types] if isinstance(types, str) else types)} - {"all"}
    limit = min(max(int(query.get("limit") or 5), 0), MAX_LIMIT)
    found = reconciling.candidates(shelf, query.get("query", ""), limit, wanted)
    return [
        _entity(concept, shelf) | {"type": [_type(concept.vocabulary)], "score": score, "match": is_certain}
        for concept, _, score, is_certain in found
    ]


def _entity(concept: Concept, shelf: Vocabularies) -> Json:
    return {"id": concept.uri, "name": concept.label, "description": shelf.describe(concept)}


def _extended(request: Json, shelf: Vocabularies) -> Json:
    _refuse_many(request["ids"])
    names = list(dict.fromkeys(each["id"] for each in request["properties"]))
    meta = [{"id": name, "name": _PROPERTIES[name]} for name in names]
    rows = {}
    for uri in request["ids"]:
        values = _values(concept, shelf) if (concept := shelf.concept(uri)) else {}
        rows[uri] = {name: values.get(name, []) for name in names}
    return {"meta": meta, "rows": rows}


def _values(concept: Concept, shelf: Vocabularies) -> dict[str, list[Json]]:
    point = concept.coordinates and "{}, {}".format(*concept.coordinates)
    texts = {"uri": concept.uri, "label": concept.label, "note": concept.note, "coordinates": point}
    values: dict[str, list[Json]] = {name: [{"str": text}] for name, text in texts.items() if text}
    values["variants"] = [{"str": label} for label in concept.variants]
    values["broader"] = [{"id": each.uri, "name": each.label} for each in map(shelf.concept, concept.parents) if each]
    return values | {name: [{"int": year}] for name in ("born", "died") if (year := getattr(concept, name))}


def _preview(request: Request, given: MultiDict, shelf: Vocabularies) -> Response:
    """A page of its own, so that a concept can be read while its publisher's site is down."""
    if not (concept := shelf.concept(given.get("id", ""))):
        raise HTTPException(404, "That concept is not on this computer.\n")
    uri = escape(concept.uri)
    lines = [shelf.describe(concept), concept.note, ", ".join(concept.variants[:12])]
    credit = PUBLISHED[concept.vocabulary].credit if concept.vocabulary in PUBLISHED else ""
    return HTMLResponse(
        f"<!doctype html><meta charset=utf-8><title>{escape(concept.label)}</title>"
        f'<body style="font: 13px/1.4 sans-serif; max-width: 50em"><b>{escape(concept.label)}</b> '
        + (f'<a href="{uri}" target="_blank" rel="noreferrer">{uri}</a>' if is_url(concept.uri) else uri)
        + "".join(f"<p>{escape(line)}</p>" for line in lines if line)
        + f"<small>{escape(credit)}</small>",
        headers=_PAGE_HEADERS,
    )


def _entities(request: Request, given: MultiDict, shelf: Vocabularies) -> Json:
    skipped = min(int(cursor[:4]) if (cursor := given.get("cursor", "")).isdecimal() else 0, MAX_LIMIT)
    found = shelf.search(given.get("prefix", "")[:300], skipped + 10)[skipped:]
    return {"result": [_entity(concept, shelf) | {"notable": [_type(concept.vocabulary)]} for concept in found]}


def _among(entries: list[Json], given: MultiDict) -> list[Json]:
    return [each for each in entries if given.get("prefix", "").lower() in f"{each['id']} {each['name']}".lower()]


_LISTED = [{"id": id, "name": name} for id, name in _PROPERTIES.items()]
ROUTES = [
    _route("", _root),
    _route("/", _root),
    _route("/preview", _preview),
    _route("/suggest/entity", _entities),
    _route("/suggest/type", lambda _, given, shelf: {"result": _among(list(map(_type, shelf.names)), given)}),
    _route("/suggest/property", lambda _, given, shelf: {"result": _among(_LISTED, given)}),
    _route("/properties", lambda _, given, shelf: {"type": given.get("type", ""), "properties": _LISTED}),
]
