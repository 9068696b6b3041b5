"""Vectors for sentences, and for words in their context."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from tacitqa.models.head import Head, Network, encode, token_inputs
from tacitqa.models.model import Model
from tacitqa.models.trial_texts import SENTENCE_PAIRS

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# Characters on each side of a span that count as its context.
_REACH = 400


class SentenceEncoder:
    """Mean-pooled unit vectors, so a dot product is a cosine. Thread-safe; loads on first use."""

    def __init__(
        self, model: str | Path | None = None, device: str = "auto", precision: str = "auto"
    ) -> None:
        self._model = Model(model or DEFAULT_ENCODER, STATES, device, precision)
        self.name = self._model.name
        self.prepare = self._model.prepare

    def encode(self, texts: Iterable[str]) -> np.ndarray:
        """One row for each text. A text is cut at the model's limit, some 400 words."""
        return self._rows([_vector(self._model.load(), text) for text in texts])

    def encode_spans(self, text: str, spans: Sequence[tuple[int, int]]) -> np.ndarray:
        """One row for each `text[start:end]`, as it is used there."""
        network = self._model.load()
        is_short = len(text) <= 2 * _REACH

        @lru_cache(1)
        def read(first: int, last: int) -> tuple[np.ndarray, np.ndarray]:
            states, offsets = _token_states(network, text[first:last])
            return states, offsets + first

        vectors = []
        for start, end in spans:
            bounds = (0, len(text)) if is_short else (max(0, start - _REACH), end + _REACH)
            states, offsets = read(*bounds)
            inside = (offsets[:, 0] < end) & (offsets[:, 1] > np.maximum(start, offsets[:, 0]))
            vectors.append(_unit_mean(states[inside] if inside.any() else states))
        return self._rows(vectors)

    def _rows(self, vectors: list[np.ndarray]) -> np.ndarray:
        if vectors:
            return np.stack(vectors)
        return np.empty((0, len(_vector(self._model.load(), ""))), dtype=np.float32)


def _token_states(network: Network, text: str) -> tuple[np.ndarray, np.ndarray]:
    encoding = encode(network, text)
    [states] = network.run("states", [token_inputs(network, encoding)])
    return states, np.array(encoding.offsets)


def _vector(network: Network, text: str) -> np.ndarray:
    return _unit_mean(_token_states(network, text)[0])


def _unit_mean(states: np.ndarray) -> np.ndarray:
    total = states.sum(0)
    return total / np.linalg.norm(total)


def _last_states(model: Any, **inputs: Any) -> Any:
    return model(**inputs).last_hidden_state


STATES = Head(
    name="states",
    auto_class="AutoModel",
    parts={"states": _last_states},
    trial=lambda network: [_vector(network, text) for pair in SENTENCE_PAIRS for text in pair],
    agrees=lambda expected, found: bool(np.mean(np.vecdot(expected, found)) > 0.98),
)
