"""The page Models: streams, drift alarms and retrainings, and each model's versions."""

from collections.abc import Mapping, Sequence
from typing import Any

from nicegui import ui

from ranloom.charts.markup import MISSING, Html, join, number, state_badge, table, tag
from ranloom.server.console.calls import Api, Refused
from ranloom.server.console.parts import (
    Text,
    box,
    button,
    card,
    every,
    heading,
    hint,
    telling,
    time_of,
    warning,
)

LISTED = 100
REASON = "asked for in the console"

Values = Mapping[str, Any]


async def page(api: Api) -> None:
    """Build the page."""
    heading(
        "Models",
        "A model is retrained when its traffic drifts, and promoted only if it does better.",
    )
    with box("cards"):
        with card("Streams", "Each has a model that predicts its next sample."):
            streams = Text()
        with card("Drift alarms and retrainings", "The latest first."):
            events = Text()
    with card("Versions"):
        versions = _Versions(api)

    async def refresh() -> None:
        streams.show(_streams(await api.get("/streams")))
        events.show(_events(await api.get("/events", latest=True, limit=LISTED)))
        await versions.refresh()

    await every(2, refresh)


class _Versions:
    """One model's version, with its card, and the buttons that change the active one."""

    def __init__(self, api: Api) -> None:
        self._api, self._models = api, dict[str, Values]()
        with box("bar"):
            self._name = ui.select([], label="Model", on_change=telling(self._choose))
            self._version = ui.select([], label="Version", on_change=telling(self._describe))
            for select in (self._name, self._version):
                select.props("outlined dense options-dense").classes("field")
            self._promote = button("Promote this version", lambda: self._change("promote"))
            button("Roll back", lambda: self._change("rollback"), "outline")
        self._about = Text()

    async def refresh(self) -> None:
        models = {model["name"]: model for model in await self._api.get("/models")}
        if models != self._models:
            before, self._models = self._models.get(self._name.value), models
            retrained = max(models, key=lambda name: models[name]["versions"][-1])
            self._name.set_options(list(models), value=self._name.value or retrained)
            if models[self._name.value] != before:  # or the version that was picked would jump
                await self._choose()

    async def _choose(self) -> None:
        model = self._models[self._name.value]
        options = {n: f"{n}{' (active)' * (n == model['active'])}" for n in model["versions"]}
        self._version.set_options(options, value=model["active"])
        await self._describe()

    async def _describe(self) -> None:
        try:
            found = await self._api.get(f"/models/{self._name.value}", version=self._version.value)
        except Refused as refusal:
            self._about.show(warning(str(refusal)))
        else:
            self._promote.enabled = not found["active"]
            self._about.show(_version(found))

    async def _change(self, action: str) -> None:
        wanted = {"version": self._version.value} if action == "promote" else {}
        now = await self._api.post(f"/models/{self._name.value}/{action}", reason=REASON, **wanted)
        ui.notify(f"Version {now['version']} of {now['name']} is active.")
        await self.refresh()


def _version(found: Values) -> Html:
    card_ = found["card"]
    facts = [
        [key.capitalize(), str(card_[key])] for key in ("kind", "data", "command") if card_.get(key)
    ]
    facts += [
        [name.replace("_", " ").capitalize(), number(v)] for name, v in card_["scores"].items()
    ]
    changes = [[c["time"], c["action"], str(c["version"]), c["reason"]] for c in found["history"]]
    past = table(["When", "What", "Version", "Why"], changes[::-1], "wwnp")
    never = hint("Its active version has never changed. To make another: ranloom train")
    return tag("div", table(["Card", ""], facts, "wp"), past if changes else never, css="cards")


def _streams(streams: Sequence[Values]) -> Html:
    if not streams:
        return hint(
            "No stream yet. Serve a scenario, or push samples to /api/streams/NAME/samples."
        )
    rows = [
        [
            stream["name"],
            state_badge(stream["state"]),
            f"{stream['samples']:,}",
            MISSING if stream["version"] is None else str(stream["version"]),
            number(stream["prediction"]),
        ]
        for stream in streams
    ]
    return table(["Stream", "State", "Samples", "Version", "Expects"], rows, "wwnnn")


def _events(events: Sequence[Values]) -> Html:
    if not events:
        return hint("Nothing yet. A stream first learns what is normal, from some 200 samples.")
    rows = [
        [
            time_of(event["time_s"]),
            state_badge(event["step"]),
            join([event["model"], tag("small", event["reason"])]),
        ]
        for event in reversed(events)
    ]
    return table(["When", "Step", "Model"], rows, "wwp")
