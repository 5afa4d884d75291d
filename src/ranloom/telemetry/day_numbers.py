"""Times of day that are written as numbers: 13, 1330, 133000, 13.30 or a spreadsheet's 0.5625."""

import polars as pl

from ranloom.telemetry.dates import DAY_S


def numbered_clock_s(column: pl.Series) -> pl.Series | None:
    """Return seconds since midnight, if every number of a column is a time of day in one form."""
    if not column.dtype.is_numeric() or not column.is_between(0, 240_000).all():
        return None
    numbers = column.cast(pl.Float64)
    if (numbers < 1).all() and _is_whole(numbers * DAY_S, 0.1):
        return (numbers * DAY_S).round()
    if (numbers <= 24).all():
        if _is_whole(numbers):  # hours from 1 to 24 are named after their ends
            return 3600 * (numbers - int(numbers.min() == 1 and numbers.max() == 24))
        if _is_whole(numbers * 4):
            return 3600 * numbers
        numbers = numbers * 100
    if not _is_whole(numbers) or (numbers < 100).all():
        return None
    digits = numbers.round() * (100 if (numbers <= 2400).all() else 1)
    minute, second = digits // 100 % 100, digits % 100
    if (minute >= 60).any() or (second >= 60).any():
        return None
    return 3600 * (digits // 10_000) + 60 * minute + second


def _is_whole(numbers: pl.Series, tolerance: float = 1e-6) -> bool:
    return bool(((numbers - numbers.round()).abs() < tolerance).all())
