"""Analysing on a Dask cluster, whose workers have Limner but none of its vocabularies, models or learned weights.

A worker that lacks these says so, and is sent them, so one that joins late or is restarted needs nothing special.
Batches travel as bytes: Dask would look through every record of a list for tasks.
"""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from distributed import Client, KilledWorker, Worker, get_worker

from . import folders, recipes, words, workers
from .analysis import meaning, models
from .errors import UnavailableError
from .progress import Progress
from .recipes import Recipe
from .records import Work
from .vocabularies import shelf

CONNECT_SECONDS, WAIT_SECONDS = 10, 600
_CHUNK_BYTES = 16 << 20
_WHOLE, _LEARNED = "whole", "learned"
_SAVED = "What was proposed so far is saved, and the next run goes on from there."

_setting = Lock()  # the settings are the whole process's


class Parcel(NamedTuple):
    """The files that a setting names the folder of, by their paths in it. Others, or newer ones, have another name."""

    setting: str
    files: dict[str, Path]

    @property
    def name(self) -> str:
        facts = ((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in self.files.values())
        return f"limner-{words.digest(self.setting, *facts)}"


def _parcels(plan: Recipe) -> list[Parcel]:
    def parcel(setting: str, folder: Path, paths: Iterable[Path]) -> Parcel:
        files = sorted(file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
        return Parcel(setting, {file.relative_to(folder).as_posix(): file for file in files if file.is_file()})

    # TGN's place types are read from AAT, whether or not that is chosen.
    indexes = map(shelf.path, {*plan.vocabularies, "aat"})
    grammar, embedding = Path(models.grammar()), models.meaning()
    fetched = [path for path in (grammar, embedding, meaning.prepare()[1]) if path.parent == folders.models()]
    parcels = [
        parcel("LIMNER_HOME", folders.home(), indexes),
        parcel("LIMNER_MODELS", folders.models(), fetched),
        parcel("LIMNER_WEIGHTS", plan.weights, (plan.weights / name for name in recipes.WEIGHTS)),
    ]
    if os.environ.get(models.GRAMMAR_SETTING) and grammar.is_dir():
        parcels.append(parcel(models.GRAMMAR_SETTING, grammar, [grammar]))
    if os.environ.get(models.MEANING_SETTING):
        parcels.append(parcel(models.MEANING_SETTING, embedding, (embedding / name for name in models.MEANING_FILES)))
    return parcels + [Parcel(_LEARNED, {folders.LEARNED: path}) for path in [plan.experience] if path]


def crew(address: str, progress: Progress) -> recipes.Crew:
    def analysed(plan: Recipe, batches: Iterable[list[Work]], _: int) -> Iterator[list[Work]]:
        with _connected(address) as client:
            run = _Run(client, plan, {parcel.name: parcel for parcel in _parcels(plan)}, progress)
            try:
                run.supply()
                yield from workers.in_order(run.submit, batches, lambda: run.threads)
            except (OSError, CancelledError, KilledWorker) as error:
                raise UnavailableError(f"The cluster at {address} failed: {error} {_SAVED}") from error

    return analysed


def _connected(address: str) -> Any:
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UnavailableError(
            f'No Dask scheduler answers at "{address}". Give the address that it printed, as in tcp://HOST:8786'
        ) from error


@dataclass
class _Run:
    """`threads` counts those of all the workers, when they were last supplied."""

    client: Any
    plan: Recipe
    parcels: dict[str, Parcel]
    progress: Progress
    threads: int = 0

    def submit(self, batch: list[Work]) -> Callable[[], list[Work]]:
        names = {parcel.setting: name for name, parcel in self.parcels.items()}
        packed = pickle.dumps((names, self.plan, batch))
        start = partial(self.client.submit, _analyse, recipes.rules_edition(), models.chosen()[0], packed, pure=False)
        return partial(self._result, start(), start)

    def _result(self, future: Any, start: Callable[[], Any]) -> list[Work]:
        while True:
            try:
                if result := future.result(timeout=5):
                    return pickle.loads(result)  # type: ignore[no-any-return]
            except TimeoutError:
                self._wait_for_a_worker()
            else:
                self.supply()
                future = start()

    def _wait_for_a_worker(self) -> None:
        if not self.client.nthreads():
            self.progress("Waiting for a worker", 0, None)
            try:
                self.client.wait_for_workers(1, WAIT_SECONDS)
            except TimeoutError as error:
                raise UnavailableError(
                    f"The scheduler has had no worker for {WAIT_SECONDS} seconds. {_SAVED}"
                ) from error

    def supply(self) -> None:
        """Send each worker the parcels that it lacks, a chunk at a time."""
        self._wait_for_a_worker()
        self.threads = max(sum(self.client.nthreads().values()), 1)
        for name, parcel in self.parcels.items():
            lacking = [worker for worker, has in self._ask(None, _has, name).items() if not has]
            for place, path in parcel.files.items() if lacking else ():
                with path.open("rb") as file:
                    for offset in range(0, (size := path.stat().st_size) or 1, _CHUNK_BYTES):
                        self.progress(f"Sending {path.name} to the workers", offset, size)
                        lacking = list(self._ask(lacking, _receive, f"{name}/{place}", offset, file.read(_CHUNK_BYTES)))
            self._ask(lacking, _receive, f"{name}/{_WHOLE}", 0, b"")

    def _ask(self, these: list[str] | None, step: Callable[..., object], *values: object) -> dict[str, Any]:
        """Run a step on these workers or on all, and give the answers of those that are still there."""
        answers = {} if these == [] else self.client.run(step, *values, workers=these, on_error="return")
        for worker, answer in answers.items():
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise UnavailableError(f"The worker {worker} failed: {answer}. Does it have this Limner, and room?")
        return {worker: answer for worker, answer in answers.items() if not isinstance(answer, Exception)}


# On a worker


def _has(name: str, dask_worker: Worker) -> bool:
    return Path(dask_worker.local_directory, name, _WHOLE).exists()


def _receive(place: str, offset: int, chunk: bytes, dask_worker: Worker) -> None:
    """Write a chunk. Two runs that send the same parcel write the same bytes, and so do each other no harm."""
    path = Path(dask_worker.local_directory, place)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        with path.open("r+b") as file:
            file.seek(offset)
            file.write(chunk)
    except OSError as error:  # which the sender would take for a lost connection
        raise UnavailableError(str(error)) from None


def _analyse(rules_edition: str, grammar: str, packed: bytes) -> bytes | None:
    """Give the analysed batch, or nothing if this worker lacks a parcel."""
    worker = get_worker()
    if rules_edition != recipes.rules_edition():
        raise UnavailableError(f"The worker {worker.address} has another version of Limner. Install this one there.")
    names, plan, batch = pickle.loads(packed)
    if not all(_has(name, worker) for name in names.values()):
        return None
    own = {setting: str(Path(worker.local_directory, name)) for setting, name in names.items()}
    learned = Path(own.pop(_LEARNED), folders.LEARNED) if plan.experience else None
    with _settings({models.GRAMMAR_SETTING: grammar * (grammar != models.GRAMMAR), models.MEANING_SETTING: ""} | own):
        plan = plan._replace(weights=Path(own["LIMNER_WEIGHTS"]), experience=learned)
        return pickle.dumps(recipes.analyse(plan, batch))


@contextmanager
def _settings(values: dict[str, str]) -> Iterator[None]:
    with _setting:
        before = {name: os.environ.get(name, "") for name in values}
        os.environ |= values
        try:
            yield
        finally:
            os.environ |= before
