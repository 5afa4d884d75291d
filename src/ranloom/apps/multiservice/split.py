"""rApp 2: routes each UE as forecast, and splits each radio unit's bandwidth every frame."""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ranloom.apps.multiservice import usage
from ranloom.apps.multiservice.forecast import DEMAND
from ranloom.apps.multiservice.network import EMBB, FRAME_S, URLLC, Network, statement
from ranloom.network.control import Control
from ranloom.network.errors import InputError
from ranloom.network.metrics import Column
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.ric.app import App

SLICING = "slicing"
MOST_LATENCY_WEIGHT = 1000.0
MOST_PAPER_SHARE = 0.5  # of the carrier, for URLLC

# By service: the share of a queue to clear in a frame, and the time over which arrivals even out.
DRAINED = np.array([0.2, 1.0])
SMOOTHED_S = np.array([0.01, 0.0005])
# A need is this uncertain, as a share of itself, beyond the randomness of arrivals. URLLC's is
# the larger, as its tail counts, and a neighbour's burst can halve its rate within a frame.
NEED_ERROR = np.array([0.3, 1.0])
# eMBB that a frame leaves unsent is mostly sent by later ones.
LOST_SHARE = 1 / 3
# A cell's eMBB falls on the URLLC of a neighbour that has a wider part, so cells share their costs.
NEIGHBOURLINESS = 0.3


class Frame(NamedTuple):
    """What is known of the UEs that have a cell. Arrays are [UE] or [UE, service]."""

    cell: Column
    expected_bytes: Column
    queued_bytes: Column
    burst_bytes: Column
    rate: Column


class Split(App):
    """Publishes the policy `slicing`. `latency_weight` is λ, for this app and for the xApp."""

    period_s = FRAME_S
    reads = (*usage.READS, "flow.queued_bytes", "flow.cell_index")
    writes = ("bandwidth_split", "split")
    latency_weight = 1.0

    def __init__(self, latency_weight: float | None = None) -> None:
        if latency_weight is not None:
            self.latency_weight = latency_weight

    def start(self) -> None:
        if not 0 < self.latency_weight <= MOST_LATENCY_WEIGHT:
            raise InputError(f"latency_weight must be over 0, and {MOST_LATENCY_WEIGHT:g} at most")
        self.network = Network(self.layout)
        self.usage = usage.Usage(self.network)

    @abstractmethod
    def choose(self, frame: Frame) -> Column:
        """Return each cell's split, as a row of `network.prbs`."""

    def by_cell(self, frame: Frame, values: Column) -> Column:
        """Return [UE, n] summed to [cell, n]."""
        sums = np.zeros((len(self.layout.cells), values.shape[1]))
        np.add.at(sums, frame.cell, values)
        return sums

    def step(self, report: Report) -> list[Control | Policy]:
        network, known = self.network, self.usage
        demand = statement(self.policies, DEMAND, "multiservice.forecast")
        route = np.array(demand["route"])
        expected = np.array([demand["embb_mbps"], demand["urllc_mbps"]]).T * (FRAME_S / 8e-6)
        known.add(report, route)
        queued = network.of_flows(report, "queued_bytes")
        facts = route, expected, queued, known.burst_bytes, network.rate(known.sinr_db)
        splits = self.choose(Frame(*(values[route >= 0] for values in facts)))
        astray = network.of_flows(report, "cell_index") != route[:, None]
        moved = np.argwhere(astray & (network.flows >= 0) & (route >= 0)[:, None])
        control = Control(
            # Unchanged ones too: the guard or another app may have set them since.
            bandwidth_split=dict(
                zip(network.cell_ids, network.shares[splits].tolist(), strict=True)
            ),
            split={network.flow_ids[u, s]: {network.cell_ids[route[u]]: 1.0} for u, s in moved},
            reason="the forecast of demand and routes",
        )
        # A small forecast is the chance that a burst begins, not a flow to plan for.
        planned = np.where(expected >= known.burst_bytes / 2, expected, 0)
        slicing = {
            "latency_weight": self.latency_weight,
            "split": splits.tolist(),
            "route": demand["route"],
            "packet_bytes": round(float(known.packet_bytes[URLLC]), 1),
            "planned_bytes": planned.round().ravel().tolist(),
            "sinr_db": known.sinr_db.round(1).ravel().tolist(),
        }
        return [control, Policy(SLICING, slicing)]


