"""The kernel against `reference.py`, slot by slot.

Float32 can tip a tie, after which two free runs would part for good. So each slot the reference
judges the kernel's choices by its own numbers, and then follows them.
"""

from collections import defaultdict

import numpy as np
import pytest

from ranloom import Control, Quota, Twin
from ranloom.radio.link import block_error_rate
from tests.twin import reference, tables
from tests.twin.cases import FULL, cell, data, db, scenario
from tests.twin.reference import Block, Reference

SLOTS = 250
USED_PRBS = [52, 26, 52, 13]
POSITIONS = [(250, 130), (330, -60), (140, 240), (-240, 40), (-300, -150), (480, 200)]
POSITIONS += [(430, -90), (950, 120), (900, -220), (1010, 0)]


def grants_by_ue(w, subbands):
    found = defaultdict(list)
    for grant, share in zip(*tables.granted(w), strict=True):
        found[int(grant["leg"])].append((grant, share.ravel()[:subbands].astype(float)))
    return found


def likest(grants, retry, sinr):
    """Return which of a UE's grants is the retransmission: the one that adds the earlier SINR."""
    added = [g["sinr"] - retry.added_sinr(sinr, share) for g, share in grants]
    return np.abs(np.array(added) - retry.sinr).argmin()


def follow_slot(twin, model, seen):
    """Step both, and note pairs of (the kernel's value, the reference's) in `seen`."""
    flow, w, subbands = twin.advance(reference.SLOT_S).flow, twin.world, len(model.room)
    model.open_slot()
    seen["rate"].append(
        (w.rate[: len(flow)].reshape(len(flow), -1)[:, :subbands].copy(), model.rates.copy())
    )
    grants, granted = grants_by_ue(w, subbands), np.zeros_like(model.rates)
    for u, own in grants.items():
        granted[u] = sum(share for _, share in own)
    seen["use"].append(model.use(granted) * model.room)
    sinr, claims = model.sinr(model.use(granted)), model.fair_metric()
    due = [model.is_due(u) for u in range(len(flow))]
    owed = [model.retries[u][0].prbs if due[u] else 0 for u in range(len(flow))]
    crowded = np.bincount(model.serving, owed) > USED_PRBS

    for u in range(len(flow)):
        own, c = grants[u], model.serving[u]
        retry = model.retries[u].pop(0) if due[u] and own else None
        sent, new_bytes, new_decoded = [], 0, False
        if retry:
            grant, share = own.pop(likest(own, retry, sinr[u]))
            sent.append((retry, grant, share))
        if due[u] and not crowded[c]:
            found = (grant["prbs"], grant["mcs"]) if retry else (0, 0)
            seen["retry"].append((found, (owed[u], retry.mcs if retry else 0)))
        for grant, share in own:
            block = Block(int(grant["mcs"]), int(share.sum()))
            new_bytes = reference.block_bits(block.mcs, block.prbs) // 8
            new_decoded = not flow["block_errors"][u]
            seen["claim"].extend(claims[u, share > 0])
            # The kernel's tables round the SINR in three steps, of a sixteenth of a dB each.
            seen["mcs"].append([block.mcs, *(model.mcs(u, share, e) for e in (-0.2, 0, 0.2))])
            sent.append((block, grant, share))
        retry_decoded = flow["delivered_bytes"][u] > new_bytes * new_decoded
        settled = np.zeros(2)
        for block, grant, share in sent:
            block.sinr += block.added_sinr(sinr[u], share)
            decoded = retry_decoded if block is retry else new_decoded
            chance = block_error_rate(db(block.sinr), *reference.curve_db(block.mcs, block.prbs))
            seen["sinr"].append((float(grant["sinr"]), block.sinr))
            seen["failure"].append((not decoded, chance))
            settled += model.settle(u, block, decoded)
        counted = [flow[name][u] for name in ("offered_bytes", "delivered_bytes", "dropped_bytes")]
        seen["bytes"].append((counted, [new_bytes, *settled]))
    model.close_slot(granted)


@pytest.fixture(scope="module", params=[(8, 5, 2, 4), (2, 3, 3, 2), (13, 1, 0, 1)], ids=str)
def run(request):
    keys = ("prbs_per_subband", "csi_period_ms", "csi_delay_ms", "harq_transmissions")
    sites = cell(propagation="uma", height_m=25, power_dbm=30, azimuths_deg=[10, 170])
    case = scenario(
        cells={"site": sites | {"sites": [(0, 0), (700, 0)]}},
        slices=data(FULL),
        ues={"u": {"count": len(POSITIONS), "positions": POSITIONS}},
        radio={
            **dict(zip(keys, request.param, strict=True)),
            "line_of_sight": "never",
            "shadowing": "none",
            "fading": {"least_doppler_hz": 31.25},
            "handover": {"outage_sinr_db": -100},
        },
    )
    twin, seen = Twin(case), defaultdict(list)
    twin.apply(
        Control(quota={("site-1b", "data"): Quota(0, 50), ("site-2b", "data"): Quota(0, 25)})
    )
    model = Reference(case, twin.world)
    for _ in range(SLOTS):
        follow_slot(twin, model, seen)
    return twin, model, {name: np.array(values) for name, values in seen.items()}


def test_gains_and_serving_cells_follow_from_the_geometry(run):
    twin, model, _ = run
    np.testing.assert_allclose(twin.world.paths["gain"], model.gains, rtol=1e-4)
    np.testing.assert_array_equal(twin.truth.ue["cell_index"], model.serving)


def test_the_cell_knows_each_subbands_rate_after_the_delay(run):
    ours, expected = run[2]["rate"].swapaxes(0, 1)
    np.testing.assert_allclose(ours, expected, atol=2e-3)


def test_every_prb_within_the_quota_is_used_once(run):
    _, model, seen = run
    assert (seen["use"] <= model.room + 1e-9).all()
    np.testing.assert_allclose(seen["use"].sum(axis=2), np.tile(USED_PRBS, (SLOTS, 1)))


def test_each_subband_goes_to_the_best_proportional_fair_metric(run):
    assert run[2]["claim"].min() > 0.995


def test_the_mcs_follows_the_report_and_the_outer_loop(run):
    ours, lowest, expected, highest = run[2]["mcs"].T
    assert ((lowest <= ours) & (ours <= highest)).all()
    assert (ours == expected).mean() > 0.93
    assert len(set(ours)) > 8


def test_the_effective_sinr_counts_only_used_prbs_and_combines_retransmissions(run):
    ours, expected = run[2]["sinr"].T
    np.testing.assert_allclose(ours, expected, rtol=3e-3, atol=3e-3)


def test_blocks_fail_as_often_as_their_curves_say(run):
    failed, chance = run[2]["failure"].T
    assert not failed[chance < 1e-5].any()
    assert failed[chance > 1 - 1e-5].all()
    assert abs(failed.sum() - chance.sum()) < 4 * np.sqrt(chance @ (1 - chance))


def test_a_failed_block_returns_after_the_round_trip_as_it_was(run):
    twin, _, seen = run
    retries = seen.get("retry", np.empty((0, 2, 2)))
    assert (len(retries) > 50) == (twin.scenario.radio.harq_transmissions > 1)
    np.testing.assert_array_equal(retries[:, 0], retries[:, 1])


def test_block_sizes_and_delivered_and_dropped_bytes_are_exact(run):
    ours, expected = run[2]["bytes"].swapaxes(0, 1)
    np.testing.assert_array_equal(ours, expected)
