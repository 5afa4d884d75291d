"""Packet lists, as Wireshark and tshark export them, and which end is the phone."""

import ipaddress
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from ranloom.network.errors import InputError, unknown
from ranloom.telemetry.columns import Meaning
from ranloom.telemetry.findings import Findings, counted, listed, quoted
from ranloom.telemetry.ids import id_columns
from ranloom.telemetry.known import look_up, source_of
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.parts import Part, described
from ranloom.telemetry.runs import is_regular, usual_step_s
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.time_columns import find_time_columns
from ranloom.telemetry.times import Times, read_times
from ranloom.telemetry.units import factor, split_unit

PAUSE_S = 1.0
FEWEST_PAUSES = 5
LONG_LIST_S = 3600

ROLES = {
    "size_bytes": ("length", "len", "framelen", "size", "packetsize", "packetlength", "bytes"),
    "source": ("source", "src", "ipsrc", "srcip", "sourceip", "sourceaddress", "ipv6src"),
    "destination": ("destination", "dst", "ipdst", "dstip", "destinationip", "dest", "ipv6dst"),
    "direction": ("direction", "dir"),
    "protocol": ("protocol", "wscolprotocol"),
    "number": ("no", "framenumber"),
}
_DIRECTIONS = dict.fromkeys(("dl", "down", "downlink"), False)
_DIRECTIONS |= dict.fromkeys(("ul", "up", "uplink"), True)


@dataclass(frozen=True, eq=False)
class Packets:
    """A file's packets in order of time: `time_s`, `size_bytes`, and those of ROLES it has."""

    part: Part
    frame: pl.DataFrame

    @property
    def addressed(self) -> bool:
        """Whether only addresses tell each packet's direction."""
        return "uplink" not in self.frame and "source" in self.frame


def _roles(sheet: Sheet) -> dict[str, str]:
    by_key = {split_unit(name)[0]: name for name in sheet.frame.columns}
    found = {role: [by_key[k] for k in keys if k in by_key] for role, keys in ROLES.items()}
    return {role: names[0] for role, names in found.items() if names}


def is_capture(sheet: Sheet) -> bool:
    """Say whether a table has lengths and both addresses, which no KPI log has."""
    return {"size_bytes", "source", "destination"} <= _roles(sheet).keys()


def is_packet_list(sheet: Sheet, options: ReadOptions) -> bool:
    """Say whether each row of a table is a packet."""
    if is_capture(sheet):
        return True
    size = _roles(sheet).get("size_bytes")
    if size is None or options.rate_column or id_columns(sheet, options):
        return False
    source = source_of(sheet.frame.columns)
    if any(look_up(name, source) for name in sheet.frame.columns if name != size):
        return False
    if look_up(size, source) is None:
        return True
    # Plain `bytes` is a volume if it comes at a steady period.
    quiet = replace(sheet, findings=Findings(strict=False))
    steps_s = np.diff(
        np.unique(read_times(quiet, find_time_columns(quiet, options), options).time_s)
    )
    return not is_regular(steps_s, usual_step_s(steps_s) or 1.0)


def read_packets(sheet: Sheet, options: ReadOptions) -> Packets:
    """Return the packets in a table for which `is_packet_list` holds."""
    path, roles = sheet.path, _roles(sheet)
    times = read_times(sheet, find_time_columns(sheet, options), options, usual_unit="s")
    _check_times(sheet, times, roles.get("number"), options)
    size_name = roles.pop("size_bytes")
    unit = sheet.unit(size_name) or "B"
    size_bytes = sheet.numbers(size_name) * (factor(unit, "B") or 1.0)
    frame = pl.DataFrame({"time_s": times.time_s, "size_bytes": size_bytes}).with_columns(
        sheet.frame[name].cast(pl.String).alias(role) for role, name in roles.items()
    )
    whole = (frame["time_s"].is_not_nan() & (size_bytes >= 0)).fill_null(False)
    if len(rows := (~whole).arg_true()):
        sheet.findings.doubt(
            path, f"row {rows[0]} needs a time, and a length of 0 or more in {quoted(size_name)}"
        )
    if "direction" in frame:
        frame = frame.with_columns(uplink=_stated_uplink(sheet, frame["direction"]))
    elif ("source" in frame) != ("destination" in frame):
        raise InputError(f"{path}: a packet list needs both a source and a destination, or neither")
    frame = frame.filter(whole)
    # Without their numbers, two equal rows may well be two packets.
    if "number" in frame and (copies := frame.height - frame.n_unique()):
        sheet.findings.note(path, f"left out {counted(copies, 'row')} that repeat others exactly")
        frame = frame.unique()
    if "number" in frame and not times.dated:
        _check_one_capture(sheet, frame["number"].drop_nulls())
    meant = {
        name: Meaning(role) for role, name in roles.items() if role not in ("number", "protocol")
    }
    meant |= dict.fromkeys(times.columns, Meaning("time", times.unit))
    meant[size_name] = Meaning("offered_bytes", unit)
    columns = {n: described(sheet, n, meant.get(n, Meaning())) for n in sheet.frame.columns}
    part = Part(path, "packets", sheet.frame.height, columns)
    return Packets(part, frame.sort(frame.columns))


