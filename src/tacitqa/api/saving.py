"""The output file of a long job."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tacitqa import home
from tacitqa.errors import InputError
from tacitqa.kg.store import own_facts_file


def check_output(output: Path, inputs: Iterable[object]) -> None:
    """Refuse a folder, one of the `inputs` that are paths, or the facts kept beside a graph."""
    files = [path for path in inputs if isinstance(path, Path)]
    home.refuse_to_replace(output, [*files, *map(own_facts_file, filter(Path.is_file, files))])
    if output.is_dir():
        raise InputError(f"{output} is a folder; name a file to write", "output")


@contextmanager
def saving(output: Path | None, inputs: Iterable[object]) -> Iterator[Callable[[bytes], object]]:
    """Give a function that saves the result, having checked before the long work that it can."""
    if output is None:
        yield lambda content: None
        return
    check_output(Path(output), inputs)
    with home.atomic_path(Path(output)) as draft:
        yield draft.write_bytes
