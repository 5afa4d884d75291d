"""Least squares for a `Net`, or for several in a row, as in an autoencoder."""

from collections.abc import Sequence

import torch

from ranloom.apps.distributed.net import Net, Values, forward, layers_of
from ranloom.training.job import one_thread
from ranloom.training.supervised import Schedule, fit

BATCH_SIZE = 256
WEIGHT_DECAY = 0.1

# PyTorch imports seconds' worth of modules at its first optimiser. No host should be billed that.
torch.optim.AdamW([torch.zeros(1, requires_grad=True)])


def regress(
    nets: Sequence[Net],
    inputs: Values,
    targets: Values,
    epochs: int,
    batches: int,
    learning_rate: float,
    seed: int,
) -> list[Net]:
    """Return the nets, trained on from their weights. Only the first one's inputs are scaled."""
    vectors = torch.nn.ParameterList(torch.tensor(net.weights) for net in nets)

    def loss(rows: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        for net, vector in zip(nets, vectors, strict=True):
            rows = forward(rows, layers_of(vector, net.sizes))
        return torch.nn.functional.mse_loss(rows, wanted)

    schedule = Schedule(epochs, BATCH_SIZE, learning_rate, WEIGHT_DECAY, batches, epochs, seed)
    # On one thread, the caller's CPU time is all that the fit takes.
    with one_thread():
        fit(vectors, loss, (nets[0].standard(inputs), targets), None, schedule)
    pairs = zip(nets, vectors, strict=True)
    return [net.with_weights(vector.detach().numpy()) for net, vector in pairs]
