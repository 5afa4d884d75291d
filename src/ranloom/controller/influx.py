"""A service's links to InfluxDB: streams that it follows, and a record of what it sees and does.

Each link has its own threads, so a slow database holds up nothing else.
"""

import hashlib
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import Any

from ranloom.controller.refusals import Conflict
from ranloom.controller.service import Service
from ranloom.models.registry import model_name
from ranloom.network.errors import InputError
from ranloom.network.files import workspace
from ranloom.network.report import Report
from ranloom.store.policies import DocumentStore
from ranloom.telemetry.influx import Address
from ranloom.telemetry.influx_reading import NS, Rows, Tail, measurement_at
from ranloom.telemetry.influx_server import Server
from ranloom.telemetry.influx_writing import Spool, point
from ranloom.upkeep.stream import LARGEST_VALUE

POLL_S = 1.0
LAST_WAIT_S = 2.0  # at the end, for a call that is under way
FIRST_SINCE_S = 3600
PUSHED_AT_ONCE = 256  # samples, so that a long history does not keep others from the streams
MOST_WAITING = 4096  # reports, while the disk is full
MOST_NAME_CHARACTERS = 64
PROGRESS = "influxdb progress"
PREDICTION_FIELDS = ("prediction", "stands_in", "samples", "version")
LEVELS = ("cell", "slice", "ue")
METRICS = (
    *("offered_mbps", "throughput_mbps", "ul_throughput_mbps", "delay_ms", "delay_p99_ms"),
    *("packet_loss_percent", "sla_met_percent", "prb_use_percent", "ul_prb_use_percent"),
    *("sinr_db", "ues", "asleep", "power_w"),
)

log = logging.getLogger("ranloom.influx")


@contextmanager
def influx_links(
    service: Service, reads: Sequence[str] = (), write: str | None = None
) -> Iterator[Callable[[], list[dict[str, Any]]]]:
    """Run the links for the length of the block. Yield what tells their state, without waiting."""
    stop, faults = threading.Event(), dict[Callable[[], None], str]()
    with ExitStack() as stack:
        links: list[_Reader | _Writer] = [
            _Reader(service, stack.enter_context(closing(Server(address))), stop)
            for address in dict.fromkeys(map(_followed, reads))
        ]
        if write:
            links.append(_Writer(service, stack.enter_context(closing(Server(_database(write))))))
        calling = [link.calling for link in links]
        # They end in order, so that what was gathered last is still sent.
        for chore in reversed([chore for link in links for chore in link.chores]):
            end = threading.Event()
            thread = threading.Thread(target=_repeat, args=(chore, end, faults), daemon=True)
            thread.start()
            # Only the database may hang. What has not reached the spool by the end is lost.
            stack.callback(thread.join, LAST_WAIT_S if chore in calling else None)
            stack.callback(end.set)
        stack.callback(stop.set)
        yield lambda: [
            link.about | {"error": next(filter(None, map(faults.get, link.chores)), None)}
            for link in links
        ]


def _followed(text: str) -> Address:
    address = measurement_at(text)
    return replace(address, since_s=address.since_s or FIRST_SINCE_S)


def _database(text: str) -> Address:
    address = Address.parse(text)
    if address.measurement or address.fields or address.tags or address.since_s:
        raise InputError("--influx-write names a database alone: influx://localhost:8086/DATABASE")
    return address


def _repeat(
    chore: Callable[[], None], stop: threading.Event, faults: dict[Callable[[], None], str]
) -> None:
    """Do a chore every `POLL_S`, and once more at the end. A fault is logged when it begins."""
    stopped = False
    while not stopped:
        stopped = stop.wait(POLL_S)
        try:
            chore()
            faults.pop(chore, None)
        except Exception as error:
            if chore not in faults:
                log.warning("%s", error)
            faults[chore] = str(error)


