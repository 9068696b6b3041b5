"""Reading a passage through the graph: each kind of question goes to its way of answering."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tacitqa.kg.graph import Graph
from tacitqa.lexicon.links import Linker
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.lexicon.taxonomy import Taxonomy
from tacitqa.models.encoder import SentenceEncoder
from tacitqa.qa.passages import Passage
from tacitqa.qa.questions.claims import claim_question
from tacitqa.qa.questions.comparing import comparison
from tacitqa.qa.questions.frames import Frames
from tacitqa.qa.questions.intents import (
    AttributeQuestion,
    ClaimQuestion,
    Comparison,
    Intent,
    WordQuestion,
)
from tacitqa.qa.questions.word_questions import word_question
from tacitqa.qa.questions.wording import plain_form
from tacitqa.qa.reader import Reader, Span
from tacitqa.qa.resolving.attributes import attribute_outcomes
from tacitqa.qa.resolving.candidates import UNKNOWN_SUBJECT, Candidate, Outcome, Refusal
from tacitqa.qa.resolving.comparisons import comparison_outcome
from tacitqa.qa.resolving.meanings import meaning_outcome
from tacitqa.qa.resolving.rewording import in_first_person
from tacitqa.qa.resolving.scene import Scene
from tacitqa.qa.resolving.span_types import beside_graph
from tacitqa.qa.resolving.spans import span_candidates
from tacitqa.qa.resolving.tools import Tools
from tacitqa.qa.resolving.verdicts import claim_outcome, is_about_attributes
from tacitqa.text.words import words

_A_THING = re.compile(r"\bthe (?:thing|stuff|item|object|animal|creature)", re.IGNORECASE)
_TEXT_DEFINES = 0.85
_WITHOUT_TEXT = "only what things are like and what words mean; give an article"


class Resolver:
    """Thread-safe if its reader is."""

    def __init__(self, graph: Graph, reader: Reader, encoder: SentenceEncoder) -> None:
        taxonomy = Taxonomy(graph)
        self.tools = Tools(graph, taxonomy, Linker(graph), SenseChooser(graph, encoder), reader)
        self.frames = Frames(graph, encoder)

    def outcomes(self, question: str, passage: Passage, count: int = 1) -> list[Outcome]:
        """The candidate answers in `passage`, of which up to `count` are spans, and any refusal."""
        scene = self.scene(passage)
        question = in_first_person(question.capitalize() if question.isupper() else question, scene)
        spans = self.tools.read(question, scene)
        intent = self.intent(
            question, by_meaning=self._may_be_about_a_thing(question, scene, spans)
        )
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
                return [Refusal(f"{UNKNOWN_SUBJECT}: the graph alone answers {_WITHOUT_TEXT}")]
        scene = Scene(self.tools.taxonomy, named, 0, len(named))
        return self.resolve(replace(self.tools, reader=None), question, intent, scene, [], 1)

    def scene(self, passage: Passage) -> Scene:
        return Scene(self.tools.taxonomy, passage.document.text, passage.start, passage.end)

    def intent(
        self, question: str, has_article: bool = True, by_meaning: bool = True
    ) -> Intent | None:
        """What the question asks for; None if a span is all that can answer it."""
        graph, question = self.tools.graph, plain_form(question)
        if not words(question):
            return None
        return (
            comparison(question, graph)
            or word_question(question, has_article=True)
            or claim_question(question, graph)
            or self.frames.worded_alike(question)
            or (None if has_article else word_question(question, has_article))
            or (self.frames.meaning_alike(question) if by_meaning else None)
        )

    def _may_be_about_a_thing(self, question: str, scene: Scene, spans: Sequence[Span]) -> bool:
        """Asked for an attribute, a reader points at the thing. If it doesn't, spare the model."""
        if not spans or _A_THING.search(question):
            return True
        return any(
            self.tools.taxonomy.is_everyday(word.key)
            for span in spans[:2]
            for word in scene.content(scene.places(span.start, span.end))[-2:]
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
            return attribute_outcomes(tools, question, intent, scene, spans, count)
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
                if best > _TEXT_DEFINES and not (intent.is_in_context or intent.wants_synonym):
                    return [*written]
                outcome = meaning_outcome(tools, intent, scene, best)
                is_for_graph = intent.is_in_context and isinstance(outcome, Candidate)
            case _:
                return [*written]
        return [
            outcome,
            *(beside_graph(intent, scene, outcome, is_for_graph, found) for found in written),
        ]
