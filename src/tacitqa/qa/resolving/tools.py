"""What every way of answering works with."""

from dataclasses import dataclass

from tacitqa.kg.graph import Graph
from tacitqa.lexicon.links import Linker
from tacitqa.lexicon.senses import SenseChooser
from tacitqa.lexicon.taxonomy import Taxonomy
from tacitqa.qa.reader import Reader, Span
from tacitqa.qa.resolving.scene import Scene


@dataclass(frozen=True)
class Tools:
    """Without a `reader`, as when there is no article, nothing is ever read."""

    graph: Graph
    taxonomy: Taxonomy
    linker: Linker
    chooser: SenseChooser
    reader: Reader | None

    def read(self, question: str, scene: Scene) -> list[Span]:
        """The reader's spans, with the document's offsets."""
        if self.reader is None:
            return []
        if question not in scene.readings:
            scene.readings[question] = [
                Span(scene.start + span.start, scene.start + span.end, span.score)
                for span in self.reader.read(question, scene.text[scene.start : scene.end])
            ]
        return scene.readings[question]
