"""Times each part of `multiservice` inside the running loop, from its report to its control.

python benchmarks/multiservice.py
"""

import time

import numpy as np

import ranloom
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play

WARM_UP_CALLS = 20
# apps, UEs, load, and simulated seconds. At load 8 nearly every UE has a queue.
CASES = (
    ("multiservice", 24, 1, 3),
    ("multiservice.frame", 24, 1, 3),
    ("multiservice.frame", 24, 8, 3),
    ("multiservice.frame", 240, 0.1, 1),
    ("multiservice.teacher", 24, 1, 2),
    ("multiservice.paper", 24, 1, 0.3),
)


def timed(app):
    """Return the list to which each of an app's steps adds its time, in milliseconds."""
    step, times_ms = app.step, []

    def timed_step(report):
        began = time.thread_time()
        decision = step(report)
        times_ms.append(1000 * (time.thread_time() - began))
        return decision

    app.step = timed_step
    return times_ms


def main():
    print("| Apps | UEs | Load | Forecast (ms) | Split (ms) | xApp (ms) | Loop (s for 1 s) |")
    print("|---" * 7 + "|")
    for names, ues, load, seconds in CASES:
        apps = load_apps(names)
        times_ms = [timed(app) for app in apps]
        twin = ranloom.make_twin("colosseum-20mhz", {"ues.ue.count": ues, "traffic.load": load})
        play = Play(twin, apps)
        play.finish(0.03)  # the optimiser compiles
        began = time.thread_time()
        play.finish(0.03 + seconds)
        pace = (time.thread_time() - began) / seconds
        assert not play.ric.set_aside
        cells = [np.percentile(each[WARM_UP_CALLS:], [50, 99]) for each in times_ms]
        shown = " | ".join(f"{median:.2f} (p99 {high:.2f})" for median, high in cells)
        print(f"| `{names}` | {ues} | {load:g} | {shown} | {pace:.2f} |", flush=True)


if __name__ == "__main__":
    main()
