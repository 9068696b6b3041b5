"""Putting sources together into a graph file."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tacitqa.builders import atomic, conceptnet, own_facts, starter, wikipedia, wordnet
from tacitqa.builders.inputs import Report
from tacitqa.builders.subject_lists import read_subjects
from tacitqa.kg.evidence import Source
from tacitqa.kg.graph import Graph
from tacitqa.kg.store import own_facts_file
from tacitqa.kg.writer import Writer, updating


@dataclass(frozen=True)
class Plan:
    """The sources to write. A graph keeps any that the plan leaves out.

    `starter` is True to write the starter facts, False to remove them and None to let them be.
    `wordnet_graph` is a graph whose WordNet is copied, which is quicker than reading it again.
    """

    fresh: bool = False
    starter: bool | None = None
    wordnet: Path | None = None
    wordnet_graph: Path | None = None
    conceptnet: Sequence[Path] = ()
    wikipedia: Sequence[Path] = ()
    atomic: Sequence[Path] = ()
    facts: Sequence[Path] = ()
    own_facts: bool = False
    subjects: Path | None = None


def assemble(path: Path, plan: Plan) -> list[Report]:
    """Carry out `plan` on the graph at `path`, whose lock the caller holds."""
    facts, reports = own_facts.merge(path, plan.facts) if plan.own_facts else ([], [])
    with updating(path, plan.fresh) as writer:
        if plan.wordnet_graph:
            writer.copy(Source.wordnet, plan.wordnet_graph)
        elif plan.wordnet:
            wordnet.add(writer, plan.wordnet)
        if plan.starter:
            starter.add(writer)
        elif plan.starter is False:
            writer.remove(Source.starter)
        reports += _add_large_sources(writer, plan)
        if plan.own_facts:
            # Saved last, so that a failed build changes nothing; a killed one is caught up later.
            if plan.facts:
                own_facts.save(path, facts)
            version = own_facts.saved_version(path) or ""
            own_facts.add(writer, facts, version, [own_facts_file(path)])
    return reports


def _add_large_sources(writer: Writer, plan: Plan) -> list[Report]:
    nouns: dict[str, bool] = {}
    kept: set[str] = set()
    if plan.wikipedia or plan.subjects:
        with Graph(writer.so_far()) as draft:
            nouns = draft.concrete_nouns()
            for key in read_subjects(plan.subjects, draft, nouns) if plan.subjects else ():
                kept |= {key, *draft.plurals(key), *(name.sense for name in draft.names(key))}
    if kept:
        nouns = {noun: noun in kept for noun in nouns}
    reports = []
    if plan.conceptnet:
        reports += conceptnet.add(writer, plan.conceptnet)
    if plan.wikipedia:
        reports += wikipedia.add(writer, plan.wikipedia, nouns)
    if plan.atomic:
        reports += atomic.add(writer, plan.atomic)
    if kept:
        version = hashlib.sha256(repr(sorted(kept)).encode()).hexdigest()[:8]
        for source in (Source.starter, Source.wordnet, Source.conceptnet, Source.wikipedia):
            if getattr(plan, source.name):
                writer.narrow(source, kept, version)
    return reports
