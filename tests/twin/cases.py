"""Small networks whose numbers can be worked out by hand."""

import numpy as np

from ranloom import Scenario, Twin, load_scenario
from ranloom.radio.propagation import UMI, path_loss_db

PRBS = 52
FULL = {"model": "full_buffer"}
CARRIER = {"frequency_ghz": 2, "bandwidth_mhz": 10}
RAYLEIGH = {"radio.fading.los": "TDL-A", "radio.fading.least_doppler_hz": 30}


def cell(x_m=0, y_m=0, **keys):
    usual = {"carrier": "main", "propagation": "umi", "height_m": 10, "power_dbm": 30}
    return usual | {"sites": [(x_m, y_m)]} | keys


def ue(x_m=50, y_m=0, **keys):
    return {"count": 1, "positions": [(x_m, y_m)]} | keys


def steady(rate_mbps, **keys):
    return {"model": "constant", "rate_mbps": rate_mbps, "packet_bytes": 1000} | keys


def poisson(rate_mbps, **keys):
    return steady(rate_mbps, model="poisson", **keys)


def data(downlink=None, **keys):
    """The section `slices`, with the one slice `data`."""
    return {"data": {"downlink": downlink} | keys}


def scenario(changes=(), **sections):
    """One cell `a` and one near UE `u` with a full buffer, on a clear and steady channel."""
    usual = {
        "carriers": {"main": CARRIER},
        "cells": {"a": cell()},
        "slices": data(FULL),
        "ues": {"u": ue()},
        "radio": {
            "line_of_sight": "always",
            "shadowing": "none",
            "fading": {"los": "none", "nlos": "none"},
        },
    }
    return load_scenario(Scenario.model_validate(usual | sections), changes)


def lab(changes=(), **sections):
    return Twin(scenario(changes, **sections))


def settled(twin, seconds=1.0, warm_up_s=0.3):
    twin.advance(warm_up_s)
    return twin.advance(seconds)


def series(twin, metric, periods, period_s=None):
    """Advance, by default tick by tick, and return `level.metric` as [period, row]."""
    level, name = metric.split(".")
    reports = (twin.advance(period_s or twin.tick_s) for _ in range(periods))
    return np.array([report.table(level)[name] for report in reports])


def loss_at(distance_m):
    """The path loss from a `cell` on `CARRIER`."""
    return path_loss_db(UMI, distance_m, 2, 10, 1.5)[0]


def db(value):
    return 10 * np.log10(value)


def assert_same_reports(one, other):
    assert one.time_s == other.time_s
    for level in one.levels:
        for metric in one.table(level).stored:
            ours, theirs = one.table(level)[metric], other.table(level)[metric]
            np.testing.assert_array_equal(ours, theirs, err_msg=f"{level}.{metric}")
