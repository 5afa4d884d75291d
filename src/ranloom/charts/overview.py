"""What ran, how it did beside no apps, and how to run it again."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ranloom.charts.figures import colours
from ranloom.charts.markup import (
    Html,
    badge,
    heading,
    join,
    named,
    number,
    percent,
    shorten,
    table,
    tag,
    tile,
    tiles,
)
from ranloom.charts.page import banner, card
from ranloom.store.runs import SCENARIO, SUMMARY

Summary = Mapping[str, Any]

# A smaller change is shown without a colour, as neither a gain nor a loss.
NOTABLE_PERCENT = 0.5
NOTABLE_POINTS = 0.01
MOST_ERROR_CHARACTERS = 600

_FOLDERS = re.compile(r"""(?<![\w/.)])(?:[A-Za-z]:\\+|/)(?:[^\s/\\'"][^/\\'":,]*[/\\]+)+""")


class Kpi(NamedTuple):
    """How one of a run's KPIs is shown."""

    title: str
    unit: str
    higher_is_better: bool

    def text(self, value: float | None) -> str:
        """Return a value of this KPI, without its unit."""
        return percent(value) if self.unit == "%" else number(value)


KPIS = {
    "throughput_mbps": Kpi("Throughput", "Mbit/s", True),
    "edge_throughput_mbps": Kpi("Edge throughput", "Mbit/s", True),
    "delay_ms": Kpi("Mean delay", "ms", False),
    "delay_p99_ms": Kpi("99th-percentile delay", "ms", False),
    "sla_met_percent": Kpi("Packets on time", "%", True),
    "packet_loss_percent": Kpi("Packet loss", "%", False),
    "power_w": Kpi("Power", "W", False),
    "energy_efficiency_mbit_per_j": Kpi("Energy efficiency", "Mbit/J", True),
}


def error_text(error: str) -> str:
    """Return an app's error without the folders of the machine that it ran on."""
    return shorten(_FOLDERS.sub("", error), MOST_ERROR_CHARACTERS)


def facts(summary: Summary) -> dict[str, str]:
    """Return what ran."""
    return {
        "Apps": ", ".join(summary["apps"]) or "none",
        "Simulated": f"{summary['seconds']:,g} s",
        "Seed": str(summary["seed"]),
        "Profile": summary["profile"],
        "Cells": f"{summary['cells']:,}",
        "UEs": f"{summary['ues']:,}",
        "Slots": f"{summary['slots']:,}",
    }


def banners(summary: Summary) -> list[Html]:
    """Return whatever makes this run other than the one that was asked for."""
    after = "Its settings went back to their defaults, and the run went on without it."
    found = [
        banner(f"The app {app} was set aside.", f"{error_text(why).rstrip('.')}. {after}", "bad")
        for app, why in summary["set_aside"].items()
    ]
    if not summary["complete"]:
        covered = f"Every figure covers only its first {summary['seconds']:g} s."
        found.insert(0, banner("This run was interrupted.", covered, "warn"))
    return found


def change(kpi: Kpi, value: float | None, before: float | None) -> Html:
    """Return a KPI's change, coloured by whether it is a gain. Percentages change by points."""
    if value is None or before is None:
        return Html()
    if kpi.unit == "%":
        amount, unit, notable = value - before, " points", NOTABLE_POINTS
    elif before:
        amount, unit, notable = 100 * (value / before - 1), "%", NOTABLE_PERCENT
    else:
        amount, unit, notable = value, f" {kpi.unit}", 1e-9
    if abs(amount) < notable / 10:
        return badge("same")
    tone = "good" if (amount > 0) == kpi.higher_is_better else "bad"
    text = f"{'+' if amount > 0 else ''}{number(amount, 2)}{unit}"
    return badge(text, tone if abs(amount) >= notable else "")


def headline(summary: Summary) -> list[Html]:
    """Return the network's KPIs and each slice's, beside no apps where that was run too."""
    no_apps, entries = summary["no_apps"], []
    for key, kpi in KPIS.items():
        value, before = summary["kpi"][key], no_apps and no_apps["kpi"][key]
        below = ["nothing to measure"] if value is None else []
        if before is not None:
            below = [change(kpi, value, before), " ", tag("span", f"no apps: {kpi.text(before)}")]
        entries.append(tile(kpi.title, kpi.text(value), "" if value is None else kpi.unit, *below))
    return [tiles(entries), _by_slice(summary)]


def _by_slice(summary: Summary) -> Html:
    no_apps = summary["no_apps"]

    def entry(name: str, key: str) -> Html:
        kpi, value = KPIS[key], summary["slices"][name][key]
        if not no_apps:
            return join([kpi.text(value)])
        return join([kpi.text(value), tag("small", kpi.text(no_apps["slices"][name][key]))])

    note = (
        "Edge throughput is the fifth percentile of UEs, while they have data waiting. "
        "A slice is charged power by its share of the PRBs used."
    )
    if no_apps:
        note += (
            " In grey: the same seed with no apps. One seed gives no confidence interval; "
            "ranloom compare does."
        )
    titles = ["Slice", *(heading(kpi.title, kpi.unit) for kpi in KPIS.values())]
    rows = [
        [named(name, colour), *(entry(name, key) for key in KPIS)]
        for name, colour in colours(summary["slices"]).items()
    ]
    return card("By slice", note, table(titles, rows, "w" + "n" * len(KPIS)), wide=True)


def reproduction(summary: Summary) -> list[Html]:
    """Return the command that gives this run again, and where its numbers are."""
    cut = "" if summary["complete"] else f" --seconds {summary['seconds']}"
    if upkeep := summary.get("upkeep"):
        cut += f" --upkeep --predictor {upkeep['predictor']} --detector {upkeep['detector']}"
    return [
        card(
            "Run it again",
            f"DIR is the run's folder, where this report was written. Its {SCENARIO} holds every "
            "setting, the apps and the seed. It names traffic files and your own apps, but does "
            "not hold them.",
            tag("pre", f"ranloom run DIR/{SCENARIO}{cut}"),
        ),
        card(
            "Get the numbers",
            f"{SUMMARY} holds the summary. The Parquet tables kpi, cell, cell_slice, ue, flow, "
            "delays and actions hold every row, also those that a figure here leaves out.",
            tag("pre", 'ranloom.open_run("DIR").table("kpi")'),
        ),
    ]
