"""A forecast as one offline HTML file: each series with its band, and what the model is made of."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranloom.charts.figures import BAD, INK, PALETTE, Spec, axis, figure, label, numbers, spread
from ranloom.charts.markup import Html, percent, table, tile, tiles
from ranloom.charts.page import card, plot, remark, write_page

MOST_SERIES = 12
MOST_POINTS = 2000
DIGITS = 9  # a counter's steps are small beside its level
_BAND = "rgba(47, 111, 222, 0.18)"


class Curves(NamedTuple):
    """One series. `time` has dates as ISO text, or numbers. The band is of its last times."""

    id: str
    time: Sequence[Any]
    actual: NDArray[np.float64]
    forecast: NDArray[np.float64]
    lower: NDArray[np.float64]
    upper: NDArray[np.float64]


def write_forecast(
    path: Path,
    column: str,
    *,
    titles: tuple[str, str],
    facts: Mapping[str, str],
    figures: Mapping[str, tuple[str, str]],
    weights: Mapping[str, float],
    series: Sequence[Curves],
    total: int,
) -> None:
    """Draw some of `total` series. `titles` are the axes', and a figure is a value and a note."""
    cards: list[Html] = []
    if figures:
        cards.append(tiles(tile(name, value, "", note) for name, (value, note) in figures.items()))
    note = "The band is meant to hold 90% of the values."
    cards += [plot(one.id, note, _figure(one, *titles), wide=total < 3) for one in series]
    if total > len(series):
        cards.append(remark(f"The CSV file has {total - len(series):,} more."))
    shares = [(name, percent(100 * share)) for name, share in weights.items() if share >= 0.005]
    blend = card("Blend", "Chosen on held-out rows.", table(("Member", "Share, %"), shares, "wn"))
    write_page(
        path, "forecast", column, facts=facts, sections={"Forecast": cards, "Model": [blend]}
    )


def _figure(one: Curves, x_title: str, y_title: str) -> Spec:
    first = len(one.time) - len(one.forecast)

    def trace(name: str, offset: int, values: NDArray[np.float64], **style: Any) -> Spec:
        rows = spread(len(values), MOST_POINTS)
        x = [one.time[offset + row] for row in rows]
        return {
            "type": "scatter",
            "name": name,
            "x": x,
            "y": numbers(values[rows], DIGITS),
            **style,
        }

    edge = {"mode": "lines", "line": {"width": 0}, "legendgroup": "band"}
    traces = [
        trace("lower", first, one.lower, **edge, showlegend=False),
        trace("90% interval", first, one.upper, **edge, fill="tonexty", fillcolor=_BAND),
        trace("actual", 0, one.actual, mode="lines", line={"color": INK, "width": 0.9}),
        trace("forecast", first, one.forecast, mode="lines", line={"color": PALETTE[0]}),
    ]
    if len(one.forecast) == 1:  # a band needs two points
        above, below = numbers(one.upper - one.forecast), numbers(one.forecast - one.lower)
        traces[-1] |= {"mode": "markers", "error_y": {"array": above, "arrayminus": below}}
    came = one.actual[first:]
    if (missed := np.flatnonzero((came < one.lower) | (came > one.upper))).size:
        rows = missed[spread(len(missed), MOST_POINTS // 10)]
        points = {"x": [one.time[first + row] for row in rows], "y": numbers(came[rows], DIGITS)}
        marks = {"mode": "markers", "marker": {"color": BAD, "size": 4}}
        traces.append({"type": "scatter", "name": "outside", **points, **marks})
    return figure(traces, 340, xaxis=axis(x_title), yaxis=axis(label(y_title)))
