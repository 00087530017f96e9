"""How the services were started, and how they read a request."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

from starlette.datastructures import MultiDict
from starlette.exceptions import HTTPException
from starlette.requests import Request

from typed_metadata import InputError

MAX_REQUEST_BYTES = 2 << 20


class Settings(NamedTuple):
    """`names` are other host names that the server answers to, and `origins` the sites whose pages may ask it."""

    folder: Path
    host: str
    names: tuple[str, ...]
    origins: tuple[str, ...]
    seconds: float
    quote: bool
    include_proposed: bool


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


async def text_of(request: Request) -> str:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_REQUEST_BYTES:
            raise HTTPException(413, f"The request has more than {MAX_REQUEST_BYTES >> 20} MB, which is the limit.\n")
    try:
        return body.decode("utf-8-sig")
    except UnicodeError as error:
        raise InputError("The request is not in UTF-8.") from error


async def parameters(request: Request) -> MultiDict:
    """Give the parameters of the address and of the form."""
    is_form = media_type(request) == "application/x-www-form-urlencoded"
    return MultiDict([*request.query_params.multi_items(), *parse_qsl(await text_of(request) if is_form else "")])
