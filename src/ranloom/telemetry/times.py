"""A table's times, in seconds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.telemetry.dates import DAY_S, parse_clock_s, parse_dates
from ranloom.telemetry.findings import quoted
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
    dated, unit = True, "date"
    if column.dtype.is_numeric():
        unit = _unit(sheet, column, options, usual_unit)
        time_s, dated = _counted(sheet, column, unit, options, series)
    elif column.dtype == pl.Duration:
        time_s, dated, unit = column.dt.total_microseconds() / 1e6, False, "s"
    elif is_clock(column):
        time_s, dated, unit = parse_clock_s(column), False, "time of day"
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
    compact = r"^(?:19|20)\d\d(?:0\d|1[0-2])[0-3]\d(?:[0-2]\d(?:[0-5]\d){0,2})?$"
    first = column.head(SAMPLED_ROWS).cast(pl.Int64, strict=False).cast(pl.String)
    if sheet.unit(name) is None and matches(first, compact):
        whole = column.cast(pl.Int64, strict=False)
        text = whole.cast(pl.String)
        if (whole == column).all() and text.str.contains(compact).all():
            return text
    return column


def _unit(sheet: Sheet, column: pl.Series, options: ReadOptions, usual: str | None) -> str:
    stated = unit_named(options.time_unit or "") or sheet.unit(column.name)
    if stated in SECONDS:
        return stated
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
    return time_s, bool((time_s > EPOCH_S[0]).any())


def _since_1970(
    sheet: Sheet, column: pl.Series, options: ReadOptions, series: pl.Series | None
) -> pl.Series:
    """Return dates as seconds since 1970, taking those with no zone to be in the user's."""
    if column.dtype == pl.Date:
        column = column.cast(pl.Datetime("us"))
    if options.time_zone and getattr(column.dtype, "time_zone", None) is None:
        column = in_zone(sheet.path, column, options.time_zone, series, sheet.findings)
    return pl.Series(column.dt.epoch("us").to_numpy() / 1e6, nan_to_null=True)
