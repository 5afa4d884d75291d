"""Messages that other stacks made."""

import json
from copy import deepcopy

import asn1tools
import pytest
from typer.testing import CliRunner

from ranloom.cli.main import app
from ranloom.network.control import Quota
from ranloom.network.errors import InputError
from ranloom.oran.e2 import e2ap, e2sm, kpm, rc
from ranloom.oran.e2.e2ap import Ie, Malformed
from ranloom.oran.e2.explaining import decode_e2
from ranloom.oran.e2.ids import Nssai, UeId, plmn_bytes, plmn_text
from ranloom.oran.e2.summaries import collection_time
from tests.oran.e2.peers import vector

SECONDS = 1798879507


def test_every_vector_decodes_to_its_values_and_encodes_to_its_bytes(shared):
    files = sorted((shared / "oran/e2").glob("*/*.hex"))
    assert len(files) >= 24
    for file in files:
        listed, found = json.loads(file.with_suffix(".json").read_text()), decode_e2(file).as_dict()
        for key in ("pdu", "message", "length", "e2ap", "e2sm"):
            assert found[key] == listed[key], (file, key)
        data = bytes.fromhex(file.read_text())
        assert e2ap.encode_pdu(e2ap.decode_pdu(data)) == data, file


def test_our_requests_are_those_of_other_rics_byte_for_byte(shared):
    quota = e2ap.decode(vector(shared, "ocudu/control_request_prb_quota"))
    shares = [rc.Share("12345", Nssai(22, 33), Quota(10, 30, 100))]
    assert rc.quota_command(UeId.at_du(0), shares) == (quota[22], quota[23])
    assert rc.read_shares(quota[23]) == shares
    assert e2ap.encode(quota) == vector(shared, "ocudu/control_request_prb_quota")

    handover = e2ap.decode(vector(shared, "ocudu/control_request_handover"))
    command = rc.handover_command(UeId.at_cu(7, 1, "00101"), "00101", 6577)
    assert command == (handover[22], handover[23])
    assert rc.read_target(handover[23]) == ("00101", 6577)


def test_a_quota_without_its_groups_is_refused_as_by_ocudu(shared):
    flat = e2ap.decode(vector(shared, "ocudu/control_request_prb_quota_flat"))
    with pytest.raises(Malformed, match="outside a ratio group"):
        rc.read_shares(flat[Ie.CONTROL_MESSAGE])


@pytest.mark.parametrize(("plmn", "data"), [("50501", "05f510"), ("310410", "130014")])
def test_a_plmn_has_two_or_three_digits_for_its_network(plmn, data):
    assert plmn_bytes(plmn).hex() == data
    assert plmn_text(bytes.fromhex(data)) == plmn


def test_ues_that_share_an_id_stay_apart(shared):
    message = e2ap.decode(vector(shared, "flexric-v3/indication_format3_11ues"))
    values = list(kpm.Ask(4, ()).read(message[Ie.INDICATION_MESSAGE], {}).values())
    assert len(values) == 11
    assert [row["DRB.PdcpSduVolumeDL"] for row in (values[0], values[-1])] == [282, 340]


def test_a_report_of_many_ues_is_split_into_fragments(shared):
    payload = e2ap.decode(vector(shared, "flexric-v3/indication_format3_6ues"))[26]
    name, content = e2sm.decode(e2sm.INDICATION, payload)["indicationMessage-formats"]
    many = {"indicationMessage-formats": (name, {k: v * 60 for k, v in content.items()})}
    data = e2sm.encode(e2sm.INDICATION, many)
    assert data[:3] == b"\x40\x00\xc4"  # X.691, 11.9.3.8: a fragment of four times 16 kB
    assert e2sm.decode(e2sm.INDICATION, data) == many


