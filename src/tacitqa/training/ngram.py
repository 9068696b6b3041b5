"""ComVE A: an n-gram language model, with interpolated Kneser-Ney smoothing."""

import gzip
import json
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tacitqa import progress
from tacitqa.text.words import words
from tacitqa.training.job import Job, Point, Resources
from tacitqa.training.likelihood import LessLikely
from tacitqa.training.measuring import measure

DEFAULTS = {"order": 3, "clean": True}
_FILE = "ngrams.json.gz"
_DISCOUNT = 0.75
# Pads both ends of a sentence. No word is empty.
_EDGE = ""

Gram = tuple[str, ...]


def train(job: Job, folder: Path) -> list[Point]:
    order, clean = job.settings["order"], job.settings["clean"]
    counts: Counter[str] = Counter()
    for item in progress.track(job.rows, "Counting"):
        # Of a ComVE pair, only the statement that makes sense is learned.
        text = item.texts[item.label == "0"]
        counts.update(map(" ".join, _grams(text, order, clean)))
    stored = json.dumps({"order": order, "clean": clean, "counts": counts})
    (folder / _FILE).write_bytes(gzip.compress(stored.encode(), compresslevel=3, mtime=0))
    return measure(job, System(job.task, folder, job.resources))


class System(LessLikely):
    def __init__(self, task: str, folder: Path, resources: Resources) -> None:
        stored = json.loads(gzip.decompress((folder / _FILE).read_bytes()))
        self._order, self._clean = stored["order"], stored["clean"]
        self._counts: dict[Gram, int] = {}
        self._totals: Counter[Gram] = Counter()
        self._followers: Counter[Gram] = Counter()
        level = {tuple(gram.split(" ")): count for gram, count in stored["counts"].items()}
        for _ in range(self._order):
            self._counts |= level
            self._followers.update(gram[:-1] for gram in level)
            for gram, count in level.items():
                self._totals[gram[:-1]] += count
            # A shorter n-gram counts once for each word that it comes after.
            level = Counter(gram[1:] for gram in level)

    def probability(self, gram: Gram) -> float:
        """Of the last word after the others. All unseen words count as one."""
        probability = 1 / (self._followers[()] + 1)
        for start in reversed(range(len(gram))):
            context = gram[start:-1]
            if total := self._totals[context]:
                seen = max(self._counts.get(gram[start:], 0) - _DISCOUNT, 0)
                probability = (seen + _DISCOUNT * self._followers[context] * probability) / total
        return probability

    def log_likelihood(self, statement: str) -> float:
        grams = _grams(statement, self._order, self._clean)
        return sum(math.log(self.probability(gram)) for gram in grams)


def _grams(text: str, order: int, clean: bool) -> Iterator[Gram]:
    tokens = [word.key for word in words(text)] if clean else text.split()
    padded = [*[_EDGE] * (order - 1), *tokens, _EDGE]
    return zip(*(padded[start:] for start in range(order)), strict=False)
