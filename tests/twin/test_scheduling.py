import numpy as np
import pytest

from ranloom import Control, Grants, Quota, make_twin
from tests.twin.cases import (
    FULL,
    PRBS,
    RAYLEIGH,
    assert_same_reports,
    data,
    lab,
    poisson,
    series,
    settled,
    steady,
    ue,
)

SCHEDULERS = ["proportional_fair", "round_robin", "delay_aware"]


def shares_percent(quota, first=FULL, second=FULL):
    """Two slices' use of a cell, when the first has this quota."""
    twin = lab(slices={"one": {"downlink": first}, "two": {"downlink": second}})
    twin.apply(Control(quota={("a", "one"): quota}))
    return settled(twin).cell_slice["prb_use_percent"]


@pytest.mark.parametrize(
    ("quota", "first", "second", "expected"),
    [
        (Quota(), FULL, FULL, [50, 50]),
        (Quota(80), FULL, FULL, [80, 20]),
        (Quota(20), FULL, FULL, [50, 50]),
        (Quota(80), steady(0), FULL, [0, 100]),
        (Quota(0, 13), FULL, FULL, [13, 87]),
        (Quota(0, 13), FULL, steady(0), [13, 0]),
        (Quota(0, 0), FULL, FULL, [0, 100]),
        (Quota(33, 100, 33), steady(0), FULL, [0, 67]),
        (Quota(70, 100, 70), FULL, FULL, [70, 30]),
        (Quota(1, 1, 1), FULL, FULL, [1, 99]),
    ],
)
def test_quotas_set_the_slices_shares(quota, first, second, expected):
    assert shares_percent(quota, first, second) == pytest.approx(expected, abs=0.5)


def test_clearing_a_quota_restores_the_scenarios():
    twin = lab(slices=data(FULL, quota={"max_percent": 25}))
    twin.apply(Control(quota={("a", "data"): Quota(0, 75)}))
    assert twin.advance(0.1).cell["prb_use_percent"][0] == pytest.approx(75)
    twin.apply(Control(quota={("a", "data"): None}))
    assert twin.advance(0.1).cell["prb_use_percent"][0] == pytest.approx(25)


def test_a_small_minimum_quota_does_not_starve_retransmissions():
    def lost_share(quota):
        twin = lab(RAYLEIGH, slices=data(FULL, quota=quota), ues={"u": ue(loss_db=35)})
        flow = settled(twin, 5).flow
        return flow["dropped_bytes"][0] / flow["offered_bytes"][0]

    assert lost_share({"min_percent": 4}) <= lost_share({}) + 0.002


def near_and_far(scheduler, changes=()):
    twin = lab(changes, ues={"near": ue(loss_db=30), "far": ue(loss_db=42)})
    twin.apply(Control(scheduler={"a": scheduler}))
    return settled(twin, 2).ue


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_unequal_ues_get_equal_time_on_a_steady_channel(scheduler):
    ues = near_and_far(scheduler)
    assert ues["prb_used"] == pytest.approx([PRBS / 2] * 2, rel=0.03)
    assert ues["throughput_mbps"][0] > 1.3 * ues["throughput_mbps"][1]


def test_proportional_fair_gains_from_fading_and_round_robin_does_not():
    slow = RAYLEIGH | {"radio.fading.least_doppler_hz": 5}
    fair, turns = (near_and_far(name, slow)["throughput_mbps"] for name in SCHEDULERS[:2])
    assert (fair > 1.08 * turns).all()


def test_the_delay_aware_scheduler_meets_more_tight_deadlines():
    def met_percent(scheduler):
        twin = lab(
            {"radio.scheduler": scheduler},
            slices={
                "bulk": {"downlink": poisson(8, packet_bytes=20_000), "deadline_ms": 500},
                "tight": {"downlink": poisson(15, packet_bytes=5000), "deadline_ms": 6},
            },
            ues={"bulk": ue(count=4, slices=["bulk"]), "tight": ue(slices=["tight"])},
        )
        return settled(twin, 3).slice["sla_met_percent"]

    aware, fair = met_percent("delay_aware"), met_percent("proportional_fair")
    assert aware[1] > max(fair[1] + 10, 95)
    assert aware[0] > 99


@pytest.mark.parametrize("scheduler", SCHEDULERS)
@pytest.mark.parametrize("loss_db", [58, 63, 66, 90])
def test_a_ue_in_or_near_outage_does_not_take_over_its_cell(scheduler, loss_db):
    twin = lab(
        RAYLEIGH | {"radio.scheduler": scheduler, "radio.handover.least_snr_db": -200},
        ues={"good": ue(count=3), "bad": ue(loss_db=loss_db)},
    )
    used = settled(twin).ue["prb_used"]
    assert used[3] < 0.3 * PRBS
    assert used.sum() == pytest.approx(PRBS)


def test_a_small_packet_takes_only_the_prbs_that_it_needs():
    used = series(lab(slices=data(steady(0.4, packet_bytes=250))), "cell.prb_used", 100)
    assert set(used.round().ravel()) == {0, 2}


def test_explicit_grants_are_made_in_their_slots_and_no_others():
    twin = lab(ues={"u": ue(), "v": ue()})
    grants = Grants(["u/data", "v/data", "u/data"], [0, 0, 2], [0, 10, 47], [10, 7, 5])
    twin.advance(0.01)
    assert (
        twin.apply(Control(scheduler={"a": "explicit"}, grants={"a": grants})).status == "applied"
    )
    used = series(twin, "flow.prb_used", 4)
    assert used == pytest.approx(np.array([[10, 7], [0, 0], [5, 0], [0, 0]]))


@pytest.mark.parametrize(("prbs_per_subband", "ues"), [(8, 210), (2, 210), (8, 600)])
def test_full_buffers_get_the_same_grants_under_a_quota_that_limits_nothing(prbs_per_subband, ues):
    # Without any quota, the kernel skips the checks that could cut a grant short.
    changes = {"radio.prbs_per_subband": prbs_per_subband, "ues.ue.count": ues}
    free = make_twin("urban-macro", changes)
    checked = free.copy()
    checked.apply(Control(quota={(cell.id, "embb"): Quota() for cell in free.layout.cells}))
    assert checked.world.parts["has_quota"].all()
    assert_same_reports(free.advance(0.2), checked.advance(0.2))


def test_the_scheduler_fills_what_explicit_grants_leave():
    twin = lab(ues={"u": ue(), "v": ue()})
    twin.apply(Control(grants={"a": Grants(["u/data"], [0], [3], [11])}))
    assert twin.advance(0.001).flow["prb_used"] == pytest.approx([11, PRBS - 11])


@pytest.mark.parametrize(("first_prb", "prbs"), [([0, 9], [10, 5]), ([0, 50], [10, 3])])
def test_grants_that_overlap_or_run_off_the_band_are_refused(first_prb, prbs):
    grants = Grants(["u/data"] * 2, [0, 0], first_prb, prbs)
    assert lab().apply(Control(grants={"a": grants})).status == "refused"


@pytest.mark.parametrize(("asked_dbm", "sent_w"), [(20, 0.1), (29, 10**-0.1), (40, 1.0)])
def test_a_grant_has_the_power_asked_for_up_to_the_cells(asked_dbm, sent_w):
    twin = lab()
    grants = Grants(["u/data"], [0], [0], [10], [asked_dbm])
    twin.apply(Control(scheduler={"a": "explicit"}, grants={"a": grants}))
    assert twin.advance(0.001).cell["radiated_j"][0] == pytest.approx(sent_w / 1000, rel=1e-4)
