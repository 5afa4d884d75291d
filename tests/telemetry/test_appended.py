"""Exports that were joined end to end give the rows of one clean file."""

import pytest

from ranloom.network.errors import InputError
from ranloom.telemetry.tables import read_table

NAMES = ["time", "down", "up", "cell"]
UNITS = ["", "Mbit/s", "Mbit/s", ""]
ROWS = [(f"2024-01-31 {n // 60:02}:{n % 60:02}", n + 0.5, 7.0 * n, "north") for n in range(200)]


def part(rows, order=(0, 1, 2, 3), names=NAMES, units=None, above=(), below=()):
    table = [names, *([units] if units else []), *rows]
    return [*above, *([row[place] for place in order] for row in table), *below]


def text(lines):
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


PARTS = {
    "titles": {"above": [["KPI export", " all sites"], []]},
    "details": {"above": [["Exported", "2024-02-01"], ["By", "NOC"]]},
    "page numbers": {"below": [["Page 1 of 2"]]},
    "averages": {"below": [["Average", 3.5, 21, ""]]},
    "units": {"units": UNITS},
    "byte-order marks": {"names": ["\ufefftime", *NAMES[1:]]},
}
LATER = {
    "capitals": {"names": [name.upper() for name in NAMES]},
    "two columns swapped": {"order": (0, 2, 1, 3)},
    "all columns moved": {"order": (3, 0, 1, 2)},
}


@pytest.mark.parametrize("first_rows", [4, 120])
@pytest.mark.parametrize("name", PARTS | LATER)
def test_joined_files_give_the_rows_of_one(write, name, first_rows):
    first = part(ROWS[:first_rows], **PARTS.get(name, {}))
    second = part(ROWS[first_rows:150], **(PARTS | LATER)[name])
    third = part(ROWS[150:], **PARTS.get(name, {}))
    frame = read_table(write(text(first + second + third))).frame
    assert (frame.columns, frame.rows()) == (NAMES, ROWS)


def test_tables_pasted_below_each_other_in_a_sheet_are_one(write_workbook):
    lines = part(ROWS[:100]) + part(ROWS[100:], (0, 2, 1, 3), above=[[], ["Tuesday"]])
    assert read_table(write_workbook({"week": lines})).frame.rows() == ROWS


def test_a_row_with_nothing_measured_stays_beside_a_later_header(write):
    rows = [*ROWS[:99], (ROWS[99][0], "", "", "north")]
    assert read_table(write(text(part(rows) + part(ROWS[100:])))).frame.height == len(ROWS)


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        ({"names": ["time", "down_kbps", "up", "cell"]}, "row 100 .* other columns .'down_kbps'"),
        ({"order": (0, 2, 3)}, "row 100 starts a table with other columns"),
        ({"units": ["", "kbit/s", "Mbit/s", ""]}, "'down' changes its unit .* in row 101"),
    ],
)
def test_a_later_table_of_another_kind_is_refused(write, later, cause):
    with pytest.raises(InputError, match=cause):
        read_table(write(text(part(ROWS[:100], units=UNITS) + part(ROWS[100:], **later))))


@pytest.mark.parametrize("heading", ["down", "down_mbps"])
def test_a_unit_that_only_a_later_table_states_is_not_dropped(write, heading):
    names = ["time", heading, "up", "cell"]
    later = part(ROWS[100:], names=names, units=["", "kbit/s", "", ""])
    with pytest.raises(InputError, match="changes its unit"):
        read_table(write(text(part(ROWS[:100], names=names) + later)))
