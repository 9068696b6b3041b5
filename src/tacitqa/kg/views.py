"""Facts as NetworkX edges and as RDF statements."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from tacitqa.kg.triples import DEFINITION, Triple

if TYPE_CHECKING:
    import networkx
    import rdflib

NAMESPACE = "urn:tacitqa:"
TERMS, RELATION_NAMES, FACTS = (f"{NAMESPACE}{kind}:" for kind in ("term", "relation", "fact"))
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_networkx(facts: Iterable[Triple]) -> "networkx.MultiDiGraph":
    """An edge for each fact. Every value is one that GraphML can hold."""
    import networkx

    graph = networkx.MultiDiGraph()
    for number, fact in enumerate(facts):
        fields = fact.to_dict() | {"sources": ",".join(fact.sources)}
        data = {
            name: _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else float(value)
            for name, value in fields.items()
            if value is not None
        }
        graph.add_edge(data.pop("subject"), data.pop("object"), key=number, **data)
    return graph


def to_rdflib(facts: Iterable[Triple]) -> "rdflib.Graph":
    import rdflib

    graph = rdflib.Graph()
    graph.bind("tacitqa", NAMESPACE)
    for description in rdf_descriptions(facts):
        for statement in description:
            graph.add(statement)
    return graph


def rdf_descriptions(facts: Iterable[Triple]) -> Iterator[list[tuple[Any, Any, Any]]]:
    """For each fact its plain statement, then a reified one with its confidence and sources."""
    from rdflib import RDF, Literal, Namespace, URIRef

    own = Namespace(NAMESPACE)
    parts = (RDF.subject, RDF.predicate, RDF.object)
    confidence, source, sense, support = (
        own[name] for name in ("confidence", "sources", "sense", "support")
    )
    for number, fact in enumerate(facts, 1):
        plain = (
            URIRef(TERMS + quote(fact.subject, safe="")),
            URIRef(RELATION_NAMES + quote(fact.relation, safe="")),
            Literal(fact.object)
            if fact.relation == DEFINITION
            else URIRef(TERMS + quote(fact.object, safe="")),
        )
        node = URIRef(f"{FACTS}{number}")
        details = {
            confidence: float(fact.confidence),
            source: ",".join(fact.sources),
            sense: fact.sense,
            support: fact.support,
        }
        yield [
            plain,
            *((node, part, term) for part, term in zip(parts, plain, strict=True)),
            *((node, name, Literal(value)) for name, value in details.items() if value is not None),
        ]
