"""Says what each column of a table means, and converts it to our metric's unit."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import polars as pl

from ranloom.network.errors import InputError
from ranloom.network.metrics import METRICS, UPLINK_PREFIX
from ranloom.telemetry.findings import counted, listed, quoted
from ranloom.telemetry.known import PRB_MS, UPLINK_WORDS, Known, Source, look_up
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.spellings import heading_among, words_of
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.units import (
    BYTES,
    BYTES_PER_S,
    factor,
    key_of,
    unit_named,
    without_remark,
)

# Each volume, and the rate that says the same.
RATES = {
    prefix + volume: prefix + rate
    for prefix in ("", UPLINK_PREFIX)
    for volume, rate in (("delivered_bytes", "throughput_mbps"), ("offered_bytes", "offered_mbps"))
}
_VOLUMES = {rate: volume for volume, rate in RATES.items()}
MOST_LISTED = 100
_PLAIN = ("1", "PRB", "W")  # no vendor has other units for these
_NEVER_NEGATIVE = ("B", "Mbit/s", "PRB", "ms", "%")


@dataclass(frozen=True)
class Meaning:
    """A column's metric and its unit in the file. Either may be unknown."""

    metric: str | None = None
    unit: str | None = None
    known: Known | None = None


def is_traffic(metric: str) -> bool:
    """Say whether a metric is a volume or a rate of traffic."""
    return metric in RATES or metric in _VOLUMES


def meanings(
    sheet: Sheet,
    source: Source,
    taken: Collection[str],
    options: ReadOptions,
    guessed: Collection[str] = (),
) -> dict[str, Meaning]:
    """Return the meaning of each column but those `taken`. No two have the same metric.

    The caller works out the unit of the metrics in `guessed`, where the file states none.
    """
    names = [name for name in sheet.frame.columns if name not in taken]
    chosen = options.rate_column and sheet.column(options.rate_column, "--rate-column")
    found = {
        name: _meaning(sheet, name, source, options, name == chosen, guessed) for name in names
    }
    owners: dict[str, str] = {}
    if chosen in found and (metric := found[chosen].metric):
        # The user's choice stands in for every other measure of that direction's traffic.
        uplink = metric.startswith(UPLINK_PREFIX)
        rivals = (m for m in (*RATES, *_VOLUMES) if m.startswith(UPLINK_PREFIX) == uplink)
        owners = dict.fromkeys(rivals, chosen)
    for name in sorted(names, key=lambda n: _precedence(sheet, n, source)):
        metric = found[name].metric
        if metric and owners.setdefault(metric, name) != name:
            found[name] = Meaning(None, found[name].unit)
            sheet.findings.note(
                sheet.path,
                f"column {quoted(name)} keeps its own name, as {quoted(owners[metric])} gives "
                f"{metric}",
            )
    return found


def _precedence(sheet: Sheet, name: str, source: Source) -> tuple[bool, bool, bool, str]:
    """Of several columns for one metric, a mapped one comes first, then ours, then one known."""
    return name not in sheet.mapped, name not in METRICS, not look_up(name, source), key_of(name)


