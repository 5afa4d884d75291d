import json
import os
import signal
import socket
import sqlite3
import subprocess

import numpy as np
import pytest
import torch
from stable_baselines3 import PPO

import ranloom
from ranloom import InputError, ModelError, Registry
from ranloom.models.graph import Graph
from ranloom.training.export import to_onnx
from ranloom.training.job import Job
from ranloom.training.supervised import Schedule, fit
from tests.cli.test_commands import COMMAND
from tests.cli.test_commands import ranloom as command

# Each UE is shown a number, and is paid for answering with its sign.
APPS = """
import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from ranloom import LearnedApp

class Sign(LearnedApp):
    scenario, agent_per, period_s = "testbed", "ue", 0.002
    training = {"gamma": 0.0, "team": 0.0, "episode_s": 0.1, "twins": 2, "learning_rate": 0.003}
    observation_space, action_space = Box(-500, 500, (1,)), Discrete(2, start=5)

    def start(self):
        self.random = np.random.default_rng(0)

    def observe(self, report):
        self.shown = self.random.uniform(-500, 500, len(self.agents))
        return self.shown

    def act(self, actions, report):
        self.right = (actions.reshape(len(self.agents), -1)[:, 0] > 5.5) == (self.shown > 0)

    def reward(self, truth):
        return {"right": self.right / len(self.right)}

class Dial(Sign):
    action_space = Box(3, 8, (1,))

class Pair(Sign):
    action_space = MultiDiscrete([2, 3], start=[5, 0])

class Wider(Sign):
    name, observation_space = "Sign", Box(-500, 500, (1, 1))
"""


@pytest.fixture
def apps(tmp_path):
    (tmp_path / "apps.py").write_text(APPS)
    return tmp_path / "apps.py"


def logged(workspace, query):
    return sqlite3.connect(workspace / "mlflow" / "mlflow.db").execute(query).fetchall()


@pytest.mark.parametrize(("kind", "recipe"), [("Sign", "dqn"), ("Dial", "ppo"), ("Pair", "ppo")])
def test_a_users_app_learns_and_then_runs_on_its_model(apps, kind, recipe, workspace):
    (training,) = ranloom.train(f"{apps}:{kind}", steps=1200, recipe=recipe).trainings
    assert training.model.card["scores"]["reward"] > 0.9  # guessing scores 0.5
    result = ranloom.run("testbed", f"{apps}:{kind}", seconds=0.02)
    assert not result.set_aside
    assert ranloom.load_scenario(f"{result.out}/scenario.yaml").apps[0].endswith(f":{kind}@1")
    assert logged(workspace, "SELECT status FROM runs") == [("FINISHED",)]
    assert len(logged(workspace, f"SELECT * FROM metrics WHERE key = '{recipe}.reward'")) >= 40


def test_a_warm_start_keeps_what_was_learned_and_waits_to_be_promoted(apps):
    ranloom.train(f"{apps}:Sign", steps=1000)
    (again,) = ranloom.train(f"{apps}:Sign", steps=16, warm=True, seed=1).trainings
    assert (again.model.version, again.model.active, again.model.card["parent"]) == (2, False, 1)
    assert again.model.card["scores"]["reward"] > 0.9
    with pytest.raises(ModelError, match=r"sign@1 was built for other inputs: its observation"):
        ranloom.run("testbed", f"{apps}:Wider", seconds=0.02)


# The command, which stops itself at a checkpoint in the middle, and so cannot end first.
HALTING = """
import itertools, signal
from ranloom.training import job
keep, kept, job.CHECKPOINT_EVERY_S = job.Job.keep, itertools.count(1), 0

def halting(self, stage, *arguments, **options):
    keep(self, stage, *arguments, **options)
    if stage == "ppo" and next(kept) == 2:
        signal.raise_signal(signal.SIGSTOP)

job.Job.keep = halting
import ranloom.__main__
"""


def test_a_killed_training_resumes_in_the_same_mlflow_run(apps, workspace):
    arguments = ["train", f"{apps}:Sign", "--steps", "3000", "--json"]
    with subprocess.Popen([COMMAND[0], "-c", HALTING, *arguments]) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
            assert list(workspace.glob("training/*/ppo.safetensors"))
            with pytest.raises(InputError, match="already running"):
                ranloom.train(f"{apps}:Sign", steps=3000)
        finally:
            process.send_signal(signal.SIGKILL)
    assert Registry().versions("sign") == []
    (training,) = json.loads(command(*arguments).stdout)["trainings"]
    assert training["resumed"]
    assert training["model"]["card"]["scores"]["reward"] > 0.9
    assert logged(workspace, "SELECT status FROM runs") == [("FINISHED",)]
    assert not list(workspace.glob("training/*/"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"device": "cuda:99"}, "this machine has auto, cpu"),
        ({"options": {"gama": 0.5}}, "Did you mean 'gamma'"),
        ({"steps": 0}, "'steps'"),
        ({"recipe": "sac"}, "unknown recipe"),
    ],
)
def test_a_faulty_option_is_named(apps, options, message):
    with pytest.raises(InputError, match=message):
        ranloom.train(f"{apps}:Sign", **options)


