"""The counters that a user asks for by name, from whichever exports have them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from ranloom.network.errors import InputError
from ranloom.telemetry.columns import Meaning, heading_of, meanings, unknown_column
from ranloom.telemetry.exports.counters import Counter
from ranloom.telemetry.exports.kinds import counter_times, level_of
from ranloom.telemetry.exports.reading import Exports, exports_of
from ranloom.telemetry.findings import Findings, quoted
from ranloom.telemetry.known import source_of
from ranloom.telemetry.measurements import CELL, OBJECT, STATION
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.parts import own_name
from ranloom.telemetry.spellings import first_spellings
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.units import key_of

# Converting a unit there and back changes a value's last digit.
DIGITS = 14


def chosen_counters(
    root: Path,
    sheets: Sequence[Sheet],
    columns: Sequence[str],
    others: bool,
    options: ReadOptions,
    findings: Findings,
) -> tuple[Exports, dict[str, Meaning]]:
    """Return exports with `columns`, and perhaps the `others`, in the files' units.

    A column that only stations have, such as their energy, gives a series for each station.
    """
    levels = {level: _meanings(sheets, level, options) for level in (CELL, STATION, OBJECT)}
    having = [k for k, own in levels.items() if own and all(heading_of(own, c) for c in columns)]
    if not having:
        every = {name: meaning for own in levels.values() for name, meaning in own.items()}
        if lost := [column for column in columns if not heading_of(every, column)]:
            raise unknown_column(root, lost[0], list(every))
        raise InputError(f"{root}: no cell or station has all of the columns; ask for them apart")
    meant = levels[having[0]]
    exports = exports_of(
        root, [s for s in sheets if level_of(s, options) == having[0]], options, findings
    )
    chosen: dict[str, Counter] = {}
    for heading in filter(None, (heading_of(meant, column) for column in columns)):
        own = meant[heading].metric or own_name(heading)
        alike = [name for name in exports.headings if key_of(name) == key_of(own)]
        if not alike:
            raise InputError(f"{root}: column {quoted(heading)} has no values")
        chosen[own if own in alike else alike[0]] = Counter(heading, meant[heading])
    if others or not columns:
        chosen |= {name: c for name, c in exports.headings.items() if name not in chosen}
    if not chosen:
        raise InputError(f"{root}: has no column of numbers")
    frame = exports.counters
    values = [
        (frame[name] if c.scale == 1 else (frame[name] / c.scale).round_sig_figs(DIGITS)).alias(
            str(n)
        )
        for n, (name, c) in enumerate(chosen.items())
    ]
    counters = pl.DataFrame([frame["cell"], frame["time_s"], *values])
    return replace(exports, counters=counters), {c.heading: c.meaning for c in chosen.values()}


def _meanings(sheets: Sequence[Sheet], level: str, options: ReadOptions) -> dict[str, Meaning]:
    """Return the columns of numbers in one level's timed tables, as first spelled."""
    layouts = {tuple(sheet.frame.columns): sheet for sheet in sheets}
    found: dict[str, tuple[str, Meaning]] = {}
    spellings = first_spellings(layouts)
    for sheet in layouts.values():
        if level_of(sheet, options) == level and (times := counter_times(sheet, options)):
            quiet = replace(sheet, findings=Findings(strict=False))
            meant = meanings(quiet, source_of(sheet.frame.columns), times, options)
            for name in filter(sheet.is_numeric, meant):
                found.setdefault(spellings[name], (name, meant[name]))
    return dict(found.values())
