"""Opening zip archives, which EPUB, Word and Excel files are too."""

from pathlib import Path
from zipfile import BadZipFile, ZipFile

from .errors import InputError

MAX_UNPACKED_BYTES = 2 << 30


def open_zip(path: Path, limit: int = MAX_UNPACKED_BYTES) -> ZipFile:
    """Open an archive, unless it unpacks to more than `limit` bytes."""
    try:
        archive = ZipFile(path)
    except BadZipFile as error:
        raise InputError(
            f"{path} cannot be read: it is cut short, has a password, or is not what its name says. "
            "Save or fetch it again."
        ) from error
    if sum(member.file_size for member in archive.infolist()) > limit:
        archive.close()
        raise InputError(f"{path} unpacks to more than {limit >> 30} GB, which is Limner's limit. Split it.")
    return archive
