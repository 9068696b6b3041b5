"""`tacitqa ask`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tacitqa.commands import options
from tacitqa.commands.terminal import fact_line, plain, print_json, warn
from tacitqa.errors import InputError

if TYPE_CHECKING:
    from tacitqa.api.asking import Library
    from tacitqa.qa.answer import Answer, Evidence
    from tacitqa.qa.retrieval import Article

_STANDARD_INPUT = "-"
_SHOWN_AROUND = 160
_ORIGINS = {"text": "from the text", "attribute": "typical, not stated", "yes_no": "yes or no"}


@click.command()
@click.argument("arguments", nargs=-1, metavar="[QUESTION] [PATH]...")
@click.option("--text", "texts", multiple=True, metavar="TEXT", help="An article, given directly.")
@click.option("--questions", type=options.PATH, metavar="FILE", help="Ask each line of this file.")
@click.option("--interactive", is_flag=True, help="Ask each line that is typed.")
@click.option("--top-k", type=click.IntRange(min=1), default=1, metavar="N", help="Show N answers.")
@click.option(
    "--min-score", type=click.FloatRange(0, 1), metavar="X", help="Give no answer below X."
)
@options.as_json
@options.graph
@options.no_graph
@options.model
@options.device
@options.precision
def ask(
    arguments: tuple[str, ...],
    texts: tuple[str, ...],
    questions: Path | None,
    interactive: bool,
    top_k: int,
    min_score: float | None,
    as_json: bool,
    graph: Path | None,
    no_graph: bool,
    model: str | None,
    device: str,
    precision: str,
) -> None:
    """Answer a question about files, folders or text.

    PATH is a file, a folder, or - for standard input. With no article, the graph answers alone.
    With --questions or --interactive, give only paths.
    """
    from tacitqa.api.asking import Answerer
    from tacitqa.formats.questions import read_questions

    is_single = not (questions or interactive)
    if questions and interactive:
        raise click.UsageError("--questions and --interactive cannot be used together.")
    if is_single and not arguments:
        raise click.UsageError("Give a QUESTION, --questions FILE or --interactive.")
    paths = arguments[1:] if is_single else arguments
    if interactive and _STANDARD_INPUT in paths:
        raise click.UsageError(
            "--interactive reads questions from standard input, so - cannot be a PATH."
        )
    listed = read_questions(questions) if questions else []
    chosen = options.chosen_graph(graph, no_graph)
    answerer = Answerer(
        model, graph=chosen, device=device, precision=precision, min_score=min_score
    )
    library = answerer.index(*texts, *_articles(paths))
    for skipped in library.skipped:
        warn(f"skipped {skipped}")
    if is_single:
        _show(library.ask(arguments[0], top_k=top_k), as_json)
    elif not _ask_each(library, _typed() if interactive else listed, top_k, as_json, interactive):
        sys.exit(1)


def _articles(paths: Iterable[str]) -> Iterator["Article"]:
    from tacitqa.formats.documents import read_stream

    for path in dict.fromkeys(paths):
        yield from read_stream(sys.stdin.buffer) if path == _STANDARD_INPUT else [Path(path)]


def _typed() -> Iterator[str]:
    while True:
        if sys.stdin.isatty():
            click.echo("? ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            return
        if line.strip():
            yield line.strip()


def _ask_each(
    library: "Library", questions: Iterable[str], top_k: int, as_json: bool, interactive: bool
) -> bool:
    """Whether every question could be asked. One that can't is named, and the rest go on."""
    from tacitqa.parallel import ordered_map

    def attempt(question: str) -> "Answer | InputError":
        try:
            return library.ask(question, top_k=top_k)
        except InputError as error:
            return error

    results = map(attempt, questions) if interactive else ordered_map(lambda: attempt, questions)
    all_asked = True
    for number, result in enumerate(results, 1):
        if isinstance(result, InputError):
            warn(f"error: question {number}: {result}")
            all_asked = False
            continue
        if not (as_json or interactive):
            click.echo(("\n" if number > 1 else "") + plain(result.question))
        _show(result, as_json)
    return all_asked


def _show(answer: "Answer", as_json: bool) -> None:
    if as_json:
        print_json(answer.to_dict())
    else:
        click.echo("\n".join(answer_lines(answer)))


def answer_lines(answer: "Answer", lead: str = "") -> Iterator[str]:
    """The answer, the sentence with its span marked, and the facts used."""
    if answer.text is None:
        yield f"{click.style('No answer', bold=True)} ({plain(answer.reason or '')})"
    else:
        origin = _ORIGINS.get(answer.kind, f"by {answer.kind}")
        text = click.style(plain(answer.text), bold=True)
        yield f"{lead}{text} ({origin}; score {answer.score:.2f})"
    if answer.evidence:
        yield f"  {_marked(answer.evidence)}"
    for fact in answer.facts:
        yield f"  {fact_line(fact)}"
    for other in answer.alternatives:
        if answer.text is None:
            yield f"  best guess: {plain(other.text or '')} (score {other.score:.2f})"
        else:
            yield from answer_lines(other, "or ")


def _marked(evidence: "Evidence") -> str:
    start = evidence.start - evidence.sentence_start
    before, after = evidence.sentence[:start], evidence.sentence[start + len(evidence.text) :]
    before = "..." * (len(before) > _SHOWN_AROUND) + before[-_SHOWN_AROUND:]
    after = after[:_SHOWN_AROUND] + "..." * (len(after) > _SHOWN_AROUND)
    span = click.style(f"[{plain(evidence.text)}]", fg="green")
    place = ", ".join(
        filter(None, [evidence.source, f"page {evidence.page}" if evidence.page else None])
    )
    return f"{plain(before)}{span}{plain(after)}" + (
        click.style(f" ({plain(place)})", dim=True) if place else ""
    )
