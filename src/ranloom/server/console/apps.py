"""The page Apps: their switches, their conflicts, their decisions, and who asked for what."""

from collections.abc import Awaitable, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from nicegui import ui

from ranloom.charts.markup import Html, badge, join, state_badge, table, tag
from ranloom.server.console.calls import Api
from ranloom.server.console.parts import (
    Text,
    box,
    card,
    every,
    heading,
    hint,
    sentence,
    telling,
    time_of,
)
from ranloom.telemetry.findings import counted

MODES = {"on": "On", "shadow": "Shadow", "off": "Off"}
LISTED = 50
EVERY_APP = "every app"

Values = Mapping[str, Any]


async def page(api: Api) -> None:
    """Build the page."""
    heading(
        "Apps",
        "In shadow, an app decides but changes nothing. Switched off, its settings are undone.",
    )
    await api.get("/network")
    with box("cards"):
        with card("Switches"):
            switches = {app["name"]: _Switch(api, app) for app in await api.get("/apps")}
        with box("stack filled"):
            with card(
                "Conflicts", "Where two apps set the same thing, priority decides, and then age."
            ):
                conflicts = Text()
            with card("Requests", "What people and programs have asked for. It is kept for good."):
                requests = Text()
    with card("Decisions", "Each setting that an app changed or tried to, the latest first."):
        with box("bar"):
            whose = ui.select([EVERY_APP], label="Show", value=EVERY_APP).props("outlined dense")
            follow = ui.switch("Follow", value=True)
        decisions = Text()

    async def refresh() -> None:
        for app in await api.get("/apps"):
            switches[app["name"]].show(app)
        conflicts.show(_conflicts(await api.get("/conflicts")))
        requests.show(_requests(await api.get("/audit/requests", limit=LISTED)))
        names = [EVERY_APP, *(await api.get("/network"))["apps"], whose.value]
        if (names := list(dict.fromkeys(names))) != whose.options:
            whose.set_options(names)
        if follow.value:
            only = {} if whose.value == EVERY_APP else {"who": whose.value}
            decisions.show(_decisions(await api.get("/decisions", limit=LISTED, **only)))

    await every(1, refresh)


class _Switch:
    """One app's row. It shows the mode that was asked for, which holds for any later network."""

    def __init__(self, api: Api, app: Values) -> None:
        self._api, self._name, self._mode = api, app["name"], app["asked"]
        with box("bar entry").props(f"data-app={quote(self._name, safe='')}"):
            self._text = Text().classes("grow")
            self._toggle = ui.toggle(MODES, value=self._mode, on_change=self._changed)
            self._toggle.props("no-caps unelevated dense padding='2px 10px'")
        self._busy = False

    def _changed(self, event: Any) -> Awaitable[None] | None:
        # Noted at once: a refresh may run before the request does, and would undo the click.
        if event.value == self._mode:
            return None
        self._busy, self._mode = True, event.value
        return telling(self._switch)(event)

    async def _switch(self, event: Any) -> None:
        path = f"/apps/{quote(self._name, safe='')}"
        try:
            now = await self._api.send("PUT", path, json={"mode": event.value})
        finally:
            self._busy = False
        self.show(now)

    def show(self, app: Values) -> None:
        if not self._busy:
            self._mode = app["asked"]  # first, as the next line calls `_changed`
            self._toggle.value = self._mode
        facts = [f"Every {app['period_s']:g} s", ", ".join(app["writes"])]
        facts += [] if app["version"] is None else [f"model version {app['version']}"]
        self._text.show(
            tag("b", app["name"]),
            badge(f"{app['mode']} for now", "warn") if app["mode"] != app["asked"] else "",
            badge("runs for an intent", "good") if app["for_intent"] else "",
            tag("p", app["does"]),
            tag("p", " · ".join(filter(None, facts)), css="note"),
            tag("p", sentence(app["why"]), css="banner warn") if app["why"] else "",
        )


def _conflicts(found: Values) -> Html:
    if not (found["shared"] or found["overruled"]):
        return hint("No two running apps set the same knob, and none has been overruled.")
    lines = [
        f"{' and '.join(c['apps'])} both set {', '.join(c['knobs'])}." for c in found["shared"]
    ]
    lines += [f"{app} was overruled {counted(n, 'time')}." for app, n in found["overruled"].items()]
    rows = [
        [time_of(e["at_s"]), e["who"], f"{e['what']} {e['target']}", e["why"]]
        for e in reversed(found["latest"][-5:])
    ]
    latest = table(["When", "App", "Setting", "Why not"], rows, "wwwp") if rows else ""
    return join([tag("ul", *(tag("li", line) for line in lines)), latest])


def _requests(entries: Sequence[Values]) -> Html:
    rows = [
        [time_of(e["at_s"]), e["who"], join([e["what"], tag("small", e["reason"])])]
        for e in reversed(entries)
    ]
    return table(["When", "Who", "What"], rows, "wwp") if rows else hint("None yet.")


def _decisions(entries: Sequence[Values]) -> Html:
    if not entries:
        return hint("No decision yet. Switch an app on, or to shadow, above.")
    rows = [
        [
            time_of(entry["at_s"]),
            entry["who"],
            state_badge(entry["status"]),
            f"{entry['what']} {entry['target']}",
            entry["value"],
            "; ".join(filter(None, (entry["reason"], entry["why"]))),
        ]
        for entry in reversed(entries)
    ]
    return table(["When", "App", "", "Setting", "Value", "Reason"], rows, "wwwwwp")
