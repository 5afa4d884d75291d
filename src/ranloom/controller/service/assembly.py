"""Puts a service together, and runs its threads."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from ranloom.controller.refusals import Conflict
from ranloom.controller.service.analyses import Analyses
from ranloom.controller.service.desk import Desk, Rehearser
from ranloom.controller.service.faults import Faults
from ranloom.controller.service.jobs import Jobs
from ranloom.controller.service.loop import Loop, Session, Stating
from ranloom.controller.service.observer import Listener, Observer
from ranloom.controller.service.pace import Pace
from ranloom.controller.service.roster import AppState, Mode, Roster, version_of
from ranloom.controller.service.streams import Streams
from ranloom.controller.service.uploads import Uploads
from ranloom.controller.sources import Source
from ranloom.network.errors import InputError
from ranloom.network.files import locked, workspace
from ranloom.network.layout import Layout
from ranloom.ric.app import App, name_of
from ranloom.ric.arbiter import direct_conflicts
from ranloom.store.history import ASKED, KEPT_DAYS, Entry, History
from ranloom.store.journal import Journal
from ranloom.upkeep.plan import Plan

FOLDER = "service"
LISTED_CONFLICTS = 20
LOOK_S = 0.1
CHORES_S = 1.0  # between looks at the registry, the worker and the intents


class Service:
    """Use `running`. Every method may be called from any thread."""

    def __init__(self, folder: Path, history: History, journal: Journal, plan: Plan) -> None:
        self.history, self.faults, self.stop = history, Faults(), threading.Event()
        self.streams, self.jobs = Streams(journal, plan, self.faults, self.audit), Jobs()
        self.uploads = Uploads(folder / "uploads")
        self.analyses = Analyses(self.jobs, self.uploads)
        self.extras: dict[str, Callable[[], Any]] = {}  # more for /healthz, by key
        self._network: tuple[Loop, Observer, Desk] | None = None

    @classmethod
    @contextmanager
    def running(
        cls,
        source: Source | None,
        apps: Sequence[App],
        plan: Plan,
        speed: float | None = None,
        kept_days: float = KEPT_DAYS,
    ) -> Iterator["Service"]:
        """Run for the length of the block, on a workspace that `claimed` has taken."""
        if not 0 < kept_days < float("inf"):
            raise InputError(f"--keep-days must be a positive number, not {kept_days}")
        if speed is not None and (source is None or source.kind == "e2"):
            raise InputError("--speed goes with a SCENARIO or --log")
        folder, name = workspace() / FOLDER, source.name if source else ""
        with ExitStack() as stack:
            history = stack.enter_context(
                closing(History(folder / "history.sqlite", name, kept_days))
            )
            journal = stack.enter_context(closing(Journal(folder / "journal.sqlite")))
            service = cls(folder, history, journal, plan)
            stack.enter_context(service.streams.upkeep)
            stack.callback(service.analyses.worker.close)
            loops: dict[str, Callable[[], None]] = {
                "upkeep": partial(service._every, CHORES_S, "upkeep", service.streams.tend)
            }
            if source:
                loops |= service._connect(source, apps, Pace(speed), stack)
            service.streams.resume()
            stack.callback(service._do, "upkeep", service.streams.tend)
            for name, loop in loops.items():
                thread = threading.Thread(target=service.faults.guarding(name)(loop), name=name)
                thread.start()
                stack.callback(thread.join)
            stack.callback(service.jobs.close)
            stack.callback(service.stop.set)
            yield service

    @property
    def has_network(self) -> bool:
        """Whether it was started on a twin, a log or E2 nodes."""
        return self._network is not None

    @property
    def network_name(self) -> str:
        """What this network's intents, policies and history are stored under."""
        return self.history.network

    @property
    def loop(self) -> Loop:
        """The control loop."""
        return self._parts()[0]

    @property
    def session(self) -> Session | None:
        """The time on the present network, if there is one."""
        return self.loop.session if self.has_network else None

    @property
    def observer(self) -> Observer:
        """The latest figures, and the forecast."""
        return self._parts()[1]

    @property
    def desk(self) -> Desk:
        """Where intents and questions go."""
        return self._parts()[2]

    @property
    def layout(self) -> Layout:
        """The network's cells, slices and UEs."""
        return self.loop.present_session().layout

    @property
    def apps(self) -> list[AppState]:
        """Every app that can be switched."""
        if not self.has_network:
            return []
        if (session := self.loop.session) is None:
            return self.loop.roster.states(None)
        return self.loop.roster.states(
            session.ric, session.steward.started if session.steward else ()
        )

    def switch(self, who: str, name: str, mode: Mode) -> AppState:
        """Switch an app on, off or to shadow. If it cannot run here, the state says why."""
        self.loop.roster.ask(name, mode)
        self.audit(who, f"switch {name} {mode}")
        self.loop.switch(name)
        return next(state for state in self.apps if state.name == name)

    def conflicts(self) -> dict[str, Any]:
        """Return the running apps that write the same knobs, and who was overruled."""
        # Read first, as the observer counts a decision before it stores it.
        latest = self.history.entries(["overruled"], LISTED_CONFLICTS)
        session, decisions = self.loop.session, dict(self.observer.decisions)
        shared = direct_conflicts(session.ric.acting if session else [])
        return {
            "shared": [{"apps": pair, "knobs": knobs} for pair, knobs in shared.items()],
            "overruled": {
                app: n for (app, status), n in decisions.items() if status == "overruled"
            },
            "latest": latest,
        }

    def set_pace(self, who: str, paused: bool | None, speed: float | None) -> None:
        """Pause, resume or speed up a twin or a log. None changes nothing."""
        if self.loop.source.kind == "e2":
            raise Conflict("real nodes cannot be paused or sped up")
        pace = self.loop.pace
        pace.paused, pace.speed = pace.paused if paused is None else paused, speed or pace.speed
        self.audit(who, "pause" if pace.paused else f"run at {pace.speed:g}× real time")
        self.loop.wake()

    def publish(self, author: str, stating: Stating) -> None:
        """Replace all of an author's policies, now and on any later network."""
        if self.has_network:
            self.loop.publish(author, stating)

    def listen(self, listener: Listener) -> None:
        """Have about two reports a second, each with its Unix time, passed to a quick function."""
        self.observer.listeners.append(listener)

    def audit(self, who: str, what: str, detail: str = "") -> None:
        """Log what someone has asked for."""
        time_s = session.ric.time_s if (session := self.session) else None
        entry = Entry(time.time(), time_s, who, ASKED, what)
        with self.faults.outlasting("audit log"):
            self.history.add_entries([entry._replace(reason=detail)])

    def health(self) -> dict[str, Any]:
        """Say whether all its loops are well. This waits for nothing."""
        faults = dict(self.faults)
        status = "failing" if faults else "ok"
        network = self.network() if self.has_network else None
        extras = {key: about() for key, about in self.extras.items()}
        return {"status": status, "faults": faults, "network": network, **extras}

    def network(self) -> dict[str, Any]:
        """Return the state of the control loop, and what its source says of itself."""
        source, pace, session = self.loop.source, self.loop.pace, self.loop.session
        ric = session.ric if session else None
        return {
            "scenario": source.name,
            "kind": source.kind,
            "connected": session is not None,
            "shadow": source.shadow,
            "time_s": ric.time_s if ric else 0.0,
            "started_at_s": session.started_at_s if session else None,
            "paused": pace.paused,
            "speed": pace.speed or 1.0,
            "lost_s": pace.lost_s,
            "missed_periods": pace.missed_periods,
            "worst_late_s": pace.worst_late_s,
            "apps": {name_of(app): version_of(app) for app in (ric.apps if ric else ())},
            "set_aside": dict(ric.set_aside) if ric else {},
            "source": source.about(),
        }

    def _parts(self) -> tuple[Loop, Observer, Desk]:
        if self._network is None:
            raise Conflict("this service has no network. Start it as `ranloom serve SCENARIO`.")
        return self._network

    def _connect(
        self, source: Source, apps: Sequence[App], pace: Pace, stack: ExitStack
    ) -> dict[str, Callable[[], None]]:
        rehearser = Rehearser(self.audit, self.stop)
        stack.callback(rehearser.worker.close)
        loop = Loop(source, Roster(apps, self.history), pace, rehearser.steward, self.stop)
        observer = Observer(loop, self.streams, self.history, self.faults)
        desk = Desk(loop, self.jobs, self.history, self.stop)
        stack.callback(desk.reader.close)
        self._network = loop, observer, desk
        self.analyses.served = source.scenario
        # A twin or a log is there at once, so an app that cannot run on it stops the start.
        if source.kind != "e2" and loop.begin() and loop.session:
            loop.roster.require([name_of(app) for app in apps])
            observer.follow(loop.session)
        stack.callback(observer.look, last=True)
        stack.callback(source.release)
        return {
            "control": loop.run,
            "observer": partial(self._every, LOOK_S, "observer", observer.look),
            "intents": partial(self._every, CHORES_S, "intents", desk.tend),
        }

    def _every(self, period_s: float, part: str, chore: Callable[[], None]) -> None:
        while not self.stop.wait(period_s):
            self._do(part, chore)

    def _do(self, part: str, chore: Callable[[], None]) -> None:
        # The apps go on changing the network, so no fault may end the watch over them.
        with self.faults.guarding(part), self.faults.outlasting(part):
            chore()


def claimed() -> AbstractContextManager[None]:
    """Take the workspace for one service."""
    return locked(
        workspace() / FOLDER / "lock",
        f"another `ranloom serve` is using the workspace {workspace()}. "
        "Stop it, or set RANLOOM_WORKSPACE to another folder.",
    )
