"""A network as a plan sees it: its week, what its cells draw, and the worlds it must be safe in."""

from pathlib import Path

import numpy as np

from ranloom.experiments.fitting.counters.basis import Basis, Facts, read_basis
from ranloom.experiments.fitting.counters.covering import cover_shares
from ranloom.experiments.fitting.counters.sampling import simulated_hours
from ranloom.experiments.fitting.counters.spots import carriers_of, survey_spots
from ranloom.experiments.fitting.counters.weekly import week_of
from ranloom.experiments.fitting.counters.world import Guess, Outcome, World
from ranloom.experiments.fitting.result import FITTED_SHARE
from ranloom.network.metrics import Column
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.planning import Planning

UNEVEN = 1.0
# In TDD a packet, and then its acknowledgement, must wait for their direction's turn.
TDD_WAIT = 2.0
NOT_FITTED = (
    "The scenario was not fitted to exports, so its twin made the counters: eight weeks with no "
    "apps or events, each with other UEs, and every day alike."
)


def guesses(ranges: Planning) -> list[Guess]:
    """Return the middle of all ranges, and then the corners that strain a plan in different ways.

    Thick walls shrink cells and slow the ones left on. With thin ones, the last small cell that is
    awake draws far users to it. Either goes with a weak or a strong preference for such cells.
    """
    walls, biases_db = np.array(ranges.wall_percent) / 100, ranges.layer_bias_db
    capacities = np.array([ranges.capacity_percent, ranges.unmeasured_capacity_percent]) / 100
    middle = Guess(walls.mean(), float(np.mean(biases_db)), *capacities.mean(axis=1))
    corners = [(wall, bias_db) for wall in walls for bias_db in biases_db]
    return [middle] + [
        Guess(wall, bias_db, capacities[0, 0], capacities[1, 0], UNEVEN, seed)
        for seed, (wall, bias_db) in enumerate(corners, 1)
    ]


class Network:
    """Arrays are by cell. The first of `worlds` is the likeliest.

    A cell's *gain* is its transmit power against its usual one, and 0 while it sleeps.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.ids = scenario, scenario.cell_ids
        self.fitted = scenario.planning.history is not None
        self.basis = _basis(scenario)
        self.names = list(self.basis.facts.names.values())
        groups = [group for group in scenario.cells.values() for _ in range(group.count)]
        carriers = [scenario.carriers[group.carrier] for group in groups]
        self.carrier = carriers_of(scenario)
        self.may_sleep = np.array([group.may_sleep for group in groups])
        self.power_dbm = np.array([group.power_dbm for group in groups])
        self.idle_w = np.array([group.energy.idle_w for group in groups])
        self.saving_w = self.idle_w - [group.energy.sleep_w for group in groups]
        radiated_w = 10 ** (self.power_dbm / 10 - 3) * [one.downlink_share for one in carriers]
        self.dynamic_w = radiated_w * [group.energy.slope for group in groups]
        self.wait_ms = np.array([15 / c.scs_khz * (TDD_WAIT if c.tdd else 1) for c in carriers])

        spots, earlier = survey_spots(scenario, by_group=self.fitted), self.basis.earlier
        self.worlds = [World(scenario, spots, guess) for guess in guesses(scenario.planning)]
        for world in self.worlds:
            world.tune(earlier)
        self.covers = cover_shares(self.worlds[0], self.may_sleep)
        self.sleep_assumed = self.marks(self.basis.facts.sleep_assumed)
        self.unmetered = self.marks(self.basis.facts.unmetered)
        self.week = week_of(earlier, self.covers.argmax(axis=1))
        # A plan must know a cell's traffic, and where its users are.
        self.known = earlier.well_counted & (spots.served | ~self.week.usual_mbps.any(axis=0))
        # A fitted scenario's history is its traffic at load 1. A twin's has the load in it.
        self.level = scenario.traffic.load if self.fitted else 1.0

    def marks(self, ids: list[str]) -> Column:
        """Return whether each cell is among these."""
        return np.isin(self.ids, ids)

    def usual_gain(self, hour: int) -> Column:
        """Return the gains with no plan: some cells may sleep by themselves in this hour."""
        return np.asarray(1.0 * (self.week.asleep[hour] <= 0.5))

    def traffic_w(self, outcome: Outcome, gain: Column, dimming_saves: float = 1.0) -> Column:
        """Return the power that each cell draws for its traffic."""
        dimmed = 1 - dimming_saves * (1 - gain)
        return np.asarray(self.dynamic_w * np.minimum(outcome.load, 1) * dimmed * (gain > 0))


def _basis(scenario: Scenario) -> Basis:
    if scenario.planning.history is not None:
        return read_basis(Path(scenario.planning.history), scenario.cell_ids)
    hours = simulated_hours(scenario)
    names = {cell: cell for cell in scenario.cell_ids}
    fitted_hours = int(FITTED_SHARE * len(hours))
    return Basis(hours, Facts(names=names, fitted_hours=fitted_hours, assumed=[NOT_FITTED]))
