"""Finds the columns that tell a table's time, and joins them if there are several."""

import re
from collections.abc import Sequence

import polars as pl

from ranloom.network.errors import InputError
from ranloom.telemetry.dates import CLOCK_ONLY, DATED, USUAL, as_usual
from ranloom.telemetry.day_numbers import numbered_clock_s
from ranloom.telemetry.findings import listed, quoted
from ranloom.telemetry.known import TIME_NAMES
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.units import SECONDS, key_of

# Counts from 1970 in this range, 1979 to 2103, are dates. Smaller ones are relative.
EPOCH_S = (3e8, 4.2e9)
SAMPLED_ROWS = 50  # that show how a column is spelled

_HOUR_NAMES = ("hour", "hr", "hourofday", "timeofday", "stunde", "hora", "heure")
_TIME_WORDS = re.compile(f"time|date|epoch|^(?:day|{'|'.join(_HOUR_NAMES)})$")
# A year and a time of day. If we cannot read the rest, the user is told, and rows are not counted.
_SOME_DATE = r"\b20\d\d\b.*\s\d\d?:\d\d"


class NoTimeColumn(InputError):
    """The table is not a log."""


def find_time_columns(sheet: Sheet, options: ReadOptions, hint: str | None = None) -> list[str]:
    """Return the column with the time, or those with the date and then the time of day."""
    frame = sheet.frame
    if options.time_column:
        chosen = sheet.column(options.time_column, "--time-column")
    else:
        by_key = sheet.by_key()
        named = [name for name in sheet.mapped if sheet.called(name) in ("time", "end_time")]
        named += [by_key[key] for key in (hint, *TIME_NAMES) if key in by_key]
        found = named or [name for name in frame.columns if _holds_dates(frame[name])]
        if not found and len(date := _numbered(sheet, "year", "month", "day")) == 3:
            return date + _numbered(sheet, "hour", "minute", "second")
        found = found or [name for name in frame.columns if matches(frame[name], _SOME_DATE)]
        if not found:
            raise NoTimeColumn(
                f"{sheet.path}: found no time column among {listed(map(quoted, frame.columns))}; "
                "name it with --time-column"
            )
        chosen = found[0]
    return _with_other_half(sheet, chosen)


def written_times(sheet: Sheet, columns: Sequence[str]) -> pl.Series:
    """Return what `find_time_columns` found as one column."""
    first, *rest = (sheet.frame[name] for name in columns)
    if not rest:
        return _clock_text(first) if is_clock(first) else first
    if key_of(sheet.called(first.name)) == "year":
        date, rest = _joined([first, *rest[:2]], "-"), rest[2:]
    else:
        date = _text(first).str.replace(r" 00:00:00[.0]*$", "")
    if len(rest) == 1 and (seconds := numbered_clock_s(rest[0])) is not None:
        rest = [seconds // 3600, seconds // 60 % 60, seconds % 60]
    if not rest:
        return date
    return date + " " + (_joined(rest, ":") if len(rest) > 1 else _clock_text(rest[0]))


def matches(column: pl.Series, pattern: str) -> bool:
    """Say whether most of a column's first cells are text with a pattern."""
    if column.dtype != pl.String:
        return False
    sample = column.head(SAMPLED_ROWS).drop_nulls()
    return 2 * sample.str.contains(pattern).sum() > len(sample)


def is_clock(column: pl.Series) -> bool:
    """Say whether a column holds times of day with no date."""
    if column.dtype == pl.Datetime:  # a workbook's time of day comes on its day zero
        return bool((column.head(SAMPLED_ROWS).dt.year() == 1899).any())
    return column.dtype == pl.Time or matches(_sample(column), CLOCK_ONLY)


def epoch_unit(column: pl.Series) -> str | None:
    """Return the unit in which a column's numbers are dates, if there is one."""
    middle = column.gather_every(max(len(column) // 1000, 1)).cast(pl.Float64).median()
    if not isinstance(middle, float):
        return None
    fits = (u for u in ("s", "ms", "us", "ns") if EPOCH_S[0] < middle * SECONDS[u] < EPOCH_S[1])
    return next(fits, None)


def _with_other_half(sheet: Sheet, chosen: str) -> list[str]:
    """Return a date with the time of day that is named so or stands beside it, or the reverse."""
    frame, place = sheet.frame, sheet.frame.get_column_index(chosen)
    timely = [n for n in frame.columns if _TIME_WORDS.search(key_of(sheet.called(n)))]
    if _is_date(frame[chosen]):
        date, others = chosen, timely + frame.columns[place + 1 : place + 2]
    else:
        beside = [n for n in frame.columns[max(place - 1, 0) : place] if not sheet.is_numeric(n)]
        dates = (n for n in timely + beside if n != chosen and _is_date(frame[n]))
        date, others = next(dates, ""), [chosen]
    if not date:
        return [chosen]
    clocks = [name for name in others if is_clock(frame[name])]
    clocks += [name for name in others if _counts_clock(sheet, name, date)]
    if not clocks:
        return [chosen]
    hourly = key_of(clocks[0]) in _HOUR_NAMES and sheet.is_numeric(clocks[0])
    return [date, clocks[0], *(_numbered(sheet, "minute", "second") if hourly else [])]


def _numbered(sheet: Sheet, *keys: str) -> list[str]:
    """Return the columns of whole numbers with these names, up to the first that is missing."""
    found, by_key = [], sheet.by_key()
    for key in keys:
        column = sheet.frame[by_key[key]] if key in by_key else None
        if column is None or not column.dtype.is_numeric() or (column % 1 != 0).any():
            break
        found.append(column.name)
    return found


def _text(column: pl.Series) -> pl.Series:
    whole = column.cast(pl.Int64, strict=False) if column.dtype.is_numeric() else column
    return whole.cast(pl.String)


def _joined(numbers: Sequence[pl.Series], mark: str) -> pl.Series:
    return pl.select(pl.concat_str(map(_text, numbers), separator=mark)).to_series()


def _clock_text(column: pl.Series) -> pl.Series:
    return column.cast(pl.String).str.replace(r"^1899-\S+ ", "")


def _sample(column: pl.Series) -> pl.Series:
    """Return a column's first cells, in a usual spelling if they may be times."""
    first = column.head(SAMPLED_ROWS)
    settled = first.dtype != pl.String or matches(first, rf"{USUAL}|^\D*\d{{0,2}}$")
    return first if settled else as_usual(first)


def _counts_clock(sheet: Sheet, name: str, date: str) -> bool:
    """Say whether numbers are times of day. On one day alone, a `time` may as well be seconds."""
    key, frame = key_of(sheet.called(name)), sheet.frame
    named = key in _HOUR_NAMES or (key == "time" and frame[date].drop_nulls().n_unique() > 1)
    return named and sheet.unit(name) in (None, "h") and numbered_clock_s(frame[name]) is not None


def _is_date(column: pl.Series) -> bool:
    """Say whether a column holds dates with no time of day."""
    if column.dtype == pl.Datetime:
        return not is_clock(column) and bool((column == column.dt.truncate("1d")).all())
    if column.dtype.is_numeric():  # respelling them would take most of a small file's time
        return matches(_text(column.head(SAMPLED_ROWS)), r"^(?:19|20)\d{6}$")
    sample = _sample(column)
    return column.dtype == pl.Date or (matches(sample, DATED) and not matches(sample, ":"))


def _holds_dates(column: pl.Series) -> bool:
    if column.dtype.is_numeric():
        return bool(_TIME_WORDS.search(key_of(column.name)) and epoch_unit(column))
    return column.dtype.is_temporal() or matches(_sample(column), DATED) or is_clock(column)
