import numpy as np
import pytest
from scipy.special import expit

import ranloom
from ranloom.apps.multiservice.forecast import GRAPH, DemandForecast
from ranloom.apps.multiservice.planner import LOGIT, SLOT_WINDOW, FramePlanner, SlotPlanner
from ranloom.models.card import open_model
from ranloom.models.graph import Graph
from ranloom.models.memory import MEMORY_FILE, Memory
from ranloom.network.scenario import load_scenario
from ranloom.training.job import Job
from ranloom.training.multiservice import lessons, planner
from ranloom.training.recipes import run_recipe
from ranloom.training.request import Request

WIDE = load_scenario("colosseum-20mhz")


def train(folder, app, steps, scenario=WIDE, start=None, **options):
    request = Request(
        app, scenario, 0, steps, {"examples": 3000, "learning_rate": 0.01} | options, start
    )
    run_recipe(request, Job()).save(folder)
    return open_model(folder)


@pytest.fixture(autouse=True)
def _short_judging(monkeypatch):
    monkeypatch.setattr(planner, "JUDGED_EPISODES", 1)


def test_a_new_forecaster_beats_persistence_and_runs(tmp_path):
    app = DemandForecast()
    app.model = train(tmp_path / "model", app, 400, examples=15_000, width=16, layers=1)
    scores = app.model.card.scores
    assert scores["urllc_mse"] < scores["persistence_urllc_mse"]
    assert scores["embb_mse"] < scores["persistence_embb_mse"]
    assert not ranloom.compare(WIDE, [app, "multiservice.split"], seeds="1", seconds=0.1).set_aside


def test_the_shipped_planner_is_near_its_teacher_on_a_new_seed():
    pupil = FramePlanner()
    pupil.use(pupil.find_model())
    given = planner.tutor(ranloom.make_twin(WIDE, seed=7), FramePlanner(), 1.0)
    assert planner.gap_percent(given, [pupil.plan(lesson[0]) for lesson in given]) < 3


def test_the_mini_slot_planner_learns():
    losses = []
    job = Job(listener=lambda stage, done, total, metrics: losses.append(metrics.get("loss")))
    options = {"examples": 1000, "network": "gru", "layers": 1}
    draft = run_recipe(Request(SlotPlanner(), WIDE, 0, 100, options), job)
    losses = [loss for loss in losses if loss]
    assert losses[-1] < losses[0] / 3
    assert Graph(draft.files[GRAPH]).input_shapes["inputs"][1] == SLOT_WINDOW


def test_replay_keeps_an_earlier_mix_of_services(tmp_path):
    start = FramePlanner().find_model()
    old = Memory.from_bytes(start.read(MEMORY_FILE))
    video = load_scenario(WIDE, ["ues.ue.slices=[embb]"])
    # Examples of the earlier mix that the memory does not hold.
    inputs, targets = planner.collect(
        FramePlanner(), WIDE, planner.Settings(examples=2000), 9, Job()
    )

    def service_error(model):
        outputs = Graph(model.read(GRAPH))(inputs)[0]
        return np.nanmean((expit(outputs) - targets)[..., LOGIT] ** 2)

    forgotten = {}
    for replay in (True, False):
        model = train(tmp_path / str(replay), FramePlanner(), 500, video, start, replay=replay)
        forgotten[replay] = service_error(model) - service_error(start)
        tasks = Memory.from_bytes(model.read(MEMORY_FILE)).tasks
        assert len(tasks) == 1 + replay * len(old.tasks)
    assert forgotten[True] < forgotten[False] / 2


def test_a_scenario_without_traffic_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(lessons, "MOST_EMPTY_EPISODES", 2)
    with pytest.raises(ranloom.InputError, match="too little traffic"):
        train(tmp_path / "model", FramePlanner(), 1, load_scenario(WIDE, ["traffic.load=0"]))


def test_a_network_of_the_wrong_kind_is_refused(tmp_path):
    with pytest.raises(ranloom.InputError, match="mlp plans frames"):
        train(tmp_path / "model", FramePlanner(), 1, network="lstm")
