"""Paper 001's two use cases and its Figures 7 to 11: when to retrain, and what that is worth.

    python studies/retraining.py [--cases "slow close,qos"] [--seeds 20] [--out figures.html]
    python studies/retraining.py --tune

Every method starts from the same LSTM, retrains it in the same way, and waits 1 s for a training.
The paper's loop replaces the model after each alarm, unjudged and with no replay.
 The threshold's settings are the
best of a grid on seeds 0 to 2, which `--tune` prints. Results are on seeds from 100.
"""

import argparse
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from retraining_cases import CASES, PERIOD_S

import ranloom
from ranloom.charts import figures, page
from ranloom.experiments.comparing import paired
from ranloom.models.memory import MEMORY_FILE
from ranloom.upkeep.detectors import make_detector
from ranloom.upkeep.keeper import Candidate
from ranloom.upkeep.lstm import Lstm
from ranloom.upkeep.predictors import teach
from ranloom.upkeep.stand_in import StandIn
from ranloom.upkeep.stream import TRAINING_S

LSTM, REFERENCE, TRAINING = Lstm(), ranloom.Plan().reference, round(TRAINING_S / PERIOD_S)
START = REFERENCE + TRAINING  # the first sample that the first model predicts
PAPER_WINDOW = 10
DETECTORS = ("default", "vae", "gan", "lof")
MOST_RETRAININGS = 10  # a threshold that asks for more is left out of the tuning
# (window, RMSE limit in Mbit/s, samples gathered after the alarm): the best, and the best of the
# paper's window. The three placements of the UEs share theirs.
TUNED = {
    "slow close": ((1, 0.3, 0), (10, 0.3, 0)),
    "qos": ((1, 3, 0), (10, 1.5, 0)),
    "tractor": ((3, 30, 0), (10, 30, 0)),
}
LIMITS = {"slow close": (0.15, 0.3, 0.45, 3), "qos": (0.8, 1.5, 3, 6), "tractor": (1, 3, 10, 30)}
OURS, RIVAL = "upkeep", "threshold, tuned"


class Outcome(NamedTuple):
    """Each sample's prediction, the rows of the alarms, and where new models took over."""

    predicted: np.ndarray
    alarms: list[int] = []  # noqa: RUF012
    replaced: list[int] = []  # noqa: RUF012
    retrainings: int = 0


def papers_loop(series, model, trigger, gather=0, most=np.inf, replay=False):
    """Retrain after each alarm. `trigger` gives the next one's first and last row, or None."""
    windows = sliding_window_view(series[:-1], LSTM.window)
    predicted, alarms, replaced, row = np.full(len(series), np.nan), [], [], START
    while row < len(series) and len(alarms) <= most:
        predicted[row:] = LSTM.load(model)(windows[row - LSTM.window :])
        if not (alarm := trigger(row, series - predicted)):
            break
        end = alarm[1] + 1 + gather
        card, files = model.draft()
        kept = {name: file for name, file in files.items() if replay or name != MEMORY_FILE}
        model = Candidate.of("", ranloom.Draft(card, kept))
        model = Candidate.of("", teach(LSTM, series[alarm[0] - LSTM.window : end], model, end))
        row = end + TRAINING
        alarms.append(alarm[1])
        replaced.append(row - 1)
    return Outcome(predicted, alarms, replaced, len(alarms))


def by_threshold(series, model, window, limit, gather, **options):
    def trigger(row, errors):
        chunks = errors[row : len(errors) - (len(errors) - row) % window].reshape(-1, window)
        for n in np.flatnonzero(np.sqrt((chunks**2).mean(axis=1)) > limit):
            return row + n * window, row + (n + 1) * window - 1
        return None

    return papers_loop(series, model, trigger, gather, **options)


def by_detector(series, model, name, seed):
    detector = make_detector(name, seed=seed).fit(series[:REFERENCE])
    found = [(a.since + REFERENCE, a.row + REFERENCE) for a in detector.update(series[REFERENCE:])]
    return papers_loop(series, model, lambda row, _: next((a for a in found if a[1] >= row), None))


def by_upkeep(upkeep, name, series):
    """Return upkeep's outcome, the same without its stand-in, and its first model."""
    stream, offered = upkeep.stream(name.replace(" ", "-")), []
    upkeep.events.clear()
    for sample in series:
        offered.append(stream.prediction[:2])
        stream.push(sample)
    rows = {
        step: [e.row for e in upkeep.events if e.step == step and e.row >= START]
        for step in ("alarm", "promoted", "training")
    }
    counts = rows["alarm"], rows["promoted"], len(rows["training"])
    served, alone = (Outcome(column, *counts) for column in np.array(offered).T)
    return served, alone, upkeep.shop.registry.get(stream.name, 1)


def with_stand_in(series, outcome):
    """Give a baseline upkeep's stand-in, which then answers to surprises alone."""
    stand_in, predicted = StandIn(), outcome.predicted.copy()
    for row, (sample, by_model) in enumerate(zip(series, outcome.predicted, strict=True)):
        predicted[row] = stand_in.value if stand_in.serves(by_model) else by_model
        stand_in.add(sample, by_model)
    return outcome._replace(predicted=predicted)


def outcomes(upkeep, name, seed, series, detectors):
    ours, alone, first = by_upkeep(upkeep, f"{name}-{seed}", series)
    best, papers = TUNED.get(name, TUNED["slow close"])
    rival = by_threshold(series, first, *best)
    return {
        OURS: ours,
        RIVAL: rival,
        f"threshold, window {PAPER_WINDOW}": by_threshold(series, first, *papers),
        "threshold, tuned, with replay": by_threshold(series, first, *best, replay=True),
        "upkeep, no stand-in": alone,
        "threshold, tuned, with stand-in": with_stand_in(series, rival),
        "never retrained": papers_loop(series, first, lambda *_: None),
        "last value, no model": Outcome(np.roll(series, 1)),
    } | {f"paper's loop, {d}": by_detector(series, first, d, seed) for d in detectors}


