"""The built-in apps' decisions, from a report to a control, in CPU time."""

import time
from functools import partial

import numpy as np

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs.networks import ue_count, with_cells, with_ues
from benchmarks.tables import head, row
from benchmarks.timing import Cost
from ranloom.apps.loading import BUILT_IN, load_apps
from ranloom.experiments.benchmarking import at_load
from ranloom.experiments.needs import measure_needs
from ranloom.experiments.playing import Play

topic = Topic()

WARM_UP_CALLS = 20
# apps, UEs, load, and simulated seconds. At load 8 nearly every UE has a queue.
FRAMES = (
    ("multiservice", 24, 1, 3),
    ("multiservice.frame", 24, 1, 3),
    ("multiservice.frame", 24, 8, 3),
    ("multiservice.frame", 240, 0.1, 1),
    ("multiservice.teacher", 24, 1, 2),
    ("multiservice.paper", 24, 1, 0.3),
)


def variants(task):
    return [name for name in BUILT_IN if name.startswith(f"{task.app}.")]


def decision(name, network, size):
    (app,) = load_apps(name)
    step_s = measure_needs(network(size), app, 0, 0).step_ms / 1000
    return Cost(step_s, step_s)


for task in ranloom.benchmark_tasks().values():
    world = at_load(task, 1.0)
    (default,) = load_apps(task.app)
    for name in variants(task):
        what, slow = f"`{name}` decides", name != default.name
        add = topic.measured("library", what, ue_count(world), "UEs", slow=slow)
        add(partial(decision, name, partial(with_ues, world)))

for name in ("steering.rule", "power.rule"):
    add = topic.measured("library", f"`{name}` decides on `urban-macro`", 21, "cells")
    add(partial(decision, name, with_cells))


@topic.call("`multiservice`: 0.2 s of the loop", 24, "UEs")
def _(ues):
    play = Play(ranloom.make_twin(with_ues("colosseum-20mhz", ues)), load_apps("multiservice"))
    return lambda: play.finish(play.twin.time_s + 0.2)


def step_times_ms(app):
    """Return the list to which each of an app's steps adds its time."""
    step, times_ms = app.step, []

    def timed_step(report):
        began = time.thread_time()
        decision = step(report)
        times_ms.append(1000 * (time.thread_time() - began))
        return decision

    app.step = timed_step
    return times_ms


@topic.detail
def multiservice():
    """Each part of `multiservice`, inside the running loop."""
    head("Apps", "UEs", "Load", "Forecast (ms)", "Split (ms)", "xApp (ms)", "Loop (s for 1 s)")
    for names, ues, load, seconds in FRAMES:
        apps = load_apps(names)
        times_ms = [step_times_ms(app) for app in apps]
        twin = ranloom.make_twin("colosseum-20mhz", {"ues.ue.count": ues, "traffic.load": load})
        play = Play(twin, apps)
        play.finish(0.03)  # the optimiser compiles
        began = time.thread_time()
        play.finish(0.03 + seconds)
        pace = (time.thread_time() - began) / seconds
        assert not play.ric.set_aside
        steps = [np.percentile(each[WARM_UP_CALLS:], [50, 99]) for each in times_ms]
        shown = [f"{median:.2f} (p99 {high:.2f})" for median, high in steps]
        row(f"`{names}`", ues, f"{load:g}", *shown, f"{pace:.2f}")
