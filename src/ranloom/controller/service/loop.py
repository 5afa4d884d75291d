"""The control loop's thread: it steps the network, and leaves all that can wait to others."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ranloom.controller.refusals import Conflict
from ranloom.controller.service.pace import PERIOD_S, Pace
from ranloom.controller.service.roster import Roster
from ranloom.controller.sources import Source
from ranloom.intents.steward import Steward
from ranloom.network.layout import Layout
from ranloom.network.policy import Policy
from ranloom.network.ran import NetworkChanged, Ran
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario
from ranloom.ric.dispatch import Action
from ranloom.ric.loop import Ric
from ranloom.upkeep.apps import Crew
from ranloom.upkeep.network import NetworkUpkeep, fitted_period_s

SAMPLE_S = 0.25
MOST_WAITING = 10_000  # steps that the observer may be behind, before their reports are dropped
MOST_BEHIND = 1000  # steps, before a twin or a log waits for the observer
MOST_ACTIONS = 1_000_000  # that wait for it
SWITCH_WAIT_S = 10.0

Stating = Callable[[Layout], Sequence[Policy]]  # an author's policies, in a network's own names


@dataclass(eq=False)
class Session:
    """The time on one network. Another starts when a log ends, or E2 nodes change."""

    ric: Ric
    layout: Layout  # E2's own is replaced while this session's last reports are still being read
    scenario: Scenario | None
    period_s: float  # of upkeep's samples; a step ends at each multiple
    steward: Steward | None = None
    crew: Crew | None = None  # replaced when the apps change
    upkeep: NetworkUpkeep | None = None  # the observer sets it
    policies: list[Policy] = field(default_factory=list)  # from outside; changed in place
    started_at_s: float = field(default_factory=time.time)

    def hour_at(self, time_s: float) -> float | None:
        """Return the time of day, where the network has one."""
        traffic = self.scenario.traffic if self.scenario else None
        return traffic.hour_at(time_s) if traffic and traffic.curve else None

    def follow_clock(self) -> None:
        """Take the time of day from the wall. Real nodes' periods do not add up to it for long."""
        if self.scenario:
            self.scenario = _at_this_hour(self.scenario, self.ric.time_s)
            if self.steward:
                self.steward.scenario = self.scenario


class Step(NamedTuple):
    """One step's report, and the Unix time at which it came."""

    session: Session
    report: Report
    at_s: float


