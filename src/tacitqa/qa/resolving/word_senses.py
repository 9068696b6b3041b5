"""The sense of a word that someone asks about. It is seldom the commonest one."""

import math

import numpy as np

from tacitqa.kg.triples import Sense
from tacitqa.lexicon.senses import SIGNS
from tacitqa.models.head import softmax
from tacitqa.qa.resolving.calibration import Signs, log_odds
from tacitqa.qa.resolving.grammar import described_noun, modifiers_start
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.stems import stem
from tacitqa.text.words import AUXILIARIES, BE, DETERMINERS, PREPOSITIONS, word_set, words

_BEFORE_A_NOUN = (DETERMINERS | PREPOSITIONS) - word_set("to that")
_BEFORE_A_VERB = AUXILIARIES | word_set("to i he she we they you who n't")
_AFTER_A_VERB = word_set("the a an it them him his her my your our their")
_NEARBY = 50
_NEAREST_WORDS = 3
# Cosines differ little, so they are spread to weigh as the other signs do.
_SPREAD = 5


def place_of(term: str, scene: Scene) -> range | None:
    """Where the scene uses `term`, in that very form if it does."""
    stems = [stem(word.key) for word in words(term)]
    starts = range(len(scene.stems)) if stems else ()
    found = [n for n in starts if scene.stems[n : n + len(stems)] == stems]
    first = min(found, key=lambda n: scene.keys[n] != term.lower(), default=None)
    return None if first is None else range(first, first + len(stems))


def ranked_senses(tools: Tools, scene: Scene, places: range) -> list[tuple[Sense, float]]:
    """The senses with their chances, best first."""
    if not (signs := sense_signs(tools, scene, places)):
        return []
    chances = softmax(np.array([log_odds("sense", each) for each in signs.values()]))
    return sorted(zip(signs, chances.tolist(), strict=True), key=lambda pair: -pair[1])


def sense_signs(tools: Tools, scene: Scene, places: range) -> dict[Sense, Signs]:
    """The chooser's signs, and others that cost too much for every word of a text."""
    chooser, text = tools.chooser, scene.text
    start, end = scene.words[places[0]].start, scene.words[places[-1]].end
    if not (senses := tools.graph.senses(text[start:end])):
        return {}
    parts = _parts_of_speech(tools, scene, places.start, places.stop)
    sentence = scene.sentence(places.start)
    first, last = scene.words[sentence[0]].start, scene.words[sentence[-1]].end
    [rest_of_sentence] = chooser.encoder.encode([text[first:start] + text[end:last]])
    [as_used] = chooser.encoder.encode_spans(text, [(start, end)])
    alone = chooser.word_vector(text[start:end].lower())
    nearby = range(max(0, places.start - _NEARBY), min(len(scene.words), places.stop + _NEARBY))
    others = [w.key for w in scene.content(nearby) if stem(w.key) != scene.stems[places[-1]]]
    around = np.array([*map(chooser.word_vector, others)] or [alone])
    found: dict[Sense, Signs] = {}
    for sense, row in zip(senses, chooser.signs(text, start, end, senses), strict=True):
        entry, _ = chooser.vectors(sense)
        defined, *in_examples = _uses(tools, sense)
        cosines = {
            "sentence": entry @ rest_of_sentence,
            "nearest_words": np.sort(around @ entry)[-_NEAREST_WORDS:].mean(),
            # A sense that is like the bare word resembles any use of it.
            "entry_like_word": entry @ alone,
            "defined_like_word": defined @ alone,
            "defined_like_use": defined @ as_used,
            "example_like_use": max((each @ as_used for each in in_examples), default=0),
        }
        signs = dict(zip(SIGNS, row, strict=True)) | cosines
        found[sense] = {
            **{name: float(x) * (1 if name in SIGNS[:4] else _SPREAD) for name, x in signs.items()},
            "has_example": float(bool(in_examples)),
            "fits_grammar": float(sense.pos in parts),
            "kinds": math.log1p(len(tools.graph.linked(sense.id, "hyponym"))),
        }
    return found


def _uses(tools: Tools, sense: Sense) -> list[np.ndarray]:
    """The word's vector at the head of its definition, and then in each example."""
    stems = {stem(lemma.lower()) for lemma in sense.lemmas}
    uses = [(f"{sense.lemma}: {sense.gloss}", (0, len(sense.lemma)))]
    for example in sense.examples[:3]:
        uses += [(example, (w.start, w.end)) for w in words(example) if stem(w.key) in stems][:1]
    return [tools.chooser.encoder.encode_spans(text, [span])[0] for text, span in uses]


def _parts_of_speech(tools: Tools, scene: Scene, first: int, last: int) -> str:
    """Which of noun, verb, adjective and adverb (n, v, a, r) the neighbouring words allow."""
    before = scene.key(first - 1) if scene.joined(first) else ""
    start = first
    while start > modifiers_start(scene, first) and tools.graph.senses(scene.keys[start - 1], "a"):
        start -= 1
    if scene.joined(start) and scene.key(start - 1) in _BEFORE_A_NOUN:
        following = (
            tools.graph.senses(scene.key(last))[:1] if described_noun(scene, last - 1) else ()
        )
        return "na" if following and following[0].pos == "n" else "n"
    if before in BE:
        return "var"
    if before in _BEFORE_A_VERB or (scene.joined(last) and scene.key(last) in _AFTER_A_VERB):
        return "v"
    return "nvar"
