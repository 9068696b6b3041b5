"""Fit the weights that rank attribute values, and write them to data/ranking.json.

    python benchmarks/graph_fit.py GRAPH

GRAPH is built with --no-starter from ConceptNet, Wikipedia and ATOMIC. The starter facts are the
labels. No feature names a subject, so the weights hold how far each kind of clue can be trusted
and no fact. A fifth of the subjects is first held out, to report on.
"""

import argparse
import json
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import Bounds, minimize
from sklearn.feature_extraction import DictVectorizer

from tacitqa import Graph
from tacitqa.builders import starter
from tacitqa.kg import ranking
from tacitqa.kg.relations import RELATIONS
from tacitqa.text.forms import normalize

PENALTY = 2.0
# A lasso of this strength chooses the features, which are then fitted under PENALTY alone.
LASSO = 10.0
SMALLEST_WEIGHT = 0.1
# A relation that a line leaves out often doesn't apply, but may only have gone without saying.
UNLISTED_WEIGHT = 0.2


@dataclass
class Choice:
    """Values that compete with each other and with "none", and which of them are right."""

    subject: str
    relation: str
    features: list[dict[str, float]]
    right: list[bool]
    weight: float


def agrees(relation: str, value: str, listed: list[str]) -> bool:
    if ranking.competes(relation):
        return ranking.group_of(relation, value) in {ranking.group_of(relation, v) for v in listed}
    own = ranking.stems(value)
    if relation in ("purpose", "ability"):
        return any(own[:1] == ranking.stems(other)[:1] for other in listed)
    return any(own == ranking.stems(other) for other in listed)


def choices(graph: Graph) -> list[Choice]:
    found, seen = [], set()
    for line in starter.subjects():
        key = normalize(line.names[0])
        subject, is_usual = graph.subject(key), key not in seen
        seen.add(key)
        for relation in RELATIONS:
            listed, exclusive = line.facts.get(relation, []), ranking.competes(relation)
            if not listed and not exclusive:
                continue
            clues = [*subject.clues(relation), *graph.kin.clues(subject, relation)]
            for pool in ranking.pools(subject, relation, clues):
                if not (is_usual if pool[0].usual else pool[0].sense == line.sense):
                    continue
                features = [candidate.features for candidate in pool]
                word_for_word = [[candidate.value] == listed[:1] for candidate in pool]
                if exclusive and any(word_for_word):
                    found.append(Choice(key, relation, features, word_for_word, 0.3))
                # The first value is the best answer, and the others are true as well.
                for values in (listed[:1], listed):
                    right = [agrees(relation, candidate.value, values) for candidate in pool]
                    weight = 0.5 if listed else UNLISTED_WEIGHT / 2
                    if exclusive:
                        found.append(Choice(key, relation, features, right, weight))
                    elif values is listed:
                        pairs = zip(features, right, strict=True)
                        found += [Choice(key, relation, [f], [r], 1) for f, r in pairs]
    return found


def fit(examples: list[Choice]) -> dict[str, float]:
    """Conditional logistic regression, where "none" has the score 0."""
    vectorizer = DictVectorizer()
    features = vectorizer.fit_transform([f for choice in examples for f in choice.features])
    owner = np.repeat(np.arange(len(examples)), [len(choice.right) for choice in examples])
    right = np.concatenate([choice.right for choice in examples])
    none_right = np.array([not any(choice.right) for choice in examples])
    weight = np.array([choice.weight for choice in examples])

    def loss(weights, columns, penalty):
        odds = np.exp(np.clip(columns @ weights, -30, 30))
        total, good = 1 + np.bincount(owner, odds), none_right + np.bincount(owner, odds * right)
        slope = weight[owner] * odds * (1 / total[owner] - right / good[owner])
        value = weight @ np.log(total / good) + penalty * weights @ weights / 2
        return value, columns.T @ slope + penalty * weights

    def lasso_loss(halves):
        """Each weight is a positive half less a negative one, which makes the lasso smooth."""
        value, slope = loss(np.subtract(*np.split(halves, 2)), features, PENALTY / 10)
        return value + LASSO * halves.sum(), np.concatenate([slope, -slope]) + LASSO

    settings = {"jac": True, "method": "L-BFGS-B", "options": {"maxiter": 400}}
    start = np.zeros(2 * features.shape[1])
    halves = minimize(lasso_loss, start, bounds=Bounds(0), **settings).x
    sparse = np.subtract(*np.split(halves, 2))
    kept = np.flatnonzero(abs(sparse) > SMALLEST_WEIGHT)
    best = minimize(loss, sparse[kept], args=(features[:, kept], PENALTY), **settings).x
    names = vectorizer.feature_names_
    return {names[i]: round(float(w), 2) for i, w in zip(kept, best, strict=True)}


def report(examples: list[Choice], weights: dict[str, float]) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    for choice in examples:
        if ranking.competes(choice.relation) and any(choice.right):
            scores = [sum(weights.get(n, 0) * x for n, x in f.items()) for f in choice.features]
            for relation in (choice.relation, "all"):
                counts[relation, "choices"] += 1
                counts[relation, "right"] += choice.right[int(np.argmax(scores))]
    print("| Relation | Top value right, where a source has the right one |\n|---|---|")
    for relation in sorted({relation for relation, _ in counts}):
        print(f"| {relation} | {counts[relation, 'right'] / counts[relation, 'choices']:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path)
    examples = choices(Graph(parser.parse_args().graph))
    held_out = {c.subject for c in examples if zlib.crc32(c.subject.encode()) % 5 == 0}
    weights = fit([choice for choice in examples if choice.subject not in held_out])
    report([choice for choice in examples if choice.subject in held_out], weights)
    ranking.WEIGHTS_FILE.write_text(json.dumps(fit(examples), indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
