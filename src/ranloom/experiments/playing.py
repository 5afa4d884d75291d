"""One closed loop on a twin, from start to score."""

from collections.abc import Iterator, Sequence
from threading import Event

from ranloom.experiments.kpis import SCORED, Score, score
from ranloom.network.merging import Window
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.ric.app import App, name_of
from ranloom.ric.loop import Ric
from ranloom.twin import Twin

# With no app due, the loop still comes up for air this often.
LONGEST_STEP_S = 5.0


def ric_for(twin: Twin, apps: Sequence[App]) -> Ric:
    """Return a loop under the rules of the twin's scenario."""
    rules = twin.scenario.controller
    return Ric(twin, apps, guard=rules.guard, apart=rules.apart, spared=rules.spared)


class Play:
    """Apps running on a twin, under any `policies` from outside."""

    def __init__(self, twin: Twin, apps: Sequence[App], policies: Sequence[Policy] = ()) -> None:
        self.twin, self.ric = twin, ric_for(twin, apps)
        self.app_names = [name_of(app) for app in apps]
        self._window = Window()
        for policy in policies:
            self.ric.publish("outside", policy)

    def steps(self, duration_s: float, longest_s: float = LONGEST_STEP_S) -> Iterator[Report]:
        """Run, and yield each step's full report. A step ends at each multiple of `longest_s`."""
        ric, half_s = self.ric, self.twin.profile.shortest_period_s / 2
        while ric.time_s + half_s <= duration_s or not self._window:
            mark_s = ((ric.time_s + half_s) // longest_s + 1) * longest_s
            ric.step(min(mark_s, duration_s) - ric.time_s)
            self._window.add(self.twin.truth.only(SCORED))
            yield self.twin.truth

    def finish(self, duration_s: float, stop: Event | None = None) -> Score:
        """Run with nobody watching, to the end or until `stop` is set, and return the score."""
        for _ in self.steps(duration_s):
            self.ric.take_actions()
            if stop and stop.is_set():
                break
        return self.score()

    def score(self) -> Score:
        """Return the score so far."""
        return score(self._window.peek(), self.twin.layout)
