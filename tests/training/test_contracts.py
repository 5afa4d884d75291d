"""The libraries' own checkers, with every warning an error."""

import subprocess
import sys
from functools import partial

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import ranloom

pytestmark = pytest.mark.filterwarnings("error")

CASES = pytest.mark.parametrize(
    ("name", "options"),
    [
        ("ranloom/Slicing-v0", {"episode_s": 2}),
        ("ranloom/Slicing-v0", {"episode_s": 2, "randomise": {"traffic.load": (0.5, 1.5)}}),
        ("ranloom/Slicing-v0", {"episode_s": 2, "profile": "e2"}),
        ("ranloom/Slicing-v0", {"episode_s": 0.5, "profile": "e2", "scenario": "hetnet"}),
        ("ranloom/Slicing-v0", {"episode_s": 0.5, "profile": "e2", "scenario": "relay"}),
        ("ranloom/Slicing-v0", {"episode_s": 0.5, "scenario": "colosseum"}),
        ("ranloom/Sleep-v0", {"episode_s": 2}),
        ("ranloom/Steering-v0", {"episode_s": 0.5}),
    ],
    ids=str,
)


@CASES
def test_gymnasium_accepts(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


@CASES
def test_stable_baselines_accepts(sb3, name, options):
    from stable_baselines3.common.env_checker import check_env

    check_env(gymnasium.make(name, **options))


@CASES
def test_pettingzoo_accepts(name, options):
    make = partial(ranloom.AppParallelEnv, name, **options)
    parallel_api_test(make())
    parallel_seed_test(make)


@pytest.mark.parametrize(
    "imports",
    [
        "import gymnasium, ranloom",
        "import sys, ranloom; assert not {'numba', 'polars'} & set(sys.modules); import gymnasium",
    ],
)
def test_ids_work_in_either_import_order_without_pytorch(imports):
    code = (
        f"{imports}; gymnasium.make('ranloom/Slicing-v0').reset();"
        "gymnasium.make_vec('ranloom/Slicing-v0', 2).reset();"
        "import sys; assert 'torch' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-W", "error", "-c", code], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
