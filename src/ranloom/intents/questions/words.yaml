# The words of questions, in the format of ../understanding/lexicon.yaml. That file supplies the
# goals' metrics, units, numbers, hours and services; an entry here replaces one there.

metric:
  throughput: >-
    how fast|quick|speedy, data|download rate|speed, delivered|served traffic,
    how zippy|rapid|nippy, flowing through, mbps figure
  delay: >-
    how slow|laggy|responsive|snappy, wait, laggy, responsiveness,
    how sluggish|delayed|long do packets, how long do|did|does packets|a|the wait|take|queue,
    waiting, sluggish, sluggishness, slowness, hang about, hold up for, holdup, response,
    responding, reaction, snappiness, round trip, turnaround, lagging, lags, lagged
  delay_p99: p 99, 99 th| percentile|pct, 99 th, tail, tail end
  edge_throughput: edge, cell edge, cell| edge user|ue, 5 th percentile, fifth percentile, p 5
  packet_loss: >-
    loss, losses, lose, lost, losing, drops, dropped, dropping, lossy, drop packet, never arrive,
    go|goes|went|going missing, leaky, packet|data are|were|was|is|get|got being| dropped|lost,
    binned, binning, shed, shedding, bleed, leak, spill, vanish, disappear,
    thrown|throwing|throws away, dont|didnt make it, never make|makes|made it,
    fall|falls|fell on the floor, fall|falls|fell through the cracks, fail to arrive, go astray,
    discard, discarded, casualties, going astray, getting lost, get lost, gets lost, got lost,
    missing packets, fall off, falling off, go walkabout, into the void, black hole, awol, mia
  energy: >-
    energy, electricity, kwh, wh, joule, kilowatt|watt hour,
    energy|electricity consumption|use|usage|used|consumed|bill|footprint, units of electricity,
    on the meter, leccy, consumption|use of energy|electricity
  volume: >-
    gig, terabyte, data, volume, data|traffic volume, gb, gigabyte, megabyte, byte,
    data transfer|usage
  offered: >-
    offered, demand, offered load|traffic|rate, traffic demand|load, incoming traffic, asking for,
    requested traffic, offering, appetite, trying to send
  traffic: traffic
  rate: rate, downloading, uploading
  draw: >-
    draw, drew, drawn, consume, consumption, burn, pull, hungry, guzzle, gulp,
    gulp|suck|soak|gobble down|up, sip, thirsty, slurp, chug, drink, drank, devour, drain, sap,
    hoover up, wolf down, gobble, swallow, munch, suck, burn through, power hungry, greedy,
    from|off the wall|mains|grid, out of the wall|mains|grid, quaff, scoff, chomp, siphon, leech,
    bleed off, run up, juice usage|use
  busy: >-
    busy, load, loaded, how hard, pressure, strain, strained, stress, stressed, stretched,
    overloaded, jammed, rammed, slammed, clogged, crammed, hammered, swamped, packed, overworked,
    taxed, hard pressed, tied up, snowed under, chock full, heavily used, workload, maxed, worked,
    busyness, near capacity, close to full, stuffed, chocka, heaving, maxed out on load,
    overwhelmed, flat out, run off its feet, sweating, sweat, breaking a sweat, chockablock,
    bursting, loaded up with, under load, how used, capacity used|use|usage|utilisation,
    headroom used
  prb_use: >-
    prb|rb|resource|spectrum use|usage|utilisation|utilization|load|occupancy|util, utilisation,
    utilization, utilised, utilized, saturated, saturation, occupied, congested, congestion,
    occupancy, airtime, full, resource block use|usage|utilisation|utilization
  sla: >-
    sla, slas, on time, in time, sla compliance|attainment|satisfaction|rate, qos, service level,
    punctuality, service level agreement, promise, promised, commitment, guarantee, obligation,
    service agreement, contract, punctual, make|made|beat their|the deadline
  missed: late, miss|violation rate|ratio
  bler: bler, block error rate|ratio|
  mcs: mcs, modulation
  sinr: sinr, snr, signal quality, signal to noise ratio|, how clean|noisy, radio quality
  cqi: cqi, channel quality
  rsrp: >-
    rsrp, signal, signal strength|level, coverage, reception, bars,
    how strong|weak is|was the signal
  queued: queue, queued, backlog, buffer, buffered, buffer|queue size|length|occupancy
  handovers: >-
    handover, handoff, ho, hos, hand|handed over, hand off, hop, jump|hop cells,
    cell change|switch|hop, change|switch|swap|changed|switched cells, bounce around|between cells|
  ping_pongs: ping pong, pingpong, ping pong handover
  link_failures: link failure, radio link failure, rlf
  tx_power: tx|transmit|transmission|output power, transmit|transmitting at
  asleep: >-
    asleep, sleep, slept, sleeping, nap, dormant, off, sleep mode, going to sleep|bed, standby,
    shut|powered down, doze, snooze, hibernate, idle, inactive, offline, parked, dark, nod|doze off,
    drop|dropped off to sleep, kip, slumber, snore, conk out, out cold, out for the count,
    tucked up, in bed, to bed, lights out, knocked out, off duty, off the air, shut off, mothballed,
    resting, low power mode, taking a break, clock off, turn in, hit the hay|sack, call it a night,
    benched, catching some z, shut eye, forty winks, catching z, zzz, powered off, turned off,
    switched off, taking five, on a break, on break, downtime, out of action, slacking,
    off the clock, checked out, hibernation, power nap, put to bed, sent to bed, tucked in,
    drift|drifted off
  age: age, aoi, age of information
  energy_efficiency: >-
    how economical|frugal|green|lean|thrifty, economical, bang for the|our buck|watt|joule,
    bang per watt|joule, mileage, bits|data for|per|from each|every joule|watt, per joule|watt
