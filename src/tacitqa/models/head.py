"""What has to be said about a task for any checkpoint to be converted, checked and run for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from tokenizers import Encoding, Tokenizer

# One sequence, with no batch axis and no padding. The first axis of each array is its tokens.
Inputs = dict[str, np.ndarray]
# In "sentence_ids", a token of the text has its sentence's number, and any other one of these.
QUESTION_TOKEN, SPECIAL_TOKEN = -1, -2


class Network(Protocol):
    """A loaded model: ONNX Runtime on a CPU, or torch. It is thread-safe."""

    tokenizer: Tokenizer
    config: dict[str, Any]
    precision: str

    def run(self, part: str, batch: Sequence[Inputs]) -> list[np.ndarray]:
        """The output of one of the head's parts for each sequence."""
        ...


@dataclass(frozen=True)
class Head:
    """A way of using a model.

    Each of `parts` is called as `part(torch_model, attention_mask=..., **batched_inputs)` and
    returns one tensor; it is exported as one graph. `trial` puts a network through a few typical
    inputs, and `agrees` compares its results with the float model's. The first of `precisions`
    that agrees is kept, or float32 if none does. One of `shortcuts` is exported in place of the
    part of its name, which it only approximates. Raise `version` when any of these changes.
    """

    name: str
    auto_class: str
    parts: Mapping[str, Callable[..., Any]]
    trial: Callable[[Network], list[np.ndarray]]
    agrees: Callable[[list[np.ndarray], list[np.ndarray]], bool]
    precisions: tuple[str, ...] = ("int8", "int8-mixed", "int8-blocks")
    shortcuts: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    uses_every_core: bool = False
    version: int = 1


def token_inputs(network: Network, encoding: Encoding) -> Inputs:
    inputs = {"input_ids": np.array(encoding.ids, dtype=np.int64)}
    if network.config["uses_token_types"]:
        inputs["token_type_ids"] = np.array(encoding.type_ids, dtype=np.int64)
    return inputs


def encode(network: Network, *texts: str, limit: int | None = None) -> Encoding:
    """One text or a pair, with special tokens. Past the model's limit, the longer is cut first."""
    tokenizer = network.tokenizer
    room = (limit or network.config["max_tokens"]) - tokenizer.num_special_tokens_to_add(
        len(texts) == 2
    )
    pieces = [tokenize(network, text) for text in texts]
    for index, piece in enumerate(sorted(pieces, key=len)):
        piece.truncate(room // (len(pieces) - index))
        room -= len(piece)
    return tokenizer.post_process(pieces[0], pieces[1] if len(pieces) == 2 else None)


def tokenize(network: Network, text: str) -> Encoding:
    """`text` without special tokens. A lone surrogate, which the tokenizer refuses, becomes "?"."""
    text = text.encode(errors="replace").decode()
    return network.tokenizer.encode(text, add_special_tokens=False)


def softmax(logits: np.ndarray, axis: int = -1) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)


def distributions_agree(
    expected: list[np.ndarray],
    found: list[np.ndarray],
    tolerance: float = 0.05,
) -> bool:
    """On average, less than `tolerance` of each distribution's probability has moved."""
    moved = [np.abs(a - b).sum(-1).mean() / 2 for a, b in zip(expected, found, strict=True)]
    return bool(np.mean(moved) < tolerance)
