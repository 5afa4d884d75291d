"""Judge the drift detectors: their false alarms, and how soon they catch a change.

    python studies/drift.py [targets] [beyond] [windows] [tractor] [logs] [DETECTOR ...]

With no part or no detector named, all run. The limits were tuned on seeds under 100.
"""

import copy
import sys
from itertools import permutations
from pathlib import Path

import numpy as np
from drift_streams import OTHERS, PACKETS, TARGETS, ar, on_off, traffic, wave
from retraining_cases import recorded

import ranloom
from ranloom.upkeep.detectors import make_detector

SEED, REFERENCE = 500, 2000
DATA = Path(__file__).parents[2] / "shared/data"
# The p-values are those of the paper's Table 4.
DETECTORS = {
    "default": ("default", {}),
    "vae": ("vae", {}),
    "gan": ("gan", {}),
    "lof": ("lof", {}),
    "threshold": ("threshold", {}),
    "periodic": ("periodic", {}),
    "vae, paper's p": ("vae", {"p_value": 0.01235}),
    "gan, paper's p": ("gan", {"p_value": 0.01568}),
}
CHOSEN = [label for label, (name, _) in DETECTORS.items() if name in sys.argv] or list(DETECTORS)


def normal(rng, n):
    return rng.normal(size=n)


def kind(name):
    return lambda rng, n: traffic(rng, n, name)


