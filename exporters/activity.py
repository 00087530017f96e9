"""CSV of the decisions, with who made each, how fast and why. No other export has these."""

from itertools import chain
from typing import BinaryIO

from .shipment import Shipment
from .table import write_rows

_HEADER = ("number", "id", "action", "label", "reviewer", "at", "seconds", "reason", "before")


def write(shipment: Shipment, stream: BinaryIO) -> None:
    rows = (
        (
            str(d.number),
            work.id,
            d.action,
            d.label,
            d.reviewer,
            d.at,
            "" if d.seconds is None else str(d.seconds),
            d.reason,
            "|".join(d.trail),
        )
        for work in shipment
        for d in work.decisions
    )
    write_rows(chain([_HEADER], rows), stream, "utf-8-sig")
