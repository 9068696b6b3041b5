"""Fine-tune a checkpoint to read answer spans."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch

from tacitqa.formats.squad import Example
from tacitqa.models.head import Network, tokenize
from tacitqa.qa.span_reader import SPANS
from tacitqa.qa.windows import Window, windows
from tacitqa.training.batches import Features
from tacitqa.training.fine_tuning import fine_tune, open_network, with_mask
from tacitqa.training.job import Job, Point

DEFAULTS = {
    "epochs": 3,
    "batch_size": 4,
    "learning_rate": 5e-5,
    "freeze": 0,
    "max_tokens": 384,
    "max_question_tokens": 64,
    "max_answer_tokens": 30,
}
# A window that lacks the answer points at its first token, which is how readers abstain.
_NO_ANSWER = (0, 0)


def train(job: Job, folder: Path) -> list[Point]:
    network = open_network(job, SPANS)
    longest = job.settings["max_answer_tokens"]
    job.leave_out(
        f"an answer over {longest} tokens",
        lambda row: any(len(tokenize(network, text)) > longest for text in row.answers[:1]),
    )
    room = min(job.settings["max_question_tokens"], network.config["max_tokens"] // 3)
    return fine_tune(job, network.module, lambda row: encode(network, row, room), folder, _mark)


def encode(network: Network, example: Example, question_tokens: int) -> Iterator[Features]:
    """Each window of the context, with the positions of the first answer in it."""
    question = example.question
    if len(offsets := tokenize(network, question).offsets) > question_tokens:
        question = question[: offsets[question_tokens][0]].rstrip()
    for window in windows(network, question, example.context):
        start, end = _positions(window, example) if example.answers else _NO_ANSWER
        yield with_mask(window.inputs) | {"start_positions": start, "end_positions": end}


def _positions(window: Window, example: Example) -> tuple[int, int]:
    answer = example.answers[0]
    start = example.starts[0] + len(answer) - len(answer.lstrip())
    end = start + len(answer.strip())
    starts, ends = window.offsets.T
    inside = np.flatnonzero((ends > start) & (starts < end))
    if start < starts[0] or end > ends[-1] or not inside.size:
        return _NO_ANSWER
    return window.first + int(inside[0]), window.first + int(inside[-1])


def _mark(outputs: Mapping[str, Any], inputs: Mapping[str, Any]) -> torch.Tensor:
    starts = outputs["start_logits"].argmax(-1) == inputs["start_positions"]
    return starts & (outputs["end_logits"].argmax(-1) == inputs["end_positions"])
