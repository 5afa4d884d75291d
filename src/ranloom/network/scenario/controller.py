"""How the controller runs apps together, and where it may put them."""

from typing import Annotated

from pydantic import Field

from ranloom.network.scenario.section import Milliseconds, Name, Section

Cores = Annotated[float, Field(gt=0, description="processing that apps may use")]
Memory = Annotated[float, Field(gt=0, description="memory that apps may use")]
Link = Annotated[float, Field(gt=0, description="the rate from the DU")]
Delay = Annotated[Milliseconds, Field(description="the delay from the DU")]


class Host(Section):
    """A place that can run apps, and its link to the DU, where measurements arise."""

    cores: Cores = 4
    memory_mb: Memory = 8192
    link_mbps: Link = 100
    delay_ms: Delay = 5


class CentralUnit(Host):
    """The CU as such a place."""

    cores: Cores = 1
    memory_mb: Memory = 1024
    link_mbps: Link = 1000
    delay_ms: Delay = 1


class DistributedUnit(Host):
    """The DU as such a place."""

    cores: Cores = 0.25
    memory_mb: Memory = 256
    link_mbps: Link = 100_000
    delay_ms: Delay = 0


class Controller(Section):
    """The guard, the arbiter, and the hosts among which `ranloom conflicts` places apps."""

    guard: bool = Field(default=True, description="whether the guard checks what apps do")
    apart: list[tuple[str, str]] = Field(
        default=[],
        max_length=1000,
        description="pairs of apps: the second leaves alone the cells that the first is changing",
    )
    spared: list[Name] = Field(default=[], description="cells whose settings no app may change")
    ric: Host = Host()
    cu: CentralUnit = CentralUnit()
    du: DistributedUnit = DistributedUnit()
