"""What fine-tuning any Hugging Face checkpoint takes, whatever its head."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer

from tacitqa.errors import InputError, ModelError
from tacitqa.models.checkpoints import find_checkpoint
from tacitqa.models.head import Head
from tacitqa.models.torch_network import TorchNetwork
from tacitqa.training.batches import Features
from tacitqa.training.job import Job, Point
from tacitqa.training.trainer import Marker, fit, right_labels


def open_network(job: Job, head: Head, **options: Any) -> TorchNetwork:
    """The checkpoint under `head`, which may be new. It encodes texts just as when it is served."""
    torch.manual_seed(job.settings["seed"])
    network = TorchNetwork(find_checkpoint(job.model), head, "cpu", allow_new_head=True, **options)
    if network.config.get("pad_token_id") is None:
        raise ModelError(f"{job.model} does not fit {job.task}; use an encoder such as BERT")
    network.config["max_tokens"] = min(network.config["max_tokens"], job.settings["max_tokens"])
    return network


def fine_tune(
    job: Job,
    model: Any,
    encode: Callable[[Any], Iterable[Features]],
    folder: Path,
    mark: Marker = right_labels,
) -> list[Point]:
    """Train `model`, and save it with its tokenizer as an ordinary transformers folder."""
    if job.settings["freeze"]:
        freeze(model, job.settings["freeze"])
    curves = fit(job, model, encode, mark=mark, pad_id=model.config.pad_token_id or 0)
    model.save_pretrained(folder)
    source = find_checkpoint(job.model).folder()
    AutoTokenizer.from_pretrained(source, trust_remote_code=False).save_pretrained(folder)
    return curves


def freeze(model: torch.nn.Module, count: int) -> None:
    """Fix every weight up to the end of the `count`th layer."""
    layers: Any = next(
        (part for part in model.modules() if isinstance(part, torch.nn.ModuleList)), []
    )
    if count > len(layers):
        raise InputError(f"cannot freeze {count} layers: the model has {len(layers)}", "freeze")
    *_, last = layers[count - 1].parameters()
    for weights in model.parameters():
        weights.requires_grad = False
        if weights is last:
            break


def with_mask(inputs: Features) -> Features:
    return {**inputs, "attention_mask": [1] * len(inputs["input_ids"])}
