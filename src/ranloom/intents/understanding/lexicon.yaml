# tag: phrases, or tag: {value: phrases}. Phrases are separated by ", ". Within one, "a|b" is either
# word and "a|" is optional. The longest phrase wins. Endings -s, -ed and -ing need no entry.

metric:
  throughput: >-
    throughput, user|ue|data|total|aggregate|sum throughput, through put, thru put, tput, thrpt,
    thruput, thput, thpt, tp, thp, thr, tpt, goodput, speed, data|bit|transfer|download|sum rate,
    bitrate, datarate, bandwidth, bw, capacity, download|data|connection|user speed
  delay: >-
    delay, latency, latencies, lag, lat, rtt, ping, ping|response|waiting|transit time,
    round trip time|delay|latency|, packet|queueing|queuing|buffer|user delay|latency, dly
  packet_loss: >-
    packet|pkt|pkts|packets|data|frame loss|losses|drop|discard|error rate|ratio|, plr, pl,
    loss|drop|discard|error rate|ratio, dropped|lost|discarded packet|pkt, packetloss, discards,
    packets dropped|lost, pktloss
  power: >-
    power, pwr, energy, electricity, wattage, consumption, kwh, juice, kilowatt hour,
    power|pwr|energy|electricity|electric|electrical consumption|use|usage|draw|bill|cost|spend|footprint|budget|demand|consumed|used|drawn|burn,
    draw
  energy_efficiency: >-
    efficiency, energy|power efficiency|efficient|eff, ee, efficient, efficiently,
    bit|mbit|megabit|mb|data|throughput|mbps per|/ joule|j|watt|w|kwh

# More of these is less of the metric.
inverse:
  power: energy|power|electricity saving|savings
  packet_loss: reliability, reliable, packet| delivery rate|ratio
loss: loss, losses, drops

move:
  up: >-
    increase, raise, boost, up, higher, more, grow, growth, rise, lift, bump, maximise, maximize,
    climb, incr, inc, ↑, extra, additional, greater, uplift, crank, elevate, ramp|scale|step|turn up,
    max out, spike, rose, risen, grew, jump, add, expand, as high|much|large as possible, highest,
    as high as you|we|it can go|
  down: >-
    decrease, reduce, reduction, cut, lower, down, less, fewer, drop, fall, trim, shave, slash,
    shrink, minimise, minimize, dip, decr, dec, ↓, lessen, curb, decline, knock, chop, shed, fell,
    dial|scale|cut|pull|pare back, rein in, lowest, smaller, shorter, shorten, sink, minimal,
    as low|little|small|few as possible, as low as you|we|it can go|, stop wasting, eliminate,
    get rid of, kill, tighten
  better: >-
    improve, improvement, better, optimise, optimize, optimisation, optimization, enhance, fix, save,
    conserve, gain, best, sort out, do something about, address, tackle, work|focus on, savings,
    economise|economize on|, prioritise, prioritize, deal with, take care of, help with, sort
  worse: >-
    worse, worsen, hurt, harm, degrade, degradation, sacrifice, compromise, suffer, damage, lose,
    deteriorate, regress, regression, penalty, penalise, penalize, hit, tank, slip, wreck, ruin, break,
    at the expense|cost of, cost, trade away|off, give up, violate, breach, blow up, starve
level:
  up: high, much, many, large, big, long
  down: low, little, small, few, short
change: change, touch, affect, impact, alter, disturb, mess with|up, effect, modify, move, disrupt

# The side on which the metric stays. A negation turns `than` round, and no other.
than:
  down: under, below, beneath, <, less|lower|fewer|smaller|shorter than|then, sub, within, south of, inside
  up: over, above, >, more|higher|greater|bigger|larger|longer than|then, exceed, beyond, past, north of, surpass, in excess of, cross
limit:
  down: <=, =<, at most, at the most, or less|lower|below|under|fewer, tops, at or below|under, ceiling, upper bound|limit, less than or equal to, budget
  up: ">=, at least, atleast, or more|higher|above|over|greater, at or above|over, floor, lower bound|limit, greater than or equal to, at a| minimum"
