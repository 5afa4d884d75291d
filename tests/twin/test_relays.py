import numpy as np
import pytest

from ranloom import Control
from tests.twin.cases import CARRIER, cell, data, lab, poisson, series, settled, steady, ue

DIRECTIONS = pytest.mark.parametrize("direction", ["downlink", "uplink"])


def chain(relays, slices, changes=()):
    """A donor, relays 300 m apart in a line, and a UE beside the last."""
    cells = {"r0": cell()} | {
        f"r{n}": cell(300 * n, donor=f"r{n - 1}") for n in range(1, relays + 1)
    }
    return lab(changes, cells=cells, slices=slices, ues={"u": ue(300 * relays, 30)})


@DIRECTIONS
@pytest.mark.parametrize("relays", [1, 2, 3])
def test_packets_cross_every_hop_and_each_adds_delay(relays, direction):
    slices = data(**{direction: steady(1)})
    direct, relayed = settled(chain(0, slices)), settled(chain(relays, slices))
    assert relayed.flow["cell_index"][0] == relays
    assert relayed.flow["throughput_mbps"][0] == pytest.approx(1, rel=0.03)
    assert relays - 0.1 <= relayed.flow["delay_ms"][0] - direct.flow["delay_ms"][0] < 4 * relays
    assert (relayed.cell["prb_used" if direction == "downlink" else "ul_prb_used"] > 0).all()


@pytest.mark.parametrize("pattern", ["DDDSU", "DDSU", "DDDDDDDSUU", "DU"])
@DIRECTIONS
def test_a_relay_carries_traffic_under_any_tdd_pattern(pattern, direction):
    twin = chain(1, data(**{direction: steady(0.5)}), {"carriers.main.tdd": pattern})
    assert settled(twin).flow["throughput_mbps"][0] == pytest.approx(0.5, rel=0.05)


def test_a_relay_never_sends_and_receives_at_once_on_its_donors_carrier():
    used = series(chain(1, data(steady(30))), "cell.prb_used", 200) > 0
    assert used.sum(axis=0).min() > 80
    assert not used.all(axis=1).any()


def test_a_relay_on_another_carrier_is_not_held_to_half_the_time():
    slices = data(steady(100))
    apart = lab(
        carriers={"main": CARRIER, "other": CARRIER},
        cells={"r0": cell(), "r1": cell(300, donor="r0", carrier="other")},
        slices=slices,
        ues={"u": ue(300, 30)},
    )
    shared_mbps = settled(chain(1, slices), 0.5).flow["throughput_mbps"][0]
    assert settled(apart, 0.5).flow["throughput_mbps"][0] == pytest.approx(2 * shared_mbps, rel=0.1)


def test_a_donor_may_not_sleep():
    assert chain(1, data(steady(1))).apply(Control(sleep={"r0": True})).status == "refused"


def stalled():
    twin = chain(1, data(poisson(1), deadline_ms=20, discard_ms=5000))
    twin.apply(Control(scheduler={"r0": "explicit"}))
    return twin


def test_packets_held_at_the_donor_miss_their_deadline_in_that_period():
    flow = stalled().advance(0.5).flow
    assert flow["delivered_packets"][0] == 0
    assert flow["missed_packets"][0] > 0.8 * flow["offered_packets"][0]


def test_packets_held_at_the_donor_count_in_their_flows_head_delay():
    assert np.isclose(stalled().advance(0.5).flow["head_delay_ms"][0], 500, atol=60)
