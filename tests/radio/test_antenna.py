import numpy as np
import pytest

from ranloom.radio import antenna
from ranloom.radio.fading import departure_rays
from ranloom.radio.profiles import PROFILES

ARRAYS = pytest.mark.parametrize(("columns", "rows"), [(1, 1), (8, 1), (4, 2), (3, 5)])


def test_an_element_loses_3_db_at_its_beams_edge_and_30_at_most():
    assert [antenna.element_loss_db(angle, 65) for angle in (0, -32.5, 180)] == [0, 3, 30]


@pytest.mark.parametrize("offset", [0, 0.03, 0.2, -0.77, 2])
def test_array_gain_is_the_power_of_the_elements_sum(offset):
    field = np.exp(1j * np.pi * offset * np.arange(10)).sum()
    assert antenna.array_gain(10, offset) == pytest.approx(abs(field) ** 2 / 10, abs=1e-9)


@ARRAYS
@pytest.mark.parametrize("profile", ["TDL-A", "CDL-A", "CDL-D"])
def test_a_codebooks_beams_have_a_mean_gain_of_one_in_every_direction(columns, rows, profile):
    gains = antenna.codebook_gains(columns, rows, departure_rays(PROFILES[profile]))
    np.testing.assert_allclose(gains.mean(axis=1), 1, rtol=1e-4)


@ARRAYS
def test_the_nearest_beam_is_the_strongest(columns, rows):
    gains = antenna.codebook_gains(columns, rows)
    assert gains.max() == pytest.approx(columns * rows)
    for direction, row in enumerate(gains):
        across, up = divmod(direction, antenna.directions(rows))
        beam = antenna.nearest_beam(columns, across) * rows + antenna.nearest_beam(rows, up)
        assert row[beam] == pytest.approx(row.max(), rel=1e-5)


def test_a_tabulated_direction_has_the_gains_of_dft_weights():
    gains, elements = antenna.codebook_gains(8, 1), np.arange(8)
    weights = np.exp(-1j * np.pi * np.outer(2 * elements / 8 - 1, elements)) / np.sqrt(8)
    for sine in (-0.5, 0.0625, 0.8125):
        expected = np.abs(weights @ np.exp(1j * np.pi * sine * elements)) ** 2
        np.testing.assert_allclose(gains[antenna.direction_index(8, sine)], expected, atol=1e-4)


def test_scattering_flattens_a_beam_more_without_line_of_sight():
    peaks = [
        antenna.codebook_gains(16, 1, departure_rays(PROFILES[p]))[32].max()
        for p in ("CDL-D", "CDL-B")
    ]
    assert 16 > peaks[0] > 13 > 6 > peaks[1] > 1
