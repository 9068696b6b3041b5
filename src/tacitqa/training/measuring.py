"""Validation for the systems that have no training loop."""

from tacitqa.evaluation.sense import predict_items, score
from tacitqa.sense.interface import Classifier
from tacitqa.training.job import Job, Point


def measure(job: Job, system: Classifier) -> list[Point]:
    """For a system that is fitted in one go, the curves are a single point."""
    if not job.validation:
        return []
    scores = score(job.task, job.validation, predict_items(job.task, system, job.validation))
    return [Point("validation", 1, scores.log_loss or 0.0, scores.value)]
