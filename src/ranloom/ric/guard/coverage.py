"""Keeps a usable cell within reach of every UE that has one, by the signals that UEs report."""

import numpy as np

from ranloom.network.control import Outcome
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.ran import Profile
from ranloom.network.report import Report
from ranloom.radio.numerology import UE_NOISE_DBM_PER_KHZ

READS = ("link.cell_index", "link.rsrp_dbm", "cell.asleep", "cell.tx_power_dbm")
KNOBS = ("sleep", "power_dbm", "subband_power")
SAFE_SNR_DB = -2.0  # 3 dB over the weakest cell that a UE would join
LOST_SNR_DB = -9.0  # a UE under this has no coverage to lose
TOLERANCE_DB = 0.1


class Coverage:
    """Does nothing on a network that does not report its UEs' signals. Arrays are [UE, link]."""

    def __init__(self, layout: Layout, profile: Profile) -> None:
        cells, self._layout = layout.cells, layout
        self._able = all(map(profile.offers, READS))
        scs_khz = np.array([cell.scs_khz or 15 for cell in cells])
        self._noise_dbm = UE_NOISE_DBM_PER_KHZ + 10 * np.log10(scs_khz)
        self._most_dbm = np.array([cell.max_power_dbm or 0.0 for cell in cells])
        carriers = {name for names in layout.connections for name in names}
        self._joinable = np.array([not carriers or cell.carrier in carriers for cell in cells])
        # What each knob takes from each cell's signal.
        self._cut_db = np.zeros((len(KNOBS), len(cells)))
        self._heard: tuple[Column, Column] | None = None

    def see(self, report: Report) -> None:
        """Take the latest report. It is read only if a check needs it."""
        self._report, self._heard = report, None
        # With what has passed the check since, so that two cells cannot each count on the other.
        self._planned_db = self._cut_db

    def check(self, asked: Outcome) -> str:
        """Return why a setting would strand a UE, if it would."""
        if not self._able or asked.value is None:
            return ""
        if asked.knob == "handover":
            return self._check_handover(asked.target, asked.value)
        if asked.knob not in KNOBS:
            return ""
        place, cut_db = self._place(asked), self._planned_db.copy()
        cut_db[place] = self._cut_of(asked)
        if cut_db[place] <= self._planned_db[place]:
            return ""
        before, after = (self._snr_db(cuts).max(axis=1) for cuts in (self._planned_db, cut_db))
        stranded = (before > LOST_SNR_DB) & (after < np.minimum(before - TOLERANCE_DB, SAFE_SNR_DB))
        if not stranded.any():
            self._planned_db = cut_db
            return ""
        return f"the guard found no other coverage for UE '{self._layout.ues[stranded.argmax()]}'"

    def note(self, done: Outcome) -> None:
        """Record a setting that the network took."""
        if done.knob in KNOBS:
            self._cut_db[self._place(done)] = self._cut_of(done)

    def rescues(self) -> list[tuple[str, str, str]]:
        """Return (knob, cell, why) to restore, for UEs that have moved out of what was left on."""
        if not (self._able and self._cut_db.any()):
            return []
        cells, whole_db = self._signals()
        best_db, now_db = whole_db.max(axis=1), self._snr_db(self._cut_db).max(axis=1)
        # A decibel under the check's limit, so that what it has just allowed is not undone.
        needy = (now_db < np.minimum(best_db, SAFE_SNR_DB) - 1) & (best_db > LOST_SNR_DB)
        wanted = {cells[ue, whole_db[ue].argmax()]: ue for ue in np.flatnonzero(needy)}
        return [
            (knob, self._layout.cells[c].id, f"UE '{self._layout.ues[ue]}' needs its coverage")
            for c, ue in wanted.items()
            for knob, cut_db in zip(KNOBS, self._cut_db[:, c], strict=True)
            if cut_db > 0
        ]

    def _check_handover(self, ue: str, cell: str) -> str:
        row, (cells, whole_db) = self._layout.ue_index[ue], self._signals()
        listed = cells[row] == self._layout.cell_index[cell]
        cut_db = self._cut_db.sum(axis=0)[cells[row]]
        snr_db = whole_db[row] - np.where(cut_db < np.inf, cut_db, 0.0)
        # A cell that a UE does not list is no stronger than the weakest that it does.
        heard_db = snr_db[listed] if listed.any() else snr_db[np.isfinite(snr_db)]
        if heard_db.size and -np.inf < heard_db.min() < min(LOST_SNR_DB + 3, snr_db.max()):
            return f"the guard found that UE '{ue}' hardly hears cell '{cell}'"
        return ""

    def _place(self, change: Outcome) -> tuple[int, int]:
        return KNOBS.index(change.knob), self._layout.cell_index[change.target]

    def _cut_of(self, change: Outcome) -> float:
        if change.value is None:
            return 0.0
        if change.knob == "sleep":
            return np.inf if change.value else 0.0
        if change.knob == "power_dbm":
            return max(float(self._most_dbm[self._place(change)[1]]) - float(change.value), 0.0)
        # A UE can still be served on the strongest subband.
        return float(-10 * np.log10(np.clip(np.max(change.value), 1e-20, 1)))

    def _signals(self) -> tuple[Column, Column]:
        """Return each link's cell, and its SNR with that cell awake and at full power."""
        if self._heard is None:
            report, shape = self._report, (len(self._layout.ues), -1)
            cells = report.link["cell_index"].reshape(shape)
            gain_db = self._most_dbm - report.cell["tx_power_dbm"] - self._noise_dbm
            # A cell that is off, and not by an app's doing, has failed or is still waking.
            usable = self._joinable & (~report.cell["asleep"] | (self._cut_db[0] > 0))
            snr_db = report.link["rsrp_dbm"].reshape(shape) + gain_db[cells]
            counts = (cells >= 0) & usable[cells] & report.ue.active[:, None] & ~np.isnan(snr_db)
            self._heard = cells, np.where(counts, snr_db, -np.inf)
        return self._heard

    def _snr_db(self, cut_db: Column) -> Column:
        cells, whole_db = self._signals()
        return np.asarray(whole_db - cut_db.sum(axis=0)[cells])
