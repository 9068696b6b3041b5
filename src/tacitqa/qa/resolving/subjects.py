"""Which thing in the text a question is about."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from tacitqa.kg.relations import Relation
from tacitqa.qa.questions.intents import Phrase
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.calibration import Signs, log_odds
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Refusal
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.spans import shares
from tacitqa.qa.resolving.subject_signs import margin_signs, mention_signs, presence_signs
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.value_words import is_value
from tacitqa.text.stems import stem
from tacitqa.text.words import word_set

_POINTING = word_set("it they them this these one")


@dataclass(frozen=True)
class Subject:
    """A mention, and the signs that it is what `phrase` refers to, or that anything is."""

    mention: Mention
    phrase: Phrase
    chance: float
    own_signs: Signs
    find_signs: Callable[[], Signs]

    @cached_property
    def signs(self) -> Signs:
        """They are costly, and mostly needed for the likeliest subject alone."""
        return self.find_signs()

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
    # "Her souvenir" may be in the text, and still stand for the pen.
    is_plain = any(tools.taxonomy.is_everyday(mention.term) for mention in named)
    needs_reading = bool(phrase.clause) or not (is_plain or phrase.text.lower() in _POINTING)
    identified = tools.read(f"What is {phrase.text}?", scene) if needs_reading else []
    described = tools.read(phrase.clause_question, scene) if phrase.clause_question else identified
    pointed, fitted, asked = (_pointed_at(scene, each) for each in (identified, described, spans))
    fitting = [m for m in scene.mentions if m in named or _is_kind(tools, phrase, m)]
    mentions = (
        list(dict.fromkeys([*fitting, *pointed, *fitted, *asked]))
        if needs_reading or named
        else scene.mentions
    )
    if relation and phrase.name and not phrase.clause:
        # Asked what the sliders are made of, the reader's "plastic" is a value, not the subject.
        mentions = [
            m for m in mentions if m in fitting or not is_value(tools, scene, relation, m.last - 1)
        ]
    if not mentions:
        return []
    own = [
        mention_signs(tools, phrase, scene, relation, mention)
        | {
            "named": float(mention in named),
            "named_outright": float(mention in named and not phrase.clause),
            "of_the_kind": float(mention in fitting and mention not in named),
            "like_the_name": 0 if named else _likeness(tools, phrase, mention),
            "identified": (pointed.get(mention, 0) + fitted.get(mention, 0)) / 2,
            "log_identified": math.log(pointed.get(mention, 0) + 0.003),
            "log_described": math.log(fitted.get(mention, 0) + 0.003),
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

    def all_signs(mention: Mention, own: Signs, chance: float) -> Signs:
        margins = margin_signs(own, identified, described)
        return presence_signs(tools, phrase, scene, mention, own, chance) | margins

    return [
        Subject(mention, phrase, chance, signs, partial(all_signs, mention, signs, chance))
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


def _likeness(tools: Tools, phrase: Phrase, mention: Mention) -> float:
    """A "treat" may be toffee, though the taxonomy doesn't say so."""
    vector = tools.chooser.word_vector
    return float(vector(phrase.name[-1]) @ vector(mention.term.lower())) if phrase.name else 0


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