class PaperSplit(Split):
    """Equation 31: URLLC's demand over eMBB's, times eMBB's deadline over URLLC's.

    That can exceed 1, so URLLC gets at most half of the carrier, and each part a PRB.
    """

    name = "multiservice.equation31"

    def choose(self, frame: Frame) -> Column:
        network = self.network
        urgency = self.by_cell(frame, frame.expected_bytes) / network.deadline_s
        share = urgency[:, URLLC] / np.maximum(urgency[:, EMBB], 1e-9)
        offered = network.prbs[:, URLLC] * network.prb_share[URLLC]
        return np.asarray(abs(offered - share.clip(max=MOST_PAPER_SHARE)[:, None]).argmin(axis=1))


class QueueSplit(Split):
    """Picks the split with the least eMBB left unsent, plus λ times URLLC's wait over its deadline.

    Needs are in PRBs, from forecasts, queues and each flow's spectral efficiency. An idle UE counts
    by the chance that its burst begins before the next split.
    """

    name = "multiservice.split"
    may_write = ("scheduler",)

    def start(self) -> None:
        super().start()
        self._scheduler_due = "scheduler" in self.profile.knobs

    def step(self, report: Report) -> list[Control | Policy]:
        decided = super().step(report)
        if self._scheduler_due:
            self._scheduler_due = False
            schedulers = dict.fromkeys(self.network.cell_ids, "delay_aware")
            decided.append(Control(scheduler=schedulers, reason="the oldest packets go first"))
        return decided

    def choose(self, frame: Frame) -> Column:
        network, known, cell = self.network, self.usage, frame.cell
        per_prb = frame.rate * network.steps_per_frame
        packet = known.packet_bytes / per_prb * (FRAME_S / SMOOTHED_S)

        def demand(size_bytes: Column) -> Column:
            """Return [UE, (bytes, mean PRBs, their variance), service]."""
            need = size_bytes / per_prb
            return np.stack([size_bytes, need, need * packet + (NEED_ERROR * need) ** 2], axis=1)

        idle = frame.expected_bytes < frame.burst_bytes / 2
        expected = np.where(idle & [False, True], 0, frame.expected_bytes)
        own = demand(expected + DRAINED * frame.queued_bytes)
        usual = self.by_cell(frame, own.reshape(-1, 6)).reshape(-1, 3, 2)
        unsent = _unsent_bytes(usual, network.prbs)
        # What each idle UE's burst would add, if it began now.
        more = _unsent_bytes(usual[cell] + demand(frame.burst_bytes), network.prbs) - unsent[cell]
        chance = idle[:, URLLC, None] * known.start_chance[URLLC]
        unsent[..., URLLC] += self.by_cell(frame, chance * more[..., URLLC])
        # An unsent URLLC byte waits about a frame.
        weights = np.array([LOST_SHARE, self.latency_weight * FRAME_S / network.deadline_s[URLLC]])
        cost = unsent @ (weights / known.frame_bytes)
        others = (cost.sum(axis=0) - cost) / max(len(cost) - 1, 1)
        return np.asarray((cost + NEIGHBOURLINESS * others).argmin(axis=1))


def _unsent_bytes(demand: Column, prbs: Column) -> Column:
    """Return the expected overflow [row, split, service] of a normally distributed need."""
    size_bytes, mean, variance = (demand[:, None, n] for n in range(3))
    deviation = np.sqrt(variance) + 1e-9
    z = (mean - prbs) / deviation
    over = deviation * (np.exp(-z * z / 2) / np.sqrt(2 * np.pi) + z * ndtr(z))
    return np.asarray(size_bytes * over / (mean + 1e-9))
