"""Answers that the text spells out, and how far to trust them when the wording differs.

A reader abstains both when a text lacks the answer and when it is put off by the wording. Words
of the question that the graph links to the text's own tell the second case from the first.
"""

import math
from collections import Counter
from collections.abc import Sequence

from tacitqa.kg.triples import DEFINITION, SYNONYM
from tacitqa.lexicon.links import Link
from tacitqa.qa.answer import Kind
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.calibration import logit
from tacitqa.qa.resolving.candidates import Candidate
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.stems import stem
from tacitqa.text.words import AUXILIARIES, FUNCTION_WORDS, NEGATIONS, Word, word_set, words

_PERSONAL = word_set("i me my we our you your 'm 've 'll n't")
# What others call the "I" of a review, post or letter.
_NARRATOR = word_set("writer author reviewer poster user customer person buyer narrator speaker")
_ASKING = word_set("name type kind sort called according")
_ARTICLES = word_set("a an the")
_NEARBY = 15


def shares(spans: Sequence[Span]) -> list[float]:
    """The chance of each span, were one of them the answer."""
    margins = [logit(span.score) for span in spans]
    odds = [math.exp(margin - max(margins)) for margin in margins]
    return [each / sum(odds) for each in odds]


def span_candidates(
    tools: Tools, question: str, scene: Scene, spans: Sequence[Span], count: int = 1
) -> list[Candidate]:
    """Up to `count` answers that don't overlap, the likeliest first."""
    chosen: list[Span] = []
    found = []
    for overlap, span in _by_expected_overlap(scene, spans):
        if len(found) < count and all(span.end <= s.start or s.end <= span.start for s in chosen):
            chosen.append(span)
            best = max(s.score for s in spans if s.start < span.end and span.start < s.end)
            found.append(_candidate(tools, question, scene, span, logit(best), overlap))
    return found


def _by_expected_overlap(scene: Scene, spans: Sequence[Span]) -> list[tuple[float, Span]]:
    """Spans that agree with many likely others come first, as they are most nearly right."""
    chances = shares(spans) if spans else []
    covered = [
        {n for n in scene.places(span.start, span.end) if scene.keys[n] not in _ARTICLES}
        or {-span.start}
        for span in spans
    ]
    expected = [
        sum(
            p * 2 * len(own & other) / (len(own) + len(other))
            for p, other in zip(chances, covered, strict=True)
        )
        for own in covered
    ]
    return sorted(zip(expected, spans, strict=True), key=lambda pair: -pair[0])


def missing_words(asked: Sequence[Word], scene: Scene) -> set[Word]:
    return {
        word for word in asked if stem(word.key) not in scene.vocabulary and word.key not in _ASKING
    }


def links_near(tools: Tools, asked: Sequence[Word], scene: Scene, places: range) -> list[Link]:
    """Links from the `asked` content words that the scene lacks to its words at `places`."""
    used = {stem(word.key) for word in asked}
    written = [word for word in scene.content(places) if stem(word.key) not in used]
    return tools.linker.links(asked, missing_words(asked, scene), written)


def _candidate(
    tools: Tools, question: str, scene: Scene, span: Span, margin: float, overlap: float
) -> Candidate:
    every = words(question)
    keys = {word.key for word in every}
    asked = [word for word in every if word.key not in FUNCTION_WORDS]
    inside = scene.places(span.start, span.end)
    sentence = scene.sentence(inside.start)
    near = range(
        max(sentence.start, inside.start - _NEARBY), min(sentence.stop, inside.stop + _NEARBY)
    )
    informality = min(
        1.0, 20 * sum(key in _PERSONAL for key in scene.keys) / max(1, len(scene.keys))
    )
    links = links_near(tools, asked, scene, near)
    ties = Counter(link.tie for link in links)
    missing = missing_words(asked, scene)
    narrator = {word for word in missing if word.key in _NARRATOR and informality}
    unlinked = missing.difference(narrator, *(link.asked for link in links))
    missing.difference_update(*(link.asked for link in links if link.tie == "form"))
    names = [w for w in unlinked if w.start and not w.text.islower()]
    in_sentence = {scene.stems[n] for n in sentence}
    present = [word for word in asked if word not in missing]
    elsewhere = [word for word in present if stem(word.key) not in in_sentence]
    doubt = min(1.0, max(0.0, -margin / 8))
    signs = {
        "margin": max(-20, min(margin, 12)),
        "margin_over_0": max(0, min(margin, 12)),
        "margin_over_4": max(0, min(margin, 12) - 4),
        "margin_under_-6": min(0, max(margin, -20) + 6),
        "overlap": overlap,
        "overlap_in_doubt": overlap * doubt,
        "informal": informality,
        "informal_margin": informality * max(-15, min(margin, 6)),
        "narrator": float(bool(narrator)),
        "synonyms": min(ties["synonym"], 3),
        "definitions": min(ties["definition"], 2),
        "close_words": min(ties["close"], 3),
        "gloss_words": min(ties["gloss"], 3),
        "opposite": float(ties["opposite"] > 0),
        "one_missing": float(len(missing) == 1),
        "missing": min(len(missing), 4),
        "missing_in_doubt": min(len(missing), 4) * doubt,
        "missing_informal": min(len(missing), 4) * informality,
        "unlinked": min(len(unlinked), 4),
        "missing_name": float(bool(names)),
        "matched": min(len(present) - len(elsewhere), 4),
        "none_matched": float(len(present) == len(elsewhere)),
        "elsewhere": min(len(elsewhere), 4),
        "negated": float(
            bool(keys & NEGATIONS) and NEGATIONS.isdisjoint(scene.keys[n] for n in sentence)
        ),
        "echo": sum(scene.stems[n] in {stem(w.key) for w in asked} for n in inside)
        / max(1, len(inside)),
        "length": math.log1p(len(inside)),
        "polar": float(bool(every) and every[0].key in AUXILIARIES and "or" not in keys),
    }
    facts = tuple(link.fact for link in links if link.fact)
    text = scene.text[span.start : span.end]
    return Candidate(text, _kind(links), (span.start, span.end), "span", signs, facts)


def _kind(links: Sequence[Link]) -> Kind:
    relations = {link.fact.relation for link in links if link.fact}
    return (
        "definition" if DEFINITION in relations else "synonym" if SYNONYM in relations else "text"
    )
