# One indoor n78 cell as an srsRAN lab has it: 20 MHz at 30 kHz, 6 downlink slots in 10.
# With --profile e2 it reports and obeys only what such a gNB does.
version: 1
name: testbed
description: One n78 TDD cell in a lab, with six UEs in two slices
duration_s: 30
apps: [slicing]

carriers:
  n78: {frequency_ghz: 3.5, bandwidth_mhz: 20, scs_khz: 30, tdd: DDDDDDSUUU, special_symbols: 8}

cells:
  gnb:
    carrier: n78
    sites: [[0, 0]]
    propagation: inh
    height_m: 3
    power_dbm: 5
    energy: {idle_w: 60, slope: 4, sleep_w: 40}
    may_sleep: false

slices:
  embb:  # downloads that come in bursts
    sst: 1
    deadline_ms: 300
    downlink: {model: poisson, rate_mbps: 7, packet_bytes: 1400, on_s: 1, off_s: 1}
  urllc:  # video for remote control
    sst: 2
    deadline_ms: 20
    bler_target: 0.01
    downlink: {model: poisson, rate_mbps: 9, packet_bytes: 10000}

ues:
  phone: {count: 4, slices: [embb], least_distance_m: 2, regions: &lab [{size_m: [30, 20]}]}
  robot: {count: 2, slices: [urllc], least_distance_m: 2, speed_kmh: 3, turn_m: 5, regions: *lab}

radio:
  prbs_per_subband: 4
  csi_period_ms: 20
  csi_delay_ms: 4
  update_distance_m: 0.25
  fading: {nlos: TDL-A, delay_spread_ns: 30}

traffic:
  load: 1  # 0.5 is light, 1 medium and 1.5 congested
