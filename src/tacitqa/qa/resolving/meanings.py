"""Answers to "What does bank mean here?" and "What is another word for laptop?"."""

from tacitqa.kg.triples import DEFINITION
from tacitqa.lexicon.stand_ins import best_synonyms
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
from tacitqa.text.stems import stem
from tacitqa.text.words import AUXILIARIES, DETERMINERS, word_set, words

_BEFORE_A_VERB = word_set("to i he she we they you who not n't and then") | AUXILIARIES - word_set(
    "is are was were be been"
)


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
    before = scene.key(first - 1) if scene.joined(first) else ""
    if before in DETERMINERS - {"that", "this", "'s"}:
        senses = tuple(sense for sense in senses if sense.pos in "na") or senses
    elif before in _BEFORE_A_VERB - {"and", "to"} or scene.key(first + len(stems)) in (
        "the",
        "a",
        "an",
    ):
        senses = tuple(sense for sense in senses if sense.pos == "v") or senses
    ranked = tools.chooser.rank(scene.text, start, end, among=senses)
    if asked.wants_synonym:
        options = [(each.fact, each.fit) for each in best_synonyms(tools.chooser, term, ranked)]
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
    is_name = term[0].isupper() and first != scene.sentence(first).start
    signs = {"chance": chance, "text_answers": text_answers, "is_name": float(is_name)}
    kind = "synonym" if asked.wants_synonym else "definition"
    # A gloss may go on, after a semicolon, to remarks on usage.
    return Candidate(fact.object.split("; ")[0], kind, (start, end), "meaning", signs, (fact,))
