"""E2SM-KPM as a RIC uses it: what a node offers, how to ask for it, and what its reports hold."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

from ranloom.oran.e2 import e2sm
from ranloom.oran.e2.e2ap import Malformed
from ranloom.oran.e2.ids import Nssai, UeId

OID = "1.3.6.1.4.1.53148.1.3.2.2"
INDICATION_FORMATS = {1: 1, 2: 1, 3: 2, 4: 3, 5: 3}  # by report style
NTP_EPOCH_S = 2_208_988_800  # from 1900 to 1970
TWIN_VENDOR = "ranloom"  # in the indications of our own nodes
NO_LABEL = {"noLabel": "true"}

# Values by metric, for each UE or, under None, for the node. One that the node lacks is NaN.
Values = dict[UeId | None, dict[str, float]]


class Offer(NamedTuple):
    """What a node's KPM function announces: metrics by report style, and their names by number."""

    version: int
    metrics: dict[int, tuple[str, ...]]
    numbered: dict[int, str]


def is_kpm(oid: str) -> bool:
    """Say whether an OID names KPM, in any version."""
    return oid.startswith("1.3.6.1.4.1.53148.1.") and oid.endswith(".2.2")


def read_offer(definition: bytes, oid: str) -> Offer:
    """Read a RAN function's definition."""
    styles = e2sm.decode(e2sm.KPM_FUNCTION, definition).get("ric-ReportStyle-List", ())
    metrics, numbered = {}, dict[int, str]()
    for style in styles:
        listed = style["measInfo-Action-List"]
        names = [item["measName"].decode("latin-1") for item in listed]
        metrics[style["ric-ReportStyle-Type"]] = tuple(dict.fromkeys(names))
        numbered |= {i["measID"]: n for i, n in zip(listed, names, strict=True) if "measID" in i}
    return Offer(2 if oid.endswith(".1.2.2.2") else 3, metrics, numbered)


def trigger(period_ms: int) -> bytes:
    """Ask for a report in each period."""
    formats = "eventDefinition-Format1", {"reportingPeriod": period_ms}
    return e2sm.encode(e2sm.TRIGGER, {"eventDefinition-formats": formats})


class Ask(NamedTuple):
    """One subscription's subject. Styles 2 and 5 name their UEs, and 3 and 4 a slice."""

    style: int
    names: tuple[str, ...]
    ues: tuple[UeId, ...] = ()
    nssai: Nssai | None = None

    def definition(self, period_ms: int, version: int = 3) -> bytes:
        """Return its action definition."""
        types = [("measName", name.encode("latin-1")) for name in self.names]
        listed = [{"measType": t, "labelInfoList": [{"measLabel": NO_LABEL}]} for t in types]
        wanted = {"measInfoList": listed, "granulPeriod": period_ms}
        content: dict[str, Any] = wanted
        if self.style == 2:
            content = {"ueID": self.ues[0].wire, "subscriptInfo": wanted}
        elif self.style == 3:
            test = "testCondInfo", self._test()
            match = test if version == 2 else {"matchingCondChoice": test}
            conditions = [{"measType": t, "matchingCond": [match]} for t in types]
            content = {"measCondList": conditions, "granulPeriod": period_ms}
        elif self.style == 4:
            tests = [{"testCondInfo": self._test()}]
            content = {"matchingUeCondList": tests, "subscriptionInfo": wanted}
        elif self.style == 5:
            ues = [{"ueID": ue.wire} for ue in self.ues]
            content = {"matchingUEidList": ues, "subscriptionInfo": wanted}
        formats = f"actionDefinition-Format{self.style}", content
        action = {"ric-Style-Type": self.style, "actionDefinition-formats": formats}
        return e2sm.encode(e2sm.ACTION, action, version if self.style == 3 else 3)

    def _test(self) -> dict[str, Any]:
        assert self.nssai is not None
        value = "valueOctS", self.nssai.octets
        return {"testType": ("sNSSAI", "true"), "testExpr": "equal", "testValue": value}

    def read(self, message: bytes, numbered: Mapping[int, str]) -> Values:
        """Return what an indication holds. Several records of one metric are averaged."""
        number, content = e2sm.chosen(e2sm.decode(e2sm.INDICATION, message), "the indication")
        if number != INDICATION_FORMATS[self.style]:
            raise Malformed(f"an indication of format {number} answers style {self.style}")
        if number == 1:
            return {self.ues[0] if self.ues else None: self._measured(content, numbered)}
        values: Values = {}
        if number == 3:
            repeats = Counter[UeId]()
            for report in content["ueMeasReportList"]:
                ue = UeId.of(report["ueID"])
                repeats[ue] += 1
                if repeats[ue] > 1:  # FlexRIC's emulator gives several UEs one id
                    ue = replace(ue, text=f"{ue.text} ({repeats[ue]})")
                values[ue] = self._measured(report["measReport"], numbered)
            return values
        # A record runs through the UEs of the first metric, then those of the next.
        columns = [
            (UeId.of(ue["ueID"]), name_of(item["measType"], numbered))
            for item in content["measCondUEidList"]
            for ue in item.get("matchingUEidList", ())
        ]
        if columns:
            for (ue, name), value in zip(columns, _means(content, len(columns)), strict=True):
                values.setdefault(ue, {})[name] = value
        return values

    def _measured(self, content: dict[str, Any], numbered: Mapping[int, str]) -> dict[str, float]:
        listed = content.get("measInfoList")
        names = [name_of(item["measType"], numbered) for item in listed] if listed else self.names
        return dict(zip(names, _means(content, len(names)), strict=True))


def name_of(metric: tuple[str | None, Any], numbered: Mapping[int, str]) -> str:
    """Return the name of a measurement, which may be given by its number."""
    kind, name = metric
    return str(name.decode("latin-1")) if kind == "measName" else numbered.get(name, f"#{name}")


def _means(content: dict[str, Any], count: int) -> Sequence[float]:
    records = []
    for item in content["measData"]:
        record = item["measRecord"]
        if len(record) != count:
            raise Malformed(f"a record has {len(record)} values for {count} metrics")
        # Beyond this a sum of values could overflow.
        records.append([v if v is not None and abs(v) < 1e30 else math.nan for _, v in record])
    if len(records) == 1:
        return records[0]
    known = [[v for v in column if not math.isnan(v)] for column in zip(*records, strict=True)]
    return [fmean(column) if column else math.nan for column in known]


def read_vendor(header: bytes) -> str:
    """Return the vendor that an indication's header names, if any."""
    content = e2sm.chosen(e2sm.decode(e2sm.INDICATION_HEADER, header), "the header")[1]
    return str(content.get("vendorName", ""))
