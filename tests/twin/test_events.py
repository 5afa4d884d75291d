import pytest

from tests.twin.cases import FULL, cell, data, lab, series, steady, ue


def test_a_crowd_is_there_only_while_its_event_lasts():
    twin = lab(
        slices=data(steady(1)),
        ues={"u": ue(), "fans": ue(count=5)},
        events=[{"kind": "crowd", "ues": "fans", "at_s": 1, "until_s": 2}],
    )
    reports = [twin.advance(0.5) for _ in range(6)][::2]
    assert [report.cell["ues"][0] for report in reports] == [1, 6, 1]
    assert [report.ue.active.sum() for report in reports] == [1, 6, 1]
    offered = [report.slice["offered_mbps"][0] for report in reports]
    assert offered == pytest.approx([1, 6, 1], rel=0.03)


def test_an_outage_fails_the_links_and_the_ues_return_after_it():
    twin = lab(
        cells={"a": cell(), "b": cell(300)},
        events=[{"kind": "outage", "cell": "a", "at_s": 0.5, "until_s": 1.5}],
    )
    before, during, after = twin.advance(0.5), twin.advance(1), twin.advance(1)
    assert [report.ue["cell_index"][0] for report in (before, during, after)] == [0, 1, 0]
    assert during.ue["link_failures"][0] == 1
    assert during.cell["radiated_j"][0] == 0
    assert during.cell["asleep_s"][0] == pytest.approx(1)


def test_overlapping_traffic_events_multiply_and_spare_other_slices():
    twin = lab(
        slices={"one": {"downlink": steady(1)}, "two": {"downlink": steady(1)}},
        events=[
            {"kind": "traffic", "slice": "one", "load": 2, "at_s": 1, "until_s": 3},
            {"kind": "traffic", "slice": "one", "load": 3, "at_s": 2, "until_s": 4},
        ],
    )
    offered = series(twin, "slice.offered_mbps", 5, 1)
    assert offered[:, 0] == pytest.approx([1, 2, 6, 3, 1], abs=0.02)
    assert offered[:, 1] == pytest.approx([1] * 5, abs=0.02)


def test_an_event_replaces_a_source_and_gives_it_back():
    event = {"kind": "traffic", "downlink": steady(4), "at_s": 1, "until_s": 2}
    offered = series(lab(slices=data(steady(1)), events=[event]), "slice.offered_mbps", 3, 1)
    assert offered[:, 0] == pytest.approx([1, 4, 1], abs=0.02)


def test_a_full_buffer_pauses_at_load_zero():
    twin = lab(events=[{"kind": "traffic", "load": 0, "at_s": 0.2, "until_s": 0.4}])
    before, during, after = series(twin, "flow.throughput_mbps", 3, 0.2)[:, 0]
    assert during == 0
    assert after == pytest.approx(before, rel=0.02)


def test_a_full_buffer_returns_while_an_events_packets_are_still_queued():
    event = {"kind": "traffic", "downlink": steady(100), "at_s": 0.1, "until_s": 0.2}
    twin = lab(slices=data(FULL, deadline_ms=20), events=[event])
    flows = [twin.advance(0.1).flow for _ in range(6)]
    owed = sum(f["offered_bytes"] - f["delivered_bytes"] - f["dropped_bytes"] for f in flows)
    assert owed[0] == flows[-1]["queued_bytes"][0] == 0
    assert flows[-1]["throughput_mbps"][0] == pytest.approx(
        flows[0]["throughput_mbps"][0], rel=0.02
    )
