"""A running service's desk for the operator: intents and questions, beside the control loop."""

import threading
from collections.abc import Callable, Sequence

from ranloom.apps.loading import app_specs
from ranloom.controller.intending import IntentResult, settled, understood
from ranloom.controller.refusals import Conflict
from ranloom.intents import questions
from ranloom.intents.steward import SAMPLE_S, Steward
from ranloom.network.scenario import Scenario
from ranloom.ric.app import App
from ranloom.ric.loop import Ric
from ranloom.store.intents import StoredIntent


class Desk:
    """The control loop calls `steward.step`, and another thread `tend`."""

    def __init__(
        self,
        ric: Ric,
        scenario: Scenario,
        apps: Sequence[App],
        stop: threading.Event,
        told: Callable[[StoredIntent], None],
    ) -> None:
        self._ric, self._stop, self._rehearsing = ric, stop, threading.Lock()
        own = tuple(app_specs(apps, pinned=False))
        # One worker, so that a rehearsal leaves the control loop a core.
        self.steward = Steward(ric, scenario, own, told, workers=1, stop=stop, seed=scenario.seed)

    def take(self, text: str, parse_only: bool, apply: bool, hours: float) -> IntentResult:
        """Understand a request, rehearse it unless `parse_only`, and with `apply` carry it out."""
        result = understood(text, self._ric.ran.layout)
        if parse_only or result.intent is None:
            return result
        if not self._rehearsing.acquire(blocking=False):
            raise Conflict("another intent is being rehearsed. Try again when it is done.")
        try:
            self._wait_for_reports()
            return settled(result, self.steward, hours, apply)
        finally:
            self._rehearsing.release()

    def ask(self, text: str) -> questions.Answer:
        """Answer a question from the network's latest reports, and from what is stored."""
        self._wait_for_reports()
        return questions.ask(text, live=self.steward.situation)

    def _wait_for_reports(self) -> None:
        while not self.steward.ready:
            if self._stop.wait(SAMPLE_S):
                raise Conflict("the service is stopping")
