"""One file of a log: whose rows it has, at which times, and with which metrics."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from ranloom.network.errors import InputError
from ranloom.network.metrics import METRICS
from ranloom.telemetry.columns import Meaning, converted, meanings
from ranloom.telemetry.findings import counted
from ranloom.telemetry.flags import flag_columns, suspect_rows
from ranloom.telemetry.ids import ENTITY, MEMBERSHIPS, TIME, guessed_ids, id_columns, row_keys
from ranloom.telemetry.known import PRB_MS, source_of
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.time_columns import NoTimeColumn, find_time_columns
from ranloom.telemetry.times import read_times

FILE = "file"
RESERVED = (TIME, ENTITY, FILE, *MEMBERSHIPS)


@dataclass(frozen=True)
class ColumnInfo:
    """A column as it is in the file: its mean is in the file's unit, over all of its rows."""

    metric: str | None
    unit: str | None
    mean: float | None
    missing: int
    present: int


@dataclass(frozen=True, eq=False)
class Part:
    """One file's rows. `frame` is None if the file has no times, and `why_not` says so."""

    path: Path
    format: str
    rows: int
    columns: Mapping[str, ColumnInfo]
    frame: pl.DataFrame | None = None
    level: str = "cell"
    dated: bool = False
    summed_prbs: tuple[str, ...] = ()
    why_not: str = ""
    period_s: float | None = None  # where the files state it


def read_part(sheet: Sheet, root: Path, options: ReadOptions) -> Part:
    """Return a table as rows of `time_s`, `entity`, its `cell` and `slice` if told, and metrics."""
    source = source_of(sheet.frame.columns)
    try:
        time_columns = find_time_columns(sheet, options, source.time)
    except NoTimeColumn as error:
        return untimed(sheet, str(error))
    ids = id_columns(sheet, options) or guessed_ids(sheet, source, time_columns)
    level, keys = row_keys(sheet, root, source, ids)
    times = read_times(sheet, time_columns, options, keys[ENTITY])
    roles = {name: Meaning(role) for role, names in ids.items() for name in names}
    roles |= dict.fromkeys(time_columns, Meaning("time", times.unit))
    roles |= dict.fromkeys(flag_columns(sheet), Meaning("suspect"))
    meant = meanings(sheet, source, roles, options)
    values = [_values(sheet, name, meant[name]) for name in meant if sheet.is_numeric(name)]
    others = [sheet.frame[name] for name in meant if not sheet.is_numeric(name)]
    for column in others:
        if meant[column.name].metric:
            sheet.numbers(column.name)  # the user named it as traffic, so its words are a doubt
    texts = [column.alias(own_name(column.name)) for column in others if column.dtype == pl.String]
    frame = pl.DataFrame({TIME: times.time_s, **keys}).with_columns(*values, *texts)
    if source.remark:
        sheet.findings.note(root, source.remark)
    roles |= meant
    return Part(
        sheet.path,
        source.name or sheet.file_type,
        sheet.frame.height,
        {name: described(sheet, name, roles[name]) for name in sheet.frame.columns},
        placed_rows(sheet, frame),
        level,
        times.dated,
        tuple(m.metric for m in meant.values() if m.metric and m.unit == PRB_MS),
    )


def untimed(sheet: Sheet, why_not: str) -> Part:
    """Return the part for a table whose rows cannot be placed in time."""
    columns = {n: described(sheet, n, Meaning(None, sheet.unit(n))) for n in sheet.frame.columns}
    return Part(sheet.path, sheet.file_type, sheet.frame.height, columns, why_not=why_not)


def described(sheet: Sheet, name: str, meaning: Meaning) -> ColumnInfo:
    """Return what a column holds. Times and ids have no mean."""
    column, mean = sheet.frame[name], None
    if sheet.is_numeric(name) and meaning.metric in (None, *METRICS):
        column = sheet.numbers(name, needed=False) if name in sheet.mixed else column
        mean = column.mean()
    mean = mean if isinstance(mean, float) and np.isfinite(mean) else None
    missing = column.null_count()
    return ColumnInfo(meaning.metric, meaning.unit, mean, missing, len(column) - missing)


def own_name(name: str) -> str:
    """Return the name for a column that is none of our metrics, whatever it is called."""
    return f"{name} (as logged)" if name in RESERVED or name in METRICS else name


def _values(sheet: Sheet, name: str, meaning: Meaning) -> pl.Series:
    values = sheet.numbers(name, needed=meaning.metric is not None)
    return converted(sheet, values, meaning) if meaning.metric else values.alias(own_name(name))


def note_unplaced(sheet: Sheet, placed: pl.Series) -> None:
    """Tell of the rows that lack a time or an id."""
    if len(rows := (~placed).arg_true()):
        sheet.findings.note(
            sheet.path,
            f"left out {counted(len(rows), 'row')} with no time or no id, first row {rows[0]}",
        )


def placed_rows(sheet: Sheet, frame: pl.DataFrame) -> pl.DataFrame:
    """Return the rows that have a time and an id, and are neither inactive nor suspect."""
    placed = frame[TIME].is_not_nan() & frame[ENTITY].is_not_null()
    if not placed.any():
        raise InputError(f"{sheet.path}: no row has a time; name its column with --time-column")
    note_unplaced(sheet, placed)
    placed &= ~suspect_rows(sheet)
    if "active" in frame.columns:
        placed &= frame["active"].ne_missing(0)
        frame = frame.drop("active")
    return frame if placed.all() else frame.filter(placed)
