"""The built-in reader: any Hugging Face extractive checkpoint."""

from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from tacitqa.models.head import Head, Network, distributions_agree, softmax
from tacitqa.models.model import Model
from tacitqa.models.trial_texts import PASSAGES
from tacitqa.qa.reader import Span
from tacitqa.qa.span_decoding import Candidate, best_spans, candidates
from tacitqa.qa.windows import windows

DEFAULT_READER = "deepset/tinyroberta-squad2"
_WINDOWS_AT_ONCE = 64


class SpanReader:
    """A `Reader`. It is thread-safe, and loads its model on the first read."""

    def __init__(
        self, model: str | Path | None = None, device: str = "auto", precision: str = "auto"
    ) -> None:
        self._model = Model(DEFAULT_READER if model is None else model, SPANS, device, precision)
        self.name = self._model.name

    def read(self, question: str, context: str) -> list[Span]:
        """Up to ten spans, best first; none if `context` is blank."""
        network = self._model.load()
        found: list[Candidate] = []
        remaining = windows(network, question, context)
        while batch := list(islice(remaining, _WINDOWS_AT_ONCE)):
            outputs = network.run("spans", [window.inputs for window in batch])
            for window, logits in zip(batch, outputs, strict=True):
                found.extend(candidates(window, logits))
        return best_spans(found, context)


def _span_logits(model: Any, **inputs: Any) -> Any:
    import torch

    output = model(**inputs)
    return torch.stack([output.start_logits, output.end_logits], -1)


def _trial(network: Network) -> list[np.ndarray]:
    batch = [
        window.inputs
        for passage, questions in PASSAGES.items()
        for question in questions
        for window in windows(network, question, passage)
    ]
    return [softmax(logits.T) for logits in network.run("spans", batch)]


SPANS = Head(
    name="spans",
    auto_class="AutoModelForQuestionAnswering",
    parts={"spans": _span_logits},
    trial=_trial,
    agrees=distributions_agree,
)
