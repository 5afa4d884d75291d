"""Trains and scores the methods of a benchmark task, and stores them as its references.

python studies/learned_apps.py sleep none sleep.rule sleep.dqn sleep.ppo
python studies/learned_apps.py slicing "best fixed=file.py:Light;file.py:Medium;file.py:Heavy"
python studies/learned_apps.py sleep --oracle sleep.ppo
python studies/learned_apps.py sleep --unseen sleep.rule sleep.ppo
python studies/learned_apps.py --tables

A method is an app, or LABEL=APP, with an app for each load if they differ. One that has a model is
trained three times, and the first training of a built-in app becomes the shipped model. Each
method replaces only its own rows, so a study can be run in pieces.
"""

import argparse
import os
import shutil
import tempfile
from copy import deepcopy

import polars as pl
from running import run

import ranloom
from ranloom.apps.loading import BUILT_IN, load_apps
from ranloom.cli.benchmarking import show_benchmark
from ranloom.cli.output import change_text
from ranloom.experiments.batches import copies_of
from ranloom.experiments.benchmarking import NO_APPS, at_load, measure, standings
from ranloom.experiments.search import Oracle
from ranloom.experiments.tasks import LOADS, TEST_SEEDS, find_task
from ranloom.models.registry import SHIPPED

TRAININGS = 3
ORACLE_SEEDS = TEST_SEEDS[:5]  # a search costs about twenty runs


def store(task, table, rows):
    """Replace these methods' rows in a task's file."""
    others = task.read(table)
    if others is not None:
        others = others.filter(~pl.col("method").is_in(rows["method"].to_list()))
        rows = pl.concat([others, rows], how="vertical_relaxed")
    rows.with_columns(pl.col(pl.Float64).round_sig_figs(6)).write_csv(task.path(table))


def scores_of(task, label, specs, workers):
    plays = [
        (at_load(task, load), copies_of(load_apps(spec)))
        for load, spec in zip(LOADS, specs * (len(LOADS) // len(specs)), strict=True)
    ]
    return measure(task, {label: plays}, TEST_SEEDS, workers)


def study(task, method, workers):
    label, _, text = method.rpartition("=")
    label, specs = label or text, text.split(";")
    if not any(isinstance(app, ranloom.TrainedApp) for app in load_apps(specs)):
        store(task, "scores", scores_of(task, label, specs, workers))
        return
    scores, curves, models = [], [], []
    for seed in range(TRAININGS):
        (training,) = ranloom.train(text, seed=seed, device="cpu").trainings
        models.append(model := ranloom.Registry().get(training.model.name, training.model.version))
        print(f"{label}, training {seed}: {training.seconds:g} s", flush=True)
        rows = scores_of(task, label, [f"{text}@{model.version}"], workers)
        scores.append(rows.with_columns(training=pl.lit(seed, pl.Int64)))
        curves += [(label, seed, *point) for point in model.card.settings["curve"]]
    store(task, "scores", pl.concat(scores))
    if curves:
        columns = ["method", "training", "step", "reward"]
        store(task, "curves", pl.DataFrame(curves, columns, orient="row"))
    if text in BUILT_IN:
        shutil.rmtree(SHIPPED / models[0].name, ignore_errors=True)
        models[0].draft().save(SHIPPED / models[0].name)


def oracle(task, spec, tries, periods, workers):
    """Print a search on copies beside the policy that it starts from, at the medium load."""
    (app,), world = load_apps(spec), at_load(task, 1.0)
    methods = {
        NO_APPS: copies_of([]),
        spec: copies_of([app]),
        "oracle": lambda twin: [Oracle(twin, deepcopy(app), tries, periods)],
    }
    plays = {name: [(world, apps)] for name, apps in methods.items()}
    print_rows(task, "load 1", measure(task, plays, ORACLE_SEEDS, workers))


def unseen(task, specs, workers):
    """Print shipped models on layouts, UE counts and loads that they were not trained on."""
    for name, setting in task.unseen.items():
        plays = {s: [(at_load(setting), copies_of(load_apps(s)))] for s in (NO_APPS, *specs)}
        print_rows(task, name, measure(task, plays, TEST_SEEDS, workers))


def print_rows(task, title, scores):
    for row in standings(task, scores)[1:]:
        score, *others = task.measures
        beside = ", ".join(
            f"{key} {row.measures[key]['against']:.4g} → {row.measures[key]['mean']:.4g}"
            for key in others
        )
        print(task.name, title, row.method, change_text(row.measures[score]), beside, sep=" | ")


def tables():
    """Print every task's stored references as Markdown."""
    for task in ranloom.benchmark_tasks().values():
        score, *others = task.measures
        names = [f"`{key}`" for key in task.measures]
        header = ["Load", "Method", names[0], "To none", "Trainings", "To the rule", *names[1:]]
        print(f"\n### `{task.name}`\n\n| {' | '.join(header)} |")
        print("|---|---" + "|--:" * (len(header) - 2) + "|")
        for row in ranloom.benchmark(task.name).standings:
            cells = [
                f"{row.load:g}",
                row.method,
                f"{row.measures[score]['mean']:.4g}",
                change_text(row.measures[score]) * (row.method != NO_APPS),
                ", ".join(f"{change:+.1f}" for change in row.trainings) * (len(row.trainings) > 1),
                change_text(row.against_rule) * (row.method not in (NO_APPS, f"{task.app}.rule")),
                *(f"{row.measures[key]['mean']:.4g}" for key in others),
            ]
            print(f"| {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("task", nargs="?")
    parser.add_argument("methods", nargs="*")
    parser.add_argument("--oracle", metavar="APP")
    parser.add_argument("--tries", type=int, default=8)
    parser.add_argument("--periods", type=int, default=2)
    parser.add_argument("--unseen", nargs="+", metavar="APP")
    parser.add_argument("--tables", action="store_true")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    if given.tables or not given.task:
        tables()
        return
    task = find_task(given.task)
    for method in given.methods:
        study(task, method, given.workers)
    if given.methods:
        show_benchmark(ranloom.benchmark(task.name))
    if given.oracle:
        oracle(task, given.oracle, given.tries, given.periods, given.workers)
    if given.unseen:
        unseen(task, given.unseen, given.workers)


if __name__ == "__main__":
    # A workspace of its own, so that a bare name means the shipped model.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RANLOOM_WORKSPACE"] = folder
        run(main)
