"""Fits a twin to each TRACTOR run, and prints its errors on the last quarter, which it never saw.

python studies/fit_tractor.py [FOLDER]
"""

import argparse
from pathlib import Path

import numpy as np

from ranloom.experiments.fitting import fit
from ranloom.experiments.fitting.history import History
from ranloom.experiments.fitting.reading import read_stretches

USUAL_FOLDER = Path(__file__).parents[2] / "shared/data/tractor/kpm"
KPIS = ("throughput_mbps", "prb_use_percent", "cqi")
TARGET_PERCENT = 10


def print_errors(folders: list[Path]) -> None:
    print("| Run | KPI | Logged | Error, % | Given the traffic, % | Earlier mean, % |")
    print("|---|---|--:|--:|--:|--:|")
    met = np.zeros(3, dtype=int)
    for folder in folders:
        result = fit(folder)
        kinds = (
            result.error_percent,
            result.error_given_traffic_percent,
            result.baseline_error_percent,
        )
        for kpi in KPIS:
            errors = np.array([kind[kpi] for kind in kinds])
            met += errors <= TARGET_PERCENT
            shown = " | ".join(f"{error:.1f}" for error in errors)
            print(f"| {folder.name} | {kpi} | {result.logged[kpi]:.3g} | {shown} |")
    counts = " | ".join(f"{count} of {len(folders) * len(KPIS)}" for count in met)
    print(f"| all | within {TARGET_PERCENT}% | | {counts} |")


def total_mbps(history: History) -> np.ndarray:
    return np.nansum(history["throughput_mbps"], axis=1)


def other_forecasts_mbps(earlier: History) -> dict[str, float]:
    """Return other simple forecasts of the mean throughput to come."""
    total, rates = total_mbps(earlier), earlier["throughput_mbps"]
    age_s = earlier.time_s[-1] - earlier.time_s
    minutes = np.array_split(total, max(round(earlier.duration_s / 60), 1))
    means = np.array([minute.mean() for minute in minutes])
    slope, level = np.polyfit(np.arange(len(means)), means, 1)
    return {
        "last third": total[-len(total) // 3 :].mean(),
        "last minute": total[age_s < 60].mean(),
        "half-life 2 min": np.average(total, weights=0.5 ** (age_s / 120)),
        "median minute": float(np.median(means)),
        "linear trend": max(level + slope * (len(means) * 7 / 6 - 0.5), 0),
        "attached UEs": float(np.nansum(earlier.mean(rates)[earlier.active[-1]])),
    }


def print_remedies(folders: list[Path]) -> None:
    print(
        "\nError in throughput, %, of other forecasts; and the earlier stretch by thirds, Mbit/s\n"
    )
    for n, folder in enumerate(folders):
        log = read_stretches(folder, None, None)
        forecasts, logged = other_forecasts_mbps(log.earlier), total_mbps(log.later).mean()
        if not n:
            print(f"| Run | {' | '.join(forecasts)} | thirds |")
            print("|---|" + "--:|" * (len(forecasts) + 1))
        errors = " | ".join(f"{100 * abs(mbps / logged - 1):.0f}" for mbps in forecasts.values())
        thirds = ", ".join(f"{x.mean():.2g}" for x in np.array_split(total_mbps(log.earlier), 3))
        print(f"| {folder.name} | {errors} | {thirds} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=USUAL_FOLDER)
    runs = sorted(path for path in parser.parse_args().folder.iterdir() if path.is_dir())
    print_errors(runs)
    print_remedies(runs)
