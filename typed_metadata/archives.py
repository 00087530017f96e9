"""Opening zip archives, which EPUB, Word and Excel files are too."""

import zlib
from lzma import LZMAError
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from .errors import InputError

MAX_UNPACKED_BYTES = 2 << 30
# What reading raises where a member is damaged, or packed in a way that Python does not know.
DAMAGE = (BadZipFile, zlib.error, LZMAError, EOFError, OSError, UnicodeError, NotImplementedError)


def open_zip(path: Path, limit: int = MAX_UNPACKED_BYTES) -> ZipFile:
    """Open an archive, unless it unpacks to more than `limit` bytes."""
    try:
        archive = ZipFile(path)
    except (BadZipFile, UnicodeError, NotImplementedError) as error:
        raise InputError(
            f"{path} cannot be read: it is cut short, has a password, or is not what its name says. "
            "Save or fetch it again."
        ) from error
    if any(member.flag_bits & 1 for member in archive.infolist()):
        archive.close()
        raise InputError(f"{path} has a password. Save it again without one.")
    if sum(member.file_size for member in archive.infolist()) > limit:
        archive.close()
        raise InputError(f"{path} unpacks to more than {limit >> 30} GB, which is Limner's limit. Split it.")
    return archive
