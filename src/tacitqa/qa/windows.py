"""Cut a question and a text of any length into overlapping inputs that a model can take."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tacitqa.models.head import (
    QUESTION_TOKEN,
    SPECIAL_TOKEN,
    Inputs,
    Network,
    token_inputs,
    tokenize,
)
from tacitqa.text.sentences import sentences

logger = logging.getLogger(__name__)

# The length that extractive models are trained at.
WINDOW_TOKENS = 384
# Skimming a shorter text would save little, and lose alternative answers.
_SHORTEST_SKIMMED = 48


@dataclass(frozen=True)
class Window:
    """The text's tokens start at position `first`; `offsets` gives each one's (start, end)."""

    inputs: Inputs
    question: slice
    first: int
    offsets: np.ndarray

    def text(self, context: str) -> str:
        return context[self.offsets[0, 0] : self.offsets[-1, 1]]


def windows(network: Network, question: str, context: str) -> Iterator[Window]:
    size = min(WINDOW_TOKENS, network.config["max_tokens"])
    asked, text = tokenize(network, question), tokenize(network, context)
    if not len(text):
        return
    if len(asked) > size // 3:
        logger.warning("only the first %d tokens of the question are read", size // 3)
        asked.truncate(size // 3)
    ids, offsets = np.array(text.ids), np.array(text.offsets)

    # Let the tokenizer lay out the question with one token of text, then widen that place.
    text = tokenize(network, "a")
    layout = network.tokenizer.post_process(asked, text)
    ordinary = np.flatnonzero(np.equal(layout.special_tokens_mask, 0)).tolist()
    place, first = slice(ordinary[0], ordinary[0] + len(asked)), ordinary[len(asked)]
    frame = token_inputs(network, layout)
    room = size - len(layout) + len(text)
    overlap = room // 4
    for start in range(0, max(1, len(ids) - overlap), room - overlap):
        piece = ids[start : start + room]
        inputs = {
            name: np.concatenate(
                [
                    row[:first],
                    piece if name == "input_ids" else row[first].repeat(len(piece)),
                    row[first + len(text) :],
                ]
            )
            for name, row in frame.items()
        }
        yield Window(inputs, place, first, offsets[start : start + room])


def sentence_ids(window: Window, context: str, whole: bool = False) -> np.ndarray:
    """Each token's sentence, or what else it is. With `whole`, the text is one sentence."""
    ids = np.full(len(window.inputs["input_ids"]), SPECIAL_TOKEN, dtype=np.int64)
    ids[window.question] = QUESTION_TOKEN
    starts = window.offsets[:, 0]
    found = [] if whole or len(starts) < _SHORTEST_SKIMMED else sentences(window.text(context))
    breaks = [starts[0] + start for start, _ in found[1:]]
    ids[window.first : window.first + len(starts)] = np.searchsorted(breaks, starts, "right")
    return ids
