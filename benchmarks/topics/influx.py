"""InfluxDB, with an `influxd` of the benchmark's own on loopback."""

from contextlib import closing
from functools import partial

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import fresh, place
from benchmarks.inputs.networks import with_cells
from benchmarks.timing import once
from ranloom.controller.influx import report_points
from ranloom.telemetry.influx import Address
from ranloom.telemetry.influx_reading import NS
from ranloom.telemetry.influx_server import Server
from ranloom.telemetry.influx_writing import Spool, point
from tests.telemetry.influxd import running

topic = Topic()

CELLS = 20


def database():
    return f"{topic.kept(running, place('')).url}/ran"


def send(points):
    """Return the cost of sending a measurement of so many points, once they are spooled."""
    spool = Spool(fresh("spool"))
    rows = (divmod(number, CELLS) for number in range(points))
    name = f"kpi{points}"
    spool.add([point(name, {"cell": str(c)}, {"a": n / 7, "b": n % 9}, n * NS) for n, c in rows])

    def drain(server):
        while spool.send(server):
            pass

    with closing(Server(Address.parse(database()))) as server:
        return once(drain, server)


@topic.call("spooling a report of `urban-macro`", 21, "cells", through="InfluxDB")
def _(cells):
    report, spool = ranloom.make_twin(with_cells(cells)).advance(0.1), Spool(fresh("spool"))
    return lambda: spool.add(list(report_points(report, 0, "twin")))


topic.measured("InfluxDB", "sending", 20_000, "points")(send)


@topic.call("`read_series`", 20_000, "rows", through="InfluxDB")
def _(rows):
    send(rows)
    return partial(ranloom.read_series, f"{database()}/kpi{rows}")
