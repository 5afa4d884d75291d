"""The controller without end: a control loop in real time, and upkeep beside it."""

import fcntl
import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Any

from ranloom.controller.desk import Desk
from ranloom.controller.refusals import Conflict, Unknown
from ranloom.experiments.playing import ric_for
from ranloom.experiments.twins import make_twin
from ranloom.models.card import Model
from ranloom.models.registry import Registry
from ranloom.network.errors import InputError, suggest
from ranloom.network.files import workspace
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario
from ranloom.ric.app import App, name_of
from ranloom.ric.trained import TrainedApp
from ranloom.store.intents import StoredIntent
from ranloom.store.journal import Event, Journal
from ranloom.upkeep.apps import Crew
from ranloom.upkeep.loop import Upkeep
from ranloom.upkeep.network import NetworkUpkeep, fitted_period_s
from ranloom.upkeep.plan import Plan
from ranloom.upkeep.worker import describe

MOST_STREAMS = 64  # that are pushed to
SAMPLE_S = 0.25
CHORES_S = 1.0  # between looks at the registry and the worker, and saves of the streams
LEAST_SAVED = 1024  # samples of a stream
# Samples that upkeep may be behind the control loop, before the oldest are dropped.
MOST_WAITING = 1024
# A control loop that is later than this gives the time up, and does not rush to regain it.
MOST_LATE_S = 1.0
FOLDER = "service"

log = logging.getLogger("ranloom.service")


@dataclass(frozen=True)
class StreamState:
    """A stream, and what is expected of its next sample."""

    name: str
    samples: int
    state: str
    model: str
    version: int | None
    prediction: float | None
    stands_in: bool