awake: >-
  awake, wake, woke, woken, wake|woke|woken up, switched|turned|powered on, online, powered up,
  up and running, on air, in service, alive, on duty, lit, lit up, on the air, wide awake,
  up and about, still standing, came|come back on|up|online, back on, on the job, working right now,
  at their post, still up, still going, up and about now, operational, radiating,
  burning the midnight oil

top:
  max: >-
    highest, most, max, maximum, largest, biggest, greatest, top, longest, hardest, heaviest,
    strongest, widest, loosest, how high did|does|has, max|maxed|top|topped out, all time high,
    record high, high point, high water mark, lead on|in, top the chart|list|table,
    hit|through the roof, hit the ceiling|top, heavy lifting, lions share, lion share, top dog,
    lead|leads the pack, take|takes the cake|crown|biscuit, number one, front runner, out in front,
    dominate, king of, heavyweight, apex, summit, zenith, crest, pinnacle, ceiling, loftiest,
    steepest, hugest, fattest, fullest of, how far did|has climb, biggest hog|guzzler|consumer|user,
    come|comes top, rank|ranks first, at its height, all time peak|max, the|our record for|of|in,
    record breaking, all time record, biggest spike, highest it|we got|went|reached,
    the most we|it ever, sky high, topped out at, peak of peaks, winner for, hungriest for,
    heaviest hitter, heavy hitter, workhorse, biggest chunk|slice of, bulk of
  min: >-
    lowest, least, min, minimum, smallest, fewest, shortest, weakest, bottom, lightest, trough,
    tightest, strictest, narrowest, how low did|does|has, how far down, all time low, record low,
    low point, nadir, rock bottom, low water mark, lowest ebb, floor, die|dies|died down the| most|,
    tail|ease off the| most|, tiniest, slightest, skinniest, leanest, barely, hardly any,
    next to nothing, come|comes bottom, hit bottom, lowest it|we got|went, quietest point, barest,
    bare minimum, lowest of the low, cellar
  best: >-
    best, finest, healthiest, nicest, prettiest, star, winner, win, wins, champion, shine, excel,
    best off, has|have it best, sitting pretty, best deal, top of the class, golden child,
    take|takes gold, come|comes out on top, in the best shape, most impressive,
    best of the lot|bunch, best performer|performing, top performer|performing, pick of the bunch,
    cream of the crop, mvp, rock star, hero, smoothest, cleanest
  worst: >-
    worst, poorest, worst offender|culprit, hurt|suffer|struggle the| most, hardest hit, worst case,
    how bad did|does|has, nastiest, ugliest, lousiest, crummiest, direst, grimmest, roughest,
    rawest deal, raw deal, short straw, short end of the stick, hardest time, has|have it worst,
    worst off, bring|bringing up the rear, in the worst shape, dragging us down,
    letting the side down, problem child, weakest link, weak spot, laggard, black sheep,
    troublemaker, basket case, sore spot, most dreadful|worrying|affected|awful, hit hardest,
    worst hit, biggest culprit|offender|headache|problem, at its worst, needs the most help,
    should i worry about, slowpoke, worst time, shame, worst of the lot|bunch,
    bottom of the class|pile|heap, dead last, weakest performer, worst performer|performing,
    in the most trouble, biggest pain, most painful, roughest ride, most miserable, dud, lemon, dog
