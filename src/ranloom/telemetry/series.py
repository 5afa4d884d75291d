"""A log's columns as series, for forecasts and drift: under the file's names, in its units."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from ranloom.network.errors import InputError
from ranloom.network.metrics import METRICS
from ranloom.telemetry.clocks import Clock, clock_of
from ranloom.telemetry.columns import Meaning, heading_of, meanings, unknown_column
from ranloom.telemetry.exports.choosing import chosen_counters
from ranloom.telemetry.exports.kinds import read_tables
from ranloom.telemetry.exports.reading import Exports
from ranloom.telemetry.findings import Findings, counted, quoted
from ranloom.telemetry.flags import flag_columns
from ranloom.telemetry.ids import (
    ENTITY,
    TIME,
    codes,
    guessed_ids,
    id_columns,
    row_keys,
    with_common_ids,
)
from ranloom.telemetry.joining import repeats, report_clashes
from ranloom.telemetry.known import source_of
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.parts import FILE, placed_rows
from ranloom.telemetry.runs import usual_step_s
from ranloom.telemetry.spellings import first_spellings
from ranloom.telemetry.tables import Sheet, table_of
from ranloom.telemetry.time_columns import NoTimeColumn, find_time_columns
from ranloom.telemetry.times import read_times
from ranloom.telemetry.units import key_of

Data = str | Path | pl.DataFrame | pl.Series | Mapping[str, ArrayLike] | ArrayLike

ROW = "row"
# Where a folder has a column at several levels, the first of these is read.
LEVELS = ("cell", "cell_slice", "slice", "ue", "flow")


@dataclass(frozen=True, eq=False)
class Series:
    """The rows of one cell, UE or file, in order of time. A gap shows only in `time_s`.

    `values` is [samples, columns], with NaN for an empty cell. Sample `i` is the data row
    `rows[i]`, counted from 0, of the file `SeriesSet.files[files[i]]`.
    """

    id: str
    time_s: NDArray[np.float64]
    values: NDArray[np.float64]
    rows: NDArray[np.int64]
    files: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class SeriesSet:
    """Series with the same columns. `meanings` has each column's metric and unit, where known.

    With no time column, `clock.timed` is false, `time_s` counts samples and `period_s` is 1.
    """

    path: Path
    files: tuple[Path, ...]
    level: str
    meanings: Mapping[str, Meaning]
    series: tuple[Series, ...]
    period_s: float
    clock: Clock
    findings: tuple[str, ...]
    holidays: tuple[int, ...] = ()  # days since 1970, on the local clock

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns of `Series.values`, as the file spells them."""
        return tuple(self.meanings)

    def with_holidays(self, days: tuple[int, ...]) -> "SeriesSet":
        """Return the same series, whose calendar has these holidays."""
        if days and not self.clock.dated:
            raise InputError(f"{self.path}: has no dates, so --holidays cannot apply")
        return replace(self, holidays=days)

    def only(self, columns: Sequence[str]) -> "SeriesSet":
        """Return the same series with some of their columns."""
        places = [self.columns.index(name) for name in columns]
        series = tuple(replace(one, values=one.values[:, places]) for one in self.series)
        return replace(
            self, meanings={name: self.meanings[name] for name in columns}, series=series
        )


@dataclass(frozen=True, eq=False)
class _Table:
    sheet: Sheet
    level: str
    clock: Clock
    keys: pl.DataFrame
    meanings: Mapping[str, Meaning]


