"""What the xApp's network reads of one UE: its own needs, and sums over its cell.

Needs are shares of a bandwidth part, so one model serves any width and any number of UEs.
"""

import numpy as np

from ranloom.apps.multiservice.network import EMBB, URLLC
from ranloom.apps.multiservice.problem import MOST_CUT_DB, Problem
from ranloom.network.metrics import Column

FEATURES = 37
VERSION = 1  # of their meaning


def features(problem: Problem) -> Column:
    """Return [row, FEATURES]."""
    p, wants = problem, problem.wants
    capacity = p.rate * p.prbs
    arriving, queued = p.arriving_bytes / capacity, p.queued_bytes / capacity
    backlog = p.queued_bytes[:, URLLC] + p.arriving_bytes[:, URLLC] + p.packet_bytes
    load = wants[:, URLLC] * backlog / capacity[:, URLLC]
    both, per_byte = wants.all(axis=1), 1 / p.most_embb_bytes
    own = np.column_stack([arriving, queued, load, np.sqrt(load), wants, both])
    # eMBB's PRBs go to the fastest UEs first.
    need = arriving[:, EMBB] + queued[:, EMBB] / p.steps
    order = np.lexsort((-p.rate[:, EMBB], p.cell))
    before, ahead = np.cumsum(need[order]) - need[order], np.empty(len(need))
    ahead[order] = before - before[p.bounds[0]]
    amounts = np.column_stack(
        [
            own,
            p.cell_sum(own),
            p.cell_max(load),
            p.cell_max(load * both),
            p.cell_sum(need * ~both),
            ahead.clip(0),
            p.arriving_bytes[:, EMBB] * per_byte,
            p.queued_bytes[:, EMBB] * per_byte,
            capacity[:, EMBB] * per_byte * wants[:, EMBB],
            p.prbs,
            p.rate / p.network.rate(p.network.top_db),
            load * p.wait_cost,
            p.prbs[:, URLLC] * p.prb_cost,
            np.full(len(load), p.wait_cost),
        ]
    )
    spare_db = p.sinr_db - p.network.top_db
    spare = spare_db.clip(0, MOST_CUT_DB) / MOST_CUT_DB
    share = load / np.maximum(p.cell_sum(load), 1e-9)
    return np.column_stack([np.log(amounts + 0.01), spare, share, wants]).astype(np.float32)
