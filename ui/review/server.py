"""Starting Streamlit with settings that are safe wherever Limner is installed."""

from pathlib import Path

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
    "global.developmentMode": "false",
    "runner.magicEnabled": "false",
    "runner.fastReruns": "false",
}
HOSTS = ("127.0.0.1", "localhost")


def serve(project: Path, port: int | None, *, browser: bool) -> None:
    """Serve the review page on loopback until the process is stopped. Flags outrank a user's Streamlit settings."""
    from streamlit import net_util
    from streamlit.web import cli

    # Faced with a request from another site, Streamlit would ask a web service for this computer's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    settings = SETTINGS | {"server.headless": str(not browser).lower()} | ({"server.port": str(port)} if port else {})
    flags = [f"--{name}={value}" for name, value in settings.items()] + [
        f"--server.allowedHosts={host}" for host in HOSTS
    ]
    cli.main(["run", str(Path(__file__).with_name("page.py")), *flags, "--", str(project)], standalone_mode=False)
