"""The commands that give the graph to other programs."""

import os

import click

from .options import include_proposed, port, profile, quote
from .terminal import open_project, progress, say


@click.command()
@port(8701)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on. There is no sign-in.")
@click.option(
    "--allow-host", "names", metavar="NAME", multiple=True, help="Answer to this name too, as behind a proxy."
)
@click.option("--allow-origin", "sites", metavar="URL", multiple=True, help="Let this site's pages query the graph.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    metavar="SECONDS",
    help="Stop a query after this long.  [default: 60]",
)
@quote("only if others cannot reach the server")
@include_proposed
def serve(
    port: int | None,
    host: str,
    names: tuple[str, ...],
    sites: tuple[str, ...],
    timeout: float | None,
    quote: bool | None,
    include_proposed: bool,
) -> None:
    """Serve SPARQL, reconciliation for OpenRefine, and suggestions."""
    from typed_metadata.addresses import is_loopback
    from typed_metadata.graph import limits

    from ..ports import free_port
    from ..services import server
    from ..services.settings import Settings

    project, origins, is_private = open_project(), server.origins(sites), is_loopback(host) and not names and not sites
    quote, port = is_private if quote is None else quote, free_port(host, port, server.USUAL_PORTS)
    if project.exists:
        with progress() as report:
            project.snapshot(include_proposed=include_proposed, quote=quote, progress=report)
    else:
        say(f"There is no project in {project.folder}, so SPARQL has nothing to query yet.")
    project.close()
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    say(f"SPARQL is at {address}/sparql, reconciliation at {address}/reconcile and suggestions at {address}/suggest.")
    say(
        "Press Ctrl+C here to stop." + " Whoever can reach that address can read the catalog." * (not is_loopback(host))
    )
    server.run(Settings(project.folder, host, names, origins, timeout or limits.SECONDS, quote, include_proposed), port)


@click.command()
@click.argument("address")
@click.option("--graph", metavar="IRI", default="", help="The named graph to fill.  [default: the base, and graph]")
@click.option("--user", default="", help="Sign in as this user. The password is asked for, or is LIMNER_PASSWORD.")
@click.option("--replace", is_flag=True, help="Replace the graph even if this project did not put it there.")
@quote("no")
@profile
def publish(address: str, graph: str, user: str, replace: bool, quote: bool | None, profile: str) -> None:
    """Send the graph to a triple store's Graph Store Protocol address."""
    import exporters

    project = open_project()
    password = user and (os.environ.get("LIMNER_PASSWORD") or click.prompt("Password", hide_input=True, err=True))
    with progress() as report:
        name = exporters.publish(
            project,
            address,
            graph=graph,
            user=user,
            password=password,
            replace=replace,
            quote=bool(quote),
            profile=profile,
            progress=report,
        )
    say(f"Published the graph {name}")
