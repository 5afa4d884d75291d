"""Score `ranloom ask` against answers that plain Python computes from the stored tables.

    python studies/questions.py [SET ...] [--model M] [--misses] [--workspace FOLDER]

A line of questions.txt is `question => expression`, over the methods of `Reference`. None means
that the question must be declined. A line `[name]` starts a set. Two runs of hetnet are made first,
unless the workspace has them.
"""

import argparse
import json
import math
import os
import statistics
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import polars as pl

import ranloom
from ranloom.intents.questions import ask

QUESTIONS = Path(__file__).with_suffix(".txt")
DAY_S = 24  # so that a second of the run is an hour of the day
COLUMNS = {
    "tput": "throughput_mbps",
    "offered": "offered_mbps",
    "delay": "delay_ms",
    "p99": "delay_p99_ms",
    "edge": "edge_throughput_mbps",
    "loss": "packet_loss_percent",
    "sla": "sla_met_percent",
    "power": "power_w",
    "ee": "energy_efficiency_mbit_per_j",
    "prb": "prb_use_percent",
    "bler": "bler_percent",
    "sinr": "sinr_db",
    "rsrp": "rsrp_dbm",
    "tx": "tx_power_dbm",
}
WEIGHTS = {
    "delay": "throughput_mbps",
    "loss": "offered_mbps",
    "sla": "offered_mbps",
    "ee": "power_w",
}


class Reference:
    """A run's figures, row by row. `at` and `hours` are times of day, and `secs` of the run."""

    def __init__(self, folder):
        self.summary = json.loads((folder / "run.json").read_text())
        self.rows = cache(lambda table: pl.read_parquet(folder / f"{table}.parquet").to_dicts())

    def seconds(self, hour):
        return (hour - self.summary["day"]["start_hour"]) % 24

    def select(self, table, at=None, hours=None, secs=None, now=False, **names):
        rows = [r for r in self.rows(table) if all(r[k] == v for k, v in names.items())]
        if at is not None:
            start = math.floor(10 * self.seconds(at) + 1e-6) / 10
            secs = start, start + 0.1
        secs = (DAY_S - 0.1, DAY_S) if now else secs or (0, DAY_S + 1)
        start, end = map(self.seconds, hours) if hours else secs

        def inside(row):
            middle = row["time_s"] - row.get("period_s", 0) / 2
            return start <= middle < end if start < end else not end <= middle < start

        return list(filter(inside, rows))

    def series(self, metric, **scope):
        """Return (start, value, weight) for each row."""
        table = "_".join(kind for kind in ("cell", "slice") if kind in scope)
        table = "ue" if "ue" in scope else "kpi" if table in ("", "slice") else table
        rows = self.select(table, **({"slice": None} if table == "kpi" else {}) | scope)
        if metric == "ee":
            rows = [r | {"ee": r["throughput_mbps"] / r["power_w"]} for r in rows]
        column = "ee" if metric == "ee" else COLUMNS.get(metric, metric)
        return [
            (r["time_s"] - r["period_s"], r[column], r.get(WEIGHTS.get(metric), 1) + 1e-12)
            for r in rows
            if r[column] is not None
        ]

    def mean(self, metric, **scope):
        # Only run.json has the whole run's figures that are merged packet by packet.
        if metric in ("delay", "p99", "edge", "loss", "sla", "ee") and {*scope} <= {"slice"}:
            kpis = self.summary["slices"][scope["slice"]] if scope else self.summary["kpi"]
            return kpis[COLUMNS[metric]]
        rows = self.series(metric, **scope)
        return sum(v * w for _, v, w in rows) / sum(w for *_, w in rows) if rows else None

    def peak(self, metric, **scope):
        return max((value for _, value, _ in self.series(metric, **scope)), default=None)

    def low(self, metric, **scope):
        return min((value for _, value, _ in self.series(metric, **scope)), default=None)

    def median(self, metric, **scope):
        return statistics.median(value for _, value, _ in self.series(metric, **scope))

    def total(self, metric, **scope):
        return sum(value for _, value, _ in self.series(metric, **scope))

    def when(self, pick, metric, **scope):
        return pick(self.series(metric, **scope), key=lambda row: row[1])[0]

    def kwh(self, **scope):
        return self.total("power", **scope) * 0.1 / 3.6e6

    def gb(self, **scope):
        return self.total("tput", **scope) * 0.1 / 8000

    def ids(self, kind):
        return list(dict.fromkeys(r[kind] for r in self.rows(kind.replace("slice", "flow"))))

    def each(self, kind, metric, stat="mean", **scope):
        found = {n: getattr(self, stat)(metric, **{kind: n}, **scope) for n in self.ids(kind)}
        return {name: value for name, value in found.items() if value is not None}

    def top(self, pick, kind, metric, stat="mean", n=0, **scope):
        values = self.each(kind, metric, stat, **scope)
        tied = [name for name in values if math.isclose(values[name], pick(values.values()))]
        return sorted(values, key=values.get, reverse=pick is max)[:n] or tied

    def asleep(self, **scope):
        return list({r["cell"] for r in self.select("cell", **scope) if r["asleep_s"] > 0.05})

    def meets(self, name, **scope):
        (entry,) = (s for s in self.summary["layout"]["slices"] if s["id"] == name)
        return self.mean("sla", slice=name, **scope) >= entry["target_percent"]

    def acts(self, key=None, **scope):
        rows = self.select("actions", **scope)
        return list(dict.fromkeys(row[key] for row in rows)) if key else len(rows)

    def idle(self, metric, slice=None):
        found = self.summary["no_apps"]
        return (found["slices"][slice] if slice else found["kpi"])[COLUMNS[metric]]


