# A typo is corrected only into one of these. They are so common in requests that a slip is likelier
# than another word which happens to be close.
common: >-
  throughput thruput tput goodput bandwidth capacity speed speeds bitrate downlink download delay
  latency packet packets loss drop drops dropped dropping power energy electricity consumption usage
  efficiency efficient joule joules reliability savings increase increasing increased decrease
  decreasing decreased reduce reducing reduced reduction raise raising boost lower lowering higher
  improve improving improvement maximise maximize minimise minimize optimise optimize enhance cut
  save halve double triple down less more fewer better worse hurt hurting affect affecting impact
  impacting degrade degrading sacrificing compromising touch touching keep keeping maintain
  maintaining preserve stay stays remain unchanged same constant under below above over exceed least
  most than maximum minimum limit never without while except excluding between from until during
  overnight night midnight evening morning percent half third quarter fifth twenty thirty fifteen
  milliseconds microseconds seconds megabits kilowatts watts mbps gbps kbps slice slices cell cells
  macro urllc embb mmtc video gaming voice network traffic overall total average current currently
  please thanks possible should must need want make sure ensure bring target would could guarantee
  what which show much many high rate the and but for with users customers performance about around
  give slash shave trim business hours millisecond watt twice tenth tonight afternoon untouched alone
  leave achieve exceeding exceeds percentage gigabits kilowatt

# Words that lie one slip from a common one, and are never corrected.
distinct: >-
  abort abound aground ant arise bat batter beast bellow betting bitter boast boot boots boring bot
  bridge brink butter cat cello chat cold consultant cot couch cover crop currency customs cute date
  dawn dealt decay deceased decreed deduce don drip dripping drips droop drown endure erase excerpt
  fir firth form fort frog fur gambling gating ground hale hall halt heart horse hunt hut
  increasingly induce insure knight lease leased leash lesson lest limb lime limp logs loner loser
  lover male mare mast mere mice might mike mist moat mole mooring morse moth mourning mouth mush
  nerd oven performed picket pocket poker powder praise race rage raid rare rat reaction rinse sage
  sale sam sane seeds shame shoe shoes shoulder shout slave slide snow sore sped spice stab star
  steed store stray tan thin thirst thirsty thread torch tough utc valve vice volts vote voted wave
  whale wheat white width witch wore world wound
