"""Cells: where they stand, their antennas, their parts and their power."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ranloom.network.control import SCHEDULERS, Quota
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.cells import CellGroup, Hexagons
from ranloom.radio import antenna, fading
from ranloom.radio.profiles import PROFILES
from ranloom.radio.propagation import ENVIRONMENTS
from ranloom.twin.build.spectrum import part_templates, split_bandwidth
from ranloom.twin.kernel.lanes import WIDTH
from ranloom.twin.kernel.records import BEAMED, UPLINK
from ranloom.twin.kernel.routing import SHARED_PIPES
from ranloom.twin.kernel.world import World

SECTOR_GAIN_DBI = 8.0
_TURN = complex(0.5, math.sqrt(3) / 2)


def site_positions_m(group: CellGroup) -> list[tuple[float, float]]:
    """Return where a group's sites stand."""
    grid = group.hexagons
    if grid is None:
        return group.sites
    points = [0j]
    for ring in range(1, grid.rings + 1):
        points += [(ring + n * _TURN**2) * _TURN**side for side in range(6) for n in range(ring)]
    scaled = [point * grid.spacing_m for point in points[: grid.sites]]
    return [(round(point.real, 6) + 0.0, round(point.imag, 6) + 0.0) for point in scaled]


def _images_m(grid: Hexagons) -> list[tuple[float, float]]:
    shifts = [(grid.rings + 1 + grid.rings * _TURN) * _TURN**n * grid.spacing_m for n in range(6)]
    return [(shift.real, shift.imag) for shift in shifts]


def cell_groups(scenario: Scenario) -> list[CellGroup]:
    """Return each cell's group."""
    return [group for group in scenario.cells.values() for _ in range(group.count)]


def build_cells(w: World, scenario: Scenario) -> None:
    """Fill the tables of cells, parts and the transport network."""
    cell_ids, carriers = scenario.cell_ids, list(scenario.carriers)
    cells = w.make("cells", len(cell_ids))
    start = 0
    for group in scenario.cells.values():
        rows, k = cells[start : start + group.count], carriers.index(group.carrier)
        rows["mast"] = start + np.arange(group.count) // max(len(group.azimuths_deg), 1)
        start += group.count
        _describe(rows, group)
        rows["carrier"], rows["donor"] = k, cell_ids.index(group.donor) if group.donor else -1
        rows["most_mw_per_mhz"] = 10 ** (group.power_dbm / 10) / w.carriers[k]["width_mhz"]
        rows["subcarrier_mhz"] = scenario.carriers[group.carrier].scs_khz / 1000
        rows["favour"] = 10 ** (scenario.carriers[group.carrier].bias_db / 10)
        rows["wake_ticks"] = round(group.energy.wake_ms / 1000 / w.rules["tick_s"])
        w.carriers["beamed"][k] |= group.antenna.beams != (1, 1)
    cells["mw_per_mhz"] = cells["most_mw_per_mhz"]
    cells["scheduler"] = SCHEDULERS.index(scenario.radio.scheduler)
    sites: dict[tuple[float, ...], int] = {}
    places = cells[["x_m", "y_m", "height_m", "environment"]].tolist()
    cells["site"] = [sites.setdefault(place, len(sites)) for place in places]
    grids = [g.hexagons for g in scenario.cells.values() if g.hexagons and g.hexagons.wrap_around]
    w.fill("images", np.array(_images_m(grids[0]) if grids else []).reshape(-1, 2))
    w.rules["unwrapped_m2"] = (w.images[:1] ** 2).sum() / 4
    _build_codebooks(w, scenario)
    _build_parts(w, scenario)
    _build_spectra(w)
    _build_pipes(w, scenario)


def _describe(rows: NDArray[Any], group: CellGroup) -> None:
    azimuths_deg, aerial = group.azimuths_deg or [0.0], group.antenna
    rows["x_m"], rows["y_m"] = np.repeat(site_positions_m(group), len(azimuths_deg), axis=0).T
    rows["azimuth_rad"] = np.tile(np.radians(azimuths_deg), group.site_count)
    rows["height_m"], rows["environment"] = group.height_m, ENVIRONMENTS.index(group.propagation)
    rows["sectored"], rows["beamwidth_deg"] = bool(group.azimuths_deg), aerial.beamwidth_deg
    usual_dbi = SECTOR_GAIN_DBI if group.azimuths_deg else 0.0
    rows["gain_dbi"] = usual_dbi if aerial.gain_dbi is None else aerial.gain_dbi
    rows["column"], rows["tilt_sine"] = aerial.column, math.sin(math.radians(aerial.tilt_deg))
    rows["beam_columns"], rows["beam_rows"] = aerial.beams


@lru_cache(maxsize=8)
def _codebook(beams: tuple[int, int], profile: str, k_db: float | None) -> NDArray[np.float32]:
    rays = fading.departure_rays(PROFILES[profile], k_db) if profile in PROFILES else None
    return antenna.codebook_gains(*beams, rays).ravel()


