import re
import subprocess
import sys
from importlib.util import find_spec

from tests.conftest import ROOT, missing


def test_the_training_example_beats_a_strict_even_split_under_congestion():
    if not find_spec("stable_baselines3"):
        missing("Stable-Baselines3 is not installed")
    command = [sys.executable, ROOT / "examples/train_slicing.py"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    change, margin = re.findall(r"even split, strict.* (\S+) ± (\S+)", printed)[-1]
    assert float(change) + float(margin) < 0
