import csv
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tacitqa.errors import InputError
from tacitqa.formats.tasks import read_items

PAIRS = 'id,sent0,sent1\n7,"Cows fly, mostly.",Cows graze.\n3,Owls hoot.,Owls knit.\n'


def test_gold_is_joined_on_id_and_found_by_its_official_name(write):
    data = write("subtaskA_dev_data.csv", PAIRS)
    write("subtaskA_gold_answers.csv", "3,1\n7,0\n")
    assert [
        (item.id, item.texts, item.label) for item in read_items("comve-a", data, labelled=True)
    ] == [
        ("7", ("Cows fly, mostly.", "Cows graze."), "0"),
        ("3", ("Owls hoot.", "Owls knit."), "1"),
    ]
    assert [item.label for item in read_items("comve-a", data)] == [None, None]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("7;0\r\n3;1\r\n", "utf-8-sig"),
        ("id,label\n\n7.0,0.0\n3.0,1.0\n,\n", "utf-8"),
        ("7\t0\n3\t1\n", "utf-16"),
        ("0\n1\n", "utf-8"),
    ],
)
def test_gold_as_spreadsheets_save_it(write, text, encoding):
    items = read_items("comve-a", write("a.csv", PAIRS), write("gold.csv", text, encoding))
    assert [item.label for item in items] == ["0", "1"]


@pytest.mark.parametrize(
    ("gold", "cause"),
    [
        ("7,0\n", "no answer for the id '3'"),
        ("7,0\n3,1\n7,1\n", "line 3: the id '7' is repeated"),
        ("7,A\n3,B\n", "line 1: 'A' is not a comve-a label"),
        ("0\n", "1 answers for 2 rows"),
    ],
)
def test_gold_that_does_not_fit_is_refused(write, gold, cause):
    with pytest.raises(InputError, match=cause):
        read_items("comve-a", write("a.csv", PAIRS), write("gold.csv", gold))


def test_missing_gold_and_another_tasks_file_are_named(write):
    with pytest.raises(InputError, match="no gold answers; name their file with --gold"):
        read_items("comve-a", write("a.csv", PAIRS), labelled=True)
    with pytest.raises(InputError, match="expected the columns FalseSent"):
        read_items("comve-c", write("a.csv", PAIRS))


def test_references_keep_their_commas(write):
    data = write("c.csv", "id,FalseSent\n1,Owls knit.\n")
    gold = write("gold.csv", '1,"No hands, no knitting.",Birds cannot knit.,\n')
    assert read_items("comve-c", data, gold)[0].gold == (
        "No hands, no knitting.",
        "Birds cannot knit.",
    )


def test_multinli_in_its_official_and_hugging_face_forms(write):
    official = (
        "gold_label\tsentence1\tsentence2\tgenre\n"
        'neutral\t"Go, he said.\tHe was angry.\tfiction\n-\tIt rained.\tIt was wet.\ttravel\n'
    )
    first, undecided = read_items("mnli", write("dev.txt", official))
    assert (first.texts[0], first.label, first.genre) == ('"Go, he said.', "neutral", "fiction")
    assert undecided.gold == ()
    rows = [json.dumps({"premise": "a", "hypothesis": "b", "label": n}) for n in (0, 2, -1)]
    items = read_items("mnli", write("dev.jsonl", "\n".join(rows)))
    assert [item.label for item in items] == ["entailment", "contradiction", None]


def test_socialiqa_labels_beside_the_file_or_inline(write):
    row = {"context": "c", "question": "q", "answerA": "x", "answerB": "y", "answerC": "z"}
    write("dev-labels.lst", "3\n")
    assert (
        read_items("socialiqa", write("dev.jsonl", json.dumps(row)), labelled=True)[0].label == "3"
    )
    assert (
        read_items("socialiqa", write("b.jsonl", json.dumps(row | {"correct": "B"})))[0].label
        == "2"
    )


def test_babi_stories_restart_at_line_one(write):
    text = (
        "1 Ida went to the shed.\n2 Where is Ida? \tshed\t1\n3 Ida left.\n"
        "4 Is Ida in the shed?\tno\t3\n1 Omar ran home.\n2 Where is Omar?\n"
    )
    assert [(*item.texts, item.label) for item in read_items("babi", write("qa.txt", text))] == [
        ("Ida went to the shed.", "Where is Ida?", "shed"),
        ("Ida went to the shed. Ida left.", "Is Ida in the shed?", "no"),
        ("Omar ran home.", "Where is Omar?", None),
    ]
    tokens = {"story": ["Ida", "left", "."], "question": ["Did", "Ida", "?"], "answer": "yes"}
    assert read_items("babi", write("qa.jsonl", json.dumps(tokens)))[0].texts == (
        "Ida left.",
        "Did Ida?",
    )


_CELL = st.text('ab ,;"\né', max_size=12).map(lambda text: f"x{text}y")


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(_CELL, _CELL), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_table_reads_back_as_written(tmp_path, pairs, separator):
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream, delimiter=separator).writerows([("sent0", "sent1"), *pairs])
    assert [item.texts for item in read_items("comve-a", tmp_path / "a.csv")] == pairs


@settings(max_examples=50, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("12 a?\t\n,", max_size=40))
def test_garbled_stories_and_gold_are_read_or_refused(write, text):
    garbled = write("garbled.txt", text)
    for task, data, gold in [("babi", garbled, None), ("comve-a", write("a.csv", PAIRS), garbled)]:
        try:
            assert all(len(item.texts) == 2 for item in read_items(task, data, gold))
        except InputError as error:
            assert "garbled.txt" in str(error)
