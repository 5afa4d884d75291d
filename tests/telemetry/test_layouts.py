"""Tables as other tools lay them out give the same cells as a clean CSV file."""

import pytest

from ranloom.network.errors import InputError
from ranloom.telemetry.tables import read_table

ROWS = [(f"2024-01-31 0{hour}:00", 1.5 + hour, 7 * hour) for hour in range(6)]
LAYOUTS = {
    "spaces": ("time down users", "{} {} {}"),
    "a commented header": ("# time down users", "{} {:.6e} {}"),
    "aligned": ("A report\n\n              time     down  users", "  {}  {:7.2f}  {:5}"),
    "markdown": ("| time | down | users |\n|---|--:|--:|", "| {} | {} | {} |"),
    "a database's output": (" time | down | users\n------+------+------", " {} | {} | {}"),
    "lines in quotes": ('"time,down,users"', '"{},{},{}"'),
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
        read_table(write(b"PK\x03\x04\x00\x81", name))
