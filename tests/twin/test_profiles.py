"""What a twin offers: every metric of the full profile, and no more than a gNB's under e2."""

import numpy as np
import pytest

from ranloom import METRICS, Control, InputError, Quota, make_twin
from ranloom.network.scenario import built_in_names
from tests.twin.cases import PRBS, cell, lab


@pytest.mark.parametrize("name", built_in_names())
@pytest.mark.parametrize(
    "changes", [{}, {"radio.report_subbands": True}, {"profile": "e2"}], ids=str
)
def test_every_offered_metric_can_be_read(name, changes):
    twin = make_twin(name, changes)
    report = twin.advance(0.1)
    for level, metrics in twin.profile.metrics.items():
        table = report.table(level)
        assert set(table.metrics) == metrics <= set(METRICS)
        for metric in metrics:
            assert len(table[metric]) == len(table) > 0, (level, metric)
            assert not np.isinf(table[metric]).any(), (level, metric)


def test_a_missing_entry_is_nan_and_not_zero():
    ues = lab({"ues.u.loss_db": 150}).advance(0.1).ue
    assert np.isnan(
        [ues[name][0] for name in ("sinr_db", "cqi", "rsrp_dbm", "delay_ms", "mcs")]
    ).all()


def gnb():
    return lab({"profile": "e2"}, cells={"a": cell(), "b": cell(100)})


def test_e2_hides_what_a_gnb_does_not_report_but_the_truth_keeps_it():
    twin = gnb()
    report = twin.advance(0.1)
    assert [len(report.table(level)) for level in ("slice", "cell_slice", "flow", "link")] == [
        0
    ] * 4
    for level, metric in (("ue", "queued_bytes"), ("ue", "rsrp_dbm"), ("cell", "power_w")):
        assert metric not in report.table(level)
        assert metric in twin.truth.table(level)
    np.testing.assert_array_equal(report.ue["throughput_mbps"], twin.truth.ue["throughput_mbps"])


def test_e2_obeys_only_quotas_and_handovers():
    twin = gnb()
    control = Control(
        handover={"u": "b"}, quota={("a", "data"): Quota()}, power_dbm={"a": 0}, sleep={"b": True}
    )
    assert [o.status for o in twin.apply(control)] == ["applied"] * 2 + ["refused"] * 2
    twin.advance(0.1)
    assert twin.truth.cell["tx_power_dbm"] == pytest.approx([30, 30])
    assert twin.truth.ue["cell_index"][0] == 1


def test_e2_controls_take_effect_after_the_lag():
    twin = gnb()
    twin.apply(Control(quota={("a", "data"): Quota(0, 0)}))
    used = twin.advance(0.1).cell["prb_used"][0]
    assert used == pytest.approx(PRBS * twin.profile.control_lag_s / 0.1)
    assert used > 0


@pytest.mark.parametrize(
    ("profile", "period_s"), [("e2", 0.01), ("full", 0), ("full", np.nan), ("full", np.inf)]
)
def test_a_period_that_the_profile_does_not_offer_is_refused(profile, period_s):
    with pytest.raises(InputError, match=profile):
        lab({"profile": profile}).advance(period_s)
