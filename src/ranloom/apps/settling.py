"""The compiled search for the links on which flows cost least.

A flow lies on one link, or half on each of two connections. A cell costs
`price × load + queueing × load² + crowding × load⁶`, and a link adds its `extra` for a whole flow.
"""

import math

import numpy as np

from ranloom.network.metrics import Column
from ranloom.twin.kernel.compiling import jitted

# `need` is the share of the cell that the whole flow would take. An infinite `extra` bars a link.
OPTION = np.dtype([("cell", "i8"), ("connection", "i8"), ("need", "f8"), ("extra", "f8")])
STRANDED = 1e4  # the cost of a flow with no link
HALVES = 0.9  # two halves must cost under this share of the whole
FULL = 1.25  # beyond this load a cell's cost grows in a straight line
MOST_SWEEPS = 8

Weights = tuple[float, float]


@jitted
def _congestion(load: float, queueing: float, crowding: float) -> float:
    """Return what a cell's queues cost: packets meet at any load, and pile up near a full one."""
    held = min(load, FULL)
    return queueing * load**2 + crowding * held**5 * (held + 6 * (load - held))


@jitted
def _added(load: float, need: float, weights: Weights) -> float:
    return _congestion(load + need, weights[0], weights[1]) - _congestion(
        load, weights[0], weights[1]
    )


@jitted
def _carry(options: Column, links: Column, f: int, share: float, load: Column) -> None:
    for half in range(2):
        if links[f, half] >= 0:
            option = options[f, links[f, half]]
            load[option.cell] += share * option.need


@jitted
def _choose(
    options: Column, price: Column, weights: Weights, load: Column, f: int
) -> tuple[int, int]:
    """Return the links for a flow's halves, given the loads of all other flows."""
    whole = one = other = -1
    whole_cost = one_cost = other_cost = math.inf
    for n in range(options.shape[1]):
        option = options[f, n]
        linear = option.extra + price[option.cell] * option.need
        # Congestion only adds to it. This also skips what is barred or closed.
        if not linear < max(whole_cost, 2 * other_cost):
            continue
        cost = linear + _added(load[option.cell], option.need, weights)
        if cost < whole_cost:
            whole, whole_cost = n, cost
        cost = linear / 2 + _added(load[option.cell], option.need / 2, weights)
        apart = one >= 0 and options[f, one].connection != option.connection
        if cost < one_cost:
            if apart:
                other, other_cost = one, one_cost
            one, one_cost = n, cost
        elif apart and cost < other_cost:
            other, other_cost = n, cost
    if one_cost + other_cost < HALVES * whole_cost:
        return min(one, other), max(one, other)
    return whole, whole


@jitted
def _loads(options: Column, links: Column, cells: int) -> Column:
    load = np.zeros(cells)
    for f in range(len(links)):
        _carry(options, links, f, 0.5, load)
    return load


@jitted
def settle(options: Column, price: Column, weights: Weights, links: Column) -> float:
    """Move flows in turn until none gains, and return the whole cost.

    `options` is [flow, link], `price` is infinite for a closed cell, and `weights` are those of
    queueing and crowding. `links` [flow, 2] holds each half's link, or -1, and is changed in place.
    """
    load = _loads(options, links, len(price))
    for _ in range(MOST_SWEEPS):
        moved = False
        for f in range(len(links)):
            _carry(options, links, f, -0.5, load)
            one, other = _choose(options, price, weights, load, f)
            moved |= one != links[f, 0] or other != links[f, 1]
            links[f, 0], links[f, 1] = one, other
            _carry(options, links, f, 0.5, load)
        if not moved:
            break
    total = 0.0
    for f in range(len(links)):
        for half in range(2):
            total += (options[f, links[f, half]].extra if links[f, half] >= 0 else STRANDED) / 2
    for c in range(len(load)):
        if price[c] < math.inf:
            total += price[c] * load[c] + _added(0.0, load[c], weights)
    return total


@jitted
def rivals(
    options: Column, price: Column, weights: Weights, links: Column
) -> tuple[Column, Column, Column]:
    """Return [flow, 2] for a flow's own link and its best other: the link, its cost, and its cell's
    load without the flow. A flow with no other gets its own twice, at an infinite cost.
    """
    load = _loads(options, links, len(price))
    pair, cost = np.zeros_like(links), np.full(links.shape, math.inf)
    others = np.zeros(links.shape)
    for f in range(len(links)):
        _carry(options, links, f, -0.5, load)
        pair[f] = max(links[f, 0], 0)
        for n, option in enumerate(options[f]):
            side, before = int(n != links[f, 0]), max(load[option.cell], 0.0)
            whole = (
                option.extra
                + price[option.cell] * option.need
                + _added(before, option.need, weights)
            )
            if whole < cost[f, side] and not (side and n == links[f, 1]):
                pair[f, side], cost[f, side], others[f, side] = n, whole, before
        _carry(options, links, f, 0.5, load)
    return pair, cost, others


@jitted
def burdens(options: Column, weights: Weights, links: Column, cells: int) -> Column:
    """Return the congestion that each flow adds to that of the others."""
    load, added = _loads(options, links, cells), np.zeros(len(links))
    for f in range(len(links)):
        halved = links[f, 0] != links[f, 1]
        for half in range((1 + halved) * (links[f, 0] >= 0)):
            option = options[f, links[f, half]]
            need = option.need / (1 + halved)
            added[f] += _added(load[option.cell] - need, need, weights)
    return added