def _build_codebooks(w: World, scenario: Scenario) -> None:
    settings = scenario.radio.fading
    starts: dict[tuple[tuple[int, int], str], int] = {}
    books: list[NDArray[np.float32]] = []
    for cell, group in zip(w.cells, cell_groups(scenario), strict=True):
        for field, profile in (("nlos_codebook", settings.nlos), ("los_codebook", settings.los)):
            key = group.antenna.beams, profile if profile.startswith("CDL") else "none"
            if key not in starts:
                starts[key] = sum(map(len, books))
                books.append(_codebook(*key, settings.rician_k_db))
            cell[field] = starts[key]
    w.fill("codebooks", np.concatenate(books))


def _build_parts(w: World, scenario: Scenario) -> None:
    templates, cells = part_templates(w, scenario), w.cells
    sizes = np.array([len(templates[k]) for k in cells["carrier"]])
    cells["first_part"] = np.cumsum(sizes) - sizes
    parts = w.make("parts", sizes.sum())
    for k, template in enumerate(templates):
        firsts = cells["first_part"][cells["carrier"] == k]
        parts[firsts[:, None] + np.arange(len(template))] = template
    owner = parts["cell"] = np.repeat(np.arange(len(cells)), sizes)
    carrier = cells["carrier"][owner]
    first = cells["first_part"][owner]
    paired = w.carriers["parts"][carrier] == 2
    parts["sibling"] = np.where(paired, first + ((np.arange(len(parts)) - first) ^ 1), -1)
    parts["kind"] = UPLINK * parts["uplink"] + BEAMED * w.carriers["beamed"][carrier]
    relayed = np.zeros(len(cells), dtype=np.uint8)
    for c, donor in enumerate(cells["donor"]):
        if donor >= 0 and cells["carrier"][donor] == cells["carrier"][c]:
            relayed[c] = 1 if relayed[donor] == 2 else 2
    parts["relayed"] = relayed[owner]
    parts["special"] = parts["kind"] > 0
    w.make("room", len(parts), w.band_share.shape[1])
    w.make("quotas", len(parts), len(scenario.slices))["most"] = 1.0
    quotas = [entry.quota.value for entry in scenario.slices.values()]
    for c, group in enumerate(cell_groups(scenario)):
        split_bandwidth(
            w, c, scenario.carriers[group.carrier], scenario.carriers[group.carrier].split
        )
        for s, quota in enumerate(quotas):
            if quota != Quota():
                set_quota(w, c, s, quota)


def set_quota(w: World, c: int, s: int, quota: Quota) -> None:
    """Give a slice a quota in its part of a cell, in both directions."""
    cell = w.cells[c]
    k = cell["carrier"]
    count, first = int(w.carriers[k]["parts"]), int(cell["first_part"]) + int(w.slice_part[k, s])
    least, most, dedicated = quota
    for index in range(first, first + count * int(w.rules["directions"]), count):
        row, part = w.quotas[index, s], w.parts[index]
        row["least"], row["most"], row["dedicated"] = least / 100, most / 100, dedicated / 100
        part["has_quota"] = part["special"] = True


def _build_spectra(w: World) -> None:
    cells, blocks = w.cells, w.band_share.shape[1]
    for name in ("power", "power_shape", "sent", "mean_sent", "mean_heard", "heard"):
        w.make(name, len(cells), blocks)
    w.power_shape[:] = w.band_share[cells["carrier"]] > 0
    w.power[:] = w.power_shape * cells["mw_per_mhz"][:, None, None]
    w.mean_heard[:] = w.rules["ul_noise_mw_per_mhz"]
    w.make("load", WIDTH * math.ceil(len(cells) / WIDTH))
    w.make("far_heard", len(w.load))
    w.make("beams", 2 * len(cells), blocks * WIDTH)
    w.make("filled", len(w.parts), blocks)
    w.make("free", len(w.parts), blocks)
    w.make("slots", len(w.parts))


def _build_pipes(w: World, scenario: Scenario) -> None:
    pipes, transport = w.make("pipes", 2, SHARED_PIPES + len(w.cells)), scenario.transport
    for n, hop in enumerate((transport.cu, transport.midhaul, transport.du, transport.fronthaul)):
        rows = pipes[:, n : n + 1 if n < SHARED_PIPES else None]
        rows["delay_s"] = hop.delay_ms / 1000
        rows["s_per_byte"] = 8e-6 / hop.capacity_mbps if hop.capacity_mbps else 0.0
        rows["s_per_packet"] = 1 / hop.packets_per_s if hop.packets_per_s else 0.0
    w.rules["has_transport"] = any(
        pipes[f].any() for f in ("delay_s", "s_per_byte", "s_per_packet")
    )
