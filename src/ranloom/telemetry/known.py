"""The one table of known columns: what each tool calls our metrics, and in which unit."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ranloom.network.metrics import METRICS, UPLINK_PREFIX
from ranloom.telemetry.units import key_of, split_unit

# PRBs added up over the 1 ms subframes of a sample.
PRB_MS = "PRB ms"


class Known(NamedTuple):
    """A column's metric, and its unit where the file states none.

    The value is a placeholder in rows where the column `needs` is not above `above`.
    """

    metric: str
    unit: str | None = None
    needs: str | None = None
    above: float = 0.0


@dataclass(frozen=True)
class Source:
    """A tool's layout, recognised by the columns in `signature`.

    `columns` comes before the common names, and None in it means "not what the name says".
    """

    name: str
    signature: tuple[str, ...] = ()
    columns: Mapping[str, Known | None] = field(default_factory=dict)
    per_ue: bool = False
    time: str | None = None
    remark: str | None = None


def _keyed(columns: Mapping[str, Known | None]) -> dict[str, Known | None]:
    return {key_of(name): known for name, known in columns.items()}


# fmt: off
SOURCES = (
    Source(
        "scope", ("tx_brate downlink",), per_ue=True,
        remark="SCOPE writes any uplink rate between 0 and 0.1 Mbit/s as 0.1, which overstates "
        "light uplink traffic; its zeros for an unmeasured MCS, SINR or error rate are read as "
        "missing",
        columns=_keyed({
            "num_ues": Known("ues", "1"),
            "tx_brate downlink": Known("throughput_mbps", "Mbit/s"),
            "rx_brate uplink": Known("ul_throughput_mbps", "Mbit/s"),
            "dl_buffer": Known("queued_bytes", "B"),
            "ul_buffer": Known("ul_queued_bytes", "B"),
            "tx_errors downlink": Known("bler_percent", "%", "tx_pkts downlink"),
            "rx_errors uplink": Known("ul_bler_percent", "%", "rx_pkts uplink"),
            "dl_mcs": Known("mcs", "1", "dl_n_samples"),
            "ul_mcs": Known("ul_mcs", "1", "ul_mcs"),
            "dl_cqi": Known("cqi", "1", "dl_cqi", 0.1),
            "ul_sinr": Known("ul_sinr_db", "dB", "ul_sinr"),
            "sum_requested_prbs": Known("prb_requested", PRB_MS),
            "sum_granted_prbs": Known("prb_used", PRB_MS),
        }),
    ),
    Source(
        "ns-o-ran", ("ueImsiComplete",), per_ue=True,
        # Each UE's row repeats its cell's counters, under the names without UEID.
        columns=_keyed({
            "DRB.UEThpDl.UEID": Known("throughput_mbps", "kbit/s"),
            "DRB.BufferSize.Qos.UEID": Known("queued_bytes", "B"),
            "DRB.PdcpSduDelayDl.UEID(pdcpLatency)": Known("delay_ms", "0.1 ms"),
            "RRU.PrbUsedDl.UEID": Known("prb_used", "PRB"),
            "TB.TotNbrDlInitial.UEID": Known("blocks", "1"),
            "L3 serving SINR": Known("sinr_db", "dB"),
            "dlAvailablePrbs": Known("prb_available", "PRB"),
            "ulAvailablePrbs": Known("ul_prb_available", "PRB"),
            "numActiveUes": Known("ues", "1"),
            **dict.fromkeys(("RRU.PrbUsedDl", "TB.TotNbrDlInitial", "RRC.ConnMean")),
        }),
    ),
    Source(
        "flexric", ("UE.Id", "Latency", "DRB.UEThpDl"), per_ue=True, time="latency",
        remark="OpenAirInterface counts PRBs in RRU.PrbTotDl and RRU.PrbTotUl, where TS 28.552 has "
        "a percentage, so they keep their own names",
        columns=_keyed({
            "DRB.PdcpSduVolumeDL": Known("delivered_bytes", "kbit"),
            "DRB.PdcpSduVolumeUL": Known("ul_delivered_bytes", "kbit"),
            "DRB.RlcSduDelayDl": Known("delay_ms", "us"),
            **dict.fromkeys(("RRU.PrbTotDl", "RRU.PrbTotUl")),
        }),
    ),
    Source(
        "g-nettrack", ("DL_bitrate", "NetworkMode"), per_ue=True,
        columns=_keyed({
            "DL_bitrate": Known("throughput_mbps", "kbit/s"),
            "UL_bitrate": Known("ul_throughput_mbps", "kbit/s"),
        }),
    ),
    Source(
        "lte-control-channel", ("down", "up", "rnti_count"),
        columns=_keyed({
            "down": Known("delivered_bytes", "bit"),
            "up": Known("ul_delivered_bytes", "bit"),
            "mcs_down": Known("mcs", "1"),
            "mcs_up": Known("ul_mcs", "1"),
        }),
    ),
    Source(
        "itu-energy", ("load", "ESMode1"),
        columns=_keyed({"load": Known("prb_use_percent", "fraction")}),
    ),
)

# The columns that say whose row it is, the most telling first.
ID_NAMES = {
    "flow": ("flow", "flowid"),
    "ue": ("ue", "ueimsicomplete", "imsi", "ueid", "supi", "uename", "user", "userid", "rnti"),
    "site": ("bs", "site", "siteid", "sitename", "enb", "enbid", "enodeb", "gnb", "gnbid",
             "station", "stationid", "stationname", "basestation", "bsid", "enodebname", "enodebid",
             "gnodeb", "gnodebname", "gnodebid", "gnbname", "managedelement", "nodename"),
    "cell": ("cell", "cellid", "cellname", "nrcellidentity", "nrcellid", "l3servingidmcellid",
             "nrcell", "nrcelldu", "nrcellcu", "eutrancell", "eutrancellfdd", "eutrancelltdd",
             "measobjldn", "ncgi", "ecgi", "eci", "nci", "localcellid", "sector", "sectorid",
             "objectname", "object", "pci"),
    "slice": ("slice", "sliceid", "slicename", "snssai"),
}
ID_KEYS = frozenset(key for keys in ID_NAMES.values() for key in keys)

# Headings that always tell the time, and then all that may, the most telling first.
TIME_KEYS = ("timestamp", "time", "datetime", "date", "hour")
TIME_NAMES = ("timestamp", "time", "datetime", "date", "ts", "t", "epoch", "unixtime", "starttime",
              "begintime", "frametimeepoch", "frametimerelative", "frametime", "elapsed", "seconds",
              "periodstarttime", "periodstart", "start", "endtime", "periodendtime", "periodend")

# The columns of a table of sites, without their units.
SITE_NAMES = {
    "x_m": ("x", "easting", "east", "posx", "xpos", "positionx"),
    "y_m": ("y", "northing", "north", "posy", "ypos", "positiony"),
    "latitude": ("latitude", "lat"),
    "longitude": ("longitude", "lon", "long", "lng"),
    "height_m": ("height", "antennaheight", "antheight"),
    "azimuth_deg": ("azimuth", "azi", "bearing", "antennaazimuth", "direction"),
    "band": ("band", "frequencyband", "freqband"),
    "frequency_ghz": ("frequency", "freq", "carrier", "carrierfrequency", "dlfrequency",
                      "nrarfcn", "arfcn", "arfcndl"),
    "bandwidth_mhz": ("bandwidth", "bw", "channelbandwidth", "dlbandwidth"),
    "tx_power_dbm": ("txpower", "maxtxpower", "transmitpower", "maxpower", "outputpower", "power"),
}

# Where TS 28.552's unit differs from ours.
_STANDARD_UNITS = {
    "delivered_bytes": "Mbit", "throughput_mbps": "kbit/s", "delay_ms": "0.1 ms",
    "packet_loss_percent": "ppm", "energy_j": "kWh",
}

# Everyday names. Those with no unit here count only when the file or the user states one.
_EVERYDAY = {
    Known("throughput_mbps"): ("throughput", "thp", "tput", "bitrate", "brate", "rate", "traffic"),
    Known("delivered_bytes"): ("volume", "datavolume", "trafficvolume"),
    Known("delivered_bytes", "B"): ("bytes",),
    Known("queued_bytes"): ("buffer", "buffersize"),
    Known("delay_ms"): ("latency",),
    Known("sinr_db", "dB"): ("sinr", "snr"),
    Known("mcs", "1"): ("mcs",),
    Known("prb_use_percent"): ("load", "cellload", "prbuse", "prbusage", "prbutil",
                               "prbutilisation", "prbutilization", "prbload",
                               "prbutilizationrate", "prbusagerate"),
}
_UNDIRECTED = {
    Known("energy_j"): ("energyconsumption", "consumption", "consumedenergy", "energyconsumed",
                        "energyuse", "energyused", "energyusage",
                        "electricity", "meter", "meterreading", "reading", "energymeter",
                        "cumulativeenergy", "energycumulative", "totalenergy", "energytotal"),
    Known("energy_j", "kWh"): ("kwh",),
    Known("energy_j", "Wh"): ("wh",),
    Known("delivered_bytes", "kbit"): ("drbrlcsdutransmittedvolumedl",),  # E2SM-KPM's own
    Known("ul_delivered_bytes", "kbit"): ("drbrlcsdutransmittedvolumeul",),
    Known("ues", "1"): ("connectedusers", "connectedues", "rrcconnectedusers"),
    Known("power_w"): ("powerconsumption", "avgpower", "averagepower", "meanpower"),
}
# fmt: on

DOWNLINK_WORDS = ("dl", "down", "downlink", "download")
UPLINK_WORDS = ("ul", "up", "uplink", "upload")


def _common() -> dict[str, Known]:
    names: dict[str, Known] = {}
    scalars = [m for m in METRICS.values() if "[row" not in m.meaning]
    for metric in scalars:
        # `delay` is `delay_ms` once a unit is stated, and `rsrp` has only ever one.
        unit = metric.unit if metric.unit in ("dB", "dBm") else None
        if metric.unit != "m":  # a bare `x` may be anything
            names[split_unit(metric.name)[0]] = Known(metric.name, unit)
    for prefix, words in (("", ("", *DOWNLINK_WORDS)), (UPLINK_PREFIX, UPLINK_WORDS)):
        for known, aliases in _EVERYDAY.items():
            spellings = [s for word in words for a in aliases for s in (word + a, a + word)]
            names |= dict.fromkeys(spellings, known._replace(metric=prefix + known.metric))
        names |= dict.fromkeys(filter(None, words), Known(prefix + "throughput_mbps"))
    names |= {alias: known for known, aliases in _UNDIRECTED.items() for alias in aliases}
    for metric in scalars:
        names[key_of(metric.name)] = Known(metric.name, metric.unit)
        if metric.standard:
            unit = _STANDARD_UNITS.get(metric.name.removeprefix(UPLINK_PREFIX), metric.unit)
            names[key_of(metric.standard)] = Known(metric.name, unit)
    return names


_COMMON = _common()
_FILLERS = re.compile(r"(?i)(?<![a-z])(?:avg|average|mean|cell|site|station|nr|lte|[45]g)(?![a-z])")


def source_of(headings: Collection[str]) -> Source:
    """Return the tool that wrote these headings, or a nameless one."""
    keys = {key for name in headings for key in _keys(name)}
    known = (s for s in SOURCES if all(key_of(name) in keys for name in s.signature))
    return next(known, Source(""))


def look_up(heading: str, source: Source) -> Known | None:
    """Return what a heading is known to mean."""
    for table in (source.columns, _COMMON):
        for key in _keys(heading):
            if key in table:
                return table[key]
    # Only a stated unit makes a name with more words around it safe to take.
    return (
        _COMMON.get(split_unit(_FILLERS.sub(" ", heading))[0]) if split_unit(heading)[1] else None
    )


def _keys(heading: str) -> tuple[str, ...]:
    return key_of(heading), split_unit(heading)[0]
