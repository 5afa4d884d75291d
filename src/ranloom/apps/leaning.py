"""What the learned steering and handover share: each flow's agent leans on the planner."""

from typing import ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete

from ranloom.apps.capacity import READS
from ranloom.apps.costs import Aim
from ranloom.apps.placing import Placement
from ranloom.apps.settling import burdens, rivals
from ranloom.apps.terms import log_rate, squash
from ranloom.network.control import Control
from ranloom.network.report import Report
from ranloom.oran.a1.guidance import PREFERENCES
from ranloom.ric.app import Decision
from ranloom.ric.learned import LearnedApp, Rows

STAY, PLAN, LEAVE = range(3)
_LINK = ("snr", "sinr", "trend", "surprise", "need", "send_time", "load", "use", "slot", "tdd")
FEATURES = (
    *("urgent", "demand", "backlog", "halved", "cost", "other_cost", "other_connected"),
    *(f"{link}_{name}" for name in _LINK for link in ("own", "other")),
)
MOST_COST = 100.0
# A lean scales with no more of a flow's cost than this, so it cannot keep a cell overloaded.
MOST_LEANED = 0.3
# Of the congestion that a flow adds. The rest is its own, and shows in its own packets.
OTHERS_SHARE = 0.7


class LeaningApp(LearnedApp):
    """An agent for each flow sees its own link and the best other one, and stays, plans or leaves.

    The planner then settles all flows together, so agents do not rush to the same cell. Staying
    adds `lean` times the flow's cost to every other link, and leaving adds it to its own.
    """

    agent_per = "flow"
    reads = READS
    writes = ("split", "handover")
    heeds = (PREFERENCES,)
    features = FEATURES
    observation_space = Box(0.0, 1.0, (len(FEATURES),), np.float32)
    action_space = Discrete(3)

    role: ClassVar[str]
    aim: ClassVar[Aim]
    reason: ClassVar[str]
    lean: ClassVar[float]

    def start(self) -> None:
        self.placement = Placement(self.layout, self.role, self.aim)
        self._flow = np.arange(len(self.layout.flows))[:, None]
        self._ues = np.arange(len(self.layout.ues))[:, None]
        self._ue = self.placement.costs.model.flows["ue"][:, None]
        # Each UE's last SNR from each cell. The last column takes the links that have none.
        self._heard_db = np.zeros((len(self.layout.ues), len(self.layout.cells) + 1))

    def observe(self, report: Report) -> Rows:
        placement, costs, model = self.placement, self.placement.costs, self.placement.costs.model
        placement.update(self, report)
        self._offers, flows = placement.offers(placement.closed), model.flows
        # Each of these is [flow, 2]: its own link, and the best other.
        pair, cost, load = rivals(*self._offers, costs.aim.weights, placement.halves)
        # On records, `take` is many times quicker than indexing.
        link = model.links.take(self._ue * model.links.shape[1] + pair)
        cell, cost = costs.cells.take(link["cell"]), np.minimum(cost, MOST_COST)
        heard_db = self._heard_db[self._ue, link["cell"]]
        self._heard_db[self._ues, model.links["cell"]] = model.links["snr_db"]
        self._cost, need = cost[:, :1], flows["demand_mbps"][:, None] / link["rate_mbps"]
        columns = (
            costs.urgent,
            log_rate(flows["demand_mbps"]),
            squash(report.flow["queued_bytes"], 1e5),
            placement.halves[:, 0] != placement.halves[:, 1],
            squash(cost[:, 0], 0.2),
            squash(cost[:, 1], cost[:, 0] + 1e-9),
            link["connected"][:, 1],
            link["snr_db"] / 70,
            link["sinr_db"] / 70,
            0.5 + (link["snr_db"] - heard_db) / 10,
            0.5 + link["surprise"] / 3,
            squash(need, 0.2),
            squash(need, 0.002 * flows["packets_per_s"][:, None] + 1e-9),
            squash(load, 1.0),
            cell["use"],
            cell["slot_ms"],
            cell["downlink_share"],
        )
        return np.column_stack(columns)

    def act(self, actions: Rows, report: Report) -> Control | None:
        if not self.placement.in_charge:
            return None
        (options, price), halves = self._offers, self.placement.halves
        own = np.zeros(options.shape, dtype=bool)
        own[self._flow, halves] = halves >= 0
        shunned = np.where(own, LEAVE, STAY) == actions[:, None]
        options["extra"] += shunned * (self.lean * np.minimum(self._cost, MOST_LEANED))
        return self.placement.move(options, price, self.reason)

    def step(self, report: Report) -> Decision:
        """Decide, and state the app's aim for the others that move flows."""
        control, policy = super().step(report), self.placement.policy
        return [policy, control] if isinstance(control, Control) else policy

    def burden(self) -> tuple[Rows, Rows]:
        """Return the watts that each flow has just drawn, and the congestion it gave others."""
        costs, halves = self.placement.costs, self.placement.halves
        flows, options = costs.model.flows, costs.options.copy()
        # Where it is known, what a link really carried takes the place of the estimate.
        need = (flows["demand_mbps"] / flows["got_mbps"])[:, None]
        options["need"] = np.minimum(np.where(np.isnan(need), options["need"], need), 1.0)
        taken = options[self._flow, halves]
        drawn_w = (taken["need"] * costs.load_w[taken["cell"]] * (halves >= 0)).mean(axis=1)
        return drawn_w, OTHERS_SHARE * burdens(options, costs.aim.weights, halves, len(costs.cells))
