"""Asking web services, patiently and politely, and downloading files."""

import os
import string
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

import tenacity

from .errors import UnavailableError
from .progress import Progress

USER_AGENT = "Limner (subject terms for image catalogers)"
TIMEOUT_SECONDS = 60
TRIES = 5
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 300
# Seconds between requests. The Library of Congress is reported to ask for three; Getty names no figure.
PAUSES = {"id.loc.gov": 3.0, "vocab.getty.edu": 0.5}

Result = TypeVar("Result")
_last_asked: dict[str, float] = {}
_not_before: dict[str, float] = {}


class BadReplyError(HTTPException):
    """A reply that claims success and is no answer, such as an outage's notice or half a file."""


class Service:
    """A web address. One that is not `patient` is asked once and briefly, for a user who is waiting."""

    def __init__(self, url: str, *, patient: bool = True) -> None:
        self.url, self._patient = url, patient
        self._host = urlsplit(mirrored(url)).netloc
        self.timeout = TIMEOUT_SECONDS if patient else 8

    def ask(self, attempt: Callable[[], Result]) -> Result:
        """Make an attempt until it succeeds, waiting longer each time, or as long as the service says."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(TRIES if self._patient else 1),
            wait=_wait,
            before=lambda _: self._pause(),
            reraise=True,
        )
        try:
            if (seconds := _not_before.get(self._host, 0) - time.time()) > (
                LONGEST_WAIT_SECONDS if self._patient else 1
            ):
                raise UnavailableError(f"Could not ask {self.url} (it asks to be left for {seconds / 60:.0f} min).")
            time.sleep(max(seconds, 0))
            return retrying(attempt)
        except (OSError, HTTPException, ValueError) as error:
            if isinstance(error, OSError) and error.filename and not isinstance(error, HTTPError):
                raise  # the disk's fault, not the service's
            _not_before[self._host] = time.time() + (seconds := _retry_after(error))
            later = f"; it asks to be left for {seconds / 60:.0f} min" if seconds > 60 else ""
            raise UnavailableError(
                f"Could not ask {self.url} ({getattr(error, 'reason', '') or error}{later})."
            ) from error

    def open(self, url: str, headers: dict[str, str] | None = None) -> HTTPResponse:
        request = Request(
            quote(mirrored(url), safe=string.punctuation), headers={"User-Agent": USER_AGENT, **(headers or {})}
        )
        reply: HTTPResponse = urlopen(request, timeout=self.timeout)
        return reply

    def _pause(self) -> None:
        time.sleep(max(0, _last_asked.get(self._host, 0) + PAUSES.get(self._host, 0) - time.time()))
        _last_asked[self._host] = time.time()


def mirrored(url: str) -> str:
    """Give the address of a publisher's file or service under LIMNER_MIRROR, if that is set."""
    mirror, host = os.environ.get("LIMNER_MIRROR"), urlsplit(url).hostname or ""
    is_publisher = host.endswith((".getty.edu", ".loc.gov")) or "github.com/iconclass/" in url
    return f"{mirror.rstrip('/')}/{url.partition('://')[2]}" if mirror and is_publisher else url


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, HTTPError):
        return (error.code in (408, 429) or error.code >= 499) and _retry_after(error) <= LONGEST_WAIT_SECONDS
    return isinstance(error, (OSError, HTTPException)) and not getattr(error, "filename", None)


def _retry_after(error: BaseException | None) -> float:
    value = error.headers.get("Retry-After", "").strip() if isinstance(error, HTTPError) else ""
    try:
        return int(value) if value.isdigit() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0


def _wait(state: tenacity.RetryCallState) -> float:
    asked = _retry_after(state.outcome.exception() if state.outcome else None)
    return max(asked, FIRST_WAIT_SECONDS * 2.0 ** (state.attempt_number - 1))


def download(url: str, path: Path, progress: Progress, known: str = "") -> str:
    """Save what is at `url`, going on from where an earlier try stopped, and give the server's mark of its version.

    If that version is the `known` one, nothing is saved.
    """
    service, part, mark = Service(url), path.with_name(f"{path.name}.part"), path.with_name(f"{path.name}.version")

    def attempt() -> str:
        begun = mark.read_text(encoding="utf-8") if mark.exists() else ""
        # Asking again for the last byte keeps the range valid when the file is whole.
        start = part.stat().st_size - 1 if begun and part.exists() else 0
        with service.open(url, {"Range": f"bytes={start}-", "If-Range": begun} if start > 0 else {}) as reply:
            tag = reply.headers.get("ETag", "")
            version = tag if tag.startswith('"') else reply.headers.get("Last-Modified", "")
            _refuse_page(reply)
            if version and version == known:
                return version
            with part.open("r+b" if reply.status == 206 else "wb") as file:
                mark.write_text(begun if reply.status == 206 else version, encoding="utf-8")
                file.seek(start if reply.status == 206 else 0)
                size = reply.length and file.tell() + reply.length
                while block := reply.read(1 << 18):
                    file.write(block)
                    progress(f"Downloading {path.name}", file.tell(), size)
            if reply.length:
                raise BadReplyError("the reply was cut short")
        part.replace(path)
        return version

    def afresh_if_need_be() -> str:
        try:
            return attempt()
        except HTTPError as error:
            if error.code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE or not part.exists():
                raise
            part.unlink()
            return attempt()

    return service.ask(afresh_if_need_be)


def size_of(url: str) -> int | None:
    """Make sure that a file can be downloaded, and give its size if the server tells it."""
    service = Service(url, patient=False)

    def attempt() -> int | None:
        with service.open(url) as reply:
            _refuse_page(reply)
            return reply.length

    return service.ask(attempt)


def _refuse_page(reply: HTTPResponse) -> None:
    if reply.headers.get_content_type() == "text/html":
        raise BadReplyError("it sent a web page instead of the file")
