"""Replace a word with its definition, where the grammar around it leaves room for a phrase."""

from random import Random

from tacitqa.datasets.question import Slot
from tacitqa.datasets.rewording import Rewording, Wording
from tacitqa.datasets.room import fit_adjective, fit_adverb, fit_noun, fit_verb
from tacitqa.datasets.rows import Skip
from tacitqa.kg.triples import DEFINITION, Sense, Triple
from tacitqa.lexicon.definitions import OBJECT, phrases
from tacitqa.text.inflection import lemmas_of, readings
from tacitqa.text.words import content_words

# The least probability that the sense in use is the one defined.
_LEAST_FIT = 0.3
_FITTERS = {"n": fit_noun, "v": fit_verb, "a": fit_adjective, "r": fit_adverb}


def _might_serve(slot: Slot) -> bool:
    return any(_definitions(slot, lemma, pos) for lemma, pos, _ in readings(slot.word.key))


def _definitions(slot: Slot, lemma: str, pos: str | None) -> dict[Sense, tuple[str, ...]]:
    graph = slot.question.graph
    senses = [sense for sense in graph.senses(lemma, pos) if sense.lemma == lemma]
    return {sense: cuts for sense in senses if (cuts := phrases(sense))}


def _definition(slot: Slot, random: Random) -> Wording:
    question = slot.question
    if not slot.pos or not (definitions := _definitions(slot, slot.lemma, slot.pos)):
        raise Skip("the word may have another part of speech here")
    cuts = next(iter(definitions.values()))
    if not (text := next(filter(None, (_FITTERS[slot.pos](slot, cut) for cut in cuts)), None)):
        raise Skip("the sentence has no room for a phrase")
    added = {lemma for word in content_words(text) for lemma in lemmas_of(word.key)}
    if added & question.answer_lemmas:
        raise Skip("the definition gives the answer away")
    if added & question.lemmas:
        raise Skip("the definition repeats a word of the question")
    defined = [(sense, fit) for sense, fit in slot.senses if definitions.get(sense) == cuts]
    if sum(fit for _, fit in defined) < _LEAST_FIT:
        raise Skip("the word has another sense here")
    sense = defined[0][0]
    in_place, _, last = (part.strip() for part in text.partition(OBJECT))
    return Wording(in_place, Triple(slot.lemma, DEFINITION, sense.gloss, sense=sense.id), last)


DEFINITIONS = Rewording("definition", _might_serve, _definition)
