"""Writing why a statement is against common sense."""

from tacitqa.kg.graph import Graph
from tacitqa.sense.conflicts import conflicts
from tacitqa.sense.entailment import Inference
from tacitqa.sense.language_model import LanguageModel
from tacitqa.sense.mentions import stems

WHY = 'Why is this statement against common sense? "{}"'
IS_REASON = '"{}" makes no sense because "{}" Is this the right reason?'


def write_reasons(
    language: LanguageModel, inference: Inference | None, graph: Graph | None, statement: str
) -> list[str]:
    found = [conflict.reason for conflict in conflicts(graph, statement)]
    found.append(language.write(WHY.format(statement)))
    return [reason for reason in found if stems(reason) - stems(statement)]
