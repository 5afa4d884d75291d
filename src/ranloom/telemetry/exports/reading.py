"""Sorts an operator's tables into counters, sites and energy, and puts them together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from ranloom.network.errors import InputError
from ranloom.telemetry.clocks import Clock
from ranloom.telemetry.dates import stated_offsets, states_offsets
from ranloom.telemetry.exports.counters import Counter, Table, read_counters
from ranloom.telemetry.exports.energy import station_power
from ranloom.telemetry.exports.kinds import counter_times, level_of, read_exported
from ranloom.telemetry.exports.layouts import layouts_of, together
from ranloom.telemetry.exports.names import Names, Owner, owners_of
from ranloom.telemetry.exports.sites import read_sites
from ranloom.telemetry.findings import Findings, counted, listed, quoted
from ranloom.telemetry.known import source_of
from ranloom.telemetry.measurements import CELL, OBJECT, STATION
from ranloom.telemetry.merging import Block, distinct
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.parts import Part, described
from ranloom.telemetry.prbs import with_whole_cells
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.zones import zone_of

MOST_NAMED = 50


@dataclass(frozen=True, eq=False)
class Exports:
    """What an operator's files hold.

    `counters` has a row for each cell and period that any file has, sorted so: `time`, the
    period's start on the local clock; `time_s`, the same since 1970 in UTC, which does not repeat
    when clocks go back; `cell`; and the counters, null where missing. Known ones have our names
    and units, and `headings` says what the files call each.

    `sites` has a row for each cell of the site table: `cell`, `station`, the fields of
    `known.SITE_NAMES`, null where not given, and the table's other columns. `energy` has `time`,
    `time_s`, `station` and the mean `power_w` over `energy_period_s`.
    """

    path: Path
    counters: pl.DataFrame
    period_s: float
    headings: Mapping[str, Counter]
    stations: Mapping[str, str]  # of each cell in `counters`
    sites: pl.DataFrame | None
    energy: pl.DataFrame | None
    energy_period_s: float | None
    zone: str | None
    parts: tuple[Part, ...]  # the timed tables, as `inspect` describes them
    findings: tuple[str, ...]


def read_exports(path: str | Path, options: ReadOptions | None = None) -> Exports:
    """Read a folder of exports, or one file. Which table is which follows from its columns."""
    root, options, findings = Path(path), options or ReadOptions(), Findings()
    exports = exports_of(root, read_exported(root, options, findings), options, findings)
    headings = {name: counter.heading for name, counter in exports.headings.items()}
    counters = with_whole_cells(root, exports.counters, "cell", headings, findings)
    return replace(exports, counters=counters, findings=findings.sentences(root))


def exports_of(
    root: Path, sheets: Sequence[Sheet], options: ReadOptions, findings: Findings
) -> Exports:
    """Return what the tables at a path hold."""
    sheets = _usable(sheets, options, findings)
    times = [counter_times(sheet, options) for sheet in sheets]
    if options.time_zone is None:
        options = replace(options, time_zone=_zone(root, sheets, times, options, findings))
    site_tables, tables, parts = [], [], []
    sources: dict[str, list[Owner]] = {"sites": [], "tables": [], "xml": []}
    for sheet, columns, owners in zip(sheets, times, owners_of(sheets, options), strict=True):
        if columns:
            tables.append(read_counters(sheet, owners, columns, options))
            parts.append(_described(sheet, tables[-1]))
        else:
            site_tables.append((sheet, owners))
        source = "xml" if sheet.file_type == "xml" else "tables" if columns else "sites"
        sources[source] += owners.pairs
    names = Names([list(dict.fromkeys(pairs)) for pairs in sources.values()])
    of_cells, of_stations = (layouts_of(root, tables, names, c, findings) for c in (True, False))
    del tables
    if not (of_cells or of_stations):
        raise InputError(
            f"{root}: no table has counters, with a time and a cell in each row; name their "
            f"columns in --mapping. {' '.join(findings.sentences(root))}"
        )
    counters, period_s = together(root, of_cells or of_stations, findings)
    power = station_power(root, of_cells, of_stations, names, findings)
    sites = read_sites(root, site_tables, names, findings) if site_tables else None
    stations = {cell: names.station_of.get(cell, cell) for cell in _named(counters.block, names)}
    if sites is not None:
        _name_unmatched(root, "cell", stations, sites["cell"], "the site table", findings)
    if power:
        read = _named(power.block, names)
        _name_unmatched(root, "station", stations.values(), read, "the energy readings", findings)
    unused = (c.heading for one in of_stations for c in one.counters.values() if not c.is_energy)
    if of_cells and (others := listed(map(quoted, dict.fromkeys(unused)))):
        findings.note(root, f"these are counted by station, so no cell has them: {others}")
    if missing := _missing_periods(counters.block, period_s):
        findings.note(root, f"the cells lack {counted(missing, 'period')} in all, left missing")
    return Exports(
        root,
        _frame(counters.block, "cell", names, options.time_zone),
        period_s,
        counters.counters,
        stations,
        sites,
        _frame(power.block, "station", names, options.time_zone) if power else None,
        (power.period_s or period_s) if power else None,
        options.time_zone,
        tuple(parts),
        findings.sentences(root),
    )


def _usable(sheets: Sequence[Sheet], options: ReadOptions, findings: Findings) -> list[Sheet]:
    """Return the tables of cells and stations. With none, other objects stand for cells."""
    levels = [level_of(sheet, options) for sheet in sheets]
    wanted = {CELL, STATION} & set(levels) or {OBJECT}
    for sheet, level in zip(sheets, levels, strict=True):
        if level is None:
            findings.note(sheet.path, "no column names a cell or a station, so it is left out")
        elif level not in wanted:
            findings.note(sheet.path, f"rows by {level}, not by cell or station, are left out")
    return [sheet for sheet, level in zip(sheets, levels, strict=True) if level in wanted]


def _zone(
    root: Path,
    sheets: Sequence[Sheet],
    times: Sequence[Sequence[str]],
    options: ReadOptions,
    findings: Findings,
) -> str | None:
    """Return the zone that the files' offsets show. Times with no offset are then local too."""
    columns = [sheet.frame[own[0]] for sheet, own in zip(sheets, times, strict=True) if own]
    zones = [zone for column in columns if (zone := getattr(column.dtype, "time_zone", None))]
    texts = [column.unique() for column in columns if states_offsets(column)]
    if texts:
        zones = [zone_of(stated_offsets(root, pl.concat(texts), options.date_order))]
        if zones[0] is None:
            findings.note(root, "the offsets from UTC fit no one zone; --time-zone gives the place")
        elif len(texts) < len(columns):
            findings.note(
                root,
                "times with no offset from UTC are read in the zone of those with one; if they "
                "are in another, give --time-zone",
            )
    return (zones[0] or "UTC") if zones else None


