"""Where UEs are: drops, walks, and coming and going. No control changes any of it."""

import math

from ranloom.twin.kernel import draws
from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.paths import nearest_image
from ranloom.twin.kernel.records import NEVER, Row
from ranloom.twin.kernel.world import World

PLACING_TRIES = 100


@compiled
def place(w: World, u: int) -> None:
    """Drop a UE evenly over its region, clear of the sites if there is room."""
    ue = w.ues[u]
    key = draws.bits(draws.stream(w.clock.key, draws.PLACE, u), ue.visits)
    for attempt in range(PLACING_TRIES):
        ue.x_m = ue.centre_x_m + (2 * draws.uniform(key, 2 * attempt) - 1) * ue.half_x_m
        ue.y_m = ue.centre_y_m + (2 * draws.uniform(key, 2 * attempt + 1) - 1) * ue.half_y_m
        wrapped = nearest_image(w, ue.x_m, ue.y_m) != (ue.x_m, ue.y_m)
        if _inside(ue, ue.x_m, ue.y_m) and not wrapped and _clear_of_sites(w, ue):
            break
    ue.placed = True


@inlined
def _inside(ue: Row, x_m: float, y_m: float) -> bool:
    x, y = x_m - ue.centre_x_m, y_m - ue.centre_y_m
    return bool(abs(x) <= ue.half_x_m and abs(y) <= ue.half_y_m and x * x + y * y <= ue.radius_m**2)


@inlined
def _clear_of_sites(w: World, ue: Row) -> bool:
    for c in range(len(w.cells)):
        x_m, y_m = nearest_image(w, ue.x_m - w.cells[c].x_m, ue.y_m - w.cells[c].y_m)
        if math.sqrt(x_m**2 + y_m**2) - ue.indoor_m < ue.least_distance_m and ue.least_distance_m:
            return False
    return True


@inlined
def walk(w: World, u: int) -> None:
    """Move a UE on by one measurement period. At its region's edge it turns instead."""
    ue = w.ues[u]
    if ue.speed_mps == 0:
        return
    if ue.straight_m <= 0:
        heading_key = draws.stream(w.clock.key, draws.HEADING, u)
        heading_rad = 2 * math.pi * draws.uniform(heading_key, ue.turns)
        ue.heading_x, ue.heading_y = math.cos(heading_rad), math.sin(heading_rad)
        stretch_key = draws.stream(w.clock.key, draws.STRETCH, u)
        ue.straight_m = ue.turn_m * draws.exponential(stretch_key, ue.turns)
        ue.turns += 1
    step_m = ue.speed_mps * w.rules.visit_ticks * w.rules.tick_s
    x_m, y_m = nearest_image(w, ue.x_m + step_m * ue.heading_x, ue.y_m + step_m * ue.heading_y)
    if _inside(ue, x_m, y_m) or not _inside(ue, ue.x_m, ue.y_m):
        ue.x_m, ue.y_m = x_m, y_m
        ue.straight_m -= step_m
        ue.unsurveyed_m += step_m
    else:
        ue.straight_m = 0.0


@inlined
def come_or_go(w: World, u: int) -> None:
    """End a UE's stay or its absence when the time has come. A toggle_tick of -1 draws it anew."""
    ue, tick = w.ues[u], w.clock.tick
    if tick < ue.toggle_tick:
        return
    if ue.stay_s == 0:
        ue.toggle_tick = NEVER
        return
    if ue.toggle_tick >= 0:
        ue.expected = not ue.expected
        ue.placed = ue.placed and not ue.expected
    ue.visits += 1
    length = draws.exponential(draws.stream(w.clock.key, draws.VISIT, u), ue.visits)
    ue.toggle_tick = tick + int(length * (ue.stay_s if ue.expected else ue.away_s) / w.rules.tick_s)
