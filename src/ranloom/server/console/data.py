"""The page Data: a dropped log's inspection, forecast and drift, and comparisons."""

from collections.abc import Mapping
from typing import Any

from nicegui import events, ui

from ranloom.charts import live
from ranloom.charts.markup import MISSING, Html, join, number, table, tag
from ranloom.controller.service.uploads import MOST_BYTES
from ranloom.server.console import comparisons
from ranloom.server.console.calls import Api
from ranloom.server.console.parts import (
    Plot,
    Text,
    box,
    button,
    card,
    heading,
    hint,
    run_job,
    telling,
)
from ranloom.server.schemas import Reading
from ranloom.telemetry.findings import counted

MOST_LISTED = 100
MOST_REFERENCE_ROWS = 2000

Values = Mapping[str, Any]


async def page(api: Api) -> None:
    """Build the page."""
    heading(
        "Data",
        "Look into a log of your own, or compare two runs. Nothing here touches the network.",
    )
    await _Logs(api).refresh()
    with box("cards"):
        await comparisons.of_apps(api)
        await comparisons.of_runs(api)


class _Logs:
    """The uploads, and all that is found in the one that is chosen."""

    def __init__(self, api: Api) -> None:
        self._api = api
        megabytes = MOST_BYTES // 2**20
        with card("A log", f"CSV, a workbook or measurement XML, of up to {megabytes} MB."):
            self._drop = ui.upload(
                label="Drop a file here, or choose one with +",
                auto_upload=True,
                max_file_size=MOST_BYTES - 2**12,  # the form's own bytes count too
                on_upload=telling(self._receive),
                on_rejected=lambda: ui.notify(f"The limit is {megabytes} MB.", type="negative"),
            )
            with box("bar") as self._choice:
                self._upload = ui.select({}, label="File", on_change=telling(self._inspect))
                self._upload.props("outlined dense").classes("grow")
                button("Delete", self._delete, "outline")
            with (
                ui.expansion("If it is misread, or a message names a flag").props("dense"),
                box("bar"),
            ):
                self._reading = {
                    key: ui.input(f"--{key.replace('_', '-')}", placeholder=field.description)
                    .props("outlined dense")
                    .classes("field")
                    for key, field in Reading.model_fields.items()
                }
                button("Read again", self._inspect, "outline")
            self._progress = box("result")
        self._found = box("result")

    async def refresh(self, chosen: str | None = None) -> None:
        uploads = {one["id"]: one["name"] for one in await self._api.get("/uploads")}
        self._choice.visible = bool(uploads)
        self._upload.set_options(uploads, value=chosen)

    async def _receive(self, event: events.UploadEventArguments) -> None:
        self._drop.reset()
        query, content = {"name": event.file.name[-200:]}, event.file.iterate()
        stored = await self._api.send("POST", "/uploads", params=query, content=content)
        await self.refresh(stored["id"])

    async def _delete(self) -> None:
        if self._upload.value:
            await self._api.send("DELETE", f"/uploads/{self._upload.value}")
            await self.refresh()

    async def _job(self, place: ui.element, doing: str, path: str, **body: Any) -> Any:
        reading = {key: field.value for key, field in self._reading.items() if field.value}
        source = {"upload": self._upload.value, "reading": reading}
        job = await run_job(self._api, place, doing, path, **source, **body)
        return job and job["result"]

    async def _inspect(self) -> None:
        self._found.clear()
        if not self._upload.value:
            return
        if found := await self._job(self._progress, "Reading…", "/inspections"):
            with self._found.clear():
                with card("What it holds", _facts(found)):
                    Text(_inspection(found))
                self._tools(found)

    def _tools(self, found: Values) -> None:
        columns = {n: c for n, c in found["columns"].items() if c["mean"] is not None}
        if not columns:
            Text(hint("It has no column of numbers to forecast or to watch."))
            return
        rates = [name for name, c in columns.items() if c["metric"] == "throughput_mbps"]
        known = [name for name, c in columns.items() if c["metric"]]
        with card("Forecast and drift"):
            with box("bar"):
                column = ui.select([*columns], label="Column", value=[*rates, *known, *columns][0])
                horizon = ui.number("Rows ahead", value=10, min=1, max=1000, precision=0)
                button("Forecast", lambda: self._forecast(place, column.value, horizon.value))
                normal = min(found["rows"] // 4, MOST_REFERENCE_ROWS)
                reference = ui.number(
                    "First rows that are normal", value=normal, min=1, precision=0
                )
                button("Look for drift", lambda: self._drift(place, column.value, reference.value))
            for field in (column, horizon, reference):
                field.props("outlined dense").classes("field")
            place = box("result")

    async def _forecast(self, place: ui.element, column: str, horizon: float | None) -> None:
        asked = {"column": column, "horizon": int(horizon or 1)}
        if found := await self._job(place, "Fitting a forecaster…", "/forecasts", **asked):
            shown = f" Of {found['series']:,} series, this is {found['curve']['series']}."
            note = "The band is meant to hold 90% of the values." + shown * (found["series"] > 1)
            with place:
                Plot(live.forecast_of_log(found))
                Text(tag("p", note, css="note"))

    async def _drift(self, place: ui.element, column: str, reference: float | None) -> None:
        asked = {"column": column, "reference": int(reference or 1)}
        if found := await self._job(place, "Watching for drift…", "/drifts", **asked):
            changes = found["changes"]
            rows = [
                [c["series"], f"{c['row']:,}", c["time"] or MISSING, c["words"]] for c in changes
            ]
            listing = table(["Series", "Row", "Time", "What changed"], rows[:MOST_LISTED], "wnwp")
            count = f"{counted(len(changes), 'alarm')} in {counted(found['watched'], 'row')}."
            with place:
                Plot(live.drift_of_log(found))
                Text(tag("p", count, css="big"), listing if changes else "")


def _facts(found: Values) -> str:
    period = f", one every {found['period_s']:g} s" if found["period_s"] else ""
    return f"{found['format']}: {counted(found['rows'], 'row')}{period}."


def _inspection(found: Values) -> Html:
    rows = [
        [name, c["metric"] or MISSING, c["unit"] or MISSING, number(c["mean"]), f"{c['missing']:,}"]
        for name, c in list(found["columns"].items())[:MOST_LISTED]
    ]
    findings = tag("ul", *(tag("li", finding) for finding in found["findings"]))
    columns = table(["Column", "Read as", "Unit", "Mean", "Missing"], rows, "wwwnn")
    said = (
        join([tag("h3", "Findings"), findings]) if found["findings"] else hint("Nothing is amiss.")
    )
    return tag("div", columns, tag("div", said), css="cards")
