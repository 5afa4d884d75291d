"""One table of counters, by cell or by station, in our units."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from ranloom.network.metrics import METRICS
from ranloom.telemetry.columns import Meaning, converted, meanings
from ranloom.telemetry.exports.names import Owners
from ranloom.telemetry.flags import flag_columns, suspect_rows
from ranloom.telemetry.known import source_of
from ranloom.telemetry.mapping import Mapped
from ranloom.telemetry.merging import Block, keys_of
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.parts import note_unplaced, own_name
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.times import read_times
from ranloom.telemetry.units import SECONDS, factor, key_of, split_unit

PERIOD_NAMES = ("period", "duration", "granularity", "granularityperiod", "granperiod", "interval")
ENERGY, POWER = ENERGIES = ("energy_j", "power_w")

_END = re.compile(r"(?:^|period|time|interval|date)(?:end|stop)|(?:end|stop)(?:$|time|date|of)")
_START = re.compile("start|begin")


@dataclass(frozen=True)
class Counter:
    """A counter's heading and meaning in the files. `running` is what the mapping says of it."""

    heading: str
    meaning: Meaning
    running: bool | None = None

    @property
    def scale(self) -> float:
        """The factor from the files' unit to ours."""
        metric, unit = self.meaning.metric, self.meaning.unit
        return (factor(unit, METRICS[metric].unit) or 1.0) if metric and unit else 1.0

    @property
    def is_energy(self) -> bool:
        """Whether it is an energy or a power, with or without a unit."""
        return self.meaning.known is not None and self.meaning.known.metric in ENERGIES


@dataclass(frozen=True, eq=False)
class Table:
    """The block's `objects` index `owners.pairs`. `meanings` covers times and ids too.

    `edge` is `start` or `end` if the table says which end of a period its times are.
    """

    path: Path
    owners: Owners
    block: Block
    counters: Mapping[str, Counter]
    meanings: Mapping[str, Meaning]
    edge: str | None
    stated_period_s: float | None
    is_batch: bool


def read_counters(
    sheet: Sheet, owners: Owners, time_columns: Sequence[str], options: ReadOptions
) -> Table:
    """Return the counters of a table whose rows have times and owners."""
    times = read_times(sheet, time_columns, options, pl.Series(owners.rows))
    periods = _periods_s(sheet)
    roles = dict.fromkeys(periods, Meaning("period")) | {n: Meaning("cell") for n in owners.columns}
    roles |= dict.fromkeys(flag_columns(sheet), Meaning("suspect"))
    roles |= dict.fromkeys(time_columns, Meaning("time", times.unit))
    meant = meanings(sheet, source_of(sheet.frame.columns), roles, options, guessed=ENERGIES)
    values, counters = {}, {}
    for heading, meaning in meant.items():
        if meaning.metric or sheet.is_numeric(heading):
            column = converted(sheet, sheet.numbers(heading, bool(meaning.metric)), meaning)
            name = meaning.metric or own_name(heading)
            values[name] = column.to_numpy()
            counters[name] = Counter(heading, meaning, sheet.mapped.get(heading, Mapped()).running)
    placed = ~np.isnan(times.time_s) & np.array([any(p) for p in owners.pairs])[owners.rows]
    note_unplaced(sheet, pl.Series(placed))
    block = Block(keys_of(owners.rows, np.rint(np.nan_to_num(times.time_s))), values)
    block = block.rows(placed & ~suspect_rows(sheet).to_numpy())
    key = key_of(sheet.called(time_columns[-1]))
    edge = "start" if _START.search(key) else "end" if _END.search(key) else None
    period_s = next(filter(None, periods.values()), None)
    return Table(sheet.path, owners, block, counters, roles | meant, edge, period_s, sheet.is_batch)


def _periods_s(sheet: Sheet) -> dict[str, float | None]:
    """Return the columns that state the period, with its length if they have a unit."""
    periods = {}
    for name in sheet.frame.columns:
        if split_unit(name)[0] in PERIOD_NAMES and sheet.is_numeric(name):
            lengths = sheet.numbers(name, needed=False).drop_nulls().unique()
            if len(lengths) == 1:
                periods[name] = lengths[0] * SECONDS.get(sheet.unit(name) or "", 0) or None
    return periods
