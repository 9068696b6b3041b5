"""Writing facts to files that other tools read. All but GraphML are streamed."""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

from tacitqa import home
from tacitqa.errors import InputError
from tacitqa.formats.tables import write_csv
from tacitqa.kg import views
from tacitqa.kg.triples import Triple


def write_facts(facts: Iterable[Triple], output: Path) -> int:
    """Write in the format that the name of `output` ends with, and give the number written."""
    if not (write := _WRITERS.get(output.suffix.lower())):
        raise InputError(f"{output}: the name should end with {', '.join(_WRITERS)}", "output")
    count = 0

    def counted() -> Iterable[Triple]:
        nonlocal count
        for fact in facts:
            count += 1
            yield fact

    with home.atomic_path(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        write(counted(), stream)
    return count


def _write_json_lines(facts: Iterable[Triple], stream: IO[str]) -> None:
    stream.writelines(json.dumps(fact.to_dict()) + "\n" for fact in facts)


def _write_csv(facts: Iterable[Triple], stream: IO[str]) -> None:
    write_csv(stream, [field.name for field in fields(Triple)], (fact.to_dict() for fact in facts))


def _write_graphml(facts: Iterable[Triple], stream: Any) -> None:
    import networkx

    networkx.write_graphml(views.to_networkx(facts), stream.buffer, named_key_ids=True)


def _write_triples(facts: Iterable[Triple], stream: IO[str]) -> None:
    # Stored text holds no line ends, so each term's Turtle form is also its N-Triples form.
    for description in views.rdf_descriptions(facts):
        stream.writelines(f"{s.n3()} {p.n3()} {o.n3()} .\n" for s, p, o in description)


def _write_turtle(facts: Iterable[Triple], stream: IO[str]) -> None:
    from rdflib import RDF

    prefixes = {"rdf": str(RDF), "tacitqa": views.NAMESPACE}
    stream.writelines(f"@prefix {name}: <{address}> .\n" for name, address in prefixes.items())

    def short(predicate: str) -> str:
        name = "rdf" if predicate.startswith(prefixes["rdf"]) else "tacitqa"
        return f"{name}:{predicate[len(prefixes[name]) :]}"

    for plain, *details in views.rdf_descriptions(facts):
        described = " ;\n    ".join(f"{short(str(p))} {o.n3()}" for _, p, o in details)
        stream.write(f"\n{' '.join(term.n3() for term in plain)} .\n")
        stream.write(f"{details[0][0].n3()} {described} .\n")


_WRITERS: dict[str, Callable[[Iterable[Triple], IO[str]], None]] = {
    ".ttl": _write_turtle,
    ".nt": _write_triples,
    ".graphml": _write_graphml,
    ".csv": _write_csv,
    ".jsonl": _write_json_lines,
}
