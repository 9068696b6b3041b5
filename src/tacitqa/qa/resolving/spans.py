"""Answers that the text spells out, and how far to trust them when the wording differs.

A reader abstains both when a text lacks the answer and when it is put off by the wording. Words
of the question that the graph links to the text's own tell the second case from the first.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tacitqa.kg.triples import DEFINITION, SYNONYM
from tacitqa.lexicon.links import Link
from tacitqa.qa.answer import Kind
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.calibration import Signs, logit
from tacitqa.qa.resolving.candidates import Candidate
from tacitqa.qa.resolving.grammar import parallel_start
from tacitqa.qa.resolving.rewording import in_linked_words
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.stems import stem
from tacitqa.text.words import AUXILIARIES, NEGATIONS, Word, content_words, word_set, words

_ASKING = word_set("name type kind sort called according")
_ARTICLES = word_set("a an the")
_WANTS_A_NUMBER = re.compile(r"\bhow (?:many|much|long|old)\b|\bwhat year\b|^when\b", re.IGNORECASE)
_NEARBY = 15
# A second reading doubles the time, so it is kept for doubts that it could settle.
_HOPELESS, _SURE = -12, 3


@dataclass(frozen=True)
class _Pick:
    """A span, its log odds against "no answer", and its expected F1 were there an answer."""

    start: int
    end: int
    margin: float
    overlap: float
    lead: float


def shares(spans: Sequence[Span]) -> list[float]:
    """The chance of each span, were one of them the answer."""
    margins = [logit(span.score) for span in spans]
    odds = [math.exp(margin - max(margins)) for margin in margins]
    return [each / sum(odds) for each in odds]


def span_candidates(
    tools: Tools, question: str, scene: Scene, spans: Sequence[Span], count: int = 1
) -> list[Candidate]:
    """Up to `count` answers, the likeliest first. They overlap only if there are too few others."""
    asked = content_words(question)
    found: list[Candidate] = []
    echoes = {stem(word.key) for word in asked}
    picks = _picks(scene, spans)
    picks[1:] = [
        p
        for p in picks[1:]
        if any(scene.stems[n] not in echoes for n in scene.places(p.start, p.end))
    ]
    for pick in picks[:count]:
        # Loose links matter only where several could sway a doubt, or spell out a definition.
        thorough = scene.is_informal or len(missing_words(asked, scene)) > (
            1 if pick.margin < _SURE else 2
        )
        links = links_near(tools, asked, scene, _around(scene, pick), thorough)
        if not found and _is_worth_rereading(pick, links):
            reworded = in_linked_words(question, [link for link in links if link.fact])
            again = _picks(scene, tools.read(reworded, scene)) if reworded != question else []
            if again and again[0].margin > pick.margin:
                pick = again[0]
                links = links_near(tools, asked, scene, _around(scene, pick))
        found.append(_candidate(question, scene, _trimmed(tools, scene, pick, asked, links), links))
    return found


def missing_words(asked: Sequence[Word], scene: Scene) -> set[Word]:
    return {w for w in asked if stem(w.key) not in scene.vocabulary and w.key not in _ASKING}


def links_near(
    tools: Tools, asked: Sequence[Word], scene: Scene, places: range, thorough: bool = True
) -> list[Link]:
    """Links from the `asked` content words that the scene lacks to its words at `places`."""
    used = {stem(word.key) for word in asked}
    written = [word for word in scene.content(places) if stem(word.key) not in used]
    return tools.linker.links(asked, missing_words(asked, scene), written, thorough)


def _picks(scene: Scene, spans: Sequence[Span]) -> list[_Pick]:
    """Spans that agree with many likely others come first, as they are most nearly right."""
    covered = [
        {n for n in scene.places(span.start, span.end) if scene.keys[n] not in _ARTICLES}
        or {-1 - span.start}
        for span in spans
    ]
    weighed = list(zip(shares(spans), covered, strict=True))
    expected = [
        sum(p * 2 * len(own & other) / (len(own) + len(other)) for p, other in weighed)
        for own in covered
    ]
    picks: list[_Pick] = []
    overlapping: list[_Pick] = []
    for overlap, span in sorted(zip(expected, spans, strict=True), key=lambda pair: -pair[0]):
        is_new = all(span.end <= pick.start or pick.end <= span.start for pick in picks)
        apart = [s.score for s in spans if s.end <= span.start or span.end <= s.start]
        touching = [s.score for s in spans if s.start < span.end and span.start < s.end]
        # The first of a cluster of spans stands for them all.
        margin = logit(max([span.score, *touching]) if is_new else span.score)
        lead = margin - logit(max(apart, default=0) if is_new else spans[0].score)
        (picks if is_new else overlapping).append(
            _Pick(span.start, span.end, margin, overlap, lead)
        )
    return picks + overlapping


def _is_worth_rereading(pick: _Pick, links: Sequence[Link]) -> bool:
    """A reader can't guess a user's own names for things, so those are never hopeless."""
    is_own = any(link.fact and "user" in link.fact.sources for link in links)
    return pick.margin < _SURE and (is_own or pick.margin > _HOPELESS)


def _around(scene: Scene, pick: _Pick) -> range:
    inside = scene.places(pick.start, pick.end)
    sentence = scene.sentence(inside.start)
    return range(
        max(sentence.start, inside.start - _NEARBY), min(sentence.stop, inside.stop + _NEARBY)
    )


def _trimmed(
    tools: Tools, scene: Scene, pick: _Pick, asked: Sequence[Word], links: Sequence[Link]
) -> _Pick:
    inside = scene.places(pick.start, pick.end)
    # A capital at the start of a sentence makes "Later Omar" look like one name.
    if len(inside) == 2 and scene.is_name(inside[1]) and not scene.is_name(inside[0]):
        senses = tools.graph.senses(scene.keys[inside[0]])
        if senses and senses[0].pos == "r":
            return replace(pick, start=scene.words[inside[1]].start)
    # Asked about the tea, "tea [for Ida and milk for Omar]" ends before the milk.
    named = {stem(word.key) for word in (*asked, *(link.written for link in links))}
    if (
        inside.start
        and scene.stems[inside.start - 1] in named
        and (cut := parallel_start(scene, inside))
    ):
        return replace(pick, end=scene.words[cut - 1].end)
    return pick


def _candidate(question: str, scene: Scene, pick: _Pick, links: Sequence[Link]) -> Candidate:
    facts = tuple(link.fact for link in links if link.fact)
    relations = {fact.relation for fact in facts}
    kind: Kind = (
        "definition" if DEFINITION in relations else "synonym" if SYNONYM in relations else "text"
    )
    signs = _wording_signs(question, scene, pick, links)
    if scene.is_informal:
        signs = {**signs, **_informal_signs(question, scene, pick)}
    rule = "informal_span" if scene.is_informal else "span"
    return Candidate(
        scene.text[pick.start : pick.end], kind, (pick.start, pick.end), rule, signs, facts
    )


def _wording_signs(question: str, scene: Scene, pick: _Pick, links: Sequence[Link]) -> Signs:
    """One changed word often makes a question unanswerable. Several are a rewording."""
    missing = missing_words(content_words(question), scene)
    missing.difference_update(*(link.asked for link in links if link.tie == "form"))
    linked = missing.intersection(word for link in links for word in link.asked)
    is_negated = any(word.key in NEGATIONS for word in words(question)) and NEGATIONS.isdisjoint(
        scene.keys[n] for n in _around(scene, pick)
    )
    keeps_meaning = not is_negated and all(link.tie != "opposite" for link in links)
    margin = max(-20, min(pick.margin, 12))
    return {
        "margin": margin,
        "margin_over_0": max(0, margin),
        "margin_under_-6": min(0, margin + 6),
        "linked_past_first": keeps_meaning * max(0, min(len(linked), 4) - 1),
        "missing_past_second": keeps_meaning * max(0, min(len(missing), 4) - 2),
        "rival_spans": (1 - pick.overlap) * max(0, margin - 4) / 8,
        "is_outdone": min(0, max(pick.lead, -8)),
    } | (
        {"unlinked": min(len(missing - linked), 4), "linked": min(len(linked), 4)}
        if scene.is_informal
        else {}
    )


def _informal_signs(question: str, scene: Scene, pick: _Pick) -> Signs:
    """Readers learn on encyclopedias, and their margin says less on reviews, posts and mail."""
    asked = {stem(word.key) for word in content_words(question)}
    inside = scene.places(pick.start, pick.end)
    in_sentence = asked.intersection(scene.stems[n] for n in scene.sentence(inside.start))
    has_number = any(scene.stems[n][0].isdigit() for n in inside)
    return {
        "overlap": pick.overlap,
        "lead": max(0, min(pick.lead, 12)),
        "sentence_share": len(in_sentence) / max(1, len(asked)),
        "none_in_sentence": float(not in_sentence),
        "question_length": math.log1p(len(asked)),
        "length": math.log1p(len(inside)),
        "echo": sum(scene.stems[n] in asked for n in inside) / max(1, len(inside)),
        "number_as_wanted": float(has_number and bool(_WANTS_A_NUMBER.search(question))),
        "polar": float(question.split()[0].lower() in AUXILIARIES),
    }
