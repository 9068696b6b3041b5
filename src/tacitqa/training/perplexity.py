"""ComVE A with no training: GPT-2's perplexity, or BERT's pseudo-perplexity."""

from pathlib import Path

import torch

from tacitqa.models.checkpoints import find_checkpoint
from tacitqa.models.model import choose_device
from tacitqa.models.pretrained import load_pretrained
from tacitqa.training.job import Resources
from tacitqa.training.likelihood import LessLikely
from tacitqa.training.systems import MASKED, is_built_as

# BERT reads a statement once for each token, so its memory grows with the square of this.
_MAX_TOKENS = 64


class System(LessLikely):
    def __init__(self, model: str | Path, resources: Resources) -> None:
        self._masks = is_built_as(model, MASKED)
        auto_class = "AutoModelForMaskedLM" if self._masks else "AutoModelForCausalLM"
        network, self._tokenizer = load_pretrained(find_checkpoint(model), auto_class)
        self._network = network.to(choose_device(resources.device)).requires_grad_(False)

    def log_likelihood(self, statement: str) -> float:
        """The mean over its tokens, which is minus the logarithm of the perplexity."""
        # Whether the writer used a capital and a full stop would outweigh the meaning.
        text = statement[:1].upper() + statement[1:].rstrip(". ") + "."
        ids = self._tokenizer(
            text, add_special_tokens=self._masks, truncation=True, max_length=_MAX_TOKENS
        ).input_ids
        logits, targets = self._each_masked(ids) if self._masks else self._left_to_right(ids)
        return -torch.nn.functional.cross_entropy(logits, targets).item()

    def _left_to_right(self, tokens: list[int]) -> tuple[torch.Tensor, torch.Tensor]:
        start = self._tokenizer.bos_token_id or self._tokenizer.eos_token_id
        ids = torch.tensor([start, *tokens], device=self._network.device)
        return self._network(ids[None, :-1]).logits[0], ids[1:]

    def _each_masked(self, tokens: list[int]) -> tuple[torch.Tensor, torch.Tensor]:
        ids = torch.tensor(tokens, device=self._network.device)
        gaps = torch.eye(len(ids), dtype=torch.bool, device=ids.device)[1:-1]
        copies = torch.where(gaps, self._tokenizer.mask_token_id, ids)
        return self._network(copies).logits[gaps], ids[1:-1]
