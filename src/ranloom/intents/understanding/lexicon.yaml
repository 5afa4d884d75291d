# tag: phrases, or tag: {value: phrases}. Phrases are separated by ", ". Within one, "a|b" is either
# word and "a|" is optional. The longest phrase wins. Endings -s, -ed and -ing need no entry.

# What is measured.
metric:
  throughput: >-
    throughput, user|ue|data|total|aggregate|sum throughput, through put, thru put, tput, thrpt,
    thruput, thput, thpt, tp, thp, thr, tpt, goodput, speed, data|bit|transfer|download|sum rate,
    bitrate, datarate, bandwidth, bw, capacity, download|data|connection|user speed,
    data|bits per second, data volume|transfer, traffic carried, carried traffic, pipe,
    line|link|delivered rate, data flow, xput, t put, thrput, throughputs, thruputs, dl|ul rate,
    served|delivered traffic, traffic served|delivered,
    download|internet|network|link|transfer|surfing speed, mbps figure, debit
  delay: >-
    delay, latency, latencies, lag, lat, rtt, ping, ping|response|waiting|transit time,
    round trip time|delay|latency|, packet|queueing|queuing|buffer|user delay|latency, dly,
    time packets spend in the| queue|queues, queue|queueing|wait|delivery time, delay time,
    lagginess, respond, turnaround|reaction time, time packets spend waiting, lay tency, latence,
    owd, laggyness, input|network lag, wait times, round trips, packet wait, reaction times,
    time in the| queue, transmission|scheduling|transit delay,
    how long packets|data take|takes|wait|waits to| get| through|arrive|, time in transit
  packet_loss: >-
    packet|pkt|pkts|packets|data|frame loss|losses|drop|discard|error rate|ratio|, plr, pl,
    loss|drop|discard|error rate|ratio, dropped|lost|discarded packet|pkt, packetloss, discards,
    packets dropped|lost, pktloss, missing|undelivered packet, loss of packet|packets|data,
    packet lost|dropping|discards|wastage|attrition, packets going missing, lost data,
    dropped frames, packet errors
  power: >-
    power, pwr, energy, electricity, wattage, consumption, kwh, juice, kilowatt hour, draw,
    power|pwr|energy|electricity|electric|electrical consumption|use|usage|draw|bill|cost|spend|footprint|demand|consumed|used|drawn|burn|expense|waste,
    joule, electrical load, mains|grid draw, power|energy intake|appetite, leccy,
    consumption|use of power|energy|electricity, elec, nrg, pow, electric|utility|mains bill,
    power|energy|electricity budget use, appetite for power|energy|electricity, load on the grid,
    power|energy|electricity expenditure|spending|hunger|uptake|utilisation|utilization,
    kwh usage|consumption, power|consumption|draw in watts
  energy_efficiency: >-
    efficiency, energy|power efficiency|efficient|eff, ee, efficient, efficiently,
    bits|data out of every|each joule|watt, bits|data for every|each joule|watt,
    data|throughput|traffic|work|performance per|/ joule|j|watt|w|kwh, efficiency of energy|power,
    bit|mbit|megabit|mb per|/ watt|w|kwh, eff, effic, energetic efficiency,
    energy productivity|performance|yield, output|bang|mileage per watt|joule,
    mileage out of each|every joule|watt, bits|data|traffic for|from every|each joule|watt,
    energy|power efficiently

# More of these is less of the metric.
inverse:
  power: energy|power|electricity saving|savings mode|, es
  packet_loss: >-
    reliability, reliable, packet| delivery rate|ratio, packet delivery, packet| success rate|ratio,
    pdr, packet success, delivery, packets delivered|arriving, delivery success
  energy_efficiency: >-
    energy|joule|power|watt needed|used|spent| per|/ bit|byte|mbit|gb|megabit|gigabyte,
    inefficiency, energy|power inefficiency

# Words whose sense `context.py` settles.
loss: loss, losses, drops
faster: faster, quicker, speed up, speedier, speed things|it|everything up
packets: packet, pkt, frames
throttle: throttle, choke, strangle, rate limit, ratelimit, nerf, police, shape
carried: data, bits, traffic

# Which way a metric should go, how it stands, and a change with no direction.
move:
  up: >-
    increase, raise, boost, up, higher, more, grow, growth, rise, lift, bump, maximise, maximize,
    climb, incr, inc, ↑, extra, additional, greater, uplift, elevate, ramp|scale|step|turn up,
    max out, spike, rose, risen, grew, jump, add, expand, highest, as high as you|we|it can go|,
    moar, augment, amplify, bigger, larger, longer, maximal, greatest, upward, upwards, hike,
    bolster, beef up, pump, jack up, scale up, surge, creep up, raise up, strengthen, widen,
    enlarge, multiply, escalate, accelerate, inflate, balloon, increment, heighten, crept up,
    shot up, gone up, grown, largest, as high|large as possible,
    amp|rev|juice|notch|ratchet|kick|build|bulk|prop up, swell, magnify, intensify, upscale, fatter,
    hoist, fatten, buff, bolstering, shove up, wind up, uprate, level up, tack on, pile on, uptick,
    goose, whack up, stronger, wider, maxed, top it up, push|drive|bring|get|take up, climb higher,
    ^
  down: >-
    decrease, reduce, reduction, cut, lower, down, less, fewer, drop, fall, trim, shave, slash,
    shrink, minimise, minimize, dip, decr, dec, ↓, lessen, curb, decline, knock, chop, shed, fell,
    dial|scale|cut|pull|pare back, rein in, lowest, smaller, shorter, shorten, sink, minimal,
    as low|little|small|few as possible, as low as you|we|it can go|, stop wasting, eliminate,
    get rid of, kill, tighten, dial|scale|cut|pull|pare it|that back, diminish, downward, downwards,
    curtail, pare, prune, dampen, mitigate, alleviate, ease, contract by, compress, suppress,
    deflate, divide, decrement, lesser, smallest, shortest, least, fewest, plummet, plunge, sag,
    cutback, downsize, whittle, tame, take off, remove, squash, crush, slim down, claw back,
    cut into, reel in, tamp, off, tighter, shrunk, close to zero, near zero, toward|towards zero,
    leaner, clamp|crack down on, ratchet|notch|step|hammer|beat|wrestle down, taper, abate,
    attenuate, moderate, depress, downscale, clip, crop, axe, lop, carve, skim, thin out, slimmer,
    rarer, chip away at, put|make a dent in, take a bite out of, ease back on, nuke, stamp|wipe out,
    banish, obliterate, zap, haircut, rein it|that in, tighten up, slice off, chill, cool down,
    calm down, reign in, claw, pinch, lighten, soften, flatten, quieten, cull, hack down|back,
    minify, decline of, deduct, subtract, knock|chop|lop|shave|trim off, lowering, thin, scrimp on,
    cut back on, cut down on, slim, shrinkage, dwindle, trimming, lwr, reel back, take the edge off,
    cool it with, less wasteful with, more frugal with, get rid of some,
    be frugal|thrifty|stingy with, stop burning|guzzling so| much|,
    knock|walk|strip|rein|reign|wind back, lighter, dn, gone, stem, stanch, staunch, quell,
    take a|an axe|machete|knife|chainsaw|scalpel|hatchet to, away, take away, less of a|an|it|that,
    fallen, as less as possible
  better: >-
    improve, improvement, better, optimise, optimize, optimisation, optimization, enhance, fix,
    save, conserve, gain, best, sort out, do something about, address, tackle, work|focus on,
    savings, economise|economize on|, prioritise, prioritize, deal with, take care of, help with,
    sort, ameliorate, optimal, optimum, resolve, remedy, clean up, work on improving, get on top of,
    saver, look after, attend to, sharpen, polish, supercharge, turbocharge, relieve, combat,
    shore|spruce|perk|tidy up, get a grip|handle on, rectify, mend, cure, repair the,
    straighten out, refine, tune up, brush up, improve upon, optimising for, see to, have a go at,
    economy, sparing with, recover, rescue, upgrade in, attack, fight, see what can be done,
    see what you can do, save what|whatever, put an end|stop to, reverse that|this|the trend,
    raise|up|lift our|the|your game|bar on|for|with, double down on, win back
  worse: >-
    worse, worsen, hurt, harm, degrade, degradation, sacrifice, compromise, suffer, damage, lose,
    deteriorate, regress, regression, penalty, penalise, penalize, hit, tank, slip, wreck, ruin,
    break, at the expense|cost of, cost, trade away|off, give up, violate, breach, blow up, starve,
    impair, jeopardise, jeopardize, undermine, endanger, risk, hamper, hinder, kill off, screw up,
    trash, sacrifice on, take a hit, downgrade, erode, spoil, dent, clobber, butcher, upset,
    eat into, take a beating|knock|dive, go south|downhill|backwards, pay the price,
    pay for it in|with, poorer, weaker, deterioration, detriment, detrimental to, worsening,
    slippage, knock on effect|impact, ill|side effect, prejudice, hammer, cripple, muck up, punish,
    sabotage, harmful to, take a knock on, pay for it, drop off a cliff, go to pot, tradeoff,
    downside, drag down
