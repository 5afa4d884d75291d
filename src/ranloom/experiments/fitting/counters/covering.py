"""Which cells provide coverage, who covers for the others, and how much walls can take."""

import numpy as np

from ranloom.experiments.fitting.counters.flows import SAFE_SNR
from ranloom.experiments.fitting.counters.hours import LEAST_MEASURED_LOAD, Hours, quantile_of
from ranloom.experiments.fitting.counters.siting import Sites
from ranloom.experiments.fitting.counters.spots import Spots, carriers_of
from ranloom.experiments.fitting.counters.world import Guess, World
from ranloom.network.metrics import Column, ratio
from ranloom.network.scenario import Scenario

COVERED_SHARE = 0.95
SHOWN_COVER_SHARE = 0.05  # of a cell's traffic: one that takes less is not called its cover
UMBRELLA_DB = 10.0  # a cell this much stronger covers small ones on its own band
WALLS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)


def coverage_cells(sites: Sites, spots: Spots, world: World) -> Column:
    """Return the cells that must stay on. The site table's word holds where it has one.

    Otherwise a sectored site keeps its lowest band, and so does any cell whose users the coverage
    cells of lower bands do not reach in this world.
    """
    site, frequency_ghz = sites.site, sites.frequency_ghz
    same_site = site[:, None] == site
    lowest = frequency_ghz <= np.where(same_site, frequency_ghz, np.inf).min(axis=1)
    coverage = (sites.may_sleep == 0) | (lowest & ~np.isnan(sites.azimuth_deg))
    coverage &= sites.may_sleep != 1
    for c in np.lexsort((-sites.power_dbm, frequency_ghz)):
        if np.isnan(sites.may_sleep[c]) and not coverage[c]:
            above = sites.power_dbm >= sites.power_dbm[c] + UMBRELLA_DB
            wider = (frequency_ghz < frequency_ghz[c]) | (
                above & (frequency_ghz == frequency_ghz[c])
            )
            heard = (world.snr[c] * (coverage & wider)[spots.cell[c]]).max(axis=(1, 2))
            coverage[c] = world.spots["weight"][c] @ (heard >= SAFE_SNR) < COVERED_SHARE
    return np.asarray(coverage)


def cover_shares(world: World, may_sleep: Column) -> Column:
    """Return [cell, cover]: where each cell's traffic goes with only the coverage cells on."""
    links, cells = world.attach(1.0 * ~may_sleep), len(may_sleep)
    shares = np.zeros((cells, cells))
    np.add.at(shares, (np.arange(cells)[:, None], links["server"]), world.spots["weight"])
    return shares


def most_walls(scenario: Scenario, spots: Spots, hours: Hours) -> float:
    """Return the most of a building's loss that the cells' measured efficiency leaves room for.

    Behind more, the cells of some carrier could not carry what they do even with no interference.
    """
    traffic_mbps, load = hours.busiest()
    measured_mbps = ratio(traffic_mbps, np.where(load >= LEAST_MEASURED_LOAD, load, 0))
    on_carrier = carriers_of(scenario)[:, None] == np.arange(len(scenario.carriers))
    most = WALLS[0]
    for walls in WALLS[1:]:
        best_mbps = World(scenario, spots, Guess(walls)).capacity_mbps(np.zeros_like(load))
        short = np.where(on_carrier, (measured_mbps / best_mbps)[:, None], np.nan)
        if (quantile_of(short, 0.5) > 1).any():
            break
        most = walls
    return most
