"""The life of one model: alarm, gather, retrain, judge, promote, watch, and perhaps roll back."""

import time
import zlib
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import wait
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ranloom.models.card import Draft, Model, ModelError
from ranloom.models.registry import Registry
from ranloom.network.errors import InputError
from ranloom.store.journal import Event
from ranloom.upkeep.detectors import Alarm
from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.judging import Verdict
from ranloom.upkeep.plan import REFERENCE, Plan
from ranloom.upkeep.worker import Worker, WorkFailed, describe

HELD = 2 * REFERENCE[1]  # samples
ATTEMPTS = (1, 3, 9)  # the data that each gathers, in multiples of the plan's
# A detector may date a change this many samples early, and those would teach the old normal.
ONSET_DOUBT = 16

Result = TypeVar("Result")
# A generator that yields whenever it has to wait for samples, or for the worker.
Steps = Generator[None, None, Result]


@dataclass(frozen=True)
class Workshop:
    """What keepers share. With a `period_s` time is simulated, and else it is the clock's."""

    plan: Plan
    registry: Registry
    worker: Worker
    record: Callable[[Event], None]
    period_s: float | None


@dataclass(frozen=True)
class Change:
    """An alarm: the first row that is surely new, the row that raised it, and when that was."""

    first: int
    row: int
    time_s: float


@dataclass(frozen=True)
class Candidate(Model):
    """A draft, readable as a model. It reaches the registry only if it wins."""

    held: Draft

    @classmethod
    def of(cls, name: str, draft: Draft) -> "Candidate":
        """Wrap a draft."""
        sums = {file: sha256(content).hexdigest() for file, content in draft.files.items()}
        return cls(name, None, Path(), draft.card.model_copy(update={"sha256": sums}), draft)

    def read(self, file: str) -> bytes:
        return self.held.files[file]

    def draft(self) -> Draft:
        return self.held


