from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from ranloom.network.errors import InputError
from ranloom.telemetry.logs import read_log
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.series import read_series

MOMENTS = [datetime(2024, 1, 31, 22, tzinfo=UTC) + timedelta(hours=hour) for hour in range(4)]
DELHI = timezone(timedelta(hours=5, minutes=30))


@pytest.fixture
def read(write):
    """Reads a log with these times, and returns them in seconds."""

    def read(times, heading="time", **options):
        rows = "".join(f"{time};{index}\n" for index, time in enumerate(times))
        log = read_log(write(f"{heading};x\n{rows}"), ReadOptions(**options))
        return log.tables["cell"]["time_s"].to_list()

    return read


@pytest.mark.parametrize(
    "layout",
    [
        "%Y-%m-%d %H:%M:%S",
        "%Y-%m-%dT%H:%M:%S.000Z",
        "%Y/%m/%d %H:%M",
        "%Y.%m.%d_%H.%M.%S",
        "%Y_%m_%d_%H_%M_%S",
        "%Y_%m_%d_%H_%M",
        "%d.%m.%Y %H:%M:%S,0",
        "%d/%m/%y %H:%M",
        "%y-%m-%d %H:%M",
        "%m/%d/%Y %I:%M %p",
        "%d-%b-%Y %H:%M",
        "%a, %d %B %Y %H:%M:%S GMT",
        "%b %d, %Y %H:%M:%S.000000000 UTC",
        "%Y%m%d%H%M",
        "%Y%m%dT%H%M%SZ",
        "%Y%m%d%H",
        "%Y%m%d %H:%M:%S",
        "%Y%m%d-%H%M%S",
        "%Y%m%d.%H%M+0000",
        "%Y%m%d%H%M%S000",
        "%Y-%m-%d %H",
        "%Y-%m-%d-%H-%M-%S",
        "%Y-%m-%d %H:%M:%S:000",
        "%Y-%m-%d %H:%M:%S +0000 UTC",
        "%Y-%m-%dT%H:%M:%S+00:00[UTC]",
        "[%Y-%m-%d %H:%M]",
        '="%Y-%m-%d %H:%M"',
        "%Y年%m月%d日 %H:%M",
        "%a %b %e %H:%M:%S %Y",
        "%a %b %d %H:%M:%S UTC %Y",
        "%a %b %d %Y %H:%M:%S GMT+0000 (Coordinated Universal Time)",
        "%b %d, %Y @ %H:%M:%S.000",
        "%B %dth %Y, %I %p",
        "%d/%b/%Y:%H:%M:%S +0000",
        "%d%b%Y:%H:%M:%S",
        "%d/%m/%Y %Hh%M",
        "%H:%M %d/%m/%Y",
        "%d.%m.%Y %H:00 - %d.%m.%Y %H:59",
        "%Y-%m-%d %H:00-%H:59",
    ],
)
def test_every_spelling_of_a_date_gives_the_same_moment(read, layout):
    assert read(m.strftime(layout) for m in MOMENTS) == [m.timestamp() for m in MOMENTS]


@pytest.mark.parametrize(
    "date",
    ["3. März 2024", "So., 3. Mrz 2024", "3 mars 2024", "domingo, 3 de marzo de 2024", "3-mrt-24"],
)
def test_a_month_may_be_named_in_another_language(read, date):
    midnight_s = datetime(2024, 3, 3, tzinfo=UTC).timestamp()
    times = [f"{date} {hour}:00" for hour in (1, 2)]
    assert read(times, heading="Wann") == [midnight_s + 3600, midnight_s + 7200]


@pytest.mark.parametrize(
    ("heading", "layout"),
    [
        ("Datum;Uhrzeit", "%d.%m.%Y;%H:%M"),
        ("date;time", "%Y%m%d;%H%M"),
        ("date;time", "%Y-%m-%d;%H%M%S"),
        ("date;time", "%Y-%m-%d;%H.%M"),
        ("date;time", "%Y-%m-%d;%H:%M:%SZ"),
        ("date;time", "%Y-%m-%d;%H:%M-%H:59"),
        ("date;hour;minute", "%Y%m%d;%H;%M"),
        ("year;month;day;hour;minute", "%Y;%m;%d;%H;%M"),
    ],
)
def test_a_time_may_be_spread_over_columns(read, heading, layout):
    moments = [m + timedelta(minutes=20) for m in MOMENTS]
    assert read((m.strftime(layout) for m in moments), heading) == [m.timestamp() for m in moments]


