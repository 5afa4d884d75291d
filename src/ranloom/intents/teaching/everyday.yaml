# More choices for the rules of requests.yaml and styles.yaml: what else people say around a request,
# and requests in whole everyday sentences.

before: 22* {everyday}[./,/, so/;/ -/!/. so/. therefore/:] | 2* {hello} {everyday}. | 2* {everyday}. {everyday}.
after: 12* [./,/;/ -] {everyday} | 3* [because/since/as] {everyday} | 6* [./,] {closing}
everyday: >-
  the energy crisis isn't going anywhere | our biggest enterprise customer is threatening to leave | i just got off the phone with {person} | we had a long chat with {person} about this | this has been dragging on for weeks |
  it's that time of year again | i don't have time to explain | we can't go on like this | nobody here is happy with the situation | i know you have a lot on your plate | i'm not an engineer | sorry if this is the wrong channel |
  last month's invoice was a shock | the new contract starts next month | we're being audited next week | the {event} is on saturday | the {event} was a disaster last year | we lost two accounts over this | it came up in yesterday's meeting |
  {person} wants an answer by friday | the diesel generator is on its last legs | the substation is constrained | the utility has asked large consumers to help | tariffs go up in january | our carbon report is due | we promised the shareholders |
  the call centre is drowning in complaints | social media is not being kind to us | a competitor just launched a better plan | our nps took a dive | churn is creeping up | the firmware upgrade went fine | the new radios are in |
  the backhaul was fixed this week | we've ruled out the core | the vendor says it's on our side | drive tests came back mixed | the dashboard has been red all week | i've been staring at graphs all day | i've attached the figures |
  this is a follow-up to my last ticket | the change board has approved it | legal has signed off | it's in the contract | the licence obliges us to | the penalty clause kicks in otherwise | we're paying through the nose |
  the budget has been cut again | we're over budget as it is | every watt counts | every millisecond matters to them | time is money | we need a quick win | let's not overthink this | here's the thing | here's what i need | this one is simple |
  i'll keep it short | long day here | hope the weekend was good | hope all is well | thanks for sorting out the last one | the last change worked a treat | that didn't help much | we tried this by hand and got nowhere |
  the {machines} lose control otherwise | the {machines} are very sensitive | the surgeons rely on it | the production line stops when it slips | the traders are screaming | the students are back | the tourists have arrived | the town is growing fast |
  half the city is working from home | the school holidays have started | it's going to be a scorcher | there's a storm on the way | the grid operator issued a warning | we're running on batteries | solar output is poor | fuel is expensive out here |
  a big client is visiting | the minister is coming | the press will be there | the ceo is giving a demo | the ceo noticed | my boss is on my case | my job depends on it | i'm covering for {name} | {name} is on leave | {name} asked me to pass this on |
  the night crew left a note | planning has done the sums | finance ran the numbers | the consultants recommended it | the pilot went well | we're ready for the next step | this is only a first step | we can revisit later | we'll review it next month |
  i know it's a big ask | it may be a stretch | it shouldn't be hard | i realise it's short notice | i wouldn't ask if it weren't important | this is not a drill | this is getting silly | enough is enough | we can't afford another incident |
  we can't afford to lose them | they won't renew otherwise | they pay a premium for it | they were promised better | people expect more these days | users don't care about excuses | subscribers are voting with their feet | reviews are getting worse |
  a customer wrote a very long letter | three people rang this morning | support has a queue of tickets | the helpdesk escalated it | it has gone up to the director | the regulator is sniffing around | we were fined last quarter |
  our green targets are slipping | we signed the climate pledge | the board wants to look green | sustainability is high on the agenda | opex is under the microscope | margins are thin | headcount is frozen | there's no money for new hardware |
  the site is mostly idle | most of the kit sits doing nothing | there's plenty of room to spare | the network is barely used | things are quiet for once | we have some slack | the busy season is over | the rollout is finished | the freeze has been lifted |
  after careful consideration we have decided | management has made up its mind | the decision has been taken | the vote was unanimous | we went back and forth on this | i've thought about it | the data speaks for itself | the trend is not our friend |
  the report landed on my desk | i read the post-mortem | the root cause is still unknown | the alarm cleared by itself | the fault has been repaired | the crew has left the site | the antenna work is complete | the licence was renewed |
  my name is {name} and i run operations | i am new in this company | my english is not so good | i am writing from the regional office | we are a small operator | we run a private network for a {place} | we look after the {place} |
  calls keep breaking up | the picture keeps freezing | pages take forever | matches are being lost | viewers get the spinning wheel | people are giving up | the app store reviews are brutal | the forum is on fire | it's all over the news |
  the game launches soon | the season finale airs soon | there's a big release coming | a new tenant moves in soon | we're onboarding a large customer | we've just won a tender | sales has oversold again | marketing made some bold claims |
  no need to reply | no approval is needed | there's no deadline as such | it doesn't have to be perfect | i don't mind how you do it | i won't bore you with the details | don't ask me why | you didn't hear it from me | it's not my idea
