"""Reads a measurement of an InfluxDB database: all at once as a table, or as its rows come."""

import time
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from ranloom.network.errors import InputError, suggest
from ranloom.telemetry.findings import Findings
from ranloom.telemetry.ids import id_columns
from ranloom.telemetry.influx import EXAMPLE, Address
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet, table_of

if TYPE_CHECKING:
    from ranloom.telemetry.influx_server import Server

NS = 10**9
MOST_ROWS = 2_000_000
# A series may be written this much later than the newest one, and still be followed.
LATE_S = 60


class Rows(NamedTuple):
    """Some rows of one series, in order. `frame` has `time` in ns, and the fields of numbers."""

    tags: Mapping[str, str]
    frame: pl.DataFrame

    @property
    def series(self) -> str:
        """What tells it from the other series."""
        return ",".join(f"{name}={value}" for name, value in sorted(self.tags.items()) if value)


def measurement_at(text: object) -> Address:
    """Return an address that names a measurement."""
    if not (address := Address.parse(text)).measurement:
        raise InputError(f"{address}: name a measurement too, as in {EXAMPLE}")
    return address


def influx_sheet(text: object, options: ReadOptions, findings: Findings) -> Sheet:
    """Return a measurement as a table: `time`, the tags that vary, and the fields of numbers."""
    # httpx takes a tenth of a second to load, which reading a file should not pay.
    from ranloom.telemetry.influx_server import Server

    address, frames = measurement_at(text), []
    with closing(Server(address)) as server:
        for rows in bounded(_select(server, _start_ns(address)), address):
            tags = [pl.lit(value or "-").alias(name) for name, value in rows.tags.items()]
            frames.append(rows.frame.with_columns(tags))
        if not frames:
            raise InputError(f"{address}: {_why_empty(server)}")
    frame = pl.concat(frames, how="diagonal").sort("time", maintain_order=True)
    varying = [name for name in rows.tags if frame[name].n_unique() > 1]
    frame = frame.drop(rows.tags.keys() - varying)
    frame = frame.with_columns(pl.col("time").cast(pl.Datetime("ns", "UTC")))
    sheet = table_of(frame, options, findings)
    known = {name for names in id_columns(sheet, options).values() for name in names}
    if not (options.id_column or known.issuperset(varying)):
        # Tags always tell series apart, whatever they are called.
        joined = frame.select(
            pl.exclude(*varying, "cell"), cell=pl.concat_str(varying, separator="/")
        )
        sheet = table_of(joined, options, findings)
    return replace(sheet, path=Path(str(text)), file_type="influxdb")


def bounded(pieces: Iterator[Rows], address: Address) -> Iterator[Rows]:
    """Pass rows on, and refuse more than may be held at once."""
    count = 0
    for rows in pieces:
        if (count := count + rows.frame.height) > MOST_ROWS:
            raise InputError(f"{address}: has over {MOST_ROWS:,} rows. Add ?since=7d, or a tag.")
        yield rows


class Tail:
    """Hands out each row once. `marks` holds each series' last time, and is all of its state."""

    def __init__(self, server: "Server", marks: Mapping[str, int] | None = None) -> None:
        self._server, self.marks = server, dict(marks or {})
        self._from_ns = self._next_ns() if self.marks else _start_ns(server.address)

    def new_rows(self) -> Iterator[Rows]:
        """Yield the rows since the last call. After an error, the next call has the rest."""
        for rows in _select(self._server, self._from_ns, "time <= now()"):
            if rows.series in self.marks:
                rows = rows._replace(
                    frame=rows.frame.filter(pl.col("time") > self.marks[rows.series])
                )
            if rows.frame.height:
                self.marks[rows.series] = rows.frame["time"][-1]
                yield rows
        if self.marks:
            self._from_ns = self._next_ns()

    def _next_ns(self) -> int:
        return max(min(self.marks.values()), max(self.marks.values()) - LATE_S * NS)


def _start_ns(address: Address) -> int:
    return max(time.time_ns() - address.since_s * NS, 0) if address.since_s else 0


def _select(server: "Server", from_ns: int, *conditions: str) -> Iterator[Rows]:
    address = server.address
    tags = [f"{_name(name)}::tag = {_text(value)}" for name, value in address.tags]
    where = " AND ".join([f"time >= {from_ns}", *conditions, *tags])
    fields = ", ".join(f"{_name(name)}::field" for name in address.fields) or "*"
    source = _name(address.measurement)
    for piece in server.query(f"SELECT {fields} FROM {source} WHERE {where} GROUP BY *"):
        yield Rows(piece.get("tags", {}), _frame(piece))


def _frame(piece: Mapping[str, Any]) -> pl.DataFrame:
    times, *columns = zip(*piece["values"], strict=True)
    numbers = [
        pl.Series(name, values, pl.Float64, strict=False)
        for name, values in zip(piece["columns"][1:], columns, strict=True)
        if not isinstance(next((v for v in values if v is not None), ""), str)
    ]
    return pl.DataFrame([pl.Series("time", times, pl.Int64), *numbers])


def _why_empty(server: "Server") -> str:
    names = [row[0] for piece in server.query("SHOW MEASUREMENTS") for row in piece["values"]]
    if (wanted := server.address.measurement) in names:
        return "no row is of that time, and has those tags and fields"
    return f"there is no such measurement. {suggest(wanted, names)}"


def _name(name: str) -> str:
    return _quoted(name, '"')


def _text(text: str) -> str:
    return _quoted(text, "'")


def _quoted(text: str, mark: str) -> str:
    """Return text that InfluxQL reads as one name or one string, whatever it holds."""
    return mark + text.replace("\\", "\\\\").replace(mark, f"\\{mark}").replace("\n", "\\n") + mark
