# An LTE macro cell with NR small cells in two bands, over one day.
# Bands, powers, arrays, the 60 UEs and the packet gaps are from "Harnessing the Power of LLMs,
# Informers and Decision Transformers for Intent-driven RAN Management in 6G". The layout, packet
# sizes, deadlines, power draw and the day's curve are ours.
version: 1
name: hetnet
description: An LTE macro cell, eight NR small cells and 60 UEs in four slices, over one day
duration_s: 120
apps: [slicing, steering, sleep]

carriers:
  lte: {frequency_ghz: 0.8, bandwidth_mhz: 40, scs_khz: 15, prbs: 200, layers: 2}
  n78: {frequency_ghz: 3.5, bandwidth_mhz: 50, scs_khz: 15, tdd: DDDSU}
  # The bias draws UEs to the wider band wherever its signal is good enough.
  n257: {frequency_ghz: 30, bandwidth_mhz: 100, scs_khz: 60, tdd: DDDSU, bias_db: 10}

cells:
  macro:
    carrier: lte
    sites: [[0, 0]]
    propagation: uma
    height_m: 25
    power_dbm: 38
    antenna: {gain_dbi: 10}
    energy: {idle_w: 260, slope: 4.7, sleep_w: 150}
    may_sleep: false  # it provides coverage
  mid:
    carrier: n78
    sites: [[200, 0], [0, 200], [-200, 0], [0, -200]]
    propagation: umi
    height_m: 10
    power_dbm: 43
    antenna: {beams: [64, 1]}
    energy: {idle_w: 110, slope: 8, sleep_w: 15, wake_ms: 50}
  high:
    carrier: n257
    sites: [[140, 140], [-140, 140], [-140, -140], [140, -140]]
    propagation: umi
    height_m: 10
    power_dbm: 43
    antenna: {beams: [16, 8]}
    energy: {idle_w: 80, slope: 8, sleep_w: 15, wake_ms: 50}

# Dual connectivity. Data takes the first connection that works, unless an app splits it.
connections:
  - [n78, n257]
  - [lte]

slices:
  video:  # cloud-rendered frames
    sst: 1
    sd: 1
    deadline_ms: 100
    downlink: {model: pareto, interval_ms: 12.5, packet_bytes: 60000}
  gaming:
    sst: 1
    sd: 2
    deadline_ms: 40
    downlink: {model: uniform, interval_ms: 40, packet_bytes: 25000}
  voice:
    sst: 1
    sd: 3
    deadline_ms: 100
    downlink: {model: poisson, interval_ms: 20, packet_bytes: 80}
  urllc:  # data for vehicles
    sst: 2
    deadline_ms: 5
    bler_target: 0.01
    downlink: {model: poisson, interval_ms: 0.5, packet_bytes: 200}

ues:
  video: {count: 15, slices: [video], speed_kmh: 3, regions: &town [{radius_m: 300}]}
  gaming: {count: 15, slices: [gaming], speed_kmh: 3, regions: *town}
  voice: {count: 15, slices: [voice], speed_kmh: 3, regions: *town}
  vehicle: {count: 15, slices: [urllc], speed_kmh: 30, regions: *town}

radio:
  fading: {delay_spread_ns: 100}
  harq_round_trip_slots: 4
  neighbours: 8

traffic:
  load: 1          # in the evening, 0.5 is light, 1 medium and 1.5 congested
  start_hour: 19
  day_s: 120       # one day's curve takes two minutes; radio and wake-up times stay real
  curve: [0.55, 0.35, 0.22, 0.15, 0.12, 0.13, 0.2, 0.35, 0.5, 0.6, 0.66, 0.7,
          0.74, 0.74, 0.74, 0.76, 0.8, 0.85, 0.9, 0.96, 1.0, 1.0, 0.92, 0.76]
