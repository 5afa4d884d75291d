"""Any of the forecasters as a predictor, one sample ahead."""

from dataclasses import dataclass

import numpy as np

from ranloom.forecasting.storing import KIND, draft_of, open_forecaster
from ranloom.models.card import Draft, Model
from ranloom.training.forecasters import fit_forecaster
from ranloom.upkeep.predictors import Lesson, Predict

RECALLED = 16  # of the remembered examples; each is a whole series to a forecaster


@dataclass
class Forecasting:
    """A forecaster of the kind `model`. It sees only its `window`, so cycles must fit in that."""

    model: str = "auto"
    window: int = 64

    @property
    def name(self) -> str:
        """What `--predictor` calls it. The bare name lstm is paper 001's."""
        return "forecast-lstm" if self.model == "lstm" else self.model

    def train(self, lesson: Lesson) -> Draft:
        """Fit to the new samples and some remembered windows, from the active version's weights."""
        # With the window before them, from which it learns to let go of an old level.
        new = np.append(lesson.windows[0], lesson.targets[: lesson.new])
        old = np.column_stack([lesson.windows, lesson.targets])[lesson.new :]
        series = [new, *old[:: len(old) // RECALLED + 1]]
        start = open_forecaster(lesson.start) if lesson.start else None
        return draft_of(
            fit_forecaster(series, 1, self.model, start=start, seed=lesson.seed % 2**31)
        )

    def load(self, model: Model) -> Predict:
        """Return a model as a function."""
        model.require(KIND, {}, f"the predictor {self.name}")
        forecaster = open_forecaster(model)
        return lambda windows: forecaster.predict(list(windows)).forecast[:, 0]
