"""What the learned apps `power` and `beams` share: a cell's observation and its reward."""

from typing import Any

import numpy as np

from ranloom.apps.power.levels import DEEPEST_DB
from ranloom.apps.power.slopes import Slopes
from ranloom.network.report import Report
from ranloom.ric.learned import Rows

CELL_FEATURES = (
    *("urge", "trend", "reach_wait", "reach_load", "signal", "harm", "energy", "stake"),
    *("level", "prb_use"),
)
READS = ("flow.delivered_bytes", "flow.busy_s", "cell.power_w")
TRAINING: dict[str, Any] = {
    "episode_s": 8,
    "randomise": {"traffic.load": (0.4, 1.7), "traffic.start_hour": (12.0, 22.0)},
    "gamma": 0.9,
    "team": 0.0,
    "twins": 4,
}
PPO_TRAINING = TRAINING | {"imitate": 600, "steps": 2800, "gamma": 0.8}
DQN_TRAINING = TRAINING | {"steps": 3200, "width": 32, "learning_rate": 2e-3}

NEAR_DB = 10.0
MOST_GAIN = 3.0  # in natural logarithms
CARRIED = 0.9


def cell_features(slopes: Slopes) -> Rows:
    """Return [cell, feature], each within ±1."""
    by_group = (slopes.signal, slopes.harm, slopes.energy)
    parts = (slopes.reach_wait, slopes.reach_load, *(part.sum(axis=1) for part in by_group))
    columns = (
        # Most decisions are about small urges.
        np.tanh(4 * slopes.urge),
        np.tanh(4 * slopes.trend),
        *(part / slopes.stake for part in parts),
        np.tanh(slopes.stake),
        slopes.links.level_db / DEEPEST_DB,
        slopes.links.use,
    )
    return np.array(columns).T


class Gains:
    """What nearby flows have gained in log throughput since the start, and each cell in power.

    A reward is this period's gain less `CARRIED` of the last one's. Over an episode that adds up
    to a fixed share of the gains, yet an action's effect shows at once, not buried in their level.
    """

    def __init__(self, slopes: Slopes) -> None:
        self._slopes = slopes
        self._first: tuple[Rows, Rows] | None = None

    def update(self, report: Report) -> None:
        """Take the latest report."""
        busy_s, power_w = report.flow["busy_s"], report.cell["power_w"]
        busy = (busy_s > 0) & self._slopes.downlink
        rate = np.log((report.flow["delivered_bytes"] + 1) / np.where(busy, busy_s, np.nan))
        if self._first is None:
            self._first, self._now = (rate, power_w), (np.zeros(len(rate)), np.zeros(len(power_w)))
        first_rate, first_w = self._first
        np.copyto(first_rate, rate, where=np.isnan(first_rate))
        # A flow with nothing to send keeps its last gain.
        gain = np.where(busy, np.clip(rate - first_rate, -MOST_GAIN, MOST_GAIN), self._now[0])
        self._before, self._now = self._now, (gain, first_w - power_w)

    def terms(self) -> dict[str, Rows]:
        """Return the reward's terms, [cell]."""
        slopes, links = self._slopes, self._slopes.links
        gain, saved_w = (
            now - CARRIED * was for now, was in zip(self._now, self._before, strict=True)
        )
        by_ue = np.bincount(slopes.flow_ue, gain, len(links.cell))[:, None]
        # Whom a cell could serve or disturb must not depend on what it does: take full power.
        full_mw = links.rsrp_mw / 10 ** (links.level_db[links.cell] / 10)
        near = full_mw * 10 ** (NEAR_DB / 10) > (links.rivals * full_mw[:, None]).max(axis=2)
        turn = links.turn[links.cell]
        near &= (full_mw > links.noise_mw) & (turn == (links.chance * turn).sum(1)[:, None].round())
        return {
            "throughput": np.bincount(links.cell.ravel(), (near * by_ue).ravel(), len(saved_w)),
            "energy": slopes.cost_per_w * saved_w,
        }
