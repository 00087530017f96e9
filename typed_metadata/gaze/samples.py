"""An eye tracker's samples, brought to the browser's clock and the screen's pixels."""

import math
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from .. import tables, words
from ..errors import InputError
from .fixations import Sample

_MILLISECONDS = {"s": 1000, "ms": 1, "us": 1e-3, "ns": 1e-6}
_UNITS = "(?P<s>s|secs?|seconds)|(?P<ms>ms|msec|millis|milliseconds)|(?P<us>[uμ]s|[uμ]sec|microseconds)|(?P<ns>ns)"
_GAZE = "(?:gaze|eye|screen|point|pos|position|coord|coordinate|por|b?pog|in|px|pixels?)*"
_HEADERS = {
    "time": re.compile(
        f"(?:recording|system|sample|unix|epoch|date)?(?:t|ts|time|timestamp)(?:utc|iso)?(?:in)?(?:{_UNITS})?"
    ),
    "x": re.compile(f"{_GAZE}x{_GAZE}"),
    "y": re.compile(f"{_GAZE}y{_GAZE}"),
}
_NO_VALUE = {"", "na", "n a", "null", "none"}
_PLAUSIBLE = (1e12, 1e13)  # milliseconds from 1970 to 2001 and to 2286


class Tracker(NamedTuple):
    """How to read a tracker's file.

    `columns` are the headers of the time, x and y. `start` is the moment of the first row, for times that are not the
    calendar's, and `unit` is theirs: s, ms, us or ns. `offset` seconds are added to each time. Positions are
    multiplied by `scale`, and then `shift` is added.
    """

    columns: tuple[str, str, str] | None = None
    start: datetime | None = None
    unit: str | None = None
    offset: float = 0
    scale: tuple[float, float] = (1, 1)
    shift: tuple[float, float] = (0, 0)


class Samples:
    """The samples in which the tracker saw the eye. Once they are read, `since` and `until` tell the file's span."""

    def __init__(self, path: Path, tracker: Tracker) -> None:
        if tracker.unit and tracker.unit not in _MILLISECONDS:
            raise InputError(f'"{tracker.unit}" is no unit of time. Choose from: {", ".join(_MILLISECONDS)}.')
        self._path, self._tracker, self._wanted = path, tracker, _HEADERS
        if tracker.columns:
            named = (re.compile(re.escape(_name(header))) for header in tracker.columns)
            self._wanted = dict(zip(_HEADERS, named, strict=True))
        self._table = tables.read(path, lambda row: [field for field in _HEADERS if self._places(field, row)])
        self._columns = [self._column(field) for field in _HEADERS]
        self.since = self.until = -math.inf

    def _places(self, field: str, row: list[str]) -> list[int]:
        return [place for place, cell in enumerate(row) if self._wanted[field].fullmatch(_name(cell))]

    def _column(self, field: str) -> int:
        if len(places := self._places(field, self._table.header)) != 1:
            raise InputError(
                f"{self._path} has {'more than one' if places else 'no'} column for {field}. Name the three with "
                f"--columns TIME X Y. Its headers are: {', '.join(filter(None, self._table.header[:40]))}."
            )
        return places[0]

    def __iter__(self) -> Iterator[Sample]:
        (at_time, at_x, at_y), (wide, high), (right, down) = self._columns, self._tracker.scale, self._tracker.shift
        clock, seen, moments, small = None, 0, 0, 0
        for number, row in self._table:
            try:
                x, y = _position(row[at_x]), _position(row[at_y])
                if x < 10 or y < 10:
                    _refuse_thousands(row[at_x], row[at_y])
                is_seen = math.isfinite(x + y) and x != -1 != y and not x == y <= 0
                if not is_seen and not any(map(str.isdigit, row[at_time][:1])):
                    continue
                if not clock:
                    clock = self._clock(row[at_time])
                    self.since = self.until = clock(row[at_time])
                time = clock(row[at_time])
                if not self.until <= time < _PLAUSIBLE[1]:
                    raise ValueError(f'the time "{row[at_time]}" is out of order. Sort the rows, one recording a file')
            except ValueError as error:
                raise InputError(f"{self._path}, row {number}: {error}.") from error
            moments, self.until = moments + (time > self.until), time
            if is_seen:
                seen, small = seen + 1, small + (abs(x * wide) < 2 > abs(y * high))
                yield time, x * wide + right, y * high + down
        if not seen:
            raise InputError(f"{self._path} has no row in which the tracker saw an eye. Check its columns.")
        if small > seen / 2:
            raise InputError(f"{self._path} has fractions of the screen. Give its pixels, as in --scale 1920 1080.")
        if moments + 1 < seen / 5:
            raise InputError(
                f"{self._path} has the same time in many rows, as when a spreadsheet has rounded them. "
                "Use the tracker's own file."
            )

    def _clock(self, first: str) -> Callable[[str], float]:
        """Give the way from a cell to milliseconds since 1970, as the first cell shows it."""
        start, unit = self._tracker.start, self._tracker.unit
        read = _moment if re.match(r"\d{4}-\d\d-", first) else _number
        if read is _moment:
            unit = "ms"
        elif start:
            header = self._table.header[self._columns[0]]
            named = re.fullmatch(f".* (?:{_UNITS})", words.fold(header))
            if not (unit := unit or (named and named.lastgroup)):
                raise InputError(f'{self._path} does not tell the unit of "{header}". Add --unit s, ms, us or ns.')
        else:
            fitting = (own for own, ms in _MILLISECONDS.items() if _PLAUSIBLE[0] < read(first) * ms < _PLAUSIBLE[1])
            if not (unit := unit or next(fitting, None)) or read(first) * _MILLISECONDS[unit] < _PLAUSIBLE[0]:
                raise InputError(
                    f"{self._path} starts at the time {first}, which tells no date. "
                    "Give the moment of its first row, as in --start 2026-03-01T14:05:09.250"
                )
        factor = _MILLISECONDS[unit]
        zero, then = (read(first), start.timestamp() * 1000) if start else (0, 0)
        then += self._tracker.offset * 1000
        return lambda cell: round(((read(cell) - zero) * factor + then) * 100) / 100


def _name(header: str) -> str:
    return words.fold(header).replace(" ", "")


def _number(cell: str) -> float:
    try:
        if math.isfinite(number := float(cell.replace(",", "."))):
            return number
    except ValueError:
        pass
    raise ValueError(f'"{cell}" is no time. Write a number, or a moment such as 2026-03-01T14:05:09.250')


def _moment(cell: str) -> float:
    try:
        return datetime.fromisoformat(cell.strip()).timestamp() * 1000
    except ValueError:
        raise ValueError(f'"{cell}" is no moment. Write it as 2026-03-01T14:05:09.250') from None


def _position(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        if words.fold(cell) in _NO_VALUE:
            return math.nan
        raise ValueError(f'"{cell}" is no position. Write a plain number, or nothing for a blink') from None


def _refuse_thousands(*cells: str) -> None:
    """Beside whole pixels, "1,159" is not a place at the screen's very edge."""
    grouped = [cell for cell in cells if re.fullmatch(r"\s*[1-9][.,]\d{3}\s*", cell)]
    if grouped and any(cell.strip().isdecimal() and int(cell) > 9 for cell in cells):
        raise ValueError(f'"{grouped[0]}" seems to have a thousands separator. Save the numbers without one')
