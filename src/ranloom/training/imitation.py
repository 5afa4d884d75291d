"""Teaches a policy to act as a teacher does, on the states that the policy itself reaches."""

from collections.abc import Iterator

import numpy as np
import torch
from gymnasium.spaces import Box

from ranloom.experiments.search import Search
from ranloom.models.policy import actions_of, choice_sizes
from ranloom.ric.learned import Rows
from ranloom.training.agents import plain_actions
from ranloom.training.deployed import Deployed
from ranloom.training.episode import Episode
from ranloom.training.job import Job
from ranloom.training.supervised import Schedule, fit
from ranloom.training.task import END_SEED, Task

ROUNDS = 4
SCHEDULE = Schedule(epochs=10, batch_size=256, learning_rate=3e-3, most_batches=150)
# Leaves every choice some chance, so that reinforcement learning can still explore.
LABEL_SMOOTHING = 0.03


def imitate(
    task: Task, student: Deployed, teacher: Search, steps: int, seed: int, job: Job
) -> None:
    """DAgger (Ross et al., 2011): the teacher acts in the first round, and only labels after it."""
    random, space = np.random.default_rng([seed, 2]), task.action_space
    episodes = _under_way(task, random)
    seen: list[Rows] = []
    labels: list[Rows] = []
    for number in range(ROUNDS):
        for _ in range(-(-steps // ROUNDS)):
            episode = next(episodes)
            # A fork, since a student cannot learn what only a copy's foresight explains.
            future = (
                episode.twin.fork(int(random.integers(END_SEED))) if teacher.tries else episode.twin
            )
            actions = teacher.improve(future, episode.app, episode.report, random)
            seen.append(episode.observation[episode.app.present])
            labels.append(actions.reshape(len(actions), -1)[episode.app.present])
            if number:
                with torch.no_grad():
                    outputs = student(torch.as_tensor(episode.observation, dtype=torch.float32))
                actions = actions_of(outputs.numpy(), space)
            episode.step(actions)
        examples = np.concatenate(seen).astype(np.float32), np.concatenate(labels)
        if not number:
            student.scale_by(examples[0])
        losses = fit(student, _Loss(student, task), examples, None, SCHEDULE, Job(job.device))
        job.note("imitation", number + 1, ROUNDS, loss=min(losses))
    student.to(job.device)


def _under_way(task: Task, random: np.random.Generator) -> Iterator[Episode]:
    """Yield the episode that is to take the next step, without end."""
    while True:
        episode = task.begin(None, random)
        while not episode.over:
            yield episode


class _Loss:
    def __init__(self, student: Deployed, task: Task) -> None:
        self._student, self._space = student, task.action_space
        _, self._scale, self._offset = plain_actions(task.action_space)

    def __call__(self, seen: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
        outputs = self._student(seen)
        if isinstance(self._space, Box):
            return torch.mean(((outputs - labels) / outputs.new_tensor(self._scale)) ** 2)
        choices = (labels - labels.new_tensor(self._offset)).unbind(1)
        scores = torch.split(outputs, choice_sizes(self._space).tolist(), dim=1)
        losses = [
            torch.nn.functional.cross_entropy(*pair, label_smoothing=LABEL_SMOOTHING)
            for pair in zip(scores, choices, strict=True)
        ]
        return torch.stack(losses).mean()
