# TR 38.901 clause 7.8.1, large-scale calibration: open office at 6 GHz. For `ranloom coverage`.
version: 1
name: calibration-inh
description: TR 38.901 large-scale calibration, open office at 6 GHz
duration_s: 1

carriers:
  band: {frequency_ghz: 6, bandwidth_mhz: 20, scs_khz: 15, prbs: 111}  # noise over all 20 MHz

cells:
  site:
    carrier: band
    sites: [[-50, -10], [-30, -10], [-10, -10], [10, -10], [30, -10], [50, -10],
            [-50, 10], [-30, 10], [-10, 10], [10, 10], [30, 10], [50, 10]]
    azimuths_deg: [30, 150, 270]
    propagation: inh
    height_m: 3
    power_dbm: 24
    antenna: {column: 10, tilt_deg: 20}

slices:
  embb:
    downlink: {model: full_buffer}

ues:
  ue: {count: 360, height_m: 1, least_distance_m: 0, regions: [{size_m: [120, 50]}]}

radio:
  shadowing: independent  # as in the 3GPP drops
  fading: {nlos: none, los: none}

traffic:
  load: 1
