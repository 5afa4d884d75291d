"""Every table of a twin: its rows, its axes, and what a copy or a saved file does with it."""

from typing import Any, Literal, NamedTuple

import numpy as np

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.lanes import WIDTH

# Sixteen subbands. The last axis of such a table counts blocks of them.
LANE_BLOCK = np.dtype((np.float32, WIDTH))

Role = Literal["state", "constant", "scratch", "sheet"]


class Spec(NamedTuple):
    """Copies share constants. Scratch lasts a tick, and the sheet a report's period."""

    dtype: np.dtype[Any]
    axes: int
    role: Role


def _tables(role: Role, **tables: tuple[Any, int]) -> dict[str, Spec]:
    return {name: Spec(np.dtype(kind), axes, role) for name, (kind, axes) in tables.items()}


# What a tick's grants have in columns, so that sixteen go through one formula at once.
GRANT_COLUMNS = {
    **dict.fromkeys(("grant_prbs", "rate_sums", "olla_db", "grant_sinr"), "f4"),
    **dict.fromkeys(("eesm_exponent", "eesm_scale", "threshold_db", "spread_db"), "f4"),
    **dict.fromkeys(("rate_steps", "olla_levels", "error_step"), "i4"),
    **dict.fromkeys(("draw_counters", "draws"), "u4"),
    **dict.fromkeys(("failures", "repeats"), "u4"),  # lists of grants
}

TABLES = {
    **_tables(
        "state",
        clock=(r.CLOCK, 0),
        cells=(r.CELL, 1),
        parts=(r.PART, 1),
        quotas=(r.QUOTA, 2),  # [part, slice]
        members=("u4", 1),  # legs, sorted by part and slice
        ues=(r.UE, 1),
        paths=(r.PATH, 2),  # [UE, cell]
        neighbours=("i4", 2),  # [UE, n]: its strongest cells, those it is connected to aside
        connections=(r.CONNECTION, 1),  # UE × connections + n
        links=(r.LINK, 2),  # [connection, n]
        far_gain=("f4", 2),  # [connection, cell]: those on its carrier without a link
        channels=(r.CHANNEL, 1),  # every connection's downlink, then every one's uplink
        rate=(LANE_BLOCK, 2),  # [channel]: reported bit/s/Hz of a layer; then a row of ones
        next_rate=(LANE_BLOCK, 2),  # [channel]: measured, and on its way
        room=(LANE_BLOCK, 2),  # [part]: its PRBs in each subband
        filled=(LANE_BLOCK, 2),  # [part]: the share of each subband that it sends on now
        power=(LANE_BLOCK, 2),  # [cell]: mW/MHz on a PRB in use
        power_shape=(LANE_BLOCK, 2),  # [cell]: that power over its mean at full load
        sent=(LANE_BLOCK, 2),  # [cell]: mW/MHz now
        mean_sent=(LANE_BLOCK, 2),  # [cell]: and of late
        load=("f4", 1),  # [cell]: mW/MHz of late, over the whole band
        mean_heard=(LANE_BLOCK, 2),  # [cell]: uplink noise and interference of late, mW/MHz
        beams=("u2", 2),  # [2 × cell + uplink, subband]: the beam last used
        sources=(r.SOURCE, 1),
        flows=(r.FLOW, 1),
        legs=(r.LEG, 1),  # flow × connections + n
        lists=(r.LIST, 2),  # [leg, TRANSIT | WAITING | FLYING]
        packets=(r.PACKET, 1),  # one pool, which grows when it runs out
        retries=(r.GRANT, 2),  # [leg, HARQ process]
        pipes=(r.PIPE, 2),  # [uplink, CU | midhaul | DU | each cell's fronthaul]
        plan=(r.PLAN, 1),  # explicit grants, sorted by part and tick
    ),
    **_tables(
        "constant",
        rules=(r.RULES, 0),
        carriers=(r.CARRIER, 1),
        slices=(r.SLICE, 1),
        slice_part=("u1", 2),  # [carrier, slice]
        band_share=(LANE_BLOCK, 2),  # [carrier]: each subband's share of it
        per_mhz=(LANE_BLOCK, 2),  # [carrier]: 1 / each subband's width
        frames=("i4", 1),  # the form of each slot of a TDD pattern
        curves=(r.CURVE, 2),  # [form + (rank − 1) × layer_rows + PRBs, MCS]
        sizes=(r.SIZE, 2),  # the same, once for each BLER target
        level_of_rate=("i2", 1),  # SINR in steps of a dB, from the lowest that is tabulated
        mcs_of_level=("u1", 2),  # [MCS table]
        error_rates=("i8", 1),  # the Gaussian tail, of 2^31, in steps of a spread
        layer_gain=(LANE_BLOCK, 1),  # [antennas]: a lane for each rank
        fading=("u2", 1),  # |H|² as bfloat16, which halves the cache misses: [bank, step, subband]
        codebooks=("f4", 1),  # direction + beam: the array's gain
        wall_db=("f4", 2),  # [UE, carrier]
        images=("f8", 2),  # [n, x | y]: where the grid repeats, with wrap-around
        curve=("f8", 1),
        source_members=("u4", 1),  # flows, sorted by source
        trace=(r.TRACE_ROW, 1),
    ),
    **_tables(
        "scratch",
        slots=(r.SLOT, 1),
        candidates=(r.CANDIDATE, 1),
        retrying=(r.CANDIDATE, 1),
        free=(LANE_BLOCK, 2),  # [part]: PRBs not yet granted
        grants=(r.GRANT, 1),
        pieces=(r.PIECE, 1),
        piece_of=("u4", 2),  # [grant, block]: for the blocks that `give` has added
        share=(LANE_BLOCK, 1),  # [piece]: its grant's PRBs in each subband
        piece_sinr=(LANE_BLOCK, 1),
        sums=(LANE_BLOCK, 1),  # [grant or channel]: lanes that are yet to be added up
        **{name: (kind, 1) for name, kind in GRANT_COLUMNS.items()},
        wideband=("f4", 1),  # [channel]
        claims=(r.CLAIM, 1),
        granted_mhz=("f8", 1),  # [connection]: uplink spectrum in this slot
        heard=(LANE_BLOCK, 2),  # [cell]: uplink interference now, mW/MHz
        far_heard=("f4", 1),  # [cell]: from UEs without a link to it
        counts=("i8", 2),  # [leg, counter]: not yet on the sheet
    ),
    **_tables(
        "sheet",
        flow_counts=("i8", 2),
        slice_counts=("i8", 2),  # [(cell × slices + slice) × directions + uplink, counter]
        flow_delays=("i4", 2),
        slice_delays=("i4", 2),
        flow_sheet=(r.FLOW_SHEET, 1),
        ue_sheet=(r.UE_SHEET, 1),
        cell_sheet=(r.CELL_SHEET, 1),
        link_sheet=(r.LINK_SHEET, 2),  # [UE, connections then neighbours]
    ),
}

# Widths that no scenario changes. Knowing them saves the kernel a load and a multiplication.
COLUMNS = {
    "counts": 16,
    "curves": r.MCS_COLUMNS,
    "sizes": r.MCS_COLUMNS,
    "mcs_of_level": r.LEVELS,
    "lists": 3,
    "retries": r.HARQ_PROCESSES,
}
