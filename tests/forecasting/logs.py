"""Made-up series."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl

MONDAY = datetime(2024, 1, 1)


def daily(rows=400, seed=0, noise=1.0):
    """Hourly traffic with a daily cycle."""
    random = np.random.default_rng(seed)
    return 20 + 10 * np.sin(2 * np.pi * np.arange(rows) / 24) + noise * random.normal(size=rows)


def hourly_log(rows=400, seed=0):
    """A dated log in which `users` tells of `load` two rows ahead."""
    users = np.random.default_rng(seed + 1).uniform(0, 10, rows)
    time = [MONDAY + timedelta(hours=hour) for hour in range(rows)]
    return pl.DataFrame(
        {"time": time, "load": daily(rows, seed) + np.roll(users, 2), "users": users}
    )


def mse(forecast, actual):
    return float(np.nanmean((np.asarray(forecast) - np.asarray(actual)) ** 2))
