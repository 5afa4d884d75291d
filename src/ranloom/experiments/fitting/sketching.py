"""Fits a sketch's cells and channels to the earlier stretch of a log."""

import math
from dataclasses import replace

import numpy as np

from ranloom.experiments.fitting import channel, demand, probes
from ranloom.experiments.fitting.history import DIRECTIONS, History
from ranloom.experiments.fitting.reading import Stretches
from ranloom.experiments.fitting.sketch import USUAL_PAYLOAD, Sketch, numerology, safe_names
from ranloom.network.metrics import Column, ratio
from ranloom.network.scenario.radio import MOST_PRBS

MOST_CARRIERS = 16
USUAL_PRBS = 100
USUAL_SINR_DB = 20.0
# A first guess at the SINR where each measure is zero, from which tuning starts.
SINR_AT_ZERO_DB = {"cqi": -7.0, "sinr_db": 0.0, "mcs": -4.0}
SINR_RANGE_DB = (-8.0, 45.0)
REACH_DB = 15.0
RICIAN_K_RANGE_DB = (3.0, 40.0)
PAYLOAD_RANGE = (0.5, 7.4)
PAYLOAD_ROUNDS = 4
ELEMENTS_PER_S = 168_000
# A UE that has this few PRBs even while busy, and gets little out of them, has padded grants.
LIGHT_PRBS = 0.3
# With no PRB counts, a cell's busiest sample is taken to fill this much of it.
PEAK_SHARE = 0.7


def with_prbs(log: Stretches) -> tuple[Stretches, Column, list[str]]:
    """Return the log with PRB use as counts, each cell's PRBs, and what was assumed."""
    cell = _members(log, "cell_index")
    peak = _peak_by_cell(log.earlier["prb_used"], cell, len(log.cells))
    unknown = np.isnan(log.cell_prbs)
    guess = min(max(math.ceil(peak[unknown].max(initial=0)), USUAL_PRBS), MOST_PRBS)
    prbs = np.where(unknown, guess, log.cell_prbs).astype(int)
    # Traffic on no PRBs at all is a counter that the tool does not fill.
    measured = any(np.nansum(log.earlier[name]) for name in ("prb_used", "prb_use_percent"))

    def counted(history: History) -> History:
        used, share = history["prb_used"], history["prb_use_percent"] / 100
        used = np.where(np.isnan(used), share * prbs[cell], used)
        if not measured:
            used = np.full(used.shape, np.nan)
        return replace(history, columns={**history.columns, "prb_used": used})

    assumed = [f"Cells of unknown size have {guess} PRBs; --cell-prbs gives the number."]
    counts = replace(log, earlier=counted(log.earlier), later=counted(log.later))
    return counts, prbs, assumed * bool(unknown.any())


def _members(log: Stretches, index: str) -> Column:
    """Return each row's usual cell or slice. Rows that appear only later are not in the fit."""
    known = log.earlier.active.any(axis=0)
    return np.maximum(np.where(known, log.earlier.usual(index), log.later.usual(index)), 0)


def _peak_by_cell(values: Column, cell: Column, count: int) -> Column:
    totals = np.zeros((count, len(values)))
    np.add.at(totals, cell, np.nan_to_num(values.T))
    return np.asarray(totals.max(axis=1))


def sketch_of(log: Stretches, prbs: Column, seed: int) -> tuple[Sketch, list[str]]:
    """Return the network that behaves like the earlier stretch, and what was assumed."""
    earlier = log.earlier
    measure = channel.best_measure(earlier, list(SINR_AT_ZERO_DB))
    sketch = _first_guess(log, prbs, measure)
    assumed = []
    if measure is None:
        assumed.append(
            f"The log has no CQI, SINR or MCS, so every UE has an SINR of {USUAL_SINR_DB:g} dB."
        )
    else:
        start = sketch

        def with_gain(gain_db: Column) -> Sketch:
            return replace(start, sinr_db=start.sinr_db + gain_db)

        gain_db = channel.tune_db(
            earlier, measure, lambda db: probes.fed(with_gain(db), earlier, seed), REACH_DB
        )
        unmeasured = np.isnan(channel.quality_db(earlier, measure))
        sinr_db = with_gain(gain_db).sinr_db
        sinr_db[unmeasured] = np.median(sinr_db[~unmeasured])
        sketch = replace(sketch, sinr_db=sinr_db)
        assumed.append(
            f"Each UE stands still, with a loss that gives its mean {measure}, or else the median "
            f"UE's. The carrier uses MCS table {sketch.mcs_table}, with one layer and no TDD."
        )
    if np.isnan(channel.mbps_per_prb(earlier)).all():
        assumed.append("The log has no PRB use, so a cell's capacity is a guess above its peak.")
        return _wide_enough(sketch, earlier), assumed
    assumed.append(
        "A carrier's overhead and subcarrier spacing are set so that a PRB carries what it did in "
        "the log. They also stand for headers, padding, MIMO and cautious link adaptation."
    )
    return _as_efficient(sketch, earlier, seed), assumed