class Keeper(ABC):
    """Keeps one model fit. Subclasses say how it is trained, judged and used."""

    def __init__(self, name: str, shop: Workshop) -> None:
        self.name, self.shop, self.plan = name, shop, shop.plan
        self.model: Model | None = None
        self.state, self.rows = "learning", 0
        self._detector = self.plan.make_detector()
        self._reference: list[Floats] = []
        self._fitted_at = 0
        self._times_s: deque[float] = deque(maxlen=HELD)
        self._change: Change | None = None
        self._refused: int | None = None
        self._life = self._live()

    @abstractmethod
    def _use(self, model: Model) -> None:
        """Work with this model from now on, or raise and change nothing."""

    @abstractmethod
    def _harm(self, change: Change, again: bool) -> tuple[bool, str]:
        """Say whether the change has hurt the model, and how that shows. `again` is a retry."""

    @abstractmethod
    def _retrain(self, change: Change) -> Steps[tuple[Draft, Verdict]]:
        """Train a candidate from the current model, and judge it."""

    @abstractmethod
    def _regret(self, old: Model, since: int) -> tuple[bool, str]:
        """Say whether the model has done worse than the old one from a row on, and how both did."""

    @abstractmethod
    def _begin(self) -> Steps[None]:
        """Get ready to answer alarms."""

    @property
    def version(self) -> int | None:
        """That of the model in use."""
        return self.model.version if self.model else None

    def advance(self) -> None:
        """Take every step that the samples so far, and the worker, allow."""
        next(self._life)

    def follow(self) -> None:
        """Use the registry's active version, if someone else has changed it."""
        registry = self.shop.registry
        if not registry.versions(self.name):
            return
        active = registry.active(self.name)
        if active in (self.version, self._refused):
            return
        try:
            self._take(registry.get(self.name, active))
        except Exception as error:
            self._refused = active
            self.note("failed", f"version {active} cannot be used: {explain(error)}")
        else:
            self.note("adopted", "it is the registry's active version")
            self.close()
            self._life = self._live()

    def close(self) -> None:
        """Abandon whatever is under way."""
        self._life.close()

    def note(self, step: str, reason: str, **fields: Any) -> None:
        """Record a step."""
        event = Event(self._now_s(), self.name, step, reason, self.rows - 1, self.version)
        self.shop.record(event._replace(**fields))

    def _live(self) -> Steps[None]:
        self.state = "learning"
        yield from self._begin()
        while True:
            self.state = "steady"
            while (change := self._change) is None:
                yield
            self._change = None
            yield from self._answer(change)

    def _answer(self, change: Change) -> Steps[None]:
        for attempt in ATTEMPTS:
            self.state = "gathering"
            yield from self._reach(self._gathered_at(change, attempt))
            if self._change and attempt > 1:
                return  # a later alarm takes over, with newer data
            try:
                hurt, how = self._harm(change, attempt > 1)
                if not hurt:
                    self.note("skipped", how)
                    return
                self.state = "training"
                self.note("training", how)
                draft, verdict = yield from self._retrain(change)
                if not verdict.better:
                    self.note("rejected", verdict.reason)
                    continue
                old = self.model
                assert old is not None
                self._promote(draft, verdict, change)
                if (yield from self._watch(old)):
                    return
            except Exception as error:  # a user's code may raise anything
                self.note("failed", explain(error))

    def _gathered_at(self, change: Change, attempt: int = 1) -> int:
        least = change.row + 1 + self.plan.gather // 4
        return max(change.first + attempt * self.plan.gather, least)

    def _promote(self, draft: Draft, verdict: Verdict, change: Change | None) -> None:
        """Store a candidate and make it active."""
        registry = self.shop.registry
        self._check_unchanged()
        about = {"parent": self.version, "scores": draft.card.scores | verdict.scores}
        model = registry.add(self.name, draft._replace(card=draft.card.model_copy(update=about)))
        self._take(registry.promote(model.label, verdict.reason))
        mrpt_s = change and round(self._now_s() - change.time_s, 6)
        self.note("promoted", verdict.reason, mrpt_s=mrpt_s)

    def _watch(self, old: Model) -> Steps[bool]:
        """Watch a new version, and say whether it stays."""
        self.state, since = "watching", self.rows
        while True:
            yield from self._reach(min(self.rows + self.plan.shadow, since + self.plan.watch))
            worse, how = self._regret(old, since)
            if worse:
                self._check_unchanged()
                self._take(self.shop.registry.rollback(self.name, how))
                self.note("rolled_back", how)
                return False
            # A new alarm may be this version's doing, so the watch lasts while its data gathers.
            overtaken = self._change and self.rows >= self._gathered_at(self._change)
            if overtaken or self.rows >= since + self.plan.watch:
                self.note("kept", how)
                return True

    def _check_unchanged(self) -> None:
        """An operator's promotion or rollback outranks ours."""
        if self.model is None:
            return
        if self.shop.registry.active(self.name) not in (self.version, self._refused):
            raise ModelError("another version was made active meanwhile")

    def _take(self, model: Model) -> None:
        self._use(model)
        self.model, self._refused = model, None

    def _reach(self, rows: int) -> Steps[None]:
        while self.rows < rows:
            yield

    def _work(self, takes_s: float, job: Callable[..., Result], *arguments: Any) -> Steps[Result]:
        """Run a job in the worker, and return its result.

        In simulated time the job takes `takes_s`, and time stands still until it is really done.
        So the same samples give the same steps on any machine. On the clock nothing waits.
        """
        future = self.shop.worker.submit(job, *arguments)
        try:
            if self.shop.period_s:
                yield from self._reach(self.rows + round(takes_s / self.shop.period_s))
                wait([future])
            while not future.done():
                yield
            return future.result()
        finally:
            future.cancel()

    def _seed(self) -> int:
        return zlib.crc32(f"{self.plan.seed} {self.name} {self.rows}".encode())

    def _now_s(self) -> float:
        period_s = self.shop.period_s
        return round(self.rows * period_s, 9) if period_s else time.time()

    def _count(self, signals: Floats) -> None:
        """Count some samples, and show the detector their signals: [samples, columns]."""
        self.rows += len(signals)
        self._times_s.extend([self._now_s()] * len(signals))
        if self._detector.columns:
            for alarm in self._detector.update(signals):
                self._raise(alarm)
            return
        self._reference += [row for row in signals if not np.isnan(row).all()]
        if len(self._reference) >= self.plan.reference:
            self._detector.fit(self._reference)
            self._reference, self._fitted_at = [], self.rows

    def _raise(self, alarm: Alarm, subject: str = "") -> None:
        row, since = self._fitted_at + alarm.row, self._fitted_at + alarm.since
        onset_s = self._times_s[max(since - self.rows, -len(self._times_s))]
        mrtt_s = round(self._now_s() - onset_s + (self.shop.period_s or 0), 6)
        self._change = Change(min(row + 1, since + ONSET_DOUBT), row, self._now_s())
        self.note("alarm", f"{subject}{alarm}", row=row, mrtt_s=mrtt_s)


def explain(error: Exception) -> str:
    """Return why a step failed."""
    return str(error) if isinstance(error, WorkFailed | InputError) else describe(error)
