"""Times each built-in app's decision, and how much of a training is spent in the twin.

python benchmarks/apps.py [--training]
"""

import argparse
import time
from unittest.mock import patch

import ranloom
from ranloom.apps.loading import BUILT_IN, load_apps
from ranloom.experiments.benchmarking import at_load
from ranloom.experiments.needs import measure_needs

MANY = 10  # times the UEs
TRAINING_STEPS = 2000


def variants(task):
    return [name for name in BUILT_IN if name.startswith(f"{task.app}.")]


def crowded(scenario):
    changes = {f"ues.{name}.count": MANY * group.count for name, group in scenario.ues.items()}
    return ranloom.load_scenario(scenario, changes | {"traffic.load": 1 / MANY})


def decisions():
    print(f"| App | UEs | Decision, ms | With {MANY} times the UEs |\n|---|--:|--:|--:|")
    for task in ranloom.benchmark_tasks().values():
        world = at_load(task, 1.0)
        for name in variants(task):
            (app,) = load_apps(name)
            usual, large = (measure_needs(w, app, 0, 0).step_ms for w in (world, crowded(world)))
            ues = sum(group.count for group in world.ues.values())
            print(f"| `{name}` | {ues} | {usual:.2f} | {large:.2f} |")


def training():
    """The twin's share of the CPU time between the first step of a training and its last."""
    from ranloom.training.job import Job
    from ranloom.training.recipes import run_recipe
    from ranloom.training.request import Request

    advance = ranloom.Twin.advance
    print("\n| App | The twin's share of a training |\n|---|--:|")
    for task in ranloom.benchmark_tasks().values():
        for app in load_apps(variants(task)):
            if not isinstance(app, ranloom.LearnedApp):
                continue
            inside_s, marks = [], []

            def timed(twin, period_s, inside_s=inside_s):
                began = time.thread_time()
                report = advance(twin, period_s)
                inside_s.append(time.thread_time() - began)
                return report

            def mark(*_, inside_s=inside_s, marks=marks):
                marks.append((sum(inside_s), time.process_time()))

            world = ranloom.load_scenario(app.scenario, profile=app.training_profile)
            with patch.object(ranloom.Twin, "advance", timed):
                run_recipe(
                    Request(app, world, 0, TRAINING_STEPS, {"imitate": 0}), Job(listener=mark)
                )
            (twin_s, all_s), (twin_end_s, all_end_s) = marks[0], marks[-1]
            print(
                f"| `{app.name}` | {(twin_end_s - twin_s) / (all_end_s - all_s):.0%} |", flush=True
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--training", action="store_true")
    training() if parser.parse_args().training else decisions()
