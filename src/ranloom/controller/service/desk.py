"""A running service's desk for the operator: intents and questions, beside the control loop."""

import threading
import time
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ranloom.controller.intending import IntentResult, understood
from ranloom.controller.refusals import Conflict, Unknown
from ranloom.controller.service.faults import log
from ranloom.controller.service.jobs import Job, Jobs
from ranloom.controller.service.loop import Loop, Session
from ranloom.controller.service.record import ServedRecord
from ranloom.intents import questions
from ranloom.intents.planning import plan
from ranloom.intents.regimes import Apps
from ranloom.intents.steward import Steward
from ranloom.intents.verdict import Verdict
from ranloom.network.goal import Intent
from ranloom.network.policy import Policy
from ranloom.network.scenario import Scenario
from ranloom.ric.loop import Ric
from ranloom.store.history import Audit, History
from ranloom.store.intents import IntentStore, StoredIntent
from ranloom.upkeep.worker import Worker, tell_progress

FRESH_S = 600.0  # of the wall clock, for which a rehearsal may be applied
FRESH_SHARE = 0.25  # of its period on the network's clock, if that is under a day
MOST_HELD = 8
REPORTS_WAIT_S = 30.0


@dataclass(frozen=True)
class _Rehearsed:
    """A verdict, and all that must be unchanged when it is applied."""

    result: IntentResult
    hours: float
    session: Session
    beside: list[StoredIntent]
    own_apps: Apps
    policies: tuple[Policy, ...]
    at_s: float
    time_s: float


class Rehearser:
    """Makes each session's steward, and has them all rehearse in one other process."""

    def __init__(self, audit: Audit, stop: threading.Event) -> None:
        self.worker, self._audit, self._stop = Worker(), audit, stop

    def steward(self, ric: Ric, scenario: Scenario) -> Steward:
        """Return the steward of a network."""
        return Steward(ric, scenario, (), self._told, self._plan, seed=scenario.seed)

    def _plan(self, *arguments: Any, job: Job | None = None, **options: Any) -> Verdict:
        work = partial(plan, *arguments, progress=tell_progress, **options)
        if job is None:
            return self.worker.run(work, self._stop)
        return self.worker.run(work, job.cancel, job.advance)

    def _told(self, entry: StoredIntent) -> None:
        log.info("intent %d: %s: %s", entry.id, entry.now.state, entry.now.reason)
        self._audit("steward", f"intent {entry.id} {entry.now.state}", entry.now.reason)


