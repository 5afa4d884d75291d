"""A learner improves on the environment, and its gain holds in the live loop."""

import gymnasium
import numpy as np

import ranloom
from ranloom.experiments.playing import Play

# Downloads flood the cell, so the robots need more than the half that an untrained policy gives.
FLOODED = {"slices.embb.downlink.rate_mbps": 40, "slices.urllc.downlink.rate_mbps": 20}


def robots_missed_percent(model):
    app = ranloom.LearnedSlicing(lambda rows: model.predict(rows.ravel(), deterministic=True)[0])
    twins = [ranloom.make_twin("testbed", FLOODED, seed=s, profile="e2") for s in range(100, 108)]
    return np.mean(
        [100 - Play(t, [app]).finish(3).slices["urllc"]["sla_met_percent"] for t in twins]
    )


def test_ppo_learns_to_protect_the_urgent_slice(sb3):
    env = gymnasium.make("ranloom/Slicing-v0", changes=FLOODED, profile="e2", episode_s=3)
    model = sb3.PPO(
        "MlpPolicy", env, n_steps=512, n_epochs=4, gamma=0.5, learning_rate=1e-3, seed=0
    )
    before = robots_missed_percent(model)
    after = robots_missed_percent(model.learn(4096))
    assert after < before / 2
