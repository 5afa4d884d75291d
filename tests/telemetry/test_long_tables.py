"""A table with a row for each metric reads as the one with a column for each."""

import random

import polars as pl
import pytest

from ranloom.network.errors import InputError
from ranloom.telemetry.logs import read_log
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import read_table

METRICS = ("throughput_mbps", "cqi")
WIDE = [(f"2024-01-31 0{h}:00", cell, h + 0.5, len(cell)) for h in range(5) for cell in ("a", "bb")]
LONG = [(*row[:2], *pair) for row in WIDE for pair in zip(METRICS, row[2:], strict=True)]
LAYOUTS = {
    "plain": ("time,cell,metric,value", "{time},{cell},{name},{value}"),
    "numbered": ("id;KPI Name;time;cell;KPI Value", "{n};{name};{time};{cell};{value}"),
    "described": ("time,cell,counter,about,value", "{time},{cell},{name},the {name},{value}"),
    "influxdb": (
        "#datatype,string,long,string,double,string,string\n,result,table,time,_value,_field,cell",
        ",,{table},{time},{value},{name},{cell}",
    ),
}


def text_of(layout, rows):
    header, line = LAYOUTS[layout]
    lines = (
        line.format(n=n, time=time, cell=cell, name=name, value=value, table=len(name + cell))
        for n, (time, cell, name, value) in enumerate(rows)
    )
    return "\n".join([header, *lines])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_long_table_gives_the_wide_ones_rows_in_any_order(write, layout):
    frame = read_table(write(text_of(layout, random.Random(1).sample(LONG, len(LONG))))).frame
    assert frame.width == 4
    assert sorted(frame.select("time", "cell", *METRICS).rows()) == WIDE


def test_a_metric_that_a_row_lacks_is_missing(write):
    frame = read_table(write(text_of("plain", LONG[1:]))).frame
    assert frame.select("time", "cell", *METRICS).rows() == [(*WIDE[0][:2], None, 1), *WIDE[1:]]


def test_a_name_in_other_case_or_with_other_spaces_is_the_same_metric(write):
    sheet = read_table(write("t,kpi,value\n0,DL rate,1\n1,dl RATE,2\n2,DL\u00a0rate,3\n"))
    assert sheet.frame.to_dict(as_series=False) == {"t": [0, 1, 2], "DL rate": [1, 2, 3]}


def test_different_values_for_one_time_are_refused_and_not_merged(write):
    others = [(*row[:3], row[3] + 1) for row in LONG]
    with pytest.raises(InputError, match="share their time"):
        read_log(write(text_of("plain", LONG + others)))


def test_a_column_of_units_gives_each_metrics_unit(write):
    rows = "".join(f"{t},Latency,4,ms\n{t},DL rate,9,kbps\n" for t in range(3))
    sheet = read_table(write(f"t,metric,value,unit\n{rows}"))
    assert [sheet.unit(name) for name in sheet.frame.columns] == [None, "ms", "kbit/s"]
    with pytest.raises(InputError, match="'Latency' is in 'ms' and in 's'"):
        read_table(write(f"t,metric,value,unit\n{rows}3,Latency,4,s\n"))


def test_names_given_as_ids_stay_in_their_column(write):
    sheet = read_table(write(text_of("plain", LONG)), ReadOptions(id_column="cell,metric"))
    assert sheet.frame.rows() == LONG


def test_a_table_that_would_be_nearly_empty_is_refused(tmp_path):
    rows = pl.DataFrame({"time": range(9000)}).with_columns(
        metric=pl.format("m{}", "time"), value=1
    )
    rows.write_parquet(path := tmp_path / "sparse.parquet")
    with pytest.raises(InputError, match="over the limit"):
        read_table(path)
