"""Answers to "What does bank mean here?" and "What is another word for laptop?"."""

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
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.word_senses import place_of, ranked_senses


def meaning_outcome(
    tools: Tools, asked: WordQuestion, scene: Scene, text_answers: float
) -> Outcome:
    """`text_answers` is the score of the reader's own answer, for a text may define its terms."""
    if not (places := place_of(asked.term, scene)):
        return Refusal(f"{NOT_IN_TEXT}: it doesn't use “{asked.term}”")
    start, end = scene.words[places[0]].start, scene.words[places[-1]].end
    term = scene.text[start:end]
    ranked = ranked_senses(tools, scene, places)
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
        "is_name": float(scene.is_name(places[0]) or not fact.subject.islower()),
    }
    kind: Kind = "synonym" if asked.wants_synonym else "definition"
    # A gloss may go on, after a semicolon, to remarks on usage.
    return Candidate(fact.object.split("; ")[0], kind, (start, end), "meaning", signs, (fact,))
