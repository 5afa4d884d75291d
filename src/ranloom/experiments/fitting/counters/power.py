"""Each station's power from its cells' loads and sleep, fitted to its meter.

P = base + Σ cells (dynamic × load − saving × asleep + Σ modes effect × share) + a daily cycle.
The cycle stands for cooling and all else that follows the clock. What a station's own readings
cannot show comes from like cells elsewhere, or else is assumed.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.optimize import lsq_linear

from ranloom.experiments.fitting.counters.hours import DAY_H, Hours, mean_of, quantile_of
from ranloom.experiments.fitting.counters.reading import HOUR_S, hour_number
from ranloom.experiments.fitting.counters.siting import Sites
from ranloom.experiments.fitting.result import FITTED_SHARE
from ranloom.network.metrics import Column, ratio
from ranloom.telemetry.exports import Exports

LEAST_READINGS = 4
DYNAMIC, SAVING = 0, 1  # the first two of a cell's terms
# Readings count in shares of their station's mean. The priors weigh as this many readings' worth.
CELL_PRIOR, CYCLE_PRIOR = 0.002, 10.0
# A term is measured if the readings weigh this much more than its prior.
MEASURED = 10.0
LEAST_ASLEEP_READINGS = 1.5
ROBUST_ROUNDS, SMALL_ERROR = 5, 0.02
# With no meter: one transmit chain of the EARTH model, for a macro cell and for a small one.
MACRO_IDLE_W, SMALL_IDLE_W, SLOPE, LEAST_MACRO_DBM = 130.0, 56.0, 4.7, 40.0
MOST_DYNAMIC_SHARE = 0.6
# Of a cell's idle power, sleep saves this much; less where it shares baseband and cooling.
SLEEP_SAVES, SHARED_SLEEP_SAVES = 0.8, 0.6


@dataclass(frozen=True, eq=False)
class Powers:
    """Arrays by cell. `errors` has the model's and the mean's error on later readings, in %."""

    idle_w: Column
    dynamic_w: Column
    saving_w: Column
    metered: Column
    saving_known: Column
    errors: tuple[float, float] | None


@dataclass(frozen=True, eq=False)
class _Station:
    """`terms` is [reading, term]: 1, the cycle, then each cell's. `split` readings are fitted."""

    cells: Column
    terms: Column
    power_w: Column
    split: int

    @property
    def scale_w(self) -> float:
        return float(self.power_w[: self.split].mean())

    def solve(self, prior_w: Column) -> tuple[Column, Column]:
        """Return the watts of each term, and whether the readings settle it. Priors are by cell."""
        terms, target = self.terms[: self.split], self.power_w[: self.split] / self.scale_w
        shared = terms.shape[1] - prior_w.size
        prior = np.r_[np.zeros(shared), prior_w.ravel() / self.scale_w]
        pull = np.r_[1e-9, np.full(shared - 1, CYCLE_PRIOR), np.full(prior_w.size, CELL_PRIOR)]
        signed = np.arange(prior_w.shape[1]) > SAVING
        low = np.r_[
            0, np.full(shared - 1, -np.inf), np.tile(np.where(signed, -np.inf, 0), len(prior_w))
        ]
        weights = np.ones(len(target))
        for _ in range(ROBUST_ROUNDS):
            normal = (terms.T * weights) @ terms + np.diag(pull)
            root = np.linalg.cholesky(normal)
            aim = np.linalg.solve(root, (terms.T * weights) @ target + pull * prior)
            found = lsq_linear(root.T, aim, (low, np.inf), method="bvls").x
            weights = SMALL_ERROR / np.maximum(np.abs(target - terms @ found), SMALL_ERROR)
        settled = np.diag(np.linalg.inv(normal)) * pull * MEASURED < 1
        # Cells that sleep together settle only the sum of their savings. That will do.
        savings = slice(shared + SAVING, None, prior_w.shape[1])
        settled[savings] = terms[:, savings].var(axis=0) * len(terms) >= LEAST_ASLEEP_READINGS
        return found * self.scale_w, settled


