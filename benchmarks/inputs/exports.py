"""An operator's exports: five counters every 15 minutes, a table of sites and hourly meters.

The counters come from a formula, as simulating them would take longer than fitting them.
"""

from datetime import datetime, timedelta

import numpy as np
import polars as pl

from benchmarks.inputs import SEED, place

# Frequency, bandwidth, and the Mbit/s that a full cell carries.
BANDS = ((800, 10, 22), (1800, 20, 45), (3500, 100, 400))
AZIMUTHS = (0, 120, 240)
CELLS_A_SITE = len(BANDS) * len(AZIMUTHS)
SPACING_M = 600
START, PERIOD, DAY_ROWS = datetime(2025, 1, 6), timedelta(minutes=15), 96
REPEATED_ROWS = 8
DATES = "%d/%m/%Y %H:%M"


def exports(cells, days, kind="days"):
    """Return a folder. Its counters are CSV files of `days`, which overlap, or `xml` of periods."""
    folder = place(f"exports-{cells}-{days}-{kind}")
    if folder.exists():
        return folder
    folder.mkdir()
    sites = _sites(cells // CELLS_A_SITE)
    sites.drop("capacity", "busy").write_csv(folder / "sites.csv")
    earlier = _counters(sites, 0).clear()
    for day in range(days):
        counters = _counters(sites, day)
        if kind == "xml":
            _write_xml(folder, counters)
            continue
        both = pl.concat([earlier.tail(REPEATED_ROWS * cells), counters])
        both.write_csv(folder / f"counters-{day}.csv", datetime_format=DATES)
        _meters(counters).write_csv(folder / f"energy-{day}.csv", datetime_format=DATES)
        earlier = counters
    return folder


def _sites(count):
    random, side = np.random.default_rng(SEED), int(np.sqrt(count)) + 1
    rows = []
    for site in range(count):
        x_m, y_m = SPACING_M * (np.array(divmod(site, side)) + random.normal(0, 0.15, 2))
        for frequency_mhz, bandwidth_mhz, capacity_mbps in BANDS:
            rows += [
                {
                    "Site": f"S{site}",
                    "Cell": f"S{site}-{frequency_mhz}-{azimuth}",
                    "x [m]": x_m,
                    "y [m]": y_m,
                    "Azimuth": azimuth,
                    "Frequency [MHz]": frequency_mhz,
                    "Bandwidth [MHz]": bandwidth_mhz,
                    "Power [dBm]": 46.0,
                    "capacity": capacity_mbps,
                    "busy": random.uniform(0.15, 0.6),
                }
                for azimuth in AZIMUTHS
            ]
    return pl.DataFrame(rows)


def _counters(sites, day):
    """Return one day, with a daily and a weekly cycle."""
    random = np.random.default_rng([SEED, day])
    step, cell = np.divmod(np.arange(DAY_ROWS * sites.height), sites.height)
    curve = 0.55 - 0.45 * np.cos(2 * np.pi * (step / DAY_ROWS - 4 / 24))
    usual = curve * (0.7 if day % 7 > 4 else 1) * sites["busy"].to_numpy()[cell]
    load = np.minimum(usual * random.lognormal(0, 0.15, len(step)), 1)
    capacity_mbps = sites["capacity"].to_numpy()[cell]
    times = pl.Series([START + (day * DAY_ROWS + n) * PERIOD for n in range(DAY_ROWS)])
    counters = {
        "RRU.PrbTotDl": 100 * load,
        "RRU.PrbTotUl": 30 * load * random.lognormal(0, 0.15, len(step)),
        "DRB.PdcpSduVolumeDL": load * capacity_mbps * PERIOD.seconds,
        "RRC.ConnMean": 40 * load,
        "DRB.UEThpDl": 500 * capacity_mbps * (1.1 - load),
    }
    rows = pl.DataFrame({"Time": times[step], "Site": sites["Site"][cell]})
    rounded = {name: values.round(2) for name, values in counters.items()}
    return rows.with_columns(Cell=sites["Cell"][cell], **rounded)


def _meters(counters):
    cell_kw = (150 + 2 * pl.col("RRU.PrbTotDl").mean()) / 1000
    hours = counters.group_by(pl.col("Time").dt.truncate("1h"), "Site", maintain_order=True)
    return hours.agg((CELLS_A_SITE * cell_kw).round(3).alias("Energy [kWh]"))


def _write_xml(folder, rows):
    """Write a TS 32.435 file for each period."""
    names = rows.columns[3:]
    types = "".join(f'<measType p="{p}">{name}</measType>\n' for p, name in enumerate(names, 1))
    results = "".join(f'<r p="{p}">{{}}</r>\n' for p in range(1, len(names) + 1))
    named = '<measValue measObjLdn="ManagedElement={},GNBDUFunction=1,NRCellDU={}">\n'
    text = pl.format(named + results + "</measValue>\n", "Site", "Cell", *names)
    for start, values in rows.group_by("Time").agg(text.str.join()).rows():
        (folder / f"C{start:%Y%m%d.%H%M}.xml").write_text(
            '<measCollecFile xmlns="http://www.3gpp.org/ftp/specs/archive/32_series/32.435">'
            f'<measData><measInfo><granPeriod duration="PT900S" endTime="{start + PERIOD:%FT%T}'
            f'+01:00"/>{types}{values}</measInfo></measData></measCollecFile>'
        )
