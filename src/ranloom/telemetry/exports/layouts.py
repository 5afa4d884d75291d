"""Merges the tables that have the same counters, and then those that do not."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.network.metrics import METRICS
from ranloom.telemetry.dates import DAY_S
from ranloom.telemetry.exports.counters import Counter, Table
from ranloom.telemetry.exports.names import Names, Owner
from ranloom.telemetry.exports.running import increases, is_running
from ranloom.telemetry.findings import Findings, counted, quoted
from ranloom.telemetry.joining import report_clashes
from ranloom.telemetry.merging import Block, averaged, distinct, keys_of, merged
from ranloom.telemetry.runs import usual_step_s
from ranloom.telemetry.spellings import first_spellings

FEWEST_STEPS = 4  # for one file to show its period
# Months vary in length, and so do the days of a clock change.
PERIOD_TOLERANCE = 0.15


@dataclass(frozen=True, eq=False)
class Layout:
    """What the tables with the same counters hold together. Times are the periods' starts."""

    path: Path
    block: Block
    counters: Mapping[str, Counter]
    period_s: float | None


def layouts_of(
    root: Path, tables: Sequence[Table], names: Names, of_cells: bool, findings: Findings
) -> list[Layout]:
    """Return the rows of cells, or else of whole stations, with the latest layout last."""
    numbers: dict[str | None, int] = {name: number for number, name in enumerate(names.all())}

    def number(owner: Owner) -> int:
        if (owner[1] is not None) != of_cells:
            return -1
        return numbers.get(names.cell(owner) if of_cells else names.station(owner), -1)

    alike: dict[object, dict[float | None, list[Table]]] = defaultdict(lambda: defaultdict(list))
    spellings = first_spellings((c.heading for c in t.counters.values()) for t in tables)
    for table in tables:
        objects = np.array([number(owner) for owner in table.owners.pairs])[table.block.objects]
        if table.counters and (objects >= 0).any():
            block = Block(keys_of(objects, table.block.time_s), table.block.values)
            block = block.rows(objects >= 0)
            period_s = table.stated_period_s or _period_shown(block)
            headings = frozenset(spellings[counter.heading] for counter in table.counters.values())
            alike[headings, table.edge][period_s].append(replace(table, block=block))
    layouts = []
    for by_period in alike.values():
        if None in by_period and len(by_period) > 1:
            by_period[min(filter(None, by_period))] += by_period.pop(None)
        layouts += [_joined(root, g, own_s, spellings, findings) for own_s, g in by_period.items()]
    return sorted(layouts, key=lambda layout: layout.block.time_s.max())


def period_of(blocks: Sequence[Block]) -> float | None:
    """Return the usual time between an object's rows."""
    steps_s = np.diff(distinct(np.concatenate([block.keys for block in blocks])))
    steps_s = steps_s[steps_s < 400 * DAY_S].astype(np.float64)
    # Where many periods are missing, the shortest common step is the period.
    shortest_s = np.quantile(steps_s, 0.2, method="lower") if steps_s.size else 0
    return usual_step_s(steps_s[steps_s < 1.5 * shortest_s])


def _period_shown(block: Block) -> float | None:
    """Return one file's period, unless it has too few rows to tell it from a gap."""
    steps_s = np.diff(distinct(block.time_s))
    if len(steps_s) < FEWEST_STEPS or not (period_s := period_of([block])):
        return None
    off = np.abs(steps_s / period_s - np.rint(steps_s / period_s)) > PERIOD_TOLERANCE
    return period_s if np.mean(off) < 0.1 else None


def lengths_s(steps_s: NDArray[np.int64], period_s: float) -> NDArray[np.int64]:
    """Return how long periods are, given the steps between their rows."""
    usual = np.abs(steps_s - period_s) < PERIOD_TOLERANCE * period_s
    return np.where(usual, steps_s, round(period_s))


