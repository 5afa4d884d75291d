import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from ranloom import InputError, Plan, Registry, Upkeep
from ranloom.models.memory import MEMORY_FILE, Memory
from ranloom.network import extras
from ranloom.upkeep import loop
from ranloom.upkeep.judging import Contest
from ranloom.upkeep.keeper import Candidate
from ranloom.upkeep.predictors import teach
from ranloom.upkeep.stand_in import StandIn
from ranloom.upkeep.worker import Worker
from tests.conftest import ROOT, missing
from tests.upkeep.levels import Crashes, Level, NotANumber, Raises, Waits, Worse, levels, until

SHIFT = levels((10, 300), (30, 250))


@pytest.fixture(scope="module")
def worker():
    shared = Worker()
    yield shared
    shared.close()


@pytest.fixture
def keep(worker, monkeypatch):
    """Return an upkeep and its stream. All share one worker, which is slow to start."""
    monkeypatch.setattr(loop, "Worker", lambda _: worker)

    def make(predictor, period_s=0.25, **plan):
        upkeep = Upkeep(Plan(predictor, **plan), period_s=period_s)
        return upkeep, upkeep.stream("load")

    return make


def steps(upkeep):
    """Those after the first model's."""
    return [event.step for event in upkeep.events][2:]


def last(upkeep, step):
    return [event for event in upkeep.events if event.step == step][-1]


def test_a_change_is_answered_with_a_version_that_won_in_shadow(keep):
    upkeep, stream = keep(Level())
    stream.push(SHIFT)
    assert steps(upkeep) == ["alarm", "training", "judging", "promoted", "kept"]
    alarm, promoted = last(upkeep, "alarm"), last(upkeep, "promoted")
    assert 300 <= alarm.row < 310
    assert 0 < alarm.mrtt_s <= 5
    assert promoted.mrpt_s == promoted.time_s - alarm.time_s
    assert all(event.reason for event in upkeep.events)
    active = Registry().get("stream.load")
    assert (active.version, active.card.parent) == (2, 1)
    assert Registry().history("stream.load")[-1].reason == promoted.reason
    assert stream.prediction.value == pytest.approx(30, abs=0.5)
    assert not stream.prediction.stands_in


def test_the_shadow_is_data_that_the_candidate_never_saw(keep):
    upkeep, stream = keep(Level())
    stream.push(SHIFT)
    model, end = Registry().get("stream.load"), last(upkeep, "training").row + 1
    learnt = list(Memory.from_bytes(model.read(MEMORY_FILE)).tasks.values())[-1].arrays["examples"]
    assert learnt[-1, -1] == SHIFT[end - 1]
    later = SHIFT[end : last(upkeep, "promoted").row + 1]
    error = np.abs(later - float(model.read("level.txt"))).mean()
    assert model.card.scores["shadow_error"] == pytest.approx(error)


def test_how_samples_are_cut_changes_nothing_in_simulated_time(keep, tmp_path, monkeypatch):
    whole, stream = keep(Level())
    stream.push(SHIFT)
    monkeypatch.setenv("RANLOOM_WORKSPACE", str(tmp_path / "other"))
    cut, stream = keep(Level())
    for part in np.array_split(SHIFT, 37):
        stream.push(part)
    assert cut.events == whole.events


@pytest.mark.parametrize(
    ("predictor", "step", "reason"),
    [
        (Worse(), "rejected", "the new version's mean error is 1.03e+03"),
        (Raises(), "failed", "ZeroDivisionError: no gradient"),
        (NotANumber(), "failed", "one finite number"),
        (Crashes(), "failed", "died, with the status -9"),
    ],
)
def test_a_worse_candidate_or_a_failed_training_changes_nothing(keep, predictor, step, reason):
    upkeep, stream = keep(predictor)
    stream.push(SHIFT[:400])
    assert steps(upkeep)[-1] == step
    assert reason in last(upkeep, step).reason
    assert Registry().versions("stream.load") == [1]
    assert len(Registry().history("stream.load")) == 1
    assert stream.prediction.by_model == pytest.approx(10, abs=0.5)
    assert stream.prediction.value == pytest.approx(30, abs=1)


