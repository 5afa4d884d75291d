"""One action of a subscription at a node: what it asks for, in any of KPM's five styles."""

import time
from collections.abc import Iterable
from typing import Any

from ranloom.network.merging import Window
from ranloom.network.report import Report
from ranloom.oran.e2 import e2sm
from ranloom.oran.e2.e2ap import Malformed
from ranloom.oran.e2.ids import Nssai, UeId
from ranloom.oran.e2.kpm import NO_LABEL, NTP_EPOCH_S, TWIN_VENDOR
from ranloom.oran.e2.nodes.meter import NO_VALUE, Item, Meter
from ranloom.oran.identities import NO_SD

STEP_MS = 100
MOST_RECORDS = 600  # in one indication
MOST_COLUMNS = 256


def steps_of(period_ms: int) -> int:
    """Return a period in the node's steps."""
    if period_ms % STEP_MS:
        raise Malformed(f"a period of {period_ms} ms is not a multiple of {STEP_MS} ms")
    return period_ms // STEP_MS


class Action:
    """Gathers reports, and gives an indication in each period. Raises `Malformed` if it cannot."""

    def __init__(self, definition: bytes, period_ms: int, meter: Meter, cell: int) -> None:
        value, self._version = e2sm.decode_versioned(e2sm.ACTION, definition)
        self.style, content = e2sm.chosen(value, "the action")
        if not e2sm.reencoded(e2sm.ACTION, value, self._version):  # indications repeat parts of it
            raise Malformed("the action holds an extension that this node does not know")
        if value["ric-Style-Type"] != self.style:
            raise Malformed(f"style {value['ric-Style-Type']} does not take format {self.style}")
        self._meter, self._cell = meter, cell
        wanted = content.get("subscriptionInfo") or content.get("subscriptInfo") or content
        self._listed = wanted.get("measInfoList") or wanted["measCondList"]
        self._grain_ms = wanted["granulPeriod"]
        self._grain_steps = steps_of(self._grain_ms)
        self._records, rest = divmod(steps_of(period_ms), self._grain_steps)
        if rest or self._records > MOST_RECORDS:
            raise Malformed(f"a period must be 1 to {MOST_RECORDS} whole granularity periods")
        if sum(len(item.get("labelInfoList", [0])) for item in self._listed) > MOST_COLUMNS:
            raise Malformed(f"an action takes at most {MOST_COLUMNS} measurements")
        self._columns = [column for item in self._listed for column in self._columns_of(item)]
        tests = [("testCondInfo", c["testCondInfo"]) for c in content.get("matchingUeCondList", ())]
        self._slices = self._slices_of(tests)
        named = [content] if self.style == 2 else content.get("matchingUEidList", ())
        self._named = [UeId.of(item["ueID"]) for item in named]
        self._window, self._steps, self._grains = Window(), 0, list[Report]()

    def _columns_of(self, item: dict[str, Any]) -> list[tuple[str, list[int] | None]]:
        """Return a measurement's name once for each label, with the slices that it covers."""
        kind, name = item["measType"]
        name = name.decode("latin-1") if kind == "measName" else f"number {name}"
        if name not in (self._meter.of_cell if self.style == 1 else self._meter.of_ue):
            raise Malformed(f"{name} is not offered in style {self.style}")
        if self.style == 3:
            matches = item["matchingCond"]
            conditions = [m if self._version == 2 else m["matchingCondChoice"] for m in matches]
            return [(name, self._slices_of(conditions))]
        labels = [self._slices_of([("measLabel", i["measLabel"])]) for i in item["labelInfoList"]]
        by_slice = self.style == 1 and name in self._meter.of_slice
        if any(slices is not None and (len(slices) > 1 or not by_slice) for slices in labels):
            raise Malformed(f"{name} is not offered for that slice label in style {self.style}")
        return [(name, slices) for slices in labels]

    def _slices_of(self, conditions: Iterable[tuple[str, Any]]) -> list[int] | None:
        """Return the slices that labels and tests pick, or None for all. Other tests hold."""
        picked = []
        for kind, condition in conditions:
            if kind == "measLabel" and condition != NO_LABEL:
                if self._meter.strict or list(condition) != ["sliceID"]:
                    raise Malformed(f"the label {', '.join(condition)} is not offered")
                picked.append(b"".join(condition["sliceID"].values()))
            elif kind == "testCondInfo" and condition["testType"][0] == "sNSSAI":
                value = condition.get("testValue", (None, None))[1]
                if condition.get("testExpr") == "equal" and not self._meter.strict:
                    picked.append(bytes([value % 256]) if isinstance(value, int) else value)
        rows = {row for value in picked for row in self._meter.slices(_nssai(value))}
        return sorted(rows) if picked else None

    def add(self, report: Report) -> tuple[bytes, bytes] | None:
        """Take a step's report. Return an indication's header and message, when one is due."""
        self._window.add(report)
        self._steps += 1
        if self._steps % self._grain_steps == 0:
            self._grains.append(self._window.take())
        if len(self._grains) < self._records:
            return None
        formats, self._grains = self._formats(), []
        if formats is None:
            return None
        began_s = time.time() - self._records * self._grain_ms / 1000
        ntp = (round((began_s + NTP_EPOCH_S) * 2**32) % 2**64).to_bytes(8)
        header = "indicationHeader-Format1", {"colletStartTime": ntp, "vendorName": TWIN_VENDOR}
        return (
            e2sm.encode(e2sm.INDICATION_HEADER, {"indicationHeader-formats": header}),
            e2sm.encode(e2sm.INDICATION, {"indicationMessage-formats": formats}, self._version),
        )

    def _formats(self) -> tuple[str, Any] | None:
        """Return the message's content. With no UE to report on, there is none."""
        if self.style == 1:
            return "indicationMessage-Format1", self._measured(None)
        if self.style == 3:
            return self._by_condition()
        rows = self._meter.ues(self._grains[-1], self._cell, self._slices)
        if self.style == 4:
            ues = [(UeId.at_du(row), row) for row in rows]
        else:
            ues = [(ue, ue.f1ap_id) for ue in self._named if ue.f1ap_id in rows]
        if not ues:
            return None
        if self.style == 2:
            return "indicationMessage-Format1", self._measured(ues[0][1])
        reports = [{"ueID": ue.wire, "measReport": self._measured(row)} for ue, row in ues]
        return "indicationMessage-Format3", {"ueMeasReportList": reports}

    def _measured(self, ue: int | None) -> dict[str, Any]:
        records = [
            {"measRecord": [self._item(report, *column, ue) for column in self._columns]}
            for report in self._grains
        ]
        return {"measData": records, "measInfoList": self._listed, "granulPeriod": self._grain_ms}

    def _item(self, report: Report, name: str, slices: list[int] | None, ue: int | None) -> Item:
        meter, cell = self._meter, self._cell
        if ue is not None:
            return meter.item(report, name, cell, "ue", ue)
        if slices is None:
            return meter.item(report, name, cell, "cell", cell)
        if not slices:
            return NO_VALUE
        return meter.item(
            report, name, cell, "cell_slice", cell * len(meter.layout.slices) + slices[0]
        )

    def _by_condition(self) -> tuple[str, Any] | None:
        rows = [self._meter.ues(self._grains[-1], self._cell, s) for _, s in self._columns]
        pairs = [(c[0], ue) for c, ues in zip(self._columns, rows, strict=True) for ue in ues]
        if not pairs:
            return None
        records = [
            {"measRecord": [self._item(report, name, None, ue) for name, ue in pairs]}
            for report in self._grains
        ]
        listed = [
            item | {"matchingUEidList": [{"ueID": UeId.at_du(u).wire} for u in ues]}
            if ues
            else item
            for item, ues in zip(self._listed, rows, strict=True)
        ]
        content = {"measData": records, "measCondUEidList": listed, "granulPeriod": self._grain_ms}
        return "indicationMessage-Format2", content


def _nssai(octets: Any) -> Nssai:
    if not isinstance(octets, bytes) or len(octets) not in (1, 4):
        raise Malformed("an S-NSSAI is one octet for the SST, and may have three for the SD")
    sd = int.from_bytes(octets[1:]) if octets[1:] else NO_SD
    return Nssai(octets[0], None if sd == NO_SD else sd)
