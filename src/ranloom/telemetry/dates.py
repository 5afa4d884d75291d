"""Dates and times of day as people spell them."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.telemetry.findings import Findings, quoted
from ranloom.telemetry.respelling import respelled

DAY_S = 86_400

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "wet": 0, "west": 1, "cet": 1, "cest": 2}
_ZONE_HOURS |= {"eet": 2, "eest": 3, "jst": 9, "kst": 9, "aest": 10, "aedt": 11}
_ZONE_HOURS |= {"est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}

_NAME = f"(?:{'|'.join(_MONTHS)})[a-z]*"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?"
_DATE = (
    rf"{_WEEKDAY}(?P<a>\d{{1,4}}|{_NAME})[-/. ]+(?P<b>\d{{1,2}}|{_NAME})"
    r"[-/., ]+(?P<c>\d{4}|\d{1,2})"
)
_CLOCK = (
    r"(?P<hour>\d{1,2})[-:.](?P<minute>\d{1,2})(?:[-:.](?P<second>\d{1,2}(?:[.,]\d+)?))?"
    r" ?(?P<half>[ap]m)?"
)
_ZONE = r" ?(?P<zone>[a-z]{1,5})? ?(?:(?P<sign>[-+])(?P<east_h>\d\d?):?(?P<east_min>\d\d)?)?"

DATED = rf"(?i)^{_DATE}(?:[t_, ]+{_CLOCK}{_ZONE})?$"
CLOCK_ONLY = (
    r"(?i)^(?:(?P<days>\d+) days?,? )?(?P<hour>\d+):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d(?:[.,]\d+)?))? ?(?P<half>[ap]m)?(?:z| ?utc|[-+]\d\d:?\d\d)?$"
)
# In `Mar 13 05:00:00` and `13/03 05`, the hour could pass for a year.
_NO_YEAR = (
    rf"(?i)^{_WEEKDAY}(?:\d\d?[-/. ]+(?:\d\d?|\pL+)|\pL+\.?[-/ ]+\d\d?)\.?,? +"
    r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?[ a-z]*(?:[-+]\d\d:?\d\d)?$|^\d\d?[-/.]\d\d?\.? +\d\d?h?$"
)
USUAL = re.sub(r"\?P<\w+>", "?:", f"{DATED}|{CLOCK_ONLY}")


class _Parts(NamedTuple):
    """What some dates spell, with NaN for what they do not.

    `a`, `b` and `c` are a date's three fields in the order written, with a month's name as its
    number. `named` is 1 or 2 if the first or the second is such a name. `has_zone` is 1 if a zone
    is named, whether or not that tells the offset.
    """

    a: NDArray[np.float64]
    b: NDArray[np.float64]
    c: NDArray[np.float64]
    named: NDArray[np.float64]
    clock_s: NDArray[np.float64]
    offset_s: NDArray[np.float64]
    has_zone: NDArray[np.float64]


def as_usual(text: pl.Series) -> pl.Series:
    """Return dates and times of day in lower case, in a spelling of `DATED` or `CLOCK_ONLY`."""
    plain = text.str.to_lowercase()
    if len(rows := (~plain.str.contains(USUAL)).arg_true()):
        plain = plain.scatter(rows, respelled(plain.gather(rows)))
    return plain


def parse_clock_s(text: pl.Series) -> tuple[pl.Series, str]:
    """Return times with no date as seconds, counting on past each midnight, and their unit."""
    parts = as_usual(text).str.extract_groups(CLOCK_ONLY).struct.unnest()
    seconds = parts.select(_time_of_day_s()).to_series()
    if parts["days"].count():  # the time elapsed, as pandas and Python write it
        return seconds + DAY_S * parts["days"].cast(pl.Float64).fill_null(0), "s"
    return past_midnight(seconds), "time of day"


def past_midnight(seconds: pl.Series) -> pl.Series:
    """Return seconds since midnight, counted on where they start again."""
    steps = seconds.forward_fill().diff().fill_null(0)
    days = (steps < -DAY_S / 2).cast(pl.Int64) - (steps > DAY_S / 2).cast(pl.Int64)
    passed = days.cum_sum()
    return seconds + DAY_S * (passed - passed.min())


def parse_dates(
    path: Path, text: pl.Series, order: str | None, usual: str | None, findings: Findings
) -> pl.Series:
    """Return dates as datetimes, in UTC if they state an offset, and null where unreadable.

    `order` is the user's order of day and month, and `usual` the one in the folder's other files.
    """
    if order in (None, "ymd") and text.head(1).str.contains(r"^\d{4}-").all():
        layout = "%Y-%m-%dT%H:%M:%S%.f" if "T" in (text[0] or "") else "%Y-%m-%d %H:%M:%S%.f"
        if text.head(1).str.to_datetime(layout, strict=False).count():
            parsed = text.str.to_datetime(layout, time_unit="us", strict=False)
            if parsed.null_count() == text.null_count():
                return parsed
    distinct = _with_years(path, text.drop_nulls().unique(), findings)
    parts = _parts(distinct)
    order = order or _order_shown(parts) or usual or _unsettled(path, distinct, parts, findings)
    local_s = _day_number(parts, order) * DAY_S + parts.clock_s
    _check_swapped(path, text.name, parts, order, findings)
    stated = ~np.isnan(parts.offset_s)
    if (zoned := stated.any()) and not np.isnan(local_s[~stated]).all():
        findings.doubt(
            path, f"only some times in column {quoted(text.name)} state their offset from UTC"
        )
    elif not zoned and (parts.has_zone == 1).any():
        findings.note(
            path,
            f"the zone in column {quoted(text.name)} has no one offset from UTC, so its times are "
            "read as those with no zone",
        )
    exact = np.rint((local_s - np.nan_to_num(parts.offset_s)) * 1e6)
    micros = pl.Series(exact, nan_to_null=True).cast(pl.Int64)
    parsed = text.replace_strict(distinct, micros, default=None, return_dtype=pl.Int64)
    return parsed.cast(pl.Datetime("us", "UTC" if zoned else None))


def is_either_order(column: pl.Series) -> bool:
    """Say whether a column begins with dates whose day or month comes first."""
    if column.dtype != pl.String:
        return False
    return bool(column.head(3).str.contains(r"^(?:\pL+,? )?\d\d?[-/. ]+\d\d?[-/., ]+\d\d").any())


def common_order(text: pl.Series) -> str | None:
    """Return the order of day and month that all of some dates show, if they do."""
    parts = _parts(text.drop_nulls().unique())
    order = _order_shown(parts)
    return (
        order
        if order and (np.isnan(_day_number(parts, order)) == np.isnan(parts.a)).all()
        else None
    )


def states_offsets(column: pl.Series) -> bool:
    """Say whether a column is text that begins with a time and its offset from UTC."""
    if column.dtype != pl.String or not re.search(r"(?i)\d[:.]\d\d.*[-+a-z]", column[0] or ""):
        return False
    return not np.isnan(_parts(column.head(3)).offset_s[0])


def stated_offsets(path: Path, text: pl.Series, order: str | None) -> pl.DataFrame:
    """Return `time_s` and `offset_s` for each of the distinct times that state their offset."""
    distinct = text.drop_nulls().unique()
    moments = parse_dates(path, distinct, order, None, Findings(strict=False))
    offsets = {"time_s": moments.dt.epoch("s"), "offset_s": _parts(distinct).offset_s}
    return pl.DataFrame(offsets, nan_to_null=True).drop_nulls()


def _with_years(path: Path, text: pl.Series, findings: Findings) -> pl.Series:
    """Return the dates that have a year. Without one, weekdays and leap days are unknown."""
    lacking = text.str.contains(_NO_YEAR)
    if lacking.any():
        findings.doubt(
            path,
            f"dates such as {quoted(text.filter(lacking).min())} in column {quoted(text.name)} "
            "have no year; export or format them with one",
        )
    return text.filter(~lacking)


def _parts(text: pl.Series) -> _Parts:
    groups = as_usual(text).str.extract_groups(DATED).struct.unnest()
    parts = _Parts(*groups.select(_fields()).to_numpy().T)
    # In 10:00-10:15 and 10:15-10:30, what looks like an offset from UTC is a period's end.
    lengths_s = (-parts.offset_s - parts.clock_s) % DAY_S
    if len(text) and np.ptp(parts.clock_s) > 0 and np.ptp(lengths_s) == 0:
        return parts._replace(offset_s=np.full(len(text), np.nan))
    return parts


@cache
def _fields() -> list[pl.Expr]:
    """Return each of `_Parts`, from the groups of `DATED`. Folders ask for them for every file."""
    months = {name: float(number) for number, name in enumerate(_MONTHS, start=1)}
    a, b = (pl.col(p).str.head(3).replace_strict(months, default=None) for p in "ab")
    fields = (
        _number("a").fill_null(a),
        _number("b").fill_null(b),
        _number("c"),
        pl.when(a.is_not_null()).then(1.0).when(b.is_not_null()).then(2.0),
        pl.when(pl.col("hour").is_null())
        .then(0.0)
        .when(_number("hour") <= 24)
        .then(_time_of_day_s()),
        _offset_s(),
        pl.col("zone").is_not_null().cast(pl.Float64),
    )
    return [field.alias(name) for field, name in zip(fields, _Parts._fields, strict=True)]


def _number(name: str) -> pl.Expr:
    return pl.col(name).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _time_of_day_s() -> pl.Expr:
    hour, minute, second = _number("hour"), _number("minute"), _number("second").fill_null(0)
    half = pl.col("half")
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "pm"))
    return pl.when((minute < 60) & (second < 61)).then(3600 * hour + 60 * minute + second)


def _offset_s() -> pl.Expr:
    east_s = 3600 * _number("east_h") + 60 * _number("east_min").fill_null(0)
    named = pl.col("zone").replace_strict(_ZONE_HOURS, default=None, return_dtype=pl.Float64)
    signed = pl.when(pl.col("sign") == "-").then(-east_s).otherwise(east_s)
    return signed.fill_null(3600 * named)


def _day_number(parts: _Parts, order: str) -> NDArray[np.float64]:
    """Return days since 1970, or NaN. A four-digit year or a month's name overrules `order`."""
    a, b, c = parts.a, parts.b, parts.c
    year_first = (a > 31) | ((order == "ymd") & (c <= 31) & (parts.named != 1))
    month_first = ~year_first & ((parts.named == 1) | ((order == "mdy") & (parts.named != 2)))
    year, month = np.where(year_first, a, c), np.where(month_first, a, b)
    year += np.select([year < 70, year < 100], [2000, 1900])
    day = np.select([year_first, month_first], [c, b], a)
    months = np.nan_to_num(12 * (year - 1970) + month - 1).astype(np.int64).astype("datetime64[M]")
    first, after = ((months + n).astype("datetime64[D]").astype(np.int64) for n in (0, 1))
    exists = (month >= 1) & (month <= 12) & (day >= 1) & (day <= after - first)
    return np.where(exists, first + day - 1, np.nan)


