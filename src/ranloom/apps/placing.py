"""Moves flows to the links where they cost least: the planner of steering, handover and sleep."""

import math

import numpy as np

from ranloom.apps.costs import LEAST_SNR_DB, Aim, Costs
from ranloom.apps.preferring import Preferring
from ranloom.apps.settling import settle
from ranloom.network.control import Control
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.ric.app import App
from ranloom.ric.arbiter import DRAIN
from ranloom.twin.kernel.compiling import jitted

# Each states its aim in a policy, as `steering_aim`. The first that runs moves flows for them all.
ROLES = ("steering", "handover", "sleep")

# What a move must gain: a fixed cost, and a share of the flow's cost on the new link.
HANDOVER_COST, HANDOVER_SHARE = 0.02, 0.12
SPLIT_COST, SPLIT_SHARE = 0.002, 0.05
DWELL_S = 1.1  # between a UE's handovers, so that none is a ping-pong
RENEW_S = 1.0  # a UE is told this often to stay, where A3 might move it
RIVAL_DB = 2.0  # which is when another cell is this close
LEAST_NEED = 0.01  # unless its flows are smaller than this share of the cell, and patient
GUIDED_SAY_MBPS = 1e6  # in a handover, a flow under an A1 preference counts as so much larger


class Placement:
    """Call `update` with each report, and then `move` if `in_charge`.

    `halves` [flow, 2] holds the links that each flow is on now, or -1.
    """

    def __init__(self, layout: Layout, role: str, aim: Aim) -> None:
        self._layout, self._role, self._aim = layout, role, aim
        self.costs, self.policy = Costs(layout), Policy(f"{role}_aim", aim._asdict())
        self.preferring = Preferring(layout)
        self._told = np.zeros((len(layout.flows), 2), dtype=np.int64)
        self._cells = np.full((len(layout.ues), len(layout.connections)), -1)
        self._changed_s = np.full(len(layout.ues), -np.inf)
        self._held_s = np.full(len(layout.ues), -np.inf)

    def update(self, app: App, report: Report) -> None:
        """Take the latest report, and the policies of the other apps."""
        model, self._time_s = self.costs.model, report.time_s
        stated = [app.policies.get((f"{role}_aim", None, None, None)) for role in ROLES]
        self.in_charge = not any(stated[: ROLES.index(self._role)])
        if not self.in_charge:
            self._told[:], stated = 0, []
        aims = [self._aim, *(Aim(**policy.statement) for policy in stated if policy)]
        whole = self._told[:, 0] == self._told[:, 1]
        self.costs.update(report, whole, Aim(*map(max, zip(*aims, strict=True))))
        self.preferring.update(app.policies, model.links, self.costs.options)
        draining = [(DRAIN, cell, None, None) in app.policies for cell in report.cell.ids]
        self.closed = report.cell["asleep"] | draining
        _note_cells(model.links, self._cells, self._changed_s, self._time_s)
        self.halves = _locate(model.flows, self._cells, report.flow["cell_index"], self._told)

    def offers(self, closed: Column) -> tuple[Column, Column]:
        """Return the options, with what a move to each would cost, and the cells' prices."""
        costs, model, guided = self.costs, self.costs.model, self.preferring.guided
        options, price = costs.within(closed, guided, settled=True)
        options, rested = options.copy(), self._time_s - self._changed_s >= DWELL_S
        _charge_moves(options, model.links, model.flows, costs.price, self.halves, rested, guided)
        return options, price

    def move(self, options: Column, price: Column, reason: str) -> Control:
        """Settle the flows on these offers, and return the settings that change."""
        costs, layout, halves = self.costs, self._layout, self.halves.copy()
        settle(options, price, costs.aim.weights, halves)
        links, flows, guided = costs.model.links, costs.model.flows, self.preferring.guided
        usable = (links["snr_db"] > LEAST_SNR_DB) & (price < np.inf)[links["cell"]]
        due = usable[:, 0] & (self._time_s >= self._held_s + RENEW_S - 1e-6)
        targets = _targets(options, links, flows, costs.cells, halves, costs.urgent, due, guided)
        ues = np.flatnonzero(targets >= 0)
        self._held_s[ues] = self._time_s
        moves = zip(ues.tolist(), links["cell"][ues, targets[ues]].tolist(), strict=True)
        handovers = {layout.ues[u]: layout.cells[c].id for u, c in moves}

        # An urgent flow sits out its UE's handover on the second connection.
        spare = usable[:, 1] & (self._cells[:, 1] >= 0) if len(layout.connections) > 1 else False
        detour = costs.urgent & ~guided & ((targets > 0) & spare)[flows["ue"]]
        splits = {}
        for f in _retell(options, flows, self._cells, self.halves, halves, detour, self._told):
            flow, told = layout.flows[f], self._told[f].tolist()
            cells = self._cells[layout.ue_index[flow.ue]].tolist()
            ids = [layout.cells[cells[n]].id for n in sorted(set(told))]
            splits[flow.id] = dict.fromkeys(ids, 1 / len(ids)) if any(told) else None
        return Control(split=splits, handover=handovers, reason=reason)


