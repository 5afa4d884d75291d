import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp

from ranloom import InputError
from ranloom.upkeep.detectors import DETECTORS, make_detector
from ranloom.upkeep.detectors.cycles import find_cycle
from ranloom.upkeep.detectors.generated import GENERATED_SAMPLES, Distance, p_value
from ranloom.upkeep.detectors.scan_kernel import WINDOWS
from studies.drift_streams import OTHERS, TARGETS, ar, load, traffic, wave

STREAMS = TARGETS | OTHERS
TESTING = [name for name in DETECTORS if name != "periodic"]


@pytest.fixture
def rng():
    return np.random.default_rng(1000)


def watch(samples, name="default", hindsight=0, **options):
    return make_detector(name, **options).fit(samples[:2000]).update(samples[2000:], hindsight)


def many(make, count):
    return np.column_stack([make() for _ in range(count)])


def caught(alarms, onset, samples):
    return len({a.column for a in alarms if onset <= a.row < onset + samples})


@pytest.mark.parametrize("kind", STREAMS)
def test_the_default_holds_its_false_alarm_rate(kind, rng):
    assert len(watch(many(lambda: STREAMS[kind](rng, 12_000), 20))) <= 20


def test_a_higher_rate_gives_more_false_alarms_but_no_more_than_asked(rng):
    noise = rng.normal(size=(12_000, 20))
    assert 20 < len(watch(noise, false_alarms_per_10k=30)) < 600


@pytest.mark.parametrize("name", ["lof", "threshold", "vae", "gan"])
def test_the_papers_detectors_are_calibrated_to_autocorrelation(name, rng):
    assert len(watch(ar(rng, 22_000, 0.8), name)) <= 4


def test_the_papers_fixed_p_value_is_not(rng):
    detector = make_detector("vae", p_value=0.01235).fit(ar(rng, 2000, 0.8))
    test, limit = detector.watches[0].test, detector.watches[0].limit
    assert (test.statistics(ar(rng, 10_000, 0.8).reshape(-1, 10)) > limit).sum() > 20


def test_a_shift_of_one_deviation_is_caught_within_40_samples(rng):
    samples = rng.normal(size=(2200, 400)) + (np.arange(2200) >= 2100)[:, None]
    assert caught(watch(samples), 100, 40) >= 380


@pytest.mark.parametrize(("old", "new"), [("mMTC", "URLLC"), ("URLLC", "mMTC"), ("eMBB", "mMTC")])
def test_a_switch_of_traffic_is_caught_within_ten_samples(old, new, rng):
    alarms = watch(many(lambda: np.append(traffic(rng, 2050, old), traffic(rng, 20, new)), 300))
    assert caught(alarms, 50, 10) >= 294
    assert caught(alarms, 50, 5) >= 150


