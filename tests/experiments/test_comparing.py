import numpy as np
import pytest
from scipy import stats

from ranloom import InputError, compare
from ranloom.experiments.comparing import paired, parse_seeds


def test_the_interval_is_students_on_the_paired_differences():
    against = np.random.default_rng(0).normal(50, 10, 20)
    values = against + np.random.default_rng(1).normal(2, 1, 20)
    result = paired([*values, None], [*against, 1.0])
    expected = stats.ttest_rel(values, against).confidence_interval()
    assert result["difference_ci95"] == pytest.approx(list(expected))
    assert result["ci95"] == pytest.approx([100 * end / against.mean() for end in expected])


def test_what_cannot_be_computed_is_none():
    assert paired([1.0], [2.0])["ci95"] is None
    assert paired([1.0, 2.0], [0.0, 0.0])["change_percent"] is None
    assert set(paired([None], [None]).values()) == {None}


def test_the_same_apps_on_both_sides_differ_by_exactly_nothing():
    result = compare("hetnet", "steering", "steering", "1-3", seconds=1)
    assert {(entry["change_percent"], *entry["ci95"]) for entry in result.kpi.values()} == {
        (0, 0, 0)
    }


def test_the_number_of_threads_does_not_change_the_result():
    one, four = (compare("testbed", seeds="1-4", seconds=2, workers=n) for n in (1, 4))
    assert one == four


def test_seeds_are_ranges_and_lists_without_repeats():
    assert parse_seeds("3-5, 9,4") == [3, 4, 5, 9]
    for text in ("5-3", "a", "", "0-99999999999"):
        with pytest.raises(InputError, match="--seeds"):
            parse_seeds(text)