def fit_powers(exports: Exports, hours: Hours, modes: Mapping[str, Column], sites: Sites) -> Powers:
    """Fit the first three quarters of each station's readings, and test on the rest."""
    gaps = np.isnan(hours.load)
    load = np.where(gaps, np.nan_to_num(mean_of(hours.load)), hours.load)
    terms = np.nan_to_num(np.stack([load, -hours.asleep, gaps, *modes.values()], axis=2))
    stations = _stations(exports, hours, terms, sites)
    kinds = np.char.add(sites.kind, np.where(sites.kind == "", sites.frequency_ghz.astype(str), ""))
    sharing = (sites.station[:, None] == sites.station).sum(axis=1)
    saves = np.where(sharing > 1, SHARED_SLEEP_SAVES, SLEEP_SAVES)

    idle_w = np.where(sites.power_dbm >= LEAST_MACRO_DBM, MACRO_IDLE_W, SMALL_IDLE_W)
    metered = np.zeros(len(kinds), bool)
    for station in stations:
        idle_w[station.cells], metered[station.cells] = station.scale_w / len(station.cells), True
    watts, known = np.zeros(terms.shape[1:]), np.zeros(terms.shape[1:], bool)
    predicted_w: list[Column] = []
    # The second round has the first one's measured cells as its prior.
    for _ in range(2):
        idle_w = np.where(metered, idle_w, _like(idle_w, metered, kinds, idle_w))
        assumed_w = np.zeros_like(watts)
        radiated_w = 10 ** (sites.power_dbm / 10 - 3)
        assumed_w[:, DYNAMIC] = np.minimum(SLOPE * radiated_w, MOST_DYNAMIC_SHARE * idle_w)
        assumed_w[:, SAVING] = saves * idle_w
        for term in range(watts.shape[1]):
            watts[:, term] = _like(watts[:, term], known[:, term], kinds, assumed_w[:, term])
        predicted_w = []
        for station in stations:
            cells = station.cells
            found, settled = station.solve(watts[cells])
            own = slice(-watts[cells].size, None)
            watts[cells], known[cells] = (v[own].reshape(len(cells), -1) for v in (found, settled))
            idle_w[cells] = found[0] / len(cells)
            predicted_w.append(station.terms[station.split :] @ found)

    saving_known = np.isin(kinds, kinds[known[:, SAVING]])
    saving_w = np.where(saving_known, watts[:, SAVING], saves * idle_w)
    for station in stations:
        idle_w[station.cells] = _shared_out(idle_w[station.cells].sum(), saving_w[station.cells])
    stated = ~np.isnan(sites.optional["sleep_w"]) & ~known[:, SAVING]
    saving_w = np.clip(np.where(stated, idle_w - sites.optional["sleep_w"], saving_w), 0, idle_w)
    errors = _errors(stations, predicted_w)
    return Powers(idle_w, watts[:, DYNAMIC], saving_w, metered, saving_known | stated, errors)


def _stations(exports: Exports, hours: Hours, terms: Column, sites: Sites) -> list[_Station]:
    if exports.energy is None:
        return []
    span_h = max(round((exports.energy_period_s or 0) / HOUR_S), 1)
    readings = (
        exports.energy.filter(pl.col("power_w") > 0)
        .group_by("station", row=hour_number() - hours.first_h)
        .agg(pl.col("power_w").mean())
        .filter(pl.col("row").is_between(0, len(hours) - span_h))
        .sort("station", "row")
    )
    turn = 2 * np.pi * (hours.of_week % DAY_H) / DAY_H
    cycle = np.stack(
        [np.ones_like(turn), *(f(n * turn) for n in (1, 2) for f in (np.sin, np.cos))], 1
    )
    stations = []
    for (name,), own in readings.group_by("station", maintain_order=True):
        cells, rows = np.flatnonzero(sites.station == name), own["row"].to_numpy()
        if cells.size and len(rows) >= LEAST_READINGS:
            hourly = np.hstack([cycle, terms[:, cells].reshape(len(hours), -1)])
            sums = np.cumsum(np.vstack([0 * hourly[0], hourly]), axis=0)
            means = (sums[rows + span_h] - sums[rows]) / span_h
            split = int(FITTED_SHARE * len(rows))
            stations.append(_Station(cells, means, own["power_w"].to_numpy(), split))
    return stations


def _like(values: Column, known: Column, kinds: Column, otherwise: Column) -> Column:
    """Return for each cell the median of the known values of its kind."""
    names, kind = np.unique(kinds, return_inverse=True)
    member = known[:, None] & (kind[:, None] == np.arange(len(names)))
    usual = quantile_of(np.where(member, values[:, None], np.nan), 0.5)[kind]
    return np.where(np.isnan(usual), otherwise, usual)


def _shared_out(base_w: float, saving_w: Column) -> Column:
    """Return idle powers that add up to a station's, each with room for what its sleep saves."""
    if (spare_w := base_w - saving_w.sum()) < 0:
        return np.asarray(saving_w * base_w / saving_w.sum())
    return np.asarray(saving_w + spare_w / len(saving_w))


def _errors(stations: list[_Station], predicted_w: list[Column]) -> tuple[float, float] | None:
    if not stations:
        return None
    later_w = np.concatenate([station.power_w[station.split :] for station in stations])
    means_w = np.repeat([station.scale_w for station in stations], list(map(len, predicted_w)))
    return error_percent(np.concatenate(predicted_w), later_w), error_percent(means_w, later_w)


def error_percent(predicted: Column, actual: Column) -> float:
    """Return the summed absolute error over the summed actual values, where those are known."""
    missed = np.abs(predicted - actual)
    return float(np.nan_to_num(100 * ratio(np.nansum(missed), np.nansum(actual + 0 * missed))))
