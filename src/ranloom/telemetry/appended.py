"""Files that were joined end to end: their later headers, and the titles and units around those."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.telemetry.findings import Findings, counted, listed, quoted
from ranloom.telemetry.headers import SAMPLE_ROWS, UNNAMED, VALUE_START
from ranloom.telemetry.units import key_of, split_unit, unit_named


def as_one_table(
    path: Path, frame: pl.DataFrame, units: Mapping[str, str], findings: Findings
) -> pl.DataFrame:
    """Return the rows of every part under the first header, which stated these `units`."""
    named = frame.select(name for name in frame.columns if not name.startswith(UNNAMED))
    if named.width < 2 or any(dtype != pl.String for dtype in named.dtypes):
        return frame  # a later header would have made every column text
    if not len(headers := _header_rows(named)):
        return frame
    named = _in_first_order(path, named, headers)
    around = _around(named, headers)
    _check_units(path, named, np.intersect1d(headers + 1, around), units)
    if lines := len(np.setdiff1d(around, headers)):
        findings.note(path, f"left out {counted(lines, 'line')} around later headers")
    kept = np.ones(frame.height, dtype=bool)
    kept[around] = False
    return frame.with_columns(named).filter(kept)


def _header_rows(named: pl.DataFrame) -> NDArray[np.int64]:
    """Return the rows in which half of the cells, and at least two, are headings."""
    headings = [name.lower() for name in named.columns]

    def is_heading(column: pl.Series) -> pl.Series:
        text = column.str.strip_prefix("\ufeff").str.to_lowercase()
        return text.is_in(headings).fill_null(False)

    rows = (is_heading(named[:, 0]) | is_heading(named[:, -1])).arg_true().to_numpy()
    counts = np.sum([is_heading(column).to_numpy() for column in named[rows]], axis=0)
    return np.asarray(rows[2 * counts >= max(named.width, 3)], dtype=np.int64)


def _in_first_order(path: Path, named: pl.DataFrame, headers: NDArray[np.int64]) -> pl.DataFrame:
    """Move each part's cells under the headings that its own header gives them."""
    orders: dict[tuple[str | None, ...], list[int]] = {}
    places = [list(range(named.width))]
    for row, cells in zip(headers, named[headers].rows(), strict=True):
        if cells not in orders:
            orders[cells] = _places(path, named.columns, cells, row)
        places.append(orders[cells])
    if all(order == places[0] for order in orders.values()):
        return named
    part = np.searchsorted(headers, np.arange(named.height), side="right")
    stacked = pl.concat(named.get_columns())
    return pl.DataFrame(
        stacked.gather(place[part] * named.height + np.arange(named.height)).alias(name)
        for name, place in zip(named.columns, np.transpose(places), strict=True)
    )


def _places(path: Path, names: Sequence[str], cells: Sequence[str | None], row: int) -> list[int]:
    """Return where a later header has each of the first one's columns."""
    keys, own = [key_of(name) for name in names], [key_of(cell or "") for cell in cells]
    # The second of two equal headings was numbered, and a part may lack the last columns.
    bare = (key_of(re.sub(r"_\d+$", "", name)) for name in names)
    if all(cell in ("", *spellings) for cell, *spellings in zip(own, keys, bare, strict=True)):
        return list(range(len(names)))
    if sorted(own) == sorted(set(keys)):
        return [own.index(key) for key in keys]
    other = (quoted(cell) for cell, key in zip(cells, own, strict=True) if cell and key not in keys)
    raise InputError(
        f"{path}: row {row} starts a table with other columns ({listed(other) or 'fewer'}); "
        "save each table as a file of its own, and give their folder"
    )


def _around(named: pl.DataFrame, headers: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the headers, with the rows next to them that hold no data."""
    sample = named.gather_every(named.height // SAMPLE_ROWS + 1)
    numeric = [c.name for c in sample if 3 * c.str.contains(VALUE_START).sum() > c.count()]
    if not numeric:
        return headers
    rows = np.arange(named.height)
    for name in numeric:
        values = named[name].gather(rows).str.contains(VALUE_START)
        rows = rows[~values.fill_null(False).to_numpy()]
    if numeric[0] == named.columns[0]:  # a word there starts a detail, as in `Exported,2024-01-31`
        rows = np.union1d(rows, (~named[:, 0].str.contains(VALUE_START)).arg_true().to_numpy())
    rows = np.union1d(rows, headers)
    stretch = rows - np.arange(len(rows))  # the same for neighbours
    return rows[np.isin(stretch, stretch[np.searchsorted(rows, headers)])]


def _check_units(
    path: Path, named: pl.DataFrame, rows: NDArray[np.int64], units: Mapping[str, str]
) -> None:
    for cells in named[rows]:
        name, unit = cells.name, split_unit(cells.name)[1] or units.get(cells.name)
        for cell in cells.drop_nulls().unique():
            if unit_named(cell) not in (None, unit):
                raise InputError(
                    f"{path}: column {quoted(name)} changes its unit from {unit or 'none'} to "
                    f"{quoted(cell)} in row {rows[(cells == cell).arg_true()[0]]}; save each table "
                    "as a file of its own, and give their folder"
                )
