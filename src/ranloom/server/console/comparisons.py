"""The cards that compare two sets of apps, or two stored runs."""

from collections.abc import Mapping
from typing import Any

from nicegui import ui

from ranloom.apps.loading import BUILT_IN, BUNDLES
from ranloom.charts.markup import MISSING, Html, badge, join, number, table, tag
from ranloom.charts.overview import KPIS, change
from ranloom.server.console.calls import Api
from ranloom.server.console.parts import Text, box, button, card, hint, run_job, warning

Values = Mapping[str, Any]


async def of_apps(api: Api) -> None:
    """Add the card that runs two sets of apps on the same seeds."""
    scenarios, names = await api.get("/scenarios"), sorted({*BUILT_IN, *BUNDLES})
    with card("Compare apps", "Both sides run on a twin, on the same seeds."):
        with box("bar"):
            apps = ui.select(names, label="Apps", value=["sleep"], multiple=True)
            against = ui.select(names, label="Against (or no apps)", value=[], multiple=True)
        with box("bar"):
            scenario = ui.select(scenarios, label="Scenario", value=scenarios[0])
            seeds = ui.number("Seeds", value=5, min=2, max=100, precision=0)
            seconds = ui.number("Seconds each", value=20, min=0.1, max=600)
            button("Compare", lambda: compare())
        for field in (apps, against, scenario, seeds, seconds):
            field.props("outlined dense options-dense").classes("field")
        place = box("result")

    async def compare() -> None:
        sides = {"scenario": scenario.value, "apps": apps.value, "against": against.value}
        size = {"seeds": int(seeds.value or 2), "seconds": seconds.value or 1}
        if job := await run_job(api, place, "Running…", "/comparisons", **sides, **size):
            with place:
                Text(_paired(job["result"]))


def _paired(found: Values) -> Html:
    def interval(entry: Values, unit: str) -> str:
        ends = entry["difference_ci95" if unit == "%" else "ci95"]
        return " to ".join(number(end, 2) for end in ends) if ends else MISSING

    rows = []
    for key, kpi in KPIS.items():
        entry = found["kpi"][key]
        *cells, changed = _row(key, entry["mean"], entry["against"])
        low, high = entry["difference_ci95"] or (0, 0)
        sure = low > 0 or high < 0 or entry["mean"] == entry["against"]
        rows.append([*cells, changed if sure else badge("not sure"), interval(entry, kpi.unit)])
    failed = [warning(f"{app} was set aside: {why}") for app, why in found["set_aside"].items()]
    return join([*failed, table(["", "Apps", "Against", "Change", "95% interval"], rows, "wnnnn")])


async def of_runs(api: Api) -> None:
    """Add the card that sets two stored runs side by side."""
    runs = {run["name"]: run for run in reversed(await api.get("/runs")) if run["kpi"]}
    with card("Compare two runs", "Of those that are stored in this workspace."):
        if len(runs) < 2:
            Text(hint("That takes two stored runs. Try: ranloom run hetnet --apps sleep"))
            return
        titles = {n: f"{n}: {', '.join(run['apps']) or 'no apps'}" for n, run in runs.items()}
        latest, *earlier = runs
        alike = [name for name in earlier if runs[name]["scenario"] == runs[latest]["scenario"]]
        with box("bar"):
            sides = [
                ui.select(titles, label=label, value=name, on_change=lambda: show())
                .props("outlined dense options-dense")
                .classes("field")
                for label, name in (("Run", latest), ("Against", (alike or earlier)[0]))
            ]
        listing = Text()

    def show() -> None:
        one, other = (runs[side.value] for side in sides)
        rows = [_row(key, one["kpi"].get(key), other["kpi"].get(key)) for key in KPIS]
        note = tag("p", "Single runs give no interval. A comparison of apps does.", css="note")
        unlike = " and ".join(
            key for key in ("scenario", "seed", "seconds") if one[key] != other[key]
        )
        caution = warning(f"These runs differ in their {unlike}") if unlike else ""
        listing.show(table(["", "Run", "Against", "Change"], rows, "wnnn"), note, caution)

    show()


def _row(key: str, value: float | None, against: float | None) -> list[str]:
    kpi = KPIS[key]
    return [
        f"{kpi.title}, {kpi.unit}",
        kpi.text(value),
        kpi.text(against),
        change(kpi, value, against),
    ]
