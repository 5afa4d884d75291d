"""Measures that several apps observe or are rewarded by."""

import numpy as np

from ranloom.network.metrics import Column
from ranloom.network.report import Table

# In mean cells' idle powers: a point of SLA, averaged over slices, is worth about one.
MISSED_COST = 90.0


def missed_shares(flow: Table, slices: int) -> Column:
    """Return each flow's part of the missed deadlines. They add up to the mean share of a slice."""
    missed, owner = flow["missed_packets"], flow["slice_index"]
    due = np.bincount(owner, missed + flow["on_time_packets"], slices)
    return np.asarray(missed / (slices * np.maximum(due, 1)[owner]))


def log_rate(rate_mbps: Column) -> Column:
    """Map rates of 0 to 10 Gbit/s onto 0 to 1."""
    return np.asarray(np.log10(1 + rate_mbps) / 4)


def prb_use(cell: Table) -> Column:
    """Return the share of each cell's PRBs in use, which is 0 while it sleeps."""
    return np.asarray(np.fmax(cell["prb_use_percent"], 0.0) / 100)


def squash(values: Column, middle: Column | float) -> Column:
    """Map 0 to infinity onto 0 to 1, with `middle` at a half. NaN counts as 0."""
    known = np.fmax(values, 0.0)
    return np.asarray(known / (known + middle))
