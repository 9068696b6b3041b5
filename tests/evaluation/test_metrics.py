import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacitqa.evaluation.metrics import exact_match, f1
from tacitqa.evaluation.scoring import interval


@pytest.mark.parametrize(
    ("prediction", "answers", "exact", "overlap"),
    [
        ("The Well-known cat!", ["wellknown cat"], 1, 1),
        ("“cat”", ["cat"], 0, 0),
        ("cat cat dog", ["cat", "cat dog bird"], 0, 2 / 3),
        ("", [], 1, 1),
        (None, [], 1, 1),
        ("cat", [], 0, 0),
        ("", ["the", "cat"], 0, 0),
    ],
)
def test_the_official_rules(prediction, answers, exact, overlap):
    assert exact_match(prediction, answers) == exact
    assert f1(prediction, answers) == pytest.approx(overlap)


PHRASES = st.lists(st.sampled_from([*" -.’\n", "the", "An", "cat", "É", "4"])).map("".join)


@given(PHRASES, PHRASES)
def test_f1_is_symmetric_bounded_and_blind_to_case_and_articles(prediction, gold):
    assert exact_match(prediction, [gold]) <= f1(prediction, [gold]) == f1(gold, [prediction]) <= 1
    assert exact_match(f"The {gold.upper()}!", [gold]) == 1


def test_the_interval_is_about_two_standard_errors_wide_on_each_side():
    values = np.random.default_rng(1).choice([-1, 0, 0.5, 1], 2000).tolist()
    mean, low, high = interval(values)
    margin = 100 * 1.96 * np.std(values) / len(values) ** 0.5
    assert (mean - low, high - mean) == pytest.approx((margin, margin), rel=0.1)
