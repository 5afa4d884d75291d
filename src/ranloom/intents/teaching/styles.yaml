# More choices for the rules of requests.yaml and words.yaml, in the manner of mail, tickets, chat,
# dictation and second-language writers.

throughput: >-
  2* throughput | through put | thru put | throuput | xput | t-put | dl rate | dl speed | rate | debit | data speed | peak rate | volume of traffic carried |
  goodput | cell capacity | network capacity | user speeds | download performance | the pipe | bits per second | data throughput | internet speed | served traffic
delay: >-
  2* latency | lay tency | latence | latancy | owd | e2e | delay time | latency figure | mean latency | network lag | input lag | transmission delay | round trip |
  pdb | packet latency | scheduling delay | wait | response delay | time to deliver a packet | hold-up | queue time | ping time | latency numbers
loss: >-
  2* packet loss | loss of packets | pl | pkt drops | packet discards | discard rate | drop ratio | loss percentage | loss figure | packet lost | lost data |
  packets lost | packets dropped | rate of loss | packet dropping | pdcp discards | packet attrition | error rate | packet wastage | dropped frames | pkt los
power: >-
  2* power | energy usage | power draw | electricity consumption | elec | nrg | pow | enrgy | current draw | energy spend | electricity use | power bill | kw | power budget |
  energy drawn | electric consumption | load on the grid | energy demand | power usage | energy footprint | site consumption | utility bill | mains power | energy expenditure
efficiency: >-
  2* energy efficiency | eff | effic | energetic efficiency | bits-per-joule | bit per joule figure | mbit per kwh | gb per kwh | efficiency ratio | energy performance |
  output per watt | energy yield | traffic per joule | data-per-watt ratio | efficiency score | joule efficiency | ee kpi
lower: >-
  chill | calm | calm down | cool | cool down | nerf | knock back | pull back | throttle back | rein down | walk back | strip back | pinch | deflate | hack | hack back |
  make lower | make smaller | put down | down | minimize | minify | shorten | lighten | soften | flatten | quieten | contain | de-escalate | reign in | redu | lwr | cull | sharply reduce | gently lower
raise: >-
  make higher | make bigger | put up | rise | fatten | fatten up | crank | pump | juice | buff | bolster up | stretch | grow out | level up |
  hike up | shove up | wind up | maximize | up-rate | uprate | incrase | gently raise | sharply increase
improve: rectify | remedy | correct | mend | cure | repair | clean up | straighten out | refine | tune up | brush up | make better | optimalise | resolve | see to
dire: >-
  trash | cooked | garbage again | not great | not ok | nuts | mental | wild | horrendous | appalling | intolerable | unacceptably bad | a concern | a real headache | an issue | out of spec | off target |
  in the red | worse than the competition | ruining the {event} | upsetting {crowd} | costing us | very bad | too bad | not good | getting worse | degraded | suboptimal | far from ideal | bothering me
dire.down: unacceptably high | very high | elevated | too much | too big | very much | above target | above plan | high again | spiking | up again | back | way over | higher than i'd like
dire.up: unacceptably low | very low | very less | too small | below target | below plan | low again | tanking | down again | in the toilet | underwhelming | lower than i'd like
within.down: >-
  less of | lower of | minor than | not superior to | not more as | no longer than | capped at | limited to | up to | not beyond | never above | well under | comfortably below | just under |
  strictly below | on the low side of | no bigger than | maximum | at max | not over | nothing above | at or under | =< | lt | not higher than | safely under
within.up: >-
  more of | more as | major than | not inferior to | not less as | never below | well above | comfortably over | strictly above | minimum | at min | not under | nothing below | at or over |
  => | gt | bigger than | atleast | no fewer than | no slower than | safely above
must: >-
  must to | need to | have to | needs must | should really | simply has to | will have to | is going to have to | better | 's gotta | has gotta | is obliged to | ought really to | is due to | was meant to | needs 2
want: >-
  gonna need | wanna see | i wanna | we wanna | i want to see | i'd like to see | we'd love to see | let's see | could do with | in need of | i'm asking for | i am requesting | we are needing | we are wanting |
  i wish | is needed | is required | it is necessary | we ask for | please provide | please arrange | please deliver | go ahead with | proceed with | i approve | i authorise | i propose | i suggest | we recommend |
  my expectation is | we are committed to | we've promised | the plan calls for | the budget assumes | i'm counting on | i'd be happy with | success means | what we need is | all i want is | bring me | grab me |
  can i have | could we manage | any chance of | let's target | we're chasing | roll out | execute | apply | engineer | produce | obtain | attain | procure | unlock | desired: | wanted: | required: | requested:
keep: restore | return | leave | have us keep | always keep | please hold | continue to keep | stabilise | contain | anchor | fix | set | manage | run | regulate | control | maintain always | mantain | preserve | sit
ensure: >-
  assure that | make it so [that/] | make sure | take steps so that | i need assurance that | confirm and enforce that | we must guarantee | it matters that | the requirement is that | the main thing is that |
  all i ask is that | i expect that | our position is that | the rule is that | set things up so | configure the network so that | tune things so | do what's needed so | watch that | promise me
hurting: >-
  any impact on | any effect on | any loss of | any hit to | impairing | eroding | hammering | nuking | screwing up | breaking | crippling | bothering | interfering with | to affect | to touch | affect | touch |
  detriment to | prejudice to | a penalty on | a knock-on effect on | regressing | endangering | trading off | costing us | mucking up | punishing | hitting | negatively affecting | adversely impacting
same: >-
  like now | like it is | how it is | the way it is | same | same as now | equal | as today | as is please | as-is | steady as she goes | rock solid | solid | safe | whole | unscathed | on an even keel |
  no worse off | at baseline | at par | neutral | fixed | frozen | in place | at today's figure | at its present level | where they are | where it's at | undisturbed | unaltered | healthy

# Ways to say "it" after a remark on the metric.
so: >-
  4* , | 3* . | 2* , so | ; | - | : | . so | , therefore | ! | . please | , please | , can you | , can u | . could you | . kindly | , let's |
  . we need to | . i want you to | , pls | . action: | . remedy: | . fix: | -> | . next step:
