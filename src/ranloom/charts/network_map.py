"""The network on a map at moments of a run: cells, UEs, who serves whom, and the UEs' tracks."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np
import polars as pl

from ranloom.charts.figures import INK, MUTED, Spec, colour_bar, label, numbers, spread
from ranloom.charts.maps import CellMap, carrier_of, corners, key
from ranloom.charts.markup import Html, number
from ranloom.charts.page import plot, remark
from ranloom.charts.timeline import Timeline
from ranloom.network.layout import CellInfo
from ranloom.store.runs import StoredRun
from ranloom.telemetry.findings import counted

MOST_UES = 1500
MOST_MOMENTS = 25
MOST_MARKS = 7000  # cells and UEs, over all moments
MOST_TRACKS = 100
MOST_TRACK_POINTS = 120
LOAD_COLOURS = [[0, "#ffffff"], [0.35, "#ffe49a"], [0.7, "#f98f45"], [1, "#b5172f"]]
LOAD_AXIS = {
    "cmin": 0,
    "cmax": 100,
    "colorscale": LOAD_COLOURS,
    "colorbar": colour_bar("PRBs in use (%)") | {"len": 0.6, "outlinewidth": 0.5},
}
ASLEEP, TRACKS = "asleep or failed", "tracks"

Rows = Sequence[Mapping[str, Any]]


def cells_of(run: StoredRun) -> list[CellInfo]:
    """Return a run's cells, whatever facts the release that wrote it kept of them."""
    known = {field.name for field in fields(CellInfo)}
    return [
        CellInfo(**{name: fact for name, fact in cell.items() if name in known})
        for cell in run.summary["layout"]["cells"]
    ]


def load_percent() -> pl.Expr:
    """Return a cell's use of its PRBs, in the busier direction."""
    return pl.max_horizontal(pl.col("^(ul_)?prb_use_percent$")).alias("load_percent")


