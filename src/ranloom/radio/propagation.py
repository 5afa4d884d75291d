"""Path loss, line of sight, shadowing and building entry loss (TR 38.901 clause 7.4).

Each function takes scalars, and runs both in Python and inside the compiled kernel.
"""

import math

from ranloom.radio.scalar import scalar

ENVIRONMENTS = ("uma", "umi", "inh", "rma")
UMA, UMI, INH, RMA = range(4)

LIGHT_M_PER_S = 3e8
RURAL_BUILDING_M = 5.0
RURAL_STREET_M = 20.0

# By environment. Shadowing is from Table 7.4.1-1, its correlation distance from Table 7.5-6, and
# that of the line-of-sight state from Table 7.6.3.1-2.
SHADOWING_LOS_DB = (4.0, 4.0, 3.0, 4.0)
SHADOWING_NLOS_DB = (6.0, 7.82, 8.03, 8.0)
SHADOWING_INDOOR_DB = (7.0, 7.0, 8.03, 8.0)
SHADOWING_LOS_M = (37.0, 10.0, 10.0, 37.0)
SHADOWING_NLOS_M = (50.0, 13.0, 6.0, 120.0)
LOS_STATE_M = (50.0, 50.0, 10.0, 60.0)

INDOOR_DB_PER_M = 0.5
WALL_SIGMA_DB = (4.4, 6.5)  # low-loss, high-loss


@scalar
def path_loss_db(
    environment: int,
    distance_2d_m: float,
    frequency_ghz: float,
    bs_height_m: float,
    ue_height_m: float,
    environment_height_m: float = 1.0,
) -> tuple[float, float]:
    """Return the loss with and without line of sight (Table 7.4.1-1)."""
    rise_m = bs_height_m - ue_height_m
    distance_3d_m = max(math.sqrt(distance_2d_m**2 + rise_m**2), 1.0)
    log_d, log_f = math.log10(distance_3d_m), math.log10(frequency_ghz)
    heights_m2 = (bs_height_m - environment_height_m) * (ue_height_m - environment_height_m)
    breakpoint_m = 4 * heights_m2 * frequency_ghz * 1e9 / LIGHT_M_PER_S
    far = distance_2d_m > breakpoint_m
    log_break = math.log10(max(breakpoint_m**2 + rise_m**2, 1.0)) if far else 0.0
    if environment == UMA:
        los = 28.0 + 20 * log_f + (40 * log_d - 9 * log_break if far else 22 * log_d)
        nlos = 13.54 + 39.08 * log_d + 20 * log_f - 0.6 * (ue_height_m - 1.5)
    elif environment == UMI:
        los = 32.4 + 20 * log_f + (40 * log_d - 9.5 * log_break if far else 21 * log_d)
        nlos = 22.4 + 35.3 * log_d + 21.3 * log_f - 0.3 * (ue_height_m - 1.5)
    elif environment == INH:
        los = 32.4 + 17.3 * log_d + 20 * log_f
        nlos = 17.3 + 38.3 * log_d + 24.9 * log_f
    else:
        breakpoint_m = 2 * math.pi * bs_height_m * ue_height_m * frequency_ghz * 1e9 / LIGHT_M_PER_S
        if distance_2d_m <= breakpoint_m:
            los = _rural_near_db(distance_3d_m, frequency_ghz)
        else:
            los = _rural_near_db(breakpoint_m, frequency_ghz)
            los += 40 * math.log10(distance_3d_m / breakpoint_m)
        nlos = _rural_blocked_db(log_d, log_f, bs_height_m, ue_height_m)
    return los, max(los, nlos)


@scalar
def _rural_near_db(distance_m: float, frequency_ghz: float) -> float:
    clutter = math.pow(RURAL_BUILDING_M, 1.72)
    return (
        20 * math.log10(40 * math.pi * distance_m * frequency_ghz / 3)
        + min(0.03 * clutter, 10.0) * math.log10(distance_m)
        - min(0.044 * clutter, 14.77)
        + 0.002 * math.log10(RURAL_BUILDING_M) * distance_m
    )


@scalar
def _rural_blocked_db(log_d: float, log_f: float, bs_height_m: float, ue_height_m: float) -> float:
    log_bs = math.log10(bs_height_m)
    return (
        161.04
        - 7.1 * math.log10(RURAL_STREET_M)
        + 7.5 * math.log10(RURAL_BUILDING_M)
        - (24.37 - 3.7 * (RURAL_BUILDING_M / bs_height_m) ** 2) * log_bs
        + (43.42 - 3.1 * log_bs) * (log_d - 3)
        + 20 * log_f
        - (3.2 * math.log10(11.75 * ue_height_m) ** 2 - 4.97)
    )


@scalar
def los_probability(environment: int, outdoor_m: float, ue_height_m: float) -> float:
    """Return the chance of line of sight at an outdoor distance (Table 7.4.2-1; open office)."""
    if environment == RMA:
        return min(1.0, math.exp(-(outdoor_m - 10) / 1000))
    if environment == INH:
        if outdoor_m <= 49:
            return min(1.0, math.exp(-(outdoor_m - 5) / 70.8))
        return 0.54 * math.exp(-(outdoor_m - 49) / 211.7)
    if outdoor_m <= 18:
        return 1.0
    near = 18 / outdoor_m
    if environment == UMI:
        return near + math.exp(-outdoor_m / 36) * (1 - near)
    street = near + math.exp(-outdoor_m / 63) * (1 - near)
    return min(1.0, street * (1 + _high_ue_term(outdoor_m, ue_height_m)))


@scalar
def _high_ue_term(distance_m: float, ue_height_m: float) -> float:
    if ue_height_m <= 13 or distance_m <= 18:
        return 0.0
    height = math.pow((ue_height_m - 13) / 10, 1.5)
    return height * 1.25 * (distance_m / 100) ** 3 * math.exp(-distance_m / 150)


@scalar
def uma_environment_height_m(distance_2d_m: float, ue_height_m: float, uniform: float) -> float:
    """Return the effective environment height for a uniform draw (Table 7.4.1-1, note 1)."""
    at_street = 1 / (1 + _high_ue_term(distance_2d_m, ue_height_m))
    choices = math.floor((ue_height_m - 1.5 - 12) / 3) + 1
    if uniform < at_street or choices < 1:
        return 1.0
    return 12.0 + 3 * math.floor(choices * (uniform - at_street) / (1 - at_street))


def wall_loss_db(frequency_ghz: float, high_loss: bool) -> float:
    """Return the loss through a building's outer wall (Tables 7.4.3-1 and -2, Release 16)."""
    concrete = math.pow(10, -(5 + 4 * frequency_ghz) / 10)
    if high_loss:
        return 5 - 10 * math.log10(0.7 * 10 ** (-(23 + 0.3 * frequency_ghz) / 10) + 0.3 * concrete)
    return 5 - 10 * math.log10(0.3 * 10 ** (-(2 + 0.2 * frequency_ghz) / 10) + 0.7 * concrete)
