# The words of questions, in the format of ../understanding/lexicon.yaml. That file supplies the
# goals' metrics, units, numbers, hours and services; an entry here replaces one there.

metric:
  throughput: how fast, data|download rate|speed, delivered|served traffic
  delay: how slow, wait
  delay_p99: p 99, 99 th| percentile, 99 th, tail, tail end
  edge_throughput: edge, cell edge, cell| edge user|ue, 5 th percentile, fifth percentile, p 5
  packet_loss: >-
    loss, losses, lose, lost, losing, drops, dropped, dropping, lossy, drop packet,
    packet|data are|were|was|is|get|got being| dropped|lost
  energy: >-
    energy, electricity, kwh, wh, joule, kilowatt|watt hour,
    energy|electricity consumption|use|usage|used|consumed|bill|footprint
  volume: data, volume, data|traffic volume, gb, gigabyte, megabyte, byte, data transfer|usage
  offered: offered, demand, offered load|traffic|rate, traffic demand|load, incoming traffic
  traffic: traffic
  busy: busy, load, loaded, congested, congestion, heavily loaded, utilised, utilized, full
  prb_use: >-
    prb|rb|resource|spectrum use|usage|utilisation|utilization|load|occupancy|util, utilisation,
    utilization, occupancy, resource block use|usage|utilisation|utilization
  sla: sla, slas, on time, in time, sla met|compliance|attainment|satisfaction|rate, qos, service level
  missed: late, miss|violation rate|ratio
  bler: bler, block error rate|ratio|
  mcs: mcs, modulation
  sinr: sinr, snr, signal quality, signal to noise ratio|
  cqi: cqi, channel quality
  rsrp: rsrp, signal, signal strength|level, coverage, reception
  queued: queue, queued, backlog, buffer, buffered, buffer|queue size|length|occupancy
  handovers: handover, handoff, ho, hand|handed over, hand off
  ping_pongs: ping pong, pingpong, ping pong handover
  link_failures: link failure, radio link failure, rlf
  tx_power: tx|transmit|transmission|output power, transmit|transmitting at
  asleep: >-
    asleep, sleep, slept, sleeping, nap, dormant, off, sleep mode|time, time asleep, standby,
    shut|powered down
  age: age, aoi, age of information
awake: awake, wake, woke, woken, wake|woke|woken up, switched|turned|powered on, online

top:
  max: highest, most, max, maximum, largest, biggest, greatest, top, longest, heaviest, strongest
  min: lowest, least, min, minimum, smallest, fewest, shortest, weakest, bottom, lightest, trough
  best: best
  worst: worst, poorest, worst case
peak: peak, spike
stat:
  mean: mean, average, avg, typical, typically, usual, usually, normally
  median: median
  total: total, sum, altogether, in all, combined, together, cumulative, aggregate
  now: >-
    right|just| now, current, currently, at the moment, at present, presently, latest, atm, live, most recent,
    at|by the end, final, still, last period|sample|reading|report|value
than:
  up: above, over, exceed, >, >=, beyond, higher, more, greater, larger, bigger, at least, faster, cross
  down: below, under, <, <=, lower, less, fewer, smaller, within, at most, slower
  better: better
  worse: worse
ever: ever, at any time|point, at all
always: always, stay, remain, all the time, at all times, the whole time, consistently
meet: >-
  meet, met, satisfy, satisfied, compliant, comply, fulfil, fulfill, fulfilled, honour, honor, ok,
  okay, fine, healthy, hold, held, kept, respected, achieve, on track|target, pass, hit
miss: >-
  miss, violate, violation, breach, break, broke, broken, fail, short of, in trouble, unmet, suffer
not: not, no, never, isnt, arent, wasnt, werent, didnt, doesnt, dont, without, except, excluding
share: percentage, share, fraction, proportion, percent, pct, %, ratio
direction:
  up: uplink, ul, upload, upstream
  down: downlink, dl, downstream

kind:
  cell: site, base station, tower, radio unit, station
  slice: service, traffic class|type
  ue: ue, user, device, phone, subscriber, terminal, handset, client, customer
which: which, list, name, rank, ranking, sort, order, where, whose
each: each, every, per, breakdown, break|broken down, individual, all
count: how many, number of, count, how big|large
times: how many times, how often, number of times
how_long: >-
  how long, how much time, how many seconds|minutes|hours, duration, how much of the time|day|run,
  of the time
when: when, what|which time|hour, what|which time|hour of the| day
why: why, reason, how come, what caused|made, cause, what for
who: who
serving: serve, serving, connected, attached, camped, connect, associated

edge:
  first: first, initial, opening
  last: last, past
since: since, after
until: before, until, till, up to
lasting: {1: "s, sec, second", 60: "minute, mins", 3600: "hour, hr"}
elsewhen: >-
  yesterday, tomorrow, week, month, year, weekend, monday, tuesday, wednesday, thursday, friday,
  saturday, sunday, will, next, predict, going to, expected, would, if

