"""The sense tasks that pick a label, beside plain transformers doing the same work.

python benchmarks/sense_speed.py DATA [--rows N] [--model NAME]

The peer gets the very prompts that tacitqa read, in float32, in batches sorted by length. Its
labels come from the same rules, applied to its own outputs. The two take turns, task by task.
"""

import argparse
import time
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
import transformers
from sense_accuracy import sample

import tacitqa
from tacitqa.api.sense import DEFAULT_LANGUAGE_MODEL, DEFAULT_NLI_MODEL
from tacitqa.evaluation.sense import predict_items, score
from tacitqa.models.classifiers import Classifier
from tacitqa.parallel import core_count
from tacitqa.sense.entailment import Inference
from tacitqa.sense.language_model import LanguageModel
from tacitqa.sense.systems import Pretrained

BATCH_SIZE = 16


@cache
def plain(name, auto_class):
    model = getattr(transformers, auto_class).from_pretrained(name, dtype=torch.float32)
    return model.eval(), transformers.AutoTokenizer.from_pretrained(name)


class Replayed:
    """Notes each call to our model; after `replay`, gives transformers' answers instead."""

    def reset(self):
        self.calls, self.answers = [], None

    def answer(self, call, ours):
        if self.answers is None:
            self.calls.append(call)
            return ours()
        return self.answers[call] if call in self.answers else self.plain_batch([call])[0]

    def replay(self):
        self.answers = {}
        calls = sorted(self.calls, key=self.size)
        for start in range(0, len(calls), BATCH_SIZE):
            batch = calls[start : start + BATCH_SIZE]
            self.answers.update(zip(batch, self.plain_batch(batch), strict=True))


class ReplayedLanguage(Replayed, LanguageModel):
    auto_class = "AutoModelForSeq2SeqLM"

    def size(self, call):
        return call[2], len(call[0])

    def log_probabilities(self, prompt, answers, *, complete=True):
        ours = super().log_probabilities
        call = prompt, tuple(answers), complete
        return self.answer(call, lambda: ours(prompt, answers, complete=complete))

    @torch.inference_mode()
    def plain_batch(self, calls):
        """As in ours, each prompt is encoded once, and answers that open alike share a pass."""
        model, tokenizer = plain(self.name, self.auto_class)
        inputs = tokenizer([prompt for prompt, _, _ in calls], padding=True, return_tensors="pt")
        states = model.get_encoder()(**inputs).last_hidden_state
        targets = [
            tokenizer(list(answers), add_special_tokens=complete).input_ids
            for _, answers, complete in calls
        ]
        passes = sorted({(n, *ids[:-1]) for n, each in enumerate(targets) for ids in each})
        prompts = [n for n, *_ in passes]
        starts = {"input_ids": [[tokenizer.pad_token_id, *ids] for _, *ids in passes]}
        logits = model(
            encoder_outputs=(states[prompts],),
            attention_mask=inputs.attention_mask[prompts],
            decoder_input_ids=tokenizer.pad(starts, return_tensors="pt").input_ids,
            use_cache=False,
        ).logits
        scores = dict(zip(passes, logits.log_softmax(-1).numpy(), strict=True))
        return [
            [scores[n, *ids[:-1]][range(len(ids)), ids] for ids in each]
            for n, each in enumerate(targets)
        ]


class ReplayedClassifier(Replayed, Classifier):
    auto_class = "AutoModelForSequenceClassification"

    def size(self, call):
        return len("".join(call))

    def logits(self, texts):
        ours = super().logits
        return np.array([self.answer(pair, lambda pair=pair: ours([pair])[0]) for pair in texts])

    @torch.inference_mode()
    def plain_batch(self, calls):
        model, tokenizer = plain(self.name, self.auto_class)
        texts = map(list, zip(*calls, strict=True))
        inputs = tokenizer(*texts, padding=True, truncation=True, return_tensors="pt")
        return list(model(**inputs).logits.numpy())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=32)
    parser.add_argument("--model", default=DEFAULT_LANGUAGE_MODEL)
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    args = parser.parse_args()
    clock = time.process_time if args.cpu_time else time.perf_counter
    torch.set_num_threads(core_count())
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    models = ReplayedLanguage(args.model, "cpu"), ReplayedClassifier(DEFAULT_NLI_MODEL, "cpu")
    systems = Pretrained(models[0], Inference(models[1]), tacitqa.default_graph())

    def run(task, items):
        for model in models:
            model.reset()
        start = clock()
        ours = predict_items(task, systems.system(task), items)
        middle = clock()
        for model in models:
            model.replay()
        end = clock()
        return middle - start, end - middle, ours, predict_items(task, systems.system(task), items)

    for task in ("comve-a", "mnli"):  # loads all four models
        run(task, sample(args.data, task, 1))
    print("| Task | Rows a second | transformers | Ratio | Accuracy | transformers | Same label |")
    print("|" + "---|" * 7)
    for task in ("comve-a", "comve-b", "mnli", "socialiqa"):
        items = sample(args.data, task, args.rows)
        our_time, their_time, ours, theirs = run(task, items)
        same = fmean(a.text == b.text for a, b in zip(ours, theirs, strict=True))
        print(
            f"| {task} | {len(items) / our_time:.1f} | {len(items) / their_time:.1f} "
            f"| {their_time / our_time:.1f}x | {score(task, items, ours).value:.1f} "
            f"| {score(task, items, theirs).value:.1f} | {same:.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
