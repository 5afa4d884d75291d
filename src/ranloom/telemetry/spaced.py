"""Text files whose columns are parted by spaces, as NumPy, gnuplot and many simulators write."""

import re
from collections import Counter
from pathlib import Path

import polars as pl

from ranloom.network.errors import InputError
from ranloom.telemetry.headers import is_value

_GAPS = (
    rb" {2,}",  # for headings of several words
    rb"(?<![-/.]\d\d)(?<![-/.]\d{4}) +| +(?! |\d\d?:\d\d)",  # but between a date and its time
    rb" +",
)
_ONE_NUMBER = re.compile(r"[-+]?\d{1,3}(?:\t\d{3})+(?:[.,]\d+)?")


def gap_of(sample: str) -> bytes | None:
    """Return the pattern of the spaces that give a line of names over as many values."""
    # A date and its time are two columns only if two headings say so.
    for gap in _GAPS if re.search(r"(?i)\b(?:date|day) +time\b", sample) else _GAPS[:-1]:
        lines = tabbed(sample.encode(), gap).decode().splitlines()
        rows = [line.split("\t") for line in lines if line and not _ONE_NUMBER.fullmatch(line)]
        widths = Counter(len(row) for row in rows if sum(map(is_value, row)) > 1)
        if 2 * widths.total() > len(rows) and any(
            len(row) == widths.most_common(1)[0][0] and not any(map(is_value, row)) for row in rows
        ):
            return gap
    return None


def tabbed(content: bytes, gap: bytes) -> bytes:
    """Return the same lines with tabs for the gaps."""
    trimmed = re.sub(rb"(?m)^ +|(?<! ) +(?=\r?$)", b"", content)
    return re.sub(gap, b"\t", re.sub(rb"(?m)^[#%] *", b"#", trimmed))


def check_full(path: Path, frame: pl.DataFrame) -> None:
    """Refuse a short row, since spaces do not show which of its cells is the empty one."""
    short = frame[:, 1].is_not_null() & frame[:, -1].is_null()
    if len(rows := (short & ~frame[:, 0].cast(pl.String).str.starts_with("#")).arg_true()):
        raise InputError(
            f"{path}: spaces part the columns, and row {rows[0]} is short of one; write NA in "
            "empty cells, or save the file as CSV"
        )