peak: peak, peek, spike
stat:
  mean: >-
    mean, average, avg, typical, typically, usual, usually, normally, on the whole average,
    as a rule, by and large, run of the mill
  median: median
  total: total, sum, altogether, in all, combined, together, cumulative, aggregate
  now: >-
    right|just| now, current, currently, at the moment, at the mo, at present, present, presently,
    as we speak, this instant, real time, instantaneous, rn, latest, atm, live, most recent,
    at|by the end, final value|reading|figure, still, last period|sample|reading|report|value,
    this very second|moment|minute, this minute|second|sec|moment, at this point|time,
    as things stand, as it stands, as of now, at the minute, up to date, up to the minute, freshest,
    at last count, right this second|sec|minute
than:
  up: >-
    above, over, >, >=, beyond, higher, more, greater, larger, bigger, hotter, heavier, longer,
    at least, faster, north of, in excess of, upwards of
  down: >-
    below, under, <, <=, lower, less, fewer, smaller, shorter, lighter, within, at most, slower,
    south of, beneath, inside, shy of, underneath, sub, inside of, no more than, the right side of
  better: better
  worse: worse
# "Did it exceed 5 ms?" asks about any period, and "is it above 5 ms?" about the mean.
passes:
  up: >-
    exceed, topped, cross, surpass, crack,
    go|went|gone|rise|rose|spike|climb|get|got|jump above|over|past|beyond,
    sneak|snuck|creep|crept|stray|wander|poke|pop|shoot|shot|blow|blew|tip|spill|nose|drift|edge|venture above|over|past|beyond,
    as high|much as, breach of the, overshoot, overshot, broke through, break through
  down: >-
    go|went|gone|drop|fall|fell|fallen|dip|sink|get|got below|under,
    sneak|snuck|creep|crept|stray|slip|slide|slid|sag|sank|plunge|drift|duck below|under|beneath,
    undershoot, as low|little as
ever: >-
  ever, at any time|point, at all, even once|briefly, at some point|stage, once, for a moment,
  on any occasion
always: >-
  always, stay, remain, all the time, at all times, the whole time, consistently,
  throughout the whole|entire run|day, without fail|exception, from start to finish, constantly,
  invariably, permanently, the entire time, all day long, round the clock, the whole way through|,
  all along, the whole run|day through
meet: >-
  meet, met, satisfy, satisfied, compliant, comply, fulfil, fulfill, fulfilled, honour, honor, ok,
  okay, fine, safe, healthy, green, make|made the grade|cut, respected, on track|target,
  in good shape, up to scratch|standard, live up to, stick to, adhere to, uphold, in line with,
  in the green|clear, hold|holds|holding|keep|keeping up its|their|our end of|, make|making good on,
  come|coming through on, deliver|delivering on, measure|measuring up to, abide by, respect, nail,
  smash, in the black, all green|good, shipshape, hunky dory, above board, behaving,
  up to par|snuff, in spec, within spec, good on, getting what it|they was|were|is|are|pay|pays,
  on top of, safe on, alright, in the good books, ticking the boxes|box, doing its job,
  pulling its weight on, up to spec|the mark, on the right side of, making the grade|cut,
  cutting it, cutting the mustard, in good standing, happy, content, covered, sorted, golden,
  solid on
