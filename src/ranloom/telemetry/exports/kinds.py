"""Which table is which, by its columns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from ranloom.network.errors import InputError
from ranloom.telemetry.exports.sites import site_columns
from ranloom.telemetry.files import file_type, table_files
from ranloom.telemetry.findings import Findings
from ranloom.telemetry.folders import read_sheets
from ranloom.telemetry.ids import id_candidates, id_columns
from ranloom.telemetry.known import look_up, source_of
from ranloom.telemetry.measurements import CELL, OBJECT, STATION
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.time_columns import NoTimeColumn, find_time_columns
from ranloom.telemetry.times import read_times

SHORTEST_PERIOD_S = 60
PEEKED_ROWS = 5000
PEEKED_FILES = 10


def level_of(sheet: Sheet, options: ReadOptions) -> str | None:
    """Return whose rows a table has: `cell`, `station`, `object`, `ue`, `flow` or `slice`."""
    if sheet.file_type == "xml" and OBJECT in sheet.frame:
        return OBJECT
    ids = id_candidates(sheet, options)
    if source_of(sheet.frame.columns).per_ue:
        return "ue"
    if finer := [level for level in ("flow", "ue", "slice") if ids[level]]:
        return finer[0]
    named = options.id_column and any(map(sheet.find, options.id_column.split(",")))
    return CELL if ids["cell"] or (named and not ids["site"]) else STATION if ids["site"] else None


def counter_times(sheet: Sheet, options: ReadOptions) -> list[str]:
    """Return a table's time columns. The date when a site was built is not one."""
    if options.time_column and not sheet.find(options.time_column):
        options = replace(options, time_column=None)
    try:
        columns = find_time_columns(sheet, options, source_of(sheet.frame.columns).time)
    except NoTimeColumn:
        return []
    return [] if _lists_sites(sheet, options) else columns


def _lists_sites(sheet: Sheet, options: ReadOptions) -> bool:
    fields, source = site_columns(sheet), source_of(sheet.frame.columns)
    others = (name for name in sheet.frame.columns if name not in fields.values())
    if not fields or any(look_up(sheet.called(name), source) for name in others):
        return False
    ids = id_candidates(sheet, options)
    rows, names = sheet.frame.head(PEEKED_ROWS).unique(), ids["site"] + ids["cell"]
    few_each = bool(names) and 2 * rows.select(names).n_unique() > rows.height
    return few_each and fields.keys() != {"tx_power_dbm"}


def _holds_counters(sheet: Sheet, options: ReadOptions) -> bool:
    """Say whether a table has dated rows of cells or stations, a minute or more apart."""
    if level_of(sheet, options) not in (CELL, STATION) or not counter_times(sheet, options):
        return False
    top = replace(sheet.head(PEEKED_ROWS), findings=Findings(strict=False))
    times = read_times(top, counter_times(sheet, options), options)
    names = id_columns(top, replace(options, id_column=None)).get("cell")
    ids = top.frame.select(names).hash_rows().to_numpy() if names else 0 * times.time_s
    order = np.lexsort((times.time_s, ids))
    steps_s = np.diff(times.time_s[order])[np.diff(ids[order]) == 0]
    steps_s = steps_s[steps_s > 0]
    return times.dated and (not steps_s.size or bool(np.median(steps_s) >= SHORTEST_PERIOD_S))


def read_exported(root: Path, options: ReadOptions, findings: Findings) -> list[Sheet]:
    """Return the tables at a path that is taken for exports."""
    counters = partial(_holds_counters, options=options)
    return read_sheets(root, options, findings, every_sheet=True, joinable=counters)


def read_tables(root: Path, options: ReadOptions, findings: Findings) -> tuple[list[Sheet], bool]:
    """Return the tables at a path, and whether they are exports: XML, or a folder of counters."""
    every = Findings(findings.strict)
    sheets = (read_exported if root.is_dir() else read_sheets)(root, options, every)
    exported = _are_exports(root, sheets, options)
    if not exported and len({s.path for s in sheets if not s.is_batch}) < len(sheets):
        return read_sheets(root, options, findings), False
    findings.add(every)
    return [replace(sheet, findings=findings) for sheet in sheets], exported


def _are_exports(root: Path, sheets: Sequence[Sheet], options: ReadOptions) -> bool:
    if any(sheet.file_type == "xml" for sheet in sheets):
        return True
    if not root.is_dir() or any(level_of(s, options) not in (CELL, STATION, None) for s in sheets):
        return False
    timed = (s for s in sheets if level_of(s, options) and counter_times(s, options))
    return next((_holds_counters(sheet, options) for sheet in timed), False)


def is_exports(path: str | Path, options: ReadOptions | None = None) -> bool:
    """Say quickly whether a path holds counters of cells or stations, a minute or more apart."""
    options, files = options or ReadOptions(), table_files(Path(path))
    if not Path(path).exists():
        return False
    if any(file_type(file) == "xml" for file in files):
        return True
    for file in sorted(files, key=lambda file: file.stat().st_size)[:PEEKED_FILES]:
        try:
            sheets = read_sheets(file, options, Findings(strict=False), every_sheet=True)
            timed = [s for s in sheets if level_of(s, options) and counter_times(s, options)]
            if timed:
                return any(_holds_counters(sheet, options) for sheet in timed)
        except InputError:
            continue
    return False
