from dataclasses import replace

import numpy as np
import pytest

import ranloom
from ranloom.apps.loading import load_apps
from ranloom.apps.power.learned import LearnedPower, by_rule
from ranloom.apps.power.levels import DEEPEST_DB, WIDEST_DB, Levels
from ranloom.apps.power.links import Links
from ranloom.apps.power.rule import Power
from ranloom.apps.power.slopes import Slopes
from ranloom.experiments.playing import Play
from ranloom.network.errors import InputError
from ranloom.network.report import Report, Table


def play(scenario, apps, seconds, changes=(), seed=1):
    game = Play(ranloom.make_twin(scenario, changes, seed=seed), apps)
    score = game.finish(seconds)
    assert not game.ric.set_aside
    return score, game.twin.truth


def louder(report, cell, by_db):
    """The report as it would be if one cell's signals were stronger and nobody had moved."""
    columns = {name: report.link[name] for name in ("cell_index", "connected", "rank")}
    columns["rsrp_dbm"] = report.link["rsrp_dbm"] + by_db * (columns["cell_index"] == cell)
    link = Table.of(report.link.ids, report.period_s, columns)
    return Report.of(report.time_s, report.period_s, {"cell": report.cell, "link": link})


def test_slopes_match_finite_differences():
    twin = ranloom.make_twin("hetnet", seed=2)
    report, flat = twin.advance(0.3), np.ones((9, 3))
    before, after = Links(twin.layout, 3), Links(twin.layout, 3)
    before.update(report, flat)
    cost = 1e8 / np.maximum(before.rate_bps, 1e7) * (before.rate_bps > 1e7)
    signal, harm = before.saved_by_sinr(cost)
    for cell in range(1, 9):
        after.update(louder(report, cell, 1e-4), flat)
        by_reach = ((before.chance - after.chance) * cost).sum() / 1e-4
        by_rate = (before.chance * cost * (1 - before.rate_bps / after.rate_bps)).sum() / 1e-4
        assert before.saved_by_reach(cost)[cell] == pytest.approx(by_reach, rel=0.01, abs=1e-4)
        assert (signal - harm)[cell].sum() == pytest.approx(by_rate, rel=0.02, abs=1e-4)


@pytest.mark.parametrize("name", ["power", "power.rule", "power.dqn", "power.ppo"])
def test_every_variant_lifts_the_edge_of_hetnet(name):
    idle, run = (ranloom.run("hetnet", apps, seconds=6, seed=2).kpi for apps in ("none", name))
    assert run["edge_throughput_mbps"] > 1.15 * idle["edge_throughput_mbps"]
    assert run["sla_met_percent"] > idle["sla_met_percent"] - 1
    assert run["power_w"] < idle["power_w"]


def test_interfering_cells_favour_different_groups():
    idle, _ = play("urban-macro", [], 5)
    score, _ = play("urban-macro", [app := Power()], 5)
    assert score.kpi["edge_throughput_mbps"] > 1.1 * idle.kpi["edge_throughput_mbps"]
    tilt_db = app._levels.tilt_db
    assert set(tilt_db.argmax(axis=1)[tilt_db.min(axis=1) < -1]) == {0, 1, 2}


@pytest.mark.parametrize("scenario", ["testbed", "relay"])
def test_a_lone_cell_and_the_uplink_lose_nothing(scenario):
    idle, score = (play(scenario, apps, 3)[0].kpi for apps in ([], [Power()]))
    for key in ("edge_throughput_mbps", "sla_met_percent"):
        assert score[key] >= 0.995 * idle[key]


def test_a_network_without_traffic_keeps_its_power():
    _, report = play("hotspot", [Power()], 2, {"traffic.load": 0})
    assert report.cell["tx_power_dbm"] == pytest.approx(23, abs=0.01)


def test_a_cell_that_was_left_too_quiet_comes_back():
    twin = ranloom.make_twin("testbed", seed=1)
    twin.apply(ranloom.Control(power_dbm={"gnb": -35}))
    Play(twin, [Power()]).finish(4)
    assert twin.truth.cell["tx_power_dbm"][0] > -1


@pytest.mark.parametrize("name", ["power", "beams"])
def test_beside_sleep_cells_keep_their_whole_power(name):
    _, report = play("hetnet", load_apps(f"sleep,{name}"), 2)
    assert report.cell["tx_power_dbm"][1:] == pytest.approx(43, abs=0.01)


def test_a_full_buffer_counts_as_a_share_of_its_cell_and_not_as_demand():
    twin = ranloom.make_twin("urban-macro", seed=1)
    slopes = Slopes(twin.layout, 1, 0.0)
    slopes.update(twin.advance(0.2), np.ones((21, 1)))
    assert np.median(slopes.links.by_cell(slopes.need)) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("scenario", ["hetnet", "colosseum"])
def test_any_steps_give_settings_that_the_network_takes_as_they_are(scenario):
    twin, random = ranloom.make_twin(scenario), np.random.default_rng(0)
    levels, cells = Levels(twin.layout, 3), twin.layout.cells
    most_dbm = np.array([cell.max_power_dbm for cell in cells])
    for _ in range(40):
        level_db = twin.advance(0.001).cell["tx_power_dbm"] - most_dbm
        assert np.all((level_db > -DEEPEST_DB - 0.01) & (level_db < 0.01))
        control = levels.move(level_db, random.choice([-4, -4, 0, 1, 4], (len(cells), 3)), {})
        assert twin.apply(control).status == "applied"
    # Colosseum's slices each have their own part of the band.
    assert levels.tilt_db.min() == (-WIDEST_DB if scenario == "hetnet" else 0)
    assert not list(levels.move(np.zeros(len(cells)), np.zeros((len(cells), 3)), {}).settings())


def test_a_cell_of_unknown_power_is_refused():
    layout = ranloom.make_twin("testbed").layout
    layout = replace(layout, cells=(replace(layout.cells[0], max_power_dbm=None),))
    with pytest.raises(InputError, match="highest power of cell 'gnb'"):
        Links(layout, 1)


def test_the_teacher_is_the_rule():
    app = LearnedPower(lambda _: by_rule(app, None))
    assert play("hotspot", [app], 2)[0].kpi == play("hotspot", [Power()], 2)[0].kpi


def test_the_rule_earns_more_reward_than_holding_still():
    env = ranloom.AppEnv("ranloom/Power-v0", episode_s=4)

    def earned(choose):
        env.reset(seed=2)
        return sum(env.step(choose(env.episode.app))[1] for _ in range(19))

    assert earned(lambda app: by_rule(app, None)) > earned(lambda _: np.full(27, 2)) + 10
