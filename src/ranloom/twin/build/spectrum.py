"""Carriers: their subbands, fading banks and bandwidth parts."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ranloom.network.layout import part_ranges
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.radio import Carrier, Fading
from ranloom.radio import fading, link, transport
from ranloom.radio.numerology import SUBCARRIERS_PER_PRB, prb_width_mhz, slot_us
from ranloom.radio.profiles import PROFILES
from ranloom.radio.propagation import LIGHT_M_PER_S
from ranloom.twin.build.blocks import Form, build_blocks
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.lanes import WIDTH
from ranloom.twin.kernel.records import FADING_STEPS
from ranloom.twin.kernel.world import World, blank

# A fading bank covers this path; each link starts somewhere on it.
FADING_WAVELENGTHS = 256

# A report saturates this far above the highest MCS's threshold.
REPORT_HEADROOM_DB = 8.0


def tick_us(scenario: Scenario) -> float:
    """Return the shortest slot in a scenario."""
    parts = (part for carrier in scenario.carriers.values() for part in carrier.bandwidth_parts)
    return min(slot_us(part.scs_khz, part.symbols) for part in parts)


def subband_widths_mhz(carrier: Carrier, prbs_per_subband: int) -> NDArray[np.float64]:
    """Return the width of each subband. The last may be narrower."""
    widest_khz = max(part.scs_khz for part in carrier.bandwidth_parts)
    size = prbs_per_subband * widest_khz // carrier.scs_khz
    prbs = np.bincount(np.arange(carrier.prb_count) // size)
    return np.asarray(prbs * prb_width_mhz(carrier.scs_khz), dtype=np.float64)


def in_lanes(values: NDArray[Any], blocks: int) -> NDArray[np.float32]:
    """Return [..., subband] as [..., block, lane], padded with zeros."""
    padded = np.zeros((*values.shape[:-1], blocks * WIDTH), dtype=np.float32)
    padded[..., : values.shape[-1]] = values
    return padded.reshape(*values.shape[:-1], blocks, WIDTH)


def build_carriers(w: World, scenario: Scenario) -> None:
    """Fill the tables that depend only on the carriers and the radio settings."""
    radio, carriers = scenario.radio, list(scenario.carriers.values())
    widths = [subband_widths_mhz(carrier, radio.prbs_per_subband) for carrier in carriers]
    blocks = math.ceil(max(map(len, widths)) / WIDTH)
    w.rules["row_floats"] = blocks * WIDTH
    w.fill("band_share", np.stack([in_lanes(width / width.sum(), blocks) for width in widths]))
    w.fill("per_mhz", np.stack([in_lanes(1 / width, blocks) for width in widths]))
    w.bind("fading", _fading_banks(radio.fading, tuple(map(tuple, widths)), blocks))
    w.make("slice_part", len(carriers), len(scenario.slices))
    steps_per_wavelength = FADING_STEPS / FADING_WAVELENGTHS
    for k, (carrier, row) in enumerate(
        zip(carriers, w.make("carriers", len(carriers)), strict=True)
    ):
        parts = carrier.bandwidth_parts
        top_db = link.thresholds_db(transport.MCS_TABLES[carrier.mcs_table])[-1]
        row["frequency_ghz"], row["width_mhz"] = carrier.frequency_ghz, widths[k].sum()
        row["widest_prb_mhz"] = max(prb_width_mhz(part.scs_khz) for part in parts)
        row["steps_per_m"] = steps_per_wavelength * carrier.frequency_ghz * 1e9 / LIGHT_M_PER_S
        row["least_steps_per_s"] = steps_per_wavelength * radio.fading.least_doppler_hz
        row["most_sinr"] = 10 ** ((top_db + REPORT_HEADROOM_DB) / 10) * carrier.layers
        row["most_rate"] = math.log2(1 + 10 ** (top_db / 10))
        row["blocks"], row["parts"] = math.ceil(len(widths[k]) / WIDTH), len(parts)
        row["layers"] = carrier.layers
        row["nlos_bank"], row["los_bank"] = 4 * k * FADING_STEPS, (4 * k + 2) * FADING_STEPS
        if len(parts) == 2:
            w.slice_part[k] = [name not in parts[0].slices for name in scenario.slices]


@lru_cache(maxsize=4)
def _fading_banks(
    settings: Fading, widths_mhz: tuple[tuple[float, ...], ...], blocks: int
) -> NDArray[np.uint16]:
    """Return two banks for each carrier. Twins share them, and read at other places.

    Each bank is there twice over, so that a link's start plus its step needs no wrapping.
    """
    banks = blank("fading", 4 * len(widths_mhz) * FADING_STEPS * blocks * WIDTH)
    for n, bank in enumerate(banks.reshape(-1, 2, FADING_STEPS, blocks, WIDTH)):
        name, widths = (settings.nlos, settings.los)[n % 2], np.array(widths_mhz[n // 2])
        if name == "none":
            bank[:] = _bfloat16(np.ones(1, dtype=np.float32))
            continue
        gains = fading.power_gains(
            PROFILES[name],
            settings.delay_spread_ns,
            np.cumsum(widths) - widths / 2,
            FADING_STEPS,
            FADING_WAVELENGTHS,
            np.random.default_rng(n),
            settings.rician_k_db,
        )
        bank[:] = _bfloat16(in_lanes(gains, blocks))
    return banks


def _bfloat16(values: NDArray[np.float32]) -> NDArray[np.uint16]:
    """Return the upper halves of floats, rounded: right to 0.02 dB."""
    return ((values.view(np.uint32) + 0x8000) >> 16).astype(np.uint16)


def _slot_symbols(carrier: Carrier, scs_khz: int, symbols: int, uplink: bool) -> list[int]:
    """Return the symbols for this direction in each of a part's slots, over the TDD pattern."""
    if not carrier.tdd:
        return [symbols]
    finer = scs_khz // carrier.scs_khz
    open_symbols = {"D": 14, "S": carrier.special_symbols, "U": 0}
    found = []
    for letter in carrier.tdd.upper():
        usable = finer * (14 * (letter == "U") if uplink else open_symbols[letter])
        found += [min(max(usable - start, 0), symbols) for start in range(0, 14 * finer, symbols)]
    return [count if count >= 2 else 0 for count in found]


