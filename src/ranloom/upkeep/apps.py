"""A control app's model, retrained on a twin of the network as it is, and judged by rehearsal."""

from collections import deque
from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass

import numpy as np

from ranloom.experiments.fitting.history import GATHERED
from ranloom.experiments.rehearsal import AIMS, Rehearsal, as_it_is, rehearse
from ranloom.models.card import Draft, Model
from ranloom.network.extras import require_extra
from ranloom.network.layout import Layout
from ranloom.network.merging import computed
from ranloom.network.policy import Policy
from ranloom.network.report import LEVELS, Report
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.ric.app import App, name_of
from ranloom.ric.trained import TrainedApp
from ranloom.upkeep.detectors import Alarm
from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.judging import Contest, Verdict
from ranloom.upkeep.keeper import HELD, ONSET_DOUBT, Candidate, Change, Keeper, Steps, Workshop
from ranloom.upkeep.readings import missed_percent, rates_mbps

TRAINING_S, REHEARSAL_S = 15.0, 5.0  # of simulated time
REPORTS = 48  # that a twin is built from
MISSED = "missed deadlines (%)"
LONGEST_EPISODE_S = 30.0
MARGIN_POINTS = AIMS["sla_met_percent"].margin
# All that a twin from reports reads.
READ = dict.fromkeys(
    LEVELS, (*GATHERED, "active", "asleep", "tx_power_dbm", "ue_index", "delay_ms", "ul_delay_ms")
)


@dataclass(frozen=True)
class Crew:
    """The apps of a network: those that run, and a copy of each from before it started."""

    scenario: Scenario
    layout: Layout
    running: Sequence[App]
    fresh: Sequence[App]
    set_aside: Mapping[str, str]
    policies: Sequence[Policy] = ()  # those in force from outside

    @staticmethod
    def before_start(apps: Sequence[App]) -> Sequence[App]:
        """Return the copies. Where no app has a model there is nothing to rehearse."""
        return deepcopy(apps) if any(isinstance(app, TrainedApp) for app in apps) else []

    def copies(self, name: str, model: Model | None) -> list[App]:
        """Return the apps, yet to start, with their present models and one in place of `name`."""
        apps = deepcopy(list(self.fresh))
        for app, running in zip(apps, self.running, strict=True):
            if isinstance(app, TrainedApp) and isinstance(running, TrainedApp):
                app.model = model if app.model_name == name else running.model
        return apps


class AppKeeper(Keeper):
    """Takes reports through `push`. The control loop calls `hand_over` between its steps."""

    def __init__(self, app: TrainedApp, crew: Crew, shop: Workshop) -> None:
        super().__init__(app.model_name, shop)
        self._app, self._crew, self.model = app, crew, app.model
        self._reports: deque[Report] = deque(maxlen=REPORTS)
        self._missed: deque[float] = deque(maxlen=HELD)
        self._columns: list[str] = []
        self._judged_from = 0

    def push(self, report: Report) -> None:
        """Take the next sample, and every step that it allows."""
        self._reports.append(report)
        self._missed.append(missed_percent(report, self._crew.layout))
        # Missed deadlines also show what the load does not, such as a cell that has failed.
        signals = {MISSED: self._missed[-1]}
        if self.plan.detector != "threshold":
            signals |= rates_mbps(report, "offered_mbps")
        self._columns = list(signals)
        self._count(np.array([list(signals.values())]))
        self.advance()

    def hand_over(self) -> None:
        """Give the running app the model that it should have."""
        if (model := self.model) and model is not self._app.model:
            self._app.take(model)

    def _raise(self, alarm: Alarm, subject: str = "") -> None:
        column = self._columns[alarm.column]
        # One change may show in several columns, and fewer misses are no cause for alarm.
        if self.state != "gathering" and not (column == MISSED and alarm.after < alarm.before):
            super()._raise(alarm, f"{column}: ")

    def _use(self, model: Model) -> None:
        # Tried on a copy, because the running app belongs to the control loop's thread.
        trial = copy(self._app)
        trial.take(model)

    def _begin(self) -> Steps[None]:
        yield from self._reach(self.plan.reference)

    def _between(self, first: int, end: int) -> Floats:
        oldest = self.rows - len(self._missed)
        return np.array(self._missed)[max(first - oldest, 0) : max(end - oldest, 1)]

    def _harm(self, change: Change, again: bool) -> tuple[bool, str]:
        end = change.first - ONSET_DOUBT
        before = self._between(end - self.plan.watch, end).mean()
        now = self._between(change.first, self.rows).mean()
        return now > before + MARGIN_POINTS, (
            f"{now:.3g}% of packets miss their deadline, against {before:.3g}% before the change"
        )

    def _retrain(self, change: Change) -> Steps[tuple[Draft, Verdict]]:
        require_extra("train", "retraining an app")
        crew, name = self._crew, self.name
        present = crew.copies(name, self.model)
        app = next(a for a in present if isinstance(a, TrainedApp) and a.model_name == name)
        job = app, crew.scenario, self._since(change), self._seed(), self.plan.app_steps
        draft = yield from self._work(TRAINING_S, train_app, *job)
        self.state = "judging"
        self.note("judging", "by rehearsal, on twins of the network as it is now")
        sides = crew.copies(name, Candidate.of(name, draft)), crew.copies(name, self.model)
        trial = crew.scenario, self._since(change), *sides, self._seed() + 1, tuple(crew.policies)
        result: Rehearsal = yield from self._work(REHEARSAL_S, rehearse, *trial)
        scores = {f"rehearsed_{key}": entry["mean"] for key, entry in result.kpi.items()}
        self._judged_from = change.first
        return draft, Verdict(result.better, result.reason, scores)

    def _since(self, change: Change) -> list[Report]:
        return [computed(report) for report in list(self._reports)[change.first - self.rows :]]

    def _regret(self, old: Model, since: int) -> tuple[bool, str]:
        if why := self._crew.set_aside.get(name_of(self._app)):
            return True, f"the app was set aside: {why}"
        # The old version cannot run beside the new, so it is judged by its last samples.
        new = self._between(since, self.rows)
        earlier = self._between(max(since - self.plan.watch, self._judged_from), since)
        count = min(len(new), len(earlier))
        contest = Contest.of(new[-count:], earlier[-count:])
        return contest.sure and contest.new > contest.old + MARGIN_POINTS, (
            f"{contest.new:.3g}% of packets miss their deadline, against {contest.old:.3g}% "
            "with the old version"
        )


def train_app(
    app: TrainedApp, scenario: Scenario, reports: Sequence[Report], seed: int, steps: int | None
) -> Draft:
    """Train an app from its model, on the network that gave these reports."""
    from ranloom.training.recipes import train_draft

    now = as_it_is(scenario, reports, seed).scenario
    episodes = load_scenario(now, duration_s=min(now.duration_s, LONGEST_EPISODE_S))
    start, app.model = app.model, None
    return train_draft(app, episodes, seed, steps, start)
