"""Carries out checked settings on a world. The value None restores the scenario's."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ranloom.network.control import SCHEDULERS, Grants, Outcome, Quota
from ranloom.network.layout import Layout
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.radio import Carrier
from ranloom.twin.build.cells import set_quota
from ranloom.twin.build.spectrum import in_lanes, split_bandwidth
from ranloom.twin.events import flag, switch_cell
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.world import World

LEAST_BOOST = 1e-6


class Refusal(Exception):
    """The network's present state does not allow a setting."""


class Knobs:
    """A method for each knob of `Control`. One that clamps its value returns (value, why)."""

    def __init__(self, w: World, scenario: Scenario, layout: Layout) -> None:
        self._w, self._scenario, self._layout = w, scenario, layout
        self._per_ue = int(w.rules["connections"])

    def turn(self, outcome: Outcome) -> Outcome:
        """Carry out one setting, and return what became of it."""
        try:
            clamped = getattr(self, "_" + outcome.knob)(outcome.target, outcome.value)
        except Refusal as refusal:
            return outcome._replace(status="refused", why=str(refusal))
        if clamped:
            return outcome._replace(value=clamped[0], status="clamped", why=clamped[1])
        return outcome

    def foresee(self, outcome: Outcome) -> Outcome:
        """Return what would become of a setting that takes effect later, as far as is known now."""
        if outcome.knob == "handover" and outcome.value is not None:
            try:
                self._connection_for(outcome.target, outcome.value)
            except Refusal as refusal:
                return outcome._replace(status="refused", why=str(refusal))
        return outcome

    def _carrier(self, cell: str) -> Carrier:
        name = self._layout.cells[self._layout.cell_index[cell]].carrier
        return self._scenario.carriers[str(name)]

    def _connections(self, u: int) -> Any:
        return self._w.connections[u * self._per_ue : (u + 1) * self._per_ue]

    def _connected(self, u: int, cell: str) -> int:
        cells = self._connections(u)["cell"].tolist()
        if self._layout.cell_index[cell] not in cells:
            raise Refusal(f"UE '{self._layout.ues[u]}' is not connected to cell '{cell}'")
        return int(cells.index(self._layout.cell_index[cell]))

    def _connection_for(self, ue: str, cell: str) -> Any:
        w, u, c = self._w, self._layout.ue_index[ue], self._layout.cell_index[cell]
        if not w.ues["present"][u]:
            raise Refusal(f"UE '{ue}' is not in the network")
        if w.cells["ready_tick"][c] > w.clock["tick"]:
            raise Refusal(f"cell '{cell}' is not awake")
        for connection in self._connections(u):
            if int(connection["carriers"]) >> int(w.cells["carrier"][c]) & 1:
                return connection
        raise Refusal(f"no connection of a UE may use the carrier of cell '{cell}'")

    def _handover(self, ue: str, cell: str | None) -> None:
        u = self._layout.ue_index[ue]
        if cell is None:
            self._connections(u)["held_tick"] = 0
        else:
            self._connection_for(ue, cell)["commanded"] = self._layout.cell_index[cell]
            flag(self._w, u)

    def _split(self, flow: str, shares: Mapping[str, float] | None) -> None:
        f = self._layout.flow_index[flow]
        u, asked = int(self._w.flows["ue"][f]), [0.0] * self._per_ue
        for cell, share in (shares or {}).items():
            if share:
                asked[self._connected(u, cell)] = share
        self._w.legs["asked"][f * self._per_ue : (f + 1) * self._per_ue] = asked
        flag(self._w, u)

    def _quota(self, target: tuple[str, str], quota: Quota | None) -> None:
        c, s = self._layout.cell_index[target[0]], self._layout.slice_index[target[1]]
        set_quota(self._w, c, s, quota or self._layout.slices[s].quota)

    def _bandwidth_split(self, cell: str, share: float | None) -> None:
        carrier, c = self._carrier(cell), self._layout.cell_index[cell]
        split_bandwidth(self._w, c, carrier, carrier.split if share is None else share)

    def _scheduler(self, cell: str, name: str | None) -> None:
        index = SCHEDULERS.index(name or self._scenario.radio.scheduler)
        self._w.cells["scheduler"][self._layout.cell_index[cell]] = index

    def _power_dbm(self, cell: str, power_dbm: float | None) -> None:
        w, c = self._w, self._layout.cell_index[cell]
        row, most_dbm = w.cells[c], self._layout.cells[c].max_power_dbm
        below_db = 0.0 if power_dbm is None or most_dbm is None else most_dbm - power_dbm
        row["mw_per_mhz"] = row["most_mw_per_mhz"] * 10 ** (-below_db / 10)
        np.multiply(w.power_shape[c], row["mw_per_mhz"], out=w.power[c])
        w.clock["epoch"] += 1

    def _subband_power(self, cell: str, factors: NDArray[Any] | None) -> tuple[Any, str] | None:
        w, c = self._w, self._layout.cell_index[cell]
        shares = w.band_share[w.cells["carrier"][c]]
        shape = (shares > 0) * 1.0 if factors is None else in_lanes(factors, len(shares))
        mean = float((shape * shares).sum())
        over = mean > 1 + 1e-6
        w.power_shape[c] = shape / mean if over else shape
        w.power[c] = w.power_shape[c] * w.cells["mw_per_mhz"][c]
        if over and factors is not None:
            return factors / mean, "the factors must average 1 at most"
        return None

    def _beam(self, target: tuple[str, str], beam: int | None) -> None:
        u = self._layout.ue_index[target[0]]
        self._connections(u)["asked_beam"][self._connected(u, target[1])] = (
            -1 if beam is None else beam
        )
        flag(self._w, u)

    def _cell_offset_db(self, cell: str, offset_db: float | None) -> None:
        total_db = self._carrier(cell).bias_db + (offset_db or 0.0)
        self._w.cells["favour"][self._layout.cell_index[cell]] = 10 ** (total_db / 10)
        self._w.clock["epoch"] += 1

    def _sleep(self, cell: str, asleep: bool | None) -> None:
        self._w.cells["asleep"][self._layout.cell_index[cell]] = bool(asleep)
        switch_cell(self._w, self._layout.cell_index[cell])

    def _grants(self, cell: str, grants: Grants | None) -> None:
        w, c = self._w, self._layout.cell_index[cell]
        plan = self._planned(c, grants) if grants and len(grants.flow) else w.plan[:0]
        tick = w.clock["tick"]
        # On records, `compress` and `take` are many times quicker than indexing.
        kept = w.plan.compress((w.parts["cell"][w.plan["part"]] != c) & (w.plan["tick"] >= tick))
        plan = np.concatenate([kept, plan], dtype=r.PLAN)
        plan = w.fill("plan", plan.take(np.lexsort((plan["tick"], plan["part"]))))
        bounds = np.searchsorted(plan["part"], np.arange(len(w.parts) + 1))
        w.parts["next_plan"], w.parts["end_plan"] = bounds[:-1], bounds[1:]

    def _planned(self, c: int, grants: Grants) -> NDArray[Any]:
        w, cell = self._w, self._w.cells[c]
        plan = np.zeros(len(grants.flow), dtype=r.PLAN)
        f = plan["flow"] = np.array([self._layout.flow_index[flow] for flow in grants.flow])
        cells = w.connections["cell"].reshape(-1, self._per_ue)[w.flows["ue"][f]]
        for stranger in np.flatnonzero((cells != c).all(axis=1))[:1]:
            self._connected(int(w.flows["ue"][f[stranger]]), self._layout.cells[c].id)
        within = w.flows["uplink"][f] * w.carriers["parts"][cell["carrier"]]
        part = plan["part"] = (
            cell["first_part"] + within + w.slice_part[cell["carrier"], w.flows["slice"][f]]
        )
        plan["tick"] = w.parts["next_tick"][part] + grants.slot * w.parts["slot_ticks"][part]
        plan["first_prb"], plan["prbs"], plan["boost"] = grants.first_prb, grants.prbs, 1.0
        if np.any(plan["first_prb"] + plan["prbs"] > w.parts["prbs"][part]):
            raise Refusal("a grant runs past the last PRB of its bandwidth part")
        if grants.power_dbm is not None:
            usual_mw = cell["mw_per_mhz"] * w.parts["prb_mhz"][part] * np.maximum(plan["prbs"], 1)
            asked_mw = 10 ** (np.minimum(grants.power_dbm, 100) / 10)
            plan["boost"] = np.maximum(asked_mw / usual_mw, LEAST_BOOST)
        plan = plan.compress(plan["prbs"] > 0)
        plan = plan.take(np.lexsort((plan["first_prb"], plan["tick"], plan["part"])))
        same_slot = (np.diff(plan["part"]) == 0) & (np.diff(plan["tick"]) == 0)
        if np.any(same_slot & (np.diff(plan["first_prb"]) < plan["prbs"][:-1])):
            raise Refusal("two grants share a PRB in one slot")
        return plan
