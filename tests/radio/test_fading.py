import json
from functools import cache

import numpy as np
import pytest
from scipy import special, stats

from ranloom.radio.fading import cluster_powers, power_gains
from ranloom.radio.profiles import PROFILES

STEPS, WAVELENGTHS, DELAY_SPREAD_NS = 4096, 256, 300
FREQUENCIES_MHZ = np.arange(48) * 0.36


@cache
def gains(name, k_db=None):
    """[bank, step, frequency]"""
    return np.array(
        [
            power_gains(
                PROFILES[name], DELAY_SPREAD_NS, FREQUENCIES_MHZ, STEPS, WAVELENGTHS, rng, k_db
            )
            for rng in np.random.default_rng(0).spawn(3)
        ]
    )


def correlation(one, other):
    return np.corrcoef(one.ravel(), other.ravel())[0, 1]


@pytest.mark.parametrize("name", PROFILES)
def test_profiles_match_the_standards_tables(shared, name):
    table = json.loads((shared / f"reference/channel/{name}.json").read_text())
    profile = PROFILES[name]
    assert profile.direct == table["los"]
    assert list(profile.delays) == table["delays"]
    assert list(profile.powers_db) == table["powers"]
    for angle in ("aod", "aoa", "zod", "zoa"):
        assert list(getattr(profile, f"{angle}_deg")) == table.get(angle, [])
    assert list(profile.spreads_deg) == [
        table[k] for k in ("cASD", "cASA", "cZSD", "cZSA") if k in table
    ]


@pytest.mark.parametrize("name", ["TDL-A", "TDL-B", "TDL-C", "CDL-B", "CDL-C"])
def test_without_line_of_sight_the_power_is_exponential(name):
    samples = gains(name)[:, ::5, ::3].ravel()
    assert samples.mean() == pytest.approx(1, abs=0.02)
    assert stats.kstest(samples, "expon").statistic < 0.02
    assert np.mean(samples < 0.01) == pytest.approx(0.01, rel=0.2)


@pytest.mark.parametrize(
    ("name", "k_db"), [("TDL-D", None), ("TDL-E", None), ("TDL-D", 3), ("CDL-E", 15)]
)
def test_with_line_of_sight_the_power_is_rician(name, k_db):
    powers = 10 ** (np.array(PROFILES[name].powers_db) / 10)
    k = powers[0] / powers[1:].sum() if k_db is None else 10 ** (k_db / 10)
    rician = stats.ncx2(2, 2 * k, scale=1 / (2 * (k + 1)))
    assert stats.kstest(gains(name, k_db)[:, ::5, ::3].ravel(), rician.cdf).statistic < 0.03


@pytest.mark.parametrize("lag", [1, 2, 4, 6, 10, 18])
def test_correlation_in_time_follows_j0(lag):
    bank = gains("TDL-C")
    expected = special.j0(2 * np.pi * lag * WAVELENGTHS / STEPS) ** 2
    assert correlation(bank, np.roll(bank, lag, axis=1)) == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize("name", ["TDL-A", "TDL-B", "TDL-C"])
@pytest.mark.parametrize("lag", [1, 3, 10])
def test_correlation_in_frequency_follows_the_delay_profile(name, lag):
    bank, delays_us = gains(name), np.array(PROFILES[name].delays) * DELAY_SPREAD_NS / 1000
    turned = cluster_powers(PROFILES[name]) @ np.exp(2j * np.pi * FREQUENCIES_MHZ[lag] * delays_us)
    assert correlation(bank[..., lag:], bank[..., :-lag]) == pytest.approx(
        abs(turned) ** 2, abs=0.05
    )


def test_the_last_step_leads_back_into_the_first():
    bank = gains("TDL-A")
    assert np.abs(bank[:, 0] - bank[:, -1]).mean() < 2 * np.abs(np.diff(bank, axis=1)).mean()
