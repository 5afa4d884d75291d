"""Starts a new twin where a network stands: who is there, on which maps, and heading where.

A path's line of sight and shadowing come from a map of its site. Giving each UE the map that
yields its reported signal makes the twin agree with the report there, and drift away from it, as
the network does, while the UE moves.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from ranloom.network.metrics import Column
from ranloom.twin.events import flag
from ranloom.twin.kernel.attachment import rsrp_mw
from ranloom.twin.kernel.compiling import entry_point
from ranloom.twin.kernel.paths import renew_paths
from ranloom.twin.kernel.step import kernel
from ranloom.twin.kernel.world import open_world
from ranloom.twin.twin import Twin

MOST_MAPS = 256


class Start(NamedTuple):
    """By UE: whether it is there, its map of each cell, and its heading, or NaN for any."""

    present: Column
    maps: Column
    heading_rad: Column


class Signals(NamedTuple):
    """RSRP as [map, UE, cell], and by cell its site and what ranks it above its RSRP."""

    rsrp_dbm: Column
    site: Column
    favour_db: Column


def start_as(twin: Twin, start: Start) -> None:
    """Put a twin that has not run yet into this state."""
    w, ues = twin.world, twin.world.ues[: len(start.present)]
    # They leave first, so that each then picks its cells as a newcomer and not by a handover.
    ues["expected"] = False
    flag(w, slice(None))
    kernel()(w.directory, 0, False)
    w.paths["map"][: len(ues)] = start.maps
    ues["expected"], ues["unsurveyed_m"] = start.present, np.inf
    known, heading_rad = ~np.isnan(start.heading_rad), np.nan_to_num(start.heading_rad)
    ues["heading_x"], ues["heading_y"] = np.cos(heading_rad), np.sin(heading_rad)
    stretch_m = np.random.default_rng(twin.scenario.seed).exponential(ues["turn_m"])
    ues["straight_m"] = stretch_m * known
    flag(w, slice(None))


def signals_on_maps(twin: Twin, count: int) -> Signals:
    """Return what the UEs would hear on each of the first maps. A failed cell is NaN."""
    w = twin.world.copy()
    rsrp_mws = np.empty((count, len(twin.layout.ues), len(w.cells)), dtype=np.float32)
    _survey()(w.directory, rsrp_mws)
    rsrp_dbm = 10 * np.log10(np.maximum(rsrp_mws, 1e-30))
    rsrp_dbm[..., w.cells["outages"] > 0] = np.nan
    return Signals(rsrp_dbm, w.cells["site"], 10 * np.log10(w.cells["favour"]))


def _try_maps(directory: NDArray[np.int64], rsrp_mws: NDArray[np.float32]) -> None:
    w = open_world(directory)
    for number in range(rsrp_mws.shape[0]):
        for u in range(rsrp_mws.shape[1]):
            for c in range(len(w.cells)):
                w.paths[u, c].map = number
            renew_paths(w, u)
            for c in range(len(w.cells)):
                rsrp_mws[number, u, c] = rsrp_mw(w.cells[c], w.paths[u, c])


@cache
def _survey() -> Callable[[NDArray[np.int64], NDArray[np.float32]], None]:
    signature = types.int64[:, ::1], types.float32[:, :, ::1]
    return entry_point(_try_maps, signature, "the survey of signals")
