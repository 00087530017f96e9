"""Finding fixations by dispersion threshold: I-DT, after Salvucci and Goldberg."""

from collections import deque
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

Sample = tuple[float, float, float]  # milliseconds, x and y


class Thresholds(NamedTuple):
    """A fixation's width plus height is at most `dispersion` pixels, and it lasts at least `duration` milliseconds.

    It ends where two samples are more than `gap` milliseconds apart, as in a blink.
    """

    dispersion: float = 16
    duration: float = 100
    gap: float = 75


class Fixation(NamedTuple):
    start: float
    end: float
    x: float
    y: float


class _Extent:
    """The range of a sliding window's values. Only those are kept that may yet be its least or its greatest."""

    def __init__(self) -> None:
        self._lows: deque[float] = deque()
        self._highs: deque[float] = deque()

    def add(self, value: float) -> float:
        lows, highs = self._lows, self._highs
        while lows and lows[-1] > value:
            lows.pop()
        while highs and highs[-1] < value:
            highs.pop()
        lows.append(value)
        highs.append(value)
        return highs[0] - lows[0]

    def drop(self, oldest: float) -> float:
        for kept in (self._lows, self._highs):
            if kept[0] == oldest:
                kept.popleft()
        return self._highs[0] - self._lows[0]


def fixations(samples: Iterable[Sample], thresholds: Thresholds) -> Iterator[Fixation]:
    """Find the fixations among samples that are in order of time, in one pass."""
    most, duration, gap = thresholds
    window: deque[Sample] = deque()
    across, down = _Extent(), _Extent()
    for sample in samples:
        time, x, y = sample
        dispersion = across.add(x) + down.add(y)
        if window and (dispersion > most or time - window[-1][0] > gap):
            is_fixation = window[-1][0] - window[0][0] >= duration
            if is_fixation:
                yield _fixation(window)
            is_over = is_fixation or time - window[-1][0] > gap
            while window and (is_over or dispersion > most):
                _, old_x, old_y = window.popleft()
                dispersion = across.drop(old_x) + down.drop(old_y)
        window.append(sample)
    if window and window[-1][0] - window[0][0] >= duration:
        yield _fixation(window)


def _fixation(window: deque[Sample]) -> Fixation:
    times, xs, ys = zip(*window, strict=True)
    return Fixation(times[0], times[-1], fmean(xs), fmean(ys))
