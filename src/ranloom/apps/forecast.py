"""The rApp that forecasts a KPI, and tells the other apps."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ranloom.forecasting.blending import Track
from ranloom.forecasting.fitting import fit, rows_needed
from ranloom.forecasting.forecaster import Forecaster
from ranloom.forecasting.history import Floats
from ranloom.forecasting.inputs import Column, Inputs, same_period
from ranloom.forecasting.storing import KIND, open_forecaster
from ranloom.models.card import Model, ModelError
from ranloom.models.registry import Registry
from ranloom.network.metrics import METRICS
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.ric.trained import TrainedApp
from ranloom.telemetry.series import SeriesSet

POLICY = "forecast"
LEAST_MEMORY_ROWS = 1024
MEMORY_CYCLES = 3
SCOPES = ("cell", "slice", "cell_slice", "ue")

# What it forecasts when nothing is saved.
OWN_HORIZON = 5
OWN_PERIOD_S = 1.0
_THROUGHPUT = Column(name="throughput_mbps", unit="Mbit/s", metric="throughput_mbps")


class Forecast(TrainedApp):
    """Publishes a `forecast` policy for each cell, slice or UE, every period of its model.

    The model is the registry's `forecast`, the one that is named here, or an opened one. With none
    saved, it fits a linear one to the cells' throughput as it comes, and again as that doubles.
    """

    name = "forecast"
    model_kind = KIND
    recipe = "ranloom.training.forecasters:train"

    def __init__(self, model: str | Model | None = None) -> None:
        self.model = Registry().get(model) if isinstance(model, str) else model
        self.forecaster: Forecaster | None = None
        self._own = Inputs(columns=(_THROUGHPUT,), level="cell", period_s=OWN_PERIOD_S)
        self._samples: deque[Floats] = deque(maxlen=LEAST_MEMORY_ROWS)
        self._tracks: Mapping[int, list[Track]] | None = None
        self._looked, self._fit_at, self._steps = False, rows_needed(OWN_HORIZON), 0

    @property
    def model_name(self) -> str:
        return self.model.name if self.model and self.model.version else super().model_name

    def find_model(self) -> Model | None:
        saved = self.model or self.version is not None or Registry().versions(self.model_name)
        return super().find_model() if saved else None

    @property
    def watched(self) -> Inputs:
        """Its columns and period. The loop asks for them before it hands over a model."""
        if not self._looked and (model := self.find_model()):
            self.use(model)
        self._looked = True
        return self.forecaster.inputs if self.forecaster else self._own

    @property
    def horizon(self) -> int:
        """How many periods ahead it forecasts."""
        return self.forecaster.horizon if self.watched and self.forecaster else OWN_HORIZON

    @property
    def period_s(self) -> float:  # type: ignore[override]
        return self.watched.period_s or OWN_PERIOD_S

    @property
    def reads(self) -> Sequence[str]:  # type: ignore[override]
        return [metric for metric in self.watched.reads if metric]

    def start(self) -> None:
        shortest_s = self.profile.shortest_period_s
        whole_s = max(round(self.period_s / shortest_s), 1) * shortest_s
        if self.forecaster is None:
            self._own = self._own.model_copy(update={"period_s": whole_s})
        elif not same_period(whole_s, self.period_s):
            raise ModelError(
                f"{self.forecaster.label} was built for a row every {self.period_s:g} s, "
                f"but this network reports every {shortest_s:g} s"
            )

    def inputs(self) -> Mapping[str, Any]:
        return {"reads": self.reads, "period_s": self.period_s}

    def use(self, model: Model) -> None:
        forecaster = open_forecaster(model)
        inputs = forecaster.inputs
        if inputs.period_s is None:
            raise ModelError(f"model {model.label} cannot run live: its log had no time column")
        for column in inputs.columns:
            if column.metric is None or inputs.level not in SCOPES:
                raise ModelError(
                    f"model {model.label} cannot run live: its column '{column.name}' is not a "
                    "metric that a network reports of cells, slices or UEs"
                )
        self._adopt(forecaster)
        self._fit_at = 0

    def sample(self, report: Report) -> Floats:
        """Return a report's metrics, [rows, columns]."""
        table = report.table(self.watched.level)
        values = np.column_stack([table[column.metric or ""] for column in self.watched.columns])
        return np.where(table.active[:, None], values, np.nan)

    def step(self, report: Report) -> list[Policy]:
        if report.period_s < self.period_s / 2:
            return []  # the stub at the end of a log
        self._samples.append(self.sample(report))
        self._steps += 1
        data = self.watched.series(np.array(self._samples))
        if self._steps == self._fit_at:
            self._learn(data)
        if self.forecaster is None:
            return []
        self._tracks = self._tracks or self.forecaster.tracks(len(data.series))
        found = self.forecaster.ahead(self.watched.history(data), self._tracks)
        return list(self._policies(report, np.array(found)))

    def _learn(self, data: SeriesSet) -> None:
        self._fit_at += min(self._fit_at, LEAST_MEMORY_ROWS)
        known = np.isfinite(np.array(self._samples)[..., 0]).sum(axis=0)
        if known.max() >= rows_needed(OWN_HORIZON):
            self._adopt(fit(data, OWN_HORIZON, "linear"))

    def _adopt(self, forecaster: Forecaster) -> None:
        rows = max(LEAST_MEMORY_ROWS, round(MEMORY_CYCLES * max(forecaster.cycles, default=0)))
        self.forecaster, self._tracks = forecaster, None
        self._samples = deque(self._samples, maxlen=rows)

    def _policies(self, report: Report, bands: Floats) -> Iterator[Policy]:
        """A row that has no value in this period has no forecast."""
        column, level = self.watched.columns[0], self.watched.level
        assert column.metric is not None
        assert column.to_metric is not None
        about = {"metric": column.metric, "unit": METRICS[column.metric].unit}
        times = {"time_s": report.time_s, "period_s": self.period_s}
        bands = bands * column.to_metric
        for row, row_id in enumerate(report.table(level).ids):
            values = dict(zip(("forecast", "lower", "upper"), bands[:, row].tolist(), strict=True))
            statement = {} if np.isnan(self._samples[-1][row, 0]) else about | times | values
            if level == "cell_slice":
                cell, own = divmod(row, len(self.layout.slices))
                yield Policy(
                    POLICY, statement, self.layout.cells[cell].id, self.layout.slices[own].id
                )
            else:
                yield Policy(POLICY, statement, **{level: row_id})
