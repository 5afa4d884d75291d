"""The simulated network, as a `Ran`."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ranloom.network.control import KNOBS, Control, Outcome, Quota, Receipt
from ranloom.network.errors import InputError
from ranloom.network.feasible import Limits
from ranloom.network.ran import E2_PROFILE, Profile
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario
from ranloom.network.trace import Trace
from ranloom.twin import saving
from ranloom.twin.build.assembly import build_world, describe, key_of
from ranloom.twin.build.flows import grow_pool
from ranloom.twin.events import Timeline, flag
from ranloom.twin.kernel.records import CONSTANT, NEVER
from ranloom.twin.kernel.step import kernel
from ranloom.twin.kernel.world import World
from ranloom.twin.knobs import Knobs
from ranloom.twin.reporting import Reporter
from ranloom.twin.sheet import Sheet

MOST_QUEUED_PACKETS = 2**25
# Python sees Ctrl-C only between calls of the kernel, so a call covers at most this many UE-ticks.
MOST_WORK_PER_CALL = 10_000_000


class Twin:
    """A scenario's network, stepped slot by slot. The scenario's seed fixes all that is random.

    `ranloom.make_twin` builds one from a name or a file, and reads the scenario's traffic files.
    """

    def __init__(self, scenario: Scenario, traces: Sequence[Trace] = ()) -> None:
        if scenario.traffic.files and not traces:
            raise InputError("this scenario plays traffic.files: build its twin with make_twin")
        w = build_world(scenario, traces)
        self.scenario, self.layout = scenario, describe(w, scenario)
        self.tick_s = float(w.rules["tick_s"])
        self.ticks = 0
        self._traces, self._timeline = traces, Timeline(scenario, w)
        self._reporter = Reporter(w, scenario, self.layout)
        self._limited = scenario.profile == "e2"
        full = Profile("full", self._reporter.metrics, frozenset(KNOBS), self.tick_s)
        self.profile = full.within(E2_PROFILE) if self._limited else full
        self._lag_ticks = round(self.profile.control_lag_s / self.tick_s)
        self._call_ticks = max(MOST_WORK_PER_CALL // len(w.ues), 1)
        self._limits = Limits(self.layout, self.profile)
        self._pending: list[tuple[int, Outcome]] = []
        self._run = kernel()
        self._truth: Report | None = None
        self._adopt(w)
        self._timeline.enact(w)
        self._run(w.directory, 0, False)

    def _adopt(self, w: World) -> None:
        self.world, self._sheet, self._knobs = w, Sheet(w), Knobs(w, self.scenario, self.layout)
        self._event_tick = self._timeline.next_tick(self.ticks)

    @property
    def time_s(self) -> float:
        """Simulated time so far."""
        return round(self.ticks * self.tick_s, 9)

    @property
    def truth(self) -> Report:
        """The last period's report with every metric, whatever the profile: for scores."""
        if self._truth is None:
            raise InputError("the twin has not advanced yet")
        return self._truth

    def advance(self, period_s: float) -> Report:
        """Simulate a period, rounded to whole ticks, and report on it."""
        if not self.profile.shortest_period_s - 1e-9 <= period_s < NEVER * self.tick_s:
            raise InputError(
                f"a period of {period_s} s is under the shortest that the profile "
                f"'{self.profile.name}' offers, {self.profile.shortest_period_s:g} s, or not finite"
            )
        ticks = round(period_s / self.tick_s)
        end, w = self.ticks + ticks, self.world
        while self.ticks < end:
            stop = min(end, self._event_tick, self.ticks + self._call_ticks)
            if self._pending:
                stop = min(stop, self._pending[0][0])
            while not self._run(w.directory, stop, stop == end):
                self._make_room()
            self.ticks = stop
            if stop == self._event_tick:
                self._timeline.enact(w)
                self._event_tick = self._timeline.next_tick(stop)
            while self._pending and self._pending[0][0] == stop:
                self._knobs.turn(self._pending.pop(0)[1])
        page = self._sheet.tear_off(ticks, self.tick_s)
        report = self._truth = self._reporter.report(w, page, self.time_s)
        return report.only(self.profile.metrics) if self._limited else report

    def _make_room(self) -> None:
        if len(self.world.packets) >= MOST_QUEUED_PACKETS:
            raise InputError(
                f"over {MOST_QUEUED_PACKETS} packets are queued: lower the slices' buffer_kb or "
                "discard_ms, or the load"
            )
        grow_pool(self.world)

    def apply(self, control: Control) -> Receipt:
        """Change settings, from the next tick or after the profile's control lag."""
        outcomes = self._limits.check(control)
        for n, outcome in enumerate(outcomes):
            if outcome.status == "refused":
                continue
            if not self._lag_ticks:
                outcomes[n] = self._knobs.turn(outcome)
            else:
                outcomes[n] = self._knobs.foresee(outcome)
                if outcomes[n].status != "refused":
                    self._pending.append((self.ticks + self._lag_ticks, outcome))
        return Receipt(outcomes)

    def delay_controls(self, extra_s: float) -> None:
        """Make every control from now on act this much later, rounded up to whole ticks."""
        self._lag_ticks += math.ceil(extra_s / self.tick_s - 1e-9)
        self.profile = replace(self.profile, control_lag_s=self._lag_ticks * self.tick_s)

    def copy(self) -> "Twin":
        """Return a twin that continues exactly as this one would. It knows the future."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._limits = Limits(self.layout, self.profile)
        other._limits.quotas.update(self._limits.quotas)
        other._pending = list(self._pending)
        other._adopt(self.world.copy())
        return other

    __copy__ = copy

    def __deepcopy__(self, _: object) -> "Twin":
        return self.copy()

    def fork(self, seed: int) -> "Twin":
        """Return a twin with the same present, and its own traffic, movement and fading to come."""
        other = self.copy()
        w = other.world
        w.clock["key"], w.clock["curve_tick"] = key_of(seed, 2), self.ticks
        # A steady constant-rate flow has no future to hide.
        w.sources["restart"] |= (w.sources["model"] != CONSTANT) | (w.sources["on_s"] > 0)
        w.flows["trace_offset_s"] = (
            np.random.default_rng(seed).random(len(w.flows)) * w.flows["trace_s"]
        )
        w.ues["toggle_tick"] = -1
        w.ues["straight_m"] = np.random.default_rng([seed, 1]).exponential(w.ues["turn_m"])
        flag(w, slice(None))
        return other

    def save(self, path: str | Path) -> None:
        """Write the twin to a file, from which `restore` continues bit for bit."""
        notes = {
            "quotas": [[*target, *quota] for target, quota in self._limits.quotas.items()],
            "pending": [[tick, *outcome[:3]] for tick, outcome in self._pending],
            "lag_ticks": self._lag_ticks,
        }
        saving.write(
            Path(path), saving.Saved(self.scenario, self._traces, self.world.state(), notes)
        )

    @classmethod
    def restore(cls, path: str | Path) -> "Twin":
        """Return the twin that `save` wrote."""
        saved = saving.read(Path(path))
        twin = cls(saved.scenario, saved.traces)
        saving.overwrite(twin.world, saved.tables)
        twin.ticks = int(twin.world.clock["tick"])
        twin._adopt(twin.world)
        twin._limits.quotas = {(c, s): Quota(*quota) for c, s, *quota in saved.notes["quotas"]}
        twin._pending = [(tick, saving.outcome_of(*rest)) for tick, *rest in saved.notes["pending"]]
        if extra_ticks := saved.notes.get("lag_ticks", twin._lag_ticks) - twin._lag_ticks:
            twin.delay_controls(extra_ticks * twin.tick_s)
        return twin