class Desk:
    """Every method may be called from any thread.

    Words are read in a process of their own, as that may take a language model, and PyTorch.
    """

    def __init__(self, loop: Loop, jobs: Jobs, history: History, stop: threading.Event) -> None:
        self._loop, self._jobs, self._history, self._stop = loop, jobs, history, stop
        self.reader = Worker()
        self._rehearsing, self._held = threading.Lock(), dict[int, _Rehearsed]()

    def take(
        self,
        request: str | Intent,
        parse_only: bool,
        apply: bool,
        hours: float,
        instead_of: int | None = None,
    ) -> IntentResult:
        """Understand a request, rehearse it unless `parse_only`, and with `apply` carry it out.

        The intent numbered `instead_of` is left out of the rehearsal, and ends as this one starts.
        """
        result = self._understood(request)
        if parse_only or result.intent is None:
            return result
        if apply:
            self._check_control()
        if not self._rehearsing.acquire(blocking=False):
            raise Conflict("another intent is being rehearsed. Try again when it is done.")
        try:
            rehearsed = self._rehearse(result, hours, instead_of=instead_of)
            accepted = rehearsed.result.verdict and rehearsed.result.verdict.verdict == "accepted"
            return self._apply(rehearsed, instead_of) if apply and accepted else rehearsed.result
        finally:
            self._rehearsing.release()

    def start_rehearsal(self, request: str, hours: float) -> Job:
        """Rehearse a request as a job, which changes nothing. `apply` may follow."""
        result = self._understood(request)

        def work(job: Job) -> dict[str, Any]:
            if result.intent is None:
                return result.as_dict()
            with self._rehearsing:
                self._held[job.id] = rehearsed = self._rehearse(result, hours, job=job)
                self._held = dict(list(self._held.items())[-MOST_HELD:])
            return rehearsed.result.as_dict()

        return self._jobs.start("rehearsals", "rehearsal", result.text, work)

    def apply(self, job: int) -> IntentResult:
        """Carry out what a job has rehearsed, if it was accepted and its premises still hold."""
        if (rehearsed := self._held.get(job)) is None:
            raise Unknown(f"job {job} holds no rehearsal that could be applied. Rehearse it again.")
        self._check_control()
        if (verdict := rehearsed.result.verdict) and verdict.verdict != "accepted":
            raise Conflict(f"the verdict was {verdict.verdict}: {verdict.reason}")
        session = rehearsed.session
        assert session.scenario is not None
        passed_h = 24 * (session.ric.time_s - rehearsed.time_s) / session.scenario.traffic.day_s
        outlived = rehearsed.hours < 24 and passed_h > FRESH_SHARE * rehearsed.hours
        if outlived or time.time() > rehearsed.at_s + FRESH_S:
            raise Conflict("that rehearsal is too old to go by. Rehearse it again.")
        applied = self._apply(rehearsed)
        self._held.pop(job, None)
        return applied

    def ask(self, text: str) -> questions.Answer:
        """Answer a question from the network's latest reports, and from what is stored."""
        session, steward = self._reporting()
        record = ServedRecord(session, steward.situation, self._history)
        return self.reader.run(partial(questions.ask, text, live=record), self._stop)

    def tend(self) -> None:
        """Keep watch over the intents in force."""
        if (session := self._loop.session) and session.steward and not self._loop.source.shadow:
            session.steward.tend()

    def _understood(self, request: str | Intent) -> IntentResult:
        read = partial(understood, request, self._loop.present_session().layout)
        return self.reader.run(read, self._stop) if isinstance(request, str) else read()

    def _rehearse(self, result: IntentResult, hours: float, **options: Any) -> _Rehearsed:
        assert result.intent is not None
        session, steward = self._reporting()
        premises = steward.own_apps, steward.policies
        verdict, beside = steward.rehearse(result.intent, hours, **options)
        judged = replace(result, verdict=verdict)
        return _Rehearsed(
            judged, hours, session, beside, *premises, time.time(), session.ric.time_s
        )

    def _apply(self, rehearsed: _Rehearsed, instead_of: int | None = None) -> IntentResult:
        result, steward = rehearsed.result, rehearsed.session.steward
        assert steward is not None
        assert result.intent is not None
        assert result.verdict is not None
        if rehearsed.session is not self._loop.session or rehearsed.own_apps != steward.own_apps:
            raise Conflict("the network or its apps have changed since. Rehearse it again.")
        if rehearsed.policies != steward.policies:
            raise Conflict("the A1 policies have changed since. Rehearse it again.")
        # The store checks this too, but only after the intent that is replaced has gone.
        store = IntentStore()
        others = [one.id for one in store.in_force(steward.scenario.name) if one.id != instead_of]
        if others != [one.id for one in rehearsed.beside]:
            raise Conflict("the intents in force have changed since. Rehearse it again.")
        if instead_of is not None:
            store.withdraw(instead_of, "Another has taken its place.")
        asked = result.text, result.intent, rehearsed.hours
        return replace(result, applied=steward.apply(*asked, result.verdict, rehearsed.beside))

    def _check_control(self) -> None:
        if self._loop.source.shadow:
            raise Conflict("this network grants no control, so no intent can be applied to it")

    def _reporting(self) -> tuple[Session, Steward]:
        session = self._loop.present_session()
        if (steward := session.steward) is None:
            raise Conflict(
                "this needs a scenario of the network. Make one with `ranloom fit`, and serve "
                "that, or name it in the file of --e2-config."
            )
        end_s = time.monotonic() + REPORTS_WAIT_S
        while not steward.ready:
            if self._loop.pace.paused or self._stop.wait(0.1) or time.monotonic() > end_s:
                raise Conflict("the network has not reported for long enough. Let it run a while.")
        return session, steward