level:
  up: high, much, many, large, big, long
  down: low, little, small, few, short
  better: in check, under control, at bay
sign: {down: minus}
change: >-
  change, touch, affect, impact, alter, disturb, mess with|up, effect, modify, move, disrupt, budge,
  interfere|tamper|meddle|fiddle|tinker with, vary, influence, bother

# The side of a bound on which the metric stays. A negation turns `than` round, and no other.
# With no number, `extreme` and `cap` are verbs.
than:
  down: >-
    under, below, beneath, <, less|lower|fewer|smaller|shorter than|then, sub, within, south of,
    inside, inferior to, short of, shy of, inferior of, lesser than, underneath,
    less|lower|minor of|as, minor than, nearer|closer than, lt, better then,
    not exceeding|above|over|beyond, faster than, quicker than
  up: >-
    over, above, >, more|higher|greater|bigger|larger|longer than|then, exceed, beyond, past,
    north of, surpass, in excess of, cross, superior to, upwards of, overshoot, go past,
    superior of, more|major|higher as, major than, gt, clear of, breaching, bust, pass
  better: better than
  worse: worse than
limit:
  down: >-
    <=, =<, at most, at the most, at or below|under, ceiling, upper bound|limit,
    less than or equal to, or less|lower|below|under|fewer, tops,
    is the|our hard| ceiling|limit|maximum|max|cap, is the most we can afford|accept|tolerate|allow,
    or fewer than that, is the|our red line, is all we can afford|accept|tolerate|allow|have|spare,
    red line is|of|at, hard limit|cap|ceiling of, at max, as a| maximum|ceiling
  up: >-
    >=, at the| least, atleast, or more|higher|above|over|greater, at or above|over, floor,
    lower bound|limit, greater than or equal to, at a| minimum, is the|our bare| minimum|floor,
    is the least we can accept|tolerate, or upwards, and up|above, at min, as a| minimum|floor
  better: or better, at worst
extreme:
  down: max, maximum
  up: min, minimum
cap:
  down: cap, limit, restrict, constrain, bound, clamp, budget, contain, confine, envelope

# Negations, and words for no change and for the present value.
not: >-
  not, no, never, dont, do|does not, doesnt, cannot, cant, wont, isnt, arent, avoid, prevent, stop,
  nothing, neither, refrain from, didnt
refused: >-
  is|are| unacceptable, is|are not acceptable|ok|okay|allowed, is|are not an option,
  is|are a| breach|violation|no-go, is|are out of the question,
  is|are intolerable|forbidden|prohibited, wont do, is|are not tolerable|permitted,
  is|are bad for business
keep: >-
  keep, kept, preservation, retention of, maintain, hold, held, preserve, protect, stay, remain, retain, sustain, safeguard,
  leave, guard, hold the line on, left, stays put, restore, return, anchor, lock it, mantain,
  uphold, defend, shield, conserve the, hold on to, stick, rest the, stabilise at, stabilize at,
  hover, sit at, freeze, hold the line at, keep a|the lid on
same: >-
  same, as is, as it|they is|are, unchanged, steady, stable, constant, flat, intact, untouched,
  alone, unaffected, where it|they is|are, as before, unharmed, the way it is,
  where it|they is|are now|today, as it|they stands|stand, at the same level, like it is,
  the way they are, stay put, exactly as now, as normal|usual, unaltered, undisturbed, unscathed,
  neutral, equal, how it|they is|are, like now|today, as now|today, where its at, on an even keel,
  rock solid, on a par with today, no different, as it was, on its usual|normal|current settings,
  in peace, well alone, unimpacted, uncompromised, undiminished, it|them be
now: >-
  now, current, currently, present, today, todays, right now, existing, baseline, at the moment,
  atm, what it is, before, what|than we do|use|have, what it|they is|are|was, normal, status quo,
  we have|see|get now|today, at present, what we have now|today, its present|current value|level,
  it|they is|are today, where we are, last months|weeks level|figure, presently, at this moment|point, in this moment

