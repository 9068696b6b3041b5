"""Fine-tune a checkpoint to label a premise and a hypothesis."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tacitqa.formats.tasks import TASKS, Item
from tacitqa.models.classifiers import LABELS, Classifier
from tacitqa.models.head import encode, softmax, token_inputs
from tacitqa.sense.interface import Texts
from tacitqa.training.batches import Features
from tacitqa.training.fine_tuning import fine_tune, open_network, with_mask
from tacitqa.training.job import Job, Point, Resources

DEFAULTS = {"epochs": 3, "batch_size": 32, "learning_rate": 3e-5, "freeze": 0, "max_tokens": 128}


def train(job: Job, folder: Path) -> list[Point]:
    wanted = list(TASKS[job.task].labels)
    network = open_network(job, LABELS, num_labels=len(wanted), ignore_mismatched_sizes=True)
    config = network.module.config
    # A head that already knows these labels keeps its own order of them.
    own = [config.id2label[index].lower() for index in range(len(wanted))]
    labels = own if sorted(own) == sorted(wanted) else wanted
    config.id2label = dict(enumerate(labels))
    config.label2id = {label: index for index, label in enumerate(labels)}
    config.problem_type = "single_label_classification"

    def features(item: Item) -> Iterator[Features]:
        inputs = token_inputs(network, encode(network, *item.texts))
        yield with_mask(inputs) | {"labels": labels.index(item.gold[0])}

    return fine_tune(job, network.module, features, folder)


class System:
    def __init__(self, task: str, folder: Path, resources: Resources) -> None:
        self._classifier = Classifier(folder, resources.device, resources.precision)

    def probabilities(self, items: Sequence[Texts]) -> Iterator[dict[str, float]]:
        pairs = [(premise, hypothesis) for premise, hypothesis in items]
        for row in softmax(self._classifier.logits(pairs)):
            yield dict(zip(self._classifier.labels, row.tolist(), strict=True))
