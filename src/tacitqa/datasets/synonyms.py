"""Replace a word with a synonym that the passage doesn't use."""

from random import Random

from tacitqa.datasets.question import Slot
from tacitqa.datasets.rewording import Rewording, Wording
from tacitqa.datasets.rows import Skip
from tacitqa.kg.triples import SYNONYM
from tacitqa.lexicon.reviewed import reviewed
from tacitqa.lexicon.stand_ins import best_synonyms
from tacitqa.text.inflection import inflect, parts_of_speech, readings
from tacitqa.text.words import DETERMINERS, FUNCTION_WORDS

# The least probability that the sense in use has the synonym.
_LEAST_FIT = 0.3
# How likely the language model must find the new word: in itself, and beside the old one.
_LEAST_CHANCE = 2e-4
_LEAST_SHARE = 0.03


def _might_serve(slot: Slot) -> bool:
    return any(_trusted(slot, lemma, pos) for lemma, pos, _ in readings(slot.word.key))


def _trusted(slot: Slot, lemma: str, pos: str) -> set[str]:
    """The reviewed synonyms, and the user's own."""
    facts = slot.question.graph.lookup(lemma, SYNONYM)
    own = {fact.object for fact in facts if "user" in fact.sources}
    return own.union(reviewed("synonyms").get((lemma, pos), ()))


def _synonym(slot: Slot, random: Random) -> Wording:
    question, lemma = slot.question, slot.lemma
    assert slot.pos
    trusted = _trusted(slot, lemma, slot.pos)
    if not trusted:
        raise Skip("the word has another part of speech here")
    if _modifies_noun(slot):
        raise Skip("the word is in a fixed phrase")
    unused = {word for word in trusted if word not in question.passage.keys() | question.lemmas}
    if not unused:
        raise Skip("the passage has the synonym too")
    forms = {word: _form(slot, word) for word in sorted(unused)}
    least = max(_LEAST_CHANCE, _LEAST_SHARE * slot.chance(slot.word.key))
    if not (fluent := {word for word, form in forms.items() if slot.chance(form) >= least}):
        raise Skip("the synonym doesn't read well here")
    fitting = [
        stand_in
        for stand_in in best_synonyms(question.chooser, lemma, slot.senses)
        if stand_in.word in fluent and stand_in.fit >= _LEAST_FIT
    ]
    if not fitting:
        raise Skip("the word has another sense here")
    [chosen] = random.choices(fitting, [slot.chance(forms[s.word]) * s.fit for s in fitting])
    return Wording(forms[chosen.word], chosen.fact)


def _modifies_noun(slot: Slot) -> bool:
    """Nouns and participles that do ("customer service", "a written test") seldom have a twin."""
    if slot.pos == "v":
        return slot.neighbour(-1).lower() in DETERMINERS - {"that", "this"}
    after = slot.neighbour(1)
    is_noun = after not in FUNCTION_WORDS and "n" in parts_of_speech(after)
    return slot.pos == "n" and is_noun and slot.pos_of(1) != "v"


def _form(slot: Slot, word: str) -> str:
    assert slot.pos
    try:
        return slot.choose_form([inflect(word, slot.pos, tag) for tag in slot.tags])
    except Skip:
        return ""


SYNONYMS = Rewording("synonym", _might_serve, _synonym)
