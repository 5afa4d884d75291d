# Four narrow radio units, and UEs that each use both services.
# Sizes, band, numerologies and traffic are from "A Deep Incremental Framework for Multi-Service
# Multi-Modal Devices in NextG AI-RAN Systems". Its twelve 1 Mbit/s eMBB streams are spread here
# over all 24 UEs. Positions, power, antennas, deadlines and the transport network are ours.
version: 1
name: colosseum
description: Four 3 MHz radio units and 24 UEs, each with an eMBB and a URLLC flow
duration_s: 30
apps: [slicing]

carriers:
  band:
    frequency_ghz: 0.98
    bandwidth_mhz: 3
    scs_khz: 30
    prbs: 8
    parts:  # mini-slots of 0.125 and 0.25 ms
      - {scs_khz: 60, symbols: 7, slices: [urllc]}
      - {scs_khz: 30, symbols: 7}
    split: 0.25     # one 720 kHz PRB for URLLC; after the guard, five of 360 kHz for eMBB
    guard_khz: 180

cells:
  ru:  # each covers 0.11 square kilometres
    carrier: band
    sites: [[-166, -166], [166, -166], [-166, 166], [166, 166]]
    propagation: uma
    height_m: 25
    power_dbm: 30
    antenna: {beams: [8, 1]}
    energy: {idle_w: 56, slope: 2.6, sleep_w: 39}

# Every UE is connected to all four units. Data takes the best, unless an app splits it.
connections: [[band], [band], [band], [band]]

slices:
  embb:
    sst: 1
    deadline_ms: 150
    downlink: {model: constant, rate_mbps: 0.5, packet_bytes: 1250}
  urllc:
    sst: 2
    deadline_ms: 5
    bler_target: 0.01
    downlink: {model: poisson, interval_ms: 100, packet_bytes: 125}

ues:
  ue:
    count: 24
    speed_kmh: 0  # the paper's moving case is 10.8
    regions:      # six UEs around each unit
      - {centre: [-166, -166], size_m: [332, 332]}
      - {centre: [166, -166], size_m: [332, 332]}
      - {centre: [-166, 166], size_m: [332, 332]}
      - {centre: [166, 166], size_m: [332, 332]}

transport:
  cu: {packets_per_s: 100000}
  midhaul: {capacity_mbps: 1000, delay_ms: 0.05}
  du: {packets_per_s: 100000}
  fronthaul: {capacity_mbps: 100, delay_ms: 0.025}

radio:
  prbs_per_subband: 1
  harq_round_trip_slots: 4

traffic:
  load: 1  # 0.5 is light, 1 medium and 1.5 congested
