"""Sense choice and synonym fit, against human labels.

    python benchmarks/senses.py DATA [--fit] [--sense-index FILE]

DATA/wsd holds SemEval-2007 (Raganato et al. 2017) and SWORDS dev (Lee et al. 2021). The weights are
fitted on SemEval's first two documents and on the everyday nouns before "j"; the rest is reported.
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

import tacitqa
from tacitqa.datasets.question import Question
from tacitqa.datasets.rows import Skip
from tacitqa.datasets.synonyms import SYNONYMS
from tacitqa.formats.squad import Example
from tacitqa.lexicon.senses import WEIGHTS, SenseChooser
from tacitqa.lexicon.stand_ins import stand_ins
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.models.head import softmax
from tacitqa.models.masked_lm import MaskedLM
from tacitqa.text.sentences import sentence_around

PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class Use(NamedTuple):
    text: str
    start: int
    end: int
    pos: str
    right: set[str]
    is_for_fitting: bool


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def semeval(data: Path, sense_index: Path, graph) -> Iterator[Use]:
    ranks = {key: int(number) - 1 for key, _, number, _ in map(str.split, lines(sense_index))}
    keys = {id: keys for id, *keys in map(str.split, lines(data / "semeval2007.gold.key.txt"))}
    for sentence in ElementTree.parse(data / "semeval2007.data.xml").iter("sentence"):
        text, start = " ".join(word.text for word in sentence), 0
        for word in sentence:
            if id := word.get("id"):
                pos = PARTS_OF_SPEECH[word.get("pos")]
                wanted = {(pos, ranks[key]) for key in keys[id]}
                names = graph.names(word.get("lemma").replace("_", " "))
                right = {name.sense for name in names if (name.pos, name.rank) in wanted}
                yield Use(text, start, start + len(word.text), pos, right, id < "d002")
            start += len(word.text) + 1


def everyday() -> Iterator[Use]:
    for line in lines(Path(__file__).parent / "data" / "everyday-senses.txt"):
        ids, *sentences = line.strip().split(" | ") if not line.startswith("#") else [""]
        for marked in sentences:
            text, start = marked.replace("[", "").replace("]", ""), marked.index("[")
            yield Use(text, start, marked.index("]") - 1, "n", set(ids.split()), text[start] < "j")


def fit(chooser: SenseChooser, uses: list[Use]) -> np.ndarray:
    """The weights under which the right senses are likeliest, with a light pull towards zero."""
    from scipy.optimize import minimize

    cases = []
    for use in uses:
        senses = chooser.graph.senses(use.text[use.start : use.end], use.pos)
        if any(right := [sense.id in use.right for sense in senses]):
            cases.append((chooser.signs(use.text, use.start, use.end, senses), np.array(right)))

    def loss(weights: np.ndarray) -> float:
        chances = [softmax(signs @ weights)[right].sum() for signs, right in cases]
        return 0.01 * weights @ weights - np.log(chances).sum()

    return minimize(loss, WEIGHTS).x


def report_senses(chooser: SenseChooser, sets: dict[str, list[Use]]) -> None:
    print("| Sense choice | Words | Commonest sense | In context |\n|---|---|---|---|")
    for name, uses in sets.items():
        first, chosen = [], []
        for text, start, end, pos, right, _ in (use for use in uses if not use.is_for_fitting):
            first.append(any(s.id in right for s in chooser.graph.senses(text[start:end], pos)[:1]))
            chosen.append(any(s.id in right for s, _ in chooser.rank(text, start, end, pos)[:1]))
        print(f"| {name} | {len(first)} | {fmean(first):.1%} | {fmean(chosen):.1%} |")


def report_synonyms(chooser: SenseChooser, path: Path) -> None:
    """A word is acceptable if half of the people asked would use it; unlisted ones are not."""
    swords, language_model = json.loads(gzip.decompress(path.read_bytes())), MaskedLM()
    shares = defaultdict(dict)
    for id, substitute in swords["substitutes"].items():
        labels = [label for label in swords["substitute_labels"][id] if label != "UNSURE"]
        share = labels.count("TRUE") / max(1, len(labels))
        shares[substitute["target_id"]][substitute["substitute"].lower()] = share
    results, random = defaultdict(list), Random(0)
    for id, target in swords["targets"].items():
        text, term = swords["contexts"][target["context_id"]]["context"], target["target"]
        start, pos = target["offset"], PARTS_OF_SPEECH[target["pos"]]
        senses = chooser.graph.senses(term, pos)
        anything = sorted({word for s in senses for word in s.lemmas} - {s.lemma for s in senses})
        best = stand_ins(chooser, text, start, start + len(term), pos)
        picks = {
            "Any WordNet synonym": random.choice(anything) if anything else None,
            "The best stand-in": best[0].word if best else None,
            "What `generate` would use": _generated(chooser, language_model, text, start, random),
        }
        for name, word in picks.items():
            if word:
                results[name].append(shares[id].get(word.lower(), 0))
    print(f"\n| Synonym fit, {len(swords['targets'])} words | Offered | Acceptable | Conceivable |")
    print("|---|---|---|---|")
    for name, found in results.items():
        acceptable, conceivable = fmean(s >= 0.5 for s in found), fmean(s > 0 for s in found)
        print(f"| {name} | {len(found)} | {acceptable:.1%} | {conceivable:.1%} |")


def _generated(chooser, language_model, text: str, start: int, random: Random) -> str | None:
    first, last = sentence_around(text, start, start + 1)
    question = Question(Example("", text[first:last], ""), chooser, language_model)
    for slot in question.slots:
        if slot.word.start == start - first and slot.is_open and SYNONYMS.might_serve(slot):
            try:
                return SYNONYMS.checked_wording(slot, random).fact.object
            except Skip:
                break
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fit", action="store_true", help="print new weights instead")
    parser.add_argument("--sense-index", type=Path, default=Path("/usr/share/wordnet/index.sense"))
    arguments = parser.parse_args()
    data, graph = arguments.data / "wsd", tacitqa.default_graph()
    chooser = SenseChooser(graph, SentenceEncoder())
    sets = {
        "SemEval-2007, third document": list(semeval(data, arguments.sense_index, graph)),
        "Everyday nouns (model-labelled)": list(everyday()),
    }
    if arguments.fit:
        print(
            fit(chooser, [u for uses in sets.values() for u in uses if u.is_for_fitting]).round(2)
        )
    else:
        report_senses(chooser, sets)
        report_synonyms(chooser, data / "swords-v1.1_dev.json.gz")


if __name__ == "__main__":
    main()
