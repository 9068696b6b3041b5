"""The dataset card: what a generated file holds, and how to make it again."""

from pathlib import Path

from tacitqa.datasets.rows import Tally
from tacitqa.kg.graph import Graph
from tacitqa.models.encoder import DEFAULT_ENCODER
from tacitqa.models.masked_lm import MASKED_LM

_CARD = """\
---
language: [en]
task_categories: [question-answering]
annotations_creators: [machine-generated]
tacitqa_version: "{version}"
seed: {seed}
graph_fingerprint: "{fingerprint}"
---

# {name}

Level-2 questions, made by tacitqa {version} with seed {seed} from {read:,} questions of {source}.
No person has checked them.

## Rows

| Kind | Rows |
|---|---|
{rows}

A `synonym` or `definition` row rewords its base question and keeps its answers. An `attribute` row
asks for a typical attribute of the base question's answer; its answers come from the graph and have
`answer_start` -1. A `base` row is an original. `facts` gives the graph's fact behind each change.

## Skipped

| Kind | Reason | Base questions |
|---|---|---|
{skips}
{misplaced}
## Sources and licences

- Passages, base questions and their answers come from {source} and keep its licence. For SQuAD
  (Rajpurkar et al. 2016, 2018) that is CC BY-SA 4.0, which then covers this file too.
- Synonyms and definitions come from WordNet 3.0, copyright 2006 by Princeton University, under the
  WordNet licence. tacitqa's choice among them is model-labelled (Apache-2.0).
- Attribute values come from the graph. Its starter facts are model-written (Apache-2.0). Facts from
  ConceptNet or Wikipedia, if the graph has them, are CC BY-SA 4.0.
- {language_model} filtered for fluency, and {encoder}
  chose senses (both Apache-2.0). No question-answering model had a say.

## Graph

Fingerprint `{fingerprint}`. A system that answers with this same graph is flattered by these rows.

| Source | Version |
|---|---|
{sources}
"""


def card_text(
    name: str, source: Path | None, graph: Graph, seed: int, tally: Tally, version: str
) -> str:
    skips = [
        f"| {kind} | {reason} | {count:,} |"
        for kind, reasons in sorted(tally.skips.items())
        for reason, count in reasons.most_common()
    ]
    ids = ", ".join(f"`{id}`" for id in tally.misplaced_ids)
    return _CARD.format(
        name=name,
        source=f"`{source.name}`" if source else "rows given in Python",
        version=version,
        seed=seed,
        read=tally.read,
        rows="\n".join(f"| {kind} | {count:,} |" for kind, count in sorted(tally.rows.items())),
        skips="\n".join(skips),
        misplaced=ids and f"\nThe gold offsets of these don't point at their text: {ids}.\n",
        language_model=MASKED_LM,
        encoder=DEFAULT_ENCODER,
        fingerprint=graph.fingerprint,
        sources="\n".join(f"| {s.name} | {s.version} |" for s in graph.store.sources.values()),
    )
