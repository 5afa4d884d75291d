"""Problem 12 for the steps to come: its data, its objective, and the projection onto its limits.

In each step a radio unit scores the eMBB that it sends, over the most that it could, less λ times
its worst URLLC latency over the deadline. Two small terms settle what the paper leaves open: the
sum of the URLLC latencies, and a price on URLLC's PRBs, which keeps room for bursts that begin.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ranloom.apps.multiservice.network import EMBB, URLLC, Network
from ranloom.network.metrics import Column

SUM_WEIGHT = 0.25  # of every URLLC latency, beside the worst
CARRIER_PRICE = 0.1  # of the whole carrier for URLLC
UNSERVED_PRBS = 0.5  # a queue that gets no PRB waits as if it had this many
# A report saturates a little above the top MCS, so it cannot vouch for a deeper cut.
MOST_CUT_DB = 6.0


@dataclass(frozen=True)
class Problem:
    """A row for each UE with traffic, in order of cell. Arrays are [row] or [row, service]."""

    network: Network
    steps: int
    latency_weight: float
    packet_bytes: float  # of URLLC
    ue: Column
    cell: Column
    prbs: Column  # of the row's cell
    queued_bytes: Column
    arriving_bytes: Column  # in each step
    sinr_db: Column  # at a PRB's usual power

    @cached_property
    def wants(self) -> Column:
        """Which services each UE has traffic for."""
        return np.asarray(self.queued_bytes + self.arriving_bytes > 0)

    @cached_property
    def rate(self) -> Column:
        """The bytes that a PRB carries in a step, at its usual power."""
        return self.network.rate(self.sinr_db)

    @cached_property
    def bounds(self) -> tuple[Column, Column]:
        """The first row of each row's cell, and the one after its last."""
        return np.searchsorted(self.cell, self.cell), np.searchsorted(self.cell, self.cell, "right")

    @cached_property
    def firsts(self) -> Column:
        """The first row of each cell that has any."""
        return np.unique(self.bounds[0])

    @cached_property
    def most_embb_bytes(self) -> Column:
        """The paper's R max: what each row's cell has to send in a step, or can send if less."""
        wanted = self.queued_bytes[:, EMBB] / self.steps + self.arriving_bytes[:, EMBB]
        fastest = self.cell_max(self.rate[:, EMBB] * self.wants[:, EMBB])
        most = np.minimum(self.cell_sum(wanted), fastest * self.prbs[:, EMBB])
        return np.asarray(most.clip(1))

    @property
    def wait_cost(self) -> float:
        """What a latency of one step costs."""
        return float(self.latency_weight * self.network.step_s / self.network.deadline_s[URLLC])

    @property
    def prb_cost(self) -> float:
        """What a URLLC PRB costs."""
        return float(CARRIER_PRICE * self.network.prb_share[URLLC])

    def cell_sum(self, values: Column) -> Column:
        """Return, for each row, the sum over its cell."""
        return self._spread(np.add.reduceat(values, self.firsts))

    def cell_max(self, values: Column) -> Column:
        """Return, for each row, the largest in its cell."""
        return self._spread(np.maximum.reduceat(values, self.firsts))

    def _spread(self, by_cell: Column) -> Column:
        return by_cell[np.searchsorted(self.firsts, self.bounds[0])]


class Plan(NamedTuple):
    """Each [step, row]. `power_db` is a PRB's power against its usual one."""

    service: Column
    first_prb: Column
    prbs: Column
    power_db: Column


def project(problem: Problem, urllc_chance: Column, prbs: Column, power_db: Column) -> Plan:
    """Return a plan near these wishes that meets constraints (a) to (c), whatever they are.

    The chances are [step, row], and the rest [step, row, service]: what a UE would get in each.
    A UE has one service in a step, and one that it has traffic for. No PRB is given twice, or lies
    outside its part. None has over its usual power, so a radio unit keeps to its own.
    """
    wants, part = problem.wants, problem.prbs
    chance = np.where(wants.all(axis=1), _within(urllc_chance, 0, 1), wants[:, URLLC])
    # Rounding the running total gives a UE that has both services each in its share of the steps.
    service = np.diff(np.floor(chance.cumsum(axis=0) + 0.5), axis=0, prepend=0).clip(0, 1)
    urgent = service > 0
    asked = _within(prbs, 0, part)
    asked[..., URLLC] = asked[..., URLLC].round() * urgent
    asked[..., EMBB] *= ~urgent

    # A cell's rows take adjoining ranges, scaled to fit. eMBB's fill their part: nothing else can.
    edges = np.zeros((len(asked), len(wants) + 1, 2))
    np.cumsum(asked, axis=1, out=edges[:, 1:])
    start = edges[:, problem.bounds[0]]
    total = edges[:, problem.bounds[1]] - start
    scale = part / np.maximum(total, part * [0, 1] + 1e-6 * np.array([1, 0]))
    # Cells leave their spare PRBs at different ends, so that their grants seldom collide.
    place = problem.cell[:, None] / max(len(problem.network.cell_ids) - 1, 1)
    offset = np.floor((part - total * scale).clip(0) * place) + 0.5
    first, end = (np.floor((e - start) * scale + offset) for e in (edges[:, :-1], edges[:, 1:]))

    def chosen(values: Column) -> Column:
        return np.where(urgent, values[..., URLLC], values[..., EMBB])

    power_db = _within(chosen(power_db), -MOST_CUT_DB, 0)
    return Plan(
        service.astype(int), chosen(first).astype(int), chosen(end - first).astype(int), power_db
    )


def _within(values: Column, low: float, high: Column | float) -> Column:
    """Clip, and take NaN for the upper end."""
    return np.asarray(np.maximum(np.fmin(values, high), low), dtype=np.float64)


def objective(problem: Problem, plan: Plan) -> float:
    """Return a plan's mean score in a step, summed over cells. Queues move as in Algorithm 1."""
    prbs = plan.prbs[..., None] * (plan.service[..., None] == np.arange(2))
    rates = problem.network.rate(problem.sinr_db + plan.power_db[..., None] * (prbs > 0))
    queued, total = problem.queued_bytes, 0.0
    for given, rate in zip(prbs, rates, strict=True):
        queued = queued + problem.arriving_bytes
        sent = np.minimum(queued, given * rate)
        speed = np.maximum(given[:, URLLC], UNSERVED_PRBS) * rate[:, URLLC]
        wait = (queued[:, URLLC] + problem.packet_bytes) / speed * (queued[:, URLLC] > 0)
        waits = np.maximum.reduceat(wait, problem.firsts).sum() + SUM_WEIGHT * wait.sum()
        total += (sent[:, EMBB] / problem.most_embb_bytes).sum()
        total -= problem.wait_cost * waits + problem.prb_cost * given[:, URLLC].sum()
        queued = queued - sent
    return total / problem.steps
