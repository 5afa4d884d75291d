"""Leaves out the rows and columns of a table that hold no data, and fills its merged cells."""

import re
from pathlib import Path

import polars as pl

from ranloom.telemetry.dates import CLOCK_ONLY, DATED
from ranloom.telemetry.findings import Findings, counted, quoted
from ranloom.telemetry.headers import UNNAMED, is_value
from ranloom.telemetry.options import ReadOptions, id_headings, time_headings

MOST_FOOTER_ROWS = 8

_SUMMARY = re.compile(
    r"(grand )?(totals?|sum|summe|average|avg|mean|median|min|max|std)\b.{0,12}", re.IGNORECASE
)
_TOTAL = r"(?i)^(?:(?:grand |sub)?totals?|sum|summe|gesamt)$"


def only_data(
    path: Path, frame: pl.DataFrame, options: ReadOptions, findings: Findings
) -> pl.DataFrame:
    """Return a text file's or a sheet's rows of data, each with its time and its ids."""
    frame = _without_comments(path, frame, findings)
    if frame.is_empty():
        return frame
    ids, times = id_headings(frame.columns, options), time_headings(frame.columns, options)
    frame = _without_footer(path, frame, findings)
    times |= {column.name for column in frame if _holds_times(column)}
    return _without_totals(path, _unmerged(frame, ids, times), ids | times, findings)


def without_empty(frame: pl.DataFrame) -> pl.DataFrame:
    """Return a table without its empty rows, and its empty columns that have no name."""
    empty = [c.name for c in frame if c.name.startswith(UNNAMED) and c.null_count() == len(c)]
    frame = frame.drop(empty)
    if frame.width and all(column.null_count() for column in frame):
        frame = frame.filter(pl.any_horizontal(pl.all().is_not_null()))
    return frame


def _without_comments(path: Path, frame: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """A comment starts with `#` and leaves the last column empty, unlike the row of a cell `#3`."""
    if frame.width < 2 or frame.dtypes[0] != pl.String or not frame[:, -1].null_count():
        return frame
    comments = frame[:, 0].str.contains(r"^#(?:\D|$)").fill_null(False) & frame[:, -1].is_null()
    if count := int(comments.sum()):
        findings.note(path, f"left out {counted(count, 'comment')} among the rows")
    return frame.filter(~comments) if count else frame


def _without_footer(path: Path, frame: pl.DataFrame, findings: Findings) -> pl.DataFrame:
    """Leave out the totals and remarks below the data."""
    if frame.width < 2 or frame.height < 2:
        return frame
    text = [column.name for column in frame if column.dtype == pl.String]
    tail = frame.tail(min(MOST_FOOTER_ROWS, frame.height - 1))
    filled = tail.select(pl.sum_horizontal(pl.all().is_not_null())).to_series()
    footer = 0
    for row in reversed(range(tail.height)):
        cells = [(name, tail[name][row]) for name in text if tail[name][row] is not None]
        name, cell = cells[0] if cells else ("", "")
        remark = filled[row] == 1 and bool(cell) and not is_value(cell)
        # A word that recurs in its column is a label, not the start of a totals row.
        if not (remark or _SUMMARY.fullmatch(cell)) or (frame[name] == cell).sum() > 1:
            break
        footer += 1
    if footer:
        findings.note(path, f"left out {counted(footer, 'row')} of totals or remarks at the end")
    return frame.head(frame.height - footer)


def _unmerged(frame: pl.DataFrame, ids: set[str], times: set[str]) -> pl.DataFrame:
    """A pivot table, or pandas, writes an outer time or id once for all the rows below it."""
    if not any(map(_is_sparse, frame)):
        return frame
    keys = pl.DataFrame([column for column in frame if column.name in ids | times])
    filled = keys.select(column.forward_fill() if _is_sparse(column) else column for column in keys)
    # An empty id may also mark the row of a whole cell. Such rows are told apart as they are.
    meant = any(_is_sparse(frame[name]) for name in ids) and not keys.is_duplicated().any()
    merged = keys.width > 1 and not meant and not filled.is_duplicated().any()
    return frame.with_columns(filled) if merged else frame


def _is_sparse(column: pl.Series) -> bool:
    return 3 * column.null_count() > len(column) and column[0] is not None


def _holds_times(column: pl.Series) -> bool:
    if column.dtype == pl.String:
        return any(re.match(pattern, column[0] or "") for pattern in (DATED, CLOCK_ONLY))
    return column.dtype.is_temporal()


def _without_totals(
    path: Path, frame: pl.DataFrame, keys: set[str], findings: Findings
) -> pl.DataFrame:
    """A cell named `Total` beside the others would count their traffic twice."""
    for name in [c.name for c in frame if c.dtype == pl.String and c.name in keys]:
        totals = frame[name].str.contains(_TOTAL).fill_null(False)
        if 0 < (count := int(totals.sum())) <= frame.height / 2:
            findings.note(path, f"left out {counted(count, 'row')} of totals in {quoted(name)}")
            frame = frame.filter(~totals)
    return frame