def test_a_model_that_stops_predicting_is_reported_once_and_stood_in_for(keep):
    class Brittle(Level):
        def load(self, model):
            return lambda windows: [10 if window[-1] < 20 else 1 / 0 for window in windows]

    upkeep, stream = keep(Brittle())
    stream.push(SHIFT[:330])
    assert steps(upkeep) == ["failed", "alarm"]
    assert stream.prediction.value == pytest.approx(30, abs=1)


def test_a_winner_that_is_still_poor_keeps_the_stand_in_beside_it(keep):
    class Halfway(Level):
        def learn(self, lesson):
            return 20

    _, stream = keep(Halfway())
    stream.push(SHIFT)
    assert stream.prediction == (pytest.approx(30, abs=1), 20, True)


def test_a_rejected_change_is_tried_three_times_on_ever_more_data(keep):
    upkeep, stream = keep(Worse())
    stream.push(levels((10, 300), (30, 900)))
    rows = [event.row - 300 for event in upkeep.events if event.step == "training"][1:]
    assert rows == pytest.approx([48, 144, 432], abs=10)
    assert stream.state == "steady"


def test_a_version_that_does_worse_after_its_promotion_is_rolled_back(keep):
    upkeep, stream = keep(Level())
    stream.push(SHIFT[:300])
    while "promoted" not in steps(upkeep):
        stream.push(SHIFT[stream.rows])
    stream.push(levels((10, 200), seed=1))
    assert last(upkeep, "rolled_back").version == Registry().active("stream.load") == 1
    assert steps(upkeep).count("training") == 1
    assert stream.prediction.by_model == pytest.approx(10, abs=0.5)


def test_an_alarm_that_has_not_hurt_the_model_costs_no_retraining(keep):
    upkeep, stream = keep(Level(), detector="periodic", detector_options={"period": 150})
    stream.push(levels((10, 600)))
    assert steps(upkeep) == ["alarm", "skipped"] * 2


def test_the_threshold_watches_the_models_errors(keep):
    upkeep, stream = keep(Level(), detector="threshold", detector_options={"rmse": 5}, reference=64)
    stream.push(SHIFT)
    assert "RMSE rose" in last(upkeep, "alarm").reason
    assert steps(upkeep) == ["alarm", "training", "judging", "promoted", "kept"]


def test_on_the_clock_samples_never_wait_for_a_training(keep, tmp_path):
    upkeep, stream = keep(Waits(tmp_path / "gate"), period_s=None)
    stream.push(SHIFT[:300])
    until(lambda: upkeep.poll() or stream.model)
    stream.push(SHIFT[300:])
    assert (stream.state, stream.rows) == ("training", len(SHIFT))
    (tmp_path / "gate").touch()
    until(lambda: upkeep.poll() or stream.model.version == 2)


def test_an_operators_rollback_is_followed_and_stands(keep):
    upkeep, stream = keep(Level())
    stream.push(SHIFT[:400])
    assert stream.state == "watching"
    Registry().rollback("stream.load")
    upkeep.poll()
    stream.push(SHIFT[400:])
    assert steps(upkeep)[-1] == "adopted"
    assert stream.model.version == Registry().active("stream.load") == 1


def test_a_change_while_nobody_watched_is_found_at_the_start(keep):
    keep(Level())[1].push(SHIFT[:300])
    upkeep, stream = keep(Level())
    stream.push(SHIFT[300:])
    assert [event.step for event in upkeep.events] == ["adopted", "training", "judging", "promoted"]


def test_a_model_of_another_kind_is_replaced_by_a_first_one(keep):
    keep(Level())[1].push(SHIFT[:210])
    upkeep, stream = keep("linear")
    stream.push(SHIFT[:210])
    assert "is a level" in upkeep.events[0].reason
    assert Registry().get("stream.load").card.kind == "forecaster"


def test_a_forecaster_learns_a_new_rhythm(keep):
    upkeep, stream = keep("linear")
    stream.push(levels((20, 300), (20, 300)) + np.r_[np.zeros(300), 8 * np.sin(np.arange(300.0))])
    assert "promoted" in steps(upkeep)
    assert stream.model.card.scores["shadow_error"] < 2


