"""What must hold in any scenario, under any control."""

from collections import Counter

import numpy as np

from ranloom import Twin
from ranloom.network.control import KNOBS
from ranloom.network.metrics import METRICS
from tests.twin import tables
from tests.twin.cases import assert_same_reports
from tests.twin.strategies import Dice, for_seeds, random_control, random_scenario

PERIOD_S = 0.02
PERIODS = 7


def steered(seed, period_s=PERIOD_S):
    """Yield a random twin and its report, after each period of a run under random controls."""
    twin, pick = Twin(random_scenario(seed)), Dice(seed + 1)
    for _ in range(PERIODS):
        for _ in range(round(PERIOD_S / (period_s or twin.tick_s))):
            yield twin, twin.advance(period_s or twin.tick_s)
        twin.apply(random_control(pick, twin.layout, twin.truth))


def test_random_controls_take_hold_on_every_knob():
    taken = Counter()
    for seed in range(10):
        twin, pick = Twin(random_scenario(seed)), Dice(seed)
        for _ in range(4):
            receipt = twin.apply(random_control(pick, twin.layout, twin.advance(PERIOD_S)))
            taken.update(o.knob for o in receipt if o.status != "refused" and o.value is not None)
    assert set(taken) == set(KNOBS)


@for_seeds(100)
def test_offered_bytes_are_delivered_dropped_or_queued(seed):
    owed = packets = 0
    for twin, report in steered(seed):
        flow = report.flow
        owed = owed + flow["offered_bytes"] - flow["delivered_bytes"] - flow["dropped_bytes"]
        packets = (
            packets + flow["offered_packets"] - flow["delivered_packets"] - flow["dropped_packets"]
        )
        np.testing.assert_array_equal(owed, flow["queued_bytes"])
        assert (owed >= packets).all()
        assert (packets >= 0).all()
        for level in ("ue", "slice", "cell", "cell_slice"):
            delivered = report.table(level)["delivered_bytes"].sum()
            expected = flow["delivered_bytes"][~flow["uplink"]].sum()
            assert delivered == expected, (level, twin.time_s)
        np.testing.assert_array_equal(
            flow["delay_histogram"].sum(axis=1), flow["delivered_packets"]
        )


@for_seeds(30)
def test_no_prb_or_watt_is_spent_twice(seed):
    for twin, report in steered(seed, period_s=None):
        w = twin.world
        grants, share = tables.granted(w)
        legs = w.legs[grants["leg"]]
        parts = w.parts[legs["part"]]
        granted = np.zeros_like(w.room)
        np.add.at(granted, legs["part"], share)
        assert (share >= 0).all()
        assert (granted <= w.room).all()
        assert (share.sum(axis=(1, 2)) == grants["prbs"]).all()

        assert not report.cell["asleep_s"][parts["cell"]].any()
        sent = (w.sent * w.band_share[w.cells["carrier"]]).sum(axis=(1, 2))
        assert (sent <= w.cells["most_mw_per_mhz"] * 1.0001).all()

        senders = w.connections[legs["connection"]]
        sent_mw = grants["prbs"] * parts["prb_mhz"] * senders["ul_mw_per_mhz"] * parts["uplink"]
        by_ue = np.bincount(senders["ue"], sent_mw)[: len(twin.layout.ues)]
        assert (by_ue <= 10**2.3 * 1.002).all()


@for_seeds(30)
def test_reports_stay_within_the_cells_prbs_power_and_time(seed):
    for twin, report in steered(seed):
        cell = report.cell
        most_w = 10 ** (np.array([c.max_power_dbm for c in twin.layout.cells]) / 10 - 3)
        assert (cell["radiated_j"] <= most_w * PERIOD_S * 1.0001).all()
        for way in ("", "ul_")[: 1 + ("ul_prb_used" in cell)]:
            assert (cell[way + "prb_used"] <= cell[way + "prb_available"] + 1e-6).all()
            assert (cell[way + "prb_available"] <= [c.prbs + 1e-6 for c in twin.layout.cells]).all()
        assert (report.ue["busy_s"] <= PERIOD_S + 0.001 + 1e-9).all()


def whole_and_chunked(seed):
    """Yield one twin's report on each period, and another's reports on random parts of it."""
    chunked, rng = Twin(random_scenario(seed)), np.random.default_rng(seed)
    pick, ticks = Dice(seed + 1), round(PERIOD_S / chunked.tick_s)
    for _, whole in steered(seed):
        edges = np.unique([0, ticks, *rng.integers(0, ticks, 4)])
        yield whole, [chunked.advance(length * chunked.tick_s) for length in np.diff(edges)]
        chunked.apply(random_control(pick, chunked.layout, chunked.truth))


@for_seeds(30)
def test_results_do_not_depend_on_how_advance_is_chunked(seed):
    for whole, parts in whole_and_chunked(seed):
        for level in ("flow", "ue", "cell", "link"):
            for name in set(whole.table(level).stored) - {"busy_s"}:
                columns, merge = [part.table(level)[name] for part in parts], METRICS[name].merge
                if level == "cell" and name.endswith("missed_packets"):
                    continue  # a late packet counts in the cell that holds it when it is noticed
                if merge in ("sum", "last"):
                    merged = sum(columns) if merge == "sum" else columns[-1]
                    np.testing.assert_allclose(
                        merged, whole.table(level)[name], atol=1e-9, err_msg=f"{level}.{name}"
                    )


@for_seeds(10)
def test_busy_time_does_not_depend_on_how_advance_is_chunked(seed):
    in_whole = in_parts = 0
    for whole, parts in whole_and_chunked(seed):
        in_whole = in_whole + whole.flow["busy_s"]
        in_parts = in_parts + sum(part.flow["busy_s"] for part in parts)
    np.testing.assert_allclose(in_parts, in_whole, atol=1e-9)


@for_seeds(30)
def test_a_copy_taken_at_any_time_gives_the_next_report(seed):
    for twin, _ in steered(seed):
        if twin.time_s == round(PERIOD_S * (1 + seed % PERIODS), 9):
            copy = twin.copy()
            assert_same_reports(twin.advance(PERIOD_S), copy.advance(PERIOD_S))
