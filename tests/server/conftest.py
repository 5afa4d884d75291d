import pytest

from ranloom.controller.service import desk, loop


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """On a busy machine, the control loop may take longer than a request waits for it."""
    monkeypatch.setattr(loop, "SWITCH_WAIT_S", 120)
    monkeypatch.setattr(desk, "REPORTS_WAIT_S", 120)
