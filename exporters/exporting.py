"""Making an export: choosing the works, and putting the result in place whole or not at all."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import BinaryIO

from typed_metadata import Filter, InputError, Project, folders
from typed_metadata.progress import Progress, silent

from . import fields, sheet
from .formats import FORMATS, Format
from .packing import Names, zipped
from .shipment import Shipment

PROFILES = ("full", "vra")


def export(
    project: Project,
    format: str,
    to: str | Path | BinaryIO,
    *,
    works: Iterable[str] | Filter | None = None,
    each: bool = False,
    include_proposed: bool = False,
    quote: bool | None = None,
    profile: str = "full",
    columns: Mapping[str, str] = {},
    separator: str = "",
    file: str = "",
    progress: Progress = silent,
) -> None:
    """Write the accepted and cataloged terms to a binary stream, or to a file, which appears whole or not at all.

    `works` are keys or a filter. With `each`, every work has a file of its own, in a new folder or in a ZIP.
    """
    chosen = _format(format, each=each, profile=profile != "full", columns=columns, separator=separator, file=file)
    if profile not in PROFILES:
        raise InputError(f'"{profile}" is not a profile. Choose from: {", ".join(PROFILES)}.')
    path = Path(to).expanduser() if isinstance(to, str | Path) else None
    shipment = Shipment(
        project,
        _keys(project, works),
        include_proposed,
        chosen.quoting == "quotes" if quote is None else quote,
        profile == "vra",
        fields.chosen(columns),
        separator,
        file,
        path.suffix.lower() if path and not each else "",
        progress,
    )
    if chosen.suffix == ".zip" and shipment.suffix not in ("", ".zip"):
        raise InputError(f"The format {format} is a ZIP of several files. Give it a name that ends in .zip.")

    def write(stream: BinaryIO) -> None:
        if not each:
            return chosen.write(shipment, stream)
        with zipped(stream) as member:
            _write_each(chosen, shipment, member)

    if not path:
        write(to)  # type: ignore[arg-type]
    elif each and path.suffix.lower() != ".zip":
        _write_folder(chosen, shipment, path)
    elif (path.exists() and not path.is_file()) or project.owns(path):
        raise InputError(f"{to} is a folder, a device, or a file of the project or its sources. Name another file.")
    else:
        with folders.replacing(path.resolve()) as draft, draft.open("wb") as stream:
            write(stream)


def file_name(
    project: Project, format: str, *, works: Iterable[str] | Filter | None = None, each: bool = False, file: str = ""
) -> str:
    """Suggest a name for an export."""
    usual, keys = _format(format).suffix, _keys(project, works)
    suffix = ".zip" if each else usual or sheet.suffix(Shipment(project, keys, file=file))
    return f"{project.folder.name}-{format}{'-selection' * bool(keys)}{suffix}"


def _format(name: str, **choices: object) -> Format:
    if name not in FORMATS:
        raise InputError(f'"{name}" is not an export format. Choose from: {", ".join(FORMATS)}.')
    for choice in (choice for choice, value in choices.items() if value and choice not in FORMATS[name].choices):
        others = ", ".join(other for other, format in FORMATS.items() if choice in format.choices)
        raise InputError(f"The format {name} does not take --{choice.removesuffix('s')}. These do: {others}.")
    return FORMATS[name]


def _keys(project: Project, works: Iterable[str] | Filter | None) -> list[str] | None:
    if works is None or works == Filter():
        return None
    keys = (
        project.together.works(works, 0, -1)
        if isinstance(works, Filter)
        else [works]
        if isinstance(works, str)
        else works
    )
    if not (keys := list(dict.fromkeys(keys))):
        raise InputError("No work is in that selection, so nothing was exported.")
    if missing := [key for key in keys if key not in project]:
        raise InputError(f'This project has no work "{missing[0]}".')
    return keys


def _write_folder(chosen: Format, shipment: Shipment, path: Path) -> None:
    if not folders.is_free_for_folder(path):
        raise InputError(f"{path} is in use. Name a new folder, or a file that ends in .zip.")
    with folders.replacing(path.resolve()) as draft:
        draft.mkdir()
        _write_each(chosen, shipment, lambda name: (draft / name).open("xb"))


def _write_each(chosen: Format, shipment: Shipment, open_file: Callable[[str], BinaryIO]) -> None:
    names, keys = Names(), shipment.keys or shipment.project.keys()
    if not chosen.suffix:  # works from books are in no sheet
        keys = sheet.keys_in_sheets(shipment, keys) or keys
    for done, key in enumerate(keys):
        shipment.progress("Writing files", done, len(keys))
        with open_file(names(key) + (chosen.suffix or sheet.suffix(shipment.only(key)))) as stream:
            chosen.write(shipment.only(key), stream)
