"""Finds the header among the first rows of a sheet or a text file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ranloom.network.errors import InputError
from ranloom.telemetry.files import NoTable
from ranloom.telemetry.findings import Findings, counted
from ranloom.telemetry.known import ID_KEYS, TIME_KEYS, look_up, source_of
from ranloom.telemetry.numbers import MISSING
from ranloom.telemetry.units import key_of, unit_named

SAMPLE_ROWS = 64
MOST_DETAILS = 16
UNNAMED = "unnamed_"

Row = Sequence[str]

# A number, date or time in any spelling, as opposed to a name.
VALUE_START = r"^[-+\u2212(]?[.,]?\d"
_VALUE = re.compile(
    VALUE_START + r"[-+\d\s.,:/_'eETZ%)]*|\d{1,2}[- ]\w{3,9}[- ]\d[^;|\t]*"
    r"|-?\d[\d.,]* [kMG]?(?:Wh?|Hz|m|dBm?|B|bps|bit/s)"
)
_RULE = re.compile(r"[-=+:]*[-=]{3}[-=+:]*")  # as under the names in a database's output
_TYPE = re.compile(
    r"(?i)(?:str(?:ing)?|text|(?:var)?char|object|(?:big|small|u)?int(?:eger)?|long|float|double"
    r"|real|decimal|num(?:eric|ber)|bool(?:ean)?|date(?:time)?|time(?:stamp)?)\d*(?:[(\[].*[)\]])?"
)


class NoHeader(InputError):
    """The rows have no column names above them."""


@dataclass(frozen=True)
class Header:
    """The names of all columns, the units stated below them, and the first row of data."""

    names: list[str]
    units: dict[str, str]
    first_data_row: int


def is_value(cell: str) -> bool:
    """Say whether a cell holds a measurement, or a mark for a missing one."""
    return _VALUE.fullmatch(cell) is not None or (cell != "" and cell.lower() in MISSING)


def find_header(path: Path, rows: Sequence[Row], findings: Findings) -> Header:
    """Return the header of a table whose first rows, with their cells stripped, are given."""
    filled = [row for row in rows if any(row)]
    if not filled:
        raise NoTable(f"{path}: holds no table")
    width = Counter(len(row) for row in reversed(filled)).most_common(1)[0][0]
    names = [{cell for cell in row if cell and not is_value(cell)} for row in rows]
    has_values = [
        any(cell and cell not in own for cell in row) for row, own in zip(rows, names, strict=True)
    ]

    def data_start(index: int) -> int:
        below = rows[index + 1] if index + 1 < len(rows) else ()
        aside = _RULE.fullmatch("".join(below)) or (below and all(map(_TYPE.fullmatch, below)))
        return index + 1 + bool(aside or _is_units_row(below))

    # A title has fewer names than the header, and export details have no data right below them.
    scores = [min(len(own), width) for own in names]
    best = [index for index, score in enumerate(scores) if score == max(scores)]
    best = [i for i in best if set(has_values[data_start(i) :][:2]) == {True}] or best[:1]
    index = _above_most(rows, best)
    index = rows.index(rows[index])
    if 2 * len(names[index]) <= len(set(rows[index]) - {""}):
        raise NoHeader(f"{path}: found no row of column names in the first {SAMPLE_ROWS} rows")
    start = data_start(index)
    stated = rows[index + 1] if start > index + 1 else ()
    stacked = index and len(names[index - 1]) == len(rows[index])
    if stacked and _describes(rows[index], rows[index - 1]):
        index -= 1
    if above := sum(any(row) for row in rows[:index]):
        findings.note(path, f"left out {counted(above, 'line')} above the header")
    if _side_by_side(rows[index], rows[start:]):
        findings.doubt(path, "holds tables side by side; put one below the other")
    headings = distinct_names(_closed_up(rows[index], rows[start:]))
    units = {n: unit for n, c in zip(headings, stated, strict=False) if (unit := unit_named(c))}
    return Header(headings, units, start)


def _above_most(rows: Sequence[Row], headers: Sequence[int]) -> int:
    """Return the first of some headers, unless it heads a few details above a long table."""
    for index, below in pairwise(headers):
        same = set(map(key_of, rows[index])) == set(map(key_of, rows[below]))
        if same or below - index > min(MOST_DETAILS, len(rows) - below):
            return index
        # The later one heads more of the same rows, or is itself a row of data.
        alike = [*map(is_value, rows[index + 1])] == [*map(is_value, rows[below + 1])]
        if alike or any(map(is_value, rows[below])):
            return index
    return headers[-1]


def _describes(row: Row, above: Row) -> bool:
    """Say whether a row of names only explains the better known ones above it."""
    timed = [any(key_of(cell) in TIME_KEYS for cell in cells) for cells in (above, row)]
    return timed == [True, False] and _known(above) > _known(row)


def _side_by_side(header: Row, body: Sequence[Row]) -> bool:
    recurring = [name for name, count in Counter(header).items() if name and count > 1]
    time = next((name for name in recurring if key_of(name) in TIME_KEYS), None)
    places = [place for place, name in enumerate(header) if name == time]
    times = ({row[place] for place in places if place < len(row)} - {""} for row in body)
    return len(recurring) > 1 and any(len(own) > 1 for own in times)


def _known(row: Row) -> int:
    source = source_of(row)
    return sum(key_of(cell) in ID_KEYS or look_up(cell, source) is not None for cell in row)


def _closed_up(header: Row, body: Sequence[Row]) -> Row:
    """Someone who lines up headings with more tabs means no further columns."""
    named = [cell for cell in header if cell]
    full = all(len(row) == len(named) and all(row) for row in body if any(row))
    return named if header[0] and full else header


def _is_units_row(row: Row) -> bool:
    cells = [cell for cell in row if cell not in ("", "-")]
    if not cells or any(map(is_value, cells)):
        return False
    units = sum(bool(unit_named(cell)) or cell[0] in "([" for cell in cells)
    return 2 * units >= len(cells)


def distinct_names(row: Row) -> list[str]:
    """Return a name for each column, numbering those that have none or share one."""
    names: dict[str, None] = {}
    for number, cell in enumerate(row, start=1):
        # Polars would take a name in ^...$ or a lone * for a pattern.
        name = " ".join(cell.split()).lstrip("^*") or f"{UNNAMED}{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)
