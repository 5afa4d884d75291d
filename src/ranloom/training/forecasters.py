"""Fits a forecaster of any kind. Only the neural ones load PyTorch."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from pydantic import PositiveInt

from ranloom.apps.forecast import Forecast
from ranloom.experiments.twins import make_twin
from ranloom.forecasting.fitting import NETWORKS, NetworkTrainer, fit, model_named
from ranloom.forecasting.forecaster import Forecaster
from ranloom.forecasting.storing import draft_of, open_forecaster
from ranloom.models.card import Draft
from ranloom.network.errors import InputError
from ranloom.network.extras import require_extra
from ranloom.telemetry.series import SeriesSet
from ranloom.training.request import Listener, Options, Request

if TYPE_CHECKING:
    from ranloom.training.job import Job


def fit_forecaster(
    data: SeriesSet | ArrayLike,
    horizon: int,
    model: str = "auto",
    *,
    start: Forecaster | None = None,
    seed: int = 0,
    every_lead: bool = True,
    epochs: int | None = None,
    device: str = "auto",
    progress: Listener | None = None,
) -> Forecaster:
    """Fit as `forecasting.fitting.fit` does. `epochs` and `device` concern the neural models."""
    model = model_named(model) or model
    if not 0 <= seed < 2**31:
        raise InputError(f"--seed must be a whole number from 0 to {2**31 - 1}, not {seed}")
    trainer: NetworkTrainer | None = None
    if model in NETWORKS:
        require_extra("train", f"Fitting the model {model}")
        from ranloom.training.job import Job, choose_device
        from ranloom.training.networks.forecasting import train_network

        job = Job(choose_device(device), listener=progress)
        trainer = partial(train_network, kind=model, seed=seed, epochs=epochs, job=job)
    return fit(data, horizon, model, start=start, seed=seed, every_lead=every_lead, trainer=trainer)


class ForecastOptions(Options):
    """`steps` is how many of the app's periods the twin plays."""

    steps: PositiveInt = 600
    horizon: PositiveInt | None = None
    model: str | None = None


def train(request: Request, job: "Job") -> Draft:
    """The recipe of the app `forecast`: fit to what it reads on the twin, with no app acting."""
    app, options = request.app, request.settings(ForecastOptions)
    assert isinstance(app, Forecast)
    twin = make_twin(request.scenario, seed=request.seed)
    for metric in app.reads:
        if not twin.profile.offers(metric):
            raise InputError(f"app '{app.name}' reads '{metric}', which this twin does not offer")
    samples = []
    for step in range(options.steps):
        samples.append(app.sample(twin.advance(app.period_s)))
        job.note("twin", step + 1, options.steps)
    start = open_forecaster(request.start) if request.start else None
    forecaster = fit_forecaster(
        app.watched.series(np.array(samples)),
        options.horizon or app.horizon,
        options.model or (start.model if start else "auto"),
        start=start,
        seed=request.seed % 2**31,
        device=str(job.device),
        progress=job.listener,
    )
    return draft_of(forecaster, data=f"{options.steps} periods of {request.scenario.name}")
