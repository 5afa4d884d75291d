"""E2SM-RC: slice quotas (style 2, action 6) and handovers (style 3, action 1)."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ranloom.network.control import Quota
from ranloom.oran.e2 import e2sm
from ranloom.oran.e2.e2ap import Malformed
from ranloom.oran.e2.ids import Nssai, UeId, bits, number_of, plmn_bytes, plmn_text
from ranloom.oran.identities import NO_SD

OID = "1.3.6.1.4.1.53148.1.1.2.3"
ACTIONS = {"quota": (2, 6), "handover": (3, 1)}

# The RAN parameters of a quota, as E2SM-RC numbers them in 8.4.3.6, and of a handover.
RATIOS, GROUP, POLICY, MEMBERS, MEMBER, PLMN, NSSAI, SST, SD = 1, 2, 3, 5, 6, 7, 8, 9, 10
LEAST, MOST, DEDICATED = 11, 12, 13
TARGET, TARGET_CHOICE, NR_CELL, NR_CGI = 1, 2, 3, 4

Parameter = dict[str, Any]


class Share(NamedTuple):
    """One slice's quota."""

    plmn: str
    nssai: Nssai
    quota: Quota


class Command(NamedTuple):
    """A control request's two payloads."""

    header: bytes
    message: bytes


def is_rc(oid: str) -> bool:
    """Say whether an OID names RC, in any version."""
    return oid.startswith("1.3.6.1.4.1.53148.1.") and oid.endswith(".2.3")


def read_actions(definition: bytes) -> dict[tuple[int, int], str]:
    """Return the names of the control actions that a RAN function announces, by style and id."""
    control = e2sm.decode(e2sm.RC_FUNCTION, definition).get("ranFunctionDefinition-Control", {})
    return {
        (style["ric-ControlStyle-Type"], act["ric-ControlAction-ID"]): act["ric-ControlAction-Name"]
        for style in control.get("ric-ControlStyle-List", ())
        for act in style.get("ric-ControlAction-List", ())
    }


def _parameter(number: int, kind: str, content: dict[str, Any]) -> Parameter:
    return {"ranParameter-ID": number, "ranParameter-valueType": (f"ranP-Choice-{kind}", content)}


def _element(number: int, value: int | bytes) -> Parameter:
    kind = "valueOctS" if isinstance(value, bytes) else "valueInt"
    return _parameter(number, "ElementFalse", {"ranParameter-value": (kind, value)})


def _structure(number: int, *members: Parameter) -> Parameter:
    content = {"sequence-of-ranParameters": list(members)}
    return _parameter(number, "Structure", {"ranParameter-Structure": content})


def _list(number: int, items: Iterable[Parameter]) -> Parameter:
    rows = [{"sequence-of-ranParameters": [item]} for item in items]
    return _parameter(number, "List", {"ranParameter-List": {"list-of-ranParameter": rows}})


def _command(knob: str, ue: UeId, parameter: Parameter) -> Command:
    style, action = ACTIONS[knob]
    header = {"ueID": ue.wire, "ric-Style-Type": style, "ric-ControlAction-ID": action}
    headers = {"ric-controlHeader-formats": ("controlHeader-Format1", header)}
    messages = {
        "ric-controlMessage-formats": ("controlMessage-Format1", {"ranP-List": [parameter]})
    }
    return Command(e2sm.encode(e2sm.CONTROL_HEADER, headers), e2sm.encode(e2sm.CONTROL, messages))


def quota_command(ue: UeId, shares: Iterable[Share]) -> Command:
    """Set the quotas of the cell that a UE is in. They must be whole percentages."""
    groups = []
    for plmn, (sst, sd), quota in shares:
        nssai = [_element(SST, bytes([sst]))]
        nssai += [] if sd is None else [_element(SD, sd.to_bytes(3))]
        member = _structure(MEMBER, _element(PLMN, plmn_bytes(plmn)), _structure(NSSAI, *nssai))
        ratios = map(_element, (LEAST, MOST, DEDICATED), map(int, quota))
        groups.append(_structure(GROUP, _structure(POLICY, _list(MEMBERS, [member])), *ratios))
    return _command("quota", ue, _list(RATIOS, groups))


