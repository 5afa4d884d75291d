import polars as pl
import pytest

from ranloom.network.errors import InputError
from ranloom.telemetry.logs import read_log
from ranloom.telemetry.options import ReadOptions

MONTH_MS = 30 * 86_400_000


def test_gaps_split_a_log_into_runs_but_one_lost_sample_does_not(write):
    log = read_log(write("time_s,x\n" + "".join(f"{t},1\n" for t in (0, 1, 3, 4, 5, 100, 101))))
    assert [(run.first_s, run.duration_s, run.rows) for run in log.runs] == [(0, 6, 5), (100, 2, 2)]
    assert log.rows_of("cell", log.runs[1])["time_s"].to_list() == [100, 101]


def test_unsorted_and_repeated_rows_give_the_same_table(write):
    rows = [f"{t},{cell},{t + len(cell)}\n" for t in range(4) for cell in ("c2", "c10")]
    clean = read_log(write("time_s,cell,x\n" + "".join(rows)))
    messy = read_log(write("time_s,cell,x\n" + "".join(rows[::-1] + rows[:3])))
    assert messy.tables["cell"].equals(clean.tables["cell"])
    assert messy.entities == {"cell": ["c2", "c10"]}
    assert messy.rows == 11
    assert "Left out 3 rows that repeat others exactly." in messy.findings


def test_an_id_in_another_letter_case_is_the_same_unless_both_report_at_once(write):
    rows = "0,north,1\n1,north,2\n2,North,3\n3,NORTH,4\n0,a,5\n0,A,6\n"
    log = read_log(write(f"time_s,cell,x\n{rows}"))
    assert sorted(log.entities["cell"]) == ["A", "a", "north"]
    assert log.tables["cell"].filter(entity="north")["x"].to_list() == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("heading", "metric", "value"),
    [
        ("throughput_mbps", "throughput_mbps", 80),
        ("DL Throughput (kbps)", "throughput_mbps", 0.08),
        ("uplink_bitrate_bps", "ul_throughput_mbps", 8e-5),
        ("Throughput [MB/s]", "throughput_mbps", 640),
        ("Traffic (MB)", "delivered_bytes", 8e7),
        ("DRB.UEThpDl", "throughput_mbps", 0.08),
        ("DRB.PdcpSduVolumeUL", "ul_delivered_bytes", 1e7),
        ("DRB.PdcpSduVolumeDL [kbit]", "delivered_bytes", 1e4),
        ("DRB.RlcSduDelayDl", "delay_ms", 8),
        ("RRU.PrbTotDl", "prb_use_percent", 80),
        ("Latency (µs)", "delay_ms", 0.08),
        ("RSRP", "rsrp_dbm", 80),
        ("Vendor Counter 7", "Vendor Counter 7", 80),
        ("throughput", "throughput", 80),
    ],
)
def test_known_columns_get_our_units_and_others_keep_their_names(write, heading, metric, value):
    log = read_log(write(f"time_s,{heading}\n0,80\n1,80\n"))
    assert log.tables["cell"][metric][0] == pytest.approx(value)
    assert log.columns[heading].mean == 80


def test_a_rate_gives_a_volume_and_a_volume_gives_a_rate(write):
    log = read_log(write("time_s,throughput_mbps,ul_delivered_bytes\n0,8,500000\n2,8,500000\n"))
    assert log.tables["cell"].select("delivered_bytes", "ul_throughput_mbps").row(0) == (2e6, 2)


def test_interleaved_series_are_told_apart_by_their_one_text_column(write):
    log = read_log(write("time_s,Zelle,x\n0,a,1\n0,b,2\n1,a,3\n1,b,4\n"))
    assert log.entities == {"cell": ["a", "b"]}


def test_series_that_nothing_known_tells_apart_need_the_option(write):
    path = write("time_s,node,x\n0,1,1\n0,2,2\n1,1,3\n1,2,4\n")
    with pytest.raises(InputError, match="--id-column"):
        read_log(path)
    assert read_log(path, ReadOptions(id_column="node")).entities == {"cell": ["1", "2"]}


def test_names_that_look_the_same_are_one_cell(write):
    log = read_log(write("time_s,cell,x\n0,K\u00f6ln 1,1\n1,Ko\u0308ln\xa01,2\n"))
    assert log.entities == {"cell": ["Köln 1"]}


def test_overlapping_exports_merge_whatever_their_letter_case(write):
    write("time_s,cell,Drops\n0,a,1\n1,a,2\n", "monday.csv")
    write("TIME_S;CELL;DROPS\n1;a;2\n2;a;3\n", "tuesday.csv")
    write("", "failed.csv")
    log = read_log(write("Ask the NOC\nabout these\n", "notes.txt").parent)
    assert log.tables["cell"]["Drops"].to_list() == [1, 2, 3]
    assert log.columns["Drops"].mean == 2
    assert all(any(name in f for f in log.findings) for name in ("failed.csv", "notes.txt"))


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("time_s,cell,x\n" + "".join(f"{t},a,7\n" for t in range(9)), "separate runs"),
        ("time_s,cell,x\n" + "".join(f"{60 * t},b,1\n" for t in range(6)), "every 60 s"),
        ("time,cell,x\n2024-01-31,b,1\n", "has dates"),
        ("tick,throughput_mbps\n0,1\n", "--time-column"),
    ],
)
def test_files_that_do_not_belong_together_are_refused(write, other, cause):
    write("time_s,cell,x\n" + "".join(f"{t},a,1\n" for t in range(9)))
    with pytest.raises(InputError, match=cause):
        read_log(write(other, "other.csv").parent)


