"""A user's own learner improves on the environment, and its gain holds in the live loop."""

import re
import runpy

from tests.conftest import ROOT


def test_the_training_example_learns_to_protect_the_urgent_slice(sb3, capsys):
    runpy.run_path(str(ROOT / "examples/train_slicing.py"))
    before, after = (100 - float(met) for met in re.findall(r"([\d.]+)%", capsys.readouterr().out))
    assert after < before / 2