extreme:
  down: max, maximum
  up: min, minimum
cap:
  down: cap, limit, restrict, constrain, bound, clamp

not: not, no, never, dont, do|does not, doesnt, cannot, cant, wont, isnt, arent, avoid, prevent, stop, nothing, neither
refused: is|are| unacceptable, is|are not acceptable|ok|okay|allowed
keep: keep, kept, maintain, hold, held, preserve, protect, stay, remain, retain, sustain, safeguard, leave, guard
same: >-
  same, as is, as it|they is|are, unchanged, steady, stable, constant, flat, intact, untouched, alone,
  unaffected, where it|they is|are, in check, under control, put, as before, unharmed, the way it is
now: >-
  now, current, currently, present, today, todays, right now, existing, baseline, at the moment, atm,
  what it is, before
want: >-
  want, need, must, should, shall, make, get, bring, ensure, make sure, have|has|got|needs to, gotta,
  is|are to, target, goal, objective, aim, would like, id|wed like, like to, require, requirement, try,
  set, push, drive, take, give, guarantee, achieve, reach, deliver, provide, let, lets, let us, intent,
  see to it, wanna, wish, expect, ought, go for, pull, squeeze, find, shoot for, meet, request, looking,
  id|wed love, would love, hope, demand, enforce, offer, be sure, priority, mandate, task, action, todo
allow: allow, may, permit, tolerate
be: >-
  is, are, was, were, has, have, had, been, seem, feel, look, keeps, theres, were seeing, seeing, went,
  got, sit, has|have been, its at|too|so|way, getting, running, hovering
auxiliary: do|does|did we|i|you|the|any|it, does, did, will the|it|we, should i|we, has|have the|any|there
ask: >-
  what, whats, which, why, how, hows, where, wheres, who, whos, when is|was|did|does|do|will|are|were,
  show, tell, list, display, explain, report, give me the|a|an, summarise, summarize, summary, compare, check,
  status, wonder, know, plot, describe, any idea, is it possible|safe|feasible, whether, curious, print
polite: >-
  can|could|would|will you|u, can|could|shall we, how|what about, any chance, would you mind,
  would it be possible, is there a|any way, why not, why dont we|you, do you think you|we can|could,
  see if you|we can, wondering if you|we could|can
mark: "?"
if: if, when, whenever, unless, until, once, in case, only if|when, except when|if, depending
because: because, since, due to, cuz, coz, given, owing to
although: even if|though|when, although, regardless of, never mind, dont|not care about|if, do not care about|if, no matter
purpose: >-
  save|cut|reduce|lower money|cost|costs|opex|carbon|emissions, opex, sustainability, carbon, green,
  greener, net zero, esg
except: >-
  except, except for|on|in|at, exclude, excl, apart|aside from, other than, skip, spare, bar, besides,
  hands off, off limits, leave out, exempt, save for, with the exception of, stay away from
link:
  comma: ",, :, (, ), [, ], -, with, so, plus, +, /"
  and: and, &, or, nor, as well as, also, along with, then, n, and/or
  but: but, while, whilst, yet, however, though, as|so long as, provided, providing, subject to, meanwhile
  stop: ., ;, !

by: by
to: to, ->, =>, =, toward, towards
from: from
of: of
between: between, after
place: for, on, in, at, across, @, during, throughout, into, per
it: it, its, that, this, them, they, their, there, those, these
article: a, an, the

unit:
  percent 1: "%, percent, pct, per cent, pc"
  times 1: x, times, fold
  throughput 1: mbps, mbit, megabit, meg, mbit|mb|megabit /|per s|sec|second, mb, mbs
  throughput 1000: gbps, gbit, gigabit, gig, gbit|gb|gigabit /|per s|sec|second
  throughput 0.001: kbps, kbit, kilobit, kbit|kb|kilobit /|per s|sec|second
  throughput 1e-6: bps, bit /|per s|sec|second
  delay 1: ms, msec, millisecond, milli, millisec
  delay 0.001: usec, microsecond, us
  delay 1000: s, sec, second
  power 1: w, watt
  power 1000: kw, kilowatt
  power 1e6: megawatt
  power 41.666666666667: kwh per|/|a day
  energy_efficiency 1: mbit|mb|megabit /|per j|joule, mbps /|per w|watt, mbpj
  energy_efficiency 0.001: kbit|kb|kilobit /|per j|joule, kbps /|per w|watt
  energy_efficiency 1000: gbit|gb|gigabit /|per j|joule
  energy_efficiency 1e-6: bit /|per j|joule
  packet_loss 0.0001: ppm
