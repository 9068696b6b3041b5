"""Opening, building and exporting graphs."""

import logging
from pathlib import Path

from tacitqa import home
from tacitqa.builders import starter, wordnet, wordnet_files
from tacitqa.errors import StorageError
from tacitqa.kg.graph import Graph
from tacitqa.kg.writer import updating

logger = logging.getLogger(__name__)


def default_path() -> Path:
    return home.home() / "graph.db"


def default_graph() -> Graph:
    """The graph in the data folder, made on first use and kept up to date."""
    path = default_path()
    if not path.exists() or _stale(path):
        try:
            with home.locked(path):
                fresh = not path.exists()
                if stale := {"starter", "wordnet"} if fresh else _stale(path):
                    with updating(path, fresh) as writer:
                        if "wordnet" in stale and (found := wordnet_files.installed()):
                            wordnet.add(writer, found)
                        if "starter" in stale:
                            starter.add(writer)
        except StorageError:
            if not path.exists():
                raise
    return Graph(path)


def open_graph(graph: Graph | Path | bool = True) -> Graph | None:
    """What a `graph` argument stands for: True is the default graph, and False none."""
    if isinstance(graph, bool):
        return default_graph() if graph else None
    return graph if isinstance(graph, Graph) else Graph(graph)


def _stale(path: Path) -> set[str]:
    with Graph(path) as graph:
        sources = graph.store.sources
    stale = set()
    if "starter" in sources and sources["starter"].version != starter.version():
        stale.add("starter")
    if "wordnet" not in sources and wordnet_files.installed():
        stale.add("wordnet")
    return stale
