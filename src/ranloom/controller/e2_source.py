"""E2 nodes as the network of a service."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from ranloom.controller.sources import Source
from ranloom.network.control import Outcome
from ranloom.network.extras import require_extra
from ranloom.network.ran import Ran
from ranloom.network.scenario import Scenario, load_scenario

if TYPE_CHECKING:
    from ranloom.oran.e2.ran import E2

log = logging.getLogger(__name__)


class E2Source(Source):
    """Whatever nodes connect."""

    kind = "e2"

    def __init__(self, ran: "E2", name: str, scenario: Scenario | None) -> None:
        self._ran, self.name, self.scenario, self.shadow = ran, name, scenario, ran.shadow

    def open(self, stop: Event) -> Ran | None:
        return self._ran if self._ran.wait(stop=stop) else None

    def about(self) -> dict[str, Any]:
        return self._ran.about()

    def objection(self, cell: str, knob: str) -> str:
        return self._ran.objection(cell, knob)

    def take_unasked(self) -> list[Outcome]:
        return self._ran.take_unasked()

    def release(self) -> None:
        self._ran.release()


@contextmanager
def e2_source(address: str, config: Path | None = None) -> Iterator[E2Source]:
    """Listen for nodes. On the way out, every changed setting goes back to its baseline."""
    require_extra("oran", "E2")
    from ranloom.oran.e2.config import load_config
    from ranloom.oran.e2.ran import E2

    settings = load_config(config)
    scenario = load_scenario(settings.scenario, profile="e2") if settings.scenario else None
    with E2(address, settings) as ran:
        granted = ran.about()["granted"]
        control = "; ".join(f"{' and '.join(knobs)} in {cell}" for cell, knobs in granted.items())
        log.info("Waiting for E2 nodes on %s. Granted: %s.", ran.address, control or "nothing")
        yield E2Source(
            ran, f"e2-{config.stem}" if config and config.stem != "e2" else "e2", scenario
        )
