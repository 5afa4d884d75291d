"""Seeds, masks, options, users' own apps, and what bad input gets."""

import copy

import gymnasium
import numpy as np
import polars as pl
import pytest
from gymnasium.spaces import Discrete, MultiDiscrete

import ranloom
from ranloom import AppEnv, Control, InputError, LearnedSlicing

SLICING = "ranloom/Slicing-v0"
EVEN = np.zeros(2, dtype=np.float32)

OWN_APP = """
from gymnasium.spaces import Box, Discrete
import ranloom

class Dimmer(ranloom.LearnedApp):
    scenario, agent_per, writes = "testbed", "cell", ["power_dbm"]
    observation_space, action_space = Box(-50, 50, (1,)), Discrete(3, start=-1)

    def observe(self, report):
        return report.cell["tx_power_dbm"]

    def act(self, actions, report):
        return ranloom.Control(power_dbm={"gnb": 3.0 * actions[0]})

    def reward(self, truth):
        return {"power": -truth.cell["power_w"]}
"""


def test_a_class_in_a_file_is_an_environment(tmp_path):
    (tmp_path / "own.py").write_text(OWN_APP)
    env = gymnasium.make("ranloom/App-v0", app=f"{tmp_path}/own.py:Dimmer")
    env.reset(seed=0)
    seen, reward, _, _, info = env.step(-1)
    assert env.action_space == Discrete(3, start=-1)
    assert seen == pytest.approx([-3], abs=1e-3)
    assert info["reward_terms"] == {"power": reward}


def test_a_seed_fixes_later_episodes_and_any_can_be_played_again():
    env = AppEnv(SLICING, randomise={"traffic.load": (1, 2), "ues.phone.count": [2, 3, 5]})
    first, again = ([env.reset(seed=3), *(env.reset() for _ in range(5))] for _ in range(2))
    np.testing.assert_equal(first, again)
    assert first[0][1]["seed"] == 3
    assert min(info["seed"] for _, info in first[1:]) >= 2**32
    assert len({info["randomised"]["traffic.load"] for _, info in first}) == 6

    np.testing.assert_equal(env.reset(seed=first[2][1]["seed"]), first[2])
    drawn, twin = first[2][1]["randomised"], env.episode.twin
    assert twin.scenario.traffic.load == drawn["traffic.load"]
    assert len(twin.layout.ues) == 2 + drawn["ues.phone.count"]


def test_what_an_app_remembers_does_not_reach_the_next_episode():
    class Counting(LearnedSlicing):
        def __init__(self):
            self.steps = []

        def reward(self, truth):
            self.steps.append(truth.time_s)
            return {"steps": len(self.steps)}

    env = AppEnv(Counting())
    for _ in range(2):
        env.reset()
        assert env.step(EVEN)[1] == 1


def test_under_a_profile_the_reward_reads_the_truth_and_the_observation_cannot():
    def queued(app, truth):
        return {"queued": -truth.flow["queued_bytes"].sum(), "bonus": [1, 2]}

    class Peeking(LearnedSlicing):
        def observe(self, report):
            return report.ue["queued_bytes"]

    env = AppEnv(SLICING, profile="e2", reward=queued, changes=["traffic.load=5"])
    env.reset(seed=0)
    _, reward, _, _, info = env.step(EVEN)
    assert info["reward_terms"]["queued"] < 0
    assert reward == info["reward_terms"]["queued"] + 3
    with pytest.raises(KeyError, match="queued_bytes"):
        AppEnv(Peeking, profile="e2").reset()


def test_slicing_observes_the_same_from_ues_as_from_slices():
    full, limited = (AppEnv(SLICING, profile=name).reset(seed=2)[0] for name in ("full", "e2"))
    assert full.any()
    assert limited == pytest.approx(full, abs=1e-5)


def test_an_absent_ue_is_masked_and_observed_as_zeros():
    env = AppEnv("ranloom/Steering-v0", changes={"ues.voice.stay_s": 0.3, "ues.voice.away_s": 0.3})
    env.reset(seed=0)
    masks = []
    for _ in range(5):
        seen, *_, info = env.step(np.ones(60))
        np.testing.assert_array_equal(info["mask"], env.episode.twin.truth.ue.active)
        np.testing.assert_array_equal(seen.reshape(60, -1).any(axis=1), info["mask"])
        masks.append(info["mask"])
    assert not np.all(masks)
    assert np.any(masks[0] != masks[-1])


