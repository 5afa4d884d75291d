"""What an operator wants of a network."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from ranloom.network.scenario.section import FieldError, Name, Section
from ranloom.network.scenario.traffic import MOST_SLICES

MOST_GOALS = 8
UE_THROUGHPUT = "ue_throughput_mbps"

Metric = Literal["throughput", "delay", "packet_loss", "power", "energy_efficiency"]
Direction = Literal["up", "down"]
Hour = Annotated[float, Field(ge=0, le=24)]
Slices = Annotated[tuple[Name, ...], Field(max_length=MOST_SLICES)]


class Measure(NamedTuple):
    """A goal's metric: its key among a run's KPIs, its unit, and which way is better."""

    kpi: str
    unit: str
    better: Direction

    @property
    def sign(self) -> int:
        """1 if more is better, and -1 if less is."""
        return 1 if self.better == "up" else -1


MEASURES: dict[Metric, Measure] = {
    "throughput": Measure("throughput_mbps", "Mbit/s", "up"),
    "delay": Measure("delay_ms", "ms", "down"),
    "packet_loss": Measure("packet_loss_percent", "%", "down"),
    "power": Measure("power_w", "W", "down"),
    "energy_efficiency": Measure("energy_efficiency_mbit_per_j", "Mbit/J", "up"),
}


class Goal(Section):
    """Move a metric `by_percent`, or `to` a bound in its unit, or with neither as far as is safe.

    It covers one `slice`, one `cell`, both, or the whole network. `hours` is a daily span, which
    may run past midnight. No app may change `except_cells`. With `per_ue`, throughput is a UE's
    downlink rate while it has data (TS 28.552, 5.1.1.3.1), and not the total.
    """

    metric: Metric
    direction: Direction
    by_percent: Annotated[float, Field(gt=0, le=100_000)] | None = None
    to: Annotated[float, Field(ge=0, le=1e12)] | None = None
    slice: Name | None = None
    cell: Name | None = None
    hours: tuple[Hour, Hour] | None = None
    except_cells: tuple[Name, ...] = Field(default=(), max_length=1000)
    per_ue: SkipJsonSchema[bool] = False  # no sentence sets it, so no language model is offered it

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.by_percent is not None and self.to is not None:
            raise FieldError("to", "give by_percent or to, not both")
        if self.direction == "down" and (self.by_percent or 0) > 100:
            raise FieldError("by_percent", "nothing can fall by over 100%")
        if self.per_ue and self.metric != "throughput":
            raise FieldError("per_ue", "it goes only with throughput")
        if self.hours and self.hours[0] == self.hours[1]:
            raise FieldError("hours", "the span is empty")
        return self

    @property
    def kpi(self) -> str:
        """The key of the KPI that measures it."""
        return UE_THROUGHPUT if self.per_ue else MEASURES[self.metric].kpi

    def covers(self, hour: float) -> bool:
        """Say whether the goal is in force at this time of day."""
        start, end = self.hours or (0, 24)
        return (hour - start) % 24 < ((end - start) % 24 or 24)

    def as_dict(self) -> dict[str, Any]:
        """Return its keys as plain values: the last three only where it has them."""
        unused = {key for key in ("hours", "except_cells", "per_ue") if not getattr(self, key)}
        return self.model_dump(mode="json", exclude=unused)

    @property
    def subject(self) -> str:
        """What it measures, in words."""
        words = f"{self.slice or ''} {self.metric.replace('_', ' ')}".lstrip()
        return words + " per UE" * self.per_ue + (f" in cell {self.cell}" if self.cell else "")

    def __str__(self) -> str:
        if self.to is not None:
            side = "under" if self.direction == "down" else "over"
            words = f"{self.subject} {side} {self.to:g} {MEASURES[self.metric].unit}"
        else:
            amount = f"by {self.by_percent:g}%" if self.by_percent else "as far as is safe"
            words = f"{self.subject} {self.direction} {amount}"
        if self.hours:
            words += f" from {clock(self.hours[0])} to {clock(self.hours[1])}"
        return words + (f", leaving {', '.join(self.except_cells)} alone" * bool(self.except_cells))


class Protection(NamedTuple):
    """A metric that must not get worse, in one slice or over the whole network."""

    metric: Metric
    slice: str | None

    def __str__(self) -> str:
        return f"{self.slice or ''} {self.metric.replace('_', ' ')} no worse".lstrip()


class Intent(Section):
    """Goals that must all hold, and metrics that must not get worse.

    A metric is protected over the whole network, unless `protect_slices` names slices for it.
    """

    goals: tuple[Goal, ...] = Field(min_length=1, max_length=MOST_GOALS)
    protect: tuple[Metric, ...] = Field(default=(), max_length=len(MEASURES))
    protect_slices: dict[Metric, Slices] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _narrows_what_is_protected(self) -> Self:
        for metric in self.protect_slices.keys() - set(self.protect):
            raise FieldError("protect_slices", f"{metric} is not in protect")
        return self

    @property
    def protections(self) -> list[Protection]:
        """Each thing that must not get worse."""
        return [
            Protection(metric, name)
            for metric in self.protect
            for name in self.protect_slices.get(metric) or [None]
        ]

    def covers(self, hour: float) -> bool:
        """Say whether any goal is in force at this time of day."""
        return any(goal.covers(hour) for goal in self.goals)

    @property
    def spared(self) -> frozenset[str]:
        """The cells to leave alone."""
        return frozenset(cell for goal in self.goals for cell in goal.except_cells)

    def __str__(self) -> str:
        return "; ".join(map(str, (*self.goals, *self.protections)))


def clock(hour: float) -> str:
    """Return an hour of the day as `05:30`."""
    minutes = round(hour * 60)
    return f"{minutes // 60 % 24:02d}:{minutes % 60:02d}"