# These mean `meet` beside an SLA, and nothing beside another metric.
attain: hold, held, kept, keep, achieve, pass, passing, hit, reach, attain
miss: >-
  miss, violate, violation, breach, break, broke, broken, fail, short of, in trouble, unmet, blow,
  blew, blown, bust, outside, flunk, bomb, botch, drop|dropping the ball on, fall|falling|fell down on,
  come|coming|came up short, fall|falling|fell|fallen short, renege on, default on, fall|falling foul of,
  in the red, short changed, in the doghouse, behind on, slipping on, out of spec, off target,
  off its|their, let|letting down, let us down, in the lurch, headache, red flag, in hot water,
  on thin ice, in danger, in bother, not cutting it, below par, subpar, underperform, under deliver,
  underdeliver, falling behind, lagging behind on, out of compliance, non compliant, noncompliant,
  offside, in violation, naughty list, bad books, screwing up, messing up, tanking, unhappy
not: >-
  not, no, never, isnt, arent, wasnt, werent, didnt, doesnt, dont, hasnt, havent, hadnt, cant,
  cannot, couldnt, aint, nobody, none, nothing, neither, nor, without
# Nothing answers a question with an exception.
except: >-
  except, exclude, all|everything|everyone but, other than, apart|aside from, besides, barring, non,
  no wait, scratch that, leave|leaving|left out, leaving, ignore, ignoring, omit, minus, not counting|including
bad: >-
  suffer, badly, poorly, dodgy, grotty, gnarly, shitty, crappy, sucky, ropey, shonky, naff, lame,
  patchy, spotty, toast, shaky
number: {2: couple of|}
share: percentage, share, fraction, proportion, percent, pct, %, ratio
direction:
  up: uplink, ul, upload, upstream
  down: downlink, dl, downstream

kind:
  cell: site, base station, tower, radio unit, station, mast, gnodeb, antenna site, cell tower|site
  slice: service, traffic class|type
  ue: >-
    ue, user, device, phone, subscriber, terminal, handset, client, customer, mobiles, gadget, ppl,
    subs, punter
which: >-
  which, which|what one|ones, enumerate, list, name, rank, ranking, sort, order, whose,
  reel|rattle off, roll call, single|pick|point|call out, flag, shortlist, catalogue, names of,
  introduce me to, spell out
each:
  apart: >-
    each, tabulate, itemise, itemize, split|group by, split the, per, breakdown, break|broken down,
    individual, one by one, in turn, one at a time, side by side, separately, individually,
    league table, distributed|shared|divided|spread|split|carved up| across|among|between
  all: all, every, both
# One figure for all, in the place of one for each.
whole: >-
  overall, whole|entire network, network|system wide, networkwide, as a whole, across the board,
  one|single number|figure|value, everywhere, included, across|over all, lumped, globally
count: >-
  num, n of, how many, number of, count, how big|large, headcount, head count, tally, tally up, what number of
times: how many times, how often, number of times
how_long: >-
  how long, how much time, how many seconds|minutes|hours, duration, how much of the time|day|run,
  of the time
when: >-
  wen, when, what|which time|hour|point|moment|oclock, what|which time|hour of the| day, around when,
  timestamp, time of day, where|whereabouts in the day|run|night
why: >-
  y,
  why, reason, how come, what caused|made|prompted|led|triggered|drove, rationale, cause, what for,
  what on earth made|caused, what possessed|pushed|sent|put, motive, logic behind, thinking behind,
  justification, on what grounds, what was behind, what gives with, excuse for, explanation for,
  grounds for, story behind, reasoning
who: who
where: where, wheres, whereabouts
serving: >-
  serve, serving, connected, attached, camped, connect, associated, hang off, hook up, latch,
  look after, latched on|onto, camp, hooked up to, parked on, homed on, anchored, plugged in|into,
  talking to, riding on, getting service from, getting its signal from, call home, on its plate,
  juggle

edge:
  first: first, initial, opening
  last: last, past, final, closing
opening: at|in the start|beginning|outset, initially
moment: {0: midnite}
since: since, after
ago: ago, earlier, back in time
until: before, until, till, up to
lasting: {1: "s, sec, second", 60: "minute, mins", 3600: "hour, hr"}
elsewhen: >-
  yesterday, tomorrow, week, month, year, weekend, monday, tuesday, wednesday, thursday, friday,
  saturday, sunday, will, next, predict, going to, gonna, is|are expected, wont, later today|on
