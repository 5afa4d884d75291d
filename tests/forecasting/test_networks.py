import subprocess
import sys

import numpy as np
import pytest
import torch

from ranloom.forecasting.fitting import NETWORKS
from ranloom.forecasting.storing import draft_of
from ranloom.training.forecasters import fit_forecaster
from ranloom.training.networks import RevIN
from ranloom.training.networks.informer import prob_sparse_attention
from tests.forecasting.logs import daily, mse

LOAD = daily(460)


@pytest.fixture(autouse=True)
def one_thread():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def error(forecaster):
    return mse(forecaster.backtest(LOAD, 60).forecast[0], LOAD[-60:])


@pytest.mark.parametrize("model", [name for name in NETWORKS if name != "lstm"])
def test_a_network_learns_a_cycle(model):
    # The mean scores 51, and persistence 100.
    assert error(fit_forecaster(LOAD[:400], 6, model, epochs=5, device="cpu")) < 15


def test_a_network_goes_on_from_its_weights_and_runs_without_torch(tmp_path):
    first = fit_forecaster(LOAD[:400], 6, "lstm", epochs=6, device="cpu")
    second = fit_forecaster(LOAD[:400], 6, "lstm", start=first, epochs=6, device="cpu")
    assert error(second) < min(0.8 * error(first), 15)
    draft_of(second).save(tmp_path / "lstm")
    np.save(tmp_path / "load.npy", LOAD)
    script = (
        "import sys; sys.modules['torch'] = None; import numpy, ranloom\n"
        "print(ranloom.forecast(numpy.load('load.npy'), model='./lstm').frame['forecast'][-1])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert float(done.stdout) == pytest.approx(second.predict(LOAD).forecast[0, -1])


def test_revin_takes_each_window_alone_and_undoes_itself():
    windows, revin = torch.rand(4, 16, 3) * 100, RevIN(3)
    normed, statistics = revin(windows)
    assert torch.allclose(normed[:1], revin(windows[:1])[0], atol=1e-5)
    assert torch.allclose(revin.restore(normed[..., :2], statistics), windows[..., :2], atol=1e-3)


def test_sparse_attention_is_full_for_the_dominant_queries_and_the_mean_for_the_rest():
    torch.manual_seed(0)
    queries, keys, values = torch.randn(3, 1, 1, 32, 8)
    queries[0, 0, 5] *= 50
    queries[0, 0, 9] = 0
    full = torch.nn.functional.scaled_dot_product_attention(queries, keys, values)[0, 0]
    sparse = prob_sparse_attention(queries, keys, values)[0, 0]
    lazy = torch.isclose(sparse, values[0, 0].mean(dim=0)).all(dim=1)
    assert (lazy.sum(), lazy[9], lazy[5]) == (32 - 11, True, False)
    assert torch.allclose(sparse[~lazy], full[~lazy], atol=1e-5)
