"""Turn encoded rows into padded batches."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

# A model's inputs for one row, by argument name: numbers, token ids, or lists of token ids.
Features = dict[str, Any]
# The label of a position that is not learned from, as torch and transformers spell it.
IGNORED = -100
_BATCHES_IN_POOL = 32
_FEWEST_POOLS = 8


def collate(rows: Sequence[Features], pad_id: int = 0) -> dict[str, torch.Tensor]:
    fills: Mapping[str, int] = {"input_ids": pad_id, "labels": IGNORED}
    return {
        name: torch.from_numpy(_padded([row[name] for row in rows], fills.get(name, 0)))
        for name in rows[0]
    }


def _padded(values: Any, fill: int) -> np.ndarray:
    if np.isscalar(values[0]):
        return np.array(values, dtype=np.int64)
    parts = [_padded(value, fill) for value in values]
    shape = np.max([part.shape for part in parts], axis=0)
    padded = np.full((len(parts), *shape), fill, dtype=np.int64)
    for target, part in zip(padded, parts, strict=True):
        target[tuple(map(slice, part.shape))] = part
    return padded


def similar_lengths(rows: Sequence[Features], size: int, seed: int) -> list[list[Features]]:
    """Random batches whose rows are about equally long, since padding costs as much as text."""
    shuffled = random.Random(seed).sample(rows, len(rows))
    # In a small set padding costs little, and sorting by length may well sort by label.
    pool_size = size * max(1, min(_BATCHES_IN_POOL, len(rows) // size // _FEWEST_POOLS))
    ordered = [
        row
        for start in range(0, len(shuffled), pool_size)
        for row in sorted(shuffled[start : start + pool_size], key=_length)
    ]
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def _length(row: Features) -> int:
    return sum(_padded([value], 0).size for value in row.values())