# Times that are too vague by themselves.
roughly_when: >-
  lunch, lunchtime, dawn, dusk, sunrise, sunset, breakfast, dinner, dinnertime, teatime, bedtime,
  first thing
supposing: would, if

compare: >-
  compare, comparison, versus, vs, against, relative to, difference, differ, than, gap,
  stack|measure|line up, contrast, delta, hold up against, next to, square with, weigh, pit,
  benchmark, swing, better|worse off, ahead or behind, up or down, stand against, fare against,
  look against, versus that of, head to head, side by side with,
  how far apart|off|from|behind|ahead, gap between
change: >-
  change, save, saving, improve, improvement, gain, reduce, reduction, increase, decrease, cut,
  rise, rose, risen, fall, fell, fallen, drop, grow, grew, help, hurt, effect, impact, affect,
  benefit, go|went|gone up|down, up|down on|from|since, worth it, raise, boost, lowered, trend,
  cost, pay|paid off, bring|brought|push|drive|drove up|down, make|made a|any difference, trim,
  shave, budge, worth having|the, earn|earned|earning their|its keep, move|moved the needle,
  do|did|done any good, any use, pull|pulling their weight, buy|bought us, payoff, dent, slash,
  lift, knock|knocked off, bump|bumped up, regress, slipped, crept up, shifted since, moved since,
  make a dent, made a dent, pay for themselves, come through, do us any favours|favors,
  make things better|worse, made things better|worse, win us, gain us, net us, claw back,
  clawed back, shave off, knocked down
no_apps: >-
  no|without|sans|minus any|the| app|xapp, w / o the| app|xapp, baseline, do|doing nothing,
  without control|ranloom|them, when no apps are running, if we dont run any apps,
  apps turned|switched| off|disabled, unmanaged, left to itself|themselves, had we done nothing,
  with the apps off, no|without any| app|xapp at all
run:
  latest: latest|last|newest|recent run|simulation, most recent run|simulation
  previous: >-
    previous|prev|prior|earlier|preceding run|simulation|one, run before,
    last| run before that|last|this one|, last time, last go, last time round|around,
    previous attempt|go, the one before, time before
  first: first|oldest|earliest run|simulation

topic:
  apps: app, xapp, rapp, application
  models: model, version, registry
  intents: intent, goal, my last|latest| request
  notes: note, runbook, documentation, docs, wrote, written
  runs: runs, simulations
  upkeep: drift, alarm, retrain, retraining, upkeep, promoted, promotion, rollback, rolled back
  decisions: >-
    decision, setting, adjustment, request, command, action, decide, happen, done, act,
    actions taken
  scenario: scenario, topology, layout, setup, deployment
  summary: >-
    summary, summarise, summarize, overview, kpi, doing, perform, performance, status, health,
    how are things, result, rundown, snapshot, recap, lowdown, big picture, hold up, cope, sitrep,
    digest, gist, state of play, scorecard, headlines, health check, sum up, catch me up,
    bring me up to speed, getting on|along, bearing up, holding together, faring, how goes,
    hows life|tricks
  meaning: define, definition, meaning, meant by, stand for
status:
  overruled: overrule, override, overridden, overrode, vetoed, conflict, veto
  refused: refused, rejected
  clamped: clamped
  restored: restored, undone, undo, undid, reverted
  set_aside: set aside, crash
guard: guard, arbiter
knob:
  quota: quota
  split: split
  path: steered, rerouted
state:
  force: in force|place|effect, active
  degraded: degraded
  withdrawn: withdrawn, withdraw, cancelled, ended
history: history
offer: available, exist, installed, built in, can i|we use|run|choose, support, offer
fact:
  band: band, frequency, frequencies, carrier, spectrum, ghz, rat
  bandwidth: bandwidth, mhz, channel width|bandwidth, how wide
  prbs: prb, resource block, rbs
  spacing: subcarrier|carrier spacing, scs, numerology
  beams: beam, beams
  position: position, location, located, coordinates
  may_sleep: allowed|able|permitted to sleep, can|may sleep
  deadline: deadline, cutoff, delay|latency budget|bound|requirement|limit|target
  target: target, requirement, sla target
  seed: seed