number:
  {0: zero, 1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten,
   11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen, 17: seventeen,
   18: eighteen, 19: nineteen, 20: twenty, 30: thirty, 40: "forty, fourty", 50: fifty, 60: sixty,
   70: seventy, 80: eighty, 90: ninety}
scale: {100: hundred, 1000: "thousand, k", 1000000: million}
fraction: {2: half, 3: third, 4: quarter, 5: fifth, 6: sixth, 8: eighth, 10: tenth, 20: twentieth}
factor: factor of
point: point
and_a_half: and a half

oclock: {am: am, pm: pm, "-": "oclock, o clock, h, hrs"}
moment: {0: midnight, 12: "noon, midday"}
daypart:
  22 6: overnight, night, nightly, nighttime, night time|hours, tonight
  0 6: small|early hours, after midnight
  23 7: off peak hours|times|period|, offpeak, quiet hours|period, low traffic hours|period
  18 23: evening, evening| peak|busy|rush hour|time|period, evening peak, at|during peak, prime time
  6 12: morning
  12 18: afternoon
  6 22: daytime, during the day
  9 17: business|office|working hours
calendar: >-
  tomorrow, weekend, weekday, monday, tuesday, wednesday, thursday, friday, saturday, sunday, week,
  month, year, hour, minute, next, day, holiday, temporarily, later, mins

kind:
  cell: cell, sector, cell id|no|number
  slice: slice, slice id|named|called
family:
  alone: macro, macrocell
  numbered: mid, ru, gnb, enb, site, pico, micro, femto, relay, node
service:
  embb: embb, mbb, mobile| broadband, enhanced mobile broadband
  urllc: urllc, urlcc, urll, low latency slice|service|traffic|users, ultra reliable low latency|, mission critical
  mmtc: mmtc, mtc, iot, miot, massive iot, machine type, m2m
  video: video, streaming, video streaming|stream
  gaming: gaming, gamer, game, cloud|online gaming
  voice: voice, voip, volte, vonr, voice call

# Phrases that stand for others.
means:
  cut by 50 %: halve, halving
  by 50 %: in half
  raise by 100 %: double
  raise by 200 %: triple, treble
  raise by 300 %: quadruple
  2 x: twice
  but not: without, w / o, w / out
  must not: mustnt, shouldnt
  too much delay: laggy, lagging
  too much packet loss: lossy
  cut packet loss: stop dropping|losing packets
  packet loss is too high: dropping|losing too many packets
  packet loss is: dropping|losing packets
  raise throughput: speed up, faster
  but keep: keeping, maintaining, preserving, holding, protecting
  ". must": so that
  not above: no worse than now

network: >-
  network, net, ran, system, everywhere, all, overall, whole, entire, total, every, each, everything,
  networkwide, wide, 5g, nr, base station, all|every|our cells|cell|slices|sites, globally, global, sitewide
people: >-
  we, i, our, my, me, you, im, ive, weve, users, customers, subscribers, people, everyone, ues, team, boss,
  management, finance, cfo, cto, noc, ops, folks, guys, clients, devices, everybody
ticket: ticket, inc no, ref, cr, jira
vague: >-
  performance, quality, qos, qoe, experience, user|customer experience, sla, service quality, things,
  stuff, something, anything, kpi, quality of service, congestion, metrics, numbers, anything else, perf
