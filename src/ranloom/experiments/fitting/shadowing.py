"""Explains the signals that UEs report as a lasting loss of each, and the shadowing where it is."""

import numpy as np

from ranloom.network.metrics import Column, ratio
from ranloom.twin import Twin
from ranloom.twin.matching import MOST_MAPS, Signals, signals_on_maps

LEAST_MAPS, MOST_PATHS = 2, 2_000_000


def match(twin: Twin, reported_dbm: Column) -> tuple[Column, Column]:
    """Return the maps [UE, cell] and each UE's further loss that give these signals [UE, cell].

    A signal that is NaN was too weak to be listed.
    """
    count = int(np.clip(MOST_PATHS // reported_dbm.size, LEAST_MAPS, MOST_MAPS // 2))
    tried = signals_on_maps(twin, count)
    loss_db = _lasting_loss_db(tried, reported_dbm)
    over_db = tried.rsrp_dbm - (reported_dbm + loss_db[:, None]).astype(np.float32)
    ranks_db = reported_dbm + loss_db[:, None] + tried.favour_db
    weakest_db = np.fmin.reduce(ranks_db, axis=1, keepdims=True)
    unlisted_db = np.maximum(tried.rsrp_dbm + (tried.favour_db - weakest_db).astype(np.float32), 0)
    cost = np.nan_to_num(np.where(np.isnan(reported_dbm), unlisted_db, over_db)) ** 2
    # Cells on one site share their shadowing.
    order = np.argsort(tried.site, kind="stable")
    firsts = np.flatnonzero(np.diff(tried.site[order], prepend=-1))
    maps = np.add.reduceat(cost[..., order], firsts, axis=2).argmin(axis=0)[:, tried.site]
    # What no map explains is counted as loss too, where it matters most: on the strongest cell.
    left_db = np.take_along_axis(over_db, maps[None], axis=0)[0]
    strongest = np.nan_to_num(ranks_db, nan=-np.inf).argmax(axis=1)
    return maps, loss_db + np.nan_to_num(left_db[np.arange(len(maps)), strongest])


def _lasting_loss_db(tried: Signals, reported_dbm: Column) -> Column:
    """Return how much weaker each UE's signals are than the maps', less what chance explains.

    Reports list only the strongest cells, so each map's strongest are what they are compared with.
    """
    heard = ~np.isnan(reported_dbm)
    counts = heard.sum(axis=1)
    ranks_db = -np.sort(-(tried.rsrp_dbm + tried.favour_db.astype(np.float32)), axis=2)
    listed = np.arange(heard.shape[1]) < counts[:, None]
    by_map_db = ratio(np.nansum(ranks_db * listed, axis=2), counts)
    short_db = by_map_db.mean(axis=0) - ratio(np.nansum(reported_dbm + tried.favour_db, 1), counts)
    known = counts > 0
    chance = by_map_db.var(axis=0, ddof=1) * (1 + 1 / len(by_map_db))
    common_db = short_db[known].mean()
    real = max(float(np.mean((short_db - common_db)[known] ** 2 - chance[known])), 0.0)
    return np.asarray(
        common_db + np.nan_to_num(ratio(real, real + chance) * (short_db - common_db))
    )
