"""Times that a spreadsheet has cut short, by saving them as it shows them."""

import polars as pl

from ranloom.telemetry.findings import quoted
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.time_columns import matches

ROUNDED_S = 1e4  # six digits of a count since 1970


def check_hours(sheet: Sheet, column: pl.Series) -> None:
    """Doubt times such as `14:05.3`."""
    if matches(column, r"^[0-5]\d:[0-5]\d[.,]\d$"):
        _doubt(sheet, column.name, "kept only their minutes and seconds")


def check_digits(sheet: Sheet, name: str, time_s: pl.Series, series: pl.Series | None) -> None:
    """Doubt times such as `1.77339E+12`, unless each of the `series` has only one row."""
    rounded = all((part.round(3) % ROUNDED_S == 0).all() for part in (time_s.head(), time_s))
    if rounded and time_s.count() > (1 if series is None else series.n_unique()):
        _doubt(sheet, name, "been rounded to six digits")


def _doubt(sheet: Sheet, name: str, loss: str) -> None:
    sheet.findings.doubt(
        sheet.path,
        f"the times in column {quoted(name)} have {loss}, as when a spreadsheet saves them; use "
        "the file as it was exported",
    )
