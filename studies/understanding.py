"""Score the understanding of sentences against a file of labels.

    python studies/understanding.py [FILE ...] [--misses]

A line is `sentence => label`. A label is `question`, `unsupported`, `unclear`, or goals and
protections separated by `;`, as in `delay down to=5 slice=urllc hours=1-5 except=3; protect power`.
A line `[name]` starts a set, and `[name: scenario]` one that is read with that scenario's names.
"""

import argparse
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ranloom.intents.understanding import Understood, understand
from ranloom.network.goal import Goal

SENTENCES = Path(__file__).parent.parent / "tests/intents/sentences.txt"


class Case(NamedTuple):
    """A labelled sentence."""

    group: str
    scenario: str
    text: str
    label: Understood


def read_cases(path):
    """Return the labelled sentences of a file."""
    cases, group, scenario = [], path.stem, ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if " => " in line and not line.startswith("# "):
            text, label = line.rsplit(" => ", 1)
            cases.append(Case(group, scenario, text, _label(label)))
        elif line.startswith("["):
            group, _, scenario = line.strip("[]").partition(": ")
    return cases


def _label(text):
    if text in ("question", "unsupported", "unclear"):
        return Understood(text)
    parts = [part.split() for part in text.split(";")]
    protect = [metric for words in parts if words[0] == "protect" for metric in words[1:]]
    goals = [_goal(*words) for words in parts if words[0] != "protect"]
    return Understood("intent", tuple(goals), tuple(protect))


def _goal(metric, direction, *pairs):
    values = dict(pair.split("=") for pair in pairs)
    return Goal(
        metric=metric,
        direction=direction,
        by_percent=values.pop("by", None),
        hours=values.pop("hours").split("-") if "hours" in values else None,
        except_cells=values.pop("except").split(",") if "except" in values else (),
        **values,
    )


@cache
def layout_of(scenario):
    """Return a scenario's layout, or None for no scenario."""
    if not scenario:
        return None
    from ranloom.experiments.resolving import resolve
    from ranloom.experiments.twins import make_twin

    return make_twin(resolve(scenario)).layout


def essence(found):
    """Return what must match. Order is free, and a spared cell is spared for the whole intent."""
    goals = {
        (g.subject, g.direction, g.hours, *(v and f"{v:.3g}" for v in (g.by_percent, g.to)))
        for g in found.goals
    }
    spared = {cell for goal in found.goals for cell in goal.except_cells}
    return found.kind, goals, set(found.protect), spared


def turned_round(found, label):
    """Say whether a goal was accepted with the opposite of its labelled direction."""
    wanted = {(goal.metric, goal.direction) for goal in label.goals}
    named = {metric for metric, _ in wanted}
    return any(g.metric in named and (g.metric, g.direction) not in wanted for g in found.goals)


def row(name, results):
    """Return a line of the table for (case, answer, seconds) triples."""
    wrong = [(c, found) for c, found, _ in results if essence(found) != essence(c.label)]
    refused = [
        found.kind == c.label.kind for c, found, _ in results if c.label.kind == "unsupported"
    ]
    cells = (
        name,
        len(results),
        f"{100 - 100 * len(wrong) / len(results):.1f}%",
        sum(found.kind == "intent" for _, found in wrong),
        sum(turned_round(found, case.label) for case, found in wrong),
        f"{sum(refused)} of {len(refused)}",
        f"{1000 * max(seconds for *_, seconds in results):.1f}",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def main():
    """Print the table, and if asked each miss."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=[SENTENCES])
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    understand("warm up the lexicon", None)
    groups = defaultdict(list)
    for case in (case for path in options.files for case in read_cases(path)):
        layout, start = layout_of(case.scenario), time.process_time()
        found = understand(case.text, layout)
        groups[case.group].append((case, found, time.process_time() - start))
        if options.misses and essence(found) != essence(case.label):
            said = [*map(str, found.goals), *found.protect] or [found.message[:90]]
            print(f"{case.text}\n    {found.kind}, labelled {case.label.kind}: {'; '.join(said)}")
    print(
        "| Set | Sentences | Exactly right | Wrong goals accepted | Wrong direction "
        "| Unsupported refused | Slowest, ms |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    for name, results in groups.items():
        print(row(name, results))
    if len(groups) > 1:
        print(row("all", [result for results in groups.values() for result in results]))


if __name__ == "__main__":
    main()
