"""What upkeep did: its predictions, and every step with its reason, on the run's timeline."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from ranloom.charts.figures import BAD, INK, MUTED, PALETTE, Spec, axis, label, lanes, line, numbers
from ranloom.charts.markup import (
    MISSING,
    Html,
    number,
    state_badge,
    table,
    tile,
    tiles,
    words,
)
from ranloom.charts.overview import error_text
from ranloom.charts.page import card, plot, remark
from ranloom.charts.timeline import Timeline
from ranloom.store.runs import StoredRun
from ranloom.telemetry.findings import counted

MOST_STREAMS = 8
MOST_POINTS = 2000
MOST_STEPS = 300
LOG_RANGE = 20  # rates that span more than this factor get a logarithmic axis

BLUE, ORANGE, GREEN, PURPLE = PALETTE[:4]
# Each step's colour and marker.
STEPS = {
    "alarm": (ORANGE, "triangle-up"),
    "skipped": (MUTED, "circle-open"),
    "training": (BLUE, "circle"),
    "judging": (PURPLE, "diamond"),
    "failed": (BAD, "x"),
    "rejected": (MUTED, "x"),
    "promoted": (GREEN, "star"),
    "kept": (GREEN, "circle-open"),
    "rolled_back": (BAD, "triangle-left"),
    "adopted": (INK, "square"),
}
# These follow others so closely that they need heights of their own.
OFFSETS = {"training": -0.22, "judging": 0.22}


def upkeep(run: StoredRun, timeline: Timeline) -> list[Html]:
    """Return upkeep's figures, its steps over time, its predictions, and its log."""
    summary, events = run.summary["upkeep"], run.table("upkeep")
    notes = [remark(" ".join(summary["notes"]))] if summary["notes"] else []
    if events.is_empty():
        return [*notes, remark("Upkeep was still learning what is normal when the run ended.")]
    streams = run.table("predictions").partition_by("model", maintain_order=True)
    shown = events.head(MOST_STEPS)
    cut = f" These are the first {MOST_STEPS}." if len(events) > MOST_STEPS else ""
    more = remark(f"Shows {MOST_STREAMS} of {len(streams)} streams. The table predictions has all.")
    return [
        *notes,
        _figures(summary),
        _steps(timeline, shown, list(summary["models"]), cut),
        *(_predictions(timeline, rows, summary) for rows in streams[:MOST_STREAMS]),
        *[more] * (len(streams) > MOST_STREAMS),
        _log(timeline, shown, cut),
    ]


def _figures(summary: Mapping[str, Any]) -> Html:
    def seconds(title: str, value: float | None, meaning: str) -> Html:
        return tile(title, number(value), "" if value is None else "s", meaning)

    outcome = [
        counted(summary["promotions"], "promotion"),
        counted(summary["rollbacks"], "rollback"),
    ]
    unexplained = f"{summary['unexplained_alarms']} with no event to explain it"
    return tiles(
        [
            tile("Alarms", str(summary["alarms"]), "", unexplained),
            tile("Retrainings", str(summary["retrainings"]), "", ", ".join(outcome)),
            seconds("MRTT", summary["mrtt_s"], "mean, from a change to its alarm"),
            seconds("MRPT", summary["mrpt_s"], "mean, from an alarm to a promotion"),
        ]
    )


def _steps(timeline: Timeline, events: pl.DataFrame, models: list[str], cut: str) -> Html:
    traces: list[Spec] = []
    for key, colour in (("mrtt_s", ORANGE), ("mrpt_s", GREEN)):
        spans = events.drop_nulls(key).select("time_s", key, "model").rows()
        x = [value for end_s, span_s, _ in spans for value in (end_s - span_s, end_s, np.nan)]
        y = np.repeat([models.index(model) for *_, model in spans], 3)
        bar = line(key[:4].upper(), x, y, colour, width=12)
        traces.append(bar | {"mode": "lines", "opacity": 0.3, "hoverinfo": "skip"})
    for step, (colour, symbol) in STEPS.items():
        if rows := events.filter(pl.col("step") == step).select("time_s", "model").rows():
            y = np.array([models.index(model) for _, model in rows]) + OFFSETS.get(step, 0)
            traces.append(
                {
                    "mode": "markers",
                    "name": words(step),
                    "x": numbers([time_s for time_s, _ in rows], 7),
                    "y": numbers(y),
                    "marker": {"color": colour, "symbol": symbol, "size": 10},
                    "hovertemplate": "%{x} s",
                }
            )
    yaxis = lanes([label(model) for model in models])
    figure = timeline.figure(traces, 130 + 50 * len(models), yaxis=yaxis, hovermode="closest")
    note = "Training and rehearsal take a fixed simulated time, so that a seed gives one timeline."
    return plot("Steps over time", note + cut, figure, wide=True)


def _predictions(timeline: Timeline, rows: pl.DataFrame, summary: Mapping[str, Any]) -> Html:
    name, every = rows["model"][0], -(-len(rows) // MOST_POINTS)
    columns = {
        "actual": ("actual", "#b5bdcc", "solid"),
        "by_model": ("the active version", BAD, "dot"),
        "predicted": ("prediction", BLUE, "solid"),
    }
    means = rows.group_by(pl.int_range(pl.len()) // every, maintain_order=True).agg(
        pl.mean("time_s", *columns)
    )
    traces = [
        line(title, means["time_s"], means[key], colour, dash=dash) | {"mode": "lines"}
        for key, (title, colour, dash) in columns.items()
    ]
    low, high = np.quantile(means["actual"].to_numpy(), [0.02, 0.98])
    yaxis = axis(
        "Mbit/s", **({"type": "log", "tickformat": "~g"} if 0 < LOG_RANGE * low < high else {})
    )
    errors = summary["models"][name]
    note = (
        f"The next {summary['period_s']:g} s, by the predictor {summary['predictor']}. After an "
        "alarm the recent mean stands in for a version that does worse. The RMSE is "
        f"{number(errors['rmse_mbps'])} Mbit/s, and the mean error {number(errors['mae_mbps'])}."
    )
    note += f" Each point is the mean of {every} samples." if every > 1 else ""
    return plot(f"Throughput: {name}", note, timeline.figure(traces, yaxis=yaxis))


def _log(timeline: Timeline, events: pl.DataFrame, cut: str) -> Html:
    rows = [
        [
            timeline.moment(event["time_s"]),
            event["model"],
            state_badge(event["step"]),
            MISSING if event["version"] is None else str(event["version"]),
            number(event["mrtt_s"]),
            number(event["mrpt_s"]),
            error_text(event["reason"]),
        ]
        for event in events.iter_rows(named=True)
    ]
    titles = ["Time", "Model", "Step", "Active version", "MRTT (s)", "MRPT (s)", "Reason"]
    note = "The table upkeep holds every step, and predictions every sample." + cut
    return card("Every step, and why", note, table(titles, rows, "wwwnnnp"), wide=True)
