"""Fit the weights that score answers: python benchmarks/fit_calibration.py DATA

It reads the project's own questions and the tuning part of three public sets. The level-2 set and
the held-out questions play no part. Later rules use the scores of earlier ones, so order matters.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from question_sets import OWN, answers_cut_out, tuning_part
from scipy.optimize import minimize
from scipy.special import logsumexp

from tacitqa import Answer, Answerer
from tacitqa.evaluation.metrics import f1
from tacitqa.formats.documents import Document
from tacitqa.formats.squad import Example, read_examples
from tacitqa.kg.relations import RELATIONS
from tacitqa.qa.passages import Passage
from tacitqa.qa.questions.intents import AttributeQuestion, WordQuestion
from tacitqa.qa.reader import Reader
from tacitqa.qa.resolving.calibration import WEIGHTS, WEIGHTS_FILE, Signs
from tacitqa.qa.resolving.candidates import Candidate
from tacitqa.qa.resolving.grammar import is_denied
from tacitqa.qa.resolving.loose_values import loose_values
from tacitqa.qa.resolving.resolver import Resolver
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.subjects import subjects
from tacitqa.qa.resolving.word_senses import place_of, sense_signs
from tacitqa.qa.span_reader import SpanReader
from tacitqa.text.stems import stem
from tacitqa.text.style import is_informal
from tacitqa.text.words import words

SPAN_RULES = ("span", "informal_span")
ROUNDS = (
    SPAN_RULES,
    ["span_as_value", "comparison", "meaning"],
    ["attribute"],
    ["span_beside_graph", "wrong_type"],
)
# How hard each weight is drawn towards 0.
PULL = 0.5
# Missing an answer that is there costs little more than abstaining would have.
MISS_WEIGHTS = {"span": 0.1, "informal_span": 0.1, "meaning": 0.4}

Weighted = tuple[Example, float]
# The signs of each option, and whether it is right.
Choice = list[tuple[Signs, bool]]


class RememberingReader:
    def __init__(self, model: str | None = None) -> None:
        reader = SpanReader(model)
        self.name, self.read = reader.name, cache(reader.read)


def questions(data: Path) -> list[Weighted]:
    """Each question with its weight, which sets how much its kind of text counts."""
    reviews = tuning_part(data / "squad/shifts-amazon.json.gz", 1500)
    reworded = list(read_examples(OWN / "fit-rewording.jsonl"))
    sets = [
        (tuning_part(data / "squad/dev-v2.0.json.gz", 3000), 1.0),
        (tuning_part(data / "squad/shifts-new-wiki.json.gz", 600), 1.7),
        (reviews, 1.0),
        (answers_cut_out(reviews), 0.67),
        ([each for each in reworded if not is_informal(each.context)], 3.5),
        ([each for each in reworded if is_informal(each.context)], 1.0),
        (read_examples(OWN / "fit-attributes.jsonl"), 1.0),
        (read_examples(OWN / "everyday-dev.jsonl"), 1.0),
    ]
    return [(example, weight) for examples, weight in sets for example in examples]


def is_right(example: Example, candidate: Candidate | Answer) -> bool:
    """A definition is judged by its sense, since its wording is the dictionary's."""
    if (senses := example.extra.get("sense")) and candidate.facts:
        return candidate.facts[0].sense in senses
    return bool(example.answers) and f1(candidate.text, example.answers) >= 0.5


def passage_of(example: Example) -> Passage:
    return Passage(Document(example.context), 0, len(example.context))


def fit(rows: Sequence[Signs], loss, has_base: bool) -> dict[str, float]:
    """Minimize `loss`, which gives its value and gradient for the rows' log odds."""
    names = [*(["base"] if has_base else []), *dict.fromkeys(name for row in rows for name in row)]
    table = np.array([[row.get(name, name == "base") for name in names] for row in rows], float)
    pull = PULL * np.array([name != "base" for name in names])

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(table @ weights)
        return value + pull @ weights**2 / 2, gradient @ table + pull * weights

    best = minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, best, strict=True)}


def fit_rule(judged: Sequence[tuple[Signs, bool, float]]) -> dict[str, float]:
    rows, right, weights = zip(*judged, strict=True)
    right, weights = np.array(right, float), np.array(weights)

    def loss(odds: np.ndarray) -> tuple[float, np.ndarray]:
        chances = np.exp(-np.logaddexp(0, -odds))
        return weights @ (np.logaddexp(0, odds) - right * odds), weights * (chances - right)

    return fit(rows, loss, has_base=True)


