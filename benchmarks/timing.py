"""What a call or a process costs. Keep this module light: every timed process starts from it."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from typing import NamedTuple

RANLOOM = ("-m", "ranloom")
ENOUGH_S, MOST_REPEATS = 0.3, 30


class Cost(NamedTuple):
    """Only a process of its own has a peak of memory."""

    wall_s: float
    cpu_s: float
    peak_gb: float | None = None


def once(action, *arguments, **options):
    wall_s, cpu_s = time.perf_counter(), time.process_time()
    action(*arguments, **options)
    return Cost(time.perf_counter() - wall_s, time.process_time() - cpu_s)


def least(measure, enough_s=ENOUGH_S):
    """Return the least of some costs. What is quick is measured more often."""
    costs = [measure()]
    while sum(cost.wall_s for cost in costs) < enough_s and len(costs) < MOST_REPEATS:
        costs.append(measure())
    return min(costs)._replace(cpu_s=min(cost.cpu_s for cost in costs))


def best(action, enough_s=ENOUGH_S):
    return least(lambda: once(action), enough_s)


def python(*words):
    """Return the cost of a whole process."""
    command = [sys.executable, *map(str, words)]
    return _launcher().submit(_run, command, dict(os.environ)).result()


@cache
def _launcher():
    """Linux counts a parent's memory in its child's peak, so the parent must be a small one."""
    return ProcessPoolExecutor(1, get_context("spawn"))


def _run(command, environment):
    with tempfile.TemporaryFile("w+") as errors:
        start_s = time.perf_counter()
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=errors
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        wall_s = time.perf_counter() - start_s
        if status:
            errors.seek(0)
            raise RuntimeError(f"{' '.join(command[1:])} failed: {errors.read()}")
    return Cost(wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6)
