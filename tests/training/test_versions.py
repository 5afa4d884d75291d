"""An id is a promise: the same seed and actions give the same observations and rewards."""

import gymnasium
import numpy as np
import pytest

from ranloom.training.registration import APPS_BY_ID

# An observation's size, its mean magnitude, and the return. If they change, the id must too.
RELEASED = {
    "ranloom/Slicing-v0": (22, 0.5050, -3.936),
    "ranloom/Sleep-v0": (64, 0.5530, -35.1),
    "ranloom/Steering-v0": (1620, 0.4349, -43.29),
    "ranloom/Power-v0": (324, 0.3835, 17.83),
    "ranloom/Beams-v0": (99, 0.3185, 20.1),
    "ranloom/Handover-v0": (1620, 0.4349, -9.149),
    "ranloom/Association-v0": (240, 0.3331, -1.521),
}
# Enough to load the twin. A longer run would magnify the rounding of another processor.
STEPS = 4


def first_steps(name):
    env = gymnasium.make(name, changes={"traffic.load": 3} if "Slicing" in name else {})
    env.reset(seed=0)
    env.action_space.seed(0)
    steps = [env.step(env.action_space.sample()) for _ in range(STEPS)]
    seen = np.array([step[0] for step in steps])
    return seen.shape[1], float(np.abs(seen).mean()), sum(step[1] for step in steps)


@pytest.mark.parametrize("name", APPS_BY_ID)
def test_an_id_keeps_its_dynamics(name):
    assert first_steps(name) == pytest.approx(RELEASED[name], rel=0.01)
