# `colosseum` on a 20 MHz channel, with traffic that comes in bursts. All that differs is ours.
# Power per hertz is the same, and mean eMBB traffic grows about as the bandwidth does.
# URLLC is a haptic stream: the paper's 125-byte packets at 4 kHz while a hand is in contact.
version: 1
name: colosseum-20mhz
description: Four 20 MHz radio units and 24 UEs, each with bursty eMBB and URLLC flows
duration_s: 10
apps: [multiservice]

carriers:
  band:
    frequency_ghz: 0.98
    bandwidth_mhz: 20
    scs_khz: 30
    parts:  # mini-slots of 0.125 and 0.25 ms
      - {scs_khz: 60, symbols: 7, slices: [urllc]}
      - {scs_khz: 30, symbols: 7}
    split: 0.33     # nine 720 kHz PRBs, for three bursts at once; then 32 of 360 kHz for eMBB
    guard_khz: 180

cells:
  ru:
    carrier: band
    sites: [[-166, -166], [166, -166], [-166, 166], [166, 166]]
    propagation: uma
    height_m: 25
    power_dbm: 38
    antenna: {beams: [8, 1]}
    energy: {idle_w: 56, slope: 2.6, sleep_w: 39}

# Every UE is connected to all four units. Data takes the best, unless an app splits it.
connections: [[band], [band], [band], [band]]

slices:
  embb:  # video segments: 9 Mbit/s for a third of the time
    sst: 1
    deadline_ms: 150
    downlink: {model: poisson, rate_mbps: 3, packet_bytes: 1250, on_s: 0.2, off_s: 0.4}
  urllc:  # 4 Mbit/s for a fifth of the time
    sst: 2
    deadline_ms: 5
    bler_target: 0.01
    downlink: {model: poisson, rate_mbps: 0.8, packet_bytes: 125, on_s: 0.05, off_s: 0.2}

ues:
  ue:
    count: 24
    speed_kmh: 0  # the paper's moving case is 10.8
    regions:      # six UEs around each unit
      - {centre: [-166, -166], size_m: [332, 332]}
      - {centre: [166, -166], size_m: [332, 332]}
      - {centre: [-166, 166], size_m: [332, 332]}
      - {centre: [166, 166], size_m: [332, 332]}

transport:  # ten times `colosseum`'s, so that the air stays the bottleneck
  cu: {packets_per_s: 1000000}
  midhaul: {capacity_mbps: 10000, delay_ms: 0.05}
  du: {packets_per_s: 1000000}
  fronthaul: {capacity_mbps: 1000, delay_ms: 0.025}

radio:
  prbs_per_subband: 2
  harq_round_trip_slots: 4

traffic:
  load: 1  # 0.5 is light, 1 medium and 1.5 congested
