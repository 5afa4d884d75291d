import pytest

from ranloom.oran.e2 import node, ran, states, termination
from ranloom.oran.e2.nodes import connecting
from tests.oran.e2.peers import PATIENCE_S


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """On a busy machine, an answer may take longer than a real node is given."""
    for module in (node, ran, states):
        monkeypatch.setattr(module, "ANSWER_S", PATIENCE_S)
    for module in (termination, connecting):
        monkeypatch.setattr(module, "SETUP_S", PATIENCE_S)
    monkeypatch.setattr(node, "ASK_AGAIN_S", PATIENCE_S)
