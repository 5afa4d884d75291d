"""RRU.PrbAvailDl is all of a cell's PRBs in TS 28.552, and those left over in OCUDU."""

import polars as pl
import pytest

from ranloom import Replay, read_exports, read_log, read_series

PRBS = {"a": 51, "b": 106}
USED = (0, 5, 20, 12, 3, 24)


def cell_log(write, columns, left_over, used=USED):
    rows = [
        {
            "time": f"2024-01-15 {hour:02}:00",
            "cell": cell,
            "RRU.PrbAvailDl": prbs - left_over * busy,
            "RRU.PrbUsedDl": busy,
            "RRU.PrbTotDl": 100 * busy // prbs,
        }
        for hour, busy in enumerate(used)
        for cell, prbs in PRBS.items()
    ]
    return write(pl.DataFrame(rows).select("time", "cell", "RRU.PrbAvailDl", *columns).write_csv())


@pytest.mark.parametrize("left_over", [False, True])
@pytest.mark.parametrize(
    ("columns", "used"),
    [
        (["RRU.PrbUsedDl"], USED),
        (["RRU.PrbTotDl"], USED),
        (["RRU.PrbUsedDl", "RRU.PrbTotDl"], (20, 20, 20)),
        (["RRU.PrbUsedDl"], (50, 50, 50)),
        (["RRU.PrbUsedDl"], (20, 20, 20)),
    ],
)
def test_either_meaning_gives_the_whole_cell(write, columns, used, left_over):
    path = cell_log(write, columns, left_over, used)
    log, exports = read_log(path), read_exports(path.parent)
    whole = pytest.approx([*PRBS.values()] * len(used), abs=1.1)
    assert log.tables["cell"]["prb_available"].to_list() == whole
    assert exports.counters.sort("time_s", "cell")["prb_available"].to_list() == whole
    for findings in (log.findings, exports.findings):
        assert any("left over" in finding for finding in findings) == left_over


def test_each_ue_s_row_has_what_its_whole_cell_has_left(write):
    rows = [
        f"{second},{ue},{busy * ue},{106 - 3 * busy}\n"
        for second, busy in enumerate(USED)
        for ue in (1, 2)
    ]
    replay = Replay(read_log(write("time_s,ue,RRU.PrbUsedDl,RRU.PrbAvailDl\n" + "".join(rows))))
    percents = [replay.advance(1).cell["prb_use_percent"][0] for _ in USED]
    assert percents == pytest.approx([100 * 3 * busy / 106 for busy in USED])


def test_with_nothing_to_tell_by_a_varying_count_is_a_finding(write):
    log = read_log(cell_log(write, [], left_over=True))
    assert any("varies" in finding for finding in log.findings)


def test_a_series_keeps_the_file_s_own_values(write):
    path = cell_log(write, ["RRU.PrbUsedDl"], left_over=True)
    for source in (path, path.parent):
        first = read_series(source, ["RRU.PrbAvailDl"]).series[0]
        assert first.values[:, 0].tolist() == [51 - busy for busy in USED]
