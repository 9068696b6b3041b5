"""The one way to get a runnable model: found, converted and checked on first use, then cached."""

import hashlib
import re
import shutil
import threading
from pathlib import Path

from tacitqa import home, progress
from tacitqa.errors import InputError, ModelError
from tacitqa.models.checkpoints import find_checkpoint, first_line
from tacitqa.models.head import Head, Network

# Raise this when the files of a conversion change meaning.
_FORMAT = 2
# torch's exporter keeps global state.
_converting = threading.Lock()


class Model:
    """A checkpoint used through `head`. Making one is instant; `load` does the work, once."""

    def __init__(
        self, model: str | Path, head: Head, device: str = "auto", precision: str = "auto"
    ) -> None:
        if device not in ("auto", "cpu", "cuda"):
            raise InputError(f"device must be auto, cpu or cuda, not '{device}'", "device")
        if precision not in ("auto", "float32"):
            raise InputError(f"precision must be auto or float32, not '{precision}'", "precision")
        self.name = str(model)
        self._checkpoint = find_checkpoint(model)
        self._head = head
        self._device = device
        self._precision = precision
        self._loading = threading.Lock()
        self._network: Network | None = None

    def load(self) -> Network:
        with self._loading:
            if self._network is None:
                on_cuda = choose_device(self._device) == "cuda"
                self._network = self._load_on_cuda() if on_cuda else self._load_on_cpu()
            return self._network

    def prepare(self) -> None:
        """Fetch and convert it for a CPU now, if that is still to do, without loading it."""
        if not (folder := self._conversion_folder()).is_dir():
            self._convert(folder)

    def _load_on_cuda(self) -> Network:
        from tacitqa.models.torch_network import load_checked

        with progress.step(f"Loading {self.name}"):
            return load_checked(self._checkpoint, self._head, "cuda", self._precision)

    def _load_on_cpu(self) -> Network:
        from tacitqa.models.onnx_network import OnnxNetwork

        self.prepare()
        folder = self._conversion_folder()
        try:
            return OnnxNetwork(folder, self._head)
        except Exception as error:
            raise ModelError(
                f"the converted copy of {self.name} is damaged; delete {folder} and it is made "
                f"again ({first_line(error)})"
            ) from error

    def _conversion_folder(self) -> Path:
        """One folder for each use of a model, holding its latest version alone."""
        source = str(self._checkpoint.local or self._checkpoint.name)
        label = re.sub(r"[^\w.-]", "_", Path(source).name)[:40]
        use = f"{label}-{self._head.name}-{self._precision}-{_digest(source)}"
        version = _digest(f"{_FORMAT} {self._head.version} {self._checkpoint.version()}")
        return home.cache_folder("models") / use / version

    def _convert(self, folder: Path) -> None:
        # A wrong name fails here, before anything is written or torch is imported.
        self._checkpoint.folder()
        precisions = self._head.precisions if self._precision == "auto" else ()
        with (
            progress.step(f"Preparing {self.name} (first use only)"),
            _converting,
            home.locked(folder.parent),
        ):
            if folder.is_dir():
                return
            from tacitqa.models.conversion import convert

            # Older versions, and whatever a killed conversion left.
            shutil.rmtree(folder.parent, ignore_errors=True)
            with home.atomic_path(folder) as draft:
                convert(self._checkpoint, self._head, precisions, draft)


def choose_device(device: str) -> str:
    """Resolve "auto". torch takes seconds to import, so it is asked only if there is a driver."""
    if device == "cpu" or (device == "auto" and not shutil.which("nvidia-smi")):
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if device == "cuda":
        raise ModelError("the device cuda was asked for, but torch finds no CUDA device")
    return "cpu"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
