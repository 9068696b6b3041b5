"""What the builders share for reading large files that may hold bad lines."""

import gc
import hashlib
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tacitqa.errors import InputError
from tacitqa.formats.decoding import open_binary

logger = logging.getLogger(__name__)
_LINES_NAMED = 5


@dataclass
class Report:
    """How much of one file was used."""

    path: Path
    used: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    malformed: int = 0
    malformed_lines: list[int] = field(default_factory=list)

    def add_malformed(self, line: int) -> None:
        self.malformed += 1
        if len(self.malformed_lines) < _LINES_NAMED:
            self.malformed_lines.append(line)

    def finish(self, expected: str) -> None:
        """Refuse a file with nothing usable, and warn of malformed lines in any other."""
        places = ", ".join(map(str, self.malformed_lines))
        more = ", ..." if self.malformed > _LINES_NAMED else ""
        plural = "s" if self.malformed > 1 else ""
        bad = f"{self.malformed:,} malformed line{plural} (line{plural} {places}{more})"
        if not self.used:
            found = f"; {bad}" if self.malformed else ""
            raise InputError(f"{self.path}: nothing usable, expected {expected}{found}")
        if self.malformed:
            logger.warning("%s: passed over %s", self.path, bad)


def check_readable(paths: Iterable[Path]) -> None:
    """Find a mistyped name now, and not after the sources before it are built."""
    for path in paths:
        with open_binary(path):
            pass


def version_of(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:12]


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """For work that makes millions of objects and no cycles, where collecting only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
