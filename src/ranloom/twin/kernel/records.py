"""The rows of the kernel's tables. -1 stands for no row, and times are ticks or seconds."""

from typing import Any

import numpy as np

Row = Any

NEVER = 1 << 62
ENDLESS_BYTES = 1 << 40  # the backlog of a full buffer

PROPORTIONAL_FAIR, ROUND_ROBIN, DELAY_AWARE, EXPLICIT = range(4)
CONSTANT, POISSON, PARETO, UNIFORM, FULL_BUFFER, TRACE, SILENT = range(7)
TRANSIT, WAITING, FLYING = range(3)  # the three lists of a leg's packets

UPLINK, BEAMED = 1, 2

HARQ_PROCESSES = 16
MCS_COLUMNS = 32  # 29 in use
FADING_STEPS = 8192
PACE_BITS = 20
LINK_GROUP = 3  # interferers are added up this many at a time
MOST_LAYERS = 4

# A table of more rows outgrows the cache, so a loop that jumps about in it prefetches some ahead.
CACHED_ROWS = 512
AHEAD = 12

# The resolution of the tables `level_of_rate` and `mcs_of_level`. A level counts from LOWEST_DB.
RATE_STEPS_PER_BIT = 128
LEVELS_PER_DB = 16
LOWEST_DB = -20
LEVELS = 70 * LEVELS_PER_DB


def _row(size: int = 0, **fields_by_type: Any) -> np.dtype[np.void]:
    """Return a record with its fields in this order, padded to `size` bytes if that is given.

    A trailing underscore lets a type come twice, so that the fields of the hot loops can go first
    and share a cache line.
    """
    by_type = fields_by_type.items()
    fields = [(name, kind.rstrip("_")) for kind, names in by_type for name in names.split()]
    names, formats = zip(*fields, strict=True)
    layout: Any = {"names": names, "formats": formats, **({"itemsize": size} if size else {})}
    dtype: np.dtype[np.void] = np.dtype(layout, align=True)
    return dtype


CLOCK = _row(
    i8="tick curve_tick wake_tick "  # now; when traffic's speed and the set of cells next change
    "key "  # of all draws that lie in the future; a fork changes it
    "epoch "  # rises when any cell's signal changes, so that UEs look again
    "free_packet "
    "slots grants pieces repeats",  # rows of those tables in this tick
    u1="delivered "  # a packet, since the sheet was last torn off
    "urgent regroup",  # some UEs are flagged; legs have changed cell
)

RULES = _row(
    f8="unwrapped_m2 "  # an offset whose square is under this is its own nearest image
    "tick_s load_memory_s update_m hysteresis least_snr outage_rate "
    "noise_mw_per_mhz ul_noise_mw_per_mhz ul_most_mw ul_p0_mw_per_mhz ul_alpha ul_delay_s "
    "start_days days_per_s",
    i8="map_key connections directions curve_ticks csi_ticks csi_delay_ticks visit_ticks "
    "trigger_ticks interruption_ticks hold_ticks failure_ticks recovery_ticks ping_pong_ticks "
    "round_trip_slots transmissions links neighbours "
    "row_floats "  # subbands in a row of any table, padding included
    "sight",  # line of sight: 1 always, 0 never, -1 by chance
    u1="shadowing own_maps has_transport",
)

CARRIER = _row(
    f8="frequency_ghz width_mhz widest_prb_mhz steps_per_m least_steps_per_s",
    f4="most_sinr most_rate",
    i4="blocks parts layers nlos_bank los_bank",
    u1="beamed",
)

CELL = _row(
    i8="ready_tick wake_ticks",  # it serves from ready_tick, which is NEVER while it is off
    f8="mw_per_mhz most_mw_per_mhz subcarrier_mhz "
    "favour "  # the carrier's bias and the cell's offset, as a factor
    "x_m y_m height_m azimuth_rad gain_dbi "
    "beamwidth_deg tilt_sine",
    i4="carrier first_part site mast environment column beam_columns beam_rows nlos_codebook "
    "los_codebook donor backhaul_flow",  # a relay's parent, and the first flow that feeds it
    u1="scheduler sectored asleep outages",
)

