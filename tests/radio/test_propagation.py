import math

import numpy as np
import pytest

from ranloom.radio import propagation as p


def test_path_loss_matches_the_reference_vectors(rows):
    vectors = rows("pathloss/ns3_38901_pathloss.csv")
    assert len(vectors) == 32
    for row in vectors:
        keys = ("distance_2d_m", "frequency_ghz", "bs_height_m", "ue_height_m")
        losses = p.path_loss_db(p.ENVIRONMENTS.index(row["scenario"].lower()), *map(row.get, keys))
        assert losses[row["condition"] == "NLOS"] == pytest.approx(row["pathloss_db"], abs=0.05), (
            row
        )


@pytest.mark.parametrize("environment", range(4))
def test_loss_rises_without_a_step_and_is_never_less_when_blocked(environment):
    distances_m = np.geomspace(1, 8000, 3000)
    losses = np.array([p.path_loss_db(environment, d, 2.0, 25, 1.5) for d in distances_m])
    assert 0 <= np.diff(losses, axis=0).min() <= np.diff(losses, axis=0).max() < 0.1
    assert (losses[:, 1] >= losses[:, 0]).all()


@pytest.mark.parametrize(
    ("environment", "distance_m", "height_m", "expected"),
    [
        (p.UMA, 18, 1.5, 1),
        (p.UMA, 100, 1.5, 0.3477),
        (p.UMA, 100, 23, 0.5708),
        (p.UMI, 100, 1.5, 0.2310),
        (p.INH, 5, 1, 1),
        (p.INH, 30, 1, 0.7025),
        (p.INH, 100, 1, 0.4244),
        (p.RMA, 1010, 1.5, 1 / math.e),
    ],
)
def test_the_chance_of_line_of_sight_follows_the_table(environment, distance_m, height_m, expected):
    assert p.los_probability(environment, distance_m, height_m) == pytest.approx(expected, abs=1e-3)


def test_a_high_ue_draws_its_environment_height_from_the_listed_ones():
    heights = np.array([p.uma_environment_height_m(300, 22.5, u / 1000) for u in range(1000)])
    c = 0.95**1.5 * 1.25 * 27 * math.exp(-2)
    assert set(heights) == {1, 12, 15, 18, 21}
    assert (heights == 1).mean() == pytest.approx(1 / (1 + c), abs=0.002)


@pytest.mark.parametrize(("high_loss", "expected_db"), [(False, 13.40), (True, 30.69)])
def test_wall_loss_at_6_ghz(high_loss, expected_db):
    assert p.wall_loss_db(6, high_loss) == pytest.approx(expected_db, abs=0.02)
