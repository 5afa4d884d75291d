"""The sections on slices, UEs, their traffic, and timed events."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from ranloom.network.control import Quota
from ranloom.network.scenario.section import (
    MOST_S,
    Duration,
    FieldError,
    Length,
    Load,
    Name,
    Percent,
    Point,
    Section,
)

MOST_UES = 20_000
MOST_SLICES = 16
MOST_PACKETS_PER_S = 1e6


def _plain_sd(given: object) -> object:
    """3GPP and most cores write an SD as six hexadecimal digits, so 000010 may be 16 or 10."""
    if not (isinstance(given, str) and re.fullmatch(r"[0-9a-fA-F]{6}", given)):
        return given
    if given.isdigit() and int(given) > 9:
        raise ValueError(f"write {int(given)} if it is decimal, or 0x{given} if hexadecimal")
    return int(given, 16)


Differentiator = Annotated[int, Field(ge=0, le=0xFFFFFF), BeforeValidator(_plain_sd)]


class Source(Section):
    """One flow's traffic. Its rate is the long-run mean at load 1, pauses included."""

    model: Literal["constant", "poisson", "pareto", "uniform", "full_buffer", "trace"] = Field(
        description="how the gaps between packets vary; `trace` plays `traffic.files`"
    )
    packet_bytes: int = Field(
        default=1500, ge=1, le=10_000_000, description="a packet, or a video frame"
    )
    rate_mbps: float | None = Field(default=None, ge=0, le=1e5, description="mean rate")
    interval_ms: float | None = Field(
        default=None, gt=0, description="mean gap, in place of the rate"
    )
    shape: float = Field(default=1.5, gt=1, le=100, description="of Pareto gaps; lower is burstier")
    on_s: Duration | None = Field(default=None, description="mean length of a burst")
    off_s: Duration | None = Field(default=None, description="mean pause between bursts")

    @property
    def packets_per_s(self) -> float:
        """Mean packet rate; 0 where it has none."""
        if self.interval_ms:
            return 1000 / self.interval_ms
        return (self.rate_mbps or 0) * 1e6 / 8 / self.packet_bytes

    @model_validator(mode="after")
    def _has_one_rate(self) -> Self:
        timed = self.model not in ("full_buffer", "trace")
        if timed and (self.rate_mbps is None) == (self.interval_ms is None):
            raise FieldError("rate_mbps", "give either rate_mbps or interval_ms; null unsets one")
        if self.packets_per_s > MOST_PACKETS_PER_S:
            raise FieldError("packet_bytes", "a flow has at most a million packets a second")
        if (self.on_s is None) != (self.off_s is None):
            raise FieldError("on_s", "give both on_s and off_s, or neither")
        return self


class SliceQuota(Section):
    """A slice's share of each cell's PRBs with no app running."""

    min_percent: Percent = Field(default=0, description="it gets this much whenever it has data")
    max_percent: Percent = Field(default=100, description="and never more than this")
    dedicated_percent: Percent = Field(default=0, description="no other slice may use this much")

    @property
    def value(self) -> Quota:
        """The same as a control's value."""
        least = max(self.min_percent, self.dedicated_percent)
        return Quota(least, self.max_percent, self.dedicated_percent)

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.value.min_percent > self.max_percent:
            raise FieldError("max_percent", "cannot be under min_percent or dedicated_percent")
        return self


class Slice(Section):
    """A slice, its promise, and the traffic that each of its UEs has."""

    plmn: str = Field(default="00101", pattern=r"^\d{5,6}$", description="MCC and MNC, in quotes")
    sst: int = Field(default=1, ge=0, le=255, description="service type: 1 eMBB, 2 URLLC, 3 mMTC")
    sd: Differentiator | None = Field(
        default=None, description="slice differentiator, as 16 or 0x10"
    )
    deadline_ms: float = Field(
        default=300, gt=0, le=1e7, description="a later packet misses the SLA"
    )
    target_percent: Percent = Field(default=99, description="packets that should meet the deadline")
    min_throughput_mbps: float | None = Field(
        default=None, ge=0, description="a UE's promised rate"
    )
    discard_ms: float | None = Field(
        default=None,
        gt=0,
        le=1e7,
        description="age at which a packet is dropped; by default 4 deadlines",
    )
    buffer_kb: float = Field(default=4000, gt=0, le=1e6, description="the bound of each queue")
    bler_target: float = Field(default=0.1, ge=1e-6, le=0.5, description="of first transmissions")
    quota: SliceQuota = SliceQuota()
    downlink: Source | None = Field(default=None, description="traffic to each UE")
    uplink: Source | None = Field(default=None, description="traffic from each UE")


