"""The paper's validator: it forecasts the network's state, and looks the intent's type up in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np

from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play
from ranloom.experiments.twins import make_twin
from ranloom.forecasting.storing import open_forecaster
from ranloom.intents.checks import Outcomes
from ranloom.intents.lookup import (
    SIGNS,
    LookupTable,
    State,
    Thresholds,
    drift_caused,
    kpis_of,
)
from ranloom.intents.rates import kpi_of, rates_until
from ranloom.intents.regimes import Apps, Regime
from ranloom.intents.verdict import Verdict, predictions, told
from ranloom.intents.windows import Window, windows_of
from ranloom.network.errors import InputError
from ranloom.network.goal import MEASURES, Intent, Metric, clock
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.traffic import Traffic

INFORMER = "validator.informer"
DAYS, HOUR_S, WARM_UP_H = 2, 1.0, 4
DRIFT_PENALTY = 10.0  # of equation 13: a drift of 1% outweighs a gain of 10%
ASSUMED = [
    "The network's last two days were like a twin's, from which the Informer forecasts.",
    "An intent does in a state of load, loss and power what its type did on that twin.",
]


def play_hours(scenario: Scenario, regime: Regime, hours: int, hour_s: float = HOUR_S) -> Column:
    """Return a twin's rates for each hour from the scenario's start, with its day compressed."""
    day = {"day_s": 24 * hour_s, "start_hour": (scenario.traffic.start_hour - WARM_UP_H) % 24}
    compressed = scenario.model_copy(update={"traffic": scenario.traffic.model_copy(update=day)})
    play = Play(make_twin(regime.imposed_on(compressed)), load_apps(regime.apps))
    play.finish(WARM_UP_H * hour_s)
    rates = [rates_until(play, (WARM_UP_H + hour + 1) * hour_s) for hour in range(hours)]
    for app, why in play.ric.set_aside.items():
        raise InputError(f"the app {app} failed on a twin: {why}")
    return np.array(rates)


def forecast_signs(history: Column) -> Column:
    """Return the Informer's load, loss and power for 24 hours, from rows of them for each hour."""
    return np.asarray(open_forecaster(INFORMER).predict(list(history.T)).forecast.T)


@dataclass(frozen=True)
class PaperValidator:
    """Thresholds and a table for one network, and the apps that carry out each type of intent.

    `before` and each entry of `after` are the rates of each hour, without and with a set of apps.
    """

    layout: Layout
    start_hour: float
    before: Column
    after: Mapping[Apps, Column]
    apps: Mapping[Metric, Apps]
    thresholds: Thresholds
    table: LookupTable

    @classmethod
    def learn(
        cls, scenario: Scenario, regimes: Mapping[Apps, Regime], own_apps: Apps = ()
    ) -> "PaperValidator":
        """Play each set of apps, in its regime, for some days on a twin of the scenario."""
        layout = make_twin(scenario).layout
        before = play_hours(scenario, Regime(own_apps), 24 * DAYS)
        after = {apps: play_hours(scenario, regime, 24 * DAYS) for apps, regime in regimes.items()}
        thresholds = Thresholds.of(before, layout)
        states = thresholds.states(kpis_of(before, layout))
        chosen = {metric: _most_useful(metric, before, after, layout) for metric in MEASURES}
        drifts = {}
        for state in set(states):
            rows = [hour for hour, own in enumerate(states) if own == state]
            for metric, apps in chosen.items():
                pair = before[rows].mean(axis=0), after[apps][rows].mean(axis=0)
                drifts[metric, state] = float(drift_caused(*pair, layout))
        start_hour = scenario.traffic.start_hour
        return cls(layout, start_hour, before, after, chosen, thresholds, LookupTable(drifts))

    def states_ahead(self, history: Column | None = None) -> list[State]:
        """Return the state of each of the next 24 hours.

        `history` has a row of `SIGNS` for each hour up to now. By default it is the twin's.
        """
        known = kpis_of(self.before, self.layout) if history is None else history
        return self.thresholds.states(forecast_signs(known))

    def judge(self, intent: Intent, hours: float, history: Column | None = None) -> Verdict:
        """Return the verdict for the next hours. The first goal's metric is the intent's type.

        The table knows nothing of amounts, so its answer is `predicted["valid"]`. To be accepted,
        a valid intent must also have held on the twin at those hours of the day.
        """
        metric, states = intent.goals[0].metric, self.states_ahead(history)
        windows = self._windows(intent, hours)
        rows, apps = [row for row, _ in windows], self.apps[metric]
        before, after = (
            rates.reshape(DAYS, 24, *rates.shape[1:])[:, rows]
            for rates in (self.before, self.after[apps])
        )
        outcomes = Outcomes(self.layout, [window for _, window in windows], before, after)
        checks = outcomes.checks(intent)
        invalid = [row for row in rows if not self.table.is_valid(metric, states[row])]
        shown: dict[str, Any] = predictions(intent, outcomes, checks, [])
        shown |= {"valid": not invalid, "states": [list(states[row]) for row in sorted(set(rows))]}
        if invalid:
            reason = self._why_invalid(metric, min(invalid), states[min(invalid)])
        elif short := [check for check in checks if not check.margin.mean() >= 0]:
            reason = f"Its type causes no QoS drift, but this did not hold: {told(short[0])}."
        else:
            reason = f"With {', '.join(apps) or 'no app'}, its type causes no QoS drift."
            return Verdict("accepted", reason, list(apps), shown, {}, ASSUMED, outcomes)
        return Verdict("rejected", reason, [], shown, {}, ASSUMED)

    def _windows(self, intent: Intent, hours: float) -> list[tuple[int, Window]]:
        """Return the intent's windows in each coming hour with its row, the busiest first."""
        loads = kpi_of(self.before, self.layout, SIGNS[0]).reshape(DAYS, 24).mean(axis=0)
        return [
            (row, Window(window.hours, float(loads[row] / max(loads.max(), 1e-9))))
            for row in sorted(range(ceil(hours)), key=lambda row: -loads[row])
            for window in windows_of(
                Traffic(), self.start_hour + row, min(hours - row, 1), intent.goals
            )
        ]

    def _why_invalid(self, metric: Metric, row: int, state: State) -> str:
        load, loss, power = ("high" if high else "low" for high in state)
        known = (metric, state) in self.table.drifts
        return (
            f"At {clock(self.start_hour + row)} the forecast is {load} load, {loss} loss and "
            f"{power} power, where an intent for {metric.replace('_', ' ')} "
            + ("has caused QoS drift." if known else "has never been tried.")
        )


def _most_useful(
    metric: Metric, before: Column, after: Mapping[Apps, Column], layout: Layout
) -> Apps:
    """Return the set of apps with the most utility (equation 13)."""
    measure, usual = MEASURES[metric], before.mean(axis=0)

    def utility(apps: Apps) -> float:
        rates = after[apps].mean(axis=0)
        was, now = (kpi_of(own, layout, measure.kpi) for own in (usual, rates))
        gain = np.nan_to_num(measure.sign * (now - was) / was.clip(1e-9))
        return float(gain - DRIFT_PENALTY * drift_caused(usual, rates, layout))

    return max(after, key=utility)
