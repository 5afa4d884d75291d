"""Recorded traffic, ready to be played into a twin."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Trace:
    """One source's traffic in one direction, which repeats after `duration_s`.

    Row i offers `size_bytes[i]`, spread evenly over `span_s` from `time_s[i]`. A packet list has
    `span_s` 0; a KPI log has its sampling period. Times ascend from 0 and lie under `duration_s`.
    `service` is the class that the source says it has (`embb`, `urllc` or `mmtc`), if any.
    """

    name: str
    time_s: NDArray[np.float64]
    size_bytes: NDArray[np.float64]
    duration_s: float
    span_s: float = 0.0
    uplink: bool = False
    service: str | None = None
