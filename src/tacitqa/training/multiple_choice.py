"""Fine-tune a checkpoint to pick one of several options: ComVE A and B, and SocialIQa."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tacitqa.formats.tasks import TASKS, Item
from tacitqa.models.classifiers import CHOICES, OptionScorer
from tacitqa.models.head import encode, softmax, token_inputs
from tacitqa.sense.interface import Texts
from tacitqa.training.batches import Features
from tacitqa.training.fine_tuning import fine_tune, open_network, with_mask
from tacitqa.training.job import Job, Point, Resources

DEFAULTS = {"epochs": 3, "batch_size": 16, "learning_rate": 3e-5, "freeze": 0, "max_tokens": 128}

# What the model reads for each option. Options never see each other, so order cannot matter.
_OPTIONS: dict[str, Callable[..., list[Any]]] = {
    "comve-a": lambda *statements: [(statement,) for statement in statements],
    "comve-b": lambda statement, *reasons: [(statement, reason) for reason in reasons],
    "socialiqa": lambda context, question, *answers: [
        (context, f"{question} {answer}") for answer in answers
    ],
}


def train(job: Job, folder: Path) -> list[Point]:
    network = open_network(job, CHOICES, ignore_mismatched_sizes=True)

    def features(item: Item) -> Iterator[Features]:
        options = [
            with_mask(token_inputs(network, encode(network, *option)))
            for option in _OPTIONS[job.task](*item.texts)
        ]
        columns = {name: [option[name] for option in options] for name in options[0]}
        yield {**columns, "labels": TASKS[job.task].labels.index(item.gold[0])}

    return fine_tune(job, network.module, features, folder)


class System:
    def __init__(self, task: str, folder: Path, resources: Resources) -> None:
        self._task = task
        self._scorer = OptionScorer(folder, resources.device, resources.precision)

    def probabilities(self, items: Sequence[Texts]) -> Iterator[dict[str, float]]:
        for texts in items:
            logits = self._scorer.logits(_OPTIONS[self._task](*texts))
            yield dict(zip(TASKS[self._task].labels, softmax(logits).tolist(), strict=True))
