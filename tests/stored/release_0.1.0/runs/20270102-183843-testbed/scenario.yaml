version: 1
name: testbed
description: One n78 TDD cell in a lab, with six UEs in two slices
seed: 0
duration_s: 0.3
apps: [slicing.rule]
profile: full
carriers:
  n78:
    frequency_ghz: 3.5
    bandwidth_mhz: 20.0
    scs_khz: 30
    prbs: null
    tdd: DDDDDDSUUU
    special_symbols: 8
    overhead_percent: 14.0
    mcs_table: 2
    layers: 1
    bias_db: 0.0
    parts: []
    split: 0.5
    guard_khz: 180.0
cells:
  gnb:
    carrier: n78
    sites:
    - [0.0, 0.0]
    hexagons: null
    azimuths_deg: []
    propagation: inh
    height_m: 3.0
    power_dbm: 5.0
    antenna:
      gain_dbi: null
      beamwidth_deg: 65.0
      column: 1
      tilt_deg: 0.0
      beams: [1, 1]
    energy: {idle_w: 60.0, slope: 4.0, sleep_w: 40.0, wake_ms: 50.0}
    may_sleep: false
    donor: null
connections: []
slices:
  embb:
    plmn: '00101'
    sst: 1
    sd: null
    deadline_ms: 300.0
    target_percent: 99.0
    min_throughput_mbps: null
    discard_ms: null
    buffer_kb: 4000.0
    bler_target: 0.1
    quota: {min_percent: 0.0, max_percent: 100.0, dedicated_percent: 0.0}
    downlink: {model: poisson, packet_bytes: 1400, rate_mbps: 7.0, interval_ms: null, shape: 1.5, on_s: 1.0,
      off_s: 1.0}
    uplink: null
  urllc:
    plmn: '00101'
    sst: 2
    sd: null
    deadline_ms: 20.0
    target_percent: 99.0
    min_throughput_mbps: null
    discard_ms: null
    buffer_kb: 4000.0
    bler_target: 0.01
    quota: {min_percent: 0.0, max_percent: 100.0, dedicated_percent: 0.0}
    downlink: {model: poisson, packet_bytes: 10000, rate_mbps: 9.0, interval_ms: null, shape: 1.5, on_s: null,
      off_s: null}
    uplink: null
ues:
  phone:
    count: 4
    slices: [embb]
    carriers: []
    regions:
    - centre: [0.0, 0.0]
      size_m: [30.0, 20.0]
      radius_m: null
    positions: []
    least_distance_m: 2.0
    height_m: 1.5
    speed_kmh: 0.0
    turn_m: 50.0
    indoor_percent: 0.0
    high_loss_percent: 50.0
    loss_db: 0.0
    stay_s: null
    away_s: null
    downlink: {}
    uplink: {}
  robot:
    count: 2
    slices: [urllc]
    carriers: []
    regions:
    - centre: [0.0, 0.0]
      size_m: [30.0, 20.0]
      radius_m: null
    positions: []
    least_distance_m: 2.0
    height_m: 1.5
    speed_kmh: 3.0
    turn_m: 5.0
    indoor_percent: 0.0
    high_loss_percent: 50.0
    loss_db: 0.0
    stay_s: null
    away_s: null
    downlink: {}
    uplink: {}
radio:
  prbs_per_subband: 4
  scheduler: proportional_fair
  fairness_window_ms: 100.0
  csi_period_ms: 20.0
  csi_delay_ms: 4.0
  harq_round_trip_slots: 8
  harq_transmissions: 4
  ue_noise_figure_db: 9.0
  line_of_sight: random
  shadowing: correlated
  fading: {nlos: TDL-A, los: TDL-D, delay_spread_ns: 30.0, rician_k_db: null, least_doppler_hz: 1.0}
  handover: {hysteresis_db: 3.0, time_to_trigger_ms: 160.0, interruption_ms: 30.0, hold_ms: 2000.0, least_snr_db: -5.0,
    outage_sinr_db: -9.0, failure_ms: 1000.0, recovery_ms: 200.0}
  uplink: {max_power_dbm: 23.0, p0_dbm: -85.0, alpha: 0.8, noise_figure_db: 5.0, grant_delay_ms: 4.0}
  interferers: 3
  update_distance_m: 0.25
  measurement_ms: 40.0
  neighbours: 4
  report_subbands: false
transport:
  cu: {delay_ms: 0.0, capacity_mbps: null, packets_per_s: null}
  midhaul: {delay_ms: 0.0, capacity_mbps: null, packets_per_s: null}
  du: {delay_ms: 0.0, capacity_mbps: null, packets_per_s: null}
  fronthaul: {delay_ms: 0.0, capacity_mbps: null, packets_per_s: null}
traffic:
  load: 1.0
  curve: []
  start_hour: 0.0
  day_s: 86400.0
  files: null
  file_options: {}
controller:
  guard: true
  apart: []
  spared: []
  ric: {cores: 4.0, memory_mb: 8192.0, link_mbps: 100.0, delay_ms: 5.0}
  cu: {cores: 1.0, memory_mb: 1024.0, link_mbps: 1000.0, delay_ms: 1.0}
  du: {cores: 0.25, memory_mb: 256.0, link_mbps: 100000.0, delay_ms: 0.0}
planning:
  history: null
  most_load_percent: 85.0
  most_dimming_db: 9.0
  delay_critical: true
  growth_percent: 0.0
  wall_percent: [0.0, 0.0]
  layer_bias_db: [0.0, 0.0]
  capacity_percent: [90.0, 110.0]
  unmeasured_capacity_percent: [90.0, 110.0]
  sleep_saving_percent: [100.0, 100.0]
  dimming_saving_percent: [100.0, 100.0]
events: []
