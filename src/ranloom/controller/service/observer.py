"""Takes the control loop's reports and decisions to upkeep, the history and whoever listens."""

import time
from collections import Counter, deque
from collections.abc import Callable
from typing import Any

from ranloom.controller.service.faults import Faults
from ranloom.controller.service.loop import Loop, Session, Step
from ranloom.controller.service.outlook import Outlook
from ranloom.controller.service.snapshots import read_of, snapshot
from ranloom.controller.service.streams import Streams
from ranloom.network.merging import Window
from ranloom.network.report import Report
from ranloom.ric.dispatch import Action
from ranloom.store.frames import action_row
from ranloom.store.history import Entry, Grain, History
from ranloom.upkeep.apps import Crew

SNAPSHOT_S = 0.45  # of the wall clock, at the least
MINUTE_S = 60.0
HELD_SNAPSHOTS = 64
MOST_UNSAVED = 100_000  # decisions, while the disk fails
MOST_REMEMBERED = 100_000  # settings, to tell a change from a repetition

Listener = Callable[[Report, float], None]


class Observer:
    """One thread calls `look`. Any may read `snapshots`, whose `number` counts up."""

    def __init__(self, loop: Loop, streams: Streams, history: History, faults: Faults) -> None:
        self.snapshots: deque[dict[str, Any]] = deque(maxlen=HELD_SNAPSHOTS)
        self.listeners: list[Listener] = []
        self.outlook = Outlook(1.0)
        self.decisions = Counter[tuple[str, str]]()  # by app and status, repetitions included
        self._loop, self._streams, self._history, self._faults = loop, streams, history, faults
        self._session: Session | None = None
        self._crew: Crew | None = None
        self._fine, self._minute, self._whole = Window(), Window(), Window()
        self._snapshot_at_s = self._minute_at_s = self._last_at_s = 0.0
        self._unsaved: deque[Entry] = deque(maxlen=MOST_UNSAVED)
        self._last: dict[tuple[str, ...], tuple[str, ...]] = {}

    def look(self, last: bool = False) -> None:
        """Take all that the control loop has passed on. With `last`, hold nothing back."""
        # Counted first, so that no figures show a change that the audit log does not hold yet.
        steps = len(self._loop.steps)
        self._take_actions()
        for _ in range(steps):
            self._take(self._loop.steps.popleft())
        # A pause must not leave the last steps unwritten.
        if last or time.time() - self._snapshot_at_s >= 1.5 * SNAPSHOT_S:
            self._close_fine()
        if last:
            self._close_minute()

    def follow(self, session: Session) -> None:
        """Turn to a session's network and its present apps, if that is not done yet."""
        if session is not self._session:
            self._close_fine()
            self._close_minute()
            self._last.clear()
            self.outlook, self._minute_at_s = Outlook(session.period_s), time.time()
        if session is not self._session or session.crew is not self._crew:
            crew = session.crew
            self._streams.follow(session, self._history.network)
            self._session, self._crew = session, crew

    def _take(self, step: Step) -> None:
        session, report, at_s = step
        self.follow(session)
        assert session.upkeep is not None
        if sample := session.upkeep.sample(report):
            self.outlook.add(sample.time_s, self._streams.feed(session.upkeep, sample))
        self._fine.add(read_of(report))
        if self.listeners:
            self._whole.add(report)
        self._last_at_s = at_s
        if at_s - self._snapshot_at_s >= SNAPSHOT_S:
            self._close_fine()
        if at_s - self._minute_at_s >= MINUTE_S:
            self._close_minute()

    def _close_fine(self) -> None:
        if not self._fine:
            return
        self._minute.add(report := self._fine.take())
        self._snapshot_at_s = self._last_at_s
        number = self.snapshots[-1]["number"] + 1 if self.snapshots else 1
        self.snapshots.append(self._store("fine", report) | {"number": number})
        if self._whole:
            whole = self._whole.take()
            for listener in self.listeners:
                with self._faults.outlasting("listener"):
                    listener(whole, self._last_at_s)

    def _close_minute(self) -> None:
        self._minute_at_s = self._last_at_s
        if self._minute:
            self._store("minute", self._minute.take())
            with self._faults.outlasting("history"):
                self._history.prune()

    def _store(self, grain: Grain, report: Report) -> dict[str, Any]:
        assert self._session is not None
        found = snapshot(report, self._session.layout)
        found |= {"at_s": self._last_at_s, "hour": self._session.hour_at(report.time_s)}
        with self._faults.outlasting("history"):
            self._history.add_figures(grain, found)
        return found

    def _take_actions(self) -> None:
        """Apps send their settings every period. Only those that differ from the last are kept."""
        if len(self._last) > MOST_REMEMBERED:
            self._last.clear()
        for _ in range(len(self._loop.actions)):
            at_s, action = self._loop.actions.popleft()
            entry = Entry(at_s, *action_row(action))
            self.decisions[entry.who, entry.status] += 1
            done = entry.status in ("applied", "clamped", "restored")
            setting = entry.what, entry.target, "" if done else entry.who
            said = entry.who, entry.status, entry.value
            # A UE may have moved since, so the same handover again is another change.
            if self._last.get(setting) != said or entry.what in ("handover", ""):
                self._last[setting] = said
                self._unsaved.append(entry)
        for sent in self._loop.source.take_unasked():
            action = Action(0.0, self._loop.source.kind, "restored", *sent[:3], sent.why)
            self._unsaved.append(Entry(time.time(), *action_row(action))._replace(time_s=None))
            self._last.clear()
        if self._unsaved:
            with self._faults.outlasting("audit log"):
                self._history.add_entries(self._unsaved)
                self._unsaved.clear()
