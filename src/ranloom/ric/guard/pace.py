"""Limits how fast each setting moves, with a budget that refills at a steady rate."""

from typing import Any, NamedTuple

from ranloom.network.control import Outcome
from ranloom.network.layout import Layout


class Budget(NamedTuple):
    """How much may be spent at once, and in each second after that."""

    at_once: float
    per_s: float
    unit: str = "changes"


BUDGETS = {
    "power_dbm": Budget(12, 40, "dB down"),
    "cell_offset_db": Budget(12, 40, "dB"),
    "sleep": Budget(2, 1, "sleep"),
    "handover": Budget(10, 10),
}
USUAL_BUDGET = Budget(100, 100)


class Pace:
    """Going back to a default, waking a cell and raising its power are always free."""

    def __init__(self, layout: Layout) -> None:
        self._most_dbm = {cell.id: cell.max_power_dbm for cell in layout.cells}
        self._spent: dict[tuple[str, Any], tuple[float, float]] = {}

    def check(self, asked: Outcome, before: Any, time_s: float) -> Outcome:
        """Return a change as far as its budget goes: a level is clamped, and all else refused."""
        budget = BUDGETS.get(asked.knob, USUAL_BUDGET)
        cost, left = self._cost(asked, before), budget.at_once - self._owed(asked, time_s)
        if cost <= left + 1e-6:
            return asked
        why = f"the guard allows {budget.per_s:g} {budget.unit} a second"
        start = self._level(asked, before)
        if start is None:
            return asked._replace(status="refused", why=why)
        value = start + left if asked.value > start else start - left
        return asked._replace(value=value, status="clamped", why=why)

    def spend(self, done: Outcome, before: Any, time_s: float) -> None:
        """Charge a change that was made."""
        owed = self._owed(done, time_s) + self._cost(done, before)
        self._spent[done.knob, done.target] = owed, time_s

    def _owed(self, change: Outcome, time_s: float) -> float:
        owed, since_s = self._spent.get((change.knob, change.target), (0.0, time_s))
        return max(owed - BUDGETS.get(change.knob, USUAL_BUDGET).per_s * (time_s - since_s), 0.0)

    def _level(self, change: Outcome, before: Any) -> float | None:
        """Return where a knob in decibels stands, and None for any other."""
        if change.knob == "power_dbm":
            return self._most_dbm[change.target] if before is None else float(before)
        return float(before or 0) if change.knob == "cell_offset_db" else None

    def _cost(self, change: Outcome, before: Any) -> float:
        if change.value is None or (change.knob == "sleep" and not change.value):
            return 0.0
        start = self._level(change, before)
        if start is None:
            return 1.0
        step_db = float(change.value) - start
        return max(-step_db, 0.0) if change.knob == "power_dbm" else abs(step_db)
