"""Drift alarms and forecasts that go on as a database gets new rows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Event
from typing import Any

import numpy as np

from ranloom.controller.forecast_results import ForecastResult
from ranloom.controller.forecasting import forecast
from ranloom.network.errors import InputError, unknown
from ranloom.telemetry.dates import DAY_S
from ranloom.telemetry.influx import Address, is_address
from ranloom.telemetry.influx_reading import NS, Rows, Tail, bounded, measurement_at
from ranloom.telemetry.influx_server import Server, Unavailable
from ranloom.telemetry.spellings import heading_among
from ranloom.upkeep.detectors import Detector, make_detector
from ranloom.upkeep.detectors.detector import LEAST_REFERENCE_ROWS
from ranloom.upkeep.watching import Change

POLL_S = 1.0

Told = Callable[[str], None]


def follow_drift(
    address: object,
    reference: int,
    detector: str = "default",
    *,
    columns: Sequence[str] = (),
    stop: Event | None = None,
    told: Told = lambda _: None,
    **options: Any,
) -> Iterator[Change]:
    """Yield each alarm as it comes, until `stop` is set. A row counts those of its own series.

    Each field of each series learns from its first `reference` rows, and waits for them if need
    be. `told` hears of outages, and `options` go to `make_detector`.
    """
    make_detector(detector, **options)
    if reference < LEAST_REFERENCE_ROWS:
        raise InputError(f"--reference {reference}: give at least {LEAST_REFERENCE_ROWS} rows")
    source, watches = _followed(address), dict[tuple[str, str], _Watch]()
    for batch in _batches(source, stop or Event(), told):
        names = {name: None for rows in batch for name in rows.frame.columns[1:]}
        wanted = {column: heading_among(names, column) for column in columns}
        for column, name in wanted.items():
            if name is None and not watches:
                raise unknown("column", column, names)
        for rows in batch:
            for name in [n for n in rows.frame.columns[1:] if not columns or n in wanted.values()]:
                if (key := (rows.series, name)) not in watches:
                    watches[key] = _Watch(make_detector(detector, **options), reference)
                yield from watches[key].see(rows, name, source)


def follow_forecasts(
    address: object,
    *arguments: Any,
    stop: Event | None = None,
    told: Told = lambda _: None,
    **options: Any,
) -> Iterator[ForecastResult]:
    """Fit a forecaster once, and yield its forecasts afresh whenever there are new rows.

    The arguments are those of `forecast`. The file `out` always holds the latest.
    """
    source = _followed(address)
    if options.get("backtest"):
        raise InputError("--follow forecasts the rows to come, so --backtest does not go with it")
    for _ in _batches(source, stop or Event(), told):
        try:
            result = forecast(str(address), *arguments, **options)
        except Unavailable as error:
            told(str(error))
            continue
        options |= {"model": result.forecaster, "overwrite": True, "save": None}
        yield result


def _followed(address: object) -> Address:
    if not is_address(address):
        raise InputError(f"--follow needs an influx:// address, and {address} is not one")
    return measurement_at(address)


def _batches(address: Address, stop: Event, told: Told) -> Iterator[list[Rows]]:
    """Yield the new rows of each look that finds any. Only the first look has to succeed."""
    with closing(Server(address)) as server:
        tail, is_down = Tail(server), False
        if not (batch := list(bounded(tail.new_rows(), address))):
            told(f"{address}: there are no rows yet")
        while True:
            if batch:
                yield batch
            if stop.wait(POLL_S):
                return
            batch = []
            try:
                for rows in tail.new_rows():
                    batch.append(rows)  # one by one, to keep those before an error
                is_down = False
            except Unavailable as error:
                if not is_down:
                    told(f"{error}. Trying again, and no row will be missed.")
                is_down = True


@dataclass
class _Watch:
    detector: Detector
    reference: int
    first: list[tuple[int, float]] = field(default_factory=list)

    def see(self, rows: Rows, column: str, source: Address) -> Iterator[Change]:
        frame, lacking = rows.frame.select("time", column), self.reference - len(self.first)
        frame = frame.drop_nulls()
        if lacking:
            self.first += frame.head(lacking).rows()
            if len(self.first) < self.reference:
                return
            times_ns, values = zip(*self.first, strict=True)
            self.detector.fit(values, DAY_S * NS / float(np.median(np.diff(times_ns))))
            frame = frame.slice(lacking)
        seen = self.detector.rows
        for alarm in self.detector.update(frame[column].to_numpy()) if frame.height else ():
            time = datetime.fromtimestamp(frame["time"][alarm.row - seen] / NS, UTC).isoformat()
            row, since = self.reference + alarm.row, self.reference + alarm.since
            figures = alarm.what, alarm.before, alarm.after, str(alarm)
            yield Change(column, rows.series, str(source), row, time, since, *figures)
