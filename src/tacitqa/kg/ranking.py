"""Turning clues into confidences.

Each value gets a score that is a weighted sum of its features. The values of an exclusive relation
compete with each other, with "varies" and with "none of these"; other values stand alone. The
weights are fitted by benchmarks/graph_fit.py.
"""

import json
import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tacitqa.kg.evidence import DENIED, Clue
from tacitqa.kg.relations import RELATIONS
from tacitqa.kg.subjects import Subject, value_key
from tacitqa.kg.triples import VARIES
from tacitqa.kg.trust import trust
from tacitqa.text.stems import stem
from tacitqa.text.words import FUNCTION_WORDS

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "ranking.json"
# Sources weigh edges on different scales, so little is read into a very heavy one.
_HEAVIEST_EDGE = 7.0
_FEWEST_RIVALS = 3
_CLEAR_LEAD = 0.4
_PLAUSIBLE = 0.12
# Up to this much trust, a value is only hinted at.
_HINTED = 0.4
# The labels list only a thing's main uses, places and kinds, so many true values have low odds.
_ODDS_OF_A_TRUE_VALUE = 0.35
# Starts the cue of a clue taken from a relative.
KIN = "kin "


@dataclass
class Candidate:
    """A value that some source proposes.

    `usual` is whether it is about the term's usual sense. `share` is its chance by the fitted
    weights alone, and `trust` the most that its clues allow.
    """

    value: str
    sense: str | None
    usual: bool
    clues: list[Clue] = field(default_factory=list)
    features: dict[str, float] = field(default_factory=dict)
    confidence: float = 0.0
    share: float = 1.0
    trust: float = 1.0


def rank(subject: Subject, relation: str, clues: list[Clue]) -> list[Candidate]:
    """The values that `clues` propose, each with its confidence."""
    weights = _weights()
    ranked = []
    for pool in pools(subject, relation, clues):
        odds = [
            math.exp(min(30, sum([weights.get(name, 0) * x for name, x in c.features.items()])))
            for c in pool
        ]
        if competes(relation):
            _share_out(relation, pool, odds)
        else:
            for candidate, own in zip(pool, odds, strict=True):
                candidate.share = own / (own + _ODDS_OF_A_TRUE_VALUE)
        pool.sort(key=lambda candidate: -candidate.share)
        ceiling = 1.0
        for candidate in pool:
            candidate.confidence = ceiling = min(ceiling, candidate.share, candidate.trust)
        ranked += pool
    return ranked


def pools(subject: Subject, relation: str, clues: list[Clue]) -> list[list[Candidate]]:
    """Candidates with their features: a list for the usual sense, and one for each other."""
    by_sense: dict[str | None, list[Candidate]] = defaultdict(list)
    for candidate in _candidates(subject, clues):
        by_sense[None if candidate.usual else candidate.sense].append(candidate)
    for sense, pool in by_sense.items():
        if RELATIONS[relation].ordered:
            _put_plainly(relation, pool)
        kind = subject.senses[subject.places[sense]] if sense in subject.places else subject.main
        topic = f"{relation} of {kind.field if kind else 'unknown'}"
        is_concrete = kind is not None and subject.is_concrete(kind)
        for candidate in pool:
            strengths = _strengths(candidate.clues)
            candidate.features = _features(subject, relation, candidate, strengths) | {topic: 1}
            candidate.trust = trust(strengths, is_concrete)
        if RELATIONS[relation].open:
            _add_agreement(subject, relation, pool)
        if (
            competes(relation)
            and (rivals := len({group_of(relation, c.value) for c in pool})) >= _FEWEST_RIVALS
        ):
            features = {f"{relation} varies": 1, f"varies, {topic}": 1, "rivals": math.log(rivals)}
            everything = [clue for candidate in pool for clue in candidate.clues]
            pool.append(Candidate(VARIES, sense, sense is None, everything, features))
    return list(by_sense.values())


def competes(relation: str) -> bool:
    """Whether one value is at the expense of the others. A thing has many categories."""
    return relation in RELATIONS and RELATIONS[relation].exclusive and relation != "category"


def group_of(relation: str, value: str) -> int | str:
    """The same for values that mean about the same."""
    group = RELATIONS[relation].group_of(value)
    return value if group is None else group


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


