"""Where a service's network comes from."""

from abc import ABC, abstractmethod
from threading import Event
from typing import Any

from ranloom.experiments.twins import make_twin
from ranloom.network.control import Outcome
from ranloom.network.errors import InputError
from ranloom.network.ran import NetworkChanged, Ran
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario
from ranloom.telemetry.logs import Log
from ranloom.telemetry.replay import Replay


class Source(ABC):
    """A twin, a log or E2 nodes. Only the control loop calls `open`, and any thread the rest."""

    kind: str  # twin, log or e2
    name: str  # what intents and history are stored under
    scenario: Scenario | None  # what rehearsals build their twins from
    shadow: bool  # whether every app only watches

    @abstractmethod
    def open(self, stop: Event) -> Ran | None:
        """Wait for a network and return it, or None once `stop` is set.

        When its `advance` raises `NetworkChanged`, this is called again and the apps start afresh.
        """

    @abstractmethod
    def about(self) -> dict[str, Any]:
        """Return plain values for /healthz and the console. This waits for nothing."""

    def objection(self, cell: str, knob: str) -> str:
        """Return why a knob of a cell cannot be turned now, although the profile has it."""
        return ""

    def take_unasked(self) -> list[Outcome]:
        """Return the settings that were changed on no app's request, since the last call."""
        return []

    def release(self) -> None:
        """Leave the network as it was found, once the control loop has ended."""
        return


def check_apart_from_nodes(scenario: Scenario) -> None:
    """Refuse to store anything for a twin under a name that real nodes would follow."""
    if scenario.name.partition("-")[0] == "e2":
        raise InputError(
            f"the name '{scenario.name}' is kept for E2 nodes, which would obey what is stored "
            "under it. Give the scenario another, as with --set name=lab."
        )


class TwinSource(Source):
    """A scenario's twin."""

    kind, shadow = "twin", False

    def __init__(self, scenario: Scenario) -> None:
        check_apart_from_nodes(scenario)
        self.name, self.scenario, self._twin = scenario.name, scenario, make_twin(scenario)

    def open(self, stop: Event) -> Ran | None:
        return self._twin

    def about(self) -> dict[str, Any]:
        return {"description": self._twin.scenario.description}


class LogSource(Source):
    """One run of a log, over and over."""

    kind, scenario, shadow = "log", None, True

    def __init__(self, log: Log, run: int | None = None) -> None:
        self.name, self._log, self._run, self._passes = log.path.name, log, run, 0
        first = Replay(log, run)
        self.profile, self._duration_s = first.profile, first.duration_s

    def open(self, stop: Event) -> Ran | None:
        self._passes += 1
        return _Ending(self._log, self._run)

    def about(self) -> dict[str, Any]:
        description = f"A log of {self._duration_s:,.0f} s, in its pass {self._passes}"
        return {"description": description, "passes": self._passes}


class _Ending(Replay):
    def advance(self, period_s: float) -> Report:
        if self.finished:
            raise NetworkChanged("the log has ended")
        return super().advance(period_s)
