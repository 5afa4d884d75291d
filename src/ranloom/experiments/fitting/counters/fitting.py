"""Fits a scenario to the first three quarters of some exports, and tests it on the last."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ranloom.experiments.fitting.counters import covering
from ranloom.experiments.fitting.counters.assuming import ENOUGH_WEEKS, assumptions, doubts
from ranloom.experiments.fitting.counters.basis import Basis, Facts
from ranloom.experiments.fitting.counters.describing import SLICE, Values, describe
from ranloom.experiments.fitting.counters.hours import DAY_H, WEEK_H, Hours, mean_of
from ranloom.experiments.fitting.counters.power import (
    Powers,
    error_percent,
    fit_powers,
)
from ranloom.experiments.fitting.counters.reading import (
    LEAST_HOURS,
    completed,
    counted_hours,
    hour_number,
)
from ranloom.experiments.fitting.counters.result import ExportsFit
from ranloom.experiments.fitting.counters.siting import sites_of
from ranloom.experiments.fitting.counters.spots import Spots, carriers_of, survey_spots
from ranloom.experiments.fitting.counters.weekly import usual_week, week_of
from ranloom.experiments.fitting.counters.world import Guess, World
from ranloom.experiments.fitting.demand import rounded
from ranloom.experiments.fitting.result import FITTED_SHARE
from ranloom.experiments.fitting.sketch import safe_names
from ranloom.network.errors import InputError
from ranloom.network.metrics import Column
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.model import MOST_PATHS
from ranloom.network.scenario.traffic import MOST_PACKETS_PER_S
from ranloom.telemetry.exports import Exports, is_exports, read_exports
from ranloom.telemetry.options import ReadOptions

# The neighbours' load at which a cell's capacity is worked out, where no counter gives it.
USUAL_LOAD = 0.3
# Coverage cells under this share of the others' load are the UEs' last resort.
LAST_RESORT_SHARE = 0.1
USUAL_OVERHEAD_PERCENT, MOST_OVERHEAD_PERCENT = 14, 50
MOST_UES_A_CELL, PACKET_BYTES = 6, 12_000
MOST_EFFICIENCY = 20
# The plausible ends of what counters cannot show.
RANGES = {
    "growth_percent": 5,
    "capacity_percent": [90, 110],
    "unmeasured_capacity_percent": [85, 115],
    "sleep_saving_percent": [50, 120],
    "dimming_saving_percent": [50, 100],
}
SHORT_RECORD_GROWTH_PERCENT = 25
LAYER_BIAS_DB, UNCOUNTED_CAPACITY_PERCENT = [0, 20], [70, 130]


def holds_exports(path: Path, options: ReadOptions | None) -> Exports | None:
    """Return a path's exports. With no sites or meters, one file or a few hours are only a log."""
    if not is_exports(path, options):
        return None
    exports = read_exports(path, options)
    bare = exports.sites is None and exports.energy is None
    short = exports.counters.select(hour_number().n_unique()).item() < LEAST_HOURS
    return None if bare and (short or path.is_file()) else exports


