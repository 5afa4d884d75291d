"""The page Intents: a goal or a question, its rehearsal, and the intents in force."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from nicegui import ui

from ranloom.charts.markup import Html, badge, join, state_badge, table, tag
from ranloom.server.console import verdicts
from ranloom.server.console.calls import Api, Refused
from ranloom.server.console.parts import (
    Text,
    box,
    button,
    card,
    every,
    heading,
    hint,
    run_job,
    telling,
    warning,
)

EXAMPLES = (
    "cut power by 20% but keep delay under 20 ms",
    "save energy at night",
    "which cell drew the most power?",
)
PERIODS = {24: "the whole day", 6: "the next 6 hours", 1: "the next hour"}
MOST_LISTED = 30
MOST_CHARACTERS = 600

Values = Mapping[str, Any]


async def page(api: Api) -> None:
    """Build the page."""
    heading(
        "Intents",
        "Say what you want. It is rehearsed on twins, and nothing changes until you apply it.",
    )
    await api.get("/network")
    with card("A goal, or a question"):
        with box("bar"):
            words = ui.input("In plain words").classes("grow")
            words.props(f"outlined dense autofocus maxlength={MOST_CHARACTERS}")
            hours = ui.select(PERIODS, label="Rehearse over", value=24).props("outlined dense")
            go = button("Rehearse or ask", lambda: take())
        with box("bar"):
            for example in EXAMPLES:
                ui.chip(example, color="grey-2", on_click=partial(words.set_value, example))
        own = Text()
    answer = box("result")
    with card("Applied intents"):
        listing, shown = box("stack"), list[Any]([None])

    async def take() -> None:
        if not go.enabled or not words.value.strip():
            return
        go.disable()
        try:
            await _take(api, answer, words.value, hours.value)
        finally:
            go.enable()

    async def refresh() -> None:
        own.show(_baseline(await api.get("/apps")))
        if (entries := (await api.get("/intents"))[-MOST_LISTED:]) != shown[0]:
            shown[0] = entries
            whole = [await api.get(f"/intents/{entry['id']}") for entry in reversed(entries)]
            with listing.clear():
                for entry in whole:
                    _entry(api, entry)
                if not entries:
                    Text(hint("None yet. Rehearse a goal above, and apply it if it is accepted."))

    words.on("keydown.enter", telling(take))
    await every(1, refresh)


def _baseline(apps: list[Values]) -> Html:
    if not (names := [app["name"] for app in apps if app["mode"] == "on"]):
        return Html()
    return tag(
        "p",
        f"A goal counts from the network as it runs now, with {', '.join(names)}. To leave the "
        "choice of apps to intents, switch those off under ",
        tag("a", "Apps", href="/apps"),
        ".",
        css="note",
    )


async def _take(api: Api, place: ui.element, text: str, hours: float) -> None:
    with place.clear(), card("Understood as"):
        said, progress = Text(tag("p", "Reading…", css="note")), box("result")
    try:
        understood = await api.post("/intents", text=text, parse_only=True)
        if understood["kind"] == "question":
            said.show(_answer(await api.post("/ask", text=text)))
            return
    except Refused as refusal:
        said.show(warning(str(refusal)))
        return
    said.show(verdicts.understood(understood))
    if understood["kind"] != "intent":
        return
    doing = "Rehearsing on twins…"
    if job := await run_job(api, progress, doing, "/rehearsals", text=text, hours=hours):
        with place:
            verdicts.show(api, job)


def _answer(answer: Values) -> Html:
    sources = tag("ul", *(tag("li", source) for source in answer["sources"]), css="note")
    return join(
        [tag("p", badge("question"), css="big"), tag("p", answer["answer"], css="answer"), sources]
    )


def _entry(api: Api, entry: Values) -> None:
    state, steps = entry["state"], entry["history"]
    rows = [[s["time"], s["state"], ", ".join(s["apps"]), s["reason"]] for s in reversed(steps)]
    with box("bar entry"):
        Text(
            tag("b", f"{entry['id']}. {entry['text']}"),
            state_badge(state),
            *(badge(app) for app in entry["apps"]),
            tag("p", f"On {entry['network']}. {entry['reason']}", css="note"),
            tag(
                "details",
                tag("summary", "History"),
                table(["When", "State", "Apps", "Why"], rows, "wwwp"),
            ),
        ).classes("grow")
        if state != "withdrawn":
            button("Withdraw", lambda: api.send("DELETE", f"/intents/{entry['id']}"), "outline")
