"""IQRA and LIQRA: a DQN for each slice weighs a unit's appeal against its queueing delay τ.

From "Intelligent QoS aware slice resource allocation with user association parameterization for
beyond 5G ORAN based architecture using DRL". Its equations are not public, so the scales are ours.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete

from ranloom.apps.association.links import PERIOD_S, READS, Links
from ranloom.apps.terms import prb_use, squash
from ranloom.network.control import Control
from ranloom.network.report import Report
from ranloom.ric.learned import LearnedApp, Rows, Terms

FEATURES = ("alpha", "deadline", "rate_met", "delay_met", "tau", "most_tau", "use", "most_use")
# τ's weight, w2. Only the ratio matters, so w1 is the rest.
TAU_WEIGHTS = np.array([0, 0.1, 0.2, 0.35, 0.5, 0.7])
URLLC_SST, URLLC_ALPHA, EMBB_ALPHA = 2, 0.4, 0.7
TAU_MEMORY_S = 0.3
SNR_RANGE_DB = 30.0
NEAR_DB = 3.0  # a share of PRBs says nothing of their worth, so IQRA picks among like signals


class Liqra(LearnedApp):
    """Each UE goes to the unit with the highest w1 × SNR − w2 × τ, by its slice's weights."""

    name, recipe = "association.liqra", "dqn"
    scenario = "hotspot"
    period_s = PERIOD_S
    agent_per = "slice"
    reads = (
        *READS,
        *("cell.queued_bytes", "cell.throughput_mbps", "cell.prb_use_percent"),
        *("ue.throughput_mbps", "ue.delay_ms"),
    )
    writes = ("handover",)
    features: tuple[str, ...] = FEATURES
    observation_space = Box(-1.0, 1.0, (len(FEATURES),), np.float32)
    action_space = Discrete(len(TAU_WEIGHTS))
    training: ClassVar[Mapping[str, Any]] = {
        "randomise": {"traffic.load": (0.7, 1.8)},
        "episode_s": 4,
        "steps": 12_000,
        "gamma": 0.8,
        "team": 0.0,
        "width": 32,
    }

    def start(self) -> None:
        self.links, slices = Links(self.layout), self.layout.slices
        self.tau_ms = np.zeros(len(self.layout.cells))
        alphas = np.array([URLLC_ALPHA if s.sst == URLLC_SST else EMBB_ALPHA for s in slices])
        self.alpha = alphas[self.links.slice]
        self._least_mbps = np.array([s.min_throughput_mbps or 1e-9 for s in slices])

    def observe(self, report: Report) -> Rows:
        self.take_report(report)
        links, use = self.links, prb_use(report.cell)
        tau = squash(self.tau_ms, links.deadline_ms[:, None])
        columns = np.broadcast_arrays(
            self.alpha,
            np.minimum(np.log10(links.deadline_ms) / 3, 1),
            *self.margins(report),
            tau[links.ues, links.cell[:, 0]],
            tau.max(axis=1),
            use[links.cell[:, 0]],
            use.max(),
        )
        return self._by_agent(np.transpose(columns))

    def act(self, actions: Rows, report: Report) -> Control:
        links = self.links
        weight = TAU_WEIGHTS[actions][links.slice, None]
        tau = squash(self.tau_ms[links.cell], links.deadline_ms[:, None])
        score = np.where(links.usable, (1 - weight) * self._appeal() - weight * tau, -9)
        link = score.argmax(axis=1)
        # The network itself follows the strongest unit, and sooner.
        return links.move(
            link, score.max(axis=1) - score[:, 0], link != links.snr_db.argmax(axis=1)
        )

    def reward(self, truth: Report) -> Terms:
        rate, delay = self.margins(truth)
        return {
            "rate": self._by_agent(self.alpha * rate),
            "delay": self._by_agent((1 - self.alpha) * delay),
        }

    def take_report(self, report: Report) -> None:
        """Follow the links, and each unit's τ: its buffered bits over those sent in 1 ms."""
        self.links.update(report)
        tau_ms = 8e-3 * report.cell["queued_bytes"] / np.maximum(report.cell["throughput_mbps"], 1)
        self.tau_ms += (tau_ms - self.tau_ms) * min(report.period_s / TAU_MEMORY_S, 1)

    def margins(self, report: Report) -> Rows:
        """Return by how much each UE beats its slice's rate and its delay, from −1 to 1."""
        rate = report.ue["throughput_mbps"] / self._least_mbps[self.links.slice] - 1
        delay = 1 - report.ue["delay_ms"] / self.links.deadline_ms
        return np.asarray(np.fmax([rate, delay], -1).clip(max=1) * report.ue.active)

    def _by_agent(self, values: Rows) -> Rows:
        member = self.links.slice == np.arange(len(self.layout.slices))[:, None]
        return np.asarray(member / np.maximum(member.sum(axis=1, keepdims=True), 1) @ values)

    def _appeal(self) -> Rows:
        return np.asarray(self.links.snr_db / SNR_RANGE_DB)


class Iqra(Liqra):
    """The same, with the share of a unit's PRBs that a UE can expect in place of its SNR."""

    name = "association.iqra"

    def _appeal(self) -> Rows:
        links = self.links
        rate = np.log2(1 + 10 ** (links.snr_db / 10))
        rivals = np.bincount(links.cell[:, 0] + 1, rate[:, 0], len(self.tau_ms) + 1)[links.cell + 1]
        rivals[:, 0] -= rate[:, 0]
        near = links.snr_db > links.snr_db.max(axis=1, keepdims=True) - NEAR_DB
        return np.where(near, rate / (rate + rivals), -9)
