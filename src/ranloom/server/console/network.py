"""The page Network: the map, the figures of slices and cells, and the forecast."""

from collections.abc import Mapping
from typing import Any

from nicegui import ui

from ranloom.charts import live
from ranloom.charts.figures import INK, PALETTE, Spec, colours
from ranloom.charts.maps import CellMap
from ranloom.charts.markup import (
    MISSING,
    Html,
    badge,
    heading,
    join,
    named,
    number,
    table,
    tag,
    tile,
    tiles,
)
from ranloom.charts.overview import KPIS
from ranloom.network.goal import clock
from ranloom.network.layout import CellInfo
from ranloom.server.console.calls import Api, Refused
from ranloom.server.console.nodes import nodes_card
from ranloom.server.console.parts import Plot, Text, box, button, card, every, hint, telling
from ranloom.telemetry.findings import counted
from ranloom.upkeep.readings import WHOLE

SHOWN_SAMPLES = 180
MOST_CELLS = 200
SPEEDS = (0.5, 1, 5, 20)
HEADLINE = ("throughput_mbps", "delay_ms", "sla_met_percent", "power_w")
OF_SLICES = ("throughput_mbps", "delay_ms", "delay_p99_ms", "sla_met_percent")

Values = Mapping[str, Any]


async def page(api: Api) -> None:
    """Build the page, and its body again whenever the network is another."""
    with box("bar"):
        title = Text().classes("grow")
        if (state := await api.get("/network"))["kind"] != "e2":
            _pace(api, state)
    nodes, body, view = Text().classes("faults"), box("stack"), list[_View]()

    async def refresh() -> None:
        state = await api.get("/network")
        nodes.show(nodes_card(state["source"]) if state["kind"] == "e2" else "")
        try:
            latest = await api.get("/network/latest")
            if not view or view[0].started_at_s != state["started_at_s"]:
                layout = await api.get("/network/layout")
                with body.clear():
                    view[:] = [_View(api, layout, state["started_at_s"])]
            await view[0].show(latest)
        except Refused:
            latest, view[:] = None, []
            with body.clear():
                Text(hint("Waiting for the network's first report…"))
        title.show(tag("h1", state["scenario"]), tag("p", _lead(state, latest), css="note"))

    await every(1, refresh)


def _lead(state: Values, latest: Values | None) -> str:
    facts = [state["source"].get("description", "").rstrip(".")]
    if latest:
        hour = f"{clock(latest['hour'])} of its day, " if latest["hour"] is not None else ""
        facts.append(f"{hour}{state['time_s']:,.0f} s in" + ", paused" * state["paused"])
    return " · ".join(filter(None, [*facts, "apps only watch" * state["shadow"]]))


def _pace(api: Api, state: Values) -> None:
    async def change(**wanted: Any) -> None:
        now = await api.send("PATCH", "/network", json=wanted)
        pause.text = "Resume" if now["paused"] else "Pause"

    pause = button(
        "Resume" if state["paused"] else "Pause",
        lambda: change(paused=pause.text == "Pause"),
        "outline",
    )
    ui.toggle(
        {speed: f"{speed:g}×" for speed in sorted({*SPEEDS, state["speed"]})},
        value=state["speed"],
        on_change=telling(lambda event: change(speed=event.value)),
    ).props("no-caps unelevated aria-label=Speed")


