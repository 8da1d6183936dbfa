"""Writes a trained network as ONNX, with its weights in single bytes and the scaling of its picture built in."""

import io
import warnings

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

_OPSET = 18  # the first that scales smoothly
_FEWEST_PACKED = 4_000  # the first and last layers are small and sensitive, and keep their precision


def exported(network: torch.nn.Module) -> bytes:
    """It takes RGBA `pixels` of any size, and the height and width, as `size`, at which it is to see them."""
    with warnings.catch_warnings(action="ignore"), io.BytesIO() as file:
        example, axes = (torch.zeros(1, 3, 96, 80),), {"scaled": {2: "height", 3: "width"}}
        torch.onnx.export(
            network, example, file, input_names=["scaled"], dynamic_axes=axes, opset_version=_OPSET, dynamo=False
        )
        model = onnx.load_from_string(file.getvalue())
    graph = model.graph
    nodes = [*_scaling(graph), *_packing(graph), *graph.node]
    del graph.node[:], graph.input[:], graph.value_info[:]
    graph.node.extend(nodes)
    graph.input.append(helper.make_tensor_value_info("pixels", TensorProto.UINT8, ["rows", "columns", 4]))
    graph.input.append(helper.make_tensor_value_info("size", TensorProto.INT64, [2]))
    onnx.checker.check_model(model)
    content: bytes = model.SerializeToString()
    return content


def _scaling(graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    """In the network, so that a browser's own scaling, which varies, plays no part."""
    for name, values in {"zero": [0], "one": [1], "three": [3], "four": [4]}.items():
        graph.initializer.append(numpy_helper.from_array(np.array(values, np.int64), name))
    return [
        helper.make_node("Unsqueeze", ["pixels", "zero"], ["batch"]),
        helper.make_node("Concat", ["one", "size", "four"], ["shape"], axis=0),
        helper.make_node("Resize", ["batch", "", "", "shape"], ["small"], mode="linear", antialias=1),
        helper.make_node("Transpose", ["small"], ["planes"], perm=[0, 3, 1, 2]),
        helper.make_node("Slice", ["planes", "zero", "three", "one"], ["colours"]),
        helper.make_node("Cast", ["colours"], ["scaled"], to=TensorProto.FLOAT),
    ]


def _packing(graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    """Replaces each large weight by bytes and their scales. The runtime multiplies them out once, as it loads."""
    nodes = []
    for tensor in list(graph.initializer):
        if (weights := numpy_helper.to_array(tensor)).size >= _FEWEST_PACKED:
            name, axes = tensor.name, tuple(range(1, weights.ndim))
            scales = np.abs(weights).max(axes, keepdims=True) / 127 + np.float32(1e-12)
            tensor.CopyFrom(numpy_helper.from_array(np.round(weights / scales).astype(np.int8), f"{name}.bytes"))
            graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
            nodes.append(helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.whole"], to=TensorProto.FLOAT))
            nodes.append(helper.make_node("Mul", [f"{name}.whole", f"{name}.scales"], [name]))
    return nodes
