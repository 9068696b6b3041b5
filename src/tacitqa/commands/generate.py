"""`tacitqa generate`."""

from pathlib import Path
from typing import Any

import click

from tacitqa.commands import options
from tacitqa.commands.terminal import plain, print_json
from tacitqa.datasets.rows import KINDS


@click.command()
@click.argument("dataset", type=options.PATH)
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    required=True,
    metavar="FILE",
    help="Ends in .json (SQuAD's layout), .jsonl, .csv or .parquet.",
)
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(KINDS),
    multiple=True,
    help="Make only this kind of question; may be repeated.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Chooses among the variants.")
@click.option("--with-base", is_flag=True, help="Add each original question, as kind 'base'.")
@options.graph
@options.limit
@options.device
@options.precision
@options.ray
@options.as_json
def generate(dataset: Path, output: Path, graph: Path | None, as_json: bool, **rest: Any) -> None:
    """Make level-2 questions from a SQuAD-style dataset.

    Questions are reworded with synonyms and definitions, or made to ask for an attribute that the
    passage leaves unsaid. A dataset card is written beside the output.
    """
    from tacitqa.api.generating import generate_file

    tally = generate_file(dataset, output, graph=graph or True, **rest)
    if as_json:
        print_json({"output": str(output)} | tally.to_dict())
        return
    click.echo(
        plain(f"Wrote {tally.rows.total():,} rows from {tally.read:,} questions to {output}")
    )
    for kind in ("base", *KINDS):
        if kind in tally.rows or kind in tally.skips:
            click.echo(f"{kind}: {tally.rows[kind]:,}")
        for reason, count in tally.skips[kind].most_common() if kind in tally.skips else ():
            click.echo(f"  {count:>7,} skipped: {reason}")
