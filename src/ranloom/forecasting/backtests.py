"""Splits series so that a backtest's model has seen nothing later than any forecast's origin."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from ranloom.forecasting.fitting import rows_needed
from ranloom.forecasting.inputs import first_rows
from ranloom.network.errors import InputError
from ranloom.telemetry.series import SeriesSet


@dataclass(frozen=True, eq=False)
class Split:
    """The rows to learn from, and how many of each series' last rows are forecast."""

    past: SeriesSet
    tested: list[int]


def split(data: SeriesSet, rows: int, horizon: int, fitting: bool = True) -> Split:
    """Hold out each series' last rows, and the `horizon - 1` that the first of them may not know.

    One model serves all series, so it learns up to one time. That is the earliest origin, unless
    this would cost over half of the rows: then the forecasts that begin earlier are left out.
    """
    lengths = np.array([len(one.time_s) for one in data.series])
    known = lengths - rows - horizon + 1
    needed = rows_needed(horizon) if fitting else 1
    if known.max() < needed:
        raise InputError(
            f"{data.path}: {'the longest series ' * (len(lengths) > 1)}has {lengths.max():,} rows, "
            f"but a backtest of {rows:,} with a horizon of {horizon} needs "
            f"{rows + horizon - 1 + needed:,}"
        )
    if not fitting:
        return Split(data, (lengths - horizon).clip(0, rows).tolist())
    pasts = [one.time_s[:count] for one, count in zip(data.series, known.clip(0), strict=True)]
    first_origin_s = min(past[-1] for past in compress(pasts, known > 0))
    enough_s = min(past[needed - 1] for past in pasts if len(past) >= needed)
    end_s = max(first_origin_s, np.quantile(np.concatenate(pasts), 0.5, method="lower"), enough_s)
    learnt = [int(np.searchsorted(past, end_s, "right")) for past in pasts]
    tested = [
        int(np.clip(len(one.time_s) - horizon - np.searchsorted(one.time_s, end_s), 0, rows))
        for one in data.series
    ]
    return Split(first_rows(data, learnt), tested)
