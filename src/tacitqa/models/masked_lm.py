"""Which words could fill a gap in a sentence."""

from functools import cached_property
from typing import Any

import numpy as np

from tacitqa.models.head import Head, Network, softmax, tokenize
from tacitqa.models.model import Model
from tacitqa.models.trial_texts import SENTENCE_PAIRS

MASKED_LM = "distilbert/distilbert-base-uncased"
# Characters on each side of the gap that the model sees.
_REACH = 200


class MaskedLM:
    """DistilBERT, filling one gap at a time. Thread-safe; loads on first use."""

    def __init__(self, device: str = "auto", precision: str = "auto") -> None:
        self._model = Model(MASKED_LM, GAP, device, precision)

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        """The place in `fill`'s result of each lower-case word that the model can offer."""
        tokens = self._model.load().tokenizer.get_vocab()
        return {token: index for token, index in tokens.items() if token.isalpha()}

    def fill(self, before: str, after: str) -> np.ndarray:
        """The probability of each word of the vocabulary between two texts."""
        return _fill(self._model.load(), before[-_REACH:], after[:_REACH])

    def likeliest(self, chances: np.ndarray, count: int) -> list[tuple[str, float]]:
        """The best words in a result of `fill`, in the vocabulary's order."""
        places = np.sort(np.argpartition(chances, -count)[-count:])
        name = self._model.load().tokenizer.id_to_token
        return [(name(place) or "", float(chances[place])) for place in places]


def _fill(network: Network, before: str, after: str) -> np.ndarray:
    first, mask, last = map(network.tokenizer.token_to_id, ("[CLS]", "[MASK]", "[SEP]"))
    opening = [first, *tokenize(network, before).ids]
    ids = [*opening, mask, *tokenize(network, after).ids, last]
    inputs = {"input_ids": np.array(ids, np.int64), "gap": np.array([len(opening)], np.int64)}
    return softmax(network.run("gap", [inputs])[0][0])


def _gap_logits(model: Any, gap: Any, **inputs: Any) -> Any:
    """The vocabulary layer is a third of the model, so only the gap goes through it."""
    states = model.distilbert(**inputs).last_hidden_state
    state = states.gather(1, gap[..., None].expand(-1, -1, model.config.dim))
    state = model.vocab_layer_norm(model.activation(model.vocab_transform(state)))
    return model.vocab_projector(state)


def _trial(network: Network) -> list[np.ndarray]:
    """Each sentence with its second word as the gap."""
    parts = [text.split(maxsplit=2) for pair in SENTENCE_PAIRS for text in pair]
    return [_fill(network, f"{first} ", f" {rest}") for first, _, rest in parts]


def _agrees(expected: list[np.ndarray], found: list[np.ndarray]) -> bool:
    """Only ratios of several times are acted on, so a fifth of the probability may move."""
    return bool(np.abs(np.subtract(expected, found)).sum(-1).mean() / 2 < 0.2)


GAP = Head(
    name="gap",
    auto_class="AutoModelForMaskedLM",
    parts={"gap": _gap_logits},
    trial=_trial,
    agrees=_agrees,
)
