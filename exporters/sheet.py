"""The cataloger's own sheet back: each row and value as it was, and the accepted terms with their URIs added."""

from typing import BinaryIO

from typed_metadata import InputError, workbooks
from typed_metadata.storage.originals import SHEET, Original, Row

from . import excel, table
from .sheet_layout import Layout, cell_of
from .shipment import Shipment

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t", ".txt": "\t"}
_EXCEL = (".xlsx", ".xlsm")


def _original(shipment: Shipment) -> Original:
    originals = shipment.project.originals
    if shipment.keys is None:
        return shipment.original(originals.of_kind(SHEET), "sheet")
    kept = sorted({each for key in shipment.keys for each in originals.sheets_with(key)}, key=lambda each: each.number)
    return shipment.original(kept[-1:] if shipment.is_one_of_many and not shipment.file else kept, "sheet")


def keys_in_sheets(shipment: Shipment, keys: list[str]) -> list[str]:
    originals = shipment.project.originals
    chosen = shipment.original(originals.of_kind(SHEET), "sheet") if shipment.file else None
    return [key for key in keys if any(chosen in (None, each) for each in originals.sheets_with(key))]


def suffix(shipment: Shipment) -> str:
    """Give the suffix of the file that was named, or else the one that suits the sheet."""
    own = _original(shipment).suffix
    if shipment.suffix in (".xls", ".ods") or (shipment.suffix == ".xlsm" != own):
        raise InputError(f"Limner cannot write {shipment.suffix} here. Name the file .xlsx or .csv.")
    usual = own if own in (*_SEPARATORS, *_EXCEL) else ".xlsx" if own in workbooks.SUFFIXES else ".csv"
    return shipment.suffix if shipment.suffix in (*_SEPARATORS, *_EXCEL) else usual


def write(shipment: Shipment, stream: BinaryIO) -> None:
    original, wanted, originals = _original(shipment), suffix(shipment), shipment.project.originals
    layout = Layout(original, shipment, originals.rows(original, shipment.keys))
    changed = layout.changes(originals.rows(original, shipment.keys))
    if wanted == original.suffix and original.is_kept_whole and shipment.keys is None:
        excel.amend(lambda file: originals.copy(original, file), original.way, changed, layout.added, stream)
    elif wanted in _EXCEL:
        name = original.way if original.suffix in workbooks.SUFFIXES else "Catalog"
        excel.write((layout.filled(row, new) for row, new in changed), name, stream)
    elif original.suffix in _SEPARATORS:  # a cell that was there does not become anything that it was not
        rows = (layout.filled(row, _as_text(row, new)) for row, new in changed)
        table.write_as_they_are(
            rows, stream, "utf-8-sig", original.way if wanted == original.suffix else _SEPARATORS[wanted]
        )
    else:
        guarded = (map(table.as_text, layout.filled(row, new)) for row, new in changed)
        table.write_as_they_are(guarded, stream, "utf-8-sig", _SEPARATORS[wanted])


def _as_text(row: Row, new: dict[int, str]) -> dict[int, str]:
    return {i: cell if cell_of(row, i).strip() else table.as_text(cell) for i, cell in new.items()}