def _described(sheet: Sheet, table: Table) -> Part:
    columns = {name: described(sheet, name, table.meanings[name]) for name in sheet.frame.columns}
    kind = source_of(sheet.frame.columns).name or sheet.file_type
    return Part(sheet.path, kind, sheet.frame.height, columns)


def _named(block: Block, names: Names) -> list[str]:
    ids = names.all()
    return [ids[number] for number in distinct(block.objects)]


def _frame(block: Block, role: str, names: Names, zone: str | None) -> pl.DataFrame:
    time_s = block.time_s.astype(np.float64)
    time = pl.Series(Clock(zone=zone).wall_s(time_s) * 10**6).cast(pl.Datetime("us"))
    ids = pl.Series(names.all(), dtype=pl.String).gather(block.objects)
    own = {"time": time, "time_s": time_s, role: ids}
    values = {f"{n} (as logged)" if n in own else n: v for n, v in block.values.items()}
    return pl.DataFrame(own | values, nan_to_null=True)


def _missing_periods(block: Block, period_s: float) -> int:
    steps = np.rint(np.diff(block.keys)[np.diff(block.objects) == 0] / period_s)
    return int((steps[steps > 1] - 1).sum())


def _name_unmatched(
    root: Path, noun: str, own: Iterable[str], others: Iterable[str], where: str, findings: Findings
) -> None:
    own, others = dict.fromkeys(own), dict.fromkeys(others)
    for these, those, sentence in (
        (own, others, f"in the counters but not in {where}"),
        (others, own, f"in {where} but not in the counters"),
    ):
        if lost := [name for name in these if name not in those]:
            findings.note(
                root, f"{counted(len(lost), noun)} {sentence}: {listed(lost, MOST_NAMED)}"
            )