def test_the_quick_reading_of_repeated_metrics_agrees_with_plain_asn1tools():
    def report(ue, names):
        listed = e2sm.decode(e2sm.ACTION, kpm.Ask(1, names).definition(100))
        wanted = listed["actionDefinition-formats"][1]
        records = [{"measRecord": [("real", ue + 0.5)] * len(names)}]
        return {"ueID": UeId.at_du(ue).wire, "measReport": {"measData": records, **wanted}}

    lists = [("a", "b"), ("a", "b"), ("a", "c"), ("a",), ("a",), ("a", "b")]
    content = {"ueMeasReportList": [report(ue, names) for ue, names in enumerate(lists)]}
    value = {"indicationMessage-formats": ("indicationMessage-Format3", content)}
    plain = asn1tools.compile_dict(deepcopy(e2sm._schema()), "per")
    data = plain.encode(e2sm.INDICATION, value)
    assert e2sm.encode(e2sm.INDICATION, value) == data
    assert e2sm.decode(e2sm.INDICATION, data) == plain.decode(e2sm.INDICATION, data) == value


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("460dce4d00066412", "2027-01-02T08:45:07.762765+00:00"),  # FlexRIC, KPM v3
        (f"{SECONDS + 2208988800:08x}80000000", "2027-01-02T08:45:07.500000+00:00"),  # OCUDU
        (
            SECONDS.to_bytes(4, "little").hex(),
            "2027-01-02T08:45:07+00:00",
        ),  # OpenAirInterface, KPM v2
        ("64e3fd46", None),  # FlexRIC's emulator, KPM v2
    ],
)
def test_each_stack_has_its_own_timestamp(stamp, time):
    found = collection_time(bytes.fromhex(stamp))
    assert (found and found.isoformat()) == time


def _dump(data, gap):
    rows = [(n, data[n : n + 16]) for n in range(0, len(data), 16)]
    return "\n".join(gap.format(n, row.hex(" ", -2 if ":" in gap else 1)) for n, row in rows)


def _hexdump(data):
    rows = [(n, data[n : n + 8], data[n + 8 : n + 16]) for n in range(0, len(data), 16)]
    lines = [f"{n:08x}  {a.hex(' '):23}  {b.hex(' '):23}  |ab {{.|" for n, a, b in rows]
    return "\n".join([*lines, f"{len(data):08x}"])


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data,
        lambda data: data.hex(" ").upper().encode("utf-16"),
        lambda data: f"\ufeff# a control\r\n{data.hex(':')}\r\n\r\n".encode(),
        lambda data: ("{" + ", ".join(f"0x{byte:02x}" for byte in data) + "};").encode(),
        lambda data: f"char p[] = {{ /* .}}. */\n{', '.join(map(hex, data))}}};\nint n;".encode(),
        lambda data: _hexdump(data).encode(),
        lambda data: _dump(data, "{:06x} {}").encode(),
        lambda data: _dump(data, "{:08x}: {}  ..ab.x").encode(),
        lambda data: _dump(data, "{:04x}   {}   ..ab.x").encode(),
    ],
)
def test_the_command_reads_a_pdu_however_it_was_saved(shared, tmp_path, saved):
    (tmp_path / "pdu").write_bytes(saved(vector(shared, "ocudu/control_request_handover")))
    found = json.loads(
        CliRunner().invoke(app, ["e2", "decode", f"{tmp_path}/pdu", "--json"]).stdout
    )
    assert (found["message"], found["ran_function_id"]) == ("RICcontrolRequest", 3)
    assert "Handover to PLMN 00101, cell 0x19b1" in found["summary"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "expected one E2AP PDU"),
        ("0009\n00zz", "line 2: 'z' is not a hex digit"),
        ("000", "odd number"),
        ("00090012000002001d00", "not an E2AP PDU"),
        ("00090012000002001d000500007b0015000500020093" * 2, "22 bytes follow"),
    ],
)
def test_what_is_no_pdu_is_refused_with_its_cause(tmp_path, text, why):
    (tmp_path / "pdu.hex").write_text(text)
    with pytest.raises(InputError, match=f"pdu.hex.*{why}"):
        decode_e2(tmp_path / "pdu.hex")
