"""Reads tables with a row for each flow: its measurements, and perhaps its label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.telemetry.files import table_files
from ranloom.telemetry.findings import Findings, counted, listed, quoted
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.spellings import words_of
from ranloom.telemetry.tables import Sheet, read_table
from ranloom.telemetry.units import key_of

MOST_FEATURES = 500
MOST_LABEL_CHARACTERS = 200
MOST_NAMED = 30
LEAST_COUNTED_ROWS = 10

# Matched against a heading's words. Such columns predict well in training and nowhere else.
_ROLES = {
    "an id": r"(.* )?(id|imsi|imei|rnti|ip)|flowid|unnamed|row|((row|flow) )?(index|idx|no)",
    "a time": r"(.* )?(timestamp|date|datetime|epoch)( \w+)?|(start |end )?(time|ts)( [mun]?s)?",
    "a label": r"(.* )?(label|class|category|target|app|application|service|slice)( code| type)?",
}


@dataclass(frozen=True, eq=False)
class Flows:
    """Rows in the files' order. A missing value is NaN, and a missing label is null."""

    features: list[str]
    values: NDArray[np.float64]
    labels: pl.Series
    notes: tuple[str, ...]


def read_flows(
    path: str | Path,
    label: str,
    features: Sequence[str] | None = None,
    *,
    ignore: Sequence[str] = (),
    labelled: bool = True,
    options: ReadOptions | None = None,
) -> Flows:
    """Read a file, or every table in a folder. Unless `labelled`, the label column may be absent.

    With no `features` given, they are the first file's columns that hold measurements.
    """
    path, findings = Path(path), Findings()
    values, labels, names = [], [], None
    for file in table_files(path):
        sheet = read_table(file, options, findings)
        column = sheet.column(label, "--label") if labelled else _find(sheet, label)
        if names is None:
            names = _choose(sheet, column, features, ignore)
        values.append(_values(sheet, names, column))
        labels.append(_labels(sheet, column))
    return Flows(names or [], np.concatenate(values), pl.concat(labels), findings.sentences(path))


def _find(sheet: Sheet, name: str) -> str | None:
    return sheet.column(name) if key_of(name) in map(key_of, sheet.frame.columns) else None


def _choose(
    sheet: Sheet, label: str | None, known: Sequence[str] | None, ignore: Sequence[str]
) -> list[str]:
    """Return the features' names, and note why each other column is not one."""
    ignored = {key_of(name) for name in ignore}
    for name in ignore:
        if key_of(name) not in map(key_of, known or ()):
            sheet.column(name, "--ignore")
    others = [n for n in sheet.frame.columns if n != label and key_of(n) not in ignored]
    if known is None:
        reasons = {name: _why_not(sheet, name) for name in others}
        names = [name for name in others if not reasons[name]]
    else:
        keys = set(map(key_of, known))
        reasons = {name: "not a feature" for name in others if key_of(name) not in keys}
        names = [name for name in known if key_of(name) not in ignored]
    unused = listed((f"{quoted(name)} ({why})" for name, why in reasons.items() if why), MOST_NAMED)
    if not names:
        raise InputError(f"{sheet.path}: has no column of measurements to learn from. {unused}")
    if len(names) > MOST_FEATURES:
        raise InputError(
            f"{sheet.path}: has {len(names)} features, over the limit of {MOST_FEATURES}"
        )
    if unused:
        sheet.findings.note(sheet.path, f"did not use {unused}")
    return names


def _why_not(sheet: Sheet, name: str) -> str | None:
    column = sheet.frame[name]
    if column.null_count() == len(column):
        return "empty"
    words = " ".join(words_of(name))
    for role, pattern in _ROLES.items():
        if re.fullmatch(pattern, words):
            return role
    if not sheet.is_numeric(name):
        return "not numbers"
    steps = sheet.mixed.get(name, column).cast(pl.Float64).diff().drop_nulls()
    return "a row number" if len(steps) >= LEAST_COUNTED_ROWS and (steps == 1).all() else None


def _values(sheet: Sheet, names: Sequence[str], label: str | None) -> NDArray[np.float64]:
    keys = set(map(key_of, sheet.frame.columns))
    if missing := [name for name in names if key_of(name) not in keys]:
        raise InputError(
            f"{sheet.path}: lacks {counted(len(missing), 'column')} that the classifier uses: "
            f"{listed(map(quoted, missing), MOST_NAMED)}. `services learn --ignore` gives one up."
        )
    columns = [sheet.column(name) for name in names]
    if label in columns:
        raise InputError(f"{sheet.path}: --label {quoted(label)} is one of the model's features")
    return np.column_stack([sheet.numbers(column).to_numpy() for column in columns])


def _labels(sheet: Sheet, name: str | None) -> pl.Series:
    if name is None:
        return pl.Series("label", dtype=pl.String).clear(sheet.frame.height)
    column = sheet.spelled.get(name, sheet.frame[name])
    if column.dtype.is_nested() or column.dtype == pl.Binary:
        raise InputError(f"{sheet.path}: column {quoted(name)} holds {column.dtype}, not labels")
    text = column.cast(pl.String)
    if column.dtype.is_float():
        text = text.str.strip_suffix(".0")
    if len(rows := (text.str.len_chars() > MOST_LABEL_CHARACTERS).arg_true()):
        raise InputError(
            f"{sheet.path}: the label in row {rows[0]} is over {MOST_LABEL_CHARACTERS} characters"
        )
    return text.alias("label")
