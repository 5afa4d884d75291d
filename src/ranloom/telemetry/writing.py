"""The one writer of CSV files."""

from pathlib import Path

import polars as pl

from ranloom.network.files import replacing

# A spreadsheet runs a cell that starts like this as a formula.
_FORMULA = r"^([=+@\t\r-])"


def write_csv(frame: pl.DataFrame, path: Path, decimals: int | None = None) -> None:
    """Write a table, whole or not at all. Users' text stays text, and NaN is an empty cell."""
    texts = [c for c in frame if c.dtype in (pl.String, pl.Categorical, pl.Enum)]
    safe = frame.with_columns(map(_as_text, texts)).fill_nan(None)
    safe.columns = _as_text(pl.Series(frame.columns)).to_list()
    with replacing(path) as draft:
        safe.write_csv(draft, float_precision=decimals)


def _as_text(column: pl.Series) -> pl.Series:
    return column.cast(pl.String).str.replace(_FORMULA, "'$1")