def test_leaning_towards_sleep_draws_less_power():
    env, power = AppEnv("ranloom/Sleep-v0"), []
    for action in (0, 2):
        env.reset(seed=0)
        power.append([env.step(np.full(8, action))[4]["reward_terms"]["power"] for _ in range(4)])
    assert env.action_space == MultiDiscrete([3] * 8)
    assert power[0][-1] < power[1][-1] < 0


@pytest.mark.parametrize("name", ["ranloom/Steering-v0", "ranloom/Handover-v0"])
def test_flows_move_more_as_their_agents_lean_from_staying_to_leaving(name):
    env, moves = AppEnv(name), np.zeros(3)
    for action in range(3):
        env.reset(seed=0)
        for _ in range(8):
            before = env.episode.twin.truth.flow["cell_index"]
            assert env.step(np.full(60, action))[4]["refused"] == 0
            moves[action] += (env.episode.twin.truth.flow["cell_index"] != before).sum()
    assert moves[0] < moves[1] < moves[2]


def test_trajectories_hold_what_the_learner_saw_and_did(tmp_path):
    env = AppEnv(SLICING, episode_s=0.4, trajectories=tmp_path, changes={"traffic.load": 3})
    seen, rewards = [env.reset(seed=1)[0]], []
    for _ in range(3):
        observation, reward, *_ = env.step([0.5, -7])
        seen.append(observation)
        rewards.append(reward)
    env.reset(seed=2)
    env.step(EVEN)
    env.close()

    steps = ranloom.read_trajectories(tmp_path)
    whole, cut = (steps.filter(seed=seed) for seed in (1, 2))
    np.testing.assert_array_equal(whole["observation"].to_numpy().reshape(3, -1), seen[:-1])
    np.testing.assert_array_equal(whole["next_observation"].to_numpy().reshape(3, -1), seen[1:])
    assert whole["action"].to_list() == [[0.5], [-1.0]] * 3
    assert whole["reward"].to_numpy().reshape(3, 2).sum(axis=1) == pytest.approx(rewards)
    assert whole["truncated"].to_list() == [False] * 4 + [True] * 2
    assert cut["agent"].to_list() == ["gnb/embb", "gnb/urllc"]

    pl.DataFrame({"step": [0]}).write_parquet(
        tmp_path / "later.parquet", metadata={"ranloom.trajectory_version": "2"}
    )
    with pytest.raises(InputError, match=r"later\.parquet .* version 2"):
        ranloom.read_trajectories(tmp_path)


@pytest.mark.parametrize(
    ("app", "options", "message"),
    [
        ("slicing.rule", {}, "needs one subclass of ranloom.LearnedApp"),
        (SLICING, {"scenario": "testbad"}, "Did you mean 'testbed'"),
        (SLICING, {"episode_s": 0.1}, "at least 0.2"),
        (SLICING, {"episode_s": -1}, "episode_s"),
        (SLICING, {"reward": 3}, "reward must be a function"),
        (SLICING, {"randomise": {"traffic.load": (2, 1)}}, r"needs a tuple \(low, high\)"),
        (SLICING, {"randomise": {"traffic.lode": (1, 2)}}, "lode"),
        (SLICING, {"randomise": {"ues.phone.count": (1, 4)}}, "ues.phone.count"),
        (SLICING, {"trajectories": __file__}, "cannot be a folder"),
        ("ranloom/Sleep-v0", {"profile": "e2"}, "the profile 'e2' does not offer"),
        ("ranloom/Sleep-v0", {"scenario": "testbed"}, "no agents in scenario 'testbed'"),
    ],
)
def test_bad_options_are_refused_when_the_environment_is_made(app, options, message):
    with pytest.raises(InputError, match=message):
        AppEnv(app, **options)


def test_randomising_may_not_change_the_agents():
    env = AppEnv("ranloom/Steering-v0", randomise=lambda random: {"ues.voice.count": 3})
    with pytest.raises(InputError, match="changes the agents"):
        env.reset()


