"""Trains PPO to set slice quotas from what a real gNB reports, and judges it beside fixed splits.

python examples/train_slicing.py [--steps 100000] [--seed 0]
"""

import argparse

import gymnasium
import numpy as np
import torch
from scipy import stats
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

import ranloom
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play

LOADS = (0.5, 1.0, 1.5)
SECONDS = 20
# Training's twins have the seeds from --seed to --seed + 15, and then only seeds over 2**32.
TEST_SEEDS, SEARCH_SEEDS = range(1000, 1020), range(2000, 2040)


def train(steps, seed):
    """Return a policy that maps an observation's rows to actions."""
    options = {"profile": "e2", "episode_s": SECONDS, "randomise": {"traffic.load": (0.5, 1.7)}}
    twins = DummyVecEnv([lambda: gymnasium.make("ranloom/Slicing-v0", **options)] * 16)
    twins = VecNormalize(twins, gamma=0.95)
    settings = {"n_steps": 128, "batch_size": 256, "n_epochs": 6, "learning_rate": 1e-3}
    model = PPO("MlpPolicy", twins, gamma=0.95, seed=seed, device="cpu", **settings).learn(steps)
    return lambda rows: model.predict(twins.normalize_obs(rows.ravel()), deterministic=True)[0]


def split(urllc_percent, strict):
    """Return the quotas of a fixed split. Unless it is strict, idle PRBs go to the other slice."""
    return {
        f"slices.{name}.quota": {"min_percent": share, "max_percent": share if strict else 100}
        for name, share in (("urllc", urllc_percent), ("embb", 100 - urllc_percent))
    }


def judge(load, seeds, quotas=None, apps=()):
    """Run the live loop. Return a row a seed: missed deadlines by slice, loss and throughput."""
    scenario = ranloom.load_scenario("testbed", {"traffic.load": load, **(quotas or {})})
    rows = []
    for seed in seeds:
        twin = ranloom.make_twin(scenario, seed=seed, profile="e2")
        play = Play(twin, load_apps(apps))
        score = play.finish(SECONDS)
        if play.ric.set_aside:
            raise RuntimeError(play.ric.set_aside)
        missed = [100 - score.slices[name]["sla_met_percent"] for name in ("embb", "urllc")]
        rows.append([*missed, score.kpi["packet_loss_percent"], score.kpi["throughput_mbps"]])
    return np.array(rows)


def missed_percent(rows):
    """The measure that the learner and the search both lower: the mean of the two slices."""
    return rows[:, :2].mean(axis=1)


def search(load):
    """Return the best fixed split for this load: all get a few seeds, and the best four get all."""
    splits = [(share, strict) for strict in (False, True) for share in range(10, 101, 10)]
    for seeds, kept in ((SEARCH_SEEDS[:6], 4), (SEARCH_SEEDS, 1)):
        scores = {s: missed_percent(judge(load, seeds, split(*s))).mean() for s in splits}
        splits = sorted(splits, key=scores.get)[:kept]
    return splits[0]


def compare(policy, load):
    """Print the learner beside each baseline, with the paired difference in missed deadlines."""
    best = search(load)
    results = {
        "PPO": judge(load, TEST_SEEDS, apps=ranloom.LearnedSlicing(policy)),
        "even split, strict": judge(load, TEST_SEEDS, split(50, True)),
        # An untrained policy does about this, so only a gain over it comes from learning.
        "even split, shared": judge(load, TEST_SEEDS, split(50, False)),
        f"best: {best[0]}% {'strict' if best[1] else 'shared'}": judge(
            load, TEST_SEEDS, split(*best)
        ),
        "no quotas": judge(load, TEST_SEEDS),
        "slicing.rule": judge(load, TEST_SEEDS, apps="slicing.rule"),
    }
    print(f"\n{f'load {load}':20}missed %    embb   urllc  loss %  Mbit/s   PPO minus it (95%)")
    for name, rows in results.items():
        change = missed_percent(results["PPO"]) - missed_percent(rows)
        margin = stats.t.ppf(0.975, len(change) - 1) * stats.sem(change)
        means = "".join(
            f"{mean:8.2f}" for mean in (missed_percent(rows).mean(), *rows.mean(axis=0))
        )
        print(f"{name:20}{means}" + f"{change.mean():+9.2f} ± {margin:.2f}" * (name != "PPO"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, choices=range(900), metavar="0..899")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    policy = train(arguments.steps, arguments.seed)
    for load in LOADS:
        compare(policy, load)
