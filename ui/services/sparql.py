"""The SPARQL 1.1 Protocol, for queries only."""

import re
import tempfile
from functools import partial
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from exporters import answers
from typed_metadata import InputError, Project
from typed_metadata.graph import limits

from .settings import Settings, media_type, parameters, settings_of, text_of

_DESCRIPTION = """@prefix sd: <http://www.w3.org/ns/sparql-service-description#> .
# Send a query as ?query=... or by POST. The manual's page on SPARQL has examples.
[] a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query .
"""


async def endpoint(request: Request) -> Response:
    given, kind = await parameters(request), media_type(request)
    if "update" in given or kind == "application/sparql-update":
        raise HTTPException(403, "This endpoint cannot be updated. Change terms in review.\n")
    if request.method == "POST" and kind not in ("application/sparql-query", "application/x-www-form-urlencoded"):
        raise HTTPException(415, "Send the query as application/sparql-query, or as the field query of a form.\n")
    if any(given.getlist("default-graph-uri") + given.getlist("named-graph-uri")):
        raise InputError("This endpoint has one graph, the default one. Leave the graph's name out.")
    queries = given.getlist("query") + ([await text_of(request)] if kind == "application/sparql-query" else [])
    if not given and request.method != "POST":
        return Response(_DESCRIPTION, media_type="text/turtle")
    if len(queries) != 1:
        raise InputError("Send exactly one query.")
    return await run_in_threadpool(
        _answer, settings_of(request), queries[0], _wanted(request.headers.get("accept", ""))
    )


def _wanted(accept: str) -> list[str]:
    """Put the media types of an Accept header in order of preference."""
    weighted = [
        (float(weight[1]) if (weight := re.search(r";\s*q=(\d(?:\.\d*)?)", part)) else 1, part.partition(";")[0])
        for part in accept.lower().split(",")
    ]
    return [name.strip() for weight, name in sorted(weighted, key=lambda each: -each[0]) if weight]


def _answer(settings: Settings, query: str, wanted: list[str]) -> Response:
    with Project(settings.folder) as project:
        snapshot = project.snapshot(include_proposed=settings.include_proposed, quote=settings.quote)
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    try:
        file = Path(scratch.name) / "answer"
        kind = limits.answer(snapshot, query, partial(answers.write, wanted=wanted), file, settings.seconds)
    except BaseException:
        scratch.cleanup()
        raise
    headers = {"Vary": "Accept", "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return FileResponse(file, headers=headers, media_type=kind, background=BackgroundTask(scratch.cleanup))


ROUTES = [Route("/sparql", endpoint, methods=["GET", "POST"])]
