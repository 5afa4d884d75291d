"""Link adaptation's tables: from a rate to an MCS, and each transport block's size and curve."""

import math
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from ranloom.network.scenario import Scenario
from ranloom.radio import link, transport
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.adaptation import levels_of
from ranloom.twin.kernel.decoding import SPREADS, STEPS_PER_SPREAD
from ranloom.twin.kernel.records import LEVELS, LEVELS_PER_DB, LOWEST_DB, RATE_STEPS_PER_BIT
from ranloom.twin.kernel.world import World, blank

MOST_RATE = 16


class Form(NamedTuple):
    """What the transport blocks of a slot depend on."""

    mcs_table: int
    elements_per_prb: int
    prbs: int
    layers: int

    @property
    def rows(self) -> int:
        """A row for each rank and each number of PRBs, from 0."""
        return self.layers * (self.prbs + 1)


def bler_targets(scenario: Scenario) -> tuple[float, ...]:
    """Return the slices' BLER targets, in the order in which the table `sizes` has them."""
    return tuple(sorted({entry.bler_target for entry in scenario.slices.values()}))


def build_blocks(w: World, scenario: Scenario, forms: tuple[Form, ...]) -> None:
    """Give a world its tables. Twins of one scenario share them."""
    for name, table in (_lookups() | _blocks(forms, bler_targets(scenario))).items():
        w.bind(name, table)


@cache
def _lookups() -> dict[str, NDArray[Any]]:
    rates = (np.arange(MOST_RATE * RATE_STEPS_PER_BIT) + 0.5) / RATE_STEPS_PER_BIT
    levels = np.rint((10 * np.log10(2**rates - 1) - LOWEST_DB) * LEVELS_PER_DB)
    steps = np.arange(-SPREADS * STEPS_PER_SPREAD, SPREADS * STEPS_PER_SPREAD + 1)
    error_rates = link.block_error_rate((steps + 0.5) / STEPS_PER_SPREAD, 0, 1)
    levels_db = LOWEST_DB + np.arange(LEVELS) / LEVELS_PER_DB
    mcs_of_level = blank("mcs_of_level", max(transport.MCS_TABLES) + 1, LEVELS)
    for table, entries in transport.MCS_TABLES.items():
        # Where two orders overlap, an MCS can need more than the next one up.
        needed_db = np.minimum.accumulate(link.thresholds_db(entries)[::-1])[::-1]
        mcs_of_level[table] = np.maximum(np.searchsorted(needed_db, levels_db, "right") - 1, 0)
    gains = blank("layer_gain", r.MOST_LAYERS + 1)
    for antennas in range(1, r.MOST_LAYERS + 1):
        gains[antennas, :antennas] = [link.layer_gain(antennas, n + 1) for n in range(antennas)]
    return {
        "level_of_rate": levels.astype(np.int16),
        "error_rates": np.rint(error_rates * 2**31).astype(np.int64),
        "mcs_of_level": mcs_of_level,
        "layer_gain": gains,
    }


@lru_cache(maxsize=8)
def _blocks(forms: tuple[Form, ...], targets: tuple[float, ...]) -> dict[str, NDArray[Any]]:
    rows = sum(form.rows for form in forms)
    curves = blank("curves", rows, r.MCS_COLUMNS)
    sizes = blank("sizes", len(targets) * rows, r.MCS_COLUMNS)
    by_target, start = sizes.reshape(len(targets), rows, r.MCS_COLUMNS), 0
    for form in forms:
        own = slice(start, start + form.rows)
        by_target["bits"][:, own], curves[own] = _form_blocks(form)
        start = own.stop
    for table, target in zip(by_target, targets, strict=True):
        table["margin"] = levels_of(np.float32(-ndtri(target)) * curves["spread_db"])
    return {"curves": curves, "sizes": sizes}


@lru_cache(maxsize=32)
def _form_blocks(form: Form) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return [rank × (prbs + 1) + PRBs, MCS]: each transport block's bits, and its BLER curve."""
    curves = np.zeros((form.layers, form.prbs + 1, r.MCS_COLUMNS), dtype=r.CURVE)
    bits = np.zeros(curves.shape, dtype=np.int32)
    elements = np.arange(form.prbs + 1) * form.elements_per_prb
    ranks = np.arange(1, form.layers + 1)[:, None]
    for mcs, (order, rate_x1024) in enumerate(transport.MCS_TABLES[form.mcs_table]):
        curve, rate = curves[..., mcs], rate_x1024 / 1024
        bits[..., mcs] = transport.transport_block_bits(elements, order, rate, ranks)
        curve["threshold_db"], curve["spread_db"] = link.block_curve_db(order, rate, bits[..., mcs])
        # Scaled for powers and logarithms of 2.
        curve["beta"] = -link.eesm_beta(order, rate) * math.log(2)
        curve["per_beta"] = 1 / curve["beta"]
    return bits.reshape(form.rows, -1), curves.reshape(form.rows, -1)
