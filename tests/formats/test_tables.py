import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacitqa.errors import InputError
from tacitqa.formats.questions import read_questions
from tacitqa.formats.tables import read_cells, read_rows, write_csv

COLUMNS = ["subject", "object"]


def saved(folder, text, name="table.csv", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", 'subject,object\nsnow,"white, cold"\ncafé,warm\n'),
        ("t.csv", "subject;object\r\nsnow;white, cold\r\ncafé;warm"),
        ("t.csv", "sep=;\nsubject;object\nsnow;white, cold\ncafé;warm\n"),
        ("t.txt", "Object\t SUBJECT \nwhite, cold\tsnow\nwarm\tcafé\n"),
        ("t.csv", 'My "facts, 2026,,\n,,\nsubject,object,\nsnow,"white, cold",\n,,\ncafé,warm,\n'),
        ("t.csv", 'subject, object\nsnow, "white, cold"\ncafé, warm\n'),
        ("t.csv", 'subject,object\nsnow,"white, cold"\nsubject,object\ncafé,warm\n'),
        (
            "t.jsonl",
            '{"subject":"snow","object":"white, cold"}\n\n{"Subject":"café","object":"warm"}',
        ),
        ("t", '[{"subject":"snow","object":"white, cold"},\n{"subject":"café","object":"warm"}]'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name, text, encoding):
    rows = read_rows(saved(tmp_path, text, name, encoding), COLUMNS)
    found = [(row.text("subject"), row.text("object")) for row in rows]
    assert found == [("snow", "white, cold"), ("café", "warm")]


def test_rows_know_their_line_past_titles_and_cells_of_several_lines(tmp_path):
    path = saved(tmp_path, 'Title\nsubject,object\n"a\nb",c\n\nd,\n')
    first, second = read_rows(path, COLUMNS)
    assert (first.line, first["subject"]) == (3, "a\nb")
    with pytest.raises(InputError, match=r"table\.csv, line 6: 'object' is empty"):
        second.text("object")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("thing,value\na,b\n", "line 1: expected the columns subject, object; found thing, value"),
        ("subject,object\na,b,c\n", "line 2: more cells than"),
        ('subject,object\na,"b\nc,d\n', "line 2: unbalanced quotation"),
        ("subject,object,Object\na,b,c\n", "two columns named 'object'"),
        ("PK\x03\x04", "save the table as CSV"),
        ("PAR1 cut short", "not a readable Parquet"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        list(read_rows(saved(tmp_path, text), COLUMNS))


def test_tab_separated_text_may_have_stray_quotes(tmp_path):
    path = saved(tmp_path, 'subject\tobject\n"a\tb"\n')
    assert [dict(row) for row in read_rows(path, COLUMNS, tab_quotes=False)] == [
        {"subject": '"a', "object": 'b"'}
    ]


@pytest.mark.parametrize("text", ['1,"a; b"\n\n2,c; d\n', '1;"a; b"\n\n2;"c; d"\n'])
def test_a_table_without_a_header_finds_its_separator(tmp_path, text):
    assert list(read_cells(saved(tmp_path, text))) == [(1, ["1", "a; b"]), (3, ["2", "c; d"])]


@given(cells=st.lists(st.text("=+-@'\"\t\r\n ,;aé"), max_size=6))
def test_written_cells_are_no_formulas_and_come_back_exactly(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_csv(stream, COLUMNS, [{"subject": "x", "object": cell} for cell in cells])
    assert [row["object"] for row in read_rows(path, COLUMNS)] == cells
    with path.open(encoding="utf-8", newline="") as stream:
        assert not any(row[1].lstrip().startswith(tuple("=+-@")) for row in csv.reader(stream))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.txt", "Who came, and why?\r\n\r\n  Who sang? \r\n"),
        ("q.txt", "1. Who came, and why?\n2) Who sang?"),
        ("q.txt", "- Who came, and why?\n- Who sang?"),
        ("q.txt", "Questions:\nWho came, and why?\nWho sang?"),
        ("q.csv", '"Who came, and why?"\nWho sang?\n'),
        ("q.csv", "Who came, and why?\nWho sang?\n"),
        ("q.csv", 'sep=;\n"Who came, and why?"\nWho sang?\n'),
        ("q.csv", '"Who came, and why?\n"\nWho sang?'),
        ("q.txt", "```text\nWho came, and why?\nWho sang?\n```\n"),
        ("q.csv", 'question\n"Who came, and why?"\nWho sang?\n'),
        ("q.csv", "id;Question\n1;Who came, and why?\n;\n2;Who sang?\n"),
        ("q.txt", "Quiz night\n\nQuestion\nWho came, and why?\nWho sang?"),
        ("q.txt", "Questions on chapter 2:\nWho came, and why?\nWho sang?"),
        ("q.md", "# Quiz night\n\n- Who came, and why?\n- Who sang?"),
        ("q.md", "Quiz night\n=====\n1. Who came, and why?\n2. Who sang?"),
        ("q.jsonl", '{"question": "Who came, and why?"}\n{"question": "Who sang?"}\n'),
    ],
)
def test_question_lists(tmp_path, name, text):
    assert read_questions(saved(tmp_path, text, name)) == ["Who came, and why?", "Who sang?"]


def test_a_first_question_without_a_question_mark_is_no_title(tmp_path):
    asked = ["Name the winner", "Who sang?"]
    assert read_questions(saved(tmp_path, "\n".join(asked), "q.txt")) == asked


def test_an_empty_question_list_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no questions"):
        read_questions(saved(tmp_path, "\n \n", "q.txt"))