class _Reader:
    """Each field of each series is a stream. After a restart it goes on from the last row."""

    def __init__(self, service: Service, server: Server, stop: threading.Event) -> None:
        self._service, self._address, self._stop = service, server.address, stop
        self._store = DocumentStore(str(server.address))
        self._tail = Tail(server, self._store.all(PROGRESS).get("read"))
        self.about: dict[str, Any] = {"address": str(server.address), "role": "read", "rows": 0}
        self.chores, self.calling = (self._read,), self._read

    def _read(self) -> None:
        marks = dict(self._tail.marks)
        try:
            for rows in () if self._stop.is_set() else self._tail.new_rows():
                self.about["rows"] += rows.frame.height
                self._push(rows)
                if self._stop.is_set():
                    break
        finally:
            if self._tail.marks != marks:
                self._store.put(PROGRESS, "read", self._tail.marks)

    def _push(self, rows: Rows) -> None:
        for column in rows.frame.drop("time"):
            name = stream_name(self._address.measurement, rows.tags, column.name)
            samples = column.filter(column.abs() <= LARGEST_VALUE).to_list()
            try:
                for start in range(0, len(samples), PUSHED_AT_ONCE):
                    self._service.streams.push(name, samples[start : start + PUSHED_AT_ONCE])
            except Conflict as error:
                if "left_out" not in self.about:
                    log.warning("%s: %s is left out: %s", self._address, name, error)
                self.about = self.about | {"left_out": f"{name}: {error}"}


def stream_name(measurement: str, tags: Mapping[str, str], field: str) -> str:
    """Return `measurement.tag-value.field`. A name that had to be changed ends in a checksum."""
    whole = ".".join([measurement, *(tags[name] for name in sorted(tags) if tags[name]), field])
    if whole == (name := model_name(whole)) and len(name) <= MOST_NAME_CHARACTERS:
        return name
    return f"{name[: MOST_NAME_CHARACTERS - 7]}-{_digest(whole)[:6]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class _Writer:
    """One chore moves what has happened into the spool, and the other empties that."""

    def __init__(self, service: Service, server: Server) -> None:
        self._service, self._server, name = service, server, str(server.address)
        self._spool = Spool(workspace() / "influxdb" / f"spool-{_digest(name)[:16]}.sqlite")
        self._store = DocumentStore(name)
        self._last_event: int = self._store.all(PROGRESS).get("write", 0)
        self._waiting: deque[tuple[Report, float]] = deque(maxlen=MOST_WAITING)
        self._samples: dict[str, int] = {}
        self.about: dict[str, Any] = {"address": name, "role": "write", "waiting": 0, "lost": 0}
        self.chores, self.calling = (self._gather, self._send), self._send
        if service.has_network:
            service.listen(lambda report, wall_s: self._waiting.append((report, wall_s)))

    def _gather(self) -> None:
        network, reports = self._service.network_name, self._waiting.copy()
        events = self._service.streams.journal.events(after=self._last_event)
        points = [p for report, wall_s in reports for p in report_points(report, wall_s, network)]
        self._spool.add([*points, *self._predictions(), *map(_event_point, events)])
        for _ in reports:
            self._waiting.popleft()
        if events:
            self._last_event = events[-1]["id"]
            self._store.put(PROGRESS, "write", self._last_event)
        self._count()

    def _send(self) -> None:
        while self._spool.send(self._server):
            self._count()

    def _count(self) -> None:
        self.about["waiting"], self.about["lost"] = self._spool.counts()

    def _predictions(self) -> Iterator[str]:
        for stream in self._service.streams.all():
            if self._samples.get(stream.name) != stream.samples and stream.prediction is not None:
                self._samples[stream.name] = stream.samples
                fields = {key: getattr(stream, key) for key in PREDICTION_FIELDS}
                yield point("ranloom_prediction", {"stream": stream.name}, fields, time.time_ns())


def report_points(report: Report, wall_s: float, network: str) -> Iterator[str]:
    """Yield a point for each cell, slice and UE, with those of `METRICS` that it has."""
    for level in LEVELS:
        table = report.table(level)
        columns = {name: table.by_id(name) for name in METRICS if name in table}
        for row_id in next(iter(columns.values()), ()):
            fields = {name: float(column[row_id]) for name, column in columns.items()}
            tags = {"network": network, level: row_id}
            yield point(f"ranloom_{level}", tags, fields, round(wall_s * NS))


def _event_point(event: Mapping[str, Any]) -> str:
    tags = {key: event[key] for key in ("model", "step")}
    fields = {key: event[key] for key in ("reason", "row", "version", "mrtt_s", "mrpt_s")}
    return point("ranloom_upkeep", tags, fields, round(event["time_s"] * NS))