def _order_shown(parts: _Parts) -> str | None:
    """Return the order that fits more dates, or else the only one that skips no day."""
    days = {order: _day_number(parts, order) for order in ("dmy", "mdy", "ymd")}
    fitting = {order: np.count_nonzero(~np.isnan(own)) for order, own in days.items()}
    distinct = {order: np.unique(own[~np.isnan(own)]) for order, own in days.items()}
    steps = {order: np.diff(own) for order, own in distinct.items()}
    # 24-03-01, 24-03-02 are days of 2024, since nobody logs one day of each year.
    daily = 2 * np.count_nonzero(steps["ymd"] == 1) > len(steps["ymd"])
    if daily and fitting["ymd"] == max(fitting.values()) and not (parts.c > 31).any():
        return "ymd"
    if fitting["dmy"] != fitting["mdy"]:
        return "dmy" if fitting["dmy"] > fitting["mdy"] else "mdy"
    if not _differ(parts).any():
        return "dmy"
    # With one time a date, 1/1, 1/2, 1/3 may as well be months as days.
    monthly = fitting["dmy"] == len(distinct["dmy"])
    unbroken = [
        order
        for order in ("dmy", "mdy")
        if (steps[order] == 1).all() or (monthly and np.isin(steps[order], range(28, 32)).all())
    ]
    return unbroken[0] if len(unbroken) == 1 else None


