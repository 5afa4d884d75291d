"""A scenario fitted to exports, and its two files."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ranloom.experiments.fitting.counters.basis import Basis
from ranloom.experiments.fitting.result import Figures, Fitted
from ranloom.network.files import replacing_all
from ranloom.network.scenario import load_scenario


def history_beside(scenario: Path) -> Path:
    """Return where a scenario file's history goes."""
    return scenario.with_suffix(".history.parquet")


@dataclass(frozen=True)
class ExportsFit(Fitted):
    """Errors are summed absolute ones over summed values, by cell or station and hour.

    The baseline is each one's earlier mean. `covers` says, for each cell that may sleep, what
    percentage of its traffic each coverage cell would take.
    """

    errors: Figures
    baseline_error_percent: Figures
    basis: Basis
    covers: dict[str, dict[str, float]]

    @property
    def error_percent(self) -> Figures:
        """Traffic and PRB use as the weekly pattern predicts them, and power given the loads."""
        return self.errors

    def as_dict(self) -> dict[str, Any]:
        """Return all but the scenario and the history as plain values, for JSON."""
        cells, names = self.scenario.cells, self.basis.facts.names
        return super().as_dict() | {
            "baseline_error_percent": self.baseline_error_percent,
            "earlier_s": 3600 * len(self.basis.earlier),
            "later_s": 3600 * len(self.basis.later),
            "coverage_cells": [names[name] for name in cells if not cells[name].may_sleep],
            "covers": self.covers,
        }

    def write(self, path: Path) -> None:
        """Write the history and the scenario that points to it: both, or neither."""
        history = history_beside(path)
        pointing = load_scenario(self.scenario, {"planning.history": history.name})
        with replacing_all([history, path]) as (history_draft, scenario_draft):
            self.basis.write(history_draft)
            Fitted.write(replace(self, scenario=pointing), scenario_draft)