def test_a_damaged_tracking_store_is_named(apps, workspace):
    (workspace / "mlflow").mkdir(parents=True)
    (workspace / "mlflow" / "mlflow.db").write_text("not a database" * 100)
    with pytest.raises(InputError, match=r"mlflow\.db.*move that file away"):
        ranloom.train(f"{apps}:Sign")


def test_a_tracking_server_that_is_down_is_named_without_its_password(apps):
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unserved.getsockname()[1]}"
        with pytest.raises(InputError, match=f"cannot log to MLflow at http://{address}") as error:
            ranloom.train(f"{apps}:Sign", tracking_uri=f"http://me:secret@{address}")
    assert "secret" not in str(error.value)


def test_a_resumed_fit_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr("ranloom.training.job.CHECKPOINT_EVERY_S", 0.0)
    inputs = np.random.default_rng(0).normal(size=(300, 3)).astype(np.float32)

    def train(job):
        torch.manual_seed(0)
        line = torch.nn.Linear(3, 1)
        examples, schedule = (inputs, inputs[:, :1]), Schedule(8, 16, learning_rate=0.05)
        losses = fit(
            line, lambda x, y: (line(x) - y).square().mean(), examples, None, schedule, job
        )
        return losses, line.weight.tolist()

    def interrupt(stage, done, total, metrics):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(Job(folder=tmp_path, listener=interrupt))
    heard = []
    resumed = train(Job(folder=tmp_path, listener=lambda stage, done, *_: heard.append(done)))
    assert (resumed, heard[0]) == (train(Job()), 4)
    assert resumed[0][-1] < 0.01 * resumed[0][0]


def test_an_export_holds_no_paths_and_one_that_differs_is_refused():
    rows = np.ones((4, 3), np.float32)
    graph = to_onnx(torch.nn.Linear(3, 2), {"rows": rows})
    assert (Graph(graph)(rows[:2])[0].shape, b".py" in graph) == ((2, 2), False)

    class Unfaithful(torch.nn.Module):
        def forward(self, x):
            return x + 1 if torch.onnx.is_in_onnx_export() else x * 1

    with pytest.raises(ModelError, match="differs from the trained model"):
        to_onnx(Unfaithful(), {"rows": rows})


class Actor(torch.nn.Module):
    def __init__(self, policy):
        super().__init__()
        self.policy = policy

    def forward(self, rows):
        return self.policy.action_net(self.policy.mlp_extractor.forward_actor(rows))


@pytest.mark.filterwarnings("ignore")
def test_a_policy_trained_on_a_gymnasium_env_imports_and_acts_alike(tmp_path):
    env = ranloom.AppEnv("ranloom/Slicing-v0")
    learner = PPO("MlpPolicy", env, seed=0, policy_kwargs={"ortho_init": False})
    learner.policy.action_net.weight.data *= 8  # so that its quotas change often
    example = (torch.zeros(1, *env.observation_space.shape),)
    torch.onnx.export(Actor(learner.policy).eval(), example, tmp_path / "ppo.onnx", verbose=False)
    model = ranloom.import_model(tmp_path / "ppo.onnx", "slicing.ppo", promote=True)
    (tmp_path / "ppo.onnx.data").unlink()  # the weights, which the import must have taken in
    original = ranloom.LearnedSlicing(
        lambda rows: learner.predict(rows.ravel(), None, None, True)[0]
    )
    quotas = [
        ranloom.open_run(ranloom.run("testbed", app, seconds=1).out).table("actions")["value"]
        for app in ("slicing.ppo", original)
    ]
    assert quotas[0].len() > 10
    assert (quotas[0] == quotas[1]).mean() > 0.9  # as text of four digits
    with pytest.raises(ModelError, match=f"{model.label} was built for other inputs: it takes 2"):
        ranloom.run("hetnet", "slicing.ppo", seconds=1)


def test_models_are_imported_promoted_rolled_back_and_exported_without_pytorch(apps, tmp_path):
    def models(*arguments, code=0):
        barred = "import sys; sys.modules.update(torch=None); import ranloom.__main__"
        words = [COMMAND[0], "-c", barred, "models", *map(str, arguments), "--json"]
        done = subprocess.run(words, capture_output=True, text=True)
        assert (done.returncode, "Traceback" in done.stderr) == (code, False), done.stderr
        return done.stderr if code else json.loads(done.stdout)

    for name, inputs in (("fits", 1), ("wide", 9)):
        graph = to_onnx(torch.nn.Linear(inputs, 2), {"seen": np.ones((1, inputs), np.float32)})
        (tmp_path / f"{name}.onnx").write_bytes(graph)
    app = "--app", f"{apps}:Sign"
    assert "built for other inputs" in models("import", tmp_path / "wide.onnx", *app, code=2)
    assert "not an ONNX model" in models("import", apps, *app, code=2)
    assert models("import", tmp_path / "fits.onnx", *app)["active"]
    models("export", "sign", tmp_path / "sign")
    assert not models("import", tmp_path / "sign")["active"]
    assert models("promote", f"{apps}:Sign@2")["active"]
    assert models("rollback", "sign")["version"] == 1
    assert [m["versions"] for m in models("list")["models"] if m["name"] == "sign"] == [[1, 2]]
