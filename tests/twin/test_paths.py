"""Large-scale gains: shadowing, line of sight, walls, wrap-around and movement."""

import numpy as np
import pytest
from scipy import stats

from ranloom.radio import propagation
from tests.twin.cases import RAYLEIGH, cell, data, db, lab, series, steady, ue

QUIET = data(steady(0))


def paths(places, changes=(), **keys):
    ues = {"u": {"count": len(places), "positions": np.asarray(places).tolist()} | keys}
    return lab(changes, slices=QUIET, ues=ues).world.paths


def shadows_db(places, changes, **keys):
    shadowed = paths(places, {"radio.shadowing": "correlated"} | changes, **keys)
    return db(
        shadowed["gain"] / paths(places, changes | {"radio.shadowing": "none"}, **keys)["gain"]
    )


SCATTERED = np.random.default_rng(0).uniform(-5000, 5000, (3000, 2))


@pytest.mark.parametrize(
    ("kind", "sight", "sigma_db", "distance_m"),
    [
        ("uma", "always", 4, 37),
        ("uma", "never", 6, 50),
        ("umi", "never", 7.82, 13),
        ("inh", "always", 3, 10),
    ],
)
def test_shadowing_has_the_standards_sigma_and_correlation_distance(
    kind, sight, sigma_db, distance_m
):
    changes = {"cells.a.propagation": kind, "radio.line_of_sight": sight}
    angles = np.arange(len(SCATTERED))
    step_m = distance_m * np.c_[np.cos(angles), np.sin(angles)]
    here, near, far = (shadows_db(SCATTERED + n * step_m, changes)[:, 0] for n in (0, 1, 4))
    assert stats.kstest(here / sigma_db, "norm").statistic < 0.03
    assert here.std() == pytest.approx(sigma_db, rel=0.04)
    assert np.corrcoef(here, near)[0, 1] == pytest.approx(1 / np.e, abs=0.05)
    assert abs(np.corrcoef(here, far)[0, 1]) < 0.06


def test_sectors_share_their_sites_shadowing_and_sites_do_not():
    shadows = shadows_db(
        SCATTERED, {"cells.a.sites": [(0, 0), (500, 0)], "cells.a.azimuths_deg": [0, 180]}
    )
    np.testing.assert_allclose(shadows[:, 0], shadows[:, 1], atol=1e-3)
    assert abs(np.corrcoef(shadows[:, 0], shadows[:, 2])[0, 1]) < 0.06


@pytest.mark.parametrize(
    ("kind", "distance_m"), [("uma", 100), ("umi", 40), ("inh", 30), ("rma", 900)]
)
def test_line_of_sight_is_as_likely_as_the_standard_says(kind, distance_m):
    changes = {
        "cells.a.propagation": kind,
        "radio.line_of_sight": "random",
        "radio.shadowing": "independent",
    }
    expected = propagation.los_probability(propagation.ENVIRONMENTS.index(kind), distance_m, 1.5)
    assert paths([(distance_m, 0)] * 4000, changes)["sight"].mean() == pytest.approx(
        expected, abs=0.025
    )


def test_gain_is_continuous_along_a_street_through_changes_of_sight():
    street = np.c_[np.arange(-250, 250, 0.05), np.full(10_000, 40)]
    changes = {"radio.line_of_sight": "random", "radio.shadowing": "correlated"}
    along = paths(street, changes)[:, 0]
    assert np.diff(along["sight"]).any()
    assert np.abs(np.diff(db(along["gain"]))).max() < 1


def test_a_walking_ue_sees_the_map_at_its_place():
    changes = {"radio.line_of_sight": "random", "radio.shadowing": "correlated"}
    twin = lab(
        changes | {"radio.update_distance_m": 0},
        slices=QUIET,
        ues={"u": {"count": 10, "speed_kmh": 50}},
    )
    ues = twin.advance(2).ue
    standing = paths(np.c_[ues["x_m"], ues["y_m"]], changes)
    np.testing.assert_allclose(twin.world.paths["gain"], standing["gain"], rtol=1e-5)


@pytest.mark.parametrize(("high_loss", "sigma_db"), [(False, 4.4), (True, 6.5)])
def test_indoor_ues_lose_the_wall_and_half_a_db_for_each_metre_inside(high_loss, sigma_db):
    places, changes = (
        [(300, 0)] * 3000,
        {"cells.a.propagation": "uma", "cells.a.height_m": 25, "radio.line_of_sight": "never"},
    )
    indoors = lab(
        changes,
        slices=QUIET,
        ues={"u": ue(300, count=3000, indoor_percent=100, high_loss_percent=100 * high_loss)},
    ).world
    ground = indoors.ues["height_m"] == 1.5
    loss_db = db(paths(places[:1], changes)["gain"] / indoors.paths["gain"][ground])
    # The smaller of two uniform depths on 0 to 25 m has mean 25 / 3 and variance 625 / 18.
    assert loss_db.mean() == pytest.approx(propagation.wall_loss_db(2, high_loss) + 25 / 6, abs=0.8)
    assert loss_db.std() == pytest.approx(np.sqrt(sigma_db**2 + 625 / 72), rel=0.1)
    assert set(indoors.ues["height_m"]) == set(1.5 + 3 * np.arange(8))


def grid(sites, **keys):
    hexagons = {"sites": sites, "spacing_m": 200, "wrap_around": True}
    return lab(cells={"a": cell(sites=[], hexagons=hexagons)}, slices=QUIET, ues={"u": keys})


@pytest.mark.parametrize("sites", [7, 19])
def test_with_wrap_around_every_site_has_the_same_surroundings(sites):
    places = [(c.x_m + 60, c.y_m + 25) for c in grid(sites, count=1).layout.cells]
    gains = np.sort(grid(sites, count=sites, positions=places).world.paths["gain"], axis=1)
    np.testing.assert_allclose(gains, np.tile(gains[0], (sites, 1)), rtol=1e-4)


def test_with_wrap_around_ues_spread_evenly_over_the_sites_and_stay_so():
    twin = grid(7, count=1400, speed_kmh=900, turn_m=500)
    for _ in range(2):
        assert stats.chisquare(np.bincount(twin.world.paths["gain"].argmax(axis=1))).pvalue > 0.001
        twin.advance(2)


def test_ues_move_at_their_speed_and_stay_in_their_region():
    region = {"centre": (100, 50), "radius_m": 40}
    twin = lab(slices=QUIET, ues={"u": {"count": 10, "speed_kmh": 36, "regions": [region]}})
    ues = [twin.advance(0.04).ue for _ in range(500)]
    track = np.array([each["x_m"] + 1j * each["y_m"] for each in ues])
    assert np.abs(track - (100 + 50j)).max() <= 40
    assert np.abs(np.diff(track, axis=0)).mean() / 0.04 == pytest.approx(10, rel=0.03)


def test_fading_decorrelates_over_the_distance_that_a_ue_moves():
    """At 2 GHz and 10 km/h, the first zero of J0 comes after 21 ms."""
    changes = {
        "radio.fading.los": RAYLEIGH["radio.fading.los"],
        "radio.fading.delay_spread_ns": 0,
        "radio.csi_period_ms": 1,
    }
    twin = lab(changes, slices=QUIET, ues={"u": ue(1000, count=10, speed_kmh=10)})
    power = 10 ** (series(twin, "ue.sinr_db", 3000) / 10)
    power = power / power.mean(axis=0)
    found = [np.corrcoef(power[lag:].ravel(), power[:-lag].ravel())[0, 1] for lag in (10, 21)]
    assert found == pytest.approx([0.49, 0], abs=0.08)
