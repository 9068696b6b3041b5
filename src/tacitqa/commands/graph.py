"""Building a graph, and looking into it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tacitqa.commands import options
from tacitqa.commands.terminal import plain, print_json, warn

if TYPE_CHECKING:
    from tacitqa.builders.inputs import Report
    from tacitqa.kg.triples import Triple

_FACTS_SHOWN = 30


def _file_option(name: str, help: str, multiple: bool = True) -> Any:
    return click.option(name, type=options.PATH, metavar="FILE", multiple=multiple, help=help)


@click.command()
@click.option("-o", "--output", type=options.PATH, metavar="GRAPH", help="Not the default graph.")
@_file_option("--conceptnet", "The assertions dump, or a conceptnet-lite database.")
@_file_option("--wikipedia", "An XML dump or JSON Lines of articles. May be repeated.")
@click.option("--wordnet", type=options.PATH, metavar="PATH", help="WordNet's folder or archive.")
@_file_option("--atomic", "ATOMIC, in its 2019 or 2020 layout. May be repeated.")
@_file_option("--subjects", "Only the things in this SQuAD file, text or word list.", False)
@_file_option("--facts", "Your own facts and removals: CSV, TSV, JSON Lines or RDF.")
@click.option("--starter/--no-starter", default=None, help="Add or leave out the starter facts.")
@click.option("--fresh", is_flag=True, help="Start over, keeping only your own facts.")
@click.option("--download", is_flag=True, help="Fetch ConceptNet, WordNet and Simple Wikipedia.")
@options.as_json
def build(output: Path | None, as_json: bool, **sources: Any) -> None:
    """Add sources or your own facts to a graph.

    Only the sources named are replaced; the graph keeps the rest.
    """
    from tacitqa.api import graphs

    reports: list[Report] = []
    with graphs.build(output, reports=reports, **sources) as graph:
        for report in reports:
            warn(_summary(report))
        _show_info(graph.info(), as_json)


@click.command()
@click.argument("term")
@click.option("--relation", metavar="NAME", help="Only this relation, such as color.")
@options.limit
@options.graph
@options.as_json
def lookup(
    term: str, relation: str | None, limit: int | None, graph: Path | None, as_json: bool
) -> None:
    """Show what the graph knows about a term, best first."""
    from tacitqa.api.graphs import required_graph
    from tacitqa.kg.graph import NOT_ATTRIBUTES
    from tacitqa.kg.naming import relation_key

    opened = required_graph(graph)
    facts, known = opened.lookup(term, relation), opened.relations() + NOT_ATTRIBUTES
    shown = facts[: limit or (None if as_json else _FACTS_SHOWN)]
    _show_facts(shown, as_json)
    if len(shown) < len(facts) and not limit:
        warn(f"{len(facts) - len(shown)} more; use --relation, --limit or --json.")
    elif not facts and relation and relation_key(relation) not in known:
        warn(f"No relation is called {relation!r}. There are: {', '.join(known)}.")
    elif not facts:
        warn(f"No facts about {term!r}" + (f" on {relation}." if relation else "."))


@click.command()
@click.argument("start", metavar="TERM")
@click.argument("end", metavar="TERM")
@options.graph
@options.as_json
def path(start: str, end: str, graph: Path | None, as_json: bool) -> None:
    """Show how two terms connect."""
    from tacitqa.api.graphs import required_graph

    facts = required_graph(graph).path_between(start, end)
    _show_facts(facts, as_json)
    if not facts:
        warn(f"No short path between {start!r} and {end!r}.")


@click.command()
@options.graph
@options.as_json
def info(graph: Path | None, as_json: bool) -> None:
    """Show a graph's counts, sources and licences, and where things are."""
    from tacitqa.api.graphs import required_graph

    _show_info(required_graph(graph).info(), as_json)


@click.command()
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    required=True,
    metavar="FILE",
    help="A name that ends with .ttl, .nt, .graphml, .csv or .jsonl.",
)
@click.option("--around", metavar="TERM", multiple=True, help="Only this term. May be repeated.")
@options.graph
def export(output: Path, around: tuple[str, ...], graph: Path | None) -> None:
    """Write the graph as RDF, GraphML, CSV or JSON Lines."""
    from tacitqa.api import graphs

    count = graphs.export(output, graph=graph or True, around=around or None)
    warn(f"Wrote {count:,} facts to {output}.")


def _summary(report: "Report") -> str:
    reasons = ", ".join(f"{why} {count:,}" for why, count in report.skipped.most_common(12))
    skipped = f", skipped {report.skipped.total():,} ({reasons})" if reasons else ""
    return f"{report.path}: used {report.used:,}{skipped}"


def _show_facts(facts: "list[Triple]", as_json: bool) -> None:
    if as_json:
        for fact in facts:
            print_json(fact.to_dict())
        return
    stated = [plain(f"({fact.subject}, {fact.relation}, {fact.object})") for fact in facts]
    width = min(50, max(map(len, stated), default=0))
    for text, fact in zip(stated, facts, strict=True):
        notes = plain(", ".join(fact.sources) + (f"; {fact.sense}" if fact.sense else ""))
        click.echo(f"{fact.confidence:.2f}  {text:{width}}  {notes}")


def _show_info(info: dict[str, Any], as_json: bool) -> None:
    from tacitqa.home import home
    from tacitqa.kg.store import own_facts_file

    info |= {"own_facts": str(own_facts_file(Path(info["path"]))), "data_folder": str(home())}
    if as_json:
        print_json(info)
        return
    rows = {
        "Graph": f"{info['path']} ({info['bytes'] / 1e6:.1f} MB, format {info['format']})",
        "Fingerprint": info["fingerprint"],
        "Dictionary": f"{info['terms']:,} terms, {info['senses']:,} senses",
        "Own facts": info["own_facts"],
        "Data folder": info["data_folder"],
    }
    for source in info["sources"]:
        files = f", from {', '.join(source['files'])}" if source["files"] else ""
        rows[source["name"]] = (
            f"{source['title']}: {source['statements']:,} statements{files} "
            f"(version {source['version']}; licence: {source['license']})"
        )
    for label, text in rows.items():
        click.echo(f"{label:12} {plain(text)}")
