"""A downlink with full buffers, written the obvious way from the formulas, in float64.

It takes from a world only what is random: the fading banks and where each link reads them. Block
sizes and BLER curves come from `ranloom.radio`, which is tested against published tables.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp, ndtri

from ranloom.radio import link, transport
from ranloom.twin.build.assembly import LOAD_MEMORY_S
from ranloom.twin.build.spectrum import FADING_WAVELENGTHS
from ranloom.twin.kernel.records import FADING_STEPS
from tests.twin.tables import fading_gains, fading_rows

SLOT_S = 1e-3
PRB_MHZ = 0.18
ELEMENTS_PER_PRB = 144  # 12 × 14, less 14% overhead
OLLA_UP_DB = 0.5
MCS_TABLE = [(order, rate / 1024) for order, rate in transport.MCS_TABLES[2]]
THRESHOLDS_DB = np.array([link.code_block_curve_db(*entry, 1)[0] for entry in MCS_TABLE])


def large_scale_gains(scenario):
    """Return [UE, cell]: UMa without line of sight, through the sector element of TR 38.901."""
    (group,), (ues,) = scenario.cells.values(), scenario.ues.values()
    (carrier,) = scenario.carriers.values()
    offsets = np.array(ues.positions)[:, None] - np.array(group.sites)
    ground_m, rise_m = np.linalg.norm(offsets, axis=-1), group.height_m - ues.height_m
    loss_db = 13.54 + 39.08 * np.log10(np.hypot(ground_m, rise_m))
    loss_db += 20 * np.log10(carrier.frequency_ghz)
    bearing_deg = np.degrees(np.arctan2(offsets[..., 1], offsets[..., 0]))
    turn_deg = (bearing_deg[..., None] - group.azimuths_deg + 180) % 360 - 180
    drop_deg = np.degrees(np.arctan2(rise_m, ground_m))[..., None]
    element_db = 8 - np.minimum(12 * (turn_deg / 65) ** 2 + 12 * (drop_deg / 65) ** 2, 30)
    return 10 ** ((element_db - loss_db[..., None]).reshape(len(offsets), -1) / 10)


def block_bits(mcs, prbs):
    return int(transport.transport_block_bits(prbs * ELEMENTS_PER_PRB, *MCS_TABLE[mcs]))


def curve_db(mcs, prbs):
    return link.block_curve_db(*MCS_TABLE[mcs], block_bits(mcs, prbs))


def effective_sinr(sinr, prbs_by_subband, mcs):
    beta = link.eesm_beta(*MCS_TABLE[mcs])
    return -beta * logsumexp(-sinr / beta, b=prbs_by_subband / prbs_by_subband.sum())


def highest_mcs(sinr_db):
    return int(np.flatnonzero(np.less_equal(THRESHOLDS_DB, sinr_db)).max(initial=0))


@dataclass
class Block:
    mcs: int
    prbs: int
    sinr: float = 0.0
    transmissions: int = 0
    due_slot: int = 0

    def added_sinr(self, sinr, prbs_by_subband):
        """Return what a transmission adds by Chase combining; less, if it has fewer PRBs."""
        return effective_sinr(sinr, prbs_by_subband, self.mcs) * prbs_by_subband.sum() / self.prbs


class Reference:
    """The state of the network between slots. UEs stand still, and have one flow each."""

    def __init__(self, scenario, world):
        self.radio, (carrier,) = scenario.radio, scenario.carriers.values()
        (group,), (entry,) = scenario.cells.values(), scenario.slices.values()
        self.bler_target = entry.bler_target
        self.room = np.bincount(np.arange(carrier.prb_count) // self.radio.prbs_per_subband)
        self.mw_per_mhz = 10 ** (group.power_dbm / 10) / (carrier.prb_count * PRB_MHZ)
        self.noise_mw_per_mhz = 10 ** ((-174 + 60 + self.radio.ue_noise_figure_db) / 10)
        self.gains = large_scale_gains(scenario)
        self.serving = self.gains.argmax(axis=1)
        ues, cells = self.gains.shape

        bank = world.carriers["nlos_bank"][0]
        self.fading = fading_gains(world)[bank : bank + FADING_STEPS, : len(self.room)]
        self.offsets = np.array([fading_rows(world, u) for u in range(ues)]) - bank

        self.slot = 0
        self.mean_use = np.zeros((cells, len(self.room)))
        self.rates = self._measure()
        self.served, self.olla_db = np.zeros(ues), np.zeros(ues)
        self.reports = {}  # by (the slot when due, UE)
        self.retries = [[] for _ in range(ues)]

    def sinr(self, use):
        """Return [UE, subband] while each cell sends on this share of each subband's PRBs."""
        wavelengths = self.radio.fading.least_doppler_hz * self.slot * SLOT_S
        step = round(wavelengths * FADING_STEPS / FADING_WAVELENGTHS)
        fading = self.fading[(step + self.offsets) % FADING_STEPS]
        heard = self.mw_per_mhz * self.gains[..., None] * fading
        own = (self.serving[:, None] == np.arange(len(use)))[..., None]
        return (heard * own).sum(1) / (self.noise_mw_per_mhz + (heard * ~own * use).sum(1))

    def _measure(self):
        return np.log2(1 + self.sinr(self.mean_use))

    def open_slot(self):
        """Measure the UEs whose turn it is, take in the reports that are due, and age the means."""
        period, ues = round(self.radio.csi_period_ms), len(self.gains)
        phase, measured = self.slot % period, self._measure()
        for u in range(phase * ues // period, (phase + 1) * ues // period):
            self.reports[self.slot + round(self.radio.csi_delay_ms), u] = measured[u]
        for u in range(ues):
            self.rates[u] = self.reports.pop((self.slot, u), self.rates[u])
        self.served = np.maximum(self.served * (1 - 1 / self.radio.fairness_window_ms), 1e-3)

    def fair_metric(self):
        """Return each UE's claim [UE, subband], as a share of the strongest in its cell."""
        metric = self.rates / self.served[:, None]
        return metric / np.array([metric[self.serving == c].max(axis=0) for c in self.serving])

    def mcs(self, u, prbs_by_subband, error_db):
        """Return the highest MCS that leaves the margin which the BLER target needs."""
        prbs = int(prbs_by_subband.sum())
        rate = prbs_by_subband @ self.rates[u] / prbs
        sinr_db = 10 * np.log10(2**rate - 1) - self.olla_db[u] + error_db
        _, spread_db = curve_db(highest_mcs(sinr_db), prbs)
        return highest_mcs(sinr_db + ndtri(self.bler_target) * spread_db)

    def is_due(self, u):
        """Say whether a UE has a retransmission due. It sends at most one in a slot."""
        return bool(self.retries[u]) and self.retries[u][0].due_slot <= self.slot

    def settle(self, u, block, decoded):
        """Run the outer loop and HARQ. Return the bytes delivered and dropped."""
        if not block.transmissions:
            down_db = OLLA_UP_DB * self.bler_target / (1 - self.bler_target)
            step_db = -down_db if decoded else OLLA_UP_DB
            self.olla_db[u] = np.clip(self.olla_db[u] + step_db, -5, 15)
        block.transmissions += 1
        size = block_bits(block.mcs, block.prbs) // 8
        if decoded:
            return size, 0
        if block.transmissions == self.radio.harq_transmissions:
            return 0, size
        block.due_slot = self.slot + self.radio.harq_round_trip_slots
        self.retries[u].append(block)
        return 0, 0

    def use(self, granted):
        """Return the share of PRBs in use [cell, subband], from those granted [UE, subband]."""
        cells = range(len(self.mean_use))
        return np.array([granted[self.serving == c].sum(axis=0) for c in cells]) / self.room

    def close_slot(self, granted):
        self.served += (granted * self.rates).sum(axis=1) / self.radio.fairness_window_ms
        self.mean_use += (self.use(granted) - self.mean_use) * SLOT_S / LOAD_MEMORY_S
        self.slot += 1
