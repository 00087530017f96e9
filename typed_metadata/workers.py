"""Working through batches, on every core when that pays."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_BATCHES_PER_PROCESS = 4  # with fewer, loading the models again costs more than a process saves
_MAX_PROCESSES = 8
_OBJECTS_PER_COLLECTION = 100_000  # the analysis keeps many small records, which Python would scan over and over
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


def mapped(
    step: Callable[[Batch], Result], batches: Iterable[Batch], count: int, processes: int | None = None
) -> Iterator[Result]:
    """Give the result for each of `count` batches, in order. Only a few batches are held at a time."""
    import loky

    if (processes := processes or min(loky.cpu_count(), count // _BATCHES_PER_PROCESS, _MAX_PROCESSES)) < 2:
        yield from map(step, batches)
        return
    pool = loky.ProcessPoolExecutor(
        processes, env=_ONE_THREAD, initializer=gc.set_threshold, initargs=(_OBJECTS_PER_COLLECTION,)
    )
    try:
        running: deque[Future[Result]] = deque()
        for batch in batches:
            running.append(pool.submit(step, batch))
            if len(running) > 2 * processes:
                yield running.popleft().result()
        yield from (future.result() for future in running)
    finally:
        pool.shutdown(kill_workers=True)
