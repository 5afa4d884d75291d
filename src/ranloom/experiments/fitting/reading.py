"""One run of a log, checked and split by time into what is fitted and what is held back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ranloom.experiments.fitting.demand import DAY_S, offered_mbps
from ranloom.experiments.fitting.history import DIRECTIONS, History
from ranloom.experiments.fitting.result import FITTED_SHARE
from ranloom.network.errors import InputError
from ranloom.network.metrics import Column, ratio
from ranloom.network.scenario.radio import MOST_PRBS
from ranloom.network.scenario.traffic import MOST_SLICES

if TYPE_CHECKING:
    from ranloom.telemetry.logs import Log
    from ranloom.telemetry.options import ReadOptions

LEAST_SAMPLES = 8
MOST_ROWS = 2000
MOST_RATE_MBPS = 100_000
# Beyond these, neighbouring samples are merged.
MOST_PERIODS = 20_000
MOST_VALUES = 2_000_000
LTE_FORMATS = ("scope", "lte-control-channel")


@dataclass(frozen=True, eq=False)
class Stretches:
    """Rows are UEs or, in a log with none, cells. `cell_prbs` is NaN where the log does not say.

    `start_days` is when the run began, in days from 1970, if the log has dates.
    """

    earlier: History
    later: History
    by_ue: bool
    cells: Sequence[str]
    slices: Sequence[str]
    cell_prbs: Column
    lte: bool
    start_days: float | None
    assumed: list[str]


def read_stretches(path: Path, options: "ReadOptions | None", run: int | None) -> Stretches:
    """Return a log's run, by default the one with the most rows."""
    # Polars is slow to import, and a twin built from reports does not need it.
    from ranloom.telemetry.logs import read_log
    from ranloom.telemetry.replay import Replay

    log = read_log(path, options)
    replay = Replay(log, run)
    layout, samples = replay.layout, round(replay.duration_s / log.period_s)
    by_ue = replay.profile.offers("ue.throughput_mbps") or replay.profile.offers("ue.offered_mbps")
    level, rows = ("ue", len(layout.ues)) if by_ue else ("cell", len(layout.cells))
    if not any(replay.profile.offers(f"{level}.{m}") for m in ("throughput_mbps", "offered_mbps")):
        raise InputError(f"{path}: {_no_traffic(log)}")
    _check_size(path, samples, rows, "UEs" if by_ue else "cells", len(layout.slices))
    merged = math.ceil(samples / min(MOST_PERIODS, MOST_VALUES // rows))
    reports = [replay.advance(merged * log.period_s) for _ in range(math.ceil(samples / merged))]
    split = int(FITTED_SHARE * len(reports))
    whole = History.of(reports, level)
    if not by_ue:
        # A cell with no row is still there.
        own = np.broadcast_to(np.arange(float(rows)), whole.active.shape)
        columns = {**whole.columns, "cell_index": own}
        whole = replace(whole, active=np.ones_like(whole.active), columns=columns)
    earlier, later = whole.stretch(slice(split)), whole.stretch(slice(split, None))
    for name, stretch in (("first three quarters", earlier), ("last quarter", later)):
        if np.isnan(offered_mbps(stretch)).all():
            raise InputError(f"{path}: the run's {name} has no downlink rate or volume to fit to")
    if not np.nansum(offered_mbps(earlier)) + np.nansum(offered_mbps(earlier, "ul_")):
        raise InputError(f"{path}: all traffic in the run's first three quarters is zero")
    peak_mbps = max(np.nanmax(offered_mbps(whole, way), initial=0) for way in DIRECTIONS)
    if peak_mbps > MOST_RATE_MBPS:
        raise InputError(
            f"{path}: a rate is {peak_mbps:.3g} Mbit/s, and a source has at most "
            f"{MOST_RATE_MBPS:g}; check the column's unit, or give it with --rate-unit"
        )
    cells = History.of(reports[:split], "cell", ("prb_available", "prb_used", "prb_use_percent"))
    assumed = [finding for finding in log.findings if finding.startswith("Assumed")]
    if len(log.runs) > 1:
        assumed.append(
            f"Gaps split the log into {len(log.runs)} runs. Only run {replay.run.index}, of "
            f"{replay.duration_s:g} s, is used."
        )
    return Stretches(
        earlier,
        later,
        by_ue,
        list(layout.cell_index),
        list(layout.slice_index) or ["all"],
        _cell_prbs(path, cells, len(layout.cells)),
        any(name in log.format for name in LTE_FORMATS),
        replay.run.first_s / DAY_S if log.dated else None,
        assumed,
    )


def _no_traffic(log: "Log") -> str:
    numeric = [name for name, column in log.columns.items() if column.mean is not None]
    return (
        "a fit needs the downlink rate or volume of each UE or cell; name the column with "
        f"--rate-column and its unit with --rate-unit. Columns: {', '.join(numeric[:20])}"
    )


def _check_size(path: Path, samples: int, rows: int, kind: str, slices: int) -> None:
    if samples < LEAST_SAMPLES:
        raise InputError(
            f"{path}: the run has {samples} samples in a row; a fit needs at least "
            f"{LEAST_SAMPLES}, as it holds the last quarter back"
        )
    for count, most, what in ((rows, MOST_ROWS, kind), (slices, MOST_SLICES, "slices")):
        if count > most:
            raise InputError(
                f"{path}: the run has {count} {what}, and a fit takes at most {most}; fit a part "
                "of the log, or check --id-column"
            )


def _cell_prbs(path: Path, cells: History, count: int) -> Column:
    if not cells.ids:
        return np.full(count, np.nan)
    implied = 100 * ratio(cells.mean(cells["prb_used"]), cells.mean(cells["prb_use_percent"]))
    stated = cells.mean(cells["prb_available"])
    prbs = np.where(stated > 0, stated, implied)
    if (np.rint(prbs) > MOST_PRBS).any():
        raise InputError(
            f"{path}: a cell has {np.nanmax(prbs):.0f} PRBs, and a carrier at most {MOST_PRBS}; "
            "PRB counts must be means over time, not sums"
        )
    return np.where(prbs > 0, np.maximum(np.rint(prbs), 1), np.nan)
