"""Starting Streamlit with settings that are safe wherever Limner is installed."""

import socket
from contextlib import suppress
from pathlib import Path

from typed_metadata import InputError

SETTINGS = {
    "server.address": "127.0.0.1",
    "server.enableCORS": "true",
    "server.enableXsrfProtection": "true",
    "server.enableStaticServing": "false",
    "server.showEmailPrompt": "false",
    "server.fileWatcherType": "none",
    "browser.gatherUsageStats": "false",
    "client.showErrorDetails": "none",
    "client.showErrorLinks": "false",
    "client.toolbarMode": "minimal",
    "logger.hideWelcomeMessage": "true",  # and with it Streamlit's offers to programmers, on the page too
    "global.developmentMode": "false",
    "runner.magicEnabled": "false",
    "runner.fastReruns": "false",
}
HOSTS = ("127.0.0.1", "localhost")
USUAL_PORTS = range(8501, 8601)


def free_port(wanted: int | None) -> int:
    """Give the wanted port, or else the first free one of the usual ones."""
    for port in [wanted] if wanted else USUAL_PORTS:
        with suppress(OSError), socket.create_server((HOSTS[0], port)):
            return port
    raise InputError(f"Port {wanted or USUAL_PORTS[0]} is not free. Choose another with --port.")


def serve(project: Path, port: int, *, browser: bool) -> None:
    """Serve the review page on loopback until the process is stopped. Flags outrank a user's Streamlit settings."""
    from streamlit import net_util
    from streamlit.web import cli

    # Faced with a request from another site, Streamlit would ask a web service for this computer's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    settings = SETTINGS | {"server.headless": str(not browser).lower(), "server.port": str(port)}
    flags = [f"--{name}={value}" for name, value in settings.items()] + [
        f"--server.allowedHosts={host}" for host in HOSTS
    ]
    cli.main(["run", str(Path(__file__).with_name("page.py")), *flags, "--", str(project)], standalone_mode=False)
