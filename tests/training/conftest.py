import pytest

from tests.conftest import missing


@pytest.fixture(scope="session")
def sb3():
    """Stable-Baselines3, with PyTorch on one thread."""
    try:
        import stable_baselines3
        import torch
    except ImportError:
        missing("Stable-Baselines3 is not installed: pip install 'ranloom[train]'")
    torch.set_num_threads(1)
    return stable_baselines3
