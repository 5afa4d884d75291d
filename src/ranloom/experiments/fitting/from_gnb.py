"""A scenario for the cells and slices that an srsRAN or OCUDU gNB's configuration describes."""

from pathlib import Path
from typing import Annotated, Any, Literal

import polars as pl
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from ranloom.experiments.fitting.result import Fitted
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario, document
from ranloom.network.scenario.loading import explain
from ranloom.telemetry.exports.sites import arfcn_ghz

Values = dict[str, Any]

SUFFIXES = (".yaml", ".yml", ".yaml.gz", ".yml.gz")
TDD_BANDS, TDD_FROM_GHZ = (34, 38, 39, 40, 41, 50, 51, 53, 90, 101), 3.0
MCS_TABLES = {"qam64": 1, "qam256": 2, "qam64lowse": 3}
NO_SD = 0xFFFFFF
SPECIAL_SYMBOLS = (4, 12)
# By service type: a name, a deadline and a packet size.
SERVICES = {1: ("embb", 300, 1400), 2: ("urllc", 20, 1400), 3: ("mmtc", 1000, 200)}
UES_A_SLICE, LOAD_MBPS_PER_MHZ = 2, 1.0
POWER_DBM, ROOM_M = 5, [30, 20]

Whole = Annotated[int, BeforeValidator(lambda v: int(v, 16) if str(v)[:2].lower() == "0x" else v)]
Slots = Annotated[int, Field(ge=0, le=80)]


class _Pattern(BaseModel):
    dl_ul_tx_period: float = Field(default=10, gt=0, le=80)
    nof_dl_slots: Slots = 6
    nof_dl_symbols: int = 8
    nof_ul_slots: Slots = 3
    pattern2: "_Pattern | None" = None

    def letters(self, scs_khz: int) -> str:
        slots, named = self.dl_ul_tx_period, self.nof_dl_slots + self.nof_ul_slots
        # The first releases gave the period in milliseconds.
        slots = round(slots * scs_khz / 15 if slots < named else slots)
        special = "S" * (slots > named and self.nof_dl_symbols >= SPECIAL_SYMBOLS[0])
        own = ("D" * self.nof_dl_slots + special).ljust(slots, "U")
        return own + (self.pattern2.letters(scs_khz) if self.pattern2 else "")


class _Quota(BaseModel):
    min_prb_policy_ratio: float = 0
    max_prb_policy_ratio: float = 100


class _Slice(BaseModel):
    sst: Whole
    sd: Whole = NO_SD
    sched_cfg: _Quota = _Quota()


class _Pdsch(BaseModel):
    mcs_table: Annotated[
        Literal["qam64", "qam256", "qam64lowse"], BeforeValidator(lambda v: str(v).lower())
    ] = "qam256"


class _Cell(BaseModel):
    """The keys that matter to a twin, with the gNB's own defaults. All others are passed over."""

    dl_arfcn: int = Field(default=536_020, ge=120_000, le=3_279_165)
    band: int | Literal["auto"] = "auto"
    bandwidth_mhz: float = Field(default=20, alias="channel_bandwidth_MHz")
    common_scs: Annotated[int, BeforeValidator(lambda v: str(v).lower().removesuffix("khz"))] = 15
    nof_antennas_dl: int = Field(default=1, ge=1)
    plmn: Annotated[str, BeforeValidator(str)] = "00101"
    pci: int = 1
    tdd_ul_dl_cfg: _Pattern | None = None
    pdsch: _Pdsch = _Pdsch()
    slicing: list[_Slice] = []

    def carrier(self) -> Values:
        frequency_ghz = round(arfcn_ghz(pl.Series([self.dl_arfcn])).item(), 6)
        values: Values = {
            "frequency_ghz": frequency_ghz,
            "bandwidth_mhz": self.bandwidth_mhz,
            "scs_khz": self.common_scs,
            "layers": min(self.nof_antennas_dl, 4),
            "mcs_table": MCS_TABLES[self.pdsch.mcs_table],
        }
        if self.tdd_ul_dl_cfg or self.band in TDD_BANDS or frequency_ghz >= TDD_FROM_GHZ:
            pattern = self.tdd_ul_dl_cfg or _Pattern()
            least, most = SPECIAL_SYMBOLS
            values["tdd"] = pattern.letters(self.common_scs)
            values["special_symbols"] = min(max(pattern.nof_dl_symbols, least), most)
        return values


