"""The members of a blend, and how each is fitted.

They differ in what they are shown and in which errors they mind, because no one choice suits both
a site with a steady daily cycle and one with bursts.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import nnls

from ranloom.forecasting.cases import DATED_GROUPS, Cases
from ranloom.forecasting.history import Floats, Rows
from ranloom.forecasting.methods import (
    Linear,
    Method,
    Persistence,
    SeasonalNaive,
    Squared,
    Trees,
    base_of,
)

FEWEST_CASES = 10
EARLIER_CASES = 50  # what an earlier regression counts for, against the new cases
ROUNDS = 70
MOST_TREES = 4 * ROUNDS  # a model that grew this far by retraining starts afresh
TWEEDIE_POWER = 1.2
_BOOSTING = {
    **{"learning_rate": 0.06, "num_leaves": 12, "min_data_in_leaf": 30, "lambda_l2": 10},
    **{"feature_fraction": 0.4, "max_bin": 63, "force_col_wise": True, "deterministic": True},
    **{"num_threads": 1, "verbose": -1},
}


@dataclass(frozen=True)
class Member:
    """`groups` names its features, each group with its penalty in a ridge regression.

    A case weighs as its recent steps to the power `emphasis`: 2 is the plain squared error, and 1
    listens more to calm hours. `robust` is Huber's loss, and `rooted` fits the square root.
    """

    kind: str
    groups: Mapping[str, float] = field(default_factory=dict)
    emphasis: float = 2.0
    robust: bool = False
    rooted: bool = False

    @property
    def has_trees(self) -> bool:
        """Whether LightGBM fits it."""
        return self.kind.startswith("lightgbm")


_LAGS = {"lags": 1.0, "mean": 0.01}
_CALENDAR = _LAGS | {"short_means": 3, "calendar": 1}
_CALENDAR_COLUMNS = _CALENDAR | {"changes": 30, "others": 30}
_CYCLES = {"lags": 3, "short_means": 3, "long_means": 3, "mean": 3, "drift": 30, "seasons": 15}
_COLUMNS = _CYCLES | {"changes": 30}
_TREES = dict.fromkeys(("lags", "short_means", "long_means", "movement", "standing", "changes"), 0)
MEMBERS = {
    "persistence": Member("persistence"),
    "seasonal": Member("seasonal"),
    "mean": Member("linear", {"long_means": 100, "mean": 0.01}),
    "lags": Member("linear", _LAGS),
    "smooth": Member("linear", {"lags": 10, "short_means": 30, "drift": 30}, emphasis=1),
    "cycles-root": Member("linear", _CYCLES, robust=True, rooted=True),
    "columns": Member("linear", _COLUMNS),
    "columns-robust": Member("linear", _COLUMNS | {"others": 30}, robust=True),
    "columns-root": Member("linear", _COLUMNS | {"others": 100}, robust=True, rooted=True),
    "calendar-root": Member("linear", _CALENDAR, robust=True, rooted=True),
    "calendar-columns": Member("linear", _CALENDAR_COLUMNS, robust=True),
    "calendar-columns-root": Member("linear", _CALENDAR_COLUMNS, robust=True, rooted=True),
    "trees": Member("lightgbm", _TREES | {"seasons": 0}, emphasis=1),
    "trees-factor": Member("lightgbm-factor", _TREES | {"seasons": 0}),
    "trees-calendar-root": Member("lightgbm", _TREES | {"clock": 0}, emphasis=1.5, rooted=True),
}


def members_for(model: str, cases: Cases) -> list[str]:
    """Return the members of a model that these cases allow."""
    history = cases.history
    positive = bool(history.non_negative.all())
    daily = history.day_periods in cases.cycles
    return [
        name
        for name, member in MEMBERS.items()
        if (model == "auto" or member.kind.startswith(model))
        and (positive or not (member.rooted or member.kind == "lightgbm-factor"))
        and (daily or DATED_GROUPS.isdisjoint(member.groups))
        and (cases.cycles or member.kind != "seasonal" or model == "seasonal")
    ]


def fit_member(name: str, cases: Cases, rows: Rows, start: Method | None, seed: int) -> Method:
    """Fit to some of the cases, from an earlier fit if there is one. With too few, persist."""
    member, rows = MEMBERS[name], rows[cases.unit[rows] > 0]
    if member.kind == "seasonal" and cases.cycles:
        return SeasonalNaive(_best_cycle(cases, rows))
    if member.kind in ("persistence", "seasonal") or len(rows) < FEWEST_CASES:
        return Persistence()
    seen = cases.rooted if member.rooted else cases
    start = start.inner if isinstance(start, Squared) else start
    if member.kind == "linear":
        method: Method = _linear(member, seen, rows, start)
    else:
        method = _trees(member, seen, rows, start, seed)
    if not member.rooted:
        return method
    weights = (np.sqrt(_weights(cases, cases.unit, 1)) / cases.unit.clip(1e-300))[rows]
    terms = Squared.terms(method, cases)[rows] * weights[:, None]
    return Squared(method, tuple(nnls(terms, cases.actual[rows] * weights)[0].tolist()))


def _weights(cases: Cases, unit: Floats, power: float) -> Floats:
    """Every series counts alike, and its first cycle little: that had none before it to go by."""
    early = cases.due < min(cases.cycles, default=0)
    return np.asarray((unit / cases.size) ** power * np.where(early, 0.1, 1))


def _best_cycle(cases: Cases, rows: Rows) -> float:
    def error(cycle: float) -> float:
        found = SeasonalNaive(cycle).predict(cases)
        found = np.where(np.isnan(found), cases.level, found)
        return float((((found - cases.actual) / cases.size)[rows] ** 2).sum())

    return min(cases.cycles, key=error)


def _linear(member: Member, cases: Cases, rows: Rows, start: Method | None) -> Linear:
    """Ridge regression, drawn towards the earlier weights, or else towards the present level."""
    by_group = dict(member.groups)
    if "calendar" in by_group and np.ptp(cases.leads):
        # With one lead, the due time of day also tells the origin's. With a mix, it does not.
        by_group["calendar_now"] = by_group["calendar"]
    groups = tuple(by_group)
    start = start if isinstance(start, Linear) and start.groups == groups else None
    x, y = cases.features(groups)[rows], cases.local(cases.actual)[rows]
    prior = np.array(start.weights) if start else np.zeros(x.shape[1])
    y = y - x @ prior
    widths = [getattr(cases, group).shape[1] for group in groups]
    # Far ahead, neighbouring cases share their errors, so they tell less.
    penalties = np.repeat(list(by_group.values()), widths) * np.sqrt(cases.usual_lead)

    def solve(weights: Floats) -> Floats:
        weighted = x.T * (weights / weights.mean())
        gram, noise = weighted @ x, np.average(y**2, weights=weights)
        # Penalties go with the noise, or they would blunt the fit to a clean cycle or trend.
        for _ in range(3):
            ridge = penalties * noise + 1e-10 * np.diag(gram) + 1e-12
            found = np.linalg.solve(gram + np.diag(ridge), weighted @ y)
            noise = min(noise, 2 * np.average((y - x @ found) ** 2, weights=weights))
        return np.asarray(found)

    weights = _weights(cases, cases.unit, member.emphasis)[rows]
    found = solve(weights)
    for _ in range(2 * member.robust):
        errors = np.abs(y - x @ found) * np.sqrt(weights) + 1e-12
        found = solve(weights * np.minimum(1, np.sqrt(np.mean(errors**2)) / errors))
    step = len(rows) / (len(rows) + EARLIER_CASES) if start else 1
    return Linear(groups, tuple((prior + step * found).tolist()))


def _trees(member: Member, cases: Cases, rows: Rows, start: Method | None, seed: int) -> Method:
    import lightgbm

    factor = member.kind == "lightgbm-factor"
    settings: dict[str, object] = {**_BOOSTING, "seed": seed}
    if factor:
        base = base_of(cases)
        target, weights = cases.actual[rows] / base[rows], _weights(cases, base, 2 - TWEEDIE_POWER)
        settings |= {"objective": "tweedie", "tweedie_variance_power": TWEEDIE_POWER}
        if not target.any():
            return Persistence()
    else:
        target = cases.local(cases.actual)[rows]
        weights = _weights(cases, cases.unit, member.emphasis)
    earlier = start.booster if isinstance(start, Trees) else None
    x = cases.features(member.groups)[rows]
    booster = lightgbm.train(
        settings,
        lightgbm.Dataset(x, target, weight=weights[rows] / weights[rows].mean()),
        ROUNDS,
        init_model=earlier if earlier and earlier.num_trees() < MOST_TREES else None,
    )
    return Trees(tuple(member.groups), booster.model_to_string(), factor)
