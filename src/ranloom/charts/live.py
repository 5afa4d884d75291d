"""The console's figures, from what REST answers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ranloom.charts.figures import (
    BAD,
    INK,
    MUTED,
    PALETTE,
    Spec,
    axis,
    figure,
    label,
    line,
    rule,
)
from ranloom.charts.maps import CellMap, corners, key
from ranloom.charts.network_map import ASLEEP, LOAD_AXIS, Rows, cell_traces, ue_traces

MOST_ALARMS = 200
_TIME = "network time (s)"
_FROM_ZERO: Spec = {"rangemode": "tozero"}


def live_map(cell_map: CellMap, snapshot: Mapping[str, Any], height_px: int) -> Spec:
    """Return the cells by load, and the UEs joined to those that serve them."""
    cells = [
        figures
        | {
            "cell": name,
            "load_percent": figures["prb_use_percent"],
            "ues": int(figures["ues"] or 0),
        }
        for name, figures in snapshot["cells"].items()
    ]
    ues = [
        figures | {"ue": name, "rate_mbps": figures["throughput_mbps"]}
        for name, figures in snapshot["ues"].items()
        if figures["x_m"] is not None
    ]
    # The axes move only when something leaves a coarse grid, so that the map holds still.
    points_m = np.array([*cell_map.sites_m.values(), *((ue["x_m"], ue["y_m"]) for ue in ues)])
    grid_m = 2.0 ** np.ceil(np.log2(max(np.ptp(points_m, axis=0).max(), 40) / 16))
    low, high = (
        np.floor(points_m.min(axis=0) / grid_m - 0.3),
        np.ceil(points_m.max(axis=0) / grid_m + 0.3),
    )
    keys = [corners(grid_m * np.array([low, high])), *cell_map.legend(), key(ASLEEP, color=INK)]
    traces = [*keys, *ue_traces(cell_map, ues), *cell_traces(cell_map, cells)]
    return cell_map.figure(traces, height_px, coloraxis=LOAD_AXIS)


def lately(rows: Rows, metric: str, unit: str, colours: Mapping[str, str]) -> Spec:
    """Return a line for each name among rows of the history."""
    traces = []
    for name, colour in colours.items():
        own = [row for row in rows if row["name"] == name]
        traces.append(line(name, [r["time_s"] for r in own], [r[metric] for r in own], colour))
    return figure(
        traces,
        230,
        xaxis=axis(_TIME),
        yaxis=axis(unit) | _FROM_ZERO,
        showlegend=len(traces) > 1,
        legend={"traceorder": "normal"},
    )


def with_forecast(drawn: Spec, ahead: Mapping[str, Any], colours: Mapping[str, str]) -> Spec:
    """Return a figure of `lately` with each slice's forecast and its band beyond the present."""
    for name, bands in ahead["slices"].items():
        drawn["data"] += _band(name, ahead["time_s"], bands, colours.get(name, PALETTE[0]))
    if ahead["time_s"]:
        drawn["layout"]["shapes"] = [rule("x", ahead["time_s"][0] - ahead["period_s"], MUTED)]
    return drawn


def _band(
    name: str, x: Sequence[Any], bands: Mapping[str, Sequence[Any]], colour: str
) -> list[Spec]:
    shared = {"type": "scatter", "mode": "lines", "x": list(x), "showlegend": False}
    edge = shared | {"line": {"width": 0}, "hoverinfo": "skip"}
    middle = {
        "line": {"color": colour, "width": 1.6, "dash": "dot"},
        "name": f"{label(name)} ahead",
    }
    if len(x) == 1:
        middle |= {"mode": "markers", "marker": {"color": colour, "size": 8}}
    return [
        edge | {"y": list(bands["lower"])},
        edge | {"y": list(bands["upper"]), "fill": "tonexty", "fillcolor": f"{colour}2b"},
        shared | {"y": list(bands["forecast"])} | middle,
    ]


def futures(windows: Rows, metric: str, unit: str) -> Spec:
    """Return a rehearsed KPI over the hours of the day, without an intent and with it."""
    spans = sorted(
        ((span, window["kpi"][metric]) for window in windows for span in window["hours"]),
        key=lambda pair: pair[0],
    )
    traces: list[Spec] = []
    for side, colour in (("without", MUTED), ("with", PALETTE[0])):
        known = [(span, sides[side]) for span, sides in spans if sides[side]]
        x, y = list[float | None](), list[float | None]()
        box_x, box_y = list[float | None](), list[float | None]()
        for (start_h, end_h), found in known:
            gap = [None] if x and x[-1] != start_h else []
            x += [*gap, start_h, end_h]
            y += [*gap, found["median"], found["median"]]
            box_x += [start_h, end_h, end_h, start_h, start_h, None]
            box_y += [*(found[edge] for edge in ("low", "low", "high", "high", "low")), None]
        shared: Spec = {"type": "scatter", "mode": "lines", "legendgroup": side}
        boxes = {"fill": "toself", "fillcolor": f"{colour}2b", "line": {"width": 0}}
        traces += [
            shared | boxes | {"x": box_x, "y": box_y, "showlegend": False, "hoverinfo": "skip"},
            shared | {"x": x, "y": y, "name": f"{side} it", "line": {"color": colour, "width": 2}},
        ]
    # From zero, so that a change looks as large as it is. An SLA's last points are what counts.
    scale = {"autorangeoptions": {"clipmax": 100.2}} if metric == "sla_met_percent" else _FROM_ZERO
    return figure(
        traces,
        230,
        xaxis=axis("hour of the day"),
        yaxis=axis(unit) | scale,
        legend={"traceorder": "normal"},
    )


def forecast_of_log(result: Mapping[str, Any]) -> Spec:
    """Return the end of a log's series, and its forecast."""
    curve = result["curve"]
    rows = [row for row in result["forecasts"] if row.get("id") in (None, curve["series"])]
    bands = {name: [row[name] for row in rows] for name in ("forecast", "lower", "upper")}
    ahead = _band(curve["column"], [row["time"] for row in rows], bands, PALETTE[0])
    return _of_log(curve, curve["time"], ahead)


def drift_of_log(result: Mapping[str, Any]) -> Spec:
    """Return a log's series, with a line at each of its alarms."""
    curve = result["curve"]
    shown = curve["column"], curve["series"]
    changes = [c for c in result["changes"] if (c["column"], c["series"]) == shown][:MOST_ALARMS]
    drawn = _of_log(curve, curve["rows"], [])
    drawn["layout"]["shapes"] = [rule("x", change["row"], BAD) for change in changes]
    drawn["layout"]["xaxis"] = axis("row")
    return drawn


def _of_log(curve: Mapping[str, Any], x: Sequence[Any], more: Sequence[Spec]) -> Spec:
    past = {"type": "scatter", "mode": "lines", "x": x, "y": curve["values"], "name": "actual"}
    traces = [past | {"line": {"color": INK, "width": 1}}, *more]
    return figure(traces, 300, yaxis=axis(label(curve["column"])), showlegend=False)
