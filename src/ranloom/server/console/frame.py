"""What surrounds every page: its styles, its links, and the service's health."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

from nicegui import ui

from ranloom.charts.figures import PALETTE
from ranloom.charts.markup import Html, badge, join, tag
from ranloom.charts.page import banner
from ranloom.server.console.calls import Api, Refused
from ranloom.server.console.parts import Text, box, every, sentence

ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<rect width="32" height="32" rx="7" fill="#121b30"/><path d="M8 22v-5m8 5V8m8 14V13" '
    'stroke="#7fb0ff" stroke-width="4" stroke-linecap="round"/></svg>'
)
STYLE = "".join(
    files(package).joinpath(name).read_text("utf-8")
    for package, name in (("ranloom.charts", "parts.css"), (__package__, "console.css"))
)
KINDS = {"twin": "twin", "log": "replayed log", "e2": "E2 nodes"}


@asynccontextmanager
async def frame(api: Api, links: Mapping[str, str], here: str) -> AsyncIterator[None]:
    """Build a page in the block. If a request is refused meanwhile, the page says why."""
    ui.add_head_html(f"<style>{STYLE}</style>")
    ui.colors(primary=PALETTE[0])
    with box("top"), box("inner"):
        Text(tag("b", "ranloom", css="brand"))
        anchors = [tag("a", name, href=to, css="here" * (to == here)) for to, name in links.items()]
        Text(tag("nav", *anchors))
        state = Text().classes("state")
    with box("inner page"):
        faults = Text().classes("faults")

        async def refresh() -> None:
            health = await api.health()
            network, failing = health["network"], health["faults"]
            name = f"{network['scenario']} · {KINDS[network['kind']]}" if network else "no network"
            state.show(tag("span", name), _state(network, bool(failing)))
            faults.show(join(banner(f"Fault in: {p}.", why, "bad") for p, why in failing.items()))

        await every(2, refresh)
        try:
            yield
        except Refused as refusal:
            Text(tag("p", sentence(str(refusal)), css="remark"))


def _state(network: Mapping[str, Any] | None, is_failing: bool) -> Html:
    if is_failing:
        return badge("failing", "bad")
    if network and network["paused"]:
        return badge("paused", "warn")
    if network and not network["connected"]:
        return badge("waiting", "warn")
    return badge("running", "good")
