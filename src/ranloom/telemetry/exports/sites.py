"""The table of sites: where each cell is, and what it transmits."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from ranloom.telemetry.exports.names import Names, Owners
from ranloom.telemetry.files import natural_order
from ranloom.telemetry.findings import Findings, listed, quoted
from ranloom.telemetry.ids import id_text
from ranloom.telemetry.known import SITE_NAMES
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.units import factor, key_of

EARTH_RADIUS_M = 6_371_000

_UNITS = {"x_m": "m", "y_m": "m", "height_m": "m", "frequency_ghz": "GHz", "bandwidth_mhz": "MHz"}
_RANGES = {"latitude": (-90, 90), "longitude": (-180, 360), "azimuth_deg": (-360, 360)}
# The middle of the downlink, TS 38.101-1 Table 5.2-1, TS 38.101-2 and TS 36.101 Table 5.5-1.
# fmt: off
_BAND_GHZ = {
    1: 2.14, 2: 1.96, 3: 1.84, 4: 2.13, 5: 0.88, 7: 2.655, 8: 0.94, 12: 0.737, 13: 0.751,
    20: 0.806, 25: 1.96, 28: 0.78, 38: 2.595, 40: 2.35, 41: 2.593, 42: 3.5, 48: 3.625, 66: 2.155,
    71: 0.635, 77: 3.75, 78: 3.55, 79: 4.7, 257: 28.0, 258: 25.9, 260: 38.5, 261: 27.9,
}
# fmt: on
_BAND = re.compile(r"(?i)[a-z ]*?(\d+(?:\.\d+)?) ?([gm]hz)?")


def site_columns(sheet: Sheet) -> dict[str, str]:
    """Return the table's heading for each field of a site that it has."""
    by_key = sheet.by_key()
    found = {f: [by_key[k] for k in keys if k in by_key] for f, keys in SITE_NAMES.items()}
    return {field: names[0] for field, names in found.items() if names}


def read_sites(
    root: Path,
    tables: Sequence[tuple[Sheet, Owners]],
    names: Names,
    findings: Findings,
) -> pl.DataFrame:
    """Return a row for each cell in the tables. A station's row counts for all its cells."""
    frames = [_rows(sheet, owners, names) for sheet, owners in tables]
    rows = pl.concat(frames, how="diagonal_relaxed")
    own = rows.filter(pl.col("cell").is_not_null())
    facts = [name for name in SITE_NAMES if name in own.columns]
    differing = own.group_by("cell").agg(pl.col(facts).drop_nulls().n_unique() > 1)
    if twice := differing.filter(pl.any_horizontal(False, *facts))["cell"].sort().to_list():
        findings.note(
            root, f"the site table has different rows for {listed(twice)}; the last holds"
        )
    cells = pl.DataFrame(
        list(names.station_of.items()), dict.fromkeys(("cell", "station"), pl.String), orient="row"
    )
    shared = rows.filter(pl.col("cell").is_null() & pl.col("station").is_not_null()).drop("cell")
    # A station with no cells known stands for its one cell.
    shared = shared.join(cells, on="station", how="left", maintain_order="left")
    shared = shared.with_columns(cell=pl.coalesce("cell", "station"))
    sites = pl.concat([shared.select(own.columns), own])
    sites = sites.group_by("cell").agg(pl.all().drop_nulls().last())
    station = pl.col("cell").replace_strict(names.station_of, default=None, return_dtype=pl.String)
    sites = sites.with_columns(
        *(
            pl.lit(None, pl.String if field == "band" else pl.Float64).alias(field)
            for field in SITE_NAMES
            if field not in sites.columns
        ),
        station=pl.coalesce("station", station, "cell"),
    )
    order = pl.Enum(sorted(sites["cell"], key=natural_order))
    first = ("cell", "station", *SITE_NAMES)
    sites = sites.sort(pl.col("cell").cast(order)).select(*first, pl.exclude(first))
    by_band = pl.Series([_band_ghz(band) for band in sites["band"]], dtype=pl.Float64)
    return _placed(sites).with_columns(pl.col("frequency_ghz").fill_null(by_band))


