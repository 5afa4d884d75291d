"""The page of `ranloom drift`: each stream with its reference and its alarms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ranloom.charts.figures import BAD, GRID, PALETTE, axis, extremes, figure, line, numbers, rule
from ranloom.charts.markup import MISSING, Html, table
from ranloom.charts.page import card, plot, remark, write_page
from ranloom.telemetry.findings import counted

MOST_PANELS, MOST_POINTS, MOST_MARKS, MOST_LISTED = 24, 2000, 200, 500


@dataclass(frozen=True)
class Mark:
    """An alarm at one sample of a panel."""

    at: int
    time: str | None
    words: str


@dataclass(frozen=True, eq=False)
class Panel:
    """One column of one series. Its first `reference` samples were learnt from."""

    column: str
    series: str
    rows: NDArray[np.int64]
    values: NDArray[np.float64]
    reference: int
    marks: Sequence[Mark]


def write_drift(path: Path, title: str, facts: Mapping[str, str], panels: Sequence[Panel]) -> None:
    """Write the page. Streams with alarms come first."""
    named = len({panel.series for panel in panels}) > 1
    titles = {p: f"{p.column}, {p.series}" if named else p.column for p in panels}
    shown = sorted(panels, key=lambda panel: not panel.marks)[:MOST_PANELS]
    plots = [_plot(titles[panel], panel) for panel in shown]
    if len(shown) < len(panels):
        plots.append(remark(f"Shows {len(shown)} of {len(panels):,} streams. --column picks."))
    alarms = [
        [titles[panel], f"{panel.rows[mark.at]:,}", mark.time or MISSING, mark.words]
        for panel in panels
        for mark in panel.marks
    ]
    note = f"Shows the first {MOST_LISTED}." if len(alarms) > MOST_LISTED else ""
    listing = table(["Stream", "Row", "Time", "What changed"], alarms[:MOST_LISTED], "wnwp")
    write_page(
        path,
        "drift",
        title,
        lead="The reference is shaded. Each red line is an alarm: point at its top to read it.",
        facts={**facts, "Alarms": f"{len(alarms):,}"},
        sections={
            "Streams": plots,
            "Alarms": [card("Alarms", note, listing, wide=True) if alarms else remark("None.")],
        },
    )


def _plot(title: str, panel: Panel) -> Html:
    in_order = bool((np.diff(panel.rows) > 0).all())
    x = panel.rows if in_order else np.arange(len(panel.rows))
    kept, marks = extremes(panel.values, MOST_POINTS), panel.marks[:MOST_MARKS]
    trace = line(panel.column, x[kept], panel.values[kept], PALETTE[0], width=1)
    trace |= {"y": numbers(panel.values[kept], 9), "hovertemplate": "%{y} at %{x}<extra></extra>"}
    flags = {
        "type": "scatter",
        "mode": "markers",
        "x": [int(x[mark.at]) for mark in marks],
        "y": [0.98] * len(marks),
        "yaxis": "y2",
        "text": [f"Row {panel.rows[mark.at]:,}: {mark.words}" for mark in marks],
        "marker": {"color": BAD, "size": 10, "symbol": "triangle-down"},
        "hoverinfo": "text",
    }
    shade = rule("x", int(x[0]), GRID) | {"type": "rect", "x1": int(x[panel.reference])}
    shade |= {"fillcolor": GRID, "layer": "below", "line": {"width": 0}}
    drawn = figure(
        [trace, flags],
        230,
        xaxis=axis("Row" if in_order else "Sample, in order of time", range=numbers(x[[0, -1]], 9)),
        yaxis2={"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True},
        shapes=[shade, *(rule("x", int(x[mark.at]), BAD) for mark in marks)],
        showlegend=False,
    )
    return plot(title, counted(len(panel.marks), "alarm"), drawn, wide=True)
