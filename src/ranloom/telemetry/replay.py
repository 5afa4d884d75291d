"""One run of a log as a network that reports and obeys nothing."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import polars as pl

from ranloom.network.control import Control, Receipt
from ranloom.network.errors import InputError
from ranloom.network.feasible import Limits
from ranloom.network.layout import CellInfo, FlowInfo, Layout, SliceInfo, flow_id
from ranloom.network.metrics import METRICS, UPLINK_PREFIX
from ranloom.network.ran import Profile
from ranloom.network.report import Report
from ranloom.telemetry.files import natural_order
from ranloom.telemetry.ids import ENTITY, MEMBERSHIPS, TIME
from ranloom.telemetry.logs import Log
from ranloom.telemetry.parts import FILE
from ranloom.telemetry.runs import Run
from ranloom.telemetry.samples import INDICES, ROW, SLOT, Samples, combined, total

# A UE's row may repeat these, but they describe its cell.
CELL_WIDE = ("prb_available", "ul_prb_available", "ues")
# What UEs add up to.
ADDITIVE = frozenset(
    name
    for name, metric in METRICS.items()
    if (metric.merge == "sum" and metric.unit != "s") or metric.unit in ("B", "Mbit/s", "PRB")
) - set(CELL_WIDE)
MOST_CELL_SLICES = 100_000
ONLY_CELL = "cell"  # the id of the cell of a log that names none

Frames = dict[str, pl.DataFrame]


class Replay:
    """A `Ran` that plays back one run: by default the log's main one. Its time starts at 0."""

    def __init__(self, log: Log, run: Run | int | None = None) -> None:
        self.run = _chosen(log, run)
        self._period_s = log.period_s
        self._slots = round(self.run.duration_s / log.period_s)
        self._slot = 0
        self._asked_s = 0.0
        levels = [level for level in log.tables if level != "flow"]
        logged = {level: _on_grid(log, level, self.run) for level in levels}
        logged = {level: frame for level, frame in logged.items() if frame.height}
        if not logged:
            raise InputError(
                f"{log.path}: run {self.run.index} has no rows of cells, slices or UEs"
            )
        ids = _ids(logged)
        frames = {level: _numbered(level, frame, ids) for level, frame in logged.items()}
        frames = _with_sums(frames, ids)
        self._samples = {lv: Samples(ids[lv], frame, self._slots) for lv, frame in frames.items()}
        self.layout = _layout(ids, frames)
        metrics = {level: samples.metrics for level, samples in self._samples.items()}
        self.profile = Profile("replay", metrics, frozenset(), log.period_s)
        self._limits = Limits(self.layout, self.profile)

    @property
    def duration_s(self) -> float:
        """How long the run lasts."""
        return self.run.duration_s

    @property
    def finished(self) -> bool:
        """Whether every row has been reported. Later reports have no active row."""
        return self._slot >= self._slots

    @property
    def start(self) -> str | None:
        """When the run began, as ISO text, if the log has dates."""
        return self.run.start

    def advance(self, period_s: float) -> Report:
        """Report on the whole samples nearest to the period. The run's last report may be short."""
        if not self._period_s * (1 - 1e-6) <= period_s < math.inf:
            raise InputError(
                f"cannot advance by {period_s:g} s: the log has a row every {self._period_s:g} s"
            )
        self._asked_s += period_s
        first = self._slot
        end = max(round(self._asked_s / self._period_s), first + 1)
        self._slot = end = min(end, self._slots) if first < self._slots else end
        span_s = (end - first) * self._period_s
        samples = self._samples
        return Report(
            end * self._period_s,
            span_s,
            samples.keys(),
            lambda level: samples[level].table(first, end, span_s),
        )

    def apply(self, control: Control) -> Receipt:
        """Refuse every setting: the past cannot be changed."""
        return Receipt(self._limits.check(control))


def _chosen(log: Log, run: Run | int | None) -> Run:
    if not isinstance(run, int):
        return run or log.main_run
    if not 0 <= run < len(log.runs):
        raise InputError(f"{log.path}: has no run {run}; its runs are 0 to {len(log.runs) - 1}")
    return log.runs[run]


def _on_grid(log: Log, level: str, run: Run) -> pl.DataFrame:
    """Return a level's rows with their slots, and only the metrics that have values in the run."""
    frame = log.rows_of(level, run)
    slot = np.rint((frame[TIME].to_numpy() - run.first_s) / log.period_s).astype(np.int64)
    kept = [
        column
        for column in frame.drop(TIME, FILE, ENTITY)
        if (column.dtype.is_float() or column.name in MEMBERSHIPS)
        and column.null_count() < len(column)
    ]
    frame = pl.DataFrame([pl.Series(SLOT, slot), frame[ENTITY], *kept])
    if level in MEMBERSHIPS:
        return frame.with_columns(pl.col(ENTITY).alias(level))
    return frame


