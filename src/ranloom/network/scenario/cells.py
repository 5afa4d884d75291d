"""The sections on sites, antennas, energy and the transport network."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ranloom.network.scenario.section import (
    FieldError,
    Length,
    Milliseconds,
    Name,
    Point,
    Section,
)

MOST_CELLS = 2000
MOST_BEAMS = 256

Azimuth = Annotated[float, Field(ge=-360, le=360)]


class Hexagons(Section):
    """Sites on a hexagonal grid around the origin, filled ring by ring."""

    sites: int = Field(ge=1, le=MOST_CELLS, description="1, 7, 19, 37 ... make whole rings")
    spacing_m: Length = Field(description="distance between sites")
    wrap_around: bool = Field(
        default=False, description="tile the plane with the grid; needs whole rings"
    )

    @property
    def rings(self) -> int:
        """Rings around the middle site, a partly filled one included."""
        return next(n for n in range(self.sites) if 3 * n * (n + 1) + 1 >= self.sites)

    @model_validator(mode="after")
    def _whole_rings(self) -> Self:
        if self.wrap_around and self.sites != 3 * self.rings * (self.rings + 1) + 1:
            raise FieldError("wrap_around", "needs whole rings: 1, 7, 19, 37, 61 ... sites")
        return self


class Antenna(Section):
    """A cell's antenna. With azimuths it is the sector element of TR 38.901, else isotropic."""

    gain_dbi: float | None = Field(
        default=None, ge=-30, le=40, description="of one element; by default 8 for a sector, else 0"
    )
    beamwidth_deg: float = Field(default=65, ge=5, le=360, description="of a sector's element")
    column: int = Field(default=1, ge=1, le=64, description="elements in a fixed vertical column")
    tilt_deg: float = Field(
        default=0, ge=-90, le=90, description="electrical downtilt of that column"
    )
    beams: tuple[Annotated[int, Field(ge=1)], Annotated[int, Field(ge=1)]] = Field(
        default=(1, 1), description="columns and rows of a steerable array, with a DFT codebook"
    )

    @model_validator(mode="after")
    def _codebook_fits(self) -> Self:
        if self.beams[0] * self.beams[1] > MOST_BEAMS:
            raise FieldError("beams", f"an array has at most {MOST_BEAMS} elements")
        return self


class Energy(Section):
    """The EARTH model: idle_w + slope × radiated power, or sleep_w. Defaults: one macro chain."""

    idle_w: float = Field(default=130, ge=0, le=1e6, description="awake with no load")
    slope: float = Field(default=4.7, ge=0, le=1e4, description="watts drawn for a watt radiated")
    sleep_w: float = Field(default=75, ge=0, le=1e6, description="asleep")
    wake_ms: Milliseconds = Field(default=50, description="at idle power, before it serves again")


class CellGroup(Section):
    """Like cells: one at each site, or one for each azimuth at each site."""

    carrier: Name = Field(description="a key of `carriers`")
    sites: list[Point] = Field(
        default=[], max_length=MOST_CELLS, description="positions [x_m, y_m]"
    )
    hexagons: Hexagons | None = Field(default=None, description="a grid, in place of `sites`")
    azimuths_deg: list[Azimuth] = Field(
        default=[], max_length=12, description="sectors, anticlockwise from east"
    )
    propagation: Literal["uma", "umi", "inh", "rma"] = Field(
        default="uma", description="TR 38.901 model"
    )
    height_m: float = Field(default=25, ge=1.5, le=500, description="of the antenna")
    power_dbm: float = Field(default=43, ge=-40, le=80, description="highest transmit power")
    antenna: Antenna = Antenna()
    energy: Energy = Energy()
    may_sleep: bool = Field(default=True, description="false for cells that provide coverage")
    donor: Name | None = Field(default=None, description="makes them IAB relays of this cell")

    @property
    def site_count(self) -> int:
        """How many sites it has."""
        return self.hexagons.sites if self.hexagons else len(self.sites)

    @property
    def count(self) -> int:
        """How many cells it has."""
        return self.site_count * max(len(self.azimuths_deg), 1)

    def ids(self, name: str) -> list[str]:
        """Return its cells' ids: `name`, numbered by site and lettered by sector if need be."""
        sites = [f"-{n + 1}" for n in range(self.site_count)] if self.site_count > 1 else [""]
        sectors = "abcdefghijkl"[: len(self.azimuths_deg)] if len(self.azimuths_deg) > 1 else [""]
        return [name + (site or "-" * len(sector)) + sector for site in sites for sector in sectors]

    @model_validator(mode="after")
    def _placed_once(self) -> Self:
        if bool(self.sites) == bool(self.hexagons):
            raise FieldError("sites", "give either sites or hexagons")
        return self


class Hop(Section):
    """A first-in, first-out stage between the core and a cell."""

    delay_ms: Milliseconds = Field(default=0, description="fixed delay")
    capacity_mbps: float | None = Field(default=None, ge=1e-3, description="for a link")
    packets_per_s: float | None = Field(default=None, ge=1, description="for a processor")


class Transport(Section):
    """One CU, midhaul and DU that all cells share, and a fronthaul link for each cell."""

    cu: Hop = Hop()
    midhaul: Hop = Hop()
    du: Hop = Hop()
    fronthaul: Hop = Hop()
