"""MultiNLI by sentence similarity: Lesk senses, WordNet paths and word order (Li et al. 2006).

Training only counts words, so that rare ones weigh more. The thresholds are fixed.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from tacitqa.errors import GraphError
from tacitqa.formats.tasks import TASKS
from tacitqa.sense.interface import Texts
from tacitqa.text.words import FUNCTION_WORDS, content_words, words
from tacitqa.training.job import Job, Point, Resources
from tacitqa.training.measuring import measure

DEFAULTS: dict[str, object] = {}
_FILE = "word_counts.json"
_ENTAILMENT_ABOVE, _CONTRADICTION_BELOW = 0.5, 0.4
# The share of meaning in the similarity; word order has the rest.
_MEANING = 0.85
# Words that are less similar than this are unrelated.
_RELATED = 0.2
# The rule gives no probabilities, so its label gets this and the others share the rest.
_CONFIDENCE = 0.4
_MAX_WORDS = 128
_CACHE_SIZE = 2**16


def train(job: Job, folder: Path) -> list[Point]:
    counts = Counter(word.key for item in job.rows for text in item.texts for word in words(text))
    (folder / _FILE).write_bytes(json.dumps(counts).encode())
    return measure(job, System(job.task, folder, job.resources))


class System:
    def __init__(self, task: str, folder: Path, resources: Resources) -> None:
        if resources.graph is None or not resources.graph.has_wordnet:
            raise GraphError("the wordnet system needs a graph that holds WordNet")
        self._graph = resources.graph
        self._counts = Counter(json.loads((folder / _FILE).read_bytes()))
        self._log_total = math.log(self._counts.total() + 2)
        self._glosses = lru_cache(_CACHE_SIZE)(self._read_glosses)
        self._ancestors = lru_cache(_CACHE_SIZE)(self._climb)

    def probabilities(self, items: Sequence[Texts]) -> Iterator[dict[str, float]]:
        entailment, neutral, contradiction = labels = TASKS["mnli"].labels
        for premise, hypothesis in items:
            similarity = self.similarity(premise, hypothesis)
            below = contradiction if similarity < _CONTRADICTION_BELOW else neutral
            label = entailment if similarity > _ENTAILMENT_ABOVE else below
            yield dict.fromkeys(labels, (1 - _CONFIDENCE) / 2) | {label: _CONFIDENCE}

    def similarity(self, premise: str, hypothesis: str) -> float:
        """From 0 to 1. Each sentence is a vector over the words of both."""
        first, second = self.senses(premise), self.senses(hypothesis)
        if not (first and second):
            return 0.0
        joint = second | first
        (meaning_a, order_a), (meaning_b, order_b) = (
            np.array([self._nearest(*entry, sentence) for entry in joint.items()]).T
            for sentence in (first, second)
        )
        norm = np.linalg.norm
        meaning = meaning_a @ meaning_b / (norm(meaning_a) * norm(meaning_b))
        order = 1 - norm(order_a - order_b) / norm(order_a + order_b)
        return float(_MEANING * meaning + (1 - _MEANING) * order)

    def senses(self, text: str) -> dict[str, str | None]:
        """Each word, with the sense whose gloss shares most with the sentence, or the commonest."""
        keys = dict.fromkeys(word.key for word in words(text)[:_MAX_WORDS])

        def lesk(key: str) -> str | None:
            glosses = self._glosses(key)
            return max(glosses, key=lambda id: len(glosses[id].intersection(keys)), default=None)

        return {key: lesk(key) for key in keys}

    def _nearest(
        self, key: str, sense: str | None, sentence: dict[str, str | None]
    ) -> tuple[float, int]:
        """The weighted similarity of the sentence's most similar word, and that word's place."""
        keys = list(sentence)
        if key in sentence:
            return self._information(key) ** 2, keys.index(key) + 1
        scores = [self._path_similarity(sense, other) for other in sentence.values()]
        place = scores.index(best := max(scores))
        if best < _RELATED:
            return 0.0, 0
        return best * self._information(key) * self._information(keys[place]), place + 1

    def _information(self, key: str) -> float:
        return 1 - math.log(self._counts[key] + 1) / self._log_total

    def _path_similarity(self, first: str | None, second: str | None) -> float:
        if not (first and second):
            return 0.0
        up, down = self._ancestors(first), self._ancestors(second)
        return 1 / (1 + min((up[id] + down[id] for id in up.keys() & down), default=math.inf))

    def _read_glosses(self, key: str) -> dict[str, set[str]]:
        senses = () if key in FUNCTION_WORDS else self._graph.senses(key)
        return {
            sense.id: {word.key for word in content_words(sense.gloss)} - {key} for sense in senses
        }

    def _climb(self, sense: str) -> dict[str, int]:
        """The sense and all its hypernyms, with the fewest steps up to each."""
        steps, queue = {sense: 0}, [sense]
        for below in queue:
            for above in self._graph.linked(below, "hypernym"):
                if above not in steps:
                    steps[above] = steps[below] + 1
                    queue.append(above)
        return steps
