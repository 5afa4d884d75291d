"""Follows each tutorial as its reader would: saves its files, and types its commands."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from ranloom.network.files import locked
from tests.conftest import ROOT

# What each must leave behind, and print.
OUTCOMES = {
    "xapp": (".ranloom/models/learned/1", "urllc"),
    "logs": ("plan/steps.csv", "prb_use_percent"),
    "gnb": ("e2.yaml", '"status":"applied"'),
}


@pytest.mark.parametrize("name", sorted(p.stem for p in (ROOT / "docs/tutorials").glob("*.md")))
def test_a_tutorial_works_as_written(name, tmp_path, monkeypatch):
    page = (ROOT / f"docs/tutorials/{name}.md").read_text(encoding="utf-8")
    for text, file in re.findall(r"```\w+\n(# (\S+\.\w+)\n.*?)```", page, re.DOTALL):
        (tmp_path / file).write_text(text, encoding="utf-8")
    script = "\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    monkeypatch.delenv("RANLOOM_WORKSPACE")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # A tutorial's ports are fixed, so two runs of the tests on one machine take turns.
    turn = locked(Path(tempfile.gettempdir()) / f"ranloom-tutorial-{name}-{os.getuid()}.lock")
    with turn, (tmp_path / "output").open("w") as output:
        streams = {"stdout": output, "stderr": output}
        shell = subprocess.Popen(["bash", "-exc", script], cwd=tmp_path, process_group=0, **streams)
        try:
            shell.wait()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
    printed, (left, said) = (tmp_path / "output").read_text(), OUTCOMES[name]
    assert shell.returncode == 0, printed[-4000:]
    assert ((tmp_path / left).exists(), said in printed) == (True, True), printed[-4000:]
