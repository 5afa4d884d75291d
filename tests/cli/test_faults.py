"""A full disk, a read-only folder, damaged files, signals, and two commands on one workspace."""

import errno
import os
import shlex
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

from ranloom import InputError, Registry, open_run, run
from ranloom.cli.main import app
from ranloom.network.files import check_free, replacing, replacing_all
from ranloom.store.intents import IntentStore
from ranloom.store.runs import REPLACED
from tests.cli.test_commands import COMMAND, limited, ranloom
from tests.test_package import OBEYING

FORECAST = "forecast load.csv --column load --model linear"
APPLY = (
    "intent --goal metric=delay,to=500 --scenario testbed --apply --apps slicing "
    "--hours 1 --seconds 0.1 --workers 1"
)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pl.DataFrame({"load": [n % 7 for n in range(200)]}).write_csv("load.csv")


def invoke(command, code=0):
    """Run a command in this process, and return all that it printed."""
    done = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done.stdout + done.stderr


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def running(command, until):
    """Yield a command's process, once a path that it writes exists."""
    # A shell's background job ignores Ctrl-C, and so would its children.
    heeding = ["env", "--default-signal=INT"]
    with subprocess.Popen(
        [*heeding, *COMMAND, *command.split()], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            while not until.exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("command", "most_bytes", "named"),
    [
        ("run testbed --seconds 0.3 --out run --overwrite", 5000, "parquet"),
        ("run testbed --seconds 0.3 --out run --overwrite", 100_000, "report.html"),
        (f"{FORECAST} --out next.csv --overwrite", 100_000, "next.plot.html"),
        (f"{FORECAST} --save mine", 100, "mine"),
        (APPLY, 100, "intents.sqlite"),
    ],
)
def test_on_a_full_disk_what_was_stored_stays_whole(command, most_bytes, named, tmp_path):
    invoke(command)
    before = contents(tmp_path)
    other = f"{command} {'--horizon 2' if 'forecast' in command else '--seed 5'}"
    done = ranloom(*other.split(), code=2, under=limited(fsize=most_bytes))
    assert named in done.stderr
    assert "ulimit" in done.stderr or "free space" in done.stderr
    assert contents(tmp_path) == before
    invoke(other)
    assert contents(tmp_path) != before


def test_output_that_does_not_fit_is_an_error(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, "scenario", "testbed"], stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert done.stderr.decode().startswith("error: No space left on device.")
    assert b"Exception" not in done.stderr


def test_a_read_only_workspace_is_refused_before_the_work_and_can_still_be_read(workspace):
    invoke(f"{FORECAST} --save mine")
    for folder in (workspace, workspace / "models"):
        folder.chmod(0o555)
    for command in ("run testbed --seconds 1000000", f"{FORECAST} --save mine"):
        assert "RANLOOM_WORKSPACE" in ranloom(*command.split(), code=2, under=OBEYING).stderr
    assert "mine" in ranloom("models", "list", under=OBEYING).stdout


@pytest.mark.parametrize(
    ("damaged", "command"),
    [
        ("models/mine/1/forecaster.json", "forecast load.csv --model mine"),
        ("models/mine/1/card.json", "models show mine"),
        ("models/history.sqlite", "models list"),
        ("runs/lab/kpi.parquet", "ask 'when was delay worst?'"),
    ],
)
def test_a_file_that_was_cut_short_is_named_with_a_way_out(damaged, command, workspace):
    invoke(f"{FORECAST} --save mine")
    run("testbed", "none", seconds=0.3, out=workspace / "runs/lab")
    path = workspace / damaged
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    said = invoke(command, code=2)
    assert path.name in said
    assert "Restore it" in said
    path.write_bytes(whole)
    invoke(command)


def test_a_damaged_history_leaves_named_versions_and_other_stores_in_use(workspace):
    invoke(f"{FORECAST} --save mine")
    (workspace / "models/history.sqlite").write_text("not a database" * 100)
    assert Registry().get("mine@1").version == 1
    assert IntentStore().all() == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_sweep_says_that_it_resumes(how, tmp_path):
    command = "sweep testbed --seconds 1 --seeds 1-5000 --workers 1 --out grid"
    with running(command, tmp_path / "grid/sweep.sqlite") as process:
        process.send_signal(how)
        assert process.stderr.read() == "Interrupted. The same command resumes the sweep.\n"
        assert process.wait() == 130


def test_a_run_under_way_keeps_its_folder_and_a_kill_keeps_the_run_that_it_was_replacing(tmp_path):
    out = tmp_path / "run"
    run("testbed", "none", seconds=0.2, out=out)
    with running("run testbed --seconds 1e6 --out run --overwrite", out / REPLACED / "ue.parquet"):
        with pytest.raises(InputError, match="another run is writing"):
            run("testbed", "none", seconds=0.1, out=out, overwrite=True)
        assert run("testbed", "none", seconds=0.1).complete
    assert open_run(out / REPLACED).table("kpi")["time_s"].max() == 0.2
    run("testbed", "none", seconds=0.3, out=out, overwrite=True)
    assert open_run(out).table("kpi")["time_s"].max() == pytest.approx(0.3)
    assert not (out / REPLACED).exists()


def test_running_out_of_memory_is_explained(monkeypatch):
    monkeypatch.setattr("ranloom.inspect", lambda *_: bytes(2**60), raising=False)
    assert "out of memory" in invoke("inspect load.csv", code=2)


def test_files_that_belong_together_change_together(tmp_path):
    paths = [tmp_path / "a", tmp_path / "b"]
    paths[0].write_text("old")
    with pytest.raises(OSError, match="No space") as caught, replacing_all(paths) as drafts:  # noqa: PT012
        drafts[0].write_text("new")
        with replacing(drafts[1]):
            pl.DataFrame({"n": [1]}).write_parquet("/dev/full")
    assert (caught.value.errno, caught.value.filename) == (errno.ENOSPC, str(paths[1]))
    assert paths[0].read_text() == "old"
    assert {path.name for path in tmp_path.iterdir()} == {"a", "load.csv"}


def test_only_a_file_is_ever_overwritten(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(InputError, match="Name a file"):
            check_free(path, overwrite=True)
