"""What each slice got: its KPIs over time, its delays, and whether its SLA was met."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from ranloom.charts.figures import INK, MUTED, Spec, axis, colours, figure, label, line, rule
from ranloom.charts.markup import MISSING, Html, badge, heading, named, table
from ranloom.charts.overview import KPIS, Summary
from ranloom.charts.page import card, plot, remark
from ranloom.charts.timeline import MOST_EVENTS_MARKED, Timeline, event_text, mean_over_time
from ranloom.store.runs import StoredRun

OVER_TIME = [key for key in KPIS if key not in ("power_w", "energy_efficiency_mbit_per_j")]
LOG_AXIS_RATIO = 30  # lines that differ by more would lie flat on a linear axis
MOST_EVENTS_LISTED = 200
_LOG_TICKS = {"type": "log", "minorloglabels": "complete", "exponentformat": "none"}


def over_time(run: StoredRun, timeline: Timeline) -> list[Html]:
    """Return a figure of each KPI that has values, with a line for each slice."""
    # Percentiles do not average, so a step of several periods shows its worst.
    worst = {"delay_p99_ms": pl.max("delay_p99_ms")}
    worst["edge_throughput_mbps"] = pl.min("edge_throughput_mbps")
    merged = {key: worst.get(key, mean_over_time(key)) for key in (*OVER_TIME, "offered_mbps")}
    rows = run.scan("kpi").group_by("slice", timeline.step).agg(**merged).collect()
    slices, times_s = colours(run.summary["slices"]), timeline.middles_s
    cards, absent = [], []
    for key in OVER_TIME:
        kpi, values = KPIS[key], timeline.grid(rows, "slice", list(slices), key)
        if np.isnan(values).all():
            absent.append(kpi.title.lower())
            continue
        traces = [
            line(name, times_s, row, colour)
            for (name, colour), row in zip(slices.items(), values, strict=True)
        ]
        scale: dict[str, Any] = {"rangemode": "normal" if key == "sla_met_percent" else "tozero"}
        if key == "throughput_mbps":
            offered, delivered = (
                timeline.grid(rows, "slice", [None], column)[0] for column in ("offered_mbps", key)
            )
            if len(slices) > 1:
                traces.append(line("all slices", times_s, delivered, INK))
            traces.append(line("offered", times_s, offered, INK, dash="dot", width=1))
        elif kpi.unit == "%":
            scale["autorangeoptions"] = {"clipmin": -1, "clipmax": 100.2}
            if not np.nanmax(values) > np.nanmin(values):
                scale = {"range": [-3, 103]}
        elif np.nanmax(values) > LOG_AXIS_RATIO * np.nanmin(values) > 0:
            scale = _LOG_TICKS
        note = ""
        if timeline.periods_a_step > 1:
            merging = "worst" if key in worst else "mean"
            note = f"Each point is the {merging} of {timeline.periods_a_step} recorded periods."
        yaxis = axis(kpi.unit, hoverformat=".4~r", **scale)
        cards.append(plot(kpi.title, note, timeline.figure(traces, yaxis=yaxis)))
    if absent:
        cards.append(remark(f"This run has nothing to measure for {', '.join(absent)}."))
    return [*cards, *_events(timeline)]


def _events(timeline: Timeline) -> list[Html]:
    if not timeline.events:
        return []
    rows = [
        [
            f"E{count}",
            timeline.moment(event["at_s"]),
            timeline.moment(event["until_s"]) if "until_s" in event else "the end",
            event_text(event),
        ]
        for count, event in enumerate(timeline.events[:MOST_EVENTS_LISTED], 1)
    ]
    note = "Set by the scenario, and marked in every figure over time."
    if len(timeline.events) > MOST_EVENTS_MARKED:
        note = (
            f"Of {len(timeline.events):,} events, the first {MOST_EVENTS_MARKED} are marked in "
            f"the figures and {len(rows)} are listed."
        )
    return [card("Events", note, table(["Mark", "From", "Until", "What"], rows, "wwwp"), wide=True)]


def delays(run: StoredRun) -> list[Html]:
    """Return the distribution of each slice's delay, and its tail, with the deadlines."""
    bins, slices = run.table("delays"), colours(run.summary["slices"])
    bodies, tails, fewest = [], [], 100.0
    deadlines: dict[float, list[str]] = {}
    for entry in run.summary["layout"]["slices"]:
        name, own = entry["id"], bins.filter(pl.col("slice") == entry["id"])
        used = np.flatnonzero(own["packets"].to_numpy())
        if not used.size:
            continue
        own = own[used[0] : used[-1] + 1]
        edges_ms = [own["from_ms"][0], *own["to_ms"]]
        packets = np.cumsum([0, *own["packets"]])
        later_percent = 100 * (packets[-1] - packets) / packets[-1]
        fewest = min(fewest, later_percent[-2])
        body = line(name, edges_ms, 100 - later_percent, slices[name], width=2)
        tail = line(name, edges_ms[:-1], later_percent[:-1], slices[name], width=2)
        bodies.append(body | {"hovertemplate": "%{y:.2f}% within %{x:.3~r} ms"})
        tails.append(tail | {"hovertemplate": "%{y:.3~r}% later than %{x:.3~r} ms"})
        if entry["deadline_ms"]:
            deadlines.setdefault(entry["deadline_ms"], []).append(name)
    if not bodies:
        return [remark("No delay was measured: the traffic is full buffer, or no packet arrived.")]
    marks = [_deadline(at_ms, names, slices) for at_ms, names in deadlines.items()]
    shared: dict[str, Any] = {"shapes": marks, "showlegend": True}
    shared["xaxis"] = axis("delay (ms)", **_LOG_TICKS)
    within = axis("packets within (%)", range=[0, 102])
    later = axis("packets later (%)", **_LOG_TICKS, dtick=1, range=[np.log10(fewest) - 0.3, 2.1])
    return [
        plot(
            "Delay distribution",
            "Of delivered packets. Dashed lines are the slices' deadlines.",
            figure(bodies, 340, yaxis=within, **shared),
        ),
        plot(
            "The tail",
            "The same packets on a logarithmic scale. Dropped ones count only in the SLAs.",
            figure(tails, 340, yaxis=later, **shared),
        ),
    ]