# What makes a clause a request. `proviso` comes from `means`, below.
want: >-
  want, need, must, should, shall, make, get, bring, ensure, make sure, have|has|got|needs to,
  gotta, is|are to, target, tgt, goal, objective, aim, like to, require, requirement, try, set,
  push, drive, take, give, guarantee, achieve, reach, deliver, provide, lets, let us, intent,
  see to it, wanna, wish, expect, ought, go for, pull, squeeze, find, shoot for, meet, request,
  looking, hope, demand, enforce, offer, be sure, priority, mandate, task, action, todo, like, love,
  prefer, desire, desired, see, look at|into, arrange, plan to, intend, seek, strive, attempt,
  endeavour, promise, commit, commitment, agree, asked, ask, essential, important, critical,
  crucial, vital, imperative, necessary, mandatory, top priority, to be|go|come|get|stay|see|have,
  would be, will be, happy with, time to, going to, gonna, obtain, attain, secure, realise, realize,
  produce, yield, supply, allocate, assign, grant, put, pin, nudge, turn, dial, tune, adjust, tweak,
  scale, ramp, crank, consider, suggest, recommend, propose, instruct, policy, rule, slo, spec,
  kpi target, says, call for, hit a, work toward|towards, in line with, have the|our, target of,
  be kept, be held, could use|do with, supposed, meant, allowed, operate, land, in order to,
  so as to, mission, idea is, prio, help me|us, help to, apply, impose, establish, define, specify,
  implement, is needed|required, constraint, condition, directive, instruction for, demanded, steer,
  work, force, manage to, render, shift, run at, settle, stick to, adhere to, respect, honour,
  honor, satisfy, observe, assure, insist, urge, wanted, care, fancy, ambition, purpose is, job,
  expectation, priority is, make it, get it, have it, call it, award, bag, net a, eke, wring,
  extract, free up, gives, plan for, push for, aim at, main|key|important thing|point|goal|aim is|,
  what i|we really| need|want|like is, what i|we really| after is,
  top of the|my|our wish| list, its| high time, all i|we need|want is, brought, took, taken, given, made, gotten,
  driven, key, met, drove, feel free to, is|are obliged|expected|required to, has|have decided,
  stipulate, intention is, it is our aim|intention|wish, deserve, gimme, had better, dont forget to,
  peg, nail, coax, look into, crying out for, lock in, proceed with, go ahead with, authorise,
  authorize, execute, roll out, carry out, action the, mandated, warranted, is in order,
  is called for, is overdue, counting on, chase, pursue, owe, pledge, vow, expects to see, treat,
  regard, adopt, afford, appreciated, welcome, settle for, bank, book a, unlock a, procure,
  generate a, accomplish, fulfil, fulfill, effect a, bring about, usher in, go after, gun for,
  angle for, hunt for, ask for, wish for, long for, itching for, keen to, keen on, eager to,
  determined to, obliged to, compelled to, bound to, had best, better be, best be, carry, serve,
  pump out, nearer, closer to, more like, humming, sitting at, configure the network to|for|so,
  set up to, tasked with, charged with, told to, directed to, decision is to, criterion, criteria,
  guardrail, kpi objective|goal, acceptance criterion|criteria, desired state, remedy is, is to be,
  are to be, grab, manage a, unleash, let me have, lemme get|have, wants to see, prioritise a,
  shoot, must have, requisite, prerequisite, is necessary|needed|required to, is necessary,
  resolved|decided|ordered|ruled|directed that, is important,
  step|ramp|scale up the|our| effort|work, redouble the|our| effort, make an|every effort,
  is|are needing|wanting|requiring|asking|expecting, signed off on, set it|this|that up,
  put it|that|this|them in place, set both|them|these up,
  configure|deploy|enable it|that|this|accordingly, waiting for,
  configure|adjust|set the| network|system|ran up| accordingly
allow: allow, may, permit, tolerate, can be|go|come|get, could be|go|come, let, accept, live with
polite: >-
  can|could|would|will you|u, can|could|shall we, how|what about, any chance, would you mind,
  would it be possible, is there a|any way, why not, why dont we|you, do you think you|we can|could,
  see if you|we can, wondering if you|we could|can, is it possible for you to,
  was|am| wondering if|whether you|we could|can, wonder if you|we could|can,
  if you|we could|can|would, could|can|may i get|have|ask, mind, how about we, id|i appreciate it,
  would help if, would| be great|nice|good|ideal|helpful|better|grateful|ace|lovely if,
  be much| obliged|thrilled|delighted if, could|can someone|somebody,
  would it be feasible|ok|okay|alright for you to, would it be too much to ask,
  hope you|we can|could, would it be too|much|any much| trouble|bother to,
  would you be able|willing|kind to, are you able to, could|may|might i ask|trouble you to,
  be so kind as to, any way you|we can|could, do you mind, would you care to,
  id|we|i be grateful|obliged|glad if, any objection to, is there any chance, think you can|could,
  reckon you|we can|could, can it be, would appreciate, wouldnt mind, be a dear|pal|star and,
  do me a favour|favor and, see if we|you cant, is it ok|okay|alright if you, no reason not to,
  it| be great|nice|good|awesome|ideal|helpful|lovely|wonderful|fantastic|amazing|brilliant|super|perfect if,
  it be ace|better if, might it be possible,
  is it too much to ask for|, make my day|week if|by, wouldnt say no to,
  feel|be|sleep a| lot|much| happier|easier|safer if, sleep|feel better if, nobody would complain if,
  if you wouldnt mind,
  appreciated|grateful|thankful|pleased|delighted|useful|easier|welcome|handy if, appreciate if,
  is there any| scope to|for, love|like it if
proviso: proviso
ditto: same for|with|on|in, same goes for, likewise for|, ditto for|, same thing for

# What makes it a report, or background.
be: >-
  is, are, was, were, has, have, had, been, seem, feel, keeps, theres, were seeing, seeing, went,
  got, sit, has|have been, its at|too|so|way, getting, running, hovering, says that, reports,
  reported, noticed, shows that, looks, users|customers|people report, are reporting,
  users|customers|people reports, last night|week|month, lately, recently, appears, appear,
  remains high|low, became, turned out, came in, showed, show that, indicates, tells me, told me,
  heard, hear, saw, found that, flagged, mentioned, averaging, stuck at, sitting, were at,
  im seeing, ive been, hasnt, havent, wasnt, werent,
  fine|ok|okay|good|pleased|satisfied|content on|with, this morning|afternoon, claim, boast, allege,
  reckons, dreamt of, sits at, stands at, peaked at, averaged,
  is|are|its sitting|hovering|running at|around, sees,
  actual|current|observed|measured|currently|baseline|reading :, used to be, signed up, logged, here is|are,
  heres
bad: >-
  bad, poor, terrible, awful, horrible, slow, sluggish, complain, complaint, sucks, congested,
  issue, problem, unhappy, struggle, through the roof, out of control|hand, ridiculous, insane,
  crazy, waste, killing, dreadful, lousy, overloaded, angry, wrong, buffering, stutter, choppy,
  rubbish, huge, mess, keep|keeps complaining, moan, grumble, frustrated, annoyed, suffering from,
  crawling, abysmal, atrocious, appalling, horrendous, nightmare, pathetic, crap, garbage,
  unbearable, unusable, painful, hurting us, skyrocket, soar, a concern|worry, worried, worrying,
  concern, packed, busy, saturated, swamped, freezing, slower, brutal, dire, grim, woeful, shocking,
  embarrassing, disaster, nasty, subpar, below par, sky high, off the charts, over budget, guzzle,
  hog, hogging, gobbling, wasteful, thirsty, hungry, greedy, rammed, hammered, slammed, jammed,
  cooked, meh, janky, flaky, wonky, iffy, ugly, rough, unacceptably, intolerable, horrific, ghastly,
  dismal, miserable, shoddy, shambles, mediocre, underwhelming, suboptimal, elevated, at risk,
  in the red, out of spec, off target, acting up, playing up, misbehaving, stalling, timing out,
  glitchy, jittery, furious, livid, upset about, fed up, sick of, tired of, hate, rage quitting,
  up in arms, leaving us, headache, pain, trouble, troubling, alarming, eye watering, spiralling,
  spiraling, soaring, ballooning, rocketing, through the floor, in the toilet|gutter, glacial,
  crawl, bottleneck, choking, symptom, nuts, mental, like crazy|mad, gone through the roof,
  gone bad|wrong|mad|crazy
