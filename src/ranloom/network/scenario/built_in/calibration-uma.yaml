# TR 38.901 clause 7.8.1, large-scale calibration: urban macro at 6 GHz. For `ranloom coverage`.
version: 1
name: calibration-uma
description: TR 38.901 large-scale calibration, urban macro at 6 GHz
duration_s: 1

carriers:
  band: {frequency_ghz: 6, bandwidth_mhz: 20, scs_khz: 15, prbs: 111}  # noise over all 20 MHz

cells:
  site:
    carrier: band
    hexagons: {sites: 19, spacing_m: 500, wrap_around: true}
    azimuths_deg: [30, 150, 270]
    propagation: uma
    height_m: 25
    power_dbm: 49
    antenna: {column: 10, tilt_deg: 12}

slices:
  embb:
    downlink: {model: full_buffer}

ues:
  ue: {count: 570, indoor_percent: 80, least_distance_m: 35}

radio:
  shadowing: independent  # as in the 3GPP drops
  fading: {nlos: none, los: none}

traffic:
  load: 1
