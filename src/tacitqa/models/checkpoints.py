"""Where a model's own files are: a local folder, the Hugging Face cache, or the Hub."""

import difflib
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tacitqa import progress
from tacitqa.errors import ModelError

_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
# No *.py: code that comes with a model is never fetched, let alone run.
_SMALL_FILES = ["*.json", "*.txt", "*.model"]
_WEIGHT_FILES = ["model*.safetensors", "pytorch_model*.bin"]
_VOCABULARY_FILES = ["tokenizer.json", "vocab.*", "*.model"]


@dataclass(frozen=True)
class Checkpoint:
    """A model as the user named it. `local` is its folder, unless the name is one on the Hub."""

    name: str
    local: Path | None

    def version(self) -> str:
        """Changes whenever a local folder's files do. A Hub name stays as first downloaded."""
        if self.local is None:
            return ""
        files = sorted(file for file in self.local.iterdir() if file.is_file())
        return repr([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])

    def folder(self) -> Path:
        """The model's files, downloaded only if this machine lacks them."""
        folder = self.local or _cached(self.name) or _download(self.name)
        if missing := _missing_from(folder):
            raise ModelError(f"{self.name} is not a complete model: it has no {missing}")
        return folder

    def config(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self.folder() / "config.json").read_bytes()))
        except (OSError, TypeError, ValueError) as error:
            raise ModelError(f"cannot read the config.json of {self.name}: {error}") from error


def find_checkpoint(model: str | Path) -> Checkpoint:
    """Tell a folder from a Hub name, without touching the network."""
    try:
        path = Path(model).expanduser()
        is_folder = bool(str(model)) and path.is_dir()
    except (OSError, RuntimeError) as error:
        raise ModelError(f"cannot open the model folder '{model}': {error}") from error
    if is_folder:
        return Checkpoint(str(model), path.resolve())
    if isinstance(model, Path) or not _HUB_NAME.fullmatch(model) or path.exists():
        raise ModelError(f"there is no model folder '{model}'")
    if meant := _similar_model_folder(path):
        raise ModelError(f"there is no model folder '{model}'; did you mean '{meant}'?")
    if path.parent != Path() and path.parent.is_dir() and not _cached(model):
        raise ModelError(f"there is no model folder '{model}'")
    return Checkpoint(model, None)


def _similar_model_folder(path: Path) -> str | None:
    folders = [config.parent.as_posix() for config in path.parent.glob("*/config.json")]
    return next(iter(difflib.get_close_matches(path.as_posix(), folders, cutoff=0.85)), None)


def _missing_from(folder: Path) -> str | None:
    if not (folder / "config.json").is_file():
        return "config.json"
    if not _holds(folder, _WEIGHT_FILES):
        return "weights"
    if not _holds(folder, _VOCABULARY_FILES):
        return "tokenizer"
    return None


def _holds(folder: Path, patterns: list[str]) -> bool:
    return any(any(folder.glob(pattern)) for pattern in patterns)


def _has_every_shard(folder: Path) -> bool:
    indexes = [json.loads(index.read_bytes()) for index in folder.glob("*.index.json")]
    return not indexes or any(
        all((folder / shard).is_file() for shard in index["weight_map"].values())
        for index in indexes
    )


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    with suppress(ValueError):
        if isinstance(config := try_to_load_from_cache(name, "config.json"), str):
            folder = Path(config).parent
            if not _missing_from(folder) and _has_every_shard(folder):
                return folder
    return None


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import RepositoryNotFoundError

    try:
        with progress.step(f"Downloading {name}"):
            # Weights come last, so a download that was cut short is not taken as complete.
            folder = Path(snapshot_download(name, allow_patterns=_SMALL_FILES))
            for weights in _WEIGHT_FILES:
                snapshot_download(name, allow_patterns=[weights])
                if _holds(folder, [weights]):
                    break
    except RepositoryNotFoundError as error:
        raise ModelError(f"'{name}' is neither a folder nor a model on Hugging Face") from error
    except Exception as error:
        raise ModelError(
            f"'{name}' is not a folder, and it cannot be downloaded: {first_line(error)}"
        ) from error
    return folder


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