closing: >-
  no exceptions | no ifs or buts | make sure we comply | make it happen | make it so | please make that a priority | see that it's done | can you manage that? | is that doable? | does that work? | that should do it | that would be a big help |
  that would keep {person} happy | that's the whole request | nothing fancy | nothing else for now | start right away | go ahead | you have my approval | consider it approved | over to you | let me know | tell me when it's done | thanks a million |
  we're counting on you | fingers crossed | i'll check back later | call me if it's a problem | treat this as urgent | it's non-negotiable | that's a hard requirement | that's the target | and keep it there | and hold it there | please and thank you
grievance: >-
  2* [{person}/a big customer/our main client/{crowd}] [is threatening to leave/has escalated/is making a fuss/wrote to us/is up in arms/keeps calling] [over/about/because of] {m} | [top priority/the focus/the theme/our problem/the big issue/the sore point] [this week/now/today/] is {m} |
  {m} [exceeds/misses/is off/is outside/is nowhere near/is not meeting/breached] [its/the/our] [target/sla/budget/threshold] | {m} is [costing us a fortune/killing {slice}/giving us grief/a constant headache/what everyone complains about/not what it used to be/not where we want it] |
  [not happy/unhappy/not impressed/disappointed/fed up] with [this/these/the/our] {noun} | we [can't afford/can't live with/can't go on with/have had enough of/got fined for] [this/this much/such/the current] {noun} | {m} has [crept/drifted/slid/gone] {wrongway} [since the last release/over time/again/]
goal_by: >-
  3* [{person}/management/the committee/the board] [has opted for/has settled on/has signed off on/is calling for/has set a target of/voted for/expects to see] a {by} {bare} {gain} | 2* [the/our] [target/goal/aim/ask/number] is a {by} {bare} {gain} |
  2* {good} [how much/the amount of/the level of] {noun} [we have/the network has/{crowd} get/we see/] by {by} | 2* we [should/ought to/must] be able to do {by} better on {noun} | 2* [could/can/might] {m} be {gained} by {by} [or so/] ? |
  2* {gaining} {m} by {by} [is the priority/is the goal/is what we're after/would be ideal/is your task/comes first] | {good} it by {by}, [the/] {noun} [i mean/that is] | 2* {grievance}[./,] [find/give me/get me/i need/let's say/try/aim for] {by} |
  2* a [modest/small/solid/quick/further/] {by} {gain} [in/of] {m} [would keep {person} happy/would go a long way/would be a good start/would do nicely/is all we need/would make my day] | {better} {noun}[,/.] [please/][./,] [around/about/say/] {by} [{better}/] |
  2* {want} [that/] {m} [is/be/goes/gets/becomes] {better} [in/by/of/with] {by} | [make/let/have] {m} {betters} by {by} | 2* [apply/start/run/do] {noun} optimisation[./,/;] target {sign}{by} | {want} to see {m} {betters} by {by} | {m} {must} [come in/end up/land] {by} {better} [than today/than last month/than it is now/]
goal_to: >-
  3* [the/our] [sla/contract/licence/spec/regulator/customer] [says/obliges us to provide/requires us to keep/now demands/insists on/sets] {bare} {within} {to} | 2* [the/our/] [new/] {limit} {noun} is [now/] {to}[./,] [make sure we comply/enforce it/stick to it/please apply it] |
  2* [the/our] [target/goal/limit/requirement] for {whom} is {to_unit} [{orbetter}/] | 2* {good} {m}[,/;/.] it's at {value} and [should be/needs to be/we want] {to} | 2* {good} {m}, [ideally/preferably/say/at least to/somewhere/to something] [{within}/] {to} |
  [bring/keep/get] {m} in line with [our/the] {to} [budget/target/limit/sla] | 2* [one goal only/just one thing/simple ask/single requirement/my only request]: {bare} {within} {to} | [can we/could we/let's] not go {past} {to_unit} | [any chance of/how about] [squeezing/getting/bringing] {m} {way} to {to} |
  {want} [that/] {m} [is/be/stays/remains] {within} {to} | [it's/it is] [imperative/essential/crucial] that {whom} never [sees/gets/has] {noun} {past} {to} | {whom} [deserve/deserves/need/needs] better: {within} {to_unit} | [hold the line/keep a lid on it/draw the line] at {to} [for/of/on] {bare}
goal_to.delay: "2* {dont} [let/make/have] {whom} wait [more/longer] than {to} | the {machines} [lose control/time out/stall/fail] [above/beyond/past] {value}, so {keep} {m} {within} {to}"
goal_to.power: >-
  2* the [generator/diesel generator/feed/solar array/supply/ups/substation] can only [supply/give/deliver/handle/provide] {to}[,/./;] [so/] [cap the draw there/cap power at that/stay under it/keep within that/don't go over] | {cell} is drawing too much[./,] [bring/get/keep] it {within} {to}
goal_to.loss: "2* [the sla/the contract/{person}] says {delivered} of packets [must be delivered/have to arrive/must get through] | [see to it that/make sure] no more than «TO 0»1 packet in 10000«» is lost"
goal_by.power: >-
  2* [we/the network/the site] [burn/burns/use/uses/waste/wastes] too much {noun}[./,] [cut/trim/lower] [it/that] by {by} | {lower} how much {noun} [the network/the ran/{cell}/we] [uses/use/draws/burns] by {by} | [power/energy] saving mode[,/:] {by} off |
  [the utility/the grid operator/the city/{person}] [asks/has asked/wants/is telling] [us/all large consumers/operators] to [shed/save/cut] {by} of [their/our/] {noun} | [run/manage/get by/operate] on {by} less {noun}
keeping.throughput: "{join_keep} {dont} slow [anyone/users/things/{crowd}] down | {join_keep} nobody [should/must] [get/see/notice] slower [speeds/downloads]"
keeping: >-
  2* {join_keep} {crowd} [shouldn't/must not/mustn't] [see/get/notice] any {worse} {noun} | {join_keep} {kept} [stays/remains/is to stay] where it is | [,/] [w/with] [the/] same {bare} | {join_keep} [trade nothing away/give nothing up/concede nothing] on {kept}
unclear: 5* {doubtful}
doubtful: >-
  3* [it's/it is/it would be] [too risky/too early/unwise/dangerous/a bad idea/a mistake/not safe/not possible] to {good} {m} [by {share}/] | 3* [someone/{name}/{person}] [suggested/proposed/mentioned/floated] {gaining} {m} [by {share}/] but [i'm not convinced/i disagree/we said no/i'm not sure/let's not] |
  2* {good} {m} by {percent}, or was it {percent} | 2* we [managed/failed/tried/used] to {good} {m} by {percent} [last quarter/last year/before/once] | 2* [we need to talk/let's talk/i'm thinking/a word/a note] about {m} | 2* {goal}[,/] but only [in/near/at/for] the [{place}/countryside/{machines}] |
  [announce/celebrate/document/present/review/discuss/evaluate] [a/the] {percent} {noun} {gain} | [i want it/make it/we need it] [cheaper and faster/bigger and better/quick and cheap] | {everyday}[./,] [do something/help/fix it/sort it out/any ideas]
spare_first: >-
  4* {spared} [feeds/serves/covers] the {place}[,/ so/, so] [leave it be/leave it alone/skip it/don't touch it/it's exempt][./;] [everywhere else,/elsewhere/on the rest/for the others,/otherwise/] |
  2* {spared} is [fine/ok/special/sensitive/being worked on][,/ so/;] [leave it/leave it out/skip it/hands off][./;] [everywhere else/on the others/] | 2* [all cells/every cell/everything/all sites] [except/bar/but/other than] {spared}[:/,/]
sparing: "3* [./;] {spared} [has/is hosting/covers/is next to] [a/the] [{event}/{place}][,/ so/, so] [skip that one/skip it/leave it/not that one/leave that one alone]"
goal_by.efficiency: "3* make [our/the/each unit of] [energy/electricity/power] [go/stretch] {by} further"
goal_by: >-
  2* [what/action]: {good} {noun}[./;] [how much/amount]: {by} | [metric/kpi]: {noun}[./;] [direction/way]: {way}[./;] [amount/by]: {by} | 2* {grievance}[./,/;] [claw back/win back/recover/get back] {by} |
  2* {want} {m} to be {share_now} | [i hereby authorise/i approve/go ahead with] a {gain} in {m} of up to {by} | [you did well on/good job on/we fixed] {other_said}[./,] now [do the same for/for/it's time for/on to] {noun}: {way} {by}
goal_free: "[anything/whatever] you can do to {good} {m} [would be appreciated/would help/is welcome] | [for the record/to be clear/frankly], {want} {better} {noun} and [i/we] don't care about {other_said}"
goal_to: >-
  2* [the/our] [contract/sla/spec/deal] [with {person}/] says {to}, so {m} [must not be any {worse}/must stay {within} that/has to meet that] | 2* {want} a {limit} of {to} on {m} |
  2* [the/our] [contract/tariff/supplier/regulator] [penalises/fines us for/punishes/forbids] [anything/{noun}] {past} {to_unit}[,/./;] [so/] [stay/keep/please stay] {within} [it/that]
level.down: "«TO 0»[a third/a quarter/60%]«»"
musing: >-
  6* [could/can/would/should/might] [we/i] [safely/realistically/really/get away with it and/] {good} {m} [by {share}/][,/] [in your opinion/do you think/in your view/do you reckon/would you say/in theory/hypothetically/or is that too much] ? |
  3* [could/would] we get away with {gaining} {m} [by {share}/] ? | 2* [talk to me about/i'd be interested in/i'm interested in/not sure about, can you check/remind me of/any news on] {m} | [not sure/i wonder/no idea] if {m} is {within} {value}[, can you check/, could you look/]
reported: >-
  3* [my predecessor/the old team/the previous vendor/{name}/a consultant] [wanted/once asked for/used to insist on/had/dreamt of] [{bare} {within} {value}/{percent} {better} {noun}] | 3* {m} [hit/reached/touched/peaked at/sank to] {value} [this morning/last night/yesterday/earlier/at noon]
lookalike: >-
  4* [my/{owner}'s/our] [{application}/phone/laptop/tv/connection] [keeps buffering/is slow/lags/keeps dropping][,/./;] [give it/get it/it needs/i want] {better} {noun} | 3* [{name}/{owner}] [in accounts/in sales/upstairs/at reception/] [needs/deserves/should get] {better} {noun} |
  3* [order/buy/install/fit/calibrate/replace/read] [a/the] [power/energy/electricity/latency/throughput] [meter/monitor/probe/tester/cable/supply/licence] [for each site/for {cell}/] | 2* [ask/tell/email/remind] {person} [why {m} is {dire}/to {good} {m}/about {m}] |
  2* {lower} the [queue/wait/delay/backlog/waiting time] [at/in] the [help desk/canteen/call centre/shop/warehouse/car park] [by {share}/] | 2* [turn/switch] {cell} [off and on again/off/on/back on] | 2* [send/get] [someone/somebody/a crew] to [look at/check/visit] {cell}
chat: >-
  3* [you've been/you are/you're/that was] [a great help/the best/so helpful/brilliant/no help at all/amazing/a lifesaver] | 2* [sorry, wrong window/oops, wrong chat/ignore me/my cat walked on the keyboard/just testing/is this thing on] |
  3* [what time/when] does the [pharmacy/shop/canteen/match/train/bank/film] [open/close/start/leave] | 2* [tell me something/say something/teach me something] [interesting/funny/new/nice] | what should i [have for dinner/wear/watch/buy/name my dog/do this weekend]
# Words that may stand almost anywhere, and change nothing.
stray: >-
  honestly | frankly | basically | actually | really | somehow | please | kindly | just | again | now | uh | um | like | obviously | ideally | simply | certainly | mercifully | bravely | cheerfully | dutifully | quietly | boldly |
  blooming | flipping | wretched | blessed | jolly | mate | folks | y'know | btw | lol | hmm | naturally | decidedly | promptly | sensibly | finally | surely | definitely
