"""Which decisions deserve a second look: the slow, the reversed, and those against the model."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from ..records import ACCEPTED, CATALOGED, Work
from . import state

_LEAST_SPREAD = 0.3  # of the logarithms; without it, a reviewer with two decisions would have one very slow one
_WORTH_A_LOOK = 1.0


class Doubt(NamedTuple):
    work: str
    term: str
    label: str
    status: str
    reviewer: str
    weight: float
    reasons: tuple[str, ...]


def slowness(timings: Sequence[tuple[str, float]]) -> list[float]:
    """For reviewers and their seconds, give how far each time lies above that reviewer's usual, in deviations."""
    logs = [(reviewer, math.log1p(seconds)) for reviewer, seconds in timings]
    own: defaultdict[str, list[float]] = defaultdict(list)
    for reviewer, value in logs:
        own[reviewer].append(value)
    usual = {name: (median(values), max(_deviation(values), _LEAST_SPREAD)) for name, values in own.items()}
    return [(value - usual[reviewer][0]) / usual[reviewer][1] for reviewer, value in logs]


def _deviation(values: list[float]) -> float:
    return math.dist(values, [fmean(values)] * len(values)) / math.sqrt(len(values))


def signs(work: Work) -> Iterator[tuple[Doubt, float | None]]:
    """Weigh a stored work's decided terms by all but slowness, and give the seconds that each took.

    One that has had its second look is left out, and so is one that can never be worth it.
    """
    stored, clashing = {term.key: term for term in work.terms}, state.clashes(work)
    latest = {d.subject: d for d in state.standing(work) if "status" in d.change}
    for key, term in state.decided_terms(work).items():
        if not (last := latest.get(key)) or last.action == state.SETTLE:
            continue
        verdicts = [d for d in work.decisions if d.subject == key and "status" in d.change]
        outcomes = [(d.change["status"], d.change.get("uri")) for d in verdicts]
        reversals = sum(map(tuple.__ne__, outcomes, outcomes[1:]))
        was_proposed = key in stored and stored[key].status != CATALOGED and verdicts[0].action != state.ADD
        against = abs((term.status == ACCEPTED) - stored[key].score) if was_proposed else 0
        weights = {
            "reviewers disagree": 2.0 * (key in clashing),
            "reversed": 1.5 * min(reversals, 2),
            f"the model gave it {term.score:.0%}": 4 * max(against - 0.5, 0),
        }
        weight, reasons = sum(weights.values()), tuple(reason for reason, own in weights.items() if own >= 0.5)
        if round(weight, 2) >= _WORTH_A_LOOK or last.seconds is not None:
            yield Doubt(work.key, key, term.label, term.status, last.reviewer, weight, reasons), last.seconds


def queue(found: Sequence[tuple[int, float, str, float | None]], doubt: Callable[[int], Doubt]) -> list[Doubt]:
    """Rank the `signs` of all works, given as a number, a weight, a reviewer and seconds. `doubt` gives one whole."""
    slow = iter(slowness([(reviewer, seconds) for _, _, reviewer, seconds in found if seconds is not None]))
    doubts = []
    for number, weight, _, seconds in found:
        own = 0 if seconds is None else max(next(slow), 0)
        if (weight := round(weight + own, 2)) >= _WORTH_A_LOOK:
            whole, slowly = doubt(number), (f"slow: {seconds or 0:.0f} s",) * (own >= 0.5)
            doubts.append(whole._replace(weight=weight, reasons=whole.reasons + slowly))
    return sorted(doubts, key=lambda doubt: -doubt.weight)
