"""Clamps a control to what a network's layout and profile allow. Every `Ran` goes through here."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ranloom.network.control import SCHEDULERS, Control, Grants, Outcome, Quota
from ranloom.network.errors import InputError, unknown
from ranloom.network.layout import CellInfo, Layout
from ranloom.network.ran import Profile

POWER_RANGE_DB = 40.0
MOST_OFFSET_DB = 24.0  # TS 38.331 Q-OffsetRange
MOST_GRANTS = 100_000
MOST_SLOTS_AHEAD = 10_000

# A feasible value, and why it is not the one that was asked for.
Clamped = tuple[Any, str]


class Limits:
    """Checks controls for one network, and remembers the quotas that later ones must fit beside."""

    def __init__(self, layout: Layout, profile: Profile) -> None:
        self._layout = layout
        self._profile = profile
        self.quotas: dict[tuple[str, str], Quota] = {}

    def check(self, control: Control) -> list[Outcome]:
        """Return an outcome for each setting. Those not refused must then be carried out."""
        outcomes = []
        for knob, target, value in control.settings():
            try:
                if knob not in self._profile.knobs:
                    raise InputError(f"the profile '{self._profile.name}' has no knob '{knob}'")
                found = _TARGETS.get(knob, _cell)(self._layout, target)
                why = ""
                if value is not None:
                    value, why = _VALUES[knob](self._layout, found, value)
                outcomes.append(Outcome(knob, target, value, "clamped" if why else "applied", why))
            except (TypeError, ValueError, AttributeError) as error:
                outcomes.append(Outcome(knob, target, value, "refused", str(error)))
        if control.quota:
            self._fit_quotas(outcomes)
        return outcomes

    def _fit_quotas(self, outcomes: list[Outcome]) -> None:
        """Scale the new minimums of a cell down until they fit beside those that stay."""
        by_cell: dict[str, dict[str, int]] = {}
        for row, (knob, target, value, status, _) in enumerate(outcomes):
            if knob == "quota" and status != "refused":
                if value is None:
                    value = self._layout.slices[self._layout.slice_index[target[1]]].quota
                self.quotas[target] = value
                by_cell.setdefault(target[0], {})[target[1]] = row
        for cell, rows in by_cell.items():
            asked = kept = 0.0
            for entry in self._layout.slices:
                least = self.quotas.get((cell, entry.id), entry.quota).min_percent
                if entry.id in rows:
                    asked += least
                else:
                    kept += least
            if asked + kept > 100 + 1e-6:
                for row in rows.values():
                    outcomes[row] = self._scaled(outcomes[row], max(100 - kept, 0) / asked)

    def _scaled(self, outcome: Outcome, factor: float) -> Outcome:
        least, most, dedicated = self.quotas[outcome.target]
        quota = Quota(least * factor, most, min(dedicated, least * factor))
        self.quotas[outcome.target] = quota
        why = "the cell's minimum quotas add up to over 100%"
        return outcome._replace(value=quota, status="clamped", why=why)


def _row(kind: str, name: str, index: Mapping[str, int]) -> int:
    if name not in index:
        raise unknown(kind, name, index)
    return index[name]


def _cell(layout: Layout, cell: str) -> CellInfo:
    return layout.cells[_row("cell", cell, layout.cell_index)]


def _pair(target: Any, shape: str) -> tuple[str, str]:
    if not isinstance(target, tuple) or len(target) != 2:
        raise InputError(f"the key must be a pair {shape}")
    return target


def _cell_and_slice(layout: Layout, target: Any) -> CellInfo:
    cell, slice_id = _pair(target, "(cell, slice)")
    _row("slice", slice_id, layout.slice_index)
    return _cell(layout, cell)


def _ue_and_cell(layout: Layout, target: Any) -> CellInfo:
    ue, cell = _pair(target, "(UE, cell)")
    _row("UE", ue, layout.ue_index)
    return _cell(layout, cell)


def _within(value: Any, low: float, high: float, name: str) -> Clamped:
    number = float(value)
    if low <= number <= high:
        return number, ""
    if math.isnan(number):
        raise InputError(f"{name} is NaN")
    return min(max(number, low), high), f"{name} must lie between {low:g} and {high:g}"


def _handover(layout: Layout, _: int, cell: str) -> Clamped:
    return _cell(layout, cell).id, ""


def _split(layout: Layout, _: int, shares: Mapping[str, float]) -> Clamped:
    weights = {_cell(layout, cell).id: float(share) for cell, share in shares.items()}
    total = sum(max(weight, 0.0) for weight in weights.values())
    if not 0 < total < math.inf:
        raise InputError("a split needs finite shares, and one above zero")
    why = "a share cannot be negative" if min(weights.values()) < 0 else ""
    return {cell: max(weight, 0.0) / total for cell, weight in weights.items()}, why


def _quota(_: Layout, __: CellInfo, value: Quota) -> Clamped:
    least, most, dedicated = value
    if 0 <= dedicated <= least <= most <= 100:
        return Quota(float(least), float(most), float(dedicated)), ""
    most, why_most = _within(most, 0, 100, "max_percent")
    dedicated, why_dedicated = _within(dedicated, 0, most, "dedicated_percent")
    least, why_least = _within(least, dedicated, most, "min_percent")
    return Quota(least, most, dedicated), why_most or why_dedicated or why_least


def _bandwidth_split(_: Layout, cell: CellInfo, share: float) -> Clamped:
    if len(cell.parts) < 2:
        raise InputError(f"cell '{cell.id}' has only one bandwidth part")
    return _within(share, 0, 1, "the share")


def _scheduler(_: Layout, __: CellInfo, name: str) -> Clamped:
    if name not in SCHEDULERS:
        raise unknown("scheduler", name, SCHEDULERS)
    return name, ""


def _power(_: Layout, cell: CellInfo, power_dbm: float) -> Clamped:
    if cell.max_power_dbm is None:
        return _within(power_dbm, -math.inf, math.inf, "power_dbm")
    return _within(power_dbm, cell.max_power_dbm - POWER_RANGE_DB, cell.max_power_dbm, "power_dbm")


def _subband_power(_: Layout, cell: CellInfo, value: Any) -> Clamped:
    factors = np.array(value, dtype=np.float64)
    if factors.shape != (cell.subbands or factors.size,) or not np.isfinite(factors).all():
        raise InputError(f"cell '{cell.id}' needs {cell.subbands} finite factors")
    if factors.min() < 0:
        return np.maximum(factors, 0), "a factor cannot be negative"
    return factors, ""


def _beam(_: Layout, cell: CellInfo, beam: int) -> Clamped:
    index, why = _within(beam, 0, cell.beams - 1, "the beam")
    return int(index), why


def _offset(_: Layout, __: CellInfo, offset_db: float) -> Clamped:
    return _within(offset_db, -MOST_OFFSET_DB, MOST_OFFSET_DB, "cell_offset_db")


def _sleep(_: Layout, cell: CellInfo, asleep: bool) -> Clamped:
    if asleep not in (True, False):
        raise InputError("sleep must be True or False")
    if asleep and not cell.may_sleep:
        raise InputError(f"cell '{cell.id}' provides coverage and may not sleep")
    return bool(asleep), ""


def _grants(layout: Layout, _: CellInfo, value: Grants) -> Clamped:
    count = len(value.flow)
    if count > MOST_GRANTS:
        raise InputError(f"at most {MOST_GRANTS} grants can be given at once")
    for flow in set(value.flow):
        _row("flow", flow, layout.flow_index)
    columns = np.empty((4, count))
    for column, given in zip(columns, value[1:], strict=True):
        column[:] = 0.0 if given is None else given
    if not np.isfinite(columns).all() or (columns[:3] < 0).any():
        raise InputError("slots, PRBs and powers must be finite, and the first two not negative")
    if (columns[:3] > MOST_SLOTS_AHEAD).any():
        raise InputError(f"slots and PRBs cannot be over {MOST_SLOTS_AHEAD}")
    slot, first_prb, prbs = columns[:3].astype(np.int64)
    power_dbm = None if value.power_dbm is None else columns[3]
    return Grants(list(value.flow), slot, first_prb, prbs, power_dbm), ""


# Every other knob's target is a cell.
_TARGETS: dict[str, Callable[[Layout, Any], Any]] = {
    "handover": lambda layout, ue: _row("UE", ue, layout.ue_index),
    "split": lambda layout, flow: _row("flow", flow, layout.flow_index),
    "quota": _cell_and_slice,
    "beam": _ue_and_cell,
}

_VALUES: dict[str, Callable[[Layout, Any, Any], Clamped]] = {
    "handover": _handover,
    "split": _split,
    "quota": _quota,
    "bandwidth_split": _bandwidth_split,
    "scheduler": _scheduler,
    "power_dbm": _power,
    "subband_power": _subband_power,
    "beam": _beam,
    "cell_offset_db": _offset,
    "sleep": _sleep,
    "grants": _grants,
}
