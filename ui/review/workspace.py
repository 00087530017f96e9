"""The projects that the pages may open, and the files that pass between a project and the browser."""

import base64
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from typed_metadata import InputError, Project
from typed_metadata.folders import DATABASE, DRAFT, EXPORTS, SAMPLE_COPY, UPLOADS

PIECE_BYTES = 4 << 20
MAX_UPLOAD_BYTES = 1 << 30


@dataclass
class Workspace:
    """The project that review was started on, and unless that is shared with a team, those beside it."""

    home: Path
    is_shared: bool

    def names(self) -> list[str]:
        beside = [] if self.is_shared else [file.parent.name for file in self.home.parent.glob(f"*/{DATABASE}")]
        return sorted({self.home.name, *beside}, key=str.casefold)

    def project(self, name: str) -> Project:
        """Open a project by name. One that is new gets its folder when a file comes."""
        if name in ("", self.home.name):
            return Project(self.home)
        if self.is_shared:
            raise InputError("This server has one project only.")
        project = Project(self.home.parent / name)
        if not re.fullmatch(r"\w[\w .-]{0,80}(?<![ .])", name):
            raise InputError(f'"{name}" cannot name a project. Use letters, digits, spaces and hyphens.')
        others = (each for each in project.folder.glob("*") if not each.name.startswith(DRAFT))
        if not project.exists and any(each.name not in (UPLOADS, SAMPLE_COPY) for each in others):
            raise InputError(f'The folder "{name}" is in use for other things. Choose another name.')
        return project


def _inside(project: Project, folder: str, name: str) -> Path:
    parts = [re.sub(r'[\x00-\x1f<>:"|?*\\]', "_", part).strip(". ")[:200] for part in PurePosixPath(name).parts]
    parts = [part for part in parts if part and part != "/"]
    if not parts:
        raise InputError(f'"{name}" cannot name a file.')
    return project.folder.joinpath(folder, *parts)


def uploaded(project: Project, name: str) -> Path:
    return _inside(project, UPLOADS, name)


def exported(project: Project, name: str) -> Path:
    return _inside(project, EXPORTS, name)


def receive(project: Project, name: str, offset: int, size: int, content: str) -> None:
    """Save a piece of an upload. The file takes its name when the last has come."""
    piece, path = base64.b64decode(content), uploaded(project, name)
    part = path.with_name(f".{path.name}.part")
    if not 0 <= offset <= offset + len(piece) <= size <= MAX_UPLOAD_BYTES:
        raise InputError(f"{name} is larger than 1 GB, which is Limner's limit. Split it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with part.open("r+b" if offset else "wb") as file:
        file.seek(offset)
        file.write(piece)
    if offset + len(piece) == size:
        part.replace(path)


def piece(project: Project, name: str, offset: int) -> str:
    with exported(project, name).open("rb") as file:
        file.seek(offset)
        return base64.b64encode(file.read(PIECE_BYTES)).decode()
