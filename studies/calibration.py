"""Compare the three calibration scenarios with the mean of the companies that reported to 3GPP.

    python studies/calibration.py ../shared/reference/calibration/r1_165974.csv [--plot FILE.svg]

The plot needs matplotlib.
"""

import argparse

import numpy as np
import polars as pl

import ranloom

SCENARIOS = {
    "calibration-uma": "UMa-6GHz",
    "calibration-umi": "UMi-6GHz",
    "calibration-inh": "Indoor-6GHz",
}
LEVELS = {"coupling_gain_db": "coupling gain (dB)", "sinr_db": "geometry SINR (dB)"}
PERCENTILES = np.arange(5, 100, 5)
UES = 20_000


def plot(curves, path):
    from matplotlib import pyplot, rcParams

    rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
    for axis, (level, label) in zip(axes, LEVELS.items(), strict=True):
        for n, name in enumerate(SCENARIOS):
            drop, theirs = curves[name, level]
            percents = np.arange(1, 100)
            axis.plot(np.percentile(drop, percents), percents, color=f"C{n}", label=name)
            axis.plot(theirs, PERCENTILES, "o", color=f"C{n}", markersize=3.5, fillstyle="none")
        axis.set_xlabel(label)
        axis.grid(alpha=0.3)
    axes[0].set_ylabel("UEs below (%)")
    axes[1].legend(
        title="lines: ranloom; circles: 3GPP mean", loc="lower right", fontsize=8, title_fontsize=8
    )
    figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("reference")
    parser.add_argument("--plot")
    args = parser.parse_args()
    reference, curves = pl.read_csv(args.reference), {}
    for name, theirs in SCENARIOS.items():
        drop = ranloom.coverage(name, UES, seed=100).ues
        rows = reference.filter(
            pl.col("scenario") == theirs, pl.col("cdf_percent").is_in(PERCENTILES * 1.0)
        )
        for level in LEVELS:
            curves[name, level] = drop[level], rows[f"{level}_mean"].to_numpy()
            gap_db = np.abs(np.percentile(drop[level], PERCENTILES) - curves[name, level][1])
            print(f"{name} {level}: worst {gap_db.max():.2f} dB, mean {gap_db.mean():.2f} dB")
    if args.plot:
        plot(curves, args.plot)


if __name__ == "__main__":
    main()
