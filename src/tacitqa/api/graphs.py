"""Opening, building and exporting graphs."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tacitqa import home
from tacitqa.api.saving import check_output
from tacitqa.builders import starter as starter_facts
from tacitqa.builders import wordnet_files
from tacitqa.errors import DownloadError, GraphError, InputError, StorageError
from tacitqa.kg.graph import Graph
from tacitqa.kg.sources import catalog
from tacitqa.kg.store import SourceRecord, is_graph

if TYPE_CHECKING:
    from tacitqa.builders.inputs import Report

logger = logging.getLogger(__name__)
Paths = Path | Sequence[Path]


def default_path() -> Path:
    return home.home() / "graph.db"


def default_graph() -> Graph:
    """The graph in the data folder: made on first use, and kept up to date where it can be."""
    path = default_path()
    if not path.exists():
        with home.locked(path):
            if not path.exists():
                _build(path, fresh=True)
    elif _is_stale(_sources_of(path)):
        # In a read-only folder, the graph as it is will do.
        with suppress(StorageError), home.locked(path):
            if _is_stale(_sources_of(path)):
                _build(path, fresh=False)
    graph = Graph(path)
    if not graph.has_wordnet:
        _warn_of_missing_wordnet()
    return graph


def open_graph(graph: Graph | Path | bool = True) -> Graph | None:
    """What a `graph` argument stands for: True is the default graph, and False none."""
    return None if graph is False else required_graph(graph)


def required_graph(graph: Graph | Path | bool | None) -> Graph:
    """As `open_graph`, where the work makes no sense without one. None is the default graph."""
    if graph is False:
        raise InputError("this needs a graph", "graph")
    if graph is True or graph is None:
        return default_graph()
    return graph if isinstance(graph, Graph) else Graph(graph)


def build(
    output: Path | None = None,
    *,
    conceptnet: Paths = (),
    wikipedia: Paths = (),
    wordnet: Path | None = None,
    atomic: Paths = (),
    subjects: Path | None = None,
    facts: Paths = (),
    starter: bool | None = None,
    fresh: bool = False,
    download: bool = False,
    reports: "list[Report] | None" = None,
) -> Graph:
    """Add or replace the sources named, in the graph at `output` or the default one.

    A new graph also gets WordNet and, unless `starter` is False, the starter facts. `fresh`
    starts over, but for the user's own facts. How much of each file was used is added to `reports`.
    """
    from tacitqa.builders.inputs import check_readable

    path = Path(output or default_path())
    wordnet, subjects = (Path(given) if given else None for given in (wordnet, subjects))
    named = {"conceptnet": conceptnet, "wikipedia": wikipedia, "atomic": atomic, "facts": facts}
    files = {name: _listed(paths) for name, paths in named.items()}
    inputs = [file for listed in files.values() for file in listed] + _listed(subjects)
    check_readable(inputs)
    home.refuse_to_replace(path, [*inputs, wordnet])
    if _is_filled(path) and path != default_path() and not is_graph(path):
        raise GraphError(f"{path} is not a tacitqa graph; delete it or choose another output")
    narrowed = files["conceptnet"] or files["wikipedia"] or download or fresh
    if subjects and _is_filled(path) and not narrowed:
        raise InputError(
            "--subjects narrows the sources being built: name some, or add --fresh", "subjects"
        )
    if download:
        wordnet = wordnet or wordnet_files.installed() or _download("wordnet")
        for name in ("conceptnet", "wikipedia"):
            files[name] = files[name] or [_download(name)]
    with home.locked(path):
        found = _build(path, fresh or not _is_filled(path), starter, wordnet, subjects, **files)
    if reports is not None:
        reports += found
    graph = Graph(path)
    if not graph.has_wordnet:
        _warn_of_missing_wordnet()
    return graph


def export(
    output: Path, *, graph: Graph | Path | bool = True, around: str | Iterable[str] | None = None
) -> int:
    """Write every fact, or those about some terms, and give their number.

    The format follows the name: .ttl, .nt, .graphml, .csv or .jsonl.
    """
    from tacitqa.kg.export import write_facts

    opened = required_graph(graph)
    check_output(Path(output), [opened.path])
    return write_facts(opened.facts(around), Path(output))


def _build(
    path: Path,
    fresh: bool,
    starter: bool | None = None,
    wordnet: Path | None = None,
    subjects: Path | None = None,
    **files: list[Path],
) -> "list[Report]":
    """Work out what must be written, and write it. The caller holds the lock."""
    from tacitqa.builders import own_facts
    from tacitqa.builders.assembly import Plan, assemble

    sources = {} if fresh else _sources_of(path)
    own_facts.restore(path)
    if starter is None and (fresh or _starter_changed(sources)):
        starter = True
    if not wordnet and "wordnet" not in sources:
        wordnet = wordnet_files.installed() or (_try_wordnet_download() if fresh else None)
    kept_version = own_facts.saved_version(path)
    edited = kept_version and ("user" not in sources or sources["user"].version != kept_version)
    plan = Plan(
        fresh=fresh,
        starter=starter,
        wordnet=wordnet,
        wordnet_graph=_graph_holding(wordnet) if wordnet and path != default_path() else None,
        own_facts=bool(files.get("facts") or edited),
        subjects=subjects,
        **files,
    )
    return assemble(path, plan)


def _listed(paths: Paths | None) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | Path) else list(map(Path, paths or ()))


def _is_filled(path: Path) -> bool:
    return path.exists() and (path.is_dir() or path.stat().st_size > 0)


def _sources_of(path: Path) -> dict[str, SourceRecord]:
    with Graph(path) as graph:
        return graph.store.sources


def _starter_changed(sources: dict[str, SourceRecord]) -> bool:
    stored = sources.get("starter")
    return stored is not None and stored.version.partition("/")[0] != starter_facts.version()


def _is_stale(sources: dict[str, SourceRecord]) -> bool:
    wordnet_appeared = "wordnet" not in sources and wordnet_files.installed() is not None
    return wordnet_appeared or _starter_changed(sources)


def _graph_holding(wordnet: Path) -> Path | None:
    """The default graph, if this very WordNet has been read into it."""
    with suppress(GraphError):
        stored = _sources_of(default_path()).get("wordnet")
        if stored and stored.version == wordnet_files.version(wordnet_files.read_files(wordnet)):
            return default_path()
    return None


def _download(name: str) -> Path:
    from tacitqa.downloads import fetch

    listed = catalog()[name]
    return fetch(listed["url"], listed.get("sha256"), listed.get("sha1_list"))


def _try_wordnet_download() -> Path | None:
    """Tried only for a new graph, so that working offline never waits."""
    with suppress(DownloadError):
        return _download("wordnet")
    return None


def _warn_of_missing_wordnet() -> None:
    logger.warning(
        "WordNet is missing, so synonyms and definitions are too: "
        "run 'tacitqa build --wordnet PATH' with a copy of %s",
        catalog()["wordnet"]["url"],
    )
