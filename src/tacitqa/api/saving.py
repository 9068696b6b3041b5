"""The output file of a long job."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tacitqa import home
from tacitqa.errors import InputError


@contextmanager
def saving(output: Path | None, inputs: Iterable[object]) -> Iterator[Callable[[bytes], object]]:
    """Give a function that saves the result, having checked before the long work that it can."""
    if output is None:
        yield lambda content: None
        return
    output = Path(output)
    home.refuse_to_replace(output, [path for path in inputs if isinstance(path, Path)])
    if output.is_dir():
        raise InputError(f"{output} is a folder; name a file to write", "output")
    with home.atomic_path(output) as draft:
        draft.touch()
        draft.unlink()
        yield draft.write_bytes