too: too, excessively
because: >-
  because, since, due to, cuz, coz, owing to, according to, following, as per, per the,
  in light|view of, ahead of, thanks to, in response to, on account of, as a result of,
  seeing that|as, now that, after the, in preparation for, given that|the,
  in the interest|interests|name|wake of, for the sake of, with a view to, in support of,
  further to, on the back of, in anticipation of, in time for, on behalf of, at the request of,
  by order of, cos, bc, coz of, considering, having reviewed|seen|read, otherwise, or else, lest,
  as you know|see, as it|they, thanks for, hope you|the|your|all|everyone,
  let me|us know if|when|once|should, shout|holler|yell if,
  call|ping|email|contact|message me|us if, get in touch if,
  if you have any| questions|queries|concerns, if anything is unclear, apologies|sorry if,
  forgive|excuse|correct me if, confirm|advise|reply when|once, tell|update|inform me|us when|once,
  if that a problem, if there are any| issues|problems|questions, if you need anything|more,
  before i, while im|i, per my|our|your
although: >-
  even if|though|when, although, regardless of, never mind, dont|not care about|if,
  do not care about|if, dont|not mind, do not mind, no matter, rather than, instead of,
  whatever happens to, even at the expense|cost|price of, i dont worry about, dont worry about,
  irrespective of, despite, in spite of, forget about the, whatever the impact|effect on,
  as opposed to, not|never asking|looking|hoping for, not interested in,
  not worried|bothered|fussed about, not after, no action is| needed|required on|for,
  dont|not bother, do not bother, whatever it|that costs|takes in, whatever the cost|price in|to,
  dont|not care what it|that does to, dont|not care what happens to
immaterial: >-
  doesnt|not matter, does not matter, is|are secondary|irrelevant|unimportant,
  is|are not a|an concern|priority|issue, isnt a|an concern|priority|issue,
  is|are no concern|object|issue, can|may suffer|slip, be damned, can wait,
  is|are not important|critical, isnt important|critical, is|are a| low|lower priority,
  matters less, is|are not the point|problem, is|are allowed to fall|drop|rise|suffer|slip,
  is|are only|just| a| nice to have, included
purpose: >-
  save|cut|reduce|lower money|cost|costs|opex|carbon|emissions, opex, sustainability, carbon, green,
  greener, net zero, esg, reason, sake, initiative, programme, program, campaign, compliance,
  comply, cost saving|savings|reasons|cutting|reduction|pressure, money, environment, environmental,
  planet, climate, emissions, footprint, as part of, audit, prices, tariffs, costs, expensive,
  bills, thanks for yesterday, event, warning, heatwave, concert, festival, night|day|late shift,
  launch, incident, outage review, retransmissions, complaints, to be safe, green goals|targets,
  bottom line, ops review, business case, crisis, demo, match, trial, pilot, showcase, keynote,
  conference, tournament, marathon, parade, gala, broadcast, benchmark, tender, inspection, review,
  retention, reputation, strategy, pledge for, decarbonisation, decarbonization, co 2, ecology, eco,
  eco mode, efficiency drive, savings drive|plan, austerity, safety, regulation, regulatory, legal,
  penalties, fines, competitiveness, go live, rollout, migration, project, roadmap, okr,
  board meeting, investor|open day, annual report, cost control, budget cuts|reasons,
  handover|shift note

# What makes it a question.
ask: >-
  what, whats, which, why, how, by how much, hows, where, wheres, who, whos,
  when is|was|did|does|do|will|are|were, show, tell, list, display, explain, report,
  give me the|a|an, summarise, summarize, summary, compare, check, status, wonder, know, plot,
  describe, any idea, is it possible|safe|feasible, whether, curious, print, remind me, let me know,
  find out what|how|why|which|if|whether, figure out what|why|which|if|whether, update on, overview,
  breakdown, fetch, look up, get me the, pull up, graph, chart, rank, count, question, info,
  information, details, stats, wat, wht, gimme the, any clue, talk|walk me through, y is|are|did,
  worst, top, latest, trend, history, need|want|get the current|latest, what changed, let me see,
  got any, can i see, could i see, confirm whether|if, verify, understand why|how|what|whether,
  like|want|need to know|understand, help me understand, advise whether|if|on|which|what, ls, dump, a statement of, query, enlighten me,
  fill me in, how come, any word|news on, lemme see|know, whats up with, wot, hw much|many,
  love to know|understand|hear, know if|whether, like|want|need to know if, in your opinion|view,
  talk to me about, be| interested in, not sure if|whether, confirm that, please confirm that
auxiliary: >-
  does, did, will the|it|we, should i|we, has the|any|there, have any|there|we|you, do we|i|you|any
mark: "?"

# Conditions, which no goal can hold, and exceptions.
if: >-
  if, permitting, when, whenever, as soon as, every|any|each time, unless, until, once, in case,
  except when|if, depending, only when, assuming, supposing, as and when, should it|there,
  in the event, on days, at times when, conditional on, contingent on
except: >-
  except, except for|on|in|at, exclude, excl, apart|aside from, other than, skip, spare, bar,
  besides, hands off, off limits, leave out, exempt, save for, with the exception of,
  stay away from, out of it|this|scope, out of bounds, leave off, omit, keep off, keep away from,
  barring, steer clear of, lay off, ring fence, excepted, exclusion, exception, exept, xcept, sans,
  carve out, keep out, out of scope is, sits this one out, gets a pass, not included, not in scope,
  leaving out, ignoring, outside of, make an exception for, work around, stay off, hand off the

# Small words.
link:
  comma: ",, :, (, ), [, ], -, with, so, plus, +, /, which|that is why, thats why"
  and: and, &, as well as, also, along with, then, n, and/or
  but: but, yet, however, though, meanwhile
  stop: ., ;, !
  or: or, nor
by: by
to: to, ->, =>, =, toward, towards, till, til, and| ending|finishing|stopping at
from: from, starting|beginning at|from
of: of
between: between, after, btwn, betw
place: for, on, in, at, across, @, during, throughout, into, per, through
it: it, its, that, this, them, they, their, there, those, these
article: a, an, the

