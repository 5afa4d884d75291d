"""Times the environments beside the bare twin. Each plays the same episodes, resets included.

python benchmarks/environments.py [--repeats 3]
"""

import argparse
import time
from functools import partial

import gymnasium

import ranloom

SEEDS = range(8)
CASES = (
    ("ranloom/Slicing-v0", {"profile": "full", "episode_s": 30}),
    ("ranloom/Slicing-v0", {"profile": "e2", "episode_s": 30}),
    ("ranloom/Steering-v0", {"profile": "full", "episode_s": 4}),
    ("ranloom/Sleep-v0", {"profile": "full", "episode_s": 4}),
)


def resting(space):
    """Return the action that leaves the network as it is, so that the kernel's work is the same."""
    return space.low if isinstance(space, gymnasium.spaces.Box) else space.start


def bare(task):
    for seed in SEEDS:
        twin = ranloom.make_twin(task.scenario, seed=seed)
        while twin.time_s < task.scenario.duration_s:
            twin.advance(task.sample.app.period_s)


def scalar(env):
    action = resting(env.action_space)
    for seed in SEEDS:
        env.reset(seed=seed)
        while not env.step(action)[3]:
            pass


def vector(envs):
    actions = [resting(envs.single_action_space)] * len(SEEDS)
    envs.reset(seed=list(SEEDS))
    while not envs.step(actions)[3].all():
        pass


def parallel(env):
    actions = {agent: resting(env.action_space(agent)) for agent in env.possible_agents}
    for seed in SEEDS:
        env.reset(seed=seed)
        while env.agents:
            env.step(actions)


def seconds(play):
    """Return CPU time and the clock's. Only the latter shows what threads gain, on idle cores."""
    cpu_s, clock_s = time.process_time(), time.perf_counter()
    play()
    return time.process_time() - cpu_s, time.perf_counter() - clock_s


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the best of them counts")
    repeats = parser.parse_args().repeats
    for name, options in CASES:
        env = gymnasium.make(name, **options)
        task, many = env.unwrapped.task, partial(gymnasium.make_vec, name, len(SEEDS), **options)
        plays = {
            "bare twin": partial(bare, task),
            "Gymnasium": partial(scalar, env),
            "PettingZoo": partial(parallel, ranloom.AppParallelEnv(name, **options)),
            "vector, 1 thread": partial(vector, many(threads=1)),
            "vector, 2 threads": partial(vector, many(threads=2)),
        }
        steps = len(SEEDS) * options["episode_s"] / task.sample.app.period_s
        print(f"\n{name + ' ' + options['profile']:26}steps/CPU s   of bare  steps/clock s")
        bare_s = None
        for way, play in plays.items():
            cpu_s, clock_s = map(min, zip(*(seconds(play) for _ in range(repeats)), strict=True))
            bare_s = bare_s or cpu_s
            print(f"{way:26}{steps / cpu_s:11,.0f}{bare_s / cpu_s:10.0%}{steps / clock_s:15,.0f}")


if __name__ == "__main__":
    main()
