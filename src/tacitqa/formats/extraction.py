"""The running text of PDF, DOCX, HTML and Markdown files, with blank lines between paragraphs."""

import io
import logging
import re
import threading
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate
from typing import Any

from tacitqa import limits
from tacitqa.errors import InputError, LimitError

# PDFium must not be called from two threads at once, even on different files.
_PDFIUM_LOCK = threading.Lock()
# Tags that need no closing don't add to the depth.
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:p|li|d[dt]|t[dhr]|[bh]r|img|input|link|meta|option|col|wbr|source)\b)"
    r"[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)
_UNSEEN_TAGS = ["head", "script", "style", "template", "noscript", "nav", "svg", "iframe"]
_BLOCK_TAGS = (
    "address, article, aside, blockquote, caption, dd, div, dt, figcaption, footer, h1, h2, h3, "
    "h4, h5, h6, header, hr, li, main, ol, p, pre, section, summary, table, tr, ul"
)
# Marks that survive the collapsing of white space. They are noncharacters, so no text has them.
_PARAGRAPH, _LINE, _CELL = "\ufdd0", "\ufdd1", "\ufdd2"
_WORD_XML = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def check_length(characters: int, name: str) -> None:
    if characters > limits.DOCUMENT_CHARACTERS:
        raise LimitError(
            f"{name}: longer than the limit of {limits.DOCUMENT_CHARACTERS:,} characters"
        )


def _check_elements(count: int, name: str) -> None:
    if count > limits.MARKUP_TAGS:
        raise LimitError(f"{name}: has more than the limit of {limits.MARKUP_TAGS:,} tags")


def pdf_text(data: bytes, name: str) -> tuple[str, tuple[int, ...]]:
    """The text, and the offset at which each page starts."""
    import pypdfium2

    pages, characters = [], 0
    try:
        with _PDFIUM_LOCK, closing(pypdfium2.PdfDocument(data)) as pdf:
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as layer:
                    pages.append(_unwrap(layer.get_text_range()))
                characters += len(pages[-1])
                check_length(characters, name)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        cause = "is encrypted; save a copy without the password" if locked else "is a damaged PDF"
        raise InputError(f"{name}: {cause}") from error
    if not characters:
        raise InputError(f"{name}: has no text; if it is a scan, run OCR on it first")
    if (blank := pages.count("")) > len(pages) / 2:
        logging.getLogger(__name__).warning(
            "%s: %d of %d pages have no text and may be scans", name, blank, len(pages)
        )
    return "\n\n".join(pages), tuple(accumulate((len(page) + 2 for page in pages[:-1]), initial=0))


def _unwrap(page: str) -> str:
    """Join the lines that only the page's width had broken."""
    # PDFium puts U+FFFE for a hyphen at a line's end.
    rows = [row.strip() for row in re.sub("[\ufffe\x02]", "", page).splitlines()]
    full = 0.7 * max(map(len, rows), default=0)
    joined = []
    for row, following in zip(rows, [*rows[1:], ""], strict=False):
        wrapped = len(row) >= full or following[:1].islower()
        joined.append(row + (" " if wrapped else "\n\n") if row else "")
    return "".join(joined).strip()


def docx_text(data: bytes, name: str) -> str:
    import docx

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{name}: is encrypted or in an old Office format; save it as plain DOCX")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.FILE_BYTES:
                raise LimitError(f"{name}: unpacks past the limit of {limits.FILE_BYTES >> 20} MB")
            parts = [entry for entry in archive.namelist() if entry.endswith((".xml", ".rels"))]
            _check_elements(sum(archive.read(part).count(b"<") for part in parts), name)
        body = docx.Document(io.BytesIO(data)).element.body
    except LimitError:
        raise
    except Exception as error:  # zipfile, lxml and python-docx each raise several kinds
        raise InputError(f"{name}: is damaged, or not a Word document") from error
    return "\n\n".join(filter(None, _word_blocks(body)))


def _word_blocks(element: Any) -> Iterator[str]:
    """Paragraphs and table rows in order, with tracked changes accepted."""
    for child in element:
        if child.tag == f"{_WORD_XML}p":
            runs = child.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
            yield "".join(run.text for run in runs).strip()
        elif child.tag == f"{_WORD_XML}tr":
            yield ": ".join(filter(None, _word_blocks(child)))
        else:
            yield from _word_blocks(child)


def html_text(markup: str, name: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    _check_elements(markup.count("<"), name)
    steps = (-1 if closes else 1 for closes in _NESTING_TAG.findall(markup))
    if (
        max(accumulate(steps, lambda depth, step: max(0, depth + step)), default=0)
        > limits.MARKUP_DEPTH
    ):
        raise LimitError(
            f"{name}: has tags nested deeper than the limit of {limits.MARKUP_DEPTH:,}"
        )
    tree = LexborHTMLParser(markup)
    tree.strip_tags(_UNSEEN_TAGS, recursive=True)
    for tags, mark in ((_BLOCK_TAGS, _PARAGRAPH), ("br", _LINE), ("td, th", _CELL)):
        for node in tree.css(tags):
            node.insert_before(mark)
            node.insert_after(mark)
    text = " ".join(tree.text().split())
    paragraphs = (_join(_join(part, _CELL, ": "), _LINE, "\n") for part in text.split(_PARAGRAPH))
    return "\n\n".join(filter(None, paragraphs))


def _join(text: str, mark: str, separator: str) -> str:
    return separator.join(filter(None, map(str.strip, text.split(mark))))


def markdown_text(markup: str, name: str) -> str:
    from markdown_it import MarkdownIt

    _check_elements(sum(map(markup.count, "\n*_[|`>")), name)
    return html_text(MarkdownIt("commonmark").enable("table").render(markup), name)
