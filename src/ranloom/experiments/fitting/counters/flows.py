"""Where each spot's traffic goes when cells sleep or dim, and how full that makes every cell.

A cell's load is the sum of traffic over rate at its spots, and it interferes in proportion to that
load. Arrays of spots are as in `Spots`.
"""

import math

import numpy as np

from ranloom.network.metrics import Column
from ranloom.twin.kernel.compiling import jitted

# The table of rates starts at this SINR, and has one entry a decibel.
LOWEST_DB, TABLE_DB = -8, 60
# A UE that hears its cell under this has no margin left.
SAFE_SNR = 1.0

# `gain` is a cell's power against its highest, and 0 asleep. `pull` is its carrier's bias.
# `leak` is the share of its best beam's power that reaches other cells' users.
CELL = np.dtype(
    [("carrier", "i8"), ("gain", "f8"), ("pull", "f8"), ("leak", "f8"), ("efficiency", "f8")],
    align=True,
)
# `hold` is the home cell's attraction at full power, which beats every other cell's.
SPOT = np.dtype([("weight", "f8"), ("own_snr", "f8"), ("hold", "f8")], align=True)
# `need` is the share of the server's PRBs that it takes. `weak` marks one that has lost its margin.
LINK = np.dtype([("server", "i8"), ("snr", "f8"), ("need", "f8"), ("weak", "?")], align=True)


@jitted
def attach(spots: Column, heard: Column, snr: Column, cells: Column, least_snr: float) -> Column:
    """Return each spot's link to the usable cell that attracts it most, and else to the best."""
    links = np.empty(spots.shape, LINK)
    for home in range(len(cells)):
        gain = cells[home].gain
        for s in range(spots.shape[1]):
            spot, link = spots[home, s], links[home, s]
            link.server, link.snr, link.weak = home, spot.own_snr * gain, False
            if gain == 1:
                continue
            most = spot.hold * gain if link.snr >= least_snr else 0.0
            loudest = link.snr
            for k in range(heard.shape[2]):
                for n in range(heard.shape[3]):
                    other = heard[home, s, k, n]
                    level = snr[home, s, k, n] * cells[other].gain
                    draw = level * cells[other].pull if level >= least_snr else 0.0
                    if other != home and (draw > most or (most == 0 and level > loudest)):
                        link.server, link.snr, most = other, level, draw
                    loudest = max(loudest, level)
            # A louder cell is no help: a UE keeps to the band that it prefers until that fails.
            link.weak = link.snr < min(SAFE_SNR, spot.own_snr)
    return links


@jitted
def fill(
    links: Column,
    demand_mbps: Column,
    heard: Column,
    snr: Column,
    cells: Column,
    rates_mbps: Column,
    load: Column,
) -> Column:
    """Set each link's `need` while the cells interfere as if at `load`. Return the loads it gives.

    `rates_mbps` is [carrier, SINR].
    """
    noise = np.minimum(load, 1.0) * cells["gain"] * cells["leak"]
    filled = np.zeros(len(cells))
    for home in range(len(cells)):
        for s in range(links.shape[1]):
            link = links[home, s]
            cell, unwanted = cells[link.server], 1.0
            for n in range(heard.shape[3]):
                other = heard[home, s, cell.carrier, n]
                if other != link.server:
                    unwanted += snr[home, s, cell.carrier, n] * noise[other]
            place = 10 * math.log10(link.snr / unwanted + 1e-9) - LOWEST_DB
            place = min(max(place, 0.0), TABLE_DB - 1.001)
            low, part = int(place), place % 1
            rate = rates_mbps[cell.carrier, low] * (1 - part)
            rate += rates_mbps[cell.carrier, low + 1] * part
            link.need = demand_mbps[home, s] / (rate * cell.efficiency)
            filled[link.server] += link.need
    return filled


@jitted
def largest_senders(links: Column, among: Column) -> Column:
    """Return, for each cell, the cell `among` these whose traffic takes most of it, or -1."""
    count = len(links)
    sender, most, sent = np.full(count, -1), np.zeros(count), np.zeros(count)
    for home in np.flatnonzero(among):
        for link in links[home]:
            sent[link.server] += link.need
        for link in links[home]:
            if sent[link.server] > most[link.server]:
                sender[link.server], most[link.server] = home, sent[link.server]
            sent[link.server] = 0.0
    return sender