def fit_exports(exports: Exports, seed: int) -> ExportsFit:
    """Return a scenario of the exports' cells, with the history that a plan needs."""
    path, counted = exports.path, counted_hours(exports)
    sites, names = sites_of(exports, counted.cells, counted.prbs), safe_names(counted.cells, "-")
    values: Values = {
        "version": 1,
        "name": path.resolve().stem[:200],
        "description": f"Fitted to {path.resolve().name}",
        "seed": seed,
        **describe(names, sites),
    }
    draft = Scenario.model_validate(values)
    spots, split = survey_spots(draft, by_group=True), _split(counted.hours)
    walls = covering.most_walls(draft, spots, counted.hours.stretch(0, split))
    usual = Guess(walls / 2)
    capacity_mbps = World(draft, spots, usual).capacity_mbps(np.full(len(names), USUAL_LOAD))
    hours = completed(counted.hours, capacity_mbps)
    earlier = hours.stretch(0, split)
    if not np.nansum(earlier.traffic_mbps):
        raise InputError(f"{path}: all traffic in the first three quarters of the time is zero")

    measured = _set_carriers(exports, values, draft, spots, counted.hours.stretch(0, split))
    may_sleep = ~covering.coverage_cells(sites, spots, World(draft, spots, usual))
    last_resort = _set_layers(values, may_sleep, earlier)
    powers = fit_powers(exports, hours, counted.modes, sites)
    _set_energy(values, draft, powers)
    shares = covering.cover_shares(World(Scenario.model_validate(values), spots, usual), may_sleep)
    usual_mbps = week_of(earlier, shares.argmax(axis=1)).usual_mbps
    _set_traffic(values, usual_mbps)
    values["planning"] = RANGES | {
        "wall_percent": [0, round(100 * walls)],
        "layer_bias_db": [0, 0] if last_resort else LAYER_BIAS_DB,
    }

    if split < ENOUGH_WEEKS * WEEK_H:
        values["planning"]["growth_percent"] = SHORT_RECORD_GROWTH_PERCENT
    if not measured.any():
        values["planning"]["capacity_percent"] = UNCOUNTED_CAPACITY_PERCENT

    takers = (shares[may_sleep] >= covering.SHOWN_COVER_SHARE).any(axis=0)
    assumed = assumptions(
        exports, counted, sites, powers, may_sleep, takers & ~measured, walls, split
    )
    facts = Facts(
        names=dict(zip(names, counted.cells, strict=True)),
        fitted_hours=split,
        assumed=assumed,
        doubts=doubts(sites, may_sleep, split),
        unmetered=np.array(names)[~powers.metered].tolist(),
        sleep_assumed=np.array(names)[~powers.saving_known].tolist(),
        power_assumed=np.array(names)[~sites.power_given].tolist(),
    )
    errors = _errors(counted.hours, split, usual_mbps)
    errors |= {"power_w": powers.errors} if powers.errors else {}
    return ExportsFit(
        scenario=Scenario.model_validate(values),
        assumed=assumed,
        errors={kpi: pair[0] for kpi, pair in errors.items()},
        baseline_error_percent={kpi: pair[1] for kpi, pair in errors.items()},
        basis=Basis(hours, facts),
        covers=_covers(counted.cells, shares, may_sleep),
    )


def _split(hours: Hours) -> int:
    """Return the row that has three quarters of the hours with any counter before it."""
    seen = np.flatnonzero(~np.isnan(np.fmax(hours.load, hours.traffic_mbps)).all(axis=1))
    return int(seen[int(FITTED_SHARE * len(seen))]) if seen.size else len(hours)


def _set_carriers(
    exports: Exports, values: Values, draft: Scenario, spots: Spots, hours: Hours
) -> Column:
    """Give each carrier the layers and overhead that suit its cells. Return the measured cells."""
    carrier, by_layers = carriers_of(draft), {}
    for layers in (2, 1, 4):
        changed = {k: c.model_copy(update={"layers": layers}) for k, c in draft.carriers.items()}
        world = World(draft.model_copy(update={"carriers": changed}), spots, Guess())
        by_layers[layers] = world.tune(hours)
    measured = ~np.isnan(by_layers[2])
    for k, (name, own) in enumerate(values["carriers"].items()):
        if not (cells := measured & (carrier == k)).any():
            continue
        efficiency = {layers: np.median(found[cells]) for layers, found in by_layers.items()}
        own["layers"] = min(efficiency, key=lambda layers: abs(np.log(efficiency[layers])))
        if not 1 / MOST_EFFICIENCY < (found := efficiency[own["layers"]]) < MOST_EFFICIENCY:
            raise InputError(
                f"{exports.path}: for their PRB use, the cells at {name} carry {found:.3g} times "
                "what such a channel can. Check the units of the data volume and the PRB use, and "
                "state them in the headings or in --mapping"
            )
        overhead = 100 - found * (100 - USUAL_OVERHEAD_PERCENT)
        own["overhead_percent"] = round(float(np.clip(overhead, 0, MOST_OVERHEAD_PERCENT)), 1)
    return np.asarray(measured)


