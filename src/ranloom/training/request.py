"""What a recipe is asked for. A recipe is a function of a `Request` and a `Job` to a `Draft`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ranloom.network.scenario import Scenario
from ranloom.ric.trained import TrainedApp


@dataclass(frozen=True)
class Request:
    """Train `app` on `scenario`.

    `steps` is the length of the training in the recipe's own unit, and None its default. `options`
    replaces entries of the app's `training`. The caller fills in the card's command.
    """

    app: TrainedApp
    scenario: Scenario
    seed: int = 0
    steps: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
