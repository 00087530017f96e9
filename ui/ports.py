"""Finding a port to listen on."""

import socket
from contextlib import suppress

from typed_metadata import InputError


def free_port(host: str, wanted: int | None, usual: range) -> int:
    """Give the wanted port, or else the first free one of the usual ones."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in [wanted] if wanted else usual:
        with suppress(OSError), socket.create_server((host, port), family=family):
            return port
    raise InputError(f"Port {wanted or usual[0]} is not free on {host}. Choose another with --port.")