class Region(Section):
    """A rectangle or a disc."""

    centre: Point = Field(default=(0, 0), description="[x_m, y_m]")
    size_m: tuple[Length, Length] | None = Field(default=None, description="of a rectangle")
    radius_m: Length | None = Field(default=None, description="of a disc")

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if (self.size_m is None) == (self.radius_m is None):
            raise FieldError("size_m", "give either size_m or radius_m")
        return self


class UeGroup(Section):
    """Like UEs, dropped evenly over their regions and moving inside them."""

    count: int = Field(ge=0, le=MOST_UES, description="how many")
    slices: list[Name] = Field(default=[], description="a flow in each of these; by default in all")
    carriers: list[Name] = Field(
        default=[], description="those of their first connection, in place of the scenario's"
    )
    regions: list[Region] = Field(
        default=[],
        max_length=1000,
        description="taken in turn; by default the area around all sites",
    )
    positions: list[Point] = Field(
        default=[], max_length=MOST_UES, description="starts, taken in turn"
    )
    least_distance_m: float = Field(
        default=10, ge=0, le=1e4, description="from a site, at the start"
    )
    height_m: float = Field(
        default=1.5, ge=1, le=100, description="outdoors, or on the ground floor"
    )
    speed_kmh: float = Field(
        default=0, ge=0, le=1000, description="they go straight, and turn at random"
    )
    turn_m: Length = Field(default=50, description="mean distance between turns")
    indoor_percent: Percent = Field(
        default=0, description="behind a wall, on a floor of up to eight"
    )
    high_loss_percent: Percent = Field(default=50, description="of those, in a high-loss building")
    loss_db: float = Field(default=0, ge=-100, le=200, description="more loss on every path")
    stay_s: Duration | None = Field(default=None, description="mean time until one leaves")
    away_s: Duration | None = Field(
        default=None, description="mean time until it returns, elsewhere"
    )
    downlink: dict[Name, Source] = Field(
        default={}, description="by slice, in place of the slice's own"
    )
    uplink: dict[Name, Source] = Field(default={}, description="the same for the uplink")

    def ids(self, name: str) -> list[str]:
        """Return its UEs' ids: `name`, numbered if there are several."""
        return [name] if self.count == 1 else [f"{name}-{n + 1}" for n in range(self.count)]

    @model_validator(mode="after")
    def _comes_and_goes(self) -> Self:
        if (self.stay_s is None) != (self.away_s is None):
            raise FieldError("stay_s", "give both stay_s and away_s, or neither")
        return self


class Traffic(Section):
    """Factors on all offered traffic."""

    load: Load = Field(default=1, description="a factor on every flow's rate")
    curve: list[Load] = Field(
        default=[], max_length=10_000, description="more factors, evenly over a day from midnight"
    )
    start_hour: float = Field(default=0, ge=0, le=24, description="the time of day at the start")
    day_s: Duration = Field(default=86_400, description="how long the curve's day takes")
    files: str | None = Field(default=None, description="packet lists or KPI logs to play")
    file_options: dict[str, str | float | bool] = Field(default={}, description="how to read them")

    def hour_at(self, time_s: float) -> float:
        """Return the time of day at a time of the network's clock."""
        return (self.start_hour + 24 * time_s / self.day_s) % 24


Moment = Annotated[float, Field(ge=0, le=MOST_S)]


class Event(Section):
    """Something that happens at a set time."""

    kind: Literal["crowd", "outage", "traffic"] = Field(
        description="a group of UEs appears, a cell fails, or traffic changes"
    )
    at_s: Moment = Field(description="when it starts")
    until_s: Moment | None = Field(default=None, description="when it ends; by default never")
    ues: Name | None = Field(default=None, description="crowd: the group, absent until then")
    cell: Name | None = Field(default=None, description="outage: the cell")
    slice: Name | None = Field(default=None, description="traffic: the slice; by default all")
    load: Load = Field(default=1, description="traffic: a further factor on its rate")
    downlink: Source | None = Field(
        default=None, description="traffic: a source in place of the usual"
    )
    uplink: Source | None = Field(default=None, description="traffic: the same for the uplink")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for kind, field in (("crowd", "ues"), ("outage", "cell")):
            if (self.kind == kind) != (getattr(self, field) is not None):
                raise FieldError(
                    field, f"an event has this key if, and only if, its kind is {kind}"
                )
        changes_traffic = self.slice or self.load != 1 or self.downlink or self.uplink
        if changes_traffic and self.kind != "traffic":
            raise FieldError("kind", "slice, load, downlink and uplink need the kind traffic")
        if self.until_s is not None and self.until_s <= self.at_s:
            raise FieldError("until_s", "must be after at_s")
        for field, source in (("downlink", self.downlink), ("uplink", self.uplink)):
            if source and source.model in ("full_buffer", "trace"):
                raise FieldError(field, f"an event cannot switch to {source.model}")
        return self