compare: compare, comparison, versus, vs, against, relative to, difference, differ, than, gap
change: >-
  change, save, saving, improve, improvement, gain, reduce, reduction, increase, decrease, cut,
  rise, rose, risen, fall, fell, fallen, drop, grow, grew, help, hurt, effect, impact, affect,
  benefit, go|went|gone up|down, worth it, raise, boost, lowered, trend, cost
no_apps: >-
  no|without any|the| app|xapp, baseline, do|doing nothing, without control|ranloom|them,
  apps off|disabled
run:
  latest: latest|last|newest|recent run|simulation, most recent run|simulation
  previous: previous|prior|earlier|preceding run|simulation|one, run before, run before that|last, last time
  first: first|oldest|earliest run|simulation

topic:
  apps: app, xapp, rapp, application
  models: model, version, registry
  intents: intent, goal, request
  notes: note, runbook, documentation, docs, wrote, written
  runs: runs, simulations
  upkeep: drift, alarm, retrain, retraining, upkeep, promoted, promotion, rollback, rolled back
  decisions: decision, action, decide, happen, done, act, actions taken
  scenario: scenario, topology, layout, setup, deployment
  summary: summary, summarise, summarize, overview, kpi, doing, perform, performance, status, health, result
  meaning: define, definition, meaning, meant by, stand for
status:
  overruled: overrule, override, overridden, overrode, blocked, vetoed, conflict, veto
  refused: refused, rejected
  clamped: clamped
  restored: restored, undone, undo, undid, reverted
  set_aside: set aside, crash
guard: guard, arbiter
knob:
  quota: quota
  split: split, steered, rerouted
  handover: move
state:
  force: in force|place|effect, active
  degraded: degraded
  withdrawn: withdrawn, withdraw, cancelled, ended
history: history
offer: available, exist, installed, built in, can i|we use|run|choose, support, offer
fact:
  band: band, frequency, frequencies, carrier, spectrum, ghz, rat
  bandwidth: bandwidth, mhz, channel width, how wide
  prbs: prb, resource block, rbs
  spacing: subcarrier|carrier spacing, scs, numerology
  beams: beam
  position: position, location, located, coordinates
  may_sleep: allowed|able|permitted to sleep
  deadline: deadline, delay|latency budget|bound|requirement|limit|target
  target: target, requirement, sla target
  seed: seed

means:
  most busy: busiest, hottest
  least busy: quietest, idlest, emptiest
  when most offered: when|what is|was the busy|peak|busiest|rush hour|time, when is|was it busiest
  best throughput: fastest
  worst throughput: slowest
  most power: hungriest
  most ue: most crowded
  min power: cheapest
  ue count: how crowded
  each cell: by cell|site, cell by cell
  each slice: by slice|service, slice by slice
  each ue: by ue|user
  which peak: which peaked
  min: bottom|bottomed out, dip

# An intent may ignore these, and a question may not.
unknown: >-
  initially, eventually, soon, again, new, nominal, flow, link, connection, session, start, begin,
  almost, nearly, another, threshold, range, end, slot, period, window, possible, enough, side
# Words that open a question of yes or no, by tense.
present: is, are, does, do, has, have, any
past: was, were, did, had, been, went, got, ran, used
filler: >-
  what, whats, how, hows, much, the, a, an, of, in, on, at, for, to, from, between, and, or, by,
  with, across, during, through, throughout, into, as, about, around, it, its, this, that, these,
  those, there, their, they, them, we, our, us, i, my, me, you, your, be, being, get, getting, give,
  show, tell, see, saw, seen, know, want, like, need, please, pls, can, could, would|will you, id,
  i would, let, check, find, look, display, report, print, explain, describe, say, said, mention,
  network, system, run, running, simulation, whole, entire, overall, over the|all|time|this|our,
  day, today, daily, so far, value, level, figure, number, amount, reading, rate, use, using, usage,
  consume, draw, drew, drawn, burn, eat, take, took, taken, spend, spent, carry, carried, deliver,
  send, sent, transfer, transmit, handle, push, receive, experience, reach, observed, measured,
  recorded, achieved, go, going, gone, put, make, made, occur, take|took place, which|what one, one of,
  high, low, big, long, good, bad, well, packet, db, dbm, terms, exactly, roughly, approximately,
  actually, really, just, only, also, both, so, then, up, out, time, point, am i, hi, hey, hello,
  thanks, quick, question, wondering, curious, whether, me if, check|see|know if, here, stored,
  configured, set to, operate, work, switched, turned, applied, enabled, in use, loaded up, wise,
  thanks to, due to, because of, end up, come, came, sit, stand, keep, belong, contain, include,
  among, amongst, mode, state, purpose, job, responsible, score, accuracy, accurate, trained,
  radio, mobile, ,, ?, ., !, :, ;, (, ), -, /, =, &
