import json
import runpy

import numpy as np
import pytest

import ranloom
from ranloom.apps.distributed.storing import open_architecture
from ranloom.placement.learning import learn, settings_for
from ranloom.placement.routes import Routes
from ranloom.placement.subjects import Subject, UplinkSubject
from ranloom.placement.topology import Topology, default_topology
from tests.cli.test_commands import ranloom as command
from tests.conftest import ROOT

EXAMPLE = ROOT / "examples/place_own_app.py"
Dimmer = runpy.run_path(str(EXAMPLE))["Dimmer"]
CONGESTED = {"changes": {"traffic.load": 1.5}, "seeds": [0, 4], "seconds": 2}
QUICK = {"steps": 0, "lessons": 3, "periods": 10, "rounds": 4, "batches": 2}
FOUR = ["centralised", "decentralised", "hybrid", "federated"]


def relay_with(link, **keys):
    scenario = ranloom.load_scenario("relay")
    values = default_topology(scenario.cell_ids, scenario).model_dump()
    if keys:
        values["links"][link] |= keys
    else:
        del values["links"][link]
    return Topology.model_validate(values)


@pytest.fixture(scope="module")
def congested():
    return ranloom.compare_placements("relay", **CONGESTED)


def test_the_shipped_models_beat_the_cells_own_schedulers_within_the_ceiling(congested):
    own = congested.baselines["delay aware"]["gain_percent"]
    assert list(congested.architectures) == FOUR
    for figures in congested.architectures.values():
        assert own + 5 < figures["max_age_reduction_percent"] < congested.ceiling_percent
    sent = {name: f["signalling_kb_per_s"] for name, f in congested.architectures.items()}
    assert sent["centralised"] > 10 * sent["hybrid"] > 100 * sent["federated"] > 0
    assert sent["decentralised"] == 0


def test_a_network_with_little_to_gain_says_where_the_gains_are(congested):
    light = ranloom.compare_placements(
        "relay", seeds=[0], seconds=1, architectures="federated", changes={"traffic.load": 0.5}
    )
    assert "--set traffic.load=0.75" in light.notes[0]
    assert not congested.notes


def test_distance_makes_central_decisions_stale_and_leaves_local_ones_alone(congested):
    far = ranloom.compare_placements(
        "relay",
        topology=relay_with("f1-macro", delay_ms=50),
        architectures="centralised,federated",
        **CONGESTED,
    ).architectures
    near = congested.architectures
    assert far["centralised"]["delay_ms"] == pytest.approx(near["centralised"]["delay_ms"] + 98)
    assert far["centralised"]["gain_percent"] < near["centralised"]["gain_percent"] - 3
    assert far["federated"]["instances"] == near["federated"]["instances"]


@pytest.mark.parametrize("train", [False, True])
@pytest.mark.parametrize(
    ("topology", "message"),
    [
        (relay_with("backhaul-relay-2", rate_mbps=0.01), "'backhaul-relay-2' is too slow.*Mbit/s"),
        (relay_with("f1-macro", delay_ms=300), "'f1-macro' is too slow.*300 ms"),
        (relay_with("backhaul-relay-1"), "no path from 'relay-1'.*The links of 'relay-1': none"),
    ],
)
def test_a_topology_that_cannot_work_is_refused_before_any_training(topology, message, train):
    with pytest.raises(ranloom.InputError, match=message):
        ranloom.compare_placements("relay", topology=topology, train=train)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"architectures": "hybird"}, "Did you mean 'hybrid'"),
        ({"latent": 2}, "no hybrid model with a latent of 2.*--train"),
        ({"values": [1, 0]}, "--values"),
        ({"kpi": "power"}, "unknown KPI"),
        ({"training": {"steps": 1}}, "needs --train"),
        ({"train": True, "latent": 0}, "training option 'latent'"),
        ({"scenario": "colosseum"}, "no uplink traffic"),
        ({"app": "forecast"}, "ranloom.LearnedApp"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ranloom.InputError, match=message):
        ranloom.compare_placements(**arguments)


