"""Built-in scenarios at other sizes."""

import ranloom
from benchmarks.inputs import SEED, fresh


def ue_count(scenario):
    return sum(group.count for group in ranloom.load_scenario(scenario).ues.values())


def with_ues(scenario, ues):
    """Return a scenario with this many UEs, which share the traffic that it had."""
    scenario = ranloom.load_scenario(scenario, seed=SEED)
    times = ues / ue_count(scenario)
    counts = {f"ues.{name}.count": round(times * own.count) for name, own in scenario.ues.items()}
    return ranloom.load_scenario(scenario, counts | {"traffic.load": scenario.traffic.load / times})


def with_cells(cells):
    """Return `urban-macro` with this many cells, of ten UEs each."""
    grid = {"sites": cells // 3, "spacing_m": 500}
    changes = {"cells.site.hexagons": grid, "ues.ue.count": 10 * cells}
    return ranloom.load_scenario("urban-macro", changes, seed=SEED)


def labs(nodes, ues):
    """Return `testbed` as cells far apart, each with so many UEs and light traffic both ways."""
    sites = [[20_000 * (node // 4), 20_000 * (node % 4)] for node in range(nodes)]
    near = [{"centre": site, "size_m": [20, 20]} for site in sites]
    light, robots = {"model": "poisson", "rate_mbps": 0.3}, round(3 / 8 * ues)
    changes = {
        "cells.gnb.sites": sites,
        "ues.phone": {"count": nodes * (ues - robots), "slices": ["embb"], "regions": near},
        "ues.robot": {"count": nodes * robots, "slices": ["urllc"], "regions": near},
        "slices.embb.downlink": light,
        "slices.urllc.downlink": light,
        "slices.embb.uplink": light | {"rate_mbps": 0.05},
    }
    return ranloom.load_scenario("testbed", changes, seed=SEED)


def as_file(scenario):
    path = fresh("scenario.yaml")
    path.write_text(scenario.to_yaml())
    return path
