"""The block diagram: what happens in one tick, and the one function that Python calls."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numba import types
from numpy.typing import NDArray

from ranloom.twin.kernel.adaptation import load_blocks
from ranloom.twin.kernel.air import emit, listen
from ranloom.twin.kernel.attachment import reconsider, visit
from ranloom.twin.kernel.closing import close_period
from ranloom.twin.kernel.compiling import compiled, entry_point
from ranloom.twin.kernel.csi import report_channels, turn
from ranloom.twin.kernel.decoding import decode, receive
from ranloom.twin.kernel.linking import regroup
from ranloom.twin.kernel.records import NEVER
from ranloom.twin.kernel.scheduler import schedule
from ranloom.twin.kernel.slots import open_slots
from ranloom.twin.kernel.traffic import arrive, follow_curve
from ranloom.twin.kernel.world import World, open_world


@compiled
def _move_and_measure(w: World) -> None:
    if w.clock.wake_tick <= w.clock.tick:
        _announce_waking(w)
    first, end = turn(w.clock.tick, w.rules.visit_ticks, len(w.ues))
    for u in range(first, end):
        visit(w, u)
    report_channels(w)


@compiled
def _announce_waking(w: World) -> None:
    w.clock.epoch += 1
    w.clock.wake_tick = NEVER
    for c in range(len(w.cells)):
        if w.cells[c].ready_tick > w.clock.tick:
            w.clock.wake_tick = min(w.clock.wake_tick, w.cells[c].ready_tick)


@compiled
def _schedule(w: World) -> None:
    if w.clock.regroup:
        regroup(w)
    open_slots(w)
    schedule(w)


@compiled
def _transmit(w: World) -> None:
    emit(w)
    if w.rules.directions > 1:
        listen(w)
    if w.clock.grants:
        load_blocks(w)
        receive(w)
        decode(w)


def _run(directory: NDArray[np.int64], until_tick: int, close: bool) -> bool:
    """Step to a tick, and close the period if asked. Return False if the packet pool ran out."""
    w = open_world(directory)
    clock, start_tick = w.clock, w.clock.tick
    if clock.urgent:
        for u in range(len(w.ues)):
            if w.ues[u].flagged:
                reconsider(w, u)
        clock.urgent = False
    while clock.tick < until_tick:
        if clock.curve_tick <= clock.tick:
            follow_curve(w)
        if not arrive(w):
            break
        _move_and_measure(w)
        _schedule(w)
        _transmit(w)
        clock.tick += 1
    # Cells are switched off only between calls, so one look covers all these ticks.
    for c in range(len(w.cells)):
        if w.cells[c].ready_tick == NEVER:
            w.cell_sheet[c].asleep_s += (clock.tick - start_tick) * w.rules.tick_s
    if close and clock.tick == until_tick:
        close_period(w)
    return bool(clock.tick == until_tick)


@cache
def kernel() -> Callable[[NDArray[np.int64], int, bool], bool]:
    """Return `_run`, compiled."""
    return entry_point(_run, (types.int64[:, ::1], types.int64, types.boolean))
