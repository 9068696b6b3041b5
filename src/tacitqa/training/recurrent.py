"""What the LSTM systems share: a layer that ignores padding, and saving and running a network."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from tacitqa.models.model import choose_device
from tacitqa.training.batches import Features, collate
from tacitqa.training.job import Resources
from tacitqa.training.vocabulary import TOKENIZER_FILE

_SHAPE_FILE = "network.json"
_WEIGHTS_FILE = "model.safetensors"


class BiLSTM(nn.Module):
    """Two plain LSTMs, which a CPU runs several times faster than one over packed sequences."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(width, hidden, batch_first=True)
        self.back = nn.LSTM(width, hidden, batch_first=True)

    def forward(self, inputs: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Each direction's states, in the order in which it read them."""
        return self.ahead(inputs)[0], self.back(reverse(inputs, mask))[0]


def reverse(states: Tensor, mask: Tensor) -> Tensor:
    """Each sequence backwards, with its padding still at the end."""
    places = (mask.sum(1, keepdim=True) - 1 - torch.arange(mask.shape[1]).to(mask.device)).abs()
    return states.gather(1, places[..., None].expand_as(states))


def last(states: Tensor, mask: Tensor) -> Tensor:
    return states[torch.arange(len(states)), mask.sum(1) - 1]


def with_loss(logits: Tensor, labels: Tensor | None) -> dict[str, Tensor]:
    if labels is None:
        return {"logits": logits}
    loss = nn.functional.cross_entropy(logits.flatten(0, -2), labels.flatten())
    return {"loss": loss, "logits": logits}


def save(folder: Path, network: nn.Module, shape: dict[str, Any], tokenizer: Tokenizer) -> None:
    """`shape` holds the arguments that build `network` again."""
    (folder / _SHAPE_FILE).write_bytes(json.dumps(shape).encode())
    save_file(network.state_dict(), folder / _WEIGHTS_FILE)
    tokenizer.save(str(folder / TOKENIZER_FILE))


class SavedNetwork:
    """The base of a system that is a `network_class`, written by `save`."""

    network_class: type[nn.Module]

    def __init__(self, task: str, folder: Path, resources: Resources) -> None:
        self.device = choose_device(resources.device)
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self.network = self.network_class(**json.loads((folder / _SHAPE_FILE).read_bytes()))
        self.network.load_state_dict(load_file(folder / _WEIGHTS_FILE))
        self.network.to(self.device).eval().requires_grad_(False)

    def batch(self, rows: Sequence[Features]) -> dict[str, Tensor]:
        return {name: tensor.to(self.device) for name, tensor in collate(rows).items()}

    def classify(self, rows: Sequence[Features], labels: Sequence[str]) -> list[dict[str, float]]:
        probabilities = self.network(**self.batch(rows))["logits"].softmax(-1).tolist()
        return [dict(zip(labels, row, strict=True)) for row in probabilities]
