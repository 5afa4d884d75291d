"""Solves problem 12 exactly, one step after another. It knows only what the xApp knows.

Given each UE's service, the two parts are independent. eMBB's score is concave in each UE's PRBs,
so the greedy choice is the best. URLLC's is too once the worst latency is bounded, so every bound
that can be reached is tried. The services of UEs that have both are enumerated.
"""

import numpy as np

from ranloom.apps.multiservice.network import EMBB, URLLC
from ranloom.apps.multiservice.problem import (
    MOST_CUT_DB,
    SUM_WEIGHT,
    UNSERVED_PRBS,
    Plan,
    Problem,
    project,
)
from ranloom.network.metrics import Column
from ranloom.twin.kernel.compiling import jitted

# In a cell with more UEs that have both services, the others take turns to be given URLLC.
MOST_ENUMERATED = 6


def solve(problem: Problem) -> Plan:
    """Return the best plan for each step in turn, at the least power that keeps every rate."""
    prbs = np.zeros((problem.steps, len(problem.ue), 2))
    for first, end in zip(problem.firsts, problem.bounds[1][problem.firsts], strict=True):
        rows = slice(first, end)
        prbs[:, rows] = _plan_cell(
            problem.queued_bytes[rows].astype(np.float64),
            problem.arriving_bytes[rows].astype(np.float64),
            problem.rate[rows].astype(np.float64),
            problem.prbs[first].astype(np.float64),
            np.array([problem.most_embb_bytes[first], problem.wait_cost, problem.prb_cost]),
            float(problem.packet_bytes),
            problem.steps,
        )
    cut_db = (problem.sinr_db - problem.network.top_db).clip(0, MOST_CUT_DB)
    urgent = 1.0 * (prbs[..., URLLC] > 0)
    return project(problem, urgent, prbs, np.broadcast_to(-cut_db, prbs.shape))


@jitted
def _plan_cell(
    queued: Column,
    arriving: Column,
    rate: Column,
    part: Column,
    terms: Column,
    packet_bytes: float,
    steps: int,
) -> Column:
    """Return PRBs [step, UE, service]. `terms` holds R max, a step's wait and a PRB's price."""
    ues = len(queued)
    plan, trial = np.zeros((steps, ues, 2)), np.zeros((ues, 2))
    load, urgent = np.zeros(ues), np.zeros(ues, np.bool_)
    for step in range(steps):
        both = 0
        for u in range(ues):
            queued[u, EMBB] += arriving[u, EMBB]
            queued[u, URLLC] += arriving[u, URLLC]
            # The steps that its URLLC queue, and a packet that joins it, would take on one PRB.
            load[u] = (queued[u, URLLC] + packet_bytes) / rate[u, URLLC] * (queued[u, URLLC] > 0)
            both += queued[u, EMBB] > 0 and queued[u, URLLC] > 0
        best = -np.inf
        for choice in range(1 << min(both, MOST_ENUMERATED)):
            turn = step
            for u in range(ues):
                urgent[u] = queued[u, URLLC] > 0
                if urgent[u] and queued[u, EMBB] > 0:
                    urgent[u] = not choice >> min(turn % both, MOST_ENUMERATED) & 1
                    turn += 1
            score = _share_embb(queued, rate, urgent, int(part[EMBB]), trial) / terms[0]
            score -= _share_urllc(load, urgent, int(part[URLLC]), terms[1], terms[2], trial)
            if score > best:
                best = score
                for u in range(ues):
                    plan[step, u, EMBB], plan[step, u, URLLC] = trial[u, EMBB], trial[u, URLLC]
        for u in range(ues):
            for s in range(2):
                queued[u, s] = max(queued[u, s] - plan[step, u, s] * rate[u, s], 0.0)
    return plan


@jitted
def _share_embb(queued: Column, rate: Column, urgent: Column, part: int, out: Column) -> float:
    """Give each PRB to the UE that sends most on it, and spare ones evenly. Return the bytes."""
    sent = 0.0
    for u in range(len(out)):
        out[u, EMBB] = 0.0
    for _ in range(part):
        winner, most = -1, -np.inf
        for u in range(len(out)):
            if queued[u, EMBB] > 0 and not urgent[u]:
                left = queued[u, EMBB] - out[u, EMBB] * rate[u, EMBB]
                gain = min(left, rate[u, EMBB]) if left > 0 else -out[u, EMBB]
                if gain > most:
                    winner, most = u, gain
        if winner >= 0:
            out[winner, EMBB] += 1
            sent += max(most, 0.0)
    return sent


@jitted
def _share_urllc(
    load: Column, urgent: Column, part: int, wait_cost: float, prb_cost: float, out: Column
) -> float:
    """Find the PRBs with the least cost, and return that."""
    ues, best = len(load), np.inf
    least, prbs = np.zeros(ues), np.zeros(ues)
    for spare in range(part, -1, -1):
        for u in range(ues):
            prbs[u] = least[u]
        for _ in range(spare):
            winner, most = -1, prb_cost
            for u in range(ues):
                gain = wait_cost * SUM_WEIGHT * (_wait(load[u], prbs[u]) - load[u] / (prbs[u] + 1))
                if urgent[u] and gain > most:
                    winner, most = u, gain
            if winner < 0:
                break
            prbs[winner] += 1
        cost, longest, worst = 0.0, 0.0, 0
        for u in range(ues):
            longest = max(longest, _wait(load[u], prbs[u]))
            cost += wait_cost * SUM_WEIGHT * _wait(load[u], prbs[u]) + prb_cost * prbs[u]
            if _wait(load[u], least[u]) > _wait(load[worst], least[worst]):
                worst = u
        if cost + wait_cost * longest < best:
            best = cost + wait_cost * longest
            for u in range(ues):
                out[u, URLLC] = prbs[u]
        # The next lower bound takes one more PRB for the UE that waits longest.
        if not urgent[worst]:
            break
        least[worst] += 1
    return best


@jitted
def _wait(load: float, prbs: float) -> float:
    return load / max(prbs, UNSERVED_PRBS)
