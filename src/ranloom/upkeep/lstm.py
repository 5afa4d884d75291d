"""Paper 001's LSTM as a predictor. Only its training needs PyTorch."""

from typing import NamedTuple

import numpy as np

from ranloom.models.card import Card, Draft, Model
from ranloom.models.graph import Graph
from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.predictors import Lesson, Predict

KIND = "lstm predictor"
GRAPH, WEIGHTS = "predictor.onnx", "weights.safetensors"
LEAST_SPREAD = 1e-3


class Scale(NamedTuple):
    """Standardises values, on an axis that turns logarithmic above the `knee`.

    One network must serve eMBB and URLLC, whose rates are a hundred times apart.
    """

    knee: float
    centre: float = 0.0
    spread: float = 1.0

    @classmethod
    def of(cls, lesson: Lesson) -> "Scale":
        """Return the scale that suits a lesson."""
        knee = float(np.abs(lesson.targets[: lesson.new]).mean())
        knee = knee or float(np.abs(lesson.targets).mean()) or 1.0
        bent = cls(knee).apply(lesson.targets)
        centre = float(lesson.weights @ bent)
        return cls(
            knee, centre, max(float(lesson.weights @ (bent - centre) ** 2) ** 0.5, LEAST_SPREAD)
        )

    def apply(self, values: Floats) -> Floats:
        """Return values as the network sees them."""
        return np.asarray((np.arcsinh(values / self.knee) - self.centre) / self.spread)

    def undo(self, values: Floats) -> Floats:
        """Return the network's values in the stream's unit."""
        return np.asarray(self.knee * np.sinh(values.astype(float) * self.spread + self.centre))


class Lstm:
    """Three layers of 100 units over the paper's window of ten samples."""

    name, window = "lstm", 10

    def train(self, lesson: Lesson) -> Draft:
        """Train from the weights of the active version."""
        from ranloom.training.predictor import train

        scale = Scale.of(lesson)
        start = lesson.start.read(WEIGHTS) if lesson.start else None
        examples = scale.apply(lesson.windows), scale.apply(lesson.targets), lesson.weights
        graph, weights = train(*examples, start, lesson.seed)
        card = Card(kind=KIND, inputs={"window": self.window}, settings=scale._asdict())
        return Draft(card, {GRAPH: graph, WEIGHTS: weights})

    def load(self, model: Model) -> Predict:
        """Return a model as a function."""
        model.require(KIND, {"window": self.window}, "the predictor lstm")
        graph = Graph(model.read(GRAPH), f"model {model.label}")
        scale = Scale(**model.card.settings)
        return lambda windows: scale.undo(graph(scale.apply(windows))[0])
