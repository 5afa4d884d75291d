"""Trains every orchestrator three times, and has each choose apps on unseen networks."""

import time
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import torch
from baselines.orchestration import FixedSets, decision_transformer, feudal
from baselines.orchestration_validation import Validator

import ranloom
from ranloom.apps.orchestrator.aims import Aim, gain
from ranloom.apps.orchestrator.sets import SETS, within
from ranloom.experiments.pool import each
from ranloom.experiments.rehearsal import as_it_is
from ranloom.training.job import Job
from ranloom.training.orchestration import hdqn, recipe
from ranloom.training.orchestration.episodes import Episodes, rewards_of
from ranloom.training.orchestration.plays import KPIS, Plays, play_sets, usable_apps, watched

SCENARIO = ranloom.load_scenario("hetnet")
LOADS, TRAININGS, TWINS = (0.5, 1.0, 1.5), 3, 2
METRICS = ("throughput", "delay", "energy_efficiency")  # each as far as is safe
DELAYS_MS = (2, 5, 7, 11)

NONE, FIXED, DT, HDTGA = "no apps", "fixed sets", "decision transformer", "HDTGA"
FEUDAL, VALIDATED = "FeUdal", "FeUdal, validated"
REHEARSED, CEILING = "HDTGA + rehearsal", "exhaustive search"
METHODS = (NONE, FEUDAL, VALIDATED, DT, FIXED, HDTGA, REHEARSED, CEILING)


class Network:
    """One test network, with every set played on it. Plays are kept in a folder."""

    def __init__(self, seed, load, folder):
        self.seed, self.load, self._folder = seed, load, folder
        every_set = within(usable_apps(SCENARIO)).tolist()
        self.plays = self._cached("test", lambda: self._watched[0], every_set)

    def __getstate__(self):
        """Leave the twin behind on the way to or from a cluster. Its seed makes it again."""
        return {name: value for name, value in vars(self).items() if name != "_watched"}

    @cached_property
    def _watched(self):
        return watched(SCENARIO, self.load, self.seed)

    def _cached(self, name, make_twin, actions):
        path = self._folder / f"{name}-{self.seed}-{self.load}.npz"
        known = [Plays.load(path)] if path.exists() else []
        if missing := set(actions) - {action for plays in known for action in plays.actions}:
            known.append(play_sets(make_twin(), self._watched[1], missing))
            _, rows = np.unique(np.concatenate([p.actions for p in known]), return_index=True)
            parts = {
                name: np.concatenate([getattr(plays, name) for plays in known])[rows]
                for name in ("actions", "after", "kpis")
            }
            known[-1]._replace(**parts).save(path)
        return Plays.load(path)

    def rehearsals(self, actions):
        """Play some sets on twins that are built from its reports, and do not know its future."""

        def twin(number):
            real, reports = self._watched
            return as_it_is(real.scenario, reports, TWINS * self.seed + number).twin()

        return [self._cached(f"twin{n}", lambda n=n: twin(n), actions) for n in range(TWINS)]

    def kpi(self, action, key):
        return float(self.plays.kpis[self.plays.actions == action][0, 0, KPIS.index(key)])


def aims_on(plays):
    """Return the three intents of Figure 11 by metric, and those of Figure 12 by their delay."""
    now_ms = plays.kpis[0, 0, KPIS.index("delay_ms")]
    bounds = {ms: Aim("delay", float(gain("delay", now_ms, ms))) for ms in DELAYS_MS}
    return {metric: Aim(metric) for metric in METRICS} | bounds


@torch.no_grad()
def ranked(method, states, aims, allowed):
    """Return the allowed sets of each row, the best first."""
    scores = method(*map(torch.as_tensor, (states, aims, allowed))).numpy()
    return np.argsort(np.where(allowed, -scores, np.inf), axis=1, kind="stable")


def ranked_for(method, plays, aim):
    allowed = np.isin(np.arange(len(SETS)), plays.actions)
    return ranked(method, plays.before[None], aim.encoded()[None], allowed[None])[0]


@dataclass
class Training:
    """Every learner from one seed, and the validator's table for that FeUdal's choices."""

    methods: dict
    table: object


