"""One lead's blend of methods, its 90% band, and how both follow the errors that come in."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls

from ranloom.forecasting.cases import Cases
from ranloom.forecasting.history import Floats, Rows
from ranloom.forecasting.methods import Method

COVERAGE = 0.9
FEWEST_ERRORS = 10
SHRINKAGE = 0.1  # towards weights that ignore how the members' errors go together
MEMORY_ROWS = 300
PRIOR_ROWS = 30  # how many new errors weigh as much as the whole validation
WIDENING_STEP = 0.1
MOST_WIDENING = 4.0  # in powers of e
WEIGHED_EVERY = 4


class Band(NamedTuple):
    """Conformal bounds: quantiles of held-out errors, each divided by its expected size.

    That size is a weighted sum of `_signs`. With too few errors to tell, it is the deviation.
    """

    weights: tuple[float, ...] = (1.0, 0, 0, 0, 0, 0, 0)
    below: float = 2.0
    above: float = 2.0


class Outlook(NamedTuple):
    """Each member's forecasts, [cases, members], and for each case what a band needs."""

    members: Floats
    below: Floats
    above: Floats
    lowest: Floats
    scale: Floats

    def band(self, rows: int | Rows | slice, weights: Floats, widening: float = 1.0) -> Floats:
        """Return the forecast, the lower and the upper bound of some cases."""
        members = self.members[rows]
        # About the first member, so that members which agree give exactly their value.
        value = members[..., 0] + ((members - members[..., :1]) * weights).sum(axis=-1)
        lower = np.maximum(value - widening * self.below[rows], self.lowest[rows])
        return np.array([value, np.minimum(lower, value), value + widening * self.above[rows]])


@dataclass(frozen=True, eq=False)
class Stage:
    """Forecasts `lead` rows ahead. `errors` is the mean product of its members' held-out errors."""

    lead: int
    methods: Mapping[str, Method]
    errors: Floats
    band: Band

    @cached_property
    def weights(self) -> Floats:
        """The members' shares."""
        return best_weights(self.errors)

    def outlook(self, cases: Cases) -> Outlook:
        """Ask every member."""
        found = np.column_stack([method.predict(cases) for method in self.methods.values()])
        members = usable(found, cases)
        size = (_signs(cases, members, self.weights) * self.band.weights).sum(axis=1)
        below, above = size * self.band.below, size * self.band.above
        return Outlook(members, below, above, _lowest(cases), cases.scale)


def validated(cases: Cases, found: Floats) -> tuple[Floats, Band]:
    """Return a stage's `errors` and `band`, given its members' forecasts of held-out cases."""
    members = usable(found, cases)
    history = cases.history
    lateness = (cases.origins - history.first[cases.origins]) / history.lengths[cases.origins]
    each = (members - cases.actual[:, None]) / cases.size[:, None]
    errors = (each.T * (lateness + 1e-9)) @ each / (lateness + 1e-9).sum()
    weights = best_weights(errors)
    varied = cases.scale > 0
    signs = (_signs(cases, members, weights) / cases.size[:, None])[varied]
    return errors, _fit_band(signs, -(each @ weights)[varied])


def usable(found: Floats, cases: Cases) -> Floats:
    """Let a member that does not apply go with the others, and keep all within bounds."""
    applies = np.isfinite(found)
    count = applies.sum(axis=1)
    mean = np.where(applies, found, 0).sum(axis=1) / np.maximum(count, 1)
    latest = cases.history.latest[cases.origins]
    found = np.where(applies, found, np.where(count > 0, mean, latest)[:, None])
    low, high = (np.nan_to_num(edge[cases.origins, None]) for edge in cases.history.extremes)
    # A burst unlike any in training can send a member anywhere. This leaves room for a trend.
    rows = cases.origins + 1 - cases.history.first[cases.origins]
    room = (high - low) * (0.25 + 4 * cases.leads / rows)[:, None]
    found = found.clip(low - room, high + room)
    return np.asarray(np.maximum(found, _lowest(cases)[:, None]))


