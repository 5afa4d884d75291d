import numpy as np
import polars as pl
import pytest

from ranloom import InputError, coverage

PERCENTILES = np.arange(5, 100, 5)


@pytest.mark.parametrize(("name", "theirs"), [("uma", "UMa"), ("umi", "UMi"), ("inh", "Indoor")])
def test_a_drop_lies_within_1_db_of_the_3gpp_companies_mean(name, theirs, shared):
    reference = pl.read_csv(shared / "reference/calibration/r1_165974.csv")
    reference = reference.filter(pl.col("scenario") == f"{theirs}-6GHz").sort("cdf_percent")
    drop = coverage(f"calibration-{name}", 20_000, seed=7).ues
    for level in ("coupling_gain_db", "sinr_db"):
        expected = reference[f"{level}_mean"].to_numpy()[PERCENTILES]
        np.testing.assert_allclose(np.percentile(drop[level], PERCENTILES), expected, atol=1)


def test_the_ues_and_the_map_are_written_once(tmp_path):
    result = coverage("relay", 777, tmp_path / "new/ues.csv")
    written = pl.read_csv(result.out)
    assert len(written) == 777
    assert set(written["cell"]) == {"macro", "relay-1", "relay-2"}
    assert "relay-2" in result.map.read_text()
    with pytest.raises(InputError, match="--overwrite"):
        coverage("relay", 5, result.out)


def test_a_cells_name_is_not_a_formula_in_a_spreadsheet(tmp_path):
    cells = {"cells": {"@SUM(A1)": {"carrier": "n78", "sites": [[0, 0]]}}}
    result = coverage("testbed", 3, tmp_path / "ues.csv", changes=cells)
    assert set(pl.read_csv(result.out)["cell"]) == {"'@SUM(A1)"}
