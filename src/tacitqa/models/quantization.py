"""Rewrite a traced graph's linear layers to multiply in int8."""

from collections.abc import Iterator, Mapping

import numpy as np
from onnx import NodeProto, helper

RUNTIME_DOMAIN = "com.microsoft"
_BLOCK = 128
# Narrower layers are task heads: they cost nothing and their errors go straight to the answer.
_NARROWEST = 16


class Quantizer:
    """`weights` gains the new tensors.

    `peaks` has, under the name of a layer's weight, the largest value seen in each input channel.
    """

    def __init__(
        self, weights: dict[str, np.ndarray], peaks: Mapping[str, np.ndarray], precision: str
    ) -> None:
        self._weights, self._peaks, self._precision = weights, peaks, precision

    def rewrite(self, nodes: list[NodeProto]) -> Iterator[NodeProto]:
        """A linear layer is traced as Transpose, MatMul and perhaps Add, and becomes one node."""
        transposed = {
            node.output[0]: node.input[0]
            for node in nodes
            if node.op_type == "Transpose"
            and node.input[0] in self._peaks
            and len(self._weights[node.input[0]]) >= _NARROWEST
        }
        products = {
            node.output[0]: (node.input[0], transposed[node.input[1]])
            for node in nodes
            if node.op_type == "MatMul" and node.input[1] in transposed
        }
        for node in nodes:
            output = node.output[0]
            if output in products:
                yield from self._layer(*products[output], "", output)
            elif (
                node.op_type == "Add"
                and node.input[0] in self._weights
                and node.input[1] in products
            ):
                yield from self._layer(*products[node.input[1]], node.input[0], output)
            else:
                yield node

    def _layer(self, source: str, name: str, bias: str, output: str) -> Iterator[NodeProto]:
        rows, columns = self._weights[name].shape
        # A feed-forward block's second layer can meet huge activations in any channel. One scale
        # for the whole input then drowns the rest; one for each block of a token is half as fast.
        in_blocks = self._precision == "int8-blocks" or (
            self._precision == "int8-mixed" and columns > rows
        )
        values, scales, damping = f"{name}.int8", f"{name}.scale", f"{name}.damping"
        if values not in self._weights:
            weight = self._weights[name]
            if (excess := _excess(self._peaks[name])) is not None:
                weight, self._weights[damping] = weight * excess, 1 / excess
            rounded = _round_blocks(weight) if in_blocks else _round_rows(weight)
            self._weights[values], self._weights[scales] = rounded
        if damping in self._weights:
            yield helper.make_node("Mul", [source, damping], [source := f"{output}.damped"])
        if in_blocks:
            inputs = [source, values, scales, "", "", bias]
            shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
            yield helper.make_node("MatMulNBits", inputs, [output], domain=RUNTIME_DOMAIN, **shape)
        else:
            inputs = [source, values, scales, "", bias]
            yield helper.make_node("DynamicQuantizeMatMul", inputs, [output], domain=RUNTIME_DOMAIN)


def _excess(peaks: np.ndarray) -> np.ndarray | None:
    """The factors to move from a layer's loud input channels into its weights, if it has any.

    A few channels of a transformer run twenty times higher than the rest and would take most of
    int8's range. The square root shares that burden between input and weights, as SmoothQuant does.
    """
    loudness = peaks / max(np.percentile(peaks, 95), 1e-6)
    return np.sqrt(np.maximum(loudness, 1), dtype=np.float32) if loudness.max() > 3.5 else None


def _round_rows(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # Seven bits: processors without VNNI add pairs of products in 16 bits, and would overflow.
    values, scales = _round(weight, 63)
    return values.T, scales


def _round_blocks(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = weight.shape
    blocks = np.pad(weight, [(0, 0), (0, -columns % _BLOCK)]).reshape(rows, -1, _BLOCK)
    values, scales = _round(blocks, 127)
    return values.view(np.uint8) ^ 128, scales


def _round(weight: np.ndarray, largest: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers up to `largest`, and the scale of each run along the last axis."""
    scales = np.maximum(np.abs(weight).max(-1), 1e-12) / largest
    return np.rint(weight / scales[..., None]).astype(np.int8), scales
