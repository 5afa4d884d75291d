"""Chooses the rows of a task that the replay memory keeps."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.stats import rankdata

from ranloom.models.memory import balanced_sample, shares
from ranloom.upkeep.services.classifier import Floats, Indices, Labels

MOST_CLUSTERED_ROWS = 5000  # clustering takes time and space in the square of this


def choose_exemplars(
    values: Floats, labels: Labels, weights: Floats, most: int, random: np.random.Generator
) -> tuple[Indices, Floats]:
    """Return at most `most` rows, an equal share of each class, and the weight that each carries.

    A random sample spends most of its room on near copies of the commonest flows. This one
    clusters each class, and keeps the row at the middle of each cluster.
    """
    pool, weights = balanced_sample(labels, weights, MOST_CLUSTERED_ROWS, random)
    members = [np.flatnonzero(labels[pool] == name) for name in np.unique(labels)]
    kept, carried = [], []
    for rows, share in zip(members, shares(list(map(len, members)), most), strict=True):
        if len(rows) == share:
            middles = clusters = np.arange(share)
        else:
            points = _points(values[pool[rows]])
            clusters = fcluster(linkage(points, "ward"), share, "maxclust") - 1
            middles = _middles(points, clusters)
        kept.append(pool[rows[middles]])
        carried.append(np.bincount(clusters, weights[rows]))
    return np.concatenate(kept), np.concatenate(carried)


def _points(values: Floats) -> Floats:
    """Place rows by rank, which parts a dense mode, and by magnitude, which parts the tails."""
    filled = np.nan_to_num(values, nan=-1.0)
    points = np.hstack([rankdata(filled, axis=0), np.arcsinh(filled)])
    spread = points.std(axis=0)
    scaled: Floats = points / np.where(spread > 1e-9, spread, np.inf)
    return scaled


def _middles(points: Floats, clusters: Indices) -> Indices:
    sizes = np.bincount(clusters)
    centres = np.zeros((len(sizes), points.shape[1]))
    np.add.at(centres, clusters, points / sizes[clusters, None])
    distances = np.square(points - centres[clusters]).sum(axis=1)
    middles: Indices = np.lexsort((distances, clusters))[np.cumsum(sizes) - sizes]
    return middles
