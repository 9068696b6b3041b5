"""A model run by torch: batched on CUDA, and the float reference that conversions must match."""

import inspect
import json
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from tacitqa.errors import ModelError
from tacitqa.models.checkpoints import Checkpoint
from tacitqa.models.head import Head, Inputs
from tacitqa.models.pretrained import load_pretrained

_BATCH_SIZE = 64
_MAX_TOKENS = 512


class TorchNetwork:
    """Sequences that arrive while the device is busy, from any thread, share the next batch."""

    def __init__(self, checkpoint: Checkpoint, head: Head, device: str, **options: Any) -> None:
        model, tokenizer = load_pretrained(checkpoint, head.auto_class, **options)
        if not tokenizer.is_fast:
            raise ModelError(f"{checkpoint.name} has no tokenizer that reports offsets")
        self.module = model.to(device)
        self.tokenizer = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True
        self.config = _describe(model, tokenizer)
        self.precision = "float32"
        self._head = head
        self._device_free = threading.Lock()
        self._waiting: dict[str, list[tuple[Inputs, Future[np.ndarray]]]] = {
            part: [] for part in head.parts
        }

    def run(self, part: str, batch: Sequence[Inputs]) -> list[np.ndarray]:
        jobs: list[tuple[Inputs, Future[np.ndarray]]] = [(inputs, Future()) for inputs in batch]
        waiting = self._waiting[part]
        waiting.extend(jobs)
        with self._device_free:
            while not all(result.done() for _, result in jobs):
                taken = waiting[:_BATCH_SIZE]
                del waiting[: len(taken)]
                self._finish(part, taken)
        return [result.result() for _, result in jobs]

    def _finish(self, part: str, jobs: list[tuple[Inputs, Future[np.ndarray]]]) -> None:
        try:
            outputs = self._forward(part, [inputs for inputs, _ in jobs])
        except BaseException as error:
            for _, result in jobs:
                result.set_exception(error)
            raise
        for (_, result), output in zip(jobs, outputs, strict=True):
            result.set_result(output)

    def _forward(self, part: str, batch: list[Inputs]) -> list[np.ndarray]:
        """The first input is the one that is masked, and the last one sets the output's length."""
        columns = {name: [torch.from_numpy(inputs[name]) for inputs in batch] for name in batch[0]}
        first, *_ = columns.values()
        *_, last = columns.values()
        columns["attention_mask"] = [torch.ones(len(row), dtype=torch.long) for row in first]
        device = self.module.device
        padded = {
            name: pad_sequence(rows, batch_first=True).to(device) for name, rows in columns.items()
        }
        halved = self.precision != "float32"
        dtype = getattr(torch, self.precision) if halved else None
        with torch.inference_mode(), torch.autocast(device.type, dtype, enabled=halved):
            output = self._head.parts[part](self.module, **padded).float().cpu().numpy()
        if output.ndim == 2:
            return list(output)
        return [rows[: len(tokens)] for rows, tokens in zip(output, last, strict=True)]


def load_checked(checkpoint: Checkpoint, head: Head, device: str, precision: str) -> TorchNetwork:
    """With "auto", the network computes in half precision if that agrees with float32."""
    network = TorchNetwork(checkpoint, head, device)
    if precision == "auto":
        expected = head.trial(network)
        # T5 overflows in float16; bfloat16 has the range, but fewer digits.
        for half in ("float16", "bfloat16"):
            network.precision = half
            if head.agrees(expected, head.trial(network)):
                return network
        network.precision = "float32"
    return network


def _describe(model: Any, tokenizer: Any) -> dict[str, Any]:
    """The checkpoint's config.json, with what the tokenizer knows about its inputs."""
    config = json.loads(model.config.to_json_string(use_diff=False))
    # RoBERTa's first two positions are reserved.
    positions = config.get("max_position_embeddings") or _MAX_TOKENS
    if hasattr(getattr(model.base_model, "embeddings", None), "padding_idx"):
        positions -= 2
    config["max_tokens"] = min(_MAX_TOKENS, tokenizer.model_max_length, positions)
    config["uses_token_types"] = (
        "token_type_ids" in tokenizer.model_input_names
        and "token_type_ids" in inspect.signature(model.forward).parameters
        and config.get("type_vocab_size", 0) > 1
    )
    return config