def same(value, expected):
    """Say whether an answer's value is the expected one. Lists are in any order."""
    if isinstance(expected, dict) and isinstance(value, dict):
        return value.keys() == expected.keys() and all(same(value[k], expected[k]) for k in value)
    if isinstance(expected, list) and isinstance(value, list):
        return len(value) == len(expected) and all(any(same(v, e) for v in value) for e in expected)
    if type(expected) in (int, float) and type(value) in (int, float):
        return math.isclose(value, expected, rel_tol=1e-4, abs_tol=1e-9)
    return type(value) is type(expected) and value == expected


def references(workspace):
    """Return the names that an expression may use, about the latest run and the one before."""
    os.environ["RANLOOM_WORKSPACE"] = str(workspace)
    if not (workspace / "runs").exists():
        for apps in ("slicing", "sleep,steering,power"):
            ranloom.run("hetnet", apps, seconds=DAY_S, seed=100, changes={"traffic.day_s": DAY_S})
    folders = sorted((workspace / "runs").iterdir())
    previous, latest = map(Reference, folders)
    names = {name: getattr(latest, name) for name in dir(latest) if name[0] != "_"}
    names["folders"] = [folder.name for folder in folders]
    return names | {"previous": previous, "change": lambda new, old: 100 * (new - old) / abs(old)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--model")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--workspace", type=Path)
    options, tallies, group = parser.parse_args(), defaultdict(Counter), ""
    with tempfile.TemporaryDirectory() as folder:
        names = references(options.workspace or Path(folder))
        for line in filter(None, QUESTIONS.read_text(encoding="utf-8").splitlines()):
            if line.startswith("["):
                group = line.strip("[]")
            elif group in (options.sets or [group]):
                text, expression = line.split(" => ")
                expected, answer = eval(expression, names), ask(text, model=options.model)
                right = same(answer.value, expected) and bool(answer.sources or expected is None)
                outcome = "right" if right else "declined" if answer.value is None else "wrong"
                tallies[group][outcome, expected is not None] += 1
                if options.misses and not right:
                    print(f"{outcome}: {text}\n  {expected!r:.150}\n  {answer.answer[:300]}")
    print(
        "| Set | Computable | Right | Declined | Wrong | Unanswerable | Declined |\n"
        + "|---" * 7
        + "|"
    )
    for group, tally in tallies.items():
        counts = [tally[outcome, True] for outcome in ("right", "declined", "wrong")]
        right = f"{counts[0]} ({counts[0] / sum(counts):.1%})"
        others = tally["right", False] + tally["wrong", False], tally["right", False]
        print("|", " | ".join(map(str, [group, sum(counts), right, *counts[1:], *others])), "|")


if __name__ == "__main__":
    main()
