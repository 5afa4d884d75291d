import json
import shutil
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

import ranloom
from ranloom import InputError, Registry
from ranloom.apps.loading import BUILT_IN, load_apps
from ranloom.experiments.sweeping import _state
from ranloom.store.sweeps import SweepStore
from tests.cli.test_commands import ranloom as command
from tests.conftest import ROOT
from tests.upkeep.levels import until
from tests.upkeep.shares import Capped, share

GRID = {"traffic.load": [0.5, 1.5]}


def sweep(vary=GRID, apps=("none", "slicing"), seeds="1-3", **options):
    return ranloom.sweep("testbed", vary, apps, seeds, seconds=0.3, **options)


def test_each_point_is_what_a_comparison_finds_and_both_tables_are_written():
    found = sweep()
    assert [(p["values"]["traffic.load"], p["apps"]) for p in found.points] == [
        *((0.5, "none"), (0.5, "slicing"), (1.5, "none"), (1.5, "slicing"))
    ]
    heavy = ranloom.compare(
        "testbed", "slicing", "none", "1-3", seconds=0.3, changes={"traffic.load": 1.5}
    )
    means = [point["kpi"]["delay_ms"]["mean"] for point in found.points[2:]]
    assert means == pytest.approx([heavy.kpi["delay_ms"][side] for side in ("against", "mean")])
    assert pl.read_csv(found.out / "runs.csv").height == 12
    assert "urllc.delay_ms" in pl.read_csv(found.out / "summary.csv")["figure"]


def test_a_killed_sweep_goes_on_where_it_was_and_ends_the_same(tmp_path):
    words = (
        "sweep",
        "testbed",
        "--vary",
        "traffic.load=0.5,1.5",
        "--seeds",
        "1-20",
        "--seconds",
        "4",
    )
    with subprocess.Popen([sys.executable, "-m", "ranloom", *words, "--out", tmp_path]) as process:
        until(lambda: SweepStore(tmp_path).runs())
        process.kill()
    resumed = json.loads(command(*words, "--out", tmp_path, "--json").stdout)
    assert 0 < resumed["resumed"] <= resumed["runs"] == 40
    assert resumed["points"] == ranloom.sweep("testbed", GRID, seeds="1-20", seconds=4).points


def test_a_stored_run_is_used_again_only_while_its_models_are_the_same(tmp_path):
    for percent in (20, 60):
        Registry().add("capped", share(percent))
    assert [sweep(apps=[Capped()], out=tmp_path).resumed for _ in range(2)] == [0, 6]
    Registry().promote("capped@2")
    with pytest.raises(InputError, match=r"runs\.csv exists"):
        sweep(apps=[Capped()], out=tmp_path)
    assert sweep(apps=[Capped()], out=tmp_path, overwrite=True).resumed == 0


@pytest.mark.parametrize("name", sorted(BUILT_IN))
def test_every_built_in_app_is_known_again(name):

    assert " at 0x" not in _state(load_apps(name))


@pytest.mark.parametrize(
    ("vary", "said"),
    [
        (["traffic.load"], "as in traffic.load=0.5,1,1.5"),
        (["traffic.lod=1,2"], "load"),
        (["seed=1,2"], "--seeds"),
        (["apps=[slicing],[]"], "give --apps for each set"),
        ({"traffic.load": 1.5}, "needs a list of values"),
        ({"traffic.load": range(101), "duration_s": range(100)}, "the limit is"),
    ],
)
def test_a_bad_grid_is_refused_before_any_run(vary, said, workspace):
    with pytest.raises(InputError, match=said):
        sweep(vary)
    assert not workspace.exists()


def test_a_grid_may_be_one_text_or_hold_numpys_numbers():
    grids = "traffic.load=1.0,2.0", {"traffic.load": np.linspace(1, 2, 2)}
    one, other = (ranloom.sweep("testbed", grid, "none", [1], seconds=0.2) for grid in grids)
    assert one.runs["traffic.load"].to_list() == [1, 2]
    assert other.resumed == 2


def test_a_sweep_of_format_1_opens(tmp_path):
    shutil.copy(ROOT / "tests/stored/version_1/sweep.sqlite", tmp_path)
    assert SweepStore(tmp_path).runs()["point", 7]["figures"] == {"power_w": 60.0}
