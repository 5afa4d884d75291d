"""Turns a long table, with a row for each metric's name and value, into a column for each."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from ranloom.network.errors import InputError
from ranloom.telemetry import files
from ranloom.telemetry.findings import Findings, counted, quoted
from ranloom.telemetry.formats import Cells
from ranloom.telemetry.headers import UNNAMED, distinct_names
from ranloom.telemetry.mapping import entries_for
from ranloom.telemetry.options import ReadOptions, id_headings
from ranloom.telemetry.units import key_of, unit_named

SPARSEST = 20  # cells of the wide table for each row of the long one

_SUBJECTS = ("field", "metric", "counter", "kpi", "variable", "parameter", "indicator")
_NAME_KEYS = tuple(word + ending for word in _SUBJECTS for ending in ("", "name"))
_VALUE_KEYS = ("value", *(f"{word}value" for word in _SUBJECTS))
_UNIT_KEYS = ("unit", "units")
_OF_FLUX = ("result", "table", "_start", "_stop")  # InfluxDB's account of its own query
_ROW_NUMBER_KEYS = ("id", "index", "row", "rowid")


def widened(path: Path, cells: Cells, options: ReadOptions, findings: Findings) -> Cells:
    """Return a long table with a column for each metric, and any other table as it is."""
    frame, ids = cells.frame, id_headings(cells.frame.columns, options)
    spoken_for = {*ids, *entries_for(options.mapped, frame.columns)}
    free = {key_of(heading): heading for heading in frame.columns if heading not in spoken_for}
    name, value, unit = (
        next((free[key] for key in keys if key in free), "")
        for keys in (_NAME_KEYS, _VALUE_KEYS, _UNIT_KEYS)
    )
    if not (name and value) or frame[name].dtype != pl.String or frame[name].is_null().all():
        return cells
    files.most_rows(path, frame[name].n_unique())  # before each name gets a table of its own
    if nameless := frame[name].null_count():
        findings.note(path, f"left out {counted(nameless, 'row')} with no {quoted(name)}")
        frame = frame.drop_nulls(name)
    names = _spelled_alike(frame[name])
    metrics = names.unique(maintain_order=True)
    others = [c for c in frame if c.name not in (name, value, unit)]
    keys = [c for c in others if c.name in spoken_for or _places_a_value(c, names, len(metrics))]
    wide = _pivoted(path, keys, names, frame[value])
    headings = dict(zip(metrics, wide.columns[len(keys) :], strict=True))
    units = dict.fromkeys(headings.values(), cells.units[value]) if value in cells.units else {}
    if unit:
        units |= {headings[n]: u for n, u in _units(path, names, frame[unit]).items()}
    return replace(cells, frame=wide, units=cells.units | units)


def _spelled_alike(names: pl.Series) -> pl.Series:
    """Return names as they first came, where they differ only in case or in unseen characters."""
    distinct, first = names.unique(maintain_order=True), dict[str, str]()
    keys = distinct.str.replace_all(r"[\s\pC]", "").str.to_lowercase()
    meant = [first.setdefault(key, name) for key, name in zip(keys, distinct, strict=True)]
    return names.replace(distinct, meant) if len(first) < len(distinct) else names


def _places_a_value(column: pl.Series, names: pl.Series, metrics: int) -> bool:
    """Say whether a column tells when or where, and is no row number or a metric's description."""
    if names.name == "_field" and column.name in _OF_FLUX:
        return False
    if column.name.startswith(UNNAMED) or key_of(column.name) in _ROW_NUMBER_KEYS:
        return not column.is_unique().all()
    if column.dtype != pl.String or not 1 < column.n_unique() <= metrics <= len(names) / 2:
        return True
    return pl.DataFrame([column, names]).n_unique() > metrics


def _pivoted(
    path: Path, keys: list[pl.Series], names: pl.Series, values: pl.Series
) -> pl.DataFrame:
    """Polars' own pivot passes over all rows once for each name."""
    own = {f"key_{number}": column for number, column in enumerate(keys)}
    table = pl.DataFrame({"name": names, "value": values, **own}).with_row_index("place")
    table = table.with_columns(repeat=0)
    first = pl.col("place").first().over("repeat", *own)
    parts = table.select("name", "value", first=first).partition_by("name")
    if any(part["first"].n_unique() < part.height for part in parts):
        # A repeated row opens a new one, so that nothing is merged unseen.
        table = table.with_columns(repeat=pl.int_range(pl.len()).over("name", *own))
        parts = table.select("name", "value", first=first).partition_by("name")
    opens = np.zeros(len(names), bool)
    for part in parts:
        opens[part["first"].to_numpy()] = True
    rows = np.cumsum(opens) - 1
    files.check_shape(path, rows[-1] + 1, len(keys) + len(parts), SPARSEST * len(names))
    columns = [column.filter(opens) for column in keys]
    for part in parts:
        sources = np.full(rows[-1] + 1, part.height)
        sources[rows[part["first"].to_numpy()]] = np.arange(part.height)
        columns.append(part["value"].extend_constant(None, 1).gather(sources))
    headings = distinct_names([*(key.name for key in keys), *(part["name"][0] for part in parts)])
    return pl.DataFrame(dict(zip(headings, columns, strict=True)))


def _units(path: Path, names: pl.Series, spelled: pl.Series) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, text in (
        pl.DataFrame([names, spelled]).unique(maintain_order=True).drop_nulls().rows()
    ):
        unit = unit_named(str(text)) or str(text)
        if found.setdefault(name, unit) != unit:
            raise InputError(
                f"{path}: {quoted(name)} is in {quoted(found[name])} and in {quoted(unit)}; "
                "give each metric one unit"
            )
    return {name: unit for name, unit in found.items() if unit_named(unit)}
