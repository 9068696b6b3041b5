"""Words that change what is typical of a thing: burnt toast, iced coffee, melted snow."""

from functools import cache
from pathlib import Path

from tacitqa.formats.entries import read_entries

UNKNOWN = "unknown"


@cache
def modifiers() -> dict[str, dict[str, str]]:
    """For each word, the value it gives some relations, or UNKNOWN if it just unsettles one."""
    table = {}
    for names, *changes in read_entries(Path(__file__).parents[1] / "data" / "modifiers.txt"):
        for name in names.split(", "):
            table[name] = dict(change.split(": ") for change in changes)
    return table
