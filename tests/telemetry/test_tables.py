import gzip
import zipfile

import polars as pl
import pytest
import xlsxwriter

from ranloom.network.errors import InputError
from ranloom.telemetry import files
from ranloom.telemetry.formats import read_text
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import read_table

HEADER, BODY = "site,load,users\n", "Köln,1234.5,3\nBonn,,4\nUlm,0.25,5\n"
CLEAN = HEADER + BODY
ROWS = [("Köln", 1234.5, 3), ("Bonn", None, 4), ("Ulm", 0.25, 5)]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": EUROPEAN,
    "points between thousands": EUROPEAN.replace("1234", "1.234"),
    "no-break spaces between thousands": EUROPEAN.replace("1234", "1\xa0234"),
    "commas between thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "padding": CLEAN.replace(",", " , "),
    "padded quotes": CLEAN.replace(",0.25", ', "0.25"'),
    "title": "Load, by site\n\n" + CLEAN,
    "export details": "Exported,2024-01-31,\nBy,NOC,\n,,\n" + CLEAN,
    "units row": HEADER + ",(%),\n" + BODY,
    "empty rows": CLEAN.replace("\nUlm", "\n\n,,\n  \nUlm") + "\n\n",
    "unnamed empty columns": CLEAN.replace(",", ",,"),
    "more fields than headings": HEADER + BODY.replace("\n", ",,\n"),
    "dash for missing": CLEAN.replace(",,", ",-,"),
    "NA for missing": CLEAN.replace(",,", ",N/A,"),
    "NaN for missing": CLEAN.replace(",,", ",NaN,"),
    "totals": CLEAN + "Total,1234.75,12\nEnd of report\n",
    "joined files": CLEAN.replace("Ulm", HEADER + "Ulm"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_gives_the_clean_table(write, content):
    frame = read_table(write(content)).frame
    assert frame.columns == ["site", "load", "users"]
    assert frame.rows() == ROWS


def test_gzip_and_parquet_give_the_clean_table(write, tmp_path):
    frame = read_table(write(gzip.compress(CLEAN.encode()), "log.CSV.gz")).frame
    frame.write_parquet(tmp_path / "log.parquet")
    assert frame.rows() == read_table(tmp_path / "log.parquet").frame.rows() == ROWS


def test_a_workbook_is_read_past_its_cover_and_title_with_every_digit(write_workbook):
    rows = [*ROWS, ("Kiel", 1.25e-12, 6)]
    path = write_workbook(
        {
            "About": [["Made by the NOC"]],
            "KPIs": [[], ["Load"], [], ["site", "load", "users"], *rows],
        }
    )
    assert read_table(path).frame.rows() == rows
    with pytest.raises(InputError, match="Did you mean 'KPIs'"):
        read_table(path, ReadOptions(sheet="KPI"))


def test_short_rows_have_missing_values(write):
    assert read_table(write("a,b,c\n1,2,3\n4,5\n")).frame.row(1) == (4, 5, None)


def test_a_number_past_the_last_heading_is_refused_as_it_shifts_the_others(write):
    with pytest.raises(InputError, match="row 1 has more numbers"):
        read_table(write("a,b\n1,2\n1,234,5\n6,7\n"))


@pytest.mark.parametrize(("mark", "value"), [(".", 1.234), (",", 1234)])
def test_a_point_that_may_group_thousands_needs_the_option(write, mark, value):
    path = write("a;b\n1;1.234\n2;17\n")
    with pytest.raises(InputError, match=r"'1\.234' in row 0 of column 'b'.*--decimal"):
        read_table(path)
    assert read_table(path, ReadOptions(decimal=mark)).frame["b"][0] == value


def test_another_column_settles_the_decimal_mark(write):
    assert read_table(write("a;b\n0,5;1.234\n")).frame.row(0) == (0.5, 1234)


def test_other_spellings_far_down_a_file_are_read_like_those_at_the_top(write):
    assert read_table(write("a,b\n" + "1,2\n" * 500 + "3,n/a\n")).frame.row(-1) == (3, None)
    assert read_table(write("a;b\n" + "0,5;2\n" * 500 + "3;1.234\n")).frame.row(-1) == (3, 1234)


def test_one_column_with_decimal_commas_stays_one_column(write):
    assert read_table(write("load\n1,5\n2,25\n")).frame["load"].to_list() == [1.5, 2.25]


def test_padded_ids_and_addresses_stay_text(write):
    frame = read_table(write("imsi;ip;x\n00102;192.168.100.200;0,5\n")).frame
    assert frame.row(0) == ("00102", "192.168.100.200", 0.5)


def test_a_word_among_numbers_is_refused_by_row_only_when_the_column_is_needed(write):
    sheet = read_table(write("a,b\n1,2\n2,about 3\n3,4\n"))
    assert sheet.numbers("b", needed=False).to_list() == [2, None, 4]
    with pytest.raises(InputError, match=r"column 'b'.*'about 3' in row 1"):
        sheet.numbers("b")


def test_a_column_is_found_in_any_letter_case_and_a_wrong_name_lists_the_others(write):
    sheet = read_table(write("DL Rate,b\n1,2\n"))
    assert sheet.column("dl_rate") == "DL Rate"
    with pytest.raises(InputError, match="Choices: DL Rate, b"):
        sheet.column("uplink")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("log.csv", b"", "is empty"),
        ("log.csv", b"a,b\n", "no data rows"),
        ("log.csv", b'"a","b"\n"1","2"\n"3","', "cut short"),
        ("log.csv", b"1,2\n3,4\n", "no row of column names"),
        ("log.csv", bytes(range(256)) * 9, "is not"),
        ("log.csv.gz", gzip.compress(CLEAN.encode())[:-9], "cut short"),
        ("log.parquet", b"PAR1 and no more", "not a readable parquet"),
        ("log.xlsx", b"a,b\n1,2\n", "not a readable xlsx"),
    ],
)
def test_a_file_with_no_table_is_refused_by_name(write, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_table(write(content, name))


def test_an_absent_file_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: no such file"):
        read_table(tmp_path / "absent.csv")


def test_a_gzip_that_expands_too_far_is_refused(write):
    path = write(gzip.compress(bytes(2**20)) * 5000, "log.csv.gz")
    with pytest.raises(InputError, match="expands to over 64 MiB"):
        read_table(path)


def test_too_many_rows_columns_or_files_are_refused(write, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="10,001 columns"):
        read_table(write(",".join(f"c{i}" for i in range(10_001)) + "\n1\n", "wide.csv"))
    monkeypatch.setattr(files, "MOST_ROWS", 2)
    pl.DataFrame({"a": [1, 2, 3]}).write_parquet(tmp_path / "long.parquet")
    for path in (write(CLEAN), tmp_path / "long.parquet"):
        with pytest.raises(InputError, match="limit of 2 rows"):
            read_table(path)
    monkeypatch.setattr(files, "MOST_FILES", 1)
    with pytest.raises(InputError, match="over 1 files"):
        files.table_files(tmp_path / "logs")


@pytest.mark.parametrize("option", ["time_unit", "date_order", "time_zone", "decimal", "rate_unit"])
def test_a_wrong_option_is_refused_by_its_flag(option):
    with pytest.raises(InputError, match="--" + option.replace("_", "-")):
        ReadOptions(**{option: "wrong"})


def test_utf_8_is_not_taken_for_windows_1252_when_its_only_odd_sign_is_a_minus(tmp_path):
    path = tmp_path / "flows.csv"
    rows = "".join(f"{n},−1,{n % 7}\n" for n in range(300))
    path.write_text("duration,min_active,mean_idle\n" + rows, encoding="utf-8")
    assert read_text(path).count("−") == 300


def test_numbers_may_carry_their_unit_or_an_accountant_s_minus(write):
    sheet = read_table(write("power,level,name\n40 W,(1.5),1h\n2.5 W,3-,2h\n"))
    assert sheet.frame.rows() == [(40, -1.5, "1h"), (2.5, -3, "2h")]
    assert sheet.unit("power") == "W"


def test_a_file_with_both_decimal_marks_settles_no_column_s(write):
    with pytest.raises(InputError, match=r"'1\.717' in row 0 of column 'c'"):
        read_table(write("a;b;c\n0.5;2,25;1.717\n1.5;3,5;12\n"))


def test_a_small_file_cannot_stand_for_a_huge_table(write, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "FREE_CELLS", 50_000)
    full = ",".join(["1"] * 50) + "\n"
    short = write(",".join(f"c{n}" for n in range(50)) + "\n" + 70 * full + 5000 * "1\n")
    pl.DataFrame({"a": [0] * 2_000_000}).write_parquet(runs := tmp_path / "runs.parquet")
    for path in (short, runs):
        with pytest.raises(InputError, match="in a file of its size"):
            read_table(path)
    with xlsxwriter.Workbook(stray := tmp_path / "stray.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "time")
        sheet.write("XFD1048576", 1)
    with pytest.raises(InputError, match="column XFD and row 1,048,576"):
        read_table(stray)


def test_a_workbook_whose_packed_bytes_are_damaged_is_refused(write):
    path = write(b"", "book.xlsx")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("a", "<worksheet/>" * 9)
    whole = path.read_bytes()
    path.write_bytes(whole[:31] + b"\xff" + whole[32:])
    with pytest.raises(InputError, match="not a readable xlsx"):
        read_table(path)
