"""The control loop: reports to apps at their own periods, and their controls to the network."""

import math
import traceback
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np

from ranloom.network.control import Control
from ranloom.network.errors import InputError, unknown
from ranloom.network.merging import Window
from ranloom.network.policy import Policy
from ranloom.network.ran import Ran
from ranloom.network.report import Report
from ranloom.ric.app import App, Decision, attach, name_of, start
from ranloom.ric.arbiter import Arbiter, Hold, Rank
from ranloom.ric.dispatch import Action, Dispatch
from ranloom.ric.guard import Guard
from ranloom.ric.trained import TrainedApp

INSTANT_S = 1e-7
LONGEST_WATCH_S = 0.25
SHADOW_MARK = " (shadow)"  # after the name of an app that only watches, beside others that act


@dataclass
class _Side:
    """The apps that act, or those in shadow: their policies, and their way to the network."""

    policies: MutableMapping[object, Policy]
    dispatch: Dispatch
    authors: dict[object, str] = field(default_factory=dict)


@dataclass
class _Running:
    app: App
    name: str
    side: _Side
    rank: Rank
    due_s: float
    since_s: float  # when its window began
    window: Window = field(default_factory=Window)


class Ric:
    """Runs apps on a network, through the arbiter and the guard. In shadow it sends nothing.

    An app that raises, or returns NaN, is set aside: the settings that it last wrote go back to
    their defaults, its policies end, and the network carries on. Only one that cannot start for
    an `InputError`, or for want of a fitting model, stops the run before it begins.
    """

    def __init__(
        self,
        ran: Ran,
        apps: Sequence[App] = (),
        shadow: bool = False,
        *,
        guard: bool = True,
        apart: Iterable[Sequence[str]] = (),
        spared: Collection[str] = (),
    ) -> None:
        self.ran, self.time_s = ran, 0.0
        self.set_aside: dict[str, str] = {}
        self._actions: list[Action] = []
        self._shadow, self._running, self._added = shadow, list[_Running](), 0
        self._layout = ran.layout
        policies: dict[object, Policy] = {}
        self._guard = Guard(ran.layout, ran.profile, policies) if guard and not shadow else None
        self._arbiter = Arbiter(policies, apart)
        self._main = _Side(policies, Dispatch(ran, self._arbiter, self._guard, shadow))
        self._watch_s = self._watch_due_s = math.inf
        self.spare(spared)
        self.add(*apps)

    @property
    def apps(self) -> list[App]:
        """The apps that are running."""
        return [entry.app for entry in self._running]

    @property
    def acting(self) -> list[App]:
        """Those of them that were not added in shadow."""
        return [entry.app for entry in self._running if entry.side is self._main]

    @property
    def spared(self) -> frozenset[str]:
        """The cells that no app may change."""
        return self._arbiter.spared

    @cached_property
    def _shadowed(self) -> _Side:
        # These apps see the policies of those that act, but not the other way round.
        policies = ChainMap({}, self._main.policies)
        return _Side(policies, Dispatch(self.ran, Arbiter(policies), None, shadow=True))

    def add(self, *apps: App, shadow: bool = False) -> None:
        """Start apps, between two steps. Each ranks below earlier ones of its priority.

        With `shadow` they only watch and affect no other app, and their names get `SHADOW_MARK`.
        """
        side = self._shadowed if shadow else self._main
        names = [name_of(app) + SHADOW_MARK * shadow for app in apps]
        for app, name in zip(apps, names, strict=True):
            if [*names, *(entry.name for entry in self._running)].count(name) > 1:
                raise InputError(f"app '{name_of(app)}' is listed twice")
            policies = MappingProxyType(side.policies)
            attach(app, self._layout, self.ran.profile, policies, self._shadow or shadow)
        for app, name in zip(apps, names, strict=True):
            rank = -app.priority, self._added
            self._added += 1
            self.set_aside.pop(name, None)
            self._start(_Running(app, name, side, rank, self.time_s + app.period_s, self.time_s))
        # Slow apps go first, so that fast ones see their policies in the same instant. A sort in
        # place would show other threads an empty list meanwhile.
        self._running = sorted(self._running, key=lambda entry: (-entry.app.period_s, entry.rank))
        if self._guard and not shadow and any(app.writes or app.may_write for app in self.acting):
            self._watch_s = _watch_period_s(min(app.period_s for app in self.acting))
            self._watch_due_s = self.time_s + self._watch_s

    def remove(self, name: str) -> None:
        """Stop an app. What it last set goes back to its default, and its policies end."""
        side = self._shadowed if name.endswith(SHADOW_MARK) else self._main
        self._running = [entry for entry in self._running if entry.name != name]
        for key in [key for key, author in side.authors.items() if author == name]:
            side.policies.pop(key, None)
        self._actions += side.dispatch.withdraw(name, self.time_s)

    def publish(self, author: str, policy: Policy) -> None:
        """Put a policy from outside in force, between two steps."""
        self._publish(self._main, author, policy)

    def spare(self, cells: Collection[str]) -> None:
        """Let no app change these cells. Apps added later are told that they may not sleep."""
        layout = self.ran.layout
        for cell in set(cells) - layout.cell_index.keys():
            raise unknown("cell", cell, layout.cell_index)
        self._arbiter.spared = frozenset(cells)
        told = [replace(c, may_sleep=False) if c.id in cells else c for c in layout.cells]
        self._layout = replace(layout, cells=tuple(told)) if cells else layout

    def _start(self, entry: _Running) -> None:
        try:
            start(entry.app, entry.name)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            self._set_aside(entry, error)
        else:
            if isinstance(entry.app, TrainedApp):
                entry.app.take_found_model()
            self._running.append(entry)

    def step(self, most_s: float) -> Report:
        """Advance to the next app that is due, by `most_s` at most, and run the apps that are."""
        due_s = min([self._watch_due_s, *(entry.due_s for entry in self._running)])
        period_s = min(most_s, due_s - self.time_s)
        report = self.ran.advance(max(period_s, self.ran.profile.shortest_period_s))
        self.time_s = round(self.time_s + report.period_s, 9)
        # The network rounds periods, so an app is due at the report nearest to its time.
        soon_s = self.time_s + self.ran.profile.shortest_period_s / 2 - INSTANT_S
        if self._guard and self._watch_s < math.inf:
            self._guard.see(report, self.time_s)
            if self._watch_due_s <= soon_s:
                self._watch_due_s = _next_due_s(self._watch_due_s, self._watch_s, soon_s)
                self._actions += self._main.dispatch.watch(self.time_s)
        for entry, controls in sorted(self._decide(report, soon_s), key=lambda pair: pair[0].rank):
            sender = Hold(entry.name, entry.rank, entry.due_s)
            knobs = {*entry.app.writes, *entry.app.may_write}
            for control in controls:
                self._actions += entry.side.dispatch.send(sender, knobs, control, self.time_s)
        return report

    def _decide(self, report: Report, soon_s: float) -> list[tuple[_Running, list[Control]]]:
        """Give every app the report, and return the controls of those that are due."""
        decided, merged_since = [], dict[float, Report]()
        for entry in list(self._running):
            entry.window.add(report)
            if entry.due_s > soon_s:
                continue
            # Apps whose periods began together share one report, and the work of merging it.
            merged = merged_since.setdefault(entry.since_s, entry.window.take())
            entry.since_s = self.time_s
            entry.due_s = _next_due_s(entry.due_s, entry.app.period_s, soon_s)
            try:
                decided.append((entry, self._accept(entry, entry.app.step(merged))))
            except (Exception, SystemExit) as error:
                self._set_aside(entry, error)
        return decided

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
            self._publish(entry.side, entry.name, policy)
        return controls

    def _publish(self, side: _Side, author: str, policy: Policy) -> None:
        before = side.policies.pop(policy.key, None)
        if policy.statement:
            side.policies[policy.key], side.authors[policy.key] = policy, author
        stated = before.statement if before else {}
        if before is not policy and repr(stated) != repr(policy.statement):
            scope = tuple(filter(None, policy.key[1:]))
            self._actions.append(
                Action(self.time_s, author, "policy", policy.kind, scope, policy.statement)
            )

    def _set_aside(self, entry: _Running, error: BaseException) -> None:
        why = f"{type(error).__name__}: {error}"
        # The first frame outside this package is the app's own, and not that of its base class.
        for frame in traceback.extract_tb(error.__traceback__):
            if (file := Path(frame.filename)).parent != Path(__file__).parent:
                why += f" (line {frame.lineno} of {file.name})"
                break
        self.set_aside[entry.name] = why
        self._actions.append(Action(self.time_s, entry.name, "set_aside", why=why))
        self.remove(entry.name)


def _next_due_s(due_s: float, period_s: float, now_s: float) -> float:
    return due_s + (math.floor((now_s - due_s) / period_s) + 1) * period_s


def _watch_period_s(fastest_s: float) -> float:
    """Return how often the guard looks: in step with the fastest app, so as not to shift it."""
    if fastest_s > LONGEST_WATCH_S:
        return fastest_s / math.ceil(fastest_s / LONGEST_WATCH_S)
    return fastest_s * math.floor(LONGEST_WATCH_S / fastest_s + 1e-9)


def holds_nan(value: Any) -> bool:
    """Say whether a setting's value has NaN anywhere in it."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    if isinstance(value, np.ndarray):
        return value.dtype.kind == "f" and bool(np.isnan(value).any())
    if isinstance(value, Mapping):
        return any(map(holds_nan, value.values()))
    return isinstance(value, tuple | list) and any(map(holds_nan, value))
