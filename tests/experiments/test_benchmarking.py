import json

import pytest

import ranloom
from ranloom.apps.loading import BUILT_IN, load_apps
from ranloom.experiments.batches import copies_of
from ranloom.experiments.benchmarking import at_load, measure
from ranloom.experiments.tasks import LOADS, TEST_SEEDS
from tests.cli.test_commands import ranloom as command

TASKS = pytest.mark.parametrize("task", ranloom.benchmark_tasks().values(), ids=lambda t: t.name)


@TASKS
def test_the_references_cover_every_variant_with_three_trainings_of_each_learner(task):
    scores, curves = task.read("scores"), task.read("curves")
    runs = dict(scores.group_by("method").len().iter_rows())
    for name in (name for name in BUILT_IN if name.startswith(f"{task.app}.")):
        learns = isinstance(load_apps(name)[0], ranloom.TrainedApp)
        assert runs[name] == (3 if learns else 1) * len(LOADS) * len(TEST_SEEDS)
        assert (name in curves["method"]) == learns


@TASKS
def test_the_shipped_default_scores_as_its_stored_reference(task):
    (app,) = load_apps(task.app)
    name = app.model_name if isinstance(app, ranloom.TrainedApp) else f"{task.app}.rule"
    plays = {name: [(at_load(task, 1.0), copies_of([app]))]}
    now = measure(task, plays, TEST_SEEDS[:2])
    keys = ["method", "training", "load", "seed"]
    stored = task.read("scores").join(now.select(keys), keys)
    # Processors round differently, and a closed loop makes much of that.
    score = task.measures[0]
    assert now[score].mean() == pytest.approx(stored[score].mean(), rel=0.25, abs=0.5)


@TASKS
def test_every_unseen_setting_is_a_valid_scenario_that_differs_from_the_tasks(task):
    assert len({at_load(setting).to_yaml() for setting in (task, *task.unseen.values())}) == 4


def test_a_users_app_is_scored_beside_the_references(tmp_path):
    (tmp_path / "idle.py").write_text(
        "import ranloom\nclass Idle(ranloom.App):\n    def step(self, report): pass\n"
    )
    arguments = "benchmark", "slicing", "--apps", f"{tmp_path / 'idle.py'}:Idle", "--seeds", "0-1"
    rows = json.loads(command(*arguments, "--json").stdout)["standings"]
    assert {row["method"] for row in rows} == {"none", "slicing.rule", "Idle"}
    idle = [row["measures"]["throughput_mbps"] for row in rows if row["method"] == "Idle"]
    assert [pair["change_percent"] for pair in idle] == pytest.approx([0] * 3, abs=1e-9)


def test_tasks_are_listed_and_their_references_shown():
    assert "sleep-v1" in command("benchmark").stdout
    assert "sleep.dqn" in command("benchmark", "sleep").stdout
    assert "Did you mean 'sleep-v1'" in command("benchmark", "slep", code=2).stderr
