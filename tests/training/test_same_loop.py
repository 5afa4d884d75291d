"""One policy does the same in the live loop and in each kind of environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box

import ranloom
from ranloom.experiments.playing import Play


class Touchy:
    """A policy that turns the least change in an observation into other actions."""

    def __init__(self, space):
        self.space, self.seen = space, []

    def __call__(self, rows):
        self.seen.append(rows.copy())
        noise = rows.view(np.uint32).sum(axis=1) % 101
        return noise / 50 - 1 if isinstance(self.space, Box) else noise % self.space.n


class OffBeat(ranloom.LearnedSlicing):
    period_s = 0.1237  # not a whole number of ticks


@pytest.mark.parametrize(
    ("kind", "profile", "seconds"),
    [
        (ranloom.LearnedSlicing, "full", 3),
        (ranloom.LearnedSlicing, "e2", 3),
        (OffBeat, "full", 3),
        (OffBeat, "e2", 3),
        (ranloom.LearnedSleep, "full", 3),
        (ranloom.LearnedSteering, "full", 1),
    ],
)
def test_a_policy_sees_the_same_in_the_live_loop_and_in_environments(kind, profile, seconds):
    live, central, each = (Touchy(kind.action_space) for _ in range(3))
    options = {"profile": profile, "changes": {"traffic.load": 1.5, "controller.guard": False}}
    play = Play(ranloom.make_twin(kind.scenario, seed=7, **options), [kind(live)])
    play.finish(seconds)
    assert not play.ric.set_aside

    env = ranloom.AppEnv(kind, episode_s=seconds, **options)
    (seen, _), over, rewards = env.reset(seed=7), False, []
    while not over:
        seen, reward, _, over, _ = env.step(central(seen.reshape(len(env.task.agents), -1)))
        rewards.append(reward)
    central(seen.reshape(len(env.task.agents), -1))

    team = ranloom.AppParallelEnv(kind, episode_s=seconds, **options)
    (seen, _), team_rewards = team.reset(seed=7), []
    while team.agents:
        actions = each(np.array(list(seen.values())))
        seen, by_agent, *_ = team.step(dict(zip(team.agents, actions, strict=True)))
        team_rewards.append(sum(by_agent.values()))

    assert len(rewards) == int(seconds / kind.period_s + 1e-6) - 1
    np.testing.assert_array_equal(central.seen, live.seen[: len(central.seen)])
    np.testing.assert_array_equal(each.seen, central.seen[:-1])
    assert team_rewards == pytest.approx(rewards)
    assert min(rewards) < 0


@pytest.mark.parametrize("profile", ["full", "e2"])
def test_run_delivers_the_bytes_that_the_environment_does(profile):
    def delivered(app, truth):
        return truth.flow["delivered_bytes"].sum()

    options = {"profile": profile, "changes": {"traffic.load": 1.5, "controller.guard": False}}
    policy = Touchy(ranloom.LearnedSlicing.action_space)
    result = ranloom.run("testbed", [ranloom.LearnedSlicing(policy)], seconds=3, seed=4, **options)

    env = gymnasium.make("ranloom/Slicing-v0", episode_s=3, reward=delivered, **options)
    (seen, _), over = env.reset(seed=4), False
    total = delivered(None, env.unwrapped.episode.twin.truth)
    while not over:
        seen, reward, _, over, _ = env.step(policy(seen.reshape(2, -1)))
        total += reward
    assert not result.set_aside
    assert total == result.bytes["delivered"]


@pytest.mark.parametrize(
    ("policy", "why"),
    [
        (None, "no policy"),
        (lambda rows: [0, np.nan], "agent 'gnb/urllc' is NaN"),
        (lambda rows: 1 / 0, "of test_same_loop.py"),
    ],
)
def test_the_live_loop_sets_a_faulty_policy_aside(policy, why):
    app = ranloom.LearnedSlicing(policy)
    app.name = "untrained"  # under its own name it would find the shipped model
    ric = ranloom.Ric(ranloom.make_twin("testbed"), [app])
    ric.step(1)
    assert why in ric.set_aside["untrained"]


@pytest.mark.parametrize("mode", list(gymnasium.vector.AutoresetMode)[:2])
def test_threads_give_what_gymnasiums_own_vector_environment_gives(mode):
    crowd = {"ues.phone.count": 60}  # enough work for threads
    options = {"episode_s": 0.5, "changes": crowd, "randomise": {"traffic.load": (0.1, 0.2)}}
    ours = gymnasium.make_vec("ranloom/Slicing-v0", 3, threads=2, autoreset_mode=mode, **options)
    assert ours.threads == 2
    theirs = gymnasium.make_vec(
        "ranloom/Slicing-v0", 3, "sync", {"autoreset_mode": mode}, **options
    )
    np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
    ours.action_space.seed(0)
    ends = 0
    for _ in range(12):
        actions = ours.action_space.sample()
        got, expected = ours.step(actions), theirs.step(actions)
        for step in (got, expected):
            step[4]["final_obs"] = list(step[4].get("final_obs", ()))
        np.testing.assert_equal(got, expected)
        ends += got[3].sum()
    ours.close()
    assert isinstance(ours, ranloom.AppVectorEnv)
    assert ends >= 6