def test_a_date_in_a_merged_cell_covers_its_fractions_of_a_day(read):
    times = [f"{m.date() if m.hour in (22, 0) else ''};{m.hour / 24:.9f}" for m in MOMENTS]
    assert read(times, "date;time") == [m.timestamp() for m in MOMENTS]


def test_seconds_beside_one_date_stay_seconds(read):
    assert read([f"2024-01-31;{second}" for second in range(3)], "date;time") == [0, 1, 2]


def test_unreadable_dates_are_named_and_not_replaced_by_the_order_of_rows(write):
    rows = "".join(f"3 maaliskuuta tai 2024 {hour}:00;{hour}\n" for hour in range(9))
    with pytest.raises(InputError, match="column 'Aika' is not a time"):
        read_series(write(f"Aika;x\n{rows}"))


@pytest.mark.parametrize("per_s", [1, 10**3, 10**6, 10**9])
def test_the_unit_of_an_epoch_follows_from_its_size(read, per_s):
    assert read(int(m.timestamp()) * per_s for m in MOMENTS) == [m.timestamp() for m in MOMENTS]


def test_offsets_and_a_stated_zone_give_utc(read):
    local = [m.astimezone(DELHI) for m in MOMENTS]
    naive = [m.replace(tzinfo=None) for m in local]
    assert read(local) == read(naive, time_zone="Asia/Kolkata") == [m.timestamp() for m in MOMENTS]


def test_the_hour_that_comes_twice_is_kept_when_the_zone_is_given(read):
    times = [f"2023-10-29 0{hour}:00" for hour in (1, 2, 2, 3)]
    first, *rest = read(times, time_zone="Europe/Madrid")
    assert [time - first for time in rest] == [3600, 7200, 10800]


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("late_s", [0, 1])
def test_each_value_stays_with_its_moment_when_clocks_go_back(write, newest_first, late_s):
    start, berlin = datetime(2024, 10, 26, 23, tzinfo=UTC), ZoneInfo("Europe/Berlin")
    moments = [start + timedelta(minutes=15 * n, seconds=late_s * n) for n in range(16)]
    del moments[5]  # so the first hour lacks a time that the second has
    rows = [f"{m.astimezone(berlin):%F %T},{c},{m.timestamp()}\n" for m in moments for c in "ab"]
    path = write("time,cell,x\n" + "".join(rows[::-1] if newest_first else rows))
    table = read_log(path, ReadOptions(time_zone="Europe/Berlin")).tables["cell"]
    assert table.height == len(rows)
    assert (table["time_s"] == table["x"]).all()


def test_shuffled_rows_at_a_clock_change_are_a_finding(write):
    times = ["01:30", "02:30", "02:00", "02:30", "02:00", "03:00", "03:30", "04:00"]
    rows = "".join(f"2024-10-27 {time},{n}\n" for n, time in enumerate(times))
    log = read_log(write(f"time,x\n{rows}"), ReadOptions(time_zone="Europe/Berlin"))
    assert log.tables["cell"].height == len(times)
    assert any("may be mixed up" in finding for finding in log.findings)


def test_a_date_and_a_time_of_day_in_two_columns_are_one_time(read):
    times = (m.strftime("%d.%m.%Y;%H:%M") for m in MOMENTS)
    assert read(times, heading="Date;Time") == [m.timestamp() for m in MOMENTS]


def test_times_of_day_count_on_past_midnight(read):
    assert read(["23:59:59", "00:00:00", "00:00:01"]) == [86399, 86400, 86401]


def test_day_and_month_follow_the_only_reading_that_skips_no_day(read):
    times = ["1/2/2024 22:00", "1/2/2024 23:00", "1/3/2024 0:00"]
    assert read(times)[0] == datetime(2024, 1, 2, 22, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "times", [["03/04/2024 10:00", "03/04/2024 11:00"], ["3/4/2024", "3/5/2024", "3/6/2024"]]
)
def test_day_and_month_that_read_both_ways_need_the_option(read, times):
    with pytest.raises(InputError, match="--date-order"):
        read(times)
    assert datetime.fromtimestamp(read(times, date_order="mdy")[0], UTC).month == 3
    assert datetime.fromtimestamp(read(times, date_order="dmy")[0], UTC).month == 4


