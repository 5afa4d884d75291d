"""An app that decides with a trained model from the registry."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from ranloom.models.card import Model
from ranloom.models.registry import Registry, model_name
from ranloom.ric.app import App, name_of


class TrainedApp(App):
    """Its model has the app's name, and `ranloom train` makes one by the app's `recipe`.

    After `start`, the loop hands it the model's `version`, by default the active one, through
    `take`. A model of another `model_kind`, or one built for other `inputs`, stops the run.
    """

    scenario: str = "hetnet"  # where it trains unless told otherwise
    training_profile: str | None = None
    recipe: str
    training: ClassVar[Mapping[str, Any]] = {}  # the recipe's options for this app
    model_kind: str
    version: int | None = None
    model: Model | None = None

    @property
    def model_name(self) -> str:
        """Its model's name in the registry."""
        return model_name(name_of(self))

    def inputs(self) -> Mapping[str, Any]:
        """Return, as plain values, what a model must have been built for. Called after `start`."""
        return {}

    @abstractmethod
    def use(self, model: Model) -> None:
        """Decide with this model from now on. Read all of it before changing anything."""

    def take(self, model: Model) -> None:
        """Check a model, and use it. A running app may be given another between two steps."""
        model.require(self.model_kind, self.inputs(), f"app '{name_of(self)}'")
        self.use(model)
        self.model = model

    def take_found_model(self) -> None:
        """Take the model that it is to start with, if it needs one."""
        if model := self.find_model():
            self.take(model)

    def find_model(self) -> Model | None:
        """Return the model that it is to start with, or None if it needs none."""
        return self.model or Registry().get(self.model_name, self.version)