def fit_gnb(path: Path, seed: int) -> Fitted:
    """Return a scenario with the file's carriers and slices, and stand-ins for all it lacks."""
    cells = _read_cells(path)
    carriers: dict[str, Values] = {}
    groups: Values = {}
    for number, cell in enumerate(cells):
        own = cell.carrier()
        name = next((k for k, other in carriers.items() if other == own), None)
        name = name or _free(f"n{cell.band}" if cell.band != "auto" else "nr", carriers)
        carriers[name] = own
        groups["gnb" if len(cells) == 1 else _free(f"pci{cell.pci}", groups)] = {
            "carrier": name,
            "sites": [[ROOM_M[0] * number, 0]],
            "propagation": "inh",
            "height_m": 3,
            "power_dbm": POWER_DBM,
            "may_sleep": False,
        }
    slices = _slices(cells)
    rooms = [{"centre": group["sites"][0], "size_m": ROOM_M} for group in groups.values()]
    ues = {"count": UES_A_SLICE * len(cells), "least_distance_m": 2, "regions": rooms}
    values = {
        "version": 1,
        "name": Path(path.name.removesuffix(".gz")).stem[:200],
        "description": f"From {path.name}",
        "seed": seed,
        "duration_s": 30,
        "profile": "e2",
        "carriers": carriers,
        "cells": groups,
        "slices": slices,
        "ues": {name: ues | {"slices": [name]} for name in slices},
        "radio": {"fading": {"nlos": "TDL-A", "delay_spread_ns": 30}},
    }
    try:
        return Fitted(Scenario.model_validate(values), _assumed(cells))
    except ValidationError as error:
        raise InputError(f"{path}: the twin cannot take it: {explain(error.errors()[0])}") from None


def _read_cells(path: Path) -> list[_Cell]:
    values = document.read(path)
    values = _merged({}, values) if isinstance(values, dict) else {}
    common, listed = values.get("cell_cfg", {}), values.get("cells", [{}])
    if not (values.keys() & {"cell_cfg", "cells"} and isinstance(listed, list) and listed):
        raise InputError(
            f"{path}: is not a gNB's configuration, which has `cell_cfg` or a list of `cells`"
        )
    cells = []
    for number, own in enumerate(listed):
        try:
            cells.append(_Cell.model_validate(_merged(common, own)))
        except ValidationError as error:
            where = f"cells.{number}" if "cells" in values else "cell_cfg"
            raise InputError(f"{path}: {where}.{explain(error.errors()[0])}") from None
    return cells


def _merged(common: Any, own: Any) -> Any:
    """Return a cell's own settings over the common ones. A key with no value is not set."""
    if not isinstance(own, dict):
        return common if own is None else own
    common = common if isinstance(common, dict) else {}
    return common | {k: _merged(common.get(k), v) for k, v in own.items() if v is not None}


def _free(name: str, taken: Values) -> str:
    return f"{name}-{len(taken) + 1}" if name in taken else name


def _slices(cells: list[_Cell]) -> Values:
    found = {(one.sst, one.sd): (one, cell.plmn) for cell in cells for one in cell.slicing}
    entries = list(found.values()) or [(_Slice(sst=1), cells[0].plmn)]
    rate_mbps = LOAD_MBPS_PER_MHZ * cells[0].bandwidth_mhz / len(entries) / UES_A_SLICE
    slices: Values = {}
    for one, plmn in entries:
        name, deadline_ms, size = SERVICES.get(one.sst, (f"sst{one.sst}", *SERVICES[1][1:]))
        quota = one.sched_cfg
        slices[_free(name, slices)] = {
            "plmn": plmn,
            "sst": one.sst,
            "sd": None if one.sd == NO_SD else one.sd,
            "deadline_ms": deadline_ms,
            "quota": {
                "min_percent": quota.min_prb_policy_ratio,
                "max_percent": quota.max_prb_policy_ratio,
            },
            "downlink": {
                "model": "poisson",
                "rate_mbps": round(rate_mbps, 3),
                "packet_bytes": size,
            },
        }
    return slices


def _assumed(cells: list[_Cell]) -> list[str]:
    keys = ("dl_arfcn", "bandwidth_mhz", "common_scs", "nof_antennas_dl")
    unset = [
        _Cell.model_fields[key].alias or key
        for key in keys
        if any(key not in cell.model_fields_set for cell in cells)
    ]
    unset += ["pdsch.mcs_table"] * any(not cell.pdsch.model_fields_set for cell in cells)
    unset += ["tdd_ul_dl_cfg"] * any("tdd" in c.carrier() and not c.tdd_ul_dl_cfg for c in cells)
    sentences = {
        f"The file has no UEs or traffic. Each cell has {UES_A_SLICE} still UEs in each slice, "
        f"which together ask for {LOAD_MBPS_PER_MHZ:g} Mbit/s for each MHz, downlink only. Edit "
        "`ues` and `slices`, or fit a KPI log of the gNB.": True,
        f"A radio's gain is not a power. Each cell sends {POWER_DBM} dBm in a room of {ROOM_M[0]} "
        f"by {ROOM_M[1]} m. Energy use and the slices' deadlines are placeholders.": True,
        f"These keys are not set, and have srsRAN's defaults: {', '.join(unset)}.": unset,
        "A slot that is neither downlink nor special counts as uplink.": any(
            "tdd" in cell.carrier() for cell in cells
        ),
        "All cells have every slice, with the last quota that the file gives it.": len(cells) > 1,
        "The profile is e2, so apps see and set only what such a gNB offers.": True,
    }
    return [sentence for sentence, applies in sentences.items() if applies]
