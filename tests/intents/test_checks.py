import numpy as np
import pytest

from ranloom import Goal
from ranloom.intents.checks import LIKELY, MOST_RISK, SURE, Check, risk_of, surely


def cut(gains, **amount):
    """Return the check of a goal to cut delay from 10 ms, where 20% is asked."""
    goal, gains = Goal(metric="delay", direction="down", **amount), np.array(gains)
    sides, chance = (np.full(len(gains), 10.0), 10 * (1 - gains)), SURE if goal.to else LIKELY
    return Check("", "ms", *sides, gains - 0.2, goal, chance)


def kept(margins):
    return Check("", "%", *np.zeros((2, len(margins))), np.array(margins))


@pytest.mark.parametrize("draw", ["normal", "standard_cauchy", "exponential"])
def test_one_more_twin_exceeds_the_sure_value_nine_times_in_ten(draw):
    twins = getattr(np.random.default_rng(0), draw)(size=(2000, 17))
    assert np.mean([row[0] >= surely(row[1:]) for row in twins]) == pytest.approx(0.9, abs=0.03)


def test_an_sla_that_improves_by_widely_varying_amounts_is_kept():
    before = np.array([99.9, 99.5, 70, 65, 60, 55, 50, 45])
    check = Check("", "%", before, np.full(8, 100.0), 1 + 100 - before)
    assert (check.holds, check.is_close) == (True, False)


def test_a_percentage_must_be_likely_and_a_bound_sure():
    gains = [0.1, 0.15, 0.18, 0.22, 0.25, 0.3, 0.3, 0.4]
    assert (cut(gains, by_percent=20).holds, cut(gains, to=8).holds) == (True, False)
    assert cut(gains, by_percent=20).is_close


def test_a_likely_gain_that_may_backfire_does_not_hold():
    assert not cut([-0.3, 0.15, 0.18, 0.22, 0.25, 0.3, 0.3, 0.4], by_percent=20).holds


def test_harm_on_one_twin_in_sixteen_is_final():
    check = kept([-0.01] + [1.0] * 15)
    assert (check.holds, check.is_close) == (False, False)


def test_a_narrow_escape_asks_for_more_twins_and_a_wide_one_does_not():
    narrow, wide = (kept(np.linspace(lowest, 1, 8)) for lowest in (0.1, 0.7))
    assert [(check.holds, check.is_close) for check in (narrow, wide)] == [(0, 1), (1, 0)]


@pytest.mark.parametrize(
    ("draw", "most"), [("normal", MOST_RISK), ("exponential", MOST_RISK), ("lognormal", 0.05)]
)
def test_what_is_held_safe_seldom_harms_one_more_twin(draw, most):
    random = np.random.default_rng(0)
    margins = 1 - random.uniform(0, 1, (4000, 1)) * getattr(random, draw)(size=(4000, 9))
    passed = np.array([row[0] for row in margins if risk_of(row[1:]) <= MOST_RISK])
    assert len(passed) > 300
    assert np.mean(passed < 0) < most < np.mean(margins < 0)
