"""Times the default forecaster on generated logs, in CPU seconds.

python benchmarks/forecasting.py
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

import ranloom
from ranloom.apps.forecast import Forecast

OTHER_COLUMNS = 10
LIVE_STEPS = 50


def log(rows: int, cells: int, period_s: int) -> pl.DataFrame:
    """Return cells with a daily cycle, and other columns that follow their load."""
    random = np.random.default_rng(0)
    time_s = 1_700_000_000 + period_s * np.repeat(np.arange(rows), cells)
    load = (2 + np.sin(2 * np.pi * time_s / 86_400)) * random.lognormal(0, 0.2, len(time_s))
    others = {f"kpi_{n}": load + random.normal(size=len(load)) for n in range(OTHER_COLUMNS)}
    cell = np.tile(np.arange(cells), rows)
    return pl.DataFrame({"timestamp": time_s, "cell": cell, "throughput_mbps": load, **others})


def through_the_command(path: Path, *flags: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = ["forecast", path, "--column", "throughput_mbps", "--out", path.with_name("out.csv")]
    command = [sys.executable, "-m", "ranloom", *map(str, (*words, "--overwrite", *flags))]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def live_step_ms(folder: Path) -> float:
    """Return the app's time for one report of `hetnet`, once it has some history."""
    saved = ranloom.forecast(log(500, 2, 1), "throughput_mbps", 5, inputs=[])
    saved.save(folder / "model")
    app, twin = Forecast(ranloom.open_model(folder / "model")), ranloom.make_twin("hetnet")
    ranloom.Ric(twin, [app])
    report = twin.advance(1.0)
    for _ in range(LIVE_STEPS):
        app.step(report)
    began = time.process_time()
    for _ in range(LIVE_STEPS):
        app.step(report)
    return 1e3 * (time.process_time() - began) / LIVE_STEPS


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.csv")
        for name, shape, flags in (
            ("500 rows, the next one", (500, 1, 3600), ()),
            ("20,000 rows, the next 30", (20_000, 1, 120), ("--horizon", 30)),
            (
                "20,000 rows, backtest of 4,000",
                (20_000, 1, 120),
                ("--horizon", 30, "--backtest", 4000),
            ),
            ("500 cells of 168 rows, backtest of 24", (168, 500, 3600), ("--backtest", 24)),
        ):
            log(*shape).write_csv(path)
            print(f"| {name} | {through_the_command(path, *flags):.1f} s |", flush=True)
        print(f"| the rApp on hetnet, 5 ahead, a step | {live_step_ms(Path(folder)):.0f} ms |")


if __name__ == "__main__":
    main()
