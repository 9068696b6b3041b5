"""What to search for: each word of a question, and what the graph says may stand in its place."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from tacitqa.text.words import FUNCTION_WORDS, words

if TYPE_CHECKING:
    from tacitqa.kg.graph import Graph

# Phrases that a passage may match one idea by, with their weights. The question's own comes first.
Wordings = dict[str, float]

_PAIR = 0.25
_FORM = 0.9
_SYNONYM = 0.6
_LINKS = {"similar": 0.4, "derived": 0.4, "hypernym": 0.3, "hyponym": 0.3}
_SENSES = 4
_SENSE_DECAY = 0.85
_MOST_WORDINGS = 16
_MOST_WORDS = 40


def search_terms(question: str, graph: "Graph | None") -> list[Wordings]:
    """One entry for each content word, and one for each two that stand side by side."""
    found = words(question)
    content = [word for word in found if word.key not in FUNCTION_WORDS][:_MOST_WORDS]
    ideas = {word.key: {word.key: 1.0} for word in content}
    if graph is not None:
        # In a question in ordinary case, a capital marks a name, which has no synonyms.
        has_case = any(word.text.islower() for word in found)
        for word in content:
            if not (has_case and word.text[0].isupper() and word is not found[0]):
                ideas[word.key] |= _stand_ins(word.key, graph, set(ideas))
    for first, second in pairwise(content):
        if question[first.end : second.start] in (" ", "-"):
            pair = f"{first.key} {second.key}"
            ideas[pair] = {pair: _PAIR}
    return list(ideas.values())


def _stand_ins(word: str, graph: "Graph", taken: set[str]) -> Wordings:
    best: Wordings = {}
    for weight, phrase in sorted(_related(word, graph), key=lambda pair: -pair[0]):
        phrase = phrase.lower().replace("_", " ")
        if phrase not in taken and len(phrase) > 2 and FUNCTION_WORDS.isdisjoint(phrase.split()):
            best.setdefault(phrase, weight)
        if len(best) == _MOST_WORDINGS:
            break
    return best


def _related(word: str, graph: "Graph") -> Iterator[tuple[float, str]]:
    for lemma in graph.lemmas(word):
        # The index's stemmer joins regular forms, but not buy and bought.
        for form in (lemma, *graph.irregular_forms(lemma)):
            yield _FORM, form
    for rank, sense in enumerate(graph.senses(word)[:_SENSES]):
        likelihood = _SENSE_DECAY**rank
        for lemma in sense.lemmas:
            yield _SYNONYM * likelihood, lemma
        for link, weight in _LINKS.items():
            for linked in map(graph.sense, graph.linked(sense.id, link)[:_MOST_WORDINGS]):
                if linked:
                    yield weight * likelihood, linked.lemma
