"""Keep your own model fresh: a linear one, on a stream whose level changes.

python examples/own_model.py
"""

import json
import tempfile

import numpy as np

import ranloom


class Linear:
    """Least squares on the last eight samples."""

    window = 8

    def train(self, lesson):
        rows = np.column_stack([lesson.windows, np.ones(len(lesson.windows))])
        root = np.sqrt(lesson.weights)
        *weights, bias = np.linalg.lstsq(rows * root[:, None], lesson.targets * root)[0]
        card = ranloom.Card(kind="linear", inputs={"window": self.window})
        return ranloom.Draft(card, {"weights.json": json.dumps([weights, bias]).encode()})

    def load(self, model):
        model.require("linear", {"window": self.window}, "Linear")
        weights, bias = json.loads(model.read("weights.json"))
        return lambda windows: windows @ weights + bias


def main():
    random = np.random.default_rng(0)
    samples = np.append(random.normal(10, 1, 500), random.normal(30, 1, 500))
    with (
        tempfile.TemporaryDirectory() as folder,
        ranloom.Upkeep(registry=ranloom.Registry(folder), period_s=0.25) as upkeep,
    ):
        stream = upkeep.stream("load", Linear())
        stream.push(samples)
        for event in upkeep.events:
            print(f"{event.time_s:7.2f} s  {event.step:9} {event.reason}")
        print(f"{stream.model.label} expects {stream.prediction.value:.1f}")


if __name__ == "__main__":
    main()