@jitted
def _note_cells(links: Column, cells: Column, changed_s: Column, time_s: float) -> None:
    """Bring `cells` [UE, connection] up to date, and note the UEs that have left one."""
    for u, n in np.ndindex(cells.shape):
        cell = links[u, n]["cell"] if links[u, n]["connected"] else -1
        if cells[u, n] >= 0 and cells[u, n] != cell:
            changed_s[u] = time_s
        cells[u, n] = cell


@jitted
def _locate(flows: Column, cells: Column, main_cell: Column, told: Column) -> Column:
    """A report names only a flow's main cell, so a second half is taken to be where it was sent."""
    halves = np.full_like(told, -1)
    for f, flow in enumerate(flows):
        for n, cell in enumerate(cells[flow.ue]):
            if cell >= 0 and cell == main_cell[f]:
                intact = n == told[f, 0] and cells[flow.ue, told[f, 1]] >= 0
                halves[f, 0], halves[f, 1] = n, told[f, 1] if intact else n
    return halves


@jitted
def _charge_moves(
    options: Column,
    links: Column,
    flows: Column,
    price: Column,
    halves: Column,
    rested: Column,
    guided: Column,
) -> None:
    # A handover takes all of a UE's flows along, so the largest decides, or a guided one.
    say, most = np.empty(len(flows)), np.zeros(len(links))
    for f, flow in enumerate(flows):
        say[f] = flow.demand_mbps + GUIDED_SAY_MBPS * guided[f]
        most[flow.ue] = max(most[flow.ue], say[f])
    for f, flow in enumerate(flows):
        free = flow.downlink and say[f] == most[flow.ue] and rested[flow.ue]
        for n, option in enumerate(options[f]):
            worth = option.need * price[option.cell]
            if not links[flow.ue, n].connected:
                option.extra += HANDOVER_COST + HANDOVER_SHARE * worth if free else math.inf
            elif n != halves[f, 0] and n != halves[f, 1]:
                option.extra += SPLIT_COST + SPLIT_SHARE * worth


@jitted
def _is_contested(links: Column, cells: Column) -> bool:
    """Say whether A3 may soon move this UE's first connection. Among wide beams it knows best."""
    own = cells[links[0].cell]
    for link in links[1:]:
        cell = cells[link.cell]
        close = link.rsrp_dbm + cell.bias_db + RIVAL_DB > links[0].rsrp_dbm + own.bias_db
        if close and cell.connection == 0:
            return not own.wide
    return False


@jitted
def _targets(
    options: Column,
    links: Column,
    flows: Column,
    cells: Column,
    halves: Column,
    urgent: Column,
    due: Column,
    guided: Column,
) -> Column:
    """Return the link that each UE is to be handed over to: 0 to hold it there, or -1 for none."""
    targets = np.full(len(links), -1)
    for f, flow in enumerate(flows):
        u, matters = flow.ue, urgent[f] or options[f, 0].need > LEAST_NEED
        stays = halves[f, 0] == 0 and due[u]
        if stays and (guided[f] or (matters and _is_contested(links[u], cells))):
            targets[u] = max(targets[u], 0)
        for n in halves[f]:
            # A command would also keep A3 from following the UE among wide beams.
            left_to_a3 = cells[links[u, 0].cell].wide and cells[links[u, n].cell].wide
            if n >= 0 and not links[u, n].connected and (guided[f] or not left_to_a3):
                targets[u] = n
    return targets


@jitted
def _retell(
    options: Column,
    flows: Column,
    cells: Column,
    before: Column,
    halves: Column,
    detour: Column,
    told: Column,
) -> list[int]:
    """Put each flow's connections in `told`, and return the flows for which they must be sent."""
    changed = []
    for f, flow in enumerate(flows):
        if halves[f, 0] < 0 or not flow.downlink:
            continue
        one, other = options[f, halves[f, 0]].connection, options[f, halves[f, 1]].connection
        one, other = (1, 1) if detour[f] else (min(one, other), max(one, other))
        # The guard or another app may have changed what was told.
        astray = before[f, 0] >= 0 and before[f, 0] != one and before[f, 0] != other
        differs = astray or one != told[f, 0] or other != told[f, 1]
        if differs and cells[flow.ue, one] >= 0 and cells[flow.ue, other] >= 0:
            told[f, 0], told[f, 1] = one, other
            changed.append(f)
    return changed
