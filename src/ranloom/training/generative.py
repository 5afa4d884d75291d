"""The VAE and the GAN of "Generative-AI for AI/ML Model Adaptive Retraining" (its Table 2).

Both learn windows of samples scaled to [0, 1]. The paper gives no widths or training lengths.
"""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from ranloom.training.supervised import Schedule, fit

Floats = NDArray[np.float64]

LATENT, WIDTH, NOISE, BATCH = 32, 32, 4, 64
LEARNING_RATE = 1e-3
VAE_EPOCHS, VAE_BATCHES, GAN_STEPS = 4, 125, 400
# The decoder's own noise, as a share of the samples' standard deviation. It weighs the squared
# error against the KL term: at the plain sum of the two, the decoder returns only the mean.
DECODER_NOISE = 0.25


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Fix torch's draws, and leave the caller's as they were."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        yield


def _three_layers(inputs: int, outputs: int, width: int = WIDTH) -> nn.Sequential:
    return nn.Sequential(
        *(nn.Linear(inputs, width), nn.LeakyReLU(0.2)),
        *(nn.Linear(width, width), nn.LeakyReLU(0.2)),
        nn.Linear(width, outputs),
    )


class _Generative(nn.Module):
    """Starts its sigmoid output at the samples' mean, and standardises what it reads."""

    def __init__(self, windows: torch.Tensor) -> None:
        super().__init__()
        self.window = windows.shape[1]
        self.mean = float(windows.mean().clamp(0.01, 0.99))
        self.deviation = max(float(windows.std()), 0.01)

    def _read(self, samples: torch.Tensor) -> torch.Tensor:
        return (samples - self.mean) / self.deviation

    def _write(self, outputs: torch.Tensor) -> torch.Tensor:
        return torch.sigmoid(outputs + float(np.log(self.mean / (1 - self.mean))))

    @abstractmethod
    def draw(self, count: int) -> torch.Tensor:
        """Return this many windows from the generator."""

    def generate(self, count: int, seed: int) -> Floats:
        """Return new windows, as [count, window]."""
        with _seeded(seed), torch.no_grad():
            return np.asarray(self.draw(count), np.float64)


class Vae(_Generative):
    """An MLP encoder and decoder, with 32 latent dimensions."""

    def __init__(self, windows: torch.Tensor) -> None:
        super().__init__(windows)
        self.encoder = _three_layers(self.window, 2 * LATENT, 2 * WIDTH)
        self.decoder = _three_layers(LATENT, self.window, 2 * WIDTH)

    def loss(self, windows: torch.Tensor) -> torch.Tensor:
        """Return the negative of the paper's equation 1."""
        mean, log_variance = self.encoder(self._read(windows)).chunk(2, dim=1)
        latent = mean + torch.randn_like(mean) * (log_variance / 2).exp()
        errors = (self._write(self.decoder(latent)) - windows) / (DECODER_NOISE * self.deviation)
        divergence = mean**2 + log_variance.exp() - 1 - log_variance
        return torch.mean(errors.square().sum(dim=1) + divergence.sum(dim=1)) / 2

    def draw(self, count: int) -> torch.Tensor:
        return self._write(self.decoder(torch.randn(count, LATENT)))


class Gan(_Generative):
    """An LSTM and three layers make a window. Three more score each sample, as in Algorithm 2."""

    def __init__(self, windows: torch.Tensor) -> None:
        super().__init__(windows)
        self.memory = nn.LSTM(NOISE, WIDTH // 2, batch_first=True)
        self.generator = _three_layers(WIDTH // 2, 1)
        self.discriminator = _three_layers(1, 1)

    def draw(self, count: int) -> torch.Tensor:
        states, _ = self.memory(torch.randn(count, self.window, NOISE))
        # An LSTM's first states are small, and would start the generator as a constant.
        return self._write(self.generator(30 * states)[..., 0])

    def logits(self, samples: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.discriminator(self._read(samples)[..., None])[..., 0]
        return logits

    def scores(self, samples: Floats) -> Floats:
        """Return how real each sample looks, from 0 to 1."""
        with torch.no_grad():
            logits = self.logits(torch.tensor(samples.clip(-1e6, 1e6), dtype=torch.float32))
            return np.asarray(torch.sigmoid(logits), np.float64)


def train_vae(windows: Floats, seed: int) -> Vae:
    """Return a VAE that has learnt [windows, samples]."""
    with _seeded(seed):
        real = torch.tensor(windows, dtype=torch.float32)
        vae = Vae(real)
        drawn = real[torch.randint(len(real), (VAE_BATCHES * BATCH,))]
        fit(vae, vae.loss, [drawn], schedule=Schedule(VAE_EPOCHS, BATCH, LEARNING_RATE, seed=seed))
    return vae


def train_gan(windows: Floats, seed: int) -> Gan:
    """Return a GAN that has learnt [windows, samples], by the game of the paper's equation 2."""
    with _seeded(seed):
        real = torch.tensor(windows, dtype=torch.float32)
        gan = Gan(real)
        makers = [*gan.memory.parameters(), *gan.generator.parameters()]
        maker, judge = (
            torch.optim.Adam(parameters, LEARNING_RATE, betas=(0.5, 0.999), fused=True)
            for parameters in (makers, list(gan.discriminator.parameters()))
        )
        batch = max(BATCH * 4 // gan.window, 4)
        is_real = torch.cat([torch.ones(batch, gan.window), torch.zeros(batch, gan.window)])
        for step in range(GAN_STEPS):
            # The maker slows to a stop, or the two would circle each other to the end.
            maker.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / GAN_STEPS) ** 2
            made = gan.draw(batch)
            both = torch.cat([real[torch.randint(len(real), (batch,))], made.detach()])
            _descend(judge, cross_entropy(gan.logits(both), is_real))
            _descend(maker, cross_entropy(gan.logits(made), is_real[:batch]))
    return gan


def _descend(optimiser: torch.optim.Optimizer, loss: torch.Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    optimiser.step()