def show(titles, rows):
    print("\n| " + " | ".join(titles) + " |\n|---" + "|--:" * (len(titles) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def fitted(label, reference, **more):
    name, options = DETECTORS[label]
    return make_detector(name, **options, **more).fit(reference)


def false_alarms(detector, rest):
    """Per 10,000 samples. The paper's rule never relearns, so each rejected window counts."""
    if getattr(detector, "fixed_limit", None) is None:
        return len(copy.deepcopy(detector).update(rest)) / rest.size * 10_000
    windows = rest[: len(rest) // detector.window * detector.window].T
    shaped = windows.reshape(detector.columns, -1, detector.window)
    watches = detector.watches.values()
    over = [w.test.statistics(x) > w.limit for w, x in zip(watches, shaped, strict=True)]
    return np.mean(over) / detector.window * 10_000


def columns(rng, make, rows, count):
    return np.column_stack([make(rng, rows) for _ in range(count)]).astype(float)


def quiet_rate(label, make, streams, rows=10_000):
    samples = columns(np.random.default_rng(SEED), make, REFERENCE + rows, streams)
    return false_alarms(fitted(label, samples[:REFERENCE]), samples[REFERENCE:])


def delays(detector, block, onset):
    """Return each column's samples up to its first alarm from `onset`, which counts as 1."""
    found = np.full(detector.columns, np.inf)
    for alarm in reversed(copy.deepcopy(detector).update(block)):
        if alarm.row >= onset:
            found[alarm.column] = alarm.row - onset + 1
    return found


def trials(rng, detector, old, new, count):
    """Each change comes at a random place in a window."""
    found = []
    for onset in rng.integers(getattr(detector, "window", 10), size=count) + 40:
        parts = columns(rng, old, onset, detector.columns), columns(rng, new, 50, detector.columns)
        found.append(delays(detector, np.vstack(parts), onset))
    return np.concatenate(found)


def within(found, *limits):
    return [f"{np.mean(found <= limit):.1%}" for limit in limits]


def beyond():
    """The default on streams and changes beyond the targets."""
    rates = ((name, quiet_rate("default", make, 60)) for name, make in OTHERS.items())
    show(["Stream", "False alarms"], ((name, f"{rate:.2f}") for name, rate in rates))
    after = np.arange(3000) >= 2100
    changes = {
        "mMTC to URLLC": lambda r, n: np.where(
            after, traffic(r, n, "URLLC"), traffic(r, n, "mMTC")
        ),
        "URLLC to mMTC": lambda r, n: np.where(
            after, traffic(r, n, "mMTC"), traffic(r, n, "URLLC")
        ),
        "level +1 σ": lambda r, n: normal(r, n) + after,
        "level +0.5 σ": lambda r, n: normal(r, n) + after / 2,
        "spread doubled": lambda r, n: normal(r, n) * (1 + after),
        "spread halved": lambda r, n: normal(r, n) / (1 + after),
        "normal to exponential": lambda r, n: np.where(
            after, r.exponential(size=n) - 1, normal(r, n)
        ),
        "level +1 σ on a daily cycle": lambda r, n: 3 * wave(r, n, 288) + normal(r, n) + after,
        "level +2 σ in AR(1) 0.8": lambda r, n: ar(r, n, 0.8) + 2 * after,
        "level +1 σ in AR(1) 0.8": lambda r, n: ar(r, n, 0.8) + after,
        "on/off, rate doubled": lambda r, n: on_off(r, n, 20, 20) * (1 + after),
    }

    def row(name):
        samples = columns(np.random.default_rng(SEED), changes[name], len(after), 400)
        detector = fitted("default", samples[:REFERENCE])
        alarms = [a.column for a in copy.deepcopy(detector).update(samples[REFERENCE:])]
        found = delays(detector, samples[REFERENCE:], 100)
        once = f"{np.mean(np.bincount(alarms, minlength=400) == 1):.0%}"
        return [name, f"{np.median(found):.0f}", *within(found, 5, 10, 40, 900), once]

    show(["Change", "Median", "In 5", "In 10", "In 40", "In 900", "One alarm"], map(row, changes))


def targets():
    """The targets' table for every detector, which holds the paper's Figures 9 and 11."""

    def row(label):
        streams = {"default": 300, "threshold": 40, "lof": 20}.get(label, 3)
        rows = 10_000 if streams > 3 else 30_000
        rates = [f"{quiet_rate(label, make, streams, rows):.2f}" for make in TARGETS.values()]
        rng, count = np.random.default_rng(SEED), max(1200 // streams // 4, 4)
        known = {n: fitted(label, columns(rng, kind(n), REFERENCE, streams)) for n in PACKETS}
        pairs = permutations(PACKETS, 2)
        switches = np.array([trials(rng, known[a], kind(a), kind(b), count) for a, b in pairs])
        plain = fitted(label, columns(rng, normal, REFERENCE, streams))
        shifts = trials(rng, plain, normal, lambda r, n: normal(r, n) + 1, count)
        return [label, *rates, *within(switches, 5, 10, 20, 50), *within(shifts, 40)]

    titles = ["Switch in 5", "in 10", "in 20", "in 50", "1 σ in 40"]
    show(["Detector", *TARGETS, *titles], map(row, CHOSEN))


def windows():
    """The hardest switch, mMTC to URLLC, against the window's size."""

    def cell(label, window):
        rng = np.random.default_rng(SEED)
        detector = fitted(label, columns(rng, kind("mMTC"), REFERENCE, 2), window=window)
        found = trials(rng, detector, kind("mMTC"), kind("URLLC"), 100)
        rate = false_alarms(detector, columns(rng, kind("mMTC"), 20_000, 2))
        return f"{within(found, 2 * window)[0]}, {np.median(found):.0f}, {rate:.1f}"

    sizes, labels = (5, 10, 20), ["vae", "gan", "vae, paper's p", "gan, paper's p"]
    print("\nCaught within two windows, median samples, false alarms:")
    rows = ([label, *(cell(label, size) for size in sizes)] for label in labels)
    show(["Detector", *(f"Window {size}" for size in sizes)], rows)


def tractor():
    """A real phone's downlink: learn half a recording, then play the rest, or another class."""
    recordings = [(name, x) for name, found in recorded().items() for x in found]

    def row(label):
        rng, rates, own, other = np.random.default_rng(SEED), [], [], []
        for name, series in recordings:
            learnt, rest = np.split(series, [min(len(series) // 2, REFERENCE)])
            detector = fitted(label, learnt)
            rates.append(false_alarms(detector, rest))
            unlike = [x for its_name, x in recordings if its_name != name]
            for n in range(40):
                for found, source in ((own, rest), (other, unlike[n % len(unlike)])):
                    start = rng.integers(len(source) - 100)
                    found += [*delays(detector, source[start : start + 100], 0)]
        cells = [*within(np.array(other), 10, 100), *within(np.array(own), 10, 100)]
        return [label, *cells, f"{np.mean(rates):.1f}"]

    print(f"\n{len(recordings)} recordings")
    titles = ["Other class in 10", "in 100", "Same recording in 10", "in 100", "Alarms per 10,000"]
    show(["Detector", *titles], map(row, CHOSEN))


def logs():
    """The default on every column of real logs."""

    def row(name, reference):
        found = ranloom.drift(DATA / name, reference)
        return [
            f"`{name}`",
            reference,
            len(found.columns),
            f"{found.watched:,}",
            len(found.changes),
        ]

    names = "barcelona/LesCorts.csv", "barcelona/ElBorn.csv", "tractor/kpm/trial1_multi4"
    rows = [*(row(name, REFERENCE) for name in names), row("itu_energy/CLdata.csv", 72)]
    show(["Log", "Reference", "Columns", "Rows watched", "Alarms"], rows)


if __name__ == "__main__":
    parts = [targets, beyond, windows, tractor, logs]
    for part in [part for part in parts if part.__name__ in sys.argv] or parts:
        part()
