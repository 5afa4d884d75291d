"""Reads the kernel's packed tables as plain arrays."""

import numpy as np


def granted(w):
    """Return the last tick's grants, with their SINR, and their PRBs [grant, block, lane]."""
    grants = w.grants[: w.clock["grants"]].copy()
    grants["sinr"] = w.grant_sinr[: len(grants)]
    pieces, share = w.pieces[: w.clock["pieces"]], np.zeros((len(grants), *w.room.shape[1:]))
    np.add.at(share, (pieces["owner"], pieces["block"]), w.share[: len(pieces)])
    return grants, share


def fading_gains(w):
    """Return |H|² [row, subband], which the kernel keeps as the upper halves of floats."""
    return (w.fading.astype(np.uint32) << 16).view(np.float32).reshape(-1, w.rules["row_floats"])


def fading_rows(w, connection):
    """Return the row at which each of a connection's links starts, in the order of the cells."""
    links = w.links[connection, : w.connections["links"][connection]]
    return links["fading"][links["cell"].argsort()].astype(int) // w.rules["row_floats"]