def _sorted(columns: Iterable[pl.Series]) -> list[str]:
    return sorted({name for c in columns for name in c.drop_nulls().unique()}, key=natural_order)


def _ids(frames: Frames) -> dict[str, list[str]]:
    """Return the row ids of each level."""
    ids = {role: _sorted(f[role] for f in frames.values() if role in f) for role in MEMBERSHIPS}
    ids["cell"] = ids["cell"] or [ONLY_CELL]
    ids["ue"] = _sorted(frame[ENTITY] for level, frame in frames.items() if level == "ue")
    if len(ids["cell"]) * len(ids["slice"]) <= MOST_CELL_SLICES:
        ids["cell_slice"] = [f"{cell}/{name}" for cell in ids["cell"] for name in ids["slice"]]
    return ids


def _row(column: str, ids: Sequence[str]) -> pl.Expr:
    return pl.col(column).cast(pl.Enum(ids), strict=False).to_physical().cast(pl.Int64)


def _numbered(level: str, frame: pl.DataFrame, ids: Mapping[str, list[str]]) -> pl.DataFrame:
    """Return a level's rows with numbers in place of ids, and one row for each slot and entity."""
    frame = frame.drop(INDICES, strict=False)
    indices = {f"{role}_index": _row(role, ids[role]) for role in MEMBERSHIPS if role in frame}
    if level == "ue" and "cell_index" not in indices:
        indices["cell_index"] = pl.lit(0 if len(ids["cell"]) == 1 else None, pl.Int64)
    frame = frame.with_columns(
        _row(ENTITY, ids.get(level, ())).alias(ROW), **(indices if level == "ue" else {})
    )
    frame = frame.drop(ENTITY, *MEMBERSHIPS, strict=False).drop_nulls(ROW)
    if frame.select(SLOT, ROW).n_unique() == frame.height:
        return frame
    return frame.group_by(SLOT, ROW).agg(map(combined, frame.drop(SLOT, ROW).columns))


def _with_sums(frames: Frames, ids: Mapping[str, list[str]]) -> Frames:
    """Add to cells and slices what their UEs add up to, where the log does not state it."""
    if "ue" not in frames:
        return frames
    ues, cell, slice_ = frames["ue"], pl.col("cell_index"), pl.col("slice_index")
    rows = {"cell": cell}
    if "slice_index" in ues:
        rows |= {"slice": slice_, "cell_slice": cell * len(ids["slice"]) + slice_}
    frames = {**frames, "ue": ues.drop(CELL_WIDE, strict=False)}
    for level in [level for level in rows if level in ids]:
        sums = {"ues": pl.len().cast(pl.Float64)}
        sums |= {name: total(name) for name in ues.columns if name in ADDITIVE}
        if level == "cell":
            sums |= {name: pl.col(name).max() for name in CELL_WIDE if name in ues}
        summed = ues.with_columns(rows[level].alias(ROW)).drop_nulls(ROW)
        summed = summed.group_by(SLOT, ROW).agg(**sums)
        if level in frames:
            summed = summed.drop(set(frames[level].columns) & set(sums))
            summed = frames[level].join(summed, on=(SLOT, ROW), how="full", coalesce=True)
        frames[level] = summed
    return frames


def _layout(ids: Mapping[str, list[str]], frames: Frames) -> Layout:
    prbs: dict[int, int | None] = {}
    if "cell" in frames and "prb_available" in frames["cell"]:
        most = pl.col("prb_available").max().round().cast(pl.Int64, strict=False)
        prbs = dict(frames["cell"].group_by(ROW).agg(most).iter_rows())
    flows = []
    if "ue" in frames and "slice_index" in frames["ue"]:
        uplink = any(name.startswith(UPLINK_PREFIX) for name in frames["ue"].columns)
        pairs = frames["ue"].select(ROW, "slice_index").drop_nulls().unique()
        for row, index in sorted(pairs.iter_rows()):
            ue, name = ids["ue"][row], ids["slice"][index]
            flows += [
                FlowInfo(flow_id(ue, name, up), ue, name, up) for up in sorted({False, uplink})
            ]
    return Layout(
        tuple(CellInfo(cell, prbs=prbs.get(row)) for row, cell in enumerate(ids["cell"])),
        tuple(SliceInfo(name) for name in ids["slice"]),
        tuple(ids["ue"]),
        tuple(flows),
    )
