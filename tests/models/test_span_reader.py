from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tacitqa.models.head import tokenize
from tacitqa.models.model import Model
from tacitqa.models.trial_texts import PASSAGES
from tacitqa.qa.span_reader import DEFAULT_READER, SKIMMED_SPANS, SpanReader
from tacitqa.qa.windows import WINDOW_TOKENS, sentence_ids, windows

FILLER = "The committee met again and noted the minutes of its last meeting. "
KEY = "The key is under the blue pot."


@pytest.fixture(scope="module")
def network():
    return Model(DEFAULT_READER, SKIMMED_SPANS, "cpu").load()


def texts(reader, question, context):
    return [context[span.start : span.end] for span in reader.read(question, context)]


def test_the_default_reader_passes_its_check_in_int8(network):
    assert network.precision == "int8"


@pytest.mark.parametrize("context", ["Ida likes plums", "Ida likes plums.", "🙂  Ida likes  plums"])
def test_offsets_cut_out_the_answer(reader, context):
    assert texts(reader, "What does Ida like?", context)[0] == "plums"


def test_spans_are_distinct_whole_words_best_first(reader):
    context = "Zbigniewa Okonkwo won."
    found = texts(reader, "Who won?", context)
    scores = [span.score for span in reader.read("Who won?", context)]
    assert found[0] == "Zbigniewa Okonkwo"
    assert len({text.strip(".") for text in found}) == len(found) > 1
    assert set(" ".join(found).replace(".", "").split()) <= {"Zbigniewa", "Okonkwo", "won"}
    assert scores == sorted(scores, reverse=True)


def test_both_of_two_answers_are_offered(reader):
    assert {"Ida", "Omar"} <= set(texts(reader, "Who sang?", "Ida sang. Later Omar sang."))


def test_an_absent_answer_scores_low(reader):
    assert reader.read("When is lunch?", "The gate is green.")[0].score < 0.1


@pytest.mark.parametrize("blank", ["", "  \n"])
def test_a_blank_text_has_no_spans(reader, blank):
    assert reader.read("Who came?", blank) == []


@pytest.mark.parametrize(("before", "after"), [(0, 0), (170, 0), (0, 110), (55, 55)])
def test_the_answer_is_found_anywhere_in_a_long_text(reader, before, after):
    context = f"{FILLER * before}{KEY} {FILLER * after}"
    best = reader.read("Where is the key?", context)[0]
    assert context[best.start : best.end] == "under the blue pot"
    assert 0.9 < best.score <= 1


def test_a_very_long_question_is_shortened_with_notice(reader, caplog):
    assert reader.read("Where is the key? " + "really " * 600, KEY)
    assert "tokens of the question" in caplog.text


def test_other_reads_at_the_same_time_change_nothing(reader):
    jobs = [("Where is the key?", KEY), ("Who met?", FILLER * 25)] * 4
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda job: reader.read(*job), jobs))
    assert together == [reader.read(*job) for job in jobs[:2]] * 4


def test_skimming_drops_sentences_but_not_the_answer(network):
    context = " ".join(PASSAGES)
    [window] = windows(network, "What do bees eat in winter?", context)
    inputs = window.inputs | {"sentence_ids": sentence_ids(window, context)}
    [logits] = network.run("spans", [inputs])
    start, end = window.offsets[logits[window.first : -1, 0].argmax()]
    assert context[start:end] == "honey"
    assert np.isfinite(logits[:, 0]).mean() < 0.25


def test_markup_in_a_text_is_not_taken_for_a_special_token(network):
    assert network.tokenizer.token_to_id("</s>") not in tokenize(network, "a </s> b").ids


@settings(max_examples=30)
@given(st.text(max_size=30), st.text(st.characters(exclude_categories=()), max_size=150))
def test_any_text_gives_sound_spans(reader, question, context):
    for span in reader.read(question, context):
        text = context[span.start : span.end]
        assert text and text == text.strip()
        assert 0 <= span.score <= 1


@settings(max_examples=40)
@given(st.integers(1, 200), st.integers(1, 1500))
def test_windows_hold_every_answer_whole(network, question_words, context_words):
    context = " ".join(["word"] * context_words)
    found = list(windows(network, "why " * question_words, context))
    assert all(len(window.inputs["input_ids"]) <= WINDOW_TOKENS for window in found)
    assert (found[0].offsets[0, 0], found[-1].offsets[-1, 1]) == (0, len(context))
    for earlier, later in pairwise(found):
        assert earlier.offsets[-30, 0] >= later.offsets[0, 0]


def test_a_window_is_what_the_tokenizer_makes_of_the_pair(toy):
    network = SpanReader(toy(), "cpu")._model.load()
    [window] = windows(network, "who won?", "ida won.")
    expected = network.tokenizer.encode("who won?", "ida won.")
    assert window.inputs["input_ids"].tolist() == expected.ids
    assert window.inputs["token_type_ids"].tolist() == expected.type_ids


def test_a_model_with_few_positions_reads_a_long_text(toy):
    assert SpanReader(toy(max_position_embeddings=40), "cpu").read("who?", FILLER * 3)