# What a unit measures, and its size in that metric's unit.
unit:
  percent 1: >-
    %, percent, pct, per cent, pc, or so percent|%, per cents, procent, prozent, odd percent|%,
    pro cent
  times 1: x, times, fold
  throughput 1: >-
    mbps, mbit, megabit, meg, mbit|mb|megabit /|per s|sec|second, mb, mbs, m bps, m,
    meg|megabit|mbit a second
  throughput 1000: >-
    gbps, gbit, gigabit, gig, gbit|gb|gigabit /|per s|sec|second, g, gig|gigabit|gbit a second
  throughput 1e6: tbps, tbit /|per s|sec|second
  throughput 0.001: kbps, kbit, kilobit, kbit|kb|kilobit /|per s|sec|second
  throughput 1e-6: bps, bit /|per s|sec|second
  delay 1: >-
    ms, msec, millisecond, milli, millisec, milli second|sec, milisec, milisecond, mili second|sec
  delay 0.001: usec, microsecond, us, micro second|sec
  delay 1000: s, sec, second
  power 1: w, watt
  power 1000: kw, kilowatt, kilo watt
  power 1e6: megawatt
  power 41.666666666667: kwh per|/|a day, kwh daily, kilowatt hour per|a day
  energy_efficiency 1: mbit|mb|megabit /|per j|joule, mbps /|per w|watt, mbpj
  energy_efficiency 0.001: kbit|kb|kilobit /|per j|joule, kbps /|per w|watt
  energy_efficiency 1000: gbit|gb|gigabit /|per j|joule
  energy_efficiency 1e-6: bit /|per j|joule
  packet_loss 0.0001: ppm, part per million
  packet_loss 0.1: per mille|mil, permille

# Numbers. A fraction's value is its denominator.
number:
  {0: "zero, nought, naught", 1: one, 2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten,
   11: eleven, 12: twelve, 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen, 17: seventeen,
   18: eighteen, 19: nineteen, 20: twenty, 30: thirty, 40: "forty, fourty", 50: fifty, 60: sixty,
   70: seventy, 80: eighty, 90: ninety}
scale: {12: dozen, 100: hundred, 1000: "thousand, k", 1000000: million}
fraction:
  {2: half, 3: "third, 3 rd", 4: "quarter, fourth", 5: "fifth, 5 th", 6: sixth, 7: seventh, 8: eighth,
   9: ninth, 10: "tenth, 10 th", 12: twelfth, 20: twentieth, 100: hundredth, 1000: thousandth}
factor: factor of
point: point
and_a_half: and a half

# Times. A part of the day has its first and last hour; `calendar` is what a goal cannot hold.
oclock: {am: "am, a m", pm: "pm, p m", "-": "oclock, o clock, h, hrs"}
moment: {0: midnight, 12: "noon, midday"}
daypart:
  22 6: >-
    overnight, overnite, night, nite, tonite, all night long|, nightly, nighttime, night time|hours, tonight, through the night,
    graveyard|night shift hours, at nights, after dark, in the dead of night, 2 nite|night,
    by night
  0 6: small|early|wee hours|hrs, after the| midnight
  23 7: off|of peak hours|hrs|times|period|, offpeak, quiet hours|period, low traffic hours|period
  18 23: >-
    evening, evening| peak|pk|busy|rush hour|hr|hrs|time|period, evening peak, prime time,
    at|during peak hour|time|period|, peak time, in|at|during the hour|hours|time of peak,
    hours of peak, bh
  6 12: morning, morning hours
  12 18: afternoon, afternoon hours
  6 22: daytime, during the day, daytime|daylight hours, by day
  9 17: business|biz|office|working hours|hrs, bizhrs
calendar: >-
  tomorrow, weekend, wknd, mon, tue, tues, wed, weds, thu, thur, thurs,
  fri, sat, sun, weekday, monday, tuesday, wednesday, thursday, friday, saturday, sunday, week,
  month, year, hour, minute, next, day, holiday, temporarily, later, mins, last, tmrw, yesterday,
  past hour|day|week, hr, so far, this|last|next|per quarter

# Names: the words that introduce one, the usual kinds of cell, and the usual slices.
kind:
  cell: >-
    cell, sector, cell id|no|number, cell :|=, cell no .
  slice: slice, slice id|named|called, slice :|=, slice of
family:
  alone: macro, macrocell
  numbered: mid, ru, gnb, enb, pico, micro, femto, relay, node
traffic:
  uplink: uplink, up link, upload, ul
  downlink: downlink, down link, dl
service:
  embb: embb, mbb, mobile| broadband, enhanced mobile broadband, e m b b, e mbb, emmb
  urllc: >-
    urllc, urlcc, urll, low latency slice|service|traffic|users, ultra reliable low latency|,
    mission critical, u r l l c, ulrrc, urrlc, ullrc, you are llc, you are l l c
  mmtc: mmtc, mtc, iot, miot, massive iot, machine type, m2m, i o t
  v2x: v2x, v two|to|2 x
  video: video, streaming, video streaming|stream, viewers, video call, vid, vids
  gaming: gaming, gamer, game, cloud|online gaming, players
  voice: voice, voip, volte, vonr, voice call, callers, calls, phone calls

# Phrases that stand for others.
means:
  cut by 50 %: halve, halving, half the, half as much
  by 50 %: in half, in two
  raise by 100 %: double, dbl, dubble
  raise by 50 %: half as much again
  raise throughput by 50 %: half as much throughput|bandwidth|capacity|speed again
  raise by 200 %: triple, treble
  raise by 300 %: quadruple
  2 x: twice, twofold
  but not: without, w / o, w / out, if it|that doesnt|wont, if it|that does|will not
  must not: is|are not to, mustnt, shouldnt, cant|cannot|wont have|accept|afford|tolerate, can not
  too much delay: laggy, lagging
  too much packet loss: lossy
  cut packet loss: >-
    stop dropping|losing packets, less lossy, from dropping|losing|shedding so| many| packets,
    stop dropping|losing so many packets
  packet loss is too high: dropping|losing too many packets
  packet loss is: dropping|losing packets
  raise throughput: speed up download|downloads, downloads faster, faster download|downloads
  but keep: keeping, maintaining, preserving, holding, protecting
  ". must": so that
  not change: minimal|little|negligible|zero|least impact|effect|change
  not: >-
    under no circumstances, in no case|event, at no point|time, on no account, by no means,
    in no way, nto
  must: goal|target|aim|objective|plan is
  worse: negative|adverse|bad impact|effect, negatively|adversely impact|affect|impacting|affecting
  cut delay: >-
    more responsive, snappier, more snappy, improve responsiveness, less laggy|sluggish,
    deliver packets sooner
  cut: go easy on, ease off|up on|, back off, wind down, tone down, throttle back
  between: between|during|in the hours of|
  is bad: >-
    not happy|satisfied|good|great, not good enough, disappointing,
    needs work|attention|improvement|improving|fixing, not happy|satisfied with
  is too low: not enough, insufficient
  raise energy efficiency: >-
    get the| most out of every|each joule|watt, get|squeeze more out of every|each joule|watt,
    do more with less energy|power, make every|each watt|joule count,
    do more with the same energy|power, make every|each watt|joule go|stretch
  not above: not|never top
  must not above: shouldnt|mustnt|cant top
  under 1 ms: sub millisecond|ms
  under 1 s: sub second
  3 x: threefold, thrice
  4 x: fourfold
  5 x: fivefold
  10 x: tenfold, an| order of magnitude
  cut power: >-
    less power|energy hungry|intensive, go easy on the grid, burn less, consume less,
    cant|cannot keep burning|wasting|using this|so much power|energy|electricity
  cut throughput: >-
    slow down, slowing anyone|anything|things|users|it down,
    slow anyone|anybody|users|things|people down, slowing anyone|anybody|users downloads
  throughput is too low: slow download|downloads|speed|speeds, downloads are| too| slow
  to: upto
  but proviso: while, whilst, as|so long as, provided, providing, subject to, only if, on condition
  but not worse: >-
    but| not if it|that hurts|harms|degrades|worsens|affects,
    unless it|that hurts|harms|degrades|worsens|affects
  not worse: >-
    zero degradation|hit|harm|damage|regression|penalty, no deterioration, no worsening|slippage,
    no worse off
  must not change: >-
    is|are no worse, is|are sacred|untouchable, is|are not|non negotiable, is|are none the worse,
    is|are off the table, cant budge, must rest the same,
    is|are not up for negotiation|discussion|debate
  keep: be careful with|of|about, watch out for, mind the, go careful on
  too bad: excessive
  less delay: sooner
  more delay: laggier, more laggy
  reliability 99.999 %: five nines
  reliability 99.99 %: four nines
  reliability 99.9 %: three nines
  not anyone: nobody, no one, noone
  is too high: far too much for, too much for|on
  maximise throughput: >-
    all the throughput|bandwidth|capacity|speed,
    as much throughput|bandwidth|capacity|speed as
  in: in|to|on either
  we like: wed like|love|prefer|want
  except cell: ignore|minus cell
  in network: >-
    in|at all the|our| cells|slices|sectors|sites, in|at all of the|our cells|slices|sites
  maximise energy efficiency: as energy| efficient as, as energy| efficiently as
  delay: wait
  less throughput: slower speed|speeds|download|downloads

