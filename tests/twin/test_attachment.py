"""Handover, link failure and dual connectivity."""

import numpy as np
import pytest

from ranloom import Control
from tests.twin.cases import CARRIER, FULL, cell, data, lab, series, settled, steady, ue


def between(source=FULL, **handover):
    """A UE that hears cell `a` 1.8 dB above cell `b`, and measures every tick."""
    return lab(
        {"radio.measurement_ms": 1, "radio.handover": handover},
        cells={"a": cell(), "b": cell(200)},
        slices=data(source),
        ues={"u": ue(90)},
    )


@pytest.mark.parametrize(("offset_db", "ticks_on_a"), [(4.6, 300), (5.0, 120)])
def test_a3_needs_the_hysteresis_for_the_whole_time_to_trigger(offset_db, ticks_on_a):
    twin = between(time_to_trigger_ms=120)
    twin.apply(Control(cell_offset_db={"b": offset_db}))
    assert (series(twin, "ue.cell_index", 300) == 0).sum() == ticks_on_a


def test_a_lapse_restarts_the_time_to_trigger():
    twin = between(time_to_trigger_ms=120)
    for offset_db in (10, 0, 10, 0):
        twin.apply(Control(cell_offset_db={"b": offset_db}))
        assert twin.advance(0.1).ue["handovers"][0] == 0


def test_no_data_flows_during_the_interruption():
    twin = between(interruption_ms=25)
    twin.advance(0.05)
    twin.apply(Control(handover={"u": "b"}))
    assert (series(twin, "ue.prb_used", 30)[:, 0] > 0).tolist() == [False] * 25 + [True] * 5


def test_a_handover_loses_no_packet():
    twin = between(steady(20))
    dropped = delivered = 0
    for target in "babab":
        twin.apply(Control(handover={"u": target}))
        report = twin.advance(0.2).ue
        dropped += report["dropped_packets"][0]
        delivered += report["delivered_packets"][0]
        assert report["handovers"][0] == 1
    assert dropped == 0
    assert delivered == pytest.approx(2500, abs=10)


def test_a_commanded_handover_holds_for_a_while_and_the_return_is_a_ping_pong():
    twin = between(hold_ms=500, hysteresis_db=1)
    twin.apply(Control(handover={"u": "b"}))
    held, after = twin.advance(0.499), twin.advance(0.2)
    assert (held.ue["cell_index"][0], after.ue["cell_index"][0]) == (1, 0)
    assert (held.ue["ping_pongs"][0], after.ue["ping_pongs"][0]) == (0, 1)
    assert after.cell["handovers"].tolist() == [1, 0]


def test_a_link_in_outage_fails_after_t310_and_recovers_on_the_best_cell():
    twin = lab(
        {"radio.measurement_ms": 1, "radio.handover": {"failure_ms": 300, "recovery_ms": 100}},
        cells={"a": cell(), "b": cell(20_000)},
    )
    twin.apply(Control(handover={"u": "b"}))
    reports = [twin.advance(0.01).ue for _ in range(50)]
    assert [r["cell_index"][0] for r in reports] == [1] * 30 + [-1] * 10 + [0] * 10
    assert sum(r["link_failures"][0] for r in reports) == 1


def test_moving_ues_stay_near_their_strongest_cell():
    walkers = {"count": 20, "speed_kmh": 50, "regions": [{"centre": (100, 0), "size_m": (80, 60)}]}
    twin = lab(cells={"a": cell(), "b": cell(200)}, slices=data(steady(0.1)), ues={"u": walkers})
    reports = [twin.advance(0.5) for _ in range(60)]
    rsrp_dbm = np.array([r.link["rsrp_dbm"].reshape(20, -1) for r in reports])
    assert (rsrp_dbm[..., 1] - rsrp_dbm[..., 0]).max() < 3 + 1
    assert sum(r.ue["handovers"].sum() for r in reports) > 20


def test_packets_wait_while_there_is_no_cell_and_are_discarded_in_time():
    twin = lab(slices=data(steady(0.8), discard_ms=200), ues={"u": ue(loss_db=100)})
    flow = twin.advance(1).flow
    assert flow["cell_index"][0] == -1
    assert 20_000 <= flow["queued_bytes"][0] <= 25_000


def dual(source):
    return lab(
        carriers={"lte": CARRIER, "nr": CARRIER | {"frequency_ghz": 3.5, "scs_khz": 30}},
        cells={"a": cell(carrier="lte"), "b": cell(carrier="nr"), "c": cell(400, carrier="nr")},
        connections=[["lte"], ["nr"]],
        slices=data(source),
    )


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_a_split_shares_a_flows_bytes_among_its_cells(share):
    twin = dual(steady(10))
    twin.apply(Control(split={"u/data": {"a": 1 - share, "b": share}}))
    expected = [10 * (1 - share), 10 * share, 0]
    assert settled(twin).cell["throughput_mbps"] == pytest.approx(expected, abs=0.03)


def test_two_connections_add_up_their_capacities():
    def carried_mbps(shares):
        twin = dual(FULL)
        twin.apply(Control(split={"u/data": shares}))
        return settled(twin, 0.1).flow["throughput_mbps"][0]

    apart = carried_mbps({"a": 1}) + carried_mbps({"b": 1})
    assert carried_mbps({"a": 1, "b": 1}) == pytest.approx(apart)


def test_a_flow_falls_back_when_its_cells_sleep():
    twin = dual(steady(10))
    twin.apply(Control(split={"u/data": {"b": 1}}))
    twin.advance(0.1)
    twin.apply(Control(sleep={"b": True, "c": True}))
    report = twin.advance(1)
    assert report.cell["throughput_mbps"][0] == pytest.approx(10, rel=0.01)
    assert report.flow["dropped_bytes"][0] == 0


def test_a_split_onto_an_unconnected_cell_is_refused():
    assert dual(FULL).apply(Control(split={"u/data": {"c": 1}})).status == "refused"


def test_rescued_packets_keep_their_age_in_the_queue_that_they_join():
    twin = dual(steady(0.8))
    twin.apply(Control(scheduler=dict.fromkeys("abc", "explicit")))
    for target in "ba":
        twin.apply(Control(split={"u/data": {target: 1}}))
        twin.advance(0.1)
    twin.apply(Control(sleep={"b": True, "c": True}))
    flow = twin.advance(0.15).flow
    assert flow["head_delay_ms"][0] == pytest.approx(345, abs=5)
    assert flow["missed_packets"][0] == pytest.approx(5, abs=1)
