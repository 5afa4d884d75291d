"""Finds a predictor by name, or checks a user's."""

from ranloom.forecasting.fitting import MODELS, NETWORKS
from ranloom.network.errors import InputError, unknown
from ranloom.network.extras import require_extra
from ranloom.upkeep.forecasts import Forecasting
from ranloom.upkeep.lstm import Lstm
from ranloom.upkeep.predictors import MOST_WINDOW, Predictor

WITHOUT_TORCH = "linear"


def choose_predictor(choice: str | Predictor | None) -> tuple[Predictor, list[str]]:
    """Return a predictor, and a sentence if it is not the usual default."""
    if choice is None:
        try:
            return _named(Lstm.name), []
        except InputError as lack:
            return _named(WITHOUT_TORCH), [f"The forecaster {WITHOUT_TORCH} predicts here: {lack}"]
    if isinstance(choice, str):
        return _named(choice.lower()), []
    if isinstance(choice, type) or not isinstance(choice, Predictor):
        raise InputError(
            f"a predictor is an object with window, train and load, not {choice!r:.60}"
        )
    if not (isinstance(choice.window, int) and 1 <= choice.window <= MOST_WINDOW):
        raise InputError(f"a predictor's window is 1 to {MOST_WINDOW} samples, not {choice.window}")
    return choice, []


def _named(name: str) -> Predictor:
    forecasters = {Forecasting(model).name: Forecasting(model) for model in MODELS}
    if name != Lstm.name and name not in forecasters:
        raise unknown("predictor", name, [Lstm.name, *forecasters])
    if name == Lstm.name or forecasters[name].model in NETWORKS:
        require_extra("train", f"the predictor {name}")
    return Lstm() if name == Lstm.name else forecasters[name]