def _meaning(
    sheet: Sheet,
    name: str,
    source: Source,
    options: ReadOptions,
    chosen: bool,
    guessed: Collection[str],
) -> Meaning:
    known, stated = look_up(sheet.called(name), source), sheet.unit(name)
    if known is None and "energy_j" in guessed and stated in ("Wh", "kWh", "MWh"):
        known = Known("energy_j")
    if chosen and not (known and is_traffic(known.metric)):
        uplink = any(word in UPLINK_WORDS for word in words_of(name))
        known = Known(UPLINK_PREFIX * uplink + "throughput_mbps")
    if known is None or (not chosen and not sheet.is_numeric(name)):
        _note_near_miss(sheet, name, source)
        return Meaning(None, stated)
    if (below := sheet.units.get(name)) not in (None, stated) and name not in sheet.mapped:
        sheet.findings.doubt(
            sheet.path,
            f"column {quoted(name)} is in {stated} by its heading, but in {below} by the cells "
            "below it; correct one, or give the unit in --mapping",
        )
    metric, unit = known.metric, stated or known.unit
    if is_traffic(metric):
        if options.rate_unit and (chosen or unit is None):
            unit = unit_named(options.rate_unit)
        if unit in BYTES:
            metric = _VOLUMES.get(metric, metric)
        elif unit in BYTES_PER_S:
            metric = RATES.get(metric, metric)
    if unit is None and metric in guessed:
        return Meaning(None, None, known)
    if unit is None:
        cure = "give it with --rate-unit or" if is_traffic(metric) else "state it"
        (sheet.findings.doubt if chosen else sheet.findings.note)(
            sheet.path,
            f"column {quoted(name)} states no unit, so it is not read as {metric}; {cure} in the "
            f"heading, as in {quoted(f'{name} [{METRICS[metric].unit}]')}, or in --mapping",
        )
        return Meaning(None, None, known)
    if unit != PRB_MS and factor(unit, METRICS[metric].unit) is None:
        return Meaning(None, unit)
    standard = METRICS[metric].standard or ""
    if key_of(name) == key_of(standard) and not (stated or source.name or chosen or unit in _PLAIN):
        sheet.findings.note(
            sheet.path,
            f"column {quoted(name)} is read in {unit}, as TS 28.552 defines it; a unit in the "
            "heading overrules that",
        )
    return Meaning(metric, unit, known)


def _note_near_miss(sheet: Sheet, name: str, source: Source) -> None:
    """Say why a column that looks like one of our metrics is not read as it."""
    heading = sheet.called(name)
    if sheet.is_numeric(name):
        known = None if sheet.unit(name) else look_up(without_remark(heading), source)
        why = "its unit is not clear; give one such as kbit/s or ms in the heading or in --mapping"
    else:
        known, why = look_up(heading, source), "it holds text, or numbers in units of several kinds"
    if known:
        sheet.findings.note(
            sheet.path, f"column {quoted(name)} is not read as {known.metric}, as {why}"
        )


def heading_of(meant: Mapping[str, Meaning], wanted: str) -> str | None:
    """Return the column that a user means: by its heading, without its unit, or by its metric."""
    by_metric = (n for n, m in meant.items() if m.metric and key_of(m.metric) == key_of(wanted))
    return heading_among(meant, wanted) or next(by_metric, None)


def unknown_column(root: Path, wanted: str, names: list[str]) -> InputError:
    """Return the error for a column that is not among those of numbers."""
    near = get_close_matches(wanted[:200], names, n=1, cutoff=0.5)
    hint = f"Did you mean {quoted(near[0])}? " if near else ""
    choices = listed(map(quoted, names), MOST_LISTED) or "none"
    return InputError(
        f"{root}: unknown column {quoted(wanted)}. {hint}The columns of numbers are: {choices}."
    )


def converted(sheet: Sheet, values: pl.Series, meaning: Meaning) -> pl.Series:
    """Return a column under its metric's name and in its unit, with null for placeholders."""
    if meaning.metric is None or meaning.unit is None or meaning.known is None:
        return values
    metric = METRICS[meaning.metric]
    if metric.unit in _NEVER_NEGATIVE and (negative := values < 0).any():
        rows = negative.arg_true()
        sheet.findings.note(
            sheet.path,
            f"column {quoted(values.name)} has {counted(len(rows), 'negative value')}, read as "
            f"missing, the first in row {rows[0]}",
        )
        values = values.set(negative.fill_null(False), None)
    if meaning.unit == "%" and sheet.formats_percent and values.name not in sheet.mapped:
        _check_percent(sheet, values)
    needs = meaning.known.needs and key_of(meaning.known.needs)
    for name in sheet.frame.columns if needs else ():
        if key_of(name) == needs:
            unmeasured = sheet.numbers(name, needed=False) <= meaning.known.above
            values = values.set(unmeasured.fill_null(False), None)
    scale = factor(meaning.unit, metric.unit) or 1.0
    return (values if scale == 1 else values * scale).alias(metric.name)


def _check_percent(sheet: Sheet, values: pl.Series) -> None:
    """A cell that a workbook shows as 45% holds 0.45."""
    if (values > 0).any() and (values <= 1).all():
        sheet.findings.doubt(
            sheet.path,
            f"column {quoted(values.name)} never passes 1, and the workbook formats cells as "
            "percentages; say whether 1 is all, with [fraction] or [%] in --mapping",
        )
