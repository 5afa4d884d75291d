"""Upkeep for a running network: a predictor of each slice's throughput, and the apps' models."""

from collections.abc import Collection, Mapping

from ranloom.models.registry import model_name
from ranloom.network.merging import Window
from ranloom.network.ran import Profile
from ranloom.network.report import LEVELS, Report
from ranloom.ric.trained import TrainedApp
from ranloom.upkeep import apps, readings
from ranloom.upkeep.apps import AppKeeper, Crew
from ranloom.upkeep.loop import Upkeep

NAME_CHARACTERS = 28


def fitted_period_s(wanted_s: float, profile: Profile) -> float:
    """Return the longest period up to the one wanted that a network can report exactly."""
    shortest_s = profile.shortest_period_s
    return round(max(int(wanted_s / shortest_s + 1e-6), 1) * shortest_s, 9)


class NetworkUpkeep:
    """The control loop calls `sample` after each step. Whoever runs `upkeep` passes that to `push`.

    It sees only what the network's profile offers. Apps named in `spared` are left as they are.
    """

    def __init__(
        self,
        upkeep: Upkeep,
        crew: Crew,
        profile: Profile,
        period_s: float,
        spared: Collection[str] = (),
    ) -> None:
        self.period_s, self._half_s = period_s, profile.shortest_period_s / 2
        self.due_s, self._window = period_s, Window()
        self.apps = [
            AppKeeper(app, crew, upkeep.shop)
            for app in crew.running
            if isinstance(app, TrainedApp) and app.model and app.model_name not in spared
        ]
        upkeep.keepers += self.apps
        parts = crew.layout.slice_index if "slice" in profile.metrics else [readings.WHOLE]
        self.names: dict[str, str] = {}
        for part in parts:
            name = ".".join(model_name(t)[:NAME_CHARACTERS] for t in (crew.scenario.name, part))
            self.names[part] = f"{name}-{len(self.names)}" if name in self.names.values() else name
        self.streams = {part: upkeep.stream(name) for part, name in self.names.items()}
        reads: list[Mapping[str, Collection[str]]] = (
            [readings.READ, apps.READ] if self.apps else [readings.READ]
        )
        self._metrics = {
            level: {m for read in reads for m in read.get(level, ()) if m in offered}
            for level in LEVELS
            if (offered := profile.metrics.get(level))
        }

    def sample(self, report: Report) -> Report | None:
        """Give the apps any new models, and return the sample that a step's report completes."""
        for keeper in self.apps:
            keeper.hand_over()
        self._window.add(report.only(self._metrics))
        if report.time_s + self._half_s < self.due_s:
            return None
        self.due_s = ((report.time_s + self._half_s) // self.period_s + 1) * self.period_s
        return self._window.take()

    def push(self, sample: Report) -> dict[str, float]:
        """Give a sample to every keeper. Return what each of `streams` took."""
        rates_mbps = readings.rates_mbps(sample)
        for part, stream in self.streams.items():
            stream.push(rates_mbps[part])
        for keeper in self.apps:
            keeper.push(sample)
        return rates_mbps
