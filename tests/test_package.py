"""Installs ranloom as users do: with no extra, read-only, and far from the checkout."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.conftest import ROOT
from tests.server.test_rest import Client
from tests.upkeep.levels import until

# Root may write anywhere, unless it gives that right up.
OBEYING = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the files that a package is built from, as they are now."""
    folder = tmp_path / "source"
    # Other tests write Python's and numba's caches meanwhile, by way of files that then vanish.
    left_out = shutil.ignore_patterns("*.egg-info", "*.pyc.*", "*.tmp.*")
    shutil.copytree(ROOT / "src", folder / "src", ignore=left_out)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    who = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for words in (["init"], ["add", "."], [*who, "commit", "-m", "All"]):
        run("git", *words, cwd=folder)
    return folder


def check_installed(environment, folder):
    folder.mkdir()
    clean = {name: value for name, value in os.environ.items() if not name.startswith("RANLOOM_")}
    caches = {"XDG_CACHE_HOME": str(folder / "cache"), "PYTHONPYCACHEPREFIX": str(folder / "pyc")}
    options = {"cwd": folder, "env": clean | caches | {"PYTHONDONTWRITEBYTECODE": ""}}
    ranloom = *OBEYING, environment / "bin/ranloom"
    run("chmod", "-R", "a-w", environment)
    try:
        printed = run(*ranloom, "run", "hetnet", "--seconds", "2", "--json", **options)
        assert json.loads(printed)["cells"] == 9
        assert list(folder.glob(".ranloom/runs/*/report.html"))
        checks = json.loads(run(*ranloom, "doctor", "--json", **options))["checks"]
        assert {check["name"]: check["state"] for check in checks}["[train]"] == "absent"
        serve = [*ranloom, "serve", "--port", "0", "--json"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, **options) as process:
            try:
                with Client(json.loads(process.stdout.readline())["url"]) as client:
                    until(lambda: client.get("/api/network/latest").is_success)
                    assert "Cells and UEs" in client.get("/").text
                    assert client.read("/healthz")["network"]["apps"]["steering"] == 0
                    asked = {"text": "cut power by 20%", "parse_only": True}
                    assert client.post("/api/intents", json=asked).json()["kind"] == "intent"
            finally:
                process.terminate()
    finally:
        run("chmod", "-R", "u+w", environment)


def installed_files(environment):
    (package,) = environment.glob("lib/*/site-packages/ranloom")
    files = [environment / "bin/ranloom", *(path for path in package.rglob("*") if path.is_file())]
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in files}


def test_a_wheel_runs_and_serves_and_git_installs_the_same(source, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    packaged = {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("ranloom/")}
    assert packaged == set(run("git", "ls-files", "ranloom", cwd=source / "src").splitlines())

    venv.create(environment := tmp_path / "environment")
    pip = sys.executable, "-m", "pip", "--python", environment / "bin/python"
    install = *pip, "install", "--no-compile", "-c", ROOT / "constraints.txt"
    run(*install, wheel)
    check_installed(environment, tmp_path / "from-wheel")
    from_wheel = installed_files(environment)
    # The pip of Python 3.11 wants a host in such an address.
    run(*install, "--force-reinstall", "--no-deps", f"ranloom @ git+file://localhost{source}")
    assert installed_files(environment) == from_wheel
