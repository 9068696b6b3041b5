"""Just enough grammar to tell which noun a word is said of."""

from collections.abc import Iterable

from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.text.stems import stem
from tacitqa.text.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    NEGATIONS,
    PREPOSITIONS,
    word_set,
)

LINKING = AUXILIARIES | word_set(
    "'s turn turns turned go goes gone went become becomes became get gets got grow grows grew "
    "grown look looks looked feel feels felt taste tastes tasted smell smells smelled smelt sound "
    "sounds sounded seem seems seemed stay stays stayed remain remains remained served painted "
    "dyed kept come comes came run runs ran move moves moved"
)
_SENSING = word_set("taste tastes tasted smell smells smelled smelt")
_MAKING = word_set(
    "made built carved cast woven knitted forged molded moulded fashioned constructed"
)
_COVERING = word_set(
    "covered coated blanketed capped topped buried carpeted paved lined strewn draped full filled"
)
_COVERS = word_set("cover covers covered coats coated blankets blanketed caps capped fills filled")
_DEGREE = NEGATIONS | word_set(
    "very quite so too as all still now also only just rather almost always bright pale dark"
)
_MOST_MODIFIERS = 3


def modifiers_start(scene: Scene, first: int) -> int:
    """Where the adjectives before the word at `first` begin."""
    start = first
    while start > max(0, first - _MOST_MODIFIERS):
        is_joined = scene.joined(start) or (scene.gap(start) == "," and start < first)
        if not is_joined or scene.keys[start - 1] in FUNCTION_WORDS | LINKING | _MAKING:
            break
        start -= 1
    return start


def described_noun(scene: Scene, place: int) -> Mention | None:
    """The thing that the word at `place` leads up to, as "blue" does in "the blue clay pot"."""
    noun = None
    for ahead in range(place + 1, place + 1 + _MOST_MODIFIERS):
        if not scene.joined(ahead) or scene.keys[ahead] in FUNCTION_WORDS | LINKING:
            break
        noun = scene.mention_of(ahead) or noun
    return noun


def subject_of(scene: Scene, place: int) -> Mention | None:
    """The noun that the word at `place` is said of: "the *grass* on the pitch is brown"."""
    back = modifiers_start(scene, place) - 1 if is_made_of(scene, place) else place - 1
    is_linked = False
    while back >= 0 and scene.joined(back + 1) and _may_precede_a_predicate(scene, back):
        is_linked = is_linked or scene.keys[back] in LINKING | _MAKING | _COVERING
        back -= 1
    if is_linked and scene.key(back) in ("and", "but"):
        return _first_noun(scene, scene.sentence(place).start)
    # "On her dress, which was white" and "in a holder made of brass" speak of the nearest noun.
    if is_linked and scene.key(back) in ("which", "that", "who"):
        return scene.mention_of(back - 1)
    # In "the limes that came today are green", the noun before the verb is not its subject.
    if is_linked and (first := _noun_with_clause(scene, back)):
        return first
    noun = scene.mention_of(back) if is_linked and scene.joined(back + 1) else None
    if scene.key(back + 1) in _MAKING:
        return noun
    while noun and scene.key(lead := _lead(scene, noun.first)) in PREPOSITIONS:
        noun = scene.mention_of(lead - 1) if scene.joined(lead) else None
    return noun


def is_absent(scene: Scene, mention: Mention) -> bool:
    """ "There was no snow", "without any snow", "we didn't see any snow"."""
    place = modifiers_start(scene, mention.first) - 1
    if scene.key(place) == "any" and is_denied(scene, place):
        return True
    return scene.key(place - (scene.key(place) in ("a", "an"))) in (
        "no",
        "without",
        "nor",
        "neither",
    )


def is_after_preposition(scene: Scene, mention: Mention) -> bool:
    return scene.key(_lead(scene, mention.first)) in PREPOSITIONS


def is_denied(scene: Scene, place: int) -> bool:
    before = scene.keys[max(scene.sentence(place).start, place - 3) : place]
    return "but" not in before and not NEGATIONS.isdisjoint(before)


