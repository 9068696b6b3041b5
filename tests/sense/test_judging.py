import json
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import numpy as np
import pytest

from tacitqa import sense
from tacitqa.errors import InputError, LimitError, ModelError
from tacitqa.models.classifiers import Classifier
from tacitqa.sense import checks
from tacitqa.sense.choices import reason_chances
from tacitqa.sense.entailment import Inference, entailment
from tacitqa.sense.language_model import LanguageModel
from tacitqa.sense.reasons import is_reason, write_reasons

ELEPHANT, TURKEY = "He put an elephant into the fridge.", "He put a turkey into the fridge."
REASONS = ["Elephants are gray.", "An elephant is too big for a fridge.", "Fridges are white."]


@pytest.fixture(scope="module")
def both(small_t5, small_nli):
    return LanguageModel(small_t5), Inference(Classifier(small_nli))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \u200b\n", "is empty"),
        ("12 + 30 = 42 🙂", "only numbers or symbols"),
        ("Il a mis un éléphant dans le frigo.", "not look like English"),
        ("Der Hund trinkt Milch.", "not look like English"),
        ("他把大象放进冰箱", "not look like English"),
        ("qwfp zxcv arst", "not look like English"),
        ("word " * 500, "longer than the limit"),
    ],
)
def test_each_kind_of_bad_text_has_its_message(judge, text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        judge.compare(TURKEY, text)
    assert caught.value.field == "second"


@pytest.mark.parametrize(
    "text",
    [
        "Go.",
        "OK",
        "Pigs fly",
        "DOGS BARK",
        "Zbigniewa Okonkwo won.",
        "We ate gnocchi",
        "I am 7",
        "Villefranche-sur-Mer",
    ],
)
def test_short_english_is_never_refused(text):
    assert checks.english(f" {text} ", "statement") == text


def test_the_graph_votes_and_shows_its_facts(judge, small_t5):
    verdict, alone = judge.check(ELEPHANT), sense.check(ELEPHANT, model=small_t5, graph=False)
    assert not verdict.makes_sense
    assert verdict.probability < alone.probability
    assert [(f.subject, f.relation) for f in verdict.facts[:2]] == [
        ("elephant", "length"),
        ("fridge", "length"),
    ]
    assert alone.facts == ()


def test_the_order_of_statements_does_not_matter(judge):
    forward, backward = judge.compare(ELEPHANT, TURKEY), judge.compare(TURKEY, ELEPHANT)
    assert (forward.nonsense, backward.nonsense, backward.statement) == (0, 1, ELEPHANT)
    assert forward.probabilities == pytest.approx(backward.probabilities[::-1])


def test_the_order_of_options_does_not_matter(both):
    chances = [
        dict(zip(order, reason_chances(*both, ELEPHANT, order), strict=True))
        for order in list(permutations(REASONS))[::2]
    ]
    assert chances[0] == chances[1] == chances[2]
    assert max(chances[0], key=chances[0].get) == REASONS[1]


def test_choose_takes_any_number_of_options(judge):
    options = ["a kite", "an umbrella", "a violin", "a ladder"]
    choice = judge.choose("It rained, so Ida opened her umbrella.", "What did Ida open?", options)
    assert (choice.answer, choice.label, choice.index) == ("an umbrella", "2", 1)
    assert sum(choice.probabilities) == pytest.approx(1)
    with pytest.raises(InputError, match="2 to 10 options"):
        judge.choose("It rained.", "What fell?", "rain")


def test_options_are_never_cut_off_unseen(judge):
    with pytest.raises(LimitError, match="can read at once"):
        judge.choose("Ida ran. " * 200, "Who ran?", ["Ida", "Omar"])


def test_reasons_are_distinct_and_led_by_the_graphs(graph, both):
    reasons = write_reasons(*both, graph, ELEPHANT)
    assert reasons[0] == "An elephant is much bigger than a fridge."
    assert len(set(reasons)) == len(reasons) <= 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He put an elephant into the fridge.", False),
        ("Elephants cannot be put in a fridge.", False),
        ("It is impossible to put an elephant in a fridge.", False),
        ("An elephant is not an elephant.", False),
        ("An elephant is too big for a fridge.", True),
    ],
)
def test_a_restated_or_negated_statement_is_no_reason(text, expected):
    assert is_reason(text, ELEPHANT) is expected


def test_another_form_of_a_word_adds_nothing():
    assert not is_reason("Owls are not able to drive snowcats.", "The owl drove a snowcat.")


def test_a_sensible_statement_gets_no_reason(judge):
    explanation = judge.explain("People drink water.")
    assert explanation.makes_sense
    assert explanation.to_dict()["reasons"] == []


class TurnedClassifier(Classifier):
    """The same network, as it would be saved with its labels in another order and case."""

    @property
    def labels(self):
        *others, last = super().labels
        return [label.upper() for label in (last, *others)]

    def logits(self, texts):
        return np.roll(super().logits(texts), 1, axis=1)


def test_entailment_whatever_the_order_of_labels(small_nli):
    pair = "Ida owns a dog.", "Ida owns an animal."
    result = sense.entail(*pair, model=small_nli, graph=False)
    assert result.label == "entailment"
    turned = entailment(Inference(TurnedClassifier(small_nli)), None, *pair)
    assert list(turned) == pytest.approx(list(result.probabilities.values()))


def test_a_second_opinion_is_asked_only_when_in_doubt(both):
    language, inference = both
    endings = ["is asleep", "is awake", "is tired", "is in bed", "is resting", "dreams", "is idle"]
    pairs = [("Ida dozes now and then.", f"Ida {ending}.") for ending in endings]
    pairs.append(("Ida is asleep.", "Ida is wide awake."))
    in_doubt = [np.exp(inference.scores(*pair).max()) < 0.97 for pair in pairs]
    moved = [
        not np.allclose(entailment(inference, language, *pair), entailment(inference, None, *pair))
        for pair in pairs
    ]
    assert moved == in_doubt
    assert any(moved) and not all(moved)


def test_a_model_of_the_wrong_kind_is_named(small_nli):
    with pytest.raises(ModelError, match="serves only entailment"):
        sense.check(ELEPHANT, model=small_nli, graph=False)
    with pytest.raises(ModelError, match="neither a text-to-text model"):
        sense.check(ELEPHANT, model="deepset/tinyroberta-squad2", graph=False)


def test_threads_get_what_one_thread_gets(judge):
    statements = [ELEPHANT, TURKEY, "Snow is black.", "Owls hoot."] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(judge.check, statements)) == list(map(judge.check, statements))


def test_the_command_prints_what_python_returns(run, judge, small_t5):
    result = run("sense", "compare", TURKEY, ELEPHANT, "--model", small_t5, "--json")
    assert json.loads(result.stdout) == judge.compare(TURKEY, ELEPHANT).to_dict()
    shown = run("sense", "explain", ELEPHANT, "--model", small_t5).stdout
    assert shown.startswith("1. An elephant is much bigger than a fridge.\n")
    assert "(elephant, length," in shown
