"""The apps that an operator can switch on, off or to shadow."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from importlib import import_module
from inspect import getdoc
from typing import Literal

from ranloom.apps.loading import BUILT_IN, BUNDLES, app_specs, load_apps
from ranloom.controller.refusals import Unknown
from ranloom.network.errors import InputError, suggest
from ranloom.ric.app import App, name_of
from ranloom.ric.loop import SHADOW_MARK, Ric
from ranloom.ric.trained import TrainedApp
from ranloom.store.history import History

Mode = Literal["on", "off", "shadow"]
UNLISTED = ("forecast", "orchestrator")  # they set nothing, and run only if named at the start


@dataclass(frozen=True)
class AppState:
    """An app's `mode`, and `why` it is not the one `asked` for, if it is not."""

    name: str
    mode: Mode
    asked: Mode
    why: str
    for_intent: bool
    does: str
    writes: list[str]
    heeds: list[str]
    period_s: float
    version: int | None


@dataclass
class _Member:
    """One app, or a bundle. `fresh` never start, so that each start can take copies of them."""

    fresh: list[App]
    does: str
    asked: Mode = "off"
    mode: Mode = "off"
    why: str = ""
    running: list[App] = field(default_factory=list)
    given: list[App] = field(default_factory=list)  # the user's own objects, for the first start

    @property
    def names(self) -> list[str]:
        return [name_of(app) + SHADOW_MARK * (self.mode == "shadow") for app in self.fresh]


class Roster:
    """The apps that a service started with, and the other built-in ones. No request adds to it.

    Switches outlast a restart with the same network and apps.
    """

    def __init__(self, apps: Sequence[App], history: History) -> None:
        self._members = {
            name_of(app): _Member([deepcopy(app)], _does(app), "on", given=[app]) for app in apps
        }
        if len(self._members) < len(apps):
            raise InputError("--apps lists an app twice")
        self._history = history
        self._key = f"apps of {history.network}, started with {', '.join(self._members)}"
        taken = {name.partition(".")[0] for name in self._members}
        for name in sorted({*BUILT_IN, *BUNDLES} - taken):
            if "." not in name and name not in UNLISTED:
                about = getdoc(import_module(f"ranloom.apps.{name}")) or ""
                self._members[name] = _Member(load_apps(name), about.partition("\n")[0])
        for name, mode in (history.setting(self._key) or {}).items():
            if name in self._members:
                self._members[name].asked = mode

    def ask(self, name: str, mode: Mode) -> None:
        """Store a switch, which the next `follow` carries out."""
        if name not in self._members:
            raise Unknown(f"there is no app '{name}'. {suggest(name, self._members)}")
        modes = {key: member.asked for key, member in self._members.items()}
        self._history.keep_setting(self._key, modes | {name: mode})
        self._members[name].asked, self._members[name].why = mode, ""

    def require(self, names: Collection[str]) -> None:
        """Raise if one of these apps could not start."""
        for member in (self._members[name] for name in names):
            if member.mode == "off" and member.why:
                raise InputError(member.why)

    def states(self, ric: Ric | None, for_intents: Collection[str] = ()) -> list[AppState]:
        """Return every app. `for_intents` names those that intents are running."""
        states = []
        for name, member in self._members.items():
            last = (member.running or member.fresh)[-1]
            failed = [ric.set_aside[n] for n in member.names if ric and n in ric.set_aside]
            failed = failed if member.running else []
            why = f"It was set aside: {failed[0]}" if failed else member.why
            if ric is None and member.asked != "off":
                why = "It starts as soon as a node reports."
            states.append(
                AppState(
                    name,
                    "off" if failed or ric is None else member.mode,
                    member.asked,
                    why,
                    any(other.partition(".")[0] == name for other in for_intents),
                    member.does,
                    sorted({k for app in member.fresh for k in (*app.writes, *app.may_write)}),
                    sorted({kind for app in member.fresh for kind in app.heeds}),
                    last.period_s,
                    version_of(last),
                )
            )
        return states

    def specs(self) -> tuple[str, ...]:
        """Return the text that loads each app that is on, or about to be."""
        members = [m for m in self._members.values() if m.asked == "on" and not m.why]
        return tuple(app_specs([app for member in members for app in member.fresh], pinned=False))

    def acting(self) -> tuple[list[App], list[App]]:
        """Return the apps that are on, and for each a copy that has not started."""
        members = [member for member in self._members.values() if member.mode == "on"]
        return [a for m in members for a in m.running], [a for m in members for a in m.fresh]

    def forget(self) -> None:
        """Note that nothing runs any more. Each shows its mode until `follow` starts it again."""
        for member in self._members.values():
            member.running = []

    def follow(self, ric: Ric, only_shadow: bool, names: Collection[str] | None = None) -> None:
        """On the control loop: bring some apps, or all, into the modes that were asked for."""
        for name, member in self._members.items():
            if names is not None and name not in names:
                continue
            mode: Mode = "shadow" if only_shadow and member.asked == "on" else member.asked
            if mode != member.mode or (member.running and ric.set_aside.keys() & member.names):
                self._stop(ric, member)
            if mode != "off" and not member.running:
                self._start(ric, member, mode)
            if member.mode == "shadow" != member.asked:
                member.why = "It only watches: this network grants no control."

    def _stop(self, ric: Ric, member: _Member) -> None:
        for name in member.names if member.running else ():
            ric.remove(name)
            ric.set_aside.pop(name, None)
        member.mode, member.running, member.why = "off", [], ""

    def _start(self, ric: Ric, member: _Member, mode: Mode) -> None:
        apps, member.given = member.given or deepcopy(member.fresh), []
        member.mode, member.running = mode, apps
        try:
            ric.add(*apps, shadow=mode == "shadow")
        except InputError as error:
            self._stop(ric, member)
            member.why = str(error)


def version_of(app: App) -> int | None:
    """Return the version of the model that an app decides with, if it has one."""
    return app.model.version if isinstance(app, TrainedApp) and app.model else None


def _does(app: App) -> str:
    family = name_of(app).partition(".")[0]
    ours = type(app).__module__.startswith(f"ranloom.apps.{family}.")
    about = getdoc(import_module(f"ranloom.apps.{family}")) if ours else type(app).__doc__
    return (about or "").strip().partition("\n")[0]
