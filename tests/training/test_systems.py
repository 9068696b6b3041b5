"""Every system learns, and serves what it learned."""

import json
import math
import zipfile
from pathlib import Path

import pytest

import tacitqa
from tacitqa.formats.tasks import read_items
from tacitqa.training import systems

QUICK = {"epochs": 8, "batch_size": 8, "learning_rate": 5e-3}
TRAINABLE = [
    ("reader", "bert", QUICK),
    ("comve-a", "bert", QUICK),
    ("comve-b", "bert", QUICK),
    ("socialiqa", "bert", QUICK),
    ("mnli", "bert", QUICK),
    ("comve-c", "gpt2", QUICK | {"epochs": 14, "learning_rate": 1e-2}),
    ("comve-c", "t5", QUICK | {"epochs": 12, "learning_rate": 1e-2}),
    ("comve-c", "seq2seq", {"epochs": 6, "batch_size": 16}),
    ("comve-a", "ngram", {}),
    ("babi", "lstm", {}),
    ("mnli", "xgboost", {"epochs": 20}),
    ("mnli", "bimpm", {"epochs": 8, "batch_size": 16, "learning_rate": 5e-3}),
]


def holds_a_pickle(file):
    """torch wraps its pickles in a zip file."""
    return zipfile.is_zipfile(file) or file.read_bytes()[:2] in (b"\x80\x04", b"\x80\x05")


@pytest.mark.parametrize(
    ("task", "model", "settings"), TRAINABLE, ids=[f"{task}-{name}" for task, name, _ in TRAINABLE]
)
def test_learns_and_reloads(task, model, settings, toy_file, tiny, glove, tmp_path, run):
    data = toy_file(task)
    if model in ("xgboost", "bimpm"):
        settings = settings | {"vectors": glove}
    start, output = tiny.get(model, model), tmp_path / "trained"
    made = tacitqa.train(
        task, data, start, output, validation=data, precision="float32", **settings
    )

    # Before it was saved, the model got every row right.
    in_memory = made.last("validation")
    assert in_memory.accuracy == 100
    assert not any(map(holds_a_pickle, output.iterdir()))
    assert "<svg" in (output / "report.html").read_text("utf-8")

    # So it does from its folder alone, and just as surely.
    glove.unlink()
    moved = output.rename(tmp_path / "moved")
    command = ["evaluate", "--no-graph"] if task == "reader" else ["sense", "evaluate", task]
    result = run(*command, data, "--model", moved, "--precision", "float32", "--json")
    scores = json.loads(result.stdout)
    assert scores["exact" if task == "reader" else "value"] == pytest.approx(100)
    if task not in ("reader", "comve-c"):
        assert scores["log_loss"] == pytest.approx(in_memory.loss, abs=1e-4)
        assert scores["baseline"] < 70


def test_the_table_above_leaves_out_only_the_system_that_learns_no_weights():
    tested = {
        (task, name if name in systems.SYSTEMS[task] else "checkpoint")
        for task, name, _ in TRAINABLE
    }
    known = {(task, name) for task, names in systems.SYSTEMS.items() for name in names}
    assert known - tested == {("mnli", "wordnet")}


def test_wordnet_similarity(toy_file, tmp_path, graph):
    if not graph.has_wordnet:
        pytest.skip("needs WordNet")
    tacitqa.train("mnli", toy_file("mnli"), "wordnet", tmp_path / "w", graph=graph)
    system = systems.load("mnli", tmp_path / "w", graph)
    premise = "The dog sleeps on the couch."
    hypotheses = [premise, "On the couch sleeps the dog.", "The dog eats.", "Taxes rose sharply."]
    scores = [system.similarity(premise, hypothesis) for hypothesis in hypotheses]
    assert scores[0] == pytest.approx(1)
    assert scores[0] > scores[1] > scores[2] > scores[3]
    assert system.similarity("a dog", "a puppy") > system.similarity("a dog", "a theorem")
    judged = system.probabilities([(premise, hypotheses[1]), (premise, hypotheses[3])])
    assert [max(row, key=row.get) for row in judged] == ["entailment", "contradiction"]
    assert system.senses("a bank accepts deposits of money")["bank"] != "bank.n.01"
    with pytest.raises(tacitqa.TacitError, match="WordNet"):
        systems.load("mnli", tmp_path / "w", None)


@pytest.mark.parametrize("model", ["distilbert/distilgpt2", "distilbert/distilbert-base-uncased"])
def test_an_untrained_language_model_finds_the_nonsense(model):
    assert systems.serves("comve-a", model)
    assert not systems.serves("mnli", model)
    pair = ("She drank a cup of gravel.", "she drank a cup of tea")
    first, swapped = systems.load("comve-a", model).probabilities([pair, pair[::-1]])
    assert first["0"] > 0.6
    assert swapped["1"] == pytest.approx(first["0"])


@pytest.mark.parametrize("order", [1, 3, 4])
def test_ngram_probabilities_sum_to_one(order, tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("the cat sat\n\nthe cat ran\na dog sat on the cat\n")
    tacitqa.train("comve-a", text, "ngram", tmp_path / "n", order=order)
    model = systems.load("comve-a", tmp_path / "n")
    vocabulary = {*text.read_text().split(), "", "unseen"}
    for context in [("", "", ""), ("on", "the", "cat"), ("an", "odd", "cat")]:
        total = math.fsum(model.probability((*context, word)[-order:]) for word in vocabulary)
        assert total == pytest.approx(1)


@pytest.mark.parametrize(("flag", "ignores_case"), [("--clean", True), ("--no-clean", False)])
def test_cleaning_drops_case_and_punctuation(flag, ignores_case, tmp_path, run):
    (tmp_path / "text.txt").write_text("The cat sat.\n")
    run("train", "comve-a", tmp_path / "text.txt", "--model", "ngram", "-o", tmp_path / "n", flag)
    likelihood = systems.load("comve-a", tmp_path / "n").log_likelihood
    assert (likelihood("the CAT sat") == likelihood("The cat sat.")) == ignores_case


@pytest.mark.parametrize(
    ("task", "model"), [("babi", "lstm"), ("mnli", "bimpm"), ("comve-c", "seq2seq")]
)
def test_padding_changes_no_prediction(task, model, toy_file, glove, tmp_path):
    data, more = toy_file(task), {"vectors": glove} if model == "bimpm" else {}
    tacitqa.train(task, data, model, tmp_path / "m", epochs=1, **more)
    system = systems.load(task, tmp_path / "m")
    predict = system.reasons if task == "comve-c" else system.probabilities
    short = read_items(task, data)[0].texts
    long = tuple(f"Omar has a very heavy rake too. {text}" * 3 for text in short)
    assert predict([short, long])[0] == pytest.approx(predict([short])[0], abs=1e-5)


def test_a_folder_of_format_1_still_opens():
    folder = Path(__file__).parent / "fixtures" / "format-1"
    story = "Wen went to the cellar. Wen went to the porch."
    [answers] = systems.load("babi", folder).probabilities([(story, "Where is Wen?")])
    assert answers["porch"] > 0.9
