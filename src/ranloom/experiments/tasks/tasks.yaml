# Each task runs at loads 0.5, 1 and 1.5, on the seeds 500 to 519. A task's version rises when the
# same app would score otherwise: after a change here, to its scenario or to the twin's physics.
# hetnet starts at 19:00, so its first 20 s are the busy evening and 120 s are the whole day.
association-v1:
  app: association
  scenario: hotspot
  seconds: 10
  best: highest
  measures: [embb.throughput_mbps, urllc.delay_ms, urllc.delay_p99_ms, embb.sla_met_percent,
             urllc.sla_met_percent, packet_loss_percent, handovers]
  unseen:
    nine units:
      scenario: hotspot
      seconds: 5
      changes:
        cells.ru.sites: [[-50, -50], [0, -50], [50, -50], [-50, 0], [0, 0], [50, 0], [-50, 50], [0, 50], [50, 50]]
        ues.embb.count: 22
        ues.urllc.count: 18
        ues.embb.regions: [{size_m: [150, 150]}]
        ues.urllc.regions: [{size_m: [150, 150]}]
    24 UEs: {scenario: hotspot, seconds: 5, changes: {ues.embb.count: 12, ues.urllc.count: 12}}
    load 2.2: {scenario: hotspot, seconds: 5, changes: {traffic.load: 2.2}}

slicing-v1:
  app: slicing
  scenario: testbed
  profile: e2
  seconds: 30
  best: lowest
  measures: [missed_percent, embb.sla_met_percent, urllc.sla_met_percent, throughput_mbps,
             packet_loss_percent]
  unseen:
    two cells:
      scenario: testbed
      profile: e2
      seconds: 30
      changes: {cells.gnb.sites: [[-10, 0], [10, 0]]}
    16 UEs:
      scenario: testbed
      profile: e2
      seconds: 30
      changes: {ues.phone.count: 11, ues.robot.count: 5, traffic.load: 0.5}
    load 2.2: {scenario: testbed, profile: e2, seconds: 30, changes: {traffic.load: 2.2}}

steering-v1:
  app: steering
  scenario: hetnet
  seconds: 20
  best: lowest
  measures: [delay_p99_ms, sla_met_percent, packet_loss_percent, throughput_mbps, power_w]
  unseen: &other_hetnets
    six small cells, moved:
      scenario: hetnet
      seconds: 10
      changes:
        cells.mid.sites: [[170, 60], [-140, 130], [-30, -190]]
        cells.high.sites: [[40, 210], [-220, -60], [150, -140]]
    100 UEs:
      scenario: hetnet
      seconds: 10
      changes: {ues.video.count: 25, ues.gaming.count: 25, ues.voice.count: 25, ues.vehicle.count: 25}
    load 2.2: {scenario: hetnet, seconds: 10, changes: {traffic.load: 2.2}}

sleep-v1:
  app: sleep
  scenario: hetnet
  seconds: 120
  best: lowest
  measures: [power_w, sla_met_percent, packet_loss_percent, delay_p99_ms, throughput_mbps]
  unseen: *other_hetnets

power-v1:
  app: power
  scenario: hetnet
  seconds: 20
  best: highest
  measures: &edge [edge_throughput_mbps, video.edge_throughput_mbps, gaming.edge_throughput_mbps,
                   sla_met_percent, video.sla_met_percent, packet_loss_percent, throughput_mbps,
                   power_w]
  unseen: *other_hetnets

beams-v1:
  app: beams
  scenario: hetnet
  seconds: 20
  best: highest
  measures: *edge
  unseen: *other_hetnets

handover-v1:
  app: handover
  scenario: hetnet
  seconds: 20
  best: highest
  measures: [energy_efficiency_mbit_per_j, sla_met_percent, packet_loss_percent, throughput_mbps,
             handovers, ping_pongs]
  unseen: *other_hetnets
