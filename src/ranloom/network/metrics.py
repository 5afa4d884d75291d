"""The one table of metrics: each field's unit, its TS 28.552 name, and how periods merge.

A directional metric describes the downlink, and has an uplink twin with the prefix `ul_`. A flow
has one direction, so the flow table uses the plain names for both.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ranloom.network.histogram import delay_quantile_ms

Column = NDArray[Any]
Merge = Literal["sum", "mean", "last", "max"]
UPLINK_PREFIX = "ul_"


@dataclass(frozen=True)
class Metric:
    """One field of a report.

    A mean over periods is weighted by the metric `weight` where a table has it, else by time.
    Where a table has all of `inputs`, `formula(period_s, *inputs)` gives the metric.
    """

    name: str
    unit: str
    merge: Merge
    meaning: str
    standard: str | None = None
    weight: str | None = None
    inputs: tuple[str, ...] = ()
    formula: Callable[..., Column] | None = None


def ratio(top: Any, bottom: Any) -> Column:
    """Return top / bottom, and NaN where bottom is not positive."""
    return np.asarray(top / np.where(bottom > 0, bottom, np.nan))


def _mbps(period_s: float, size_bytes: Column) -> Column:
    return size_bytes * (8e-6 / period_s)


def _per_second(period_s: float, amount: Column) -> Column:
    return amount / period_s


def _quotient(_: float, top: Column, bottom: Column) -> Column:
    return ratio(top, bottom)


def _percent(_: float, part: Column, whole: Column) -> Column:
    return 100 * ratio(part, whole)


def _share_percent(_: float, part: Column, rest: Column) -> Column:
    return 100 * ratio(part, part + rest)


def _p99(_: float, histogram: Column) -> Column:
    return delay_quantile_ms(histogram, 0.99)


# fmt: off
_DIRECTIONAL = (
    Metric("offered_bytes", "B", "sum", "data that arrived to be sent"),
    Metric("delivered_bytes", "B", "sum", "data that reached its end", "DRB.PdcpSduVolumeDL"),
    Metric("dropped_bytes", "B", "sum", "data lost to a full buffer, to age or on the air"),
    Metric("queued_bytes", "B", "last", "data waiting or in flight"),
    Metric("offered_packets", "1", "sum", "packets that arrived to be sent"),
    Metric("delivered_packets", "1", "sum", "packets that reached their end"),
    Metric("dropped_packets", "1", "sum", "packets lost"),
    Metric("on_time_packets", "1", "sum", "packets delivered within their deadline"),
    Metric("missed_packets", "1", "sum", "packets dropped, or undelivered at their deadline"),
    Metric("delay_sum_ms", "ms", "sum", "the delays of delivered packets, added up"),
    Metric("delay_histogram", "1", "sum", "delivered packets by delay, [row, bin]",
           "DRB.DelayDlNgranUeDist"),
    Metric("head_delay_ms", "ms", "last", "how long the oldest queued packet has waited"),
    Metric("blocks", "1", "sum", "first transmissions of transport blocks", "TB.TotNbrDlInitial"),
    Metric("block_errors", "1", "sum", "first transmissions that failed", "TB.IntialErrNbrDl"),
    Metric("mcs_sum", "1", "sum", "the MCS indices of those blocks, added up"),
    Metric("prb_used", "PRB", "mean", "PRBs in use, averaged over time", "RRU.PrbUsedDl"),
    Metric("prb_requested", "PRB", "mean", "PRBs asked for, averaged over time"),
    Metric("prb_available", "PRB", "mean", "the cell's PRBs, averaged over time", "RRU.PrbAvailDl"),
    Metric("sinr_db", "dB", "last", "wideband SINR at the last channel report"),
    Metric("subband_sinr_db", "dB", "last", "SINR at the last channel report, [row, subband]"),
    Metric("subband_use_percent", "%", "last", "recent use of the PRBs, [row, subband]"),
    Metric("offered_mbps", "Mbit/s", "mean", "offered data over the period",
           inputs=("offered_bytes",), formula=_mbps),
    Metric("throughput_mbps", "Mbit/s", "mean", "delivered data over the period", "DRB.UEThpDl",
           inputs=("delivered_bytes",), formula=_mbps),
    Metric("delay_ms", "ms", "mean", "mean delay of delivered packets", "DRB.RlcSduDelayDl",
           weight="delivered_bytes", inputs=("delay_sum_ms", "delivered_packets"),
           formula=_quotient),
    Metric("delay_p99_ms", "ms", "max", "99th percentile of the delay of delivered packets",
           inputs=("delay_histogram",), formula=_p99),
    Metric("packet_loss_percent", "%", "mean", "dropped packets, of those dropped or delivered",
           "DRB.RlcPacketDropRateDl", inputs=("dropped_packets", "delivered_packets"),
           formula=_share_percent),
    Metric("sla_met_percent", "%", "mean", "packets delivered in time, of all that fell due",
           inputs=("on_time_packets", "missed_packets"), formula=_share_percent),
    Metric("prb_use_percent", "%", "mean", "share of the cell's PRBs in use", "RRU.PrbTotDl",
           inputs=("prb_used", "prb_available"), formula=_percent),
    Metric("bler_percent", "%", "mean", "first transmissions that failed", weight="blocks",
           inputs=("block_errors", "blocks"), formula=_percent),
    Metric("mcs", "1", "mean", "mean MCS index", weight="blocks",
           inputs=("mcs_sum", "blocks"), formula=_quotient),
)

_UNDIRECTED = (
    Metric("active", "bool", "max", "whether the row exists in this period"),
    Metric("cell_index", "index", "last", "the row's (serving) cell in `report.cell`; -1 for none"),
    Metric("slice_index", "index", "last", "the row's slice in the layout; -1 for none"),
    Metric("ue_index", "index", "last", "the row's UE in `report.ue`"),
    Metric("uplink", "bool", "last", "whether the flow runs from the UE to the network"),
    Metric("busy_s", "s", "sum", "time with data waiting or in flight"),
    Metric("age_ms", "ms", "last", "age of the freshest delivered packet (age of information)"),
    Metric("age_mean_ms", "ms", "mean", "that age, averaged over time"),
    Metric("age_peak_ms", "ms", "max", "that age at its highest"),
    Metric("cqi", "1", "mean", "wideband channel quality indicator", "CARR.WBCQIDist"),
    Metric("rank", "1", "last", "MIMO layers"),
    Metric("rsrp_dbm", "dBm", "last", "reference signal power, in the best beam", "L1M.SS-RSRP"),
    Metric("rsrq_db", "dB", "last", "reference signal quality"),
    Metric("connected", "bool", "last", "whether the link carries the UE's data"),
    Metric("beam", "index", "last", "the beam in use, or the best one of a neighbour"),
    Metric("beam_rsrp_dbm", "dBm", "last", "reference signal power by beam, [row, beam]"),
    Metric("x_m", "m", "last", "position, east"),
    Metric("y_m", "m", "last", "position, north"),
    Metric("handovers", "1", "sum", "changes of cell; for a cell, into it", "MM.HoExeIntraSucc"),
    Metric("ping_pongs", "1", "sum", "handovers back to the cell left under a second ago"),
    Metric("link_failures", "1", "sum", "radio-link failures"),
    Metric("ues", "1", "last", "connected UEs", "RRC.ConnMean"),
    Metric("asleep", "bool", "last", "whether the cell serves nobody: asleep, waking or failed"),
    Metric("asleep_s", "s", "sum", "time asleep or failed"),
    Metric("tx_power_dbm", "dBm", "last", "transmit power at full load"),
    Metric("ul_interference_dbm", "dBm", "last", "recent noise and interference per MHz heard"),
    Metric("radiated_j", "J", "sum", "energy sent to the antenna"),
    Metric("energy_j", "J", "sum", "energy drawn from the mains", "PEE.Energy"),
    Metric("power_w", "W", "mean", "power drawn from the mains", "PEE.AvgPower",
           inputs=("energy_j",), formula=_per_second),
)
# fmt: on


# The uplink's names that do not follow from the downlink's.
_IRREGULAR = {
    "DRB.RlcSduDelayDl": "DRB.RlcDelayUl",
    "DRB.RlcPacketDropRateDl": None,
    "TB.TotNbrDlInitial": "TB.TotNbrUlInit",
    "TB.IntialErrNbrDl": "TB.ErrNbrUlInitial",
}


def _uplink_of(metric: Metric) -> Metric:
    standard = metric.standard and metric.standard.replace("Dl", "Ul").replace("DL", "UL")
    return replace(
        metric,
        name=UPLINK_PREFIX + metric.name,
        standard=_IRREGULAR.get(metric.standard or "", standard),
        weight=metric.weight and UPLINK_PREFIX + metric.weight,
        inputs=tuple(UPLINK_PREFIX + name for name in metric.inputs),
    )


DIRECTIONAL = frozenset(metric.name for metric in _DIRECTIONAL)
METRICS = {m.name: m for m in (*_DIRECTIONAL, *map(_uplink_of, _DIRECTIONAL), *_UNDIRECTED)}


def describe(name: str) -> Metric:
    """Return a metric's entry. A log's own column has none, and merges as a mean."""
    return METRICS.get(name) or Metric(name, "", "mean", "")


def derivable(name: str, stored: Collection[str]) -> bool:
    """Say whether a metric follows by its formula from the stored ones."""
    inputs = METRICS[name].inputs if name in METRICS else ()
    return bool(inputs) and all(source in stored for source in inputs)


def with_derived(stored: Collection[str]) -> list[str]:
    """Return the stored metrics, and then all that follow from them."""
    return [*stored, *(name for name in METRICS if name not in stored and derivable(name, stored))]