def handover_command(ue: UeId, plmn: str, nr_cell_id: int) -> Command:
    """Hand a UE over to a cell."""
    cgi = {"pLMNIdentity": plmn_bytes(plmn), "nRCellIdentity": bits(nr_cell_id, 36)}
    cell = _structure(NR_CELL, _element(NR_CGI, e2sm.encode("NR-CGI", cgi)))
    return _command("handover", ue, _structure(TARGET, _structure(TARGET_CHOICE, cell)))


def read_header(header: bytes) -> tuple[UeId, tuple[int, int]]:
    """Return a control's UE, and its style and action."""
    content = e2sm.chosen(e2sm.decode(e2sm.CONTROL_HEADER, header), "the control's header")[1]
    return UeId.of(content["ueID"]), (content["ric-Style-Type"], content["ric-ControlAction-ID"])


def _walk(parameters: Iterable[Parameter]) -> Iterator[tuple[int, Any]]:
    """Yield each parameter's id and value, parents first. A parent's value is None."""
    for parameter in parameters:
        content = parameter["ranParameter-valueType"][1] or {}
        yield parameter["ranParameter-ID"], content.get("ranParameter-value", (None, None))[1]
        rows = content.get("ranParameter-List", {}).get("list-of-ranParameter", [])
        for row in [*rows, content.get("ranParameter-Structure", {})]:
            yield from _walk(row.get("sequence-of-ranParameters", ()))


def _parameters(message: bytes) -> Iterator[tuple[int, Any]]:
    return _walk(e2sm.chosen(e2sm.decode(e2sm.CONTROL, message), "the control")[1]["ranP-List"])


def read_shares(message: bytes) -> list[Share]:
    """Read a quota control. As for OCUDU, every group and member must be there in full."""
    groups: list[tuple[dict[int, Any], list[dict[int, Any]]]] = []
    for number, value in _parameters(message):
        if number == GROUP:
            groups.append(({}, []))
        elif number == MEMBER and groups:
            groups[-1][1].append({})
        elif number in (LEAST, MOST, DEDICATED) and groups:
            groups[-1][0][number] = value
        elif number in (PLMN, SST, SD) and groups and groups[-1][1]:
            groups[-1][1][-1][number] = value
        elif number not in (RATIOS, POLICY, MEMBERS, NSSAI):
            raise Malformed(f"parameter {number} is outside a ratio group (2) or a member (6)")
    if not groups or not all(members for _, members in groups):
        raise Malformed("a quota needs a ratio group (2), and each group a member (6)")
    return [_share(ratios, member) for ratios, members in groups for member in members]


def _share(ratios: dict[int, Any], member: dict[int, Any]) -> Share:
    percents: list[Any] = [ratios.get(number) for number in (LEAST, MOST, DEDICATED)]
    if not all(type(percent) is int and 0 <= percent <= 100 for percent in percents):
        raise Malformed("parameters 11, 12 and 13 must be whole numbers from 0 to 100")
    member.setdefault(SD, NO_SD.to_bytes(3))
    for number, size in ((PLMN, 3), (SST, 1), (SD, 3)):
        if not isinstance(member.get(number), bytes) or len(member[number]) != size:
            raise Malformed(f"parameter {number} must be an octet string of length {size}")
    sd = int.from_bytes(member[SD])
    nssai = Nssai(member[SST][0], None if sd == NO_SD else sd)
    return Share(plmn_text(member[PLMN]), nssai, Quota(*percents))


def read_target(message: bytes) -> tuple[str, int]:
    """Return the PLMN and the NR cell identity that a handover goes to."""
    cgi = dict(_parameters(message)).get(NR_CGI)
    if not isinstance(cgi, bytes):
        raise Malformed("a handover needs parameter 4, the NR CGI, as an octet string")
    cell = e2sm.decode("NR-CGI", cgi)
    return plmn_text(cell["pLMNIdentity"]), number_of(cell["nRCellIdentity"])
