"""The signs that a mention is what a question refers to, and that anything is."""

import math
from collections.abc import Sequence

from tacitqa.kg.relations import Relation
from tacitqa.qa.questions.intents import Phrase
from tacitqa.qa.reader import Span
from tacitqa.qa.resolving.calibration import Signs, logit
from tacitqa.qa.resolving.grammar import is_made_of
from tacitqa.qa.resolving.scene import Mention, Scene
from tacitqa.qa.resolving.spans import links_near, missing_words
from tacitqa.qa.resolving.tools import Tools
from tacitqa.text.stems import stem
from tacitqa.text.words import BE, DETERMINERS, content_words

_NEARBY = 6


def mention_signs(
    tools: Tools, phrase: Phrase, scene: Scene, relation: Relation | None, mention: Mention
) -> dict[str, float]:
    clause = {stem(key) for key in phrase.clause}
    sentence = scene.sentence(mention.first)
    near = range(
        max(sentence.start, mention.first - _NEARBY), min(sentence.stop, mention.last + _NEARBY)
    )
    preceding = scene.key(mention.first - 1)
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
        "is_held": float(preceding == "of"),
        "is_predicate": float(preceding in BE or is_made_of(scene, mention.last - 1)),
        "describes_another": float(bool(following and scene.mention_of(mention.last))),
        "has_article": float(preceding in DETERMINERS),
        "mostly_not_a_noun": float(bool(senses) and senses[0].pos != "n"),
        "is_name": float(scene.is_name(mention.first)),
        "place": mention.first / len(scene.words),
    }


def presence_signs(
    tools: Tools, phrase: Phrase, scene: Scene, mention: Mention, own: Signs, chance: float
) -> dict[str, float]:
    """Signs that the text has what the phrase describes, and that this mention is it."""
    clause = [word for word in content_words(phrase.text) if word.key in phrase.clause]
    links = links_near(tools, clause, scene, scene.sentence(mention.first))
    unlinked = missing_words(clause, scene).difference(*(link.asked for link in links))
    is_of_kind = own["named"] or own["of_the_kind"]
    is_sole = own["of_the_kind"] and not phrase.clause and chance > 0.9
    return {
        "chance": math.log(chance),
        "named": own["named"],
        "named_outright": own["named_outright"],
        "of_the_kind": own["of_the_kind"],
        "not_of_the_kind": float(bool(phrase.name) and not is_of_kind),
        "unnamed_outright": float(bool(phrase.name) and not is_of_kind and not phrase.clause),
        "like_the_name": own["like_the_name"],
        "is_sole_of_the_kind": float(is_sole),
        "identified": own["identified"],
        "beside_clause": own["beside_clause"],
        "in_clause": own["in_clause"],
        "sentence_has_clause": own["sentence_has_clause"],
        "unlinked": min(len(unlinked), 3),
        "missing": min(len(missing_words(clause, scene)), 3),
        "unlinked_share": len(unlinked) / max(1, len(clause)),
        "missing_name": float(any(not word.text.islower() for word in unlinked)),
        "is_name": own["is_name"],
        "asks_of_a_name": float(not phrase.clause and phrase.text.split()[-1].istitle()),
        "informal": float(scene.is_informal),
        # A text that dwells on a thing, as a review does, is not about the typical one.
        "mentions": math.log(sum(scene.same_name(other, mention) for other in scene.mentions)),
        "informal_length": scene.is_informal * math.log(len(scene.words) / 50),
        "everyday": own["everyday"],
    }


def margin_signs(
    own: Signs, identified: Sequence[Span], described: Sequence[Span]
) -> dict[str, float]:
    """How sure the reader is that the text has such a thing, asked in two ways."""
    margin, of_clause = (
        max(-16, min(logit(spans[0].score), 8)) if spans else 0 for spans in (identified, described)
    )
    return {
        "identity_margin": margin,
        "identity_margin_over_-6": max(0, margin + 6),
        "clause_margin": of_clause,
        "clause_margin_over_-6": max(0, of_clause + 6),
        "named_margin": margin * own["named"],
        "kind_margin": margin * own["of_the_kind"],
    }
