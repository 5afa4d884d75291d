# How operators ask for goals. The tags are those of words.yaml.
# A slot in a part belongs to that part's goal; one in `before` or `after` belongs to every goal.

# A metric with any name before it, and any scope after it.
m: 12* {noun} | 6* the {noun} | 2* our {noun} | 5* {named} | [the/] network's {noun}
named: >-
  6* [the//] {slice} {noun} | [the/] {slice} slice['s/] {noun} | 2* {cell}['s/] {noun} |
  3* [the/] {noun} {of_slice} | 3* [the/] {noun} {of_cell} | {noun} ({slice}) | {slice} {noun} {of_cell}
bare: 6* {noun} | {slice} {noun}
of_slice: >-
  4* [for/on] {slice} | 4* [for/on/in/of] the {slice} slice | for [the/our/] {slice} [users/traffic/customers/service/flows] |
  [on/for] slice {slice} | [across/within] the {slice} slice | [seen/experienced/felt] by {slice} [users/]
of_cell: 6* [in/on/at/for] {cell} | [of/across/through/from/over on] {cell}
in_hours: >-
  8* {hours} | 2* [at/during the/in the/over the/every/each/through the] {daypart} |
  during the [graveyard shift/night shift/lull/quiet spell/maintenance window/rush/dead hours] ({hours}) |
  [every day/daily/each day/only/just] {hours} | in the {hours} [window/slot/period]
daypart: "«HOURS 0»{part}«»"
at: 22* _ | 3* {of_slice} | 3* {of_cell} | 3* {in_hours} | {everywhere} | {of_cell} {in_hours} | {soon}
everywhere: >-
  network-wide | across the [network/board/estate/whole ran] | overall | everywhere | for everyone |
  on all cells | for all users | on average | at all times | around the clock | in every slice | globally
soon: >-
  asap | now | right away | today | if you can | if possible | please | pls | urgently | going forward |
  from now on | pronto | stat | when you get a sec | for me | somehow | or thereabouts | give or take |
  rn | for a start | to begin with | at your earliest convenience | without delay | forthwith | safely
about: >-
  24* _ | about | around | roughly | at least | some | approx | another | a good | a further | ~ | say |
  like | a full | maybe | something like | a solid | no less than | circa | i dunno | close to | an extra
want: >-
  4* [i/we] [need/want] | 2* [i'd/we'd/i would] like | need | want | [i/we] [require/expect/demand] |
  we're [after/looking for/aiming for/hoping for/targeting/shooting for] | give [me/us] | get [me/us] |
  let's [have/get/see/go for] | can [we/i] [get/have] | [aim/go/push/shoot/plan] for | target | deliver |
  achieve | {person} [wants/needs/expects/demands/is asking for/insists on/has asked for/is pushing for] |
  we could [use/do with] | i'd [love/appreciate/welcome/settle for] | find [me/us/] | how about | secure |
  we [must/should/have to] [have/get/see/achieve/reach] | requesting | looking for | implement | arrange |
  [the/our] [goal/target/objective/aim/ask/brief/mandate/requirement] is | make room for | realise | gimme
must: >-
  5* must | 5* should | 4* needs to | 3* has to | shall | ought to | is to | has got to | gotta |
  is [required/expected/supposed/meant] to | had better | really needs to | absolutely must | it must
mustnt: >-
  4* must not | 3* should not | 2* shouldn't | mustn't | can't | cannot | may not | must never | shall not |
  should never | is not [allowed/permitted] to | is not to | had better not | can never | better not
keep: >-
  14* keep | 3* hold | 2* maintain | 3* get | 2* bring | pin | push | drive | peg | have | put | make |
  guarantee | ensure | lock | nail | force | sustain | land | park | run with | deliver | wrestle | steer
ensure: >-
  4* make sure [that/] | 4* ensure [that/] | see to it that | see that | guarantee that | be sure |
  it is [essential/vital/important/critical/imperative/required/mandatory] that | we need to be sure |
  take care that | make certain | arrange things so | i insist that | do whatever it takes so that
stays: 4* stays | 2* remains | 2* is | sits | is kept | holds | keeps | stay | ends up | comes in | lands | runs
dont: >-
  6* don't | 4* do not | 2* never | on no account | under no circumstances | whatever you do don't |
  please don't | we can't | try not to | you must not | be careful not to | make sure you don't

goal: 10* {goal_by} {at} | 9* {goal_to} {at} | 5* {goal_free} {at}
goal_by: >-
  22* {good} {m} by {about} {by} | 6* {good} {m} {by} | 2* {good} {noun} {at} by {by} |
  3* {want} {about} {by} {better} {bare} | 2* {by} {better} {bare} | 3* {bare} {way} {by} |
  3* {bare} {sign}{by} | {sign}{by} {bare} | {bare}: {sign}{by} | 2* {m} {way} by {by} |
  3* {want} a {by} {gain} [in/of/on/to] {m} | 2* {want} a {by} {bare} {gain} | {by} {bare} {gain} |
  {want} a {gain} of {about} {by} in {m} | {bare} {gain} [of/by/:/target/=] {by} |
  3* {m} {must} {betters} [by/by/] {about} {by} | 3* {m} {must} be {gained} by {by} |
  2* {want} {m} {gained} by {by} | 3* [get/bring/take/push/drive/knock/pull/nudge/move/dial] {m} {way} [by/] {about} {by} |
  2* {want} {m} [to be/] {by} {better} [than now/than today/than it is//] | make {m} {by} {better} |
  2* {want} {m} {way} [by/] {by} | {want} {m} to {betters} [by/] {by} | {m} {must} be {by} {better} |
  a {by} {gain} in {m} [would be great/is needed/is required/would do/is the target/should do it/please] |
  {by} {better} {bare} [would be lovely/would be nice/would help/is what we need/is the goal/will do] |
  [start/try/consider/look into/work on/how about/think about/focus on] {gaining} {m} by {by} |
  2* {good} {m}, [say/by/ideally/target/aim for/about/let's say/maybe/goal/shoot for] {by} |
  {good} {m}, {by} [will do/should do/would be enough/is the target/at least/or so/minimum] |
  3* {m} is {dire}[,/;/./:/ so/ -] {good} it [by/by/] {by} | {m} is {dire}, {want} {by} {better} |
  {m} [{worsened} lately/has been {dire}/looks {dire}], [get/bring] it [back/] {way} [by/] {by} |
  [top priority is/the issue is/main concern is/about/regarding/as for/re/next up is] {m}[:/,] {good} it by {by} |
  {person} [is worried/keeps asking/is on my back/is nagging me/has been on/is fretting] about {m}, [so/] {good} it [by/] {by} |
  give {whom} [a/] {by} {better} {noun} | give {whom} a {by} {noun} {gain} | {whom} [needs/need/deserves/could use/wants] {by} {better} {noun} |
  2* {good} [both/] {m} and [the/] {other} by {by} [each//] | {bare} and {other} [both/] {way} [by/] {by} |
  {want} {by} {better} {noun} and {other} | {good} by {by} {m} | {good} {m} [in/of/with/for] {by} |
  {bare} {way}, {by} | {good} {m} ({by}) | {good} {m} by {by} [from/compared to/versus/relative to/against] [today/now/current levels/the baseline/last week] |
  [goal/target/objective/intent/action/todo/request]: {bare} {way} {by} | 2* {good} {m} to {share_now} |
  {good} {m}, [currently/now at/it's at/we're at] {value}, by {by} | {m} is [at/around/] {value}[,/;/.] {good} it by {by}
goal_by.down: >-
  3* [shave/knock/take/trim/cut/chop/lop/slice/skim/carve/strip] {about} {by} [off/from/off of/out of] {m} |
  3* «BY 0»halve«» {m} | cut {m} «BY 0»in half«» | {by} off {m} | {lower} {m} by a «BY 0»factor of [2/3/4]«» |
  {want} «BY 0»half the«» {noun} | {m} is {dire}, «BY 0»halve«» it | {m} {must} be «BY 0»halved«» |
  [lose/shed/drop/get rid of/eliminate] {by} of {m} | {m} is {dire}, [shave/knock/take] {by} off [it/]
goal_by.up: >-
  3* [squeeze/wring/eke/get/find/extract/coax/milk/pull] [out/] {about} {by} [more/extra] {noun} [out of the network/from {cell}/out of {slice}/outta {cell}//] |
  3* «BY 0»[double/double/triple]«» {m} | add {by} [to/more/onto] {m} | {want} «BY 0»[twice/2x/3x/1.5x]«» the {noun} |
  {m} {must} «BY 0»double«» | {raise} {m} «BY 0»[2x/threefold/by a factor of 2]«» | put {by} on top of {m}
goal_by.power: >-
  4* [use/burn/draw/consume/spend/pull/sip/eat/waste] {by} [less/fewer] {noun} | 4* save {about} {by} [of/on/of the/in/] {noun} |
  2* {want} {by} [energy/power/electricity] savings | [energy/power] [saving/savings/saver] [mode/target/goal/of][:/,/] {by} |
  run [the network/the ran/the radios/things] on {by} less {noun} | make [the network/the ran/{cell}] {by} less [power hungry/thirsty/energy intensive/greedy] |
  [the network/the ran/{cell}] is [guzzling/burning/eating/wasting/hogging/drinking/chewing through] [too much/] {noun}, {lower} [it/that] [by/] {by} |
  {cell} is a power hog, {lower} it by {by} | [increase/boost/raise] [energy/power] savings by {by} | [burn/consume/draw] {by} less |
  make the [electricity/power] meter [spin/run/turn] {by} slower | put the network on a diet, {by} {better} {noun}
goal_by.efficiency: >-
  4* [make/get] [the network/the ran/us/it/{cell}/things] {by} more [energy/power/] efficient | [be/run/operate] {by} more efficiently |
  [get/deliver/move/carry/send/squeeze] {by} more [bits/data/traffic/work] [per/for each/out of every/from each/for every] [joule/watt/kwh] |
  make [each/every] [watt/joule] [go/stretch/work] {by} [further/harder] | [cut/reduce/lower] energy per bit by {by}
goal_by.delay: >-
  2* make [the network/{slice}/things/it] {by} [more responsive/snappier/less laggy] | [make/get/have] packets [arrive/get there/land/come through] {by} [sooner/earlier/quicker] |
  [packets/{slice} packets] {must} [wait/queue] {by} less | {want} {by} [faster/quicker] [responses/response times/pings/round trips] |
  improve responsiveness by {by} | take the edge off {m}, {by} will do | speed up [response times/ping/rtt] by {by}
goal_by.throughput: >-
  2* [make/get] [downloads/data/transfers/{slice} downloads] {by} [faster/quicker] | speed up [downloads/data/transfers] by {by} |
  2* [push/move/carry/pump/deliver/shift/serve/get] {by} more [data/traffic/bits/megabits] [through/] | {want} a {by} [fatter/wider/bigger] pipe
goal_by.loss: >-
  2* [drop/lose/discard/shed/bin] {by} fewer packets | {want} {by} fewer packets [lost/dropped/going missing/thrown away] |
  we're [bleeding/losing/dropping/shedding/leaking] packets, {lower} [it/that] by {by} | make [the network/{slice}] {by} less lossy
share_now: "{level} of [today's/current/the current level/what it is now/its present value/the baseline/normal]"
level.down: "«TO 0»[80%/70%/90%/half/75%/two thirds]«»"
level.up: "«TO 0»[120%/150%/110%/125%]«»"
whom: "{slice} | the {slice} slice | {cell} | {slice} users"
by: "{share}"
to: "{value}"

goal_to: >-
  20* {keep} {m} {within} {to} | 7* {bare} {within} {to} | 5* {m} {must} [stay/be/remain/sit/be kept/be held/keep] {within} {to} |
  5* {m} {mustnt} {cross} {to} | 4* {ensure} {m} {stays} {within} {to} | 2* {ensure} {m} [never/does not/doesn't/won't] {cross} {to} |
  4* {dont} [let/allow] {m} [to//] {cross} {to} | 5* {good} {m} to [about/around/{within}////] {to} | 3* {want} {m} {within} {to} |
  3* [get/bring/take/push/drive/pull] {m} [back/] {way} to {to} | 2* {want} {within} {to} [of/] {bare} | 2* {bare} {limit} [of/is/=/://] {to} |
  2* [set/impose/enforce/apply/put/establish] a {bare} {limit} [of/at] {to} | {limit} {bare} [of/:/=/] {to} | a {to} {limit} on {m} |
  2* {keep} {m} [at/to] {to} {orbetter} | 2* {bare} {to} {orbetter} | {to} {bare} {orbetter} | {want} {to} [of/] {bare} [{orbetter}/] |
  [target/goal/objective/sla/kpi/requirement][:/ is/] {bare} [of/{within}/=] {to} | {bare} target [of/is/:/] {to} | {bare} [to/->] {to} |
  2* {good} {m} from [today's/the current/about////] {value} to {to} | 2* {m} is [at/around/currently/sitting at/hovering near/about] {value}[,/;/./ and] [get it/bring it/i want it/we need it/i'd like it/it should be/make it] [to/{within}/nearer/closer to/more like] {to} |
  3* {m} [is {dire}/{worsened}/got worse/has been {dire}][,/;/./:/ so] [get/bring/keep/pull] it [back/] {within} {to} |
  [i/we] [never/don't] want [to see/] {m} [to/] {cross} {to} | [stop/prevent/keep] {m} from [going/getting/drifting] {past} {to} |
  {bare} {past} {to} is [unacceptable/not acceptable/a breach/not ok/a no-go/out of the question/off limits] |
  anything {past} {to} [of/] {bare} [is a breach/is unacceptable/won't do/breaks the sla][, so stay clear/, so avoid that/, enforce that//] |
  [we/i] [can't/cannot/won't] [have/accept/afford/tolerate/live with] {m} {past} {to} | no {bare} {past} {to} | avoid {bare} {past} {to} |
  2* [the sla/our contract/the spec/the agreement/policy/the tender/{person}] [says/requires/stipulates/demands/calls for/promises/mandates/specifies] [{bare} {within} {to}/a {limit} {bare} of {to}/{within} {to} {bare}][, enforce it/, make it so/; make sure we hit it/, please comply/, hold us to that//] |
  {to} is [the/our] {limit} [for/on] {m} | 2* {keep} {whom} {within} {to_unit} | {whom} [needs/need/requires/must have/must get/should see] {bare} {within} {to} |
  {whom} {must} [stay/be/get/have] {within} {to_unit} | [stay/keep it/keep us/keep things/remain] {within} {to_unit} | {want} {within} {to_unit} |
  [let's not/do not/don't/never] {cross} {to_unit} | [we have to/we need to/let's/try to] [hit/reach/get to/achieve/make] {to_unit} | {to_unit} is [the/our] {limit} |
  {want} {m} [pinned/held/kept/locked/nailed] {within} {to} | {m} {must} [reach/hit/get to/come to] {to} | {good} {m} until it is {within} {to} |
  {good} {m} so [that/] it {stays} {within} {to} | {good} {m}, [target/aiming for/goal/ideally] {to} | {bare}{tight}{to}
to_unit.throughput: "{to}"
to_unit.delay: "{to}"
to_unit.power: "{to}"
to_unit.efficiency: "{to}"
tight.down: < | <=
tight.up: "> | >="
goal_to.down: >-
  6* [cap/limit/restrict/clamp/bound/constrain/confine/hold] {m} [at/to] {to} | {want} sub[-/ ]{to} {bare} | {m} {must} be capped at {to} |
  {to_unit} is [the most/all/as much as/as high as] we can [afford/accept/tolerate/take/allow/live with] | {m} {must} [top out/max out/peak] at {to}
goal_to.up: >-
  3* [guarantee/provide/deliver/assure/sustain/reserve/offer] [{whom}/] [at least/a minimum of/] {to} [of {noun}/] | give {whom} [at least/] {to} |
  {to} is the [least/lowest] we can [accept/live with/go] | [crank/turn/ramp/bump] {m} up to {to}
goal_to.delay: >-
  2* [{slice}/] packets [must/should] [arrive/be delivered/get through/land] [within/in under/inside/in less than] {to} | {ensure} [{slice}/] packets [take/wait] no longer than {to} |
  no packet should [wait/take] [more/longer] than {to} | [the network/{slice}] {must} respond within {to}
goal_to.power: >-
  2* [use/draw/burn/consume/pull] {within} {to} | {dont} [use/draw/burn/consume/pull] more than {to} | [the network/the site/{cell}] {mustnt} [draw/use/pull] more than {to} |
  {to} is the most we can [afford to/] [draw/use/burn] | [run/operate] [the network/everything] [on/within] {to} {orbetter} | we only have {to} to play with | fit within a {to} [budget/envelope] |
  the [supply/feed/generator/breaker] [can only give/is rated for/tops out at] {to}, [so/] stay [under/below/within] [it/that]
goal_to.loss: >-
  2* [lose/drop/discard] {within} {to} of [the/{slice}/] packets | {dont} [lose/drop] more than {to} of [the/{slice}/] packets | {within} {to} of packets [may/should/can] be [lost/dropped] |
  3* [{want}/guarantee/ensure/deliver] [at least/] {delivered} [packet delivery/reliability/delivery/packet success/delivery ratio] | {keep} [{slice}/] [reliability/packet delivery/delivery rate] [above/over/at least/at] {delivered} |
  [at least/] {delivered} of [{slice}/] packets [must/should/have to] [arrive/get through/be delivered/make it] | [our contract/the sla] [promises/requires] {delivered} [delivery/reliability][, make sure we hit it/, enforce it/] |
  we're [bleeding/losing/dropping/shedding] packets [{of_slice}/], [get/bring/keep] [it/that] {within} {to} | lose {within} «TO 0»one packet in [a/ten] thousand«»
delivered: "«TO 0»[99/99.9/99.99/99.5/99.999/98]%«»"

goal_free: >-
  16* {good} {m} [{far}////] | 4* {want} {better} {bare} | 2* {better} {bare} | 2* {bare} {way} | 4* {m} is {dire} | 2* {utmost} {m} |
  3* {m} is {dire}[,/;/./ -] [fix it/sort it/sort it out/do something/please help/deal with it/can you fix that/{good} it/see what you can do/make it better] |
  2* {m} {must} [{betters}/be {gained}/be {better}] | 2* [get/bring/push/drive] {m} {way} [{far}/] | [get/make/keep] {m} as {ideal} as [possible/you can/it can go/is safe/it will go/we can manage] |
  [do something about/take care of/have a go at/get on top of/deal with/see what you can do about/get a grip on/get a handle on/focus on/prioritise/optimise for] {m} |
  {whom} [needs/need/deserves/could use/could do with/would like/is crying out for] {better} {noun} | give {whom} {better} {noun} | {want} a {gain} in {m} |
  {want} the {best} [possible/] {bare} | [prefer/favour/prioritise/go for/tune for] {ideal} {bare} [over everything else/above all/] | 2* {good} [both/] {m} and {other} |
  {crowd} [are complaining/keep moaning/are unhappy/are grumbling] about {m}[, fix it/, sort it out/, please help/, {good} it] | [i'm/we're] not happy with {m} | {m} [needs/could use] [work/improving/attention/some love]
goal_free.down: >-
  2* [kill/nuke/eliminate/get rid of/stamp out/wipe out/banish/obliterate/crush/zap/destroy/murder/annihilate/end] {m} | [there's/we have/we see/seeing] [way/far/] too much {bare} |
  [knock/shave/take] [a bit/a little/something/a chunk/whatever you can] off {m} | too much {bare}
goal_free.up: "[there's not/we don't have/not] enough {bare} | [squeeze/get/wring] [more/the most/every drop of/all the] {noun} out of [the network/{cell}]"
goal_free.power: >-
  4* save [some/more/as much/] [energy/power/electricity] | 2* [use/burn/draw/consume/sip/waste] less {noun} | stop [wasting/burning/guzzling] [so much/] {noun} |
  we [can't keep/shouldn't be/are] [burning/using/wasting/drawing] [this much/so much/too much] {noun} | [knock/shave] a few watts off | [go into/enable/switch to] [power/energy][ saving/ saver] mode |
  make [the network/{cell}] [less power hungry/sip less {noun}/use less {noun}/more frugal with {noun}] | maximise [energy/power] savings | be [frugal/thrifty/stingy/economical] with {noun}
goal_free.efficiency: >-
  3* [make/get] [the network/the ran/us/{cell}] more [energy/power/] efficient | [run/operate] [more efficiently/as efficiently as possible] |
  [get/deliver/squeeze] more [bits/data/work/] [out of/from/for/per] [each/every] [joule/watt] | make every [watt/joule] count | [spend/use] [less energy/fewer joules] per [bit/gigabyte]
goal_free.delay: >-
  2* make [the network/{slice}] [more responsive/less laggy] | [{slice}/the network/everything] [is/feels] [so/too/really/] laggy | packets [are taking/take/wait] too long [to arrive/] |
  [get/make] packets [there/through/arrive] [sooner/quicker] | {bare}'s {dire}, [sort/fix] it
goal_free.throughput: >-
  2* [speed up/accelerate] [downloads/transfers/{slice} downloads] | [downloads/transfers] are [too slow/crawling/taking forever] |
  [push/move/carry/pump/we should be pushing/we need to move] [way/much/a lot/] more [data/traffic/bits] [through {cell}/] | open up the pipe[s/]
goal_free.loss: >-
  2* stop [dropping/losing/shedding/discarding] [so many/] packets | [we're/{slice} is/{cell} is] [dropping/losing/bleeding/shedding] [too many/so many/loads of] packets |
  stop {whom} from [dropping/losing/shedding] [so many/] packets | [improve/increase/boost/raise] [{slice}/] [reliability/packet delivery] | too many packets [are going missing/get lost/never arrive]
far: >-
  as much as [possible/you can/is safe/you safely can/you dare] | as far as [possible/is safe/it will go/you can] | a bit | a lot |
  a little | significantly | a touch | somewhat | hard | big time | drastically | where you can | to the max | a notch | right down to the bone
utmost.down: 3* minimise | 3* minimize | min | bottom out
utmost.up: 3* maximise | 3* maximize | max | max out
ideal.down: low
ideal.up: high
best.down: lowest | best | least | minimum | minimal
best.up: highest | best | most | maximum | peak

# A goal that shares the verb of the one before, and its scope where it has none of its own.
follow: >-
  4* {m} by {by} | {bare} {by} | 4* {m} {within} {to} | {m} to {to} | {whom} {within} {to_unit} | its {noun} {within} {to}
# What may be said of a metric before the goal for it.
preface: >-
  4* [the/our/] {noun} is {dire}[./,/, so/:/ -] | 2* {good} {noun}: | {crowd} [are complaining/keep moaning/called] about [the/] {noun}[./,/, so] |
  {noun} {worsened} [{percent}/] [after the {event}/last week/again/lately][./,/, so] | {person} [is worried about/is unhappy with/wants action on] [the/our/] {noun}[./,/, so] |
  [the/our/] {noun} is [at/around/currently/running at] {value}[./,/;]

# A plain order to make a metric worse.
harm: >-
  8* {bad} {m} by {by} {at} | 2* {bad} {m} {by} | 2* {bad} {m} to {to} {at} | 2* {bad} {m} {at} |
  [get/bring/take/push] {m} {wrongway} [by {by}/to {to}] | {m} {must} be {harmed} by {by}
harm.throughput: >-
  8* [cap/limit/restrict/clamp/hold down/choke/squeeze/constrain/rate-limit/ration/strangle] {m} [at/to/down to] {to} {at} |
  3* {keep} {m} [under/below] {to} | 2* «BY 0»halve«» {m} | [choke/strangle/starve/slow/cripple/hobble/stifle/restrict/limit/squeeze/throttle] {m} by {by} |
  2* {m} {mustnt} [exceed/go above/go over] {to} | [shave/take/knock] {by} off {m} | [cap/limit/hold] {whom} [at/to] {to}
harm.down: «BY 0»double«» {m} | add {by} to {m}
harmed.down: increased | raised
harmed.up: reduced | lowered | cut | decreased

# A metric that must get no worse. `join_keep` leads to it from a goal.
keeping: >-
  8* [{without}] {hurting} {kept} | 5* {join_keep} {dont} {hurt} {kept} | 4* {join_keep} {dont} [let/allow] {kept} [to//] {worsens} |
  5* {join_keep} {kept} {mustnt} {worsens} | 6* {join_keep} [keep/leave/hold] {kept} {same} | 3* {join_keep} {guard} {kept} |
  3* [while/whilst] [keeping/holding/leaving] {kept} {same} | 3* [while/whilst] [maintaining/preserving/protecting/safeguarding/retaining] [current/] {kept} |
  4* [as long as/so long as/provided/provided that/providing/on condition that/only if/but only if] {kept} [doesn't {worsens}/does not {worsens}/stays {same}/holds/holds up/is no worse/is unaffected] |
  3* [with no/with zero/at no/without any/without a/with minimal/, no] [impact on/effect on/cost to/cost in/hit to/harm to/change in/change to/damage to/penalty in/degradation of/regression in/sacrifice in] {kept} |
  2* [but/,/] not at the [expense/cost/price] of {kept} | 2* {join_keep} {kept} {must} [stay/remain/be left/be kept] {same} | 2* [,/;/.] {bare}[:/] {same} |
  {join_keep} {ensure} {kept} [doesn't {worsens}/stays {same}/is none the worse/is no worse/holds] | {without} {kept} [getting worse/suffering/taking a hit/slipping/being affected/paying for it] |
  {without} making {kept} [any/] {worse} [than it is/than now/than it already is//] | {join_keep} no {worse} {bare} | with {kept} [left/kept/held/] {same} | {without} [any/] {worse} {bare} |
  {without} paying for it [in/with] {bare} | [but not if/unless] [it/that] [hurts/harms/costs us/degrades/affects] {kept} | {join_keep} [i/we] don't want {kept} to {worsens} |
  {join_keep} {kept} is [off limits/sacred/not negotiable/non-negotiable/untouchable/not to be touched] | [at/for/with] the same {bare} | {join_keep} {dont} {bad} {kept} |
  {join_keep} nobody's {noun} [should/may/can] {worsens} | {join_keep} leave {kept} be | [while keeping/but keep/and keep] {kept} {ideal} | {without} letting {kept} {worsens}
keeping.power: >-
  3* {without} [using/burning/drawing/spending/consuming] [any/] [more/extra] {noun} | {join_keep} {dont} [use/burn/draw/spend] [any/] more {noun} | on the same [power/energy] budget
keeping.loss: "2* {without} [dropping/losing] [any/] [more/extra/] packets | {join_keep} {dont} [drop/lose] [any/] more packets"
keeping.throughput: "2* {without} slowing [anyone/users/downloads/things] down | {join_keep} {dont} slow [anyone/downloads] down | {without} losing [any/] {noun}"
keeping.delay: "2* {without} adding [any/] {noun} | {join_keep} {dont} add [any/] {noun} | {without} making [things/it/the network] [laggy/laggier]"
keep_first: >-
  3* [keep/leave/hold] {kept} {same} [and/but/while you/,/;] | 2* {guard} {kept} [and/but/,/while you] | 3* {without} {hurting} {kept}, |
  2* {dont} [{hurt} {kept}/let {kept} {worsens}][, but/, just/;/. now/ but] | {kept} {mustnt} {worsens}[, but/;/. still,/. with that in mind] | [while/] keeping {kept} {same},
kept: 9* {noun} | 3* the {noun} | our {noun} | 2* {slice} {noun} | {noun} {of_slice} | 2* {noun} [or/and] {other}
without: 10* without | w/o | but without | , without | all without
hurting: >-
  5* hurting | 3* affecting | 3* sacrificing | 3* degrading | 2* harming | 2* impacting | 2* compromising | touching | worsening |
  damaging | wrecking | ruining | killing | trashing | messing [up/with] | giving up | trading away | jeopardising | undermining |
  disturbing | penalising | denting | eating into | upsetting | spoiling | butchering | clobbering | tanking | risking | changing
hurting.down: 4* increasing | 3* raising | pushing up | adding to | driving up | inflating
hurting.up: 4* reducing | 3* lowering | cutting | dropping | dragging down | losing
hurt: >-
  5* hurt | 3* touch | 2* sacrifice | 2* degrade | 2* affect | harm | compromise | worsen | wreck | ruin | mess [up/with] | damage |
  break | kill | trash | give up | trade away | spoil | clobber | upset | tank | risk | impact | change | screw up
same: >-
  3* the same | 3* unchanged | 3* as is | 2* as it is | 2* where it is | 2* steady | 2* stable | flat | constant | intact | untouched |
  alone | level | at [current/today's/present] levels | as it stands | no worse [than now/than today/] | unaffected | put | as they are |
  exactly as now | right where it is | in check | unharmed | as before | at its current level | on a par with today | as good as now
guard: >-
  4* protect | 4* maintain | 3* preserve | safeguard | retain | guard | look after | mind | watch | defend | hold the line on |
  be careful with | go gently on | keep an eye on | hands off | shield | respect | freeze
join_keep: 6* but | 3* , but | 3* and | 3* , | 2* ; | 2* . | , just | . however, | , though | - | , and | . oh and | yet | . just

# Cells to leave alone.
sparing: >-
  6* [,/] except [for/on/in///] [the//] {spared} | 3* [,/but/, but] not [on/in//] {spared} | 3* [,/] excluding {spared} | [,/] excl[./] {spared} |
  4* {join_keep} leave [the//] {spared} [alone/out/out of it/untouched/as is/be/as it is/running as normal] | 3* {join_keep} {dont} [touch/change/mess with/include/go near/disturb] [the//] {spared} |
  2* [,/] [apart from/other than/aside from/barring/bar/save for/save/besides/with the exception of/minus/outside of/sparing/skipping/omitting/avoiding] {spared} |
  2* {join_keep} [skip/spare/exclude/omit/exempt/avoid/hands off/stay away from/steer clear of/keep off/ignore/ring-fence/keep your hands off/lay off] {spared} |
  2* {join_keep} {spared} [is off limits/is exempt/is excluded/is not to be touched/must not be touched/stays as it is/is out of scope/must be left alone/is a no-go/is frozen/gets a pass/excepted] |
  {without} [touching/changing/involving/disturbing] {spared} | ([not/except/excluding/leave out] {spared}) | [everywhere/on all cells/on every cell/all over] [but/except/bar/barring] {spared} |
  2* {join_keep} {spared} [serves/covers/feeds/is next to/carries] the {place}[,/ so/, so] [leave it alone/keep it out of this/don't touch it/skip it/hands off/leave that one] |
  , [leaving/keeping] {spared} [alone/out/untouched/as is] | , steering clear of [the/] {spared}

join: >-
  8* and | 5* , | 5* but | 2* , and | 2* ; | 2* . | , also | . also | & | plus | , then | and also | and at the same time |
  . in addition, | , and while you're at it | + | as well as | . on top of that | , meanwhile | && | . oh and | . second, | / | while you | but still

# What opens and closes a request.
lead: >-
  190* _ | 16* please | 3* pls | 3* [can/could/would] you [please/] | 2* [can/could] we | kindly | 2* [we/i] need [you/] to | 2* [i/we] want [you/] to |
  i'd like [you/] to | let's | try to | we [have to/must/should/ought to/gotta] | just | go ahead and | time to | you need to | plz | help [me/us] |
  [is there any way/any chance/any way] [you/we] [could/can] | would it be possible to | i was [wondering/hoping] [if/] you could | see if you can |
  [our/the] [goal/aim/plan/intention/objective/task/job/idea/priority] is to | it is our [intention/wish/aim] to | [do your best/make an effort/find a way/figure out a way] to |
  {person} [wants us/asked us/told me/has instructed us/expects us/is pressing us/would like us] to | we [are asked/have been told/are required/have agreed/have decided/are obliged/are committed] to |
  i'd be [grateful/much obliged/thrilled/happy/delighted] if you [could/would] | it would be [great/nice/helpful/wonderful] if [you/we] could | [could/can] [someone/somebody] |
  kindly do the needful and | please to | is [needed/necessary/required] to | you are [requested/instructed/to] [to/] | be a [dear/pal/star] and | do me a favour and | why don't we | would you mind trying to |
  [uh/um/er/so/ok/okay/right/well/yeah/alright] [so/yeah/like/um/] [can we/can we like/let's/i guess/we wanna/basically/] | make sure to | remember to | don't forget to | feel free to
before: >-
  100* _ | 6* {hello} | 6* {label} | 14* {remark}[./,/, so/;/:/ -/ so/!/. therefore/, which means] | 5* {reason}, | 5* {in_hours}[,/:/] |
  2* {of_cell}[,/:] | 2* {of_slice}[,/:] | [{cell}/{slice}/{slice} slice]: | 4* {complaint}[./,/, so/;/:/ -] | 2* {hello} {remark}. | {label} {remark}. |
  {remark}. {remark}. | [nobody is around/traffic is light/it's dead quiet/the {place} is closed/demand is low/hardly anyone is online] {hours}[,/, so/.] | 2* {aside}[,/;/, but/, just/.]
after: >-
  90* _ | 20* . | 3* [please/pls/asap/thanks/thx/!] | 4* [./,] {bye} | 5* [,/] {reason} | 5* [./,/;/ -] {remark} | 2* [because/since/as/cos] {remark} |
  ({remark}) | 2* , {in_hours} | [,/.] {aside_after} | 2* [./,] {urge} | ?
hello: >-
  [hi/hello/hey/hiya/yo/howdy/greetings] [team/all/there/ranloom/folks/guys/mate/everyone/{name}//][,/!/./] | good [morning/afternoon/evening/day][,/./ all,] |
  dear [team/colleagues/sir/support/noc/sir or madam/{name}], | sorry to [bother/trouble/pester] you[,/, but] | quick [one/request/favour/ask/thing][:/,] | hope you're well. |
  {name} here[,/./ from ops.] | one more thing[,/:] | heads up[,/:] | fyi | listen, | me again. | right then, | before i forget, | as discussed, | apologies for the late notice. |
  to whom it may concern, | following up on [my email/our call/the meeting], | long story short, | okay new goal [comma/] | [two/three/a few/a couple of] things:
label: >-
  [inc/chg/req/cr/tt/wo/ticket/case/jira/ops][-/ / #/][4471/20931/88/1207/553/77120][:/ -/ approved.] | [urgent/action/todo/request/intent/goal/objective/task/priority/note/reminder/directive/policy/order]: |
  [action required/new intent/change request/work order/shift note/handover note/p1/p2/sev 2/next step/action item/standing order/new policy/okr/q3 target/re]: |
  [objective/goal/plan/target/priority] for [this shift/the team/the network/you/the trial]: | subject: [network/request/kpis/tuning]. | from the [noc/cto/duty manager/minutes]: | # | > | *
bye: >-
  thanks | thank you | cheers | many thanks | thanks in advance | ta | much appreciated | [regards/best/thanks/cheers/best wishes/kind regards/br/sincerely], {name} |
  over | full stop | that's all | end of message | sent from my phone | you're a star | appreciate it | let me know how it goes | ping me when done | keep me posted | no rush
urge: >-
  make it happen | get it done | do it | it's urgent | this is top priority | no excuses | i mean it | whatever it takes | by any means | you know what to do |
  use whichever apps you like | i don't care how | that's an order | see what you can do | can you do that? | is that ok? | sound good? | go | do what you can | should be easy
remark: >-
  3* {crowd} are [complaining/unhappy/furious/getting restless/calling in/fed up/up in arms/threatening to leave/pouring in/arriving/tweeting about us/losing patience] |
  3* the {place} is [full/packed/rammed/busy/empty/heaving/reopening/filling up/closed/deserted/quiet/hosting a {event}] | 2* the {machines} [keep stalling/are timing out/keep stopping/are struggling/lose sync/are misbehaving/went live/depend on it] |
  3* the {event} [starts soon/is coming up/kicks off shortly/is under way/went badly/is done/has been approved/is on/finished/begins shortly/was a mess] | 2* [there's/we have/we've got] a [big/major/] {event} [coming/on/in town/at the {place}/soon] |
  3* {person} [is on my back/is not happy/has signed off/approved this/is breathing down my neck/called again/escalated this/is watching/wants results/has decided/sent a memo/is chasing me/has been asking] |
  2* [electricity/energy/power] [prices/tariffs/rates] [are up/have soared/went up again/are crazy/keep rising] | [the/our] [bill/invoice/budget/opex] [came in high/is blown/was a shock/is tight/got slashed] |
  2* we [got/had/have received/logged] [a complaint/complaints/an escalation/several tickets/a bad review/a warning/an angry email/a penalty notice] [from {person}/from {crowd}/again/] | a [customer/subscriber/client/user] [called/complained/wrote in/rang/opened a ticket] [again/about it/] |
  we [promised/signed up to/committed to/are behind on/missed/are being judged on] [our green targets/net zero/the sla/the kpis/the carbon pledge/better service] | [traffic/demand/load] is [light/heavy/low/picking up/up {percent}/down {percent}/growing/way up] |
  we're [on backup power/running on batteries/on the generator/short of budget/losing customers/under pressure/being audited/expecting a crowd/in a heatwave/over budget/behind the competition] |
  the [firmware/software/antenna/router/core/backhaul/fibre/battery/billing system/firewall] [upgrade/swap/work/change/repair] is [done/finished/complete/behind us] | things [are getting busy/have calmed down/look rough/are heating up/aren't great] |
  it's [a big day/going to be busy/a quiet one/freezing out/been a rough shift/that time again/getting embarrassing/costing us a fortune] | i [just got off a call/checked the dashboard/looked at the graphs/ran a drive test/spoke to {name}/read the report/am heading out] |
  [streams keep buffering/calls are breaking up/pages take ages/the picture keeps freezing/the dashboard is red/alarms keep firing/the phones are ringing off the hook/the grid is strained/a competitor is beating us] |
  [about/over/] [200/5000/40/12] {crowd} [are expected/have complained/are affected/are on site] | go green | keep the lights on | money is tight | every little helps | the planet will thank us | we can do better
reason: >-
  3* [to/in order to/so we can/so as to] [save money/cut costs/meet our targets/keep {crowd} happy/hit the sla/please {person}/stay compliant/go green/avoid penalties/lower our carbon footprint/cope with the {event}/stop the complaints/stay competitive/protect the batteries/win the tender] |
  3* [ahead of/because of/due to/in view of/given/following/owing to/in light of/after/in preparation for/on account of/as part of] [the/our] [{event}/{event}/complaints/rising tariffs/budget cuts/green initiative/board's review/new contract/savings drive/esg programme/escalation/price hike] |
  [as/per what/like] {person} [asked/requested/instructed/wants/agreed/suggested] | [per/as per/according to/on the orders of/at the request of/on behalf of] {person} | for [sustainability/cost/compliance/commercial/environmental/obvious] reasons |
  so [that/] [{crowd} stop complaining/the {machines} keep running/we pass the {event}/{person} calms down] | for the sake of [the planet/the budget/our customers]
complaint: >-
  3* {cell} is [congested/struggling/overloaded/rammed/in trouble/having a bad day/hammered/swamped/maxed out/underperforming/going to be packed/acting up] |
  3* {slice} [users/customers/players/people/] are [complaining/unhappy/suffering/rage-quitting/furious/moaning/struggling/up in arms] | [complaints/tickets/alarms/trouble/problems] [on/from/in/about] [{cell}/{slice}] |
  the {slice} slice is [struggling/suffering/in trouble/missing its sla/hurting] | the {event} [starts soon/is on] and {cell} will be [rammed/packed/busy] | {cell} [congested/degraded/alarm]
# A remark on a metric that is not asked for.
aside: >-
  3* {other_said} is {fine} | 2* [i/we] don't [mind/care about] [a bit more/some extra/the/] {other_said} | {other_said} [doesn't matter/is secondary/is not a concern/can wait/is not the issue] |
  [never mind/forget/forget about] {other_said} | [a customer/{person}] [called/asked/mentioned something] about {other_said} [earlier/last week/] | [good job/well done/thanks for the work] on {other_said}
aside_after: >-
  2* even if {other_said} [suffers/takes a hit/gets worse] | [regardless of/never mind/whatever happens to/no matter the] {other_said} | {other_said} [doesn't matter/is secondary/can suffer/is {fine}] |
  [even/] at the [expense/cost] of {other_said} | i don't care about {other_said}
other_said.also_throughput: "{throughput}"
other_said.also_delay: "{delay}"
other_said.also_loss: "{loss}"
other_said.also_power: "{power}"
other_said.also_efficiency: "{efficiency}"
