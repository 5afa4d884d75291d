"""Large-scale signal levels of dropped UEs, from the kernel's own paths, with no time passing."""

from collections.abc import Mapping

import numpy as np

from ranloom.network.layout import CellInfo
from ranloom.network.metrics import Column
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.traffic import Slice, Source, Traffic, UeGroup
from ranloom.twin.build.assembly import build_world, describe, key_of
from ranloom.twin.kernel.step import kernel
from ranloom.twin.sheet import Sheet

_SILENT = Slice(downlink=Source(model="constant", rate_mbps=0))


def _without_traffic(scenario: Scenario, groups: Mapping[str, UeGroup], seed: int) -> Scenario:
    plain: dict[str, object] = {"slices": [], "downlink": {}, "uplink": {}}
    ues = {name: group.model_copy(update=plain) for name, group in groups.items()}
    changes = {"ues": ues, "slices": {"silent": _SILENT}, "traffic": Traffic(), "seed": seed}
    return scenario.model_copy(update=changes)


def cell_infos(scenario: Scenario) -> tuple[CellInfo, ...]:
    """Return a scenario's cells."""
    bare = _without_traffic(scenario, {"ue": UeGroup(count=1)}, 0)
    return describe(build_world(bare, ()), bare).cells


def survey(scenario: Scenario, groups: Mapping[str, UeGroup], drop: int) -> dict[str, Column]:
    """Drop these UEs into a scenario's cells, and return each one's place, cell and signal.

    Every `drop` has other UEs on the same map of shadowing. The serving cell is the strongest, and
    the geometry SINR has every cell of its carrier at full power. The serving cell uses its best
    beam, and the others a beam of average gain.
    """
    w = build_world(_without_traffic(scenario, groups, key_of(scenario.seed, 3 + drop)), ())
    if scenario.radio.shadowing != "independent":
        w.rules["map_key"] = key_of(scenario.seed, 0)
    Sheet(w)  # the kernel counts even these first connections
    kernel()(w.directory, 0, False)
    real, cells = w.ues["relay"] < 0, w.cells
    ues, paths = w.ues[real], w.paths[real]
    received = paths["gain"] * cells["mw_per_mhz"]
    serving = (received * paths["beam_gain"] * cells["subcarrier_mhz"] * cells["favour"]).argmax(
        axis=1
    )
    own = paths[np.arange(len(ues)), serving]
    gain = np.maximum(own["gain"].astype(np.float64) * own["beam_gain"], 1e-30)
    others = (cells["carrier"] == cells["carrier"][serving, None]) & (
        np.arange(len(cells)) != serving[:, None]
    )
    unwanted = (received * others).sum(axis=1) + w.rules["noise_mw_per_mhz"]
    return {
        "x_m": ues["x_m"],
        "y_m": ues["y_m"],
        "cell": serving,
        "indoor": ues["indoor"] > 0,
        "coupling_gain_db": 10 * np.log10(gain),
        "sinr_db": 10 * np.log10(gain * cells["mw_per_mhz"][serving] / unwanted),
    }
