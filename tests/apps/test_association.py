import numpy as np
import pytest

from ranloom import AppEnv, InputError, Ric, compare, make_twin
from ranloom.apps.association.coupling import Coupling
from ranloom.apps.association.links import Links
from ranloom.apps.association.paper import Iqra, Liqra
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play

VARIANTS = ["association", "association.iqra", "association.liqra", "association.ppo"]
# Every UE is a little nearer to the first unit than to the second, and one cannot carry them all.
CROWD = {
    "cells.ru.sites": [[-25, 0], [25, 0]],
    "ues.embb": {"count": 8, "slices": ["embb"], "positions": [[-2, 20], [-2, -20]]},
    "ues.urllc": {"count": 2, "slices": ["urllc"], "positions": [[-20, 0]]},
    "radio.shadowing": "none",
    "radio.line_of_sight": "always",
    "traffic.load": 2,
}


@pytest.mark.parametrize("app", ["association", "association.ppo"])
def test_association_misses_fewer_deadlines_than_max_snr(app):
    result = compare("hotspot", app, seeds="200-205", seconds=3, changes=["traffic.load=1.5"])
    for name in ("embb", "urllc"):
        assert result.slices[name]["sla_met_percent"]["difference"] > 1


@pytest.mark.parametrize(
    ("kind", "action", "moves"), [(Liqra, 0, False), (Liqra, 5, True), (Iqra, 0, True)]
)
def test_queueing_delay_or_a_larger_share_of_prbs_draws_ues_to_an_empty_unit(kind, action, moves):
    play = Play(make_twin("hotspot", CROWD), [kind(lambda rows: [action, 0])])
    assert any(report.cell["ues"][1] for report in play.steps(0.4)) == moves
    assert play.ric.set_aside == {}


def test_liqra_with_no_weight_on_queueing_delay_is_max_snr():
    ours = Play(make_twin("hotspot"), [Liqra(lambda rows: [0, 0])]).finish(2)
    plain = Play(make_twin("hotspot"), []).finish(2)
    assert ours.kpi["delay_ms"] == pytest.approx(plain.kpi["delay_ms"], rel=0.05)


def test_the_papers_reward_weighs_each_slices_margins_over_its_targets():
    env = AppEnv("association.liqra")
    env.reset(seed=0)
    _, reward, *_ = env.step([0, 0])
    ue = env.episode.twin.truth.ue
    alpha, least_mbps, deadline_ms = np.repeat([[0.7, 0.4], [16, 3.8], [10, 2]], 8, axis=1)
    each = alpha * (ue["throughput_mbps"] / least_mbps - 1)
    each += (1 - alpha) * np.maximum(1 - ue["delay_ms"] / deadline_ms, -1)
    assert reward == pytest.approx(each.sum() / 8)


def test_the_interference_model_agrees_with_a_plain_sum_over_ues():
    twin = make_twin("hotspot", seed=3)
    links, report = Coupling(twin.layout), twin.advance(0.2)
    links.update(report)
    snr = 10 ** ((links.of(report, "beam_rsrp_dbm") - links.noise_dbm) / 10)
    beam = links.of(report, "beam")
    for u, link in np.ndindex(links.cell.shape):
        unwanted = 1.0
        for v, unit in enumerate(links.cell[:, 0]):
            if v != u and unit != links.cell[u, link]:
                unwanted += links.used[v] * snr[u, list(links.cell[u]).index(unit), beam[v, 0]]
        assert links.sinr[u, link] == pytest.approx(snr[u, link].max() / unwanted, rel=1e-3)


def test_a_unit_takes_only_the_keenest_ue_in_a_period():
    twin = make_twin("hotspot", CROWD)
    links = Links(twin.layout)
    links.update(twin.advance(0.1))
    control = links.move(np.ones(10, int), -abs(np.arange(10) - 3), hold=False)
    assert control.handover == {"embb-4": "ru-2"}


@pytest.mark.parametrize("app", VARIANTS)
@pytest.mark.parametrize(
    "changes",
    [
        {"ues.embb.stay_s": 0.2, "ues.embb.away_s": 0.2},
        {"events": [{"kind": "outage", "cell": "ru-1", "at_s": 0.2}]},
        {"radio.neighbours": 0},
        {"cells.ru.antenna.beams": [1, 1], "traffic.load": 0},
    ],
    ids=["UEs leave", "a unit fails", "no neighbours", "no beams or traffic"],
)
@pytest.mark.filterwarnings("error")
def test_every_variant_copes(app, changes):
    ric = Ric(make_twin("hotspot", changes), load_apps(app))
    while ric.time_s < 0.6:
        ric.step(1)
    assert ric.set_aside == {}
    assert "refused" not in {action.status for action in ric.take_actions()}


def test_full_buffers_are_left_to_the_network():
    ric = Ric(make_twin("urban-macro"), load_apps("association"))
    ric.step(1)
    assert (ric.take_actions(), ric.set_aside) == ([], {})


@pytest.mark.parametrize(
    ("scenario", "changes", "why"),
    [
        ("testbed", {}, "only one cell"),
        ("hetnet", {}, "use steering"),
        ("relay", {}, "no downlink"),
        ("hotspot", {"ues.embb.count": 500}, "500 UEs at most"),
    ],
)
def test_it_says_where_it_cannot_run(scenario, changes, why):
    with pytest.raises(InputError, match=why):
        Ric(make_twin(scenario, changes), load_apps("association"))
