"""Replace a word with its definition, where the grammar around it leaves room for a phrase."""

from copy import copy
from random import Random

from tacitqa.datasets.question import Slot
from tacitqa.datasets.rewording import Rewording, Wording
from tacitqa.datasets.room import fit_adjective, fit_adverb, fit_noun, fit_verb
from tacitqa.datasets.rows import Skip
from tacitqa.kg.triples import DEFINITION, Sense, Triple
from tacitqa.lexicon.definitions import phrases
from tacitqa.lexicon.reviewed import reviewed
from tacitqa.text.inflection import lemmas_of, readings
from tacitqa.text.words import content_words

# The least probability that the sense in use is the one defined. A noun's senses lie far apart,
# while those of a verb or adverb are often shades that one phrase serves alike.
_LEAST_CHANCE = {"n": 0.3, "v": 0.07, "a": 0.25, "r": 0.05}
_FITTERS = {"n": fit_noun, "v": fit_verb, "a": fit_adjective, "r": fit_adverb}


def _might_serve(slot: Slot) -> bool:
    return any(_definitions(slot, lemma, pos) for lemma, pos, _ in readings(slot.word.key))


def _definitions(slot: Slot, lemma: str, pos: str | None) -> dict[Sense, tuple[str, ...]]:
    graph = slot.question.graph
    senses = [sense for sense in graph.senses(lemma, pos) if sense.lemma == lemma]
    return {sense: cuts for sense in senses if (cuts := phrases(sense))}


def _as_listed(slot: Slot) -> Slot:
    """Take an adjective, adverb or participle for what the list has, where the vote is unclear.

    It often is, as nouns can fill their places too. The fitters check the place themselves.
    """
    listed = {
        pos
        for lemma, pos, tag in readings(slot.word.key)
        if tag in ("JJ", "RB", "VBN") and (lemma, pos) in reviewed("definitions")
    }
    if slot.pos or len(listed) != 1:
        return slot
    slot = copy(slot)
    slot.pos = listed.pop()
    return slot


def _definition(slot: Slot, random: Random) -> Wording:
    question, slot = slot.question, _as_listed(slot)
    if not slot.pos or not (definitions := _definitions(slot, slot.lemma, slot.pos)):
        raise Skip("the word may have another part of speech here")
    cuts = reviewed("definitions")[slot.lemma, slot.pos]
    fitting = ((cut, fit) for cut in cuts if (fit := _FITTERS[slot.pos](slot, cut)))
    if not (first := next(fitting, None)):
        raise Skip("the sentence has no room for a phrase")
    cut, fit = first
    added = {lemma for word in content_words(cut) for lemma in lemmas_of(word.key)}
    if added & question.answer_lemmas:
        raise Skip("the definition gives the answer away")
    if added & question.lemmas:
        raise Skip("the definition repeats a word of the question")
    defined = [pair for pair in slot.senses if cut in definitions.get(pair[0], ())]
    if sum(chance for _, chance in defined) < _LEAST_CHANCE[slot.pos]:
        raise Skip("the word has another sense here")
    sense = defined[0][0]
    fact = Triple(slot.lemma, DEFINITION, sense.gloss, sense=sense.id)
    return Wording(fit.text, fact, fit.ending, fit.length)


DEFINITIONS = Rewording("definition", _might_serve, _definition)
