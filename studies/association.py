"""User association on `hotspot`, in the views of the IQRA paper, and the limits of any gain.

python studies/association.py [--out association.html]

The shipped models run here. `ranloom benchmark association` has all trainings, and DRLUA.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from running import run

import ranloom
from ranloom.apps.loading import load_apps
from ranloom.charts.figures import axis, colours, figure, line
from ranloom.charts.page import plot, write_page
from ranloom.experiments.batches import copies_of
from ranloom.experiments.benchmarking import at_load, measure
from ranloom.experiments.playing import Play
from ranloom.experiments.tasks import TEST_SEEDS, find_task
from ranloom.network.merging import merge

TASK = find_task("association")
METHODS = {"max-SNR": "none"} | {
    name: name
    for name in ("association.iqra", "association.liqra", "association.rule", "association.ppo")
}
SEEDS, SECONDS, SAMPLE_S = TEST_SEEDS[:10], 4, 0.2
# Each slice is shown at the load at which its target is set.
VIEWS = {"embb": (1.5, "throughput_mbps", "Mbit/s"), "urllc": (1.0, "delay_ms", "ms")}
PER_USER = {
    "throughput_mbps": ("throughput", "Mbit/s"),
    "delay_ms": ("delay", "ms"),
    "packet_loss_percent": ("packet loss", "%"),
    "bler_percent": ("block errors", "%"),
}
SMOOTHED = 5  # of a curve's 50 points
HALF_SLOTS = {"carriers.n258.parts": [{"scs_khz": 15, "symbols": 7}]}
LIMITS = [
    (1.0, "none", {}),
    (1.0, "association", {}),
    (1.0, "association,slicing", {}),
    (1.0, "association", {"radio.scheduler": "delay_aware"}),
    (1.0, "none", {"slices.embb.downlink.rate_mbps": 0.01}),
    (1.0, "association", HALF_SLOTS),
    *((load, apps, {}) for load in (1.5, 2.0, 3.0) for apps in ("none", "association")),
]


def world(load, changes=()):
    return ranloom.load_scenario(at_load(TASK, load), changes, duration_s=SECONDS)


def convergence():
    """Print where each learner's smoothed mean reward first covers 90% of its rise."""
    curves, cards = TASK.read("curves"), []
    for (method,), rows in curves.group_by("method", maintain_order=True):
        smooth = pl.col("reward").rolling_mean(SMOOTHED).over("training")
        rows = rows.with_columns(smooth).drop_nulls()
        steps, reward = rows.group_by("step").agg(pl.mean("reward")).sort("step").to_numpy().T
        first, last = reward[0], reward[-len(reward) // 5 :].mean()
        risen = steps[np.argmax(reward >= first + 0.9 * (last - first))]
        clear = last - first > 2 * reward[len(reward) // 2 :].std()
        when = f"90% of the rise by {risen:,.0f}" if clear else "no rise beyond the noise"
        print(f"{method}: reward {first:.3f} → {last:.3f} in {steps[-1]:,.0f} decisions, {when}")
        runs = {
            f"training {n}": run for (n,), run in rows.group_by("training", maintain_order=True)
        }
        traces = [line(n, runs[n]["step"], runs[n]["reward"], c) for n, c in colours(runs).items()]
        drawn = figure(traces, xaxis=axis("decisions"), yaxis=axis("reward", rangemode="normal"))
        cards.append(plot(method, "While it explores, at random loads.", drawn))
    return cards


def reports_of(apps, load):
    """Return, for each seed, a report for each `SAMPLE_S`."""
    runs = []
    for seed in SEEDS:
        play = Play(ranloom.make_twin(world(load), seed=seed), load_apps(apps))
        steps = list(play.steps(SECONDS, SAMPLE_S))
        sample = np.ceil([step.time_s / SAMPLE_S - 1e-6 for step in steps])
        runs.append(
            [merge([steps[n] for n in np.flatnonzero(sample == s)]) for s in np.unique(sample)]
        )
    return runs


def distributions(runs):
    """Print and draw each slice's throughput and delay over short stretches."""
    cards, rows = [], []
    for name, (load, *_) in VIEWS.items():
        for _, metric, unit in VIEWS.values():
            traces = []
            for method, colour in colours(METHODS).items():
                values = [r.slice.by_id(metric)[name] for run in runs[method, load] for r in run]
                percents = np.arange(101)
                quantiles = np.nanpercentile(values, percents)
                traces.append(line(method, quantiles, percents, colour))
                rows.append((name, load, metric, method, *quantiles[[5, 50, 95]]))
            drawn = figure(
                traces, xaxis=axis(unit, rangemode="normal"), yaxis=axis("% at or below")
            )
            title = f"{name} {metric.partition('_')[0]} at load {load:g}"
            cards.append(plot(title, f"The whole slice, over each {SAMPLE_S:g} s.", drawn))
    print(pl.DataFrame(rows, ["slice", "load", "of", "method", "p5", "p50", "p95"], orient="row"))
    return cards


def per_user(runs):
    """Print and draw each UE's figures at medium load. A UE of each seed is one user."""
    cards, rows, slices = [], [], world(1.0).slices
    wholes = {method: [merge(run).flow for run in runs[method, 1.0]] for method in METHODS}
    for index, name in enumerate(slices):
        users = {
            method: {
                metric: np.concatenate([t[metric][t["slice_index"] == index] for t in tables])
                for metric in PER_USER
            }
            for method, tables in wholes.items()
        }
        for method, of in users.items():
            met = of["throughput_mbps"] >= slices[name].min_throughput_mbps
            met &= of["delay_ms"] <= slices[name].deadline_ms
            ends = [
                f"{np.median(v):.3g} / {(np.min if m == 'throughput_mbps' else np.max)(v):.3g}"
                for m, v in of.items()
            ]
            rows.append((name, method, *ends, 100 * met.mean()))
        for metric, (title, unit) in PER_USER.items():
            traces = [
                line(method, np.arange(len(met)) + 1, np.sort(users[method][metric]), colour)
                for method, colour in colours(METHODS).items()
            ]
            drawn = figure(
                traces, xaxis=axis("users, in order"), yaxis=axis(unit, rangemode="nonnegative")
            )
            cards.append(plot(f"{name}: {title}", "At load 1.", drawn))
    print("The median and the worst user, and the share that meet both QoS targets on average:")
    print(pl.DataFrame(rows, ["slice", "method", *PER_USER, "met_percent"], orient="row"))
    return cards


def limits():
    """Print what other knobs, an empty network, shorter slots and more load would give."""
    plays = {
        f"{load:g}, {apps} {changes or ''}": [(world(load, changes), copies_of(load_apps(apps)))]
        for load, apps, changes in LIMITS
    }
    scores = measure(TASK, plays, SEEDS, 1)
    print(scores.group_by("method", maintain_order=True).agg(pl.mean(*TASK.measures[:6])))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("association.html"))
    out = parser.parse_args().out
    loads = [load for load, *_ in VIEWS.values()]
    runs = {
        (name, load): reports_of(apps, load) for name, apps in METHODS.items() for load in loads
    }
    sections = {
        "Convergence": convergence(),
        "Distributions": distributions(runs),
        "Users": per_user(runs),
    }
    facts = {"Scenario": TASK.scenario, "Runs": f"{len(SEEDS)} seeds of {SECONDS} s"}
    write_page(out, "Study", "User association", facts=facts, sections=sections)
    limits()
    print(f"wrote {out}")


if __name__ == "__main__":
    with pl.Config(tbl_rows=-1, tbl_width_chars=190, fmt_str_lengths=90, float_precision=2):
        run(main)
