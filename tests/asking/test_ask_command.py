import json
import subprocess
import sys

import pytest

FUJI = "The top of Mount Fuji is covered with snow."
COLOR = "What color does the top of Mount Fuji have?"


@pytest.fixture
def fuji(tmp_path, graph):
    path = tmp_path / "fuji.txt"
    path.write_text(FUJI)
    return path


def test_the_terminal_shows_answer_span_and_fact(run, fuji):
    lines = run("ask", COLOR, fuji).stdout.splitlines()
    assert lines[0].startswith("white (typical")
    assert "covered with [snow]." in lines[1]
    assert "(snow, color, white)" in lines[2]


def test_json_has_the_documented_shape(run, fuji):
    answer = json.loads(run("ask", COLOR, fuji, "--json").stdout)
    assert (
        " ".join(answer) == "question answer kind score reason evidence facts alternatives skipped"
    )
    evidence = answer["evidence"]
    assert (evidence["source"], evidence["start"], evidence["end"]) == (str(fuji), 38, 42)


def test_no_answer_is_not_a_failure(run, fuji):
    result = run("ask", "What color is the car?", fuji)
    assert (result.exit_code, result.stdout[:9]) == (0, "No answer")


def test_standard_input_is_an_article(run, graph):
    assert run("ask", COLOR, "-", input=FUJI).stdout.startswith("white")


def test_one_bad_question_fails_and_the_rest_go_on(run, fuji, tmp_path):
    questions = tmp_path / "questions.txt"
    questions.write_text(f"{COLOR}\n???\nIs the top cold?\n")
    result = run("ask", "--questions", questions, fuji, "--json")
    assert [json.loads(line)["answer"] for line in result.stdout.splitlines()] == ["white", "yes"]
    assert (result.exit_code, "question 2" in result.stderr) == (1, True)


def test_interactive_answers_each_line(run, fuji):
    result = run("ask", "--interactive", fuji, "--json", input=f"{COLOR}\n\nIs the top hot?\n")
    assert [json.loads(line)["answer"] for line in result.stdout.splitlines()] == ["white", "no"]


def test_escape_codes_in_an_article_do_not_reach_the_terminal(run, graph):
    result = run("ask", "Who sang?", "--text", "Ida sang \x1b]0;title\x07 loudly.")
    assert "Ida" in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--text", ""], "empty"),
        (["missing.txt"], "missing.txt"),
        (["--text", FUJI, "--model", "./no-such-folder"], "no-such-folder"),
        (["--text", FUJI, "--graph", __file__], "graph"),
        (["--no-graph"], "article"),
    ],
)
def test_failures_are_one_line(run, graph, arguments, cause):
    result = run("ask", COLOR, *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize("arguments", [[], ["--interactive", "-"], ["Who?", "--top-k", "0"]])
def test_wrong_calls_exit_with_2(run, arguments):
    assert run("ask", *arguments).exit_code == 2


def test_asking_imports_no_training_library(run, fuji):
    run("ask", COLOR, fuji)
    command = [sys.executable, "-X", "importtime", "-m", "tacitqa", "ask", COLOR, fuji]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rsplit("|", 1)[-1].strip() for line in result.stderr.splitlines()}
    assert result.stdout.startswith("white")
    assert "onnxruntime" in imported
    assert imported.isdisjoint({"torch", "transformers", "nltk"})


def test_the_cache_is_listed_and_cleared(run, tmp_path, monkeypatch):
    monkeypatch.setenv("TACITQA_HOME", str(tmp_path))
    for name in ("indexes", "models"):
        (tmp_path / "cache" / name).mkdir(parents=True)
        (tmp_path / "cache" / name / "file").write_bytes(bytes(2_000_000))
    assert "indexes: 2 MB" in run("cache").stdout
    run("cache", "indexes", "--clear")
    assert [path.name for path in (tmp_path / "cache").iterdir()] == ["models"]
