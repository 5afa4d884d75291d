import numpy as np
import pytest

from ranloom.radio import numerology, transport


def test_block_sizes_match_the_reference_vectors(rows):
    vectors = rows("nr/tbs_vectors.csv")
    assert len(vectors) == 256
    for row in vectors:
        overhead = row["dmrs_re_per_prb"] + row["overhead_re_per_prb"]
        elements = row["prbs"] * transport.data_elements_per_prb(row["symbols"], overhead)
        rate = row["code_rate_x1024"] / 1024
        bits = transport.transport_block_bits(
            elements * row["tb_scaling"], row["modulation_order"], rate, row["layers"]
        )
        assert bits == row["tbs_bits"], row


def test_the_largest_block_of_a_100_mhz_carrier():
    elements = 273 * transport.data_elements_per_prb(14, 6)
    assert elements == 273 * 156
    assert transport.transport_block_bits(elements, 8, 948 / 1024, 4) == 1_277_992


def test_small_block_sizes_match_the_table(rows):
    assert transport.SMALL_BLOCK_BITS.tolist() == [r["tbs_bits"] for r in rows("nr/tbs_table.csv")]


@pytest.mark.parametrize(
    ("name", "tables"),
    [("pdsch_mcs_tables", transport.MCS_TABLES), ("cqi_tables", transport.CQI_TABLES)],
)
def test_mcs_and_cqi_tables_match_the_standard(rows, name, tables):
    listed = [
        (r["table"], r["modulation_order"], r["code_rate_x1024"]) for r in rows(f"nr/{name}.csv")
    ]
    assert [(table, *entry) for table in tables for entry in tables[table]] == listed


@pytest.mark.parametrize("entry", transport.MCS_TABLES[2][::3], ids=str)
def test_more_prbs_never_give_a_smaller_block(entry):
    bits = transport.transport_block_bits(np.arange(1, 276) * 144, entry[0], entry[1] / 1024)
    assert (np.diff(bits) >= 0).all()
    assert not (bits % 8).any()


@pytest.mark.parametrize(
    ("channel", "prbs"),
    [
        ((20, 30, 3.5), 51),
        ((100, 30, 3.5), 273),
        ((100, 60, 3.5), 135),
        ((100, 60, 26), 132),
        ((1.4, 15, 2), 7),
    ],
)
def test_prbs_of_a_channel(channel, prbs):
    assert numerology.prbs_in(*channel) == prbs


def test_the_peak_rate_of_a_100_mhz_carrier():
    assert numerology.peak_rate_mbps(273, 30, 4, 8, 0.14) == pytest.approx(2337, abs=0.5)
