"""KPI logs: a file or a folder as tables of our metrics, split into runs at its gaps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.telemetry.columns import RATES, is_traffic
from ranloom.telemetry.exports.kinds import read_tables
from ranloom.telemetry.exports.reading import Exports, exports_of
from ranloom.telemetry.findings import Findings, counted
from ranloom.telemetry.ids import ENTITY, TIME
from ranloom.telemetry.joining import join, steps_s, with_named_indices
from ranloom.telemetry.known import look_up, source_of
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.packets import is_capture
from ranloom.telemetry.parts import FILE, ColumnInfo, Part, read_part
from ranloom.telemetry.prbs import per_subframe, with_cell_prbs, with_whole_cells
from ranloom.telemetry.runs import GAP_PERIODS, Run, is_regular, split_runs, usual_step_s
from ranloom.telemetry.spellings import first_spellings


@dataclass(frozen=True, eq=False)
class Log:
    """What a file or a folder of KPI logs holds.

    `tables` has a frame for each level that the log has rows of, sorted by `time_s` and `entity`.
    Its other columns are `file` (an index into `files`), `cell` and `slice` where the log says
    what an entity belongs to, our metrics in our units, and unknown columns under their own names.
    Times are seconds since 1970 if `dated`. `rows` and `columns` describe the files as they are.
    """

    path: Path
    format: str
    files: tuple[Path, ...]
    rows: int
    columns: Mapping[str, ColumnInfo]
    tables: Mapping[str, pl.DataFrame]
    period_s: float
    dated: bool
    runs: tuple[Run, ...]
    findings: tuple[str, ...]

    @property
    def entities(self) -> dict[str, list[str]]:
        """The ids that have rows, by level."""
        return {
            level: rows[ENTITY].unique().sort().to_list() for level, rows in self.tables.items()
        }

    @property
    def main_run(self) -> Run:
        """The run with the most rows."""
        return max(self.runs, key=lambda run: run.rows)

    def rows_of(self, level: str, run: Run) -> pl.DataFrame:
        """Return one level's rows within a run."""
        time_s = self.tables[level][TIME]
        first = time_s.search_sorted(run.first_s, "left")
        return self.tables[level].slice(first, time_s.search_sorted(run.last_s, "right") - first)


def read_log(path: str | Path, options: ReadOptions | None = None) -> Log:
    """Read a KPI log, or a folder of them."""
    path, options, findings = Path(path), options or ReadOptions(), Findings()
    sheets, exported = read_tables(path, options, findings)
    if exported:
        return log_of(exports_of(path, sheets, options, findings), options, findings)
    parts = []
    for sheet in sheets:
        if is_capture(sheet):
            raise InputError(f"{sheet.path}: is a packet list, not a KPI log; use it as --traffic")
        parts.append(read_part(sheet, path, options))
    return assemble(path, parts, options, findings)


def log_of(exports: Exports, options: ReadOptions, findings: Findings) -> Log:
    """Return an operator's merged counters as a log of cells."""
    root, parts = exports.path, exports.parts
    whole = Part(
        root,
        ", ".join(dict.fromkeys(part.format for part in parts)),
        sum(part.rows for part in parts),
        pooled([part.columns for part in parts]),
        exports.counters.drop("time").rename({"cell": ENTITY}),
        dated=True,
        period_s=exports.period_s,
    )
    return assemble(root, [whole], options, findings)


def assemble(root: Path, parts: Sequence[Part], options: ReadOptions, findings: Findings) -> Log:
    """Return the log that these files make up."""
    timed = [part for part in parts if part.frame is not None]
    if not timed:
        raise InputError(parts[0].why_not)
    for part in parts:
        if part.frame is None:
            kpis = (look_up(name, source_of(part.columns)) for name in part.columns)
            if any(known and is_traffic(known.metric) for known in kpis):
                raise InputError(part.why_not)
            findings.note(part.path, "there is no time column, so the file is left out")
    if odd := [part for part in timed if part.dated != timed[0].dated]:
        raise InputError(
            f"{root}: only one of {timed[0].path.name} and {odd[0].path.name} has dates, so their "
            "times cannot be matched; read them apart"
        )
    by_level: dict[str, list[pl.DataFrame]] = {}
    for index, part in enumerate(timed):
        assert part.frame is not None
        numbered = part.frame.with_columns(pl.lit(index, pl.UInt32).alias(FILE))
        by_level.setdefault(part.level, []).append(numbered)
    if "ue" in by_level:
        by_level["ue"] = [with_named_indices(frame, by_level) for frame in by_level["ue"]]
    tables = {level: join(root, frames, findings) for level, frames in by_level.items()}
    steps = {level: steps_s(frame) for level, frame in tables.items()}
    period_s = _period_s(root, timed, tables, steps, findings)
    columns = pooled([part.columns for part in timed])
    headings = {column.metric: name for name, column in columns.items() if column.metric}
    for level, frame in tables.items():
        frame = per_subframe(frame, timed, steps[level], period_s)
        cell = ENTITY if level == "cell" else "cell"
        frame = with_whole_cells(root, frame, cell, headings, findings)
        tables[level] = _with_rates_and_volumes(frame, period_s)
    lte = any(part.summed_prbs for part in timed)
    tables = with_cell_prbs(root, tables, lte, options, findings)
    runs = split_runs(tables, period_s, timed[0].dated)
    _note_gaps(root, runs, steps.values(), period_s, findings)
    formats = dict.fromkeys(part.format for part in timed)
    return Log(
        root,
        ", ".join(formats),
        tuple(part.path for part in timed),
        sum(part.rows for part in timed),
        columns,
        tables,
        period_s,
        timed[0].dated,
        runs,
        findings.sentences(root),
    )