def train(networks, validator, seed):
    settings, job = recipe.Settings(), Job()
    taught, _ = recipe.episodes_of(networks, seed)
    actions = hdqn.gather(taught, seed, job)
    alike = [plays for n, plays in enumerate(networks) if (n + 1) % recipe.OTHER_EVERY]
    methods = {
        FEUDAL: feudal(taught, seed),
        DT: decision_transformer(taught, actions, settings, seed, job),
        FIXED: FixedSets(recipe.episodes_of(alike, seed)[0]),
        HDTGA: recipe.learn(taught, actions, settings, seed, job),
    }
    carried_out = [
        (metric, plays, ranked_for(methods[FEUDAL], plays, Aim(metric))[0])
        for plays in alike
        for metric in METRICS
    ]
    return Training(methods, validator.table(carried_out))


def choices_on(network, trainings, validator):
    """Return the set that each method chooses, by (method, intent, training)."""
    plays, chosen, proposed = network.plays, {}, {}
    for intent, aim in aims_on(plays).items():
        for number, training in enumerate(trainings):
            orders = {name: ranked_for(m, plays, aim) for name, m in training.methods.items()}
            valid = training.table.is_valid(aim.metric, validator.state(plays))
            own = {name: order[0] for name, order in orders.items()}
            own |= {NONE: 0, VALIDATED: own[FEUDAL] if valid else 0}
            own[CEILING] = np.nanargmax(rewards_of(plays, aim))
            chosen |= {(name, intent, number): int(action) for name, action in own.items()}
            proposed[intent, number] = [0, *orders[HDTGA][: recipe.PROPOSALS].tolist()]
    twins = network.rehearsals({action for actions in proposed.values() for action in actions})
    for (intent, number), actions in proposed.items():
        rewards = np.mean([rewards_of(twin, aims_on(twin)[intent]) for twin in twins], axis=0)
        chosen[REHEARSED, intent, number] = actions[rewards[actions].argmax()]
    return chosen


def decision_ms(method, plays, repeats=100):
    """Return the CPU time of one decision in PyTorch."""
    began = time.process_time()
    for _ in range(repeats):
        ranked_for(method, plays, Aim("delay"))
    return 1000 * (time.process_time() - began) / repeats


@dataclass
class Trials:
    """The test networks, by seed and then load, and what each method chose on each."""

    networks: list
    trainings: list
    validator: Validator
    chosen: list

    @classmethod
    def run(cls, folder, seeds):
        torch.set_num_threads(1)
        taught = recipe.played(SCENARIO, recipe.Settings(), 0, Job(folder=folder))
        validator = Validator(SCENARIO)
        trainings = [train(taught, validator, seed) for seed in range(TRAININGS)]
        networks = each(lambda case: Network(*case, folder), list(product(seeds, LOADS)))
        chosen = each(lambda network: choices_on(network, trainings, validator), networks)
        return cls(networks, trainings, validator, chosen)

    def measure(self, method, intent, of):
        """Return `of(network, action)` for a method's choices, as [load, seed, training]."""
        values = [
            [of(network, chosen[method, intent, number]) for number in range(TRAININGS)]
            for network, chosen in zip(self.networks, self.chosen, strict=True)
        ]
        return np.reshape(values, (-1, len(LOADS), TRAININGS)).swapaxes(0, 1)

    def kpi(self, method, intent, key):
        return self.measure(method, intent, lambda network, action: network.kpi(action, key))

    def deviation(self, method, goal_ms, only_misses=False):
        """Return the mean of equation 25, with a scale of 1. Beating a goal counts too."""
        off = self.kpi(method, goal_ms, "delay_ms") / goal_ms - 1
        return float(np.expm1(off.clip(0) if only_misses else np.abs(off)).mean())

    @cached_property
    def drawn(self):
        """Episodes with aims of every kind, on the test networks."""
        plays = [network.plays for network in self.networks]
        return Episodes.draw(plays, recipe.EPISODES_EACH * len(plays), 2000)

    def reward(self, method, proposals=1):
        """Return each seed's mean reward on those, for the best of a method's first proposals."""
        episodes, earned = self.drawn, []
        for training in self.trainings:
            order = ranked(training.methods[method], *recipe.first_steps(episodes).values())
            earned.append(episodes.earned(order[:, :proposals]).max(axis=1))
        seeds = len(self.networks) // len(LOADS)
        return np.reshape(earned, (-1, seeds, len(LOADS))).mean(axis=(0, 2))
