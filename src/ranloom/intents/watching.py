"""Compares a running network with the rehearsal of one intent."""

from dataclasses import replace

import numpy as np

from ranloom.intents.checks import Outcomes
from ranloom.intents.futures import LOAD_DOUBT
from ranloom.intents.rates import kpi_of
from ranloom.intents.windows import window_at
from ranloom.network.goal import Intent
from ranloom.network.metrics import Column

MEMORY = 0.5  # of a window's earlier measurements, at each new one
# A requirement is broken only if it is so against this share of the twins without the apps.
DOUBT_PERCENTILE = 90


class Watch:
    """Nobody can measure the network without the apps, so the rehearsal's twins stand in for that.

    The period as a whole is projected: windows that have been seen count as they were measured,
    and the others as they were rehearsed.
    """

    def __init__(self, intent: Intent, rehearsed: Outcomes) -> None:
        self._intent, self._rehearsed = intent, rehearsed
        self._projected = np.median(rehearsed.after, axis=0)
        self._seen: set[int] = set()
        self.load_ratio = 1.0  # measured over rehearsed, in the last window seen

    def see(self, hour: float, rates: Column) -> bool:
        """Take the rates of a stretch around this hour. Say whether the intent covers it."""
        row = window_at(self._rehearsed.windows, hour)
        if row is None or not self._intent.covers(hour):
            return False
        kept = MEMORY * (row in self._seen)
        measured = np.where(np.isnan(rates), self._projected[row], rates)  # as power is over E2
        self._projected[row] += (1 - kept) * (measured - self._projected[row])
        self._seen.add(row)
        offered, expected = (
            kpi_of(values, self._rehearsed.layout, "offered_mbps")
            for values in (self._projected[row], self._rehearsed.before[:, row].mean(axis=0))
        )
        self.load_ratio = float((offered + 1e-9) / (expected + 1e-9))
        return True

    @property
    def overtaken(self) -> bool:
        """Whether the load has moved so far that the rehearsal no longer speaks for it."""
        return bool(abs(np.log(self.load_ratio)) > 2 * LOAD_DOUBT)

    def look(self) -> tuple[bool, str]:
        """Say whether the intent holds, and give its figures or those of what is broken."""
        after = np.broadcast_to(self._projected, self._rehearsed.after.shape)
        checks = replace(self._rehearsed, after=after).checks(self._intent)
        broken = [c for c in checks if not np.percentile(c.margin, DOUBT_PERCENTILE) >= 0]
        shown = broken or checks[: len(self._intent.goals)]
        return not broken, "; ".join(
            f"{c.words}: {c.after[0]:.4g} {c.unit}, against about {np.median(c.before):.4g} without"
            for c in shown
        )
