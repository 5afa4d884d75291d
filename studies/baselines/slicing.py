"""Baselines and a ceiling for slicing on `testbed`.

python studies/baselines/slicing.py search    the best fixed quotas at each load, on seeds under 100
python studies/baselines/slicing.py ceiling   what giving up the urgent slice would bring
"""

import sys

import numpy as np
import polars as pl

from ranloom import App, Control, Quota, load_scenario
from ranloom.apps.loading import load_apps
from ranloom.apps.slicing.usage import READS, Usage
from ranloom.experiments.batches import copies_of
from ranloom.experiments.benchmarking import at_load, measure
from ranloom.experiments.tasks import LOADS, TEST_SEEDS, find_task

EMBB, URLLC = range(2)


def split(urllc_percent, embb_percent, strict=False):
    """Return minimum quotas. If they are `strict`, a slice may not use what the other leaves."""
    shares = {"urllc": urllc_percent, "embb": embb_percent}
    return Control(quota={("gnb", s): Quota(n, n if strict else 100) for s, n in shares.items()})


class Fixed(App):
    """The same quotas for a whole run."""

    name = "fixed"
    writes = ("quota",)
    quotas = (50, 50)

    def __init__(self, quotas=None):
        self._control = split(*(quotas or self.quotas))

    def step(self, report):
        self.period_s = 1.0  # soon at first, and then only in case the guard has undone it
        return self._control


class BestLight(Fixed):
    quotas = (100, 0)


class BestMedium(Fixed):
    quotas = (40, 0)


class BestHeavy(Fixed):
    """Also the best over the three loads together."""

    quotas = (80, 0)


class Triage(App):
    """Starves URLLC whenever eMBB's queue is about to pass its deadline.

    Such a queue makes every packet late, however little the cell lacks, while URLLC's packets soon
    expire. It lowers the mean of the two slices, and no operator would want it.
    """

    name = "triage"
    reads, writes = (*READS, "ue.delay_ms"), ("quota",)

    def start(self):
        self._usage, self._starving, self._urllc_use = Usage(self.layout), False, 0.0

    def step(self, report):
        usage = self._usage
        usage.update(report)
        if not self._starving:
            self._urllc_use += 0.1 * (usage.use[0, URLLC] - self._urllc_use)
        growth = 1 - (1 - self._urllc_use) / max(usage.need[0, EMBB], 0.05)
        coming = usage.worst_delay[0, EMBB] + 0.25 * growth / usage.deadline_s[EMBB]
        self._starving = coming > (0.5 if self._starving else 1) and usage.delay[0, EMBB] < 1.5
        return split(0, 100) if self._starving else split(100, 0)


def means(task, world, apps, seeds):
    """Return each method's mean measures, best first."""
    plays = {name: [(world, copies_of(entry))] for name, entry in apps.items()}
    scores = measure(task, plays, seeds, 1)
    return scores.group_by("method").agg(pl.mean(*task.measures)).sort(task.measures[0], "method")


def search(task):
    """Every split gets a few seeds, and the best get all. Light loads seldom miss, so need more."""
    shares = np.arange(20, 101, 20).tolist()
    splits = [(n, 0) for n in (30, 50, *shares)] + [(n, 100 - n) for n in shares[:-1]]
    splits += [(n, 100 - n, True) for n in (40, 60)]
    for load, seeds in zip(LOADS, (40, 100, 40), strict=True):
        apps = {str(quotas): [Fixed(quotas)] for quotas in splits}
        first = means(task, unguarded(task, load), apps, range(seeds * 2 // 5))
        apps = {name: apps[name] for name in first["method"][:4]}
        print(f"load {load}", means(task, unguarded(task, load), apps, range(seeds)))


def ceiling(task):
    for load, fixed in ((1.0, BestMedium), (1.5, BestHeavy)):
        apps = {"best fixed": [fixed()], "rule": load_apps("slicing.rule"), "triage": [Triage()]}
        print(f"load {load}", means(task, unguarded(task, load), apps, TEST_SEEDS))


def unguarded(task, load):
    return load_scenario(at_load(task, load), {"controller.guard": False})


if __name__ == "__main__":
    pl.Config.set_float_precision(2)
    pl.Config.set_tbl_width_chars(140)
    {"search": search, "ceiling": ceiling}[sys.argv[1]](find_task("slicing"))
