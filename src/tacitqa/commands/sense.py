"""`sense`: judge, explain and reason about everyday statements."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tacitqa import sense as library
from tacitqa.commands import options
from tacitqa.commands.terminal import fact_line, plain, print_json, warn
from tacitqa.errors import TacitError
from tacitqa.formats.tasks import TASKS

if TYPE_CHECKING:
    from tacitqa.sense.results import Choice, Verdict

_task = click.argument("task", type=click.Choice(list(TASKS)))
_file = click.argument("file", type=options.PATH)


def _with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that stand for the arguments of `Sense`."""

    @options.graph
    @options.no_graph
    @options.model
    @options.device
    @options.precision
    @wraps(command)
    def run(graph: Path | None, no_graph: bool, **rest: Any) -> None:
        command(graph=options.chosen_graph(graph, no_graph), **rest)

    return run


@click.group()
def sense() -> None:
    """Judge, explain and reason about everyday statements.

    The default models are a 3.9 GB download on first use; --model google/flan-t5-base is 1 GB.
    """


@sense.command()
@click.argument("statement")
@options.as_json
@_with_settings
def check(statement: str, as_json: bool, **settings: Any) -> None:
    """Say whether one statement makes sense."""
    verdict = library.check(statement, **settings)
    _show(verdict, as_json, [_verdict_line(verdict)])


@sense.command()
@click.argument("first")
@click.argument("second")
@options.as_json
@_with_settings
def compare(first: str, second: str, as_json: bool, **settings: Any) -> None:
    """Say which of two statements is against common sense."""
    result = library.compare(first, second, **settings)
    chance = result.probabilities[result.nonsense]
    _show(result, as_json, [f"Against common sense ({chance:.2f}): {result.statement}"])


@sense.command()
@click.argument("statement")
@click.option("--option", "given", multiple=True, metavar="TEXT", help="A reason to choose from.")
@options.as_json
@_with_settings
def explain(statement: str, given: tuple[str, ...], as_json: bool, **settings: Any) -> None:
    """Say why a statement is against common sense.

    With two or more --option, pick the best of them; otherwise write up to three reasons.
    """
    _need_several(given)
    result = library.explain(statement, given, **settings)
    if given:
        lines = [_choice_line(result)]
    elif result.makes_sense:
        lines = [f"{_verdict_line(result)}; there is nothing to explain."]
    else:
        lines = [f"{number}. {reason}" for number, reason in enumerate(result.reasons, 1)]
    _show(result, as_json, lines or ["No reason was found."])


@sense.command()
@click.argument("premise")
@click.argument("hypothesis")
@options.as_json
@_with_settings
def entail(premise: str, hypothesis: str, as_json: bool, **settings: Any) -> None:
    """Say whether a premise entails a hypothesis, or contradicts it."""
    result = library.entail(premise, hypothesis, **settings)
    ranked = sorted(result.probabilities.items(), key=lambda pair: -pair[1])
    best, *others = (f"{label} ({chance:.2f})" for label, chance in ranked)
    _show(result, as_json, [best, f"Less likely: {', '.join(others)}"])


@sense.command()
@click.argument("context")
@click.argument("question")
@click.option(
    "--option", "given", multiple=True, required=True, metavar="TEXT", help="A possible answer."
)
@options.as_json
@_with_settings
def choose(
    context: str, question: str, given: tuple[str, ...], as_json: bool, **settings: Any
) -> None:
    """Pick the best answer to a question about a social situation."""
    _need_several(given)
    result = library.choose(context, question, given, **settings)
    _show(result, as_json, [_choice_line(result)])


@sense.command()
@_task
@_file
@click.option(
    "-o", "--output", type=options.PATH, required=True, metavar="FILE", help="The labels to write."
)
@options.limit
@_with_settings
def predict(task: str, file: Path, output: Path, **settings: Any) -> None:
    """Predict every row of a task's file.

    The output has one label a line, or as a .csv, ComVE's id,label. A row that fails is named,
    and its label is left empty.
    """
    predictions = library.predict(task, file, output, **settings)
    warn(f"Wrote {len(predictions):,} lines to {output}")
    _end_with(sum(bool(prediction.error) for prediction in predictions), len(predictions))


@sense.command()
@_task
@_file
@click.option(
    "--gold", type=options.PATH, metavar="FILE", help="The answers, unless in or beside FILE."
)
@click.option("--report", type=options.PATH, metavar="FILE.html", help="Write a page to browse.")
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Take N rows at random.")
@click.option("--seed", type=int, default=0, metavar="S", help="The sample's seed; 0 by default.")
@options.limit
@options.as_json
@_with_settings
def evaluate(task: str, file: Path, as_json: bool, **settings: Any) -> None:
    """Score a task's file by its official metric, beside the trivial baseline."""
    evaluation = library.evaluate(task, file, **settings)
    if as_json:
        print_json(evaluation.to_dict())
    else:
        for name, value in (evaluation.figures() | evaluation.recipe).items():
            click.echo(plain(f"{name}: {value}"))
    if settings["report"]:
        warn(f"Wrote the report to {settings['report']}")
    _end_with(evaluation.scores.failed, evaluation.scores.count)


def _need_several(given: tuple[str, ...]) -> None:
    if len(given) == 1:
        raise click.UsageError("Give --option at least twice.")


def _end_with(failed: int, total: int) -> None:
    if failed:
        raise TacitError(f"{failed:,} of {total:,} rows failed")


def _verdict_line(verdict: "Verdict") -> str:
    if verdict.makes_sense:
        return f"Makes sense ({verdict.probability:.2f})"
    return f"Against common sense ({1 - verdict.probability:.2f})"


def _choice_line(choice: "Choice") -> str:
    return f"{choice.label} ({choice.probabilities[choice.index]:.2f}): {choice.answer}"


def _show(result: Any, as_json: bool, lines: Iterable[str]) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    for line in lines:
        click.echo(plain(line))
    for fact in result.facts:
        click.echo(f"  {fact_line(fact)}")
