"""Fits a forecaster: each member on ever more of the past, judged on the rows that came next."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ranloom.forecasting.blending import Stage, validated
from ranloom.forecasting.cases import Cases
from ranloom.forecasting.cycles import find_cycles
from ranloom.forecasting.forecaster import Forecaster, shares
from ranloom.forecasting.history import Floats, History, Rows
from ranloom.forecasting.inputs import Inputs, as_series, sampled
from ranloom.forecasting.members import MEMBERS, fit_member, members_for
from ranloom.forecasting.methods import Method, Network
from ranloom.network.errors import InputError, unknown
from ranloom.telemetry.findings import quoted
from ranloom.telemetry.series import SeriesSet

NETWORKS = ("lstm", "gru", "transformer", "informer", "decoder")
MODELS = ("auto", "persistence", "seasonal", "linear", "lightgbm", *NETWORKS)
ALIASES = {"naive": "persistence", "seasonal-naive": "seasonal", "ridge": "linear"}
ALIASES |= {"revin": "transformer", "decoder-only": "decoder"}

FOLDS = (0.4, 0.6, 0.8, 1.0)  # shares of each series
NETWORK_SHARE = 0.8
MOST_HORIZON = 10_000
MOST_NETWORK_HORIZON = 512
MOST_CASES = 20_000
MOST_ROWS = 400_000  # of the series that the cases are drawn from
NEAR_LEADS = 4
MOST_OTHER_COLUMNS = 12
SPARE_ROWS = 20

# Of the history, its cycles, the origins to learn from and to stop by, the horizon, and a start.
NetworkTrainer = Callable[[History, tuple[float, ...], Rows, Rows, int, Network | None], Network]


def model_named(text: str) -> str | None:
    """Return one of `MODELS`, or None if the text is not a name for one."""
    name = text.strip().lower().replace("_", "-")
    return name if name in MODELS else ALIASES.get(name)


def rows_needed(horizon: int) -> int:
    """Return the fewest rows to fit on: some to learn a step from, and a step to check it on."""
    return 2 * horizon + SPARE_ROWS


def check_horizon(horizon: int, model: str) -> None:
    """Refuse a horizon that a model cannot have."""
    most = MOST_NETWORK_HORIZON if model in NETWORKS else MOST_HORIZON
    if not (isinstance(horizon, int | np.integer) and 1 <= horizon <= most):
        raise InputError(f"--horizon must be from 1 to {most:,} rows for {model}, not {horizon}")


def fit(
    data: SeriesSet | ArrayLike,
    horizon: int,
    model: str = "auto",
    *,
    start: Forecaster | None = None,
    seed: int = 0,
    every_lead: bool = True,
    trainer: NetworkTrainer | None = None,
) -> Forecaster:
    """Fit one forecaster to the first column of all series. A network needs a `trainer`.

    With `start`, keep its columns and cycles, and go on from its weights. Without `every_lead`,
    fit only the horizon itself, which is all that a backtest asks for.
    """
    if model not in MODELS:
        raise unknown("model", model, MODELS)
    check_horizon(horizon, model)
    data = sampled(as_series(data, names=start.inputs.names if start else ()), MOST_ROWS)
    inputs = start.inputs if start else Inputs.of(data, _helpful(data, horizon))
    history = inputs.history(data)
    most = int(np.bincount(history.series, history.known).max())
    if most < rows_needed(horizon):
        raise InputError(
            f"{data.path}: {quoted(inputs.names[0])} has {most:,} rows with values to learn from, "
            f"but a horizon of {horizon} needs {rows_needed(horizon):,}"
        )
    cycles = start.cycles if start else find_cycles(history, inputs.period_s)
    earlier = {stage.lead: stage.methods for stage in start.stages} if start else {}
    leads = _stage_leads(horizon) if every_lead else [horizon]
    if model in NETWORKS:
        assert trainer is not None
        known = earlier.get(horizon, {}).get(model)
        stages = _network_stages(model, history, cycles, leads, trainer, known)
    else:
        stages = []
        for lead in leads:
            cases = _cases(history, cycles, lead, shares(leads, lead) if every_lead else None)
            stages.append(_stage(model, cases, earlier.get(lead, {}), seed))
    return Forecaster(model, inputs, cycles, stages)


def _stage_leads(horizon: int) -> list[int]:
    """The first few leads and the horizon have stages to themselves."""
    if horizon <= 2 * NEAR_LEADS:
        return list(range(1, horizon + 1))
    between = np.geomspace(NEAR_LEADS, horizon - 1, NEAR_LEADS).round()
    return sorted({*range(1, NEAR_LEADS), *map(int, between), horizon})


def _cases(
    history: History, cycles: tuple[float, ...], lead: int, share: Floats | None = None
) -> Cases:
    """Return the cases that can be learnt from, thinned at random if they are very many.

    A stage that has a `share` in several leads learns from a mix of them. From one alone, it would
    take the cycle from the lags, which is right at that lead only.
    """
    random, origins = np.random.default_rng(0), np.arange(len(history))
    leads, most = np.full(len(origins), lead), MOST_CASES
    if share is not None and np.count_nonzero(share) > 1:
        leads, most = 1 + random.choice(len(share), len(origins), p=share / share.sum()), most // 2
    origins = origins[(origins + leads <= history.last) & (history.running(history.known) > 0)]
    origins = origins[history.known[origins + leads[origins]]]
    if len(origins) > most:
        origins = np.sort(random.choice(origins, most, replace=False))
    leads = leads[origins]
    return Cases(history, cycles, origins, leads, history.time[origins + leads], lead)


def _split(cases: Cases, low: float, high: float) -> tuple[Rows, Rows]:
    """Return the cases in a part of their series, and before them those that were known by then."""
    series = cases.history.series[cases.origins]
    first, end = np.searchsorted(series, series), np.searchsorted(series, series, "right")
    begin, stop = (first + (share * (end - first)).astype(np.int64) for share in (low, high))
    index = np.arange(len(cases))
    known = cases.origins + cases.leads <= cases.origins[begin]
    return np.flatnonzero(known), np.flatnonzero((begin <= index) & (index < stop))


def _stage(model: str, cases: Cases, earlier: Mapping[str, Method], seed: int) -> Stage:
    names = members_for(model, cases)
    folds = [_split(cases, low, high) for low, high in pairwise(FOLDS)]

    def tried(name: str) -> tuple[Method, Floats]:
        """Return a member fitted to all cases, and its forecasts of those held out."""
        start = earlier.get(name)
        found = [
            fit_member(name, cases, known, start, seed).predict(cases)[held]
            for known, held in folds
        ]
        return fit_member(name, cases, np.arange(len(cases)), start, seed), np.concatenate(found)

    # LightGBM frees Python's lock, so the trees grow beside each other and the other members.
    with ThreadPoolExecutor() as pool:
        growing = {name: pool.submit(tried, name) for name in names if MEMBERS[name].has_trees}
        tries = {name: tried(name) for name in names if name not in growing}
        tries |= {name: future.result() for name, future in growing.items()}
    methods = {name: tries[name][0] for name in names}
    found = np.column_stack([tries[name][1] for name in names])
    held = np.concatenate([held for _, held in folds])
    return Stage(cases.usual_lead, methods, *validated(cases.take(held), found))


def _network_stages(
    model: str,
    history: History,
    cycles: tuple[float, ...],
    leads: Sequence[int],
    trainer: NetworkTrainer,
    start: Method | None,
) -> list[Stage]:
    """One network gives every lead. The end of each series stops its training and sets its band."""
    cases = _cases(history, cycles, leads[-1])
    known, held = (cases.origins[rows] for rows in _split(cases, NETWORK_SHARE, 1.0))
    start = start if isinstance(start, Network) else None
    network = trainer(history, cycles, known, held, leads[-1], start)
    stages = []
    for lead in leads:
        cases = Cases.past(history, cycles, held[history.known[held + lead]], lead)
        stages.append(
            Stage(lead, {model: network}, *validated(cases, network.predict(cases)[:, None]))
        )
    return stages


def _helpful(data: SeriesSet, horizon: int) -> list[str]:
    """Return the first column, and the others that go most with where it moves next."""
    history = Inputs.of(data, data.columns).history(data)
    worth = np.zeros(len(data.columns) - 1)
    for lead in {1, horizon}:
        cases = _cases(history, (), lead)
        moves = (cases.actual - cases.level) / cases.size
        for others in (cases.standing[:, 1:], cases.changes[:, : len(worth)]):
            worth += np.abs(moves @ others) / (np.linalg.norm(others, axis=0) + 1e-9)
    best = np.argsort(-worth, kind="stable")[:MOST_OTHER_COLUMNS]
    return [data.columns[0], *(data.columns[1 + n] for n in sorted(best) if worth[n] > 0)]
