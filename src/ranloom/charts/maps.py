"""Cells on a map with equal axes."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ranloom.charts.figures import CARRIER_PALETTE, INK, Spec, axis, colours, figure, label, numbers
from ranloom.network.layout import CellInfo

MOST_NAMED_CELLS = 16
MOST_CELLS_IN_A_TIP = 3


def carrier_of(cell: CellInfo) -> str:
    """Return what a legend calls a cell's carrier."""
    frequency = f"{cell.frequency_ghz:g} GHz" if cell.frequency_ghz else None
    return ", ".join(filter(None, (cell.carrier, frequency))) or "cells"


class CellMap:
    """Draws cells: a wedge for a sector, a disc for a cell with none, outlined by carrier."""

    def __init__(self, cells: Sequence[CellInfo]) -> None:
        self.colours = colours(map(carrier_of, cells), CARRIER_PALETTE)
        self.sites_m = {
            cell.id: (cell.x_m, cell.y_m)
            for cell in cells
            if cell.x_m is not None and cell.y_m is not None
        }
        self.cells = {cell.id: cell for cell in cells if cell.id in self.sites_m}
        self.span_m = max(
            (max(along) - min(along) for along in zip(*self.sites_m.values(), strict=True)),
            default=0.0,
        )
        self._size_px = max(min(130 / math.sqrt(len(set(self.sites_m.values())) or 1), 20), 5)
        self._stacks: dict[object, list[str]] = defaultdict(list)
        for cell in self.cells.values():
            self._stacks[self.sites_m[cell.id], cell.azimuth_deg].append(cell.id)

    def _stack(self, cell: CellInfo) -> list[str]:
        """The cells that have this one's site and direction, and so would hide each other."""
        return self._stacks[self.sites_m[cell.id], cell.azimuth_deg]

    def _marker_px(self, cell: CellInfo) -> float:
        stack = self._stack(cell)
        return self._size_px * (1 + 0.6 * min(len(stack) - 1 - stack.index(cell.id), 3))

    def _position_m(self, cell: CellInfo) -> tuple[float, float]:
        x_m, y_m = self.sites_m[cell.id]
        if cell.azimuth_deg is None:
            return x_m, y_m
        # A small step off the mast lets the pointer tell a site's sectors apart.
        step_m = max(self.span_m, 100) * self._size_px / 6000
        azimuth_rad = math.radians(cell.azimuth_deg)
        return x_m + step_m * math.cos(azimuth_rad), y_m + step_m * math.sin(azimuth_rad)

    def _tip(self, cell: CellInfo, states: Mapping[str, str]) -> str:
        facing = "" if cell.azimuth_deg is None else f", facing {cell.azimuth_deg:.0f}°"
        return "<br>".join(
            f"<b>{label(name)}</b> {label(carrier_of(self.cells[name]))}{facing}"
            + (f"<br>{states[name]}" if name in states else "")
            for name in self._stack(cell)[:MOST_CELLS_IN_A_TIP]
        )

    def _markers(self, cells: Sequence[CellInfo], states: Mapping[str, str]) -> Spec:
        x_m, y_m = zip(*map(self._position_m, cells), strict=True)
        return {
            "type": "scatter",
            "mode": "markers",
            "x": numbers(x_m, 7),
            "y": numbers(y_m, 7),
            "hovertext": [self._tip(cell, states) for cell in cells],
            "hoverinfo": "text",
            "showlegend": False,
            "marker": {
                "symbol": ["circle" if c.azimuth_deg is None else "arrow" for c in cells],
                # An arrow's tip is on its point, so one that points back at the mast is a wedge.
                # Azimuth runs anticlockwise from east, and Plotly's angle clockwise from north.
                "angle": numbers([(90 - (c.azimuth_deg or 0)) % 360 - 180 for c in cells]),
                "size": numbers([self._marker_px(cell) for cell in cells], 3),
                "opacity": 1,
            },
        }

    def traces(
        self, loads_percent: Mapping[str, float | None], states: Mapping[str, str]
    ) -> list[Spec]:
        """Return the cells, filled by load where given. A load of None is a cell off the air.

        `states` holds a line of markup for each cell's tip.
        """
        groups: dict[tuple[str, bool], list[CellInfo]] = defaultdict(list)
        for cell in self.cells.values():
            groups[carrier_of(cell), loads_percent.get(cell.id, 0) is None].append(cell)
        traces = []
        for (carrier, off), cells in groups.items():
            trace = self._markers(cells, states)
            trace["legendgroup"] = label(carrier)
            outline = {"color": self.colours[carrier], "width": self._size_px / 8}
            trace["marker"] |= {"line": outline, "color": INK if off else "white"}
            if loads_percent and not off:
                loads = numbers([loads_percent.get(cell.id, 0) for cell in cells], 3)
                trace["marker"] |= {"color": loads, "coloraxis": "coloraxis"}
            traces.append(trace)
        return traces

    def legend(self) -> list[Spec]:
        """Return the legend's entry for each carrier."""
        return [
            key(label(carrier), color="white", line={"color": colour, "width": 2.5})
            for carrier, colour in self.colours.items()
        ]

    def figure(self, traces: Sequence[Spec], height_px: int, **layout: Any) -> Spec:
        """Return a map of these traces, with the cells' names if they are few."""
        names: dict[tuple[float, float], list[str]] = defaultdict(list)
        for name, site_m in self.sites_m.items() if len(self.cells) <= MOST_NAMED_CELLS else ():
            names[site_m].append(name)
        annotations = [
            {
                "x": x_m,
                "y": y_m,
                "text": label(here[0]) + (f" +{len(here) - 1}" if len(here) > 1 else ""),
                "yshift": 20 if len(here) == 1 else 34,
                "showarrow": False,
                "font": {"color": INK},
                "bgcolor": "rgba(255,255,255,0.75)",
            }
            for (x_m, y_m), here in names.items()
        ]
        return figure(
            traces,
            height_px,
            xaxis=axis("east (m)") | layout.pop("xaxis", {}),
            yaxis=axis("north (m)", scaleanchor="x", scaleratio=1) | layout.pop("yaxis", {}),
            annotations=annotations,
            hovermode="closest",
            showlegend=True,
            **layout,
        )


def corners(extent_m: Any) -> Spec:
    """Return two unseen points, [2, (x, y)], which hold the axes still while UEs move."""
    x_m, y_m = (numbers(along, 7) for along in zip(*extent_m, strict=True))
    unseen = {"mode": "markers", "opacity": 0, "hoverinfo": "skip", "showlegend": False}
    return {"x": x_m, "y": y_m, **unseen}


def key(name: str, **marker: Any) -> Spec:
    """Return an entry of a legend, which hides and shows the traces of the group `name`."""
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "legendgroup": name,
        "x": [None],
        "y": [None],
        "marker": {"size": 10, **marker},
    }
