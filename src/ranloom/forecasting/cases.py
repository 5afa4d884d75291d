"""Forecasts to be made, and the features of each: what was known at its origin."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ranloom.forecasting import seasons
from ranloom.forecasting.history import Floats, History, Rows

LAGS = 16
SHORT_SPANS = (2, 4, 8, 16, 32, 64)
LONG_SPANS = (128, 256, 512)
MOVEMENT_SPANS = (4, 16, 64, 256)
LEAST_SPREAD = 0.02
DATED_GROUPS = frozenset({"calendar", "calendar_now", "clock"})


@dataclass(frozen=True, eq=False)
class Cases:
    """For each origin, the row `leads` later, at the time `due` in periods.

    `usual_lead` is that of the stage which is asked. The leads lie about it.

    Features and targets are `local`: distances from the present level, in units of the series'
    recent steps. So one model serves calm and busy hours, and series of any size, seen or not.
    Each group of features is [cases, k].
    """

    history: History
    cycles: tuple[float, ...]
    origins: Rows
    leads: Rows
    due: Floats
    usual_lead: int

    @classmethod
    def past(cls, history: History, cycles: tuple[float, ...], origins: Rows, lead: int) -> "Cases":
        """Return the forecasts of rows that the history holds."""
        leads = np.full(len(origins), lead)
        return cls(history, cycles, origins, leads, history.time[origins + lead], lead)

    @classmethod
    def coming(
        cls, history: History, cycles: tuple[float, ...], origins: Rows, leads: Rows, usual: int
    ) -> "Cases":
        """Return forecasts of rows that are taken to come a period apart."""
        return cls(history, cycles, origins, leads, history.time[origins] + leads, usual)

    def __len__(self) -> int:
        return len(self.origins)

    def take(self, rows: Rows) -> "Cases":
        """Return some of the cases."""
        return replace(self, origins=self.origins[rows], leads=self.leads[rows], due=self.due[rows])

    @property
    def actual(self) -> Floats:
        """What came to pass, for cases of the past."""
        return self.history.actual.take(self.origins + self.leads)

    @cached_property
    def scale(self) -> Floats:
        """The series' deviation so far."""
        return self.history.scale[self.origins]

    @cached_property
    def size(self) -> Floats:
        """The whole series' deviation, or 1. It knows later rows, so it only weighs a fit."""
        whole = self.history.scale[self.history.last[self.origins]]
        return np.where(whole > 0, whole, 1.0)

    @cached_property
    def rooted(self) -> "Cases":
        """The same cases for the column's square root."""
        return replace(self, history=self.history.rooted)

    @cached_property
    def level(self) -> Floats:
        """The mean of the last few rows."""
        return self.recent(4)

    @cached_property
    def unit(self) -> Floats:
        """The size of recent steps: 0 only for a series that has not yet varied."""
        return np.asarray(self.scale * (self.movement @ (0, 0.5, 0.5, 0.1) + LEAST_SPREAD))

    def local(self, values: Floats) -> Floats:
        """Return values, [cases] or [k, cases], as features and targets hold them."""
        return self.in_units(values - self.level)

    def in_units(self, sizes: Floats) -> Floats:
        """Return differences in units of recent steps."""
        return np.asarray(sizes / np.where(self.unit > 0, self.unit, np.inf))

    def restored(self, local: Floats) -> Floats:
        """Undo `local`."""
        return np.asarray(self.level + self.unit * local)

    def recent(self, rows: int) -> Floats:
        """Return the mean of the last rows, or the latest value if they are all empty."""
        mean = self.history.level.trailing(self.origins, rows)
        return np.where(np.isnan(mean), self.history.latest[self.origins], mean)

    def offers(self, groups: Iterable[str]) -> bool:
        """Say whether these groups of features exist: some need dates."""
        return self.history.day_periods is not None or DATED_GROUPS.isdisjoint(groups)

    def features(self, groups: Iterable[str]) -> Floats:
        """Return some of the groups below, side by side."""
        return np.hstack([getattr(self, group) for group in groups])

    @cached_property
    def lags(self) -> Floats:
        """The latest values, newest first."""
        rows = self.history.back(self.origins, np.arange(LAGS)[:, None])
        return self.local(self.history.latest[rows]).T

    @cached_property
    def short_means(self) -> Floats:
        """The means of ever longer stretches."""
        return self.local(np.array([self.recent(span) for span in SHORT_SPANS])).T

    @cached_property
    def long_means(self) -> Floats:
        """The means of still longer ones."""
        return self.local(np.array([self.recent(span) for span in LONG_SPANS])).T

    @cached_property
    def mean(self) -> Floats:
        """The mean of all so far, and a deviation about it."""
        mean = self.history.mean[self.origins]
        return np.column_stack([self.local(mean), self.in_units(self.scale)])

    @cached_property
    def drift(self) -> Floats:
        """The lead, for a steady rise or fall."""
        return self.leads[:, None] / self.usual_lead

    @cached_property
    def movement(self) -> Floats:
        """The mean size of recent steps, in deviations."""
        sizes = [self.history.movement.trailing(self.origins, span) for span in MOVEMENT_SPANS]
        return np.nan_to_num(np.array(sizes) / np.where(self.scale > 0, self.scale, np.inf)).T

    @cached_property
    def standing(self) -> Floats:
        """Where the present level and the other columns stand in their own past."""
        above = self.level - self.history.mean[self.origins]
        return np.column_stack(
            [above / np.where(self.scale > 0, self.scale, np.inf), self._others(1)]
        )

    @cached_property
    def others(self) -> Floats:
        """The other columns, as a linear model of the column's own value needs them."""
        return self.in_units(self._others(1).T * self.scale).T

    @cached_property
    def changes(self) -> Floats:
        """How the other columns have just moved."""
        middle = self._others(4)
        return np.hstack([self._others(1) - middle, middle - self._others(32)])

    @cached_property
    def seasons(self) -> Floats:
        """What earlier cycles suggest."""
        return self.in_units(seasons.features(self)).T

    @cached_property
    def calendar(self) -> Floats:
        """`clock`, as a linear model of the column's own value needs it."""
        return self.in_units(self.clock.T * self.scale).T

    @cached_property
    def calendar_now(self) -> Floats:
        """The same at the origin."""
        now = self.history.time[self.origins]
        return self.in_units(seasons.calendar(self, now) * self.scale).T

    @cached_property
    def clock(self) -> Floats:
        """The due time of day, on working days and at weekends."""
        return seasons.calendar(self, self.due).T

    def _others(self, span: int) -> Floats:
        means = [column.trailing(self.origins, span) for column in self.history.others]
        return np.array(means).reshape(len(means), len(self)).T
