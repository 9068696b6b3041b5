"""An answer depends on its own question and passage, and on nothing around them."""

import json

import pytest

import tacitqa
from tacitqa import Graph

KEY = "The key is under the blue pot."
FILLER = "The meeting went on and on, and nobody took any notes. "


def test_each_question_gets_its_own_full_list(run, tmp_path):
    questions = ["Who sang?", "Who danced?", "Who cooked?"]
    (tmp_path / "questions.txt").write_text("\n".join(questions))
    text = "Ida sang, Omar danced and Lena cooked soup at the summer party."
    options = ["--text", text, "--top-k", 3, "--json"]
    result = run("ask", "--questions", tmp_path / "questions.txt", *options)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [each["question"] for each in answers] == questions
    assert [each["answer"] for each in answers] == ["Ida", "Omar", "Lena"]
    for each in answers:
        assert len({other["answer"] for other in (each, *each["alternatives"])}) == 3


def test_padding_changes_neither_the_answer_nor_what_its_score_means(answerer):
    alone = answerer.ask("Where is the key?", KEY)
    padded = answerer.ask("Where is the key?", f"{FILLER * 60}{KEY} {FILLER * 60}")
    assert alone.text == padded.text == "under the blue pot"
    assert padded.score == pytest.approx(alone.score, abs=0.15)


def test_a_long_neighbor_in_a_batch_changes_nothing(answerer):
    rows = [
        {"id": "key", "question": "Where is the key?", "context": KEY},
        {"id": "lunch", "question": "When is lunch?", "context": "The gate is green."},
    ]
    long = {"id": "long", "question": "Who took notes?", "context": FILLER * 28}
    batched = tacitqa.predict([long, *rows], answerer=answerer).texts
    del batched["long"]
    alone = {row["id"]: answerer.ask(row["question"], row["context"]).text or "" for row in rows}
    assert batched == alone == {"key": "under the blue pot", "lunch": ""}


def test_function_words_are_not_looked_up_as_plurals(answerer, graph, monkeypatch):
    with Graph(graph.path) as watched:
        asked, rows = set(), watched.store.rows

        def noting(query, *values):
            asked.update(values)
            return rows(query, *values)

        monkeypatch.setattr(watched.store, "rows", noting)
        own = tacitqa.Answerer(reader=answerer.reader, graph=watched)
        assert own.ask("Who was with us?", "Ida was with us.").text == "Ida"
        facts = own.facts("Who was with us?", "Ida was with us in the snow.")
    assert asked and not asked & {"wa", "u"}
    assert not {fact.subject for fact in facts} & {"wa", "u", "Washington", "uranium"}
