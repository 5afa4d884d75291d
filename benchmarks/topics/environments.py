"""The Gymnasium and PettingZoo environments, by whole episodes with their resets."""

from functools import partial

import gymnasium

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import SEED
from benchmarks.inputs.networks import ue_count, with_ues
from benchmarks.tables import head, row
from benchmarks.timing import best

topic = Topic()

SCENARIOS = {
    "Slicing-v0": "testbed",
    "Association-v0": "hotspot",
    **dict.fromkeys(("Steering-v0", "Handover-v0", "Sleep-v0", "Power-v0", "Beams-v0"), "hetnet"),
}
EPISODE_S = 2
# Each id, its profile and its episodes' seconds, to be set beside the bare twin.
BESIDE_THE_TWIN = (
    ("Slicing-v0", "full", 30),
    ("Slicing-v0", "e2", 30),
    ("Steering-v0", "full", 4),
    ("Sleep-v0", "full", 4),
)
SEEDS = range(8)


def resting(space):
    """Return the action that leaves the network as it is, so that the kernel's work is the same."""
    return space.low if isinstance(space, gymnasium.spaces.Box) else space.start


def bare(task, seeds):
    for seed in seeds:
        twin = ranloom.make_twin(task.scenario, seed=seed)
        while twin.time_s < task.scenario.duration_s:
            twin.advance(task.sample.app.period_s)


def scalar(env, seeds):
    action = resting(env.action_space)
    for seed in seeds:
        env.reset(seed=seed)
        while not env.step(action)[3]:
            pass


def parallel(env, seeds):
    actions = {agent: resting(env.action_space(agent)) for agent in env.possible_agents}
    for seed in seeds:
        env.reset(seed=seed)
        while env.agents:
            env.step(actions)


def vector(envs, seeds):
    actions = [resting(envs.single_action_space)] * len(seeds)
    envs.reset(seed=list(seeds))
    while not envs.step(actions)[3].all():
        pass


def episode(make, play, name, ues):
    env = make(f"ranloom/{name}", scenario=with_ues(SCENARIOS[name], ues), episode_s=EPISODE_S)
    return partial(play, env, [SEED])


for name, scenario in SCENARIOS.items():
    what = f"`{name}`: an episode of {EPISODE_S} s"
    add = topic.call(what, ue_count(scenario), "UEs", through="Gymnasium")
    add(partial(episode, gymnasium.make, scalar, name))


@topic.call(f"`Steering-v0`: an episode of {EPISODE_S} s", 60, "UEs", through="PettingZoo")
def _(ues):
    return episode(ranloom.AppParallelEnv, parallel, "Steering-v0", ues)


@topic.call(f"`Slicing-v0` as a vector: {EPISODE_S} s", 8, "environments", through="Gymnasium")
def _(count):
    envs = gymnasium.make_vec("ranloom/Slicing-v0", count, episode_s=EPISODE_S)
    return partial(vector, envs, range(SEED, SEED + count))


@topic.detail
def steps():
    """Steps for each second of the clock. Every way plays the same episodes."""
    ways = ("Bare twin", "Gymnasium", "PettingZoo", "Vector, one thread", "Vector, two threads")
    head("Environment", *ways)
    for name, profile, episode_s in BESIDE_THE_TWIN:
        id_, options = f"ranloom/{name}", {"profile": profile, "episode_s": episode_s}
        env = gymnasium.make(id_, **options)
        task, many = env.unwrapped.task, partial(gymnasium.make_vec, id_, len(SEEDS), **options)
        plays = (
            (bare, task),
            (scalar, env),
            (parallel, ranloom.AppParallelEnv(id_, **options)),
            (vector, many(threads=1)),
            (vector, many(threads=2)),
        )
        count = len(SEEDS) * episode_s / task.sample.app.period_s
        rates = [count / best(partial(play, own, SEEDS), 1.0).wall_s for play, own in plays]
        row(f"`{name}`, profile `{profile}`", *(f"{rate:,.0f}" for rate in rates))
