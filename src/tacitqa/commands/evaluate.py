"""`predict` and `evaluate`: answer a whole dataset, and score the answers."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tacitqa.commands import options
from tacitqa.commands.terminal import plain, print_json, warn
from tacitqa.errors import TacitError

if TYPE_CHECKING:
    from tacitqa.evaluation.comparison import Evaluation
    from tacitqa.evaluation.summary import Cell, Table


@click.command()
@click.argument("dataset", type=options.PATH)
@click.option(
    "-o", "--output", type=options.PATH, required=True, metavar="FILE", help="The JSON to write."
)
@options.graph
@options.no_graph
@options.model
@options.device
@options.precision
@options.limit
@options.ray
def predict(dataset: Path, output: Path, graph: Path | None, no_graph: bool, **rest: Any) -> None:
    """Answer every question of a dataset, into a file of {id: text}.

    DATASET is a SQuAD file, or rows with a question and a context as JSON Lines, CSV or Parquet.
    No answer is written as "". A question that fails is named and left out.
    """
    from tacitqa.api import evaluating

    run = evaluating.predict(dataset, output, graph=options.chosen_graph(graph, no_graph), **rest)
    warn(f"Wrote {len(run.texts):,} predictions to {output}")
    if run.failures:
        total = len(run.texts) + len(run.failures)
        raise TacitError(f"{len(run.failures):,} of {total:,} questions failed and were left out")


@click.command()
@click.argument("dataset", type=options.PATH)
@click.option(
    "--predictions",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="Score this file instead of answering. Repeat it to compare with the first.",
)
@click.option("--report", type=options.PATH, metavar="FILE.html", help="Write a page to browse.")
@click.option(
    "--compare",
    is_flag=True,
    help="Also run without the graph, as --report does, and pair the two.",
)
@click.option(
    "--sample", type=click.IntRange(min=1), metavar="N", help="Take N questions at random."
)
@click.option("--seed", type=int, default=0, metavar="S", help="The sample's seed; 0 by default.")
@options.limit
@options.graph
@options.no_graph
@options.model
@options.device
@options.precision
@options.ray
@options.as_json
def evaluate(dataset: Path, graph: Path | None, no_graph: bool, as_json: bool, **rest: Any) -> None:
    """Score answers to a dataset by official exact match and F1.

    On a file from `generate`, it also scores the base questions, with and without the graph.
    """
    from tacitqa.api import evaluating

    if rest["predictions"] and (graph or rest["model"] or rest["compare"] or rest["ray"]):
        raise click.UsageError(
            "--predictions are scored as they are, without --model, --graph, --compare or --ray."
        )
    evaluation = evaluating.evaluate(dataset, graph=options.chosen_graph(graph, no_graph), **rest)
    if as_json:
        print_json(evaluation.to_dict())
    else:
        _show(evaluation)
    for note in evaluation.notes:
        warn(f"Note: {note}")
    if rest["report"]:
        warn(f"Wrote the report to {rest['report']}")
    if evaluation.failures:
        raise TacitError(f"{len(evaluation.failures):,} of the questions failed")


def _show(evaluation: "Evaluation") -> None:
    from tacitqa.evaluation import summary

    # One system's scores are for checking against a leaderboard; a comparison has to fit the line.
    _print_table(summary.score_table(evaluation), 3 if len(evaluation.systems) == 1 else 1)
    if table := summary.level2_table(evaluation):
        _print_table(table, 1)
        click.echo(plain(summary.level2_sentence(evaluation)) + "\n")
    for name, value in evaluation.recipe.items():
        click.echo(f"{name}: {plain(value)}")


def _print_table(table: "Table", decimals: int) -> None:
    headings = [name.rpartition("\n") for name in table.header]
    rows = [[system for system, _, _ in headings], [measure for _, _, measure in headings]]
    rows += [[_text(cell, decimals) for cell in row] for row in table.rows]
    rows = [[plain(cell) for cell in row] for row in rows if any(row)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        cells = [first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]
        click.echo("  ".join(cells).rstrip())
    click.echo()


def _text(cell: "Cell", decimals: int) -> str:
    from tacitqa.evaluation.summary import bounds

    if isinstance(cell, tuple):
        return f"{cell.mean:+.1f} {bounds(cell)}"
    if isinstance(cell, float):
        return f"{cell:.{decimals}f}"
    return f"{cell:,}" if isinstance(cell, int) else cell