def pooled(files: Sequence[Mapping[str, ColumnInfo]]) -> dict[str, ColumnInfo]:
    """Return the columns of several files together, under their first spelling."""
    columns: dict[str, ColumnInfo] = {}
    spellings = first_spellings(files)
    for file in files:
        for own_name, new in file.items():
            name = spellings[own_name]
            old = columns.get(name) or replace(new, mean=None, missing=0, present=0)
            present, mean = old.present + new.present, new.mean if old.mean is None else old.mean
            if old.mean is not None and new.mean is not None:
                mean = old.mean + (new.mean - old.mean) * new.present / present
            columns[name] = replace(
                old, mean=mean, missing=old.missing + new.missing, present=present
            )
    return columns


def _period_s(
    root: Path,
    parts: Sequence[Part],
    tables: Mapping[str, pl.DataFrame],
    steps: Mapping[str, NDArray[np.float64]],
    findings: Findings,
) -> float:
    first, *others = steps.values()
    all_steps_s = np.concatenate([first, *others]) if others else first
    period_s = parts[0].period_s or usual_step_s(all_steps_s)
    if period_s is None:
        raise InputError(
            f"{root}: no series has two rows at different times, so it has no sampling period; "
            "check --time-column and --id-column"
        )
    if not is_regular(all_steps_s, period_s):
        findings.note(root, f"the rows come at irregular times, typically {period_s:g} s apart")
    if len(parts) > 1:
        file = pl.concat(frame[FILE] for frame in tables.values())
        by_file = pl.DataFrame({FILE: file, "step": all_steps_s}).drop_nans().group_by(FILE)
        usual = by_file.agg(pl.col("step").quantile(0.25), pl.len()).filter(pl.col("len") > 4)
        for index, own_s, _ in usual.sort(FILE).iter_rows():
            if not 2 / 3 < own_s / period_s < 3 / 2:
                findings.doubt(
                    parts[index].path,
                    f"there is a row every {own_s:g} s, but every {period_s:g} s in the rest of "
                    "the folder; read them apart",
                )
    return period_s


def _with_rates_and_volumes(frame: pl.DataFrame, period_s: float) -> pl.DataFrame:
    bytes_per_mbps = period_s * 1e6 / 8
    filled = []
    for volume, rate in RATES.items():
        for name, other, scale in (
            (volume, rate, bytes_per_mbps),
            (rate, volume, 1 / bytes_per_mbps),
        ):
            if other in frame.columns:
                own = [name] if name in frame.columns else []
                filled.append(pl.coalesce(*own, pl.col(other) * scale).alias(name))
    return frame.with_columns(filled)


def _note_gaps(
    root: Path,
    runs: Sequence[Run],
    steps: Iterable[NDArray[np.float64]],
    period_s: float,
    findings: Findings,
) -> None:
    if len(runs) > 1:
        gap_s, after = max((b.first_s - a.last_s, b.index) for a, b in pairwise(runs))
        length = f"{gap_s / 86_400:.0f} days" if gap_s > 172_800 else f"{gap_s:g} s"
        findings.note(
            root,
            f"gaps split the log into {len(runs):,} runs; the longest, of {length}, comes before "
            f"run {after}",
        )
    late = (steps_s[steps_s > 1.5 * period_s] for steps_s in steps)
    if short := sum(int((steps_s <= GAP_PERIODS * period_s).sum()) for steps_s in late):
        findings.note(root, f"one or two samples are missing in {counted(short, 'place')}")
