"""Where the energy went: power over time, by cell, and when each cell slept."""

import numpy as np
import polars as pl

from ranloom.charts.figures import (
    CARRIER_PALETTE,
    INK,
    axis,
    colour_bar,
    colours,
    figure,
    label,
    lanes,
    line,
    numbers,
    rule,
)
from ranloom.charts.maps import carrier_of
from ranloom.charts.markup import Html, number
from ranloom.charts.network_map import LOAD_COLOURS, cells_of, load_percent
from ranloom.charts.page import plot
from ranloom.charts.timeline import Timeline, mean_over_time
from ranloom.store.runs import StoredRun
from ranloom.telemetry.findings import counted

MOST_BARS = 24
MOST_LANES = 40
LANE_PX = 17


def energy(run: StoredRun, timeline: Timeline) -> list[Html]:
    """Return the figures of power and sleep."""
    carriers = {cell.id: carrier_of(cell) for cell in cells_of(run)}
    totals = (
        run.scan("cell")
        .group_by("cell")
        .agg(power_w=mean_over_time("power_w"), asleep_s=pl.sum("asleep_s"))
        .collect(engine="streaming")
    )
    totals = pl.DataFrame({"cell": list(carriers)}).join(totals, "cell", maintain_order="left")
    return [
        _power_over_time(run, timeline, carriers),
        _power_by_cell(totals, carriers),
        _load_and_sleep(run, timeline, totals),
    ]


def _power_over_time(run: StoredRun, timeline: Timeline, carriers: dict[str, str]) -> Html:
    palette = colours(carriers.values(), CARRIER_PALETTE)
    rows = (
        run.scan("cell")
        .group_by("time_s", carrier=pl.col("cell").replace_strict(carriers))
        .agg(pl.sum("power_w"), pl.first("period_s"))
        .group_by("carrier", timeline.step)
        .agg(power_w=mean_over_time("power_w"))
        .collect(engine="streaming")
    )
    powers_w = timeline.grid(rows, "carrier", list(palette), "power_w")
    traces = [
        line(carrier, timeline.middles_s, power_w, colour, width=1) | {"stackgroup": "power"}
        for (carrier, colour), power_w in zip(palette.items(), powers_w, strict=True)
    ]
    energy_kj = run.summary["kpi"]["power_w"] * timeline.seconds / 1000
    note = f"From the mains, stacked by carrier: {number(energy_kj)} kJ in all."
    yaxis = axis("W", rangemode="tozero", hoverformat=",.0f")
    drawing = timeline.figure(traces, 340, yaxis=yaxis, legend={"traceorder": "normal"})
    if no_apps := run.summary["no_apps"]:
        drawing["layout"]["shapes"].append(rule("y", no_apps["kpi"]["power_w"], INK))
        note += " The dashed line is the mean with no apps."
    return plot("Power over time", note, drawing)


def _power_by_cell(totals: pl.DataFrame, carriers: dict[str, str]) -> Html:
    palette = colours(carriers.values(), CARRIER_PALETTE)
    shown = totals.sort("power_w", descending=True, maintain_order=True).head(MOST_BARS)
    names = list(map(label, shown["cell"]))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": numbers(shown["power_w"]),
        "y": list(range(len(shown))),
        "width": min(0.12 * len(shown), 0.7),
        "marker": {"color": [palette[carriers[cell]] for cell in shown["cell"]]},
        "hovertext": names,
        "hovertemplate": "%{hovertext}: %{x:,.1f} W<extra></extra>",
    }
    note = "The mean over the run, in the colours of the carriers."
    if len(shown) < len(totals):
        note += f" Shows the {len(shown)} of {counted(len(totals), 'cell')} that drew the most."
    height_px = max(340, 60 + 14 * len(shown))
    drawing = figure([bars], height_px, xaxis=axis("W"), yaxis=lanes(names) | {"showgrid": False})
    return plot("Power by cell", note, drawing)


def _load_and_sleep(run: StoredRun, timeline: Timeline, totals: pl.DataFrame) -> Html:
    ranked = totals.with_row_index().sort("asleep_s", "power_w", "index", descending=True)
    shown = ranked.head(MOST_LANES).sort("index")
    names = shown["cell"].to_list()
    rows = (
        run.scan("cell")
        .filter(pl.col("cell").is_in(names))
        .select("cell", "time_s", "period_s", "asleep_s", load_percent())
        .group_by("cell", timeline.step)
        .agg(
            load=mean_over_time("load_percent"),
            asleep=100 * pl.sum("asleep_s") / pl.sum("period_s"),
        )
        .collect(engine="streaming")
    )
    load, asleep = (timeline.grid(rows, "cell", names, column) for column in ("load", "asleep"))
    grid = {"type": "heatmap", "x": numbers(timeline.edges_s, 7), "zmin": 0, "zmax": 100}
    grid |= {"ygap": 3, "hoverongaps": False}
    traces = [
        grid
        | {
            "z": numbers(load.round()),
            "colorscale": [[0, "#f6f4ee"], *LOAD_COLOURS[1:]],
            "colorbar": colour_bar("PRBs in use (%)"),
            "hovertemplate": "%{z}% of PRBs in use<extra></extra>",
        }
    ]
    slept = totals.filter(pl.col("asleep_s") > 0)
    note = "No cell slept."
    if len(slept):
        note = (
            f"Dark where a cell was asleep or had failed: {len(slept):,} of "
            f"{counted(len(totals), 'cell')}. Beside each name is that share of the run."
        )
        traces.append(
            grid
            | {
                "z": numbers(np.where(asleep > 0, asleep.round(), np.nan)),
                "colorscale": [[0, "rgba(23,32,51,0.1)"], [1, "rgba(23,32,51,0.9)"]],
                "showscale": False,
                "hovertemplate": "asleep for %{z}% of the period<extra></extra>",
            }
        )
    if len(shown) < len(totals):
        note += f" Shows the {len(shown)} cells that slept longest or else drew the most."
    labels = [
        label(cell) + (f" · {asleep_s / timeline.seconds:.0%}" if asleep_s else "")
        for cell, asleep_s in shown.select("cell", "asleep_s").iter_rows()
    ]
    drawing = timeline.figure(
        traces,
        max(80 + LANE_PX * len(names), 190),
        yaxis=lanes(labels) | {"showgrid": False, "ticks": ""},
        hovermode="closest",
        showlegend=False,
    )
    return plot("Load and sleep of each cell", note, drawing, wide=True)