def fit_choice(choices: Iterable[Choice]) -> dict[str, float]:
    """Make the right options of each choice likelier than the others."""
    rows, groups = [], []
    for choice in choices:
        if (right := np.array([is_wanted for _, is_wanted in choice])).any():
            groups.append((slice(len(rows), len(rows) + len(choice)), right))
            rows += [signs for signs, _ in choice]

    def loss(odds: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = 0.0, np.zeros_like(odds)
        for group, right in groups:
            every, wanted = logsumexp(odds[group]), logsumexp(odds[group][right])
            value += every - wanted
            gradient[group] = np.exp(odds[group] - every) - right * np.exp(odds[group] - wanted)
        return value, gradient

    return fit(rows, loss, has_base=False)


def with_subjects(resolver: Resolver) -> Iterator[tuple[Example, Scene, list[Mention]]]:
    """The questions whose subject is labelled, each with the mentions of it."""
    for example in read_examples(OWN / "fit-attributes.jsonl"):
        if name := example.extra.get("subject"):
            scene, head = resolver.scene(passage_of(example)), stem(words(name)[-1].key)
            yield example, scene, [m for m in scene.mentions if scene.stems[m.last - 1] == head]


def subject_choices(resolver: Resolver) -> Iterator[Choice]:
    for example, scene, mentions in with_subjects(resolver):
        if isinstance(asked := resolver.intent(example.question), AttributeQuestion):
            spans = resolver.tools.read(example.question, scene)
            found = subjects(resolver.tools, asked.subject, scene, asked.relation, spans)
            yield [(each.own_signs, each.mention in mentions) for each in found]


def sense_choices(resolver: Resolver, asked: Sequence[Weighted]) -> Iterator[Choice]:
    for example, _ in asked:
        right = example.extra.get("sense")
        if right and isinstance(intent := resolver.intent(example.question), WordQuestion):
            scene = resolver.scene(passage_of(example))
            if places := place_of(intent.term, scene):
                found = sense_signs(resolver.tools, scene, places)
                yield [(signs, sense.id in right) for sense, signs in found.items()]


def judged_values(resolver: Resolver) -> Iterator[tuple[Signs, bool, float]]:
    """A value near the subject is right if it is the answer that the passage states."""
    for example, scene, mentions in with_subjects(resolver):
        relation = RELATIONS.get(example.extra["relation"])
        gold = {stem(word.key) for answer in example.answers for word in words(answer)}
        for mention in mentions[:1] if relation else ():
            for place, signs in loose_values(resolver.tools, scene, mention, relation):
                right = scene.stems[place] in gold
                if (example.kind == "override" or not right) and not is_denied(scene, place):
                    yield signs, right, 1.0


def judged(
    resolver: Resolver, asked: Sequence[Weighted]
) -> Iterator[tuple[Weighted, Candidate, bool]]:
    for example, weight in asked:
        for outcome in resolver.outcomes(example.question, passage_of(example)):
            if isinstance(outcome, Candidate):
                yield (example, weight), outcome, is_right(example, outcome)


def main(data: Path, reader: Reader) -> None:
    resolver = Answerer(reader=reader)._resolver
    asked = questions(data)
    WEIGHTS["subject"] = fit_choice(subject_choices(resolver))
    WEIGHTS["sense"] = fit_choice(sense_choices(resolver, asked))
    WEIGHTS["loose_value"] = fit_rule(list(judged_values(resolver)))
    for rules in ROUNDS:
        found = list(judged(resolver, asked))
        for rule in rules:
            WEIGHTS[rule] = fit_rule(
                [
                    (
                        candidate.signs,
                        right,
                        weight
                        * (MISS_WEIGHTS.get(rule, 1) if example.answers and not right else 1),
                    )
                    for (example, weight), candidate, right in found
                    if candidate.rule == rule
                ]
            )
        asked = list(
            {
                id(pair[0]): pair
                for pair, candidate, _ in found
                if candidate.rule not in SPAN_RULES
            }.values()
        )
    WEIGHTS_FILE.write_text(json.dumps(WEIGHTS, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), RememberingReader())