def _deadline(at_ms: float, names: list[str], slices: Mapping[str, str]) -> Spec:
    """Return the line of a deadline, with the names of the slices that share it."""
    colour = slices[names[0]] if len(names) == 1 else MUTED
    words = {"text": label(", ".join(names)), "font": {"color": colour, "size": 10}}
    place = {"textposition": "middle", "yanchor": "bottom"}
    return rule("x", at_ms, colour) | {"label": words | place}


def slas(summary: Summary) -> list[Html]:
    """Return each promise that a slice makes, beside what it got."""
    rows, slices = [], colours(summary["slices"])
    for entry in summary["layout"]["slices"]:
        name = entry["id"]
        for promise, key, target in _promises(entry):
            kpi, got = KPIS[key], summary["slices"][name][key]
            values = [target, got]
            if summary["no_apps"]:
                values.append(summary["no_apps"]["slices"][name][key])
            unit = "%" if kpi.unit == "%" else f" {kpi.unit}"
            texts = [MISSING if value is None else kpi.text(value) + unit for value in values]
            texts[0] = MISSING if target is None else f"{target:g}{unit}"
            verdicts = [_verdict(value, target) for value in values[1:]]
            results = [part for pair in zip(verdicts, texts[1:], strict=True) for part in pair]
            rows.append([named(name, slices[name]), *results[:2], texts[0], promise, *results[2:]])
    if not rows:
        return [remark("No slice of this scenario has a deadline or a promised rate.")]
    titles = ["Slice", "SLA", "Achieved", "Target", "Promise"]
    titles += [heading("SLA", "no apps"), heading("Achieved", "no apps")] * bool(summary["no_apps"])
    note = "A packet that is dropped, or still waiting at its deadline, counts as late."
    listing = table(titles, rows, "wwnnpwn"[: len(titles)])
    return [card("SLAs against their targets", note, listing, wide=True)]


def _promises(entry: Mapping[str, Any]) -> list[tuple[str, str, float | None]]:
    """Return a slice's promises: each in words, with the KPI that measures it and its target."""
    promises = []
    if entry["deadline_ms"]:
        words = f"packets within {entry['deadline_ms']:g} ms"
        promises.append((words, "sla_met_percent", entry["target_percent"]))
    if entry["min_throughput_mbps"]:
        words = "rate of the fifth-percentile UE, while it has data"
        promises.append((words, "edge_throughput_mbps", entry["min_throughput_mbps"]))
    return promises


def _verdict(value: float | None, target: float | None) -> Html:
    if value is None or target is None:
        return badge("not measured" if value is None else "no target")
    return badge("met", "good") if value >= target else badge("missed", "bad")