class _View:
    """The figures of one network."""

    def __init__(self, api: Api, layout: Values, started_at_s: float) -> None:
        self.started_at_s, self._api, self._number = started_at_s, api, 0
        self._slices = {entry["id"]: entry for entry in layout["slices"]}
        self._colours = colours(self._slices)
        self._map = CellMap([CellInfo(**cell) for cell in layout["cells"]])
        self._plots: dict[str, Plot] = {}
        self._places: dict[str, ui.element] = {}
        self._tiles = Text()
        with box("cards"):
            if self._map.cells:
                self._place("map", "Cells and UEs", "A cell's fill is its load, and a dot is a UE.")
                with box("stack filled"):
                    self._add_slices()
            else:
                self._add_slices()
        with box("thirds"):
            self._place("delay", "Mean delay")
            self._place("power", "Power")
            with card("Cells"):
                self._by_cell = Text()

    def _add_slices(self) -> None:
        with card("Slices"):
            self._by_slice = Text()
        note = "Dotted: the forecast, with its 90% band, after some 30 s."
        self._place("throughput", "Throughput", note)

    def _place(self, name: str, title: str, note: str = "") -> None:
        with card(title, note) as place:
            self._places[name] = place

    async def show(self, latest: Values) -> None:
        """Draw a snapshot, and the history up to it, unless that is done."""
        if latest["number"] == self._number:
            return
        self._number, kpi = latest["number"], latest["kpi"]
        self._tiles.show(tiles(_tile(key, kpi.get(key), latest) for key in HEADLINE))
        self._by_slice.show(self._slice_table(latest["slices"]))
        self._by_cell.show(_cell_table(latest["cells"]))
        if self._map.cells:
            self._draw("map", live.live_map(self._map, latest, 470))
        whole = await self._history("network", 1)
        rows = await self._history("slice", len(self._slices)) if self._slices else []
        totals = [row | {"name": WHOLE} for row in whole]
        lines = self._colours if rows else {WHOLE: INK}
        self._draw("delay", live.lately(rows or totals, "delay_ms", "ms", lines))
        # Where slices' figures come from their UEs, as over E2, only the total is forecast.
        ahead = await self._api.get("/network/forecast")
        if ahead["slices"].keys() - lines.keys():
            rows, lines = rows + totals, lines | {WHOLE: INK}
        throughput = live.lately(rows or totals, "throughput_mbps", "Mbit/s", lines)
        self._draw("throughput", live.with_forecast(throughput, ahead, lines))
        self._draw("power", live.lately(whole, "power_w", "W", {"": PALETTE[8]}))

    async def _history(self, level: str, names: int) -> Any:
        span = {"since_s": self.started_at_s, "limit": SHOWN_SAMPLES * names}
        return await self._api.get("/history", level=level, **span)

    def _draw(self, name: str, figure: Spec) -> None:
        place = self._places[name]
        known = any(y is not None for trace in figure["data"] for y in trace["y"])
        if name in self._plots:
            self._plots[name].show(figure)
        elif known:
            with place:
                self._plots[name] = Plot(figure)
        place.visible = name in self._plots

    def _slice_table(self, slices: Values) -> Html:
        if not slices:
            return hint("This network reports no slices.")
        rows = [
            [
                named(name, self._colours.get(name, PALETTE[0])),
                _sla(self._slices.get(name, {}), figures),
                *(KPIS[key].text(figures.get(key)) for key in OF_SLICES),
            ]
            for name, figures in slices.items()
        ]
        short = {"delay_ms": "Delay", "delay_p99_ms": "p99", "sla_met_percent": "On time"}
        titles = [heading(short.get(k, KPIS[k].title), KPIS[k].unit) for k in OF_SLICES]
        return table(["Slice", "SLA", *titles], rows, "wwnnnn")


def _tile(key: str, value: float | None, latest: Values) -> Html:
    kpi, cells = latest["kpi"], latest["cells"].values()
    asleep = sum(bool(cell["asleep"]) for cell in cells)
    p99_ms = kpi.get("delay_p99_ms")
    below = {
        "throughput_mbps": counted(int(kpi["ues"] or 0), "UE"),
        "delay_ms": f"99th percentile {number(p99_ms)} ms" if p99_ms else "",
        "sla_met_percent": f"{number(kpi.get('packet_loss_percent'))}% lost",
        "power_w": f"{asleep} of {counted(len(cells), 'cell')} asleep",
    }[key]
    if value is None:
        return tile(KPIS[key].title, MISSING, "", "not reported")
    return tile(KPIS[key].title, KPIS[key].text(value), KPIS[key].unit, below)


def _sla(promise: Values, figures: Values) -> str:
    met, target = figures.get("sla_met_percent"), promise.get("target_percent")
    if met is None or target is None or promise["deadline_ms"] is None:
        return MISSING
    words = tag("span", f"{target:g}% in {promise['deadline_ms']:g} ms", css="promise")
    return join([badge("met", "good") if met >= target else badge("missed", "bad"), words])


def _cell_table(cells: Values) -> Html:
    def load(cell: Values) -> str:
        if cell["asleep"] or (percent := cell["prb_use_percent"]) is None:
            return badge("asleep") if cell["asleep"] else MISSING
        meter = tag("span", tag("i", style=f"width:{min(percent, 100):.0f}%"), css="meter")
        return join([f"{percent:.0f}%", meter])

    rows = [
        [name, load(cell), MISSING if cell["ues"] is None else f"{cell['ues']:.0f}"]
        + [number(cell[key]) for key in ("throughput_mbps", "power_w")]
        for name, cell in list(cells.items())[:MOST_CELLS]
    ]
    more = tag("p", f"The first {MOST_CELLS} of {len(cells):,}.", css="note")
    listing = table(["Cell", "Load", "UEs", "Mbit/s", "W"], rows, "wnnnn")
    return join([listing, more if len(cells) > MOST_CELLS else ""])