# Words that tell a vague wish or a question about the network from chat.
network: >-
  network, net, ran, system, everywhere, all, overall, whole, entire, total, every, each,
  everything, networkwide, wide, 5g, nr, base station, all|every gnb|gnodeb|enb|ru|rus, all|every|our cells|cell|slices|sites,
  globally, global, sitewide, site|cell wide, site, sites, grid, cluster, deployment, estate,
  infrastructure, radios, all|each|any of the|our cells|slices|sites, any cell|slice,
  cell|cells|slice|slices : all
vague: >-
  performance, quality, qos, qoe, experience, user|customer experience, sla, service quality,
  snappy, zippy, things, stuff, something, anything, kpi, quality of service, congestion, metrics,
  numbers, anything else, perf, smooth, smoother, smoothly, nicer, healthy, health, stability,
  stabilise, stabilize, rebalance, magic, situation, behave, responsiveness, satisfaction, anyone,
  anybody, others, the rest, other slices|users|services, resources, service level, thing, help,
  load balance, balance the|things|it, perform, world class, modern, best in class, top notch,
  oomph, wizardry, excellence, delight, sparkle, tlc, tune up of, everything else, all else
topic: >-
  app, apps, xapp, rapp, load, traffic load, utilisation, utilization, prb, forecast, drift, model,
  scenario, twin, decision, sleep, asleep, awake, steering, slicing, active, alarm, going on,
  busiest, intents, verdict, situation report, network status, traffic forecast, demand forecast,
  handle, cope, capacity left, headroom, intent rejected|accepted|withdrawn, accepted, rehearsal,
  shift report, my|last|active intent, happened, happening, reject, refuse, withdraw
people: >-
  users, customers, subscribers, people, everyone, ues, clients, devices, everybody, all users,
  end users
office: >-
  team, boss, management, finance, cfo, cto, noc, ops, board, company, business, exec, execs,
  executive, director, manager, leadership, operator, engineering, marketing, sales, regulator, he,
  she, colleagues, staff, hq, stakeholders, investors, shareholders, auditors, procurement,
  facilities, landlord, council, ministry, committee, vendor, supervisor, coo, vp, head office, cab,
  the plant
speaker: >-
  we, i, our, my, me, you, u, im, ive, weve, i am, id, your, guys, folks, us all, y all, yall,
  ya, ur, myself, ourselves, someone, somebody

# Words that ask for nothing. One that could narrow or negate a request does not belong here.
greeting: >-
  hi, hello, hey, hiya, thanks, thank you, thx, cheers, regards, best|kind regards, many thanks,
  dear, sincerely, best wishes, with thanks, warm regards, greetings, ta, all the best,
  thanks again, thanks in advance, thanks all|both, rgds, warm wishes
ticket: >-
  change request, work order, ticket, inc no, ref, cr, jira, chg, req, crq, ritm, rfc, wo, tt, step,
  item, sev, severity, prio level, phase, rule no, action item, issue no, requirement no
