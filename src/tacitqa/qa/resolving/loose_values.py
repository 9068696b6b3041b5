"""Values that stand near a thing, where grammar alone cannot tell whose they are."""

import math
from collections.abc import Iterator

from tacitqa.kg.relations import RELATIONS, Relation
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.calibration import Signs, logit, probability
from tacitqa.qa.resolving.grammar import (
    LINKING,
    described_noun,
    is_after_preposition,
    is_denied,
    is_part,
    modifiers_start,
    subject_of,
)
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.spans import shares
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.value_words import is_named_value, is_value
from tacitqa.text.words import DETERMINERS, PREPOSITIONS, word_set

_FOLLOWING_SENTENCES = 3
_STANDING_FOR = word_set("it its they their them this these one ones she her hers he his which")
_DEGREES = word_set("so how very too quite")
_PEOPLE = word_set("i he she we you everyone")
# "It was cold outside", "It was sweet of him".
_OF_A_SITUATION = word_set("outside out of to that")
_OF_ANY_THING = word_set("surface outside inside top body skin flesh fur coat finish form")
_STUFF_FIELDS = ("noun.substance", "noun.food")


def loose_values(
    tools: Tools, scene: Scene, mention: Mention, relation: Relation, within: range | None = None
) -> Iterator[tuple[int, Signs]]:
    """The places of the values near a mention, each with the signs that it is that thing's.

    Grammar alone misses "It had been in the sun and was warm" and "The flesh was yellow".
    """
    reach = _FOLLOWING_SENTENCES + 1 if relation.asks else 0
    sentences = [scene.sentence(mention.first, n) for n in range(reach)]
    for distance, sentence in enumerate(sentences):
        for place in sentence:
            is_wanted = within is None or place in within
            is_in_name = mention.first <= place < mention.last
            if is_wanted and not is_in_name and _may_be_value(tools, scene, relation, place):
                spans = tools.read(relation.asks[0].format(f"the {mention.term}"), scene)
                yield (
                    place,
                    {
                        "sentences_later": distance,
                        "unlisted": float(not _is_offered(tools, scene, relation, place)),
                        "is_material": float(relation.name == "material"),
                        **_place_signs(tools, scene, mention, place),
                        **_owner_signs(tools, scene, mention, place),
                        **_reader_signs(spans, scene.words[place].start),
                    },
                )


def chance_of_being_its(
    tools: Tools, scene: Scene, mention: Mention, relation: Relation, places: range
) -> float | None:
    """The chance that a value at `places` is the thing's; None if none is near it."""
    chances = [
        0 if is_denied(scene, place) else probability("loose_value", signs)
        for place, signs in loose_values(tools, scene, mention, relation, places)
    ]
    return max(chances, default=None)


def _is_offered(tools: Tools, scene: Scene, relation: Relation, place: int) -> bool:
    return is_value(tools, scene, relation, place) or is_named_value(scene, relation, place)


def _may_be_value(tools: Tools, scene: Scene, relation: Relation, place: int) -> bool:
    if _is_offered(tools, scene, relation, place):
        return True
    if relation.name == "sound":
        verbs = tools.graph.lemmas(scene.keys[place], "v")
        return any(relation.group_of(verb) is not None for verb in verbs)
    if relation.name != "material" or is_value(tools, scene, RELATIONS["color"], place):
        return False
    thing = scene.mention_of(place)
    senses = tools.taxonomy.things(thing.term)[:1] if thing and thing.last == place + 1 else ()
    return any(sense.field in _STUFF_FIELDS for sense in senses)


