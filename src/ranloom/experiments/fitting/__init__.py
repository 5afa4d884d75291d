"""From a log to a scenario, and from a scenario and recent reports to a twin."""

from ranloom.experiments.fitting.from_log import fit
from ranloom.experiments.fitting.from_reports import Estimate, estimate, twin_from_reports
from ranloom.experiments.fitting.result import Fit

__all__ = ["Estimate", "Fit", "estimate", "fit", "twin_from_reports"]