# One direction of one bandwidth part of a cell: what a scheduler shares out.
PART = _row(
    i8="next_tick slot slot_ticks "
    "prb_ticks",  # a PRB for one slot, in ticks of a PRB at the carrier's own spacing
    f8="slot_s prb_mhz",
    f4="memory",  # the weight of one slot in the scheduler's averages
    u4="cell first_member end_member frame frame_slots phase",
    i4="prbs first_prb prbs_per_subband blocks mcs_table sibling next_plan end_plan "
    "layer_rows "  # how far apart the block table's rows for successive ranks lie
    "form",  # this slot's first row in the block table, if the TDD pattern opens it
    u1="relayed "  # for a relay, 1 + the parity of the slots in which it is itself served
    "kind "  # a bit for UPLINK, and one for BEAMED
    "uplink has_quota special",  # special: it has quotas or beams, or is uplink
)

QUOTA = _row(f8="least most dedicated", i4="owed reserved room first_candidate end_candidate")

# `first_size`: where the blocks of its BLER target start in the table `sizes`.
SLICE = _row(f8="deadline_s discard_s", f4="olla_down_db", i4="first_size", i8="buffer_bytes")

UE = _row(
    f8="busy_from_s x_m y_m height_m indoor_m loss_db speed_mps heading_x heading_y straight_m "
    "turn_m unsurveyed_m centre_x_m centre_y_m half_x_m half_y_m radius_m least_distance_m "
    "stay_s away_s",
    i8="toggle_tick turns visits epoch pending",
    i4="first_flow end_flow relay",  # relay: the cell whose backhaul this UE is
    u1="present "  # only while both of the next two hold
    "expected crowds "  # its own comings and goings, and the scenario's events, have it here
    "placed indoor flagged",
)

# `map`: which of its site's maps of shadowing and line of sight it follows. 0 is the usual one.
PATH = _row(f4="gain beam_gain", i4="direction", i2="beam", u1="sight map")

# One of a UE's radio connections.
CONNECTION = _row(
    i8="pace ready_tick",  # pace: fading steps a tick, in units of 2^-PACE_BITS
    f4="beam_gain floor_mw_per_mhz beam ul_mw_per_mhz",  # the floor: noise and far cells
    i4="cell carrier links ue best commanded previous asked_beam",
    i8_="best_tick held_tick changed_tick outage_tick",
    u4="carriers",  # a bit for each that it may use
    u1="usable",
    size=128,
)

# A cell as a connection hears it: first the serving one, then the strongest on its carrier.
# `fading` and `spectrum` say where its own rows start in the fading banks and in a cell table.
LINK = _row(f4="gain", u4="fading spectrum cell direction")

# One direction of a connection, as its cell knows it from channel reports.
CHANNEL = _row(
    i8="usable_tick",
    i4="rank next_rank",
    f4="gain next_gain "  # gain: of one layer, at that rank
    "rate next_rate most_mhz",  # wideband bit/s/Hz of a layer; what the UE's power can fill
    u1="relayed",
)

SOURCE = _row(
    f8="gap_s shape on_s off_s "
    "load speed "  # the source's own time runs at load × the day's curve
    "elapsed_s next_s",  # its own time at base_tick, and of its flows' next packet
    i8="base_tick",
    i4="model packet_bytes first_member end_member",
    u1="restart",
)

FLOW = _row(
    f8="busy_from_s next_s on_until_s fresh_s aged_s trace_offset_s trace_origin_s trace_s "
    "carry_bytes",
    i8="draws bursts pending trace_first trace_end trace_row trace_packet",
    i4="ue slice source",
    u1="uplink saturated",
)