grievance: >-
  6* {m} is {dire} | 2* {m} [has been/looks/seems/remains/is still/got/has become/is getting] {dire} | 2* {m} {worsened} [again/lately/after the {event}/by {percent}/{percent}/this quarter//] |
  [i noticed/i see/we found/it appears/i'm told/it has come to my attention/the report shows/monitoring shows/{person} says/the audit found/{crowd} say/it turns out/sadly/as you know] [that/] {m} is {dire} |
  [{crowd}/{person}] [keep complaining/complained/flagged concerns/raised concerns/wrote in/called/opened tickets/won't stop going on] about {m} | [ugh/omg/yikes/man/jeez/wow/hmm/bruh] [,/] {m} is {dire} |
  [symptom/issue/problem/finding/alarm/observation/impact/summary]: [poor/bad/degraded/{worse}] {bare} | [sla breach/alarm/degradation/regression/incident/kpi alert] [on/in/for] {m} | {bare} [sla at risk/out of spec/alarm raised/degraded/kpi red] |
  [i don't like/i hate/i'm worried about/we're unhappy with/we have a problem with/there's an issue with/we're struggling with/nobody likes/i'm sick of/let's talk about] {m} | [poor/bad/{worse}] {noun} is [hurting/ruining/wrecking/spoiling/costing] [us/{slice}/the {event}/business] |
  {other_said} is {fine} but {m} [isn't/is not/is {dire}] | {m} is [at/about/around/now/currently/averaging/sitting at/stuck at] {value} [which is {dire}/and that's {dire}//]
grievance.power: >-
  2* [we're/we are/the network is/{cell} is] [paying/spending/using/burning/wasting/eating] [far/way/] too much [on/for/] [electricity/energy/power] | the [electricity/power/energy] bill [came in huge/is killing us/doubled/gave {person} a heart attack/is well above plan]
grievance.loss: "2* [we're/{slice} is/{cell} is] [dropping/losing/shedding/leaking/binning] packets [like crazy/left and right/all over/again/by the bucket/] | packets [keep vanishing/are going missing/aren't arriving] [{of_slice}/{of_cell}/]"
grievance.delay: "[{slice}/the network/{cell}] [is lagging/lags/is laggy/feels laggy] [badly/again/like mad/]"
grievance.throughput: "[downloads/speeds/transfers] [{of_cell}/{of_slice}/] are [crawling/painfully slow/a trickle/glacial]"
that: 6* it | 2* that | this | them | the figure | the number | that one | same
goal_by: >-
  16* {grievance} {so} {good} {that} [by/by/] {about} {by} | 5* {grievance} {so} [get/bring/push/pull/take/knock/drive] {that} [back/] {way} [by/] {by} | 2* {grievance} {so} {good} by {by} |
  2* {grievance}[,/./;] [{want} {by} {better}/{by} {better} please/it {must} {betters} by {by}/{want} a {by} {gain}/{sign}{by} please/{by} {gain} needed] |
  3* [kpi/metric/subject/topic/item/parameter][:/ =] {bare}[./,/;] [target/change/action/goal/body/delta/ask/request][:/ =] [{way} {by}/{sign}{by}/{good} by {by}/{by} {gain}] |
  3* {bare} {gain} of {by} [is/] [requested/required/approved/needed/authorised/wanted/agreed/expected/mandated/due] [{of_cell}/{of_slice}//] [, execute/, proceed/, please action//] |
  3* [i think/i believe/we feel/it seems/in my view/i reckon] a {by} {gain} in {m} [is warranted/is in order/is called for/would be appropriate/is overdue/makes sense/is the way to go] [. please proceed/, go ahead/, so do that/] |
  2* [it would help/it'd be great/i'd be happy/we'd be fine/{person} would be pleased/it would be ideal] if {m} [were/was/could be/got/came in] {by} {better} |
  2* [would you mind/do you mind/mind/how about/what about/fancy/any objection to/i suggest/we recommend/i'd appreciate you/thanks for] {gaining} {m} [by/] {by} |
  2* [see/have/get] {m} {gained} by {by} | 2* {m} [to be/is to be/shall be/needs/wants/could be/must get/should get] {gained} [by/of/with/] {by} | {m} needs {gaining} by {by} |
  2* {good} {m} [a bit/a little/some/a touch/a few percent/slightly/substantially/properly][,/ -/:] [say/like/maybe/about/call it/let's say/i'm thinking/around] {by} [or so//] |
  2* {good} [of/with/by/in] {by} [the/] {noun} | {good} {by} [of/of the/the/on/in] {noun} | 2* [the/] {noun}[,/:] {good} [it/] [by/of/] {by} | {by} {way} [on/for/in] {m} |
  2* [dial/turn/wind/scale/bump/ease/ramp/crank/step/nudge/tune/shift/send/put] {m} {way} [by/] {by} | {bare} {sign}{by} [vs/against/on/from] [baseline/today/current/now] | {gain} [in/of] {m} [by/of/:/=] {by} |
  [we need to/we have to/let's/i want to] [find/make/see/book/bank/show] {by} [of/in/on] {noun} [{gain}/improvement] | {good} {m}[./;/,] [the target is/aim for/i'm thinking/make it/the figure is/we agreed on/shoot for/amount:] {by} |
  [whatever/wherever] {m} is [now/today/at], [make it/i want it/get it] {by} {better} | {m}? {by} {better} | {want} {m} [at/to be at/to sit at/to end up at] {share_now} | [bring/get/take/set] {m} [{way}/] to {share_now} |
  {want} {by} [more {better}/{better}] [of/in/on] {noun} | {whom} {must} [get/have/see/enjoy] {by} {better} {noun} | [rather than/instead of] [touching/chasing/adding/working on/worrying about] {other_said}, {good} {m} by {by} |
  {better} {noun} [= happy {crowd}/means happy {crowd}/is the goal/please][./,] {by} [{better}/] [pls/will do/] | {good} {m} [by {by} at the very least/by {by} minimum/by {by} or more/by {by} or better]
goal_by.down: >-
  3* {grievance} {so} [knock/shave/take/chop/trim/lop] {by} off [it/that/] | 3* {grievance} {so} «BY 0»halve«» {that} | [dial/pare/scale/cut/pull/wind/rein/trim] {m} back [by/] {by} |
  {lower} {m} [to the/to/by/in] «BY 0»half«» | {whom} {must} have «BY 0»half«» the {noun} | {by} of {m} [has to go/must go/needs to disappear/should go away] | [do with/manage with/live on/get by on] {by} less {noun}
goal_by.up: >-
  2* {grievance} {so} «BY 0»double«» {that} | [let's be ambitious and/go big and/] «BY 0»[double/triple/quadruple]«» {m} | {want} «BY 0»[twice/three times]«» as much {noun} | [tack/put/stick/pile] [another/an extra/] {by} [on/onto] {m} | «BY 0»[2x/3x]«» {bare}
goal_by.power: >-
  3* [get/have/make] [the network/{cell}/the radios/the sites/us] [to/] [use/draw/burn/consume/pull] {by} less [{noun}/] | [the network/{cell}/we/the ran] {must} [use/draw/burn/consume] {by} less [{noun}/] |
  2* [es/energy saving/power saving/eco/green] [target/goal/mode/policy/of][:/,/] {by} | [save/economise/economize/spare/conserve] [some/] {noun}[,/:] {by} [or so/] | [make/be] {by} less wasteful with {noun} |
  {by} [energy/power/electricity] [saving/savings] [please/wanted/needed/required/is the target/] | [find/bank/deliver/claw back/free up] {by} in [energy/power/electricity] savings | [go/run] {by} [leaner/lighter] on {noun}
goal_by.throughput: >-
  2* [{cell}/the network/{slice}/we] {must} [carry/move/push/deliver/handle/serve/shift] {by} more [traffic/data/bits] | {whom} could use a [fatter/bigger/wider] pipe[,/:] {sign}{by} | [let/help/have] {whom} download {by} faster
goal_by.delay: "2* make {whom} [snappier/more responsive/react faster/respond quicker/less laggy] by {by} | {whom} {must} [respond/react/answer] {by} [faster/quicker/sooner]"
goal_by.efficiency: >-
  2* [the network/{cell}/we] {must} [be/become/get] {by} more [energy/] efficient | [do/carry/move] {by} more [with/on/for] the same [energy/power/watts] | [spend/use/burn] {by} [less energy/fewer joules/less power] per [bit/gigabyte/megabit]
goal_to: >-
  14* {grievance} {so} [get/bring/keep/pull/push/hold/put/have] {that} [back/] {within} {to} | 4* {grievance} {so} [{good}/restore/return/get/bring] {that} to {to} |
  4* {grievance}[,/./;] [it {must} [be/stay] {within} {to}/{want} it {within} {to}/target is {to}/target {to}/{within} {to} please/{to} is the {limit}/it {mustnt} {cross} {to}] |
  3* [current/present/measured/observed/today's/baseline/actual] {bare}[:/ is/] {value}[,/./;] [target/goal/required/desired/wanted/should be/new target/objective][:/] {to} |
  3* [acceptance criterion/desired state/requirement/constraint/slo/kpi target/pass mark/threshold/guardrail/exit criteria/success criterion/spec/rule/invariant]: {bare} {within} {to} |
  3* [we/i] [have promised/promised/committed to/signed up for/owe/guaranteed/sold/quoted] [the {place}/{person}/the customer/] {bare} [of/] {within} {to}[. see to it/. please deliver/, make it true/. i trust you will see to it/, honour that/] |
  2* [treat/regard/take/consider/use/adopt] [a {to} {limit} on {m}/{to} as the {bare} {limit}] [as firm/as a hard requirement/as binding/from now on/] |
  2* {bare} {past} {to} [is bad for business/gets us fined/triggers penalties/upsets {crowd}/breaks the {machines}/is a problem/means trouble][,/./;] [keep it {within} that/stay {within} that/don't let that happen/prevent it/never go there] |
  3* {m} {must} be {within} {to} [or the {event} flops/or we pay penalties/or else/otherwise {crowd} leave/whatever happens/no matter what/come what may/at all costs/full stop/for the {machines} to work] |
  2* the {machines} [need/require/can't work without/only run with/depend on/are specified for] {bare} {within} {to} | 2* [i am told/apparently/{person} says/the docs say/the vendor recommends] {m} {must} be {within} {to}[. please arrange that/, make it so/, can you do that/] |
  2* [would you mind/mind/how about/i suggest/thanks for/we insist on] [keeping/holding/getting/bringing/nudging/pushing] {m} {within} {to} | 2* [i/we] [don't/do not] want {m} [any/] {past} {to} |
  2* [at no point/never/on no occasion/under no circumstances/at no time] [should/may/must/shall] {m} {cross} {to} | [make/put] {better} {m} [until/till/up to/to] {to} | {bare} [not/never] {past} {to} | {bare} not to {cross} {to} |
  2* {bare} [{limit}/target/goal/sla/slo] {to} | {to} [{limit}/{orbetter}] [on/for] {bare} | {bare} [@/at/=] {to} {orbetter} | {bare} {value} [->/to/=>] {to} | [wanna see/want to see/let's see/i expect to see] {whom} {within} {to_unit} |
  [the system/the network/the ran/{cell}] shall [maintain/provide/achieve/exhibit/offer/sustain] [a/] {noun} [of/] {within} {to} | {to} [is/should be/must be] the [worst/{limit}] {noun} [anyone sees/we allow/we ever see/permitted] |
  [just/] {dont} go {past} {to_unit} | {good} {m} [all the way/right/at least/as far as/] [{way}/] to {to} | [i can live with/i'll accept/we can accept/we're fine with] {to} [of/] {noun}[,/ but] [no worse/nothing worse/not a bit worse] |
  [draw the line/set the bar/put the {limit}] [for/on] {m} at {to} | [aim/shoot/go/tune/optimise] for {to} [of/] {bare} | {whom} [deserves/deserve/is owed/pays for/was promised/is entitled to] [a/] {noun} {within} {to}
goal_to.power: >-
  2* [the network/the system/{cell}/the site/we] [shall/should/must/may] [consume/draw/use/pull] [no more than/at most/under/less than] {to} | [our/the] [grid connection/power budget/solar array/ups/allowance] [is/gives/allows/covers] [only/just/] {to}[,/./;] [stay within it/don't exceed it/live within that/fit in that]
goal_to.throughput: >-
  2* [{whom}/the network/we] {must} [deliver/carry/sustain/get/receive/push/manage/do] [{within}/a minimum of/a steady/a solid/] {to} | [keep/get] us {within} {to} | {whom} [can't/cannot/won't] [work/run/cope/manage] [with less than/under/below] {to}[, guarantee it/, make sure it gets that]
goal_to.loss: >-
  2* [raise/lift/boost/push/improve/get] [{slice}/] [reliability/packet delivery/delivery ratio/success rate] [{of_slice}/] to {delivered} | [{slice}/] [delivery ratio/reliability/packet success rate] {must} be [at least/above/] {delivered}
goal_free: >-
  10* {grievance} {so} [{good} {that}/fix {that}/sort {that} out/do something/see what can be done/do what you can/deal with {that}/get {that} {way}/make {that} {better}/help/bring {that} {way} {far}/take care of {that}] |
  2* the {better} the {noun} the better | [go nuts/go all in/go hard/go to town/do your best/pull out all the stops/double down/concentrate/put everything] on {gaining} {m} | 2* [prioritise/pursue/seek/work towards/push for] a {gain} in {m} |
  2* [any/some/every] {gain} [in/of/on] {m} [is welcome/would help/would be great/helps/will do] | {want} {m} as {ideal} as [it can be/it gets/humanly possible/feasible/practical/can be] | [every bit of/whatever] {better} {noun} you can [find/get/manage] |
  [optimisation goal/objective function/focus/priority/mode/strategy]: [{utmost}/{better}/{best}] {bare} | {bare} [matters most/is the priority/comes first/is king/is what counts][,/./;] {good} it | [see how/find out how] {ideal} you can [get/push] {m} [and do it/and go there] |
  {m} [could/should/might] be [a lot/much/way/] {better} [, make it so/, please/] | [start/keep/continue/carry on] {gaining} {m} | [no number/no fixed target/no figure in mind], just {good} {m}
goal_free.up: give {whom} all the {noun} you can | [as much/all the] {noun} as [possible/you can get/we can have] | [more/moar] {noun} [for {whom}/]
goal_free.down: "[as little/the least] {noun} as [possible/is safe/we can get away with] | [i'm done with/enough of/no more of/sick of] [this/all this/the] {noun}[, fix it/, {lower} it]"
goal_free.power: >-
  2* [go nuts/go hard/focus/go all in] on [energy/power] saving | [use/burn/draw] as little {noun} as [possible/is safe/you can] | [eco/low-power/energy-saving/power-save] mode [on/please/] | [we're/we are] paying too much for [electricity/power]
goal_free.efficiency: "{want} the network as [energy/] efficient as [it can be/possible] | [do more with/get more from] [the same/every/each] [energy/watt/joule]"
harm: >-
  [dial/turn/scale/wind/push/bring] {m} {wrongway} [by/] {by} | [deliberately/intentionally/on purpose/for a test,/as an experiment,/yes really,] {bad} {m} by {by} | {want} {m} {harmed} by {by}
harm.throughput: "[dial/scale/pull/cut/throttle/rein] {m} back [by/] {by} | 2* [rate-limit/throttle/shape/police/cap] [the {slice} slice/{cell}] [to/at] {to} | {whom} {mustnt} [get/use/take] more than {to}"

# A bound that qualifies the goal before it.
proviso: >-
  8* [,/] [while/whilst/but/and/still/always/though] [keeping/holding/maintaining] {m} {within} {to} | 6* [,/] [as long as/so long as/provided/provided that/providing/on condition that/but only if/on the understanding that/such that/making sure/ensuring] {m} {stays} {within} {to} |
  3* [,/] [subject to/s.t./with/given/constrained by/under the constraint/respecting] {bare} {within} {to} | 4* {without} [letting/having/making] {m} {cross} {to} | 2* {without} {m} [going/getting/creeping/slipping] {past} {to} |
  2* {without} [pushing/taking/sending/driving] {m} {past} {to} | 3* [./;/,] [constraint/guardrail/condition/limit/caveat/one catch/red line/but note/hard rule][:/ -] {bare} [{within}/{must} stay {within}/not {past}] {to} |
  2* [,/] [as long as/provided] {m} [doesn't/never/does not] {cross} {to} | 2* {join_keep} {whom} [still needs/must still get/has to stay at/still has to have] {to_unit} {orbetter} | [,/] with {m} [held/kept/staying/remaining/pinned] {within} {to} |
  {join_keep} [mind/respect/honour/remember/watch] the {to} {bare} {limit} [{of_slice}/] | {join_keep} [stop short of/not to the point of] {bare} {past} {to}
keeping: >-
  4* [./;/,] [constraint/guardrail/condition/caveat/proviso/note/restriction/requirement][:/ -] [no {worse} {bare}/{bare} {same}/no impact on {kept}/{kept} not to {worsens}/no {bare} regression/{kept} {mustnt} {worsens}] |
  4* [,/;/ with/, with/ and] [no/zero] {bare} [hit/impact/regression/penalty/degradation/change/sacrifice/trade-off/damage/cost] | 2* w/o {bare} [hit/impact/regression/penalty/degradation] | 2* [,/;] {bare} not to {worsens} |
  2* [,/] with no [deterioration/worsening/decline/slippage/compromise/adverse effect/knock-on/ill effects/detriment] [in/on/to] {kept} | 2* {join_keep} {kept} {must} [hold/hold up/hold steady/survive/rest the same/not suffer/stay put/be protected/be preserved/be maintained] |
  2* [,/] [provided/as long as/so long as/assuming] {crowd} [see/notice/get/feel/suffer] no {worse} {noun} | 2* [,/ and/;] same {bare} | {join_keep} no {worse} {noun} than [today/now/before/we have now] | {join_keep} {kept} [stays/remains] {same} |
  {join_keep} [i/we] [won't accept/can't afford/will not tolerate/don't want] [any/] {worse} {noun} | {join_keep} [not a dent/not a scratch/no funny business/no surprises/no compromise] [in/on/with] {kept} | [,/] {kept} [permitting/being equal/held constant/protected/preserved] |
  {join_keep} {crowd} [shouldn't/mustn't/must not] [notice/feel/see] [it/anything/a difference/any change] [in/on] {kept} | {join_keep} [keep your hands off/stay away from/don't go near/lay off/steer clear of] {kept} | {join_keep} {kept} can't get any worse [yeah/ok/]
keeping.delay: "{without} making {slice} [any/] [laggier/slower to respond/less responsive] | {join_keep} no [extra/added/new] lag"
keep_first: >-
  3* [constraint/guardrail/condition/rule]: [no {worse} {bare}/{bare} {same}/no change in {kept}/no impact on {kept}][./;] [objective:/goal:/target:/action:/] | 2* [as long as/provided/so long as] {kept} [doesn't {worsens}/stays {same}/is unaffected], |
  2* {kept} [{mustnt} {worsens}/{must} stay {same}/is sacred/is off limits][, and/./;/, but/. other than that,/. beyond that,] | with {kept} [held/kept/left] {same}, | same {bare}[,/ but] | with no [impact on/hit to/change in] {kept},
sparing: >-
  4* [./;/,] [exclusions/exclude/excluded/exceptions/exception/exempt/out of scope/not in scope/do not touch/skip/blacklist/keep out][:/ -/ =] {spared} | 2* [,/] [nto/no/just not/only not/never/but never/tho not] [on/in/] {spared} |
  3* {join_keep} {spared} [is to be excluded/should be left out/has to stay as is/stays out of it/doesn't count/is not included/isn't part of this/keeps its settings/is special/should be spared/must stay untouched/remains unchanged/is protected/can't be touched/sits this one out] [from it/] |
  2* {join_keep} [leave/keep] [the/] {spared} [on its usual settings/at full strength/running as it is/how it is/out of the plan/out of this/in peace/well alone/unchanged/as they are] | {without} [touch/to touch/affecting/including/going near/messing with] [the/] {spared} |
  [,/] with {spared} [excluded/exempt/left out/left alone/untouched/as the exception] | {join_keep} [make an exception for/carve out/take out/leave out/work around/don't apply it to/this doesn't apply to/no changes on/nothing on] {spared} | [,/] [exept/xcept/ex/sans/less] {spared}
spare_first: >-
  4* [spare/skip/exclude/avoid/ignore/exempt/leave out/don't touch/hands off/stay off] {spared} [and/but/,/;/. then/. otherwise/. everywhere else,] | 3* [leave/keep] {spared} [alone/as is/untouched/out of it] [and/but/,/;/./. for the rest,/. elsewhere] |
  3* [except for/apart from/excluding/other than/aside from/with the exception of/barring/everywhere but/on every cell but/leaving out/sparing] {spared}, | 2* {spared} [is off limits/is exempt/must not be touched/is under maintenance so leave it/stays as it is][./,/;/, but] [elsewhere/otherwise/on the others/for the rest/]
everywhere: in total | all round | on the whole network | for the entire network | system-wide | fleet-wide | on every cell | all day | 24/7 | permanently | in general | end to end | site-wide
soon: >-
  at the earliest | at once | in short order | for good | for real | in earnest | at minimum | for starters | as a first step | as a priority | on priority | in any case | for now | only | then | if feasible |
  where possible | if you would | if you don't mind | when you can | whenever convenient | as agreed | like we said | once and for all | for the time being | with immediate effect | effective immediately
join: >-
  . additionally, | . furthermore, | . separately, | . secondly, | , and separately | . next, | . then | . besides that, | . and | ; also | , together with that | . at the same time, | , and in parallel |
  . goal 2: | . second objective: | . another thing: | . plus | , oh and | . likewise | , whereas | . as a bonus, | and then also | . while at it, | , yet
lead: >-
  [can/could] u | would you be able to | are you able to | do you think you could | could i ask you to | may i ask you to | might i trouble you to | would it be [feasible/too much/ok] [for you/] to [go ahead and/] | is it possible to |
  i am [requesting/asking/instructing/writing to ask] you to | request you to | you are kindly requested to | be so kind as to | have the goodness to | we would be grateful if you would | i should like you to | we wish to |
  we want | we need | i want that you | is necessary | it is necessary to | is possible to | we must to | need to | gotta | gonna need you to | wanna | lets | let us | we really must | i think we should | maybe | i'd say | i reckon we |
  take advantage of the lull to | use the apps to | take steps to | take action to | do what it takes to | see about how to | make it a priority to | your job is to | the ask is to | the decision is to | it was agreed to | we're going to |
  [action/remedy/fix/resolution/mitigation/follow-up/next step/recommendation/proposal/decision/instruction/ask/objective/goal/workaround/change]: | now | also | first | simply | really | finally | therefore | hereby
label: >-
  [step 3./step 1:/item 4./rule 2:/req-9/rfc 12:/(p2)/(urgent)/(ran)/sev1 -/prio high:/fwd:/re: re:/ps/nb:/tl;dr/update:/@ranloom/@noc/cmd:/wip:] | [chg/inc/crq/ritm][0031207/0045/991823]: |
  [action for {person}/note to {person}/message from {person}/decision of {person}/runbook/playbook entry/minutes/agenda item/approved change/kpi objective/optimisation goal/energy policy/service request/escalation/post-mortem action]: |
  [priority: high./status: open./owner: {name}./category: ran./severity: major./risk: low./requester: {name}./type: optimisation./approved by {name}.]
hello: >-
  [ugh/hmm/ok so/alright/right/well/so yeah/look/honestly/seriously/lol/oi/psst/dude/mate/folks/team/boss/sir/ranloom/computer][,/] | to be clear, | for the avoidance of doubt, | in short, | bottom line: | having reviewed the figures, |
  i appreciate everyone is busy, but | i am not technical, but | i know it's late, but | forgive the short notice, but | on reflection, | after much discussion, | as a first step, | with respect, | if it's not too much trouble, |
  i hope this finds you well. | thanks for the update. | further to my last message, | as you may know, | just a thought: | change of plan: | new day, new goal: | excuse my english. | respected sir, | at the risk of repeating myself,
bye: >-
  much obliged | please proceed | please confirm | please action | please advise when complete | period | lol | smh | tia | thx | ty | tysm | k | ok | yeah | thank you very much | yours faithfully | warm regards | talk later |
  i trust that is clear | i leave it with you | let me know if that's a problem | shout if you need anything | report back | i owe you one | no pressure | see to it | that is all | god bless | rollback plan attached | approved by {name}
before: >-
  8* {aside_remark}[./,/, so/;/:/ -/. so] | 2* {hello} {aside_remark}. | {label} {aside_remark}. | 2* [scope/where/target cell/affected/applies to/location/object][:/ =] [{cell}/{slice}][./,/;] [goal:/action:/] | 2* [window/when/schedule/hours/period/time][:/ =] {hours}[./,/;] [goal:/action:/] |
  2* [for/ahead of/with a view to/in time for/with] the [{event}/{occasion}] [in mind/coming up/][,/] | 2* {cell} [serves/covers/feeds] the {place}[./,/, so] | [as for/regarding/about/concerning/when it comes to/on the subject of] [{cell}/{slice}/the {slice} slice][,/:] |
  2* {slice} [users/customers/callers/players/viewers/clients] [are leaving/hear gaps/see stutter/keep calling/have had enough/report problems/are churning/deserve better/pay a premium][./,/, so/;] | [take advantage of/use/make use of] the quiet [period/spell/time] {hours} [to/and]
after: >-
  6* [./,/;/ -] {aside_remark} | 2* [because/since/as/cos/given that/seeing as/now that] {aside_remark} | 2* [./,/;] [scope/applies to/affected/where][:/ =] [{cell}/{slice}] | 2* [./,/;] [window/schedule/when/hours/active][:/ =/] {hours} |
  [./,] [that's/this is/i mean] [{of_cell}/{of_slice}/{in_hours}] [only/] | [for/ahead of] the [{event}/{occasion}] | [./;] [reason/justification/rationale/background/context/why]: {aside_remark} | [./;] {label}
occasion: investor day | board meeting | open day | product launch | site visit | annual report | press tour | customer demo | quarterly review | benchmark | acceptance test | tender | gala | keynote | hackathon | pilot
reason: >-
  2* [in the interest of/for the sake of/in the name of/to support/with an eye on/to help with/in line with/to comply with/in support of] [customer retention/sustainability/our net-zero pledge/the licence terms/quality/the {occasion}/cost control/the strategy/safety/the environment/our reputation] |
  so [we/they/{crowd}/the {machines}] can [work properly/get on with it/stream in peace/play/keep moving/sleep at night/stop calling us] | [otherwise/or else/before] [{crowd} leave/{person} explodes/we get fined/the {machines} stop/we lose the contract]
aside_remark: >-
  4* [the/our/my/their/this/that] {matter} [is/was/looks/seems/has been/will be/got/remains] {quality} | 4* {somebody} [{did}/{did}/has just {did}] [the/our/a/my/their] {matter} | 2* [the/our] {matter} [{happened}] |
  2* {somebody} [is/are/was/seems] [{mood}] [about the {matter}/with us/again//] | [i/we] [think/know/hear/suspect/hope/fear/gather] the {matter} is {quality} | [there is/there's been/we had/we expect] [a/another] {quality} {matter} |
  [root cause/cause/background/context/status] [was/is/:] [congestion/a bad config/the {matter}/unknown/interference/a surge in demand] | [sustainability/quality/growth/thrift/reliability/customer care] is our [theme/motto/priority/focus] [this year/now/] |
  [traffic/demand/the subscriber base/revenue/churn/the tariff/the price of electricity] [grew/rose/is up/jumped/fell/doubled] [{percent}/] [this year/since january/lately/] | {somebody} [signed off on/approved/green-lit/backed/endorsed] the {matter}
somebody: 4* {person} | 2* {crowd} | we | i | they | our largest client | a journalist | the new intern | the plant | the operator next door | a big customer | the mayor | an investor | the union | everyone
matter: >-
  budget | report | contract | review | forecast | plan | savings plan | proposal | survey | dashboard | roadmap | deadline | invoice | meeting | strategy | campaign | trial | benchmark | quarter | weather | season | tariff |
  complaint | ticket | escalation | presentation | memo | audit | scorecard | renewal | penalty | bonus | launch | release | schedule | workload | backlog | outlook | feedback | rating | article | pledge | policy | business case |
  reputation | inbox | weekend | shift | handover | grid | supply | situation | mood | competition | market | order book | production line | broadcast | tournament | timetable | inspection | agreement | numbers | figures
quality: >-
  tight | late | grim | good | bad | brutal | ready | done | final | urgent | important | huge | tiny | messy | public | overdue | approved | ugly | promising | disappointing | on track | at risk | under review | a mess | a priority | full |
  hectic | calm | awkward | embarrassing | ambitious | strict | clear | unclear | expensive | fragile | critical | encouraging | worrying | relentless | official
did: >-
  read | saw | reviewed | approved | rejected | questioned | mentioned | signed | sent | forwarded | published | flagged | praised | slammed | cancelled | moved | finished | started | lost | won | renewed | escalated | leaked | revised | discussed | missed
happened: came in | landed | went out | fell through | is due | slipped | starts soon | went live | blew up | came back | has changed | wrapped up | got worse | made the news | depends on it | says so | leaves no choice
mood: furious | nervous | happy | unhappy | worried | impatient | upset | anxious | keen | livid | asking questions | losing faith | on the warpath | delighted | sceptical | counting on us | getting twitchy | fed up

# Sentences that are no intent.
vague: >-
  6* {want} [the network/things/{cell}/the service/{slice}/it/us] to [be/feel/look/become] [world class/modern/more modern/excellent/best in class/future-proof/smarter/amazing/flawless/competitive/premium/robust/top tier/better than ever/state of the art/optimal/tidy/happier/nice] |
  4* make [the network/things/{cell}/the service/{slice}/good the network] [more/] [modern/good/smart/optimal/robust/professional/pleasant/sustainable/competitive/resilient/future-proof/elegant/impressive] |
  4* [take whatever steps are needed/do whatever it takes/do what you must/do your best/do something/find a way] to [delight {crowd}/keep {crowd} happy/impress {person}/stop the complaints/beat the competition/improve matters/turn things around/win the {event}] |
  3* something [must/has to/needs to/should] be done about {it} | 3* [the network/network/{cell}/{slice}/everything/service]['s/ is] [kinda/sort of/a bit/really/pretty/] [meh/off/janky/rough/bad/wonky/iffy/not great/rubbish/cooked/acting funny] [today/again/lately/] |
  3* [do the magic/do the needful/do the thing/make it so/make it nice/sort it/handle it/you decide/whatever you think best/use your judgement/optimize pls/tune everything/improve stuff/bump it a bit/nudge it/a bit more/not so much/half/double it/halve it/more of that/less of that/up a notch] |
  2* [action/goal/objective/request/todo/intent]: [optimise/improve/fix/tbd/tune/see above/as discussed/better kpis/n.a./{bare} tbd] | 2* [uh/um/er] [{raise}/{lower}] the [uh/um/] [no wait/never mind/hang on/what was it/you know/thingy/whatsit] [never mind/] | {slice}[!!!/?!/...] | {cell} [!!!/again/pls] |
  2* [{lower}/{raise}] [of/by/with] {share} | 2* [get/bring/keep] it [under/below/above/over/to] {n} | [hit/meet/reach] [the/our] [targets/numbers/kpis/goals] | {want} [happier {crowd}/fewer complaints/better kpis/a better network/good quality/top performance]
aimless: >-
  2* [the/] {noun}[,/:] [change/adjust/modify/touch] it | {bare} [+-/plus or minus/up or down/up and down] {percent} | {bare} [budget/target/limit/goal]: [{n}/tbd/?/x] | {m} [should be different/needs a change/needs adjusting/could be otherwise] | [set/put] {m} [right/properly/to something sensible/to the usual]
reported: >-
  5* {m} [went/came/has gone/has come/is] [up/down] [by/] {percent} [last night/yesterday/again/this morning/overnight/last week/since the {event}/] [smh/lol/, nice/, fyi//] | 3* [fyi/note/for info/for the record/just so you know/status/update/good news/bad news][:/,] {m} [is/was/hit/reached/touched/stayed {within}] {value} |
  3* [we/they/the apps/the night shift/{name}] [have/already/just/] {gained} {m} by {percent} [yesterday/last week/last night/in march/already] | 2* {m} [fell/rose/dropped/improved/climbed/doubled/halved/recovered] [{percent}/to {value}/] [last night/yesterday/after the {event}/earlier] |
  [last year/yesterday/back then/at my old job] we [had/ran at/saw/kept] {bare} [of/{within}] {value} | [the competition/the vendor/another operator/the brochure] [claims/has/boasts/reports] {percent} {better} {noun}
negated: >-
  2* [forget/ignore/disregard/never mind/scratch/skip] [the/that/my] [{value} {limit}/{percent} {gain}/{noun} target/request about {noun}] | 2* {good} {m} by {percent}[,/./...] [actually no/no wait, don't/scratch that/never mind/on second thought don't/just kidding/or maybe not] |
  [i never said/i didn't ask you/nobody asked you/i'm not asking you/we decided not/it's too early/we are not ready] to {good} {m} [by {share}/] | [there's no point/it's not worth/we're done/we should stop] {gaining} {m}
contradiction: >-
  2* [target/goal/]: {Noun} {within} {value} and {Noun} {past} {value} | 2* [we should/please/] {lower} {Noun} by {percent} and [at the same time/simultaneously/also/yet] {raise} it by {percent} | {good} {noun} [on/in] {Cell} [by {share}/] [and/but] [leave {Cell} alone/don't touch {Cell}/not {Cell}] |
  {good} {Noun} [by {share}/] without [changing/touching/{gaining}] {Noun} | {want} [more/higher] {Noun} and [less/lower] {Noun}
date: >-
  [before/by/until] the end of [the financial year/the quarter/the month/the week/play] | [within/in/over] [the next/] [two weeks/three months/48 hours/six months/a year] | [starting/from/as of] [tomorrow/next week/1 april/monday] | just for today and tomorrow | every other day | for the rest of the [week/month]
condition: "[if/when/whenever/while/unless] [nobody's around/the {matter} is {quality}/{somebody} says so/{other_said} gets {dire}/prb use < {percent}/it's hot/the batteries run low/we're under load/the grid is stressed/there's spare capacity] [then/]"
unsupported: 9* {errand} | 4* {lookalike}
errand: >-
  8* {chore} [the/a/my/our/that/some/all the/two more/a new] {article} [for {person}/at the {place}/by friday/on {cell}/for the {event}/at site 19/today/////] | 2* [i need/we need/i want/i'd like/get me/can i have/where can i get] [a/a new/another/some] {article} |
  2* [my/the/our] {article} [is broken/doesn't work/has expired/is missing/needs replacing/is late/was stolen/won't start][, fix it/, help/, please sort it/] | [i would like/we want] the {article} [replaced/renewed/cancelled/moved/approved/reduced by {percent}/upgraded] |
  2* [anyone up for/who wants/fancy/time for/let's get/shall we do] [lunch/coffee/a pint/pizza/a break/drinks/cake/football] | [who's/who is] [on call/on shift/in the office/on leave/buying lunch/the new manager] [this weekend/today/] |
  2* [haha/lol/lmao/nice one/sup/cool cool/gg/np/kk/yep/nope/hmm/same/true/agreed/congrats/welcome back/happy friday/thank you all for a great year/good luck/morning all/you there/love it/that's hilarious] [mate/team//] |
  2* [staff/guests/students/{crowd}/kids/nobody] [should not/must not/should no longer/shouldn't] [be able to/] [reach/access/use/open/watch] {application} | [charge/bill] [extra/more/less/double/{percent} more] for [the {slice} slice/{slice}/roaming/{application}] |
  2* [nerf/boot/yeet/ban/kill/nuke/ratelimit/deprioritize/whitelist/blacklist/rebill/unbar/reprovision] [him/her/that guy/that dude/p2p/acct 7781/imsi 00101/my home ip/the torrenter/msisdn 447700900123/that botnet/the spammer] |
  2* [apply/set/assign/configure/push] [a 10 mbps ambr/a gbr bearer/a qos profile/a fair use policy/a data cap/a static ip/qci 1/a speed cap/a quota] [to/for/on] {someone} | [fw rule/acl/iptables/firewall/policy]: [deny/allow/drop/permit] [udp 53/tcp 22/any any/icmp/10.0.0.0] |
  [pci/tac/earfcn/tilt/azimuth/ip/name] change {cell} [-> 211/to 7/] | [rename/relabel/delete/clone/move/sell/insure/photograph/visit/survey] {cell} [to rooftop/] | [drop/discard/block/filter] [the/all] packets [from/to] [that botnet/{someone}/china/port 25/the attacker] | [block/ban/disable] {slice} for [under-18s/minors/{owner}/guests/prepaid users]
chore: >-
  order | buy | renew | cancel | replace | repair | approve | sign | send | print | prepare | draft | review | update | delete | archive | book | schedule | arrange | install | uninstall | configure | provision | generate | export | import |
  migrate | back up | restore | audit | inspect | clean | paint | ship | return | recruit | hire | train | pay | refund | invoice | register | activate | deactivate | reset | unlock | encrypt | patch | deploy | translate | summarise |
  find | fetch | file | submit | negotiate | design | build | test | calibrate | label | scan | upload | share | publish | forward | assign | close | reopen | merge | rotate | revoke | extend | organise | plan | chase | sort out
article: >-
  contract | support contract | licence | certificate | invoice | purchase order | slide | slide deck | spreadsheet | timesheet | expense claim | rota | payroll | holiday request | badge | laptop | monitor | keyboard | printer | van | ladder |
  cabinet key | padlock | fence | diesel | spare parts | cables | sim cards | esim profiles | handsets | field engineers | contractor | lease | permit | insurance | newsletter | website | mailbox | calendar | password | vpn | database | backup |
  dashboard login | cdr export | billing run | tariff sheet | price list | customer record | voicemail | phone number | roaming agreement | press release | job advert | training course | coffee machine | parking space | hotel room | flight |
  birthday cake | milk | groceries | dentist appointment | car | boiler | mortgage | homework | acl entry | dns record | kubernetes cluster | docker image | git branch | pull request | syslog server | ntp server | backhaul link | fibre splice |
  rectifier | feeder cable | lightning rod | smoke alarm | cctv camera | door sensor | lawful intercept | emergency alert | sms campaign | captive portal | neighbour relation | alarm threshold | software image | config file | inventory
# What sounds like a goal, but is about something else.
lookalike: >-
  5* [{lower}/{raise}/{improve}] the [latency/delay/throughput/speed/power/bandwidth/efficiency/lag/energy use/loss] [of/on/for/to] [{owner}'s/my/our/the/that] [vpn/jenkins server/refund/order/delivery/server room/kettle/laptop/wifi router/home broadband/database/web shop/build pipeline/call centre/car/hvac/payroll run/disk array/cdn/smart tv/warehouse staff/sales team/train/flight] [by {share}/] |
  2* [cut/kill/switch off/restore/shut off] the power [to/in/at] the [server room/building/office/cabinet/lab/kitchen/car park/lift] | [{raise}/{lower}] the [speed limit on the ring road/volume/delay before the screensaver/power of my microwave/loss on our investments/energy of the team/capacity of the car park/bandwidth of my team] |
  4* [{lower}/{raise}/{improve}] [the/] [rrc setup failures/rach failures/paging success/erab drops/call drop rate/ping-pong handovers/radio link failures/attach time/volte mos/pim/vswr/noise rise/jitter/indoor coverage/accessibility/retainability/sms delivery time/dns lookup time/mttr/truck rolls/alarm count/opex on leases/emf exposure] [by {share}/{of_cell}/] |
  3* [arrange for/make sure/ensure/see that] [{owner}'s handset/{someone}] [to/] [always/] [gets/get/has] [the best speeds/top priority/{value}/zero lag/its own bandwidth/full bars] | [that/this] [one/] [dude/guy/user/customer/kid] [{of_cell}/] is [torrenting/hogging everything/streaming all day/abusing it] [again/], [nerf/throttle/kick/cap/stop] [him/them]
musing: >-
  5* [i would like to understand/i'd like to know/i wonder/i'm curious/help me understand/can someone explain/could someone tell me/do we know/any idea/please explain/let me know/find out/i need to know/tell me] [why {m} {worsened}/whether {m} is {fine}/how {m} is doing/what {m} was/if {m} stayed {within} {value}/how much {noun} we had/what drives {m}] [{in_hours}/yesterday/last night/] |
  4* [confirm/check/verify/report/see/determine/advise] [whether/if] {m} [is/was/stayed/remained/went] [{within}/{past}] {value} | 3* [report/query/status/show/list/display/get/print/plot][:/] [mean/current/peak/average/hourly/] {bare} [per slice/per cell/{of_cell}/over the last hour/for today/] |
  3* [list/show/display] [the/all/my/] [active/current/running/] [intents/goals/apps/cells/slices/alarms/decisions/policies/models] | 2* compare [{cell} and {cell}/{slice} with {slice}/{noun} today and yesterday/{noun} before and after] | 3* [{bare}/prb util/load/status] [{cell}/{slice}/now/rn/today/] ? |
  3* [y/why/how come] is {bare} so [high/low/bad] | 3* [would/will/does/could/might] {gaining} {m} [by {share}/] [hurt/affect/raise/lower/break/help/change] {other_said} | 2* is it [true/correct/the case/normal] that {m} {worsened} [{percent}/] | 2* did {m} [go down/go up/improve/change/recover/get better/move] [at all/yet/{in_hours}/] |
  2* [are we on track with/how far are we from/where do we stand on/how close are we to/are we meeting] the [{slice}/{noun}] [service level/target/sla/goal] | 2* [how much is/what is/which is/how is] the {noun} [in this moment/actually/now/at present] | which [slice/cell] [it has/has/have] [more/less/most] {noun}