def read_series(
    data: Data,
    columns: Sequence[str] = (),
    options: ReadOptions | None = None,
    *,
    others: bool = False,
) -> SeriesSet:
    """Read a file, a folder, a frame or an array as series.

    `columns` are headings in any letter case, or our names for their metrics. With none, or after
    them with `others`, come all columns of numbers but times, ids and row numbers.
    """
    options, findings = options or ReadOptions(), Findings()
    if isinstance(data, str | Path):
        root = Path(data)
        sheets, exported = read_tables(root, options, findings)
        if exported:
            return _of_exports(*chosen_counters(root, sheets, columns, others, options, findings))
    else:
        sheets = [table_of(_frame(data), options, findings)]
        root = sheets[0].path
    tables = _chosen([_table(sheet, root, columns, options) for sheet in sheets], columns, root)
    meant: dict[str, tuple[str, Meaning]] = {}
    parts, spellings = [], first_spellings(table.meanings for table in tables)
    for index, table in enumerate(tables):
        asked = [name for wanted in columns if (name := heading_of(table.meanings, wanted))]
        rest = _measured(table) if others or not columns else []
        values = {}
        for position, name in enumerate(dict.fromkeys(asked + rest)):
            # Files may spell a column differently, but a series has one unit.
            key = str(position) if name in asked else f"/{spellings[name]}"
            first, meaning = meant.setdefault(key, (name, table.meanings[name]))
            if meaning.unit != table.meanings[name].unit:
                raise InputError(f"{root}: the files differ in the unit of {quoted(first)}")
            values[key] = table.sheet.numbers(name, needed=name in asked)
        part = table.keys.with_columns(pl.lit(index).alias(FILE), **values)
        parts.append(placed_rows(table.sheet, part))
    if not meant:
        raise InputError(f"{root}: has no column of numbers")
    clock = tables[0].clock
    frame = pl.concat(with_common_ids(parts), how="diagonal")
    series = _split(root, frame, list(meant), clock, findings)
    period_s = usual_step_s(np.concatenate([np.diff(one.time_s).round(6) for one in series]))
    return SeriesSet(
        root,
        tuple(table.sheet.path for table in tables),
        tables[0].level,
        dict(meant.values()),
        series,
        period_s or 1.0,
        clock,
        findings.sentences(root),
    )


def _of_exports(exports: Exports, meant: Mapping[str, Meaning]) -> SeriesSet:
    """A merged series is in no one file, so its rows are its own, from 0."""
    series = []
    for rows in exports.counters.partition_by("cell"):
        values, places = rows[:, 2:].to_numpy(order="c", writable=True), np.arange(rows.height)
        series.append(Series(rows["cell"][0], rows[TIME].to_numpy(), values, places, 0 * places))
    root, clock = exports.path, Clock("date", True, exports.zone)
    return SeriesSet(
        root, (root,), "cell", meant, tuple(series), exports.period_s, clock, exports.findings
    )


def _frame(data: Data) -> pl.DataFrame:
    """An array's columns are `column_0` and so on, or `value` if it has one."""
    try:
        if isinstance(data, pl.Series):
            return data.alias(data.name or "value").to_frame()
        if isinstance(data, pl.DataFrame | Mapping):
            return pl.DataFrame(data)
        array = np.asarray(data, dtype=np.float64)
        return pl.DataFrame({"value": array} if array.ndim == 1 else array)
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise InputError(f"data: is not a path, a Polars frame or an array ({error})") from error


def _table(sheet: Sheet, root: Path, columns: Sequence[str], options: ReadOptions) -> _Table:
    source = source_of(sheet.frame.columns)
    asked = set(map(key_of, columns))
    named = id_columns(sheet, options).items()
    ids = {role: names for role, names in named if asked.isdisjoint(map(key_of, names))}
    try:
        time_columns = find_time_columns(sheet, options, source.time)
        ids = ids or guessed_ids(sheet, source, time_columns)
    except NoTimeColumn:
        time_columns = []
    level, keys = row_keys(sheet, root, source, ids)
    rows = np.arange(sheet.frame.height)
    clock, time_s = Clock(), rows.astype(np.float64)
    if time_columns:
        times = read_times(sheet, time_columns, options, keys[ENTITY])
        clock, time_s = clock_of(sheet, times, options), times.time_s
    taken = [
        *time_columns,
        *flag_columns(sheet),
        *(name for names in ids.values() for name in names),
    ]
    # What is said of units concerns our metrics, and these values stay as they are.
    meant = meanings(replace(sheet, findings=Findings(strict=False)), source, taken, options)
    frame = pl.DataFrame({TIME: time_s, ENTITY: keys[ENTITY], ROW: rows})
    for name in [name for name in meant if meant[name].metric == "active"]:
        frame = frame.with_columns(active=sheet.numbers(name))
        del meant[name]
    return _Table(sheet, level, clock, frame, meant)