def test_scope_prbs_are_means_over_subframes_and_its_placeholders_are_missing(write_scope):
    rows = [(0, 4, 2500), (250, 0, 0), (500, 4, 2500), (700, 4, 2000), (950, 4, 2500)]
    ues = read_log(write_scope(1001, 0, rows)).tables["ue"]
    assert ues["prb_used"].to_list() == [10, 0, 10, 10, 10]
    assert ues.select("mcs", "cqi", "bler_percent").rows()[:2] == [(20, 12, 0), (None, None, None)]


@pytest.mark.parametrize(("summed", "prbs"), [(3750, 15), (25_000, 100), (100, 50)])
def test_scope_cell_size_is_assumed_from_demand_unless_given(write_scope, summed, prbs):
    path = write_scope(1001, 0, [(250 * row, 1, summed) for row in range(4)])
    log = read_log(path)
    assert log.tables["ue"]["prb_available"][0] == prbs
    assert any(f"Assumed {prbs} PRBs" in finding for finding in log.findings)
    assert read_log(path, ReadOptions(cell_prbs=75)).tables["ue"]["prb_available"][0] == 75


def test_rows_of_an_earlier_run_that_recur_in_two_folders_count_once(write_scope):
    old = [(0, 1, 1), (250, 1, 1)]
    for month, folder in enumerate(("a/", "b/"), start=1):
        new = [(month * MONTH_MS + 250 * row, 2, 2) for row in range(3 + month)]
        path = write_scope(1001, 0, old + new, folder)
    log = read_log(path.parent.parent)
    assert [run.rows for run in log.runs] == [2, 4, 5]
    assert log.main_run.start == "2024-01-13T22:13:20+00:00"


def test_a_scope_log_without_ids_takes_its_ue_from_the_file_name(write):
    text = "Timestamp,tx_brate downlink [Mbps]\n1700000000000,1\n1700000000250,2\n"
    assert read_log(write(text, "1010123456002_metrics.csv")).entities == {"ue": ["1010123456002"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("time_s,x\n0,1\n", "no sampling period"),
        ("time_s,cqi\n0,1\n1,high\n2,3\n", "'high' in row 1"),
        ("Time,Source,Destination,Length\n0,a,b,90\n", "is a packet list"),
    ],
)
def test_what_cannot_be_a_log_is_refused_with_the_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_log(write(text))


@pytest.mark.parametrize(
    ("unit", "mbps"), [("Mbps", 2), ("MBPS", 2), ("MBps", 16), ("kBps", 0.016)]
)
def test_a_capital_b_among_small_letters_is_bytes(write, unit, mbps):
    log = read_log(write(f"time_s,throughput [{unit}]\n0,2\n1,2\n"))
    assert log.tables["cell"]["throughput_mbps"][0] == pytest.approx(mbps)


@pytest.mark.parametrize("ids", [(3, 10, 200), (7.5, 8, 9), (-1, 0, 1), (1, 2, 10**12)])
def test_numeric_ids_of_several_files_keep_their_rows(write, ids):
    for name, own in (("a.csv", ids[:2]), ("b.csv", ids[1:])):
        rows = "".join(f"{t + 2 * (name == 'b.csv')},{ue},{ue}\n" for t in (1, 0) for ue in own)
        folder = write(f"time_s,ue,x\n{rows}", name).parent
    table = read_log(folder).tables["ue"]
    assert table["time_s"].to_list() == [0, 0, 1, 1, 2, 2, 3, 3]
    assert [float(ue) for ue in table["entity"]] == table["x"].to_list()


@pytest.mark.parametrize(
    ("heading", "cells", "words"),
    [
        ("throughput [mb/s]", ("5", "4"), "unit is not clear"),
        ("throughput [Bps]", ("5", "4"), "unit is not clear"),
        ("throughput", ("5 Mbps", "400 kB"), "units of several kinds"),
    ],
)
def test_a_metric_in_an_unclear_unit_is_left_alone_with_a_finding(write, heading, cells, words):
    log = read_log(write(f"time_s,{heading}\n0,{cells[0]}\n2,{cells[1]}\n"))
    assert "throughput_mbps" not in log.tables["cell"]
    assert any(words in finding for finding in log.findings)


def test_a_row_of_units_that_contradicts_a_heading_is_refused(write):
    with pytest.raises(InputError, match="in ms by its heading, but in s"):
        read_log(write("time,delay_ms\ns,s\n0,1\n2,1\n"))


def test_a_workbook_s_percent_format_needs_the_unit(tmp_path):
    path, mapping = tmp_path / "kpis.xlsx", tmp_path / "units.yaml"
    frame = pl.DataFrame({"time_s": [0, 2], "PRB usage (%)": [0.45, 0.5]})
    frame.write_excel(path)
    assert read_log(path).tables["cell"]["prb_use_percent"].to_list() == [0.45, 0.5]
    frame.write_excel(path, column_formats={"PRB usage (%)": "0%"})
    with pytest.raises(InputError, match="formats cells as percentages"):
        read_log(path)
    mapping.write_text("PRB usage (%): [fraction]")
    table = read_log(path, ReadOptions(mapping=mapping)).tables["cell"]
    assert table["prb_use_percent"].to_list() == pytest.approx([45, 50])