def best_weights(errors: Floats) -> Floats:
    """Return the shares, none negative and 1 in all, with the least squared error."""
    count, least = len(errors), errors.diagonal().min()
    if count == 1 or least <= 0:
        return np.asarray(np.eye(count)[np.argmin(errors.diagonal())])
    root = np.linalg.cholesky((errors + SHRINKAGE * np.diag(errors.diagonal())) / least)
    shares = nnls(np.vstack([root.T, np.ones(count)]), np.eye(count + 1)[-1])[0]
    return np.asarray(shares / shares.sum())


class Track:
    """One series under one stage. Tell it of every row, and ask it after each.

    The blend leans to the members that did well of late, and the band widens after a miss and
    narrows after a hit. A forecast counts only once the row that it was for has come.
    """

    def __init__(self, stage: Stage) -> None:
        self.stage, self.weights = stage, stage.weights
        self._waiting: deque[tuple[Floats, float, float]] = deque()
        self._errors = np.zeros_like(stage.errors)
        self._widening, self._count, self._seen = 0.0, 0.0, 0

    @property
    def widening(self) -> float:
        """The factor on the band's width."""
        return float(np.exp(self._widening))

    def expect(self, outlook: Outlook, row: int) -> Floats:
        """Return the band of the case that is `stage.lead` rows ahead, and remember it."""
        band = outlook.band(row, self.weights, self.widening)
        self._waiting.append((outlook.members[row], band[1], band[2]))
        return band

    def observe(self, actual: float, scale: float) -> None:
        """Take in the next row's value, and the series' deviation with it."""
        if len(self._waiting) < self.stage.lead:
            return
        members, lower, upper = self._waiting.popleft()
        if np.isnan(actual) or scale == 0:
            return
        # The misses of a far forecast come in runs, and late.
        step = WIDENING_STEP / self.stage.lead**0.3
        self._widening += step * (COVERAGE - (lower <= actual <= upper))
        self._widening = min(max(self._widening, -MOST_WIDENING), MOST_WIDENING)
        if len(members) == 1:
            return
        errors, kept = members - actual, 1 - 1 / MEMORY_ROWS
        self._errors = kept * self._errors + errors[:, None] * errors
        self._count, self._seen = kept * self._count + 1, self._seen + 1
        if self._seen % WEIGHED_EVERY == 0:
            prior = self.stage.errors * scale**2
            calm = self._errors.diagonal().min() / self._count / max(prior.diagonal().min(), 1e-300)
            # In calm times the validation's larger errors would drown the new ones.
            rows = PRIOR_ROWS * self.stage.lead**0.25 * min(calm, 1) ** 0.5
            self.weights = best_weights(rows * prior + self._errors)


def _lowest(cases: Cases) -> Floats:
    return np.where(cases.history.non_negative[cases.origins], 0.0, -np.inf)


def _signs(cases: Cases, members: Floats, weights: Floats) -> Floats:
    """Return what may tell of an error's size: deviation, recent steps, level and disagreement."""
    value = (members * weights).sum(axis=1)
    level = np.where(cases.history.non_negative[cases.origins], value, 0)
    steps = cases.movement * cases.scale[:, None]
    signs = np.column_stack([cases.scale, steps, level, members.std(axis=1)])
    return np.where(cases.scale[:, None] > 0, signs, 0)


def _fit_band(signs: Floats, errors: Floats) -> Band:
    sizes = np.abs(errors)
    if len(errors) < FEWEST_ERRORS or not sizes.any():
        return Band()
    # No band is ever without width, and each round fits the relative error of the one before.
    least = np.eye(signs.shape[1])[0] * 0.01 * sizes.mean() / signs[:, 0].mean()
    expected = np.full(len(sizes), sizes.mean())
    for _ in range(4):
        trust = 1 / (expected + 0.1 * sizes.mean())
        weights = nnls(signs * trust[:, None], sizes * trust)[0] + least
        expected = signs @ weights
    tail = max((1 - COVERAGE) / 2 - 0.5 / len(errors), 0)
    low, high = np.quantile(errors / expected, [tail, 1 - tail])
    narrowest = 0.05 * (high - low)
    return Band(tuple(weights.tolist()), float(max(-low, narrowest)), float(max(high, narrowest)))
