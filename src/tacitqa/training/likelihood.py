"""ComVE A with a language model: the less likely statement is the nonsense."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from tacitqa.formats.tasks import TASKS
from tacitqa.models.head import softmax
from tacitqa.sense.interface import Texts


class LessLikely(ABC):
    @abstractmethod
    def log_likelihood(self, statement: str) -> float: ...

    def probabilities(self, items: Sequence[Texts]) -> Iterator[dict[str, float]]:
        for statements in items:
            surprise = -np.array([self.log_likelihood(text) for text in statements])
            yield dict(zip(TASKS["comve-a"].labels, softmax(surprise).tolist(), strict=True))
