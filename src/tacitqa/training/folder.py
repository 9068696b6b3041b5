"""A trained folder's manifest, which says what is in the folder and how it was made."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tacitqa.errors import InputError, ModelError
from tacitqa.training.job import Point

FORMAT = 1
MANIFEST = "tacitqa.json"


@dataclass(frozen=True)
class Manifest:
    """`system` names the kind of model, and `model` is what `--model` was given."""

    task: str
    system: str
    model: str
    settings: dict[str, Any]
    data: str
    rows: int
    left_out: dict[str, int]
    seconds: float
    curves: list[Point]

    def last(self, split: str) -> Point | None:
        return next((point for point in reversed(self.curves) if point.split == split), None)

    def to_dict(self) -> dict[str, Any]:
        curves = [point._asdict() for point in self.curves]
        return {"format": FORMAT, **asdict(self), "curves": curves}


def is_trained(model: str | Path) -> bool:
    return (Path(model).expanduser() / MANIFEST).is_file()


def write_manifest(manifest: Manifest, folder: Path) -> None:
    (folder / MANIFEST).write_bytes(json.dumps(manifest.to_dict(), indent=1).encode())


def read_manifest(folder: Path) -> Manifest:
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields.pop("format") > FORMAT:
            raise ModelError(f"{folder} was trained by a newer tacitqa; upgrade to use it")
        return Manifest(**fields | {"curves": [Point(**point) for point in fields["curves"]]})
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ModelError(f"{folder / MANIFEST} is damaged; train the model again") from error


def check_output(output: Path, overwrite: bool, inputs: list[Path | None]) -> None:
    """Only an earlier run's folder is ever replaced, and only when asked."""
    if not output.exists() or (output.is_dir() and not any(output.iterdir())):
        return
    if not is_trained(output):
        raise InputError(f"{output} exists and is not a trained folder; choose another", "output")
    if any(path and path.resolve().is_relative_to(output.resolve()) for path in inputs):
        raise InputError(f"{output} holds an input of this run; choose another output", "output")
    if not overwrite:
        raise InputError(f"{output} already exists; add --overwrite to replace it", "output")
