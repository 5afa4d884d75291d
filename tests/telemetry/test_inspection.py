import json

import pytest

from ranloom.network.errors import InputError
from ranloom.telemetry.inspection import inspect
from ranloom.telemetry.options import ReadOptions


def test_columns_are_described_as_they_are_in_the_file(write):
    found = inspect(write("time_s,DL Rate (kbps),x\n1,100,-\n0,400,inf\n0,400,inf\n")).as_dict()
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert (found["format"], found["rows"], found["period_s"]) == ("csv", 3, 1)
    rate = {"metric": "throughput_mbps", "unit": "kbit/s", "mean": 300, "missing": 0}
    assert found["columns"]["DL Rate (kbps)"] == rate
    assert found["columns"]["x"] == {"metric": None, "unit": None, "mean": None, "missing": 3}
    assert any("not in order of time" in finding for finding in found["findings"])


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("time,x\n03/04/2024 10:00,1\n03/04/2024 11:00,2\n", "--date-order"),
        ("time_s;x\n0;1.234\n1;2\n", "--decimal"),
        ("time,x\n0,1\n250,2\n", "--time-unit"),
        ("time_s,throughput\n0,1\n1,2\n", "--rate-unit"),
        ("time_s,x\n0,1\n0,2\n", "--id-column"),
        ("a,b\n1,2\n3,4\n", "--time-column"),
        ("time,x\nnow,1\nlater,2\n", "--time-column"),
        ("Time,Source,Destination,Length\n0,a,b,60\n0.1,b,a,60\n", "--phone"),
    ],
)
def test_an_ambiguity_is_a_finding_that_names_its_option(write, text, option):
    found = inspect(write(text))
    assert found.rows == 2
    assert any(option in finding for finding in found.findings)


def test_a_damaged_file_in_a_folder_is_a_finding_and_alone_an_error(write):
    write("time_s,x\n0,1\n1,2\n")
    damaged = write(b"PAR1", "half.parquet")
    assert any("half.parquet" in finding for finding in inspect(damaged.parent).findings)
    with pytest.raises(InputError, match=r"half\.parquet"):
        inspect(damaged)


def test_an_option_that_names_no_column_is_an_error(write):
    with pytest.raises(InputError, match="Did you mean 'time_s'"):
        inspect(write("time_s,x\n0,1\n"), ReadOptions(time_column="tine_s"))
