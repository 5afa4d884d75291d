"""A run's time axis: its recording periods, the time of day, and the scenario's events."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from ranloom.charts.figures import INK, MUTED, Spec, axis, figure, label
from ranloom.store.runs import StoredRun

MOST_STEPS = 400
MOST_EVENTS_MARKED = 20
MOST_CLOCK_TICKS = 6
MINUTES_A_DAY = 1440
_CLOCK_STEPS_MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 180, 240, 360, 720, MINUTES_A_DAY)


def mean_over_time(column: str | pl.Expr) -> pl.Expr:
    """Return a column's mean, weighted by the length of the periods in which it has a value."""
    value, period_s = pl.col(column) if isinstance(column, str) else column, pl.col("period_s")
    return ((value * period_s).sum() / (period_s * value.is_not_null()).sum()).fill_nan(None)


def event_text(event: Mapping[str, Any]) -> str:
    """Return what one of a scenario's events does, in a few words."""
    if event["kind"] == "outage":
        return f"{event['cell']} fails"
    if event["kind"] == "crowd":
        return f"crowd {event['ues']} arrives"
    change = f"× {event['load']:g}" if "load" in event else "changes"
    return f"{event.get('slice', 'all')} traffic {change}"


class Timeline:
    """Cuts a run into at most `MOST_STEPS` steps, each of whole recording periods."""

    def __init__(self, run: StoredRun) -> None:
        self.seconds: float = run.summary["seconds"]
        self.events = [event for event in run.summary["events"] if event["at_s"] < self.seconds]
        self._day = run.summary["day"]
        whole = run.scan("kpi").filter(pl.col("slice").is_null())
        self.period_ends_s = whole.select("time_s").collect().to_series().sort().to_numpy()
        self.periods_a_step = math.ceil(len(self.period_ends_s) / MOST_STEPS)
        ends_s = self.period_ends_s[self.periods_a_step - 1 : -1 : self.periods_a_step]
        self.edges_s = np.concatenate([[0], ends_s, self.period_ends_s[-1:]])
        self.middles_s = (self.edges_s[:-1] + self.edges_s[1:]) / 2

    @property
    def step(self) -> pl.Expr:
        """The step in which a row's `time_s` lies."""
        return pl.lit(pl.Series(self.edges_s[1:-1])).search_sorted(pl.col("time_s")).alias("step")

    def grid(self, rows: pl.DataFrame, key: str, names: Sequence[Any], column: str) -> Any:
        """Return a column of rows by `key` and `step` as an array [name, step], NaN if absent."""
        values = np.full((len(names), len(self.middles_s)), np.nan)
        for row, name in enumerate(names):
            own = rows.filter(pl.col(key).eq_missing(name))
            values[row, own["step"].to_numpy()] = own[column].to_numpy()
        return values

    def _minute(self, time_s: float) -> float:
        return float(60 * self._day["start_hour"] + MINUTES_A_DAY * time_s / self._day["day_s"])

    def clock(self, time_s: float) -> str:
        """Return the time of day at a moment of the run, or nothing if the scenario has no day."""
        if not self._day:
            return ""
        hour, minute = divmod(round(self._minute(time_s)) % MINUTES_A_DAY, 60)
        return f"{hour:02d}:{minute:02d}"

    def moment(self, time_s: float) -> str:
        """Return a moment in seconds, and by the clock where there is one."""
        return f"{time_s:g} s" + (f" ({self.clock(time_s)})" if self._day else "")

    def _clock_axis(self) -> Spec:
        first, last = self._minute(0), self._minute(self.seconds)
        least = (last - first) / MOST_CLOCK_TICKS
        whole_days = math.ceil(least / MINUTES_A_DAY) * MINUTES_A_DAY
        step = next((step for step in _CLOCK_STEPS_MINUTES if step >= least - 1e-9), whole_days)
        minutes = np.arange(math.ceil(first / step), last // step + 1) * step
        ticks_s = ((minutes - first) * self._day["day_s"] / MINUTES_A_DAY).tolist() or [0]
        return {
            "overlaying": "x",
            "matches": "x",
            "side": "top",
            "showgrid": False,
            "tickvals": ticks_s,
            "ticktext": list(map(self.clock, ticks_s)),
        }

    def _event_marks(self) -> tuple[list[Spec], list[Spec]]:
        shapes: list[Spec] = []
        flags: list[Spec] = []
        for number, event in enumerate(self.events[:MOST_EVENTS_MARKED], 1):
            start_s, end_s = event["at_s"], min(event.get("until_s", event["at_s"]), self.seconds)
            span = {"x0": start_s, "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
            shade = {"fillcolor": MUTED, "opacity": 0.09, "line": {"width": 0}}
            edge = {"line": {"color": MUTED, "width": 1, "dash": "dot"}}
            shapes += [
                span | shade | {"type": "rect", "x1": end_s},
                span | edge | {"type": "line", "x1": start_s},
            ]
            flags.append(
                {
                    "x": start_s,
                    "y": 1,
                    "yref": "paper",
                    "xanchor": "left",
                    "yanchor": "top",
                    "text": f"E{number}",
                    "hovertext": label(event_text(event)),
                    "showarrow": False,
                    "bgcolor": INK,
                    "font": {"color": "white", "size": 9},
                }
            )
        return shapes, flags

    def figure(self, traces: Sequence[Spec], height_px: int = 300, **layout: Any) -> Spec:
        """Return a figure over the run's time, with its events and the time of day above."""
        shapes, flags = self._event_marks()
        layout = {"hovermode": "x unified", "showlegend": True, **layout}
        if self._day:
            layout["xaxis2"] = self._clock_axis()
            # Plotly draws only the axes that a trace uses.
            traces = [*traces, {"x": [None], "y": [None], "xaxis": "x2", "showlegend": False}]
        xaxis = axis("time (s)", range=[0, self.seconds])
        return figure(traces, height_px, xaxis=xaxis, shapes=shapes, annotations=flags, **layout)