def test_a_users_app_is_trained_once_and_then_found():
    given = {"app": f"{EXAMPLE}:Dimmer", "seeds": [1, 2], "seconds": 1, "kpi": "power_w"}
    with pytest.raises(ranloom.InputError, match="Add --train"):
        ranloom.compare_placements("colosseum", **given)
    first = ranloom.compare_placements("colosseum", train=True, training=QUICK, latent=2, **given)
    again = ranloom.compare_placements("colosseum", **given)
    assert list(first.architectures) == FOUR
    for name, figures in first.architectures.items():
        assert figures["model"] == f"dimmer.{name}@1"
        assert figures["instances"] == again.architectures[name]["instances"]
        assert figures["gain_percent"] > 0.5 * first.baselines["as it is"]["gain_percent"] > 0
    assert first.architectures["hybrid"]["messages_per_s"] == 4 * 3 * 10
    assert "--option latent=2" in ranloom.Registry().get("dimmer.hybrid").card.command


def test_an_app_whose_agent_spans_the_network_is_only_centralised():
    class Whole(Dimmer):
        agent_per = "network"

        def observe(self, report):
            return super().observe(report).mean()

        def act(self, actions, report):
            return super().act(actions.repeat(len(self.layout.cells)), report)

        def reward(self, truth):
            return -truth.cell["power_w"].sum()

    result = ranloom.compare_placements(
        "colosseum", Whole, train=True, training=QUICK, seeds=[1], seconds=1
    )
    assert list(result.architectures) == ["centralised"]
    assert "spans several cells" in result.notes[0]


def test_a_built_in_app_trains_on_a_scenario_that_is_not_its_own():
    result = ranloom.compare_placements(
        "colosseum",
        "slicing",
        architectures="hybrid",
        train=True,
        training=QUICK,
        seeds=[1],
        seconds=1,
    )
    assert result.architectures["hybrid"]["model"] == "slicing.ppo.hybrid@1"


def trained(subject, name, **options):
    routes = Routes(default_topology(subject.nodes, subject.task.scenario), subject.nodes)
    return learn(subject, name, routes, settings_for(subject, None, options), seed=0)


def test_imitation_teaches_the_scheduler():
    subject = UplinkSubject(ranloom.load_scenario("relay"))
    scores = trained(subject, "hybrid", steps=0, lessons=8, periods=100, rounds=6).card.scores
    assert scores["imitated"] > 0.9 * scores["untrained"]


@pytest.mark.parametrize("name", FOUR)
def test_reinforcement_improves_on_a_poor_teacher(name):
    class Level(Dimmer):
        """Is taught to stay 5 dB down, and rewarded for going lower."""

        action_space = type(Dimmer.observation_space)(0, 10, (1,))
        period_s = 0.01

        def policy(self, rows):
            return np.full(len(rows), 5.0)

        def act(self, actions, report):
            self.level = actions[:, 0]
            return super().act(self.level / 6, report)

        def reward(self, truth):
            return self.level

    subject = Subject(Level(), ranloom.load_scenario("colosseum"))
    options = {"steps": 48, "lessons": 3, "periods": 3, "rounds": 10, "noise": 0.05}
    scores = trained(subject, name, **options).card.scores
    assert scores["reward"] > scores["imitated"] + 4


def test_a_version_1_model_opens():
    hybrid = open_architecture(ranloom.open_model(ROOT / "tests/stored/placement/model"))
    rows, members = np.array([[1], [2]], np.float32), {"a": np.array([0]), "b": np.array([1])}
    # Each net adds up its inputs: a row, its maximum and mean, and then the other's latent.
    assert hybrid.decide(rows, members).tolist() == [[3], [6]]
    assert hybrid.decide(rows, members).tolist() == [[7], [8]]


def test_the_command_prints_json_and_writes_a_page_once(tmp_path):
    words = "placement", "relay", "--seeds", "1,2", "--seconds", 0.3, "--out", tmp_path / "p.html"
    result = json.loads(command(*words, "--json").stdout)
    assert list(result["architectures"]) == FOUR
    for figures in result["architectures"].values():
        assert {"max_age_reduction_percent", "signalling_kb_per_s"} <= figures.keys()
    assert "Gain against cost" in (tmp_path / "p.html").read_text(encoding="utf-8")
    with pytest.raises(ranloom.InputError, match="--overwrite"):
        ranloom.compare_placements(out=tmp_path / "p.html")
    assert "Recommended" in command(*words, "--overwrite").stdout
