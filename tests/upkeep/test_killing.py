import json
import subprocess
import sys
from itertools import groupby

from tests.conftest import ROOT


def test_a_kill_at_any_line_of_a_retraining_leaves_a_registry_and_a_model_that_work(tmp_path):
    command = [sys.executable, "-m", "tests.upkeep.killing", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    *killed, unharmed = map(json.loads, done.stdout.splitlines())
    assert len(killed) > 150
    rolled_back = [[1, 2], 1, ["promote", "promote", "rollback"], 10]
    assert unharmed == [0, *rolled_back]
    # Versions, the active one, the history, and what the active one predicts.
    assert [state for state, _ in groupby(kill[1:] for kill in killed)] == [
        [[1], 1, ["promote"], 10],
        [[1, 2], 1, ["promote"], 10],
        [[1, 2], 2, ["promote", "promote"], 30],
        rolled_back,
    ]
