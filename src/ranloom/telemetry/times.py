"""A table's times, in seconds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.telemetry.dates import DAY_S, parse_clock_s, parse_dates, past_midnight
from ranloom.telemetry.day_numbers import numbered_clock_s
from ranloom.telemetry.findings import quoted
from ranloom.telemetry.lost_times import check_digits, check_hours
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.time_columns import (
    EPOCH_S,
    SAMPLED_ROWS,
    epoch_unit,
    is_clock,
    matches,
    written_times,
)
from ranloom.telemetry.units import SECONDS, key_of, unit_named
from ranloom.telemetry.zones import in_zone

SERIAL_DAYS = (32_874, 73_051)  # 1990 to 2100, as spreadsheets count
SERIAL_1970 = 25_569
LAST_DATE_S = 2.5e11

_COMPACT = r"^(?:19|20)\d\d(?:0\d|1[0-2])[0-3]\d(?:[0-2]\d(?:[0-5]\d){0,2})?$"
# With a year of two digits, which may be at either end. As seconds, 2603130900 is in 2052.
_SHORT_YEAR = r"^[23]\d(?:0[1-9]|1[0-2])[0-3]\d[0-2]\d(?:[0-5]\d){0,2}$"


@dataclass(frozen=True, eq=False)
class Times:
    """Each row's time, NaN if it has none: since 1970 in UTC if `dated`, else from any origin."""

    columns: tuple[str, ...]
    time_s: NDArray[np.float64]
    dated: bool
    unit: str


def iso_text(time_s: float) -> str:
    """Return seconds since 1970 as ISO 8601 text."""
    moment = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=round(time_s * 1e3))
    return moment.isoformat(timespec="milliseconds" if moment.microsecond else "seconds")


def read_times(
    sheet: Sheet,
    columns: Sequence[str],
    options: ReadOptions,
    series: pl.Series | None = None,
    usual_unit: str | None = None,
) -> Times:
    """Return the times in the columns. `series` tells interleaved rows apart at a clock change."""
    column = written = written_times(sheet, columns)
    # Nanoseconds since 1970 have 19 digits, and 20240131220000000 has 17.
    if len(columns) == 1 and (sheet.is_numeric(columns[0]) or matches(column, r"^\d{18,}$")):
        column = _numbers(sheet, columns[0])
    check_hours(sheet, column)
    dated, unit = True, "date"
    has_unit = usual_unit or options.time_unit or sheet.unit(column.name)
    if not has_unit and (clock_s := _as_clock_s(column)) is not None:
        time_s, dated, unit = clock_s, False, "time of day"
    elif column.dtype.is_numeric():
        unit = _unit(sheet, column, options, usual_unit)
        time_s, dated = _counted(sheet, column, unit, options, series)
    elif column.dtype == pl.Duration:
        time_s, dated, unit = column.dt.total_microseconds() / 1e6, False, "s"
    elif is_clock(column):
        (time_s, unit), dated = parse_clock_s(column), False
    elif column.dtype in (pl.String, pl.Datetime, pl.Date):
        if column.dtype == pl.String:
            usual = sheet.date_orders.get(key_of(columns[0]))
            column = parse_dates(sheet.path, column, options.date_order, usual, sheet.findings)
        time_s = _since_1970(sheet, column, options, series)
    else:
        raise InputError(f"{sheet.path}: column {quoted(column.name)} holds no times")
    if not (near := time_s.is_between(-LAST_DATE_S, LAST_DATE_S)).all():
        time_s = time_s.set(~near.fill_null(True), None)
    if len(rows := (time_s.is_null() & written.is_not_null()).arg_true()):
        sheet.findings.doubt(
            sheet.path,
            f"{quoted(written[rows[0]])} in row {rows[0]} of column {quoted(written.name)} is not "
            "a time; correct it, or name another column with --time-column",
        )
    # Whole microseconds, so that one moment is one float however it was spelled.
    return Times(tuple(columns), time_s.to_numpy().round(6), dated, unit)


def _numbers(sheet: Sheet, name: str) -> pl.Series:
    """Return a numeric time column as floats, or as text if it spells dates like 20240131."""
    column = sheet.mixed.get(name, sheet.frame[name]).cast(pl.Float64, strict=False)
    spelled = _digits(column, _COMPACT) if sheet.unit(name) is None else None
    return column if spelled is None else spelled


