"""Scores the forecasters on real logs, against ridge regression on 16 lags.

python studies/forecasting.py ../shared/data [--networks]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.linear_model import Ridge

import ranloom
from ranloom.forecasting.fitting import MODELS, NETWORKS
from ranloom.telemetry.series import read_series

LAGS = 16
SITES = ("ElBorn", "LesCorts")
FEWEST_TRACTOR_ROWS = 4000


def barcelona(data: Path, site: str) -> tuple[pl.DataFrame, int]:
    """Return a site's training file followed by its test file, and the length of the latter."""
    parts = [pl.read_csv(data / "barcelona" / f"{site}{end}.csv") for end in ("", "_test")]
    return pl.concat(parts, how="vertical_relaxed"), parts[1].height


def other_logs(data: Path) -> Iterator[tuple[str, object, str, int, tuple[int, ...]]]:
    """Yield a name, a log, a column, the rows to test on, and the horizons."""
    for site in SITES:
        log, rows = barcelona(data, site)
        yield f"{site}, up", log, "up", rows, (1, 30)
    for path in sorted((data / "tractor" / "kpm").glob("*/*_metrics.csv")):
        rows = len(read_series(path, ["throughput_mbps"]).series[0].time_s)
        if rows >= FEWEST_TRACTOR_ROWS:
            name = f"TRACTOR {path.parent.name}, UE {path.stem[11:13]}"
            yield name, path, "throughput_mbps", rows // 5, (1, 30)
    yield "ITU, load of 148 cells", data / "itu_energy" / "CLdata.csv", "load", 24, (1, 12)


def ridge_mse(log: object, column: str, tested: pl.DataFrame, horizon: int) -> float:
    """Return the error of one ridge regression, fitted to all earlier rows, on the tested ones."""
    x, y, held = [], [], []
    for one in read_series(log, [column]).series:
        values = pl.Series(one.values[:, 0], nan_to_null=True).forward_fill().backward_fill()
        padded = np.pad(values.to_numpy(), (LAGS - 1, 0), "edge")
        x.append(sliding_window_view(padded, LAGS)[:-horizon])
        y.append(one.values[horizon:, 0])
        rows = (tested["id"] == one.id).sum() if "id" in tested.columns else tested.height
        held.append(np.arange(len(y[-1]))[::-1] < rows)
    x, y, held = map(np.concatenate, (x, y, held))
    known, scale = ~np.isnan(y), np.nanstd(y[~held])
    model = Ridge().fit(x[known & ~held] / scale, y[known & ~held])
    return float(np.nanmean((model.predict(x[held] / scale) - y[held]) ** 2))


def score(log: object, column: str, rows: int, horizon: int, model: str) -> str:
    """Return a backtest's squared error over ridge regression's, and its coverage."""
    result = ranloom.forecast(log, column, horizon, backtest=rows, model=model)
    ratio = result.scores["rmse"] ** 2 / ridge_mse(log, column, result.frame, horizon)
    return f"{ratio:.3f} ({result.scores['coverage_percent']:.1f}%)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--networks", action="store_true", help="only the five neural models")
    arguments = parser.parse_args()
    cases = [(site, horizon) for site in SITES for horizon in (1, 30)]
    print("| Model |", *(f"{site}, {horizon} ahead |" for site, horizon in cases))
    for model in (name for name in MODELS if (name in NETWORKS) == arguments.networks):
        logs = [(barcelona(arguments.data, site), horizon) for site, horizon in cases]
        cells = [score(log, "down", rows, horizon, model) for (log, rows), horizon in logs]
        print(f"| `{model}` |", *(f"{cell} |" for cell in cells), flush=True)
    if arguments.networks:
        return
    print("\n| Log | Horizons | auto, near | auto, far | persistence, near | persistence, far |")
    for name, log, column, rows, horizons in other_logs(arguments.data):
        cells = [score(log, column, rows, h, m) for m in ("auto", "persistence") for h in horizons]
        print(f"| {name} | {horizons[0]}, {horizons[1]} |", *(f"{c} |" for c in cells), flush=True)


if __name__ == "__main__":
    main()
