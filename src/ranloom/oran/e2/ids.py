"""How E2 names networks, nodes, cells, slices and UEs."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ranloom.oran.e2.e2ap import Malformed


def plmn_bytes(plmn: str) -> bytes:
    """Return MCC and MNC, given as five or six digits, in the three bytes of TS 38.413."""
    mcc, mnc = plmn[:3], plmn[3:].ljust(3, "f")
    return bytes.fromhex(mcc[1] + mcc[0] + mnc[2] + mcc[2] + mnc[1] + mnc[0])


def plmn_text(data: bytes) -> str:
    """Return the digits of `plmn_bytes`."""
    digits = data.hex()
    return "".join(digits[n] for n in (1, 0, 3, 5, 4, 2)).removesuffix("f")


def bits(number: int, count: int) -> tuple[bytes, int]:
    """Return a number as asn1tools holds a bit string."""
    return (number << -count % 8).to_bytes((count + 7) // 8), count


def number_of(bit_string: tuple[bytes, int]) -> int:
    """Return the number in such a bit string."""
    return int.from_bytes(bit_string[0]) >> -bit_string[1] % 8


class Nssai(NamedTuple):
    """A slice as the network knows it."""

    sst: int
    sd: int | None = None

    @property
    def octets(self) -> bytes:
        """The value of a test on S-NSSAI."""
        return bytes([self.sst]) + (b"" if self.sd is None else self.sd.to_bytes(3))


class NodeId(NamedTuple):
    """A node: the base station, as in gnb-00101-411, and the unit within it, as in du-0."""

    station: str
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.station}-{self.unit}" if self.unit else self.station

    @classmethod
    def of(cls, global_id: tuple[str, Any]) -> "NodeId":
        """Read E2AP's GlobalE2node-ID."""
        kind, fields = global_id
        try:
            plmn, (_, (number, _)) = list(next(iter(fields.values())).values())[:2]
        except (AttributeError, TypeError, ValueError):
            raise Malformed("the node's id is of a kind that E2AP v3 does not define") from None
        units = {"CU-UP-ID": "cuup", "DU-ID": "du"}
        unit = [f"{u}-{fields[key]}" for end, u in units.items() for key in fields if end in key]
        return cls(f"{kind.lower()}-{plmn_text(plmn)}-{number}", "-".join(unit))


@dataclass(frozen=True)
class UeId:
    """A UE as a node reports it. `text` tells UEs apart within a base station."""

    text: str
    wire: Any = field(compare=False)
    f1ap_id: int | None = field(default=None, compare=False)
    amf_id: int | None = field(default=None, compare=False)

    @classmethod
    def of(cls, wire: tuple[str | None, Any]) -> "UeId":
        """Read E2SM's UEID."""
        kind, fields = wire
        parts = [part for part in (fields or {}).values() if isinstance(part, dict)]
        if kind is None or any((None, None) in part.values() for part in parts):
            raise Malformed("a UE's id is of a kind that ranloom does not read")
        f1ap_id = fields.get("gNB-CU-UE-F1AP-ID-List", [fields])[0].get("gNB-CU-UE-F1AP-ID")
        amf_id = fields.get("amf-UE-NGAP-ID")
        if amf_id is not None:
            # An AMF's ids are its own, so the GUAMI is part of the name.
            plmn, *amf = fields["guami"].values()
            guami = "-".join([plmn_text(plmn), *(str(number_of(part)) for part in amf)])
            return cls(f"amf_id {amf_id} of AMF {guami}", wire, f1ap_id, amf_id)
        if f1ap_id is not None:
            return cls(f"f1ap_id {f1ap_id}", wire, f1ap_id)
        name, number = next(iter(fields.items()))
        return cls(f"{name} {number}", wire)

    @classmethod
    def at_du(cls, f1ap_id: int) -> "UeId":
        """Return the id by which a DU knows a UE."""
        return cls.of(("gNB-DU-UEID", {"gNB-CU-UE-F1AP-ID": f1ap_id}))

    @classmethod
    def at_cu(cls, amf_id: int, f1ap_id: int | None, plmn: str) -> "UeId":
        """Return the id by which a CU knows a UE, with the AMF's own numbers left at zero."""
        amf = {"aMFRegionID": bits(0, 8), "aMFSetID": bits(0, 10), "aMFPointer": bits(0, 6)}
        fields = {"amf-UE-NGAP-ID": amf_id, "guami": {"pLMNIdentity": plmn_bytes(plmn), **amf}}
        if f1ap_id is not None:
            fields["gNB-CU-UE-F1AP-ID-List"] = [{"gNB-CU-UE-F1AP-ID": f1ap_id}]
        return cls.of(("gNB-UEID", fields))