def _candidates(subject: Subject, clues: list[Clue]) -> list[Candidate]:
    """Clues that name no sense join the commonest sense that has their value."""
    by_value: dict[str, dict[str, list[Clue]]] = defaultdict(lambda: defaultdict(list))
    for clue in clues:
        by_value[value_key(clue.evidence.object)][clue.evidence.sense].append(clue)
    main = subject.main.id if subject.main else None
    found = []
    for by_sense in by_value.values():
        loose = by_sense.pop("", [])
        for sense in sorted(by_sense, key=lambda s: (s != main, subject.places.get(s, 99))):
            joins = bool(loose) and (sense == main or ".n." in sense)
            own = by_sense[sense] + (loose if joins else [])
            loose = [] if joins else loose
            usual = sense == main or joins or main is None
            found.append(Candidate(own[0].evidence.object, sense, usual, own))
        if loose:
            found.append(Candidate(loose[0].evidence.object, subject.sole_sense, True, loose))
    return [c for c in found if any(clue.evidence.cue != DENIED for clue in c.clues)]


def _put_plainly(relation: str, pool: list[Candidate]) -> None:
    """Where a group's plainest word is missing, say "fast" for a source's "swift"."""
    for plainest, *others in RELATIONS[relation].values:
        members = [candidate for candidate in pool if candidate.value in (plainest, *others)]
        if members and all(candidate.value != plainest for candidate in members):
            members[0].value = plainest


def _strengths(clues: list[Clue]) -> dict[str, float]:
    """Each kind of clue by name, and how strong it is: 1 for a single plain one."""
    weights: dict[str, float] = defaultdict(float)
    for source, said in clues:
        name = said.cue if said.cue.startswith(KIN) else f"{source.name} {said.cue}"
        if name.startswith("conceptnet"):
            weights[name] = max(weights[name], min(said.weight, _HEAVIEST_EDGE))
        else:
            weights[name] += said.weight
    return {name: math.log2(1 + weight) for name, weight in weights.items()}


def _features(
    subject: Subject, relation: str, candidate: Candidate, strengths: dict[str, float]
) -> dict[str, float]:
    family = "exclusive" if competes(relation) else relation
    features = {relation: 1.0}
    for name, strength in strengths.items():
        features[name] = features[f"{relation}: {name}"] = strength
        features[f"{name}, at all"] = min(strength, 1)
    supporting = {name.partition(" ")[0] for name in strengths if not name.endswith(DENIED)}
    features[f"{family}: sources"] = len(supporting) - 1
    if candidate.sense and subject.main and candidate.sense != subject.main.id:
        features[f"{family}: {'joined' if candidate.usual else 'other'} sense"] = 1
    if RELATIONS[relation].group_of(candidate.value) is None:
        features[f"{relation}: unlisted"] = 1
        features[f"{relation}: also related"] = candidate.value in subject.related
        features[f"{relation}: words"] = min(candidate.value.count(" "), 4)
    else:
        features[f"{relation} is {candidate.value}"] = 1
    if candidate.value in subject.key:
        features[f"{family}: in the name"] = 1
    return features


def _add_agreement(subject: Subject, relation: str, pool: list[Candidate]) -> None:
    """Phrases support each other through the words they share: "cut", "cutting bread"."""
    own_stems = [set(stems(candidate.value)) for candidate in pool]
    uses = Counter(root for own in own_stems for root in own)
    gloss = set(stems(subject.main.gloss)) if subject.main else set()
    for candidate, own in zip(pool, own_stems, strict=True):
        size = len(own) or 1
        candidate.features |= {
            f"{relation}: shared words": sum(math.log(uses[root]) for root in own) / size,
            f"{relation}: in the gloss": len(own & gloss) / size,
            f"{relation}: rivals": math.log(len(pool)),
        }


def stems(phrase: str) -> list[str]:
    return [stem(word) for word in phrase.split() if word not in FUNCTION_WORDS]


def _share_out(relation: str, pool: list[Candidate], odds: list[float]) -> None:
    """A group's share goes to its best value, and somewhat less to the others."""
    groups = defaultdict(list)
    for candidate, own in zip(pool, odds, strict=True):
        groups[group_of(relation, candidate.value)].append((own, candidate))
    total = sum(odds)
    rivals = []
    for members in groups.values():
        together, best = sum(own for own, _ in members), max(own for own, _ in members)
        rivals.append((together / total, max(candidate.trust for _, candidate in members)))
        for own, candidate in members:
            share = together / (1 + total)
            # A plausible value that is stated outright has only its rivals to fear, not "none".
            if share > _PLAUSIBLE and candidate.trust > _HINTED and candidate.value != VARIES:
                share = max(share, candidate.trust * together / total)
            candidate.share = share * math.sqrt(own / best)
    if pool[-1].value == VARIES:
        shares, trusts = zip(*rivals[:-1], strict=True)
        third_surest = sorted(trusts)[-_FEWEST_RIVALS]
        if max(shares) < _CLEAR_LEAD and third_surest > _HINTED:
            pool[-1].share = max(pool[-1].share, min(third_surest, 1 - max(shares)))
