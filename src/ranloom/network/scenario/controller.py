"""How the controller runs apps together, and where it may put them."""

from pydantic import Field

from ranloom.network.scenario.section import Milliseconds, Name, Section


class Host(Section):
    """A place that can run apps, and its link to the DU, where measurements arise."""

    cores: float = Field(default=4, gt=0, description="processing that apps may use")
    memory_mb: float = Field(default=8192, gt=0, description="memory that apps may use")
    link_mbps: float = Field(default=100, gt=0, description="the rate from the DU")
    delay_ms: Milliseconds = Field(default=5, description="the delay from the DU")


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
    cu: Host = Host(cores=1, memory_mb=1024, link_mbps=1000, delay_ms=1)
    du: Host = Host(cores=0.25, memory_mb=256, link_mbps=100_000, delay_ms=0)
