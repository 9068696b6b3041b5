"""Which files a list of paths stands for."""

import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tacitqa.errors import InputError

# Besides dot files: Office's lock files, and what Windows and macOS leave in folders.
_HIDDEN_PREFIXES = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True, slots=True)
class File:
    """`path` is as the caller spelled it. `version` changes whenever the content may have."""

    path: Path
    size: int
    version: str


@dataclass
class Listing:
    """`files` is keyed by real path, so a file reached twice is read once."""

    files: dict[bytes, File] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)


def list_files(paths: Iterable[Path]) -> Listing:
    """Named files, and those in named folders but hidden ones and links."""
    listing = Listing()
    for path in paths:
        try:
            status = path.stat()
        except FileNotFoundError:
            raise InputError(f"{path}: no such file or folder", "articles") from None
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}", "articles") from error
        real = os.path.realpath(path)
        found = [(path, real, status)]
        if stat.S_ISDIR(status.st_mode):
            found = list(_walk(path, real, listing.skipped))
        for name, real_name, its in found:
            version = f"{its.st_size} {its.st_mtime_ns} {its.st_ctime_ns}"
            listing.files.setdefault(os.fsencode(real_name), File(name, its.st_size, version))
    return listing


def _walk(root: Path, real: str, skipped: list[str]) -> Iterator[tuple[Path, str, os.stat_result]]:
    """Links are never followed: what one leads to is outside, hidden, or found by its own name."""
    folders = [(root, real)]
    while folders:
        folder, real_folder = folders.pop(0)
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            skipped.append(f"{folder}: {error.strerror}")
            continue
        for entry in entries:
            if entry.name.startswith(_HIDDEN_PREFIXES):
                continue
            path, real_path = folder / entry.name, f"{real_folder}{os.sep}{entry.name}"
            try:
                if entry.is_dir(follow_symlinks=False):
                    folders.append((path, real_path))
                elif entry.is_file(follow_symlinks=False):
                    yield path, real_path, entry.stat()
            except OSError as error:
                skipped.append(f"{path}: {error.strerror}")
