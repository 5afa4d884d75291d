import subprocess
import sys

import numpy as np
import pytest

import ranloom
from ranloom.apps.loading import load_apps
from ranloom.apps.multiservice import BUNDLES
from ranloom.apps.multiservice.forecast import DemandForecast, History, Persistence
from ranloom.apps.multiservice.network import EMBB, URLLC, Network
from ranloom.apps.multiservice.planner import FramePlanner
from ranloom.apps.multiservice.split import PaperSplit, QueueSplit
from ranloom.experiments.playing import Play

WIDE = "colosseum-20mhz"
SWAPPED = "[{scs_khz: 30, symbols: 7, slices: [embb]}, {scs_khz: 60, symbols: 7}]"
WHOLE_SLOTS = "[{scs_khz: 60, slices: [urllc]}, {scs_khz: 30}]"


def play(apps, scenario=WIDE, seconds=0.3, changes=(), seed=1):
    """Return the score, and every action."""
    loop = Play(ranloom.make_twin(scenario, changes, seed=seed), load_apps(apps))
    actions = [action for _ in loop.steps(seconds) for action in loop.ric.take_actions()]
    assert not loop.ric.set_aside
    return loop.score(), actions


@pytest.mark.parametrize("name", BUNDLES)
@pytest.mark.parametrize("scenario", ["colosseum", WIDE])
def test_every_variant_runs_and_all_its_settings_are_applied(name, scenario):
    _, actions = play(name, scenario, 0.1, {"ues.ue.speed_kmh": 10.8, "traffic.load": 1.5})
    assert {action.status for action in actions} == {"applied", "policy"}
    assert {"demand", "slicing", "bandwidth_split", "grants"} <= {a.knob for a in actions}


@pytest.mark.parametrize(
    "changes",
    [
        ["ues.ue.count=1"],
        ["ues.ue.count=150", "traffic.load=0.3"],
        ["traffic.load=0"],
        ["traffic.load=20"],
        ["ues.ue.slices=[embb]"],
        ["ues.ue.stay_s=0.05", "ues.ue.away_s=0.05"],
        ["ues.ue.loss_db=150"],
        ["connections=[[band]]"],
        ["events=[{kind: outage, at_s: 0.05, cell: ru-1}]"],
        [f"carriers.band.parts={SWAPPED}"],
        [f"carriers.band.parts={WHOLE_SLOTS}"],
        ["carriers.band.tdd=DDDSU", "slices.embb.uplink={model: poisson, rate_mbps: 0.1}"],
    ],
    ids=" ".join,
)
def test_it_serves_other_networks(changes):
    _, actions = play("multiservice.frame", seconds=0.15, changes=changes)
    assert {action.status for action in actions} <= {"applied", "policy"}
    assert any(action.knob == "slicing" for action in actions)


def test_it_halves_the_urllc_tail_and_keeps_embb():
    ours, theirs = (play(apps, seconds=1.5)[0].slices for apps in ("multiservice", "none"))
    assert ours["urllc"]["delay_p99_ms"] < theirs["urllc"]["delay_p99_ms"] / 2
    assert ours["urllc"]["packet_loss_percent"] <= theirs["urllc"]["packet_loss_percent"]
    assert ours["embb"]["throughput_mbps"] > 0.99 * theirs["embb"]["throughput_mbps"]


def test_the_weight_trades_embb_for_urllc():
    def slices(weight):
        apps = [DemandForecast(), QueueSplit(weight), FramePlanner()]
        return play(apps, seconds=1, changes={"traffic.load": 2})[0].slices

    low, high = slices(1 / 30), slices(30)
    assert high["urllc"]["delay_ms"] < low["urllc"]["delay_ms"]
    assert high["embb"]["throughput_mbps"] < low["embb"]["throughput_mbps"]


@pytest.mark.parametrize(("services", "prbs"), [("[urllc]", 13), ("[embb]", 1)])
def test_equation_31_is_bounded(services, prbs):
    split = PaperSplit()
    _, actions = play([Persistence(), split], changes=[f"ues.ue.slices={services}"])
    chosen = [action.value["split"] for action in actions if action.knob == "slicing"]
    assert split.network.prbs[chosen, URLLC].max() == prbs
    assert split.network.prbs[chosen, EMBB].min() > 0


@pytest.mark.parametrize("changes", [[], [f"carriers.band.parts={SWAPPED}"]])
def test_the_app_and_the_twin_agree_on_each_splits_prbs(changes):
    twin = ranloom.make_twin(WIDE, changes)
    network = Network(twin.layout)
    for share, prbs in zip(network.shares, network.prbs, strict=True):
        twin.apply(ranloom.Control(bandwidth_split={"ru-1": share}))
        assert twin.world.parts["prbs"][:2].tolist() == prbs.tolist()[:: 1 if changes else -1]


def test_a_routes_history_follows_its_cell_when_connections_swap():
    history = History(1)
    history.add(np.ones((1, 2)), np.array([[5, 7]]), np.array([[20.0, 15.0]]))
    history.add(np.ones((1, 2)), np.array([[7, 5]]), np.array([[21.0, 11.0]]))
    assert history.cells.tolist() == [[7, 5, -1, -1]]
    np.testing.assert_allclose(history.windows()[0, -2:, 2:4], [[1, 0], [0, 2]])


def test_a_network_without_two_parts_is_refused():
    with pytest.raises(ranloom.InputError, match="two bandwidth parts"):
        play("multiservice", "testbed")


def test_a_weight_out_of_range_is_refused():
    with pytest.raises(ranloom.InputError, match="latency_weight"):
        play([Persistence(), QueueSplit(-1)])


def test_a_part_run_alone_names_the_app_that_it_needs():
    loop = Play(ranloom.make_twin(WIDE), [FramePlanner()])
    loop.finish(0.03)
    assert "multiservice.split" in loop.ric.set_aside["multiservice.planner"]


def test_it_runs_without_pytorch():
    code = (
        "import sys, ranloom; "
        "result = ranloom.compare('colosseum', 'multiservice', seeds='1', seconds=0.05); "
        "assert not result.set_aside and not {'torch', 'safetensors', 'onnx'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
