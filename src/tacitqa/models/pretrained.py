"""Load a checkpoint with transformers."""

from typing import Any

import torch
import transformers

from tacitqa.errors import ModelError
from tacitqa.models.checkpoints import Checkpoint, first_line

_SAFELY = {"local_files_only": True, "trust_remote_code": False}


def load_pretrained(
    checkpoint: Checkpoint, auto_class: str, *, allow_new_head: bool = False, **options: Any
) -> tuple[Any, Any]:
    """The float32 model, as transformers' `auto_class` builds it, and its tokenizer.

    A checkpoint that lacks weights for the task is refused, unless it is about to be trained.
    """
    folder = checkpoint.folder()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **_SAFELY)
        model, report = getattr(transformers, auto_class).from_pretrained(
            folder,
            dtype=torch.float32,
            weights_only=True,
            output_loading_info=True,
            **_SAFELY,
            **options,
        )
    # Damaged files surface as a dozen unrelated types, some of them plain Exception.
    except Exception as error:
        raise ModelError(f"cannot load {checkpoint.name}: {first_line(error)}") from error
    untrained = [key for key in report["missing_keys"] if not key.startswith("pooler.")]
    if untrained and not allow_new_head:
        raise ModelError(
            f"{checkpoint.name} was not trained for this task: it has no {min(untrained)}"
        )
    return model.eval(), tokenizer
