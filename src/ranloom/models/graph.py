"""Runs an ONNX graph."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ranloom.models.card import ModelError

_DTYPES = {"float": np.float32, "double": np.float64}


class Graph:
    """A network as a function of arrays. It runs on the caller's thread, and holds no state."""

    def __init__(self, content: bytes, name: str = "the model") -> None:
        import onnxruntime  # a tenth of a second, which apps with no model need not pay

        options = onnxruntime.SessionOptions()
        # These graphs are small: a pool's threads would only spin beside the twin.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._runtime = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no other base
            raise ModelError(f"{name} is not an ONNX model that can be run: {error}") from None
        self.content, self.name = content, name
        self.input_shapes: dict[str, list[int | str | None]] = {}
        self._dtypes = {}
        for entry in self._runtime.get_inputs():
            kind = entry.type.removeprefix("tensor(").removesuffix(")")
            self.input_shapes[entry.name] = entry.shape
            self._dtypes[entry.name] = _DTYPES.get(kind, kind)

    def __call__(self, *inputs: ArrayLike) -> list[NDArray[Any]]:
        """Return every output, for the inputs in the graph's order."""
        pairs = zip(self._dtypes.items(), inputs, strict=True)
        feed = {name: np.asarray(values, dtype) for (name, dtype), values in pairs}
        outputs: list[NDArray[Any]] = self._runtime.run(None, feed)
        return outputs

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[bytes, str]]:
        return type(self), (self.content, self.name)
