# Status updates in the uplink, through a macro cell and two IAB relays.
# The layout and association by best SNR are from "An architecture and performance evaluation
# framework for artificial intelligence solutions in beyond 5G radio access networks". Its table of
# parameters is not public in full, so the numbers are ours.
version: 1
name: relay
description: A macro cell, two IAB relays and 30 sensors that send updates in the uplink
duration_s: 30

carriers:
  access: {frequency_ghz: 2, bandwidth_mhz: 3, scs_khz: 15, prbs: 15}

cells:
  macro:
    carrier: access
    sites: [[0, 0]]
    propagation: uma
    height_m: 25
    power_dbm: 36
    may_sleep: false
  # On their donor's carrier, relays serve UEs in one slot and use the backhaul in the next.
  relay:
    carrier: access
    donor: macro
    sites: [[-250, 0], [250, 0]]
    propagation: umi
    height_m: 10
    power_dbm: 33
    energy: {idle_w: 56, slope: 2.6, sleep_w: 39}

slices:
  status:
    sst: 3
    deadline_ms: 100
    uplink: {model: poisson, interval_ms: 20, packet_bytes: 200}

ues:
  sensor: {count: 30, regions: [{size_m: [700, 350]}]}

radio:
  prbs_per_subband: 1
  harq_round_trip_slots: 4
  uplink: {grant_delay_ms: 0}
  handover: {hysteresis_db: 0}

traffic:
  load: 1  # 0.5 is light, 1 medium and 1.5 congested
