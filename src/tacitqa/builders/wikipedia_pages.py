"""Pages from Wikipedia's XML dumps and from JSON Lines, and wikitext as plain prose."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

from tacitqa.builders.inputs import Report
from tacitqa.errors import InputError
from tacitqa.formats.decoding import lines, open_binary, well_formed

# Stands where a template's text would be. A sentence that holds one is not used.
GAP = "\ufffc"
_NOT_PROSE = re.compile(r"^\s*(?:[*#:;|!{}=].*)?$\n?", re.MULTILINE)
_REFERENCE = re.compile(r"<ref\b[^>]*/>|<ref\b[^>]*>.{0,3000}?</ref>|<!--.{0,3000}?-->", re.DOTALL)
_NOT_ARTICLE_LINK = re.compile(r"\s*:?(?:file|image|category|[a-z]{2,3}):", re.IGNORECASE)
_SILENT_TEMPLATE = re.compile(r"cit|cn$|sfn|efn|refn|rp$|r$|fact|clarify|dubious|when$|anchor")
_NOT_TEXT_TAGS = {"ref", "table", "gallery", "references", "timeline", "imagemap", "li", "dd", "dt"}


class Page(NamedTuple):
    title: str
    text: str
    is_wikitext: bool = False
    redirect: str | None = None


def read_pages(report: Report) -> Iterator[Page]:
    with open_binary(report.path) as stream:
        is_xml = stream.read(200).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    for page in (_xml_pages if is_xml else _json_pages)(report):
        report.used += 1
        yield page
    report.finish("a Wikipedia XML dump, or JSON Lines with a title and a text")


def prose(wikitext: str) -> str:
    """The paragraphs of a page, without tables, lists, pictures and references."""
    import mwparserfromhell

    code = mwparserfromhell.parse(_REFERENCE.sub("", wikitext), skip_style_tags=True)
    text = re.sub(r"'{2,}", "", _plain(code))
    text = re.sub(rf"^[ {GAP}]+$|^{GAP}+(?=[A-Z])| ?\([^()]*{GAP}[^()]*\)", "", text, flags=re.M)
    return _NOT_PROSE.sub("", text)


def _plain(code: Any) -> str:
    from mwparserfromhell import nodes

    parts = []
    for node in code.nodes:
        if isinstance(node, nodes.Template):
            parts.append(_template_text(node))
        elif isinstance(node, nodes.Wikilink):
            if not _NOT_ARTICLE_LINK.match(str(node.title)):
                parts.append(_plain(node.text or node.title))
        elif isinstance(node, nodes.Tag):
            if str(node.tag) in _NOT_TEXT_TAGS:
                parts.append(node.wiki_markup if node.wiki_markup in ("*", "#", ":", ";") else "")
            else:
                parts.append(GAP if str(node.tag) == "math" else _plain(node.contents))
        elif not isinstance(node, nodes.Heading):
            parts.append(str(node.__strip__(normalize=True) or ""))
    return "".join(parts)


def _template_text(template: Any) -> str:
    name = str(template.name).strip().lower()
    if name.startswith("formatnum:"):
        return name.removeprefix("formatnum:")
    if name in ("convert", "cvt") and len(template.params) > 1:
        return " ".join(_plain(parameter.value) for parameter in template.params[:2])
    return "" if _SILENT_TEMPLATE.match(name) else GAP


def _xml_pages(report: Report) -> Iterator[Page]:
    with open_binary(report.path) as stream:
        events = ElementTree.iterparse(stream, ("start", "end"))
        try:
            _, root = next(events)
            for event, element in events:
                if event == "end" and element.tag.rpartition("}")[2] == "page":
                    if page := _xml_page(element):
                        yield page
                    else:
                        report.skipped["not an article"] += 1
                    root.clear()
        except ElementTree.ParseError as error:
            raise InputError(f"{report.path}: damaged or cut short ({error})") from error


def _xml_page(element: ElementTree.Element) -> Page | None:
    title, text = element.findtext("{*}title"), element.findtext("{*}revision/{*}text") or ""
    if not title or element.findtext("{*}ns", "0").strip() != "0":
        return None
    if (redirect := element.find("{*}redirect")) is None:
        return Page(title, text, is_wikitext=True)
    # A redirect to a section names a part of the article, not its subject.
    to_section = "#" in text.partition("[[")[2].partition("]]")[0]
    return None if to_section else Page(title, "", redirect=redirect.get("title"))


def _json_pages(report: Report) -> Iterator[Page]:
    for number, line in enumerate(lines(report.path), 1):
        if line.strip():
            try:
                record = json.loads(line)
                redirect = record.get("redirect") or None
                text = "" if redirect else record["text"]
                yield Page(
                    well_formed(record["title"]),
                    well_formed(text),
                    redirect=redirect and well_formed(redirect),
                )
            except (ValueError, KeyError, AttributeError, RecursionError):
                report.add_malformed(number)
