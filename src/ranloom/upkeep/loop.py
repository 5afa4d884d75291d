"""Keeps any number of models fresh, with one worker and one registry."""

import math
import re
from collections import deque
from collections.abc import Callable
from typing import Self

from ranloom.models.registry import Registry
from ranloom.network.errors import InputError
from ranloom.store.journal import Event
from ranloom.upkeep.choosing import choose_predictor
from ranloom.upkeep.keeper import Keeper, Workshop
from ranloom.upkeep.plan import Plan
from ranloom.upkeep.predictors import Predictor
from ranloom.upkeep.stream import Stream
from ranloom.upkeep.worker import Worker

STREAM_NAME = r"[a-z0-9][a-z0-9_.-]{0,63}"
# So that a stream can never take over an app's model.
MODEL_PREFIX = "stream."
HELD_EVENTS = 10_000


class Upkeep:
    """Use it in a `with` block, from one thread at a time.

    With a `period_s` between samples, time is simulated: a training takes a fixed number of
    samples, and `push` waits for it there. Without, `push` never waits, and `poll` takes the steps
    that have become possible since. `record` hears of each event; the latest are also in `events`.
    """

    def __init__(
        self,
        plan: Plan | None = None,
        registry: Registry | None = None,
        period_s: float | None = None,
        record: Callable[[Event], None] | None = None,
    ) -> None:
        if period_s is not None and not 0 < period_s < math.inf:
            raise InputError(f"period_s must be a positive number, not {period_s}")
        plan = plan or Plan()
        self.predictor, self.notes = choose_predictor(plan.predictor)
        self.events: deque[Event] = deque(maxlen=HELD_EVENTS)
        self.streams: dict[str, Stream] = {}
        self.keepers: list[Keeper] = []
        self._record = record
        worker = Worker(plan.time_limit_s)
        self.shop = Workshop(plan, registry or Registry(), worker, self._note, period_s)

    def stream(self, name: str, predictor: str | Predictor | None = None) -> Stream:
        """Return a stream. A new one starts with the registry's model, if there is one."""
        if name not in self.streams:
            if not re.fullmatch(STREAM_NAME, name):
                raise InputError(
                    f"'{name}' cannot name a stream: use up to 64 of a-z, 0-9, '.', '_' and '-'"
                )
            chosen = choose_predictor(predictor)[0] if predictor else self.predictor
            stream = self.streams[name] = Stream(MODEL_PREFIX + name, self.shop, chosen)
            self.keepers.append(stream)
            stream.follow()
        return self.streams[name]

    def drop(self, name: str) -> None:
        """Stop keeping a stream. Its models stay in the registry."""
        stream = self.streams.pop(name)
        self.keepers.remove(stream)
        stream.close()

    def poll(self) -> None:
        """Take up finished trainings, and the promotions and rollbacks that others have made."""
        for keeper in self.keepers:
            keeper.follow()
            keeper.advance()

    def close(self) -> None:
        """End the worker, and abandon what is under way."""
        self.shop.worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _note(self, event: Event) -> None:
        self.events.append(event)
        if self._record:
            self._record(event)
