"""Time the drift detectors, through the library and the command line.

python benchmarks/drift.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from scipy.signal import lfilter

from ranloom.upkeep.detectors import make_detector

REFERENCE = 2000


def timed(label, samples, block, name="default"):
    """The rate includes each refit that falls due."""
    started = time.process_time()
    detector = make_detector(name).fit(samples[:REFERENCE])
    fitted = time.process_time()
    for first in range(REFERENCE, len(samples), block):
        detector.update(samples[first : first + block])
    rate = samples[REFERENCE:].size / (time.process_time() - fitted)
    fit_ms = (fitted - started) / samples.shape[1] * 1e3
    print(f"| {label} | {rate:,.0f} | {fit_ms:.1f} |", flush=True)


def command(rng, rows, columns):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log.csv"
        pl.DataFrame(rng.normal(size=(rows, columns))).write_csv(path, float_precision=4)
        started = time.perf_counter()
        arguments = ["-m", "ranloom", "drift", path, "--reference", str(REFERENCE), "--json"]
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    print(f"ranloom drift, {rows:,} rows × {columns}: {time.perf_counter() - started:.2f} s")


def main():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(REFERENCE + 10_000, 1000))
    make_detector().fit(noise[:100, 0])  # loads the compiled kernel
    print("| Case | Samples per CPU second | Fit, ms a stream |\n|---|--:|--:|")
    timed("1,000 independent streams, a row at a time", noise, 1)
    timed("the same in blocks of 1,000 rows", noise, 1000)
    timed("200 AR(1) streams, in blocks", lfilter([1], [1, -0.8], noise[:, :200], axis=0), 1000)
    day = 3 * np.sin(np.arange(len(noise)) * 2 * np.pi / 288)[:, None]
    timed("200 daily cycles, in blocks", noise[:, :200] + day, 1000)
    timed("one stream, a sample at a time", noise[:, :1], 1)
    for name in ("threshold", "lof", "vae", "gan"):
        make_detector(name).fit(noise[:100, 0])  # loads its library
        timed(f"`{name}`, two streams in blocks", noise[:, :2], 1000, name)
    command(rng, 5000, 1)
    command(rng, 1_000_000, 10)


if __name__ == "__main__":
    main()
