"""Answering queries within limits of time, memory and size.

Oxigraph cannot be interrupted, so each query runs in a worker process, which can be ended while the others go on.
"""

import faulthandler
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from threading import BoundedSemaphore
from typing import Any, BinaryIO, TypeVar

import loky
import psutil

from ..errors import LimitError
from ..workers import end_with
from . import query

Result = TypeVar("Result")

SECONDS = 60
MAX_MEMORY_BYTES = 1500 << 20
MAX_ANSWER_BYTES = 1 << 30
AT_ONCE = 8
_IDLE_SECONDS = 600

_places = BoundedSemaphore(AT_ONCE)
_idle: list[Any] = []
_opened = lru_cache(1)(query.opened)


def answer(
    snapshot: Path, text: str, write: Callable[[query.Answer, BinaryIO], Result], to: Path, seconds: float = SECONDS
) -> Result:
    """Have the answer to a query written to a file, by a function that another process can import."""
    with _worker() as worker:
        process = worker.submit(os.getpid).result()
        running, end = worker.submit(_answer, snapshot, text, write, to, seconds), time.monotonic() + seconds
        while not wait([running], 0.1).done:
            if excess := _excess(process, to) or (time.monotonic() > end and f"ran for {seconds:g} seconds"):
                raise LimitError(f"The query was stopped: it {excess}, which is the limit. Narrow it, or add a LIMIT.")
        return running.result()  # type: ignore[no-any-return]


@contextmanager
def _worker() -> Iterator[Any]:
    if not _places.acquire(timeout=5):
        raise LimitError(f"{AT_ONCE} queries are running, which is the limit. Try again in a minute.")
    try:
        worker = _idle.pop()
    except IndexError:
        worker = loky.ProcessPoolExecutor(1, timeout=_IDLE_SECONDS, initializer=end_with, initargs=(os.getpid(),))
    try:
        yield worker
    except LimitError:
        worker = worker.shutdown(kill_workers=True)
        raise
    except BrokenExecutor as error:
        worker = worker.shutdown(kill_workers=True)
        raise LimitError("The query was too complex to be answered. Make it simpler.") from error
    finally:
        _idle.extend(filter(None, [worker]))
        _places.release()


def _excess(process: int, file: Path) -> str:
    with suppress(psutil.Error, FileNotFoundError):
        if psutil.Process(process).memory_info().rss > MAX_MEMORY_BYTES:
            return f"took {MAX_MEMORY_BYTES >> 20:,} MB of memory"
        if file.stat().st_size > MAX_ANSWER_BYTES:
            return f"gave an answer of {MAX_ANSWER_BYTES >> 20:,} MB"
    return ""


def _answer(
    snapshot: Path, text: str, write: Callable[[query.Answer, BinaryIO], Result], to: Path, seconds: float
) -> Result:
    faulthandler.dump_traceback_later(seconds + 5, exit=True)  # in case Oxigraph keeps that watch from running
    try:
        with to.open("wb") as stream:
            query.check(text)
            return write(query.ask(text, _opened(snapshot)), stream)
    finally:
        faulthandler.cancel_dump_traceback_later()
