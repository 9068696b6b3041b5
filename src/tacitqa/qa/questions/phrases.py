"""The noun phrase by which a question refers to a thing."""

from collections.abc import Sequence

from tacitqa.kg.graph import Graph
from tacitqa.qa.questions.intents import Phrase
from tacitqa.text.forms import is_acronym
from tacitqa.text.words import DETERMINERS, FUNCTION_WORDS, PRONOUNS, Word, word_set

# Nouns that say nothing of what a thing is.
PLACEHOLDERS = word_set(
    "thing things stuff item items object objects one ones substance substances material materials"
)
# Words that make a question one about the usual case.
HEDGES = word_set(
    "usually normally typically generally commonly ordinarily traditionally naturally often mostly "
    "mainly probably likely presumably roughly typical usual normal general"
)
_PORTIONS = word_set("piece pieces bit kind type sort pair some each")
_UNTELLING = FUNCTION_WORDS | HEDGES | PLACEHOLDERS
_LEADING = DETERMINERS | word_set("only other same very most")


def phrase(question: str, words: Sequence[Word], graph: Graph) -> Phrase:
    """`words` are those of `question` that refer to the thing."""
    text = question[words[0].start : words[-1].end]
    if words[0].key in ("what", "whatever"):
        text = "the thing" + question[words[0].end : words[-1].end]
    name: list[Word] = []
    rest = len(words)
    for place, word in enumerate(words):
        is_owner = question[word.end : word.end + 2] == "' " and word.key.endswith("s")
        is_portion = word.key == "of" and place > 0 and words[place - 1].key in _PORTIONS
        if is_owner or is_portion or word.key == "'s" or (word.key in _LEADING and not name):
            name = []
        elif word.key in PLACEHOLDERS:
            # "The stolen item" is the item that was stolen.
            name, rest = [], place - len(name)
            break
        elif is_acronym(word.text) and word.key in graph.own_terms:
            name.append(word)
        elif word.key in FUNCTION_WORDS or _ends_name(name, word, words[place + 1 :], graph):
            rest = place
            break
        else:
            name.append(word)
    clause = [word.key for word in words[rest:] if word.key not in _UNTELLING]
    asked = _clause_question(question, words[rest:]) if clause else None
    return Phrase(text, tuple(word.key for word in name), tuple(clause), asked)


def _clause_question(question: str, words: Sequence[Word]) -> str:
    told = [word for word in words if word.key not in PLACEHOLDERS]
    has_relative = told[0].key in ("that", "which", "who", "what")
    told = told[has_relative:]
    has_subject = told[0].key in DETERMINERS | PRONOUNS or not told[0].text.islower()
    verb = "did " if has_subject else "" if has_relative else "was "
    return f"What {verb}{question[told[0].start : told[-1].end]}?"


def _ends_name(name: list[Word], word: Word, later: Sequence[Word], graph: Graph) -> bool:
    """Whether `word` starts a clause, as in "the animal | Ines raised" or "the cup | left out"."""
    if not name or (later and later[0].key == "'s"):
        return bool(name) and name[-1].text.islower()
    last = name[-1]
    if not graph.senses(last.key, "n") or graph.senses(f"{last.key} {word.key}", "n"):
        return False
    if word.text[0].isupper() and last.text.islower():
        return True
    if _is_mostly(last.key, "a", graph):
        return False
    is_plural = last.key.endswith("s") and graph.lemmas(last.key, "n") != (last.key,)
    senses = graph.senses(word.key)
    is_verb_form = bool(senses) and senses[0].pos == "v" and senses[0].lemma != word.key
    is_participle = is_verb_form and not word.key.endswith("s")
    return is_plural or is_participle or bool(senses and not graph.senses(word.key, "n"))


def _is_mostly(key: str, pos: str, graph: Graph) -> bool:
    return graph.senses(key)[0].pos == pos
