"""Score the readers of sentences against files of labels.

    python studies/understanding.py [FILE ...] [--model M ...] [--workers N] [--misses]

`ranloom.intents.understanding.labels` explains the files. The default is the held-out sets, read by
each of our readers alone and by them in turn.
"""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from ranloom.intents.understanding import understand
from ranloom.intents.understanding.labels import read_cases

HELD_OUT = Path(__file__).parent / "sentences/held_out.txt"


@cache
def layout_of(scenario):
    """Return a scenario's layout, or None for no scenario."""
    if not scenario:
        return None
    from ranloom.experiments.resolving import resolve
    from ranloom.experiments.twins import make_twin

    return make_twin(resolve(scenario)).layout


def turned_round(found, label):
    """Say whether a goal was accepted with the opposite of its labelled direction."""
    wanted = {(goal.metric, goal.direction) for goal in label.goals}
    named = {metric for metric, _ in wanted}
    return any(g.metric in named and (g.metric, g.direction) not in wanted for g in found.goals)


@cache
def warm_up(model):
    understand("an unheard-of sentence about power", None, model)


def read(case, model):
    """Return a case, what a model reads in it, and the seconds of CPU that this took when warm."""
    warm_up(model)
    layout, start = layout_of(case.scenario), time.process_time()
    return case, understand(case.text, layout, model), time.process_time() - start


def row(model, name, results):
    """Return a line of the table for (case, answer, seconds) triples."""
    wrong = [(c, found) for c, found, _ in results if found.essence != c.label.essence]
    refused = [f.kind == c.label.kind for c, f, _ in results if c.label.kind == "unsupported"]
    seconds = [spent for *_, spent in results]
    cells = (
        model,
        name,
        len(results),
        f"{100 - 100 * len(wrong) / len(results):.1f}%",
        sum(found.kind == "intent" for _, found in wrong),
        sum(turned_round(found, case.label) for case, found in wrong),
        f"{sum(refused)} of {len(refused)}",
        f"{statistics.mean(seconds):.3f} / {max(seconds):.3f}",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def main():
    """Print the table, and if asked each miss."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=[HELD_OUT])
    parser.add_argument("--model", action="append")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    cases, rows = [case for path in options.files for case in read_cases(path)], []
    groups = list(dict.fromkeys(case.group for case in cases))
    with ProcessPoolExecutor(options.workers) as pool:
        for model in options.model or ("grammar", "reader", "small", "language", "auto"):
            results = list(pool.map(partial(read, model=model), cases))
            rows += [row(model, g, [r for r in results if r[0].group == g]) for g in groups]
            rows += [row(model, "all", results)] * (len(groups) > 1)
            for case, found, _ in results:
                if options.misses and found.essence != case.label.essence:
                    said = "; ".join([*map(str, found.goals), *found.protect]) or found.message[:90]
                    print(f"{case.text}\n    {model}: {found.kind}, not {case.label.kind}: {said}")
    print(
        "| Reader | Set | Sentences | Exactly right | Wrong goals accepted | Wrong direction "
        "| Unsupported refused | CPU s, mean / slowest |\n|---|---|--:|--:|--:|--:|--:|--:|"
    )
    print("\n".join(rows))


if __name__ == "__main__":
    main()