def _place_signs(tools: Tools, scene: Scene, mention: Mention, place: int) -> Signs:
    """What stands between the thing and the value, and just before the value."""
    sentence = scene.sentence(place)
    between = [
        other
        for other in scene.mentions
        if mention.last <= other.first
        and other.last <= place
        and tools.taxonomy.things(other.term)
        and not scene.same_name(other, mention)
    ]
    everyday = [other for other in between if tools.taxonomy.is_everyday(other.term)]
    pointers = [n for n in sentence if mention.last <= n and scene.keys[n] in _STANDING_FOR]
    since = everyday[-1].last if everyday else 0
    leading = scene.keys[max(sentence.start, place - 3) : place]
    is_linked = not LINKING.isdisjoint(leading)
    doers = [n for n in range(place - 3, place) if n in sentence and scene.key(n + 1) in LINKING]
    return {
        "is_earlier": float(place < mention.first),
        "things_between": math.log1p(len(everyday)),
        "things_in_sentence": float(any(other.first in sentence for other in everyday)),
        "objects_between": float(any(not is_after_preposition(scene, m) for m in between)),
        "after_pronoun": float(any(since <= n < place for n in pointers)),
        "beside_pronoun": float(any(abs(n - place) <= 2 for n in pointers)),
        "pronoun_opens": float(sentence.start in pointers),
        "after_degree": float(scene.key(place - 1) in _DEGREES),
        "is_predicate": float(is_linked and not described_noun(scene, place)),
        "stands_alone": float(not is_linked and not described_noun(scene, place)),
        "of_a_person": float(any(scene.keys[n] in _PEOPLE or scene.is_name(n) for n in doers)),
        "after_from": float(leading[-1:] in (["from"], ["of"])),
        "after_preposition": float(not PREPOSITIONS.isdisjoint(leading[-2:])),
        "after_article": float(scene.key(place - 1) in DETERMINERS),
        "of_a_situation": float(scene.key(place + 1) in _OF_A_SITUATION),
    }


def _owner_signs(tools: Tools, scene: Scene, mention: Mention, place: int) -> Signs:
    """What the noun that grammar gives the value to has to do with the thing."""
    noun = described_noun(scene, place)
    owner = noun or subject_of(scene, place)
    if owner is None or scene.keys[owner.first] in _STANDING_FOR:
        return {}
    if scene.same_name(owner, mention):
        return {"is_its": 1}
    if tools.taxonomy.is_a(mention.term, owner.term):
        return {"of_its_kind": 1}
    if _is_its_part(tools, scene, mention, owner):
        return {"is_its": 1, "of_its_part": 1}
    # A new "the flesh" or "the prop" leans on what came before; "a bowl" is something else.
    is_new = not any(scene.same_name(m, owner) for m in scene.mentions if m.first < owner.first)
    is_definite = scene.key(modifiers_start(scene, owner.first) - 1) == "the"
    return {
        "of_another": 1,
        "describes_another": float(bool(noun)),
        "of_a_body_part": float(tools.taxonomy.is_a(owner.term, "body part")),
        "leans_back": float(
            is_new and is_definite and owner.first >= scene.sentence(mention.first).stop
        ),
        "of_an_everyday_thing": float(tools.taxonomy.is_everyday(owner.term)),
        "of_an_abstraction": float(not tools.taxonomy.is_concrete(owner.term)),
    }


def _is_its_part(tools: Tools, scene: Scene, mention: Mention, other: Mention) -> bool:
    listed = (fact.object for fact in tools.graph.lookup(mention.term, "part"))
    name = other.term.lower()
    if is_part(scene, other):
        # In "a tree whose leaves", they are the tree's.
        before = scene.mention_of(modifiers_start(scene, other.first) - 2)
        has_owner = before and scene.key(before.last) == "whose"
        return scene.same_name(before, mention) if before and has_owner else True
    return name in _OF_ANY_THING or any(name in part.split() for part in listed)


def _reader_signs(spans: list[Span], start: int) -> Signs:
    holding = [n for n, span in enumerate(spans) if span.start <= start < span.end]
    chances = shares(spans) if holding else []
    share = sum(chances[n] for n in holding)
    margin = logit(spans[holding[0]].score) if holding else -math.inf
    return {
        "reader_share": share,
        "log_reader_share": math.log(share + 0.003) if spans else -3,
        "reader_margin": max(-12, min(margin, 8)) if spans else -6,
    }