def _rows(sheet: Sheet, owners: Owners, names: Names) -> pl.DataFrame:
    fields = site_columns(sheet)
    ids = {
        "cell": [names.cell(owner) for owner in owners.pairs],
        "station": [names.station(owner) for owner in owners.pairs],
    }
    frame = pl.DataFrame(ids, dict.fromkeys(ids, pl.String))[owners.rows]
    taken = (*owners.columns, *fields.values(), *ids, *SITE_NAMES)
    return frame.with_columns(
        *(_field(sheet, field, heading).alias(field) for field, heading in fields.items()),
        *(column for column in sheet.frame if column.name not in taken),
    )


def _field(sheet: Sheet, field: str, heading: str) -> pl.Series:
    if field == "band":
        return id_text(sheet.frame[heading])
    values, unit = sheet.numbers(heading), sheet.unit(heading)
    if field in _RANGES:
        low, high = _RANGES[field]
        if len(rows := (~values.is_between(low, high)).arg_true()):
            sheet.findings.doubt(
                sheet.path,
                f"{values[rows[0]]:g} in row {rows[0]} of column {quoted(heading)} is not "
                f"between {low} and {high} degrees",
            )
        return values % 360 if field == "azimuth_deg" else values
    if "arfcn" in key_of(heading):
        return arfcn_ghz(values)
    if unit is None and field in ("frequency_ghz", "tx_power_dbm") and values.count():
        unit = _likely_unit(field, values)
        sheet.findings.note(
            sheet.path,
            f"column {quoted(heading)} states no unit, and is read in {unit}; a unit in the "
            "heading or in --mapping overrules that",
        )
    if field == "tx_power_dbm":
        if watts := factor(unit or "", "W"):
            return 10 * (values.set((values <= 0).fill_null(False), None) * watts).log10() + 30
        target = "dBm"
    else:
        target = _UNITS[field]
    if (scale := factor(unit or target, target)) is None:
        sheet.findings.doubt(sheet.path, f"column {quoted(heading)} is in {unit}, not {target}")
    return values * (scale or np.nan)


def _likely_unit(field: str, values: pl.Series) -> str:
    highest = float(values.drop_nulls().to_numpy().max())
    if field == "tx_power_dbm":
        return "W" if highest > 70 else "dBm"
    return "GHz" if highest < 100 else "MHz" if highest < 1e5 else "kHz" if highest < 1e8 else "Hz"


def arfcn_ghz(numbers: pl.Series) -> pl.Series:
    """TS 38.104 Table 5.4.2.1-1. Numbers as low as LTE's are left to the band."""
    edges, ghz = (
        (120_000, 600_000, 2_016_666, 2_016_667, 3_279_165),
        (0.6, 3, 24.24999, 24.25008, 99.99996),
    )
    return pl.Series(np.interp(numbers.to_numpy(), edges, ghz, np.nan, np.nan), nan_to_null=True)


def _band_ghz(band: str | None) -> float | None:
    """Return the frequency of a band such as n78, B3, L1800 or 3.5 GHz."""
    if not (found := _BAND.fullmatch(band or "")):
        return None
    number, unit = float(found[1]), (found[2] or "").lower()
    if unit == "ghz" or not number.is_integer():
        return number
    return number / 1e3 if number >= 400 else _BAND_GHZ.get(int(number))


def _placed(sites: pl.DataFrame) -> pl.DataFrame:
    """Fill in metres east and north of the sites' middle, if only degrees are given."""
    if sites["x_m"].count():
        return sites
    latitude, longitude = pl.col("latitude").radians(), pl.col("longitude").radians()
    middle = pl.arctan2(longitude.sin().mean(), longitude.cos().mean())
    east = (longitude - middle + np.pi) % (2 * np.pi) - np.pi
    return sites.with_columns(
        x_m=EARTH_RADIUS_M * east * latitude.mean().cos(),
        y_m=EARTH_RADIUS_M * (latitude - latitude.mean()),
    )
