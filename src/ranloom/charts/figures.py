"""Plotly figures as plain dicts, which spares the import of its figure classes."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ranloom.charts.markup import shorten

Spec = dict[str, Any]  # a figure, or any part of one

INK, MUTED, GRID = "#172033", "#5d6880", "#e9ecf2"
BAD = "#cf3545"
# One for each of the most slices or carriers that a scenario may have.
PALETTE = (
    *("#2f6fde", "#e8820c", "#12a182", "#b04bc9", "#d9455f", "#1aa7cf", "#8a6b3d", "#7a9a1c"),
    *("#23408e", "#a84c00", "#0b6552", "#6c2d8f", "#ef8fb1", "#79b8f3", "#c9a800", "#8892a6"),
)
# Cool colours first, as a carrier's outline lies round the warm fill that shows load.
CARRIER_PALETTE = tuple(PALETTE[n] for n in (8, 5, 3, 2, 7, 0, 11, 10, 13, 15, 12, 6, 14, 1, 9, 4))
MOST_LABEL_CHARACTERS = 32

_AXIS = {
    "gridcolor": GRID,
    "linecolor": "#c9cfdb",
    "zeroline": False,
    "automargin": True,
    "title": {"standoff": 8, "font": {"size": 12}},
}
TEMPLATE = {
    "layout": {
        "font": {"family": "Inter, system-ui, Segoe UI, sans-serif", "size": 11, "color": MUTED},
        "margin": {"l": 48, "r": 14, "t": 12, "b": 40},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "legend": {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"},
        "hoverlabel": {"bgcolor": "white", "bordercolor": "#c9cfdb", "font": {"color": INK}},
    }
}


def label(text: str) -> str:
    """Return a user's text so that Plotly reads no tag, entity or template in it."""
    return escape(shorten(text, MOST_LABEL_CHARACTERS), quote=False).replace("%", "&#37;")


def colours(names: Iterable[str], palette: Sequence[str] = PALETTE) -> dict[str, str]:
    """Return a colour for each distinct name, in order."""
    return {name: palette[n % len(palette)] for n, name in enumerate(dict.fromkeys(names))}


def numbers(values: Any, digits: int = 5) -> list[Any]:
    """Return an array as short JSON numbers, with null wherever it is not finite."""
    array = np.asarray(values, dtype=np.float64)
    if array.ndim > 1:
        return [numbers(row, digits) for row in array]
    return [float(f"{v:.{digits}g}") if math.isfinite(v) else None for v in array.tolist()]


def spread(count: int, most: int) -> list[int]:
    """Return at most `most` indices evenly over `count`, the last always among them."""
    return sorted(np.linspace(count - 1, 0, min(count, most)).round().astype(int).tolist())


def extremes(values: NDArray[np.float64], most: int) -> NDArray[np.int64]:
    """Return the indices of each stretch's least and greatest value, so that no spike is lost."""
    seen = np.flatnonzero(np.isfinite(values))
    if len(seen) <= most:
        return seen
    stretches = np.array_split(seen, most // 2)
    return np.unique([[at[values[at].argmin()], at[values[at].argmax()]] for at in stretches])


def axis(title: str, **settings: Any) -> Spec:
    """Return an axis with a title."""
    return {"title": {"text": title}, **settings}


def lanes(labels: Sequence[str]) -> Spec:
    """Return a y axis of named rows from the top. Rows are numbers, so names may repeat."""
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": list(labels),
        "range": [len(labels) - 0.5, -0.5],
        "ticklabelstandoff": 6,
        "fixedrange": True,
    }


def colour_bar(title: str) -> Spec:
    """Return a slim colour bar."""
    return {
        "title": {"text": title, "side": "right"},
        "thickness": 10,
        "outlinewidth": 0,
        "xpad": 4,
    }


def line(name: str, x: Any, y: Any, colour: str, **style: Any) -> Spec:
    """Return a line. It has markers where it is short or broken, as lone points draw no line."""
    heights = numbers(y)
    dotted = len(heights) < 12 or None in heights
    return {
        "type": "scatter",
        "mode": "lines+markers" if dotted else "lines",
        "name": label(name),
        "x": numbers(x, 7),
        "y": heights,
        "line": {"color": colour, "width": 1.6, **style},
        "marker": {"size": 6 if len(heights) < 12 else 2.5},
    }


def rule(along: str, at: float, colour: str) -> Spec:
    """Return a dashed line right across a figure, at a value of the axis x or y."""
    across = "y" if along == "x" else "x"
    return {
        "type": "line",
        f"{along}0": at,
        f"{along}1": at,
        f"{across}ref": "paper",
        f"{across}0": 0,
        f"{across}1": 1,
        "line": {"color": colour, "width": 1.2, "dash": "dash"},
    }


def figure(traces: Sequence[Spec], height_px: int = 290, **layout: Any) -> Spec:
    """Return a figure. One may be given `moments`, each a `label` and more `data`, for a slider."""
    return {"data": list(traces), "layout": layout, "height_px": height_px}
