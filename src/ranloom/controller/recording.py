"""Keeps a running loop's numbers, and gets them onto the disk as it goes."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ranloom.experiments.kpis import SCORED, Score, kpi_rows
from ranloom.experiments.playing import Play
from ranloom.network.merging import Window
from ranloom.network.metrics import METRICS, Column
from ranloom.network.report import Report
from ranloom.ric.dispatch import Action
from ranloom.store import frames
from ranloom.store.runs import RunWriter

MOST_PERIODS = 300
LEAST_PERIOD_S = 0.1
FLUSH_EVERY_S = 2.0  # of the wall clock


def recording_period_s(duration_s: float) -> float:
    """Return a round period that cuts a run into at most `MOST_PERIODS`."""
    least_s = max(duration_s / MOST_PERIODS, LEAST_PERIOD_S)
    decade = 10.0 ** math.floor(math.log10(least_s))
    return next(
        round(decade * step, 9) for step in (1, 2, 5, 10) if decade * step >= least_s - 1e-9
    )


def _read_by_recorder() -> dict[str, set[str]]:
    """Return the metrics that are kept or scored, as the counters that merge exactly."""
    return {
        level: {
            source
            for metric in (*frames.KEPT.get(level, ()), *SCORED.get(level, ()))
            for source in METRICS[metric].inputs or (metric,)
        }
        for level in {*frames.KEPT, *SCORED}
    }


class Recorder:
    """Merges a play's steps into recording periods, and writes them with what the apps did."""

    def __init__(self, play: Play, writer: RunWriter, period_s: float) -> None:
        self._play, self._writer, self._period_s = play, writer, period_s
        self._metrics, self._window = _read_by_recorder(), Window()
        self._rows: dict[str, list[dict[str, Column]]] = defaultdict(list)
        self._kpis: list[dict[str, Any]] = []
        self._actions: list[Action] = []
        self._counts: dict[str, Counter[str]] = {app: Counter() for app in play.app_names}
        self._due_s, self._flushed_at = period_s, -math.inf
        # Each writes tables of its own at a flush, and returns keys for the summary.
        self.guests: list[Callable[[], dict[str, Any]]] = []

    def add(self, report: Report) -> None:
        """Take the next step's report."""
        self._window.add(report.only(self._metrics))
        self._actions += self._play.ric.take_actions()
        half_s = self._play.twin.profile.shortest_period_s / 2
        if report.time_s + half_s >= self._due_s:
            self._due_s = ((report.time_s + half_s) // self._period_s + 1) * self._period_s
            self._close_period()
            if time.monotonic() - self._flushed_at >= FLUSH_EVERY_S:
                self.flush(complete=False)

    def _close_period(self) -> None:
        report = self._window.take()
        for level in frames.KEPT:
            self._rows[level].append(frames.level_rows(report, level))
        self._kpis += kpi_rows(report, self._play.twin.layout)

    def flush(self, complete: bool, baseline: Score | None = None) -> dict[str, Any]:
        """Write all that is held, a period that has only begun included. Return the summary."""
        twin, writer = self._play.twin, self._writer
        if self._window:
            self._close_period()
        for level, periods in self._rows.items():
            writer.append(level, frames.level_frame(periods, twin.layout))
        if self._kpis:
            writer.append("kpi", frames.kpi_frame(self._kpis))
        writer.append("actions", frames.action_frame(self._actions))
        for action in self._actions:
            self._counts[action.app][action.status] += 1
        self._rows, self._kpis, self._actions = defaultdict(list), [], []
        result = self._play.score()
        writer.put("delays", frames.delay_frame(result.delay_histograms))
        summary = {
            "scenario": twin.scenario.name,
            "description": twin.scenario.description,
            "seed": twin.scenario.seed,
            "profile": twin.profile.name,
            "apps": self._play.app_names,
            "complete": complete,
            "seconds": self._play.ric.time_s,
            "slots": round(self._play.ric.time_s / twin.tick_s),
            "cells": len(twin.layout.cells),
            "ues": len(twin.layout.ues),
            "kpi": result.kpi,
            "slices": result.slices,
            "bytes": result.bytes,
            "no_apps": baseline and {"kpi": baseline.kpi, "slices": baseline.slices},
            "actions": {app: dict(counts) for app, counts in self._counts.items()},
            "set_aside": dict(self._play.ric.set_aside),
        }
        for guest in self.guests:
            summary |= guest()
        traffic = twin.scenario.traffic
        writer.flush(
            summary
            | {
                "day": {"start_hour": traffic.start_hour, "day_s": traffic.day_s}
                if traffic.curve
                else None,
                "events": [
                    event.model_dump(mode="json", exclude_defaults=True)
                    for event in twin.scenario.events
                ],
                "layout": {
                    "cells": [asdict(cell) for cell in twin.layout.cells],
                    "slices": [asdict(entry) for entry in twin.layout.slices],
                },
            }
        )
        self._flushed_at = time.monotonic()
        return summary
