# Dense millimetre-wave radio units, for user association.
# Spacing, height, band, power, numerology, speed and the slices' promises are from "Intelligent QoS
# aware slice resource allocation with user association parameterization for beyond 5G ORAN based
# architecture using DRL". Its tables are not public in full: counts, bandwidth, arrays and packet
# sizes are ours.
version: 1
name: hotspot
description: Four radio units 50 m apart at 26 GHz, and 16 UEs at 30 km/h in two slices
duration_s: 30

carriers:
  n258: {frequency_ghz: 26, bandwidth_mhz: 50, scs_khz: 15, prbs: 270}

cells:
  ru:
    carrier: n258
    sites: [[-25, -25], [25, -25], [-25, 25], [25, 25]]
    propagation: inh
    height_m: 3.25
    power_dbm: 23
    antenna: {beams: [8, 1]}
    energy: {idle_w: 14, slope: 4, sleep_w: 9}

slices:
  embb:
    sst: 1
    deadline_ms: 10
    min_throughput_mbps: 16
    downlink: {model: poisson, rate_mbps: 20, packet_bytes: 1500}
  urllc:
    sst: 2
    deadline_ms: 2
    min_throughput_mbps: 3.8
    bler_target: 0.01
    downlink: {model: constant, rate_mbps: 4, packet_bytes: 500}

ues:
  embb: {count: 8, slices: [embb], speed_kmh: 30, least_distance_m: 2, regions: &hall [{size_m: [100, 100]}]}
  urllc: {count: 8, slices: [urllc], speed_kmh: 30, least_distance_m: 2, regions: *hall}

radio:
  csi_period_ms: 2
  csi_delay_ms: 1
  harq_round_trip_slots: 2
  measurement_ms: 20
  update_distance_m: 0.25
  fading: {nlos: CDL-A, los: CDL-D, delay_spread_ns: 30}
  # The units share one DU, so a change of unit interrupts nothing. With no app, the best SNR wins.
  handover: {hysteresis_db: 0, time_to_trigger_ms: 0, interruption_ms: 0}

traffic:
  load: 1  # 0.5 is light, 1 medium and 1.5 congested
