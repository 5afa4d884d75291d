"""Finds an app's recipe, and runs it."""

from collections.abc import Callable
from pkgutil import resolve_name

from ranloom.apps.loading import AppList, trained_apps
from ranloom.models.card import Draft, Model
from ranloom.network.errors import unknown
from ranloom.network.scenario import Scenario
from ranloom.training.job import Job, one_thread
from ranloom.training.request import Request

RECIPES = {name: f"ranloom.training.reinforcement:{name}" for name in ("ppo", "dqn")}
RECIPES["hdtga"] = "ranloom.training.orchestration.recipe:train"


def run_recipe(request: Request, job: Job) -> Draft:
    """Train by the app's `recipe`: one of `RECIPES`, or any `module:function`."""
    name = request.app.recipe
    if name not in RECIPES and ":" not in name:
        raise unknown("recipe", name, RECIPES)
    recipe: Callable[[Request, Job], Draft] = resolve_name(RECIPES.get(name, name))
    with one_thread():
        draft = recipe(request, job)
    parent = request.start.version if request.start else None
    return draft._replace(card=draft.card.model_copy(update={"parent": parent}))


def train_draft(
    app: AppList,
    scenario: Scenario,
    seed: int = 0,
    steps: int | None = None,
    start: Model | None = None,
) -> Draft:
    """Train one app on the CPU, and store nothing."""
    (trained,) = trained_apps(app)
    return run_recipe(Request(trained, scenario, seed, steps, start=start), Job())
