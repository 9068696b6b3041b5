"""The package's own word lists: an entry a line, with ` | ` between its fields."""

from pathlib import Path


def read_entries(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]
