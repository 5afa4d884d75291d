"""Traffic steering by rule: even out the cells' loads, by splitting flows and by handovers."""

import numpy as np

from ranloom.apps.capacity import READS, Capacity
from ranloom.network.control import Control
from ranloom.network.metrics import Column
from ranloom.network.report import Report
from ranloom.ric.app import App

URGENT_MS = 10.0  # a flow with this deadline cannot ride out a handover or a blocked path
URGENT_LOAD = 0.6  # the most of a cell that such flows are sent to fill
CHUNKS = 4  # a flow is split in quarters
SPLIT_GAIN = 0.9  # a later connection must cost under this share of the first
HANDOVER_GAIN = 0.75  # and a handover under this share of staying
BUSY_LOAD = 0.4  # nobody is handed over from a cell that is less loaded
LEAST_LOAD = 0.02  # nor for a smaller share of it
RENEW_S = 1.0  # a handover is repeated this often, or A3 would undo it
DRAINING_LOAD = 1.0  # what a cell's load counts extra under a `drain` policy


def _cost(load: Column | float, added: Column | float) -> Column:
    """What more load costs a cell. Delay grows much faster than load, so the cube stands for it."""
    return np.asarray((load + added) ** 3 - load**3 + 0.1 * added)


class Steering(App):
    """Places flows one by one, urgent and then large ones first, where they cost least.

    Urgent flows take the connection in the lowest band, which fades and changes cell least.
    It keeps traffic off cells under the policy `drain`.
    """

    name = "steering"
    period_s = 0.2
    reads = READS
    writes = ("split", "handover")

    def start(self) -> None:
        layout = self.layout
        self._model = Capacity(layout)
        deadlines_ms = {entry.id: entry.deadline_ms or np.inf for entry in layout.slices}
        self._urgent = np.array([deadlines_ms[flow.slice] <= URGENT_MS for flow in layout.flows])
        self._band_ghz = np.array([cell.frequency_ghz or 0 for cell in layout.cells])
        self._shares = np.zeros((len(layout.flows), len(layout.connections)))
        self._held: dict[int, tuple[int, float]] = {}

    def step(self, report: Report) -> Control:
        model, cells = self._model, self.layout.cells
        model.update(report)
        load = DRAINING_LOAD * np.array(
            [("drain", c.id, None, None) in self.policies for c in cells]
        )
        shares = self._split(load)
        handovers = self._hand_over(report, load, shares)
        splits: dict[str, dict[str, float] | None] = {}
        for f in np.flatnonzero((shares != self._shares).any(axis=1)):
            links = zip(model.cell[model.flow_ue[f]].tolist(), shares[f].tolist(), strict=False)
            split = {cells[c].id: share for c, share in links if share}
            splits[self.layout.flows[f].id] = split or None
        self._shares = shares
        return Control(split=splits, handover=handovers, reason="to even out the cells' loads")

    def _split(self, load: Column) -> Column:
        """Return each flow's shares [flow, connection], and add them to the cells' loads."""
        model, count = self._model, self._shares.shape[1]
        shares = np.zeros_like(self._shares)
        open_links = (model.connected & model.usable)[:, :count]
        for f in np.lexsort((-model.demand_mbps, ~self._urgent)):
            u = model.flow_ue[f]
            links = np.flatnonzero(open_links[u])
            if not len(links) or not model.demand_mbps[f]:
                continue
            cells, added = model.cell[u, links], model.demand_mbps[f] / model.rate_mbps[u, links]
            chunks = 1 if self._urgent[f] or added.max() < LEAST_LOAD else CHUNKS
            lowest = self._band_ghz[cells].argmin()
            # Staying as it is costs a little less, so that noise moves nothing.
            favour = np.where(self._shares[f, links] > 0, SPLIT_GAIN, 1.0) / SPLIT_GAIN**links
            for _ in range(chunks):
                n = (_cost(load[cells], added / chunks) * favour).argmin()
                if chunks == 1 and load[cells[lowest]] + added[lowest] < URGENT_LOAD:
                    n = lowest
                shares[f, links[n]] += 1 / chunks
                load[cells[n]] += added[n] / chunks
        return shares

    def _hand_over(self, report: Report, load: Column, shares: Column) -> dict[str, str | None]:
        """Move first connections off busy cells, and keep A3 from undoing that while it pays."""
        model, layout = self._model, self.layout
        carried_mbps = np.bincount(model.flow_ue, model.demand_mbps * shares[:, 0], len(layout.ues))
        needs = carried_mbps[:, None] / model.rate_mbps
        choices = model.usable & model.allowed[0][model.cell] & ~report.cell["asleep"][model.cell]
        choices[:, 1:] &= ~model.connected[:, 1:]
        held, self._held = self._held, {}
        handovers: dict[str, str | None] = {}
        for u in np.argsort(-needs[:, 0]).tolist():
            own, need = int(model.cell[u, 0]), needs[u, 0]
            if own < 0 or need < LEAST_LOAD:
                continue
            load[own] -= need
            costs = np.where(choices[u], _cost(load[model.cell[u]], needs[u]), np.inf)
            n = int(costs.argmin())
            if load[own] + need < BUSY_LOAD or not costs[n] < HANDOVER_GAIN * costs[0]:
                n = 0
            cell = int(model.cell[u, n])
            load[cell] += needs[u, n]
            was_held = u in held and held[u][0] == own
            still_pays = was_held and costs[0] * HANDOVER_GAIN <= costs.min() < np.inf
            if n or (still_pays and report.time_s >= held[u][1]):
                self._held[u] = cell, report.time_s + RENEW_S
                handovers[layout.ues[u]] = layout.cells[cell].id
            elif still_pays:
                self._held[u] = held[u]
        return handovers | {layout.ues[u]: None for u in held if u not in self._held}