def part_templates(w: World, scenario: Scenario) -> list[NDArray[Any]]:
    """Fill the frames and block tables. Return, for each carrier, the parts of one of its cells."""
    frames: list[int] = []
    forms: dict[Form, int] = {}
    templates = []
    for k, carrier in enumerate(scenario.carriers.values()):
        kinds = [
            (up, part) for up in range(w.rules["directions"]) for part in carrier.bandwidth_parts
        ]
        rows = np.zeros(len(kinds), dtype=r.PART)
        for row, (uplink, part) in zip(rows, kinds, strict=True):
            size, layers = part.scs_khz // carrier.scs_khz, 1 if uplink else carrier.layers
            slot_s, most_prbs = slot_us(part.scs_khz, part.symbols) / 1e6, carrier.prb_count // size
            slots = _slot_symbols(carrier, part.scs_khz, part.symbols, bool(uplink))
            row["frame"], row["frame_slots"] = len(frames), len(slots)
            for symbols in slots:
                overhead = round(SUBCARRIERS_PER_PRB * symbols * carrier.overhead_percent / 100)
                elements = transport.data_elements_per_prb(symbols, overhead)
                form = Form(carrier.mcs_table, elements, most_prbs, layers)
                if symbols and form not in forms:
                    forms[form] = sum(earlier.rows for earlier in forms)
                frames.append(forms[form] if symbols else -1)
            row["slot_s"], row["slot_ticks"] = slot_s, round(slot_s / w.rules["tick_s"])
            row["prb_mhz"], row["prb_ticks"] = prb_width_mhz(part.scs_khz), size * row["slot_ticks"]
            row["memory"] = slot_s * 1000 / scenario.radio.fairness_window_ms
            widest = round(w.carriers[k]["widest_prb_mhz"] / row["prb_mhz"])
            row["prbs_per_subband"] = scenario.radio.prbs_per_subband * widest
            row["blocks"], row["mcs_table"] = w.carriers[k]["blocks"], carrier.mcs_table
            row["layer_rows"], row["uplink"] = most_prbs + 1, uplink
        templates.append(rows)
    w.make("frames", len(frames))[:] = frames
    build_blocks(w, scenario, tuple(forms))
    return templates


def split_bandwidth(w: World, c: int, carrier: Carrier, share: float) -> None:
    """Lay out a cell's parts, with this share of the bandwidth for the first of two."""
    first, count = int(w.cells["first_part"][c]), len(carrier.bandwidth_parts)
    ranges = part_ranges(
        share * carrier.bandwidth_mhz,
        carrier.prb_count * prb_width_mhz(carrier.scs_khz),
        w.parts["prb_mhz"][first : first + count].tolist(),
        carrier.guard_khz / 1000,
    )
    for n, (first_prb, prbs) in enumerate(ranges):
        rows = slice(first + n, first + count * int(w.rules["directions"]), count)
        subbands = np.arange(first_prb, first_prb + prbs) // w.parts["prbs_per_subband"][first + n]
        w.parts["first_prb"][rows], w.parts["prbs"][rows] = first_prb, prbs
        w.room[rows] = in_lanes(np.bincount(subbands), w.room.shape[1])
