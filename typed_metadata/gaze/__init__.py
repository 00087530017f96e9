"""Gaze, for those who study how catalogers decide: what a reviewer looked at before each decision."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..storage.gaze import Sitting, Stretch
from ..storage.store import Store
from .fixations import Fixation, Thresholds, fixations
from .looks import Look, Watched, looks, watched
from .samples import Samples, Tracker

__all__ = ["Gaze", "Report", "Stretch", "Thresholds", "Tracker", "moment"]


class Report(NamedTuple):
    reviewer: str
    fixations: list[Fixation]
    looks: list[Look]
    decisions: list[Watched]


class Gaze:
    def __init__(self, store: Store) -> None:
        self._store = store

    def log(self, stretch: Stretch) -> bool:
        """Keep a stretch of the page's log, unless another writer would make it wait. One sent twice is kept once."""
        return self._store.gaze.add(stretch)

    def sittings(self, reviewer: str | None = None) -> list[Sitting]:
        """List the times for which a page was open in study mode."""
        every = self._store.gaze.sittings()
        own = [sitting for sitting in every if reviewer in (None, sitting.reviewer)]
        if reviewer is not None and not own:
            known = ", ".join(sorted({sitting.reviewer for sitting in every})) or "nobody"
            raise InputError(f'Nothing is logged of "{reviewer}". The log has: {known}.')
        return own

    def erase(self, reviewer: str | None = None) -> None:
        """Erase one reviewer's log, or everyone's. Decisions stay."""
        with self._store.writing():
            self._store.gaze.erase(self.sittings(reviewer))
        self._store.settle()  # or the write-ahead log would keep a copy

    def report(
        self,
        file: str | Path,
        reviewer: str | None = None,
        tracker: Tracker | None = None,
        thresholds: Thresholds | None = None,
    ) -> Report:
        """Lay a tracker's samples over a reviewer's log, for the decisions made while it ran. Nothing is stored."""
        if not (logged := self.sittings(reviewer)):
            raise InputError("Nothing is logged in this project. Review in study mode: limner review --gaze")
        samples, thresholds = Samples(Path(file), tracker or Tracker()), thresholds or Thresholds()
        found = list(fixations(samples, thresholds))
        sittings = _during(samples, logged)
        logs = [self._store.gaze.stretches(sitting) for sitting in sittings]
        seen = sorted(look for log in logs for look in looks(log, found, thresholds.duration))
        moments = sorted(step for log in logs for stretch in log for step in stretch.steps)
        steps = [(at, made) for at, token in moments if (made := self._store.decisions_of_step(token))]
        decisions = [each for each in watched(steps, seen) if samples.since <= each.at <= samples.until]
        return Report(sittings[0].reviewer, found, seen, decisions)


def _during(samples: Samples, logged: list[Sitting]) -> list[Sitting]:
    sittings = [each for each in logged if each.since < samples.until and samples.since < each.until]
    if not sittings:
        near = min(logged, key=lambda each: abs(each.since - samples.since))
        raise InputError(
            f"The samples run from {moment(samples.since)} to {moment(samples.until)}, when no page was logged. "
            f"The nearest log, of {near.reviewer}, runs from {moment(near.since)} to {moment(near.until)}. "
            "Check the time zone, and set the tracker's clock right with --start or --offset."
        )
    if len(names := sorted({sitting.reviewer for sitting in sittings})) > 1:
        raise InputError(f"{' and '.join(names)} reviewed at that time. Say whose eyes these are, with --reviewer.")
    return sittings


def moment(milliseconds: float) -> str:
    return datetime.fromtimestamp(milliseconds / 1000).astimezone().isoformat(timespec="milliseconds")