def of_main_period(layouts: Sequence[Layout], findings: Findings) -> list[Layout]:
    """Return the layouts with the period that most rows have."""
    rows: dict[float | None, int] = defaultdict(int)
    for layout in layouts:
        rows[layout.period_s] += len(layout.block.keys) if layout.period_s else 0
    period_s = max(rows, key=rows.__getitem__)
    for layout in layouts:
        if layout.period_s not in (None, period_s):
            findings.note(
                layout.path,
                f"left out {counted(len(layout.block.keys), 'row')} with a period of "
                f"{layout.period_s:g} s, as most have {period_s:g} s; read them apart",
            )
    return [replace(one, period_s=period_s) for one in layouts if one.period_s in (None, period_s)]


def together(root: Path, layouts: Sequence[Layout], findings: Findings) -> tuple[Layout, float]:
    """Return all counters as one layout, and its period. Those with no value are left out."""
    layouts = of_main_period(layouts, findings)
    spellings = first_spellings(layout.block.values for layout in layouts)
    counters: dict[str, Counter] = {}
    blocks = []
    for layout in layouts:
        values = {}
        for own, column in layout.block.values.items():
            name = spellings[own]
            if not np.isnan(column).all():
                values[name] = column
                counters.setdefault(name, layout.counters[own])
        blocks.append(replace(layout.block, values=values))
    block = merged(root, blocks, findings) if len(blocks) > 1 else blocks[0]
    period_s = layouts[0].period_s or period_of([block])
    if period_s is None:
        raise InputError(
            f"{root}: no cell has two rows at different times, so there is no period; check "
            "--time-column and --id-column"
        )
    return Layout(root, block, counters, period_s), period_s


def _joined(
    root: Path,
    tables: Sequence[Table],
    period_s: float | None,
    spellings: Mapping[str, str],
    findings: Findings,
) -> Layout:
    first = tables[0]
    path = first.path if len(tables) == 1 else root
    period_s = period_s or period_of([table.block for table in tables])
    spelled = {spellings[counter.heading]: name for name, counter in first.counters.items()}
    blocks = []
    # An export may end in a period that was not over, so the one that goes on longer holds.
    for table in sorted(tables, key=lambda table: table.block.time_s.max()):
        block = _on_grid(table, period_s, findings)
        if table.counters.keys() != first.counters.keys():
            names = (spelled[spellings[table.counters[name].heading]] for name in block.values)
            block = Block(block.keys, dict(zip(names, block.values.values(), strict=True)))
        blocks.append(block)
    block = merged(root, blocks, findings)
    if period_s is None:
        return Layout(path, block, first.counters, None)
    totals = [name for name, counter in first.counters.items() if _is_total(block, name, counter)]
    values = dict(block.values)
    for name in totals:
        values[name], resets = increases(block, name, period_s)
        findings.note(
            path,
            f"column {quoted(first.counters[name].heading)} is a running total, read as its gain "
            "in each period" + (f" and as missing at {counted(resets, 'reset')}" if resets else ""),
        )
    # A meter is read at an instant, which ends the period of its gain.
    meter = totals and all(counter.is_energy for counter in first.counters.values())
    keys = block.keys
    if first.edge == "end" or (meter and first.edge is None):
        keys = keys - lengths_s(np.diff(keys, prepend=keys[0]), period_s)
    return Layout(path, Block(keys, values), first.counters, period_s)


def _is_total(block: Block, name: str, counter: Counter) -> bool:
    if counter.running is not None:
        return counter.running
    summed = name not in METRICS or METRICS[name].merge == "sum"
    return summed and is_running(block, name, counter.heading, known=name in METRICS)


def _on_grid(table: Table, period_s: float | None, findings: Findings) -> Block:
    """Return one row for each object and period. Nodes close a period a few seconds off time."""
    block = table.block
    if period_s and 60 <= period_s <= 3600:
        # Zones differ from UTC by quarters of an hour.
        step_s = 900 if period_s % 900 == 0 else int(period_s)
        off_s = (block.time_s + step_s // 2) % step_s - step_s // 2
        block = replace(block, keys=block.keys - np.where(np.abs(off_s) <= step_s / 10, off_s, 0))
    # Rows of a batch that share a key come from different files, of which the later holds.
    block, clashes = (block, 0) if table.is_batch else averaged(block)
    report_clashes(table.path, clashes, len(block.keys) + clashes, "averaged", findings)
    return block
