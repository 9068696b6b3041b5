import json

import pytest
from selectolax.lexbor import LexborHTMLParser

import tacitqa
from tacitqa.errors import InputError
from tacitqa.formats.squad import card_path

FUJI = "The top of Mount Fuji is covered with snow."
HAVE, COLOR = "What does the top of Mount Fuji have?", "What color does the top of Mount Fuji have?"


def row(id, question, answers, kind="plain", context=FUJI, **extra):
    gold = {"text": answers, "answer_start": [context.find(text) for text in answers]}
    return {
        "id": id,
        "kind": kind,
        "question": question,
        "context": context,
        "answers": gold,
    } | extra


ROWS = [
    row("have", HAVE, ["snow"]),
    row("color", COLOR, ["white"], "attribute"),
    row("lunch", "When is lunch?", [], "unanswerable", "The gate is green."),
]
GENERATED = ROWS[1] | {"base_id": "have", "base_question": HAVE, "base_answers": ROWS[0]["answers"]}
RIGHT = {"have": "snow", "color": "white", "lunch": ""}


@pytest.fixture
def save(tmp_path):
    def write(name, *values):
        (tmp_path / name).write_text("".join(json.dumps(value) + "\n" for value in values))
        return tmp_path / name

    return write


def test_predict_needs_no_gold_and_its_file_scores_in_full(run, save, tmp_path):
    bare = [{name: each[name] for name in ("id", "question", "context")} for each in ROWS]
    output = tmp_path / "out.json"
    assert run("predict", save("bare.jsonl", *bare), "-o", output).exit_code == 0
    assert list(json.loads(output.read_text()).items()) == list(RIGHT.items())

    result = run("evaluate", save("gold.jsonl", *ROWS), "--predictions", output, "--json")
    scores = json.loads(result.stdout)
    assert (scores["exact"], scores["f1"], scores["total"]) == (100, 100, 3)
    assert (scores["HasAns_total"], scores["NoAns_f1"]) == (2, 100)
    assert list(scores["by_kind"]) == ["attribute", "plain", "unanswerable"]

    refused = run("evaluate", tmp_path / "bare.jsonl", "--predictions", output)
    assert refused.exit_code == 1 and "no 'answers'" in refused.stderr


def test_a_failed_row_is_named_and_never_looks_like_no_answer(run, save, tmp_path):
    dataset = save("data.jsonl", row("blank", "Who came?", [], context="  "), ROWS[0])
    result = run("predict", dataset, "-o", tmp_path / "out.json", "--no-graph")
    assert result.exit_code == 1 and "question blank failed: the text is empty" in result.stderr
    assert json.loads((tmp_path / "out.json").read_text()) == {"have": "snow"}

    result = run("evaluate", dataset, "--no-graph", "--json")
    assert result.exit_code == 1 and json.loads(result.stdout)["NoAns_f1"] == 0

    result = run("evaluate", dataset, "--predictions", tmp_path / "out.json")
    assert result.exit_code == 1 and "no prediction" in result.stderr and "blank" in result.stderr


def test_a_reader_that_breaks_on_one_row_loses_only_that_row():
    class Brittle:
        def read(self, question, context):
            return [tacitqa.Span(38, 42, 1 / ("lunch" not in question))]

    found = tacitqa.predict(ROWS, answerer=tacitqa.Answerer(reader=Brittle(), graph=False))
    assert found.texts == {"have": "snow", "color": "snow"}
    assert "ZeroDivisionError" in found.failures["lunch"]


def test_no_output_replaces_an_input(run, save):
    dataset, answers = save("data.jsonl", *ROWS), save("answers.json", RIGHT)
    before = dataset.read_bytes(), answers.read_bytes()
    for result in (
        run("predict", dataset, "-o", dataset, "--no-graph"),
        run("evaluate", dataset, "--predictions", answers, "--report", answers),
    ):
        assert result.exit_code == 1 and "is also an input" in result.stderr
    assert (dataset.read_bytes(), answers.read_bytes()) == before


