"""The drift detectors."""

from functools import partial

import numpy as np
from scipy.signal import lfilter

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import saved
from benchmarks.inputs.logs import cell_log, noise
from benchmarks.tables import head, row
from benchmarks.timing import once

topic = Topic()

REFERENCE = 2000
WATCHED, BLOCK = 10_000, 1000


@topic.call("`drift`: eleven columns with a daily cycle", 10_000, "rows")
def _(rows):
    return partial(ranloom.drift, cell_log(rows), REFERENCE)


@topic.call("`drift`: 1,000 rows a cell, eleven columns", 5, "cells")
def _(cells):
    return partial(ranloom.drift, cell_log(1000, cells, 3600), 500)


@topic.command("`drift`: ten columns", 100_000, "rows")
def _(rows):
    return ["drift", saved(noise, rows, 10), "--reference", REFERENCE]


def watch(detector, samples, block):
    for first in range(0, len(samples), block):
        detector.update(samples[first : first + block])


def rate(label, samples, block, name="default"):
    ranloom.make_detector(name).fit(samples[:100, 0])  # loads its kernel or its library
    detector, watched = ranloom.make_detector(name), samples[REFERENCE:]
    fit_ms = 1e3 * once(detector.fit, samples[:REFERENCE]).cpu_s / samples.shape[1]
    row(
        label, f"{watched.size / once(watch, detector, watched, block).cpu_s:,.0f}", f"{fit_ms:.1f}"
    )


@topic.detail
def detectors():
    """A rate includes each refit that falls due."""
    streams = noise(REFERENCE + WATCHED, 1000).to_numpy(order="c")
    day = 3 * np.sin(np.arange(len(streams)) * 2 * np.pi / 288)[:, None]
    head("Case", "Samples per CPU second", "Fit, ms a stream")
    rate("1,000 independent streams, a row at a time", streams, 1)
    rate("the same in blocks of 1,000 rows", streams, BLOCK)
    rate("200 AR(1) streams, in blocks", lfilter([1], [1, -0.8], streams[:, :200], axis=0), BLOCK)
    rate("200 daily cycles, in blocks", streams[:, :200] + day, BLOCK)
    rate("one stream, a sample at a time", streams[:, :1], 1)
    for name in ("threshold", "lof", "vae", "gan"):
        rate(f"`{name}`, two streams in blocks", streams[:, :2], BLOCK, name)
