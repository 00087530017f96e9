"""Starting Streamlit with settings that are safe wherever Limner is installed."""

from pathlib import Path
from urllib.parse import urlsplit

from typed_metadata import InputError, suggesting

from ..ports import free_port
from . import team

SETTINGS = {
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
    "runner.postScriptGC": "false",  # a full collection after each run would hold back its answer
}
HOSTS = ("127.0.0.1", "localhost")
USUAL_PORTS = range(8501, 8601)


class Server:
    """Review on loopback, or with a file of team settings, on any address and behind a sign-in."""

    def __init__(
        self, project: Path, host: str, port: int | None, settings: Path | None, *, gaze: bool = False
    ) -> None:
        if host not in HOSTS and not settings:
            raise InputError(
                f"Serving on {host} would let anyone in. Add --team FILE, as the manual's page on teams says."
            )
        self._arguments = [str(project), *([str(settings.resolve())] if settings else []), *["--gaze"] * gaze]
        self._host, self._port, self._settings = host, free_port(host, port, USUAL_PORTS), settings
        self.address = team.load(settings).address if settings else f"http://{host}:{self._port}"

    def run(self, *, browser: bool) -> None:
        """Serve until the process is stopped. Flags outrank a user's own Streamlit settings."""
        from streamlit import net_util
        from streamlit.web import cli

        # Faced with a request from another site, Streamlit would ask a web service for this computer's address.
        net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
        own = {
            "server.headless": str(bool(self._settings) or not browser).lower(),
            "server.port": self._port,
            "server.address": self._host,
        }
        flags = [f"--{name}={value}" for name, value in (SETTINGS | own).items()]
        flags += [f"--server.allowedHosts={host}" for host in {*HOSTS, urlsplit(self.address).hostname}]
        if self._settings:
            flags += [f"--secrets.files={self._arguments[1]}", f"--server.corsAllowedOrigins={self.address}"]
        suggesting.warm_up(Path(self._arguments[0]), as_last_proposed=True)
        cli.main(
            ["run", str(Path(__file__).with_name("page.py")), *flags, "--", *self._arguments], standalone_mode=False
        )
