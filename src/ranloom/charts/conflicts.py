"""The matrix of conflicts between apps, and where each is hosted, as one offline page."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ranloom.charts.markup import MISSING, Html, badge, join, number, table, tag
from ranloom.charts.page import card, write_page


def write_conflicts(path: Path, result: Mapping[str, Any]) -> None:
    """Write the page for what `conflicts` returned, as plain values."""
    apps, effects = result["apps"], {(e["app"], e["other"]): e for e in result["effects"]}
    matrix = [
        [
            app,
            alone["aim"] or "no sure gain",
            *(_cell(effects[app, other]) if other != app else _alone(alone) for other in apps),
        ]
        for app, alone in apps.items()
    ]
    note = (
        "Each row is an app, with the KPI that it improves most. The diagonal is its gain against "
        "no apps. Any other entry is the further change when the column's app joins it."
    )
    found = [
        [e["app"], e["other"], e["conflict"], _remedy(e)] for e in effects.values() if e["conflict"]
    ]
    hosts = [
        [
            app,
            (alone["host"] or MISSING).upper(),
            *map(number, (alone["latency_ms"], alone["needs"]["period_ms"])),
            *map(number, (alone["needs"]["step_ms"], alone["needs"]["input_bytes"] / 1000)),
            alone["why_not"],
        ]
        for app, alone in apps.items()
    ]
    host_titles = ["App", "Host", "Latency, ms", "Period, ms", "Step, ms", "Input, kB", "Why not"]
    cards = [
        card(
            "Matrix", note, table(["App", "Aim", *apps], matrix, "ww" + "n" * len(apps)), wide=True
        ),
        card(
            "Indirect conflicts",
            "" if found else "None was found.",
            table(["App", "With", "What happens", "Remedy"], found, "wwpp") if found else "",
            wide=True,
        ),
    ]
    write_page(
        path,
        "conflicts",
        result["scenario"],
        facts={"Seeds": str(len(result["seeds"])), "Each run": f"{result['seconds']:g} s"},
        sections={
            "Conflicts": cards,
            "Hosts": [card("Placement", "", table(host_titles, hosts, "wwnnnnp"), wide=True)],
        },
    )


def _change(pair: Mapping[str, Any] | None) -> str:
    if not pair or pair["change_percent"] is None:
        return MISSING
    return f"{pair['change_percent']:+z.1f}%".replace("-", "−")


def _alone(alone: Mapping[str, Any]) -> Html:
    return badge(_change(alone["change"]), "good" if alone["aim"] else "")


def _cell(effect: Mapping[str, Any]) -> Html:
    tone = "bad" if effect["conflict"] else "warn" if effect["knobs"] else ""
    shared = tag("small", " both write " + ", ".join(effect["knobs"])) if effect["knobs"] else ""
    return join([badge(_change(effect["aim"]), tone) if tone else _change(effect["aim"]), shared])


def _remedy(effect: Mapping[str, Any]) -> str:
    if not effect["remedy"]:
        return "Keeping them apart does not help."
    return f"controller.apart: [[{', '.join(effect['remedy'])}]]"
