"""bAbI: each sentence of a story is matched with the question, and an LSTM reads the matches."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from tacitqa.formats.tasks import Item
from tacitqa.sense.interface import Texts
from tacitqa.training.batches import Features
from tacitqa.training.job import Job, Point
from tacitqa.training.recurrent import SavedNetwork, last, save, with_loss
from tacitqa.training.trainer import fit
from tacitqa.training.vocabulary import learn_words, token_ids

DEFAULTS = {"epochs": 20, "batch_size": 32, "learning_rate": 1e-2}
_WIDTH = 64


class StoryNetwork(nn.Module):
    """A sentence is the sum of its words, so the LSTM takes one step a fact and learns quickly."""

    def __init__(self, words: int, answers: list[str]) -> None:
        super().__init__()
        self.answers = answers
        self.embed = nn.Embedding(words, _WIDTH, padding_idx=0)
        self.lstm = nn.LSTM(2 * _WIDTH, _WIDTH, batch_first=True)
        self.dropout = nn.Dropout(0.3)
        self.dense = nn.Linear(_WIDTH, len(answers))

    def forward(
        self, story: Tensor, question: Tensor, labels: Tensor | None = None
    ) -> dict[str, Tensor]:
        facts, asked = self.embed(story).sum(2) / 2, self.embed(question).sum(1, keepdim=True) / 2
        states, _ = self.lstm(self.dropout(torch.cat([facts, facts * asked], -1)))
        return with_loss(self.dense(self.dropout(last(states, story.any(-1)))), labels)


def train(job: Job, folder: Path) -> list[Point]:
    tokenizer = learn_words(text for item in job.rows for text in item.texts)
    answers = sorted({item.gold[0] for item in job.rows})
    torch.manual_seed(job.settings["seed"])
    network = StoryNetwork(tokenizer.get_vocab_size(), answers)

    def features(item: Item) -> Iterator[Features]:
        if item.gold[0] in answers:
            yield _encode(tokenizer, item.texts) | {"labels": answers.index(item.gold[0])}

    curves = fit(job, network, features)
    save(folder, network, {"words": tokenizer.get_vocab_size(), "answers": answers}, tokenizer)
    return curves


class System(SavedNetwork):
    network_class = StoryNetwork

    def probabilities(self, items: Sequence[Texts]) -> list[dict[str, float]]:
        rows = [_encode(self.tokenizer, texts) for texts in items]
        return self.classify(rows, self.network.answers)


def _encode(tokenizer: Tokenizer, texts: Texts) -> Features:
    story, question = texts
    # bAbI's sentences all end in a full stop, and have none inside.
    facts = [fact for fact in story.split(".") if fact.strip()] or [story]
    return {
        "story": [token_ids(tokenizer, fact) for fact in facts],
        "question": token_ids(tokenizer, question),
    }
