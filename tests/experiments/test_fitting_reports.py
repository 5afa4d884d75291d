import numpy as np
import polars as pl
import pytest

from ranloom.experiments.fitting import estimate, fit, twin_from_reports
from ranloom.experiments.twins import make_twin
from ranloom.network.control import Control
from ranloom.network.errors import InputError
from ranloom.network.scenario import load_scenario
from ranloom.telemetry.logs import read_log
from ranloom.telemetry.replay import Replay

STEADY = {
    "slices.embb.downlink": {"model": "poisson", "rate_mbps": 2},
    "slices.urllc.downlink": {"model": "poisson", "rate_mbps": 5},
}
WEAK = {"ues.phone.loss_db": 20, "ues.robot.loss_db": 20, "ues.robot.speed_kmh": 0}


def watch(twin, seconds=2.0):
    return [twin.advance(0.2) for _ in range(round(seconds / 0.2))]


def totals(twin, seconds=3.0):
    twin.advance(seconds)
    return [twin.truth.cell[name].sum() for name in ("throughput_mbps", "prb_used")]


@pytest.mark.parametrize("profile", ["full", "e2"])
def test_it_recovers_an_unknown_load_and_path_loss(profile):
    known = load_scenario("testbed", STEADY, profile=profile)
    network = make_twin(known, {"traffic.load": 0.4, **WEAK}, seed=7)
    twin = twin_from_reports(known, watch(network, 4), seed=1)
    assert twin.layout == network.layout
    assert twin.profile == network.profile
    real = totals(network, 10)
    assert totals(twin, 10) == pytest.approx(real, rel=0.15)
    unaware = totals(make_twin(known, {"traffic.load": 0.4}, seed=1), 10)
    assert unaware[1] < 0.75 * real[1]


def test_it_recovers_positions_and_signals():
    network = make_twin("testbed", WEAK, seed=7)
    reports = watch(network)
    found = twin_from_reports(load_scenario("testbed"), reports, seed=1).advance(1).ue
    for name in ("x_m", "y_m", "rsrp_dbm"):
        assert found[name] == pytest.approx(reports[-1].ue[name], abs=0.15)


def test_it_recovers_speeds():
    reports = watch(make_twin("colosseum", {"ues.ue.speed_kmh": 20}, seed=7))
    found = estimate(load_scenario("colosseum"), reports, seed=1).scenario
    assert [ue.speed_kmh for ue in found.ues.values()] == pytest.approx([20] * 24, rel=0.05)


@pytest.mark.parametrize("profile", ["full", "e2"])
def test_ues_are_served_by_their_reported_cells(profile):
    known = load_scenario("colosseum", profile=profile)
    reports = watch(make_twin(known, seed=7))
    found = twin_from_reports(known, reports, seed=1).advance(0.1)
    assert np.mean(found.ue["cell_index"] == reports[-1].ue["cell_index"]) > 0.85


def signals(report):
    link = report.link
    return dict(
        zip(zip(link["ue_index"], link["cell_index"], strict=True), link["rsrp_dbm"], strict=True)
    )


@pytest.mark.parametrize("name", ["hetnet", "urban-macro"])
def test_ues_stand_and_hear_as_reported(name):
    known = load_scenario(name)
    reports = watch(make_twin(known, seed=7), 0.4)
    found = twin_from_reports(known, reports, seed=1).advance(0.001)
    real, own = signals(reports[-1]), signals(found)
    assert found.ue["x_m"] == pytest.approx(reports[-1].ue["x_m"], abs=0.5)
    off_db = [abs(own.get(link, np.inf) - dbm) for link, dbm in real.items() if link[1] >= 0]
    assert np.median(off_db) < 0.5
    assert np.mean(np.array(off_db) < 2) > 0.85
    assert found.ue["handovers"].sum() == 0


@pytest.mark.parametrize("loss_db", [-3, 0, 15])
def test_a_loss_on_all_paths_is_told_from_shadowing(loss_db):
    known = load_scenario("hetnet")
    network = make_twin(known, {f"ues.{name}.loss_db": loss_db for name in known.ues}, seed=7)
    found = [ue.loss_db for ue in estimate(known, watch(network), seed=1).scenario.ues.values()]
    assert np.median(found) == pytest.approx(loss_db, abs=1.5)
    assert np.std(found) < 2


def test_ues_keep_their_heading():
    known = load_scenario("hetnet")
    network = make_twin(known, seed=7)
    twin = twin_from_reports(known, watch(network), seed=1)
    real, own = (np.array([(r := t.advance(1)).ue["x_m"], r.ue["y_m"]]) for t in (network, twin))
    assert np.median(np.linalg.norm(real - own, axis=0)[-15:]) < 1  # the vehicles go 8 m


def test_it_follows_a_large_network_through_the_day():
    known = load_scenario("hetnet")
    network = make_twin(known, {"traffic.load": 0.7}, seed=7)
    twin = twin_from_reports(known, watch(network), seed=1)
    assert twin.scenario.traffic.start_hour == pytest.approx(19 + 24 * 2 / 120)
    assert totals(twin, 2) == pytest.approx(totals(network, 2), rel=0.2)


