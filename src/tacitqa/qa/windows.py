"""Cut a question and a text of any length into overlapping inputs that a model can take."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tacitqa.models.head import Inputs, Network, token_inputs, tokenize

logger = logging.getLogger(__name__)

# The length that extractive models are trained at.
WINDOW_TOKENS = 384


@dataclass(frozen=True)
class Window:
    """The text's tokens start at position `first`; `offsets` gives each one's (start, end)."""

    inputs: Inputs
    first: int
    offsets: np.ndarray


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
    first = layout.sequence_ids.index(1)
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
        yield Window(inputs, first, offsets[start : start + room])
