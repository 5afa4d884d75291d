"""The pieces that pages are made of. Users' text reaches a page only as text."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from nicegui import ui

from ranloom.charts.figures import TEMPLATE, Spec
from ranloom.charts.markup import Html, join, tag
from ranloom.server.console.calls import Api, Refused


class Text(ui.html):
    """Markup in which plain strings are escaped. It is sent again only when it changes."""

    def __init__(self, *parts: str) -> None:
        super().__init__(join(parts), sanitize=False)

    def show(self, *parts: str) -> None:
        """Replace the content."""
        self.content = join(parts)


class Plot(ui.plotly):
    """A figure that keeps the reader's zoom when it is drawn again."""

    def __init__(self, figure: Spec) -> None:
        super().__init__(self._whole(figure))
        self.style(f"--height: {figure['height_px']}px").classes("plot")

    def show(self, figure: Spec) -> None:
        """Draw another figure."""
        self.update_figure(self._whole(figure))

    @staticmethod
    def _whole(figure: Spec) -> Spec:
        layout = figure["layout"] | {"template": TEMPLATE, "uirevision": 1}
        return {"data": figure["data"], "layout": layout, "config": {"displayModeBar": False}}


def box(css: str = "") -> ui.element:
    """Return a plain container."""
    return ui.element("div").classes(css)


@contextmanager
def card(title: str, note: str = "", css: str = "") -> Iterator[ui.element]:
    """Fill a titled box in the block."""
    with ui.element("article").classes(f"card {css}") as made:
        Text(tag("h3", title), tag("p", note, css="note") if note else "")
        yield made


def heading(title: str, lead: str) -> None:
    """Add a page's title."""
    Text(tag("h1", title), tag("p", lead, css="note"))


def button(text: str, call: Callable[[], Any], look: str = "unelevated") -> ui.button:
    """Add a button whose refusals show as a message."""
    return ui.button(text, on_click=telling(call)).props(f"no-caps {look}")


def telling(call: Callable[..., Any]) -> Callable[..., Awaitable[None]]:
    """Return a handler that says why, if its request is refused. It takes what `call` takes."""
    takes_event = any(p.default is p.empty for p in inspect.signature(call).parameters.values())

    async def handle(event: Any) -> None:
        client = ui.context.client  # the handler may remove its own element
        try:
            await (call(event) if takes_event else call())
        except Refused as refusal:
            with client:
                ui.notify(sentence(str(refusal)), type="negative", multi_line=True)

    return handle


async def every(period_s: float, refresh: Callable[[], Awaitable[None]]) -> None:
    """Refresh now, and then for as long as the page is open."""
    await refresh()
    ui.timer(period_s, refresh, immediate=False)


async def run_job(api: Api, place: ui.element, doing: str, path: str, **body: Any) -> Any:
    """Start a job, show its progress in `place`, and return it with its result.

    If it is refused, fails or is cancelled, `place` says so and None is returned.
    """
    place.clear()
    try:
        job = await api.post(path, **body)
        with place, box("working"):
            words = ui.label(doing)
            bar = ui.linear_progress(show_value=False, size="6px").props("rounded")
            button("Cancel", lambda: api.post(f"/jobs/{job['id']}/cancel"), "flat dense")

        def told(now: dict[str, Any]) -> None:
            words.text = "Waiting for an earlier job…" if now["state"] == "queued" else doing
            bar.value = now["progress"] or 0
            bar.props(f":indeterminate={'false' if now['progress'] else 'true'}")

        result = await api.finish(job, told)
    except Refused as refusal:
        with place.clear():
            Text(warning(str(refusal)))
        return None
    place.clear()
    return job | {"result": result}


def hint(text: str) -> Html:
    """Return a line that stands where there is nothing to show yet."""
    return tag("p", text, css="hint")


def warning(text: str) -> Html:
    """Return a message that something could not be done."""
    return tag("p", sentence(text), css="banner warn", role="alert")


def sentence(text: str) -> str:
    """Return a refusal's message with a capital, unless it starts with a name, and a full stop."""
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.isalpha() else text).rstrip(".") + "." * (
        not text.endswith("?")
    )


def time_of(at_s: float) -> str:
    """Return a Unix time on the server's clock, with its date unless that is today."""
    moment = datetime.fromtimestamp(at_s)
    return f"{moment:%X}" if moment.date() == datetime.now().date() else f"{moment:%d %b %X}"
