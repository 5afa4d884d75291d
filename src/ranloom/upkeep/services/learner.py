"""Learning task by task from a replay memory: paper 000's Algorithm 4, with trees."""

from dataclasses import dataclass, field
from typing import Self

import lightgbm
import numpy as np

from ranloom.models.card import Card, Draft, Model, ModelError
from ranloom.models.memory import MEMORY_FILE, MOST_PER_TASK, Examples, Memory, balanced_sample
from ranloom.upkeep.services.classifier import Classifier, Floats, Labels, fit_classifier
from ranloom.upkeep.services.exemplars import choose_exemplars

FORMAT_VERSION = 1
KIND = "service classifier"
TREES_FILE = "trees.txt"
MOST_TRAINED_ROWS = 50_000
# The new task comes whole and the others as a sample, which would tilt the trees towards it.
NEW_TASK_WEIGHT = 0.5


@dataclass
class Learner:
    """A classifier of rows of `features`, and all that it needs to learn one more task."""

    features: list[str]
    label: str = "label"
    tasks: int = 0
    memory: Memory = field(default_factory=Memory)
    classifier: Classifier = field(default_factory=lambda: Classifier([], [], None))

    def learn(self, values: Floats, labels: Labels, seed: int = 0) -> None:
        """Fit the classifier afresh to this task and the memory, then remember the task."""
        random = np.random.default_rng([seed, self.tasks])
        rows, weights = balanced_sample(labels, np.ones(len(labels)), MOST_TRAINED_ROWS, random)
        values, labels = values[rows], labels[rows]
        earlier = self.memory.tasks.values()
        self.classifier = fit_classifier(
            np.concatenate([*(task.arrays["values"] for task in earlier), values]),
            np.concatenate([*(task.arrays["labels"] for task in earlier), labels]),
            np.concatenate(
                [*(evened(task.weights) for task in earlier), NEW_TASK_WEIGHT * evened(weights)]
            ),
            int(random.integers(2**31)),
        )
        rows, weights = choose_exemplars(values, labels, weights, self.memory.per_task, random)
        self.tasks += 1
        kept = {"values": values[rows], "labels": labels[rows]}
        self.memory.remember(f"task {self.tasks}", kept, weights=weights)

    def narrow(self, features: list[str]) -> None:
        """Keep only these of the features. The classifier follows with the next task."""
        columns = [self.features.index(name) for name in features]
        for name, (arrays, weights) in self.memory.tasks.items():
            narrowed = arrays | {"values": arrays["values"][:, columns]}
            self.memory.tasks[name] = Examples(narrowed, weights)
        self.features = features

    def draft(self, **about: object) -> Draft:
        """Return the model to store. `about` are further fields of its card."""
        classifier = self.classifier
        settings = {"format": FORMAT_VERSION, "label": self.label, "tasks": self.tasks}
        card = {
            "kind": KIND,
            "inputs": {"features": self.features},
            "settings": settings | {"classes": classifier.classes, "ratios": classifier.ratios},
        }
        files = {MEMORY_FILE: self.memory.to_bytes()}
        if classifier.trees:
            files[TREES_FILE] = classifier.trees.model_to_string().encode()
        return Draft(Card.model_validate(card | about), files)

    @classmethod
    def from_model(cls, model: Model) -> Self:
        """Open what `draft` stored."""
        model.require(KIND, {}, "`ranloom services`")
        settings = model.card.settings
        try:
            if settings["format"] > FORMAT_VERSION:
                raise ModelError(f"model {model.label} was written by a later release of ranloom")
            trees = None
            if len(settings["classes"]) > 1:
                trees = lightgbm.Booster(model_str=model.read(TREES_FILE).decode())
            return cls(
                model.card.inputs["features"],
                settings["label"],
                settings["tasks"],
                Memory.from_bytes(model.read(MEMORY_FILE)),
                Classifier(settings["classes"], list(map(tuple, settings["ratios"])), trees),
            )
        except (KeyError, TypeError, lightgbm.basic.LightGBMError) as error:
            raise ModelError(f"model {model.label} is damaged: {error!r}") from None


def evened(weights: Floats) -> Floats:
    """Scale a task's weights so that a large task does not drown the others."""
    return weights * min(MOST_PER_TASK / float(weights.sum()), 1.0)
