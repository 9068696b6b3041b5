"""Words that change what is typical of a thing: burnt toast, iced coffee, melted snow."""

from functools import cache
from pathlib import Path

UNKNOWN = "unknown"


@cache
def modifiers() -> dict[str, dict[str, str]]:
    """For each word, the value it gives some relations, or UNKNOWN if it just unsettles one."""
    table = {}
    listed = (Path(__file__).parents[1] / "data" / "modifiers.txt").read_text(encoding="utf-8")
    for line in listed.splitlines():
        if line and not line.startswith("#"):
            names, *changes = line.split(" | ")
            for name in names.split(", "):
                table[name] = dict(change.split(": ") for change in changes)
    return table
