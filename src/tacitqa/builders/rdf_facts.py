"""Facts from RDF files: plain statements, and the reified ones that exports hold."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tacitqa.errors import InputError, TacitError
from tacitqa.formats.decoding import open_text, suffix_of
from tacitqa.formats.tables import Row
from tacitqa.kg.views import NAMESPACE

FORMATS = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".owl": "xml"}
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_PARTS = ("subject", "relation", "object")
# Predicates that describe a reified statement, and the column that each fills.
_COLUMNS = {
    f"{_RDF}subject": "subject",
    f"{_RDF}predicate": "relation",
    f"{_RDF}object": "object",
    **{NAMESPACE + name: name for name in ("confidence", "sources", "sense", "support", "remove")},
}
_STANDARD_RELATIONS = {f"{_RDF}type": "category", f"{_RDFS}subClassOf": "category"}


def read_rows(path: Path) -> Iterator[Row]:
    """A row for each statement. A resource is called by its label, or by the end of its address."""
    statements = _Statements()
    statements.parse(path)
    described = set()
    for number, fields in enumerate(statements.reified.values(), 1):
        described.add(tuple(fields.get(part) for part in _PARTS))
        yield statements.row(fields, f"{path}, statement {number}", number)
    for number, plain in enumerate(statements.plain, 1):
        if plain not in described:
            fields = dict(zip(_PARTS, plain, strict=True))
            yield statements.row(fields, f"{path}, triple {number}", number)


class _Statements:
    """Takes triples as they are parsed, for a tenth of the memory of an rdflib graph."""

    def __init__(self) -> None:
        self.plain: dict[tuple[Any, Any, Any], None] = {}
        self.reified: dict[str, dict[str, Any]] = defaultdict(dict)
        self._labels: dict[Any, str] = {}
        self._terms: dict[Any, Any] = {}

    def parse(self, path: Path) -> None:
        import rdflib
        from rdflib.store import Store

        take = self._take

        class Sink(Store):
            def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
                take(*triple)

        stream: Any
        with open_text(path) as stream:
            try:
                rdflib.Graph(Sink()).parse(stream, format=FORMATS[suffix_of(path)], publicID="urn:")
            except (TacitError, OSError, UnicodeError, EOFError):
                raise
            except Exception as error:  # each of rdflib's parsers has errors of its own
                cause = " ".join(str(error).split())[:160]
                raise InputError(f"{path}: not valid RDF ({cause})") from error

    def row(self, fields: dict[str, Any], place: str, number: int) -> Row:
        return Row({column: self._name(term) for column, term in fields.items()}, place, number)

    def _take(self, *triple: Any) -> None:
        subject, predicate, value = triple
        address = str(predicate)
        if column := _COLUMNS.get(address):
            self.reified[str(subject)][column] = self._terms.setdefault(value, value)
        elif address == f"{_RDFS}label":
            if getattr(value, "language", None) in (None, "en", "en-US", "en-GB"):
                self._labels.setdefault(subject, str(value))
        elif str(value) != f"{_RDF}Statement":
            self.plain[tuple(self._terms.setdefault(term, term) for term in triple)] = None

    def _name(self, term: Any) -> str:
        text = str(term)
        if hasattr(term, "datatype"):
            return text
        if text.startswith(NAMESPACE):
            return unquote(text.rpartition(":")[2])
        last = unquote(re.split("[/#:]", text.rstrip("/"))[-1]).replace("_", " ")
        return _STANDARD_RELATIONS.get(text) or self._labels.get(term, last)
