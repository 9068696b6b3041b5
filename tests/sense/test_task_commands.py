import json

PAIRS = (
    "id,sent0,sent1\n"
    "7,Snow is black.,Snow is white.\n"
    "8,,Owls hoot.\n"
    "9,She lifted a <b>cup</b>.,She lifted a truck.\n"
)


def test_a_failed_row_is_named_and_its_line_left_empty(run, write, tmp_path, small_t5):
    data = write("a.csv", PAIRS)
    for name, expected in [("out.txt", ["0", "", "1"]), ("out.csv", ["7,0", "8,", "9,1"])]:
        result = run(
            "sense", "predict", "comve-a", data, "-o", tmp_path / name, "--model", small_t5
        )
        assert result.exit_code == 1
        assert "a.csv, line 3: the first statement is empty" in result.stderr
        assert (tmp_path / name).read_text().splitlines() == expected


def test_the_input_is_never_replaced(run, write, small_t5):
    data = write("a.csv", PAIRS)
    result = run("sense", "predict", "comve-a", data, "-o", data, "--model", small_t5)
    assert (result.exit_code, data.read_text()) == (1, PAIRS)
    assert "is also an input" in result.stderr


def test_evaluate_reports_scores_and_escapes_text(run, write, tmp_path, small_t5):
    data, gold = write("a.csv", PAIRS.replace("8,,Owls hoot.\n", "")), write("gold.csv", "9,0\n7,0")
    report = tmp_path / "report.html"
    options = ["--gold", gold, "--report", report, "--model", small_t5, "--json"]
    scores = json.loads(run("sense", "evaluate", "comve-a", data, *options).stdout)
    assert (scores["value"], scores["baseline"]) == (50, 100)
    assert scores["confusion"]["0"] == {"0": 1, "1": 1}
    page = report.read_text("utf-8")
    assert "Confusion matrix" in page and "log loss" in page and "&lt;b&gt;cup" in page


def test_a_blank_option_is_passed_over(run, write, tmp_path, small_t5):
    data = write("b.csv", "id,FalseSent,OptionA,OptionB,OptionC\n1,Owls knit.,,,Owls lack hands.\n")
    result = run("sense", "predict", "comve-b", data, "-o", tmp_path / "b.txt", "--model", small_t5)
    assert (result.exit_code, (tmp_path / "b.txt").read_text()) == (0, "C\n")


def test_the_end_of_a_long_story_is_read(run, write, tmp_path, small_t5):
    story = ["Omar sang a song."] * 120 + ["Ida went to the garden.", "Where is Ida?"]
    data = write("qa.txt", "".join(f"{n} {line}\n" for n, line in enumerate(story, 1)))
    run("sense", "predict", "babi", data, "-o", tmp_path / "out.txt", "--model", small_t5)
    assert (tmp_path / "out.txt").read_text() == "garden\n"


def test_one_option_is_a_wrong_call(run):
    assert run("sense", "explain", "Owls knit.", "--option", "No hands.").exit_code == 2
