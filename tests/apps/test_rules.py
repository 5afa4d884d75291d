import pytest

from ranloom import App, Policy, compare, make_twin
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play
from ranloom.network.scenario import built_in_names

SEEDS = "200-202"
NIGHT = {"traffic.start_hour": 3, "traffic.day_s": 86_400}


def test_steering_relieves_busy_cells():
    result = compare("hetnet", "steering.rule", seeds=SEEDS, seconds=6)
    assert result.slices["video"]["delay_p99_ms"]["change_percent"] < -30
    assert result.kpi["delay_p99_ms"]["change_percent"] < -30
    assert result.kpi["sla_met_percent"]["difference"] > 0


def test_sleep_saves_power_at_night_and_keeps_the_slas():
    result = compare("hetnet", "sleep.rule", seeds=SEEDS, seconds=8, changes=NIGHT)
    assert result.kpi["power_w"]["change_percent"] < -50
    assert result.kpi["sla_met_percent"]["difference"] > -1


def test_sleep_wakes_cells_when_traffic_returns_and_strands_nobody():
    surge = {"events": [{"kind": "traffic", "at_s": 6, "load": 8}]}
    play = Play(make_twin("hetnet", NIGHT | surge, seed=200), load_apps("sleep.rule"))
    asleep = {}
    for report in play.steps(9):
        asleep[report.time_s] = report.cell["asleep"].sum()
        assert (report.ue["cell_index"] >= 0).all()
    assert asleep[6.0] >= 4
    assert asleep[9.0] <= asleep[6.0] - 2


def test_sleep_wakes_several_cells_where_one_alone_would_be_swamped():
    lull = {"events": [{"kind": "traffic", "at_s": 0, "until_s": 10, "load": 0.01}]}
    play = Play(make_twin("hetnet", lull, seed=11), load_apps("sleep.rule"))
    awake = {report.time_s: (~report.cell["asleep"]).sum() for report in play.steps(13)}
    assert awake[10.0] == 1
    assert awake[13.0] >= 4


@pytest.mark.parametrize("name", built_in_names())
def test_the_apps_run_together_on_every_scenario(name):
    play = Play(make_twin(name), load_apps("slicing,steering,handover,sleep"))
    assert play.finish(1.6).kpi["throughput_mbps"] > 0
    assert play.ric.set_aside == {}


def played(apps, seconds, scenario="hetnet", changes=(), seed=200):
    """Return the score, the actions and the last report."""
    play = Play(make_twin(scenario, changes, seed=seed), load_apps(apps))
    *_, report = play.steps(seconds)
    assert play.ric.set_aside == {}
    return play.score(), play.ric.take_actions(), report


def test_handover_raises_energy_efficiency_with_no_more_ping_pongs_than_a3():
    fast = {"ues.video.speed_kmh": 30, "ues.vehicle.speed_kmh": 90}
    (a3, *_), (ours, *_) = (played(apps, 8, changes=fast) for apps in ("none", "handover.rule"))
    assert ours.kpi["energy_efficiency_mbit_per_j"] > 1.08 * a3.kpi["energy_efficiency_mbit_per_j"]
    assert ours.kpi["sla_met_percent"] > a3.kpi["sla_met_percent"] - 1
    assert ours.mobility["ping_pongs"] <= a3.mobility["ping_pongs"] > 0


@pytest.mark.parametrize(
    ("apps", "mover"),
    [
        ("sleep.rule,handover.rule,steering.rule", "steering.rule"),
        ("sleep.rule,handover.rule", "handover"),
        ("sleep.rule", "sleep"),
    ],
)
def test_only_one_app_moves_flows_and_none_is_overruled(apps, mover):
    _, actions, report = played(apps, 3)
    assert {a.app for a in actions if a.knob in ("split", "handover")} == {mover}
    assert {a.status for a in actions} == {"applied", "policy"}
    assert report.cell["asleep"].any()


def test_steering_takes_up_the_aim_of_handover():
    alone, both = (played(apps, 3)[0] for apps in ("steering.rule", "steering.rule,handover.rule"))
    assert both.kpi["power_w"] < alone.kpi["power_w"] - 10


def test_steering_empties_a_cell_under_drain():
    class Drain(App):
        def step(self, report):
            return Policy("drain", {"before": "works"}, cell="high-3")

    offered = [
        played(["steering.rule", *more], 1.5)[2].cell.by_id("offered_mbps")["high-3"]
        for more in ([], [Drain])
    ]
    assert offered[1] == 0 < offered[0]


@pytest.mark.parametrize("scenario", ["hotspot", "colosseum"])
def test_among_wide_beams_on_one_carrier_ues_are_left_to_a3(scenario):
    _, actions, _ = played("steering.rule,handover.rule", 2, scenario, {"traffic.load": 1.5})
    assert {action.status for action in actions} == {"policy"}


def test_sleep_leaves_ues_among_wide_beams_to_the_network():
    _, actions, _ = played("sleep", 3, "hotspot", {"traffic.load": 0.2})
    assert {action.knob for action in actions if action.status != "policy"} == {"sleep"}
