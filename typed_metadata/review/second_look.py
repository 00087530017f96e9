"""Which decisions deserve a second look: the slow, the reversed, and those against the model."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, median, pstdev
from typing import NamedTuple

from ..records import ACCEPTED, CATALOGED, Decision, Work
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
    usual = {name: (median(values), max(pstdev(values, fmean(values)), _LEAST_SPREAD)) for name, values in own.items()}
    return [(value - usual[reviewer][0]) / usual[reviewer][1] for reviewer, value in logs]


def queue(works: Iterable[Work]) -> list[Doubt]:
    """Rank the decided terms of some stored works. One that has had its second look leaves the queue."""
    found: list[tuple[Decision, Doubt]] = []
    for work in works:
        stored, standing = {term.key: term for term in work.terms}, state.standing(work)
        clashing = state.clashes(work)
        for key, term in state.decided_terms(work).items():
            verdicts = [d for d in work.decisions if d.subject == key and "status" in d.change]
            last = next((d for d in reversed(standing) if d.subject == key and "status" in d.change), None)
            if not last or last.action == state.SETTLE:
                continue
            outcomes = [(d.change["status"], d.change.get("uri")) for d in verdicts]
            reversals = sum(map(tuple.__ne__, outcomes, outcomes[1:]))
            was_proposed = key in stored and stored[key].status != CATALOGED and verdicts[0].action != state.ADD
            against = abs((term.status == ACCEPTED) - stored[key].score) if was_proposed else 0
            signs = {
                "reviewers disagree": 2.0 * (key in clashing),
                "reversed": 1.5 * min(reversals, 2),
                f"the model gave it {term.score:.0%}": 4 * max(against - 0.5, 0),
            }
            reasons = tuple(reason for reason, weight in signs.items() if weight >= 0.5)
            found.append(
                (last, Doubt(work.key, key, term.label, term.status, last.reviewer, sum(signs.values()), reasons))
            )
    timed = [decision for decision, _ in found if decision.seconds is not None]
    slow = dict(zip((d.number for d in timed), slowness([(d.reviewer, d.seconds or 0) for d in timed]), strict=True))
    doubts = [
        doubt._replace(
            weight=round(doubt.weight + (own := max(slow.get(decision.number, 0), 0)), 2),
            reasons=doubt.reasons + (f"slow: {decision.seconds or 0:.0f} s",) * (own >= 0.5),
        )
        for decision, doubt in found
    ]
    return sorted((doubt for doubt in doubts if doubt.weight >= _WORTH_A_LOOK), key=lambda doubt: -doubt.weight)
