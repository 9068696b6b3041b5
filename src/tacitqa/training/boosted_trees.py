"""MultiNLI: XGBoost on length, overlap, fuzzy-match and embedding-distance features."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import xgboost
from rapidfuzz import fuzz
from tokenizers import Tokenizer

from tacitqa import progress
from tacitqa.formats.tasks import TASKS, Item
from tacitqa.sense.interface import Texts
from tacitqa.text.words import FUNCTION_WORDS, NEGATIONS, words
from tacitqa.training.job import Job, Point, Resources
from tacitqa.training.vocabulary import DEFAULT_VECTORS, TOKENIZER_FILE, read_vectors, token_ids

DEFAULTS = {"epochs": 300, "learning_rate": 0.04, "vectors": DEFAULT_VECTORS}
_LABELS = TASKS["mnli"].labels
_TREES_FILE = "trees.json"
_VECTORS_FILE = "vectors.npy"
_FUZZY_RATIOS = (fuzz.ratio, fuzz.partial_ratio, fuzz.token_sort_ratio, fuzz.token_set_ratio)


def train(job: Job, folder: Path) -> list[Point]:
    texts = (text for item in job.rows for text in item.texts)
    tokenizer, vectors = read_vectors(job.settings["vectors"], texts)
    tokenizer.save(str(folder / TOKENIZER_FILE))
    np.save(folder / _VECTORS_FILE, vectors.astype(np.float16))
    features = _Features(folder)

    def matrix(items: list[Item]) -> xgboost.DMatrix:
        rows = [features(*item.texts) for item in progress.track(items, "Comparing")]
        return xgboost.DMatrix(np.array(rows), [_LABELS.index(item.gold[0]) for item in items])

    splits = {"train": job.rows, "validation": job.validation}
    matrices = [(matrix(items), split) for split, items in splits.items() if items]
    parameters = {
        "objective": "multi:softprob",
        "num_class": len(_LABELS),
        "eval_metric": ["mlogloss", "merror"],
        "learning_rate": job.settings["learning_rate"],
        "max_depth": 4,
        "subsample": 0.8,
        "colsample_bytree": 0.6,
        "seed": job.settings["seed"],
    }
    history: dict = {}
    with progress.step("Boosting"):
        trees = xgboost.train(
            parameters,
            matrices[0][0],
            math.ceil(job.settings["epochs"]),
            evals=matrices,
            evals_result=history,
            verbose_eval=False,
        )
    (folder / _TREES_FILE).write_bytes(trees.save_raw("json"))
    return [
        Point(split, done, loss, 100 * (1 - error))
        for split, log in history.items()
        for done, (loss, error) in enumerate(zip(log["mlogloss"], log["merror"], strict=True), 1)
    ]


class System:
    def __init__(self, task: str, folder: Path, resources: Resources) -> None:
        self._features = _Features(folder)
        self._trees = xgboost.Booster(model_file=folder / _TREES_FILE)

    def probabilities(self, items: Sequence[Texts]) -> list[dict[str, float]]:
        predicted = self._trees.inplace_predict(np.array([self._features(*it) for it in items]))
        return [dict(zip(_LABELS, row, strict=True)) for row in predicted.tolist()]


class _Features:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._vectors = np.load(folder / _VECTORS_FILE).astype(np.float32)

    def __call__(self, premise: str, hypothesis: str) -> list[float]:
        first, second = ([word.key for word in words(text)] for text in (premise, hypothesis))
        # Joined again from words, so that tokenised and raw text look the same.
        joined = " ".join(first), " ".join(second)
        content = [[key for key in keys if key not in FUNCTION_WORDS] for keys in (first, second)]
        return [
            *_lengths(*joined),
            *_lengths(first, second),
            *_overlap(set(first), set(second)),
            *_overlap(*map(set, content)),
            *_overlap(set(pairwise(first)), set(pairwise(second))),
            *_lengths(*([key for key in keys if key in NEGATIONS] for keys in (first, second))),
            *(ratio(*joined) for ratio in _FUZZY_RATIOS),
            *_distances(*map(self._embed, joined)),
            *_distances(*(self._embed(" ".join(keys)) for keys in content)),
        ]

    def _embed(self, text: str) -> np.ndarray:
        return self._vectors[token_ids(self._tokenizer, text)]


def _lengths(first: Sequence[str], second: Sequence[str]) -> list[float]:
    return [len(first), len(second), len(first) - len(second)]


def _overlap(first: set, second: set) -> list[float]:
    shared = len(first & second)
    return [shared, len(second) - shared, shared / (len(first) or 1), shared / (len(second) or 1)]


def _distances(first: np.ndarray, second: np.ndarray) -> list[float]:
    """Between the sentences' mean vectors, and from each word to its nearest in the other."""
    means = first.mean(0), second.mean(0)
    gap = means[0] - means[1]
    similarity = _unit(first) @ _unit(second).T
    nearest = similarity.max(0)
    return [
        _unit(means[0]) @ _unit(means[1]),
        float(np.linalg.norm(gap)),
        np.abs(gap).sum(),
        nearest.mean(),
        nearest.min(),
        (1 - nearest).sum(),
        similarity.max(1).mean(),
    ]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
