"""Says what an E2AP PDU holds, with its service model's payloads decoded too."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ranloom.network.errors import InputError
from ranloom.oran.e2 import e2ap, e2sm, kpm, rc
from ranloom.oran.e2.e2ap import Ie, Malformed, Message
from ranloom.oran.e2.ids import number_of
from ranloom.oran.e2.summaries import of_message, of_payload
from ranloom.oran.e2.transport import MOST_MESSAGE_BYTES

MOST_FILE_BYTES = 8 * MOST_MESSAGE_BYTES
MOST_DEPTH = 120
# An offset and the bytes, which hexdump parts after the eighth. After a wider gap comes text.
_DUMP_LINE = re.compile(r"\w+:?\s*((?:(?:\w\w ){8} (?=\w))?.*?)(?:  .*)?")
_CAPTURES = (b"\xd4\xc3\xb2\xa1", b"\xa1\xb2\xc3\xd4", b"\x0a\x0d\x0d\x0a")  # pcap and pcapng
_PAYLOADS = {
    Ie.INDICATION_HEADER: e2sm.INDICATION_HEADER,
    Ie.INDICATION_MESSAGE: e2sm.INDICATION,
    Ie.CONTROL_HEADER: e2sm.CONTROL_HEADER,
    Ie.CONTROL_MESSAGE: e2sm.CONTROL,
    Ie.CONTROL_OUTCOME: e2sm.CONTROL_OUTCOME,
}


@dataclass(frozen=True)
class Explanation:
    """Octet strings are hex, a bit string has `value` and `bits`, and a choice has one key."""

    message: str
    pdu: str
    procedure_code: int
    length: int
    ran_function_id: int | None
    summary: list[str]
    e2ap: dict[str, Any]
    e2sm: list[dict[str, Any]]

    def as_dict(self) -> dict[str, Any]:
        """Return plain values."""
        return asdict(self)


def decode_e2(source: str | Path | bytes) -> Explanation:
    """Explain a PDU, given as bytes or as a file that holds it in binary or in hex."""
    data = source if isinstance(source, bytes) else read_pdu(Path(source))
    try:
        kind, outer = e2ap.decode_pdu(data)
        message, parts, summary = e2ap.decode(data), [], list[str]()
    except Malformed as error:
        where = "" if isinstance(source, bytes) else f"{source}: "
        raise InputError(f"{where}{error}") from None
    with suppress(Malformed):
        summary += of_message(message)
    for name, payload in _payloads(message):
        try:
            value, version = e2sm.decode_versioned(name, payload)
            same = e2sm.reencoded(name, value, version) == payload
            parts.append({"type": name, "reencodes_identically": same, "value": plain(value)})
            summary += of_payload(name, value, payload)
        except Malformed as error:
            summary.append(f"A payload of {len(payload)} bytes is not explained: {error}")
    head = message.name, kind, outer["procedureCode"], len(data), message.get(Ie.FUNCTION)
    return Explanation(*head, summary, plain(outer["value"][1]), parts)


def read_pdu(path: Path) -> bytes:
    """Read a file. Hex may be plain, a C array, or a dump with offsets and text."""
    with path.open("rb") as file:
        data = file.read(MOST_FILE_BYTES + 1)
    if data.startswith(_CAPTURES):
        raise InputError(
            f"{path} is a packet capture. In Wireshark, select one packet's E2AP layer, "
            "and use Export Packet Bytes."
        )
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    # A PDU starts with a procedure code, which is under 32, and has more such bytes.
    if len(data) <= MOST_FILE_BYTES and not re.search(r"[\x00-\x08\x0e-\x1f]", text):
        data = _from_hex(text, path)
    if not 0 < len(data) <= MOST_MESSAGE_BYTES:
        raise InputError(f"{path}: expected one E2AP PDU, of 1 to {MOST_MESSAGE_BYTES} bytes")
    return data


def _from_hex(text: str, path: Path) -> bytes:
    digits = []
    is_dump = bool(re.match(r"\s*0{4,8}:?\s", text))  # no PDU starts with two zeros
    if not is_dump and "{" in text:
        head, _, body = re.sub(r"/\*.{0,200}?\*/", "", text).partition("{")
        body = re.sub(r"\b0[xX](\w)\b", r"0\1", body.partition("}")[0])
        text = "\n" * head.count("\n") + body
    for number, line in enumerate(text.splitlines(), 1):
        if is_dump and (parts := _DUMP_LINE.fullmatch(line.strip())):
            line = parts[1]
        line = re.sub(r"(#|//).*|0[xX]|\\x|[\s,;:\[\]\"'-]", "", line)
        if other := re.search(r"[^0-9a-fA-F]", line):
            raise InputError(f"{path}, line {number}: {other[0]!r} is not a hex digit")
        digits.append(line)
    if sum(map(len, digits)) % 2:
        raise InputError(f"{path}: an odd number of hex digits, so some are missing")
    return bytes.fromhex("".join(digits))


def _payloads(message: Message) -> Iterator[tuple[str, bytes]]:
    """Yield each payload with its likely type. Only a setup says which model a function is."""
    for item in message.listed(Ie.FUNCTIONS_ADDED) + message.listed(Ie.FUNCTIONS_MODIFIED):
        if kpm.is_kpm(item["ranFunctionOID"]):
            yield e2sm.KPM_FUNCTION, item["ranFunctionDefinition"]
        elif rc.is_rc(item["ranFunctionOID"]):
            yield e2sm.RC_FUNCTION, item["ranFunctionDefinition"]
    if details := message.get(Ie.SUBSCRIPTION):
        yield e2sm.TRIGGER, details["ricEventTriggerDefinition"]
        for action in e2ap.unwrap(details["ricAction-ToBeSetup-List"]):
            if "ricActionDefinition" in action:
                yield e2sm.ACTION, action["ricActionDefinition"]
    yield from ((name, message[ie]) for ie, name in _PAYLOADS.items() if ie in message)


def plain(value: Any, depth: int = 0) -> Any:
    """Return the values of pycrate or asn1tools as those of JSON."""
    if depth > MOST_DEPTH:
        raise Malformed(f"it is nested over {MOST_DEPTH} levels deep")
    match value:
        case dict():
            return dict(_named(key, item, depth) for key, item in value.items())
        case list():
            return [plain(item, depth + 1) for item in value]
        case (bytes() as data, int() as count):
            return (
                {"value": number_of((data, count)), "bits": count} if count <= 4096 else data.hex()
            )
        case (int() as number, int() as count):
            return {"value": number, "bits": count} if count <= 4096 else hex(number)
        case (name, content):
            return dict([_named(name or "unknown extension", content, depth)])
        case bytes():
            return value.hex()
        case int() if value.bit_length() > 4096:
            return hex(value)
        case float() if not math.isfinite(value):
            return str(value)
    return value


def _named(name: Any, value: Any, depth: int) -> tuple[str, Any]:
    return str(name), value.decode("latin-1") if name == "measName" else plain(value, depth + 1)