def test_relative_times_are_seconds_unless_their_steps_suggest_milliseconds(read):
    assert read([0, 0.5, 1]) == read([0, 500, 1000], heading="Time (ms)") == [0, 0.5, 1]
    assert read([0, 900, 1800]) == [0, 900, 1800]
    with pytest.raises(InputError, match=r"steps of 250.*--time-unit"):
        read([0, 250, 500])
    assert read([0, 250, 500], time_unit="ms") == [0, 0.25, 0.5]


def test_serial_dates_need_the_option_or_a_heading_that_says_date(read):
    serials = [m.timestamp() / 86400 + 25569 for m in MOMENTS]
    with pytest.raises(InputError, match="--time-unit days"):
        read(serials)
    expected = [m.timestamp() for m in MOMENTS]
    assert read(serials, time_unit="days") == read(serials, heading="Date") == expected


def test_a_time_column_of_any_name_is_found_by_its_dates_or_by_the_option(read):
    assert read(MOMENTS, heading="Beginn")[0] == MOMENTS[0].timestamp()
    with pytest.raises(InputError, match="--time-column"):
        read([0, 1], heading="tick")
    assert read([0, 1], heading="tick", time_column="TICK") == [0, 1]


@pytest.mark.parametrize("wrong", ["2024-02-30 10:00", "2024-02-01 10:61", "soon"])
def test_an_impossible_time_is_refused_by_row(read, wrong):
    with pytest.raises(InputError, match=f"'{wrong}' in row 1 of column 'time'"):
        read(["2024-02-01 10:00", wrong, "2024-02-01 12:00"])


def test_dates_that_a_spreadsheet_half_swapped_are_refused(read):
    later = ["13/03/2024 10:00", "14/03/2024 10:00"]
    assert len(read(["2024-03-11 10:00", "2024-03-12 10:00", *later])) == 4
    with pytest.raises(InputError, match="swapped day and month"):
        read(["2024-11-03 10:00", "2024-12-03 10:00", *later])


def test_a_zone_s_name_gives_its_offset_or_a_finding(read, write):
    first, second = read(["2024-10-27 01:30 BST", "2024-10-27 01:30 GMT"])
    assert second - first == 3600
    log = read_log(write("time,x\n2024-05-20 10:00 IST,1\n2024-05-20 11:00 IST,2\n"))
    assert any("no one offset" in finding for finding in log.findings)


@pytest.mark.parametrize(
    "layout", ["%b %d %H:%M:%S", "%m-%d %H:%M:%S.000", "%a %d %b %H:%M", "%d.%m. %H:%M", "%d/%m %H"]
)
def test_an_hour_is_never_taken_for_a_missing_year(read, layout):
    with pytest.raises(InputError, match="have no year"):
        read([moment.strftime(layout) for moment in MOMENTS])


@pytest.mark.parametrize(
    ("times", "expected_s"),
    [
        (["0 days 23:00:00", "1 days 00:00:00", "3 days 00:00:00.5"], [82_800, 86_400, 259_200.5]),
        (["0:00:00", "20:00:00", "1 day, 16:00:00"], [0, 72_000, 144_000]),
        (["+0s", "+0.5s", "+1s"], [0, 0.5, 1]),
        (["+1e+09ns", "+2e+09ns", "+3e+09ns"], [1, 2, 3]),
        (["930", "945", "1000"], [34_200, 35_100, 36_000]),
        (["23.58", "23.59", "0.00"], [86_280, 86_340, 86_400]),
        (["100", "101", "102"], [100, 101, 102]),
    ],
)
def test_times_with_no_date_are_seconds_however_a_tool_writes_them(read, times, expected_s):
    assert read(times) == expected_s


@pytest.mark.parametrize(
    ("heading", "times", "cause"),
    [
        ("Timestamp", ["1.77339E+12"] * 3, "rounded to six digits"),
        ("time", ["1.77339E+09", "1.77348E+09", "1.77357E+09"], "rounded to six digits"),
        ("time", ["59:58.3", "59:59.3", "00:00.3"], "only their minutes and seconds"),
        ("date", ["30.03", "31.03", "01.04"], "dates with a full year"),
        ("time", ["2603130959", "2603131000", "2603131001"], "dates with a full year"),
        ("Date", ["260330", "260331", "260401"], "dates with a full year"),
    ],
)
def test_times_that_have_lost_a_part_are_refused_with_the_cause(read, heading, times, cause):
    with pytest.raises(InputError, match=cause):
        read(times, heading)
