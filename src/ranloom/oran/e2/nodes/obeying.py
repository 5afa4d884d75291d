"""Carries out RC's controls on a `Ran`."""

from ranloom.network.control import Control
from ranloom.network.ran import Ran
from ranloom.network.report import Report
from ranloom.oran.e2 import rc
from ranloom.oran.e2.e2ap import Cause
from ranloom.oran.e2.ids import UeId
from ranloom.oran.e2.nodes.announcing import nci_of
from ranloom.oran.e2.nodes.meter import Meter
from ranloom.oran.identities import NO_SD, plmns

NOT_SUPPORTED: Cause = ("ricRequest", "action-not-supported")
INVALID: Cause = ("ricRequest", "control-message-invalid")
FAILED: Cause = ("ricRequest", "control-failed-to-execute")
UNKNOWN_UE: Cause = ("misc", "unspecified")  # all that OCUDU says


class Refusal(Exception):
    """A request that is well formed, but is not carried out."""

    def __init__(self, cause: Cause, why: str) -> None:
        super().__init__(why)
        self.cause = cause


class Station:
    """What the nodes of one gNB share. A UE's F1AP id is its row in the layout."""

    def __init__(self, ran: Ran, gnb_id: int) -> None:
        self.ran, self.gnb_id, self.meter = ran, gnb_id, Meter(ran)
        self.plmn = plmns(ran.layout)[0]
        self.last: Report | None = None

    def obey(self, cell: int, command: rc.Command) -> None:
        """Carry out a control that came to a cell's node, or raise."""
        ue, action = rc.read_header(command.header)
        if action == rc.ACTIONS["quota"]:
            control = self._quota(cell, ue, command.message)
        elif action == rc.ACTIONS["handover"]:
            control = self._handover(cell, ue, command.message)
        else:
            raise Refusal(NOT_SUPPORTED, f"style {action[0]}, action {action[1]} is not offered")
        for outcome in self.ran.apply(control):
            if outcome.status == "refused":
                raise Refusal(FAILED, outcome.why)

    def _live_row(self, cell: int, ue: UeId, kind: str) -> int:
        if self.meter.strict and ue.wire[0] != kind:
            raise Refusal(UNKNOWN_UE, f"this control must name its UE by a {kind}")
        if not self.last or ue.f1ap_id is None or ue.f1ap_id not in self.meter.ues(self.last, cell):
            raise Refusal(UNKNOWN_UE, f"no UE in this cell has the F1AP id {ue.f1ap_id}")
        return ue.f1ap_id

    def _quota(self, cell: int, ue: UeId, message: bytes) -> Control:
        if self.meter.strict:
            self._live_row(cell, ue, "gNB-DU-UEID")
        layout, quotas = self.ran.layout, {}
        for plmn, (sst, sd), quota in rc.read_shares(message):
            ids = {(plmn, sst, sd), (plmn, sst, NO_SD if sd is None else sd)}
            names = [s.id for s in layout.slices if (s.plmn, s.sst, s.sd) in ids]
            if not names:
                raise Refusal(INVALID, f"no slice has PLMN {plmn}, SST {sst} and SD {sd}")
            quotas[layout.cells[cell].id, names[0]] = quota
        return Control(quota=quotas)

    def _handover(self, cell: int, ue: UeId, message: bytes) -> Control:
        layout, row = self.ran.layout, self._live_row(cell, ue, "gNB-UEID")
        plmn, nci = rc.read_target(message)
        target = nci - nci_of(self.gnb_id, 0)
        if plmn != self.plmn or not 0 <= target < len(layout.cells):
            raise Refusal(INVALID, f"no cell has PLMN {plmn} and the identity {nci:#x}")
        return Control(handover={layout.ues[row]: layout.cells[target].id})