def _set_layers(values: Values, may_sleep: Column, hours: Hours) -> bool:
    """Mark the coverage cells, and give UEs their connections. Return whether those lie idle."""
    cells = list(values["cells"].values())
    for cell, may in zip(cells, may_sleep.tolist(), strict=True):
        cell["may_sleep"] = may
    covering_carriers = {cell["carrier"] for cell in cells if not cell["may_sleep"]}
    fallback = [name for name in values["carriers"] if name in covering_carriers]
    others = [name for name in values["carriers"] if name not in covering_carriers]
    on_fallback = np.array([cell["carrier"] in fallback for cell in cells])
    load = mean_of(hours.load)[:, None]
    last_resort = mean_of(load[on_fallback]) < LAST_RESORT_SHARE * mean_of(load[~on_fallback])
    every = list(values["carriers"])
    values["connections"] = [others, fallback] if last_resort[0] else [every, fallback or every]
    return bool(last_resort[0])


def _set_energy(values: Values, draft: Scenario, powers: Powers) -> None:
    for c, cell in enumerate(values["cells"].values()):
        share = draft.carriers[cell["carrier"]].downlink_share
        radiated_w = share * 10 ** (cell["power_dbm"] / 10 - 3)
        cell["energy"] = {
            "idle_w": rounded(min(powers.idle_w[c], 1e6)),
            "slope": rounded(min(powers.dynamic_w[c] / radiated_w, 1e4)),
            "sleep_w": rounded(min(powers.idle_w[c] - powers.saving_w[c], 1e6)),
        }


def _set_traffic(values: Values, usual_mbps: Column) -> None:
    """Give the twin the average day. The week, cell by cell, stays in the history."""
    daily = usual_mbps.reshape(-1, DAY_H, usual_mbps.shape[1]).mean(axis=0).sum(axis=1)
    # A curve's points are on the hour, and a counter's mean is at the half hour.
    curve = (daily + np.roll(daily, 1)) / 2
    count = int(np.clip(MOST_PATHS / 4 / len(values["ues"]) ** 2, 1, MOST_UES_A_CELL))
    rates_mbps = usual_mbps.mean(axis=0) * curve.max() / curve.mean() / count
    most_mbps = MOST_PACKETS_PER_S * PACKET_BYTES * 8e-6
    for group, rate_mbps in zip(values["ues"].values(), rates_mbps, strict=True):
        source = {"model": "poisson", "packet_bytes": PACKET_BYTES}
        group["count"] = count
        group["downlink"] = {SLICE: source | {"rate_mbps": rounded(min(rate_mbps, most_mbps))}}
    values["traffic"] = {
        "curve": [rounded(level, 3) for level in curve / curve.max()],
        "start_hour": int(curve.argmax()),
    }


def _errors(hours: Hours, split: int, usual_mbps: Column) -> dict[str, Any]:
    """Return the errors by cell and hour of the weekly pattern, and of each cell's plain mean."""
    earlier, later = hours.stretch(0, split), hours.stretch(split)
    weeks = {
        "throughput_mbps": (usual_mbps, earlier.traffic_mbps, later.traffic_mbps),
        "prb_use_percent": (usual_week(earlier.load, earlier.of_week)[0], earlier.load, later.load),
    }
    return {
        kpi: (error_percent(week[later.of_week], actual), error_percent(mean_of(before), actual))
        for kpi, (week, before, actual) in weeks.items()
        if not np.isnan(actual).all()
    }


def _covers(cells: Sequence[str], shares: Column, may_sleep: Column) -> dict[str, dict[str, float]]:
    return {
        cells[c]: {
            cells[other]: round(100 * float(shares[c, other]), 1)
            for other in np.argsort(-shares[c], kind="stable")[:10]
            if shares[c, other] >= covering.SHOWN_COVER_SHARE and other != c
        }
        for c in np.flatnonzero(may_sleep).tolist()
    }
