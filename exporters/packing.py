"""Several files as one, and names that any system takes."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from typed_metadata import words

_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)?(?:\..*)?", re.I)  # Windows's devices, and hidden files


@contextmanager
def zipped(stream: BinaryIO) -> Iterator[Callable[[str], BinaryIO]]:
    """Give a way to open one member after another. The bytes depend on no clock, system or kind of stream."""
    with tempfile.TemporaryFile() as scratch:
        with ZipFile(scratch, "w") as archive:

            def member(name: str) -> BinaryIO:
                info = ZipInfo(name)
                info.compress_type, info.create_system, info.external_attr = ZIP_DEFLATED, 3, 0o644 << 16
                return archive.open(info, "w", force_zip64=name.endswith(".ttl"))  # type: ignore[return-value]

            yield member
        scratch.seek(0)
        shutil.copyfileobj(scratch, stream)


class Names:
    """Makes plain names of keys. No two are the same, in any letter case."""

    def __init__(self, unwanted: str = r"[^\w.-]") -> None:
        self._unwanted, self._taken = re.compile(unwanted, re.ASCII), set[str]()

    def __call__(self, key: str) -> str:
        name = self._unwanted.sub("_", key)[:100]
        while name.lower() in self._taken or _RESERVED.fullmatch(name):
            name = f"{name[:100].replace('.', '_')}_{words.digest(key, name)}"
        self._taken.add(name.lower())
        return name
