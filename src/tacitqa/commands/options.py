"""Options that mean the same in every command that takes them."""

from pathlib import Path

import click

# The library checks existence, so that a missing file is a failure (1), not a wrong call (2).
PATH = click.Path(path_type=Path, readable=False)

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
graph = click.option("--graph", type=PATH, metavar="FILE", help="Use this graph, not the default.")
no_graph = click.option("--no-graph", is_flag=True, help="Use the model alone.")
model = click.option(
    "--model", metavar="NAME_OR_FOLDER", help="A Hugging Face checkpoint or a local folder."
)
device = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help="Where models run; auto takes CUDA when it is present.",
)
precision = click.option(
    "--precision",
    type=click.Choice(["auto", "float32"]),
    default="auto",
    help="auto is int8 on a CPU and half precision on CUDA.",
)
limit = click.option(
    "--limit", type=click.IntRange(min=1), metavar="N", help="Take only the first N rows."
)
ray = click.option("--ray", metavar="ADDRESS", help="Run on this Ray cluster ('local' starts one).")


def chosen_graph(graph: Path | None, no_graph: bool) -> Path | bool:
    """The `graph` argument of the Python interface that these two options stand for."""
    if graph and no_graph:
        raise click.UsageError("--graph and --no-graph cannot be used together.")
    return graph or not no_graph