def measure(case, outcome):
    """An alarm counts for the change before it, if it is the first and within 100 samples."""
    errors = (outcome.predicted - case.series)[START:]
    mrtt, mrpt = [], []
    for change in case.changes:
        for alarm in [row for row in outcome.alarms if change <= row < change + 100][:1]:
            mrtt.append(alarm + 1 - change)
            mrpt += [row - alarm for row in outcome.replaced if 0 < row - alarm < 400][:1]
    return {
        "rmse": np.sqrt(np.mean(errors**2)),
        "mae": np.abs(errors).mean(),
        "retrainings": outcome.retrainings,
        "false": len(outcome.alarms) - len(mrtt),
        "changes": len(case.changes),
        "mrtt": mrtt,
        "mrpt": mrpt,
    }


def against(runs, rivals, key):
    found = paired([run[key] for run in runs], [run[key] for run in rivals[: len(runs)]])
    low, high = found["ci95"] or (np.nan, np.nan)
    return (
        f"{found['mean']:.3f} | {1 + found['change_percent'] / 100:.2f} ± {(high - low) / 200:.2f}"
    )


def print_table(name, results):
    print(f"\n{name}\n")
    titles = "Method|Seeds|RMSE|÷ tuned threshold|MAE|÷ tuned threshold|Retrainings|MRTT (s)"
    titles += "|Caught within 10, 20, 100 samples (%)|Other alarms a run|MRPT (s)"
    print(f"| {titles.replace('|', ' | ')} |\n|---" + "|--:" * titles.count("|") + "|")
    for method, runs in results.items():
        mrtt, mrpt = (np.concatenate([run[key] for run in runs]) for key in ("mrtt", "mrpt"))
        changes = sum(run["changes"] for run in runs)
        cells = [method, str(len(runs))]
        cells += [against(runs, results[RIVAL], key) for key in ("rmse", "mae")]
        cells += [
            f"{np.mean([run['retrainings'] for run in runs]):.2f}",
            f"{PERIOD_S * mrtt.mean():.2f}" if len(mrtt) else "-",
            ", ".join(f"{100 * np.sum(mrtt <= n) / changes:.0f}" for n in (10, 20, 100)),
            f"{np.mean([run['false'] for run in runs]):.2f}",
            f"{PERIOD_S * mrpt.mean():.1f}" if len(mrpt) else "-",
        ]
        print("| " + " | ".join(cells) + " |", flush=True)


def drawn(name, case, found):
    """Figures 7 and 10: the series and each method's predictions, around each change."""
    colours, cards = figures.colours(found), []
    for change in case.changes:
        rows = np.arange(change - 20, change + 100)
        traces = [figures.line("actual", rows * PERIOD_S, case.series[rows], figures.INK, width=3)]
        traces += [
            figures.line(method, rows * PERIOD_S, outcome.predicted[rows], colours[method])
            for method, outcome in found.items()
        ]
        axes = {"xaxis": figures.axis("time (s)"), "yaxis": figures.axis("Mbit/s")}
        title = f"{name}: the change at {change * PERIOD_S:g} s"
        cards.append(page.plot(title, "", figures.figure(traces, 420, **axes)))
    return cards


def tune(name):
    runs = []
    for seed in range(3):
        case = CASES[name](seed)
        runs.append((case, Candidate.of("", teach(LSTM, case.series[:REFERENCE], None, seed))))
    scores = {}
    for settings in product((1, 3, PAPER_WINDOW), LIMITS[name], (0, 8)):
        found = []
        for case, first in runs:
            found.append(
                measure(case, by_threshold(case.series, first, *settings, most=MOST_RETRAININGS))
            )
            if found[-1]["retrainings"] > MOST_RETRAININGS:
                break
        else:
            scores[settings] = [
                np.mean([f[k] for f in found]) for k in ("rmse", "mae", "retrainings")
            ]
    for settings, score in sorted(scores.items(), key=lambda entry: entry[1]):
        print(
            name, settings, "RMSE {:.4f}, MAE {:.4f}, {:.1f} retrainings".format(*score), flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", default=",".join(CASES))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--detector-seeds", type=int, default=5, help="VAE and GAN are slow")
    parser.add_argument("--out", type=Path, help="a page of the first seed's predictions")
    parser.add_argument("--tune", action="store_true")
    asked, sections = parser.parse_args(), {}
    names = asked.cases.split(",")
    if asked.tune:
        for name in filter(LIMITS.__contains__, names):
            tune(name)
        return
    with (
        tempfile.TemporaryDirectory() as folder,
        ranloom.Upkeep(ranloom.Plan(LSTM), ranloom.Registry(folder), PERIOD_S) as upkeep,
    ):
        # The same trainings in this process, which has PyTorch loaded anyway.
        upkeep.shop.worker.submit = ThreadPoolExecutor(1).submit
        for name in names:
            results = defaultdict(list)
            for n, seed in enumerate(range(asked.first_seed, asked.first_seed + asked.seeds)):
                case, detectors = CASES[name](seed), DETECTORS * (n < asked.detector_seeds)
                found = outcomes(upkeep, name, seed, case.series, detectors)
                for method, outcome in found.items():
                    results[method].append(measure(case, outcome))
                if n == 0:
                    sections[name] = drawn(name, case, found)
            print_table(name, results)
    if asked.out:
        page.write_page(asked.out, "study", "When to retrain", facts={}, sections=sections)


if __name__ == "__main__":
    main()
