"""MCS and CQI tables and transport-block sizes (TS 38.214)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ranloom.radio.numerology import SUBCARRIERS_PER_PRB

# fmt: off
# (modulation order, code rate × 1024) by MCS: Tables 5.1.3.1-1 to -3 (64QAM, 256QAM, low rate).
MCS_TABLES: dict[int, tuple[tuple[int, float], ...]] = {
    1: (
        (2, 120), (2, 157), (2, 193), (2, 251), (2, 308), (2, 379), (2, 449), (2, 526), (2, 602),
        (2, 679), (4, 340), (4, 378), (4, 434), (4, 490), (4, 553), (4, 616), (4, 658), (6, 438),
        (6, 466), (6, 517), (6, 567), (6, 616), (6, 666), (6, 719), (6, 772), (6, 822), (6, 873),
        (6, 910), (6, 948),
    ),
    2: (
        (2, 120), (2, 193), (2, 308), (2, 449), (2, 602), (4, 378), (4, 434), (4, 490), (4, 553),
        (4, 616), (4, 658), (6, 466), (6, 517), (6, 567), (6, 616), (6, 666), (6, 719), (6, 772),
        (6, 822), (6, 873), (8, 682.5), (8, 711), (8, 754), (8, 797), (8, 841), (8, 885),
        (8, 916.5), (8, 948),
    ),
    3: (
        (2, 30), (2, 40), (2, 50), (2, 64), (2, 78), (2, 99), (2, 120), (2, 157), (2, 193),
        (2, 251), (2, 308), (2, 379), (2, 449), (2, 526), (2, 602), (4, 340), (4, 378), (4, 434),
        (4, 490), (4, 553), (4, 616), (6, 438), (6, 466), (6, 517), (6, 567), (6, 616), (6, 666),
        (6, 719), (6, 772),
    ),
}

# The same by CQI, from CQI 1: Tables 5.2.2.1-2 to -4.
CQI_TABLES: dict[int, tuple[tuple[int, float], ...]] = {
    1: (
        (2, 78), (2, 120), (2, 193), (2, 308), (2, 449), (2, 602), (4, 378), (4, 490), (4, 616),
        (6, 466), (6, 567), (6, 666), (6, 772), (6, 873), (6, 948),
    ),
    2: (
        (2, 78), (2, 193), (2, 449), (4, 378), (4, 490), (4, 616), (6, 466), (6, 567), (6, 666),
        (6, 772), (6, 873), (8, 711), (8, 797), (8, 885), (8, 948),
    ),
    3: (
        (2, 30), (2, 50), (2, 78), (2, 120), (2, 193), (2, 308), (2, 449), (2, 602), (4, 378),
        (4, 490), (4, 616), (6, 466), (6, 567), (6, 666), (6, 772),
    ),
}

# Table 5.1.3.2-1.
SMALL_BLOCK_BITS = np.array([
    24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120, 128, 136, 144, 152, 160, 168, 176, 184,
    192, 208, 224, 240, 256, 272, 288, 304, 320, 336, 352, 368, 384, 408, 432, 456, 480, 504, 528,
    552, 576, 608, 640, 672, 704, 736, 768, 808, 848, 888, 928, 984, 1032, 1064, 1128, 1160, 1192,
    1224, 1256, 1288, 1320, 1352, 1416, 1480, 1544, 1608, 1672, 1736, 1800, 1864, 1928, 2024, 2088,
    2152, 2216, 2280, 2408, 2472, 2536, 2600, 2664, 2728, 2792, 2856, 2976, 3104, 3240, 3368, 3496,
    3624, 3752, 3824,
])
# fmt: on

MOST_ELEMENTS_PER_PRB = 156
CRC_BITS = 24


def data_elements_per_prb(symbols: int, overhead_elements: int) -> int:
    """Return the resource elements of a PRB that carry data, after DMRS and other overhead."""
    return min(MOST_ELEMENTS_PER_PRB, SUBCARRIERS_PER_PRB * symbols - overhead_elements)


def code_blocks(block_bits: ArrayLike, code_rate: ArrayLike) -> NDArray[Any]:
    """Return how many LDPC code blocks a transport block is cut into."""
    bits = np.asarray(block_bits)
    low_rate = np.asarray(code_rate) <= 1 / 4
    count = np.ceil((bits + CRC_BITS) / np.where(low_rate, 3816, 8424))
    return np.where(low_rate | (bits > 8424), count, 1)


def transport_block_bits(
    elements: ArrayLike, order: ArrayLike, code_rate: ArrayLike, layers: ArrayLike = 1
) -> NDArray[np.int64]:
    """Return the size of a block on this many data resource elements (clause 5.1.3.2).

    The arguments broadcast against each other.
    """
    info = np.maximum(np.asarray(elements) * np.asarray(code_rate) * order * layers, 1.0)

    step = 2.0 ** np.maximum(3, np.floor(np.log2(info)) - 6)
    small = np.clip(step * np.floor(info / step), 24, SMALL_BLOCK_BITS[-1])
    small = SMALL_BLOCK_BITS[np.searchsorted(SMALL_BLOCK_BITS, small)]

    payload = np.maximum(info - CRC_BITS, 1.0)
    step = 2.0 ** (np.floor(np.log2(payload)) - 5)
    large = np.maximum(3840, step * np.floor(payload / step + 0.5))
    grain = 8 * code_blocks(large, code_rate)
    large = grain * np.ceil((large + CRC_BITS) / grain) - CRC_BITS
    return np.asarray(np.where(info <= SMALL_BLOCK_BITS[-1], small, large), dtype=np.int64)
