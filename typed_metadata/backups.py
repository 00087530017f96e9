"""A copy of a project as it is at one moment, made while others go on working."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from . import folders, words
from .addresses import is_url
from .errors import InputError
from .progress import Progress
from .reading.source import PICTURES, UNPACKED
from .storage.store import Store

_OWN_FOLDERS = (folders.UPLOADS, folders.SAMPLE_COPY, UNPACKED)


class Backup(NamedTuple):
    """`left_out` counts the pictures that lie outside the project's folder and were not copied."""

    path: Path
    works: int
    decisions: int
    left_out: int


def make(store: Store, folder: Path, path: Path, *, with_pictures: bool, progress: Progress) -> Backup:
    """Write a new folder or ZIP, whole or not at all. The project's folder may hold other things, which stay behind."""
    is_zip = path.suffix.lower() == ".zip"
    if (is_zip and path.exists()) or not folders.is_free_for_folder(path):
        raise InputError(f"{path} is in use, and a backup replaces nothing. Name a new folder, or a new .zip file.")
    with folders.replacing(path) as draft:
        progress("Copying the project", 0, None)
        store.copy(database := draft.with_name(f"copy-of-{folders.DATABASE}"))
        with closing(Store(database)) as copy:
            pictures, left_out = _pictures(copy, folder, with_outside=with_pictures)
            copy.settle()
            made = Backup(path, len(copy.keys()), copy.count_decisions(), left_out)
        files = {folders.DATABASE: database} | _own_files(folder) | pictures
        if is_zip:
            _write_zip(files, draft, progress)
        else:
            _write_folder(files, draft, progress)
    return made


def _own_files(folder: Path) -> dict[str, Path]:
    found = [folder / folders.LEARNED, *(path for name in _OWN_FOLDERS for path in (folder / name).rglob("*"))]
    named = {path.relative_to(folder).as_posix(): path for path in found if path.is_file()}
    return {name: path for name, path in named.items() if "/." not in name}  # drafts and unfinished uploads


def _pictures(copy: Store, folder: Path, *, with_outside: bool) -> tuple[dict[str, Path], int]:
    """Give the pictures to take along, and count those left out. The copy is told where those from outside will be."""
    taken, outside, moved = {}, set(), {}
    for work in copy.outlines():
        for place, image in enumerate(work.images):
            if is_url(image.location) or not (file := folder / image.location).is_file():
                continue
            if not Path(image.location).is_absolute() and ".." not in file.parts[len(folder.parts) :]:
                taken[image.location] = file
            elif not with_outside:
                outside.add(file)
            else:
                taken[location := f"{UNPACKED}/{words.digest(str(file.parent))}/{file.name}"] = file
                work.images[place] = image._replace(location=location)
                moved[work.key] = work.images
    with copy.writing():
        for key, images in moved.items():
            copy.save_images(key, images)
    return taken, len(outside)


def _write_folder(files: dict[str, Path], folder: Path, progress: Progress) -> None:
    for done, (name, file) in enumerate(files.items()):
        progress("Copying its files", done, len(files))
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.move if name == folders.DATABASE else shutil.copyfile)(file, folder / name)
        folders.flush(folder / name)


def _write_zip(files: dict[str, Path], path: Path, progress: Progress) -> None:
    with ZipFile(path, "w", compresslevel=1, strict_timestamps=False) as archive:
        for done, (name, file) in enumerate(files.items()):
            progress("Packing its files", done, len(files))
            archive.write(file, f"{path.stem}/{name}", ZIP_STORED if name.lower().endswith(PICTURES) else ZIP_DEFLATED)
