"""A fitted scenario, how far it is from the log, and its file."""

import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ranloom.network.files import replacing
from ranloom.network.scenario import Scenario

Figures = dict[str, float]
FITTED_SHARE = 0.75  # of the time; the rest is held back to test on
WIDTH = 100


@dataclass(frozen=True)
class Fitted:
    """A scenario, and what had to be assumed for it. With no data to test on, it has no errors."""

    scenario: Scenario
    assumed: list[str]

    @property
    def error_percent(self) -> Figures:
        """The error by KPI, on later data that was held back."""
        return {}

    def as_dict(self) -> dict[str, Any]:
        """Return all but the scenario as plain values, for JSON."""
        return {
            "error_percent": self.error_percent,
            "assumed": self.assumed,
            "cells": len(self.scenario.cell_ids),
            "ues": sum(group.count for group in self.scenario.ues.values()),
            "slices": list(self.scenario.slices),
        }

    def held_back(self) -> str:
        """Return the data that the errors are of, in words."""
        return "the last quarter of the data"

    def to_yaml(self) -> str:
        """Return the scenario as a file's text, with the errors and assumptions as comments."""
        errors = ", ".join(f"{kpi} {error:.1f}%" for kpi, error in self.error_percent.items())
        tested = f"Error on {self.held_back()}, which was not fitted: {errors}"
        notes = _comment(tested if errors else "It has not been tested against any data.")
        notes += ["#", "# Assumed:"]
        notes += [line for text in self.assumed for line in _comment(text, "- ")]
        values = self.scenario.model_dump(mode="json", exclude_unset=True)
        text = yaml.safe_dump(
            values, sort_keys=False, default_flow_style=None, width=WIDTH, allow_unicode=True
        )
        return "\n".join([*notes, text])

    def write(self, path: Path) -> None:
        """Write the scenario's file, whole or not at all."""
        with replacing(path) as draft:
            draft.write_text(self.to_yaml(), encoding="utf-8")


@dataclass(frozen=True)
class Fit(Fitted):
    """Figures are means by KPI. All but `earlier` describe the later stretch, which was held back.

    `logged` is what happened. `simulated` is the twin's prediction from the earlier stretch alone,
    and `simulated_given_traffic` what it does when fed the later stretch's logged traffic.
    """

    earlier_s: float
    later_s: float
    earlier: Figures
    logged: Figures
    simulated: Figures
    simulated_given_traffic: Figures

    @property
    def error_percent(self) -> Figures:
        """The twin's error, with its traffic predicted from the earlier stretch."""
        return self._errors(self.simulated)

    @property
    def error_given_traffic_percent(self) -> Figures:
        """The error of the radio model alone."""
        return self._errors(self.simulated_given_traffic)

    @property
    def baseline_error_percent(self) -> Figures:
        """The error of taking the earlier stretch's mean, with no twin."""
        return self._errors(self.earlier)

    def _errors(self, figures: Figures) -> Figures:
        # Against a logged zero, anything else is wholly wrong.
        return {
            kpi: 100 * abs(figures[kpi] / logged - 1) if logged else 100.0 * bool(figures[kpi])
            for kpi, logged in self.logged.items()
        }

    def as_dict(self) -> dict[str, Any]:
        """Return all but the scenario as plain values, for JSON."""
        return super().as_dict() | {
            "error_given_traffic_percent": self.error_given_traffic_percent,
            "baseline_error_percent": self.baseline_error_percent,
            **{name: value for name, value in vars(self).items() if name != "scenario"},
        }

    def held_back(self) -> str:
        """Return the later stretch, in words."""
        return f"the log's last {self.later_s:g} s"


def _comment(text: str, bullet: str = "") -> list[str]:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.wrap(
        printable, WIDTH, initial_indent=f"# {bullet}", subsequent_indent="# " + " " * len(bullet)
    )