def _differ(parts: _Parts) -> NDArray[np.bool_]:
    """Return whether each date is one day if read day first, and another if read month first."""
    return np.abs(_day_number(parts, "dmy") - _day_number(parts, "mdy")) > 0


def _check_swapped(path: Path, name: str, parts: _Parts, order: str, findings: Findings) -> None:
    """A spreadsheet of the other order swaps the dates that it can, and leaves the rest as text."""
    days, converted = _day_number(parts, order), parts.a > 31
    left = ~converted & ~np.isnan(days)
    if not (converted.any() and left.any()) or (parts.c[converted] > 12).any():
        return
    swapped = np.where(converted, _day_number(parts._replace(b=parts.c, c=parts.b), order), days)
    dated = ~np.isnan(days)
    if not _differ(parts).any() and np.ptp(swapped[dated]) < np.ptp(days[dated]):
        findings.doubt(
            path,
            f"a spreadsheet seems to have swapped day and month in column {quoted(name)}, up to "
            "the 12th of each month; use the file as it was exported",
        )


def _unsettled(path: Path, text: pl.Series, parts: _Parts, findings: Findings) -> str:
    differ = pl.Series(_differ(parts))
    findings.doubt(
        path,
        f"dates such as {quoted(text.filter(differ).min())} in column {quoted(text.name)} read "
        "both day first and month first; say which with --date-order dmy or --date-order mdy",
    )
    return "dmy"
