"""Streams that never change, for counting false alarms. Each takes a generator and a length."""

import numpy as np
from scipy.signal import lfilter

# Packets in 250 ms: 1 Mbit/s at a constant rate, and Poisson at 30 and 10 a second, of 125 bytes.
PACKETS = {"eMBB": 250, "mMTC": 7.5, "URLLC": 2.5}


def traffic(rng, n, name):
    """The paper's traffic, in Mbit/s."""
    packets = np.full(n, PACKETS[name]) if name == "eMBB" else rng.poisson(PACKETS[name], n)
    return packets * 125 * 8 / 0.25 / 1e6


def ar(rng, n, phi):
    return lfilter([np.sqrt(1 - phi**2)], [1, -phi], rng.normal(size=n + 500))[500:]


def bursts(rng, n, on, off, pareto=False):
    """1 while on and 0 while off, with those mean lengths."""
    shape = (n // 2, 2)
    lengths = rng.pareto(1.5, shape) / 2 if pareto else rng.exponential(1, shape)
    ends = np.ceil(lengths * [on, off]).ravel().cumsum()
    return 1.0 - np.searchsorted(ends, np.arange(n) + 3 * (on + off)) % 2


def on_off(rng, n, on, off, pareto=False):
    return bursts(rng, n, on, off, pareto) * rng.normal(10, 1, n)


def uneven_bursts(rng, n):
    on = bursts(rng, n, 30, 60)
    return on * rng.lognormal(0, 1, n)[np.cumsum(np.diff(on, prepend=0) > 0)]


def wave(rng, n, period):
    return np.sin(2 * np.pi * (np.arange(n) / period + rng.random()))


def load(rng, n, day):
    """A night's trough and two peaks, lower at weekends."""
    days = np.arange(n) / day + 7 * rng.random()
    hour = days % 1 * 24
    curve = 0.1 + np.exp(-(((hour - 11) / 3) ** 2)) + 1.5 * np.exp(-(((hour - 19) / 2) ** 2))
    return curve * np.where(days % 7 >= 5, 0.6, 1)


def holes(rng, values):
    return np.where(rng.random(len(values)) < 0.2, np.nan, values)


TARGETS = {
    "independent": lambda r, n: r.normal(size=n),
    "AR(1) 0.8": lambda r, n: ar(r, n, 0.8),
    "Poisson": lambda r, n: r.poisson(2.5, n).astype(float),
    "on/off": lambda r, n: on_off(r, n, 20, 20),
    "daily cycle": lambda r, n: 3 * wave(r, n, 288) + r.normal(size=n),
}
OTHERS = {
    "Cauchy": lambda r, n: r.standard_cauchy(n),
    "log-normal AR(1) 0.8": lambda r, n: np.exp(ar(r, n, 0.8)),
    "AR(1) 0.2": lambda r, n: ar(r, n, 0.2),
    "AR(1) 0.95": lambda r, n: ar(r, n, 0.95),
    "AR(1) -0.6": lambda r, n: ar(r, n, -0.6),
    "noise on a slow wander": lambda r, n: r.normal(size=n) + 0.3 * ar(r, n, 0.99),
    "clustered volatility": lambda r, n: r.normal(size=n) * np.exp(0.5 * ar(r, n, 0.97)),
    "random walk": lambda r, n: r.normal(size=n).cumsum(),
    "99% zeros": lambda r, n: (r.random(n) < 0.01) * r.exponential(1, n),
    "constant": lambda r, n: np.full(n, 0.1),
    "constant rate in whole packets": lambda r, n: np.diff(
        np.arange(n + 1) * r.uniform(2, 30) // 1
    ),
    "counter with resets": lambda r, n: r.poisson(9, n).cumsum() % 4096.0,
    "on/off, bursts of 200": lambda r, n: on_off(r, n, 200, 200),
    "on/off, on for 10 in 300": lambda r, n: on_off(r, n, 10, 290),
    "on/off, Pareto lengths": lambda r, n: on_off(r, n, 20, 40, pareto=True),
    "on/off, a level for each burst": uneven_bursts,
    "cycle of 720, AR(1) noise": lambda r, n: 5 * wave(r, n, 720) + ar(r, n, 0.8),
    "cycle of 1,440": lambda r, n: 5 * wave(r, n, 1440) + r.normal(size=n),
    "cycle of 100 pi": lambda r, n: 5 * wave(r, n, 100 * np.pi) + r.normal(size=n),
    "cycle without noise": lambda r, n: wave(r, n, 97.3),
    "hourly week, noise by level": lambda r, n: load(r, n, 24) * r.lognormal(0, 0.15, n),
    "15-minute week, counts": lambda r, n: r.poisson(8 * load(r, n, 96)).astype(float),
    "5-minute week, noise by level": lambda r, n: load(r, n, 288) * r.lognormal(0, 0.15, n),
    "daily cycle, 20% missing": lambda r, n: holes(r, 3 * wave(r, n, 144) + r.normal(size=n)),
}