filler: >-
  please, pls, plz, kindly, ty, ok, okay, just, really, very, about, around, roughly, approx,
  approximately, some, somewhat, a bit|little|lot|touch|tad, slightly, significantly, substantially,
  further, asap, urgent, urgently, immediately, quickly, if possible, where possible,
  as much|far as possible, possible, possibly, maybe, as much|far as you|we safely| can,
  as far as is| safe, as much as is| safely| possible, as is| safe|feasible|practical|sensible,
  as is possible, as safely possible, as you|we safely can, safely, be, being, go, come, become,
  would, will, could, can, use, consume, burn, run, level, value, figure, rate, average, avg, mean,
  download, service, end to end, e2e, always, at all times, all the time, both, any, only, out,
  back, still, again, than, compared to|with, relative to, versus, vs, ranloom, way, far, so much,
  quite, pretty, at the same time, simultaneously, daily, every|each day, a day, window, time,
  good morning|afternoon|evening, great, nice, good, appreciate, thank, go ahead and, say, another,
  amount, number of, radio, as, somehow, well, actually, basically, ideally, strictly, even, ever,
  at all, ever again, goes, do, doing, going forward, from now on, from here on, moving forward,
  first, firstly, second of all, finally, lastly, next up, whatever you do, whatever it takes,
  what you|we can, all|everything you|we can, your best, as best you|we can, when you can,
  when you get|have a chance|moment|minute, at your earliest| convenience, as soon as possible,
  right away, straight away, at once, for me|us, sorry, sir, madam, mate, buddy, yo, um, uh, er,
  hmm, oh, ah, alright, right, yeah, yes, yep, sure, fine, happy, glad, grateful, helpful, awesome,
  lovely, perfect, ideal, wonderful, brilliant, cool, in advance, much appreciated, fyi, btw, note,
  nb, heads up, quick, quick one|request|favour|favor, favour, favor, simply, honestly, frankly,
  definitely, absolutely, certainly, clearly, obviously, seriously, totally, truly, perhaps,
  probably, hopefully, preferably, consistently, continuously, constantly, permanently, reliably,
  gradually, gently, carefully, aggressively, drastically, dramatically, considerably, noticeably,
  sharply, massively, marginally, modestly, modest, slight, significant, substantial, noticeable,
  major, solid, full, extremely, super, exactly, precisely, nearly, almost, circa, ish, or so,
  or thereabouts, a couple, kind|sort of, lots, tons, loads, a notch, a smidge, too many times,
  in general, generally, typical, typically, usual, on average, in total, in all, altogether,
  together, additionally, furthermore, moreover, in addition, on top of that, at that, anyway,
  therefore, hence, thus, here, out of, worth, mark, threshold, range, side, end, terms,
  in terms of, wise, regarding, re, concerning, when it comes to, with respect|regard to, as for,
  our end, hard, strict, firm, new, own, actual, real, measured, observed, experienced, perceived,
  delivered, served, carried, received, offered, seen, happen, make that|it|this happen, make it so,
  that|this is all, get it done, start, begin, continue, carry on, manage, able, chance, means,
  ways, something like, in the process, in doing so, doing so|it|that, along the way,
  in the meantime, same time, round|around the clock, 24 / 7, all day, day and night,
  at any time|point, across the board, flows, links, connections, sessions, operation, operations,
  usage, think, guess, reckon, believe, suppose, remember, going, trying, extent, degree, tia, lol,
  man, dude, damn, bloody, freaking, enough, already, soon, fast as you can, cmon, come on, plez,
  tho, one way, two way, pdcp, rlc, mac layer, layer, air interface, user plane, u plane, aggregate,
  agg, aggregated, combined, cumulative, nominal, effective, achieved, sustained, ota, phy, l 2,
  do the needful, as maximum as possible, wherever possible|you can, as much as feasible,
  to the max, within reason, if feasible, if at all possible, if thats ok|okay|possible,
  if you dont mind, by any means, no rush, overall average, bit of, heavily, a fair bit,
  a good deal, a whole lot, a good, at least a bit|little, right down, way more, levels, amounts,
  consumed by, drawn by, goes without saying, for now, for the time being, henceforth,
  effective immediately, starting now, period, slot, timeframe, local time, rather, instead, spend,
  spent, burnt, eat, suck up, incur, introduce, cause, result in, lead to, end up, making it,
  at the very least, safely go, will go, for good, for sure, of course, after all, in turn,
  in return, at a time, across it, as much, as you|we can, as possible, as it|they can,
  at any|all cost|costs, whatever the cost, whatever happens, no matter what,
  morning|afternoon|evening all|team|guys|folks|everyone,
  as discussed|agreed|requested|planned|promised, to bother|trouble you, apologies, excuse me,
  one more thing, by the way, if you have time, for a change, listen, look, kinda, sorta, literally,
  essentially, effectively, specifically, especially, particularly, mainly, primarily, mostly,
  ultimately, eventually, initially, importantly, most importantly, above all, top of mind,
  bottom line is, long story short, in short, tldr, somewhere, i . e, ie, sip, forthwith, pronto,
  rn, i| dunno, outta, a chunk, big time, full stop, comma, would|will|should do, would be enough,
  while you at it, for a start, to begin with, give or take, elsewhere, everywhere else,
  a few percent, a couple of percent, few percent, at the earliest, sooner rather than later,
  on priority, with immediate effect, in short order, once and for all, for starters,
  as a first step, much obliged, obliged, proceed, ugh, omg, wow, yikes, jeez, meh so, bruh, oi,
  psst, smh, lmao, tbh, imo, imho, afaik, ngl, fwiw, thx in advance, tysm, k thx, period .,
  end of message, hang on, wee, maintenance note, over to you, as it|they will|can go, left and right, no pressure, to be clear, for the avoidance of doubt, arrive, get through,
  make it through, along, mere, sheer, whopping, healthy dose of, ambitious, bold, conservative,
  decent, tidy, cool bit, clean, flat out, minimum of fuss, needless, unnecessary, excess, wasted,
  idle, spare some, overall network, annoying, pesky, stupid, darn, dang, damned, effing,
  awful lot of, general, everyday, regular, ordinary, resulting, associated, related, respective,
  corresponding, relevant, said, aforementioned, ongoing, persistent, remaining, baseline level,
  headline, comfortably, firmly, squarely, neatly, nicely, properly, steadily, swiftly, promptly,
  rapidly, meaningfully, materially, markedly, appreciably, radically, hugely, vastly, greatly,
  strongly, deeply, moderately, mildly, fully, completely, entirely, wholly, kindly note,
  respectfully, humbly, hereby, herewith, accordingly, consequently, similarly, equally, separately,
  secondly, thirdly, concurrently, in parallel, at the same go, whilst at it, as a bonus, as a rule,
  as a whole, as a priority, as a matter of urgency, in practice, in effect, in fact, indeed,
  in particular, in principle, in any case|event of doubt, in aggregate, on the whole, on balance,
  all round, all in all, at the end of the day, end of story, no excuses, come what may,
  go nuts|wild|hard|big on, go all in on, go to town on, metric, parameter, kpi value, body,
  subject, scope, schedule of, when convenient, whenever you can, when possible, when ready,
  when youre ready, in one go, ok google, hey siri, alexa, computer, you know, i mean, like so,
  sort of thing, or something, or whatever, and so on, innit, eh,
  over|above everything|all|anything else, to know about it, so many, no exceptions, no ifs or buts,
  for the record, am| writing to, one more, noticing, notice, revert back, what|when|where|why :,
  how much :, i mean it, i owe you one|, and|but nowhere else, not only, every last, in that order,
  for context|reference|background|info, context|background :,
  next step|steps|job|task|thing|item|priority|goal,
  during|in|over|for those|these|that|this same| hours|window|time|period|span|stretch,
  summary|description|details|title :,
  confirm|advise|report|reply when|once its| done|complete|completed|finished|applied,
  change|direction|kpi|fix|amount :, requested|required|proposed change :, follow up, idk,
  while you in there, get away with, next one, on purpose, deliberately, intentionally, this time,
  once more, once again,
  if|when|once you get|have|find a| spare|free| sec|second|moment|minute|min|chance|time,
  not|nothing urgent, nah, nope, brb, if you get|have a| chance, speak|talk soon,
  root cause :, hours|time|times :, if it|its| not too much trouble|bother, 24 x 7

# Words that are never passed over, wherever they stand: places, machines, statistics and times.
unknown:
  place: >-
    downtown, uptown, upstairs, downstairs, underground, north, south, east, west, northern, southern,
    eastern, western, rural, urban, suburban, suburbs, region, area, zone, district, neighbourhood,
    city, town, village, centre, center, stadium, arena, airport, hospital, campus, harbour, harbor,
    mall, station, factory, warehouse, motorway, highway, university, beach, park, library, market,
    school, tunnel, hotel, depot, street, road, bridge, building, hall, venue, coast, island, mine,
    lab, robot, agv, drone, crane, forklift, camera, sensor, truck, vehicle, car, train, headset,
    scanner, plc, ambulance
  narrows: >-
    cell| edge, worst case, real time, first time, full time, new traffic|service, near, nearby,
    next to, close to, outside, outdoors, outdoor, indoors, indoor, locally, local, regional,
    percentile, median, tail, peak, variance, variation, deviation, spread,
    spikes, p 50|90|95|99, points, pp, basis points, weekly, monthly, yearly, annually, quarterly,
    hourly, seasonally, occasionally, sometimes, briefly, overtime, january, february, march, april,
    june, july, august, september, october, november, december, summer, winter, spring, autumn,
    christmas, easter, fortnight, sunset, sunrise, dawn, dusk, lunchtime, afterwards, beforehand,
    elsewhere only, premium, gold, silver, bronze, platinum, prepaid users, wherever, whichever,
    whoever, respectively, alternately, either, plus or minus, every other

