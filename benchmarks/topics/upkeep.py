"""Keeping a stream's model fresh."""

from contextlib import contextmanager

import numpy as np

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import SEED
from benchmarks.serving import until
from benchmarks.tables import duration, head, row
from benchmarks.timing import once

topic = Topic()

RANDOM = np.random.default_rng(SEED)
ALONE, BLOCK = 300, 5000


def outlast(upkeep, stream, state):
    def is_over():
        upkeep.poll()
        return stream.state != state

    until(is_over, 0.005)


@contextmanager
def steady():
    with ranloom.Upkeep(ranloom.Plan("linear")) as upkeep:
        stream = upkeep.stream("steady")
        stream.push(RANDOM.normal(10, 1, 200))
        outlast(upkeep, stream, "learning")
        yield stream


@topic.call("a push to a stream with a `linear` model", 500, "samples")
def _(count):
    stream = topic.kept(steady)
    return lambda: stream.push(RANDOM.normal(10, 1, count))


@topic.command("`run colosseum --upkeep`", slow=True)
def _(_):
    return ["run", "colosseum", "--upkeep"]


@topic.detail
def predictors():
    steps = (
        "The first training, with the worker's start",
        "A sample",
        "In a block",
        "A retraining",
    )
    head("Predictor", *steps)
    for predictor in ("lstm", "linear"):
        with ranloom.Upkeep(ranloom.Plan(predictor)) as upkeep:
            stream = upkeep.stream(predictor)
            stream.push(RANDOM.normal(10, 1, 200))
            first_s = once(outlast, upkeep, stream, "learning").wall_s
            one_s = np.mean([once(stream.push, x).wall_s for x in RANDOM.normal(10, 1, ALONE)])
            many_s = once(stream.push, RANDOM.normal(10, 1, BLOCK)).wall_s / BLOCK
            stream.push(RANDOM.normal(100, 1, 64))
            again_s = once(outlast, upkeep, stream, "training").wall_s
        row(f"`{predictor}`", *map(duration, (first_s, one_s, many_s, again_s)))