def network_map(run: StoredRun, timeline: Timeline) -> list[Html]:
    """Return the map, with a slider over the run."""
    cell_map = CellMap(cells_of(run))
    if not cell_map.cells:
        return [remark("The positions of this network's cells are not known.")]
    ends_s, ue_rows = timeline.period_ends_s, run.scan("ue")
    everyone = ue_rows.filter(pl.col("time_s") == ends_s[-1]).select("ue").collect().to_series()
    shown = everyone.gather(spread(len(everyone), MOST_UES))
    count = max(min(MOST_MARKS // (len(shown) + len(cell_map.cells)), MOST_MOMENTS), 1)
    times_s = ends_s[spread(len(ends_s), count)].tolist()
    followed = shown.gather(spread(len(shown), MOST_TRACKS))
    track_times_s = ends_s[spread(len(ends_s), MOST_TRACK_POINTS)].tolist()

    def of(names: pl.Series, at_s: list[float]) -> pl.LazyFrame:
        return ue_rows.filter(pl.col("time_s").is_in(at_s), pl.col("ue").is_in(names.to_list()))

    place = ("time_s", "ue", "active", "x_m", "y_m")
    rate_mbps = pl.sum_horizontal(pl.col("^(ul_)?throughput_mbps$")).alias("rate_mbps")
    cells, ues, tracks = pl.collect_all(
        [
            run.scan("cell")
            .filter(pl.col("time_s").is_in(times_s))
            .select("time_s", "cell", "asleep", "ues", "power_w", load_percent()),
            of(shown, times_s).filter("active").select(*place, "cell", "sinr_db", rate_mbps),
            of(followed, track_times_s).filter("active").select(place),
        ],
        engine="streaming",
    )
    extent_m = _extent_m(cell_map, pl.concat([ues.select(place), tracks]))
    paths = _tracks(tracks, float(np.ptp(extent_m, axis=0).max()))
    keys = [key(ASLEEP, color=INK)] if cells["asleep"].any() else []
    drawing = cell_map.figure(
        [corners(extent_m), *cell_map.legend(), *keys, *paths],
        660,
        coloraxis=LOAD_AXIS,
    )
    drawing["moments"] = [
        {
            "label": timeline.moment(time_s),
            "data": [
                *ue_traces(cell_map, ues.filter(pl.col("time_s") == time_s).to_dicts()),
                *cell_traces(cell_map, cells.filter(pl.col("time_s") == time_s).to_dicts()),
            ],
        }
        for time_s in times_s
    ]
    note = (
        "A wedge is a sector and a disc a cell with no direction. Its outline gives its carrier, "
        "and its fill its load in the busier direction. A dot is a UE, joined to its serving cell, "
        "which lies across the map if the scenario wraps around."
    )
    if len(shown) < len(everyone):
        note += f" Shows {len(shown):,} of the {counted(len(everyone), 'UE')}."
    if paths and len(followed) < len(everyone):
        note += f" Tracks follow {counted(len(followed), 'UE')}."
    return [plot("Cells and UEs", note, drawing, wide=True)]


def _extent_m(cell_map: CellMap, ues: pl.DataFrame) -> Any:
    """Return the corners [2, (x, y)] of a box round everything, with room for markers."""
    points_m = np.vstack([list(cell_map.sites_m.values()), ues.select("x_m", "y_m").to_numpy()])
    low_m, high_m = np.nanmin(points_m, axis=0), np.nanmax(points_m, axis=0)
    room_m = max((high_m - low_m).max() / 50, 5)
    return np.array([low_m - room_m, high_m + room_m])


def cell_traces(cell_map: CellMap, rows: Rows) -> list[Spec]:
    """Return cells, each with `cell`, `load_percent`, `asleep`, `ues` and `power_w`."""
    loads, states = {}, {}
    for row in rows:
        load = row["load_percent"] or 0
        loads[row["cell"]] = None if row["asleep"] else load
        state = ASLEEP if row["asleep"] else f"{load:.0f}% load, {counted(row['ues'], 'UE')}"
        states[row["cell"]] = f"{state}, {number(row['power_w'])} W"
    return cell_map.traces(loads, states)


def ue_traces(cell_map: CellMap, rows: Rows) -> list[Spec]:
    """Return UEs, each with `ue`, `cell`, `x_m`, `y_m`, `rate_mbps` and `sinr_db`."""
    groups: dict[str | None, list[Mapping[str, Any]]] = {}
    for row in rows:
        cell = cell_map.cells.get(row["cell"])
        groups.setdefault(carrier_of(cell) if cell else None, []).append(row)
    links, dots = [], []
    for carrier, ues in groups.items():
        colour = cell_map.colours[carrier] if carrier else MUTED
        group = {"legendgroup": label(carrier or "no cell"), "showlegend": not carrier}
        dots.append(
            group
            | {
                "name": "UEs with no cell",
                "mode": "markers",
                "x": numbers([ue["x_m"] for ue in ues], 6),
                "y": numbers([ue["y_m"] for ue in ues], 6),
                "hovertext": list(map(_ue_tip, ues)),
                "hoverinfo": "text",
                "marker": {
                    "color": colour,
                    "size": 6 if len(rows) < 300 else 3,
                    "symbol": "circle" if carrier else "x",
                },
            }
        )
        if carrier:
            gap = (np.nan, np.nan)
            ends_m = [((ue["x_m"], ue["y_m"]), cell_map.sites_m[ue["cell"]], gap) for ue in ues]
            x_m, y_m = np.reshape(ends_m, (-1, 2)).T
            links.append(group | _strokes(x_m, y_m, colour, 0.4 if len(rows) < 100 else 0.25))
    return [*links, *dots]


def _ue_tip(ue: Mapping[str, Any]) -> str:
    state = f"{number(ue['rate_mbps'])} Mbit/s, SINR {number(ue['sinr_db'])} dB"
    return f"<b>{label(ue['ue'])}</b> on {label(ue['cell'] or 'no cell')}<br>{state}"


def _strokes(x_m: Any, y_m: Any, colour: str, opacity: float) -> Spec:
    return {
        "mode": "lines",
        "x": numbers(x_m, 6),
        "y": numbers(y_m, 6),
        "line": {"color": colour, "width": 1},
        "opacity": opacity,
        "hoverinfo": "skip",
    }


def _tracks(rows: pl.DataFrame, span_m: float) -> list[Spec]:
    """Return the paths of the UEs that moved, broken where one wraps round the area."""
    moved = (pl.col("x_m").n_unique() + pl.col("y_m").n_unique()).over("ue") > 2
    rows = rows.filter(moved).sort("ue", "time_s")
    if rows.is_empty():
        return []
    x_m, y_m, names = (rows[column].to_numpy() for column in ("x_m", "y_m", "ue"))
    jumps = (names[1:] != names[:-1]) | (np.hypot(np.diff(x_m), np.diff(y_m)) > span_m / 3)
    breaks = np.flatnonzero(jumps) + 1
    paths = _strokes(np.insert(x_m, breaks, np.nan), np.insert(y_m, breaks, np.nan), MUTED, 0.22)
    return [paths | {"name": TRACKS}]
