"""An energy plan as one offline page for a manager: the saving, the risk and the evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ranloom.charts.figures import (
    BAD,
    MUTED,
    PALETTE,
    Spec,
    axis,
    figure,
    label,
    lanes,
    numbers,
    rule,
)
from ranloom.charts.markup import Html, number, table, tag, tile, tiles
from ranloom.charts.page import banner, card, plot, remark, write_page
from ranloom.network.metrics import Column
from ranloom.telemetry.findings import counted

Values = Mapping[str, Any]

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
MOST_LANES, MOST_ROWS, LANE_PX = 40, 30, 18
AWAKE, DIMMED, ASLEEP, BAND = "#f1f3f8", "#8fb8f5", "#23408e", "rgba(18, 161, 130, 0.2)"
WEEK_AXIS = {
    "tickvals": list(range(0, 168, 12)),
    "ticktext": [text for day in DAYS for text in (day, "12:00")],
    "range": [0, 168],
    "tickangle": 0,
}
# Each range's meaning, and its unit.
RANGES = {
    "wall_percent": ("Signal lost to buildings", "% of a typical building's loss"),
    "layer_bias_db": ("Phones' preference for the higher bands", "dB"),
    "capacity_percent": ("Capacity of cells that carry traffic today", "% of what was measured"),
    "unmeasured_capacity_percent": ("Capacity of idle cells", "% of the radio model's"),
    "sleep_saving_percent": ("Saving of sleep, where no meter has seen it", "% of the estimate"),
    "dimming_saving_percent": ("Saving of lower transmit power", "% of the estimate"),
    "growth_percent": ("Traffic beyond a busy day's", "%"),
}


def write_energy_plan(
    path: Path, plan: Values, asked: str, asleep: Column, change_db: Column
) -> None:
    """Draw the values of a `plan.json`. The arrays are [hour of the week, cell]."""
    cells = plan["cells"]
    changed = [cell for cell in cells if cell["asleep_hours"] or cell["dimmed_hours"]]
    coverage = sum(cell["role"] == "coverage" for cell in cells)
    facts = {
        "Request": plan["text"],
        "Understood as": asked,
        "Cells changed": f"{len(changed):,} of {len(cells):,}",
        "Coverage cells, never changed": f"{coverage:,}",
    }
    titles = {"partial": "Less than was asked.", "rejected": "Nothing is proposed."}
    tone = "bad" if plan["verdict"] == "rejected" else "warn"
    banners = (
        [banner(titles[plan["verdict"]], plan["reason"], tone)] if plan["verdict"] in titles else []
    )
    sections = {"Saving": [_headlines(plan), _power(plan["by_hour"])]}
    if changed:
        sections |= {
            "Schedule": [_schedule(cells, asleep, change_db), _cells(changed), _carrying_out(plan)],
            "Risk": [_loads(plan), _risks(plan["risks"]), _backtest(plan)],
        }
    sections["Assumptions"] = [_ranges(plan["ranges"]), _assumed(plan["assumed"])]
    lead = _lead(plan["predicted"]) if changed else "The network stays as it is."
    write_page(
        path,
        "energy plan",
        plan["scenario"],
        lead=lead,
        facts=facts,
        banners=banners,
        sections=sections,
    )


def _lead(saving: Values) -> str:
    low, high = map(number, saving["saved_kwh_per_week_interval"])
    return (
        f"This weekly schedule should save {number(saving['saved_kwh_per_week'])} kWh a week, and "
        f"{low} to {high} across all that had to be assumed. It is a proposal: nothing has been "
        "changed on the network."
    )


def _headlines(plan: Values) -> Html:
    saving, margin, test = plan["predicted"], plan["margin"], plan["backtest"]
    low, high = saving["saved_percent_interval"]
    return tiles(
        [
            tile(
                "Saved in the planned hours",
                number(saving["saved_percent"], 2),
                "%",
                f"between {number(low, 2)} and {number(high, 2)}%",
            ),
            tile(
                "Saved in a year",
                number(saving["saved_kwh_per_year"]),
                "kWh",
                f"{number(saving['saved_percent_of_week'], 2)}% of all the network's energy",
            ),
            tile(
                "Spare capacity kept",
                f"{margin['usual_percent']:.0f}",
                "%",
                f"in the fullest cell on a usual day; {margin['worst_percent']:.0f}% on a busy day "
                "under the worst assumptions",
            ),
            tile(
                "Overloads in the backtest",
                str(test["draft_overloaded_hours"]),
                f"of {counted(test['hours'], 'hour')}",
                "those hours were cut back"
                if test["draft_overloaded_hours"]
                else "on days it had not seen",
            ),
        ]
    )


def _steps(name: str, values: Sequence[float], colour: str, **style: Any) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": list(range(169)),
        "y": numbers([*values, values[-1]]),
        "line": {"color": colour, "width": 1.6, "shape": "hv"},
        **style,
    }


def _power(by_hour: Values) -> Html:
    kw = {key: np.array(by_hour[key]) / 1000 for key in by_hour if key.endswith("_w")}
    edge = {"line": {"width": 0, "shape": "hv"}, "legendgroup": "range", "hoverinfo": "skip"}
    traces = [
        _steps("low", kw["with_low_w"].tolist(), BAND, **edge, showlegend=False),
        _steps(
            "its range", kw["with_high_w"].tolist(), BAND, **edge, fill="tonexty", fillcolor=BAND
        ),
        _steps("with the plan", kw["with_w"].tolist(), PALETTE[2]),
        _steps("today", kw["without_w"].tolist(), MUTED),
    ]
    drawing = figure(traces, 300, xaxis=WEEK_AXIS, yaxis=axis("kW", rangemode="tozero"))
    return plot("Power over a usual week", "All cells together.", drawing, wide=True)


def _schedule(cells: Sequence[Values], asleep: Column, change_db: Column) -> Html:
    state = np.where(asleep, 2, 1 * (change_db < 0))
    order = np.argsort(-state.sum(axis=0), kind="stable")[: state.any(axis=0).sum()]
    rows = np.sort(order[np.unique(np.linspace(0, len(order) - 1, MOST_LANES).round().astype(int))])
    words = np.where(asleep, "asleep", np.char.add(change_db.astype(int).astype(str), " dB"))
    heatmap = {
        "type": "heatmap",
        "z": state[:, rows].T.tolist(),
        "x0": 0.5,
        "text": words[:, rows].T.tolist(),
        "hovertemplate": "%{text}<extra></extra>",
        "zmin": 0,
        "zmax": 2,
        "colorscale": [[0, AWAKE], [0.5, DIMMED], [1, ASLEEP]],
        "showscale": False,
        "ygap": 2,
    }
    note = "Dark: asleep. Light blue: at lower transmit power."
    if len(rows) < len(order):
        note += f" These {len(rows)} of {len(order):,} cells span the most to the least changed."
    yaxis = lanes([label(cells[c]["cell"]) for c in rows]) | {"showgrid": False}
    drawing = figure(
        [heatmap], 90 + LANE_PX * len(rows), xaxis=WEEK_AXIS, yaxis=yaxis, margin={"t": 30}
    )
    return plot("When each cell sleeps", note, drawing, wide=True)


def _cells(changed: Sequence[Values]) -> Html:
    shown = sorted(changed, key=lambda cell: -cell["saved_kwh_per_week"])[: MOST_LANES // 4]
    rows = [
        (
            cell["cell"],
            str(cell["asleep_hours"]),
            str(cell["dimmed_hours"]),
            number(cell["saved_kwh_per_week"]),
            ", ".join(cell["covered_by"]),
        )
        for cell in shown
    ]
    titles = ("Cell", "Hours asleep", "Hours dimmed", "kWh saved", "Covered by")
    note = "In a week." + " plan.json has all cells." * (len(shown) < len(changed))
    return card("Cells that save most", note, table(titles, rows, "wnnnp"))


def _carrying_out(plan: Values) -> Html:
    steps = (
        "Try it first on a few stations for a week, with their meters and counters running. Then "
        "fit again: measurements replace assumptions, and the plan usually grows.",
        "Load steps.csv into your scheduler. At each time it raises and wakes cells before it "
        "lowers others. schedule.csv has the same for each cell and hour.",
        "Watch the cells listed under Risk. Stop the plan for holidays and events.",
        f"To stop, remove the schedule and run the {counted(len(plan['undo']), 'step')} of "
        "undo.csv. They are safe at any time.",
    )
    return card("Carrying it out", "", tag("ol", *(tag("li", step) for step in steps)))


def _loads(plan: Values) -> Html:
    by_hour, bars = plan["by_hour"], {"type": "bar", "x0": 0.5, "width": 1}
    traces = [
        bars | {"name": name, "y": numbers(by_hour[key]), "marker": {"color": colour}}
        for name, key, colour in (
            ("a busy day, under the worst assumptions", "worst_load_percent", "#f3c58f"),
            ("a usual day", "usual_load_percent", PALETTE[0]),
        )
    ]
    yaxis = axis("% of its capacity", range=[0, 105])
    drawing = figure(
        traces, 270, xaxis=WEEK_AXIS, yaxis=yaxis, barmode="overlay", shapes=[rule("y", 100, BAD)]
    )
    note = "Of the cells that the plan gives more to do. At the dashed line users would slow down."
    return plot("The fullest cell in each hour", note, drawing, wide=True)


def _risks(risks: Sequence[Values]) -> Html:
    if not risks:
        return remark(
            "The plan fills no cell to 80%, even on a busy day under the worst assumptions."
        )
    keys = ("usual_load_percent", "worst_load_percent", "backtest_load_percent")
    rows = [
        (risk["cell"], *(f"{risk[key]:.0f}%" for key in keys), _hours(risk["hours"]))
        for risk in risks[:MOST_ROWS]
    ]
    note = "These could reach 80% of their capacity in the hours shown."
    note += f" plan.json has all {len(risks):,}." * (len(risks) > MOST_ROWS)
    titles = ("Cell", "Usual day", "Worst case", "Worst in backtest", "Hours")
    return card("Cells and hours at risk", note, table(titles, rows, "wnnnp"), wide=True)


def _hours(hours: Sequence[str]) -> str:
    """Return hours of the week in few words, as in `02:00 daily; 03:00 Sat, Sun`."""
    days = defaultdict(list)
    for hour in hours:
        days[hour[4:]].append(hour[:3])
    return "; ".join(
        f"{time} {'daily' if len(own) == len(DAYS) else ', '.join(own)}"
        for time, own in sorted(days.items())
    )


def _backtest(plan: Values) -> Html:
    test, lost = plan["backtest"], plan["predicted"]["sla_lost_points"]
    rows = [
        ("Hours of the plan in those days", f"{test['hours']:,}"),
        ("Hours in which the first draft overloaded a cell", f"{test['draft_overloaded_hours']:,}"),
        ("Hours that were then cut back", _hours(test["cut_back"]) or "none"),
        ("The fullest cell, under the worst assumptions", f"{test['worst_load_percent']:.0f}%"),
        ("Saving predicted for those hours", f"{number(test['predicted_kwh'])} kWh"),
        ("Saving with their real traffic", f"{number(test['saved_kwh'])} kWh"),
    ]
    if test["untested_hours"]:
        rows.append(("Planned hours that those days lack", _hours(test["untested_hours"])))
    if lost is not None:
        rows.append(("Most SLA that a slice lost on twins", f"{lost:.2f} points"))
    since = f" from {test['from']}" if test["from"] else ""
    note = (
        f"The draft never saw the {number(test['days'], 2)} days{since}. Their traffic was put "
        "through the model of the network, so this tests the forecast and not the model."
    )
    return card("Backtest", note, table(("What", "Result"), rows, "pp"), wide=True)


def _ranges(ranges: Values) -> Html:
    rows = [
        (meaning, " to ".join(f"{end:g}" for end in np.unique(ranges[key])), unit)
        for key, (meaning, unit) in RANGES.items()
    ]
    note = "The plan overloads no cell at the ends of these. The scenario file sets them."
    return card("Ranges", note, table(("What", "Range", ""), rows, "pnp"), wide=True)


def _assumed(assumed: Sequence[str]) -> Html:
    items = tag("ul", *(tag("li", text) for text in assumed))
    return card("What had to be assumed, and what would settle it", "", items, wide=True)
