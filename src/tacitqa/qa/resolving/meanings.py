"""Answers to "What does bank mean here?" and "What is another word for laptop?"."""

import math
from dataclasses import replace

from tacitqa.kg.triples import DEFINITION
from tacitqa.lexicon.stand_ins import best_synonyms
from tacitqa.qa.answer import Kind
from tacitqa.qa.questions.intents import WordQuestion
from tacitqa.qa.resolving.candidates import (
    NOT_IN_TEXT,
    UNKNOWN_SUBJECT,
    Candidate,
    Outcome,
    Refusal,
)
from tacitqa.qa.resolving.grammar import described_noun, modifiers_start
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.stems import stem
from tacitqa.text.words import AUXILIARIES, BE, DETERMINERS, PREPOSITIONS, word_set, words

_BEFORE_A_NOUN = (DETERMINERS | PREPOSITIONS) - word_set("to that")
_BEFORE_A_VERB = AUXILIARIES | word_set("to i he she we they you who n't")
_AFTER_A_VERB = word_set("the a an it them him his her my your our their")


def meaning_outcome(
    tools: Tools, asked: WordQuestion, scene: Scene, text_answers: float
) -> Outcome:
    """`text_answers` is the score of the reader's own answer, for a text may define its terms."""
    stems = [stem(word.key) for word in words(asked.term)]
    places = [
        n for n in range(len(scene.stems)) if stems and scene.stems[n : n + len(stems)] == stems
    ]
    if not places:
        return Refusal(f"{NOT_IN_TEXT}: it doesn't use “{asked.term}”")
    first = min(places, key=lambda n: scene.keys[n] != asked.term.lower())
    start, end = scene.words[first].start, scene.words[first + len(stems) - 1].end
    term = scene.text[start:end]
    senses = tools.graph.senses(term)
    parts = _parts_of_speech(tools, scene, first, first + len(stems))
    # People ask about a word when its sense is not the usual one, so frequency counts for less.
    senses = (
        tuple(replace(s, count=math.isqrt(s.count)) for s in senses if s.pos in parts) or senses
    )
    ranked = tools.chooser.rank(scene.text, start, end, among=senses)
    if asked.wants_synonym:
        options = [(each.fact, each.fit) for each in best_synonyms(tools.chooser, term, ranked)]
        options[:2] = sorted(options[:2], key=lambda pair: " " in pair[0].object)
    else:
        chances = {None: 1.0} | {sense.id: chance for sense, chance in ranked}
        options = [
            (fact, chances.get(fact.sense, 0)) for fact in tools.graph.lookup(term, DEFINITION)
        ]
        options.sort(key=lambda pair: -pair[1])
    if not options:
        wanted = "other word for" if asked.wants_synonym else "definition of"
        return Refusal(f"{UNKNOWN_SUBJECT}: the graph has no {wanted} “{term}”")
    fact, chance = options[0]
    signs = {
        "chance": chance,
        "is_synonym": float(asked.wants_synonym),
        "in_context": float(asked.is_in_context or tools.reader is None),
        "text_answers": text_answers,
        "is_name": float(scene.is_name(first)),
    }
    kind: Kind = "synonym" if asked.wants_synonym else "definition"
    # A gloss may go on, after a semicolon, to remarks on usage.
    return Candidate(fact.object.split("; ")[0], kind, (start, end), "meaning", signs, (fact,))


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
