import json

import numpy as np
import pytest
from scipy.special import ndtri

from ranloom.radio import link
from ranloom.radio.transport import MCS_TABLES, code_blocks


def sionna_crossings(shared, table):
    """Yield each curve's MCS and size, and the grid points either side of 10% errors."""
    text = (shared / f"reference/nr/sionna_bler_pdsch_table{table}.json").read_text()
    for mcs, curves in json.loads(text)["category"]["1"]["index"][str(table)]["MCS"].items():
        for bits, curve in curves["CBS"].items():
            above = np.flatnonzero(np.array(curve["BLER"]) > 0.1)
            if len(above) and above[-1] + 1 < len(curves["SNR_db"]):
                yield int(mcs), int(bits), *curves["SNR_db"][above[-1] : above[-1] + 2]


@pytest.mark.parametrize("table", [1, 2])
def test_bler_curves_cross_ten_percent_where_sionnas_do(shared, table):
    misses_db = []
    for mcs, bits, low_db, high_db in sionna_crossings(shared, table):
        order, rate = MCS_TABLES[table][mcs]
        if bits >= 100:
            threshold_db, spread_db = link.code_block_curve_db(order, rate / 1024, bits)
            ours_db = threshold_db + 1.2816 * spread_db
            misses_db.append(ours_db - np.clip(ours_db, low_db, high_db))
    assert len(misses_db) > 80
    assert np.mean(np.abs(misses_db) < 0.3) > 0.9
    assert np.abs(misses_db).max() < 1


@pytest.mark.parametrize("table", [1, 2])
def test_eesm_betas_are_near_sionnas(shared, table):
    listed = json.loads((shared / "reference/nr/sionna_eesm_beta.json").read_text())["index"]
    ours = [link.eesm_beta(order, rate / 1024) for order, rate in MCS_TABLES[table]]
    assert ours == pytest.approx(listed[str(table)], rel=0.25)


@pytest.mark.parametrize("table", MCS_TABLES)
def test_no_mcs_beats_shannon(table):
    for order, rate in MCS_TABLES[table]:
        threshold_db, _ = link.code_block_curve_db(order, rate / 1024, 8000)
        assert 0 < threshold_db - 10 * np.log10(2 ** (order * rate / 1024) - 1) < 3.5


@pytest.mark.parametrize("bits", [500, 20_000, 1_000_000])
def test_a_transport_block_fails_if_any_of_its_code_blocks_does(bits):
    count = code_blocks(bits, 0.6)
    whole = link.block_curve_db(6, 0.6, bits)
    each = link.code_block_curve_db(6, 0.6, bits / count)
    for error in (0.5, 0.1, 0.01):
        needed_db = each[0] + each[1] * ndtri((1 - error) ** (1 / count))
        assert whole[0] - whole[1] * ndtri(error) == pytest.approx(needed_db, abs=0.02)


def test_the_short_block_rate_at_a_worked_point():
    expected = np.log2(11) - np.sqrt(120 / 121 / 100) * 4.26489 / np.log(2)
    assert link.short_block_rate(10, 100, 1e-5) == pytest.approx(expected, rel=1e-5)


def test_the_short_block_rate_rises_from_zero_to_shannons():
    rates = link.short_block_rate(1, [1, 100, 10_000, 1e12], 1e-5)
    assert (np.diff(rates) > 0).all()
    assert rates[[0, -1]] == pytest.approx([0, 1], abs=1e-4)


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_layer_gain_is_the_mean_of_zero_forcing_on_rayleigh_channels(layers):
    h = np.random.default_rng(0).normal(size=(5000, 4, layers, 2)) @ [1, 1j] / np.sqrt(2)
    gains = 1 / np.linalg.inv(h.conj().swapaxes(1, 2) @ h)[:, 0, 0].real / layers
    assert link.layer_gain(4, layers) == pytest.approx(gains.mean(), rel=0.03)
