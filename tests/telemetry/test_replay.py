import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ranloom.network.control import Control, Quota
from ranloom.network.errors import InputError
from ranloom.network.merging import merge
from ranloom.telemetry.logs import read_log
from ranloom.telemetry.replay import Replay

NAN = np.nan


@pytest.fixture
def log(write_scope):
    """Two UEs in two slices. The second joins late, and both lose the fourth sample."""
    write_scope(1001, 0, [(0, 4, 2500), (250, 8, 5000), (501, 0, 0), (1000, 4, 2500)])
    return read_log(write_scope(1002, 2, [(249, 2, 250), (500, 2, 250), (1000, 2, 250)]).parent)


def test_the_layout_and_profile_hold_what_the_log_tells(log):
    replay = Replay(log, log.runs[0])
    assert replay.layout.ues == ("1001", "1002")
    assert [entry.id for entry in replay.layout.slices] == ["0", "2"]
    assert [f.id for f in replay.layout.flows] == ["1001/0", "1001/0/up", "1002/2", "1002/2/up"]
    assert replay.profile.shortest_period_s == 0.25
    needed = ("ue.prb_used", "ue.cell_index", "ue.queued_bytes", "cell.prb_available")
    assert all(map(replay.profile.offers, needed))
    assert not any(map(replay.profile.offers, ("ue.delay_ms", "cell.cqi", "slice.prb_available")))
    assert (replay.start, replay.duration_s) == ("2023-11-14T22:13:20+00:00", 1.25)


def test_an_absent_ue_keeps_its_row_and_is_nan_rather_than_zero(log):
    ue = Replay(log).advance(0.25).ue
    assert_array_equal(ue.active, [True, False])
    assert_array_equal(ue["throughput_mbps"], [4, NAN])
    assert_array_equal(ue["delivered_bytes"], [125_000, NAN])
    assert_array_equal(ue["cell_index"], [0, -1])


def test_cells_and_slices_add_up_their_ues(log):
    replay = Replay(log)
    assert_array_equal(replay.advance(0.25).slice["throughput_mbps"], [4, NAN])
    report = replay.advance(0.25)
    assert_array_equal(report.cell["throughput_mbps"], [10])
    assert_array_equal(report.cell_slice["prb_used"], [20, 1])
    assert_allclose(report.cell["prb_use_percent"], [42])


def test_a_lost_sample_is_not_interpolated(log):
    replay = Replay(log)
    replay.advance(0.75)
    report = replay.advance(0.25)
    assert not report.ue.active.any()
    assert np.isnan(report.cell["throughput_mbps"]).all()


def test_a_long_period_equals_its_samples_merged(log):
    replay = Replay(log)
    merged = merge([replay.advance(0.25) for _ in range(5)])
    whole = Replay(log).advance(1.25)
    for level, metrics in replay.profile.metrics.items():
        for name in metrics:
            assert_allclose(whole.table(level)[name], merged.table(level)[name], err_msg=name)


def test_periods_between_samples_lose_no_data_and_end_with_the_run(log):
    replay, reports = Replay(log), []
    while not replay.finished:
        reports.append(replay.advance(0.4))
    assert reports[-1].time_s == sum(report.period_s for report in reports) == 1.25
    assert np.nansum([report.cell["delivered_bytes"] for report in reports]) == 22 * 31_250
    assert not replay.advance(1).ue.active.any()


def test_every_control_is_refused(log):
    receipt = Replay(log).apply(Control(quota={("cell", "0"): Quota(10)}, sleep={"cell": True}))
    assert [outcome.status for outcome in receipt] == ["refused", "refused"]


def test_too_short_a_period_or_an_unknown_run_is_refused(log):
    with pytest.raises(InputError, match=r"every 0\.25 s"):
        Replay(log).advance(0.1)
    with pytest.raises(InputError, match="no run 3"):
        Replay(log, 3)


def test_a_run_holds_only_its_own_rows_however_long_the_gap(write):
    log = read_log(write("time_s,ue,cqi\n0,a,1\n0.001,a,2\n1e8,b,3\n100000000.001,b,5\n"))
    replay = Replay(log, 1)
    assert (replay.layout.ues, replay.duration_s, replay.start) == (("b",), 0.002, None)
    assert replay.advance(0.002).ue.by_id("cqi") == {"b": 4}


def test_our_own_parquet_reads_back(tmp_path):
    times = {"time_s": [1.0, 1.0, 2.0, 2.0]}
    cells = {"cell": ["z", "a"] * 2, "power_w": [100, 200] * 2, "throughput_mbps": [7.0, 9.0] * 2}
    ues = {"ue": ["u1", "u2"] * 2, "cell_index": [0, 1] * 2, "throughput_mbps": [1.0, NAN] * 2}
    pl.DataFrame(times | cells).write_parquet(tmp_path / "cell.parquet")
    active = {"active": [True, False, True, True], "delay_histogram": [[1, 2]] * 4}
    pl.DataFrame(times | ues | active).write_parquet(tmp_path / "ue.parquet")
    report = Replay(read_log(tmp_path)).advance(1)
    assert report.cell.by_id("power_w") == {"a": 200, "z": 100}
    assert report.cell.by_id("throughput_mbps") == {"a": 9, "z": 7}
    assert report.ue.by_id("cell_index") == {"u1": report.cell.ids.index("z")}
