# The speed benchmark: 7 sites of 3 sectors with 10 UEs each on average, all with full buffers.
# The network is always saturated, so here traffic.load only switches traffic on or off.
version: 1
name: urban-macro
description: 21 macro cells and 210 walking UEs with full buffers
duration_s: 10

carriers:
  n78: {frequency_ghz: 3.5, bandwidth_mhz: 20, scs_khz: 15, prbs: 100}  # 1 ms slots

cells:
  site:
    carrier: n78
    hexagons: {sites: 7, spacing_m: 500, wrap_around: true}
    azimuths_deg: [30, 150, 270]
    propagation: uma
    height_m: 25
    power_dbm: 46
    antenna: {column: 10, tilt_deg: 12}
    may_sleep: false

slices:
  embb:
    downlink: {model: full_buffer}

ues:
  ue: {count: 210, speed_kmh: 3, least_distance_m: 35}

radio:
  prbs_per_subband: 8
  csi_period_ms: 5
  fading: {nlos: TDL-C, los: TDL-D, delay_spread_ns: 300}

traffic:
  load: 1
