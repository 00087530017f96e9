"""POST /suggest: from text to typed terms."""

import json
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import ontology
from exporters import jsonl
from typed_metadata import InputError, Project, suggesting

from .settings import media_type, parameters, settings_of, text_of

_OPTIONS = {"limit": 20, "threshold": 0}


async def endpoint(request: Request) -> Response:
    given: Any
    if media_type(request) == "application/x-www-form-urlencoded":
        given = dict(await parameters(request))
    elif media_type(request) == "text/plain":
        given = dict(request.query_params) | {"text": await text_of(request)}
    else:
        try:
            given = json.loads(await text_of(request))
        except (ValueError, RecursionError) as error:
            raise InputError(f"The request is not JSON: {error}.") from error
    if not isinstance(given, dict) or not isinstance(given.get("text"), str):
        raise InputError('Send {"text": "..."} as application/json, or the field text of a form.')
    return JSONResponse(await run_in_threadpool(described, settings_of(request).folder, given))


def described(folder: Path, given: dict[str, Any]) -> dict[str, Any]:
    """Answer as the JSON Lines export would for this work."""
    record = {name: value for name, value in given.items() if name not in _OPTIONS and value is not None}
    if wrong := [name for name in record if name not in ("text", *suggesting.FIELDS) or type(record[name]) is not str]:
        raise InputError(f'"{wrong[0]}" must be text, and one of: text, {", ".join(suggesting.FIELDS)}.')
    try:
        limit, threshold = max(int(given.get("limit", _OPTIONS["limit"])), 0), float(given.get("threshold", 0))
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("The limit and the threshold must be numbers.") from error
    with Project(folder) as project:
        work = suggesting.analysed(**record, project=project)
    work.terms = [term for term in work.terms if term.role != ontology.CONTEXT and term.score >= threshold][:limit]
    answer = jsonl.described(work)
    return {name: answer[name] for name in ("terms", "passages", "credits")}


ROUTES = [Route("/suggest", endpoint, methods=["POST"])]
