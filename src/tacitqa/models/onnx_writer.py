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

from tacitqa.models.quantization import RUNTIME_DOMAIN, Quantizer

_PAGE = 4096


def write_graph(
    traced: onnx.ModelProto,
    weights: Mapping[str, np.ndarray],
    peaks: Mapping[str, np.ndarray],
    precision: str,
    path: Path,
) -> None:
    """`traced` takes each of `weights` that it uses as an input."""
    weights = dict(weights)
    # The exporter defines a weight that equals another as a copy of it.
    nodes = [node for node in traced.graph.node if node.output[0] not in weights]
    if precision != "float32":
        nodes = list(Quantizer(weights, peaks, precision).rewrite(nodes))
    nodes = _needed(nodes, traced.graph.output[0].name)
    used = sorted({name for node in nodes for name in node.input if name in weights})
    with path.with_suffix(".weights").open("wb") as file:
        stored = [_store(name, weights[name], file) for name in used]
    inputs = [value for value in traced.graph.input if value.name not in weights]
    graph = helper.make_graph(nodes, path.stem, inputs, traced.graph.output, stored)
    versions = {RUNTIME_DOMAIN: 1} | {opset.domain: opset.version for opset in traced.opset_import}
    opsets = [helper.make_opsetid(domain, version) for domain, version in versions.items()]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=traced.ir_version), path)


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