# A flow's queue at one connection.
LEG = _row(
    f8="chore_s",  # when a packet next becomes ready or too old
    i8="backlog_bytes retry_tick served_tick queued_bytes",
    f4="served olla_db",  # the proportional-fair average, and the outer loop's offset
    u4="channel connection",
    u1="slice first_retry retries uplink",
    i4="part flow head_sent_bytes unjudged",  # unjudged: the first waiting packet not yet late
    f4_="asked share credit",  # its part of the flow as controlled and in effect
    i8_="sent_bytes",
    size=128,
)

LIST = _row(i4="head tail cursor")  # cursor: the last packet that was put in out of turn

PACKET = _row(
    f8="born_s ready_s",
    i8="end_byte",  # where it ends in its leg's stream, once sent
    i4="size_bytes home next",  # home: the leg between its UE and that UE's cell
    u1="late lost",
)

PIPE = _row(f8="free_s delay_s s_per_byte s_per_packet")

TRACE_ROW = _row(f8="time_s gap_s packet_bytes", i8="packets")

# A transport block. `margin`: the levels that it needs over its threshold to meet a BLER target.
# Short blocks have flatter curves, and so need more.
SIZE = _row(i4="bits margin")
CURVE = _row(f4="threshold_db spread_db beta per_beta")

# A part's slot that starts in this tick, with its rows of `candidates`, `retrying` and `grants`.
SLOT = _row(
    i4="part first_candidate end_candidate first_retry end_retry first_grant end_grant",
    u1="plain "  # no quota, plan, beam, UE's power or backlog can cut a claim short
    "boosted",  # some grants have a power of their own
)

CANDIDATE = _row(f4="weight", u4="rate_row leg", i4="grant")

# A candidate, and a bit for each subband that it has won.
CLAIM = _row(u4="candidate subbands")

# A transport block: on the air in this tick, or waiting for its retransmission.
GRANT = _row(
    i8="first_byte due_tick",
    f4="rate_sum boost sinr gain",  # boost: its power over the cell's usual
    u4="leg block_row blocks",  # blocks: a bit for each 16 subbands that `give` has added
    i4="prbs first_prbs size_bytes rank",
    i2="boost_levels",
    u1="attempt mcs",
)

# Sixteen subbands whose SINR is wanted, by a grant or for a channel's report.
# Where there are beams, `subbands` has a bit for each one that matters.
PIECE = _row(u4="owner connection", u2="block kind carrier subbands")

PLAN = _row(i8="tick", f4="boost", i4="part flow first_prb prbs")

# What each leg counts, in whole numbers, under the metrics' names.
# Delays count nanoseconds, and PRB use ticks. The last two are read off as a period closes.
COUNTERS = (
    *("offered_bytes", "delivered_bytes", "prb_used", "blocks", "block_errors", "mcs_sum"),
    *("dropped_bytes", "offered_packets", "delivered_packets", "dropped_packets"),
    *("on_time_packets", "missed_packets", "delay_sum_ms", "queued_bytes", "head_delay_ms"),
)
(
    OFFERED_BYTES, DELIVERED_BYTES, PRB_TICKS, BLOCKS, BLOCK_ERRORS, MCS_SUM,
    DROPPED_BYTES, OFFERED_PACKETS, DELIVERED_PACKETS, DROPPED_PACKETS,
    ON_TIME_PACKETS, MISSED_PACKETS, DELAY_SUM_NS, QUEUED_BYTES, HEAD_DELAY_NS,
) = range(len(COUNTERS))  # fmt: skip

FLOW_SHEET = _row(f8="busy_s age_ms age_area_ms_s age_peak_ms", i4="cell_index", u1="saturated")
UE_SHEET = _row(
    f8="busy_s x_m y_m", i4="handovers ping_pongs link_failures first_link", u1="active"
)
CELL_SHEET = _row(
    i8="prb_ticks ul_prb_ticks",
    f8="radiated_j asleep_s mw_per_mhz ul_heard_mw_per_mhz",
    i4="handovers ues",
    u1="asleep",
)
LINK_SHEET = _row(f4="rsrp_mw rate ul_rate", i4="cell_index direction", i2="beam", u1="rank")