def _check_one_capture(sheet: Sheet, numbers: pl.Series) -> None:
    """Captures that each count their time from 0 would be played at once."""
    if 10 * (again := len(numbers) - numbers.n_unique()) > len(numbers):
        sheet.findings.doubt(
            sheet.path,
            f"{counted(again, 'packet')} have the number of another, as if several captures were "
            "joined; save each as a file of its own, and give their folder",
        )


def _check_times(sheet: Sheet, times: Times, number: str | None, options: ReadOptions) -> None:
    """Doubt times that may be milliseconds, or the gaps between packets."""
    name, time_s = times.columns[0], times.time_s
    if times.dated or not sheet.is_numeric(name):
        return
    stated = options.time_unit or sheet.unit(name)
    if not stated and (time_s % 1 == 0).all() and np.ptp(time_s) > LONG_LIST_S:
        sheet.findings.doubt(
            sheet.path,
            f"column {quoted(name)} holds whole numbers and states no unit; give it with "
            "--time-unit, such as ms or s",
        )
    elif number and sheet.frame[number].dtype.is_numeric() and (np.diff(time_s) < 0).any():
        numbers = sheet.frame[number]
        steps_s = np.diff(time_s[numbers.arg_sort().to_numpy()])
        if numbers.is_unique().all() and 3 * (steps_s < 0).sum() > max(len(steps_s), 9):
            sheet.findings.doubt(
                sheet.path,
                f"column {quoted(name)} seems to hold the gaps between packets; export the "
                "seconds since the capture began",
            )


def _stated_uplink(sheet: Sheet, direction: pl.Series) -> pl.Series:
    uplink = direction.str.to_lowercase().replace_strict(_DIRECTIONS, default=None)
    if len(rows := uplink.is_null().arg_true()):
        sheet.findings.doubt(
            sheet.path,
            f"the direction {quoted(direction[rows[0]])} in row {rows[0]} is not one of "
            f"{', '.join(_DIRECTIONS)}",
        )
    return uplink


def find_phones(
    lists: Sequence[Packets], options: ReadOptions, findings: Findings
) -> Mapping[Path, str]:
    """Return the phone's address in each list that has addresses."""
    hubs = {p.part.path: _hubs(p.frame) for p in lists if p.addressed}
    phones = {}
    for packets in (p for p in lists if p.addressed):
        path, frame = packets.part.path, packets.frame
        if options.phone:
            addresses = _addresses(frame)["address"].to_list()
            if options.phone not in addresses:
                raise InputError(f"{path}: {unknown('--phone', options.phone, addresses)}")
            phones[path] = options.phone
        elif found := _phone(frame, hubs[path]):
            phones[path] = found[0]
            findings.note(path, f"the phone is {found[0]}, as {found[1]}; --phone names another")
    settled = set(phones.values())
    for path in [path for path in hubs if path not in phones]:
        if len(elsewhere := settled.intersection(hubs[path])) == 1:
            phones[path] = elsewhere.pop()
            findings.note(path, f"the phone is {phones[path]}, as in the other files")
        else:
            among = f" of {listed(map(quoted, hubs[path]))}" if hubs[path] else ""
            findings.doubt(path, f"cannot tell which address{among} is the phone; give --phone")
    return phones


def _addresses(frame: pl.DataFrame) -> pl.DataFrame:
    ends = pl.concat([frame["source"], frame["destination"]]).drop_nulls().alias("address")
    return ends.value_counts().sort("count", "address", descending=[True, False])


def _hubs(frame: pl.DataFrame) -> list[str]:
    """Return the addresses at one end of nearly as many packets as any, and of most packets."""
    counts = _addresses(frame)
    often = (pl.col("count") > 0.9 * pl.col("count").max()) & (2 * pl.col("count") > frame.height)
    return counts.filter(often)["address"].to_list()


def _is_private(address: str) -> bool:
    try:
        return not ipaddress.ip_address(address).is_global
    except ValueError:  # a resolved name or a hardware address
        return False


def _phone(frame: pl.DataFrame, hubs: Sequence[str]) -> tuple[str, str] | None:
    """Return the phone's address and the reason, if the packets show it."""
    if len(hubs) < 2:
        return (hubs[0], "it is at one end of most packets") if hubs else None
    if len(private := [hub for hub in hubs if _is_private(hub)]) == 1:
        return private[0], "it alone has a private address"
    frame = frame.filter(pl.col("source").is_in(list(hubs)))
    if "protocol" in frame:
        dns = frame.filter(pl.col("protocol").str.to_uppercase() == "DNS")
        sizes = sorted(
            dns.group_by("source").agg(pl.col("size_bytes").mean()).rows(), key=lambda r: r[1]
        )
        # An answer repeats its question, and adds to it.
        if len(sizes) == 2 and 1.1 * sizes[0][1] < sizes[1][1]:
            return sizes[0][0], "it asks the DNS questions"
    opens = frame.filter(pl.col("time_s").diff().fill_null(PAUSE_S) >= PAUSE_S)["source"]
    if len(opens) >= FEWEST_PAUSES and 2 * (opens == opens[0]).sum() > len(opens):
        return opens[0], "it speaks first, and after most pauses"
    return None
