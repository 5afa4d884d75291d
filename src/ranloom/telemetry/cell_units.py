"""Units after each number of a column, as in `40 W`, or Grafana's `900 Mb/s` and `1.2 Gb/s`."""

import re
from typing import NamedTuple

import polars as pl

from ranloom.telemetry.known import TIME_NAMES
from ranloom.telemetry.units import factor, key_of, split_unit, unit_named

_WITH_UNIT = re.compile(r"[-+]?[\d.,' ]*\d(?:e[-+]\d+)?(\s*)([^\d\s.,]{1,10})")
_UNIT = r"\s*([^\d\s.,]{1,10})$"


class WithUnit(NamedTuple):
    """A column's text without its units, and what each number is multiplied by to be in `unit`."""

    bare: pl.Series
    unit: str
    factors: pl.Series


def with_unit(text: pl.Series) -> WithUnit | None:
    """Split a column if all its cells have units of one kind. The heading's wins, or the usual."""
    first = text.drop_nulls().head(1)
    found = _WITH_UNIT.fullmatch(first[0]) if len(first) else None
    if not found or not unit_named(found[2]):
        return None
    # Without a space, 1h and 2m may as well be names, unless they are times as ns-3 prints them.
    if not found[1] and found[2] in ("h", "m", "s", "B") and key_of(text.name) not in TIME_NAMES:
        return None
    spelled = text.str.extract(rf"\d{_UNIT}")
    if spelled.null_count() > text.null_count():
        return None
    counts = (
        spelled.drop_nulls().alias("unit").value_counts().sort("count", "unit", descending=True)
    )
    units = {name: unit_named(name) or "" for name in counts["unit"]}
    stated = split_unit(text.name)[1]
    unit = stated if stated and stated in units.values() else next(iter(units.values()))
    factors = {name: factor(own, unit) for name, own in units.items()}
    if not unit or None in factors.values():
        return None
    scale = spelled.replace_strict(factors, default=None, return_dtype=pl.Float64)
    return WithUnit(text.str.replace(_UNIT, ""), unit, scale)
