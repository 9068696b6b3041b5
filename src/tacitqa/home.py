"""The data folder, and writing files so that a failure never leaves half of one."""

import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from tacitqa.errors import InputError, StorageError


def home() -> Path:
    """Where graphs, downloads and caches live. It is made when something is first written."""
    if chosen := os.environ.get("TACITQA_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tacitqa", appauthor=False)


def cache_folder(name: str) -> Path:
    """A folder of things that can be deleted and made again, such as converted models."""
    return home() / "cache" / name


@contextmanager
def writing(target: Path) -> Iterator[None]:
    """Turn a full disk, a read-only folder and the like into one line about `target`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StorageError(f"cannot write {target}: {error.strerror or error}") from error


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Give a new path beside `target`, and move it into place only if the block succeeds.

    The block may make a file or a folder there. A folder can only replace an empty one.
    Writers of one target take turns, and each clears away what a killed one left.
    """
    with writing(target):
        if target.exists() and not (target.is_file() or target.is_dir()):
            raise StorageError(f"cannot write {target}: it is not a regular file")
        if target.is_file() and not os.access(target, os.W_OK):
            raise StorageError(f"cannot write {target}: it is read-only")
        destination = _followed(target)
        draft = destination.with_name(f".{destination.name}.part")
        with _holding(draft.with_name(f"{draft.name}.lock"), target):
            _remove(draft)
            try:
                yield draft
                _flush(draft)
                if destination.is_file():
                    shutil.copymode(destination, draft)
                elif destination.is_dir() and draft.is_dir():
                    destination.rmdir()
                draft.replace(destination)
            finally:
                _remove(draft)


def write_text(target: Path, text: str) -> None:
    """Write `text` as UTF-8, all of it or nothing."""
    with atomic_path(target) as draft:
        draft.write_bytes(text.encode())


def locked(target: Path) -> AbstractContextManager[None]:
    """Let one process at a time make or update `target`."""
    destination = _followed(target)
    return _holding(destination.with_name(f".{destination.name}.lock"), target)


def refuse_to_replace(output: Path, inputs: Iterable[Path | None]) -> None:
    """Stop a command from writing over one of its own inputs."""
    for path in inputs:
        if path is not None and path.exists() and output.exists() and output.samefile(path):
            raise InputError(f"{output} is also an input; choose another output", "output")


def _followed(target: Path) -> Path:
    """Where `target` leads, so that a link is written through and not replaced."""
    destination = Path(os.path.realpath(target))
    if not destination.name:
        raise StorageError(f"cannot write {target}: it is a folder")
    return destination


@contextmanager
def _holding(lock_file: Path, target: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    with writing(target):
        try:
            lock_file.parent.mkdir(parents=True, exist_ok=True)
        except FileExistsError as error:
            raise StorageError(f"cannot write {target}: {error.filename} is a file") from error
        try:
            lock.acquire(blocking=False)
        except Timeout:
            logging.getLogger(__name__).warning("Waiting for another run to write %s...", target)
            lock.acquire()
    try:
        yield
    finally:
        # Safe while it is held: filelock tries again when it finds that it locked a deleted file.
        _remove(lock_file)
        lock.release()


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def _flush(path: Path) -> None:
    for file in path.rglob("*") if path.is_dir() else [path]:
        if file.is_file():
            with file.open("r+b") as stream:
                os.fsync(stream.fileno())
