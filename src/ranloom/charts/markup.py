"""Pieces of HTML. A plain string is always escaped; only `Html` passes as it is."""

import math
from collections.abc import Iterable, Sequence
from html import escape

MISSING = "–"
MOST_CELL_CHARACTERS = 300
# Of the states of actions, intents, upkeep and nodes. Any other has no tone.
_TONES = {
    **dict.fromkeys(("met", "accepted", "applied", "promoted", "kept", "steady"), "good"),
    **dict.fromkeys(("shadow", "partial", "degraded", "clamped", "overruled", "alarm"), "warn"),
    **dict.fromkeys(("rejected", "refused", "set_aside", "failed", "rolled_back"), "bad"),
    **{"reporting": "good", "stalled": "warn", "idle": "warn", "lost": "bad", "stale": "bad"},
}


class Html(str):
    """Text that is already markup."""

    __slots__ = ()


def join(parts: Iterable[str]) -> Html:
    """Return the parts one after another, with plain strings escaped."""
    return Html("".join(part if isinstance(part, Html) else escape(part) for part in parts))


def tag(name: str, *children: str, css: str = "", **attributes: str) -> Html:
    """Return an element. `css` is its class, and `_` in an attribute's name stands for `-`."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"'
        for key, value in {"class": css, **attributes}.items()
        if value
    )
    return Html(f"<{name}{written}>{join(children)}</{name}>")


def shorten(text: str, most_characters: int) -> str:
    """Return text cut to a length, with a mark where it was cut."""
    return text if len(text) <= most_characters else text[: most_characters - 1] + "…"


def number(value: float | None, digits: int = 3) -> str:
    """Return a number to a few significant digits, or a dash for none."""
    if value is None or not math.isfinite(value):
        return MISSING
    if value == 0:
        return "0"
    decimals = max(digits - 1 - math.floor(math.log10(abs(value))), 0)
    return (f"{value:.1e}" if decimals > digits + 3 else f"{value:,.{decimals}f}").replace("-", "−")


def percent(value: float | None) -> str:
    """Return a percentage with enough decimals that nearly all never reads as all."""
    if value is None or not 90 <= value <= 100:
        return number(value)
    if value == 100:
        return "100"
    return f"{value:.{min(max(math.ceil(-math.log10(100 - value)) + 1, 2), 8)}f}"


def badge(text: str, tone: str = "") -> Html:
    """Return a small label. Its tone is good, bad, warn or none."""
    return tag("span", text, css=f"badge {tone}".strip())


def words(state: str) -> str:
    """Return a state such as `set_aside` for people."""
    return state.replace("_", " ")


def state_badge(state: str) -> Html:
    """Return a state as a label, in the tone that it has on every page."""
    return badge(words(state), _TONES.get(state, ""))


def named(name: str, colour: str) -> Html:
    """Return a name beside the colour that it has in figures."""
    return tag("span", tag("i", css="swatch", style=f"background:{colour}"), name, css="named")


def heading(title: str, unit: str) -> Html:
    """Return a column's title above its unit."""
    return join([title, tag("small", unit)])


def tile(title: str, value: str, unit: str, *below: str) -> Html:
    """Return one headline figure."""
    return tag(
        "div",
        tag("div", title, css="title"),
        tag("div", value, tag("small", unit), css="value"),
        tag("div", *below, css="below"),
        css="tile",
    )


def tiles(entries: Iterable[Html]) -> Html:
    """Return headline figures side by side."""
    return tag("div", *entries, css="tiles wide")


def table(titles: Sequence[str], rows: Iterable[Sequence[str]], kinds: str) -> Html:
    """Return a table. `kinds` has a letter for each column: word, number or prose."""
    styles = [{"w": "word", "n": "number", "p": "prose"}[kind] for kind in kinds]

    def line(name: str, texts: Sequence[str]) -> Html:
        cut = (t if isinstance(t, Html) else shorten(t, MOST_CELL_CHARACTERS) for t in texts)
        return tag("tr", *(tag(name, t, css=css) for t, css in zip(cut, styles, strict=True)))

    body = tag("tbody", *(line("td", row) for row in rows))
    return tag("div", tag("table", tag("thead", line("th", titles)), body), css="scroll")
