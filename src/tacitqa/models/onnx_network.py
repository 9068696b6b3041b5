"""A converted model, run on the CPU by ONNX Runtime."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from tacitqa.models.head import Head, Inputs
from tacitqa.parallel import core_count

_ERRORS_ONLY = 3


class OnnxNetwork:
    """Each sequence runs alone and unpadded, so its result never depends on its batch."""

    def __init__(self, folder: Path, head: Head) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # "</s>" in someone's text is text.
        self.tokenizer.encode_special_tokens = True
        self.config = json.loads((folder / "config.json").read_bytes())
        self.precision: str = self.config["precision"]
        options = onnxruntime.SessionOptions()
        # One run on each core beats one run on all of them, unless the model is very large.
        options.intra_op_num_threads = core_count() if head.uses_every_core else 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False
        options.log_severity_level = _ERRORS_ONLY
        self._sessions = {
            graph.stem: onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            for graph in folder.glob("*.onnx")
        }

    def run(self, part: str, batch: Sequence[Inputs]) -> list[np.ndarray]:
        session = self._sessions[part]
        return [
            session.run(None, {name: array[None] for name, array in inputs.items()})[0][0]
            for inputs in batch
        ]