def test_one_heavy_ue_is_told_from_the_rest():
    known = load_scenario("testbed", STEADY)
    network = make_twin(known, seed=7)
    heavier = estimate(known, watch(network), seed=2).scenario
    network = make_twin(heavier, {"ues.phone-2.downlink.embb.rate_mbps": 10})
    found = estimate(known, watch(network), seed=1).scenario
    rates_mbps = [found.ues[f"phone-{n}"].downlink["embb"].rate_mbps for n in (1, 2, 3, 4)]
    assert rates_mbps == pytest.approx([2, 10, 2, 2], rel=0.15)


def test_a_pause_is_not_taken_for_silence():
    reports = watch(make_twin("testbed", seed=7), 0.2)
    assert (reports[-1].ue["offered_mbps"][:4] == 0).any()
    found = estimate(load_scenario("testbed"), reports, seed=1).scenario
    assert all(found.ues[f"phone-{n}"].downlink["embb"].rate_mbps > 1 for n in (1, 2, 3, 4))


def test_heavy_tailed_flows_do_not_read_as_more_load_than_the_steady_ones_show():
    known = load_scenario("hetnet")
    reports = watch(make_twin(known, {"traffic.load": 0.9}, seed=0))
    ues = estimate(known, reports, seed=1).scenario.ues
    rates = [ues[f"video-{n}"].downlink["video"].packets_per_s / 80 for n in range(1, 16)]
    assert rates == pytest.approx([0.9] * 15, rel=0.03)


def test_its_random_numbers_are_its_own_and_repeat():
    known = load_scenario("testbed", seed=7)
    reports = watch(make_twin(known))
    twins = [twin_from_reports(known, reports, seed) for seed in (7, 7, 8)]
    first, again, other = (totals(twin) for twin in twins)
    assert first == again != other
    assert twins[0].scenario.seed != known.seed


def test_sleep_power_and_absence_carry_over():
    known = load_scenario("colosseum", {"ues.ue.stay_s": 100, "ues.ue.away_s": 100})
    network = make_twin(known, seed=7)
    network.apply(Control(sleep={"ru-1": True}, power_dbm={"ru-2": 24}))
    reports = watch(network, 1)
    found = twin_from_reports(known, reports, seed=1).advance(0.001)
    assert found.cell["asleep"].tolist() == [True, False, False, False]
    assert found.cell["tx_power_dbm"][1] == pytest.approx(24, abs=0.01)
    assert not found.ue.active.all()
    assert found.ue.active.tolist() == reports[-1].ue.active.tolist()


def test_events_move_on_with_the_clock():
    events = [
        {"kind": "traffic", "at_s": 0, "slice": "embb", "load": 2},
        {"kind": "crowd", "at_s": 3, "ues": "robot"},
    ]
    known = load_scenario("testbed", STEADY, events=events)
    twin = twin_from_reports(known, watch(make_twin(known, seed=7)), seed=1)
    assert twin.advance(0.9).slice["offered_mbps"] == pytest.approx([16, 0], rel=0.1)
    twin.advance(0.1)
    assert twin.advance(3).slice["offered_mbps"] == pytest.approx([16, 10], rel=0.1)


def replayed(path, **columns):
    pl.DataFrame({"time_s": np.arange(40.0), **columns}).write_csv(path)
    replay = Replay(read_log(path))
    return [replay.advance(1) for _ in range(40)]


def test_a_replay_updates_a_fitted_scenario(tmp_path):
    replayed(tmp_path / "old.csv", ue="a.1", throughput_mbps=1.0, cqi=12.0)
    reports = replayed(tmp_path / "new.csv", ue="a.1", throughput_mbps=3.0, cqi=7.0)
    found = twin_from_reports(fit(tmp_path / "old.csv").scenario, reports, seed=1).advance(2).ue
    assert found["throughput_mbps"] == pytest.approx([3], rel=0.02)
    assert found["cqi"] == [7]


def test_ues_that_the_scenario_lacks_take_the_place_of_its_own(tmp_path):
    reports = replayed(tmp_path / "log.csv", ue="stranger", throughput_mbps=3.0)
    found = estimate(load_scenario("testbed", STEADY), reports, seed=1)
    assert found.twin().advance(5).ue.by_id("throughput_mbps") == pytest.approx(
        {"stranger": 3}, rel=0.1
    )
    assert any("scenario lacks (1)" in sentence for sentence in found.assumed)
    assert any("Channel quality is not reported" in sentence for sentence in found.assumed)


def test_reports_of_cells_alone_set_the_total_load(tmp_path):
    reports = replayed(tmp_path / "log.csv", cell="gnb", throughput_mbps=9.0)
    twin = twin_from_reports(load_scenario("testbed", STEADY), reports, seed=1)
    assert twin.advance(5).slice["throughput_mbps"] == pytest.approx([4, 5], rel=0.1)


def test_it_needs_a_report():
    with pytest.raises(InputError, match="at least one report"):
        twin_from_reports(load_scenario("testbed"), [], seed=1)
