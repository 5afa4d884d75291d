"""Association by rule: each UE goes where it costs the whole network the fewest scarce PRBs."""

from ranloom.apps.association.coupling import READS, Coupling
from ranloom.apps.association.links import PERIOD_S
from ranloom.network.control import Control
from ranloom.network.report import Report
from ranloom.ric.app import App

# A move restarts link adaptation, so it must save this much, as a logarithm.
MARGIN = 0.18


class Association(App):
    """Weighs a unit's signal against its load, and against the UEs that its beam would disturb."""

    name = "association"
    period_s = PERIOD_S
    reads = READS
    writes = ("handover",)

    def start(self) -> None:
        self._links = Coupling(self.layout)

    def step(self, report: Report) -> Control:
        links = self._links
        links.update(report)
        link, saving = links.best_other()
        return links.move(link * (saving > MARGIN), saving * links.cost[:, 0])
