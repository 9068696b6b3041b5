"""`tacitqa serve`."""

import signal
from pathlib import Path
from typing import Any

import click

from tacitqa.commands import options
from tacitqa.commands.terminal import Bars, warn


@click.command()
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[PATH]...")
@click.option("--host", default="127.0.0.1", metavar="H", help="Beyond loopback, needs a token.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="8000 by default; 0 takes a free one.",
)
@click.option(
    "--token",
    envvar="TACITQA_TOKEN",
    metavar="SECRET",
    help="What every API request must carry. Better set as TACITQA_TOKEN.",
)
@options.graph
@options.no_graph
@options.model
@click.option("--sense-model", metavar="NAME_OR_FOLDER", help="As --model of `sense`.")
@options.device
@options.precision
def serve(
    paths: tuple[Path, ...],
    host: str,
    port: int,
    token: str | None,
    graph: Path | None,
    no_graph: bool,
    **models: Any,
) -> None:
    """Open the page and the HTTP API.

    Each PATH is a file or a folder, which questions that bring no text are asked of.
    """
    from tacitqa.web import server
    from tacitqa.web.service import Service

    chosen = options.chosen_graph(graph, no_graph)
    with server.listen(host, port, token) as listener:
        service = Service(paths, graph=chosen, echo=Bars(), **models)
        for skipped in service.library.skipped:
            warn(f"skipped {skipped}")
        click.echo(server.address_of(listener))
        warn("Open that address in a browser. Ctrl-C stops the server.")
        server.run(service, listener, token)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    for step in service.board.steps[:1]:
        warn(f"Waiting for one step to end: {step.description}. Ctrl-C stops at once.")
