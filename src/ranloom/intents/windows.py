"""Cuts a period of hours into the few levels of load that a rehearsal plays."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ranloom.experiments.fitting.demand import curve_at
from ranloom.network.goal import Goal
from ranloom.network.metrics import Column
from ranloom.network.scenario.traffic import Traffic

STEP_H = 0.25
LEVELS = 4  # for a whole day, besides the busiest time
LEAST_SPREAD = 0.1  # loads within this share of each other are one level
FAST_RISE_PER_S = 0.02  # a load that grows by this share can catch an app out


@dataclass(frozen=True)
class Window:
    """Times of day with a like load and the same goals in force.

    `load` is the curve's factor, and `rise_per_s` how fast that changes in the network's own time.
    """

    hours: tuple[float, ...]
    load: float
    rise_per_s: float = 0.0

    @property
    def rises_fast(self) -> bool:
        """Whether apps have to keep up with the load."""
        return self.rise_per_s > FAST_RISE_PER_S * self.load

    @property
    def hour(self) -> float:
        """One of its times, to ask what is in force."""
        return self.hours[0]

    @property
    def spans(self) -> list[list[float]]:
        """Its stretches of the day, each as its first and last hour, to within half a step."""
        hours = np.sort(self.hours)
        runs = np.split(hours, np.flatnonzero(np.diff(hours) > STEP_H + 1e-6) + 1)
        edges = [[run[0] - STEP_H / 2, run[-1] + STEP_H / 2] for run in runs]
        return list(np.clip(edges, 0, 24).round(3).tolist())


def windows_of(
    traffic: Traffic, from_hour: float, hours: float, goals: Sequence[Goal]
) -> list[Window]:
    """Return the windows in which any goal is in force, the busiest first."""
    # Cut at every goal's edges too, so that a span of minutes is not stepped over.
    edges = [(edge - from_hour) % 24 for goal in goals for edge in goal.hours or ()]
    cuts = np.unique([*np.arange(0, hours, STEP_H), *(e for e in edges if e < hours), hours])
    groups: dict[tuple[bool, ...], list[float]] = defaultdict(list)
    for hour in ((from_hour + (cuts[:-1] + cuts[1:]) / 2) % 24).tolist():
        groups[tuple(goal.covers(hour) for goal in goals)].append(hour)
    windows = [
        window
        for in_force, times in groups.items()
        if any(in_force)
        for window in _levels(traffic, np.array(times))
    ]
    return sorted(windows, key=lambda window: -window.load)


def _levels(traffic: Traffic, times: Column) -> list[Window]:
    """The busiest hour is a window, as is a fast rise, and the rest is cut into equal shares.

    Times nearly as busy as that hour play at its load.
    """
    loads = curve_at(traffic.curve, times / 24)
    early, late = (curve_at(traffic.curve, (times + side * STEP_H / 2) / 24) for side in (-1, 1))
    rises_per_s = (late - early) / (STEP_H / 24 * traffic.day_s)

    def window(rows: Column, typical: Column) -> Window:
        load, rise_per_s = (float(values[typical].mean()) for values in (loads, rises_per_s))
        return Window(tuple(times[rows].tolist()), load, rise_per_s)

    order, an_hour = np.argsort(-loads, kind="stable"), round(1 / STEP_H)
    busy = max(np.sum(loads >= (1 - LEAST_SPREAD) * loads.max()), an_hour)
    windows, rest = [window(order[:busy], order[:an_hour])], order[busy:]
    rising = rises_per_s[rest] > FAST_RISE_PER_S * loads[rest]
    shares, rest = [rest[rising]] * bool(rising.any()), rest[~rising]
    if rest.size:
        spread = np.ptp(loads[rest]) / (LEAST_SPREAD * loads.max())
        levels = min(np.ceil(LEVELS * np.sqrt(rest.size * STEP_H / 24)), spread + 1, rest.size)
        shares += np.array_split(rest, int(levels))
    return windows + [window(rows, rows) for rows in shares]


def weights_of(windows: Sequence[Window], goals: Sequence[Goal]) -> Column:
    """Return each window's share of the time in which any of these goals is in force."""
    spans = [len(w.hours) * any(goal.covers(w.hour) for goal in goals) for w in windows]
    return np.asarray(np.array(spans) / max(sum(spans), 1))


def window_at(windows: Sequence[Window], hour: float) -> int | None:
    """Return the row of the window that holds a time of day, if one does."""
    gaps = [min(abs((hour - own + 12) % 24 - 12) for own in window.hours) for window in windows]
    return int(np.argmin(gaps)) if min(gaps) <= STEP_H / 2 + 1e-9 else None
