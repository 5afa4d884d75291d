"""The control loop: reports to apps at their own periods, and their controls to the network."""

import math
import traceback
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from ranloom.network.control import KNOBS, Control
from ranloom.network.errors import InputError
from ranloom.network.feasible import Limits
from ranloom.network.merging import Window
from ranloom.network.policy import Policy
from ranloom.network.ran import Ran
from ranloom.network.report import Report
from ranloom.ric.app import App, Decision, attach, name_of
from ranloom.ric.arbiter import Arbiter, Hold
from ranloom.ric.trained import TrainedApp

INSTANT_S = 1e-7


class Action(NamedTuple):
    """One thing that an app did, and what became of it.

    `status` is applied, clamped, refused, overruled, shadow (it would have been applied),
    policy, set_aside, or restored (to its default, after the app was set aside).
    """

    time_s: float
    app: str
    status: str
    knob: str = ""
    target: Any = None
    value: Any = None
    why: str = ""
    reason: str = ""


@dataclass
class _Running:
    app: App
    name: str
    rank: int
    due_s: float
    window: Window = field(default_factory=Window)


class Ric:
    """Runs apps on a network. In shadow it sends the network nothing.

    An app that raises, or returns NaN, is set aside: the settings that it last wrote go back to
    their defaults, its policies end, and the network carries on. Only one that cannot start for
    an `InputError`, or for want of a fitting model, stops the run before it begins.
    """

    def __init__(self, ran: Ran, apps: Sequence[App] = (), shadow: bool = False) -> None:
        self.ran, self.time_s = ran, 0.0
        self.set_aside: dict[str, str] = {}
        self._policies: dict[object, Policy] = {}
        self._authors: dict[object, str] = {}
        self._actions: list[Action] = []
        self._arbiter = Arbiter()
        any_knob = replace(ran.profile, knobs=frozenset(KNOBS))
        self._shadow = Limits(ran.layout, any_knob) if shadow else None
        names = [name_of(app) for app in apps]
        for app, name in zip(apps, names, strict=True):
            if names.count(name) > 1:
                raise InputError(f"app '{name}' is listed twice")
            attach(app, ran.layout, ran.profile, MappingProxyType(self._policies), shadow)
        ranked = sorted(apps, key=lambda app: -app.priority)
        self._running = [
            _Running(app, name_of(app), n, app.period_s) for n, app in enumerate(ranked)
        ]
        # Slow apps go first, so that fast ones see their policies in the same instant.
        self._running.sort(key=lambda entry: -entry.app.period_s)
        for entry in list(self._running):
            try:
                entry.app.start()
            except InputError as error:
                raise InputError(f"app '{entry.name}' cannot run here: {error}") from None
            except (Exception, SystemExit) as error:
                self._set_aside(entry, error)
            else:
                if isinstance(entry.app, TrainedApp):
                    entry.app.take_found_model()

    def step(self, most_s: float) -> Report:
        """Advance to the next app that is due, by `most_s` at most, and run the apps that are."""
        period_s = min([most_s, *(entry.due_s - self.time_s for entry in self._running)])
        report = self.ran.advance(max(period_s, self.ran.profile.shortest_period_s))
        self.time_s = round(self.time_s + report.period_s, 9)
        # The network rounds periods, so an app is due at the report nearest to its time.
        soon_s = self.time_s + self.ran.profile.shortest_period_s / 2 - INSTANT_S
        decided = []
        for entry in list(self._running):
            entry.window.add(report)
            if entry.due_s <= soon_s:
                missed = math.floor((soon_s - entry.due_s) / entry.app.period_s)
                entry.due_s += (missed + 1) * entry.app.period_s
                try:
                    decided.append(
                        (entry, self._accept(entry, entry.app.step(entry.window.take())))
                    )
                except (Exception, SystemExit) as error:
                    self._set_aside(entry, error)
        for entry, controls in sorted(decided, key=lambda pair: pair[0].rank):
            for control in controls:
                self._send(entry, control)
        return report

    def take_actions(self) -> list[Action]:
        """Return what apps have done since this was last called."""
        actions, self._actions = self._actions, []
        return actions

    def _accept(self, entry: _Running, decision: Decision) -> list[Control]:
        """Publish a decision's policies, and return its controls. Raise if any part is faulty."""
        parts = (
            list(decision)
            if isinstance(decision, Iterable) and not isinstance(decision, Mapping)
            else [decision]
        )
        controls = [part for part in parts if isinstance(part, Control)]
        policies = [part for part in parts if isinstance(part, Policy)]
        for part in parts:
            if not isinstance(part, Control | Policy | None):
                raise TypeError(f"step must return a Control, a Policy or None, not {part!r:.60}")
        for control in controls:
            for knob, target, value in control.settings():
                if holds_nan(value):
                    raise ValueError(f"it returned NaN for {knob} of {target}")
        for policy in policies:
            if holds_nan(policy.statement):
                raise ValueError(f"it returned NaN in the policy '{policy.kind}'")
            self._publish(entry.name, policy)
        return controls

    def _publish(self, author: str, policy: Policy) -> None:
        before = self._policies.pop(policy.key, None)
        if policy.statement:
            self._policies[policy.key], self._authors[policy.key] = policy, author
        if repr(before.statement if before else {}) != repr(policy.statement):
            scope = tuple(filter(None, policy.key[1:]))
            self._actions.append(
                Action(self.time_s, author, "policy", policy.kind, scope, policy.statement)
            )

    def _send(self, entry: _Running, control: Control) -> None:
        def note(status: str, knob: str, target: Any, value: Any, why: str) -> None:
            action = Action(
                self.time_s, entry.name, status, knob, target, value, why, str(control.reason)
            )
            self._actions.append(action)

        passed = []
        for knob, target, value in control.settings():
            if knob not in entry.app.writes and knob not in entry.app.may_write:
                note("refused", knob, target, value, f"'{knob}' is not in the app's writes")
            elif rival := self._arbiter.rival(knob, target, entry.rank, self.time_s):
                note("overruled", knob, target, value, f"held by {rival}")
            else:
                passed.append((knob, target, value))
        check = self._shadow.check if self._shadow else self.ran.apply
        for knob, target, value, status, why in check(Control.of(passed)) if passed else ():
            note(
                "shadow" if self._shadow and status == "applied" else status,
                knob,
                target,
                value,
                why,
            )
            if status != "refused":
                self._arbiter.grant(knob, target, Hold(entry.name, entry.rank, entry.due_s))

    def _set_aside(self, entry: _Running, error: BaseException) -> None:
        self._running.remove(entry)
        why = f"{type(error).__name__}: {error}"
        frames = traceback.extract_tb(error.__traceback__)
        # The first frame outside this file is the app's own.
        for frame in [frame for frame in frames if frame.filename != __file__][:1]:
            why += f" (line {frame.lineno} of {frame.filename.rsplit('/', 1)[-1]})"
        self.set_aside[entry.name] = why
        self._actions.append(Action(self.time_s, entry.name, "set_aside", why=why))
        for key in [key for key, author in self._authors.items() if author == entry.name]:
            self._policies.pop(key, None)
        settings = [(*setting, None) for setting in self._arbiter.release(entry.name)]
        if settings and not self._shadow:
            for knob, target, _, status, _ in self.ran.apply(Control.of(settings)):
                if status != "refused":
                    self._actions.append(Action(self.time_s, entry.name, "restored", knob, target))


def holds_nan(value: Any) -> bool:
    """Say whether a setting's value has NaN anywhere in it."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    if isinstance(value, np.ndarray):
        return value.dtype.kind == "f" and bool(np.isnan(value).any())
    if isinstance(value, Mapping):
        return any(map(holds_nan, value.values()))
    return isinstance(value, tuple | list) and any(map(holds_nan, value))