def _measured(table: _Table) -> list[str]:
    """Return the columns of numbers, less identifiers and those that number the rows."""
    sheet, measured = table.sheet, []
    for name, meaning in table.meanings.items():
        if not sheet.is_numeric(name) or key_of(name) == "rnti":
            continue
        values = sheet.numbers(name, needed=False).to_numpy()
        numbering = values[0] in (0, 1) and len(values) > 2 and (np.diff(values) == 1).all()
        if meaning.metric in METRICS or not (numbering or np.isnan(values).all()):
            measured.append(name)
    return measured


def _chosen(tables: list[_Table], columns: Sequence[str], root: Path) -> list[_Table]:
    """Return the tables that have the columns, of one level and with one kind of time."""
    for wanted in columns:
        having = [table for table in tables if heading_of(table.meanings, wanted)]
        if not having:
            names = list(dict.fromkeys(name for table in tables for name in _measured(table)))
            raise unknown_column(root, wanted, names)
        tables = having
    timed = [table for table in tables if table.clock.timed] or tables
    level = min((table.level for table in timed), key=LEVELS.index)
    chosen = [table for table in timed if table.level == level]
    for table in tables:
        if table not in chosen:
            why = f"the rows are not by {level}" if table in timed else "there is no time column"
            table.sheet.findings.note(table.sheet.path, f"{why}, so the file is left out")
    if len({table.clock.dated for table in chosen}) > 1:
        raise InputError(f"{root}: only some of the files have dates; read them apart")
    return chosen


def _split(
    root: Path, frame: pl.DataFrame, names: list[str], clock: Clock, findings: Findings
) -> tuple[Series, ...]:
    if frame.is_empty():
        raise InputError(f"{root}: no row is active")
    entity, time_s = codes(frame), frame[TIME].to_numpy()
    order = np.lexsort((time_s, entity) if clock.timed else (entity,))
    if clock.timed:
        order = _without_copies(root, frame.select(ENTITY, TIME, *names), order, findings)
    values = frame.select(names).to_numpy(order="c")
    rows, files = frame[ROW].to_numpy(), frame[FILE].cast(pl.Int64).to_numpy()
    edges = [0, *np.flatnonzero(np.diff(entity[order])) + 1, len(order)]
    return tuple(
        Series(
            frame[ENTITY][int(own[0])],
            time_s[own] if clock.timed else np.arange(len(own), dtype=np.float64),
            values.take(own, axis=0),
            rows[own],
            files[own],
        )
        for own in (order[first:end] for first, end in pairwise(edges))
    )


def _without_copies(
    root: Path, frame: pl.DataFrame, order: NDArray[np.intp], findings: Findings
) -> NDArray[np.intp]:
    """Rows that share a time stay apart, in the file's order, unless they are copies."""
    again = repeats(frame[TIME].to_numpy()[order], codes(frame)[order])
    shared = np.flatnonzero(again | np.roll(again, -1))
    is_first = frame[order[shared]].select(pl.struct(pl.all()).is_first_distinct()).to_series()
    copies = shared[~is_first.to_numpy()]
    if len(copies):
        findings.note(root, f"left out {counted(len(copies), 'row')} that repeat others exactly")
    clashes = int(again.sum()) - len(copies)
    report_clashes(root, clashes, len(order) - len(copies), "kept", findings)
    return np.delete(order, copies)
