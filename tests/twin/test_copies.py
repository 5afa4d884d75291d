import numpy as np
import pytest

from ranloom import Control, Grants, InputError, Quota, Trace, Twin, make_twin
from tests.twin.cases import (
    RAYLEIGH,
    assert_same_reports,
    cell,
    data,
    lab,
    poisson,
    scenario,
    series,
    ue,
)
from tests.twin.tables import fading_rows


def town(changes=(), **walkers):
    return lab(
        RAYLEIGH
        | {"radio.shadowing": "correlated", "radio.line_of_sight": "random"}
        | dict(changes),
        cells={"a": cell(), "b": cell(150)},
        slices=data(poisson(2, on_s=0.2, off_s=0.2), uplink=poisson(0.3), deadline_ms=30),
        ues={"u": {"count": 8, "speed_kmh": 60, "turn_m": 5} | walkers},
        events=[{"kind": "traffic", "load": 3, "at_s": 0.2, "until_s": 0.7}],
    )


def with_settings():
    twin = town(stay_s=0.5, away_s=0.2)
    twin.advance(0.3)
    twin.apply(Control(quota={("a", "data"): Quota(10, 60)}, power_dbm={"b": 20}))
    twin.apply(Control(sleep={"b": True}))
    return twin


def with_grants_to_come():
    twin = lab(RAYLEIGH)
    twin.apply(Control(grants={"a": Grants(["u/data"] * 2, [5, 90], [0, 4], [9, 9], [20, 25])}))
    twin.advance(0.01)
    return twin


def with_controls_on_their_way():
    twin = town({"profile": "e2"})
    twin.advance(0.1)
    twin.apply(Control(quota={("a", "data"): Quota(0, 20)}, handover={"u-1": "a", "u-2": "b"}))
    return twin


def with_delayed_controls():
    twin = lab(RAYLEIGH)
    twin.delay_controls(0.05)
    factors = np.linspace(0, 2, twin.layout.cells[0].subbands)
    grants = Grants(["u/data"] * 2, [5, 90], [0, 4], [9, 9], [20, 25])
    twin.apply(Control(grants={"a": grants}, subband_power={"a": factors}))
    return twin


def with_late_packets_at_a_donor():
    twin = lab(
        cells={"a": cell(), "b": cell(300, donor="a")},
        slices=data(poisson(40), deadline_ms=20),
        ues={"u": ue(300, 30)},
    )
    twin.advance(0.3)
    return twin


def with_a_grown_pool():
    twin = lab(slices=data(poisson(100, packet_bytes=200)))
    twin.advance(0.3)
    return twin


def with_a_trace():
    trace = Trace("t", np.array([0.01, 0.12, 0.2]), np.array([500.0, 9000, 70]), 0.25)
    twin = Twin(scenario(slices=data({"model": "trace"})), [trace])
    twin.advance(0.1)
    return twin


def with_frequent_channel_reports():
    return lab(RAYLEIGH | {"radio.csi_period_ms": 1})


STATES = pytest.mark.parametrize(
    "prepare",
    [
        town,
        with_settings,
        with_grants_to_come,
        with_controls_on_their_way,
        with_delayed_controls,
        with_late_packets_at_a_donor,
        with_a_grown_pool,
        with_a_trace,
        with_frequent_channel_reports,
    ],
)


def assert_same_future(one, other):
    assert one.profile == other.profile
    for _ in range(3):
        one.advance(0.2)
        other.advance(0.2)
        assert_same_reports(one.truth, other.truth)


@STATES
def test_a_copy_continues_bit_for_bit(prepare):
    twin = prepare()
    assert_same_future(twin, twin.copy())


@STATES
def test_a_restored_twin_continues_bit_for_bit(prepare, tmp_path):
    twin = prepare()
    twin.save(tmp_path / "twin")
    assert_same_future(twin, Twin.restore(tmp_path / "twin"))


@pytest.mark.parametrize(
    "damage", [lambda whole: whole[:2000], lambda whole: whole[:60] + b"\xff" * 9 + whole[69:]]
)
def test_a_damaged_file_is_refused_by_name(tmp_path, damage):
    path = tmp_path / "cut"
    lab().save(path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match="cut"):
        Twin.restore(path)


def test_what_is_done_to_a_copy_or_a_fork_leaves_the_original_alone():
    twin = with_settings()
    for other in (twin.copy(), twin.fork(1)):
        other.apply(Control(sleep={"b": False}, quota={("a", "data"): Quota(0, 5)}))
        other.advance(0.5)
    assert_same_future(twin, with_settings())


def test_a_report_does_not_change_when_the_twin_moves_on():
    twin, same = (town({"radio.report_subbands": True}) for _ in range(2))
    early = twin.advance(0.1)
    twin.advance(0.5)
    assert_same_reports(early, same.advance(0.1))


def test_a_fork_starts_from_the_present():
    twin = with_a_grown_pool()
    queued = twin.truth.flow["queued_bytes"][0]
    flow = twin.fork(1).advance(0.001).flow
    assert flow["queued_bytes"][0] == pytest.approx(queued, rel=0.02)


@pytest.mark.parametrize("metric", ["ue.offered_bytes", "ue.x_m", "ue.active"])
def test_a_fork_does_not_know_the_traffic_or_the_movement_to_come(metric):
    twin = town(stay_s=0.5, away_s=0.5)
    twin.advance(0.1)
    forks = [twin.fork(seed) for seed in (0, 1, 1)]
    real, first, second, again = (series(each, metric, 25, 0.2) for each in (twin, *forks))
    assert (real != first).any(axis=0).all()
    assert (first != second).any(axis=0).all()
    np.testing.assert_array_equal(second, again)


def test_a_fork_does_not_know_the_fading_to_come():
    twin = lab(RAYLEIGH, ues={"u": ue(loss_db=35)})
    twin.advance(0.1)
    forked, real = (series(each, "ue.sinr_db", 300, 0.01)[:, 0] for each in (twin.fork(0), twin))
    assert abs(np.corrcoef(forked, real)[0, 1]) < 0.3


def test_the_seed_fixes_the_run():
    first, again, other = (make_twin("colosseum", seed=seed).advance(0.2) for seed in (3, 3, 4))
    assert_same_reports(first, again)
    assert (first.ue["x_m"] != other.ue["x_m"]).all()


def test_two_policies_face_the_same_traffic_movement_and_fading():
    calm, busy = (town(stay_s=1, away_s=0.3) for _ in range(2))
    handovers = compared = 0
    for step in range(20):
        cell_id = "ab"[step % 2]
        busy.apply(
            Control(
                handover=dict.fromkeys(busy.layout.ues[::2], cell_id),
                power_dbm={cell_id: 30 - step},
                scheduler={cell_id: "round_robin"},
                sleep={"b": step % 5 == 4},
            )
        )
        one, other = calm.advance(0.1), busy.advance(0.1)
        handovers += other.ue["handovers"].sum() - one.ue["handovers"].sum()
        for metric in ("offered_bytes", "ul_offered_bytes", "x_m", "y_m", "active"):
            np.testing.assert_array_equal(one.ue[metric], other.ue[metric])
        np.testing.assert_array_equal(calm.world.paths["gain"], busy.world.paths["gain"])
        for u in np.flatnonzero((one.ue["cell_index"] >= 0) & (other.ue["cell_index"] >= 0)):
            np.testing.assert_array_equal(fading_rows(calm.world, u), fading_rows(busy.world, u))
            compared += 1
    assert handovers > 20
    assert compared > 50
