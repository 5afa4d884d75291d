"""What a network can be told, and its answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple

from numpy.typing import ArrayLike

SCHEDULERS = ("proportional_fair", "round_robin", "delay_aware", "explicit")


class Quota(NamedTuple):
    """A slice's share of a cell's PRBs (TS 28.541 RRMPolicyRatio).

    It gets `min_percent` whenever it has data and never more than `max_percent`. No other slice
    may use `dedicated_percent`, even while it is idle.
    """

    min_percent: float = 0.0
    max_percent: float = 100.0
    dedicated_percent: float = 0.0


class Grants(NamedTuple):
    """Explicit grants in one cell, as columns of equal length.

    `slot` counts the slots of the flow's bandwidth part from the next one, and `first_prb` its
    PRBs. `power_dbm` is a downlink grant's total; without it a PRB has the cell's usual power.
    """

    flow: Sequence[str]
    slot: ArrayLike
    first_prb: ArrayLike
    prbs: ArrayLike
    power_dbm: ArrayLike | None = None


@dataclass(slots=True)
class Control:
    """Settings by id. A setting stays until it is changed; the value None restores its default."""

    # UE -> cell
    handover: Mapping[str, str | None] | None = None
    # flow -> {a cell that its UE is connected to: share of new packets}
    split: Mapping[str, Mapping[str, float] | None] | None = None
    # (cell, slice) -> its share of PRBs
    quota: Mapping[tuple[str, str], Quota | None] | None = None
    # cell -> the share of its bandwidth, 0 to 1, for the first of its two bandwidth parts
    bandwidth_split: Mapping[str, float | None] | None = None
    # cell -> one of SCHEDULERS
    scheduler: Mapping[str, str | None] | None = None
    # cell -> transmit power at full load
    power_dbm: Mapping[str, float | None] | None = None
    # cell -> a factor on the power of each subband, at most 1 on average
    subband_power: Mapping[str, Sequence[float] | None] | None = None
    # (UE, cell) -> a beam of the cell's codebook, in place of the best one
    beam: Mapping[tuple[str, str], int | None] | None = None
    # cell -> what handover decisions add to its signal (the cell individual offset)
    cell_offset_db: Mapping[str, float | None] | None = None
    # cell -> whether it sleeps
    sleep: Mapping[str, bool | None] | None = None
    # cell -> grants that replace those it still holds
    grants: Mapping[str, Grants | None] | None = None
    # why, in words, for the run's report
    reason: str = ""

    def settings(self) -> Iterator[tuple[str, Any, Any]]:
        """Yield each setting as (knob, target, value)."""
        for knob in KNOBS:
            targets = getattr(self, knob)
            if targets:
                for target, value in targets.items():
                    yield knob, target, value

    @classmethod
    def of(cls, settings: Iterable[tuple[str, Any, Any]], reason: str = "") -> "Control":
        """Return the control that holds these (knob, target, value) settings."""
        knobs: dict[str, Any] = {}
        for knob, target, value in settings:
            knobs.setdefault(knob, {})[target] = value
        return cls(**knobs, reason=reason)


KNOBS = tuple(field.name for field in fields(Control) if field.name != "reason")


class Outcome(NamedTuple):
    """What became of one setting. `value` is what took effect or, if refused, what was asked."""

    knob: str
    target: Any
    value: Any
    status: Literal["applied", "clamped", "refused"] = "applied"
    why: str = ""


class Receipt(tuple[Outcome, ...]):
    """A network's answer to a control: an outcome for each setting."""

    __slots__ = ()

    @property
    def status(self) -> str:
        """The worst of the outcomes: refused, clamped or applied."""
        found = {outcome.status for outcome in self}
        return next((status for status in ("refused", "clamped") if status in found), "applied")
