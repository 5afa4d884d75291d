"""Orchestration on `hetnet` against the paper's baselines, and the paper's Figures 6 to 12.

python studies/orchestration.py [--out orchestration.html] [--plays FOLDER] [--seeds 2000-2019]
                                [--ray ADDRESS]

The first run takes about 27 CPU-minutes. Plays are kept in FOLDER, so a later one takes 6: empty
it after changing an app or the twin.
"""

import argparse
from pathlib import Path

import numpy as np
from orchestration_figures import write_figures
from orchestration_trials import (
    CEILING,
    DELAYS_MS,
    DT,
    HDTGA,
    LOADS,
    METHODS,
    METRICS,
    NONE,
    Trials,
)
from running import run

from ranloom.experiments.comparing import paired, parse_seeds
from ranloom.intents.checks import SLA_POINTS
from ranloom.network.files import workspace
from ranloom.network.goal import MEASURES
from ranloom.training.orchestration.episodes import sla_lost
from ranloom.training.orchestration.plays import KPIS
from ranloom.training.orchestration.recipe import PROPOSALS


def show(title, heads, rows):
    print(f"\n{title}\n\n| |", *(f"{head} |" for head in heads))
    print("|---" + "|--:" * len(heads) + "|")
    for name, cells in rows.items():
        print(f"| {name} |", *(f"{cell} |" for cell in cells))


def by_load(values, digits):
    return ", ".join(f"{value:.{digits}f}" for value in values.mean(axis=(1, 2)))


def changes(values, against):
    """Return the change in percent at each load, and its interval over the seeds."""
    pairs = map(paired, values.mean(axis=2).tolist(), against.mean(axis=2).tolist())
    return ", ".join(f"{p['change_percent']:+.1f} ± {np.ptp(p['ci95']) / 2:.1f}" for p in pairs)


def best_regardless(trials, metric):
    """Return the best KPI of any set, whatever it does to the SLAs."""
    measure = MEASURES[metric]

    def best(network, _):
        values = network.plays.kpis[:, 0, KPIS.index(measure.kpi)]
        return measure.sign * np.max(measure.sign * values)

    return trials.measure(CEILING, metric, best)


def harmful_percent(trials, method):
    def harms(network, action):
        return sla_lost(network.plays)[network.plays.actions == action][0] > SLA_POINTS

    return f"{100 * np.mean([trials.measure(method, m, harms) for m in METRICS]):.1f}"


def show_gains(trials):
    kpis = {name: [trials.kpi(name, m, MEASURES[m].kpi) for m in METRICS] for name in METHODS}
    kpis["any set, safe or not"] = [best_regardless(trials, metric) for metric in METRICS]
    rows = {name: list(map(changes, own, kpis[DT])) for name, own in kpis.items()}
    rows[DT] = [
        f"{by_load(v, 2)} {MEASURES[m].unit}" for m, v in zip(METRICS, kpis[DT], strict=True)
    ]
    show(f"Change in percent against the {DT}, at loads {LOADS}", METRICS, rows)
    rows = {name: list(map(changes, kpis[name], kpis[NONE])) for name in METHODS[-2:]}
    show("The same against no apps", METRICS, rows)
    rows = {
        name: [", ".join(f"{mean:.3g}" for mean in values.mean(axis=(0, 1))) for values in own]
        for name, own in kpis.items()
    }
    show("Each training's mean over the loads", METRICS, rows)


def show_costs(trials):
    keys = {"delay_ms": 2, "packet_loss_percent": 2, "sla_met_percent": 1}
    rows = {
        name: [
            *(by_load(trials.kpi(name, "delay", key), digits) for key, digits in keys.items()),
            harmful_percent(trials, name),
        ]
        for name in METHODS
    }
    title = "Under the delay intent; and the percent of all choices that cost a slice over 1 point"
    show(title, [*keys, "harmful"], rows)


def show_deviations(trials):
    rows = {
        name: [
            f"{trials.deviation(name, ms):.2f} ({trials.deviation(name, ms, True):.3f})"
            for ms in DELAYS_MS
        ]
        for name in METHODS
    }
    show("Goal deviation (and of misses alone)", [f"{ms} ms" for ms in DELAYS_MS], rows)


def show_rewards(trials):
    def against_hdtga(name, proposals):
        pair = paired(*(trials.reward(method, proposals).tolist() for method in (name, HDTGA)))
        interval = np.ptp(pair["difference_ci95"]) / 2
        return f"{pair['mean']:.3f} ({pair['difference']:+.3f} ± {interval:.3f})"

    names, counts = trials.trainings[0].methods, (1, PROPOSALS)
    rows = {name: [against_hdtga(name, count) for count in counts] for name in names}
    rows[CEILING] = [f"{np.nanmax(trials.drawn.rewards[:, 0], axis=1).mean():.3f}"] * 2
    title = f"Reward on {len(trials.drawn)} drawn aims of every kind (and against HDTGA)"
    show(title, ["first proposal", f"best of {PROPOSALS}"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("orchestration.html"))
    parser.add_argument("--plays", type=Path, default=workspace() / "orchestration")
    parser.add_argument("--seeds", type=parse_seeds, default="2000-2019")
    given = parser.parse_args()
    trials = Trials.run(given.plays.resolve(), given.seeds)
    for show_table in (show_gains, show_costs, show_deviations, show_rewards):
        show_table(trials)
    write_figures(given.out, trials)


if __name__ == "__main__":
    run(main)
