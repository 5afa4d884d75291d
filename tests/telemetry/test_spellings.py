"""Headings and ids that look alike, and are not."""

import pytest

from ranloom import ReadOptions, read_exports, read_log, read_series

PAIRS = [("Drops", "Drops%"), ("Drops", "Drops (%)"), ("p1.5", "p15"), ("rsrp<90", "rsrp>90")]


def hourly(headings, *rows):
    lines = [f"2024-03-13 {hour:02}:00,{row}\n" for hour in range(4) for row in rows]
    return f"time,{headings}\n" + "".join(lines)


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_columns_with_like_headings_keep_their_own_values(write, one, other):
    path = write(hourly(f"cell,{one},{other}", "a,100,2"))
    for source in (path, path.parent):
        found = read_series(source)
        assert (found.columns, found.series[0].values[0].tolist()) == ((one, other), [100, 2])
        assert read_series(source, [other]).series[0].values[0].tolist() == [2]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_a_mapping_names_only_the_column_that_it_spells(write, tmp_path, one, other):
    (tmp_path / "map.yaml").write_text(f"{other}: packet_loss_percent")
    path = write(hourly(f"cell,{one},{other}", "a,100,2"))
    rows = read_log(path, ReadOptions(mapping=tmp_path / "map.yaml")).tables["cell"]
    assert (rows[one][0], rows["packet_loss_percent"][0]) == (100, 2)


@pytest.mark.parametrize("entry", ["last", "LAST %"])
def test_a_mapping_may_leave_out_a_percent_sign(write, tmp_path, entry):
    (tmp_path / "map.yaml").write_text(f"{entry}: prb_use_percent")
    log = read_log(
        write(hourly("cell,Last (%)", "a,2")), ReadOptions(mapping=tmp_path / "map.yaml")
    )
    assert (log.tables["cell"]["prb_use_percent"][0], log.findings) == (2, ())


def test_a_count_in_one_export_and_its_percentage_in_another_stay_apart(write):
    write(hourly("cell,Drops", "a,100"), "counts.csv")
    counters = read_exports(write(hourly("cell,Drops (%)", "a,2"), "shares.csv").parent).counters
    assert (counters["Drops"][0], counters["Drops (%)"][0]) == (100, 2)


@pytest.mark.parametrize(
    ("heading", "metric"),
    [("load%", "prb_use_percent"), ("% Load", "prb_use_percent"), ("PRB used%", None)],
)
def test_a_percent_sign_is_a_unit_wherever_it_stands(write, heading, metric):
    column = read_log(write(hourly(f"cell,{heading}", "a,2"))).columns[heading]
    assert (column.metric, column.unit) == (metric, "%")


@pytest.mark.parametrize(
    ("heading", "ids", "expected"),
    [
        ("cell", ["7.1", "7.10", "7.2"], ["7.1", "7.2", "7.10"]),
        ("rnti", ["4601"] * 20 + ["46e1", "460"], ["46e1", "460", "4601"]),
        ("rnti", [*map(str, range(100, 180)), "18e1"], ["18e1", *map(str, range(100, 180))]),
        ("cell", ["1.0", "02"], ["1", "2"]),
    ],
)
def test_ids_that_look_like_one_number_are_told_apart(write, heading, ids, expected):
    log = read_log(write(hourly(f"{heading},x", *(f"{name},1" for name in ids))))
    assert list(log.entities.values()) == [expected]
