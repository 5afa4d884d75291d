"""Times the service classifier's learning and labelling, on generated flows.

python benchmarks/services.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

from ranloom import Registry, learn_services, predict_services

FEATURES = 23
MODES = 40
# the rows of a task, its classes, and the rows to label
CASES = ((2000, 2, 1000), (2000, 8, 100_000), (300_000, 2, 300_000))


def write_flows(path: Path, rows: int, classes: int) -> Path:
    """Write flows from overlapping modes, each of one class."""
    random = np.random.default_rng(0)
    centres, modes = random.normal(8, 0.7, (MODES, FEATURES)), random.integers(MODES, size=rows)
    frame = pl.DataFrame(random.lognormal(centres[modes]).round(2))
    frame.with_columns(service=modes % classes).write_csv(path)
    return path


def seconds(action, *arguments, **options) -> float:
    """Return how long a call takes."""
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def command(*arguments) -> None:
    """Run `ranloom services`."""
    words = [sys.executable, "-m", "ranloom", "services", *map(str, arguments)]
    subprocess.run(words, check=True, capture_output=True)


def main() -> None:
    """Run the benchmark."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RANLOOM_WORKSPACE"], folder = scratch, Path(scratch)
        for number, (rows, classes, labelled) in enumerate(CASES):
            model, task = f"case{number}", write_flows(folder / "task.csv", rows, classes)
            learn_s = seconds(learn_services, task, "service", model=model)
            fresh = write_flows(folder / "fresh.csv", labelled, classes)
            label_s = seconds(predict_services, fresh, folder / f"{model}.csv", model=model)
            size_mb = sum(map(len, Registry().get(model).draft().files.values())) / 1e6
            print(
                f"{rows:,} rows of {classes} classes: learned in {learn_s:.2f} s, {size_mb:.1f} MB;"
                f" {labelled:,} rows labelled in {label_s:.2f} s"
            )
        task = write_flows(folder / "task.csv", 2000, 2)
        learn_s = seconds(command, "learn", task, "--label", "service")
        label_s = seconds(command, "predict", task, "--out", folder / "out.csv")
        print(f"Command line, 2,000 rows: learn {learn_s:.2f} s, predict {label_s:.2f} s")


if __name__ == "__main__":
    main()