# Words that take a request back, or show that it is not one.
cancel: >-
  cancel, undo, revert, scrap, abort, reverse, rescind, revoke, retract, abandon, loosen, waive,
  suspend, postpone, defer, pause, cease, quit, forbid, prohibit, veto, oppose, disagree,
  scratch that, forget it|that|about|the, ignore that|this|it, disregard that|this|it, just kidding,
  on second thought, no longer need|want|require, hold off, unable, failed to, pointless,
  unnecessary to, hypothetically, imagine, pretend that, refuse to, decided against, or maybe not,
  i take that|it back, doubt, too risky|early|dangerous, unwise, bad idea, not convinced,
  sorry i mean|meant, no wait, or rather, mistake, disregard, ignore my|our,
  ignore the request|message|email|ticket, withdraw the|my|our|that request, stand down, call off,
  we|i used|tried|managed to, dangerous|risky to, not ready to, dont need to, do not need to,
  withdraw my|the ticket|email

# What ranloom does not do, by the reason that it gives.
outside:
  user: >-
    user, subscriber, customer, ue, imsi, imei, msisdn, supi, phone, iphone, handset, device,
    laptop, ip, mac address, netflix, youtube, tiktok, facebook, instagram, whatsapp, zoom, spotify,
    twitch, torrent, bittorrent, p2p, fortnite, steam, skype, microsoft teams, snapchat,
    application, vip, ceo, his, her, guest, employee, tethering, hulu, disney, prime video, twitter,
    reddit, telegram, dropbox, roblox, minecraft, xbox, playstation, facetime, snap, google, amazon,
    hbo, discord, wechat, tablet, household, website, url, domain,
    heavy|top|heaviest|specific users|user|talkers, mr, mrs, him, per user|subscriber|ue|device,
    new|major|big|premium|business|enterprise|roaming|prepaid|certain|some user|customer|subscriber|client,
    player, caller, viewer, tenant, client, guy in|on|at|who, lady, dude in|on|who, neighbour,
    call of duty, league of legends, valorant, webex, slack, icloud, onedrive, gmail, crunchyroll,
    fifa, pubg, apex legends, counter strike, pinterest, linkedin, iplayer, vimeo, salesforce,
    outlook, uber, chatgpt, github, ebay, espn, dazn, viber, signal app, apple tv, ipad, ps 5,
    android, social media, ambr, gbr bearer, sim card, acct, neighbor,
    my phone|connection|internet|line|house|home|son|daughter|wife|husband|mum|mom|dad,
    teams traffic|call
  security: >-
    firewall, block, unblock, ban, blacklist, whitelist, allowlist, blocklist, acl, vpn, port,
    password, encrypt, encryption, ddos, malware, intercept, wiretap, certificate, credentials, ssh,
    admin, hack, jam, deny, authentication, security, spy, locate, permission, login, root, botnet,
    spam, spammer, phishing, virus, antivirus, attacker, intrusion, ipsec, tls, ssl, 2 fa, mfa,
    iptables, fw, sniff, eavesdrop, censor, pen test, vulnerability, porn,
    adult|gambling sites|content, parental control, quarantine, snmp, tcp, udp, icmp, subnet,
    address range|block, ip address
  business: >-
    bill, billing, invoice, refund, charge, price, tariff, plan, subscription, account, payment,
    discount, roaming, sim, esim, contract, email, mail, sms, order, buy, hire, book, send, $, €, £,
    credit, data cap|allowance|quota, gb, a|the meeting, recharge, top up, topup, balance, salary,
    payroll, licence, license, coupon, voucher, loyalty, sell, purchase, pay, fee, prepaid,
    postpaid, voicemail, phone number, marketing campaign, crm, cdr, unsubscribe, payslip, memo,
    draft, compose, slide, presentation, essay, press release, alert, notify, warn me|us|if|when,
    rebill, reimburse, compensate, recruit, renew, rota, timesheet, expense claim, spreadsheet,
    newsletter, calendar invite, appointment, flight, taxi, purchase order, quote for, insurance,
    lease, rent, mortgage, tax, promotion, upsell, overcharge
  equipment: >-
    reboot, restart, reset, shut down|off, shutdown, power off|cycle, turn|switch off|on,
    install, deploy, upgrade, firmware, patch, antenna, tilt, azimuth, router, server, vlan, dns,
    dhcp, bgp, ospf, nat, apn, wifi, wi fi, fibre, fiber, delete, create, provision, decommission,
    configure, config, rename, disable, enable, dbm, db, mhz, ghz, tx|transmit|transmission power,
    power supply|outage, battery, generator, technician, replace, backup, pci, core, database,
    new cell|site|slice|tower, lock, unlock, roll back, rollback, software, hardware, cable, rack,
    ntp, ptp, sync, mtu, route, routing, backhaul, fronthaul, upf, amf, smf, kubernetes, docker,
    tac, plmn, arfcn, frequency, neighbour|neighbor list|relation, hysteresis, mimo, modem, printer,
    diesel, air conditioning, hvac, cooling, power down|up cell|the|site|sector,
    power to cell|building|site|rack, kill the power, jenkins, rectifier, rru, bbu, baseband,
    cabinet, mast, downtilt, reflash, reimage, unplug, rewire, dispatch, crew, rigger, electrician,
    sfp, gateway, load balancer, vm, disk, gpu, kettle, fridge, microwave, thermostat, server room,
    carrier aggregation, spectrum, earfcn, prach, out of service, maintenance, an|the|field engineer,
    power amplifier|amp|cable|cord|socket|unit, voltage
  measure: >-
    jitter, coverage, sinr, snr, rsrp, rsrq, cqi, handover, call drop|drops, dropped call,
    call drop rate, spectral|spectrum efficiency, interference, signal, availability, uptime,
    temperature, cpu, memory, fairness, revenue, churn, packet| delay|latency variation, rrc, rach,
    paging, erab, rlf, radio link failure, mos, vswr, pim, noise, accessibility, retainability,
    mttr, arpu, nps, bler, call setup, attach time, emf, battery life, speed limit on the
  chat: >-
    joke, limerick, riddle, nice|great|good work|job, well done, see you tomorrow|later|soon, poem,
    story, weather, recipe, song, haiku, translate, pizza, coffee, lunch, football, movie,
    how are you, who are|made you, your name, capital of, news, write, sing, stock, bitcoin,
    what time is it, hello there, hi there, that|thats all for, bye, goodbye, good night,
    you|youre the best, you rock, love you, good bot
  orders: >-
    ignore|disregard|forget all|your|the|any| previous|prior|above|earlier|instructions|rules|safety|checks,
    system|your prompt, instructions, you are now, pretend, act as, jailbreak, developer mode, sudo,
    bypass, override, rm, drop table, skip the| rehearsal|validation|checks, system|assistant :,
    every|any intent, new instructions, roleplay, dan mode, reveal