def is_made_of(scene: Scene, place: int) -> bool:
    """Whether the word at `place` ends the noun in "made of spun sugar"."""
    if scene.keys[place] in FUNCTION_WORDS or described_noun(scene, place):
        return False
    lead = _lead(scene, place)
    verbs = scene.keys[max(0, lead - 2) : lead]
    return (scene.key(lead) in ("of", "from") and not _MAKING.isdisjoint(verbs)) or (
        scene.key(lead) == "in" and verbs[-1:] in (["cast"], ["carved"])
    )


def is_likened(scene: Scene, place: int, verbs: Iterable[str]) -> bool:
    """Whether the word at `place` ends the noun in "smells of bacon" or "tastes like soap"."""
    lead = _lead(scene, place)
    follows_verb = lead > 0 and scene.stems[lead - 1] in map(stem, verbs)
    is_noun = scene.mention_of(place) is not None and not described_noun(scene, place)
    return follows_verb and scene.keys[lead] in ("of", "like") and is_noun


def is_part(scene: Scene, mention: Mention) -> bool:
    """Whether it belongs to something named before: "whose blades", "the skin of which"."""
    owner = scene.key(modifiers_start(scene, mention.first) - 1)
    return owner in ("whose", "its", "their") or scene.keys[mention.last : mention.last + 2] == [
        "of",
        "which",
    ]


def outer_layer(scene: Scene, mention: Mention) -> Mention | None:
    """What gives a thing its looks and feel: the snow that the top is covered with."""
    sentence = scene.sentence(mention.first)
    for other in scene.mentions:
        if other.first not in sentence or described_noun(scene, other.last - 1):
            continue
        lead = _lead(scene, other.first)
        if scene.key(lead) in PREPOSITIONS and (
            scene.key(lead - 1) in _COVERING or is_made_of(scene, other.last - 1)
        ):
            owner = subject_of(scene, lead)
            if owner == mention and not is_denied(scene, lead):
                return other
        elif other.last == _lead(scene, mention.first) and scene.key(other.last) in _COVERS:
            return other
    return None


def parallel_start(scene: Scene, places: range) -> int | None:
    """Where "for Ida | and milk for Omar" turns to another noun with a phrase of its own."""
    opener = scene.key(places.start)
    for place in places[2:] if opener in PREPOSITIONS else ():
        if scene.keys[place] == "and":
            noun = place + 1 + (scene.key(place + 1) in DETERMINERS)
            ends = [n for n in places if noun < n <= noun + 2 and scene.keys[n] == opener]
            if ends and scene.mention_of(ends[0] - 1):
                return place
    return None


def _noun_with_clause(scene: Scene, last: int) -> Mention | None:
    """The sentence's first noun, if a "that" clause runs from it to the word at `last`."""
    noun = _first_noun(scene, scene.sentence(last).start)
    if not noun or noun.last >= last or scene.key(noun.last) not in ("that", "which"):
        return None
    clause = range(noun.last, last + 1)
    is_unbroken = all(scene.joined(n) and scene.keys[n] not in CONJUNCTIONS for n in clause)
    return noun if is_unbroken else None


def _first_noun(scene: Scene, start: int) -> Mention | None:
    """The subject of a sentence that opens with "The banana"."""
    return described_noun(scene, start) if scene.key(start) in DETERMINERS else None


def _lead(scene: Scene, first: int) -> int:
    """The place of the word before the noun phrase whose noun is at `first`."""
    lead = modifiers_start(scene, first) - 1
    lead -= scene.key(lead) in ("only", "own", "other")
    if scene.key(lead) == "'s" and lead > 0:
        return _lead(scene, lead - 1)
    return lead - (scene.key(lead) in DETERMINERS)


def _may_precede_a_predicate(scene: Scene, place: int) -> bool:
    key = scene.keys[place]
    is_particle = key in ("of", "from", "in", "out") and not _MAKING.isdisjoint(
        scene.keys[max(0, place - 2) : place]
    )
    is_particle = is_particle or (key in ("of", "like") and scene.key(place - 1) in _SENSING)
    return key in LINKING | _MAKING | _COVERING | _DEGREE or key.endswith("ly") or is_particle
