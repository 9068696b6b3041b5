"""Putting questions to an instruction-tuned model, and reading its answers as numbers."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from tacitqa.errors import LimitError
from tacitqa.models.head import tokenize
from tacitqa.models.text_to_text import TextToText


class LanguageModel(TextToText):
    """Scoring given answers costs one pass of the decoder, where writing one costs a dozen."""

    def fits(self, prompt: str) -> bool:
        network = self._model.load()
        return len(tokenize(network, prompt)) < network.config["max_tokens"]

    def pick(self, prompt: str, answers: Sequence[str]) -> np.ndarray:
        """The log probability of each answer, given that the reply opens with one of them."""
        tokens = self.log_probabilities(self._whole(prompt), answers, complete=False)
        scores = np.array([each.sum() for each in tokens], dtype=float)
        return scores - np.logaddexp.reduce(scores)

    def pick_letter(
        self, question: str, option: str, options: Sequence[str], turn: int
    ) -> np.ndarray:
        """The log probability of each option, when the list is shown from option `turn` on.

        `question` has {options} where the list goes, and `option` lays out a letter and its text.
        """
        letters = ascii_uppercase[: len(options)]
        listed = " ".join(map(option.format, letters, [*options[turn:], *options[:turn]]))
        before, _, after = question.rpartition("{options}")
        return np.roll(self.pick(before + listed + after, letters), turn)

    def agreement(self, prompt: str) -> float:
        """The log odds of yes against no."""
        scores = self.pick(prompt, ["yes", "Yes", "no", "No"])
        return float(np.logaddexp(*scores[:2]) - np.logaddexp(*scores[2:]))

    def fluency(self, prompt: str, replies: Sequence[str]) -> np.ndarray:
        """The mean log probability of a token of each whole reply."""
        tokens = self.log_probabilities(self._whole(prompt), replies)
        return np.array([each.mean() for each in tokens], dtype=float)

    def write(self, prompt: str, start: str = "") -> str:
        return self.generate(self._whole(prompt), start=start)

    def _whole(self, prompt: str) -> str:
        if not self.fits(prompt):
            raise LimitError(f"the text is more than {self.name} can read at once; shorten it")
        return prompt
