"""A plan's evidence as plain values: for its JSON, its report and the terminal."""

from typing import Any

import numpy as np

from ranloom.experiments.fitting.counters.covering import SHOWN_COVER_SHARE
from ranloom.experiments.fitting.counters.hours import DAY_H, WEEK_H
from ranloom.intents.energy.network import Network
from ranloom.intents.energy.planner import Planned
from ranloom.intents.energy.schedule import Schedule, when
from ranloom.network.metrics import Column

Values = dict[str, Any]

# A cell is at risk in an hour if the plan could fill it this far.
RISKY_LOAD = 0.8
WEEKS_A_YEAR = 365.25 / 7


def predicted(plan: Planned, hours: Column) -> Values:
    """Return the saving. `hours` marks the hours of the week that the intent covers."""
    forecast = plan.forecast
    saved_kwh, low_kwh, high_kwh = (
        float(watts.sum()) / 1000 for watts in (forecast.saved_w, forecast.low_w, forecast.high_w)
    )
    covered_kwh, week_kwh = (
        max(float(watts.sum()) / 1000, 1e-12)
        for watts in (forecast.without_w[hours], forecast.without_w)
    )
    return {
        "saved_kwh_per_week": saved_kwh,
        "saved_kwh_per_week_interval": [low_kwh, high_kwh],
        "saved_percent": 100 * saved_kwh / covered_kwh,
        "saved_percent_interval": [100 * low_kwh / covered_kwh, 100 * high_kwh / covered_kwh],
        "saved_percent_of_week": 100 * saved_kwh / week_kwh,
        "saved_kwh_per_year": saved_kwh * WEEKS_A_YEAR,
        "without_kwh_per_week": week_kwh,
        "sla_lost_points": plan.sla_lost_points,
    }


def by_hour(plan: Planned) -> Values:
    """Return the network's power, and its fullest strained cell, in each hour of the week."""
    forecast = plan.forecast
    without_w = forecast.without_w.sum(axis=1)
    powers_w = {
        "without_w": without_w,
        "with_w": without_w - forecast.saved_w.sum(axis=1),
        "with_low_w": without_w - forecast.high_w.sum(axis=1),
        "with_high_w": without_w - forecast.low_w.sum(axis=1),
        "usual_load_percent": 100 * (forecast.usual_load * forecast.strained).max(axis=1),
        "worst_load_percent": 100 * forecast.worst_load.max(axis=1),
    }
    return {name: values.round(2).tolist() for name, values in powers_w.items()}


def margin(plan: Planned, most_load: float) -> Values:
    """Return how much of its PRBs the fullest cell that the plan strains still has free."""
    forecast = plan.forecast
    return {
        "limit_percent": 100 * most_load,
        "usual_percent": 100 * (1 - float((forecast.usual_load * forecast.strained).max())),
        "worst_percent": 100 * (1 - float(forecast.worst_load.max())),
    }


def risks(network: Network, plan: Planned) -> list[Values]:
    """Return the cells that the plan could nearly fill, the fullest first, each with its hours."""
    worst, found = plan.forecast.worst_load, []
    for c in np.argsort(-worst.max(axis=0), kind="stable"):
        if (hours := np.flatnonzero(worst[:, c] >= RISKY_LOAD)).size:
            found.append(
                {
                    "cell": network.names[c],
                    "hours": [when(hour) for hour in hours.tolist()],
                    "usual_load_percent": 100 * float(plan.forecast.usual_load[hours, c].max()),
                    "worst_load_percent": 100 * float(worst[:, c].max()),
                    "backtest_load_percent": 100 * float(plan.last.worst_load[:, c].max(initial=0)),
                }
            )
    return found


def backtest(network: Network, plan: Planned) -> Values:
    """Return what the held-back days showed of the draft, and of the plan as it now is."""
    later, first, last = network.basis.later, plan.first, plan.last
    start = np.datetime64(later.first_h, "h").astype("datetime64[m]")
    return {
        "from": str(start).replace("T", " ") if network.fitted else None,
        "days": len(later) / DAY_H,
        "hours": len(first.rows),
        "draft_overloaded_hours": int(first.overloaded.any(axis=1).sum()),
        "cut_back": [when(hour) for hour in np.flatnonzero(plan.cut_back).tolist()],
        "overloaded_hours": int(last.overloaded.any(axis=1).sum()),
        "worst_load_percent": 100 * float(last.worst_load.max(initial=0)),
        "saved_kwh": float(last.saved_w.sum()) / 1000,
        "predicted_kwh": float(plan.forecast.saved_w[last.of_week].sum()) / 1000,
        "untested_hours": [when(hour) for hour in plan.untested],
    }


def cells(network: Network, plan: Planned, schedule: Schedule) -> list[Values]:
    """Return each cell's part in the plan."""
    saved_kwh, names = plan.forecast.saved_w.sum(axis=0) / 1000, network.names
    return [
        {
            "cell": name,
            "role": "capacity" if network.may_sleep[c] else "coverage",
            "asleep_hours": int(schedule.asleep[:, c].sum()),
            "dimmed_hours": int((schedule.change_db[:, c] < 0).sum()),
            "saved_kwh_per_week": float(saved_kwh[c]),
            "covered_by": [
                names[other]
                for other in np.flatnonzero(network.covers[c] >= SHOWN_COVER_SHARE)
                if other != c
            ],
        }
        for c, name in enumerate(names)
    ]


def weekly(daily: Column) -> Column:
    """Return marks by hour of the day as marks by hour of the week."""
    return np.tile(daily, WEEK_H // DAY_H)
