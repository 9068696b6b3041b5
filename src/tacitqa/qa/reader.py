"""What the resolver needs from a span reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Span:
    """`context[start:end]`, and the probability that it is the answer rather than "no answer"."""

    start: int
    end: int
    score: float


class Reader(Protocol):
    def read(self, question: str, context: str) -> Sequence[Span]:
        """The likeliest spans, best first, even when each scores below 0.5."""
        ...
