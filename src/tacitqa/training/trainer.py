"""The one training loop: transformers' `Trainer`, with curves, progress and resuming."""

import logging
import math
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainerState, TrainingArguments

from tacitqa import progress
from tacitqa.errors import InputError, MissingExtraError, ModelError
from tacitqa.models.model import choose_device
from tacitqa.training.batches import IGNORED, Features, collate, similar_lengths
from tacitqa.training.job import Job, Point

logger = logging.getLogger(__name__)

# Given a model's outputs and inputs, whether each of its predictions was right.
Marker = Callable[[Mapping[str, Any], Mapping[str, Any]], torch.Tensor]
_SECONDS_BETWEEN_CHECKPOINTS = 300
_TRAINING_POINTS = 40


def right_labels(outputs: Mapping[str, Any], inputs: Mapping[str, Any]) -> torch.Tensor:
    labels = inputs["labels"]
    return (outputs["logits"].argmax(-1) == labels)[labels != IGNORED]


def fit(
    job: Job,
    model: torch.nn.Module,
    encode: Callable[[Any], Iterable[Features]],
    *,
    mark: Marker = right_labels,
    pad_id: int = 0,
) -> list[Point]:
    """Train `model` in place, from this job's last checkpoint if it has one."""
    if not find_spec("accelerate"):
        raise MissingExtraError("training", "train")
    size, seed = job.settings["batch_size"], job.settings["seed"]

    def batches(rows: list[Any]) -> list[list[Features]]:
        features = chain.from_iterable(map(encode, progress.track(rows, "Encoding")))
        return similar_lengths(list(features), size, seed)

    training, validation = batches(job.rows), batches(job.validation)
    if not training:
        raise InputError("no row is left to train on", "file")
    steps = math.ceil(len(training) * job.settings["epochs"])
    transformers.logging.set_verbosity_error()
    trainer = _MarkingTrainer(
        mark,
        model=model,
        args=_arguments(job, model, steps, len(training)),
        train_dataset=training,
        eval_dataset=validation or None,
        data_collator=lambda taken: collate(list(chain.from_iterable(taken)), pad_id),
    )
    trainer.remove_callback(PrinterCallback)
    if checkpoint := _last_checkpoint(job.checkpoints):
        logger.warning("resuming from %s", checkpoint)
    with progress.step("Training", steps) as advance:
        trainer.add_callback(_Pace(advance))
        trainer.train(resume_from_checkpoint=checkpoint)
    if not all(weights.isfinite().all() for weights in model.parameters()):
        raise ModelError("training diverged; try a lower --learning-rate")
    return [
        Point(split, log["epoch"], log[f"{prefix}loss"], log["accuracy"])
        for log in trainer.state.log_history
        for split, prefix in (("train", ""), ("validation", "eval_"))
        if f"{prefix}loss" in log
    ]


def _arguments(job: Job, model: torch.nn.Module, steps: int, epoch_steps: int) -> TrainingArguments:
    on_cpu = choose_device(job.resources.device) == "cpu"
    # Half precision triples a transformer's speed, and does nothing for a small LSTM.
    halved = job.resources.precision == "auto" and isinstance(model, transformers.PreTrainedModel)
    return TrainingArguments(
        output_dir=str(job.checkpoints),
        max_steps=steps,
        # Each item of the dataset is already a batch.
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        learning_rate=job.settings["learning_rate"],
        warmup_steps=steps // 15,
        weight_decay=0.01,
        seed=job.settings["seed"],
        use_cpu=on_cpu,
        bf16=halved and _has_bfloat16(on_cpu),
        logging_steps=math.ceil(steps / _TRAINING_POINTS),
        eval_strategy="steps" if job.validation else "no",
        eval_steps=min(epoch_steps, math.ceil(steps / 4)),
        prediction_loss_only=True,
        save_strategy="no",
        save_total_limit=1,
        remove_unused_columns=False,
        dataloader_pin_memory=not on_cpu,
        disable_tqdm=True,
        report_to="none",
    )


def _has_bfloat16(on_cpu: bool) -> bool:
    """In hardware, that is: emulated, it is slower than float32."""
    if on_cpu:
        return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return bool(torch.cuda.is_bf16_supported(including_emulation=False))


def _last_checkpoint(folder: Path) -> str | None:
    """The state is written last, so a checkpoint whose state can be read is whole."""
    steps = {}
    for state in folder.glob("checkpoint-*/trainer_state.json"):
        with suppress(ValueError):
            steps[TrainerState.load_from_json(str(state)).global_step] = str(state.parent)
    return steps[max(steps)] if steps else None


class _MarkingTrainer(Trainer):
    """Logs an accuracy beside each loss, from the same batches."""

    def __init__(self, mark: Marker, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._mark = mark
        self._marks: dict[bool, list[torch.Tensor]] = {True: [], False: []}

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, **more: Any
    ) -> Any:
        loss, outputs = super().compute_loss(model, inputs, return_outputs=True, **more)
        self._marks[model.training].append(self._mark(outputs, inputs))
        return (loss, outputs) if return_outputs else loss

    def log(self, logs: dict[str, float], *more: Any, **named: Any) -> None:
        if marks := self._marks["eval_loss" not in logs]:
            logs["accuracy"] = 100 * torch.cat(marks).float().mean().item()
            marks.clear()
        super().log(logs, *more, **named)


class _Pace(TrainerCallback):
    """Reports progress, and asks for a checkpoint after each epoch and every few minutes."""

    def __init__(self, advance: progress.Advance) -> None:
        self._advance = advance
        self._saved = time.monotonic()

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._advance(state.global_step)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._advance(1)
        if state.global_step >= state.max_steps:
            control.should_log = True
        elif state.epoch % 1 == 0 or time.monotonic() - self._saved > _SECONDS_BETWEEN_CHECKPOINTS:
            control.should_save = True
            self._saved = time.monotonic()
