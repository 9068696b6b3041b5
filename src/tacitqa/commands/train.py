"""The `train` and `describe` commands."""

from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import click

from tacitqa.commands import options
from tacitqa.commands.terminal import plain, print_json
from tacitqa.training.settings import SETTINGS
from tacitqa.training.systems import SYSTEMS

_BAR_WIDTH = 40
_MOST_BARS = 21

_task = click.argument("task", type=click.Choice(list(SYSTEMS)))
_file = click.argument("file", type=options.PATH)
_gold = click.option(
    "--gold", type=options.PATH, metavar="FILE", help="The answers, if they are in another file."
)


def _settings(command: Callable[..., None]) -> Callable[..., None]:
    for name, setting in reversed(SETTINGS.items()):
        flag = name.replace("_", "-")
        spelling = f"--{flag}/--no-{flag}" if setting.kind is bool else f"--{flag}"
        command = click.option(spelling, type=setting.kind, default=None, help=setting.help)(
            command
        )
    return command


@click.command()
@_task
@_file
@click.option(
    "--model", required=True, metavar="NAME", help="A checkpoint, a folder or an earlier system."
)
@click.option(
    "-o", "--output", required=True, type=options.PATH, metavar="FOLDER", help="Where to save it."
)
@_gold
@click.option("--validation", type=options.PATH, metavar="FILE", help="Rows to measure it on.")
@click.option("--validation-gold", type=options.PATH, metavar="FILE", help="Their answers.")
@click.option("--overwrite", is_flag=True, help="Replace FOLDER if it holds a trained model.")
@_settings
@options.limit
@options.graph
@options.device
@click.option(
    "--precision",
    type=click.Choice(["auto", "float32"]),
    default="auto",
    help="auto trains a checkpoint in bfloat16 where the hardware has it.",
)
@options.as_json
def train(output: Path, graph: Path | None, as_json: bool, **arguments: Any) -> None:
    """Fine-tune a checkpoint, or train one of the earlier systems.

    The earlier systems are ngram (comve-a, from any text), seq2seq (comve-c), lstm (babi), and
    xgboost, wordnet and bimpm (mnli). FOLDER then works as --model wherever TASK is served.
    If a run is interrupted, the same command resumes it.
    """
    from tacitqa.api import training
    from tacitqa.training.report import REPORT

    manifest = training.train(output=output, graph=graph or True, **arguments)
    if as_json:
        print_json(manifest.to_dict())
        return
    click.echo(f"Trained on {manifest.rows:,} rows in {manifest.seconds:,.0f} s.")
    for reason, count in manifest.left_out.items():
        click.echo(f"Left out {count:,} with {reason}.")
    for point in filter(None, map(manifest.last, ("train", "validation"))):
        click.echo(f"{point.split.title()}: accuracy {point.accuracy:.1f}, loss {point.loss:.3f}")
    click.echo(plain(f"Saved in {output}; the curves are in {output / REPORT}"))


@click.command()
@_task
@_file
@_gold
@click.option(
    "--report", type=options.PATH, metavar="FILE.html", help="Also write a page of plots."
)
@options.limit
@options.as_json
def describe(as_json: bool, **arguments: Any) -> None:
    """Count a file's rows, labels, duplicates and lengths."""
    from tacitqa.api import training

    found = training.describe(**arguments)
    if as_json:
        print_json(found.to_dict())
        return
    click.echo(f"Rows: {found.rows:,} ({found.unlabelled:,} unlabelled)")
    click.echo(f"Duplicates: {found.duplicates:,} ({found.conflicts:,} with other gold)")
    click.echo("Empty fields: " + ", ".join(f"{name} {n:,}" for name, n in found.empty.items()))
    _plot("Labels", found.labels)
    _plot("Genres", found.genres)
    for name, lengths in found.lengths.items():
        summary = f"median {lengths.median}, mean {lengths.mean}, longest {lengths.longest}"
        _plot(f"Words in the {name}: {summary}", lengths.histogram)


def _plot(title: str, counts: Mapping[str, int]) -> None:
    if not counts:
        return
    click.echo(f"\n{title}")
    shown = [(plain(name)[:30], count) for name, count in islice(counts.items(), _MOST_BARS)]
    width, most = max(len(name) for name, _ in shown), max(counts.values())
    for name, count in shown:
        bar = "#" * round(_BAR_WIDTH * count / most)
        click.echo(f"  {name:>{width}} {count:>7,} {bar}".rstrip())
    if len(counts) > len(shown):
        click.echo(f"  and {len(counts) - len(shown):,} more")
