"""ComVE C: an LSTM encoder, and an LSTM decoder that attends to it (Luong et al. 2015)."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

import torch
from torch import Tensor, nn

from tacitqa.formats.tasks import Item
from tacitqa.sense.interface import Texts
from tacitqa.training.batches import Features
from tacitqa.training.job import Job, Point
from tacitqa.training.recurrent import BiLSTM, SavedNetwork, last, reverse, save, with_loss
from tacitqa.training.trainer import fit
from tacitqa.training.vocabulary import END, SPECIAL, learn_pieces, token_ids

DEFAULTS = {"epochs": 10, "batch_size": 64, "learning_rate": 5e-3}
_PIECES = 3000
_WIDTH = 128
_REASON_TOKENS = 32
# It also starts a reason.
_END = SPECIAL.index(END)

State = tuple[Tensor, Tensor]


class Seq2Seq(nn.Module):
    """One embedding table reads and writes, which makes it easy to repeat a word of the input."""

    def __init__(self, pieces: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(pieces, _WIDTH)
        nn.init.normal_(self.embed.weight, std=0.3)
        self.encoder = BiLSTM(_WIDTH, _WIDTH // 2)
        self.decoder = nn.LSTM(_WIDTH, _WIDTH, batch_first=True)
        self.query = nn.Linear(_WIDTH, 2 * _WIDTH)
        self.combine = nn.Linear(3 * _WIDTH, _WIDTH)
        self.dropout = nn.Dropout(0.1)

    def forward(self, statement: Tensor, labels: Tensor) -> dict[str, Tensor]:
        memory, state = self._read(statement)
        previous = nn.functional.pad(labels[:, :-1].clamp(min=0), (1, 0), value=_END)
        return with_loss(self._write(previous, state, memory, statement != 0)[0], labels)

    def generate(self, statement: Tensor) -> list[list[int]]:
        """The likeliest piece at each step."""
        memory, state = self._read(statement)
        written = [torch.full_like(statement[:, :1], _END)]
        for _ in range(_REASON_TOKENS):
            logits, state = self._write(written[-1], state, memory, statement != 0)
            written.append(logits.argmax(-1))
        rows = torch.cat(written[1:], 1).tolist()
        return [list(takewhile(lambda piece: piece != _END, row)) for row in rows]

    def _read(self, statement: Tensor) -> tuple[Tensor, State]:
        mask, embedded = statement != 0, self.dropout(self.embed(statement))
        ahead, back = self.encoder(embedded, mask)
        summary = torch.cat([last(ahead, mask), last(back, mask)], -1)[None]
        return torch.cat([ahead, reverse(back, mask), embedded], -1), (summary, summary)

    def _write(
        self, previous: Tensor, state: State, memory: Tensor, mask: Tensor
    ) -> tuple[Tensor, State]:
        states, state = self.decoder(self.dropout(self.embed(previous)), state)
        attention = (self.query(states) @ memory.mT).masked_fill(~mask[:, None], -torch.inf)
        combined = self.combine(torch.cat([states, attention.softmax(-1) @ memory], -1))
        return self.dropout(combined) @ self.embed.weight.T, state


def train(job: Job, folder: Path) -> list[Point]:
    tokenizer = learn_pieces((text for row in job.rows for text in row.texts + row.gold), _PIECES)
    torch.manual_seed(job.settings["seed"])
    network = Seq2Seq(tokenizer.get_vocab_size())

    def features(item: Item) -> Iterator[Features]:
        statement = token_ids(tokenizer, item.texts[0])
        for reason in item.gold:
            yield {"statement": statement, "labels": [*token_ids(tokenizer, reason), _END]}

    curves = fit(job, network, features)
    save(folder, network, {"pieces": tokenizer.get_vocab_size()}, tokenizer)
    return curves


class System(SavedNetwork):
    network_class = Seq2Seq

    def reasons(self, items: Sequence[Texts]) -> list[list[str]]:
        batch = self.batch([{"statement": token_ids(self.tokenizer, text)} for (text,) in items])
        texts = self.tokenizer.decode_batch(self.network.generate(**batch))
        return [[text.strip()] if text.strip() else [] for text in texts]
