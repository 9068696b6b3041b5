"""Writing why a statement is against common sense: several drafts, then the truest first."""

from collections.abc import Iterator
from itertools import islice, pairwise

from tacitqa.kg.graph import Graph
from tacitqa.sense.conflicts import conflicts
from tacitqa.sense.entailment import Inference, contradiction_odds
from tacitqa.sense.language_model import LanguageModel
from tacitqa.sense.mentions import lemmas, overlap
from tacitqa.sense.validation import PLAUSIBLE
from tacitqa.text.inflection import article, readings
from tacitqa.text.sentences import sentences
from tacitqa.text.stems import stem
from tacitqa.text.words import DETERMINERS, FUNCTION_WORDS, content_words, word_set, words

MOST_REASONS = 3
WHY = 'Why is this statement against common sense? "{}"'
IS_REASON = '"{}" makes no sense because "{}" Is this the right reason?'

# Different prompts give different reasons, where beams give one reason reworded.
_PROMPTS = (
    '"{}" This does not make sense because',
    "Of the following two sentences, which one is against common sense? Options: "
    '- Sentence A: "{}" The answer is Sentence A. Give the rationale:',
    '"{}" What is wrong with this sentence? State the fact that it contradicts.',
    'Claim: "{}" The claim is false. Explain why, using common sense.',
)
_SPARE_THINGS = 2
# A longer draft has been cut off, or has begun to repeat itself.
_MOST_WORDS = 18
# Words that deny a statement without adding to it.
_IDLE = word_set(
    "able unable capable possible impossible true false wrong sense sentence statement claim "
    "thing usually normally always really actually"
)
# A logistic regression for "true and to the point", on model-labelled drafts.
_PLAUSIBLE_WEIGHT, _AGREEMENT_WEIGHT, _CONTRADICTION_WEIGHT, _BIAS = 0.6, 0.9, 0.11, -0.46
_ALIKE = 0.5


def write_reasons(
    language: LanguageModel, inference: Inference | None, graph: Graph | None, statement: str
) -> list[str]:
    """Up to three distinct reasons, the graph's first. Past the first, each is likely right."""
    drafts = (language.write(prompt.format(statement)) for prompt in _PROMPTS)
    written = list(dict.fromkeys(_usable(drafts, statement)))
    written = written or list(islice(_usable(_spare_drafts(language, statement), statement), 1))
    merits = {text: _merit(language, inference, text, statement) for text in written}
    reasons = [conflict.reason for conflict in conflicts(graph, statement)]
    said = lemmas(statement)
    for text in sorted(merits, key=merits.__getitem__, reverse=True):
        is_new = all(overlap(lemmas(text) - said, lemmas(kept) - said) < _ALIKE for kept in reasons)
        if not reasons or (is_new and merits[text] > 0):
            reasons.append(text)
    return reasons[:MOST_REASONS]


def is_reason(text: str, statement: str) -> bool:
    """Whether `text` does more than repeat, extend or deny the statement."""
    keys, stated = ([word.key for word in words(each)] for each in (text, statement))
    said = set().union(*map(_forms, [*stated, *_IDLE]))
    adds = any(said.isdisjoint(_forms(word.key)) for word in content_words(text))
    return adds and keys[: len(stated)] != stated and len(keys) <= _MOST_WORDS


def _forms(word: str) -> set[str]:
    """The lexicon knows that "drove" may be "drive"; the stemmer covers the words it lacks."""
    return {stem(word), *(stem(lemma) for lemma, _, _ in readings(word))}


def _usable(drafts: Iterator[str], statement: str) -> Iterator[str]:
    """The first sentence of each draft, tidied, where it is a reason."""
    for draft in drafts:
        for start, end in sentences(draft)[:1]:
            text = draft[start].upper() + draft[start + 1 : end].rstrip(".") + "."
            if is_reason(text, statement):
                yield text


def _spare_drafts(language: LanguageModel, statement: str) -> Iterator[str]:
    """When every draft only denies the statement, have the model describe one of its things."""
    keys = [word.key for word in words(statement)]
    nouns = dict.fromkeys(
        lemma
        for before, key in pairwise(["the", *keys])
        if key not in FUNCTION_WORDS
        for lemma, pos, _ in readings(key)
        if pos == "n" and (before in DETERMINERS or all(p == "n" for _, p, _ in readings(key)))
    )
    things = [f"{article(noun).title()} {noun}" for noun in nouns][:_SPARE_THINGS]
    for opening in ["", *(f"{thing} {verb}" for verb in ("is", "is a") for thing in things)]:
        yield language.write(WHY.format(statement), opening)


def _merit(
    language: LanguageModel, inference: Inference | None, text: str, statement: str
) -> float:
    """The log odds that `text` is a good reason."""
    merit = _PLAUSIBLE_WEIGHT * language.agreement(PLAUSIBLE.format(text))
    merit += _AGREEMENT_WEIGHT * language.agreement(IS_REASON.format(statement, text))
    if inference:
        merit += _BIAS + _CONTRADICTION_WEIGHT * contradiction_odds(
            inference.scores(text, statement)
        )
    return merit
