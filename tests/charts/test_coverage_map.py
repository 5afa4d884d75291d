import numpy as np
import polars as pl
import pytest

from ranloom.charts.coverage import write_coverage_map
from ranloom.network.layout import CellInfo

CELLS = [CellInfo("gnb", "n78", 3.5, x_m=0.0, y_m=0.0, azimuth_deg=30.0)]
UES = pl.DataFrame({"sinr_db": np.arange(101.0)}).with_columns(
    coupling_gain_db=pl.col("sinr_db") - 150, indoor=pl.col("sinr_db") <= 20
)


def write(path, columns=5, rows=3, ues=UES):
    x_m, y_m = np.linspace(-100, 100, columns), np.linspace(-50, 50, rows)
    sinr_db = np.tile(x_m / 7, (rows, 1))
    sinr_db[0, 0] = np.nan
    write_coverage_map(path, "<i>lab</i>", CELLS, x_m, y_m, sinr_db, sinr_db - 100, ues)
    return path


def test_it_shows_both_grids_with_gaps_and_the_percentiles_of_the_drop(show, tmp_path):
    shown = show(write(tmp_path / "map.html"))
    assert shown.text("h1") == "<i>lab</i>"
    assert shown.traces("Geometry SINR")[0]["z"][0] == [None, -7.1, 0, 7.1, 14.3]
    assert shown.traces("Coupling gain")[0]["z"][2][2] == -100
    rows = shown.rows("Percentiles")
    assert rows[0] == ["Geometry SINR", "all UEs", "101", "5.0", "10.0", "50.0", "90.0", "95.0"]
    assert rows[2][1:3] == ["indoor", "21"]


def test_a_sectors_wedge_opens_towards_its_azimuth(show, tmp_path):
    wedge = show(write(tmp_path / "map.html")).plot("Geometry SINR").locator(".scatterlayer .point")
    right, down = wedge.evaluate(
        "path => { const p = path.getPointAtLength(path.getTotalLength() / 2); return [p.x, p.y] }"
    )
    assert np.degrees(np.arctan2(-down, right)) == pytest.approx(30, abs=2)


def test_a_fine_grid_is_thinned_and_an_empty_drop_is_named(show, tmp_path):
    path = write(tmp_path / "map.html", 1200, 1200, UES.clear())
    assert path.stat().st_size < 10e6
    text = show(path).text()
    assert "160,000 of the grid's 1,440,000 points" in text
    assert "The drop has no UEs" in text


def test_a_transposed_grid_is_refused_and_nothing_is_written(tmp_path):
    grid = np.zeros((3, 2))
    with pytest.raises(ValueError, match=r"sinr_db has the shape \(3, 2\)"):
        write_coverage_map(tmp_path / "map.html", "lab", CELLS, [0, 1, 2], [0, 1], grid, grid, UES)
    assert list(tmp_path.iterdir()) == []