@pytest.mark.parametrize(
    ("name", "action", "message"),
    [
        (SLICING, [0, np.nan], "agent 'gnb/urllc' is NaN"),
        (SLICING, [0, 0, 0], r"shape \(2, 1\)"),
        (SLICING, "half", "must be numbers"),
        ("ranloom/Sleep-v0", [3] * 8, "not a whole number of the action space"),
        ("ranloom/Sleep-v0", [0.5] * 8, "not a whole number of the action space"),
    ],
)
def test_a_bad_action_is_refused_and_the_episode_goes_on(name, action, message):
    env = AppEnv(name)
    env.reset(seed=0)
    with pytest.raises(InputError, match=message):
        env.step(action)
    assert env.step(env.action_space.sample())[4]["time_s"] == 2 * env.episode.app.period_s


@pytest.mark.parametrize(
    ("method", "returned", "message"),
    [
        ("observe", np.full((2, 11), np.nan), "observation of agent 'gnb/embb' holds NaN"),
        ("observe", np.zeros((11, 2)), r"its shape is \(11, 2\)"),
        ("mask", [True] * 3, "the mask must be"),
        ("act", Control(power_dbm={"gnb": 0}), "not in its writes"),
        ("act", Control(quota={("gnb", "embb"): ranloom.Quota(np.nan)}), "NaN for quota"),
        ("act", {"quota": {}}, "must return a Control"),
        ("reward", {"late": np.nan}, "reward term 'late'"),
        ("reward", {"late": [1, 2, 3]}, "each of 2 agents"),
    ],
)
def test_a_faulty_app_is_named(method, returned, message):
    env = AppEnv(type("Faulty", (LearnedSlicing,), {method: lambda *_: returned}))
    with pytest.raises(InputError, match=f"slicing.ppo.*{message}"):  # noqa: PT012
        env.reset()
        env.step(EVEN)


def test_an_episode_is_truncated_and_then_needs_a_reset():
    env = AppEnv(SLICING, episode_s=0.3)
    env.reset()
    assert [env.step(EVEN)[2:4] for _ in range(2)] == [(False, False), (False, True)]
    with pytest.raises(InputError, match="call reset"):
        env.step(EVEN)


def test_one_bad_action_moves_no_twin_of_a_vector():
    envs = gymnasium.make_vec(SLICING, 2, threads=2)
    envs.reset(seed=0)
    with pytest.raises(InputError, match=r"environment 1: .*NaN"):
        envs.step([EVEN, [np.nan, 0]])
    assert envs.step([EVEN, EVEN])[4]["time_s"].tolist() == [0.2, 0.2]
    envs.close()


def test_a_copy_of_an_environment_goes_on_as_the_original_does():
    env = gymnasium.make(SLICING, profile="e2", changes={"traffic.load": 1.5})
    env.reset(seed=0)
    env.step(EVEN)
    other = copy.deepcopy(env)
    np.testing.assert_equal(*([one.step(EVEN) for _ in range(3)] for one in (other, env)))


def test_numpys_numbers_will_do_as_options():
    drawn = {"traffic.load": (np.float32(0.5), np.float32(1)), "ues.phone.count": np.arange(2, 4)}
    env = gymnasium.make(SLICING, episode_s=np.int64(1), randomise=drawn)
    assert env.reset(seed=0)[1]["randomised"]["ues.phone.count"] in (2, 3)


def test_an_app_that_refuses_a_scenario_is_named():
    with pytest.raises(InputError, match=r"app 'association\.ppo' cannot run here"):
        gymnasium.make("ranloom/Association-v0", scenario="testbed")


def test_a_small_twin_gets_one_thread_and_can_use_processes():
    threaded = gymnasium.make_vec(SLICING, 2, threads=2)
    forked = gymnasium.make_vec(SLICING, 2, vectorization_mode="async")
    assert threaded.threads == 1
    for envs in (threaded, forked):
        envs.reset(seed=0)
    np.testing.assert_equal(*(envs.step(np.zeros((2, 2)))[:2] for envs in (threaded, forked)))
    threaded.close()
    forked.close()


def test_every_agent_needs_an_action_and_no_other():
    env = ranloom.AppParallelEnv(SLICING)
    env.reset()
    with pytest.raises(InputError, match="'gnb/urllc' has no action"):
        env.step({"gnb/embb": [0]})
    with pytest.raises(InputError, match="unknown agent 'urllc'"):
        env.step({"gnb/embb": [0], "urllc": [0]})
