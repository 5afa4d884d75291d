import math

import pytest

from ranloom import App, Control, InputError, Policy, Quota, Ric, make_twin


class Scripted(App):
    writes = ("power_dbm", "quota")

    def __init__(self, name, period_s, decide, priority=0):
        self.name, self.period_s, self.decide, self.priority = name, period_s, decide, priority
        self.seen = []

    def step(self, report):
        self.seen.append((report.time_s, round(report.period_s, 9), dict(self.policies)))
        return self.decide(report)


def power(dbm):
    return lambda _: Control(power_dbm={"gnb": dbm})


def run(apps, seconds, **options):
    ric = Ric(make_twin("testbed"), apps, **options)
    powers = []
    while ric.time_s < seconds:
        powers.append(round(ric.step(0.1).cell["tx_power_dbm"][0], 3))
    return ric, powers


def test_each_app_gets_reports_of_its_own_period():
    fast, slow = Scripted("fast", 0.04, lambda _: None), Scripted("slow", 0.5, lambda _: None)
    run([fast, slow], 1.0)
    assert [seen[:2] for seen in slow.seen] == [(0.5, 0.5), (1.0, 0.5)]
    assert [seen[:2] for seen in fast.seen] == [(round(0.04 * n, 9), 0.04) for n in range(1, 26)]


def test_apps_share_a_report_only_if_their_periods_began_together():
    got = {}
    first, second, late = (
        Scripted(name, period_s, lambda report, name=name: got.update({name: report}))
        for name, period_s in (("first", 0.4), ("second", 0.4), ("late", 0.3))
    )
    ric, _ = run([first, second], 0.1)
    ric.add(late)
    while len(got) < 3:
        ric.step(0.1)
    assert got["first"] is got["second"]
    assert [got[name].period_s for name in ("first", "late")] == pytest.approx([0.4, 0.3])


def test_a_slow_apps_policy_reaches_a_fast_one_in_the_same_instant_until_withdrawn():
    slow = Scripted(
        "slow", 0.2, lambda r: Policy("hint", {"level": 1} if r.time_s < 0.3 else {}, cell="gnb")
    )
    fast = Scripted("fast", 0.1, lambda _: None)
    run([fast, slow], 0.5)
    assert [len(seen[2]) for seen in fast.seen] == [0, 1, 1, 0, 0]


@pytest.mark.parametrize(("priority", "winner", "dbm"), [(0, "first", 1), (1, "second", 2)])
def test_priority_and_then_the_order_listed_settle_a_conflict(priority, winner, dbm):
    ric, powers = run(
        [Scripted("first", 0.1, power(1)), Scripted("second", 0.1, power(2), priority)], 0.5
    )
    assert set(powers[1:]) == {dbm}
    assert {a.why for a in ric.take_actions() if a.status == "overruled"} == {f"held by {winner}"}


def test_a_slow_app_holds_its_setting_until_its_next_step():
    slow = Scripted("slow", 0.3, lambda r: power(1)(r) if r.time_s < 0.4 else None)
    _, powers = run([slow, Scripted("fast", 0.1, power(2))], 0.8)
    assert powers == [5, 2, 2, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (lambda _: 1 / 0, "ZeroDivisionError"),
        (power(math.nan), "NaN for power_dbm"),
        (lambda _: Control(quota={("gnb", "embb"): Quota(math.nan)}), "NaN for quota"),
        (lambda _: math.nan, "must return a Control"),
        (lambda _: {"power_dbm": 3}, "must return a Control"),
        (lambda _: Control(power_dbm=3), "AttributeError"),
        (lambda _: exit(3), "SystemExit"),
    ],
)
def test_a_faulty_app_is_set_aside_its_settings_undone_and_the_rest_go_on(fault, why):
    faulty = Scripted(
        "faulty",
        0.1,
        lambda r: [power(0)(r), Policy("hint", {"x": 1})] if r.time_s < 0.15 else fault(r),
    )
    other = Scripted("other", 0.1, lambda _: None)
    ric, powers = run([faulty, other], 0.5)
    assert why in ric.set_aside["faulty"]
    assert powers == [5, 0, 5, 5, 5]
    assert (len(faulty.seen), len(other.seen), other.seen[-1][2]) == (2, 5, {})


def test_an_undeclared_knob_is_refused():
    ric, _ = run([Scripted("app", 0.1, lambda _: Control(scheduler={"gnb": "round_robin"}))], 0.1)
    assert [(a.status, a.knob) for a in ric.take_actions()] == [("refused", "scheduler")]


def test_in_shadow_the_network_is_told_nothing():
    ric, powers = run([Scripted("app", 0.1, power(0))], 0.3, shadow=True)
    assert set(powers) == {5}
    assert {action.status for action in ric.take_actions()} == {"shadow"}


@pytest.mark.parametrize(
    ("needs", "expected"),
    [
        ({"reads": ("ue.queued_bytes",), "writes": ()}, "reads 'ue.queued_bytes'"),
        ({"writes": ("sleep",)}, "writes 'sleep'"),
        ({"period_s": 0.01, "writes": ()}, "at most every 0.1 s"),
    ],
)
def test_an_app_that_a_profile_does_not_cover_is_refused_by_name(needs, expected):
    app = Scripted("needy", 0.1, lambda _: None)
    vars(app).update(needs)
    with pytest.raises(InputError, match=f"app 'needy'.*{expected}"):
        Ric(make_twin("testbed", profile="e2"), [app])


def test_an_app_added_in_shadow_changes_nothing_and_its_policies_reach_no_app_that_acts():
    acting = Scripted("acting", 0.1, lambda _: Policy("hint", {"from": "acting"}))
    watching = Scripted(
        "acting", 0.1, lambda report: [power(5)(report), Policy("idea", {"from": "shadow"})]
    )
    ric, (usual_dbm, *_) = run([acting], 0.1)
    ric.add(watching, shadow=True)
    reports = [ric.step(0.1) for _ in range(3)]
    assert reports[-1].cell["tx_power_dbm"][0] == pytest.approx(usual_dbm, abs=0.01)
    assert {key[0] for key in acting.seen[-1][2]} == {"hint"}
    assert {key[0] for key in watching.seen[-1][2]} == {"hint", "idea"}
    assert ("acting (shadow)", "shadow") in {action[1:3] for action in ric.take_actions()}
    ric.remove("acting (shadow)")
    assert ric.apps == [acting]