def _digits(column: pl.Series, pattern: str) -> pl.Series | None:
    """Return whole numbers as text, if they all have a pattern."""
    if not matches(column.head(SAMPLED_ROWS).cast(pl.Int64, strict=False).cast(pl.String), pattern):
        return None
    whole = column.cast(pl.Int64, strict=False)
    text = whole.cast(pl.String)
    return text if (whole == column).all() and text.str.contains(pattern).all() else None


def _as_clock_s(column: pl.Series) -> pl.Series | None:
    """Return times such as 0959, 1000, 1001 as seconds, if only as times of day they are even."""
    if (clock_s := numbered_clock_s(column)) is None or _is_even(column):
        return None
    return counted_s if _is_even(counted_s := past_midnight(clock_s)) else None


def _is_even(times: pl.Series) -> bool:
    return len(np.unique(np.diff(np.unique(times.drop_nulls())).round(6))) <= 1


def _unit(sheet: Sheet, column: pl.Series, options: ReadOptions, usual: str | None) -> str:
    stated = unit_named(options.time_unit or "") or sheet.unit(column.name)
    if stated in SECONDS:
        return stated
    if _digits(column, _SHORT_YEAR) is not None:
        _doubt_date(sheet, column)
    if unit := epoch_unit(column) or usual:
        return unit
    values = np.unique(column.drop_nulls().to_numpy())
    name = quoted(column.name)
    if values.size and SERIAL_DAYS[0] < values[0] and values[-1] < SERIAL_DAYS[1]:
        if "date" not in key_of(column.name):
            sheet.findings.doubt(
                sheet.path,
                f"column {name} holds either a spreadsheet's serial dates or seconds; say which "
                "with --time-unit days or --time-unit s",
            )
        return "days"
    # Small whole numbers may count days, but 13.03 and 260313 are dates in an unknown order.
    if key_of(column.name) == "date" and ((values % 1 != 0) | (values > 10_000)).any():
        _doubt_date(sheet, column)
    step = float(np.median(np.diff(values))) if values.size > 1 else 0.0
    # Nobody samples every 250 or 1,000 seconds, but many do every 60 or 900.
    if step >= 50 and round(step / 10) % 6:
        sheet.findings.doubt(
            sheet.path,
            f"column {name} rises in steps of {step:g} and states no unit; give it with "
            "--time-unit, such as ms or s",
        )
    else:
        sheet.findings.note(sheet.path, f"column {name} states no unit, and is read as seconds")
    return "s"


def _doubt_date(sheet: Sheet, column: pl.Series) -> None:
    sheet.findings.doubt(
        sheet.path,
        f"column {quoted(column.name)} holds numbers such as {column.drop_nulls()[0]:.12g}; write "
        "them as dates with a full year, as in 2024-01-31, or say what they count with --time-unit",
    )


def _counted(
    sheet: Sheet, column: pl.Series, unit: str, options: ReadOptions, series: pl.Series | None
) -> tuple[pl.Series, bool]:
    """Return counts of a unit as seconds, and whether they are dates."""
    if unit == "days" and (column > SERIAL_DAYS[0]).any():
        # A serial date has too few digits for more than milliseconds.
        millis = ((column - SERIAL_1970) * (1e3 * DAY_S)).round().cast(pl.Int64, strict=False)
        return _since_1970(sheet, millis.cast(pl.Datetime("ms")), options, series), True
    values, seconds = column.to_numpy(), SECONDS[unit]
    exact_s = values * seconds if seconds >= 1 else values / round(1 / seconds)
    time_s = pl.Series(exact_s, nan_to_null=True)
    if dated := bool((time_s > EPOCH_S[0]).any()):
        check_digits(sheet, column.name, time_s, series)
    return time_s, dated


def _since_1970(
    sheet: Sheet, column: pl.Series, options: ReadOptions, series: pl.Series | None
) -> pl.Series:
    """Return dates as seconds since 1970, taking those with no zone to be in the user's."""
    if column.dtype == pl.Date:
        column = column.cast(pl.Datetime("us"))
    if options.time_zone and getattr(column.dtype, "time_zone", None) is None:
        column = in_zone(sheet.path, column, options.time_zone, series, sheet.findings)
    return pl.Series(column.dt.epoch("us").to_numpy() / 1e6, nan_to_null=True)
