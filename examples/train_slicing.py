"""Brings your own learner to a Gymnasium id, and runs what it learnt in the live loop.

python examples/train_slicing.py
"""

import gymnasium
import torch
from stable_baselines3 import PPO

import ranloom

# Downloads flood the cell, so the robots need more than the half that an untrained policy asks for.
FLOODED = {"slices.embb.downlink.rate_mbps": 40, "slices.urllc.downlink.rate_mbps": 20}

torch.set_num_threads(1)  # a network this small only loses by more
env = gymnasium.make("ranloom/Slicing-v0", profile="e2", changes=FLOODED, episode_s=3)
model = PPO("MlpPolicy", env, n_steps=512, n_epochs=4, gamma=0.5, learning_rate=1e-3, seed=0)


def policy(rows):
    """Gymnasium joins the agents' rows into one observation."""
    return model.predict(rows.ravel(), deterministic=True)[0]


for steps in (0, 4096):
    model.learn(steps)
    app = ranloom.LearnedSlicing(policy)
    result = ranloom.compare(
        "testbed", [app], seeds="100-107", seconds=3, profile="e2", changes=FLOODED
    )
    met = result.slices["urllc"]["sla_met_percent"]["mean"]
    print(f"After {steps} steps, URLLC meets {met:.1f}% of its deadlines")
