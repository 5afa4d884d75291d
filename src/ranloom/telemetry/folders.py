"""The tables in a folder, or in one file."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import polars as pl

from ranloom.network.errors import InputError
from ranloom.telemetry.batches import read_batches
from ranloom.telemetry.dates import common_order, is_either_order
from ranloom.telemetry.files import NoTable, file_type, folder_files, remedy
from ranloom.telemetry.findings import Findings, listed, quoted
from ranloom.telemetry.formats import Cells
from ranloom.telemetry.headers import NoHeader
from ranloom.telemetry.influx import is_address
from ranloom.telemetry.influx_reading import influx_sheet
from ranloom.telemetry.measurement_xml import read_groups
from ranloom.telemetry.measurements import Measurements
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet, read_table, reading, typed
from ranloom.telemetry.units import key_of
from ranloom.telemetry.workbooks import sheet_names


def read_sheets(
    root: Path,
    options: ReadOptions,
    findings: Findings,
    *,
    every_sheet: bool = False,
    joinable: Callable[[Sheet], bool] | None = None,
) -> list[Sheet]:
    """Return the tables at a path. In a folder, a file with no table in it is a finding.

    A workbook gives `every_sheet`, or its first table. All measurement XML is read as one,
    and so are many small files that are `joinable`.
    """
    if is_address(root):
        return [influx_sheet(root, options, findings)]
    paths, unread = folder_files(root)
    for path in unread:
        findings.note(path, f"nothing was read; {remedy(path)}")
    batches, paths = read_batches(paths, joinable, options, findings) if joinable else ([], paths)
    sheets, measurements = [], Measurements(root, findings)
    for path in paths:
        with _passed_over(path, root, findings):
            if file_type(path) == "xml":
                with reading(path):
                    measurements.add(read_groups(path))
            else:
                sheets += _tables(path, options, findings, every_sheet)
    sheets += batches
    sheets += [typed(root, "xml", Cells(f), options, findings) for f in measurements.frames()]
    if not sheets:
        raise InputError(f"{root}: no file holds a table. {' '.join(findings.sentences(root))}")
    headings = {entry.heading for sheet in sheets for entry in sheet.mapped.values()}
    if unused := [quoted(name) for name in options.mapped if name not in headings]:
        findings.note(root, f"no table has the mapping's {listed(unused)}")
    return _with_date_order(sheets) if len(sheets) > 1 else sheets


@contextmanager
def _passed_over(path: Path, root: Path, findings: Findings) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if path == root or (findings.strict and not isinstance(error, NoTable)):
            raise
        findings.note(path, f"no table was read ({str(error).removeprefix(f'{path}: ')})")


def _tables(path: Path, options: ReadOptions, findings: Findings, every_sheet: bool) -> list[Sheet]:
    sheets = []
    if every_sheet and file_type(path) == "xlsx" and options.sheet is None:
        with reading(path):
            names = sheet_names(path)
        for name in names:
            try:
                sheets.append(read_table(path, replace(options, sheet=name), findings))
            except (NoTable, NoHeader):
                findings.note(path, f"the sheet {quoted(name)} holds no table")
    return sheets or [read_table(path, options, findings)]


def _with_date_order(sheets: list[Sheet]) -> list[Sheet]:
    """One day's file may read either way round, where the files together do not."""
    dates = defaultdict(list)
    for column in (column for sheet in sheets for column in sheet.frame):
        if is_either_order(column):
            dates[key_of(column.name)].append(column.unique())
    orders = {key: common_order(pl.concat(texts)) for key, texts in dates.items()}
    return [replace(sheet, date_orders=orders) for sheet in sheets]
