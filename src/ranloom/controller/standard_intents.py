"""A service's TS 28.312 intents: rehearsed and carried out as any other, and reported on."""

import threading
from contextlib import suppress
from typing import Any

from ranloom.controller.fulfilment import Observation
from ranloom.controller.refusals import Conflict, Unknown
from ranloom.controller.service import Service
from ranloom.network.database import now_text
from ranloom.network.errors import InputError
from ranloom.network.layout import Layout
from ranloom.network.report import Report
from ranloom.oran.intents import StandardIntent, standard_intent
from ranloom.oran.intents_report import Standing, intent_report
from ranloom.store.intents import IntentStore
from ranloom.store.policies import DocumentStore

KIND = "TS 28.312 intent"
MOST_INTENTS = 64
HOURS = 24.0  # that are rehearsed
OBSERVATION_S = 60.0  # where an intent states no period

NOT_ACTIVATED = "It was only rehearsed. Set intentAdminState to ACTIVATED to carry it out."


class StandardIntents:
    """Every method may be called from any thread.

    A record holds the `document`, the verdict's `feasible` and `reason`, and the `number` of the
    intent in force, if it was applied.
    """

    def __init__(self, service: Service) -> None:
        self._service, self._applied = service, IntentStore()
        self._store = DocumentStore(service.network_name)
        self._records = self._store.all(KIND)
        self._changing, self._lock = threading.Lock(), threading.Lock()
        self._layout: Layout | None = None
        self._observations: dict[str, list[Observation]] = {}
        if service.has_network:
            service.listen(self._observe)

    def all(self) -> list[dict[str, Any]]:
        """Return every intent."""
        return [self._shown(name, record) for name, record in dict(self._records).items()]

    def get(self, name: str) -> dict[str, Any]:
        """Return an intent as it was put, with the name of its report."""
        return self._shown(name, self._record(name))

    def put(self, name: str, document: dict[str, Any]) -> bool:
        """Rehearse an intent, in place of any of that name. Say whether it is new.

        It is carried out if it is activated and accepted.
        """
        desk = self._service.desk
        asked = standard_intent(document, f"Intent={name}", self._service.layout)
        if not self._changing.acquire(blocking=False):
            raise Conflict("another intent is being rehearsed. Try again when it is done.")
        try:
            before = self._records.get(name)
            if before is None and len(self._records) >= MOST_INTENTS:
                raise Conflict(f"there are {MOST_INTENTS} intents, which is the limit. Delete one.")
            if before and before["document"] == document and self._is_in_force(before):
                return False
            # The old one stays until the verdict is in, so a request that fails changes nothing.
            old = before["number"] if before else None
            result = desk.take(asked.intent, False, asked.activated, HOURS, instead_of=old)
            self._withdraw(before)
            assert result.verdict is not None
            record = {
                "document": document,
                "feasible": result.verdict.verdict == "accepted",
                "reason": result.verdict.reason,
                "number": result.applied.id if result.applied else None,
            }
            self._store.put(KIND, name, record)
            with self._lock:
                self._records[name] = record
                self._observations.pop(name, None)
            return before is None
        finally:
            self._changing.release()

    def delete(self, name: str) -> None:
        """Withdraw an intent, and forget it."""
        with self._changing:
            self._withdraw(self._record(name))
            self._store.delete(KIND, name)
            with self._lock:
                del self._records[name]
                self._observations.pop(name, None)

    def report(self, name: str) -> dict[str, Any]:
        """Return an intent's `IntentReport`."""
        with self._lock:
            record = self._record(name)
            targets = standard_intent(record["document"], name).targets
            measured = [observation.value for observation in self._observations.get(name, ())]
        standing = self._standing(record)
        return intent_report(name, standing, targets, measured or [None] * len(targets), now_text())

    def _record(self, name: str) -> dict[str, Any]:
        if (record := self._records.get(name)) is None:
            raise Unknown(f"there is no intent '{name}'")
        return dict(record)

    def _shown(self, name: str, record: dict[str, Any]) -> dict[str, Any]:
        return {**record["document"], "id": name, "intentReportReference": f"IntentReport={name}"}

    def _standing(self, record: dict[str, Any]) -> Standing:
        if record["number"] is not None:
            now = self._applied.get(record["number"]).now
            return Standing(now.state, now.reason, True)
        if record["feasible"]:
            return Standing("feasible", NOT_ACTIVATED, True)
        return Standing("infeasible", record["reason"], False)

    def _is_in_force(self, record: dict[str, Any]) -> bool:
        return record["number"] is not None and self._standing(record).state != "withdrawn"

    def _withdraw(self, record: dict[str, Any] | None) -> None:
        if record and record["number"] is not None:
            self._applied.withdraw(
                record["number"], "Its TS 28.312 intent was replaced or deleted."
            )

    def _observe(self, report: Report, _: float) -> None:
        if not (self._records and (session := self._service.loop.session) and session.scenario):
            return
        layout, hour = session.layout, session.scenario.traffic.hour_at(report.time_s)
        if (len(report.cell), len(report.ue)) != (len(layout.cells), len(layout.ues)):
            return  # the last report from before E2 nodes changed
        with self._lock:
            if layout is not self._layout:
                self._layout, self._observations = layout, {}
            for name, record in self._records.items():
                if record["number"] is not None and name not in self._observations:
                    with suppress(InputError):  # the network no longer has what it names
                        asked = standard_intent(record["document"], name, layout)
                        self._observations[name] = _observations(asked, layout)
            for observations in self._observations.values():
                for observation in observations:
                    if observation.goal.covers(hour):
                        observation.add(report)


def _observations(asked: StandardIntent, layout: Layout) -> list[Observation]:
    period_s = asked.observation_s or OBSERVATION_S
    return [Observation(target.goal, layout, period_s) for target in asked.targets]
