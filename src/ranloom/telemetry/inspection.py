"""Says what a file or a folder holds, and what is wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ranloom.network.errors import InputError
from ranloom.telemetry.exports.kinds import read_tables
from ranloom.telemetry.exports.reading import exports_of
from ranloom.telemetry.files import table_files
from ranloom.telemetry.findings import Findings, counted, listed, quoted
from ranloom.telemetry.ids import ENTITY, TIME
from ranloom.telemetry.logs import Log, assemble, log_of, pooled
from ranloom.telemetry.measurements import OBJECT
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.packets import Packets, find_phones, is_packet_list, read_packets
from ranloom.telemetry.parts import ColumnInfo, Part, read_part, untimed
from ranloom.telemetry.runs import Run
from ranloom.telemetry.tables import Sheet

MOST_LISTED_RUNS = 1000


@dataclass(frozen=True)
class Inspection:
    """What was found. A table that is not a log has no period, runs or entities."""

    format: str
    files: tuple[str, ...]
    rows: int
    columns: Mapping[str, ColumnInfo]
    findings: tuple[str, ...]
    period_s: float | None = None
    runs: tuple[Run, ...] = ()
    entities: Mapping[str, list[str]] = field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        """Return it as plain values that JSON can hold."""
        column_keys = ("metric", "unit", "mean", "missing")
        run_keys = ("index", "start", "duration_s", "rows", "entities")
        return {
            "format": self.format,
            "files": list(self.files),
            "rows": self.rows,
            "columns": {
                n: {k: getattr(c, k) for k in column_keys} for n, c in self.columns.items()
            },
            "period_s": self.period_s,
            "runs": [{k: getattr(r, k) for k in run_keys} for r in self.runs[:MOST_LISTED_RUNS]],
            "entities": dict(self.entities),
            "findings": list(self.findings),
        }


def inspect(path: str | Path, options: ReadOptions | None = None) -> Inspection:
    """Describe any table or folder of them. Only a path with no readable table is an error."""
    root, options, findings = Path(path), options or ReadOptions(), Findings(strict=False)
    sheets, exported = read_tables(root, options, findings)
    if exported:
        try:
            return _of_exports(root, sheets, options, findings)
        except InputError as error:
            findings.note(root, str(error).removeprefix(f"{root}: "))
    lists: list[Packets] = []
    logs: list[Part] = []
    others: list[Part] = []
    for sheet in sheets:
        for name in (options.time_column, options.rate_column):
            if name and sheet.path == root:
                sheet.column(name)
        try:
            if is_packet_list(sheet, options):
                lists.append(read_packets(sheet, options))
                continue
            part = read_part(sheet, root, options)
        except InputError as error:
            part = untimed(sheet, str(error))
        (others if part.frame is None else logs).append(part)
        _look_over(sheet, part)
    log = _log(root, logs, lists, options, findings)
    # Notes and site lists beside logs are not part of them.
    parts = [*logs, *(packets.part for packets in lists)] or others
    columns = pooled([part.columns for part in parts])
    _look_over_columns(root, columns, log, findings)
    return Inspection(
        ", ".join(dict.fromkeys(part.format for part in parts)),
        _names(root, [part.path for part in parts]),
        sum(part.rows for part in parts),
        columns,
        findings.sentences(root),
        *((log.period_s, log.runs, log.entities) if log else (None, (), {})),
    )


def _of_exports(
    root: Path, sheets: list[Sheet], options: ReadOptions, findings: Findings
) -> Inspection:
    exports = exports_of(root, sheets, options, findings)
    log = log_of(exports, options, findings)
    # The XML's other objects are described too.
    others = [untimed(s, "") for s in sheets if s.file_type == "xml" and OBJECT in s.frame]
    columns = {**pooled([part.columns for part in others]), **log.columns}
    _look_over_columns(root, columns, log, findings)
    files, sentences = _names(root, table_files(root)), findings.sentences(root)
    return Inspection(
        log.format, files, log.rows, columns, sentences, log.period_s, log.runs, log.entities
    )


def _names(root: Path, paths: list[Path]) -> tuple[str, ...]:
    return tuple(p.name if p == root else p.relative_to(root).as_posix() for p in paths)


def _log(
    root: Path, parts: list[Part], lists: list[Packets], options: ReadOptions, findings: Findings
) -> Log | None:
    find_phones(lists, options, findings)
    try:
        return assemble(root, parts, options, findings) if parts else None
    except InputError as error:
        findings.note(root, str(error).removeprefix(f"{root}: "))
        return None


def _look_over(sheet: Sheet, part: Part) -> None:
    """Note what is amiss in one file but harms no reader."""
    if part.frame is None:
        sheet.findings.note(sheet.path, part.why_not.removeprefix(f"{sheet.path}: "))
        if copies := sheet.frame.height - sheet.frame.n_unique():
            sheet.findings.note(sheet.path, f"{counted(copies, 'row')} repeat others exactly")
    elif not part.frame[TIME].is_sorted():
        back = part.frame.select((pl.col(TIME).diff().over(ENTITY) < 0).any()).item()
        if back:
            sheet.findings.note(sheet.path, "the rows are not in order of time, and were sorted")


def _look_over_columns(
    root: Path, columns: Mapping[str, ColumnInfo], log: Log | None, findings: Findings
) -> None:
    if empty := [quoted(name) for name, column in columns.items() if not column.present]:
        findings.note(root, f"there are no values in {listed(empty)}")
    if holed := [
        f"{quoted(n)} ({c.missing:,})" for n, c in columns.items() if c.missing and c.present
    ]:
        findings.note(root, f"values are missing in {listed(holed)}")
    for frame in log.tables.values() if log else ():
        if "throughput_mbps" in frame and frame["throughput_mbps"].count():
            idle = float(np.mean(frame["throughput_mbps"].drop_nulls().to_numpy() == 0))
            if idle > 0.5:
                findings.note(root, f"{idle:.0%} of the downlink samples are zero")
        both = "prb_used" in frame and "prb_requested" in frame
        if both and (over := int((frame["prb_used"] > frame["prb_requested"]).sum())):
            findings.note(root, f"more PRBs are granted than requested in {counted(over, 'row')}")
