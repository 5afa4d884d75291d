import pytest

from ranloom.network.errors import InputError
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.traffic import read_traces

PHONE, PEER = "10.0.0.2", "10.0.0.1"


def capture(*packets):
    """Return a Wireshark export of (time, source, destination, protocol, length) packets."""
    rows = (",".join(map(str, (number, *packet))) for number, packet in enumerate(packets))
    return "\n".join(["No.,Time,Source,Destination,Protocol,Length", *rows]) + "\n"


UNTELLING = capture((5, PHONE, PEER, "UDP", 100), (5.5, PEER, PHONE, "UDP", 900))
TELLING = {
    "many peers": capture(
        (5, "1.1.1.1", PHONE, "TCP", 900),
        (6, PHONE, "8.8.8.8", "TCP", 100),
        (7, PEER, "9.9.9.9", "TCP", 70),
        (8, "2.2.2.2", PHONE, "TCP", 0),
    ),
    "a private address": UNTELLING.replace(PEER, "8.8.8.8"),
    "DNS": UNTELLING.replace("UDP", "DNS"),
    "pauses": capture(
        *((2 * turn, PHONE, PEER, "UDP", 20) for turn in range(5)), (8.1, PEER, PHONE, "UDP", 900)
    ),
}


def totals(traces):
    return [(trace.uplink, trace.size_bytes.sum()) for trace in traces]


@pytest.mark.parametrize("text", TELLING.values(), ids=TELLING)
def test_the_packets_show_which_address_is_the_phone(write, text):
    assert totals(read_traces(write(text))) == [(False, 900), (True, 100)]


def test_two_addresses_that_look_alike_need_the_option(write):
    path = write(UNTELLING)
    with pytest.raises(InputError, match="--phone"):
        read_traces(path)
    assert totals(read_traces(path, ReadOptions(phone=PEER))) == [(False, 100), (True, 900)]
    with pytest.raises(InputError, match=r"unknown --phone '10\.0\.0\.3'"):
        read_traces(path, ReadOptions(phone="10.0.0.3"))


def test_a_folder_shares_its_phone_and_takes_services_from_file_names(write):
    write(UNTELLING, "URLL_10.csv")
    write(UNTELLING, "video.csv")
    traces = read_traces(write(TELLING["DNS"], "URLL_2.csv").parent)
    assert totals(traces) == [(False, 900), (True, 100)] * 3
    assert [(trace.name, trace.service) for trace in traces[::2]] == [
        ("URLL_2", "urllc"),
        ("URLL_10", "urllc"),
        ("video", None),
    ]


def test_both_directions_share_one_clock_from_zero(write):
    down, up = read_traces(write(TELLING["DNS"]))
    assert (up.time_s[0], down.time_s[0], up.duration_s, down.duration_s) == (0, 0.5, 1, 1)


def test_unsorted_and_repeated_rows_give_the_same_trace(write):
    header, *rows = TELLING["pauses"].splitlines()
    up = read_traces(write("\n".join([header, *rows[::-1], *rows])))[1]
    assert up.time_s.tolist() == [0, 2, 4, 6, 8]


def test_captures_joined_end_to_end_are_not_played_at_once(write):
    with pytest.raises(InputError, match="several captures"):
        read_traces(write(TELLING["pauses"] + TELLING["DNS"]))


@pytest.mark.parametrize("heading", ["length", "bytes"])
def test_a_plain_list_is_downlink_and_keeps_equal_packets(write, heading):
    text = f"time,{heading}\n0,60\n0,60\n0.01,1500\n0.2,40\n3,40\n3.5,1\n"
    (trace,) = read_traces(write(text))
    assert (trace.uplink, trace.span_s, trace.size_bytes.sum()) == (False, 0, 1701)


def test_a_direction_column_needs_no_addresses(write):
    traces = read_traces(write("time,size,direction\n0,100,UL\n1,900,DL\n"))
    assert totals(traces) == [(False, 900), (True, 100)]


def test_a_log_gives_each_ue_its_runs_end_to_end(write_scope):
    write_scope(1002, 0, [(0, 1, 1), (250, 1, 1)])
    path = write_scope(1001, 0, [(0, 8, 1), (250, 0, 0), (10**9, 4, 1), (10**9 + 250, 4, 1)])
    down, up, *others = read_traces(path.parent)
    assert [trace.name for trace in (down, up, *others)] == ["1001", "1001", "1002", "1002"]
    assert down.time_s.tolist() == [0, 0.25, 0.5, 0.75]
    assert down.size_bytes.tolist() == [250_000, 0, 125_000, 125_000]
    assert (down.duration_s, down.span_s, up.uplink) == (1, 0.25, True)


def test_a_rate_with_no_unit_needs_the_option(write):
    path = write("time_s,throughput\n0,8\n1,8\n")
    with pytest.raises(InputError, match="'throughput' states no unit; give it with --rate-unit"):
        read_traces(path)
    assert totals(read_traces(path, ReadOptions(rate_unit="kbps"))) == [(False, 2000)]


def test_the_chosen_column_replaces_the_known_one(write):
    path = write("time_s,offered_bytes,video\n0,1,3\n1,1,4\n")
    assert totals(read_traces(path, ReadOptions(rate_column="video", rate_unit="kB"))) == [
        (False, 7000)
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("time,length\n0,60\n1,-5\n", "row 1 needs"),
        ("time,length\n0,60\n1,big\n2,60\n", "'big' in row 1"),
        ("time,length\n3,60\n3,70\n", "same time"),
        ("time_s,cqi\n0,9\n1,9\n", "--rate-column"),
    ],
)
def test_what_cannot_be_traffic_is_refused_with_the_cause(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_traces(write(text))


def test_whole_numbers_that_may_be_milliseconds_need_a_unit(write):
    path = write("time,size\n" + "".join(f"{17 * n * n},100\n" for n in range(30)))
    with pytest.raises(InputError, match="--time-unit"):
        read_traces(path)
    (trace,) = read_traces(path, ReadOptions(time_unit="ms"))
    assert trace.time_s[-1] == pytest.approx(14.297)


def test_gaps_between_packets_are_not_taken_for_times(write):
    rows = "".join(f"{n},{0.1 if n % 2 else 0.3},100\n" for n in range(30))
    with pytest.raises(InputError, match="gaps between packets"):
        read_traces(write(f"No.,Time,Length\n{rows}"))
