import os
import subprocess
import sys

PROGRAM = """
from numba import types
from ranloom.twin.kernel.compiling import entry_point

def double(x):
    return 2 * x

print(entry_point(double, (types.int64,))(21))
"""


def test_only_the_first_use_compiles_and_it_says_so(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, tmp_path / "program.py"]
    env = os.environ | {"RANLOOM_CACHE": str(tmp_path / "cache")}
    first, second = (subprocess.run(command, env=env, capture_output=True, text=True) for _ in "12")
    assert first.stderr.startswith("Compiling the twin")
    assert str(tmp_path / "cache") in first.stderr
    assert (first.stdout, second.stdout, second.stderr) == ("42\n", "42\n", "")
