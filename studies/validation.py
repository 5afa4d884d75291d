"""Judges verdicts for the next hour against what then happens, on networks across hetnet's day.

python studies/validation.py [--seeds 2000 2001 ...] [--workers N]

`validation_cases.py` makes the networks and their intents. A seed's last digit sets its time of
day, and each takes about two minutes of CPU. A verdict is right if it accepts an intent and its
apps then meet the goal with no harm, or if it refuses one that is not within reach.
"""

import argparse
from collections import Counter
from unittest.mock import patch

import numpy as np
from running import run
from validation_cases import KINDS, Network

import ranloom
from ranloom.experiments.pool import each
from ranloom.experiments.rehearsal import as_it_is
from ranloom.intents import planning
from ranloom.intents.futures import Futures
from ranloom.intents.lookup import kpis_of
from ranloom.intents.predictive import DAYS, PaperValidator, play_hours
from ranloom.intents.regimes import Regime

INTENTS = 30
OUTCOMES = ("rightly accepted", "rightly refused", "wrongly refused", "fell short", "did harm")


def chosen(verdict):
    return tuple(verdict.apps) if verdict.verdict == "accepted" else None


def rehearsed(network, intents, reported):
    situation, first = network.situation(reported), []

    def shared(*arguments):
        # These intents have the same windows, so they can share the runs.
        first.append(first[0] if first else Futures(*arguments))
        return first[0]

    with patch.object(planning, "Futures", shared):
        verdicts = [
            planning.plan(intent, situation, hours=1, seed=network.seed, workers=1)
            for intent in intents
        ]
    return list(map(chosen, verdicts))


def looked_up(network, intents):
    """The Informer reads the real network's last days, which the rehearsal is not given."""
    situation = network.situation(reported=True)
    known = as_it_is(situation.scenario, situation.reports, network.seed).scenario
    regimes = {apps: Regime(apps) for apps in network.sets if len(apps) < 2}
    validator = PaperValidator.learn(known, regimes)
    real = ranloom.load_scenario(network.scenario(), network.changes, seed=network.seed)
    history = kpis_of(play_hours(real, Regime(()), 24 * DAYS), situation.layout)
    verdicts = [validator.judge(intent, 1, history) for intent in intents]
    by_table = [
        validator.apps[intent.goals[0].metric] if verdict.predicted["valid"] else None
        for intent, verdict in zip(intents, verdicts, strict=True)
    ]
    return by_table, list(map(chosen, verdicts))


def replayed(network, intent):
    """Return the best apps on the real network itself, with other traffic and fading to come."""
    passing = [apps for apps in network.sets if network.again.holds(intent, apps)]
    return max(passing, key=lambda apps: network.again.checks(intent, apps)[0].gain, default=None)


def judge_network(seed):
    """Return each validator's rows of an intent's kind and what came of it."""
    network = Network(seed, 24 * (seed % 10) / 10)
    kinds, intents = zip(*network.intents(INTENTS), strict=True)
    by_table, with_amounts = looked_up(network, intents)
    choices = {
        "Rehearsal": rehearsed(network, intents, reported=True),
        "Rehearsal, with the difference unreported": rehearsed(network, intents, reported=False),
        "The paper's table alone": by_table,
        "The paper's, with amounts checked": with_amounts,
        "The real network, run once more": [replayed(network, intent) for intent in intents],
    }
    outcomes = network.outcomes(intents, choices)
    return {name: list(zip(kinds, row, strict=True)) for name, row in outcomes.items()}


def right(rows):
    return np.mean([outcome.startswith("rightly") for _, outcome in rows])


def show(networks):
    kinds = list(dict.fromkeys(KINDS))
    counts = Counter(kind for network in networks for kind, _ in network["Rehearsal"])
    heads = ["Right", *(f"{kind} ({counts[kind]})" for kind in kinds), *OUTCOMES[2:]]
    print("| Validator |", *(f"{head.capitalize()} |" for head in heads), "Harmful accepted |")
    print("|---" + "|--:" * (len(heads) + 1) + "|")
    for name in networks[0]:
        rows = [row for network in networks for row in network[name]]
        # A network's intents share its luck, so the interval is over networks.
        error = 2 * np.std([right(network[name]) for network in networks], ddof=1)
        cells = [f"{100 * right(rows):.1f} ± {100 * error / np.sqrt(len(networks)):.1f}%"]
        cells += [f"{right([row for row in rows if row[0] == kind]):.0%}" for kind in kinds]
        cells += [sum(own == outcome for _, own in rows) for outcome in OUTCOMES[2:]]
        cells.append(sum(kind == "harmful" and own in OUTCOMES[3:] for kind, own in rows))
        print(f"| {name} |", *(f"{cell} |" for cell in cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(2200, 2210))
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    show(each(judge_network, given.seeds, given.workers, processes=True))


if __name__ == "__main__":
    run(main)
