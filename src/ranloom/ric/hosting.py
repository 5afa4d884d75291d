"""Places apps on the RIC, the CU or the DU: equations 8 to 14 of the paper on intents."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from ranloom.network.scenario.controller import Host

# The paper leaves its weights open. With these, a whole processor or the whole of the tolerated
# latency costs as much as a gain of 5%.
RESOURCE_WEIGHT, LATENCY_WEIGHT = 0.05, 0.05
VIOLATION_PENALTY = 0.01  # for each further UE whose SLA is broken


class Needs(NamedTuple):
    """What an app costs and brings. It must decide within its period (the paper's δ)."""

    period_ms: float
    step_ms: float
    input_bytes: int
    memory_mb: float
    gain: float  # relative, in the KPI that it improves most
    violations: float  # UEs whose SLA is broken, beyond those with no apps


class Site(NamedTuple):
    """Where an app goes. With no `host`, `why` says what kept it out."""

    host: str | None
    latency_ms: float | None = None
    why: str = ""


def latency_ms(app: Needs, host: Host) -> float:
    """Equations 8 and 10: gathering the input over the link, and running once."""
    return app.input_bytes * 8e-3 / host.link_mbps + host.delay_ms + app.step_ms


def _shares(app: Needs, host: Host) -> tuple[float, float, float]:
    """Return the share of a host's processors and memory, and of the latency that it tolerates."""
    cores = app.step_ms / app.period_ms
    return cores / host.cores, app.memory_mb / host.memory_mb, latency_ms(app, host) / app.period_ms


def place(
    apps: Mapping[str, Needs],
    hosts: Mapping[str, Host],
    most_violations: float,
    exclusive: Collection[Sequence[str]] = (),
) -> dict[str, Site]:
    """Maximise equation 14 exactly. Of each `exclusive` pair, at most one app is placed."""
    names, needs = list(apps), list(apps.values())
    # Each is [app, host], as are the variables.
    cpu, memory, delay = np.array([[_shares(a, h) for a in needs] for h in hosts.values()]).T
    violations = np.array([[app.violations] * len(hosts) for app in needs])
    utility = np.array([[app.gain] for app in needs]) - VIOLATION_PENALTY * violations.clip(0)
    worth = utility - RESOURCE_WEIGHT * (cpu + memory) - LATENCY_WEIGHT * delay
    of_app = np.eye(len(needs))[:, :, None] * np.ones(len(hosts))
    on_host = np.eye(len(hosts))[:, None, :]
    pairs = [of_app[names.index(a)] + of_app[names.index(b)] for a, b in exclusive]
    at_most_one = np.array([*of_app, *(on_host * cpu), *(on_host * memory), *pairs])
    solution = milp(
        -worth.ravel(),
        constraints=[
            LinearConstraint(at_most_one.reshape(len(at_most_one), -1), ub=1),
            LinearConstraint(violations.ravel(), ub=most_violations),
        ],
        integrality=np.ones(worth.size),
        bounds=Bounds(0, (delay <= 1).ravel()),
    )
    chosen = solution.x.reshape(worth.shape) > 0.5
    placed = chosen.any(axis=1)
    spare_violations = most_violations - violations[placed, 0].sum()
    sites = {}
    for n, name in enumerate(names):
        if placed[n]:
            host = list(hosts)[chosen[n].argmax()]
            sites[name] = Site(host, latency_ms(needs[n], hosts[host]))
        elif not (delay[n] <= 1).any():
            sites[name] = Site(None, why="no host can answer within its period")
        elif not (fits := np.max([cpu[n], memory[n], delay[n]], axis=0) <= 1).any():
            sites[name] = Site(None, why="no host that is near enough has the resources")
        elif worth[n, fits].max() <= 0:
            sites[name] = Site(None, why="it gains less than it costs")
        elif needs[n].violations > spare_violations:
            sites[name] = Site(None, why="it would leave too many more UEs under their SLA")
        elif any(name in pair and placed[list(map(names.index, pair))].any() for pair in exclusive):
            sites[name] = Site(None, why="it breaks SLAs beside an app that gains more")
        else:
            sites[name] = Site(None, why="apps that gain more leave no room for it")
    return sites
