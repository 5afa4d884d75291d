import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

from ranloom import open_run
from tests.conftest import ROOT, missing

KPIS = {
    *("throughput_mbps", "edge_throughput_mbps", "delay_ms", "delay_p99_ms", "packet_loss_percent"),
    *("power_w", "energy_efficiency_mbit_per_j", "sla_met_percent"),
}
COMMAND = [sys.executable, "-m", "ranloom"]


def limited(**amounts):
    """Return the words that put limits on a command, such as `fsize` or `data`."""
    prlimit = shutil.which("prlimit") or missing("prlimit is not on PATH")
    return [prlimit, *(f"--{name}={amount}" for name, amount in amounts.items())]


def ranloom(*arguments, code=0, cwd=None, under=()):
    words = [*under, *COMMAND, *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, text=True, cwd=cwd)
    assert done.returncode == code, done.stderr
    assert "Traceback" not in done.stderr
    return done


def test_run_prints_a_table_against_no_apps_and_where_the_report_is():
    done = ranloom("run", "hetnet", "--seconds", 1)
    assert re.search(r"slicing, steering, sleep +no apps +change", done.stdout)
    assert "100%" in done.stderr
    assert open_run(re.search(r"Report: (.*)/report.html", done.stdout)[1]).summary["complete"]


def test_json_stays_clean_when_an_app_prints_and_fails(tmp_path):
    (tmp_path / "noisy.py").write_text(
        "from ranloom import App\nprint('loading')\nclass Noisy(App):\n"
        "    def step(self, report):\n"
        "        print('hello')\n        raise ValueError('[bold]no')\n"
    )
    done = ranloom(
        "run", "urban-macro", "--seconds", 0.3, "--apps", f"{tmp_path}/noisy.py:Noisy", "--json"
    )
    result = json.loads(done.stdout)
    assert (result["slots"], result["cells"], result["ues"]) == (300, 21, 210)
    assert set(result["kpi"]) == set(result["slices"]["embb"]) == KPIS
    assert result["kpi"]["delay_ms"] is None
    assert "Noisy was set aside: ValueError: [bold]no (line 6 of noisy.py)" in done.stderr


def test_the_example_app_runs_as_its_docstring_says():
    command = re.search(r"ranloom (compare .*)", (ROOT / "examples/guard_urllc.py").read_text())[1]
    done = ranloom(*shlex.split(command), "--seconds", 5, "--json", cwd=ROOT)
    result = json.loads(done.stdout)
    assert set(result["kpi"]) == KPIS
    assert result["slices"]["urllc"]["sla_met_percent"]["ci95"][0] > 0


def test_a_printed_scenario_can_be_edited_and_run(tmp_path):
    text = ranloom("scenario", "testbed").stdout
    assert text.startswith("#")
    (tmp_path / "mine.yaml").write_text(text.replace("count: 4", "count: 7"))
    assert (
        json.loads(ranloom("run", tmp_path / "mine.yaml", "--seconds", 0.2, "--json").stdout)["ues"]
        == 9
    )


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("run hetnet --set radio.csi_periode_ms=3", "Did you mean 'csi_period_ms'"),
        ("run hetnet --apps stering", "Did you mean 'steering'"),
        ("run hetnet --seconds -1", "duration_s"),
        ("run hetnet --traffic nowhere", "nowhere"),
        ("run testbed --out /dev/null/run", "/dev/null"),
        ("inspect nowhere.csv", "nowhere.csv"),
        ("benchmark --apps sleep", "need a TASK"),
        ("serve none --port 0 --speed 5", "--speed goes with"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(arguments, expected):
    done = ranloom(*arguments.split(), "--json", code=2)
    assert expected in done.stderr
    assert done.stdout == ""


def test_the_log_commands_print_for_people_and_for_programs(shared, tmp_path):
    log = shared / "data/tractor/kpm/trial2_multi10"
    assert "throughput_mbps" in ranloom("inspect", log).stdout
    assert "in shadow" in ranloom("replay", log).stdout
    assert json.loads(ranloom("replay", log, "--json").stdout)["counts"]["slicing"]["shadow"] > 0
    assert "throughput_mbps" in ranloom("fit", log, "--out", tmp_path / "fitted.yaml").stdout
    assert (
        "Map:"
        in ranloom(
            "coverage", tmp_path / "fitted.yaml", "--ues", 50, "--out", tmp_path / "c.csv"
        ).stdout
    )


def test_real_packet_lists_drive_a_run(shared):
    packets = shared / "data/tractor/packets"
    result = json.loads(
        ranloom("run", "colosseum", "--traffic", packets, "--seconds", 10, "--json").stdout
    )
    # The scenario's own URLLC traffic is a quarter of a megabit a second.
    assert result["slices"]["urllc"]["throughput_mbps"] > 1


@pytest.mark.parametrize(
    ("how", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
def test_an_interrupted_run_leaves_what_it_had_written_readable(how, code, tmp_path):
    process = subprocess.Popen([*COMMAND, "run", "hetnet", "--seconds", "3000", "--out", tmp_path])
    try:
        while not (tmp_path / "run.json").exists():
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(how)
        assert process.wait(60) == code
    finally:
        process.kill()
    stored = open_run(tmp_path)
    assert not stored.summary["complete"]
    assert stored.table("kpi")["time_s"].max() >= stored.summary["seconds"] > 0
    assert (tmp_path / "report.html").exists() == (how != signal.SIGKILL)


def test_the_control_loop_never_imports_torch():
    program = "import ranloom, sys; ranloom.run('testbed'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_very_small_and_very_large_figures_keep_their_digits(tmp_path):
    (tmp_path / "log.csv").write_text("small,large\n" + "0.000123,4.5e90\n" * 3)
    printed = ranloom("inspect", tmp_path / "log.csv").stdout.split()
    assert {"0.000123", "4.5e+90"} <= set(printed)


def test_a_topology_is_printed_as_json_too():
    assert json.loads(ranloom("placement", "--print-topology", "--json").stdout)["version"] == 1
