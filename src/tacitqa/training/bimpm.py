"""MultiNLI: bilateral multi-perspective matching (Wang et al. 2017), without character vectors."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import normalize

from tacitqa.formats.tasks import TASKS, Item
from tacitqa.sense.interface import Texts
from tacitqa.training.batches import Features
from tacitqa.training.job import Job, Point
from tacitqa.training.recurrent import BiLSTM, SavedNetwork, last, reverse, save, with_loss
from tacitqa.training.trainer import fit
from tacitqa.training.vocabulary import DEFAULT_VECTORS, read_vectors, token_ids

DEFAULTS = {"epochs": 4, "batch_size": 32, "learning_rate": 2e-3, "vectors": DEFAULT_VECTORS}
_LABELS = TASKS["mnli"].labels
_HIDDEN = 100
_PERSPECTIVES = 10
# Full, max-pooling, attentive and max-attentive matching.
_STRATEGIES = 4


class Matching(nn.Module):
    """Compares each state of one sentence with the other sentence, for one reading direction."""

    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.rand(_STRATEGIES, _HIDDEN, _PERSPECTIVES))

    def forward(self, own: Tensor, other: Tensor, other_mask: Tensor) -> Tensor:
        full, pooling, attentive, max_attentive = self.weights.square()
        similarity = normalize(own, dim=-1) @ normalize(other, dim=-1).mT
        mean = (similarity * other_mask[:, None]) @ other
        closest = similarity.masked_fill(~other_mask[:, None], -1).argmax(-1, keepdim=True)
        matches = [
            _cosines(own, last(other, other_mask)[:, None], full),
            _best_cosines(own, other, other_mask, pooling),
            _cosines(own, mean, attentive),
            _cosines(own, other.gather(1, closest.expand_as(own)), max_attentive),
        ]
        return torch.cat(matches, -1)


def _norms(states: Tensor, weights: Tensor) -> Tensor:
    return (states.square() @ weights + 1e-8).sqrt()


def _cosines(first: Tensor, second: Tensor, weights: Tensor) -> Tensor:
    """A cosine for each perspective, which weighs the dimensions in its own way."""
    return (first * second) @ weights / (_norms(first, weights) * _norms(second, weights))


def _best_cosines(own: Tensor, other: Tensor, other_mask: Tensor, weights: Tensor) -> Tensor:
    products = torch.einsum("bihp,bjh->bipj", own[..., None] * weights, other)
    scaled = products / _norms(other, weights).mT[:, None]
    best = scaled.masked_fill(~other_mask[:, None, None], -torch.inf).max(-1).values
    return best / _norms(own, weights)


class BiMPM(nn.Module):
    def __init__(self, words: int, width: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(words, width).requires_grad_(False)
        self.context = BiLSTM(width, _HIDDEN)
        self.match_ahead, self.match_back = Matching(), Matching()
        self.aggregate = BiLSTM(2 * _STRATEGIES * _PERSPECTIVES, _HIDDEN)
        self.dropout = nn.Dropout(0.1)
        self.predict = nn.Sequential(
            nn.Linear(4 * _HIDDEN, _HIDDEN), nn.Tanh(), self.dropout, nn.Linear(_HIDDEN, 3)
        )

    def forward(
        self, premise: Tensor, hypothesis: Tensor, labels: Tensor | None = None
    ) -> dict[str, Tensor]:
        first, second = self._read(premise), self._read(hypothesis)
        summaries = torch.cat([*self._compare(first, second), *self._compare(second, first)], -1)
        return with_loss(self.predict(self.dropout(summaries)), labels)

    def _read(self, ids: Tensor) -> tuple[Tensor, ...]:
        mask = ids != 0
        return *self.context(self.dropout(self.embed((ids - 1).clamp(min=0))), mask), mask

    def _compare(self, own: Sequence[Tensor], other: Sequence[Tensor]) -> list[Tensor]:
        (ahead, back, mask), (other_ahead, other_back, other_mask) = own, other
        matches = [
            self.match_ahead(ahead, other_ahead, other_mask),
            reverse(self.match_back(back, other_back, other_mask), mask),
        ]
        return [last(states, mask) for states in self.aggregate(torch.cat(matches, -1), mask)]


def train(job: Job, folder: Path) -> list[Point]:
    texts = (text for item in job.rows for text in item.texts)
    tokenizer, vectors = read_vectors(job.settings["vectors"], texts)
    shape = {"words": vectors.shape[0], "width": vectors.shape[1]}
    torch.manual_seed(job.settings["seed"])
    network = BiMPM(**shape)
    # Sources differ tenfold in scale.
    network.embed.weight.copy_(torch.from_numpy((vectors - vectors.mean(0)) / vectors.std() / 2))

    def features(item: Item) -> Iterator[Features]:
        yield _encode(tokenizer, item.texts) | {"labels": _LABELS.index(item.gold[0])}

    curves = fit(job, network, features)
    save(folder, network, shape, tokenizer)
    return curves


class System(SavedNetwork):
    network_class = BiMPM

    def probabilities(self, items: Sequence[Texts]) -> list[dict[str, float]]:
        return self.classify([_encode(self.tokenizer, texts) for texts in items], _LABELS)


def _encode(tokenizer: Tokenizer, texts: Texts) -> Features:
    """Ids are raised by one, because 0 pads here and is a word to some checkpoints."""
    premise, hypothesis = ([1 + id for id in token_ids(tokenizer, text)] for text in texts)
    return {"premise": premise, "hypothesis": hypothesis}
