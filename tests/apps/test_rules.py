import pytest

from ranloom import compare, make_twin
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play
from ranloom.network.scenario import built_in_names

SEEDS = "200-202"
NIGHT = {"traffic.start_hour": 3, "traffic.day_s": 86_400}


def test_steering_relieves_busy_cells():
    result = compare("hetnet", "steering", seeds=SEEDS, seconds=6)
    assert result.slices["video"]["delay_p99_ms"]["change_percent"] < -30
    assert result.kpi["sla_met_percent"]["difference"] > 0


def test_sleep_saves_power_at_night_and_keeps_the_slas():
    result = compare("hetnet", "sleep", seeds=SEEDS, seconds=8, changes=NIGHT)
    assert result.kpi["power_w"]["change_percent"] < -15
    assert result.kpi["sla_met_percent"]["difference"] > -1


def test_sleep_wakes_cells_when_traffic_returns_and_strands_nobody():
    surge = {"events": [{"kind": "traffic", "at_s": 6, "load": 8}]}
    play = Play(make_twin("hetnet", NIGHT | surge, seed=200), load_apps("sleep"))
    asleep = {}
    for report in play.steps(9):
        asleep[report.time_s] = report.cell["asleep"].sum()
        assert (report.ue["cell_index"] >= 0).all()
    assert asleep[6.0] >= 4
    assert asleep[9.0] <= asleep[6.0] - 2


def test_sleep_wakes_several_cells_where_one_alone_would_be_swamped():
    lull = {"events": [{"kind": "traffic", "at_s": 0, "until_s": 10, "load": 0.01}]}
    play = Play(make_twin("hetnet", lull, seed=11), load_apps("sleep"))
    awake = {report.time_s: (~report.cell["asleep"]).sum() for report in play.steps(13)}
    assert awake[10.0] == 1
    assert awake[13.0] >= 4


@pytest.mark.parametrize("name", built_in_names())
def test_the_apps_run_together_on_every_scenario(name):
    play = Play(make_twin(name), load_apps("slicing,steering,sleep"))
    assert play.finish(1.6).kpi["throughput_mbps"] > 0
    assert play.ric.set_aside == {}
