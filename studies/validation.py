"""Judges verdicts for the next hour against what then happens, on networks across hetnet's day.

python studies/validation.py [--networks 15] [--first-seed 720]

Each network reports for 2 s, and 20 intents are rehearsed from those reports. It then runs for an
hour with up to 15% more or less load and 3 dB of path loss, which the rehearsal was not told. An
intent is within reach if it holds there with at most two apps, or with a set that a verdict chose.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from unittest.mock import patch

import numpy as np

import ranloom
from ranloom import Goal, Intent
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play
from ranloom.intents import planning
from ranloom.intents.checks import Outcomes
from ranloom.intents.futures import Futures, Situation
from ranloom.intents.rates import READ, rates_of
from ranloom.intents.windows import Window
from ranloom.network.goal import MEASURES
from ranloom.network.merging import Window as Gathering

HOUR_S, SETTLE_S = 8.0, 4.0
INTENTS = 20
SUBJECTS = (
    *(("power", None), ("power", None), ("energy_efficiency", None)),
    *(("delay", None), ("delay", "video"), ("delay", "urllc")),
)
# What is asked, over the most that the network can safely give.
KINDS = {"easy": (0.2, 0.8), "near the boundary": (0.9, 1.1), "out of reach": (1.2, 1.6)}


class Network:
    """One hour of a network that the rehearsal knows only from its first reports."""

    def __init__(self, seed, hour):
        self.random = np.random.default_rng(seed)
        day = {"traffic.start_hour": hour, "traffic.day_s": 24 * (HOUR_S + SETTLE_S)}
        known = ranloom.load_scenario("hetnet", day, seed=seed)
        twin = ranloom.make_twin(known)
        self.situation = Situation(known, twin.layout, [twin.advance(0.5) for _ in range(4)])
        loss_db = self.random.uniform(-3, 3)
        changes = {f"ues.{name}.loss_db": loss_db for name in known.ues}
        changes["traffic.load"] = self.random.uniform(0.85, 1.15)
        self._real, self._rates = ranloom.load_scenario(known, changes), {}
        names = planning.usable_apps(known)
        self.sets = [apps for size in range(3) for apps in combinations(names, size)]

    def _played(self, apps):
        if apps not in self._rates:
            play, whole = Play(ranloom.make_twin(self._real), load_apps(apps)), Gathering()
            play.finish(SETTLE_S)
            for report in play.steps(SETTLE_S + HOUR_S):
                whole.add(report.only(READ))
            self._rates[apps] = rates_of(whole.take(), play.twin.layout)[None, None]
        return self._rates[apps]

    def checks(self, intent, apps):
        windows, layout = [Window((self.situation.hour,), 1.0)], self.situation.layout
        return Outcomes(layout, windows, self._played(()), self._played(apps)).checks(intent)

    def most_percent(self, intent):
        """Return the largest gain in an intent's goal that harms nothing."""
        each = [self.checks(intent, apps) for apps in self.sets]
        safe = [goal.gain[0] for goal, *others in each if all(c.holds for c in others)]
        return 100 * max(safe)

    def draw(self, kind):
        metric, slice_id = SUBJECTS[self.random.integers(len(SUBJECTS))]
        goal = Goal(metric=metric, direction=MEASURES[metric].better, slice=slice_id)
        others = [name for name in ("delay", "throughput", "power") if name != metric]
        protect = [self.random.choice(others)] if self.random.random() < 0.4 else []
        most = self.most_percent(Intent(goals=[goal], protect=protect))
        asked = max(most, 2.0) * self.random.uniform(*KINDS[kind])
        asked = min(asked, 99.0) if goal.direction == "down" else asked
        return Intent(goals=[goal.model_copy(update={"by_percent": asked})], protect=protect)


def judge(network, seed):
    """Yield each intent's kind, and what was said of it beside what happened."""
    futures = []

    def shared(*arguments):
        # These intents have the same windows, so they can share the runs.
        futures.append(futures[0] if futures else Futures(*arguments))
        return futures[0]

    kinds = [list(KINDS)[(seed + n) % len(KINDS)] for n in range(INTENTS)]
    intents = [network.draw(kind) for kind in kinds]
    with patch.object(planning, "Futures", shared):
        verdicts = [
            planning.plan(i, network.situation, hours=1, seed=seed, workers=1) for i in intents
        ]
    sets = {*network.sets, *(tuple(verdict.apps) for verdict in verdicts)}
    for kind, intent, verdict in zip(kinds, intents, verdicts, strict=True):
        within = any(all(c.holds for c in network.checks(intent, apps)) for apps in sets)
        goal, *others = network.checks(intent, tuple(verdict.apps))
        if verdict.verdict != "accepted":
            yield kind, within, "wrongly refused" if within else "rightly refused"
        elif not all(check.holds for check in others):
            yield kind, within, "accepted, and harmful"
        else:
            yield kind, within, "rightly accepted" if goal.holds else "accepted, and missed"


def judge_network(seed, hour):
    return list(judge(Network(seed, float(hour)), seed))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networks", type=int, default=15)
    parser.add_argument("--first-seed", type=int, default=720)
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.networks)
    with ProcessPoolExecutor() as pool:
        judged = pool.map(judge_network, seeds, np.arange(len(seeds)) * 24 / len(seeds))
        results = [row for rows in judged for row in rows]
    outcomes = ["rightly accepted", "rightly refused", "wrongly refused"]
    outcomes += ["accepted, and missed", "accepted, and harmful"]
    print("| Intents | Count | Within reach | Right |", *(f"{o.capitalize()} |" for o in outcomes))
    print("|---" + "|--:" * (len(outcomes) + 3) + "|")
    for name in (*KINDS, "all"):
        rows = [row for row in results if name in (row[0], "all")]
        counts = Counter(outcome for *_, outcome in rows)
        right = (counts[outcomes[0]] + counts[outcomes[1]]) / len(rows)
        cells = [name, len(rows), sum(row[1] for row in rows), f"{right:.1%}"]
        print("|", *(f"{cell} |" for cell in (*cells, *(counts[o] for o in outcomes))))


if __name__ == "__main__":
    main()
