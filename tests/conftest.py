import os
import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")
# Else every unclear sentence would load a language model. Its own tests name it.
os.environ["RANLOOM_LANGUAGE_MODEL"] = "grammar"
os.environ.pop("RANLOOM_TOKEN", None)


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of a test's id: archives hold the time, and workers must agree on ids."""
    return argname if isinstance(val, bytes) else None


def missing(reason):
    """Skip the test, or fail it in CI, where everything must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def reserved_port():
    """Yield a loopback port that a server may listen on, but that no other test is given."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture(scope="session")
def shared():
    """The folder of real logs and reference vectors that lies beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the folder ../shared, with real logs and reference vectors, is absent")
    return folder


@pytest.fixture(scope="session")
def chromium():
    """The path of a real browser."""
    return shutil.which("chromium") or missing("chromium is not on PATH")


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """Keep every test's state out of the checkout."""
    folder = tmp_path / "workspace"
    monkeypatch.setenv("RANLOOM_WORKSPACE", str(folder))
    return folder
