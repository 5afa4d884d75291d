"""The figures that can be asked for, and how they are computed from a record's tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import polars as pl

from ranloom.intents.questions.answer import NOUNS, NoAnswer, figure, listed
from ranloom.intents.questions.periods import WHOLE, Span, time_text
from ranloom.intents.questions.records import Record
from ranloom.intents.understanding.amounts import rounded
from ranloom.network.metrics import DIRECTIONAL, UPLINK_PREFIX
from ranloom.telemetry.findings import counted


class Measure(NamedTuple):
    """A column, and how its rows combine.

    Rows of one period are added up, or averaged by the column `weight`. Periods are averaged,
    added up, or integrated over time and multiplied by `factor`. `better` is 1 if more is better.
    """

    words: str
    column: str
    unit: str
    better: int
    weight: str | None = None
    over_time: Literal["mean", "sum", "integral"] = "mean"
    factor: float = 1.0


_THROUGHPUT, _OFFERED, _EVEN = "throughput_mbps", "offered_mbps", "period_s"
_EFFICIENCY = "energy_efficiency_mbit_per_j"
MEASURES = {
    "throughput": Measure("throughput", _THROUGHPUT, "Mbit/s", 1),
    "offered": Measure("offered traffic", _OFFERED, "Mbit/s", 0),
    "edge_throughput": Measure("edge throughput", "edge_throughput_mbps", "Mbit/s", 1, _EVEN),
    "delay": Measure("delay", "delay_ms", "ms", -1, _THROUGHPUT),
    "delay_p99": Measure("p99 delay", "delay_p99_ms", "ms", -1, _EVEN),
    "packet_loss": Measure("packet loss", "packet_loss_percent", "%", -1, _OFFERED),
    "sla": Measure("share of packets on time", "sla_met_percent", "%", 1, _OFFERED),
    "missed": Measure("share of packets late or lost", "sla_met_percent", "%", -1, _OFFERED),
    "power": Measure("power", "power_w", "W", -1),
    "energy_efficiency": Measure("energy efficiency", _EFFICIENCY, "Mbit/J", 1, "power_w"),
    "energy": Measure("energy", "power_w", "kWh", -1, None, "integral", 1 / 3.6e6),
    "volume": Measure("data delivered", _THROUGHPUT, "GB", 1, None, "integral", 1 / 8000),
    "prb_use": Measure("PRB use", "prb_use_percent", "%", -1, _EVEN),
    "bler": Measure("BLER", "bler_percent", "%", -1, _EVEN),
    "mcs": Measure("MCS", "mcs", "", 1, _EVEN),
    "sinr": Measure("SINR", "sinr_db", "dB", 1, _EVEN),
    "cqi": Measure("CQI", "cqi", "", 1, _EVEN),
    "rsrp": Measure("RSRP", "rsrp_dbm", "dBm", 1, _EVEN),
    "tx_power": Measure("transmit power", "tx_power_dbm", "dBm", 0, _EVEN),
    "age": Measure("age of information", "age_mean_ms", "ms", -1, _EVEN),
    "queued": Measure("queued data", "queued_bytes", "B", -1),
    "ues": Measure("number of UEs", "ues", "", 0),
    "handovers": Measure("handovers", "handovers", "", -1, None, "sum"),
    "ping_pongs": Measure("ping-pong handovers", "ping_pongs", "", -1, None, "sum"),
    "link_failures": Measure("link failures", "link_failures", "", -1, None, "sum"),
    "asleep": Measure("time asleep", "asleep_s", "s", 0, None, "sum"),
}
# These cover both directions unless one is named. The radio's figures are then the downlink's.
_TRAFFIC = (
    *(_THROUGHPUT, _OFFERED, "delay_ms", "packet_loss_percent", "sla_met_percent", "queued_bytes"),
)
_STATS = {"mean": "mean", "median": "median", "max": "peak", "min": "lowest"}


class Reading(NamedTuple):
    """A value, and for a peak or a low the start of its period."""

    value: float
    time_s: float | None = None


@dataclass(frozen=True)
class Query:
    """A measure of some cells, slices or UEs over a span. `by` keeps those of one kind apart."""

    record: Record
    measure: Measure
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    by: str | None = None
    direction: str | None = None
    span: Span = WHOLE

    @property
    def subject(self) -> str:
        """What is measured, in words."""
        named = [f"{NOUNS[k]}{'s' * (len(v) > 1)} {listed(v)}" for k, v in self.names.items()]
        whose = " of " + " in ".join(reversed(named)) if named else ""
        return f"{self.direction}link " * bool(self.direction) + self.measure.words + whose

    @property
    def setting(self) -> str:
        """When and where, in words."""
        return f"{self.span.words}, in" if self.span.words else "over"

    def lead(self, stat: str) -> str:
        """Return the words that lead up to a figure, as in `The mean delay over the run`."""
        words, where = _STATS[stat], f"{self.setting} {self.record.title}"
        if self.span.instant:
            return f"The {self.subject} {where}"
        if self.measure.over_time != "mean":
            what = f"total {self.subject}" if stat == "mean" else f"{words} {self.subject} a period"
            return f"The {what} {where}"
        # Percentiles do not merge, so only the whole run's is a true one.
        if self.measure is MEASURES["delay_p99"] and stat == "mean":
            words = "" if self.span is WHOLE else "mean of each period's"
        return f"The {words}".rstrip() + f" {self.subject} {where}"

    def shown(self, reading: Reading) -> str:
        """Return a reading with its unit, and a peak with its time."""
        when = "" if reading.time_s is None else f" at {time_text(self.record, reading.time_s)}"
        return figure(reading.value, self.measure.unit) + when

    def readings(self, stat: str) -> tuple[dict[str, Reading], str]:
        """Return the `mean`, `median`, `max` or `min` over time by name, and its source.

        The mean of a measure that accumulates is its total. With no `by`, the one name is "".
        """
        if stat == "mean" and (exact := self._from_totals()):
            return exact, self.record.cite("summary", f"{self.measure.column}, the whole run")
        periods, source = self.periods()
        value, length_s, measure = pl.col("value"), pl.col("period_s"), self.measure
        time_s, weight = pl.lit(None), pl.col("weight") * length_s
        if stat in ("max", "min"):
            place = value.arg_max() if stat == "max" else value.arg_min()
            value, time_s = value.get(place), (pl.col("time_s") - length_s).get(place)
        elif stat == "median":
            value = value.median()
        elif measure.over_time == "mean":
            value = (value * weight).sum() / weight.sum()
            source += f", weighted by {measure.weight}" * (measure.weight not in (None, _EVEN))
        else:
            value = (value if measure.over_time == "sum" else value * length_s).sum()
        found = periods.group_by("name", maintain_order=True).agg(value=value, at=time_s)
        return {
            name: Reading(rounded(v * measure.factor), at) for name, v, at in found.rows()
        }, source

    def _from_totals(self) -> dict[str, Reading]:
        """Return the figures of the whole run, which are merged by packet and so exact."""
        slices, measure = self.names.get("slice", ()), self.measure
        if self.span is not WHOLE or self.direction or {*self.names, self.by} - {"slice", None}:
            return {}
        if not (totals := self.record.totals()) or (len(slices) > 1 and not self.by):
            return {}
        if self.by:
            parts = {name: totals["slices"][name] for name in slices or totals["slices"]}
        else:
            parts = {"": totals["slices"][slices[0]] if slices else totals["kpi"]}
        factor = measure.factor * totals["seconds"] if measure.over_time == "integral" else 1
        values = {name: kpis.get(measure.column) for name, kpis in parts.items()}
        missed = measure is MEASURES["missed"]
        known = {name: value for name, value in values.items() if value is not None}
        return {name: Reading(100 - v if missed else v * factor) for name, v in known.items()}

    def periods(self) -> tuple[pl.DataFrame, str]:
        """Return each name's `value` and `weight` in each period, and their source."""
        (rows, table), measure = self._rows(), self.measure
        value = pl.col(measure.column).cast(pl.Float64)
        value = 100 - value if measure is MEASURES["missed"] else value
        rows = rows.filter(self.span.rows, value.is_finite())
        rows = rows.filter(True, *(pl.col(kind).is_in(ids) for kind, ids in self.names.items()))
        combined, weight = value.sum(), pl.lit(1.0)
        if measure.weight:
            # A period in which packets only left the queue still counts, if barely.
            each = pl.col(measure.weight).fill_null(0) + 1e-12
            combined, weight = (value * each).sum() / each.sum(), each.sum()
        name = (pl.col(self.by) if self.by else pl.lit("")).alias("name")
        found = (
            rows.with_columns(name)
            .drop_nulls("name")
            .group_by("name", "time_s", maintain_order=True)
            .agg(pl.col("period_s").first(), value=combined, weight=weight)
            .sort("time_s", maintain_order=True)
            .collect()
        )
        if found.is_empty():
            raise NoAnswer(f"No {self.subject} was measured {self.setting} {self.record.title}.")
        scope = [measure.column, *(f"{k} {listed(ids)}" for k, ids in self.names.items())]
        scope += [counted(found["time_s"].n_unique(), "period") + f" {self.span.words}".rstrip()]
        return found, self.record.cite(table, ", ".join(scope))

    def _rows(self) -> tuple[pl.LazyFrame, str]:
        """Return the coarsest table that has the column and can tell the names apart."""
        kinds, column = {*self.names, *filter(None, [self.by])}, self.measure.column
        for table in ("kpi", "cell", "cell_slice", "ue", "flow", "ue and slice"):
            if (rows := self._table(table, kinds)) is not None:
                has = set(rows.collect_schema())
                if {*kinds, column, self.measure.weight or column} <= has:
                    rows = rows.filter("active") if "active" in has else rows
                    return rows, table.partition(" ")[0]
        by = f" by {' and '.join(NOUNS[kind] for kind in sorted(kinds))}" * bool(kinds)
        raise NoAnswer(f"No {self.measure.words}{by} is recorded for {self.record.title}.")

    def _table(self, table: str, kinds: set[str]) -> pl.LazyFrame | None:
        if (rows := self.record.scan(table.partition(" ")[0])) is None:
            return None
        column, has = self.measure.column, rows.collect_schema().names()
        if table == "kpi":
            whole = pl.col("slice").is_null()
            return None if self.direction else rows.filter(~whole if "slice" in kinds else whole)
        if table == "flow":
            return rows.filter(uplink=self.direction == "up") if self.direction else rows
        if table == "ue and slice":
            members = {(flow.ue, flow.slice) for flow in self.record.layout.flows}
            slices = pl.LazyFrame(
                sorted(members), dict.fromkeys(("ue", "slice"), str), orient="row"
            )
            rows = rows.join(slices, "ue", maintain_order="left")
        if column == _EFFICIENCY and {_THROUGHPUT, "power_w"} <= {*has}:
            carried = pl.sum_horizontal(pl.col(f"^({UPLINK_PREFIX})?{_THROUGHPUT}$"))
            return rows.with_columns((carried / pl.col("power_w")).alias(column))
        if column not in DIRECTIONAL or self.direction == "down":
            return rows
        uplinks = {n.removeprefix(UPLINK_PREFIX): n for n in has if n.startswith(UPLINK_PREFIX)}
        uplink = rows.with_columns(**uplinks) if column in uplinks else None
        if self.direction:
            return uplink
        both = uplink is not None and column in _TRAFFIC
        return pl.concat([rows, uplink], how="diagonal") if both and uplink is not None else rows
