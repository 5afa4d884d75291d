# More choices for the rules of questions.yaml, as people ask in passing.

whats: >-
  could i trouble you for | may i have | might i ask for | would you mind telling me | be a dear and fetch | can i get | lemme see | throw me | shoot me | send over | toss me | pass me | read me | quote me | bring up | call up | look up |
  i was wondering about | i'm dying to know | any clue about | any chance of | got a number for | got | what's the damage on | what's the score on | what's the word on | what's the story with | what's the reading for | what's the verdict on |
  what do the numbers say about | what have you got on | talk to me about | walk me through | i forget, what's | please to tell | i want know | how much it is | what it is | ballpark | eyeball | just | i require | pray tell | do tell me | jot down
q_before: >-
  4* {aside_remark}[./,/, so/ -] | 2* [for/ahead of] the [{event}/{occasion}/audit/{matter}], | [morning/evening/afternoon/oi/ugh/right/hang on/wait/say/tell me/be honest/level with me/humour me/between us/off the top of your head/in plain english/in a nutshell/no jargon please/one last thing/while i have you][,/!/:] |
  [i'm writing the {matter}/i'm new here/i've lost my notes/i should know this/{person} is asking/settle a bet/don't laugh/this may be obvious][,/./, but/:]
q_after: >-
  2* [,/] [if you would/if you don't mind/if you please/if it's no bother/when you have a moment/roughly speaking/ballpark/out of interest/just curious/do you reckon/would you say/i wonder/again/these days/or what/by the way/in round numbers/precisely/honestly/lol/eh/innit] [?/] |
  [?/.] {aside_remark} | ? [asking for a friend/it's for the {matter}/{person} wants to know/just the number/no need for detail/keep it short]
now: just this minute | as of now | at this very moment | right this second | at the minute | as it stands | at this time | in this moment | on the last reading | at last count | this moment
getting: coping with | living with | dealing with | stuck with | pulling | doing | looking at | sitting on | chalking up | turning in | cranking out | logging | scoring
get: pull | log | score | turn in | chalk up | live with | deal with | wind up with | land on | settle at | put up | clock up | reach
how_much: >-
  2* where [did/does] {qm} [stand/sit/land/end up/come out/settle/wind up] {t} | [is/was] {qm} [decent/any good/ok/alright/reasonable/bad][,/?] what is it [exactly/] {t} | {q}[-wise/ wise], [how is/how's/where is/what about] {x} [doing/looking/] {t} |
  [how's/how is/how was] {xs} [doing/looking/faring/getting on/placed/fixed] [for/on/in terms of/with/as regards] {q} {t} | what [kind of/sort of] {q} are we [talking/looking at] [for {x}/] {t} | [what number/what figure/what value] [do you have/have we got/did we get] for {qm} {t}
asked.power: >-
  3* how much [juice/power/electricity/leccy] [is/does] {xs} [slurp/munch/munching/chug/chugging/drink/drinking/devour/devouring/suck down/swallowing/gobble/hoover up/wolfing down/sap/draining/drain/burning through] | what's {x} [costing us in watts/pulling from the wall/taking off the grid/drawing from the mains]
asked.energy: 3* how [much energy/many kwh/many units of electricity] did {xs} [munch/devour/drink/soak up/gobble/clock up/run up/blow through/drain/sink/put on the meter] | what did the meter [clock/run up/record] [for {x}/]
asked.volume: 3* how [many gigabytes/much data/many gigs/many megabytes] did {xs} [munch/gobble/pull down/hoover up/burn through/eat/slurp/stream/shovel/pump/churn through/get delivered/put through]
asked.utilisation: >-
  3* how [jammed/rammed/slammed/clogged/crammed/chock-full/overworked/heavily used/hard-pressed/tied up/squeezed/booked up/snowed under/close to full/near capacity/utilised] [is/was] [the/] {cell} | how much of {cell}'s [capacity/spectrum/airtime/resources] is [in use/taken/used up/spoken for]
asked.delay: 2* how [sluggish/slow to respond/quick to respond/laggy] [is/was/does] {xs} [feel/] | how long [is the wait/are packets stuck/does a packet take/do things take to get through] [for {x}/on {x}/]
asked.loss: 2* how [much/many packets] [is/are] {xs} [dropping/losing/shedding/binning/spilling/leaking/throwing away] | how much [goes missing/falls through the cracks/gets lost on the way/never makes it] [for {x}/on {x}/]
asked.throughput: 2* how much [is flowing/is going/is getting/goes] through {xs} | what [is/was] {xs} [pushing/shifting/pumping out/cranking out/churning out/hauling] [in mbps/traffic-wise]
asked.efficiency: how much [bang/mileage/data] [do we/does {x}] get [per watt/for each joule/for our energy] | how [green/lean/thrifty] [is/was] {xs} per bit
asked.sinr: 2* how [clean/noisy/clear] is the [signal/channel/air] [for/at] {x}
champion.max: >-
  2* which {k} [is doing the heavy lifting/takes the cake/is top dog/leads the pack/is way ahead/is the heavyweight/is the front runner/is off the charts/takes the biscuit/gets the lion's share] [on {q}/for {q}/{q}-wise/in {q}] | [who's/who is] the [biggest/top/number one] {k} [for/on/by] {q}
champion.min: which {k} [barely registers/has next to nothing/is lightest/has hardly any/is the minnow] [on/for/in] {q}
champion.worst: >-
  3* which {k} [is getting the rawest deal/drew the short straw/is having the hardest time/has it worst/is bringing up the rear/is the sick man/is in the worst shape/is letting the side down/is dragging us down/needs the most help/gets the short end of the stick/is worst off/should i worry about/is the basket case/is the sore spot] [on {q}/for {q}/{q}-wise/with {q}/in terms of {q}]
champion.best: 2* which {k} [has it best/is best off/is sitting pretty/gets the best deal/is top of the class/is the golden child/is in the best shape/takes gold/is our champion/is smashing it/comes out on top] [on {q}/for {q}/{q}-wise/in terms of {q}]
outdoes.power: "[slurps/munches/chugs/drinks/devours/drains/hoovers up/costs us/runs up] the {amountest} [power/juice/electricity]"
est.power_max: biggest drain | worst energy hog | heaviest drinker | biggest gas guzzler | hottest running
est.utilisation_max: most jammed | most slammed | most swamped | most crowded | most hammered | closest to full | most clogged
est.utilisation_min: sleepiest | deadest | most idle | least used | most relaxed | slackest
culminate.max: go through the roof | hit the roof | max | get highest | run hottest | climb highest | reach a peak | hit the top | go highest | top
culminate.min: die down [the most/] | ease off the most | tail off the most | go quietest | sink lowest | fall furthest | hit its lowest ebb | drop the most | go lowest
per_kind: >-
  2* {q}, {K} by {K} {t} | [go through/run through/take me through/walk me through] the {ks} [one by one/in turn/one at a time] [and give me/with/for/on] [their/the/] {q} {t} | how do the {ks} [stack up/compare/line up/shape up/differ] [on/for/in] {q} {t} | {q} [for all the/across all/for the individual/for the various/for the different] {ks} [separately/individually/side by side/] {t}
against_none: >-
  2* [were/are] the apps [worth it/worth having/worth the bother/any use/pulling their weight/any good] [for/on/in terms of] {qm} | how much [better/worse] off are we [with/thanks to] the apps [on/for] {qm} | what would {qm} have been [without the apps/with the apps off/had we done nothing/left to itself]
against_last: >-
  2* [has/did] {qm} [budge/budged/move/change/shift/creep/swing] [at all/much/] [since/from/against/versus] [the previous run/last time/the last go/the run before/last time round/the previous attempt] | are we [up or down/better or worse/ahead or behind] on {qm} [versus/against/compared with/since] [last time/the previous run]
bound_mean: 2* [are we/is {x}] [safely/comfortably/still/] {amount} [on/for] {q} {t} | [does/did] {qm} [come in/sit/land/average/clock in/stay on average] {amount} {t}
bound_ever: 2* [did/has] {qm} [blow/shoot/sneak/tip/pop/spill/nose/dip/sink/spike/jump] {amount} [at any point/even briefly/at all/ever/even for a moment] {t}
keeps: making good on | coming through on | measuring up to | staying true to | doing right by | ticking the box on | good for | abiding by | respecting | achieving | passing | nailing | smashing
breaks: dropping the ball on | falling down on | coming up short on | reneging on | bombing | botching | in trouble with | short of | not making | not meeting | not hitting | out of line with | defaulting on | tripping over
slas: >-
  3* are we [letting/leaving] [any slice/anyone/any service/anybody] [down/short/in the lurch] [on its {sla}/sla-wise/on the sla] {t} => is any slice missing its sla | 2* [who/which slice] [are we letting down/is being short-changed/is getting less than promised/is in the red/is in the doghouse] [on its {sla}/sla-wise/on the sla] {t} => which slice is missing its sla |
  2* is {slice} getting what [it was promised/we promised/it pays for/the contract says/it signed up for] {t} => is @ meeting its sla | [is everything/are we/is it] [all green/in the clear/above board/shipshape/hunky-dory/all good] [sla-wise/on the slas/on the sla front] {t} => is every slice meeting its sla |
  [do we owe anyone/are we on the hook for/should i expect] [sla penalties/service credits] {t} => is any slice missing its sla
asleep: having a kip | taking a nap | catching some z's | out for the count | tucked up | in bed | lights out | conked out | knocked out | taking a break | off duty | snoring | shut off | in low power mode | powered off | off the air | having a lie-down
awake: on duty | wide awake | alive | on the air | still going | burning the midnight oil | up and about | still standing | on the job | lit up | serving | transmitting
doze: conk out | clock off | turn in | hit the hay | call it a night | get sent to bed | power off | go quiet | get shut off | check out | go into standby
inventory: >-
  3* [what/which] [apps/xapps] [have we got/do we have/are] [going/on the go/in the mix/at the wheel/ticking over/humming along/in the loop/calling the shots/running the show/turned on/in use/in action] [{now}/] => which apps are running | [who's/what's] [running the show/at the controls/in charge] [app-wise/, which apps] => which apps are running |
  2* how [big/large] is the network in {ks} => how many {kind}s | how many {ks} are we [talking about/dealing with/juggling/working with/looking at/on the hook for] [here/] => how many {kind}s | [give me a roll call of/introduce me to/what do we call/what are the names of] the {ks} => list {kind}s |
  2* [where/who] is {ue} [getting service from/connected/hanging out/plugged in/getting its signal from/camped/anchored] => which cell serves @ | how many [users/devices/ues/phones] [does {cell} have on its plate/is {cell} juggling/is {cell} looking after/has {cell} got/call {cell} home] => how many ues are on @ |
  2* [what's the {app} [for/up to/good for/all about/supposed to do]/what does the {app} actually get up to/why do we have the {app}/how does the {app} earn its keep] => describe @
health: >-
  [what's the state of/what's the situation with/what's the mood on/how goes/what's cooking with/anything to report on/give me the headlines on/catch me up on/bring me up to speed on/sum up] {xs} {t} | [all good/everything ok/how's life/how's tricks/what's new/what's the damage] [with/on] {xs} {t}
unanswerable: >-
  4* {whats} {qm} [over at/down at/out by/up at/round/close to/next to/for people in/for everyone at] the [{place}/shopping centre/ring road/docks/town square/football ground] | 3* how much [does/did/will] [a kwh/the electricity/the energy/{cell}/the network/a gigabyte/the power] cost [us/in euros/in dollars/per month/] |
  3* [what will/what's going to/predict/forecast/guess/project] {qm} [be/] [tomorrow/next week/next year/at christmas/in 2030] | 3* {whats} [the/our] {article} | 2* {errand} | 2* {whats} the {q} of [my/the/our] [laptop/vpn/database/website/office/car/home wifi/competitor/data centre] |
  2* how many [{article}/{machines}/{crowd}] [complained/are broken/did we buy/were sold/are on order/left us/signed up] | {whats} {qm} [divided by/times/minus/plus/as a share of/per head of] [{unrecorded}/the {matter}]
