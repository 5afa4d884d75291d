"""Upkeep for a running network: a predictor of each slice's throughput, and the apps' models."""

import math
from collections.abc import Collection, Mapping

from ranloom.models.registry import model_name
from ranloom.network.merging import Window
from ranloom.network.ran import Profile, Ran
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
    """The control loop calls `hand_over` between its steps. Whoever runs `upkeep` passes each
    step's report to `sample`, and what that returns to `push`.

    It sees only what the network's profile offers. Without a `crew`, no app is kept, and those
    named in `spared` never are.
    """

    def __init__(
        self,
        upkeep: Upkeep,
        network: str,
        ran: Ran,
        period_s: float,
        crew: Crew | None = None,
        spared: Collection[str] = (),
    ) -> None:
        profile, self._upkeep = ran.profile, upkeep
        self.period_s, self._half_s = period_s, profile.shortest_period_s / 2
        self.due_s, self._window = period_s, Window()
        self.apps = [
            AppKeeper(app, crew, upkeep.shop)
            for app in (crew.running if crew else ())
            if crew and isinstance(app, TrainedApp) and app.model and app.model_name not in spared
        ]
        upkeep.keepers += self.apps
        parts = readings.parts_of(ran)
        self.names: dict[str, str] = {}
        for part in parts:
            name = ".".join(model_name(t)[:NAME_CHARACTERS] for t in (network, part))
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

    def hand_over(self) -> None:
        """Give the apps any new models."""
        for keeper in self.apps:
            keeper.hand_over()

    def sample(self, report: Report) -> Report | None:
        """Return the sample that a step's report completes, if it does."""
        self._window.add(report.only(self._metrics))
        if report.time_s + self._half_s < self.due_s:
            return None
        self.due_s = ((report.time_s + self._half_s) // self.period_s + 1) * self.period_s
        return self._window.take()

    def push(self, sample: Report) -> dict[str, float]:
        """Give a sample to every keeper. Return each stream's value, or NaN if it has none."""
        rates_mbps = readings.rates_mbps(sample) if self.streams else {}
        for part, stream in self.streams.items():
            if not math.isnan(rates_mbps[part]):
                stream.push(rates_mbps[part])
        for keeper in self.apps:
            keeper.push(sample)
        return rates_mbps

    def close(self) -> None:
        """Stop keeping the apps. The streams stay."""
        for keeper in self.apps:
            self._upkeep.keepers.remove(keeper)
            keeper.close()
