"""Fine-tune GPT-2 or T5 to write why a statement is against common sense."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch

from tacitqa.errors import ModelError
from tacitqa.formats.tasks import Item
from tacitqa.models.checkpoints import find_checkpoint
from tacitqa.models.model import choose_device
from tacitqa.models.pretrained import load_pretrained
from tacitqa.sense.interface import Texts
from tacitqa.training.batches import IGNORED, Features
from tacitqa.training.fine_tuning import fine_tune, with_mask
from tacitqa.training.job import Job, Point, Resources
from tacitqa.training.systems import CAUSAL, is_built_as
from tacitqa.training.trainer import right_labels

DEFAULTS = {"epochs": 2, "batch_size": 32, "learning_rate": 1e-4, "freeze": 0, "max_tokens": 64}
_BEAMS = 3
_PROMPT_TOKENS = 256
_REASON_TOKENS = 32


def train(job: Job, folder: Path) -> list[Point]:
    model, tokenizer = _load(job.model)
    limit = job.settings["max_tokens"]
    two_parts = model.config.is_encoder_decoder

    def features(item: Item) -> Iterator[Features]:
        prompt = tokenizer(_prompt(item.texts), truncation=True, max_length=limit).input_ids
        for reason in item.gold:
            ids = tokenizer(f" {reason.strip()}", add_special_tokens=False).input_ids
            target = [*ids[:limit], tokenizer.eos_token_id]
            if two_parts:
                yield with_mask({"input_ids": prompt, "labels": target})
            else:
                labels = [IGNORED] * len(prompt) + target
                yield with_mask({"input_ids": prompt + target, "labels": labels})

    return fine_tune(job, model, features, folder, right_labels if two_parts else _right_next)


class System:
    def __init__(self, task: str, folder: Path, resources: Resources) -> None:
        model, self._tokenizer = _load(folder)
        self._model = model.to(choose_device(resources.device))
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        # A decoder alone goes on from the end of its prompt.
        self._tokenizer.padding_side = "right" if model.config.is_encoder_decoder else "left"

    def reasons(self, items: Sequence[Texts]) -> Iterator[list[str]]:
        prompts = self._tokenizer(
            list(map(_prompt, items)),
            padding=True,
            truncation=True,
            max_length=_PROMPT_TOKENS,
            return_token_type_ids=False,
            return_tensors="pt",
        ).to(self._model.device)
        written = self._model.generate(
            **prompts,
            do_sample=False,
            use_cache=True,
            num_beams=_BEAMS,
            num_return_sequences=_BEAMS,
            early_stopping=True,
            max_new_tokens=_REASON_TOKENS,
            pad_token_id=self._tokenizer.pad_token_id,
        )
        if not self._model.config.is_encoder_decoder:
            written = written[:, prompts.input_ids.shape[1] :]
        for beams in written.split(_BEAMS):
            texts = self._tokenizer.batch_decode(beams, skip_special_tokens=True)
            yield list(dict.fromkeys(" ".join(text.split()) for text in texts if text.strip()))


def _load(model: str | Path) -> tuple[Any, Any]:
    checkpoint = find_checkpoint(model)
    two_parts = checkpoint.config().get("is_encoder_decoder")
    if not (two_parts or is_built_as(model, CAUSAL)):
        raise ModelError(f"{model} cannot write text; use a model such as GPT-2 or T5")
    auto_class = "AutoModelForSeq2SeqLM" if two_parts else "AutoModelForCausalLM"
    return load_pretrained(checkpoint, auto_class)


def _prompt(texts: Texts) -> str:
    return f"{texts[0].strip()} Why not?"


def _right_next(outputs: Mapping[str, Any], inputs: Mapping[str, Any]) -> torch.Tensor:
    return right_labels({"logits": outputs["logits"][:, :-1]}, {"labels": inputs["labels"][:, 1:]})
