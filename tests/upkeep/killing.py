"""Kills a retraining at one line after another, and prints what each kill left behind.

Each victim is a fork of one process that has just raised an alarm. It counts the lines that it runs
in the keeper and in the registry, on the way through a promotion and a rollback.
"""

import json
import os
import shutil
import signal
import sys
from concurrent.futures import Future
from itertools import count
from pathlib import Path

import numpy as np

from ranloom import Plan, Registry, Upkeep
from ranloom.upkeep.worker import Worker
from tests.upkeep.levels import Level, levels

TRACED = ("models/registry.py", "models/card.py", "upkeep/keeper.py", "upkeep/predictors.py")
WRITING = ("save", "add", "promote", "rollback", "_database", "_record")
SERIES = levels((10, 100), (30, 20), (10, 30))
PLAN = Plan(Level(), reference=64, gather=8, shadow=8, watch=24)


def at_once(_, job, *arguments):
    """A fork has no threads to reach a worker by, so here the training is killed as well."""
    done = Future()
    done.set_result(job(*arguments))
    return done


def watch_lines(visit):
    def trace(frame, event, _):
        if event == "line":
            visit(frame.f_code.co_name, frame.f_lineno)
        return trace

    sys.settrace(lambda frame, *_: trace if frame.f_code.co_filename.endswith(TRACED) else None)


def die_at(wanted, stream):
    """Die at the nth line of interest: any in a write, and the others on their first visit."""
    seen, numbers = set(), count()

    def visit(function, line):
        visit_of = function, line, function in WRITING and (stream.model.version, stream.state)
        if visit_of not in seen and next(numbers) == wanted:
            os.kill(os.getpid(), signal.SIGKILL)
        seen.add(visit_of)

    watch_lines(visit)
    stream.push(SERIES[stream.rows :])
    os._exit(0)


def left_behind(registry):
    """Open everything, use the active model, and store one more version."""
    versions, active = registry.versions("stream.load"), registry.get("stream.load")
    for version in versions:
        registry.get("stream.load", version).draft()
    changes = [change.action for change in registry.history("stream.load")]
    level = Level().load(active)(np.zeros((1, 4)))[0]
    registry.promote(registry.add("stream.load", active.draft()).label)
    return [versions, active.version, changes, round(level, -1)]


def main(folder):
    Worker.submit = at_once
    registry, saved = Registry(folder / "models"), folder / "saved"
    stream = Upkeep(PLAN, registry, period_s=1).stream("load")
    stream.push(SERIES[:100])
    shutil.copytree(registry.folder, saved)
    for wanted in count():
        if not (pid := os.fork()):
            die_at(wanted, stream)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        print(json.dumps([status, *left_behind(registry)]), flush=True)
        if status != -signal.SIGKILL:
            return
        shutil.rmtree(registry.folder)
        shutil.copytree(saved, registry.folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
