"""Large-scale gains from every cell to one UE: path loss, shadowing, walls and antennas."""

import math

from ranloom.radio import antenna, propagation
from ranloom.radio.propagation import INH, UMA
from ranloom.twin.kernel import draws
from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World

# Line of sight fades in and out over this many log-odds, a few metres, rather than at a step.
SIGHT_BLEND = 0.4


@compiled
def renew_paths(w: World, u: int) -> None:
    """Work out the UE's path to each cell. Sectors on one mast share all but the antenna."""
    ue = w.ues[u]
    mast = -1
    loss_db, sight, bearing_rad, drop_rad, column_gain = 0.0, 0.0, 0.0, 0.0, 1.0
    for c in range(len(w.cells)):
        cell, path = w.cells[c], w.paths[u, c]
        if cell.mast != mast:
            mast, column_gain = cell.mast, 1.0
            x_m, y_m = nearest_image(w, ue.x_m - cell.x_m, ue.y_m - cell.y_m)
            distance_m, rise_m = math.sqrt(x_m**2 + y_m**2), cell.height_m - ue.height_m
            loss_db, sight = _site_loss_db(w, u, cell, path.map, x_m, y_m, distance_m)
            bearing_rad, drop_rad = math.atan2(y_m, x_m), math.atan2(rise_m, distance_m)
            if cell.column > 1:
                column_gain = antenna.array_gain(cell.column, math.sin(drop_rad) - cell.tilt_sine)
        turn_rad = bearing_rad - cell.azimuth_rad
        turn_rad -= 2 * math.pi * math.floor(turn_rad / (2 * math.pi) + 0.5)
        gain = math.exp(
            (_element_gain_db(cell, turn_rad, drop_rad) - loss_db) * (math.log(10) / 10)
        )
        # A relay does not hear itself: it never sends and receives at once on one carrier.
        path.gain = 0.0 if c == ue.relay else gain * column_gain
        path.sight = sight > 0.5
        _aim(w, cell, path, turn_rad, drop_rad)
    ue.unsurveyed_m = 0.0


@inlined
def nearest_image(w: World, x_m: float, y_m: float) -> tuple[float, float]:
    """Return the shortest of an offset's equivalents under wrap-around."""
    best_x, best_y = x_m, y_m
    for n in range(len(w.images) if x_m**2 + y_m**2 > w.rules.unwrapped_m2 else 0):
        x, y = x_m - w.images[n, 0], y_m - w.images[n, 1]
        if x * x + y * y < best_x * best_x + best_y * best_y:
            best_x, best_y = x, y
    return best_x, best_y


@inlined
def _site_loss_db(
    w: World, u: int, cell: Row, map_number: int, x_m: float, y_m: float, distance_m: float
) -> tuple[float, float]:
    """Return all losses from a site, and how much of line of sight there is, from 0 to 1."""
    ue, kind, rules = w.ues[u], cell.environment, w.rules
    walled = ue.indoor and kind != INH
    owner = cell.site + (u + 1) * len(w.cells) * rules.own_maps + (map_number << 40)
    sight = float(rules.sight)
    if sight < 0:
        outdoor_m = distance_m - ue.indoor_m * walled
        key = draws.stream(rules.map_key, draws.SIGHT, owner)
        sight = _sight(key, kind, x_m, y_m, outdoor_m, ue.height_m)
    clutter_m = 1.0
    if kind == UMA and ue.height_m > 13:
        draw = draws.uniform(draws.stream(rules.map_key, draws.CLUTTER, u), cell.site)
        clutter_m = propagation.uma_environment_height_m(distance_m, ue.height_m, draw)
    frequency_ghz = w.carriers[cell.carrier].frequency_ghz
    los_db, nlos_db = propagation.path_loss_db(
        kind, distance_m, frequency_ghz, cell.height_m, ue.height_m, clutter_m
    )
    if rules.shadowing:
        key = draws.stream(rules.map_key, draws.SHADOW, owner)
        indoor_db = propagation.SHADOWING_INDOOR_DB[kind]
        if sight > 0:
            shadow = draws.field(key, x_m, y_m, propagation.SHADOWING_LOS_M[kind])
            los_db += shadow * (indoor_db if walled else propagation.SHADOWING_LOS_DB[kind])
        if sight < 1:
            shadow = draws.field(draws.bits(key, -1), x_m, y_m, propagation.SHADOWING_NLOS_M[kind])
            nlos_db += shadow * (indoor_db if walled else propagation.SHADOWING_NLOS_DB[kind])
    loss_db = sight * los_db + (1 - sight) * nlos_db + ue.loss_db
    return loss_db + w.wall_db[u, cell.carrier] * walled, sight * (not walled)


@inlined
def _sight(key: int, kind: int, x_m: float, y_m: float, outdoor_m: float, height_m: float) -> float:
    """A soft line-of-sight state, in the manner of TR 38.901 clause 7.6.3.3."""
    chance = propagation.los_probability(kind, outdoor_m, height_m)
    if chance >= 1:
        return 1.0
    level = 0.5 * math.erfc(
        draws.field(key, x_m, y_m, propagation.LOS_STATE_M[kind]) / math.sqrt(2)
    )
    log_odds = math.log(chance * (1 - level) / (level * (1 - chance)))
    return min(max(0.5 + log_odds / SIGHT_BLEND, 0.0), 1.0)


@inlined
def _element_gain_db(cell: Row, turn_rad: float, drop_rad: float) -> float:
    if not cell.sectored:
        return float(cell.gain_dbi)
    across_db = antenna.element_loss_db(math.degrees(turn_rad), cell.beamwidth_deg)
    down_db = antenna.element_loss_db(math.degrees(drop_rad), cell.beamwidth_deg)
    return float(cell.gain_dbi) - min(across_db + down_db, antenna.PATTERN_FLOOR_DB)


@inlined
def _aim(w: World, cell: Row, path: Row, turn_rad: float, drop_rad: float) -> None:
    """Find the UE's row in the cell's codebook, and the beam nearest to it."""
    columns, rows = cell.beam_columns, cell.beam_rows
    across, down = 0, 0
    if columns * rows > 1:
        across = antenna.direction_index(columns, math.sin(turn_rad) * math.cos(drop_rad))
        down = antenna.direction_index(rows, math.sin(drop_rad))
    codebook = cell.los_codebook if path.sight else cell.nlos_codebook
    path.direction = codebook + (across * antenna.directions(rows) + down) * columns * rows
    path.beam = antenna.nearest_beam(columns, across) * rows + antenna.nearest_beam(rows, down)
    path.beam_gain = w.codebooks[path.direction + path.beam]
