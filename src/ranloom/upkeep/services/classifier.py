"""Boosted trees over a flow's measurements and the most telling ratios between them."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from ranloom.models.memory import balanced_sample

ROUNDS = 150
MOST_RATIOS = 32
MOST_PAIRED_FEATURES = 24
SCREENING_TREES = 60
MOST_SCREENED_ROWS = 12_000
LABELLED_AT_ONCE = 65_536

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Labels = NDArray[np.str_]

_TREES = {"num_leaves": 63, "learning_rate": 0.1, "feature_fraction": 0.25}
_SCREENING = {"num_leaves": 31, "learning_rate": 0.2, "feature_fraction": 0.15, "max_bin": 63}
_LEAST_FEATURES_PER_TREE = 8
# A row skips the remaining trees once one class is this far ahead, which halves the time.
_EARLY_STOP: dict[str, Any] = {"pred_early_stop": True, "pred_early_stop_margin": 6}


@dataclass(frozen=True, eq=False)
class Classifier:
    """`ratios` are pairs of feature numbers. With one class there are no `trees`."""

    classes: list[str]
    ratios: list[tuple[int, int]]
    trees: lightgbm.Booster | None

    def predict(self, values: Floats) -> Labels:
        """Return the likeliest class of each row."""
        chosen = np.zeros(len(values), np.intp)
        for start in range(0, len(values), LABELLED_AT_ONCE) if self.trees else ():
            rows = slice(start, start + LABELLED_AT_ONCE)
            chosen[rows] = self._likeliest(with_ratios(values[rows], self.ratios))
        return np.array(self.classes)[chosen]

    def _likeliest(self, inputs: Floats) -> Indices:
        assert self.trees is not None
        scores = np.asarray(self.trees.predict(inputs, raw_score=True, **_EARLY_STOP))
        return (scores > 0).astype(np.intp) if scores.ndim == 1 else scores.argmax(axis=1)


def fit_classifier(values: Floats, labels: Labels, weights: Floats, seed: int) -> Classifier:
    """Choose the ratios, then grow the trees."""
    classes, codes = np.unique(labels, return_inverse=True)
    if len(classes) == 1:
        return Classifier(classes.tolist(), [], None)
    ratios = _telling_ratios(values, codes, weights, seed)
    trees = _grow(with_ratios(values, ratios), codes, weights, ROUNDS, _TREES, seed)
    return Classifier(classes.tolist(), ratios, trees)


def with_ratios(values: Floats, ratios: list[tuple[int, int]]) -> Floats:
    """Append the logarithm of each ratio, which is missing unless both its terms are positive."""
    logs = np.log(np.where(values > 0, values, np.nan))
    above, below = np.array(ratios, np.intp).reshape(-1, 2).T
    return np.hstack([values, logs[:, above] - logs[:, below]])


def _telling_ratios(
    values: Floats, codes: Indices, weights: Floats, seed: int
) -> list[tuple[int, int]]:
    """Return the ratios that a quick fit gains most from.

    A service fixes proportions, such as that of the two directions' packet gaps, better than
    sizes, and a tree needs many splits to trace a proportion.
    """
    rows, weights = balanced_sample(codes, weights, MOST_SCREENED_ROWS, np.random.default_rng(seed))
    values, codes = values[rows], codes[rows]
    rounds = max(SCREENING_TREES // int(codes.max()), 5)

    def gains(inputs: Floats) -> Floats:
        return _grow(inputs, codes, weights, rounds, _SCREENING, seed).feature_importance("gain")

    paired = np.flatnonzero((values > 0).any(axis=0))
    if len(paired) > MOST_PAIRED_FEATURES:
        paired = paired[_largest(gains(values[:, paired]), MOST_PAIRED_FEATURES)]
    pairs = list(combinations(paired.tolist(), 2))
    gained = gains(with_ratios(values, pairs))[values.shape[1] :]
    return [pairs[pair] for pair in _largest(gained, MOST_RATIOS)]


def _largest(gains: Floats, most: int) -> Indices:
    return np.argsort(-gains, kind="stable")[: min(most, np.count_nonzero(gains))]


def _grow(
    inputs: Floats, codes: Indices, weights: Floats, rounds: int, shape: dict[str, Any], seed: int
) -> lightgbm.Booster:
    classes = int(codes.max()) + 1
    least_fraction = min(_LEAST_FEATURES_PER_TREE / inputs.shape[1], 1.0)
    settings = shape | {
        "objective": "binary" if classes == 2 else "multiclass",
        "num_class": 1 if classes == 2 else classes,
        "feature_fraction": max(shape["feature_fraction"], least_fraction),
        # A leaf must be able to hold the rarest class alone.
        "min_data_in_leaf": int(np.clip(np.bincount(codes).min() // 4, 1, 10)),
        "min_data_in_bin": 1,
        "lambda_l2": 0.1,
        "max_delta_step": 10,  # a rare class's first steps would otherwise overshoot for good
        "seed": seed,
        "num_threads": 1,  # the control loop may be running on the other cores
        "force_col_wise": True,
        "verbose": -1,
    }
    return lightgbm.train(settings, lightgbm.Dataset(inputs, codes, weight=weights), rounds)
