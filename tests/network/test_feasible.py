import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranloom import Control, Quota, make_twin
from ranloom.network.feasible import Limits

SLICES = ("video", "gaming", "voice", "urllc")


def limits():
    twin = make_twin("hetnet")
    return Limits(twin.layout, twin.profile)


percents = st.floats(-50, 250)


@given(
    st.lists(
        st.dictionaries(st.sampled_from(SLICES), st.builds(Quota, percents, percents, percents)),
        max_size=4,
    )
)
def test_quotas_in_force_are_always_ordered_and_fit_in_the_cell(controls):
    checker = limits()
    for quotas in controls:
        checker.check(Control(quota={("macro", name): quota for name, quota in quotas.items()}))
        assert sum(quota.min_percent for quota in checker.quotas.values()) <= 100 + 1e-5
        for least, most, dedicated in checker.quotas.values():
            assert 0 <= dedicated <= least <= most <= 100


@pytest.mark.parametrize(
    ("control", "status", "why"),
    [
        (Control(power_dbm={"macro": 60}), "clamped", "between -2 and 38"),
        (Control(power_dbm={"marco": 30}), "refused", "Did you mean 'macro'"),
        (Control(power_dbm={"macro": "loud"}), "refused", "loud"),
        (Control(sleep={"macro": True}), "refused", "may not sleep"),
        (Control(quota={"urllc": Quota(10)}), "refused", "(cell, slice)"),
        (Control(scheduler={"macro": "fifo"}), "refused", "round_robin"),
        (Control(split={"video-1/video": {"macro": 0}}), "refused", "above zero"),
        (Control(bandwidth_split={"macro": 0.5}), "refused", "only one bandwidth part"),
        (Control(sleep={"mid-1": True}), "applied", ""),
    ],
)
def test_a_setting_is_applied_clamped_or_refused_with_its_reason(control, status, why):
    (outcome,) = limits().check(control)
    assert outcome.status == status
    assert why in outcome.why
