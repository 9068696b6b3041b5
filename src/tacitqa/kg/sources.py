"""Titles, licences and official addresses of the sources, from data/sources.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from tacitqa.kg.store import SourceRecord


@cache
def catalog() -> dict[str, dict[str, str]]:
    listed = Path(__file__).parents[1] / "data" / "sources.toml"
    return tomllib.loads(listed.read_text(encoding="utf-8"))


def describe(record: SourceRecord) -> dict[str, Any]:
    listed = catalog()[record.name]
    return {
        "name": record.name,
        "title": listed["title"],
        "license": listed["license"],
        "version": record.version,
        "files": record.files,
        "statements": sum(record.counts.values()),
        "relations": record.counts,
    }
