import gzip
import json
from contextlib import suppress

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacitqa.errors import InputError
from tacitqa.formats.predictions import read_predictions
from tacitqa.formats.squad import Example, read_examples, to_examples
from tacitqa.formats.tables import write_csv

CONTEXT = " =Ida likes plums.\r\nOmar sang. "
ROWS = [
    {
        "id": "q1",
        "question": "What does Ida like?",
        "answers": {"text": ["plums"], "answer_start": [12]},
    },
    {"id": "q2", "question": "Who danced?", "answers": {"text": [], "answer_start": []}},
]
ROWS = [row | {"title": "Ida", "context": CONTEXT, "kind": "synonym"} for row in ROWS]
EXPECTED = [
    Example("q1", "What does Ida like?", CONTEXT, ("plums",), (12,), "Ida", "synonym"),
    Example("q2", "Who danced?", CONTEXT, (), (), "Ida", "synonym"),
]


def test_nested_and_flat_files_give_the_same_examples(tmp_path):
    plums, decoy = {"text": "plums", "answer_start": 12}, {"text": "Omar", "answer_start": 20}
    qas = [
        {"id": "q1", "question": "What does Ida like?", "answers": [plums]},
        {"id": "q2", "question": "Who danced?", "answers": [], "is_impossible": True},
    ]
    qas = [qas[0] | {"kind": "synonym"}, qas[1] | {"kind": "synonym", "plausible_answers": [decoy]}]
    nested = {"data": [{"title": "Ida", "paragraphs": [{"context": CONTEXT, "qas": qas}]}]}
    (tmp_path / "a.json.gz").write_bytes(gzip.compress(json.dumps(nested, indent=1).encode()))
    (tmp_path / "b.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    (tmp_path / "c.json").write_text("\n".join(map(json.dumps, ROWS)))
    (tmp_path / "d.json").write_text(json.dumps({"data": ROWS}))
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(ROWS), tmp_path / "e.parquet")
    with (tmp_path / "f.csv").open("w", newline="") as stream:
        write_csv(stream, list(ROWS[0]), ROWS)
    for path in tmp_path.iterdir():
        assert list(read_examples(path)) == EXPECTED, path.name


def test_a_spreadsheet_needs_no_ids_offsets_or_answers(tmp_path):
    (tmp_path / "gold.csv").write_text("Question;Context;Answer\nWho?;Ida sang.;Ida\nWhy?;So.;\n")
    (tmp_path / "bare.csv").write_text("question,context\nWho?,Ida sang.\n")
    assert list(read_examples(tmp_path / "gold.csv")) == [
        Example("1", "Who?", "Ida sang.", ("Ida",), (-1,)),
        Example("2", "Why?", "So."),
    ]
    assert not next(read_examples(tmp_path / "bare.csv")).labelled


@pytest.mark.parametrize(("start", "misplaced"), [(16, []), (-1, []), (6, ["4"]), (0, ["4"])])
def test_an_offset_must_point_at_the_whole_answer(start, misplaced):
    example = Example("q", "How many?", "In 1984 she had 4 cats.", ("4",), (start,))
    assert example.misplaced_answers() == misplaced


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([], "holds no questions"),
        ([ROWS[0], ROWS[0]], "row 2: the id 'q1' is used twice"),
        ([ROWS[0] | {"answers": {"text": ["a", "b"], "answer_start": [1]}}], "2 texts but 1"),
        ([ROWS[0] | {"answers": [{"text": "a", "answer_start": "x"}]}], "whole number"),
        ([ROWS[0] | {"answers": "{'text': array(['a'])}"}], "not valid JSON"),
        ([{"paragraphs": [{"context": "a"}]}], "paragraph 1: 'qas' should be a list"),
    ],
)
def test_faults_are_named_with_their_place(records, message):
    with pytest.raises(InputError, match=message):
        list(to_examples(records, "rows"))


NAMES = "id question context answers text answer_start paragraphs qas base_answers facts data"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text('[{"a\ud800 ', max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(NAMES.split()), inner, max_size=4)
    ),
    max_leaves=8,
)


@given(column=st.sampled_from(NAMES.split()), value=JSON)
def test_any_value_in_any_column_gives_usable_examples_or_an_input_error(column, value):
    with suppress(InputError):
        for example in to_examples([ROWS[0] | {column: value}], "rows"):
            assert all(text.encode() for text in (example.id, *example.answers))
            assert set(example.misplaced_answers()) <= set(example.answers)


@given(
    pieces=st.lists(st.sampled_from([*'",;\t\r\n{}[]:\0é', "question", "context", "data", "id"])),
    name=st.sampled_from(["fuzz.csv", "fuzz.json", "fuzz.jsonl"]),
    header=st.sampled_from(["", "question,context\n", '{"question":']),
)
def test_any_file_is_read_or_refused_by_name(tmp_path_factory, pieces, name, header):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes((header + "".join(pieces)).encode())
    for read in (read_examples, read_predictions):
        try:
            list(read(path))
        except InputError as error:
            assert name in str(error)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.json", '{"q1": "plums", "q2": null}'),
        (
            "p.json",
            '[{"id": "q1", "prediction_text": "plums"}, {"id": "q2", "prediction_text": ""}]',
        ),
        ("p.csv", "id;prediction\nq1;plums\nq2;\n"),
    ],
)
def test_predictions(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_predictions(tmp_path / name) == {"q1": "plums", "q2": ""}
