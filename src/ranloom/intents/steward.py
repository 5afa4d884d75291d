"""Carries out the intents in force on a running network, and keeps watch over them."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ranloom.apps.loading import load_apps
from ranloom.intents.futures import Situation
from ranloom.intents.planning import plan
from ranloom.intents.rates import READ, rates_of
from ranloom.intents.regimes import Apps, InForce, Regime, regime_at
from ranloom.intents.verdict import Verdict
from ranloom.intents.watching import Watch
from ranloom.network.errors import InputError
from ranloom.network.goal import Intent
from ranloom.network.merging import Window, computed
from ranloom.network.metrics import Column
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario
from ranloom.ric.app import name_of
from ranloom.ric.loop import Ric
from ranloom.store.intents import IntentStore, State, StoredIntent

SAMPLE_S, SAMPLES = 0.5, 4  # the reports that a rehearsal starts from
LOOK_S = (2.0, 60.0)  # the bounds on a look, which is otherwise an hour of the network's day
PATIENCE = 2  # looks in a row, before an intent that does not hold is planned again
MOST_REPLANS = 2  # in a row that do not bring it back, before it is withdrawn


@dataclass
class _Kept:
    """The watch over one intent, which a restart or the end of its period leaves without any."""

    watch: Watch | None = None
    until_s: float = 0.0
    own_apps: Apps = ()
    counts: Counter[str] = field(default_factory=Counter)


class Steward:
    """The control loop calls `step`, which is quick. `tend` and `rehearse` take seconds, and may
    run on another thread. The store says what is in force, so any process can withdraw an intent.

    A service keeps `policies` at those in force from outside, and `scenario` on the wall's clock.
    """

    def __init__(
        self,
        ric: Ric,
        scenario: Scenario,
        own_apps: Apps = (),
        told: Callable[[StoredIntent], None] = lambda _: None,
        planner: Callable[..., Verdict] = plan,
        **options: Any,
    ) -> None:
        self._planner = planner
        self.policies: tuple[Policy, ...] = ()
        self._ric, self.scenario, self._own, self._told = ric, scenario, own_apps, told
        self._options, self._store, self._lock = options, IntentStore(), threading.Lock()
        self._samples: deque[Report] = deque(maxlen=SAMPLES)
        self._looks: deque[tuple[float, Column]] = deque(maxlen=100)
        self._sample, self._look = Window(), Window()
        self._look_s = min(max(scenario.traffic.day_s / 24, LOOK_S[0]), LOOK_S[1])
        self._sample_due_s, self._look_due_s = SAMPLE_S, self._look_s
        self._kept: dict[int, _Kept] = {}
        self._regime, self._started = Regime(own_apps), dict[str, list[str]]()
        self._settled, self._faults = True, dict[str, str]()
        self._in_force = self._store.in_force(scenario.name)

    @property
    def ready(self) -> bool:
        """Whether it has the reports that a rehearsal needs."""
        return len(self._samples) == SAMPLES

    @property
    def has_news(self) -> bool:
        """Whether there is a look that `tend` has not judged."""
        return bool(self._looks)

    @property
    def situation(self) -> Situation:
        """The network, as its latest reports show it."""
        reports = tuple(map(computed, tuple(self._samples)))
        return Situation(self.scenario, self._ric.ran.layout, reports, self.policies)

    @property
    def own_apps(self) -> Apps:
        """The operator's own apps, which run whatever the intents are."""
        return self._own

    @property
    def started(self) -> list[str]:
        """The names of the apps that run for intents."""
        return [name for names in list(self._started.values()) for name in names]

    def take_own_apps(self, own_apps: Apps) -> None:
        """On the control loop, before the operator's apps change. Every intent is planned again."""
        if own_apps != self._own:
            self._own = own_apps
            self._follow(self._ric.time_s)

    def step(self, report: Report) -> None:
        """Take the loop's report, and start or stop apps as the hour and the intents ask."""
        time_s = self._ric.time_s + self._ric.ran.profile.shortest_period_s / 2
        self._sample.add(report)
        if time_s < self._sample_due_s:
            return
        self._sample_due_s = (time_s // SAMPLE_S + 1) * SAMPLE_S
        self._samples.append(sample := self._sample.take())
        if self._in_force:
            self._look.add(sample.only(READ))
        if time_s >= self._look_due_s:
            self._look_due_s = time_s + self._look_s - SAMPLE_S / 2
            whole = self._look.take() if self._look else None
            # Apps that have just started need a while, which says nothing of the intent.
            if self._settled and self._in_force and whole:
                hour = self.scenario.traffic.hour_at(whole.time_s - whole.period_s / 2)
                self._looks.append((hour, rates_of(whole, self._ric.ran.layout)))
            self._settled = True
        self._follow(report.time_s)

    def _follow(self, time_s: float) -> None:
        wanted = regime_at(
            self.scenario.traffic.hour_at(time_s), _entries(self._in_force), self._own
        )
        if wanted != self._regime:
            self._switch(wanted)

    def _switch(self, wanted: Regime) -> None:
        # Apps learn at their start which cells to spare, so a change of those restarts them all.
        staying = wanted.apps if wanted.spared == self._regime.spared else ()
        for spec in [s for s in self._started if s not in staying or s in self._own]:
            for name in self._started.pop(spec):
                self._ric.remove(name)
        self._ric.spare(wanted.spared | set(self.scenario.controller.spared))
        for spec in [s for s in wanted.apps if s not in self._started and s not in self._own]:
            try:
                self._ric.add(*(apps := load_apps(spec)))
                self._started[spec] = [name_of(app) for app in apps]
            except InputError as error:
                self._faults[spec] = str(error)
        self._regime, self._settled = wanted, False

    def rehearse(
        self, intent: Intent, hours: float, instead_of: int | None = None, **options: Any
    ) -> tuple[Verdict, list[StoredIntent]]:
        """Return the verdict on a new intent, and the intents in force that it was tried beside."""
        beside = [s for s in self._store.in_force(self.scenario.name) if s.id != instead_of]
        return self._plan(intent, hours, beside, **options), beside

    def apply(
        self, text: str, intent: Intent, hours: float, verdict: Verdict, beside: list[StoredIntent]
    ) -> StoredIntent:
        """Put an intent that was accepted in force."""
        assert verdict.verdict == "accepted"
        with self._lock:
            network = self.scenario.name
            stored = self._store.add(
                network, text, intent, hours, verdict.apps, verdict.reason, beside
            )
            self._kept[stored.id] = self._watching(stored, verdict, self._own)
            self._in_force, self._settled = self._store.in_force(network), False
            self._looks.clear()  # they are of the network before it
        return stored

    def tend(self) -> None:
        """Follow the store, judge the latest looks, and plan again what no longer holds."""
        with self._lock:
            self._in_force = self._store.in_force(self.scenario.name)
            for number in self._kept.keys() - {stored.id for stored in self._in_force}:
                self._told(self._store.get(number))  # someone else has withdrawn it
            self._kept = {s.id: self._kept.get(s.id, _Kept()) for s in self._in_force}
            while self._looks:
                look = self._looks.popleft()
                for stored in self._in_force:
                    self._judge(stored, self._kept[stored.id], *look)
                self._in_force = self._store.in_force(self.scenario.name)
            for stored in self._in_force if self.ready else ():
                if why := self._why_plan_again(stored, self._kept[stored.id]):
                    self._plan_again(stored, why)
                    self._in_force = self._store.in_force(self.scenario.name)

    def _judge(self, stored: StoredIntent, kept: _Kept, hour: float, rates: Column) -> None:
        if kept.watch and kept.watch.see(hour, rates):
            holds, figures = kept.watch.look()
            for key, strikes in (("broken", not holds), ("overtaken", kept.watch.overtaken)):
                kept.counts[key] = (kept.counts[key] + 1) * strikes
            kept.counts["replans"] *= not holds
            state: State = "met" if holds else "degraded"
            if stored.now.state != state:
                self._told(self._store.update(stored.id, state, figures))

    def _why_plan_again(self, stored: StoredIntent, kept: _Kept) -> str:
        for spec in set(stored.now.apps) & set(self._faults):
            return f"its app {spec} did not start ({self._faults.pop(spec)})"
        if kept.watch is None:
            return "the controller has restarted"
        if kept.own_apps != self._own:
            return "the operator has switched an app"
        if self._ric.time_s >= kept.until_s:
            return "the period that was rehearsed is over"
        if kept.counts["overtaken"] >= PATIENCE:
            return f"the load is {kept.watch.load_ratio:.0%} of what was rehearsed"
        return "it has stopped holding" if kept.counts["broken"] >= PATIENCE else ""

    def _plan_again(self, stored: StoredIntent, why: str) -> None:
        # The operator may switch an app during the rehearsal, which then calls for another.
        counts, own_apps = self._kept[stored.id].counts, self._own
        replans = counts["replans"] + (counts["broken"] >= PATIENCE)
        if replans > MOST_REPLANS:
            verdict = Verdict("rejected", "Planning it again has not helped.")
        else:
            others = [other for other in self._in_force if other.id != stored.id]
            try:
                verdict = self._plan(stored.intent, stored.hours, others)
            except InputError as error:  # the network no longer has what it names
                verdict = Verdict("rejected", str(error))
        if verdict.verdict != "accepted":
            del self._kept[stored.id]
            self._told(self._store.withdraw(stored.id, f"Rolled back, as {why}. {verdict.reason}"))
            return
        self._kept[stored.id] = self._watching(stored, verdict, own_apps, replans)
        reason = f"Planned again, as {why}. {verdict.reason}"
        self._told(self._store.update(stored.id, "applied", reason, verdict.apps))

    def _plan(
        self, intent: Intent, hours: float, beside: list[StoredIntent], **options: Any
    ) -> Verdict:
        options = self._options | {"own_apps": self._own, "hours": hours} | options
        return self._planner(intent, self.situation, _entries(beside), **options)

    def _watching(
        self, stored: StoredIntent, verdict: Verdict, own_apps: Apps, replans: int = 0
    ) -> _Kept:
        assert verdict.outcomes is not None
        lasts_s = stored.hours / 24 * self.scenario.traffic.day_s
        until_s = self._ric.time_s + lasts_s if stored.hours < 24 else float("inf")
        watch = Watch(stored.intent, verdict.outcomes)
        return _Kept(watch, until_s, own_apps, Counter(replans=replans))


def _entries(stored: list[StoredIntent]) -> list[InForce]:
    return [InForce(entry.intent, entry.now.apps) for entry in stored]