means:
  most asleep: sleepiest
  least: under the least, at its deadest|calmest
  when min: time of the| min|minimum|lowest|least
  when max: time of the| max|maximum|peak|highest|most
  how long asleep: time asleep, sleep time, time spent asleep|sleeping
  each cell: by cell|site|sector, cell by cell, site by site
  versus baseline: than|vs|versus without|none, with and without
  most busy: busiest, hottest, fullest, hardest working, working hardest, working the hardest
  most prb use: closest|nearest to full|capacity|maxing|saturation|maxed
  least busy: >-
    quietest, idlest, emptiest, deadest, laziest, calmest, slackest,
    most idle|underused|relaxed, least used, twiddling its thumbs the| most|, doing the least,
    doing least
  when most offered: >-
    when|what is|was| the|our busy|peak|busiest|rush hour|time, when is|was it busiest
  best throughput: fastest, quickest, speediest, zippiest, nippiest
  worst throughput: slowest, pokiest, most starved
  most power: >-
    hungriest, greediest, thirstiest, most wasteful, biggest drain, costliest to run,
    heaviest drinker, biggest power|energy hog|guzzler
  most delay: laggiest, least responsive
  least delay: snappiest, most responsive
  most packet loss: lossiest, leakiest, flakiest, least reliable
  which apps running: >-
    which|what apps|xapps|rapps are|have we| got| switched|turned on
  most: under the most
  most ue: most crowded
  min power: cheapest, most frugal, thriftiest, cheapest to run
  ue count: how crowded, how many people, number of people
  each slice: by slice|service, slice by slice
  each ue: by ue|user
  which peak: which peaked
  min: bottom|bottomed out, dip
  least packet loss: most reliable|dependable
  most energy efficiency: greenest
  any slice miss: >-
    anything wrong|amiss, any problem|issue|trouble, letting any slice|service down,
    letting anyone|anybody down
  what: where are we on|with|at, where were we on|with
  versus previous run: compare the| two|both|2 runs, since|from the| previous|last|prior run|time
  is: am i right that, is it true that, is it fair to say

# An intent may ignore these, and a question may not.
unknown:
  narrows: >-
    small|large|big cell, eventually, soon, new, nominal, flow, link, connection, session, start,
    begin, almost, nearly, another, threshold, range, end, slot, period, window, possible, enough,
    side, variance, deviation, stdev, std, skew, distribution, histogram, volatility, slope,
    correlation, correlate, percentile, quartile, mode of, spread of, stable, steady, consistent,
    fluctuate, wobble, vary, forecasted, projected, expected, predicted, euro, dollar, pound, money,
    competitor, competition, rain, ideal, optimal, theoretical, possible maximum, apart,
    other cell|slice|ue|user, the rest, wasted, wasting, remaining, elsewhere, excess, unnecessary,
    packet size, power|energy|electricity cost, dropped|blocked|failed call, call drop, else,
    otherwise, left, free, spare, aside, forget, skip, instead, twice, double, triple, divided,
    multiplied, squared, counting
# Words that open a question of yes or no, by tense.
whether: >-
  y / n, yes / no, would i be right in saying|thinking,
  whether, me|check|see|know|confirm if, confirm, verify, or not, isnt it|that, arent we|they,
  wasnt it, didnt it|we, doesnt it, correct ?, right ?, yeah ?, yes or no,
  i was| wondering|curious if, wondering|wonder|curious|ask|asking|tell if, tell me|us if,
  find out if, am i right in thinking, is it the case that, true or false
