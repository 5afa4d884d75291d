from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranloom import make_twin
from ranloom.apps.capacity import Capacity
from ranloom.apps.settling import FULL, HALVES, OPTION, STRANDED, burdens, rivals, settle

WEIGHTS = (0.5, 1.0)
CELLS = 4


def problem(seed, flows=6):
    """Each flow has a link to each cell. The last cell is on a second connection."""
    random = np.random.default_rng(seed)
    options = np.zeros((flows, CELLS), OPTION)
    options["cell"], options["connection"] = np.arange(CELLS), np.arange(CELLS) == CELLS - 1
    options["need"] = random.uniform(0.05, 0.9, options.shape)
    options["extra"] = random.uniform(0, 0.1, options.shape)
    options["extra"][:, 1:][random.random((flows, CELLS - 1)) < 0.2] = np.inf
    return options, random.uniform(0.1, 1, CELLS), np.zeros((flows, 2), np.int64)


def plain_cost(options, price, halves):
    taken = options[np.arange(len(halves))[:, None], halves]
    load = np.bincount(taken["cell"].ravel(), taken["need"].ravel() / 2, CELLS)
    crowding = np.where(load < FULL, load**6, FULL**6 + 6 * FULL**5 * (load - FULL))
    return taken["extra"].sum() / 2 + price @ load + WEIGHTS @ np.stack([load**2, crowding]).sum(1)


@given(st.integers(0, 10**6))
def test_no_flow_can_do_better_alone_once_they_have_settled(seed):
    options, price, halves = problem(seed)
    cost = settle(options, price, WEIGHTS, halves)
    assert cost == pytest.approx(plain_cost(options, price, halves))
    for f, (one, other) in product(range(len(halves)), product(range(CELLS), repeat=2)):
        if one == other or other == CELLS - 1:
            moved = halves.copy()
            moved[f] = one, other
            rest = plain_cost(np.delete(options, f, 0), price, np.delete(halves, f, 0))
            assert plain_cost(options, price, moved) - rest >= HALVES * (cost - rest) - 1e-9
    assert all(one == other or other == CELLS - 1 for one, other in halves)


@given(st.integers(0, 10**6))
def test_a_flows_rival_and_burden_are_those_of_the_whole_cost(seed):
    options, price, halves = problem(seed)
    pair, costs, _ = rivals(options, price, WEIGHTS, halves)
    rest = plain_cost(options[1:], price, halves[1:])
    added = [
        plain_cost(options, price, np.vstack([[n, n], halves[1:]])) - rest for n in range(CELLS)
    ]
    assert costs[0] == pytest.approx([added[0], min(added[1:])])
    assert added[pair[0, 1]] == min(added[1:]) or min(added[1:]) == np.inf
    linear = options[0, 0]["extra"] + price[0] * options[0, 0]["need"]
    assert burdens(options, WEIGHTS, halves, CELLS)[0] == pytest.approx(added[0] - linear)


def test_a_flow_too_large_for_any_cell_is_halved_and_one_with_no_open_cell_is_stranded():
    options, price, halves = problem(0, flows=1)
    options["need"], options["extra"] = 1.4, 0.0
    settle(options, price, WEIGHTS, halves)
    assert halves[0, 0] < halves[0, 1] == CELLS - 1
    assert settle(options, price * np.inf, WEIGHTS, halves) == STRANDED
    assert (halves == -1).all()


def test_estimated_rates_come_closer_to_what_flows_get():
    twin = make_twin("hetnet", {"traffic.load": 0.5}, seed=200)
    learning, naive = Capacity(twin.layout), Capacity(twin.layout)
    video = slice(15)
    for _ in range(15):
        report = twin.advance(0.3)
        naive.update(report, np.zeros(60, dtype=bool))
        learning.update(report, np.ones(60, dtype=bool))
    rates_mbps = [model.links["rate_mbps"][video, 0] for model in (naive, learning)]
    learning.update(twin.advance(1.0), np.ones(60, dtype=bool))
    errors = [
        np.abs(np.log(rate / learning.flows["got_mbps"][video])).mean() for rate in rates_mbps
    ]
    assert errors[1] < 0.7 * errors[0] < 0.3
    assert learning.flows["demand_mbps"][video].mean() == pytest.approx(0.5 * 38.4, rel=0.2)
