import numpy as np
import pytest

from ranloom import Control
from ranloom.network.histogram import delay_quantile_ms
from tests.twin.cases import data, lab, poisson, series, settled, steady


def bytes_per_slot():
    return int(settled(lab(), 0.001).flow["delivered_bytes"][0])


@pytest.mark.parametrize("load", [0.1, 0.5, 0.7, 0.85])
def test_mean_delay_is_that_of_a_slotted_m_d_1_queue(load):
    """Half a slot until the next one starts, Pollaczek and Khinchine's wait, and one of service."""
    source = {"model": "poisson", "interval_ms": 1 / load, "packet_bytes": bytes_per_slot()}
    flow = lab(slices=data(source, deadline_ms=1000)).advance(400).flow
    assert flow["block_errors"][0] == 0
    assert flow["delay_ms"][0] == pytest.approx(1.5 + load / (2 * (1 - load)), rel=0.03)


def test_a_packet_larger_than_a_block_takes_several_slots():
    source = {"model": "constant", "interval_ms": 20.1, "packet_bytes": 5 * bytes_per_slot() + 1}
    flow = lab(slices=data(source)).advance(4).flow
    assert flow["delay_ms"][0] == pytest.approx(6.5, abs=0.06)
    assert delay_quantile_ms(flow["delay_histogram"], 0.5)[0] == pytest.approx(6.5, rel=0.05)


def test_packets_past_their_deadline_are_delivered_but_missed():
    flow = lab(slices=data(poisson(2), deadline_ms=1.3, discard_ms=50)).advance(10).flow
    assert flow["sla_met_percent"][0] == pytest.approx(30, abs=3)
    assert flow["dropped_packets"][0] == 0


def unserved(**keys):
    twin = lab(slices=data(steady(0.8), **keys))
    twin.apply(Control(scheduler={"a": "explicit"}))
    return twin


def test_a_waiting_packet_is_missed_once_when_its_deadline_passes():
    twin = unserved(deadline_ms=200, discard_ms=5000)
    waiting = twin.advance(1).flow
    twin.apply(Control(scheduler={"a": None}))
    served = twin.advance(1).flow
    assert waiting["missed_packets"][0] == pytest.approx(80, abs=1)
    assert waiting["head_delay_ms"][0] == pytest.approx(995, abs=5)
    judged = waiting["missed_packets"] + served["missed_packets"] + served["on_time_packets"]
    assert judged == served["delivered_packets"]


@pytest.mark.parametrize(
    ("keys", "queued"),
    [({"discard_ms": 100}, 10), ({"deadline_ms": 50}, 20), ({"buffer_kb": 7.5}, 7)],
)
def test_age_and_the_buffer_bound_a_queue(keys, queued):
    flow = unserved(**keys).advance(1).flow
    assert flow["queued_bytes"][0] == 1000 * queued
    assert flow["dropped_packets"][0] == flow["offered_packets"][0] - queued


def test_an_overloaded_queue_drops_the_excess_and_delays_by_its_buffer():
    capacity_mbps = bytes_per_slot() * 0.008
    flow = settled(lab(slices=data(steady(2 * capacity_mbps), buffer_kb=500))).flow
    assert flow["packet_loss_percent"][0] == pytest.approx(50, abs=0.5)
    assert flow["delay_ms"][0] == pytest.approx(4000 / capacity_mbps, abs=1.5)
    assert flow["busy_s"][0] == pytest.approx(1, abs=1e-3)


def test_age_of_information_is_a_sawtooth_above_the_delay():
    flow = settled(lab(slices=data(steady(0.4))), 2).flow
    delay_ms = flow["delay_ms"][0]
    assert flow["age_mean_ms"][0] == pytest.approx(delay_ms + 10, abs=0.05)
    assert flow["age_peak_ms"][0] == pytest.approx(delay_ms + 20, abs=0.05)


def test_age_grows_while_nothing_is_delivered():
    assert series(unserved(), "flow.age_ms", 3, 0.1)[:, 0] == pytest.approx([100, 200, 300])


@pytest.mark.parametrize("direction", ["downlink", "uplink"])
def test_each_transport_hop_adds_its_delay_and_its_service_time(direction):
    hops = {
        "cu": {"packets_per_s": 500},
        "midhaul": {"delay_ms": 3, "capacity_mbps": 8},
        "du": {"delay_ms": 1},
        "fronthaul": {"capacity_mbps": 4},
    }
    slices = data(**{direction: steady(0.4)})
    delays = [settled(lab(slices=slices, transport=t)).flow["delay_ms"][0] for t in ({}, hops)]
    assert np.diff(delays)[0] == pytest.approx(2 + 3 + 1 + 1 + 2, abs=1e-6)


@pytest.mark.parametrize("direction", ["downlink", "uplink"])
@pytest.mark.parametrize("hop", [{"midhaul": {"capacity_mbps": 4}}, {"du": {"packets_per_s": 500}}])
def test_the_transport_network_caps_throughput(hop, direction):
    twin = lab(slices=data(**{direction: steady(8)}, deadline_ms=1000), transport=hop)
    assert settled(twin, warm_up_s=2).flow["throughput_mbps"][0] == pytest.approx(4, rel=0.02)
