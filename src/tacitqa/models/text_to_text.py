"""Encoder-decoder models such as flan-t5: scoring given answers, and writing short ones."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tacitqa.models.head import Head, Inputs, Network, distributions_agree, encode, softmax
from tacitqa.models.model import Model
from tacitqa.models.trial_texts import SENTENCE_PAIRS


class TextToText:
    """Thread-safe; loads on first use. A prompt is cut at 512 tokens."""

    def __init__(self, model: str | Path, device: str = "auto", precision: str = "auto") -> None:
        self._model = Model(model, TEXT_TO_TEXT, device, precision)
        self.name = self._model.name

    def log_probabilities(
        self, prompt: str, answers: Sequence[str], *, complete: bool = True
    ) -> list[np.ndarray]:
        """For each answer, the log probability of each of its tokens.

        With `complete` the last of these is for stopping there. Without it, answers of one token
        ("yes", "no", "A") all share a single step of the decoder.
        """
        network = self._model.load()
        states = _read(network, prompt)
        targets = [encode(network, answer).ids[: None if complete else -1] for answer in answers]
        prefixes = list(dict.fromkeys(tuple(ids[:-1]) for ids in targets))
        batch = [_decoder_inputs(network, states, prefix) for prefix in prefixes]
        logits = dict(zip(prefixes, network.run("decoder", batch), strict=True))
        return [_log_softmax(logits[tuple(ids[:-1])])[range(len(ids)), ids] for ids in targets]

    def generate(self, prompt: str, max_tokens: int = 32, *, start: str = "") -> str:
        """The likeliest next token, again and again. The answer is made to begin with `start`."""
        network = self._model.load()
        states = _read(network, prompt)
        written = encode(network, start).ids[:-1]
        for _ in range(max_tokens):
            [logits] = network.run("decoder", [_decoder_inputs(network, states, written)])
            token = int(logits[-1].argmax())
            if token == network.config["eos_token_id"]:
                break
            written.append(token)
        return network.tokenizer.decode(written).strip()


def _read(network: Network, prompt: str) -> np.ndarray:
    ids = np.array(encode(network, prompt).ids, dtype=np.int64)
    return network.run("encoder", [{"input_ids": ids}])[0]


def _decoder_inputs(network: Network, states: np.ndarray, written: Sequence[int]) -> Inputs:
    ids = [network.config["decoder_start_token_id"], *written]
    return {"states": states, "decoder_input_ids": np.array(ids, dtype=np.int64)}


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def _encoder(model: Any, **inputs: Any) -> Any:
    return model.get_encoder()(**inputs).last_hidden_state


def _decoder(model: Any, states: Any, **inputs: Any) -> Any:
    return model(encoder_outputs=(states,), use_cache=False, **inputs).logits


def _trial(network: Network) -> list[np.ndarray]:
    batch = [
        _decoder_inputs(
            network,
            _read(network, f"Say this in other words: {first}"),
            encode(network, second).ids[:-1],
        )
        for first, second in SENTENCE_PAIRS[:4]
    ]
    return [softmax(logits) for logits in network.run("decoder", batch)]


TEXT_TO_TEXT = Head(
    name="text",
    auto_class="AutoModelForSeq2SeqLM",
    parts={"encoder": _encoder, "decoder": _decoder},
    trial=_trial,
    agrees=distributions_agree,
    precisions=("int8-mixed", "int8-blocks"),
    uses_every_core=True,
)
