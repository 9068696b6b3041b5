import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.bleu_score import corpus_bleu

from tacitqa.evaluation.sense import Prediction, comve_bleu, score
from tacitqa.formats.tasks import Item

_SENTENCE = st.lists(st.sampled_from("ab"), min_size=4, max_size=9).map(" ".join)


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.tuples(_SENTENCE, _SENTENCE), min_size=1, max_size=5))
def test_bleu_is_nltks_where_there_is_one_reference(pairs):
    outputs, references = zip(*pairs, strict=True)
    expected = corpus_bleu([[r.split()] for r in references], [o.split() for o in outputs])
    assert comve_bleu(outputs, [[r] for r in references]) == pytest.approx(100 * expected, abs=1e-6)


def test_brevity_is_judged_by_the_shortest_reference():
    closest = "a b c d e f g"
    assert comve_bleu(["a b c d e f"], [[closest, "x y"]]) == pytest.approx(100)
    assert comve_bleu(["a b c d e f"], [[closest]]) == pytest.approx(100 * math.exp(1 - 7 / 6))


def test_bleu_keeps_case_and_survives_empty_output():
    assert comve_bleu(["owls do not knit"], [["Owls do not knit"]]) == 0
    assert comve_bleu([""], [["Owls do not knit"]]) == 0


def test_a_failed_row_is_wrong_and_a_row_without_gold_is_not_scored():
    items = [Item(str(n), ("a", "b"), gold) for n, gold in enumerate([("0",), ("0",), ("1",), ()])]
    predictions = [
        Prediction("0", "0", {"0": 0.5, "1": 0.5}),
        Prediction("1", "1", {"0": 0.125, "1": 0.875}),
        Prediction("2", error="empty"),
        Prediction("3", "1", {"0": 0, "1": 1}),
    ]
    scores = score("comve-a", items, predictions)
    assert (scores.count, scores.failed, scores.baseline_name) == (3, 1, "always 0")
    assert (scores.value, scores.baseline) == pytest.approx((100 / 3, 200 / 3))
    assert scores.log_loss == pytest.approx(math.log(4))
    assert scores.confusion == {"0": {"0": 1, "1": 1}, "1": {"0": 0, "1": 0}}


def test_reasons_are_scored_beside_copying_the_statement():
    items = [Item("1", ("owls knit warm socks",), ("owls knit warm socks", "birds have no hands"))]
    scores = score("comve-c", items, [Prediction("1", "owls are birds")])
    assert (scores.metric, scores.value, scores.baseline) == ("bleu", 0, pytest.approx(100))
