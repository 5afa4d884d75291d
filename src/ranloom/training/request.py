"""What a recipe is asked for. A recipe is a function of a `Request` and a `Job` to a `Draft`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ranloom.models.card import Model
from ranloom.network.errors import InputError, unknown
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.loading import Changes
from ranloom.ric.trained import TrainedApp

# Hears of a training's progress: (stage, done, total, the latest metrics)
Listener = Callable[[str, int, int, Mapping[str, float]], None]


class Options(BaseModel):
    """A recipe's options, with their defaults. Every recipe has `steps`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


Chosen = TypeVar("Chosen", bound=Options)


@dataclass(frozen=True)
class Request:
    """Train `app` on `scenario`, from the weights of `start` if it is given.

    `steps` is the length of the training in the recipe's own unit, and None its default. `options`
    replaces entries of the app's `training`. The caller fills in the card's command and parent.
    """

    app: TrainedApp
    scenario: Scenario
    seed: int = 0
    steps: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    start: Model | None = None

    def settings(self, kind: type[Chosen]) -> Chosen:
        """Return a recipe's options: its defaults, under the app's, under the user's."""
        given = {**self.app.training, **self.options}
        for key in given.keys() - kind.model_fields.keys():
            raise unknown("training option", key, kind.model_fields)
        try:
            return kind(**given | ({} if self.steps is None else {"steps": self.steps}))
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f"training option '{fault['loc'][0]}': {fault['msg']}") from None


def command_words(
    flags: Mapping[str, object], options: Mapping[str, Any], changes: Changes
) -> list[str]:
    """Return the arguments that would ask for a training again. A flag that is None is left out."""
    pairs = [f"{k}={v}" for k, v in changes.items()] if isinstance(changes, Mapping) else changes
    given = [
        *flags.items(),
        *(("option", f"{key}={value}") for key, value in options.items()),
        *(("set", pair) for pair in pairs),
    ]
    words = []
    for flag, value in given:
        if value is not None:
            words += [f"--{flag}", value.name if isinstance(value, Scenario) else str(value)]
    return words
