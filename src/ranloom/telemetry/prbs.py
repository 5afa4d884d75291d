"""Logs count PRBs in several ways. Ours are means over time, and a cell's are all that it has."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.network.metrics import METRICS, UPLINK_PREFIX
from ranloom.radio.numerology import prbs_in
from ranloom.telemetry.findings import Findings, quoted
from ranloom.telemetry.ids import TIME
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.parts import FILE, Part
from ranloom.telemetry.units import key_of, split_unit

LTE_PRBS = (15, 25, 50, 75, 100)  # TS 36.101 Table 5.6-1, from 3 MHz
USUAL_LTE_PRBS = 50
_NR_MHZ = (5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100)
USUAL_PRBS = {*LTE_PRBS, *(prbs_in(mhz, scs_khz, 3.5) for mhz in _NR_MHZ for scs_khz in (15, 30))}
STEADY_PRBS = 0.5  # the mean distance of a cell's size from its usual one


def per_subframe(
    frame: pl.DataFrame, parts: Sequence[Part], step_s: NDArray[np.float64], period_s: float
) -> pl.DataFrame:
    """Turn PRBs added up over a row's subframes into their mean."""
    names = {name for part in parts for name in part.summed_prbs if name in frame.columns}
    if not names:
        return frame
    subframes = 1e3 * np.where(step_s < 1.5 * period_s, step_s, period_s)
    file = frame[FILE].to_numpy()
    return frame.with_columns(
        frame[name] / np.where(np.array([name in p.summed_prbs for p in parts])[file], subframes, 1)
        for name in sorted(names)
    )


def with_whole_cells(
    root: Path, frame: pl.DataFrame, cell: str, headings: Mapping[str, str], findings: Findings
) -> pl.DataFrame:
    """Return rows whose `prb_available` is all of the cell's PRBs.

    That is what RRU.PrbAvailDl is in TS 28.552, but OCUDU (srsRAN) gives those that are left over.
    `cell` is the column of cells, if the frame has it. `headings` are the log's, by metric.
    """
    for prefix in ("", UPLINK_PREFIX):
        name = f"{prefix}prb_available"
        heading = headings.get(name, "")
        if name not in frame or split_unit(heading)[0] != key_of(METRICS[name].standard or ""):
            continue
        known = {own: f"{prefix}prb_{own}" for own in ("available", "used", "use_percent")}
        rows = frame.select(
            TIME,
            cell=cell if cell in frame else 0,
            **{own: metric for own, metric in known.items() if metric in frame},
        )
        if (whole := _whole_if_left_over(rows)) is not None:
            frame = frame.with_columns(whole.alias(name))
            findings.note(
                root,
                f"column {quoted(heading)} has the PRBs left over, as OCUDU counts them, so those "
                f"in use are added to give {name}",
            )
        elif rows.select(_unsteadiness("available") > STEADY_PRBS).item():
            findings.note(
                root,
                f"column {quoted(heading)} varies, yet is read as all of a cell's PRBs; if it has "
                "those left over, ignore it with --mapping and give --cell-prbs",
            )
    return frame


def _whole_if_left_over(rows: pl.DataFrame) -> pl.Series | None:
    """Return each row's whole cell, if the PRBs in use show that the `available` are the rest."""
    available, used, percent = pl.col("available"), pl.col("used"), pl.col("use_percent")
    whole, usual = pl.col("whole"), pl.col("whole").median().over("cell")
    signs = [2 * _unsteadiness("whole") < _unsteadiness("available")]
    if "used" in rows:
        # A UE's row has its own PRBs in use, and those that its whole cell has left.
        in_cell = pl.when(used.is_not_null()).then(used.sum().over(TIME, "cell"))
        rows, found = rows.with_columns(whole=available + in_cell), whole.fill_null(usual)
        # A steady load shows it by more PRBs in use than available, or by the percentage or size.
        signs.append((used > available).mean() > 0.1)
        if "use_percent" in rows:
            errors = [(percent * total - 100 * used).abs().mean() for total in (whole, available)]
            signs.append(2 * errors[0] < errors[1])
        else:
            sizes = [float(size) for size in USUAL_PRBS]
            signs.append((whole.is_in(sizes) & ~available.is_in(sizes)).mean() > 0.9)
    elif "use_percent" in rows:
        rough = pl.when(percent < 100).then(100 * available / (100 - percent))
        rows, found = rows.with_columns(whole=rough), usual
    else:
        return None
    return rows.select(found).to_series() if rows.select(pl.any_horizontal(signs)).item() else None


def _unsteadiness(name: str) -> pl.Expr:
    return (pl.col(name) - pl.col(name).median().over("cell")).abs().mean()


def with_cell_prbs(
    root: Path, tables: dict[str, pl.DataFrame], lte: bool, options: ReadOptions, findings: Findings
) -> dict[str, pl.DataFrame]:
    """Add the cells' PRBs: as the user says, or as an LTE scheduler's demands show."""
    level = next((level for level in ("cell", "ue") if level in tables), None)
    if level is None or any("prb_available" in frame.columns for frame in tables.values()):
        return tables
    prbs = options.cell_prbs
    if prbs is None and lte and "ue" in tables:
        ues = tables["ue"]
        demands = [ues[name] for name in ("prb_used", "prb_requested") if name in ues.columns]
        peak = max(np.nanmax(demand.to_numpy(), initial=0) for demand in demands)
        prbs = next((size for size in LTE_PRBS if peak < 1.04 * size), LTE_PRBS[-1])
        # A UE with a full buffer asks for the whole cell. Lighter traffic gives only a bound.
        if peak > 0.96 * prbs:
            why = "the busiest UE asks for that many"
        else:
            prbs, why = max(prbs, USUAL_LTE_PRBS), "no UE fills the cell, so the log cannot tell"
        findings.note(root, f"assumed {prbs} PRBs a cell ({why}); --cell-prbs gives the number")
    if prbs is None:
        return tables
    return tables | {level: tables[level].with_columns(prb_available=pl.lit(float(prbs)))}