def _first_guess(log: Stretches, prbs: Column, measure: str | None) -> Sketch:
    earlier = log.earlier
    sinr_db = np.full(len(earlier.ids), USUAL_SINR_DB)
    if measure:
        guess_db = SINR_AT_ZERO_DB[measure] + channel.quality_db(earlier, measure)
        sinr_db = np.clip(np.nan_to_num(guess_db, nan=USUAL_SINR_DB), *SINR_RANGE_DB)
    period_s = float(earlier.period_s[0])
    sizes = [
        [demand.packet_bytes(rates, period_s) for rates in demand.offered_mbps(earlier, prefix).T]
        for prefix in DIRECTIONS
    ]
    cell = _members(log, "cell_index")
    carrier, widths = _carriers(prbs)
    return Sketch(
        ues=safe_names(earlier.ids),
        cells=safe_names(log.cells),
        slices=safe_names(log.slices),
        cell=cell,
        slice=_members(log, "slice_index"),
        sinr_db=sinr_db,
        packet_bytes=np.array(sizes),
        carrier=carrier,
        prbs=widths,
        payload=np.full(len(widths), USUAL_PAYLOAD),
        mcs_table=1 if log.lte else 2,
        rician_k_db=_rician_k_db(earlier, measure),
    )


def _carriers(prbs: Column) -> tuple[Column, Column]:
    """Return each cell's carrier and each carrier's PRBs. Many cells share them by size."""
    if len(prbs) <= MOST_CARRIERS:
        return np.arange(len(prbs)), prbs
    widths = np.unique(prbs)
    if len(widths) > MOST_CARRIERS:
        widths = np.unique(np.quantile(prbs, np.linspace(0, 1, MOST_CARRIERS), method="nearest"))
    return np.abs(prbs[:, None] - widths).argmin(axis=1), widths


def _rician_k_db(history: History, measure: str | None) -> float:
    """Return the K factor whose fading, about 4.34 √(2 / K) dB, is as deep as the log's."""
    if measure not in ("cqi", "sinr_db"):
        return RICIAN_K_RANGE_DB[1]
    values_db = channel.DB_PER_UNIT[measure] * history[measure]
    variance = float(np.nanmedian(history.mean((values_db - history.mean(values_db)) ** 2)))
    k_db = 10 * math.log10(2 * 4.34**2 / max(variance, 1e-9))
    return round(float(np.clip(k_db, *RICIAN_K_RANGE_DB)), 1)


def _wide_enough(sketch: Sketch, history: History) -> Sketch:
    """Widen each carrier's PRBs until its cells' busiest samples fit."""
    # Link adaptation reaches about three quarters of Shannon's rate.
    bits = np.minimum(0.75 * np.log2(1 + 10 ** (sketch.sinr_db / 10)), 5.5)
    downlink, uplink = (demand.offered_mbps(history, prefix) for prefix in DIRECTIONS)
    needed = np.fmax(downlink / bits, uplink / 3) * 1e6 / ELEMENTS_PER_S
    peak = _peak_by_cell(needed, sketch.cell, len(sketch.cells))
    payload = sketch.payload.copy()
    np.maximum.at(payload, sketch.carrier, peak / PEAK_SHARE / sketch.prbs[sketch.carrier])
    # Whole doublings keep the usual overhead.
    doublings = np.minimum(np.ceil(np.log2(payload / USUAL_PAYLOAD)), 3)
    return replace(sketch, payload=USUAL_PAYLOAD * 2**doublings)


def _as_efficient(sketch: Sketch, history: History, seed: int) -> Sketch:
    """Set each carrier's payload from its heavy UEs, and light UEs' packets from their padding."""
    wanted, used = channel.mbps_per_prb(history), history["prb_used"]
    reached = channel.mbps_per_prb(probes.fed(sketch, history, seed))
    light = (ratio(history.mean(used**2), history.mean(used)) < LIGHT_PRBS) & (wanted < reached)
    carrier, count = sketch.carrier[sketch.cell], len(sketch.prbs)
    weights = np.nan_to_num(history.mean(used)) * history.present_share * ~light
    for _ in range(PAYLOAD_ROUNDS):
        known = ~np.isnan(wanted / reached)
        needed = np.bincount(carrier[known], (weights * wanted / reached)[known], count)
        excess = np.nan_to_num(ratio(needed, np.bincount(carrier, weights * known, count)), nan=1)
        payload = np.clip(sketch.payload * excess, *PAYLOAD_RANGE)
        settled = all(
            numerology(new) == numerology(old) or abs(new / old - 1) < 0.01
            for new, old in zip(payload, sketch.payload, strict=True)
        )
        if settled:
            break
        sketch = replace(sketch, payload=payload)
        reached = channel.mbps_per_prb(probes.fed(sketch, history, seed))
    # A packet that is smaller than a PRB still takes a whole one.
    padded = light & (wanted < reached)
    sizes = sketch.packet_bytes.copy()
    sizes[0, padded] = np.maximum(np.rint(wanted * 1e6 / 8 * sketch.slot_s[carrier])[padded], 1)
    return replace(sketch, packet_bytes=sizes)
