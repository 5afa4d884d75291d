"""A network as paper 000 sees it: radio units with a bandwidth part for each of two services.

Arrays have a last axis of services, in the order `EMBB`, `URLLC`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ranloom.network.errors import InputError
from ranloom.network.layout import CellInfo, Layout, part_ranges
from ranloom.network.metrics import Column
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.radio import link, transport
from ranloom.radio.numerology import SUBCARRIERS_PER_PRB, prb_width_mhz, slot_us

EMBB, URLLC = 0, 1
FRAME_S = 0.01
OVERHEAD = 0.14  # of a PRB's resource elements, as TS 38.306 assumes in the downlink
URLLC_ERROR = 0.01
SINR_GRID_DB = np.arange(-10.0, 40.0, 0.25)
LEAST_BITS = 0.1  # of a symbol: below the lowest MCS, retransmissions still get a little through
MOST_UES = 2000


class Network:
    """The fixed facts that the framework needs. It refuses a layout that lacks them."""

    def __init__(self, layout: Layout) -> None:
        cell = _checked_cell(layout)
        deadlines_ms = {entry.id: entry.deadline_ms or np.inf for entry in layout.slices}
        parts = sorted(cell.parts, key=lambda part: -deadlines_ms[part.slices[0]])
        slices = [part.slices[0] for part in parts]
        self.deadline_s = np.array([deadlines_ms[name] for name in slices]) / 1000
        if not self.deadline_s[URLLC] < self.deadline_s[EMBB] < np.inf:
            raise InputError("its two slices need deadlines, and one shorter than the other")
        self.cell_ids = [entry.id for entry in layout.cells]
        self.flows = np.full((len(layout.ues), 2), -1)  # rows of the flow table; -1 for none
        for row, flow in enumerate(layout.flows):
            if not flow.uplink:
                self.flows[layout.ue_index[flow.ue], slices.index(flow.slice)] = row
        self.flow_ids = np.array([*layout.flow_index, ""], dtype=object)[self.flows]
        self.connections = max(len(layout.connections), 1)

        slot_s = np.array([slot_us(part.scs_khz, part.symbols) for part in parts]) / 1e6
        # A step is the longer mini-slot: a UE keeps its service for at least that.
        self.step_s = float(slot_s.max())
        self.slots_per_step = np.rint(self.step_s / slot_s).astype(int)
        self.steps_per_frame = round(FRAME_S / self.step_s)

        prb_mhz = np.array([prb_width_mhz(part.scs_khz) for part in parts])
        self.prb_share = prb_mhz / _width_mhz(cell)
        power_dbm = np.array([entry.max_power_dbm for entry in layout.cells], dtype=float)
        self.prb_power_dbm = power_dbm[:, None] + 10 * np.log10(self.prb_share)
        self.shares, prbs = _splits(cell)
        self.prbs = prbs[:, [cell.parts.index(part) for part in parts]]  # [split, service]

        table = transport.MCS_TABLES[cell.mcs_table or 2]
        self._mcs_bits = np.maximum.accumulate([order * rate / 1024 for order, rate in table])
        symbols = np.array([SUBCARRIERS_PER_PRB * part.symbols for part in parts]) * (1 - OVERHEAD)
        self._bytes_per_bit = symbols * self.slots_per_step / 8
        sinr = 10 ** (SINR_GRID_DB / 10)
        # Equations 5 and 6, in bits per symbol.
        self._bits = np.log2(1 + sinr), link.short_block_rate(sinr, symbols[URLLC], URLLC_ERROR)
        self.top_mcs = len(table) - 1
        self.top_db = self.needed_db(np.full(2, self.top_mcs))

    def rate(self, sinr_db: Column) -> Column:
        """Return the bytes that one PRB carries in a step."""
        bits = np.empty(sinr_db.shape)
        for s, curve in enumerate(self._bits):
            bits[..., s] = np.interp(sinr_db[..., s], SINR_GRID_DB, curve)
        return np.asarray(bits.clip(LEAST_BITS, self._mcs_bits[-1]) * self._bytes_per_bit)

    def needed_db(self, mcs: Column) -> Column:
        """Return the SINR at which `rate` is that of an MCS."""
        bits = np.interp(mcs, np.arange(len(self._mcs_bits)), self._mcs_bits)
        for s, curve in enumerate(self._bits):
            bits[..., s] = np.interp(bits[..., s], curve, SINR_GRID_DB)
        return np.asarray(bits)

    def of_flows(self, report: Report, metric: str, absent: float = 0.0) -> Column:
        """Return a metric as [UE, service]."""
        return np.append(report.flow[metric], absent).take(self.flows)

    def of_links(self, report: Report, metric: str) -> Column:
        """Return a metric as [UE, connection]."""
        return report.link[metric].reshape(len(self.flows), -1)[:, : self.connections]


def statement(policies: Mapping[object, Policy], kind: str, author: str) -> Mapping[str, Any]:
    """Return the network-wide policy of a kind, which an earlier app of the framework publishes."""
    policy = policies.get(Policy(kind).key)
    if policy is None:
        raise InputError(f"it needs the policy '{kind}': list the app {author} before it")
    return policy.statement


def _width_mhz(cell: CellInfo) -> float:
    return (cell.prbs or 0) * prb_width_mhz(cell.scs_khz or 0)


def _checked_cell(layout: Layout) -> CellInfo:
    """Return a cell that stands for all of them."""
    for cell in layout.cells:
        if [len(part.slices) for part in cell.parts] != [1, 1]:
            raise InputError(
                f"it needs two bandwidth parts with one slice each, which cell '{cell.id}' lacks. "
                "The scenarios colosseum and colosseum-20mhz have them."
            )
        if cell.carrier != layout.cells[0].carrier:
            raise InputError(f"it needs all cells on one carrier, but '{cell.id}' has another")
    if not 1 <= len(layout.ues) <= MOST_UES:
        raise InputError(f"it serves 1 to {MOST_UES} UEs, not {len(layout.ues)}")
    return layout.cells[0]


def _splits(cell: CellInfo) -> tuple[Column, Column]:
    """Return each `bandwidth_split` that leaves both parts a PRB, and their PRBs [split, part]."""
    prb_mhz = [prb_width_mhz(part.scs_khz) for part in cell.parts]
    # A kilohertz more, so that rounding the share cannot cost a PRB.
    edges_mhz = np.arange(prb_mhz[0], _width_mhz(cell), prb_mhz[0]) + 1e-3
    ranges = [part_ranges(e, _width_mhz(cell), prb_mhz, cell.guard_khz / 1000) for e in edges_mhz]
    prbs = np.array(ranges, dtype=int).reshape(-1, 2, 2)[..., 1]
    usable = prbs.min(axis=1) > 0
    if not usable.any():
        raise InputError(f"cell '{cell.id}' is too narrow for a PRB in each bandwidth part")
    return (edges_mhz[usable] / (cell.bandwidth_mhz or 1)).round(6), prbs[usable]
