"""What a control app is."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from ranloom.network.control import KNOBS, Control
from ranloom.network.errors import InputError, suggest
from ranloom.network.layout import Layout
from ranloom.network.policy import Policy
from ranloom.network.ran import Profile
from ranloom.network.report import LEVELS, Report

Decision = Control | Policy | Iterable[Control | Policy] | None


class App(ABC):
    """Maps reports to controls. It runs on any network whose profile covers what it declares.

    `reads` lists metrics as `level.metric`, and `writes` the fields of `Control` that it sets.
    `may_write` lists those that it sets only where the network has them, and `heeds` the
    kinds of outside policy that it enforces.
    Where two apps set the same thing, the higher `priority` wins, and then the one listed first.
    """

    name: str = ""
    period_s: float = 0.1
    reads: Sequence[str] = ()
    writes: Sequence[str] = ()
    may_write: Sequence[str] = ()
    heeds: Sequence[str] = ()
    priority: int = 0

    # Set before `start`. `policies` holds those in force, by `Policy.key`.
    layout: Layout
    profile: Profile
    policies: Mapping[object, Policy]

    def start(self) -> None:  # noqa: B027
        """Prepare for a run. `self.layout` and `self.profile` describe the network."""

    @abstractmethod
    def step(self, report: Report) -> Decision:
        """Decide, from the report of the app's own last period."""


AnyApp = TypeVar("AnyApp", bound=App)


def name_of(app: App) -> str:
    """Return what reports call an app."""
    return app.name or type(app).__name__


def copy_of(app: AnyApp) -> AnyApp:
    """Return an app that goes on as this one would. The two share what neither changes."""
    kept = (getattr(app, key, None) for key in ("policy", "model", "policies", "layout", "profile"))
    return copy.deepcopy(app, {id(value): value for value in kept})


def covered(
    apps: Sequence[App], profile: Profile, shadow: bool = False
) -> tuple[list[App], list[str]]:
    """Return the apps whose needs a profile covers, and a sentence on each of the others."""
    kept, notes = [], []
    for app in apps:
        lacking = [metric for metric in app.reads if not profile.offers(metric)]
        lacking += [knob for knob in app.writes if not shadow and knob not in profile.knobs]
        if lacking:
            notes.append(f"The app {name_of(app)} did not run: this network has no {lacking[0]}.")
        else:
            kept.append(app)
    return kept, notes


def start(app: App, name: str) -> None:
    """Start an attached app. If it refuses the network, say which app that was."""
    try:
        app.start()
    except InputError as error:
        raise InputError(f"app '{name}' cannot run here: {error}") from None


def attach(
    app: App,
    layout: Layout,
    profile: Profile,
    policies: Mapping[object, Policy] | None = None,
    shadow: bool = False,
) -> None:
    """Give an app its network, or refuse it by name. In shadow only the metrics count."""
    name = name_of(app)
    if isinstance(app.reads, str) or isinstance(app.writes, str):
        raise InputError(f"app '{name}': reads and writes must be lists of names")
    if not (isinstance(app.period_s, int | float) and 0 < app.period_s < float("inf")):
        raise InputError(f"app '{name}': period_s must be a positive number, not {app.period_s!r}")
    lacks = f"which the profile '{profile.name}' does not offer."
    for metric in app.reads:
        if not profile.offers(metric):
            offered = [
                f"{level}.{m}" for level in LEVELS for m in sorted(profile.metrics.get(level, ()))
            ]
            raise InputError(f"app '{name}' reads '{metric}', {lacks} {suggest(metric, offered)}")
    knobs = [knob for knob in KNOBS if shadow or knob in profile.knobs]
    for knob in app.writes:
        if knob not in knobs:
            raise InputError(f"app '{name}' writes '{knob}', {lacks} {suggest(knob, knobs)}")
    if not shadow and app.period_s < profile.shortest_period_s - 1e-9:
        raise InputError(
            f"app '{name}' runs every {app.period_s:g} s, but the profile '{profile.name}' "
            f"reports at most every {profile.shortest_period_s:g} s"
        )
    app.layout, app.profile, app.policies = layout, profile, {} if policies is None else policies
