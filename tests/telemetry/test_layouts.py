"""Tables as other tools lay them out give the same cells as a clean CSV file."""

import pytest

from ranloom.network.errors import InputError
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import read_table

ROWS = [(f"2024-01-31 0{hour}:00", 1.5 + hour, 7 * hour) for hour in range(6)]
LAYOUTS = {
    "spaces": ("time down users", "{} {} {}"),
    "a commented header": ("# time down users", "{} {:.6e} {}"),
    "aligned": ("A report\n\n              time     down  users", "  {}  {:7.2f}  {:5}"),
    "markdown": ("| time | down | users |\n|---|--:|--:|", "| {} | {} | {} |"),
    "a database's output": (" time | down | users\n------+------+------", " {} | {} | {}"),
    "lines in quotes": ('"time,down,users"', '"{},{},{}"'),
    "a spreadsheet's empty cells": ("time,down,users;;", "{},{},{};;"),
    "details above": ("Site,Cells,Height\nA,3,25\nB,3,30\n\ntime,down,users", "{},{},{}"),
    "headings lined up": ("time\t\tdown\tusers", "{}\t{}\t{}"),
    "totals first": ("time,down,users\nTotal,24,105", "{},{},{}"),
    "types below": ("time,down,users\ndatetime64[ns],float,INTEGER", "{},{},{}"),
    "R's row numbers": ('"time","down","users"', '"7","{}",{},{}'),
    "comments": ("time,down,users", "# restarted\n{},{},{}"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_gives_the_same_rows(write, name):
    header, row = LAYOUTS[name]
    path = write("\n".join([header, *(row.format(*cells) for cells in ROWS)]))
    sheet = read_table(path)
    assert sheet.frame.select(map(sheet.column, ("time", "down", "users"))).rows() == ROWS


def test_lines_pasted_into_one_column_of_a_sheet_are_split(write_workbook):
    lines = [["time;down;users"], *([";".join(map(str, cells))] for cells in ROWS)]
    assert read_table(write_workbook({"pasted": lines})).frame.rows() == ROWS


@pytest.mark.parametrize(
    "header",
    [
        "time,cell,RSRP\nStart of the period,Its name,Mean signal",
        "Site,Cell,North\ntime,cell,RSRP",
    ],
)
def test_the_better_known_of_two_rows_of_names_is_the_header(write, header):
    frame = read_table(write(f"{header}\n0,a,-90\n1,a,-91\n2,a,-92\n")).frame
    assert (frame.columns, frame.height) == (["time", "cell", "RSRP"], 3)


def test_a_short_row_among_spaces_is_refused(write):
    with pytest.raises(InputError, match="row 1 is short"):
        read_table(write("t down users\n0 1.5 7\n1 8\n2 2.5 9\n3 3.5 9\n"))


@pytest.mark.parametrize(("cell", "value"), [("40 W", 40), ("1 234.5", 1234.5)])
def test_one_column_with_spaces_in_it_stays_one(write, cell, value):
    assert read_table(write("Power draw\n" + f"{cell}\n" * 4)).frame.rows() == [(value,)] * 4


def test_a_row_whose_id_starts_with_a_hash_is_data(write):
    assert read_table(write("cell,a,b\n#3,1,\n#4,2,5\n#x,3,6\n")).frame.height == 3


@pytest.mark.parametrize(("name", "remedy"), [("a.zip", "unpack it"), ("a.xls", "save it as CSV")])
def test_an_unread_type_of_file_says_what_to_do(write, name, remedy):
    with pytest.raises(InputError, match=remedy):
        read_table(write(bytes(range(255)), name))


def test_a_merged_time_or_id_covers_its_rows_and_a_sparse_value_does_not(write):
    rows = "2024-01-31;7;1,5;1\n;8;;2\n2024-02-01;7;;3\n;8;;4\n"
    frame = read_table(write(f"time;cell;rare;x\n{rows}")).frame
    assert frame["time"].to_list() == ["2024-01-31"] * 2 + ["2024-02-01"] * 2
    assert frame["rare"].to_list() == [1.5, None, None, None]
    frame = read_table(write("cell,time,x\n7,0,1\n,1,2\n8,0,3\n,1,4\n")).frame
    assert frame["cell"].to_list() == [7, 7, 8, 8]


@pytest.mark.parametrize("heading", ["epoch", "time_s", "Timestamp (s)", "Stand"])
def test_a_merged_time_covers_its_rows_whatever_it_is_called(write, heading):
    path = write(f"{heading},cell,seconds\n60,7,1\n,8,\n120,7,\n,8,2\n")
    frame = read_table(path, ReadOptions(time_column="stand" if heading == "Stand" else None)).frame
    assert frame.rows() == [(60, 7, 1), (60, 8, None), (120, 7, None), (120, 8, 2)]


def test_tables_side_by_side_are_refused_unless_their_times_agree(write):
    header = "time,cell,x,,time,cell,y\n"
    assert read_table(write(f"{header}0,a,1,,0,a,2\n1,a,3,,1,a,4\n")).frame["y"].sum() == 6
    with pytest.raises(InputError, match="side by side"):
        read_table(write(f"{header}0,a,1,,2,a,2\n1,a,3,,3,a,4\n"))


def test_totals_among_the_cells_are_left_out(write):
    rows = "".join(f"{time},a,1\n{time},Total,3\n{time},b,2\n" for time in range(3))
    assert read_table(write(f"time,cell,x\n{rows}")).frame["x"].sum() == 9


@pytest.mark.parametrize(
    ("heading", "unit", "values"),
    [("rate", "Mbit/s", [1200, 900, 800]), ("rate (Gbps)", "Gbit/s", [1.2, 0.9, 0.8])],
)
def test_units_that_change_from_row_to_row_are_converted(write, heading, unit, values):
    sheet = read_table(write(f"time,{heading}\n0,1.2 Gb/s\n1,900 Mb/s\n2,800 Mb/s\n"))
    assert (sheet.unit(heading), sheet.frame[heading].to_list()) == (unit, pytest.approx(values))


def test_the_row_of_a_whole_cell_takes_no_id_from_the_row_above(write):
    frame = read_table(write("time,ue,cell,x\n0,1,a,1\n0,,a,2\n1,1,a,3\n1,,a,4\n")).frame
    assert frame["ue"].to_list() == [1, None, 1, None]


def test_text_that_is_named_as_an_old_workbook_is_read(write):
    assert read_table(write("a\tb\n1\t2\n", "export.xls")).frame.rows() == [(1, 2)]


def test_decimal_commas_under_a_heading_with_a_comma_are_one_column(write):
    assert read_table(write('"rate, Mbps"\n"1,5"\n"2,25"\n')).frame.rows() == [(1.5,), (2.25,)]
