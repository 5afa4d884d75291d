"""The comparisons of "An architecture and performance evaluation framework for artificial
intelligence solutions in beyond 5G radio access networks".

python studies/placement.py loads [--trainings 3] | distance | latent | equal
python studies/placement.py sites ../shared/data

Cases run side by side, on this machine's cores or with `--ray ADDRESS` on a cluster's.

The paper's table of parameters is missing. Ours are the scenario `relay`, a decision every 10 ms,
and information values of 1, 2 and 3 in turn.
"""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from running import run

import ranloom
from ranloom.experiments.pool import each
from ranloom.placement.result import gain_of
from ranloom.placement.topology import Topology, default_topology

SEEDS, TEN_SEEDS = range(2000, 2020), range(2000, 2010)
LOADS, CONGESTED = (0.5, 1, 1.5), {"traffic.load": 1.5}
DELAYS_MS, LATENTS = (0, 1, 5, 20, 50), (1, 4, 16)
SITES = ("ElBorn", "LesCorts")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def interval(gain):
    return f"{gain['gain_percent']:.1f} ± {gain['ci95'][1] - gain['gain_percent']:.1f}"


def cases(call, entries):
    """Return a result for each entry. Most of the work is Python, so each gets a process."""
    return each(partial(in_own_workspace, call), list(entries), processes=True)


def in_own_workspace(call, entry):
    """No case may meet the models of another, or the user's."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RANLOOM_WORKSPACE"] = folder
        return call(entry)


def at_each_load(seed):
    """Seed 0 made the shipped models."""
    if seed:
        trained = ranloom.compare_placements(train=True, seed=seed, seeds=[0], seconds=0.1)
        for figures in trained.architectures.values():
            ranloom.Registry().promote(figures["model"])
    return [ranloom.compare_placements(seeds=SEEDS, changes={"traffic.load": x}) for x in LOADS]


def loads(arguments):
    """Each twin's age is averaged over the trainings, and then paired with the baseline's."""
    trainings = cases(at_each_load, range(arguments.trainings))
    first = trainings[0]

    def figures(name, load):
        return [(t[load].baselines | t[load].architectures)[name] for t in trainings]

    def against(name, other, load):
        ours, theirs = ([f["instances"] for f in figures(n, load)] for n in (name, other))
        return interval(gain_of(np.mean(ours, axis=0), np.mean(theirs, axis=0), -1))

    row("", *LOADS, "each training", "over oldest first", "over the rule", "lost, in time", "kB/s")
    row("ceiling", *(f"{result.ceiling_percent:.1f}" for result in first))
    for name in first[0].baselines | first[0].architectures:
        heavy = figures(name, -1)
        row(
            name,
            *(against(name, first[0].reference, load) for load in range(len(LOADS))),
            ", ".join(f"{f['gain_percent']:.1f}" for f in heavy),
            *(against(name, rival, -1) for rival in ("oldest first", "tuned rule")),
            ", ".join(
                f"{np.mean([f['kpi'][key] for f in heavy]):.1f}%"
                for key in ("packet_loss_percent", "sla_met_percent")
            ),
            f"{heavy[0].get('signalling_kb_per_s', 0):.2f}",
        )
    for load, result in zip(LOADS, first, strict=True):
        ages_ms = result.baselines[result.reference]["kpi"]["max_age_ms"]
        print(f"Load {load}: proportional fair {ages_ms:.0f} ms. {result.recommendation}")
    best = np.mean([f["instances"] for f in figures("tuned rule", -1)], axis=0)
    print("The rule's age on each twin at the heaviest load, ms:", np.sort(best).round())


def centralised_at(delay_ms):
    scenario = ranloom.load_scenario("relay")
    values = default_topology(scenario.cell_ids, scenario).model_dump()
    values["links"]["f1-macro"]["delay_ms"] = delay_ms
    return congested(architectures="centralised", topology=Topology(**values))["centralised"]


def distance(_):
    row("macro to CU, ms", "delay of decisions, ms", "centralised gain")
    for delay_ms, figures in zip(DELAYS_MS, cases(centralised_at, DELAYS_MS), strict=True):
        row(delay_ms, f"{figures['delay_ms']:.1f}", interval(figures))


def congested(**arguments):
    result = ranloom.compare_placements(seeds=TEN_SEEDS, changes=CONGESTED, **arguments)
    return result.baselines | result.architectures


def hybrid_with(size):
    return congested(architectures="hybrid", latent=size, train=size != 4)["hybrid"]


def latent(_):
    row("latent", "kB/s", "hybrid gain")
    for size, figures in zip(LATENTS, cases(hybrid_with, LATENTS), strict=True):
        row(size, f"{figures['signalling_kb_per_s']:.1f}", interval(figures))


def federated_with(values):
    return congested(architectures="federated", values=values, train=True)


def equal(_):
    (result,) = cases(federated_with, [[1]])
    for name, figures in result.items():
        row(name, interval(figures))


def forecasts(logs, horizon, seed):
    return ranloom.compare_forecast_placements(logs, "down", horizon, seed=seed)


def sites(arguments):
    """Each site's two files are joined, so that the tested fifth is its test file."""
    files = {s: sorted((arguments.data / "barcelona").glob(f"{s}*.csv")) for s in SITES}
    logs = {s: pl.concat(map(pl.read_csv, files[s]), how="vertical_relaxed") for s in SITES}
    row("rows", "ahead", "architecture", "gain by training", "training kB", "B/s", "cost a month")
    for rows, horizon in ((None, 1), (None, 30), (400, 1)):
        cut = {site: log.tail(rows or log.height) for site, log in logs.items()}
        # Polars, which has read the logs, would hang in a forked process.
        results = each(partial(forecasts, cut, horizon), range(arguments.trainings), workers=1)
        for name, f in results[0].architectures.items():
            gains = ", ".join(interval(result.architectures[name]) for result in results)
            sent = f"{f['training_kb']:.0f}", f"{1000 * f['signalling_kb_per_s']:.2f}"
            row(rows or "all", horizon, name, gains, *sent, f"{f['cost_per_month']:.2g}")


def main():
    parts = {part.__name__: part for part in (loads, distance, latent, equal, sites)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--trainings", type=int, default=3)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)


if __name__ == "__main__":
    run(main)
