"""Starting up, the twin in the loop, and experiments on many seeds. `twin.py` times the kernel."""

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import SEED, fresh, saved
from benchmarks.inputs.logs import packets
from benchmarks.inputs.networks import as_file, with_cells, with_ues
from benchmarks.timing import least, python

topic = Topic()


def seeds(count):
    return f"{SEED}-{SEED + count - 1}"


def loads(count):
    return ",".join(f"{0.5 + n / count:g}" for n in range(count))


@topic.measured("library", "`import ranloom`, whole process (target 0.5 s)")
def _(_):
    return least(lambda: python("-c", "import ranloom"))


@topic.command("`--help` (target 0.3 s)")
def _(_):
    return ["--help"]


@topic.command("`run hetnet --seconds 1` (target 2 s)")
def _(_):
    return ["run", "hetnet", "--seconds", 1, "--seed", SEED]


@topic.command("`run hetnet` (target 6 s for 120 s)", 12, "s")
def _(seconds):
    return ["run", "hetnet", "--seconds", seconds, "--seed", SEED]


@topic.call("`run`: 5 s of `hetnet`, with its report", 60, "UEs")
def _(ues):
    return lambda: ranloom.run(with_ues("hetnet", ues), seconds=5)


@topic.call("`run`: 1 s of `urban-macro` with `power`", 21, "cells")
def _(cells):
    return lambda: ranloom.run(with_cells(cells), "power", seconds=1)


@topic.call("`run`: `testbed`", 30, "s")
def _(seconds):
    return lambda: ranloom.run("testbed", seconds=seconds, seed=SEED)


@topic.call("`run`: 10 s of `colosseum` on a packet list", 100_000, "packets")
def _(rows):
    path = saved(packets, rows)
    return lambda: ranloom.run("colosseum", traffic=path, seconds=10, seed=SEED)


@topic.call("`make_twin`: `urban-macro`", 21, "cells")
def _(cells):
    scenario = with_cells(cells)
    return lambda: ranloom.make_twin(scenario)


@topic.call("`twin_from_reports`: 2 s of `hetnet`", 60, "UEs")
def _(ues):
    twin = ranloom.make_twin(with_ues("hetnet", ues))
    reports = [twin.advance(0.1) for _ in range(20)]
    return lambda: ranloom.twin_from_reports(twin.scenario, reports, SEED)


@topic.command("`scenario --resolved`", 21, "cells")
def _(cells):
    return ["scenario", as_file(with_cells(cells)), "--resolved"]


@topic.call("`compare`: 10 s of `testbed`", 4, "seeds")
def _(count):
    return lambda: ranloom.compare("testbed", seeds=seeds(count), seconds=10)


@topic.command("`compare testbed`", 2, "seeds")
def _(count):
    return ["compare", "testbed", "--seeds", seeds(count)]


@topic.command("`sweep testbed`: 5 s on two seeds", 5, "loads")
def _(count):
    flags = ["--seeds", seeds(2), "--seconds", 5, "--out", fresh("sweep")]
    return ["sweep", "testbed", "--vary", f"traffic.load={loads(count)}", *flags]


@topic.command("`conflicts hetnet`: 1 s of three apps", 2, "seeds")
def _(count):
    flags = ["--seeds", seeds(count), "--seconds", 1, "--out", fresh("conflicts.html")]
    return ["conflicts", "hetnet", *flags]


@topic.command("`benchmark slicing`", 2, "seeds", slow=True)
def _(count):
    return ["benchmark", "slicing", "--apps", "slicing.ppo", "--seeds", seeds(count)]


@topic.command("`coverage calibration-uma`", 10_000, "UEs")
def _(ues):
    return ["coverage", "calibration-uma", "--ues", ues, "--out", fresh("coverage.csv")]


@topic.command("`models list`")
def _(_):
    return ["models", "list"]


@topic.command("`doctor`", slow=True)
def _(_):
    return ["doctor"]
