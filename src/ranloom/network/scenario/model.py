"""A whole scenario, and the checks that span its sections."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Annotated, Literal, Self

import yaml
from pydantic import Field, model_validator

from ranloom.network.errors import suggest
from ranloom.network.scenario.cells import MOST_CELLS, CellGroup, Transport
from ranloom.network.scenario.controller import Controller
from ranloom.network.scenario.planning import Planning
from ranloom.network.scenario.radio import Carrier, Radio
from ranloom.network.scenario.section import Duration, FieldError, Name, Section
from ranloom.network.scenario.traffic import (
    MOST_SLICES,
    MOST_UES,
    Event,
    Slice,
    Source,
    Traffic,
    UeGroup,
)

MOST_PATHS = 10_000_000
MOST_LEGS = 200_000
MOST_CARRIERS = 16
MOST_CONNECTIONS = 4
MOST_EVENTS = 1000


class Scenario(Section):
    """A network, its traffic, and how to run it."""

    version: Literal[1] = Field(default=1, description="of this file format")
    name: str = Field(default="scenario", max_length=200, description="by default the file's name")
    description: str = Field(default="", max_length=2000, description="shown in reports")
    seed: int = Field(default=0, ge=0, lt=2**63, description="fixes every random draw")
    duration_s: Duration = Field(default=10, description="the length of a run")
    apps: list[str] = Field(default=[], max_length=64, description="the apps of a run")
    profile: Literal["full", "e2"] = Field(
        default="full", description="e2 offers only what a gNB does"
    )
    carriers: dict[Name, Carrier] = Field(
        min_length=1, max_length=MOST_CARRIERS, description="by name"
    )
    cells: dict[Name, CellGroup] = Field(min_length=1, description="groups, by name")
    connections: list[Annotated[list[Name], Field(min_length=1)]] = Field(
        default=[],
        max_length=MOST_CONNECTIONS,
        description="the carriers of each of a UE's connections; by default one",
    )
    slices: dict[Name, Slice] = Field(min_length=1, max_length=MOST_SLICES, description="by name")
    ues: dict[Name, UeGroup] = Field(min_length=1, description="groups, by name")
    radio: Radio = Radio()
    transport: Transport = Transport()
    traffic: Traffic = Traffic()
    controller: Controller = Controller()
    planning: Planning = Planning()
    events: list[Event] = Field(default=[], max_length=MOST_EVENTS, description="timed events")

    @property
    def cell_ids(self) -> list[str]:
        """The ids of all cells, in order."""
        return [cell for name, group in self.cells.items() for cell in group.ids(name)]

    @property
    def has_full_buffers(self) -> bool:
        """Whether some flow always has data, so that it offers whatever it is given."""
        sources = (source for ues in self.ues.values() for *_, source in self.sources_of(ues))
        return any(source.model == "full_buffer" for source in sources)

    def sources_of(self, group: UeGroup) -> Iterator[tuple[str, bool, Source]]:
        """Yield the slice, whether it is uplink, and the source of each flow of a group's UE."""
        for name in dict.fromkeys(group.slices or self.slices):
            downlink = group.downlink.get(name, self.slices[name].downlink)
            uplink = group.uplink.get(name, self.slices[name].uplink)
            if downlink:
                yield name, False, downlink
            if uplink:
                yield name, True, uplink

    def to_yaml(self, defaults: bool = True) -> str:
        """Return the scenario as a file's text, with or without the values left at default."""
        values = {"version": self.version} | self.model_dump(
            mode="json", exclude_defaults=not defaults
        )
        return yaml.safe_dump(values, sort_keys=False, default_flow_style=None, width=100)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        self._check_size()
        self._check_names()
        self._check_relays()
        if sum(entry.quota.value.min_percent for entry in self.slices.values()) > 100 + 1e-9:
            raise FieldError("slices", "the minimum quotas add up to over 100%")
        for name, group in self.ues.items():
            if not any(self.sources_of(group)):
                raise FieldError(f"ues.{name}", "none of its slices has downlink or uplink traffic")
        wrapped = [g.hexagons for g in self.cells.values() if g.hexagons and g.hexagons.wrap_around]
        if len(set(wrapped)) > 1:
            raise FieldError("cells", "all grids with wrap_around must be the same")
        return self

    def _check_size(self) -> None:
        cells = sum(group.count for group in self.cells.values())
        ues = sum(group.count for group in self.ues.values())
        if cells > MOST_CELLS:
            raise FieldError("cells", f"{cells} cells; the limit is {MOST_CELLS}")
        if not 1 <= ues <= MOST_UES:
            raise FieldError("ues", f"{ues} UEs; a scenario has 1 to {MOST_UES}")
        if cells * ues > MOST_PATHS:
            raise FieldError("ues", f"cells × UEs is {cells * ues}; the limit is {MOST_PATHS}")
        flows = sum(g.count * len(g.slices or self.slices) for g in self.ues.values())
        if flows * max(len(self.connections), 1) > MOST_LEGS:
            raise FieldError("ues", f"UEs × their slices × connections is over {MOST_LEGS}")

    def _check_names(self) -> None:
        cell_ids = self.cell_ids
        ue_ids = [ue for name, group in self.ues.items() for ue in group.ids(name)]
        for field, ids in (("cells", cell_ids), ("ues", ue_ids)):
            twice, count = Counter(ids).most_common(1)[0]
            if count > 1:
                raise FieldError(field, f"two groups give the id '{twice}'")
        for name, cells in self.cells.items():
            _refer(f"cells.{name}.carrier", [cells.carrier], self.carriers)
            _refer(f"cells.{name}.donor", [cells.donor], cell_ids)
        for name, carrier in self.carriers.items():
            for part in carrier.parts:
                _refer(f"carriers.{name}.parts", part.slices, self.slices)
        for carriers in self.connections:
            _refer("connections", carriers, self.carriers)
        for name, ues in self.ues.items():
            _refer(f"ues.{name}.carriers", ues.carriers, self.carriers)
            _refer(f"ues.{name}.slices", ues.slices, self.slices)
            _refer(f"ues.{name}.downlink", ues.downlink, ues.slices or self.slices)
            _refer(f"ues.{name}.uplink", ues.uplink, ues.slices or self.slices)
        for number, event in enumerate(self.events):
            _refer(f"events.{number}.ues", [event.ues], self.ues)
            _refer(f"events.{number}.cell", [event.cell], cell_ids)
            _refer(f"events.{number}.slice", [event.slice], self.slices)

    def _check_relays(self) -> None:
        earlier: set[str] = set()
        for name, group in self.cells.items():
            if group.donor and group.donor not in earlier:
                raise FieldError(f"cells.{name}.donor", "a donor must be listed before its relays")
            earlier.update(group.ids(name))
        if self.has_full_buffers and any(group.donor for group in self.cells.values()):
            raise FieldError("slices", "relays forward packets, and full_buffer traffic has none")


def _refer(field: str, names: Collection[str | None], choices: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in choices:
            raise FieldError(field, f"unknown name '{name}'. {suggest(name, choices)}")
