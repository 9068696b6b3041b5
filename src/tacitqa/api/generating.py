"""Generating level-2 questions from a SQuAD-style dataset."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from tacitqa import __version__, home, progress
from tacitqa.api.graphs import open_graph
from tacitqa.api.saving import check_output
from tacitqa.datasets.card import card_text
from tacitqa.datasets.generator import Proposer, select_rows
from tacitqa.datasets.rows import KINDS, Row, Tally
from tacitqa.datasets.writing import write_rows, writer_for
from tacitqa.errors import GraphError, InputError
from tacitqa.formats.squad import card_path, read_examples, to_examples
from tacitqa.kg.graph import Graph
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.models.masked_lm import MaskedLM
from tacitqa.models.model import choose_device
from tacitqa.parallel import ordered_map

Dataset = Path | Iterable[Mapping[str, Any]]

_CHUNK = 16
# Much of the work is Python, which threads don't share out; but processes take seconds to start.
_WORTH_PROCESSES = 1_000


def generate(
    dataset: Dataset,
    *,
    kinds: Iterable[str] | None = None,
    seed: int = 0,
    with_base: bool = False,
    graph: Graph | Path | bool = True,
    limit: int | None = None,
    device: str = "auto",
    precision: str = "auto",
    ray: str | None = None,
    tally: Tally | None = None,
) -> Iterator[Row]:
    """Yield level-2 questions for a dataset file, or for SQuAD rows that are already in memory.

    `with_base` puts each original before its variants. Pass a `tally` to learn what was skipped.
    """
    if isinstance(dataset, str):
        raise InputError("dataset is a str; give a file as a pathlib.Path", "dataset")
    if limit is not None and limit < 1:
        raise InputError("the limit must be 1 or more", "limit")
    make_proposer = partial(
        _proposer, _graph_with_wordnet(graph), _chosen_kinds(kinds), seed, device, precision
    )
    examples = (
        read_examples(dataset) if isinstance(dataset, Path) else to_examples(dataset, "dataset")
    )
    examples = islice(examples, limit)
    first = list(islice(examples, _WORTH_PROCESSES))
    processes = len(first) == _WORTH_PROCESSES and choose_device(device) == "cpu"
    proposals = ordered_map(
        make_proposer, chain(first, examples), processes=processes, chunk_size=_CHUNK, ray=ray
    )
    return select_rows(progress.track(proposals, "Generating"), with_base, tally or Tally())


def generate_file(
    dataset: Dataset,
    output: Path,
    *,
    seed: int = 0,
    graph: Graph | Path | bool = True,
    **options: Any,
) -> Tally:
    """Write `generate`'s rows in the format that `output` ends in, and a dataset card beside it."""
    writer_for(output)
    card = card_path(output)
    source = dataset if isinstance(dataset, Path) else None
    opened = _graph_with_wordnet(graph)
    for path in (output, card):
        check_output(path, [source, opened.path])
    tally = Tally()
    write_rows(generate(dataset, seed=seed, graph=opened, tally=tally, **options), output)
    home.write_text(card, card_text(output.name, source, opened, seed, tally, __version__))
    return tally


def _chosen_kinds(kinds: Iterable[str] | None) -> list[str]:
    chosen = {kinds} if isinstance(kinds, str) else set(kinds or KINDS)
    if unknown := chosen.difference(KINDS):
        raise InputError(f"no kind is called '{min(unknown)}'; try {', '.join(KINDS)}", "kinds")
    return [kind for kind in KINDS if kind in chosen]


def _graph_with_wordnet(graph: Graph | Path | bool) -> Graph:
    if (opened := open_graph(graph)) is None:
        raise InputError("questions cannot be generated without a graph", "graph")
    if not opened.has_wordnet:
        raise GraphError(
            f"generating needs WordNet, which {opened.path} lacks; add it with "
            "'tacitqa build --download' or 'tacitqa build --wordnet PATH'"
        )
    return opened


def _proposer(graph: Graph, kinds: list[str], seed: int, device: str, precision: str) -> Proposer:
    chooser = SenseChooser(graph, SentenceEncoder(None, device, precision))
    return Proposer(chooser, MaskedLM(device, precision), kinds, seed)
