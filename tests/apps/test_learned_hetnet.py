import numpy as np
import pytest

from ranloom import make_twin
from ranloom.apps.leaning import PLAN
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play

# Fewer cells, in other places, and more UEs than any model was trained on.
UNSEEN = {
    "cells.mid.sites": [[170, 60], [-140, 130], [-30, -190]],
    "cells.high.sites": [[40, 210], [-220, -60], [150, -140]],
    "ues.gaming.count": 25,
    "traffic.load": 0.7,
}


def kpi(apps, scenario="hetnet", changes=UNSEEN, seconds=5):
    play = Play(make_twin(scenario, changes, seed=200), load_apps(apps))
    score = play.finish(seconds)
    assert play.ric.set_aside == {}
    return score.kpi


@pytest.mark.parametrize("recipe", ["ppo", "dqn"])
@pytest.mark.parametrize(
    ("app", "measure", "low", "high"),
    [
        ("steering", "delay_p99_ms", 0, 0.8),
        ("handover", "energy_efficiency_mbit_per_j", 1.08, 2),
        ("sleep", "power_w", 0, 0.8),
    ],
)
def test_a_shipped_model_gains_on_a_network_that_it_never_saw(app, recipe, measure, low, high):
    ours, plain = kpi(f"{app}.{recipe}"), kpi("none")
    assert low < ours[measure] / plain[measure] < high
    assert ours["sla_met_percent"] > plain["sla_met_percent"] - 1


@pytest.mark.parametrize(
    ("name", "measure"), [("steering.ppo", "delay_p99_ms"), ("handover.ppo", "power_w")]
)
def test_a_shipped_policy_does_better_than_its_planner_alone(name, measure):
    def mean(policy):
        scores = []
        for seed in range(200, 204):
            (app,) = load_apps(name)
            app.policy = policy
            play = Play(make_twin("hetnet", {"traffic.load": 0.5}, seed=seed), [app])
            scores.append(play.finish(10).kpi[measure])
        return np.mean(scores)

    assert mean(None) < mean(lambda rows: np.full(len(rows), PLAN))


def test_the_learned_apps_run_together_and_with_one_connection():
    apps = "steering.ppo,handover.ppo,sleep.ppo"
    assert kpi(apps)["power_w"] < 0.8 * kpi("none")["power_w"]
    assert kpi(apps, "testbed", (), 1) == pytest.approx(kpi("none", "testbed", (), 1), rel=1e-3)
