import json
import os
import subprocess
import sys

import pytest

import tacitqa
from tacitqa.api import generating
from tacitqa.datasets.rows import COLUMNS, KINDS, Tally
from tacitqa.datasets.writing import FORMATS, write_rows
from tacitqa.errors import GraphError, InputError
from tacitqa.formats.squad import read_examples


@pytest.fixture(scope="module")
def rows(dataset, graph):
    return list(tacitqa.generate(dataset, with_base=True, graph=graph))


def test_rows_keep_their_base(rows, dataset):
    bases = {example.id: example for example in read_examples(dataset)}
    assert {row["kind"] for row in rows} == {"base", *KINDS}
    assert len({row["id"] for row in rows}) == len(rows)
    for row in rows:
        base = bases[row["base_id"]]
        assert tuple(row) == COLUMNS
        assert (row["context"], row["base_question"]) == (base.context, base.question)
        assert row["base_answers"] == {"text": [*base.answers], "answer_start": [*base.starts]}
        assert (row["question"] == base.question) == (row["kind"] == "base") == (not row["facts"])
        if row["kind"] == "attribute":
            assert set(row["answers"]["answer_start"]) == {-1}
        else:
            assert row["answers"] == row["base_answers"]


def test_an_unanswerable_question_stays_so(rows):
    variants = [row for row in rows if row["base_id"] == "q4" and row["kind"] != "base"]
    assert variants
    assert all(row["answers"] == {"text": [], "answer_start": []} for row in variants)


def test_every_question_is_a_row_or_a_counted_skip(dataset, graph):
    tally = Tally()
    made = list(tacitqa.generate(dataset, kinds=["synonym"], graph=graph, tally=tally))
    assert {row["kind"] for row in made} == {"synonym"}
    assert len({row["base_id"] for row in made}) + tally.skips["synonym"].total() == tally.read == 7
    assert "q6" not in {row["base_id"] for row in made}


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_reads_back_the_same(rows, tmp_path, suffix):
    write_rows(rows, path := tmp_path / f"out{suffix}")
    for example, row in zip(read_examples(path), rows, strict=True):
        assert (example.id, example.kind) == (row["id"], row["kind"])
        assert (example.context, example.question) == (row["context"], row["question"])
        assert {"text": [*example.answers], "answer_start": [*example.starts]} == row["answers"]
        assert example.extra["base_answers"] == tuple(row["base_answers"]["text"])
        assert example.extra["facts"] == row["facts"]


def test_every_format_loads_in_hugging_face_datasets(rows, tmp_path):
    import datasets

    def load(builder, suffix, **options):
        write_rows(rows, path := tmp_path / f"out{suffix}")
        return builder(str(path), cache_dir=str(tmp_path / "cache"), **options).to_list()

    assert load(datasets.Dataset.from_json, ".jsonl") == rows
    assert load(datasets.Dataset.from_parquet, ".parquet") == rows
    assert [row["id"] for row in load(datasets.Dataset.from_csv, ".csv")] == [r["id"] for r in rows]
    [article] = load(datasets.Dataset.from_json, ".json", field="data")
    assert sum(len(paragraph["qas"]) for paragraph in article["paragraphs"]) == len(rows)


def test_only_csv_escapes_formulas(rows, tmp_path):
    for suffix in (".csv", ".jsonl"):
        write_rows(rows, path := tmp_path / f"out{suffix}")
        assert ("'=SUM" in path.read_text(encoding="utf-8")) == (suffix == ".csv")


def test_the_bytes_do_not_depend_on_workers_or_process(dataset, graph, tmp_path, monkeypatch):
    monkeypatch.setenv("TACITQA_WORKERS", "2")
    generating.generate_file(dataset, tmp_path / "threads.jsonl", seed=5, graph=graph)
    monkeypatch.setattr(generating, "_WORTH_PROCESSES", 2)
    generating.generate_file(dataset, tmp_path / "processes.jsonl", seed=5, graph=graph)
    command = ["tacitqa", "generate", dataset, "-o", tmp_path / "alone.jsonl", "--seed", "5"]
    subprocess.run(
        [sys.executable, "-m", *command], check=True, env=os.environ | {"TACITQA_WORKERS": "1"}
    )
    assert len({path.read_bytes() for path in tmp_path.glob("*.jsonl")}) == 1


def test_the_seed_chooses_among_variants(row, graph):
    rows = [row("Which country has the largest lake?", "Ida did.", "Ida")]
    made = {
        next(tacitqa.generate(rows, kinds="synonym", seed=seed, graph=graph))["question"]
        for seed in range(4)
    }
    assert made == {"Which nation has the largest lake?", "Which country has the biggest lake?"}


def test_the_command_writes_a_card(run, dataset, graph, tmp_path):
    result = run("generate", dataset, "-o", tmp_path / "out.csv", "--seed", 7, "--json")
    counts = json.loads(result.stdout)["rows"]
    card = (tmp_path / "out.csv.card.md").read_text(encoding="utf-8")
    assert sum(counts.values()) == len(list(read_examples(tmp_path / "out.csv")))
    assert f"| synonym | {counts['synonym']} |" in card
    for fact in ("seed: 7", graph.fingerprint, tacitqa.__version__, "CC BY-SA", "small.jsonl"):
        assert fact in card


def test_a_wrong_offset_is_reported_by_id(run, row, tmp_path):
    wrong = row("How many cars had she?", "In 1984 she had 4 cars.", "4", id="cars")
    (tmp_path / "in.jsonl").write_text(json.dumps(wrong))
    result = run("generate", tmp_path / "in.jsonl", "-o", tmp_path / "out.json")
    assert "skipped cars: answer_start" in result.stderr
    assert "1 skipped: a gold offset is wrong" in result.stdout
    assert json.loads((tmp_path / "out.json").read_text())["data"] == []


@pytest.mark.parametrize(("output", "cause"), [("out.txt", ".parquet"), (None, "also an input")])
def test_a_bad_output_is_refused(run, dataset, tmp_path, output, cause):
    result = run("generate", dataset, "-o", tmp_path / output if output else dataset)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_failure_leaves_the_old_output(run, dataset, tmp_path):
    (tmp_path / "in.jsonl").write_text(dataset.read_text() + "\n{broken")
    (tmp_path / "out.jsonl").write_text("old")
    assert run("generate", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl").exit_code == 1
    assert (tmp_path / "out.jsonl").read_text() == "old"


@pytest.mark.parametrize("options", [{"kinds": ["antonym"]}, {"graph": False}, {"limit": 0}])
def test_bad_arguments_are_refused_at_once(dataset, options):
    with pytest.raises(InputError):
        tacitqa.generate(dataset, **options)


def test_a_graph_without_wordnet_is_named(dataset, graph, monkeypatch):
    monkeypatch.setattr(type(graph), "has_wordnet", False)
    with pytest.raises(GraphError, match="needs WordNet"):
        tacitqa.generate(dataset, graph=graph)
