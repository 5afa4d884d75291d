"""Each architecture's gain against its cost, as one offline page."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ranloom.charts.figures import PALETTE, Spec, axis, colours, figure, label, line, numbers, rule
from ranloom.charts.markup import heading, named, number, table
from ranloom.charts.page import card, plot, write_page

Figures = Mapping[str, Mapping[str, Any]]

# The paper's table 7: a title, a unit and a key
COLUMNS = (
    ("Gain", "%", "gain_percent"),
    ("Signalling", "kB/s", "signalling_kb_per_s"),
    ("Signalling for a point", "kB/s", "kb_per_s_per_gain"),
    ("Cost", "a month", "cost_per_month"),
    ("Cost of a point", "a month", "cost_per_gain"),
    ("Training", "CPU s", "training_cpu_s"),
    ("Convergence", "CPU s", "convergence_cpu_s"),
    ("Inference", "ms", "inference_ms"),
    ("Delay", "ms", "delay_ms"),
)
PARTS = [(s, part) for s in ("training", "inference") for part in ("compute", "network", "storage")]


def write_placement(path: Path, result: Mapping[str, Any]) -> None:
    """Write the page for what `compare_placements` returned, as plain values."""
    placed, advice = result["architectures"], result["recommendation"]
    colour = colours(placed)
    names = {name: named(name, colour[name]) for name in placed}
    gains = (
        f"The gain in {result['kpi']} over {result['reference']}, with its 95% interval. "
        "Hollow marks break a limit."
    )
    overview = [
        plot("Gain against cost", gains, _gain_against_cost(result, colour), wide=True),
        card(
            "Gain and cost",
            "",
            table(
                ["Architecture", *(heading(title, unit) for title, unit, _ in COLUMNS), "Breaks"],
                [
                    [names[n], *(number(f.get(key)) for *_, key in COLUMNS), "; ".join(f["breaks"])]
                    for n, f in placed.items()
                ],
                "w" + "n" * len(COLUMNS) + "p",
            ),
            wide=True,
        ),
    ]
    bill = [[names[n], *(number(f["cost"][s][p]) for s, p in PARTS)] for n, f in placed.items()]
    ratios = [[names[n], *map(number, row.values())] for n, row in result["ratios"].items()]
    bill_titles = ["Architecture", *(heading(part.title(), stage) for stage, part in PARTS)]
    details = [
        card("The monthly bill", "", table(bill_titles, bill, "w" + "n" * len(PARTS)), wide=True),
        card(
            "Gain for the cost",
            "The row's gain for its cost, over the column's.",
            table(["", *placed], ratios, "w" + "n" * len(placed)),
        ),
    ]
    if all("curve" in figures for figures in placed.values()):
        note = "From the end of imitation, on the twins that the training checks."
        details.append(plot("Learning", note, _curves(placed, colour)))
    choice = f"Recommended: {advice['architecture']}. " if advice["architecture"] else ""
    write_page(
        path,
        "placement",
        f"{result['app']} on {result['scenario']}",
        lead=" ".join([choice + advice["reason"], *result["notes"]]),
        facts={"Runs": result["runs"]},
        sections={"Gain and cost": overview, "Details": details},
    )


def _gain_against_cost(result: Mapping[str, Any], colour: Mapping[str, str]) -> Spec:
    placed = result["architectures"]
    marks = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": label(name),
            "x": numbers([f["cost_per_month"]]),
            "y": numbers([f["gain_percent"]]),
            "error_y": {"array": numbers([f["ci95"][1] - f["gain_percent"] if f["ci95"] else 0])},
            "marker": {
                "color": colour[name],
                "size": 13,
                "symbol": "circle-open" if f["breaks"] else "circle",
            },
        }
        for name, f in placed.items()
    ]
    levels = {name: f["gain_percent"] for name, f in result["baselines"].items()}
    if result["ceiling_percent"] is not None:
        levels["the most possible"] = result["ceiling_percent"]
    # The legend names them, as the lines may lie too close together for labels.
    shapes = [
        rule("y", levels[name], own) | {"name": label(name), "showlegend": True}
        for name, own in colours(levels, PALETTE[len(placed) :]).items()
    ]
    ends = [
        *levels.values(),
        *(e for f in placed.values() for e in f["ci95"] or [f["gain_percent"]]),
    ]
    room = 0.08 * (max(ends) - min(ends)) or 1
    scale = "log" if all(f["cost_per_month"] > 0 for f in placed.values()) else "linear"
    return figure(
        marks,
        380,
        xaxis=axis("Cost a month", type=scale, tickformat="~g", dtick="D2" * (scale == "log")),
        yaxis=axis("Gain, %", range=[min(ends) - room, max(ends) + room]),
        shapes=shapes,
        showlegend=True,
    )


def _curves(placed: Figures, colour: Mapping[str, str]) -> Spec:
    lines = []
    for name, figures in placed.items():
        seconds, rewards = zip(*figures["curve"][1:], strict=True)
        lines.append(line(name, seconds, rewards, colour[name]))
    return figure(lines, xaxis=axis("Network time, s"), yaxis=axis("Reward"))
