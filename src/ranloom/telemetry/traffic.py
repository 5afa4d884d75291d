"""Recorded traffic for the twin, from packet lists and KPI logs."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from ranloom.network.errors import InputError
from ranloom.network.metrics import UPLINK_PREFIX
from ranloom.network.trace import Trace
from ranloom.telemetry.columns import is_traffic
from ranloom.telemetry.exports.kinds import read_tables
from ranloom.telemetry.exports.reading import exports_of
from ranloom.telemetry.files import plain_name
from ranloom.telemetry.findings import Findings, listed, quoted
from ranloom.telemetry.ids import ENTITY
from ranloom.telemetry.known import Source, look_up
from ranloom.telemetry.logs import Log, assemble, log_of
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.packets import Packets, find_phones, is_packet_list, read_packets
from ranloom.telemetry.parts import FILE, read_part

SERVICES = {"embb": "embb", "urll": "urllc", "urllc": "urllc", "mmtc": "mmtc"}
# The finest level first, and what was offered before what got through.
LEVELS = ("ue", "cell", "cell_slice", "slice", "flow")
VOLUMES = ("offered_bytes", "delivered_bytes")


def read_traces(path: str | Path, options: ReadOptions | None = None) -> list[Trace]:
    """Return a trace for each source and direction: packet lists by name, then logs' entities.

    A source's two traces have the same name, and the downlink comes first.
    """
    root, options, findings = Path(path), options or ReadOptions(), Findings()
    sheets, exported = read_tables(root, options, findings)
    if exported:
        return _of_log(log_of(exports_of(root, sheets, options, findings), options, findings))
    lists, parts = [], []
    for sheet in sheets:
        if is_packet_list(sheet, options):
            lists.append(read_packets(sheet, options))
        else:
            parts.append(read_part(sheet, root, options))
    phones = find_phones(lists, options, findings)
    traces = [t for p in lists for t in _of_packets(root, p, phones.get(p.part.path))]
    if not lists or any(part.frame is not None for part in parts):
        traces += _of_log(assemble(root, parts, options, findings))
    return traces


def service_of(path: Path) -> str | None:
    """Return the traffic class that a file's name gives, if it gives just one."""
    words = re.findall("[a-z]+", plain_name(path).stem.lower())
    found = {SERVICES[word] for word in words if word in SERVICES}
    return found.pop() if len(found) == 1 else None


def _of_packets(root: Path, packets: Packets, phone: str | None) -> Iterator[Trace]:
    path, frame = packets.part.path, packets.frame
    if phone is not None:
        sent = pl.col("source").eq_missing(phone)
        frame = frame.filter(sent | (pl.col("destination") == phone)).with_columns(uplink=sent)
    time_s = (frame["time_s"].to_numpy() - frame["time_s"][0]).round(6)
    if time_s[-1] == 0:
        raise InputError(f"{path}: all packets have the same time; check --time-column")
    # The trace repeats one mean gap after its last packet, which keeps its rate.
    duration_s = float(time_s[-1]) * time_s.size / (time_s.size - 1)
    uplink = frame["uplink"].to_numpy() if "uplink" in frame else np.zeros(time_s.size, dtype=bool)
    folder = path.parent.relative_to(root).parts if path != root else ()
    name = "/".join((*folder, plain_name(path).stem))
    for up in (False, True):
        if (own := uplink == up).any():
            size_bytes = frame["size_bytes"].to_numpy()[own]
            yield Trace(name, time_s[own], size_bytes, duration_s, 0.0, up, service_of(path))


def _of_log(log: Log) -> list[Trace]:
    for level in (level for level in LEVELS if level in log.tables):
        frame = log.tables[level]
        columns = {}
        for uplink in (False, True):
            names = (UPLINK_PREFIX * uplink + name for name in VOLUMES)
            if name := next((n for n in names if n in frame and frame[n].count()), None):
                columns[uplink] = name
        if columns:
            entities = frame.select(ENTITY, FILE, *columns.values()).sort(
                ENTITY, maintain_order=True
            )
            return [
                _joined(log, rows, rows[name].drop_nulls(), uplink)
                for rows in entities.partition_by(ENTITY)
                for uplink, name in columns.items()
                if rows[name].count()
            ]
    raise InputError(f"{log.path}: {_no_traffic(log)}")


def _joined(log: Log, rows: pl.DataFrame, size_bytes: pl.Series, uplink: bool) -> Trace:
    """Return an entity's samples end to end, so that neither gaps nor lost samples look idle."""
    count, period_s = len(size_bytes), log.period_s
    service = service_of(log.files[rows[FILE][0]])
    time_s = np.arange(count, dtype=np.float64) * period_s
    sizes = size_bytes.to_numpy(writable=True)
    return Trace(rows[ENTITY][0], time_s, sizes, count * period_s, period_s, uplink, service)


def _no_traffic(log: Log) -> str:
    """Return what the user must add for a log to serve as traffic."""
    numeric = [name for name, c in log.columns.items() if c.metric is None and c.mean is not None]
    for name in numeric:
        if (known := look_up(name, Source(""))) and is_traffic(known.metric):
            return f"column {quoted(name)} states no unit; give it with --rate-unit, such as kbit/s"
    return (
        "found neither packet lengths nor values of a rate or volume; name the column with "
        f"--rate-column and its unit with --rate-unit. Columns: {listed(map(quoted, numeric), 20)}"
    )
