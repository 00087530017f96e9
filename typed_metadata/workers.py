"""Working through batches, on every core when that pays."""

import gc
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from threading import Thread
from typing import TypeVar

from .errors import UnavailableError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_BATCHES_PER_PROCESS = 4  # with fewer, loading the models again costs more than a process saves
_BYTES_PER_PROCESS = 600 << 20
_OBJECTS_PER_COLLECTION = 100_000  # the analysis keeps many small records, which Python would scan over and over
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


def mapped(
    step: Callable[[Batch], Result], batches: Iterable[Batch], count: int, processes: int | None = None
) -> Iterator[Result]:
    """Give the result for each of `count` batches, in order. Only a few batches are held at a time."""
    if (processes := processes or _worth_starting(count)) < 2:
        yield from map(step, batches)
        return
    import loky

    pool = loky.ProcessPoolExecutor(processes, env=_ONE_THREAD, initializer=_start, initargs=(os.getpid(),))
    try:
        yield from in_order(lambda batch: pool.submit(step, batch).result, batches, lambda: processes)
    except BrokenExecutor as error:
        raise UnavailableError(
            "A worker process was ended, perhaps for lack of memory. What was done is saved. Close other programs and "
            "try again."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def in_order(
    submit: Callable[[Batch], Callable[[], Result]], batches: Iterable[Batch], processes: Callable[[], int]
) -> Iterator[Result]:
    """Keep each process a batch ahead. `submit` starts one, and gives the way to wait for its result."""
    running: deque[Callable[[], Result]] = deque()
    for batch in batches:
        running.append(submit(batch))
        while len(running) > 2 * processes():
            yield running.popleft()()
    yield from (result() for result in running)


def _worth_starting(batches: int) -> int:
    if (most := batches // _BATCHES_PER_PROCESS) < 2:
        return 1
    import loky
    import psutil

    return int(min(most, loky.cpu_count(), psutil.virtual_memory().available // _BYTES_PER_PROCESS))


def _start(parent: int) -> None:
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    end_with(parent)


def end_with(parent: int) -> None:
    """Have a worker end at once, and quietly, at Ctrl+C or when the process that it works for is gone."""
    import psutil

    def watch() -> None:
        with suppress(psutil.Error):
            while psutil.Process(parent).status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=watch, daemon=True).start()
