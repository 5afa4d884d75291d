from itertools import product

import numpy as np
import pytest

from ranloom.network.scenario.controller import Controller
from ranloom.ric import hosting
from ranloom.ric.hosting import Needs, latency_ms, place

HOSTS = {name: getattr(Controller(), name) for name in ("ric", "cu", "du")}
USUAL = Needs(period_ms=100, step_ms=1, input_bytes=1000, memory_mb=10, gain=0.2, violations=0)


@pytest.mark.parametrize(
    ("changes", "host", "why"),
    [
        ({"period_ms": 1, "step_ms": 0.1}, "du", ""),
        ({"period_ms": 5000, "memory_mb": 2000}, "ric", ""),
        ({"period_ms": 1, "step_ms": 2}, None, "within its period"),
        ({"period_ms": 1, "step_ms": 0.1, "memory_mb": 500}, None, "has the resources"),
        ({"gain": 0}, None, "gains less than it costs"),
        ({"violations": 2}, None, "too many more UEs"),
    ],
)
def test_an_app_goes_where_its_latency_and_memory_allow(changes, host, why):
    site = place({"app": USUAL._replace(**changes)}, HOSTS, 1)["app"]
    assert site.host == host
    assert why in site.why


def test_of_two_that_break_slas_together_the_lesser_is_told_why():
    sites = place({"a": USUAL, "b": USUAL._replace(gain=0.3)}, HOSTS, 1, [("a", "b")])
    assert (sites["a"].host, sites["b"].why) == (None, "")
    assert "breaks SLAs beside" in sites["a"].why


def objective(apps, choice, most_violations):
    """Equation 14, plainly. None if a limit is broken."""
    placed = [(app, HOSTS[name]) for app, name in zip(apps, choice, strict=True) if name]
    for host in HOSTS.values():
        here = [app for app, where in placed if where is host]
        if sum(a.step_ms / a.period_ms for a in here) > host.cores:
            return None
        if sum(a.memory_mb for a in here) > host.memory_mb:
            return None
    if any(latency_ms(app, host) > app.period_ms for app, host in placed):
        return None
    if sum(app.violations for app, _ in placed) > most_violations or all(choice[:2]):
        return None
    return sum(
        app.gain
        - hosting.VIOLATION_PENALTY * max(app.violations, 0)
        - hosting.RESOURCE_WEIGHT * app.step_ms / app.period_ms / host.cores
        - hosting.RESOURCE_WEIGHT * app.memory_mb / host.memory_mb
        - hosting.LATENCY_WEIGHT * latency_ms(app, host) / app.period_ms
        for app, host in placed
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_other_placement_scores_higher(seed):
    random = np.random.default_rng(seed)
    low, high = [1, 0.1, 100, 10, 0, -1], [12, 1.5, 50_000, 700, 0.3, 2]
    apps = [Needs(*random.uniform(low, high)) for _ in range(5)]
    sites = place(dict(zip("abcde", apps, strict=True)), HOSTS, 2, [("a", "b")])
    scores = [objective(apps, choice, 2) for choice in product([None, *HOSTS], repeat=5)]
    ours = objective(apps, [site.host for site in sites.values()], 2)
    assert ours == pytest.approx(max(score for score in scores if score is not None), rel=1e-3)
