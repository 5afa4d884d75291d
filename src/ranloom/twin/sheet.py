"""The tables that the kernel counts into, kept in one buffer so that a period's copy is cheap."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ranloom.network.histogram import DELAY_BINS
from ranloom.twin.kernel.records import COUNTERS
from ranloom.twin.kernel.tables import TABLES
from ranloom.twin.kernel.world import World

_Places = dict[str, tuple[tuple[int, ...], np.dtype[Any], int]]


class Page:
    """One closed period's tables, by name."""

    __slots__ = ("_buffer", "_places", "period_s", "subbands", "ticks")

    def __init__(
        self, places: _Places, buffer: NDArray[np.uint8], ticks: int, tick_s: float
    ) -> None:
        self._places, self._buffer = places, buffer
        self.ticks, self.period_s = ticks, ticks * tick_s
        self.subbands: dict[str, NDArray[Any]] = {}

    def __getitem__(self, name: str) -> NDArray[Any]:
        shape, dtype, offset = self._places[name]
        if offset >= len(self._buffer):
            return np.zeros(shape, dtype)
        return np.ndarray(shape, dtype, self._buffer, offset)


class Sheet:
    """Gives a world its sheet tables, and tears off a page at the end of each period."""

    def __init__(self, w: World) -> None:
        slice_rows = len(w.cells) * len(w.slices) * int(w.rules["directions"])
        shapes = {
            "flow_counts": (len(w.flows), len(COUNTERS)),
            "slice_counts": (slice_rows, len(COUNTERS)),
            "flow_sheet": (len(w.flows),),
            "ue_sheet": (len(w.ues),),
            "cell_sheet": (len(w.cells),),
            "link_sheet": (len(w.ues), int(w.rules["connections"] + w.rules["neighbours"])),
            # Last, so that a period with no packet delivered can leave them out.
            "flow_delays": (len(w.flows), DELAY_BINS),
            "slice_delays": (slice_rows, DELAY_BINS),
        }
        self._places: _Places = {}
        size = 0
        for name, shape in shapes.items():
            dtype = TABLES[name].dtype
            self._places[name] = shape, dtype, size
            size += -(-math.prod(shape) * dtype.itemsize // 8) * 8
        self._buffer = np.zeros(size, dtype=np.uint8)
        self._without_delays = self._buffer[: self._places["flow_delays"][2]]
        self._delivered = w.clock["delivered"]
        live = Page(self._places, self._buffer, 0, 0.0)
        for name in shapes:
            w.bind(name, live[name])

    def tear_off(self, ticks: int, tick_s: float) -> Page:
        """Return what has been counted, and start from zero."""
        buffer = self._buffer if self._delivered else self._without_delays
        page = Page(self._places, buffer.copy(), ticks, tick_s)
        buffer.fill(0)
        self._delivered.fill(0)
        return page
