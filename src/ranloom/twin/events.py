"""A scenario's timed events. What is in force follows from the tick alone."""

from bisect import bisect_right

import numpy as np

from ranloom.network.scenario import Scenario
from ranloom.network.scenario.traffic import Event, Source
from ranloom.twin.build.flows import Origin, origins, set_source
from ranloom.twin.build.ues import group_rows
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.world import World


def switch_cell(w: World, c: int) -> None:
    """Take a cell off the air, or start waking it, after its `asleep` or `outages` changed."""
    cell, clock = w.cells[c], w.clock
    off = bool(cell["asleep"] or cell["outages"])
    if off == (cell["ready_tick"] == r.NEVER):
        return
    cell["ready_tick"] = r.NEVER if off else clock["tick"] + cell["wake_ticks"]
    clock["wake_tick"] = min(clock["wake_tick"], cell["ready_tick"])
    clock["epoch"] += 1
    flag(w, w.connections["ue"][w.connections["cell"] == c])


def flag(w: World, ues: object) -> None:
    """Have the kernel look at these UEs before the next tick."""
    w.ues["flagged"][ues] = w.clock["urgent"] = True


class Timeline:
    """When a scenario's events start and end, and what they do to a world."""

    def __init__(self, scenario: Scenario, w: World) -> None:
        tick_s = float(w.rules["tick_s"])
        self._scenario = scenario
        self._origins = origins(scenario)
        self._played = w.sources["model"] == r.TRACE
        self._spans = [
            (
                event,
                round(event.at_s / tick_s),
                round(event.until_s / tick_s) if event.until_s else r.NEVER,
            )
            for event in scenario.events
        ]
        self._ticks = sorted({r.NEVER, *(tick for span in self._spans for tick in span[1:])})

    def next_tick(self, tick: int) -> int:
        """Return the first tick after this one at which something starts or ends."""
        return self._ticks[bisect_right(self._ticks, tick)]

    def _in_force(self, tick: int) -> list[Event]:
        return [event for event, start, end in self._spans if start <= tick < end]

    def enact(self, w: World) -> None:
        """Bring the world in line with the events in force."""
        if not self._spans:
            return
        tick, scenario = int(w.clock["tick"]), self._scenario
        now, before = self._in_force(tick), self._in_force(tick - 1)
        failed = {event.cell for event in now}
        for c, cell in enumerate(scenario.cell_ids):
            w.cells["outages"][c] = cell in failed
            switch_cell(w, c)
        absent = {event.ues for event in scenario.events} - {event.ues for event in now}
        for name, rows in group_rows(scenario).items():
            if np.any(w.ues["crowds"][rows] != (name not in absent)):
                w.ues["crowds"][rows] = name not in absent
                flag(w, rows)
        for s, origin in enumerate(self._origins):
            row = w.sources[s]
            (load, source), (old_load, old_source) = _traffic(origin, now), _traffic(origin, before)
            row["load"] = scenario.traffic.load * load
            if source is not old_source or (load != old_load and row["model"] == r.FULL_BUFFER):
                set_source(row, source or origin.source)
                if source is None and self._played[s]:
                    row["model"] = r.TRACE
        w.clock["curve_tick"] = tick


def _traffic(origin: Origin, events: list[Event]) -> tuple[float, Source | None]:
    """Return the factor that these events put on a source, and what replaces it, if any does."""
    load, source = 1.0, None
    for event in events:
        if event.kind == "traffic" and event.slice in (None, origin.slice):
            load *= event.load
            source = (event.uplink if origin.uplink else event.downlink) or source
    return load, source
