"""Putting the services together, and deciding who may ask them."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from typed_metadata import InputError, LimitError, LimnerError, suggesting, words
from typed_metadata.addresses import is_loopback

from . import reconciliation, sparql, suggest
from .settings import Settings

USUAL_PORTS = range(8701, 8801)
_WELCOME = """Limner

{0}sparql     SPARQL 1.1 Protocol, for reading only
{0}reconcile  Reconciliation API 0.2: in OpenRefine, add this address as a standard service
{0}suggest    POST {{"text": "..."}} for typed terms
"""


@dataclass
class Gate:
    """Keeps web pages away from the catalog: those of other sites, and those that give their own name this address."""

    app: ASGIApp
    settings: Settings

    def __post_init__(self) -> None:
        how = {"allow_methods": ("GET", "POST"), "allow_headers": ("*",)}
        self._open = CORSMiddleware(self.app, allow_origins=("*",), **how)  # type: ignore[arg-type]
        self._guarded = CORSMiddleware(self.app, allow_origins=self.settings.origins, **how)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        is_open = scope["path"].startswith("/reconcile")  # its specification asks for that, and it has no catalog
        app: ASGIApp = self._open if is_open else self._guarded
        if not self._is_own(host := re.sub(r":\d+$", "", headers.get("host", "")).strip("[]").lower()):
            app = PlainTextResponse(f"This server does not answer to that name. To add it: --allow-host {host}\n", 403)
        elif not is_open and scope["path"] != "/" and self._is_from_another_site(headers):
            app = PlainTextResponse("Pages of other sites may not ask this server. See --allow-origin.\n", 403)
        await app(scope, receive, send)

    def _is_own(self, host: str) -> bool:
        with suppress(ValueError):
            return bool(ip_address(host))  # no site can pass a number off as its name
        names = ["localhost", self.settings.host, *self.settings.names]
        return host in map(str.lower, names + [socket.gethostname()] * (not is_loopback(self.settings.host)))

    def _is_from_another_site(self, headers: Headers) -> bool:
        if origin := headers.get("origin"):
            return origin not in self.settings.origins and origin.partition("://")[2] != headers.get("host")
        return headers.get("sec-fetch-site", "none") not in ("none", "same-origin")


def application(settings: Settings) -> Starlette:
    def refuse(request: Request, error: Exception) -> Response:
        status = 400 if isinstance(error, InputError | UnicodeError) else 503 if isinstance(error, LimitError) else 500
        message = words.tidy(str(error).replace(str(settings.folder), settings.folder.name))
        return PlainTextResponse(f"{message}\n", status, {"X-Content-Type-Options": "nosniff"})

    welcome = Route("/", lambda request: PlainTextResponse(_WELCOME.format(request.base_url)))
    app = Starlette(
        routes=[welcome, *sparql.ROUTES, *suggest.ROUTES, *reconciliation.ROUTES],
        middleware=[Middleware(Gate, settings)],
        exception_handlers={LimnerError: refuse, OSError: refuse, UnicodeError: refuse},
    )
    app.state.settings = settings
    return app


def origins(addresses: Sequence[str]) -> tuple[str, ...]:
    """Write the addresses of sites as browsers send them."""
    if wrong := [each for each in addresses if not re.fullmatch(r"https?://[\w.-]+(?::\d+)?(?:/.*)?", each, re.I)]:
        raise InputError(f'"{wrong[0]}" is not a site. Give its address, such as https://collections.example.org')
    return tuple("{0.scheme}://{0.netloc}".format(urlsplit(each.lower())) for each in addresses)


def run(settings: Settings, port: int) -> None:
    """Serve until the process is stopped."""
    suggesting.warm_up(settings.folder)
    uvicorn.run(
        application(settings),
        host=settings.host,
        port=port,
        log_level="warning",
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=2,
    )
