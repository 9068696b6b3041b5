"""Convert a checkpoint to ONNX, keeping the fastest precision that agrees with the float model."""

import io
import json
import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch

from tacitqa.errors import ModelError
from tacitqa.models.checkpoints import Checkpoint, first_line
from tacitqa.models.head import Head, Inputs
from tacitqa.models.onnx_network import OnnxNetwork
from tacitqa.models.onnx_writer import write_graph
from tacitqa.models.torch_network import TorchNetwork

logger = logging.getLogger(__name__)


def convert(checkpoint: Checkpoint, head: Head, precisions: Sequence[str], folder: Path) -> None:
    """Fill the new `folder` with all that `OnnxNetwork` needs. Float32 is the last resort."""
    reference = _Reference(checkpoint, head)
    parts = {**head.parts, **head.shortcuts}
    try:
        with _watching_linear_layers(reference.module) as peaks:
            expected = head.trial(reference)
        traced = {
            name: _Part(reference.module, parts[name], example).trace()
            for name, example in reference.examples.items()
        }
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(f"cannot convert {checkpoint.name}: {first_line(error)}") from error
    weights = {
        f"model.{name}": tensor.numpy() for name, tensor in reference.module.state_dict().items()
    }
    folder.mkdir()
    (folder / "tokenizer.json").write_bytes(reference.tokenizer.to_str().encode())
    for precision in (*precisions, "float32"):
        for name, graph in traced.items():
            write_graph(graph, weights, peaks, precision, folder / f"{name}.onnx")
        config = reference.config | {"precision": precision}
        (folder / "config.json").write_bytes(json.dumps(config).encode())
        if _passes(folder, head, expected):
            if precisions and precision == "float32":
                logger.warning("%s is not accurate in int8, so it runs in float32", checkpoint.name)
            return
    raise ModelError(f"cannot convert {checkpoint.name}: the result disagrees with the original")


def _passes(folder: Path, head: Head, expected: list[np.ndarray]) -> bool:
    try:
        return head.agrees(expected, head.trial(OnnxNetwork(folder, head)))
    # ONNX Runtime's errors share no base class.
    except Exception:
        logger.debug("a conversion does not run", exc_info=True)
        return False


@contextmanager
def _watching_linear_layers(model: Any) -> Iterator[dict[str, np.ndarray]]:
    """Record the largest value that enters each channel of each linear layer."""
    peaks: dict[str, np.ndarray] = {}

    def record(name: str, _layer: Any, inputs: tuple[Any, ...]) -> None:
        peak = inputs[0].abs().flatten(0, -2).amax(0).numpy()
        peaks[name] = np.maximum(peak, peaks.get(name, peak))

    with ExitStack() as hooks:
        for name, layer in model.named_modules():
            if isinstance(layer, torch.nn.Linear):
                hook = partial(record, f"model.{name}.weight")
                hooks.enter_context(layer.register_forward_pre_hook(hook))
        yield peaks


class _Reference(TorchNetwork):
    """The float model. It keeps the first input that each part is given, to trace it with."""

    def __init__(self, checkpoint: Checkpoint, head: Head) -> None:
        super().__init__(checkpoint, head, "cpu", attn_implementation="eager")
        self.examples: dict[str, Inputs] = {}

    def run(self, part: str, batch: Sequence[Inputs]) -> list[np.ndarray]:
        self.examples.setdefault(part, batch[0])
        # Padding costs a CPU more than batching saves.
        return [TorchNetwork.run(self, part, [inputs])[0] for inputs in batch]


class _Part(torch.nn.Module):
    def __init__(self, model: Any, forward: Callable[..., Any], example: Inputs) -> None:
        super().__init__()
        self.model, self._forward, self._example = model, forward, example

    def forward(self, *inputs: Any) -> Any:
        named = dict(zip(self._example, inputs, strict=True))
        return self._forward(self.model, attention_mask=None, **named)

    def trace(self) -> onnx.ModelProto:
        """The graph for one sequence of any length, with its weights left as inputs."""
        file = io.BytesIO()
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            torch.onnx.export(
                self.eval(),
                tuple(torch.from_numpy(array[None]) for array in self._example.values()),
                file,
                input_names=list(self._example),
                dynamic_axes={name: {1: f"{name}_length"} for name in self._example},
                opset_version=17,
                export_params=False,
                do_constant_folding=False,
                # Tracing takes seconds where torch.export takes minutes.
                dynamo=False,
            )
        return onnx.load_from_string(file.getvalue())
