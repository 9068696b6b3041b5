"""How sure a value's clues can make it, whatever its rivals.

Ranking is fitted on everyday things, where any hint of a color is likely to be the thing's color.
Most terms are not like that, so a confidence is also held to what its clues are worth.
"""

import math

from tacitqa.kg.evidence import Source

# A source and cue -> the chance that one such clue is true.
_WORTH = {
    "wordnet link": 0.95,
    "wordnet named": 0.7,
    "wordnet named elsewhere": 0.35,
    "wordnet head": 0.7,
    "wordnet phrase": 0.65,
    "wordnet exemplar": 0.35,
    "wordnet namesake": 0.3,
    "wordnet ancestor": 0.8,
    "wordnet predicate": 0.25,
    "wordnet simile": 0.25,
    "wordnet owner": 0.25,
    "wikipedia named": 0.7,
    "wikipedia named elsewhere": 0.35,
    "wikipedia head": 0.6,
    "wikipedia phrase": 0.55,
    "wikipedia exemplar": 0.4,
    "wikipedia named in opening": 0.35,
    "wikipedia phrase in opening": 0.3,
    "conceptnet edge": 0.45,
    "conceptnet back": 0.45,
    "conceptnet property word": 0.45,
    "conceptnet named edge": 0.5,
    "conceptnet related word": 0.25,
    "conceptnet back word": 0.2,
    "conceptnet edge word": 0.2,
    "conceptnet edge phrase": 0.2,
    "conceptnet other word": 0.2,
    "conceptnet within edge": 0.2,
    "atomic edge": 0.45,
}
_ANY_OTHER_CLUE = 0.1
# Hints about a word that names no thing ("peace", "be good") are mostly figures of speech.
_HINT = 0.4
_HINT_ON_ABSTRACT = 0.3
_MOST_REPEATS = 3.0
_DENIAL = "conceptnet denied"
_DENIAL_WEIGHT = 0.6


def trust(strengths: dict[str, float], is_concrete: bool) -> float:
    """The chance that at least one of the clues, given by name with their strengths, is true."""
    support = 0.0
    for name, strength in strengths.items():
        worth = 0 if name == _DENIAL else _WORTH.get(name, _ANY_OTHER_CLUE)
        if worth < _HINT and not is_concrete:
            worth *= _HINT_ON_ABSTRACT
        # Texts repeat each other, where a heavy edge was given by many people.
        repeats = strength if name.startswith(Source.conceptnet.name) else min(strength, 1.5)
        support -= min(repeats, _MOST_REPEATS) * math.log(1 - worth)
    against = _DENIAL_WEIGHT * strengths.get(_DENIAL, 0)
    return (1 - math.exp(-support)) * support / (support + against) if support else 0
