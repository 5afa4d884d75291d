"""What E2 does not tell a RIC, and what ranloom may change: the file behind `--e2-config`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from ranloom.network.control import Quota
from ranloom.network.errors import InputError, suggest
from ranloom.network.scenario import document
from ranloom.network.scenario.loading import validated
from ranloom.network.scenario.section import FieldError, Name, Percent, Section
from ranloom.network.scenario.traffic import MOST_SLICES, MOST_UES, Differentiator, SliceQuota
from ranloom.oran.e2.ids import Nssai

MOST_NODES = 256
STALE_PERIODS, LEAST_STALE_MS = 3, 1000

NodeName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9-]{1,80}$", to_lower=True)]
TimeShare = Annotated[float, Field(gt=0, le=1)]


class Slice(Section):
    """A slice's S-NSSAI and its promise."""

    plmn: str = Field(default="00101", pattern=r"^\d{5,6}$")
    sst: int = Field(ge=0, le=255)
    sd: Differentiator | None = None
    deadline_ms: float = Field(default=300, gt=0, le=1e7)
    target_percent: Percent = 99
    min_throughput_mbps: float | None = Field(default=None, ge=0)

    @property
    def nssai(self) -> Nssai:
        """Its id in the network."""
        return Nssai(self.sst, self.sd)


class Ue(Section):
    """Which reported UE has this name, and its slices."""

    f1ap_id: int | None = Field(default=None, ge=0, lt=2**32)
    amf_id: int | None = Field(default=None, ge=0, lt=2**40)
    station: NodeName | None = None  # for ids that several base stations use
    slices: list[Name] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_an_id(self) -> Self:
        if self.f1ap_id is None and self.amf_id is None:
            raise FieldError("f1ap_id", "give f1ap_id or amf_id, as the list of nodes shows them")
        return self


class Grant(Section):
    """The knobs that apps may turn in a cell. `quota` holds each slice's baseline."""

    quota: dict[Name, SliceQuota] = Field(default_factory=dict)
    handover: bool = False

    @model_validator(mode="after")
    def _fits(self) -> Self:
        for name, quota in self.quota.items():
            if any(percent % 1 for percent in quota.value):
                raise FieldError(f"quota.{name}", "E2 carries only whole percentages")
        if sum(quota.value.min_percent for quota in self.quota.values()) > 100:
            raise FieldError("quota", "the minimums add up to over 100%")
        return self

    @property
    def knobs(self) -> list[str]:
        """The names of those granted."""
        return [knob for knob in ("quota", "handover") if getattr(self, knob)]


class Cell(Section):
    """A cell, and the node that reports on it."""

    node: NodeName
    plmn: str = Field(default="00101", pattern=r"^\d{5,6}$")
    nci: int | None = Field(default=None, ge=0, lt=2**36)
    prbs: int | None = Field(default=None, ge=1, le=10_000)
    downlink_share: TimeShare = 1  # of time: a node counts PRBs over one direction's slots only
    uplink_share: TimeShare = 1
    control: Grant = Grant()

    @model_validator(mode="after")
    def _can_be_named(self) -> Self:
        if self.control.handover and self.nci is None:
            raise FieldError("nci", "a handover names its cell by this, the NR cell identity")
        return self


class Config(Section):
    """The whole file. With no `cells`, each node that reports is a cell, and nothing is granted."""

    version: Literal[1] = 1
    scenario: str | None = None
    period_ms: int = Field(default=100, ge=10, le=60_000)
    stale_ms: int | None = Field(default=None, le=3_600_000)
    slices: dict[Name, Slice] = Field(default_factory=dict, max_length=MOST_SLICES)
    ues: dict[Name, Ue] = Field(default_factory=dict, max_length=MOST_UES)
    other_ues: list[Name] = Field(default_factory=list)  # the slices of UEs that are not in `ues`
    cells: dict[Name, Cell] = Field(default_factory=dict, max_length=MOST_NODES)

    @property
    def period_s(self) -> float:
        """How often nodes report."""
        return self.period_ms / 1000

    @property
    def stale_s(self) -> float:
        """How old a node's last report may be."""
        return (self.stale_ms or max(STALE_PERIODS * self.period_ms, LEAST_STALE_MS)) / 1000

    @property
    def has_ues_in_several_slices(self) -> bool:
        """Whether two slices may rightly report the same UEs."""
        return len(self.other_ues) > 1 or any(len(ue.slices) > 1 for ue in self.ues.values())

    def baseline(self, cell: str) -> dict[str, Quota]:
        """Return the quotas that a cell goes back to, if they are granted."""
        declared = self.cells[cell].control.quota if cell in self.cells else {}
        return {name: declared[name].value for name in self.slices if declared}

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if self.stale_ms is not None and self.stale_ms < 2 * self.period_ms:
            raise FieldError("stale_ms", "must be at least twice period_ms")
        named: dict[str, Iterable[str]] = {f"ues.{n}.slices": u.slices for n, u in self.ues.items()}
        named["other_ues"] = self.other_ues
        for name, cell in self.cells.items():
            named[f"cells.{name}.control.quota"] = cell.control.quota
        for key, names in named.items():
            for name in (name for name in names if name not in self.slices):
                raise FieldError(key, f"unknown slice '{name}'. {suggest(name, self.slices)}")
        for name, cell in self.cells.items():
            for lacking in self.slices.keys() - cell.control.quota if cell.control.quota else ():
                raise FieldError(f"cells.{name}.control.quota", f"'{lacking}' needs a baseline too")
        _distinct("cells", "node", [cell.node for cell in self.cells.values()])
        _distinct("ues", "id", [(u.station, u.f1ap_id, u.amf_id) for u in self.ues.values()])
        if any(cell.control.quota for cell in self.cells.values()):
            _distinct(
                "slices", "plmn, sst and sd", [(s.plmn, s.nssai) for s in self.slices.values()]
            )
        return self


def _distinct(section: str, what: str, values: list[object]) -> None:
    for value, count in Counter(values).most_common(1):
        if count > 1:
            first, second = [n + 1 for n, other in enumerate(values) if other == value][:2]
            raise FieldError(section, f"entries {first} and {second} have the same {what}")


def load_config(source: str | Path | dict[str, Any] | Config | None) -> Config:
    """Read a file, or check its values. A scenario file that it names counts from its folder."""
    if source is None or isinstance(source, Config):
        return source or Config()
    if isinstance(source, dict):
        return validated(Config, source, "the E2 configuration")
    path = Path(source)
    values = document.read(path)
    if not isinstance(values, dict):
        raise InputError(f"{path}: expected a YAML mapping, as `ranloom e2 config testbed` prints")
    config = validated(Config, values, str(path))
    if config.scenario and (beside := path.parent / config.scenario).is_file():
        return config.model_copy(update={"scenario": str(beside)})
    return config
