import numpy as np
import pytest

import ranloom
from ranloom.apps.beams.learned import LearnedBeams, by_rule
from ranloom.apps.beams.rule import Beams
from ranloom.apps.beams.sparing import MOST_LOSS_DB, Sparing
from ranloom.apps.power.slopes import Slopes
from ranloom.experiments.playing import Play


def watch(twin, periods):
    """Return a `Sparing` that has followed the twin, and the last report."""
    slopes, sparing = Slopes(twin.layout, 1, 0.0), Sparing(twin.layout)
    for _ in range(periods):
        report = twin.advance(0.2)
        slopes.update(report, np.ones((len(twin.layout.cells), 1)))
        sparing.update(report, slopes)
    return sparing, report


@pytest.mark.parametrize("name", ["beams", "beams.rule", "beams.dqn", "beams.ppo"])
def test_every_variant_lifts_the_edge_of_hetnet_and_saves_power(name):
    idle, run = (ranloom.run("hetnet", apps, seconds=6, seed=2).kpi for apps in ("none", name))
    assert run["edge_throughput_mbps"] > 1.15 * idle["edge_throughput_mbps"]
    assert run["sla_met_percent"] > idle["sla_met_percent"] - 1
    assert run["power_w"] < 0.97 * idle["power_w"]


def test_sparing_beams_alone_shorten_delays():
    delays_ms = np.zeros(2)
    for seed in range(4):
        twin = ranloom.make_twin("colosseum", seed=seed)
        sparing, _ = watch(twin, 5)
        spared = twin.copy()
        control = ranloom.Control(beam=sparing.settings(np.ones(4, dtype=bool)))
        assert spared.apply(control).status == "applied"
        delays_ms += [np.log(t.advance(3).ue["delay_ms"]).mean() for t in (twin, spared)]
    assert delays_ms[1] < delays_ms[0]


def test_only_slow_ues_leave_their_best_beam_and_not_for_a_much_weaker_one():
    twin = ranloom.make_twin("hetnet", seed=1)
    sparing, report = watch(twin, 5)
    settings = sparing.settings(np.ones(9, dtype=bool))
    assert settings
    beam_dbm = report.link["beam_rsrp_dbm"].reshape(60, 10, -1)[:, 0]
    for (ue, _), beam in settings.items():
        own_dbm = beam_dbm[twin.layout.ue_index[ue]]
        assert own_dbm[beam] >= np.nanmax(own_dbm) - MOST_LOSS_DB
    # Nobody is known to be slow yet.
    early, _ = watch(ranloom.make_twin("hetnet", seed=1), 2)
    assert not early.settings(np.ones(9, dtype=bool))


def test_a_cell_that_stops_sparing_gives_its_beams_back_once():
    sparing, _ = watch(ranloom.make_twin("hetnet", seed=1), 5)
    set_beams = sparing.settings(np.ones(9, dtype=bool))
    assert sparing.settings(np.zeros(9, dtype=bool)) == dict.fromkeys(set_beams)
    assert not sparing.settings(np.zeros(9, dtype=bool))


@pytest.mark.parametrize("scenario", ["testbed", "relay", "urban-macro"])
def test_cells_without_arrays_get_only_power_control(scenario):
    game = Play(ranloom.make_twin(scenario, seed=1), [Beams()])
    for _ in game.steps(1.5):
        assert all(action.knob == "power_dbm" for action in game.ric.take_actions())
    assert not game.ric.set_aside


def test_the_teacher_is_the_rule():
    app = LearnedBeams(lambda _: by_rule(app, None))
    taught, rule = (Play(ranloom.make_twin("colosseum"), [a]).finish(2) for a in (app, Beams()))
    assert taught.kpi == rule.kpi
