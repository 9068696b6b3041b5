"""Which thing in the text a question is about."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tacitqa.kg.relations import Relation
from tacitqa.qa.questions.intents import Phrase
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.calibration import Signs, log_odds, logit
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Refusal
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.spans import links_near, missing_words, shares
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.stems import stem
from tacitqa.text.words import DETERMINERS, content_words, word_set

_POINTING = word_set("it they them this these one")
_NEARBY = 6


@dataclass(frozen=True)
class Subject:
    """A mention, and the signs that it is what `phrase` refers to, or that anything is."""

    mention: Mention
    phrase: Phrase
    chance: float
    own_signs: Signs
    signs: Signs

    @property
    def is_named(self) -> bool:
        return bool(self.own_signs["named"])

    @property
    def fits_name(self) -> bool:
        """Whether the phrase names it, or names its kind."""
        return self.is_named or bool(self.own_signs["of_the_kind"])


def no_subject(phrase: Phrase) -> Refusal:
    return Refusal(f"{UNKNOWN_SUBJECT}: found nothing that “{phrase.text}” refers to")


def subjects(
    tools: Tools,
    phrase: Phrase,
    scene: Scene,
    relation: Relation | None,
    spans: Sequence[Span] = (),
) -> list[Subject]:
    """The scene's things, the likeliest subject first. `spans` answer the whole question."""
    named = [m for m in scene.mentions if _is_named(tools, phrase, scene, m)]
    # Asked outright what the thing is, a reader also tells whether there is any such thing.
    needs_reading = bool(phrase.clause) or (not named and phrase.text.lower() not in _POINTING)
    identified = tools.read(f"What is {phrase.text}?", scene) if needs_reading else []
    pointed, asked = _pointed_at(scene, identified), _pointed_at(scene, spans)
    fitting = [m for m in scene.mentions if m in named or _is_kind(tools, phrase, m)]
    mentions = (
        list(dict.fromkeys([*fitting, *pointed, *asked]))
        if needs_reading or named
        else scene.mentions
    )
    if not mentions:
        return []
    own = [
        _own_signs(tools, phrase, scene, relation, mention)
        | {
            "named": float(mention in named),
            "named_outright": float(mention in named and not phrase.clause),
            "of_the_kind": float(mention in fitting and mention not in named),
            "identified": pointed.get(mention, 0),
            "log_identified": math.log(pointed.get(mention, 0) + 0.003),
            "in_answer": asked.get(mention, 0),
            "log_in_answer": math.log(asked.get(mention, 0) + 0.003),
        }
        for mention in mentions
    ]
    odds = [math.exp(log_odds("subject", signs)) for signs in own]
    found = []
    for mention, signs, weight in zip(mentions, own, odds, strict=True):
        # Several mentions of one thing are not rivals.
        alike = sum(w for m, w in zip(mentions, odds, strict=True) if scene.same_name(m, mention))
        found.append((weight, mention, signs, alike / sum(odds)))
    found.sort(key=lambda entry: (-round(entry[3], 6), -entry[0]))
    return [
        Subject(
            mention,
            phrase,
            chance,
            signs,
            _signs(tools, phrase, scene, mention, signs, chance, identified),
        )
        for _, mention, signs, chance in found
    ]


def _is_named(tools: Tools, phrase: Phrase, scene: Scene, mention: Mention) -> bool:
    if not phrase.name:
        return False
    head = phrase.name[-1]
    written = scene.keys[mention.last - 1]
    if stem(head) != stem(written) and set(tools.graph.lemmas(head, "n")).isdisjoint(
        tools.graph.lemmas(written, "n")
    ):
        return False
    # "The polar bear" is not the text's brown bear.
    return (
        len(phrase.name) < 2
        or stem(phrase.name[-2]) in scene.vocabulary
        or not tools.taxonomy.things(" ".join(phrase.name[-2:]))
    )


def _is_kind(tools: Tools, phrase: Phrase, mention: Mention) -> bool:
    kinds = (" ".join(phrase.name[-2:]), *phrase.name[-1:]) if phrase.name else ()
    kind = next((kind for kind in kinds if tools.graph.senses(kind, "n")), None)
    return kind is not None and tools.taxonomy.is_a(mention.term, kind)


