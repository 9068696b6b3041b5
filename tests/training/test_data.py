"""Which rows are learned from, how they are encoded, and how a file is described."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacitqa.errors import InputError
from tacitqa.formats.squad import Example
from tacitqa.training.description import Lengths

CONTEXT = "In 1984 Ida had 4 cats, and snow lay on the porch."


def question(id, text=None, start=-1, **more):
    answers = [{"text": text, "answer_start": start}] if text else []
    return {"id": id, "context": CONTEXT, "question": "Where?", "answers": answers, **more}


def test_rows_with_no_span_are_counted_and_left_out(write_rows, tiny, tmp_path, run):
    rows = [
        question("span", "porch", CONTEXT.index("porch")),
        question("no offset, but found", "porch"),
        question("unanswerable"),
        question("attribute", "white"),
        question("attribute whose word is there", "snow", kind="attribute"),
        question("inside-a-number", "4", CONTEXT.index("4")),
        question("long", CONTEXT, 0),
        question("blank", "porch") | {"question": " "},
    ]
    options = ["--model", tiny["bert"], "--epochs", 1, "--max-answer-tokens", 5, "--json"]
    result = run("train", "reader", write_rows("q.jsonl", rows), "-o", tmp_path / "r", *options)
    made = json.loads(result.stdout)
    assert made["rows"] == 3
    assert made["left_out"] == {
        "an empty field": 1,
        "no span in the context": 2,
        "an offset that misses its answer": 1,
        "an answer over 5 tokens": 1,
    }
    assert "inside-a-number" in result.stderr


def test_a_file_with_nothing_to_learn_is_refused(write_rows, tiny, tmp_path, run):
    data = write_rows("q.jsonl", [question("attribute", "white")])
    result = run("train", "reader", data, "--model", tiny["bert"], "-o", tmp_path / "r")
    assert result.exit_code == 1
    assert "no row to train on; 1 with no span" in result.stderr


@pytest.fixture(scope="module")
def network(tiny):
    from tacitqa.models.checkpoints import find_checkpoint
    from tacitqa.models.torch_network import TorchNetwork
    from tacitqa.qa.span_reader import SPANS

    network = TorchNetwork(find_checkpoint(tiny["bert"]), SPANS, "cpu", allow_new_head=True)
    network.config["max_tokens"] = 48
    return network


@given(before=st.integers(0, 120), after=st.integers(0, 120), asked=st.integers(1, 40))
def test_a_window_points_at_the_whole_answer_or_at_nothing(network, before, after, asked):
    from tacitqa.training.reader import encode

    context = f"{'fig ' * before}heavy spade{' pie' * after}"
    example = Example("q", "why " * asked, context, ("heavy spade",), (4 * before,))
    pointed_at = {
        network.tokenizer.decode(
            row["input_ids"][row["start_positions"] : row["end_positions"] + 1]
        )
        for row in encode(network, example, 8)
    }
    assert pointed_at - {""} == {"heavy spade"}


@pytest.mark.parametrize(
    "text",
    [
        "fig 1 2\nplum 3 4\n",
        "2 2\r\nFig 1 2 \r\n\r\nplum 3 4 \r\nfig 5 6 \r\n",
        "\ufefffig\t1\t2\n. . . 7 8\nplum\t3\t4",
    ],
)
def test_word_vectors_as_they_are_published(text, tmp_path):
    from tacitqa.training.vocabulary import read_vectors, token_ids

    (tmp_path / "v.txt").write_bytes(text.encode())
    tokenizer, vectors = read_vectors(str(tmp_path / "v.txt"), ["A fig."])
    assert vectors[token_ids(tokenizer, "plum FIG pear")].tolist() == [[3, 4], [1, 2], [0, 0]]


@pytest.mark.parametrize("line", ["plum 3", "plum 3 x", "plum 3 nan"])
def test_a_broken_vector_is_named_by_its_line(line, tmp_path):
    from tacitqa.training.vocabulary import read_vectors

    (tmp_path / "v.txt").write_text(f"fig 1 2\n{line}\n")
    with pytest.raises(InputError, match="line 2: expected a word and 2 numbers"):
        read_vectors(str(tmp_path / "v.txt"), ["A fig."])


def test_describe(tmp_path, run):
    data, report = tmp_path / "pairs.tsv", tmp_path / "pairs.html"
    data.write_text(
        "sentence1\tsentence2\tgold_label\tgenre\n"
        "Ida eats a plum.\tIda eats.\tentailment\tfiction\n"
        "Ida eats a plum.\tIda eats.\tentailment\tfiction\n"
        "Ida eats a plum.\tIda eats.\tneutral\t<b>letters\n"
        "Omar is ill.\t\t-\tfiction\n"
    )
    found = json.loads(run("describe", "mnli", data, "--json", "--report", report).stdout)
    assert [found[key] for key in ("rows", "unlabelled", "duplicates", "conflicts")] == [4, 1, 2, 1]
    assert found["labels"] == {"entailment": 2, "neutral": 1}
    assert found["genres"] == {"fiction": 3, "<b>letters": 1}
    assert found["empty"] == {"premise": 0, "hypothesis": 1}
    assert found["lengths"]["hypothesis"]["histogram"] == {"0": 1, "1": 0, "2": 3}
    page = report.read_text("utf-8")
    assert (page.count("<svg"), "<b>letters" in page) == (4, False)
    assert "entailment       2 ####" in run("describe", "mnli", data).stdout
    assert "also an input" in run("describe", "mnli", data, "--report", data).stderr


@pytest.mark.parametrize("task", ["reader", "comve-a", "comve-b", "comve-c", "socialiqa", "babi"])
def test_describe_knows_every_task(task, toy_file, run):
    assert "Rows: 64 (0 unlabelled)" in run("describe", task, toy_file(task)).stdout


@given(st.lists(st.integers(0, 300), min_size=1))
def test_a_histogram_holds_every_text_under_its_length(sizes):
    histogram = Lengths.of(["word " * size for size in sizes]).histogram
    assert sum(histogram.values()) == len(sizes)
    for name, count in histogram.items():
        bounds = list(map(int, name.split("-")))
        assert count == sum(bounds[0] <= size <= bounds[-1] for size in sizes)
