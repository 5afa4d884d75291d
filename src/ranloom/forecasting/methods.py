"""The methods that forecasters are made of, once fitted. Each maps cases to values."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

import numpy as np

from ranloom.forecasting import seasons
from ranloom.forecasting.cases import Cases
from ranloom.forecasting.history import Floats, History, Rows
from ranloom.models.graph import Graph

if TYPE_CHECKING:
    import lightgbm

WINDOW_ROWS = 32
WINDOWS_AT_ONCE = 512


class Method(Protocol):
    """Forecasts from what is known at each case's origin."""

    def predict(self, cases: Cases) -> Floats:
        """Return a value for each case, and NaN where the method does not apply."""


@dataclass(frozen=True)
class Persistence:
    """The latest value."""

    def predict(self, cases: Cases) -> Floats:
        return cases.history.latest[cases.origins]


@dataclass(frozen=True)
class SeasonalNaive:
    """The value at the same moment of the latest known cycle."""

    cycle: float

    def predict(self, cases: Cases) -> Floats:
        return seasons.usual(cases, self.cycle, count=1)


@dataclass(frozen=True)
class Linear:
    """A weighted sum of some groups of features."""

    groups: tuple[str, ...]
    weights: tuple[float, ...]

    def predict(self, cases: Cases) -> Floats:
        if not cases.offers(self.groups):
            return np.full(len(cases), np.nan)
        # Not a matrix product, whose rounding depends on how many cases there are.
        return cases.restored((cases.features(self.groups) * self.weights).sum(axis=1))


@dataclass(frozen=True)
class Trees:
    """Boosted trees, as LightGBM's text: of the step from the level, or of a factor on it."""

    groups: tuple[str, ...]
    text: str
    factor: bool

    @cached_property
    def booster(self) -> "lightgbm.Booster":
        """The trees, loaded."""
        import lightgbm  # takes a second, which the other methods need not pay

        return lightgbm.Booster(model_str=self.text)

    def predict(self, cases: Cases) -> Floats:
        if not cases.offers(self.groups):
            return np.full(len(cases), np.nan)
        found = np.asarray(self.booster.predict(cases.features(self.groups), num_threads=1))
        if not self.factor:
            return cases.restored(found)
        return np.where(cases.history.non_negative[cases.origins], found * base_of(cases), np.nan)


@dataclass(frozen=True)
class Squared:
    """A method for the square root. The mean of a square is the mean squared, plus the variance."""

    inner: Method
    weights: tuple[float, float]

    def predict(self, cases: Cases) -> Floats:
        value = (self.terms(self.inner, cases) * self.weights).sum(axis=1)
        return np.where(cases.history.non_negative[cases.origins], value, np.nan)

    @staticmethod
    def terms(inner: Method, cases: Cases) -> Floats:
        """Return the two terms that the weights apply to."""
        return np.column_stack([inner.predict(cases.rooted).clip(0) ** 2, cases.rooted.unit**2])


@dataclass(frozen=True, eq=False)
class Network:
    """An ONNX graph from windows to every lead. `weights` lets a later fit start from it."""

    graph: Graph
    horizon: int
    weights: bytes

    def predict(self, cases: Cases) -> Floats:
        history = cases.history
        origins, which = np.unique(cases.origins, return_inverse=True)
        steps = [
            self.graph(windows(history, cases.cycles, part, self.horizon))[0]
            for part in np.array_split(origins, -(-len(origins) // WINDOWS_AT_ONCE))
        ]
        standard = np.concatenate(steps)[which, cases.leads - 1]
        return np.asarray(history.mean[cases.origins] + cases.scale * standard)


def base_of(cases: Cases) -> Floats:
    """Return a positive level for a factor to apply to, or 0 for a series of zeros so far."""
    level = 0.6 * cases.level + 0.3 * cases.recent(16) + 0.1 * cases.recent(64)
    return np.asarray((level + 0.03 * cases.history.mean[cases.origins]).clip(0))


def windows(history: History, cycles: tuple[float, ...], origins: Rows, horizon: int) -> Floats:
    """Return a network's input, [origins, WINDOW_ROWS, channels], in deviations from the mean.

    The channels are the column, what usually comes `horizon` rows later, and the other columns.
    """
    rows = history.back(origins[:, None], np.arange(WINDOW_ROWS)[::-1])
    channels = [history.latest[rows]]
    if cycles:
        seen, which = np.unique(rows, return_inverse=True)
        later = Cases.coming(history, cycles, seen, np.full(len(seen), horizon), horizon)
        usual = seasons.usual(later, cycles[0])[which].reshape(rows.shape)
        channels.append(np.where(np.isnan(usual), channels[0], usual))
    mean, scale = history.mean[origins, None], history.scale[origins, None]
    standard = [(channel - mean) / np.where(scale > 0, scale, np.inf) for channel in channels]
    return np.stack([*standard, *(other.column[rows] for other in history.others)], axis=-1)
