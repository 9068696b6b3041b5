"""Models that label a text, or choose between several."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tacitqa.models.head import Head, Network, distributions_agree, encode, softmax, token_inputs
from tacitqa.models.model import Model
from tacitqa.models.trial_texts import SENTENCE_PAIRS

Text = str | tuple[str, str]


class Classifier:
    """A sequence classifier, such as an NLI model. Thread-safe; loads on first use."""

    def __init__(self, model: str | Path, device: str = "auto", precision: str = "auto") -> None:
        self._model = Model(model, LABELS, device, precision)
        self.name = self._model.name

    @property
    def labels(self) -> list[str]:
        """The checkpoint's own names for the columns of `logits`."""
        names = self._model.load().config["id2label"]
        return [names[str(index)] for index in range(len(names))]

    def logits(self, texts: Sequence[Text]) -> np.ndarray:
        """One row for each text or pair of texts."""
        return _logits(self._model.load(), texts).reshape(len(texts), len(self.labels))


class OptionScorer:
    """A model trained with a multiple-choice head. Thread-safe; loads on first use."""

    def __init__(self, model: str | Path, device: str = "auto", precision: str = "auto") -> None:
        self._model = Model(model, CHOICES, device, precision)
        self.name = self._model.name

    def logits(self, options: Sequence[Text]) -> np.ndarray:
        """One number for each option, given as it was in training: a text or a pair."""
        return _logits(self._model.load(), options).ravel()


def _logits(network: Network, texts: Iterable[Text]) -> np.ndarray:
    pieces = [(text,) if isinstance(text, str) else text for text in texts]
    batch = [token_inputs(network, encode(network, *piece)) for piece in pieces]
    return np.array(network.run("logits", batch))


def _label_logits(model: Any, **inputs: Any) -> Any:
    return model(**inputs).logits


def _option_logit(model: Any, **inputs: Any) -> Any:
    """Options never see each other, so each is run as the only choice of its own question."""
    given = {name: tensor[:, None] for name, tensor in inputs.items() if tensor is not None}
    return model(**given).logits


LABELS = Head(
    name="labels",
    auto_class="AutoModelForSequenceClassification",
    parts={"logits": _label_logits},
    trial=lambda network: list(softmax(_logits(network, SENTENCE_PAIRS))),
    agrees=distributions_agree,
    # Plain int8 costs DeBERTa five points on MultiNLI, which a short trial can miss.
    precisions=("int8-mixed", "int8-blocks"),
)
CHOICES = replace(
    LABELS,
    name="choices",
    auto_class="AutoModelForMultipleChoice",
    parts={"logits": _option_logit},
    trial=lambda network: list(softmax(_logits(network, SENTENCE_PAIRS).reshape(-1, 2))),
)
