"""Trainings. They need the extra `[train]`, so PyTorch is imported only where it is used."""

import time
from functools import partial
from unittest.mock import patch

import numpy as np

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import SEED, fresh
from benchmarks.inputs.logs import cell_log
from benchmarks.tables import head, row
from benchmarks.topics.apps import variants
from ranloom.apps.loading import load_apps, trained_apps

topic = Topic()

SHARE_STEPS = 2000
NO_IMITATION = {"imitate": 0}
TESTED_ROWS = 500


def recipe(name, steps, options, device="cpu", **job):
    """Train without tracking or registering, and return the first of the model's scores."""
    from ranloom.training.job import Job, choose_device
    from ranloom.training.recipes import run_recipe
    from ranloom.training.request import Request

    (app,) = trained_apps(name)
    scenario = ranloom.load_scenario(app.scenario, profile=app.training_profile)
    request = Request(app, scenario, 0, steps, options)
    scores = run_recipe(request, Job(choose_device(device), fresh(""), **job)).card.scores
    return next((f"{key} {value:.3g}" for key, value in scores.items() if value is not None), "")


def forecaster(model, rows, device="cpu"):
    load = cell_log(rows + TESTED_ROWS, 1, 1800)["throughput_mbps"].to_numpy()
    fitted = ranloom.fit_forecaster(load[:rows], 4, model, epochs=5, device=device)
    errors = fitted.backtest(load, TESTED_ROWS).forecast[0] - load[rows:]
    return f"RMSE {np.sqrt(np.mean(errors**2)):.3f}"


@topic.call("`train`: `slicing.ppo`", 500, "steps")
def _(steps):
    return partial(ranloom.train, "slicing.ppo", steps=steps, seed=SEED, options=NO_IMITATION)


@topic.command("`train sleep.dqn`", 100, "steps", slow=True)
def _(steps):
    return ["train", "sleep.dqn", "--steps", steps, "--seed", SEED]


@topic.call("`fit_forecaster`: five epochs of `lstm`", 500, "rows", slow=True)
def _(rows):
    return partial(forecaster, "lstm", rows)


def twin_share(name):
    """Return the twin's share of the CPU time between a training's first step and its last."""
    advance, inside_s, marks = ranloom.Twin.advance, [], []

    def timed(twin, period_s):
        began = time.thread_time()
        report = advance(twin, period_s)
        inside_s.append(time.thread_time() - began)
        return report

    def mark(*_):
        marks.append((sum(inside_s), time.process_time()))

    with patch.object(ranloom.Twin, "advance", timed):
        recipe(name, SHARE_STEPS, NO_IMITATION, listener=mark)
    twin_s, all_s = np.subtract(marks[-1], marks[0])
    return twin_s / all_s


@topic.detail
def shares():
    head("App", "The twin's share of a training")
    for task in ranloom.benchmark_tasks().values():
        for app in load_apps(variants(task)):
            if isinstance(app, ranloom.LearnedApp):
                row(f"`{app.name}`", f"{twin_share(app.name):.0%}")


@topic.detail
def devices():
    """Short trainings of each kind on the CPU and on a GPU, which should learn alike."""
    import torch

    trainings = {
        "slicing.ppo": partial(recipe, "slicing.ppo", 4000, {"imitate": 500}),
        "sleep.dqn": partial(recipe, "sleep.dqn", 400, {}),
        "multiservice.planner": partial(recipe, "multiservice.planner", 400, {"examples": 3000}),
        "forecaster lstm": partial(forecaster, "lstm", 3500),
        "forecaster informer": partial(forecaster, "informer", 3500),
    }
    names = ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]
    for device in names:
        recipe("slicing.ppo", 64, NO_IMITATION, device)  # wakes the device
    head("Training", *names)
    for what, train in trainings.items():
        cells = []
        for device in names:
            start_s = time.perf_counter()
            score = train(device)
            cells.append(f"{time.perf_counter() - start_s:.1f} s, {score}")
        row(what, *cells)
