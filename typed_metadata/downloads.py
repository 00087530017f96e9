"""Fetching a file over HTTP."""

from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

from .errors import UnavailableError
from .progress import Progress

TIMEOUT_SECONDS = 60


def download(url: str, path: Path, progress: Progress, remedy: str) -> None:
    """Save what is at `url`. If that fails, the error ends with `remedy`."""
    try:
        request = Request(url, headers={"User-Agent": "Limner (image cataloging)"})
        with urlopen(request, timeout=TIMEOUT_SECONDS) as reply, path.open("wb") as file:
            size = reply.length
            while block := reply.read(1 << 18):
                file.write(block)
                progress(f"Downloading {path.name}", file.tell(), size)
            if reply.length:
                raise HTTPException("the reply was cut short")
    except (OSError, HTTPException, ValueError) as error:
        raise UnavailableError(f"Could not download {url} ({error}). Check the connection, or {remedy}.") from error
