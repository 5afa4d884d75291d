"""A running service as something to ask questions about."""

import time
from contextlib import closing
from typing import Any

import polars as pl

from ranloom.controller.service.loop import Session
from ranloom.experiments.kpis import SCORED
from ranloom.intents.futures import Situation
from ranloom.intents.questions.records import Reported
from ranloom.network.merging import computed
from ranloom.ric.app import name_of
from ranloom.ric.dispatch import STATUSES
from ranloom.store.frames import ACTION_SCHEMA, KEPT
from ranloom.store.history import FIGURES, FINE_KEPT_S, Grain, History, Level

MOST_ROWS = 200_000
MOST_DECISIONS = 20_000
_FROM_HISTORY = ("kpi", "cell", "actions")
# All that a question reads of a report. The rest, links above all, would only slow its journey.
_READ = {level: {*KEPT[level], *SCORED.get(level, ())} for level in KEPT}


class ServedRecord(Reported):
    """The history since this network started, and for UEs and flows the latest reports.

    It can be sent to another process, which then reads the history for itself.
    """

    def __init__(self, session: Session, now: Situation, history: History) -> None:
        reports = [computed(report.only(_READ)) for report in now.reports]
        super().__init__(f"the served {history.network}", now.scenario, now.layout, reports)
        self._path, self._network = history.path, history.network
        self._since_s = session.started_at_s
        self.summary["apps"] = [name_of(app) for app in session.ric.apps]
        self.summary["set_aside"] = dict(session.ric.set_aside)

    def scan(self, table: str) -> pl.LazyFrame | None:
        if table == "actions":
            with closing(History(self._path, self._network)) as history:
                entries = history.entries(STATUSES, MOST_DECISIONS)
            named = [e | {"app": e["who"], "knob": e["what"]} for e in entries]
            rows = [entry for entry in named if entry["at_s"] >= self._since_s]
            return pl.LazyFrame(rows, ACTION_SCHEMA)
        if table == "cell":
            cells = self._figures("cell").rename({"name": "cell"})
            return cells.with_columns(pl.col("asleep").cast(pl.Boolean))
        if table == "kpi":
            whole = self._figures("network").with_columns(name=pl.lit(None, pl.String))
            return pl.concat([whole, self._figures("slice")]).rename({"name": "slice"})
        return super().scan(table)

    def totals(self) -> dict[str, Any]:
        """Nothing: the latest reports' totals are not those of the history."""
        return {}

    def cite(self, part: str, scope: str) -> str:
        if part in _FROM_HISTORY:
            return f"the history of {self.title}, {part}: {scope}"
        return super().cite(part, scope)

    def _figures(self, level: Level) -> pl.LazyFrame:
        grain: Grain = "fine" if time.time() - self._since_s < FINE_KEPT_S else "minute"
        with closing(History(self._path, self._network)) as history:
            rows = history.figures(level, None, grain, self._since_s, limit=MOST_ROWS)
        schema = dict.fromkeys(("time_s", "period_s", *FIGURES), pl.Float64) | {"name": pl.String}
        return pl.LazyFrame(rows, schema)
