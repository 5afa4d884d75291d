"""Drift detectors, behind one streaming interface.

>>> import numpy as np
>>> rng = np.random.default_rng(0)
>>> detector = make_detector().fit(rng.normal(10, 1, 2000))
>>> detector.update(rng.normal(10, 1, 500))
[]
>>> [alarm.what for alarm in detector.update(rng.normal(20, 1, 500))]
['level']
"""

from importlib import import_module
from inspect import signature
from typing import Any, cast

from ranloom.network.errors import InputError, unknown
from ranloom.upkeep.detectors.alarm import Alarm
from ranloom.upkeep.detectors.detector import Detector

__all__ = ["DETECTORS", "Alarm", "Detector", "make_detector"]

# Loaded on first use, as each brings a heavy library of its own.
DETECTORS = {
    "default": "scan.RankScan",
    "vae": "vae.VaeKs",
    "gan": "gan.GanKs",
    "lof": "lof.Lof",
    "threshold": "threshold.ErrorThreshold",
    "periodic": "periodic.Periodic",
}


def make_detector(
    name: str = "default", false_alarms_per_10k: float = 1.0, seed: int = 0, **options: Any
) -> Detector:
    """Return a detector that is yet to be fitted.

    `options` are `window` for vae, gan, lof and threshold, and the fixed rules that take the place
    of calibration: `p_value` for vae and gan, `rmse` for threshold, `period` for periodic.
    """
    if name not in DETECTORS:
        raise unknown("detector", name, DETECTORS)
    module, _, kind = DETECTORS[name].partition(".")
    make = getattr(import_module(f"{__name__}.{module}"), kind)
    for option in options.keys() - signature(make).parameters.keys():
        raise InputError(f"the detector '{name}' has no option '{option}'")
    return cast(Detector, make(false_alarms_per_10k, seed, **options))
