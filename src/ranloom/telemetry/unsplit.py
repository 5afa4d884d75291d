"""Tables that came as one column: each line in quotes, or in one cell of a sheet."""

import polars as pl

from ranloom.telemetry.formats import SEPARATORS
from ranloom.telemetry.headers import SAMPLE_ROWS


def unsplit_lines(frame: pl.DataFrame) -> bytes | None:
    """Return a table's one column as delimited text, if each of its cells is a whole row."""
    if frame.width != 1 or frame.dtypes[0] != pl.String:
        return None
    heading, lines = frame.columns[0], frame.to_series().drop_nulls()
    first = lines.head(SAMPLE_ROWS)
    for separator in SEPARATORS:
        parted = first.str.contains(separator, literal=True).sum()
        if separator in heading and 2 * parted > len(first):
            return "\n".join([heading, *lines]).encode()
    return None