@pytest.mark.parametrize("name", TESTING)
def test_each_change_gives_one_alarm_and_the_next_is_caught(name, rng):
    levels = np.repeat([10, 18, 4], [2500, 600, 600])
    alarms = watch(rng.uniform(levels - 2, levels + 2), name)
    assert [alarm.row // 50 for alarm in alarms] == [10, 22]


def test_changes_200_samples_apart_are_all_caught(rng):
    phases = [traffic(rng, 200, name) for name in ("mMTC", "URLLC", "eMBB") * 4]
    alarms = watch(np.concatenate([traffic(rng, 2000, "eMBB"), *phases]))
    assert [alarm.row // 20 for alarm in alarms] == list(range(0, 120, 10))


@pytest.mark.parametrize(
    ("what", "after", "make"),
    [
        ("level", 13, lambda rng: rng.normal(13, 1, 600)),
        ("spread", 4, lambda rng: rng.normal(10, 4, 600)),
        ("spread", 0.2, lambda rng: rng.normal(10, 0.2, 600)),
        ("shape", 10, lambda rng: rng.choice([9, 11], 600)),
    ],
)
def test_an_alarm_says_what_changed(what, after, make, rng):
    (alarm,) = watch(np.append(rng.normal(10, 1, 2000), make(rng)), hindsight=30)
    assert (alarm.what, alarm.after) == (what, pytest.approx(after, rel=0.3))


def test_a_short_event_neither_ends_in_a_second_alarm_nor_blunts_the_test(rng):
    samples = rng.normal(size=4000)
    samples[2500:2520] += 10
    samples[3000] = 1e6
    samples[3500:] += 1.5
    assert [alarm.row // 50 for alarm in watch(samples)] == [10, 30]


@pytest.mark.parametrize("period", [24, 97.3, 288, 720])
def test_a_cycle_is_found_and_a_shift_far_smaller_than_it_is_caught(period, rng):
    samples = 10 * wave(rng, 4500, period) + rng.normal(size=4500)
    assert find_cycle(samples[:2000], 0, None, None)[0].period == pytest.approx(period, rel=0.002)
    samples[2500:] += 2
    assert [alarm.row // 50 for alarm in watch(samples)] == [10]


def test_a_weekday_that_looks_like_a_weekend_is_a_change(rng):
    samples = load(rng, 3000, 24) * rng.lognormal(0, 0.05, 3000)
    assert watch(samples) == []
    samples[2500:] *= 0.6
    assert [alarm.row // 25 for alarm in watch(samples)] == [20]


def test_a_counter_is_judged_by_its_steps(rng):
    rates = np.repeat([20, 40], [3000, 3000])
    samples = np.column_stack([rng.poisson(rates).cumsum(), np.arange(6000) * 0.1])
    (alarm,) = watch(samples, hindsight=30)
    assert (alarm.column, alarm.row // 10, alarm.what) == (0, 100, "rate")
    assert str(alarm).startswith("the step a row rose from ")


def mixed(rng, rows=3200):
    """Columns that take every path: changes, a cycle, a counter, holes, and no samples at first."""
    after = np.arange(rows) >= 1500
    samples = np.column_stack(
        [
            rng.normal(size=rows) + 5 * after - 9 * (np.arange(rows) >= 2400),
            5 * wave(rng, rows, 48) + rng.normal(size=rows) + 6 * after,
            rng.poisson(5 + 20 * after).cumsum(),
            np.where(np.arange(rows) < 700, np.nan, rng.normal(size=rows) + 6 * after),
        ]
    )
    return np.where(rng.random(samples.shape) < 0.05, np.nan, samples)


@pytest.mark.parametrize("name", ["default", "threshold"])
@given(cuts=st.lists(st.integers(0, 2700), max_size=12))
def test_blocks_of_any_size_give_the_same_alarms(name, cuts):
    samples = mixed(np.random.default_rng(1000))
    whole = make_detector(name).fit(samples[:500]).update(samples[500:])
    detector = make_detector(name).fit(samples[:500])
    assert [a for b in np.split(samples[500:], sorted(cuts)) for a in detector.update(b)] == whole
    assert {alarm.column for alarm in whole if 1000 <= alarm.row < 1030} == {0, 1, 2, 3}


@pytest.mark.parametrize("name", DETECTORS)
def test_one_sample_at_a_time_gives_the_alarms_of_a_block(name, rng):
    samples = np.append(rng.normal(size=1200), rng.normal(8, 1, 90))
    options = {"period": 70} if name == "periodic" else {}
    whole = make_detector(name, **options).fit(samples[:1000]).update(samples[1000:])
    detector = make_detector(name, **options).fit(samples[:1000])
    assert whole
    assert [alarm for x in samples[1000:] for alarm in detector.update(x)] == whole


def test_a_column_is_watched_as_if_it_were_alone(rng):
    samples = mixed(rng)
    together = make_detector().fit(samples[:500]).update(samples[500:])
    for column in range(4):
        alone = make_detector().fit(samples[:500, column]).update(samples[500:, column])
        assert [a.row for a in alone] == [a.row for a in together if a.column == column]


def test_the_kernel_agrees_with_plain_window_sums(rng):
    detector = make_detector().fit(rng.poisson(20, 2000))
    samples = rng.poisson(20, 700)
    assert detector.update(samples) == []
    test = detector._tests[0]
    codes = np.searchsorted(test["edges"], samples) + np.searchsorted(
        test["edges"], samples, "right"
    )
    scores = test["scores"][codes]
    features = np.column_stack([scores[1:], np.diff(scores[:, 0]) ** 2]) - test["means"]
    sums = np.array([features[-window:].sum(axis=0) for window in WINDOWS])
    assert test["strain"] == pytest.approx((sums[:, None] * test["per_limit"]).max())


@pytest.mark.parametrize("name", ["default", "threshold"])
def test_memory_is_bounded(name, rng):
    detector = make_detector(name).fit(rng.normal(size=500))
    size = len(pickle.dumps(detector))
    assert len(detector.update(rng.normal(np.arange(200_000) // 5000 % 2 * 9))) >= 39
    assert len(pickle.dumps(detector)) < size + 2000


@pytest.mark.parametrize("name", ["default", "threshold", "lof"])
@given(st.lists(st.tuples(st.floats(), st.integers(1, 150), st.booleans()), min_size=1, max_size=9))
def test_any_numbers_give_finite_alarms_in_order(name, runs):
    samples = np.concatenate([[0] * 40, *([v] * n if flat else [v, 1] * n for v, n, flat in runs)])
    alarms = make_detector(name).fit(samples[:40]).update(samples[40:])
    assert all(a.since <= a.row and np.isfinite([a.before, a.after]).all() for a in alarms)


def test_the_distance_and_the_p_value_agree_with_scipy(rng):
    generated, windows = np.sort(rng.poisson(5, GENERATED_SAMPLES)), rng.poisson(6, (20, 10))
    distances = 1 + 1 / len(generated) - np.exp(-Distance(generated, None).statistics(windows))
    assert distances == pytest.approx([ks_2samp(w, generated).statistic for w in windows])
    for gap in range(2, 11):
        exact = ks_2samp(np.arange(10), np.arange(10) + gap - 0.5)
        assert p_value(10, gap) == pytest.approx(exact.pvalue)


@pytest.mark.parametrize("name", ["vae", "gan"])
def test_a_generator_learns_a_skewed_distribution(name, rng):
    reference = rng.gamma(3, 2, 2000)
    generated = make_detector(name).fit(reference).watches[0].test.generated
    assert ks_2samp(generated, reference).statistic < 0.15


def test_the_gan_warns_of_a_sample_that_it_has_not_seen(rng):
    reference = rng.normal(size=2000)
    detector = make_detector("gan").fit(reference)
    assert (detector.update(reference[:10]), detector.warning[0]) == ([], False)
    assert (detector.update([*reference[:8], -30, 30]), detector.warning[0]) == ([], True)


def test_fixed_rules_do_as_they_are_told():
    errors = np.repeat([1.0, 4.0, 6.0], 200)
    (alarm,) = make_detector("threshold", rmse=5).fit(errors[:100]).update(errors[100 : 310 + 100])
    assert (alarm.row, alarm.what, alarm.after) == (309, "error", 6)
    periodic = make_detector("periodic", 50).fit(errors)
    assert [alarm.row for alarm in periodic.update(errors)] == [199, 399, 599]


@pytest.mark.parametrize(
    ("message", "act"),
    [
        ("Did you mean 'gan'", lambda: make_detector("gann")),
        ("must be from 0.001 to 100", lambda: make_detector(false_alarms_per_10k=0)),
        ("no option 'window'", lambda: make_detector(window=5)),
        ("at least 32 rows", lambda: make_detector().fit([1, 2])),
        ("fit the detector", lambda: make_detector().update(1)),
        ("has 3 columns", lambda: make_detector().fit(np.ones((50, 3))).update([1, 2])),
        ("takes numbers", lambda: make_detector().fit(np.ones(50)).update("high")),
    ],
)
def test_misuse_is_explained(message, act):
    with pytest.raises(InputError, match=message):
        act()
