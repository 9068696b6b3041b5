"""Indexes that are kept between runs, in a folder that only the user can read."""

import hashlib
import logging
import os
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tacitqa import home
from tacitqa.errors import StorageError
from tacitqa.qa.retrieval.files import File
from tacitqa.qa.retrieval.store import FORMAT, Store

_MOST_KEPT = 20


def kept_store(paths: Iterable[Path], files: Mapping[bytes, File]) -> Store | None:
    """The index of `paths`, brought up to date. None, with a warning, if it can't be written."""
    identity = (FORMAT, sorted({os.path.realpath(path) for path in paths}))
    name = hashlib.sha256(ascii(identity).encode()).hexdigest()[:20]
    target = home.cache_folder("indexes") / f"{name}.db"
    try:
        with home.writing(target):
            if target.exists() and (store := _if_current(target, files)):
                return store
            target.parent.mkdir(0o700, parents=True, exist_ok=True)
            with home.locked(target):
                return _updated(target, files)
    except (StorageError, sqlite3.OperationalError) as error:
        logging.getLogger(__name__).warning("The index will not be kept: %s", error)
        return None


def _if_current(target: Path, files: Mapping[bytes, File]) -> Store | None:
    store = Store(files, str(target))
    with suppress(sqlite3.DatabaseError):
        if store.is_current():
            return store
    store.close()
    return None


def _updated(target: Path, files: Mapping[bytes, File]) -> Store:
    is_new = not target.exists()
    target.touch(0o600)
    if is_new:
        _drop_oldest(target.parent)
    store = Store(files, str(target))
    try:
        store.update()
    except sqlite3.DatabaseError as error:
        store.close()
        if is_new or isinstance(error, sqlite3.OperationalError):
            raise
        target.unlink()  # damaged, and only a cache
        return _updated(target, files)
    return store


def _drop_oldest(folder: Path) -> None:
    with suppress(OSError):  # another process may be using or dropping one
        for index in sorted(folder.glob("*.db"), key=os.path.getmtime)[:-_MOST_KEPT]:
            index.unlink()
