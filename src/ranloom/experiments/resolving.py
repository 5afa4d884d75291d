"""A scenario with the options that commands share worked into it."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from ranloom.apps.loading import AppList, load_apps
from ranloom.network.ran import E2_PROFILE
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.loading import Changes
from ranloom.ric.app import App, covered
from ranloom.telemetry.options import ReadOptions


def resolve(
    scenario: str | Path | Scenario,
    *,
    seconds: float | None = None,
    seed: int | None = None,
    profile: str | None = None,
    changes: Changes = (),
    traffic: str | Path | None = None,
    read_options: ReadOptions | None = None,
) -> Scenario:
    """Return the scenario that reproduces a run from any folder. None changes nothing."""
    resolved = load_scenario(scenario, changes, seed=seed, profile=profile, duration_s=seconds)
    files = traffic or resolved.traffic.files
    if not files:
        return resolved
    given = {
        key: value
        for key, value in asdict(read_options or ReadOptions()).items()
        if value is not None
    }
    settings: dict[str, Any] = {
        "traffic.files": str(Path(files).resolve()),
        "traffic.file_options": resolved.traffic.file_options | given,
    }
    return load_scenario(resolved, settings)


def choose_apps(
    scenario: Scenario, apps: AppList | None, profile: str | None
) -> tuple[list[App], list[str]]:
    """Return the apps asked for or else the scenario's, and a sentence on each that is left out.

    Asking for the profile e2 leaves out those of the scenario's own apps that need more.
    """
    loaded = load_apps(scenario.apps if apps is None else apps)
    limited = apps is None and profile is not None and scenario.profile == E2_PROFILE.name
    return covered(loaded, E2_PROFILE) if limited else (loaded, [])
