"""A coverage study as one offline HTML file: heat maps, and the distributions of a drop of UEs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from ranloom.charts.figures import INK, PALETTE, axis, colour_bar, figure, line, numbers
from ranloom.charts.maps import CellMap
from ranloom.charts.markup import MISSING, Html, heading, table
from ranloom.charts.page import card, plot, remark, write_page
from ranloom.network.layout import CellInfo
from ranloom.network.metrics import Column

MOST_POINTS_A_SIDE = 400
PERCENTILES = (5, 10, 50, 90, 95)
CDF_PERCENTS = np.linspace(0, 100, 501)


class Quantity(NamedTuple):
    column: str
    title: str
    meaning: str


SINR = Quantity("sinr_db", "Geometry SINR", "With every cell at full power, and no fast fading.")
GAIN = Quantity("coupling_gain_db", "Coupling gain", "Antenna gains less all losses, to the cell.")


def write_coverage_map(
    path: Path,
    title: str,
    cells: Sequence[CellInfo],
    x_m: ArrayLike,
    y_m: ArrayLike,
    sinr_db: ArrayLike,
    coupling_gain_db: ArrayLike,
    ues: pl.DataFrame,
) -> None:
    """Write heat maps of two arrays [y, x], NaN outside the area, and the CDFs of a drop.

    `ues` has a row for each UE, with the columns `indoor`, `coupling_gain_db` and `sinr_db`.
    """
    cell_map, east_m, north_m = CellMap(cells), np.asarray(x_m), np.asarray(y_m)
    indoor = ues["indoor"].cast(pl.Boolean).fill_null(False)
    groups = {"all UEs": ues}
    if 0 < indoor.sum() < len(ues):
        groups |= {"outdoor": ues.filter(~indoor), "indoor": ues.filter(indoor)}
    write_page(
        path,
        "coverage map",
        title,
        facts={
            "Cells": f"{len(cells):,}",
            "Carriers": "; ".join(cell_map.colours) or MISSING,
            "UEs dropped": f"{len(ues):,}",
            "Indoors": f"{indoor.sum() / len(ues):.0%}" if len(ues) else MISSING,
        },
        sections={
            "Maps": [
                _heat_map(quantity, cell_map, east_m, north_m, np.asarray(values_db, np.float64))
                for quantity, values_db in ((SINR, sinr_db), (GAIN, coupling_gain_db))
            ],
            "Distributions": [_cdf(SINR, groups), _cdf(GAIN, groups), _percentiles(groups)]
            if len(ues)
            else [remark("The drop has no UEs.")],
        },
    )


def _heat_map(
    quantity: Quantity, cell_map: CellMap, x_m: Column, y_m: Column, values_db: Column
) -> Html:
    if values_db.shape != (len(y_m), len(x_m)):
        raise ValueError(
            f"{quantity.column} has the shape {values_db.shape}, not [y, x] = {len(y_m), len(x_m)}"
        )
    down, across = (-(-side // MOST_POINTS_A_SIDE) or 1 for side in values_db.shape)
    shown_db = values_db[::down, ::across]
    finite_db = shown_db[np.isfinite(shown_db)]
    # The few points beside a mast would otherwise take most of the colour scale.
    low_db, high_db = np.percentile(finite_db, [1, 99]).tolist() if finite_db.size else (0, 1)
    heat = {
        "type": "heatmap",
        "x": numbers(x_m[::across], 7),
        "y": numbers(y_m[::down], 7),
        "z": numbers(shown_db.round(1)),
        "zmin": low_db,
        "zmax": high_db,
        "colorscale": "Viridis",
        "colorbar": colour_bar("dB"),
        "hoverongaps": False,
        "hovertemplate": "%{z:.1f} dB at %{x:.0f}, %{y:.0f} m<extra></extra>",
    }
    note = quantity.meaning
    if shown_db.size < values_db.size:
        note += f" Shows {shown_db.size:,} of the grid's {values_db.size:,} points."
    traces = [heat, *cell_map.traces({}, {}), *cell_map.legend()]
    return plot(quantity.title, note, cell_map.figure(traces, 540))


def _quantiles_db(ues: pl.DataFrame, quantity: Quantity, percents: ArrayLike) -> Column:
    values_db = ues[quantity.column].cast(pl.Float64).to_numpy()
    finite_db, levels = values_db[np.isfinite(values_db)], np.asarray(percents, np.float64)
    return np.percentile(finite_db, levels) if finite_db.size else np.full(len(levels), np.nan)


def _cdf(quantity: Quantity, groups: dict[str, pl.DataFrame]) -> Html:
    traces = [
        line(name, _quantiles_db(ues, quantity, CDF_PERCENTS), CDF_PERCENTS, colour, width=2)
        | {"hovertemplate": "%{y:.1f}% at or below %{x:.1f} dB"}
        for (name, ues), colour in zip(groups.items(), (INK, *PALETTE), strict=False)
    ]
    return plot(
        f"{quantity.title} of the drop",
        "",
        figure(traces, 340, xaxis=axis("dB"), yaxis=axis("UEs at or below (%)", range=[0, 101])),
    )


def _percentiles(groups: dict[str, pl.DataFrame]) -> Html:
    rows = [
        [
            quantity.title,
            name,
            f"{len(ues):,}",
            *(
                f"{value_db:.1f}".replace("-", "−") if np.isfinite(value_db) else MISSING
                for value_db in _quantiles_db(ues, quantity, PERCENTILES)
            ),
        ]
        for quantity in (SINR, GAIN)
        for name, ues in groups.items()
    ]
    titles = ["Quantity", "Of", "UEs", *(heading(f"{p}%", "dB") for p in PERCENTILES)]
    return card("Percentiles", "", table(titles, rows, "wwn" + "n" * len(PERCENTILES)), wide=True)
