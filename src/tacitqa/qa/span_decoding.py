"""From a model's start and end logits to the best few spans of the text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from tacitqa.qa.reader import Span
from tacitqa.qa.windows import Window
from tacitqa.text.words import content_words

SPAN_COUNT = 10
_LONGEST_ANSWER = 30
_CANDIDATES = 60


class Candidate(NamedTuple):
    """`margin` is the span's logit less its own window's no-answer logit."""

    margin: float
    start: int
    end: int


def candidates(window: Window, logits: np.ndarray) -> Iterator[Candidate]:
    """The best spans of a window. `logits` has a start and an end column, and a row a token."""
    count = len(window.offsets)
    starts, ends = logits[window.first : window.first + count].T
    last = np.arange(count)[:, None] + np.arange(_LONGEST_ANSWER)
    padded_ends = np.concatenate([ends, np.full(_LONGEST_ANSWER, -np.inf, ends.dtype)])
    margins = (starts[:, None] + padded_ends[last] - logits[0].sum()).ravel()
    best = np.argpartition(-margins, min(_CANDIDATES, len(margins) - 1))[:_CANDIDATES]
    best = best[np.isfinite(margins[best])]
    firsts, lasts = best // _LONGEST_ANSWER, last.ravel()[best]
    return map(
        Candidate,
        margins[best].tolist(),
        window.offsets[firsts, 0].tolist(),
        window.offsets[lasts, 1].tolist(),
    )


def best_spans(found: Iterable[Candidate], context: str) -> list[Span]:
    """Best first, in whole words. A span that only adds "the" or a comma to another is dropped."""
    spans: dict[tuple[int, int], Span] = {}
    for margin, start, end in sorted(found, reverse=True):
        start, end = _whole_words(context, start, end)
        if start >= end:
            continue
        words = content_words(context, start, end)
        core = (words[0].start, words[-1].end) if words else (start, end)
        if core not in spans and (words or not spans):
            spans[core] = Span(start, end, float(np.exp(-np.logaddexp(0, -margin))))
            if len(spans) == SPAN_COUNT:
                break
    return list(spans.values())


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Drop outer spaces, and finish a word that the span cuts in two."""
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    if start < end:
        while start > 0 and _joined(text[start - 1], text[start]):
            start -= 1
        while end < len(text) and _joined(text[end - 1], text[end]):
            end += 1
    return start, end


def _joined(left: str, right: str) -> bool:
    """Two digits, or two letters of which the second is not a capital ("400m" may be cut)."""
    return (left.isdigit() and right.isdigit()) or (left.isalpha() and right.islower())
