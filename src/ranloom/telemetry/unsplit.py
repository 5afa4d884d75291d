"""Tables that came as one column: each line in quotes, or in one cell of a sheet."""

import polars as pl

from ranloom.telemetry.formats import SEPARATORS
from ranloom.telemetry.headers import SAMPLE_ROWS


def unsplit_lines(frame: pl.DataFrame) -> bytes | None:
    """Return a table's one column as delimited text, if each of its cells is a whole row."""
    filled = [column for column in frame if column.null_count() < len(column)]
    if len(filled) != 1 or filled[0].dtype != pl.String:
        return None
    heading, lines = filled[0].name, filled[0].drop_nulls()
    first = lines.head(SAMPLE_ROWS)
    if first.str.contains(r"^[-+]?[\d.]+(?:,\d+)?$").all():  # decimal commas, under `rate, Mbps`
        return None
    for separator in SEPARATORS:
        parted = first.str.contains(separator, literal=True).sum()
        if separator in heading and 2 * parted > len(first):
            return "\n".join([heading, *lines]).encode()
    return None
