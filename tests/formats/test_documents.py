import io
import zipfile
from contextlib import suppress

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tacitqa import limits
from tacitqa.errors import InputError, LimitError
from tacitqa.formats.documents import Document, parse_documents, read_documents, read_stream
from tacitqa.qa.retrieval import open_index

LOCK = f"/Encrypt <</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>> /ID [<00><00>]"


def pdf(*pages, trailer=""):
    """A PDF with the given lines on each page."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for lines in pages:
        drawing = "BT /F 10 Tf 12 TL 50 750 Td " + "".join(f"({line}) ' " for line in lines) + "ET"
        page = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
        objects += [f"<<{page}{font}>>", f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream"]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R {trailer}>>\n%%EOF".encode()


def word_file():
    document, stream = docx.Document(), io.BytesIO()
    document.add_heading("Menu")
    document.add_paragraph("The soup is ").add_run("hot.").bold = True
    row = document.add_table(1, 2).rows[0]
    row.cells[0].text, row.cells[1].text = "Price", "4 euros"
    document.save(stream)
    return stream.getvalue()


HTML = """<!DOCTYPE html><html><head><title>x</title><style>p {}</style></head><body>
<nav><a href="/">Home</a></nav><h1>Menu</h1><p>The   soup
is <b>h</b>ot&#46;<script>hidden()</script></p><table><tr><td>Price<td>4 euros</table>"""
MENUS = {
    "menu.docx": word_file(),
    "menu.HTM": HTML.encode("utf-16"),
    "menu.md": b"# Menu\r\nThe [soup](x.html)\r\nis **hot**.\r\n\r\n|Price|4 euros|\r\n|-|-|\r\n",
}


@pytest.mark.parametrize("name", MENUS)
def test_formats_give_their_running_text(tmp_path, name):
    (tmp_path / name).write_bytes(MENUS[name])
    [document] = read_documents(tmp_path / name)
    assert document.text == "Menu\n\nThe soup is hot.\n\nPrice: 4 euros"
    assert (document.source, document.page_at(3)) == (str(tmp_path / name), None)


def test_a_pdf_is_unwrapped_and_keeps_its_pages_through_the_index(tmp_path):
    last = [
        "Keys",
        "The spare key to the garden shed is kept under the blue flower-",
        "pot by",
        "the door.",
    ]
    (tmp_path / "house.pdf").write_bytes(pdf(["Welcome."], [], last))
    (tmp_path / "other.txt").write_text("Nothing here.")
    [hit] = open_index([tmp_path]).search("Where is the key?", None, 1)
    text = hit.document.text
    assert text.endswith(
        "Keys\n\nThe spare key to the garden shed is kept under the blue flowerpot by the door."
    )
    assert [hit.document.page_at(text.index(word)) for word in ("Welcome", "Keys")] == [1, 3]


def test_json_lines_hold_many_articles(tmp_path):
    rows = '{"title": "Snow", "text": "It is white.", "id": 7}\n{"text": ""}\n{"text": "b \\ud800"}'
    (tmp_path / "a.jsonl").write_text(rows)
    for first, second in (
        read_documents(tmp_path / "a.jsonl"),
        read_stream(io.BytesIO(rows.encode())),
    ):
        assert (first.title, first.text, first.id) == ("Snow", "It is white.", "7")
        assert (second.text, second.metadata["line"]) == ("b \ufffd", 3)


@pytest.mark.parametrize(
    "content",
    [pdf(["Menu"]), MENUS["menu.docx"], HTML.encode(), b"Menu"],
    ids=["pdf", "docx", "html", "text"],
)
def test_standard_input_is_told_by_its_content(content):
    assert read_stream(io.BytesIO(content))[0].text.startswith("Menu")


UNREADABLE = {
    "empty.txt": (b"", "is empty"),
    "blank.txt": (b" \r\n", "has no text"),
    "scan.pdf": (pdf([]), "has no text; if it is a scan"),
    "locked.pdf": (pdf(["Secret"], trailer=LOCK), "is encrypted"),
    "broken.pdf": (b"%PDF-1.4 and no more", "is a damaged PDF"),
    "broken.docx": (MENUS["menu.docx"][:500], "is damaged"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(99), "is encrypted"),
    "letter.rtf": (rb"{\rtf1 Hello}", "is Rich Text"),
    "deep.html": (b"<div>" * 100_000, "has tags nested deeper"),
    "tags.html": (b"<b>" * 3_000_000, "has more than the limit"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_named_with_its_cause(name):
    content, cause = UNREADABLE[name]
    with pytest.raises(InputError, match=f"^{name}: {cause}"):
        list(parse_documents(content, name))


def test_limits_on_length_and_unpacked_size(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 10)
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2**21)
    with pytest.raises(LimitError, match="unpacks past"):
        list(parse_documents(stream.getvalue(), "large.docx"))
    with pytest.raises(LimitError, match="limit of 10 characters"):
        Document("eleven here")


SAMPLES = MENUS | {"menu.pdf": pdf(["Menu"], ["Soup"])}


@settings(max_examples=150)
@given(st.sampled_from(sorted(SAMPLES)), st.floats(0, 1), st.binary(max_size=8), st.integers(0, 99))
def test_a_corrupted_file_gives_text_or_an_input_error(name, share, noise, dropped):
    content = SAMPLES[name]
    at = int(share * len(content))
    with suppress(InputError):
        [document] = parse_documents(content[:at] + noise + content[at + dropped :], name)
        assert document.text.strip().encode()