class Service:
    """Use `running`. Every method may be called from any thread."""

    def __init__(self, journal: Journal, plan: Plan) -> None:
        self.journal, self.registry = journal, Registry()
        self.upkeep = Upkeep(plan, self.registry, record=self._record)
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._waiting: deque[Report] = deque(maxlen=MOST_WAITING)
        self._network: NetworkUpkeep | None = None
        self._about_network: Callable[[], dict[str, Any] | None] = lambda: None
        self._faults: dict[str, str] = {}
        self._unsaved: set[str] = set()
        self._desk: Desk | None = None

    @classmethod
    @contextmanager
    def running(
        cls, scenario: Scenario | None, apps: Sequence[App], plan: Plan
    ) -> Iterator["Service"]:
        """Take the workspace, and run both loops for the length of the block."""
        folder = workspace() / FOLDER
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            try:
                # The system releases it however this process ends.
                lock = stack.enter_context((folder / "lock").open("w"))
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(
                    f"another `ranloom serve` is using the workspace {workspace()}. "
                    "Stop it, or set RANLOOM_WORKSPACE to another folder."
                ) from None
            service = cls(stack.enter_context(closing(Journal(folder / "journal.sqlite"))), plan)
            stack.enter_context(service.upkeep)
            loops = {"upkeep": service._keep}
            if scenario:
                loops["control"] = service._connect(scenario, apps)
                loops["intents"] = service._tend
            for name, stored in service.journal.streams().items():
                if name not in service.upkeep.streams:
                    service.upkeep.stream(name).resume(*stored)
            for name, loop in loops.items():
                thread = threading.Thread(target=service._guard, args=(name, loop), name=name)
                thread.start()
                stack.callback(thread.join)
            stack.callback(service._stop.set)
            yield service

    @property
    def desk(self) -> Desk:
        """Where intents and questions go."""
        if self._desk is None:
            raise Conflict("this service has no network. Start it as `ranloom serve SCENARIO`.")
        return self._desk

    def health(self) -> dict[str, Any]:
        """Say whether both loops are well. This waits for nothing."""
        faults = dict(self._faults)
        status = "failing" if faults else "ok"
        return {"status": status, "faults": faults, "network": self._about_network()}

    def streams(self) -> list[StreamState]:
        """Return every stream."""
        with self._lock:
            return [self._state(name) for name in sorted(self.upkeep.streams)]

    def stream(self, name: str) -> StreamState:
        """Return one stream."""
        with self._lock:
            return self._state(name)

    def push(self, name: str, samples: Sequence[float]) -> StreamState:
        """Add samples to a stream, which the first of them creates."""
        with self._lock:
            self._check_pushed(name)
            pushed = self.upkeep.streams.keys() - self._fed()
            if name not in pushed and len(pushed) >= MOST_STREAMS:
                raise Conflict(f"there are {MOST_STREAMS} streams, which is the limit. Delete one.")
            self.upkeep.stream(name).push(samples)
            self._unsaved.add(name)
            return self._state(name)

    def drop(self, name: str) -> None:
        """Forget a stream's samples. Its models and events stay."""
        with self._lock:
            self._check_pushed(self._state(name).name)
            self.journal.drop_stream(name)
            self.upkeep.drop(name)
            self._unsaved.discard(name)

    def model(self, name: str, version: int | None = None) -> Model:
        """Return a model's version, by default the active one."""
        if version not in (None, *(versions := self._versions(name))):
            raise Unknown(f"model {name} has no version {version}. It has {versions}.")
        return self.registry.get(name, version)

    def promote(self, name: str, version: int, reason: str) -> Model:
        """Make a version active, and have whatever uses the model take it."""
        with self._lock:
            model = self.registry.promote(self.model(name, version).label, reason)
            self.upkeep.poll()
        return model

    def rollback(self, name: str, reason: str) -> Model:
        """Undo a model's last promotion, and have whatever uses the model follow."""
        with self._lock:
            self._versions(name)
            model = self.registry.rollback(name, reason)
            self.upkeep.poll()
        return model

    def _versions(self, name: str) -> list[int]:
        if versions := self.registry.versions(name):
            return versions
        raise Unknown(f"there is no model '{name}'. {suggest(name, self.registry.names())}")

    def _state(self, name: str) -> StreamState:
        if (stream := self.upkeep.streams.get(name)) is None:
            raise Unknown(f"there is no stream '{name}'. {suggest(name, self.upkeep.streams)}")
        value, _, stands_in = stream.prediction
        expected = None if math.isnan(value) else value
        return StreamState(
            name, stream.rows, stream.state, stream.name, stream.version, expected, stands_in
        )

    def _fed(self) -> set[str]:
        return set(self._network.names.values() if self._network else ())

    def _check_pushed(self, name: str) -> None:
        if name in self._fed():
            raise Conflict(f"the stream '{name}' comes from the network. Use another name.")

    def _connect(self, scenario: Scenario, apps: Sequence[App]) -> Callable[[], None]:
        """Start the apps on a twin, and return the control loop."""
        twin, fresh = make_twin(scenario), Crew.before_start(apps)
        ric, period_s = ric_for(twin, apps), fitted_period_s(SAMPLE_S, twin.profile)
        crew = Crew(scenario, twin.layout, apps, fresh, ric.set_aside)
        pinned = [a.model_name for a in apps if isinstance(a, TrainedApp) and a.version is not None]
        network = self._network = NetworkUpkeep(self.upkeep, crew, twin.profile, period_s, pinned)
        desk = self._desk = Desk(ric, scenario, apps, self._stop, _log_intent)
        lost_s = 0.0

        def control() -> None:
            nonlocal lost_s
            start_s = time.monotonic()
            while not self._stop.wait(start_s + lost_s + ric.time_s - time.monotonic()):
                lost_s = max(lost_s, time.monotonic() - start_s - ric.time_s - MOST_LATE_S)
                desk.steward.step(report := ric.step(network.due_s - ric.time_s))
                if sample := network.sample(report):
                    self._waiting.append(sample)
                ric.take_actions()

        self._about_network = lambda: {
            "scenario": scenario.name,
            "time_s": ric.time_s,
            "lost_s": lost_s,
            "apps": {name_of(app): _version(app) for app in (*apps, *ric.apps)},
            "set_aside": dict(ric.set_aside),
        }
        return control

    def _keep(self) -> None:
        due_s, stopped = 0.0, False
        while not stopped:
            stopped = self._stop.wait(SAMPLE_S / 2)
            with self._lock:
                while self._network and self._waiting:
                    self._network.push(self._waiting.popleft())
                if stopped or time.monotonic() >= due_s:
                    due_s = time.monotonic() + CHORES_S
                    with self._outlasting("workspace"):
                        self._save_streams()
                        self.upkeep.poll()

    def _tend(self) -> None:
        while not self._stop.wait(CHORES_S):
            with self._outlasting("intents"):
                self.desk.steward.tend()

    def _save_streams(self) -> None:
        most = max(self.upkeep.shop.plan.reference, LEAST_SAVED)
        for name in self._unsaved:
            stream = self.upkeep.streams[name]
            self.journal.keep_stream(name, stream.rows, stream.normal[-most:])
        self._unsaved.clear()

    def _record(self, event: Event) -> None:
        log.info("%s: %s: %s", event.model, event.step, event.reason)
        with self._outlasting("journal"):
            self.journal.add(event)

    @contextmanager
    def _outlasting(self, part: str) -> Iterator[None]:
        """A full disk shows in the health for as long as it lasts, and stops no loop."""
        try:
            yield
            self._faults.pop(part, None)
        except (OSError, InputError) as error:
            if part not in self._faults:
                log.error("%s", error)
            self._faults[part] = str(error)

    def _guard(self, name: str, loop: Callable[[], None]) -> None:
        try:
            loop()
        except Exception as error:
            log.exception("the %s loop has stopped", name)
            self._faults[name] = describe(error)


def _log_intent(entry: StoredIntent) -> None:
    log.info("intent %d: %s: %s", entry.id, entry.now.state, entry.now.reason)


def _version(app: App) -> int | None:
    return app.model.version if isinstance(app, TrainedApp) and app.model else None