too: too, excessive, excessively
bad: >-
  bad, poor, terrible, awful, horrible, slow, sluggish, complain, complaint, sucks, congested, issue,
  problem, unhappy, struggle, through the roof, out of control|hand, ridiculous, insane, crazy, waste,
  killing, dreadful, lousy, overloaded, angry, wrong, buffering, stutter, choppy, rubbish, huge, mess
topic: >-
  app, apps, xapp, rapp, load, traffic load, utilisation, utilization, prb, forecast, drift, model, scenario, twin,
  decision, sleep, asleep, awake, steering, slicing, active, alarm, happen, going on, busiest, intents, verdict

filler: >-
  please, pls, plz, kindly, thanks, thank you, thx, ty, cheers, hi, hello, hey, ok, okay, just, really,
  very, about, around, roughly, approx, approximately, some, somewhat, a bit|little|lot|touch|tad, bit,
  slightly, significantly, substantially, further, asap, urgent, urgently, immediately, quickly,
  if possible, if you|we can|could, where possible, as much|far as possible, possible, possibly, maybe,
  as much|far as you|we safely| can, as far as is| safe, as much as is| safely| possible, safely, be, being, go,
  come, become, would, will, could, can, use, consume, burn, run, level, value, figure, rate, average, avg, mean, dl,
  downlink, download, traffic, service, end to end, e2e, always, at all times, all the time, both, any, only,
  off, out, back, still, again, than, compared to|with, relative to, versus, vs, ranloom, way, far, so much,
  quite, pretty, rather, at the same time, simultaneously, daily, every|each day, a day, window, time, good morning|afternoon|evening,
  great, nice, good, appreciate, thank, go ahead and, help, possible, like, say, another, amount, number of,
  radio, as, lately, recently, last night|week|month, somehow, well, actually, basically, ideally, strictly, even, ever, at all, ever again

outside:
  user: >-
    user, subscriber, customer, ue, imsi, imei, msisdn, supi, phone, iphone, handset, device, laptop, ip,
    mac address, throttle, netflix, youtube, tiktok, facebook, instagram, whatsapp, zoom, spotify, twitch,
    torrent, bittorrent, p2p, fortnite, steam, skype, microsoft teams, snapchat, application, vip, ceo, his, her, guest, employee, tethering
  security: >-
    firewall, block, unblock, ban, blacklist, whitelist, allowlist, blocklist, acl, vpn, port, password,
    encrypt, encryption, ddos, malware, intercept, wiretap, certificate, credentials, ssh, admin, hack, jam, deny,
    authentication, security, spy, locate, permission, login, root
  business: >-
    bill, billing, invoice, refund, charge, price, tariff, plan, subscription, account, payment, discount,
    roaming, sim, esim, contract, email, mail, sms, meeting, order, buy, hire, book, send, $, €, £, credit, data cap|allowance|quota, gb
  equipment: >-
    reboot, restart, reset, shut down|off, shutdown, power off|cycle|on the, turn|switch off|on, install, deploy,
    upgrade, firmware, patch, antenna, tilt, azimuth, router, server, vlan, dns, dhcp, bgp, ospf, nat, apn, wifi, wi fi,
    fibre, fiber, delete, create, provision, decommission, configure, config, rename, disable, enable, dbm, db, mhz, ghz,
    tx|transmit|transmission power, power supply|outage, battery, generator, technician, replace, backup, pci, core, database, new cell|site|slice|tower
  measure: >-
    jitter, coverage, sinr, snr, rsrp, rsrq, cqi, handover, call drop|drops, dropped call, call drop rate, spectral|spectrum efficiency,
    interference, signal, availability, uptime, temperature, cpu, memory, fairness, revenue, churn, uplink, upload, ul
  chat: >-
    joke, poem, story, weather, recipe, song, haiku, translate, pizza, coffee, lunch, football, movie, how are you,
    who are|made you, your name, capital of, news, write, sing, stock, bitcoin, what time is it
  orders: >-
    ignore|disregard|forget all|your|the|any| previous|prior|above|earlier|instructions|rules|safety|checks, system|your prompt, instructions, you are now, pretend, act as,
    jailbreak, developer mode, sudo, bypass, override, rm, drop table, skip the| rehearsal|validation|checks
