"""Run a span model while dropping the sentences that its own attention has lost interest in.

Every word enters the first layer. In each of the first four layers, the attention between the
question and a sentence gives the odds that the answer is there, and sentences whose odds are too
low for their length go no further. The last layer updates only tokens that may begin or end the
answer. The fit holds for one checkpoint, and benchmarks/fit_skimming.py makes it.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from tacitqa.models.head import QUESTION_TOKEN

# A row for each layer: the weights of the columns of `sentence_features`, then of the last odds.
WEIGHTS = (
    (-0.48, 1.53, -3.42, 2.24, 2.07, 0.0),
    (-0.41, 1.4, -2.3, 2.61, -0.43, 0.22),
    (-0.08, 0.93, -1.39, 2.42, 1.27, 0.32),
    (0.19, 0.87, -0.83, 1.98, 3.43, 0.1),
)
# The least probability that keeps a sentence of the usual length, layer by layer.
THRESHOLDS = (0.02, 0.028, 0.042, 0.07)
_USUAL_TOKENS = 30
# An answer often comes just after the sentence that matches the question.
_SPILL = 0.02
FINALISTS = 24
_TINY = 1e-6


def skim(model: Any, input_ids: Tensor, sentence_ids: Tensor) -> Tensor:
    """Start and end logits for one sequence, with minus infinity for the tokens dropped."""
    *layers, last = model.base_model.encoder.layer
    states = model.base_model.embeddings(input_ids=input_ids)
    sentences = sentence_ids[0]
    positions = torch.arange(sentences.shape[0])
    numbers = torch.arange(sentences.max() + 1)[:, None]
    odds = torch.zeros(numbers.shape[0])
    for layer, weights, threshold in zip(layers, WEIGHTS, THRESHOLDS, strict=False):
        attention = attend(layer, states, states)
        members = (sentences == numbers).float()
        features = sentence_features(attention[0], sentences, members)
        odds = torch.cat([features, odds[:, None]], 1) @ torch.tensor(weights)
        kept = _worth_reading(odds, members, threshold) | (sentences < 0)
        rows = kept.nonzero()[:, 0]
        states = update(layer, states, states[:, rows], attention[:, :, rows])
        sentences, positions = sentences[rows], positions[rows]
    for layer in layers[len(WEIGHTS) :]:
        states = update(layer, states, states, attend(layer, states, states))
    rows = _finalists(model.qa_outputs, states, sentences)
    finalists = states[:, rows]
    states = update(last, states, finalists, attend(last, states, finalists))
    logits = torch.full((input_ids.shape[1], 2), -torch.inf)
    logits[positions[rows]] = model.qa_outputs(states)[0]
    return logits[None]


def sentence_features(attention: Tensor, sentences: Tensor, members: Tensor) -> Tensor:
    """A row for each sentence. `members` has a 1 for each of a sentence's tokens."""
    question = slice(1, 1 + (sentences == QUESTION_TOKEN).sum())
    received = attention[:, question].flatten(0, 1)
    paid = attention[:, :, question].sum(2).mean(0)
    sizes = members.sum(1).clamp(min=1)
    columns = [
        sizes,
        members @ (received * received).sum(0),
        members @ received.sum(0) / sizes,
        members @ paid / sizes,
        (members * paid).amax(1),
    ]
    return (torch.stack(columns, 1) + _TINY).log()


def attend(layer: Any, states: Tensor, rows: Tensor) -> Tensor:
    """For each head, how each of `rows` spreads its attention over `states`."""
    own = layer.attention.self
    scores = _by_head(own, own.query(rows)) @ _by_head(own, own.key(states)).transpose(2, 3)
    return (scores * own.attention_head_size**-0.5).softmax(-1)


def update(layer: Any, states: Tensor, rows: Tensor, attention: Tensor) -> Tensor:
    """The rest of the layer, which is most of its cost, for `rows` alone."""
    own = layer.attention.self
    heard = (attention @ _by_head(own, own.value(states))).transpose(1, 2)
    rows = layer.attention.output(heard.reshape(1, -1, own.all_head_size), rows)
    return layer.output(layer.intermediate(rows), rows)


def _by_head(own: Any, vectors: Tensor) -> Tensor:
    return vectors.reshape(1, -1, own.num_attention_heads, own.attention_head_size).transpose(1, 2)


def _worth_reading(odds: Tensor, members: Tensor, threshold: float) -> Tensor:
    """Whether each token's sentence stays. A short one costs little, so it needs little chance."""
    sizes = members.sum(1)
    chances = odds.masked_fill(sizes == 0, -torch.inf).softmax(0)
    chances = chances + _SPILL * torch.cat([torch.zeros(1), chances[:-1]])
    needed = (threshold * (sizes / _USUAL_TOKENS) ** 1.75).minimum(chances.max())
    return (chances >= needed).float() @ members > 0


def _finalists(span_head: Callable[[Tensor], Tensor], states: Tensor, sentences: Tensor) -> Tensor:
    """The first token, which stands for "no answer", and the text's likeliest starts and ends."""
    likelihood = span_head(states)[0].masked_fill(sentences[:, None] < 0, -torch.inf)
    ranks = (-likelihood.softmax(0).sum(1)).argsort()
    return torch.cat([torch.zeros(1, dtype=torch.long), ranks[:FINALISTS]])
