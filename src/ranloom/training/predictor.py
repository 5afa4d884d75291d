"""Trains paper 001's throughput predictor: three LSTM layers of 100 units (its Table 2)."""

from dataclasses import replace

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from safetensors.torch import load

from ranloom.training.job import weights_of
from ranloom.training.networks import RecurrentEncoder
from ranloom.training.supervised import Schedule, fit

WIDTH, LAYERS = 100, 3
FIRST = Schedule(epochs=6, batch_size=32, learning_rate=3e-3)
AGAIN = replace(FIRST, epochs=3)
DRAWN = 640  # examples an epoch
# PyTorch orders an LSTM's gates input, forget, cell, output; ONNX input, output, forget, cell.
ONNX_GATES = [0, 3, 1, 2]

Array = NDArray[np.float64]


class Network(torch.nn.Module):
    """Maps [batch, time] to the next value, [batch]."""

    def __init__(self) -> None:
        super().__init__()
        self.encode = RecurrentEncoder("lstm", 1, WIDTH, LAYERS)
        self.head = torch.nn.Linear(WIDTH, 1)

    def forward(self, windows: torch.Tensor) -> torch.Tensor:
        following: torch.Tensor = self.head(self.encode(windows[..., None]))
        return following[:, 0]


def train(
    windows: Array, targets: Array, weights: Array, start: bytes | None, seed: int
) -> tuple[bytes, bytes]:
    """Fit standardised examples, drawn by weight. Return the ONNX graph and the safetensors."""
    torch.manual_seed(seed)
    network = Network()
    if start:
        network.load_state_dict(load(start))
    # Evenly spaced draws give each example its share, with none of a random draw's noise.
    rows = np.searchsorted(np.cumsum(weights) / weights.sum(), (np.arange(DRAWN) + 0.5) / DRAWN)
    fit(
        network,
        lambda seen, wanted: torch.nn.functional.mse_loss(network(seen), wanted),
        [array[rows].astype(np.float32) for array in (windows, targets)],
        schedule=replace(AGAIN if start else FIRST, seed=seed),
    )
    return graph_of(network), weights_of(network)


def graph_of(network: Network) -> bytes:
    """Write the network as ONNX. The general exporter takes four times as long as a retraining."""
    state = {name: tensor.numpy() for name, tensor in network.state_dict().items()}

    def gates(name: str) -> NDArray[np.float32]:
        stacked = state[f"encode.cells.{name}"]
        return np.asarray(stacked.reshape(4, -1)[ONNX_GATES].reshape(1, *stacked.shape))

    arrays = {"head": state["head.weight"][0], "bias": state["head.bias"]}
    layers = ""
    for n in range(LAYERS):
        arrays[f"w{n}"], arrays[f"r{n}"] = gates(f"weight_ih_l{n}"), gates(f"weight_hh_l{n}")
        arrays[f"b{n}"] = np.hstack([gates(f"bias_ih_l{n}"), gates(f"bias_hh_l{n}")])
        layers += f"""
            y{n}, h{n} = LSTM <hidden_size = {WIDTH}> (x{n}, w{n}, r{n}, b{n})
            x{n + 1} = Squeeze <axes = [1]> (y{n})"""
    model = onnx.parser.parse_model(f"""
        <ir_version: 7, opset_import: ["": 12]>
        predictor (float[rows, time] windows) => (float[rows] following) {{
            steps = Transpose (windows)
            x0 = Unsqueeze <axes = [2]> (steps) {layers}
            last = Squeeze <axes = [0]> (h{LAYERS - 1})
            product = MatMul (last, head)
            following = Add (product, bias)
        }}""")
    model.graph.initializer.extend(onnx.numpy_helper.from_array(a, n) for n, a in arrays.items())
    return bytes(model.SerializeToString())
