"""Turns a network into ONNX, and proves that the two agree."""

import logging
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import ArrayLike
from onnx_ir.passes.common import ClearMetadataAndDocStringPass

from ranloom.models.card import ModelError
from ranloom.models.graph import Graph

TOLERANCE = 1e-3  # of an output's largest value
# The exporter takes a size of 1 for a constant, so it traces a few rows.
TRACED_ROWS = 3


def to_onnx(
    module: torch.nn.Module,
    examples: Mapping[str, ArrayLike],
    outputs: Sequence[str] = ("output",),
    same_rows: bool = True,
) -> bytes:
    """Export a module whose inputs have a first axis of free length: one for all, if `same_rows`.

    `examples` holds real inputs by name, in the module's order. The export must give the module's
    outputs on all of them at once, and on the first alone.
    """
    module.cpu().eval()
    tensors = [torch.as_tensor(np.asarray(values)) for values in examples.values()]
    traced = tuple(tensor[torch.arange(TRACED_ROWS) % len(tensor)] for tensor in tensors)
    with _quietly():
        program = torch.onnx.export(
            module,
            traced,
            input_names=list(examples),
            output_names=list(outputs),
            dynamic_shapes=tuple({0: "rows" if same_rows else name} for name in examples),
            verbose=False,
        )
    assert program is not None
    ClearMetadataAndDocStringPass()(program.model)  # stack traces, with this machine's paths
    graph = Graph(program.model_proto.SerializeToString(), "the export")
    for inputs in (tensors, [tensor[:1] for tensor in tensors]):
        _check(module, graph, inputs, outputs)
    return graph.content


def _check(
    module: torch.nn.Module, graph: Graph, inputs: list[torch.Tensor], names: Sequence[str]
) -> None:
    with torch.no_grad():
        expected = module(*inputs)
    expected = [expected] if isinstance(expected, torch.Tensor) else expected
    for name, wanted, got in zip(names, expected, graph(*inputs), strict=True):
        if wanted.shape != got.shape:
            raise ModelError(f"the export's '{name}' has shape {got.shape}, not {wanted.shape}")
        error = np.abs(wanted.numpy() - got).max()
        if not error <= TOLERANCE * max(float(wanted.abs().max()), 1.0):
            raise ModelError(f"the export's '{name}' differs from the trained model's by {error:g}")


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter warns of its own insides, which a user can do nothing about."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
