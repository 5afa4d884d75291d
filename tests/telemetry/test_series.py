import numpy as np
import polars as pl
import pytest

from ranloom import InputError, ReadOptions
from ranloom.telemetry.series import read_series
from ranloom.telemetry.writing import write_csv


def written(folder, text, name="log.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_interleaved_rows_out_of_order_keep_their_row_numbers_and_their_unit(tmp_path):
    text = "time_s,cell,Throughput [kbit/s]\n2,b,5\n1,a,1\n1,b,\n9,a,3\n1,a,1\n2,a,2\n"
    for name in ("THROUGHPUT [KBIT/S]", "throughput", "throughput_mbps"):
        found = read_series(written(tmp_path, text), [name])
        a, b = found.series
        assert (found.columns, found.period_s) == (("Throughput [kbit/s]",), 1)
        assert (a.id, a.rows.tolist(), a.values[:, 0].tolist()) == ("a", [1, 5, 3], [1, 2, 3])
        assert np.array_equal(b.values[:, 0], [np.nan, 5], equal_nan=True)


def test_with_no_time_column_the_rows_are_the_time_and_their_numbers_no_column(tmp_path):
    found = read_series(written(tmp_path, "n,x,note,y\n0,5,a,1\n1,5,b,\n2,5,c,1\n3,5,c,1\n"))
    assert (found.columns, found.clock.timed) == (("x", "y"), False)
    assert found.series[0].time_s.tolist() == found.series[0].rows.tolist() == [0, 1, 2, 3]


def test_a_folder_gives_a_series_for_each_file_that_has_the_column(tmp_path):
    written(tmp_path, "time_s,load,x\n0,1,7\n1,2,8\n", "north.csv")
    written(tmp_path, "time_s,LOAD\n0,3\n1,4\n", "south.csv")
    written(tmp_path, "time_s,energy\n0,3\n1,4\n", "meter.csv")
    found = read_series(tmp_path, ["load"], others=True)
    assert found.columns == ("load", "x")
    assert [found.files[one.files[0]].stem for one in found.series] == ["north", "south"]
    assert np.array_equal(found.series[1].values, [[3, np.nan], [4, np.nan]], equal_nan=True)


def test_arrays_and_frames_keep_their_empty_rows():
    for data in ([1, np.nan, 3], pl.Series([1, None, 3]), pl.DataFrame({"x": [1, None, 3]})):
        assert np.array_equal(read_series(data).series[0].values[:, 0], [1, np.nan, 3], True)


@pytest.mark.parametrize(
    ("times", "options"),
    [
        (["2024-03-31 01:00:00", "2024-03-31 02:00:00"], {}),
        (
            ["2024-03-31 01:00:00+01:00", "2024-03-31 03:00:00+02:00"],
            {"time_zone": "Europe/Madrid"},
        ),
        (["23:59:30", "00:00:00"], {}),
        (["1700000000000", "1700000000250"], {}),
        (["0.5", "0.75"], {}),
    ],
)
def test_times_are_written_as_the_log_has_them(tmp_path, times, options):
    path = written(tmp_path, "time,x\n" + "".join(f"{time},1\n" for time in times))
    found = read_series(path, options=ReadOptions(**options))
    assert found.clock.written(found.series[0].time_s).cast(pl.String).to_list() == times


def test_series_that_no_id_tells_apart_are_refused(tmp_path):
    rows = "".join(f"{n // 3},{n % 3},{n}\n" for n in range(30))
    path = written(tmp_path, "time_s,probe,x\n" + rows)
    with pytest.raises(InputError, match="--id-column"):
        read_series(path, ["x"])
    assert len(read_series(path, ["x"], ReadOptions(id_column="probe")).series) == 3


def test_every_row_of_a_tractor_file_is_kept_though_some_are_months_older(shared):
    path = shared / "data/tractor/kpm/trial2_multi5/1010123456002_metrics.csv"
    found = read_series(path, ["throughput_mbps"])
    (one,) = found.series
    assert found.period_s == 0.25
    assert np.array_equal(
        one.values[:, 0],
        pl.read_csv(path, infer_schema=False)["tx_brate downlink [Mbps]"]
        .cast(float)
        .gather(one.rows),
    )
    assert len(one.rows) == 9379


def test_text_that_looks_like_a_formula_is_written_as_text(tmp_path):
    write_csv(pl.DataFrame({"=a": ["@b", "c"], "x": [-1.0, np.nan]}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text(encoding="utf-8") == "'=a,x\n'@b,-1.0\nc,\n"


def test_an_hour_that_comes_twice_with_no_zone_is_a_finding(tmp_path):
    rows = "".join(f"2024-10-27 {hour:02}:00,{n}\n" for n, hour in enumerate([0, 1, 2, 2, 3, 4]))
    found = read_series(written(tmp_path, f"time,x\n{rows}"), ["x"])
    assert found.series[0].values[:, 0].tolist() == [0, 1, 2, 3, 4, 5]
    assert any("--time-zone" in finding for finding in found.findings)
