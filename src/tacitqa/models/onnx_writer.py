"""Give a traced graph its weights, in float or int8, and save it.

Weights go one at a time into a file beside the graph. So there is no 2 GB limit and no second copy
in memory, and ONNX Runtime maps the file, reading only the embedding rows that a text uses.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, helper, numpy_helper

_RUNTIME = "com.microsoft"
_BLOCK = 128
_PAGE = 4096
# Narrower layers are task heads: they cost nothing and their errors go straight to the answer.
_NARROWEST_QUANTIZED = 16


def write_graph(
    traced: onnx.ModelProto, weights: Mapping[str, np.ndarray], precision: str, path: Path
) -> None:
    """`traced` takes each of `weights` that it uses as an input."""
    weights = dict(weights)
    nodes = list(traced.graph.node)
    if precision != "float32":
        nodes = _quantize_linear_layers(nodes, weights, precision)
    nodes = _needed(nodes, traced.graph.output[0].name)
    used = sorted({name for node in nodes for name in node.input if name in weights})
    with path.with_suffix(".weights").open("wb") as file:
        stored = [_store(name, weights[name], file) for name in used]
    inputs = [value for value in traced.graph.input if value.name not in weights]
    graph = helper.make_graph(nodes, path.stem, inputs, traced.graph.output, stored)
    versions = {_RUNTIME: 1} | {opset.domain: opset.version for opset in traced.opset_import}
    opsets = [helper.make_opsetid(domain, version) for domain, version in versions.items()]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=traced.ir_version), path)


def _quantize_linear_layers(
    nodes: list[NodeProto], weights: dict[str, np.ndarray], precision: str
) -> list[NodeProto]:
    """A linear layer is traced as Transpose, MatMul and perhaps Add; it becomes one node."""
    transposed = {
        node.output[0]: node.input[0]
        for node in nodes
        if node.op_type == "Transpose"
        and node.input[0] in weights
        and len(weights[node.input[0]]) >= _NARROWEST_QUANTIZED
    }
    products = {
        node.output[0]: node
        for node in nodes
        if node.op_type == "MatMul" and node.input[1] in transposed
    }
    result = []
    for node in nodes:
        if node.op_type == "Add" and node.input[0] in weights and node.input[1] in products:
            product, bias = products[node.input[1]], node.input[0]
        elif node.output[0] in products:
            product, bias = node, ""
        else:
            result.append(node)
            continue
        name = transposed[product.input[1]]
        outputs, inputs = weights[name].shape
        # A feed-forward block's second layer meets a few huge activations. With one scale for the
        # whole input they drown the rest; a scale for each block of each token is half as fast.
        fragile = precision == "int8-blocks" or (precision == "int8-mixed" and inputs > outputs)
        layer = _blockwise_layer if fragile else _int8_layer
        result.append(layer(product.input[0], name, bias, node.output[0], weights))
    return result


def _int8_layer(
    source: str, name: str, bias: str, output: str, weights: dict[str, np.ndarray]
) -> NodeProto:
    if f"{name}.int8" not in weights:
        # Seven bits: processors without VNNI add pairs of products in 16 bits, and would overflow.
        values, scales = _round(weights[name], 63)
        weights[f"{name}.int8"], weights[f"{name}.scale"] = values.T, scales.ravel()
    inputs = [source, f"{name}.int8", f"{name}.scale", "", bias]
    return helper.make_node("DynamicQuantizeMatMul", inputs, [output], domain=_RUNTIME)


def _blockwise_layer(
    source: str, name: str, bias: str, output: str, weights: dict[str, np.ndarray]
) -> NodeProto:
    rows, columns = weights[name].shape
    if f"{name}.int8" not in weights:
        blocks = np.pad(weights[name], [(0, 0), (0, -columns % _BLOCK)]).reshape(rows, -1, _BLOCK)
        values, scales = _round(blocks, 127)
        weights[f"{name}.int8"] = values.view(np.uint8) ^ 128
        weights[f"{name}.scale"] = scales[..., 0]
    inputs = [source, f"{name}.int8", f"{name}.scale", "", "", bias]
    shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
    return helper.make_node("MatMulNBits", inputs, [output], domain=_RUNTIME, **shape)


def _round(weight: np.ndarray, largest: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers up to `largest`, and the scale of each run along the last axis."""
    scales = np.maximum(np.abs(weight).max(-1, keepdims=True), 1e-12) / largest
    return np.rint(weight / scales).astype(np.int8), scales


def _needed(nodes: list[NodeProto], output: str) -> list[NodeProto]:
    wanted, kept = {output}, []
    for node in reversed(nodes):
        # A branch names its inputs only inside its own graphs.
        inner = [step for attribute in node.attribute for step in attribute.g.node]
        if wanted.intersection(node.output):
            wanted.update(name for step in (node, *inner) for name in step.input)
            kept.append(node)
    return kept[::-1]


def _store(name: str, array: np.ndarray, file: BinaryIO) -> TensorProto:
    if array.nbytes < _PAGE:
        return numpy_helper.from_array(array, name)
    offset = file.seek(-file.tell() % _PAGE, 1)
    file.write(np.ascontiguousarray(array).data)
    kind = helper.np_dtype_to_tensor_dtype(array.dtype)
    tensor = TensorProto(name=name, dims=array.shape, data_type=kind, data_location="EXTERNAL")
    place = {"location": Path(file.name).name, "offset": offset, "length": array.nbytes}
    for key, value in place.items():
        tensor.external_data.add(key=key, value=str(value))
    return tensor