class Loop:
    """`run` is the thread. Other threads say what they want, and it follows between two steps."""

    def __init__(
        self,
        source: Source,
        roster: Roster,
        pace: Pace,
        make_steward: Callable[[Ric, Scenario], Steward],
        stop: threading.Event,
    ) -> None:
        self.source, self.roster, self.pace = source, roster, pace
        self.session: Session | None = None
        self.steps: deque[Step] = deque(maxlen=MOST_WAITING)
        self.actions: deque[tuple[float, Action]] = deque(maxlen=MOST_ACTIONS)
        self._make_steward, self._stop, self._wake = make_steward, stop, threading.Event()
        # By the app to switch, or None for the policies: an event that is set when that is done.
        self._wishes: dict[str | None, threading.Event] = {}
        self._authors: dict[str, Stating] = {}
        self._published: dict[str, Sequence[Policy]] = {}

    def present_session(self) -> Session:
        """Return the session, or refuse while a network is awaited."""
        if (session := self.session) is None:
            raise Conflict("no network has reported yet. /api/network says what is awaited.")
        return session

    def begin(self) -> bool:
        """Wait for a network, and start the apps on it. Return False if told to stop first."""
        # A log's next pass is there at once, so the last one answers requests until then.
        if self.source.kind == "e2":
            self.session = None
        self.roster.forget()
        if (ran := self.source.open(self._stop)) is None:
            return False
        scenario = self._scenario()
        ric = _ric(ran, scenario, self.source.shadow)
        session = Session(ric, ran.layout, scenario, fitted_period_s(SAMPLE_S, ran.profile))
        if scenario:
            session.steward = self._make_steward(session.ric, scenario)
        self._published = {}
        self._publish(session)
        self._switch(session, None)
        self.session = session
        return True

    def run(self) -> None:
        """Step until told to stop."""
        going = self.session is not None or self.begin()
        while going and not self._stop.is_set():
            assert self.session is not None
            try:
                self._step_on(self.session)
            except NetworkChanged:
                going = self.begin()

    def switch(self, name: str) -> None:
        """Have an app take the mode that the roster was asked for, and wait for that."""
        self._wish(name)

    def publish(self, author: str, stating: Stating) -> None:
        """Replace all the policies of an author, now and on any later network."""
        self._authors = self._authors | {author: stating}
        self._wish(None)

    def wake(self) -> None:
        """Have the loop look at its pace, and at `stop`, again."""
        self._wake.set()

    def _wish(self, app: str | None) -> None:
        done = self._wishes.setdefault(app, threading.Event())
        self.wake()
        if self.session:
            done.wait(SWITCH_WAIT_S)

    def _step_on(self, session: Session) -> None:
        ric, profile = session.ric, session.ric.ran.profile
        # Real nodes take their own time.
        paced, half_s = self.source.kind != "e2", profile.shortest_period_s / 2
        self.pace.begin(profile.shortest_period_s)
        while not self._stop.is_set():
            self._wake.clear()
            self._grant_wishes(session)
            if paced and (wait_s := self._wait_s()) > 0:
                self._wake.wait(min(wait_s, PERIOD_S))
                continue
            mark_s = ((ric.time_s + half_s) // session.period_s + 1) * session.period_s
            try:
                report = ric.step(mark_s - ric.time_s)
                if not paced:
                    session.follow_clock()
                if session.steward:
                    session.steward.step(report)
            finally:
                self._pass_on_actions(ric)
            if session.upkeep:
                session.upkeep.hand_over()
            self.steps.append(Step(session, report, time.time()))
            if paced:
                self.pace.stepped(report.period_s)

    def _wait_s(self) -> float:
        return max(self.pace.wait_s(), PERIOD_S if len(self.steps) >= MOST_BEHIND else 0)

    def _grant_wishes(self, session: Session) -> None:
        for app in list(self._wishes):
            done = self._wishes.pop(app)
            if app is None:
                self._publish(session)
            else:
                self._switch(session, [app])
            self._pass_on_actions(session.ric)
            done.set()

    def _pass_on_actions(self, ric: Ric) -> None:
        now_s = time.time()
        self.actions.extend((now_s, action) for action in ric.take_actions())

    def _switch(self, session: Session, names: Sequence[str] | None) -> None:
        ric, steward = session.ric, session.steward
        if steward and steward.started:
            # An intent first gives up an app that becomes the operator's own.
            steward.take_own_apps((*steward.own_apps, *self.roster.specs()))
        self.roster.follow(ric, self.source.shadow, names)
        running, fresh = self.roster.acting()
        if steward:
            steward.take_own_apps(self.roster.specs())
        if session.scenario and (not session.crew or list(session.crew.running) != running):
            session.crew = Crew(
                session.scenario, session.layout, running, fresh, ric.set_aside, session.policies
            )

    def _publish(self, session: Session) -> None:
        for author, stating in self._authors.items():
            policies = stating(session.layout)
            kept = {policy.key for policy in policies}
            ended = [old for old in self._published.get(author, ()) if old.key not in kept]
            for policy in [*(Policy(p.kind, {}, p.cell, p.slice, p.ue) for p in ended), *policies]:
                session.ric.publish(author, policy)
            self._published[author] = policies
        session.policies[:] = [policy for own in self._published.values() for policy in own]
        if session.steward:
            session.steward.policies = tuple(session.policies)

    def _scenario(self) -> Scenario | None:
        scenario = self.source.scenario
        if scenario is None or self.source.kind == "twin":
            return scenario
        # Intents are stored by this name, and those applied to the twin are not for real nodes.
        return _at_this_hour(scenario.model_copy(update={"name": self.source.name}), 0.0)


def _at_this_hour(scenario: Scenario, time_s: float) -> Scenario:
    """Return the scenario with a real day, in which `time_s` is the present time of day."""
    now = datetime.now()
    start_hour = (now.hour + now.minute / 60 + (now.second - time_s) / 3600) % 24
    traffic = scenario.traffic.model_copy(update={"start_hour": start_hour, "day_s": 86_400})
    return scenario.model_copy(update={"traffic": traffic})


def _ric(ran: Ran, scenario: Scenario | None, shadow: bool) -> Ric:
    if scenario is None:
        return Ric(ran, shadow=shadow)
    rules = scenario.controller
    spared = [cell for cell in rules.spared if cell in ran.layout.cell_index]
    return Ric(ran, shadow=shadow, guard=rules.guard, apart=rules.apart, spared=spared)