present: is, are, r, does, do, has, have, any, anything, anyone, anybody
past: was, were, did, had, been, went, got, ran, used
filler: >-
  turn|show up, i am, ->, desc, descending, mutch, if memory serves,
  do|does you|anyone|anybody know|have|remember|recall|happen, have you got, i mean|meant, em,
  wait ,, hold up ,, i was| wondering|curious, i|we need|want to know, another|side note, sim,
  from|in the|your|our data, according to the|your|our data, over there|here, haha, in a word,
  asking for a friend, one more, on the nose, note that, been| meaning to ask, if you had to,
  would it be, meter, many, round, out the door, everyone, everybody, he, she, him, his, her, yet,
  however, whereas, anyhow, too, fact, bunch, gang, mob, crew, lads, chaps, pace, clip, shape,
  rating, deal, sense, old, silly, dumb, blasted, flipping, frigging, fucking, blooming, goddamn,
  precious, beloved, trusty, plain, simple, basic, fair, thru, chew, on hand, lying around,
  in the end, on the ground, on the clock, in practice, in the region|ballpark|neighbourhood of,
  to the tune of, off the bat, on my mind, at a glance, in short|brief|summary, on the fly,
  in one go, in the bag, on paper, in stock, on record, at play, up to speed on, by the numbers,
  in numbers, in the picture, leaderboard, on file, tab, i forget|forgot, eli 5, w /, @,
  can|could you help, offhand, sharp, on the dot, what, whats, how, hows, much, the, a, an, of, in,
  on, at, for, to, from, between, and, or, by, with, across, during, through, throughout, into, as,
  about, around, it, its, this, that, these, those, there, their, they, them, we, our, us, i, my,
  me, you, your, be, being, get, getting, give, show, tell, see, saw, seen, know, want, like, need,
  please, pls, can, could, would|will you, id, i would, let, check, find, look, display, report,
  print, explain, describe, say, said, mention, network, system, run, running, simulation, whole,
  entire, over the|time|this|our, day, today, daily, so far, value, level, figure, number, amount,
  reading, use, using, usage, eat, take, took, taken, spend, spent, carry, carried, deliver, send,
  sent, transfer, transmit, handle, push, receive, experience, observed, measured, recorded, go,
  going, gone, put, make, made, occur, take|took place, one of, high, low, big, long, good, bad,
  well, packet, db, dbm, terms, exactly, roughly, approximately, actually, really, just, only, also,
  so, then, up, out, time, point, am i, hi, hey, hello, thanks, quick, question, wondering, curious,
  here, stored, configured, set to, operate, work, switched, turned, applied, enabled, in use,
  loaded up, wise, thanks to, due to, because of, end up, come, came, sit, stand, belong, contain,
  include, among, amongst, mode, state, purpose, job, responsible, score, accuracy, accurate,
  trained, kind|sort|type of, something, everything, arrive, generate, produce, provide, manage,
  post, log, register, suffer from, face, encounter, notice, appear, seem, compute, calculate,
  fetch, pull|look up, remind, recall, idea, info, information, details, stats, statistics, metric,
  measurement, specific, particular, exact, different, distinct, various, other, out of, via, onto,
  upon, near, course of, end to end, e2e, ran network, twin, assigned, allocated, deployed, defined,
  flowing, hours of, hour of, lately, recently, at work, involved, part of, gimme, wat, wht, u, t =,
  lemme, wanna, got to, happen to know, mind, interested, wonder, ask, answer, plot, output, read,
  quote, state of, situation, grand, net, approx, rough, ballpark, estimate, such, whichever,
  some of, when it comes to, according to, based on, as of, respectively, recorded in, enter, enjoy,
  obtain, sustain, cover, should, move, controller, ric, ranloom, operator, ours, itself,
  themselves, own, single, given, same, either, whom, whatever, though, become, became, turn out,
  rack up, clock, clock in, accumulate, amount to, add up, account for, contribute, represent,
  consist, comprise, make up, host, feature, exhibit, demonstrate, indicate, reveal, identify,
  determine, figure|work|find out, evaluate, assess, analyse, analyze, inspect, query, retrieve,
  share with me, help me, interest, require, needed, perform at, function, behave, fare, feel, tend,
  watch, play, pump, process, route, forward, traverse, flow through, gotten, shown, told, known,
  found, taking, trigger, initiate, execute, issue, complete, undergo, underwent, stood, sat, lie,
  rest, reside, fall in|into, count as, called, named, labelled, window of, period of, span,
  interval, timeframe, stretch, moment, instant, occasion, history of, record, test, trial,
  experiment, magnitude, size, quantity, degree, experience of, area, wide, global, general,
  in general, on the whole, absolute, all in all, raw, true, advise, kindly, shift, chew through,
  get through, hog, chart, offender, culprit, perceive, expect, wot, boss, manager, sanity check,
  review, weekly|monthly|daily review|report|meeting, many thanks, thank you,
  good morning|afternoon|evening, set up, dead of, climb, how far, haul, ship, endure, boast,
  run at, dig up|out, grab, supply, brief, update, news, word on, clue, out of interest|curiosity,
  for the record, by the way, by any chance, real quick, among them, all told, in play, footing,
  standing, look like, work out at, come to|in, shape up, strong, weak, large, small, heavy, waste,
  radio, mobile, ,, ?, ., !, :, ;, (, ), -, /, =, &, if you would|could|can|please|like|know,
  if you dont mind, if possible, if its no bother, would you mind, would you say,
  would love|like to, could i trouble you for, trouble you for, furnish, provide me, folks, crowd,
  guys, lot, people, stuck with, stick with, decent, kinda, sorta, on earth, the heck|hell, damage,
  score on, verdict, story, deal with, lowdown on, dying to know, any clue|chance,
  throw|shoot|toss|pass|hit me, send over, spit out, cough up, dish, eyeball, jot down,
  enlighten me, fill me in, clue me in, talk|walk|run|take me through, go|run through, pray tell,
  be a dear and, for me, for us,
  for my|the|our slide|slides|report|deck|boss|audit|review|meeting|records|standup|presentation,
  for a slide|report, off the top of your head, in a nutshell, in plain english, honestly,
  roughly speaking, in round numbers, give or take, these days, or what, innit, eh, lol, right,
  again please, once more, humour me, real fast, sorry, mate, buddy, dude, pal, oi, yo, ugh, hmm,
  morning all|team, chalk|notch|clock up, crank|churn|pump out, put up with, put through, live with,
  living with, coping with, dealing with, wind up, wound up, land, land on, settle, settle at,
  hover, sitting at, standing at, come out, coming in, talking, talking about, working with, shovel,
  stream, achieve on, comfortably, safely, nicely, currently doing, front, department, as regards,
  regarding, as for, as far as, concerned, speaking, thing, stuff, whole thing|lot|shebang|estate,
  estate, outfit, setup here, kit, on the go, in the mix, at the wheel, ticking over, in action,
  good for, all about, supposed to do, point of, role, idea behind, gist of, bother, reckon, recon,
  suppose, guess, happen to have, handy, at hand, to hand, on the books, in total number, readout,
  table, roundup, again, but, nag, pester, on the menu, at the controls, in charge,
  running the show, calling the shots, on offer, inform, view, picture, look at, glance, a peek,
  sense of, feel for, breakdown of the, wise speaking, yeah, correct, get away with, got away with,
  squeeze, eke, wring, way, name and, share the|our, on board, aboard, just checking, real talk,
  going rate, tell me straight, straight, performer, capacity planning, planning, for planning,
  best ,, best wishes|regards, all the best, kind|warm regards, would it be possible to,
  would be great|helpful|handy|nice, would help, would appreciate, would you be able to,
  would you happen to know|have, next question|up, first off, first of all, last question|thing,
  one last thing|question, one more thing|question, quick one, a second, one sec, for a sec,
  help me out, help us out, before i forget|go|leave, after all, above all, at all costs,
  hi|hey|hello all, thanks all, thanks a lot|million|bunch, thanks in advance, at your convenience,
  when you get|have a chance|moment|minute|sec, when you can, no rush, asap, put a number|figure on,
  cut to the chase, keep it short|simple, long story short, to be honest, tbh, more or less,
  just wondering, little, a bit, bit of, pretty, quite, rather, fairly, exactly how, precisely,
  specifically, numbers, numbers on, digits, data on, readings, intel, scoop, skinny, dirt,
  the low down, 411, average joe, dear, sir, madam, colleagues, everyone ,, all ,, bro, bruh, fam,
  chief, boss ,, pls advise, do the needful, revert, requesting, request you to, kindly let me know,
  let me know, let us know, inform me, to inform, actual, real, overall picture, big number,
  headline number|figure, bottom line, top line, state of affairs, humming along|, cruising,
  chugging along, ticking along, trundling, running along, managing, mustering, muster, pulling off,
  getting by on, getting through, blowing through, tearing through, ploughing through,
  plowing through, racking up, totting up, tot up, come up with, came up with, boil down to,
  stack up to, seeing, enjoying, treated to, subjected to, saddled with, lumbered with
