"""Matches the cells and stations that different tables name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.telemetry.files import natural_order
from ranloom.telemetry.ids import id_candidates, id_text
from ranloom.telemetry.objects import managed
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet

Owner = tuple[str | None, str | None]  # a station and a cell


@dataclass(frozen=True, eq=False)
class Owners:
    """Whose each row of a table is: `rows` indexes `pairs`. `columns` are those that hold ids."""

    pairs: list[Owner]
    rows: NDArray[np.uint32]
    columns: tuple[str, ...]


def owners_of(sheets: Sequence[Sheet], options: ReadOptions) -> list[Owners]:
    """Return each table's owners. Of a name and a number, the one that other tables use counts."""
    candidates = [id_candidates(sheet, options) for sheet in sheets]
    used: dict[str, set[str]] = {"site": set(), "cell": set()}
    for sheet, own in zip(sheets, candidates, strict=True):
        for role, seen in used.items():
            if len(own[role]) == 1:
                seen |= _folded(sheet.frame[own[role][0]])
    return [_owners(s, own, used, options) for s, own in zip(sheets, candidates, strict=True)]


def _folded(column: pl.Series) -> set[str]:
    return {name.casefold() for name in id_text(column.drop_nulls().unique())}


def _owners(
    sheet: Sheet,
    candidates: Mapping[str, list[str]],
    used: Mapping[str, set[str]],
    options: ReadOptions,
) -> Owners:
    def best(role: str) -> list[str]:
        if len(candidates[role]) < 2:
            return candidates[role]
        return [max(candidates[role], key=lambda n: len(_folded(sheet.frame[n]) & used[role]))]

    station, cell = best("site"), best("cell")
    if options.id_column:
        named = [sheet.find(name) for name in options.id_column.split(",")]
        cell = [name for name in named if name and name not in station] or cell
    nobody = pl.lit(None, pl.String)
    ids = sheet.frame.select(
        row=pl.int_range(pl.len()),
        station=id_text(sheet.frame[station[0]]) if station else nobody,
        cell=pl.concat_str([id_text(sheet.frame[n]) for n in cell], separator="/")
        if cell
        else nobody,
    ).drop("row")
    pairs = ids.unique(maintain_order=True).with_row_index("pair")
    rows = ids.join(pairs, on=ids.columns, nulls_equal=True, maintain_order="left")["pair"]
    columns = (*candidates["site"], *candidates["cell"], *cell)
    return Owners([_plain(*pair) for pair in pairs.drop("pair").rows()], rows.to_numpy(), columns)


def _plain(station: str | None, cell: str | None) -> Owner:
    """Return the ids in a distinguished name, if a table has one in place of an id."""
    if station and "=" in station:
        station = managed("", station).station
    if cell and ("=" in cell or "/" in cell) and (found := managed(cell)).radio is not None:
        return station or found.station, found.name
    return station, cell


class Names:
    """One name for each cell and station, as first spelled, whatever its letter case later.

    `sources` are the owners in each group of tables that name stations in one way. A cell is
    `station/cell` if one of them has cells of the same name at two stations.
    """

    def __init__(self, sources: Sequence[Sequence[Owner]]) -> None:
        self._qualified = any(map(_numbered_within_stations, sources))
        self._stations: dict[str, str] = {}
        self._cells: dict[str, str] = {}
        self.station_of: dict[str, str] = {}
        for owner in (owner for source in sources for owner in source):
            station, cell = self.station(owner), self.cell(owner)
            if station and cell:
                self.station_of.setdefault(cell, station)

    def station(self, owner: Owner) -> str | None:
        """Return the name of an owner's station."""
        return owner[0] and self._stations.setdefault(owner[0].casefold(), owner[0])

    def cell(self, owner: Owner) -> str | None:
        """Return the name of an owner's cell."""
        station, cell = self.station(owner), owner[1]
        if cell and station and self._qualified:
            cell = f"{station}/{cell}"
        return cell and self._cells.setdefault(cell.casefold(), cell)

    def all(self) -> list[str]:
        """Return the names of the cells and stations, in natural order."""
        return sorted({*self._cells.values(), *self._stations.values()}, key=natural_order)


def _numbered_within_stations(owners: Sequence[Owner]) -> bool:
    pairs = {(station.casefold(), cell.casefold()) for station, cell in owners if station and cell}
    cells = {cell for _, cell in pairs}
    # A cell or two that moved to another station leave the names distinct.
    return len(pairs) > len(cells) * (1.0 if all(map(str.isdigit, cells)) else 1.1)
