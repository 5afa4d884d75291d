"""Times every feature at a size and at ten times that size, and prints one table.

Growth is the second time over the first: 10 is linear, and one well past that is in bold. A topic
gives only its rows. TOPIC.DETAIL gives a further table of that topic.
"""

import argparse
import compileall
import logging
import os
import sys
import tempfile
import time
import traceback
from contextlib import contextmanager
from importlib import import_module

import ranloom
from benchmarks.cases import MANY
from benchmarks.tables import duration, head, row

# PyTorch comes last, as it stays in the process.
NAMES = (
    *("runs", "apps", "environments", "reading", "exports", "forecasting", "drift", "services"),
    *("intents", "placement", "service", "influx", "e2", "upkeep", "training"),
)
TOPICS = {name: import_module(f"benchmarks.topics.{name}").topic for name in NAMES}
DETAILS = {f"{name}.{own}": (name, own) for name in NAMES for own in TOPICS[name].details}
WORSE_THAN_LINEAR = 1.5 * MANY


@contextmanager
def apart(topic):
    """Give a topic an empty workspace, and stop its servers afterwards."""
    with tempfile.TemporaryDirectory() as os.environ["RANLOOM_WORKSPACE"], topic.stack:
        yield


def figures(case, cpu):
    costs = case.costs()
    times_s = [cost.cpu_s if cpu else cost.wall_s for cost in costs]
    peak = f"{costs[-1].peak_gb:.2f}" if costs[-1].peak_gb else ""
    if case.size is None:
        return "", duration(times_s[0]), "", "", peak
    growth = times_s[1] / times_s[0]
    shown = f"**{growth:.1f}**" if growth > WORSE_THAN_LINEAR else f"{growth:.1f}"
    return f"{case.size:,} {case.unit}", *map(duration, times_s), shown, peak


def main_table(names, given):
    """Print the topics' rows, and return how many failed. One failure hides no other row."""
    head("Topic", "Through", "What", "Size", "Time", f"At {MANY} times", "Growth", "GB", words=3)
    failures = 0
    for name in names:
        cases = [c for c in TOPICS[name].cases if given.only in f"{c.through} {c.what}"]
        with apart(TOPICS[name]):
            for case in (case for case in cases if given.slow or not case.slow):
                try:
                    row(name, case.through, case.what, *figures(case, given.cpu))
                except Exception:
                    traceback.print_exc()
                    row(name, case.through, case.what, "**failed**", "", "", "", "")
                    failures += 1
    return failures


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog=f"Topics: {', '.join(NAMES)}. Details: {', '.join(DETAILS)}.",
    )
    parser.add_argument("names", nargs="*", default=NAMES, metavar="TOPIC[.DETAIL]")
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows with this text")
    parser.add_argument("--slow", action="store_true", help="also the rows that take long")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    given = parser.parse_intermixed_args()
    if unknown := set(given.names) - {*TOPICS, *DETAILS}:
        parser.error(f"unknown: {', '.join(sorted(unknown))}. {parser.epilog}")
    logging.disable(logging.WARNING)
    compileall.compile_dir(ranloom.__path__[0], quiet=1)  # pip does so, but not for a checkout
    ranloom.compare("hetnet", seeds="1-2", seconds=1)  # compiles what is not yet in the cache
    start_s = time.perf_counter()
    topics = [name for name in given.names if name in TOPICS]
    failures = main_table(topics, given) if topics else 0
    for name, own in (DETAILS[name] for name in given.names if name in DETAILS):
        with apart(TOPICS[name]):
            TOPICS[name].details[own]()
    print(f"\n{time.perf_counter() - start_s:.0f} s in all, on {os.cpu_count()} cores.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
