"""What the commands share for showing results, warnings and progress."""

import json
import logging
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from tacitqa.progress import Advance

if TYPE_CHECKING:
    from rich.progress import Progress

    from tacitqa.kg.triples import Triple

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_SECONDS_BETWEEN_LOG_LINES = 15


def plain(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal would obey."""
    return _CONTROL.sub("\ufffd", re.sub(r"\s+", " ", text))


def fact_line(fact: "Triple") -> str:
    triple = plain(f"({fact.subject}, {fact.relation}, {fact.object})")
    details = ", ".join(filter(None, [f"{fact.confidence:.2f}", fact.sense, *fact.sources]))
    return f"{triple} {click.style(plain(details), dim=True)}"


def print_json(value: Any) -> None:
    click.echo(json.dumps(value))


def warn(message: str) -> None:
    click.echo(plain(message), file=sys.stderr)


class WarningHandler(logging.Handler):
    """Shows what the library logs as single lines on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


class Bars:
    """Shows the library's progress: bars on a terminal, occasional lines in a log."""

    def __init__(self) -> None:
        self._bars: Progress | None = None

    @contextmanager
    def __call__(self, description: str, total: float | None) -> Iterator[Advance]:
        with (self._bar if sys.stderr.isatty() else _log_lines)(description, total) as advance:
            yield advance

    @contextmanager
    def _bar(self, description: str, total: float | None) -> Iterator[Advance]:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        bars = self._bars = self._bars or Progress(
            console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
        )
        task = bars.add_task(escape(plain(description)), total=total)
        bars.start()
        try:
            yield lambda amount: bars.advance(task, amount)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()


@contextmanager
def _log_lines(description: str, total: float | None) -> Iterator[Advance]:
    done, last_line = 0.0, time.monotonic()
    if total is None:
        warn(f"{description}...")

    def advance(amount: float) -> None:
        nonlocal done, last_line
        done += amount
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LOG_LINES:
            last_line = time.monotonic()
            warn(f"{description}: {done / total:.0%}" if total else f"{description}: {done:,.0f}")

    yield advance