def test_the_lstm_learns_a_new_level_and_still_knows_the_old(keep):
    if not find_spec("torch"):
        missing("PyTorch is not installed")
    upkeep, stream = keep("lstm")
    stream.push(levels((1000, 300), (30, 200)))
    assert steps(upkeep) == ["alarm", "training", "judging", "promoted", "kept"]
    first, second = (upkeep.predictor.load(Registry().get("stream.load", v)) for v in (1, 2))
    windows = np.array([[1000.0] * 10, [30.0] * 10])
    assert first(windows) == pytest.approx([1000, 1000], rel=0.05)
    assert second(windows) == pytest.approx([1000, 30], rel=0.1)


def test_the_lstms_graph_is_the_network():
    if not find_spec("torch"):
        missing("PyTorch is not installed")
    import torch

    from ranloom.models.graph import Graph
    from ranloom.training.predictor import Network, graph_of

    torch.manual_seed(0)
    network, windows = Network(), 3 * torch.randn(5, 10)
    with torch.no_grad():
        for weights in network.parameters():
            weights *= 3
        assert Graph(graph_of(network))(windows)[0] == pytest.approx(network(windows), abs=1e-4)


def test_earlier_normals_are_replayed_unless_the_new_one_has_their_level():
    class Noting(Level):
        def train(self, lesson):
            self.lesson = lesson
            return super().train(lesson)

    noting, model = Noting(), None
    for seed, level in enumerate((10, 30, 50, 10)):
        draft = teach(noting, levels((level, 1000), seed=seed), model, 0)
        model = Candidate.of("", draft)
    lesson = noting.lesson
    assert len(lesson.targets) - lesson.new == 500
    shares = [lesson.weights[np.abs(lesson.targets - n) < 10].sum() for n in (10, 30, 50)]
    assert shares == pytest.approx([0.6, 0.2, 0.2])


def test_the_stand_in_follows_a_jump_but_is_not_fooled_by_a_second_spike():
    stand_in, served = StandIn(), []
    for sample in [*[1.0, 1.1] * 50, 50, *[1.0, 1.1] * 200, 50, *[1.0, 1.1] * 200, *[50.0] * 5]:
        stand_in.add(sample, 1.05)
        served.append(stand_in.value if stand_in.serves(1.05) else 1.05)
    assert (served[100], served[501], served[-4]) == (50, 1.05, 50)


def test_without_pytorch_a_forecaster_predicts_and_says_so(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    upkeep = Upkeep()
    assert upkeep.predictor.name == "linear"
    assert "[train]" in upkeep.notes[0]
    with pytest.raises(InputError, match=r"lstm needs the extra \[train\]"):
        Upkeep(Plan("lstm"))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Upkeep(Plan("lstn")), "Did you mean 'lstm'"),
        (lambda: Upkeep(Plan(Level)), "an object with window, train and load"),
        (lambda: Plan(detector="vea"), "unknown detector"),
        (lambda: Plan(reference=5), "reference must be from 64"),
        (lambda: Upkeep().stream("../up"), "cannot name a stream"),
        (lambda: Upkeep().stream("a").push([1, np.nan]), "sample 1 is nan"),
        (lambda: Upkeep().stream("a").push([[1, 2]]), r"one list, not \[1, 2\]"),
        (lambda: Upkeep().stream("a").push(["x"]), "must be numbers"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_the_example_keeps_a_class_from_a_script():
    command = [sys.executable, ROOT / "examples/own_model.py"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(printed.rpartition("stream.load@2 expects ")[2]) == pytest.approx(30, abs=1)


def test_equal_versions_are_seldom_told_apart_and_a_few_large_gains_count():
    random = np.random.default_rng(0)
    assert sum(Contest.of(*random.exponential(1, (2, 24))).sure for _ in range(400)) < 35
    assert Contest.of(np.ones(24), np.r_[300, 200, 100, np.full(12, 20), np.ones(9)]).sure
    assert not Contest.of(np.zeros(24), np.zeros(24)).sure
