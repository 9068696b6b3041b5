"""The built-in reader: any Hugging Face extractive checkpoint."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from tacitqa.models.head import Head, Inputs, Network, distributions_agree, softmax
from tacitqa.models.model import Model
from tacitqa.models.trial_texts import PASSAGES
from tacitqa.qa.reader import Span
from tacitqa.qa.span_decoding import Candidate, best_spans, candidates
from tacitqa.qa.windows import Window, sentence_ids, windows
from tacitqa.text.style import is_informal
from tacitqa.text.words import content_words

DEFAULT_READER = "deepset/tinyroberta-squad2"
_WINDOWS_AT_ONCE = 64
# Words that begin alike for this many letters count as the same.
_STEM_LETTERS = 5
# A question that lacks this many words of the text has been put another way.
_REWORDED = 3


class SpanReader:
    """A `Reader`. It is thread-safe, and loads its model on the first read.

    On a CPU the default checkpoint skims (see `models.skimming`), unless `precision` is float32.
    """

    def __init__(
        self, model: str | Path | None = None, device: str = "auto", precision: str = "auto"
    ) -> None:
        model = DEFAULT_READER if model is None else model
        self._skims = model == DEFAULT_READER and precision == "auto"
        self._model = Model(model, SKIMMED_SPANS if self._skims else SPANS, device, precision)
        self.name = self._model.name

    def read(self, question: str, context: str) -> list[Span]:
        """Up to ten spans, best first; none if `context` is blank."""
        found: list[Candidate] = []
        for window, logits in _read_windows(self._model.load(), question, context, self._skims):
            found.extend(candidates(window, logits))
        return best_spans(found, context)


def _read_windows(
    network: Network, question: str, context: str, skims: bool
) -> Iterator[tuple[Window, np.ndarray]]:
    def inputs(window: Window) -> Inputs:
        if not skims:
            return window.inputs
        text = window.text(context)
        whole = is_informal(text) or not _shares_wording(question, text)
        return window.inputs | {"sentence_ids": sentence_ids(window, context, whole)}

    remaining = windows(network, question, context)
    while batch := list(islice(remaining, _WINDOWS_AT_ONCE)):
        yield from zip(batch, network.run("spans", list(map(inputs, batch))), strict=True)


def _shares_wording(question: str, text: str) -> bool:
    """Skimming follows shared words, so it misleads when a question is put another way."""
    stems, text = {word.key[:_STEM_LETTERS] for word in content_words(question)}, text.lower()
    missing = sum(stem not in text for stem in stems)
    return missing < min(len(stems) / 2, _REWORDED)


def _span_logits(model: Any, sentence_ids: Any = None, **inputs: Any) -> Any:
    import torch

    output = model(**inputs)
    return torch.stack([output.start_logits, output.end_logits], -1)


def _skimmed_logits(model: Any, attention_mask: None, **inputs: Any) -> Any:
    from tacitqa.models.skimming import skim

    return skim(model, **inputs)


def _trial(network: Network, skims: bool = False) -> list[np.ndarray]:
    return [
        softmax(logits.T)
        for passage, questions in PASSAGES.items()
        for question in questions
        for _, logits in _read_windows(network, question, passage, skims)
    ]


SPANS = Head(
    name="spans",
    auto_class="AutoModelForQuestionAnswering",
    parts={"spans": _span_logits},
    trial=_trial,
    # Probability moves freely between "the snow" and "snow", so a sound conversion moves 3 to 5%.
    agrees=partial(distributions_agree, tolerance=0.1),
)
SKIMMED_SPANS = replace(
    SPANS,
    name="skimmed-spans",
    shortcuts={"spans": _skimmed_logits},
    trial=partial(_trial, skims=True),
)
