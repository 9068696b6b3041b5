"""Reading a passage through the graph: each kind of question goes to its way of answering."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from tacitqa.kg.graph import Graph
from tacitqa.lexicon.links import Linker
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.lexicon.taxonomy import Taxonomy
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.qa.passages import Passage
from tacitqa.qa.questions.forms import claim_question, comparison, word_question
from tacitqa.qa.questions.frames import Frames
from tacitqa.qa.questions.intents import (
    AttributeQuestion,
    ClaimQuestion,
    Comparison,
    Intent,
    WordQuestion,
)
from tacitqa.qa.reader import Reader, Span
from tacitqa.qa.resolving.attributes import attribute_outcomes
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.comparisons import comparison_outcome
from tacitqa.qa.resolving.meanings import meaning_outcome
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.spans import span_candidates
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.verdicts import claim_outcome, is_about_attributes
from tacitqa.text.words import words

_REMEMBERED_SCENES = 32


class Resolver:
    """Thread-safe if its reader is."""

    def __init__(self, graph: Graph, reader: Reader, encoder: SentenceEncoder) -> None:
        taxonomy = Taxonomy(graph)
        self.tools = Tools(graph, taxonomy, Linker(graph), SenseChooser(graph, encoder), reader)
        self.frames = Frames(graph, encoder)
        self._scene = lru_cache(_REMEMBERED_SCENES)(lambda *where: Scene(taxonomy, *where))

    def outcomes(self, question: str, passage: Passage, count: int = 1) -> list[Outcome]:
        """The candidate answers in `passage`, of which up to `count` are spans, and any refusal."""
        scene = self.scene(passage)
        spans = self.tools.read(question, scene)
        intent = self.intent(question, by_meaning=self._may_be_about_a_thing(scene, spans))
        return self.resolve(self.tools, question, intent, scene, spans, count)

    def outcomes_without_text(self, question: str) -> list[Outcome]:
        """What the graph says alone. The question's own words name the things."""
        intent = self.intent(question, has_article=False)
        match intent:
            case AttributeQuestion() | ClaimQuestion():
                named = intent.subject.text
            case Comparison():
                named = ". ".join(thing.text for thing in intent.things)
            case WordQuestion():
                named = intent.term
            case _:
                return [
                    Refusal(
                        f"{UNKNOWN_SUBJECT}: with no article, ask what a thing is like or what a word means"
                    )
                ]
        scene = Scene(self.tools.taxonomy, named, 0, len(named))
        return self.resolve(replace(self.tools, reader=None), question, intent, scene, [], 1)

    def scene(self, passage: Passage) -> Scene:
        return self._scene(passage.document.text, passage.start, passage.end)

    def intent(
        self, question: str, has_article: bool = True, by_meaning: bool = True
    ) -> Intent | None:
        """What the question asks for; None if a span is all that can answer it."""
        graph = self.tools.graph
        if not (asked := words(question)):
            return None
        return (
            comparison(question, asked, graph)
            or claim_question(question, graph)
            or self.frames.worded_alike(question, asked)
            or word_question(question, has_article)
            or (self.frames.meaning_alike(question, asked) if by_meaning else None)
        )

    def _may_be_about_a_thing(self, scene: Scene, spans: Sequence[Span]) -> bool:
        """Asked for a thing's attribute, a reader points at the thing. If it doesn't, save the time."""
        return not spans or any(
            self.tools.taxonomy.is_everyday(word.key)
            for span in spans[:3]
            for word in scene.content(scene.places(span.start, span.end))[-4:]
        )

    @staticmethod
    def resolve(
        tools: Tools,
        question: str,
        intent: Intent | None,
        scene: Scene,
        spans: Sequence[Span],
        count: int,
    ) -> list[Outcome]:
        if isinstance(intent, AttributeQuestion):
            return attribute_outcomes(tools, question, intent, scene, spans)
        written = span_candidates(tools, question, scene, spans, count)
        outcome: Outcome
        match intent:
            case ClaimQuestion():
                outcome = claim_outcome(tools, intent, scene, spans)
                is_for_graph = is_about_attributes(tools, intent)
            case Comparison():
                outcome, is_for_graph = comparison_outcome(tools, intent, scene), intent.is_yes_no
            case WordQuestion():
                best = max((found.score for found in written), default=0)
                outcome, is_for_graph = meaning_outcome(tools, intent, scene, best), False
            case _:
                return [*written]
        return [outcome, *(_beside(found, outcome, is_for_graph) for found in written)]


def _beside(found: Candidate, outcome: Outcome, is_for_graph: bool) -> Candidate:
    """Score a span again, for a question of a form that spans seldom answer."""
    from tacitqa.qa.resolving.calibration import logit

    signs = {
        "span": logit(found.score),
        "is_for_graph": float(is_for_graph),
        "graph_answers": outcome.score if isinstance(outcome, Candidate) else 0,
    }
    return replace(found, rule="span_beside_graph", signs=signs)