def _pointed_at(scene: Scene, spans: Sequence[Span]) -> dict[Mention, float]:
    """The spans' chances, shared among the things that each names or stands for."""
    weights: dict[Mention, float] = {}
    for span, chance in zip(spans, shares(spans) if spans else (), strict=True):
        places = scene.places(span.start, span.end)
        if len(places) == 1 and scene.keys[places.start] in _POINTING:
            places = range(scene.sentence(places.start, -1).start, places.start)
        inside = [m for m in scene.mentions if m.first < places.stop and places.start < m.last]
        for mention in inside:
            weights[mention] = weights.get(mention, 0) + chance / len(inside)
    return weights


def _own_signs(
    tools: Tools, phrase: Phrase, scene: Scene, relation: Relation | None, mention: Mention
) -> dict[str, float]:
    clause = {stem(key) for key in phrase.clause}
    sentence = scene.sentence(mention.first)
    near = range(
        max(sentence.start, mention.first - _NEARBY), min(sentence.stop, mention.last + _NEARBY)
    )
    following = scene.key(mention.last) if scene.joined(mention.last) else ""
    senses = tools.graph.senses(mention.term)
    facts = tools.graph.lookup(mention.term, relation.name) if relation else []
    return {
        "in_clause": float(scene.stems[mention.last - 1] in clause),
        "sentence_has_clause": len(clause & {scene.stems[n] for n in sentence})
        / max(1, len(clause)),
        "beside_clause": len(clause & {scene.stems[n] for n in near}) / max(1, len(clause)),
        "everyday": float(tools.taxonomy.is_everyday(mention.term)),
        "has_value": float(any(fact.confidence > 0.7 for fact in facts)),
        "holds_another": float(following == "of"),
        "is_held": float(scene.key(mention.first - 1) == "of"),
        "describes_another": float(bool(following and scene.mention_of(mention.last))),
        "has_article": float(scene.key(mention.first - 1) in DETERMINERS),
        "mostly_not_a_noun": float(bool(senses) and senses[0].pos != "n"),
        "is_name": float(scene.is_name(mention.first)),
        "place": mention.first / len(scene.words),
    }


def _signs(
    tools: Tools,
    phrase: Phrase,
    scene: Scene,
    mention: Mention,
    own: Signs,
    chance: float,
    identified: Sequence[Span],
) -> Signs:
    """Signs that the text has what the phrase describes, and that this mention is it."""
    clause = [word for word in content_words(phrase.text) if word.key in phrase.clause]
    links = links_near(tools, clause, scene, scene.sentence(mention.first))
    unlinked = missing_words(clause, scene).difference(*(link.asked for link in links))
    margin = max(-16, min(logit(identified[0].score), 8)) if identified else 0
    is_of_kind = own["named"] or own["of_the_kind"]
    return {
        "chance": math.log(chance),
        "named": own["named"],
        "named_outright": own["named_outright"],
        "of_the_kind": own["of_the_kind"],
        "not_of_the_kind": float(bool(phrase.name) and not is_of_kind),
        "unnamed_outright": float(bool(phrase.name) and not is_of_kind and not phrase.clause),
        "identity_margin": margin,
        "identity_margin_over_-6": max(0, margin + 6) if identified else 6,
        "named_margin": margin * own["named"],
        "kind_margin": margin * own["of_the_kind"],
        "identified": own["identified"],
        "beside_clause": own["beside_clause"],
        "in_clause": own["in_clause"],
        "sentence_has_clause": own["sentence_has_clause"],
        "unlinked": min(len(unlinked), 3),
        "missing": min(len(missing_words(clause, scene)), 3),
        "unlinked_share": len(unlinked) / max(1, len(clause)),
        "missing_name": float(any(not word.text.islower() for word in unlinked)),
        "is_name": own["is_name"],
        "informal": float(scene.is_informal),
        "everyday": own["everyday"],
    }
