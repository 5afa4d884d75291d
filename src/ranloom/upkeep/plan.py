"""How upkeep watches, trains and judges."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ranloom.network.errors import InputError
from ranloom.upkeep.detectors import Detector, make_detector
from ranloom.upkeep.predictors import Predictor
from ranloom.upkeep.worker import TIME_LIMIT_S

REFERENCE = (64, 4096)
STAGE = (8, 256)


@dataclass(frozen=True)
class Plan:
    """Lengths count samples. `docs/upkeep.md` says what each field does."""

    predictor: str | Predictor | None = None
    detector: str = "default"
    false_alarms_per_10k: float = 1.0
    detector_options: Mapping[str, Any] = field(default_factory=dict)
    reference: int = 200
    gather: int = 48
    shadow: int = 24
    watch: int = 96
    app_steps: int | None = None
    time_limit_s: float = TIME_LIMIT_S
    seed: int = 0

    def __post_init__(self) -> None:
        bounds = {"reference": REFERENCE, "gather": STAGE, "shadow": STAGE, "watch": STAGE}
        for key, (low, high) in bounds.items():
            if not (isinstance(value := getattr(self, key), int) and low <= value <= high):
                raise InputError(f"{key} must be from {low} to {high} samples, not {value}")
        if not 0 < self.time_limit_s < math.inf:
            raise InputError(f"time_limit_s must be a positive number, not {self.time_limit_s}")
        self.make_detector()

    def make_detector(self) -> Detector:
        """Return a detector that is yet to be fitted."""
        return make_detector(
            self.detector, self.false_alarms_per_10k, self.seed % 2**32, **self.detector_options
        )
