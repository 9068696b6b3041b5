"""The `tacitqa` command: finds each subcommand, and turns errors into exit codes."""

import logging
import sys
from importlib import import_module
from typing import Any

import click

from tacitqa import __version__, progress
from tacitqa.commands.terminal import Bars, WarningHandler, warn
from tacitqa.errors import TacitError

# Section of the help -> command -> its module in `commands`, imported only when needed.
SECTIONS = {
    "Main commands": {
        "ask": "ask",
        "build": "graph",
        "lookup": "graph",
        "generate": "generate",
        "export": "graph",
    },
    "Explore": {"serve": "serve", "path": "graph", "info": "graph", "cache": "cache"},
    "Measure and train": {
        "predict": "evaluate",
        "evaluate": "evaluate",
        "train": "train",
        "describe": "train",
    },
    "Judge statements": {"sense": "sense"},
}
_MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        return getattr(import_module(f"tacitqa.commands.{_MODULES[cmd_name]}"), cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(title):
                formatter.write_dl(
                    [(name, cmd.get_short_help_str(70)) for name, cmd in commands.items() if cmd]
                )

    def main(self, *args: Any, **options: Any) -> Any:
        logger, handler = logging.getLogger("tacitqa"), WarningHandler()
        logger.addHandler(handler)
        try:
            with progress.listening(Bars()):
                return super().main(*args, **options)
        except (TacitError, OSError) as error:
            warn(f"error: {_cause(error)}")
            sys.exit(1)
        finally:
            logger.removeHandler(handler)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tacitqa")
def cli() -> None:
    """Answer questions about what a text leaves unsaid, through a commonsense graph."""