def test_prediction_files_are_paired_with_the_first(run, save):
    worse = save("worse.json", RIGHT | {"color": "snow", "have": "with snow"})
    given = ["--predictions", worse, "--predictions", save("better.json", RIGHT)]
    scores = json.loads(run("evaluate", save("data.jsonl", *ROWS), *given, "--json").stdout)
    assert scores["others"][0]["f1"] == pytest.approx(100 * (2 / 3 + 0 + 1) / 3)
    assert scores["gain"]["mean"] == pytest.approx(100 - scores["others"][0]["f1"])
    assert scores["by_kind"]["attribute"]["gain"] == {"mean": 100, "low": 100, "high": 100}


def test_a_sample_follows_its_seed_and_not_the_order_of_rows():
    rows = [row(str(number), HAVE, ["snow"]) for number in range(50)]
    answers = {each["id"]: "snow" for each in rows}

    def ids(rows, **choice):
        return sorted(each.id for each in tacitqa.evaluate(rows, answers, **choice).examples)

    assert ids(rows, sample=5) == ids(rows[::-1], sample=5) != ids(rows, sample=5, seed=1)
    assert ids(rows, limit=2) == ["0", "1"]
    with pytest.raises(InputError, match="a Path"):
        tacitqa.evaluate("data.jsonl", answers)


def test_a_misplaced_gold_offset_is_reported_by_id():
    cats = row("cats", "How many cats?", ["4"], context="In 1984 she had 4 cats.")
    evaluation = tacitqa.evaluate([cats, ROWS[0]], {"cats": "4", "have": "snow"})
    assert evaluation.f1 == 100
    assert evaluation.to_dict()["misplaced_answers"] == ["cats"] and "cats" in evaluation.notes[0]


@pytest.mark.parametrize("base_rows", [[], [ROWS[0] | {"kind": "base"}]])
def test_a_generated_file_shows_what_is_lost_and_won_back(run, save, graph, base_rows):
    dataset = save("level2.jsonl", *base_rows, GENERATED)
    card_path(dataset).write_text(f'---\ngraph_fingerprint: "{graph.fingerprint}"\n---\n')
    result = run("evaluate", dataset)
    assert "from 100.0 F1 to 0.0 at level 2. The graph wins back 100.0." in result.stdout
    assert "the graph that generated these questions" in result.stderr


def test_only_the_generating_graph_is_called_so(save, answerer):
    dataset = save("level2.jsonl", GENERATED)
    assert "card is not beside" in tacitqa.evaluate(dataset, answerer=answerer).notes[0]
    card_path(dataset).write_text('graph_fingerprint: "another"')
    assert "Another graph" in tacitqa.evaluate(dataset, answerer=answerer).notes[0]


def test_the_report_is_whole_and_keeps_users_text_as_text(save, answerer, tmp_path):
    markup = '"><img src=x onerror=alert(1)></script>'
    odd = row(markup, f"Who is {markup}?", ["Omar"], markup, f"Ida sang. {markup}")
    report = tmp_path / "report.html"
    dataset = save("d.jsonl", *ROWS, odd, row("mislabelled", HAVE, []))
    evaluation = tacitqa.evaluate(dataset, report=report, answerer=answerer)
    assert [system.name for system in evaluation.systems] == ["reader alone", "with the graph"]
    assert evaluation.by_kind["attribute"].gain.mean == 100
    assert sum(each.total for each in evaluation.systems[-1].calibration) >= 2

    page = LexborHTMLParser(report.read_text("utf-8"))
    assert [h.text() for h in page.css("h2")] == ["Scores", "Calibration", "Errors", "Recipe"]
    assert page.css("svg circle") and not page.css("img, [src], [onerror]")
    assert [error.text() for error in page.css(".browser li b")] == [odd["question"], HAVE]
    kinds = page.css_first(".browser select").css("option")
    assert [kind.attributes["value"] for kind in kinds[1:]] == [markup, "plain"]
    recipe = page.css("section")[-1].text()
    for part in (answerer.model_name, answerer.graph.fingerprint, tacitqa.__version__, "d.jsonl"):
        assert part in recipe
