"""The data folder, and writing files so that a failure never leaves half of one."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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
    """
    # Resolved, so that a link is written through and not replaced.
    destination = target.resolve()
    draft = destination.with_name(f".{destination.name}.{secrets.token_hex(4)}.part")
    with writing(target):
        if destination.exists() and not (destination.is_file() or destination.is_dir()):
            raise StorageError(f"cannot write {target}: it is not a regular file")
        destination.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            _flush(draft)
            if destination.is_file():
                shutil.copymode(destination, draft)
            elif destination.is_dir() and draft.is_dir():
                destination.rmdir()
            draft.replace(destination)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            with suppress(OSError):
                draft.unlink()


def write_text(target: Path, text: str) -> None:
    """Write `text` as UTF-8, all of it or nothing."""
    with atomic_path(target) as draft:
        draft.write_bytes(text.encode())


@contextmanager
def locked(target: Path) -> Iterator[None]:
    """Let one process at a time make or update `target`."""
    from filelock import FileLock

    lock = FileLock(target.with_name(f".{target.name}.lock"))
    with writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def refuse_to_replace(output: Path, inputs: Iterable[Path | None]) -> None:
    """Stop a command from writing over one of its own inputs."""
    for path in inputs:
        if path is not None and path.exists() and output.exists() and output.samefile(path):
            raise InputError(f"{output} is also an input; choose another output", "output")


def _flush(path: Path) -> None:
    for file in path.rglob("*") if path.is_dir() else [path]:
        if file.is_file():
            with file.open("r+b") as stream:
                os.fsync(stream.fileno())
