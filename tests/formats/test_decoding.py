import bz2
import gzip
import lzma
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacitqa import limits
from tacitqa.errors import InputError, LimitError
from tacitqa.formats import decoding
from tacitqa.formats.decoding import decode, lines, read_text, suffix_of
from tacitqa.formats.jsontext import parse_json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["é", "Zoë", "½ cup", "It’s cold.", "Crème brûlée – “£5”."])
def test_short_texts_are_read_in_every_usual_encoding(tmp_path, text, encoding):
    path = tmp_path / "note.txt"
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text
    assert list(lines(path)) == [text]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "note") == text


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_compression_and_line_ends_make_no_difference(tmp_path, compress, end):
    path = tmp_path / "note"
    path.write_bytes(compress(f"one{end}{end}two\u2028still two{end}".encode()))
    assert read_text(path) == "one\n\ntwo\u2028still two\n"
    assert list(lines(path)) == ["one", "", "two\u2028still two"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("padding", range(4))
def test_a_stream_is_recognized_though_its_head_ends_inside_a_character(
    tmp_path, monkeypatch, encoding, padding
):
    monkeypatch.setattr(decoding, "_HEAD_BYTES", 64)
    text = "a" * (8 + padding) + "é😀" * 40
    (tmp_path / "long").write_bytes(text.encode(encoding))
    assert list(lines(tmp_path / "long")) == [text]


def test_a_stream_that_changes_encoding_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "_HEAD_BYTES", 64)
    (tmp_path / "mixed").write_bytes("é\n".encode() * 100 + "é\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"mixed: .*save it as UTF-8"):
        list(lines(tmp_path / "mixed"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (gzip.compress(b"snow " * 999)[:-12], "damaged or cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
    ],
    ids=["missing", "cut", "image"],
)
def test_faults_name_the_file_and_the_cause(tmp_path, content, cause):
    if content:
        (tmp_path / "input").write_bytes(content)
    with pytest.raises(InputError, match=f"input: {cause}"):
        read_text(tmp_path / "input")


def test_limits_apply_after_decompression(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    monkeypatch.setattr(limits, "LINE_BYTES", 2**20)
    path = tmp_path / "large.gz"
    path.write_bytes(gzip.compress(b"short\n" + b"a" * 2**21))
    with pytest.raises(LimitError, match="limit of 1 MB"):
        read_text(path)
    with pytest.raises(LimitError, match="line 2"):
        list(lines(path))


def test_endless_blank_lines_are_refused(tmp_path):
    (tmp_path / "blank").write_bytes(b"\n" * 2_000_000)
    with pytest.raises(LimitError, match="blank lines in a row"):
        list(lines(tmp_path / "blank"))


def test_the_type_is_seen_through_case_and_compression():
    assert suffix_of(Path("dev-v2.0.JSON.gz")) == ".json"


def test_json_may_nest_to_the_limit_and_no_further():
    def nested(depth):
        return "[" * depth + "]" * depth

    assert parse_json(nested(limits.JSON_DEPTH), "deep")
    for depth in (limits.JSON_DEPTH + 1, 100_000):
        with pytest.raises(LimitError, match="nested deeper"):
            parse_json(nested(depth), "deep")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1,\n\n "b": }', "line 3: not valid JSON"),
        ("9" * 10_000, "too many digits"),
        ("[" + "[]," * 6_000_000 + "[]]", "more than 10,000,000"),
        (" ", "found none"),
    ],
    ids=["syntax", "digits", "values", "blank"],
)
def test_bad_json_is_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_json(text, "file")
