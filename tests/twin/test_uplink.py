import pytest

from ranloom import Control, Quota
from tests.twin.cases import FULL, PRBS, cell, data, db, lab, loss_at, poisson, settled, ue

LOSS_DB = loss_at(50)
NOISE_DBM_PER_PRB = -174 + db(180e3) + 5


def sender(loss_db, changes=()):
    return settled(lab(changes, slices=data(uplink=FULL), ues={"u": ue(loss_db=loss_db)}), 0.2).ue


@pytest.mark.parametrize("alpha", [0.5, 0.8, 1])
@pytest.mark.parametrize("loss_db", [0, 20])
def test_power_control_makes_up_for_its_share_of_the_path_loss(alpha, loss_db):
    p0_dbm = -100 + (1 - alpha) * 80
    sinr_db = sender(loss_db, {"radio.uplink": {"alpha": alpha, "p0_dbm": p0_dbm}})["ul_sinr_db"]
    expected = p0_dbm - (1 - alpha) * (LOSS_DB + loss_db) - NOISE_DBM_PER_PRB
    assert sinr_db[0] == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("loss_db", [0, 45, 50])
def test_a_far_ue_gets_only_the_prbs_that_its_power_can_fill(loss_db):
    per_prb_dbm = -85 + 0.8 * (LOSS_DB + loss_db)
    fillable = min(int(10 ** ((23 - per_prb_dbm) / 10)), PRBS)
    assert sender(loss_db)["ul_prb_used"][0] == pytest.approx(fillable)


def test_an_uplink_packet_waits_for_its_grant():
    source = poisson(0.5, packet_bytes=200)
    twin = lab(
        {"radio.uplink.grant_delay_ms": 6, "radio.uplink.p0_dbm": -60},
        slices=data(source, uplink=source),
    )
    assert twin.advance(4).flow["delay_ms"] == pytest.approx([1.5, 7.5], abs=0.05)


@pytest.mark.parametrize("interferers", [0, 6])
def test_a_cell_hears_other_cells_ues_while_they_send(interferers):
    twin = lab(
        {"radio.interferers": interferers, "radio.uplink": {"alpha": 1, "p0_dbm": -80}},
        cells={"a": cell(), "b": cell(200)},
        slices=data(uplink=FULL),
        ues={"u": ue(50), "v": ue(150)},
    )
    apart_db = loss_at(150) - loss_at(50)
    both = settled(twin, 0.1)
    assert both.ue["ul_sinr_db"] == pytest.approx([apart_db] * 2, abs=0.05)
    assert both.cell["ul_interference_dbm"][0] == pytest.approx(-80 - db(0.18) - apart_db, abs=0.05)
    twin.apply(Control(quota={("b", "data"): Quota(0, 0)}))
    assert settled(twin, 0.1, 0.5).cell["ul_interference_dbm"][0] == pytest.approx(-109, abs=0.05)


def test_the_two_directions_of_an_fdd_carrier_do_not_take_from_each_other():
    both = settled(lab(slices=data(FULL, uplink=FULL)), 0.1).cell
    assert [both["prb_used"][0], both["ul_prb_used"][0]] == pytest.approx([PRBS, PRBS])
