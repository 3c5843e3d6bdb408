# The default rules for English. docs/rules.md explains the language.
#
# A cut that breaks the grammar or changes the meaning is forbidden. A rule that only guesses how
# much a cut hurts says `search: narrow`, and so gives way to the harm model where that applies.
version: 2
extends: none
retired: [absolute-clause, antecedent, bare-noun, bare-verb, bound, close-pair, close-phrase,
  count-since, defining-verb, described-name, first-clause, first-time, fragment, known-fact,
  lead-in, lost-speaker, manner, name-part, named-speaker, negated-date, noun-between, partner,
  predicate-adjective, predicate-noun, prison-term, question-focus, reported-plan,
  restrictive-clause, stub, that, unmarked-phrase]

# A file that extends this one adds words to a list by giving a list of the same name.
lists:
  negation: [not, "n't", nt, never, no, none, nobody, nothing, nowhere, neither, nor, without, non,
    hardly, barely, scarcely, rarely, seldom, few, little]
  hedge-adverbs: [allegedly, reportedly, supposedly, apparently, purportedly, ostensibly, seemingly,
    presumably, possibly, probably, perhaps, maybe, likely, potentially, arguably, conceivably,
    theoretically, hypothetically, hopefully, almost, nearly, virtually, practically, partly,
    partially, mostly, largely, mainly, roughly, approximately, falsely, wrongly, wrongfully,
    mistakenly, incorrectly, erroneously, accidentally, inadvertently, unintentionally, unknowingly,
    unwittingly, knowingly, unsuccessfully, jokingly, sarcastically, formerly, previously, once,
    initially, originally, temporarily, briefly, provisionally, tentatively, conditionally,
    sometimes, occasionally, usually, typically, normally, generally, often, illegally, unlawfully,
    improperly, unfairly, poorly, badly, insufficiently, reputedly, effectively, unofficially,
    otherwise, evidently, half, relatively, openly, sexually, prematurely, indirectly, nominally]
  limiting-adverbs: [only, solely, exclusively, merely, enough, less, least, longer, anymore, yet,
    ever, twice, daily, weekly, monthly, hourly, annually, ago, else, alone, apiece, each]
  changing-modifiers: [former, ex, future, potential, possible, probable, likely, prospective,
    alleged, suspected, accused, supposed, purported, presumed, reported, rumoured, rumored,
    apparent, fake, false, bogus, phony, phoney, counterfeit, forged, mock, sham, pseudo, imitation,
    artificial, synthetic, virtual, simulated, fictional, fictitious, imaginary, toy, replica,
    dummy, attempted, failed, aborted, abortive, botched, foiled, proposed, planned, expected,
    projected, estimated, predicted, intended, threatened, pending, draft, acting, interim, deputy,
    vice, assistant, associate, shadow, honorary, retired, incoming, ousted, deposed, aspiring,
    unconfirmed, unproven, unverified, unfounded, baseless, partial, near, suspended, conditional,
    provisional, hypothetical, wrong, illegal, unauthorised, unauthorized, stolen, onetime,
    erstwhile, then, previous, perceived, claimed, wrongful, hoax, spoof, maximum, minimum, average,
    median, involuntary, negative, zero, insufficient, poor, bad, inadequate, excessive, adverse,
    opposite, unsuccessful, unlikely, open, putative,
    "non-*", "ex-*", "anti-*", "pseudo-*", "quasi-*"]
  selecting-adjectives: [last, next, same, other, own, such, many, much, several, more, most, less,
    least, fewer, enough, certain, half, past, latter, left, right, following, coming, consecutive,
    straight]
  ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, last, only,
    sole, "*0th", "*1st", "*2nd", "*3rd", "*4th", "*5th", "*6th", "*7th", "*8th", "*9th", "*1th",
    "*2th", "*3th"]
  bounds: [about, around, over, under, nearly, almost, least, most, up, more, less, fewer, some,
    roughly, additional, extra, further, square, cubic, metric, nautical]
  units: [percent, million, billion, trillion, dollars, euros, pounds, cents, km, miles, metres,
    meters, feet, kg, mg, ml, tonnes, tons, litres, liters, degrees, points]
  conditions: [if, unless, until, till, provided, providing, assuming, whether, lest, once,
    whenever, wherever, pending, barring, supposing]
  exceptions: [except, excluding, excepting, barring, bar, save, without, until, till, pending,
    than, instead, apart, aside, per]
  # These stay or go whole.
  set-phrases: [nothing but, anything but, everything but, all but, chief executive, chief minister,
    chief justice, chief constable, attorney general, secretary general, director general,
    inspector general, solicitor general, thanks to, due to, prior to, out of, good news, bad news,
    great news, good deal, bad deal, great deal, what about, how about, of course not, up here,
    up there, down here, down there, very much]
  days: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, today, yesterday, tomorrow,
    tonight]
  months: [january, february, march, april, may, june, july, august, september, october, november,
    december, jan., feb., aug., sept., sep., oct., nov., dec.]
  periods: [second, minute, hour, day, week, weekend, fortnight, month, quarter, year, decade,
    century, morning, afternoon, evening, night, noon, midnight, spring, summer, autumn, fall,
    winter, season, time, a.m., p.m., am, pm]
  institutions: [bank, university, department, ministry, house, board, court, church, office,
    bureau, institute, college, museum, council, republic, kingdom, states, isle, gulf, sea, bay,
    hall, chamber, secretary, duke, duchess, prince, princess, league, school, academy, society,
    centre, center, centers, district, federation, association, union, game, lord, statue, tower,
    cape]
  news-desks: [london, paris, berlin, moscow, beijing, tokyo, seoul, washington, york, delhi,
    mumbai, kolkata, chennai, bangalore, hyderabad, islamabad, karachi, kabul,
    dhaka, colombo, kathmandu, dubai, cairo, beirut, baghdad, tehran, jerusalem, istanbul,
    riyadh, nairobi, lagos, johannesburg, sydney, melbourne, singapore, jakarta,
    manila, bangkok, lumpur, kong, brussels, geneva, rome, madrid, vienna, ottawa, toronto, chicago,
    angeles]

  # Verbs of saying that vouch for what is said. "Claim", "allege", "deny" and "fear" do not.
  reporting-verbs: [say, tell, announce, report, confirm, reveal, state, add, note, show, find,
    disclose, explain, inform, learn, conclude, stress, declare, admit, acknowledge, discover,
    determine, indicate, confess, observe, prove, demonstrate, establish, rule, mention, share,
    affirm, verify, hold, write, recall, remark, point, realise, realize, emphasise, emphasize,
    concede, emerge, reiterate]
  # "Said that it left" may become "said it left".
  bridge-words: [say, believe, think, feel, know, hope, fear, claim, admit, announce, confirm,
    insist, warn, suggest, hint, reveal, deny, argue, declare, show, suspect, confident, sure]
  claiming-verbs: [allege, claim, fear, believe, think, suspect, argue, insist, suggest, hope, warn,
    predict, speculate, contend, maintain, assert, joke, forecast, estimate, reckon, worry, charge]
  doubtful-speakers: [rumour, rumor, post, tweet, critic, opponent, hoax, myth, legend, gossip,
    tabloid, propaganda, conspiracy, theorist, sceptic, skeptic, some, many, others, lawsuit, suit,
    complaint, indictment, accuser, plaintiff, prosecutor, prosecution, liar, scammer, fraudster,
    ad, advert, fake, false, viral, unconfirmed, unverified, discredited]
  # What is banned or avoided is, like what is negated, a wider claim with fewer words.
  excluding-verbs: [avoid, ban, prohibit, forbid, outlaw, bar, exclude, lack, oppose, refuse,
    abolish]
  # Speakers that a later "it" cannot mean: people, and documents about something else.
  never-it: [minister, president, man, woman, spokesman, spokeswoman, spokesperson, chairman,
    chairwoman, chair, chief, leader, secretary, governor, mayor, senator, coach, manager, director,
    star, actor, actress, singer, boss, captain, player, striker, judge, official, officer,
    executive, doctor, teacher, lawyer, owner, driver, witness, analyst, expert, scientist,
    engineer, mother, father, wife, husband, report, study, statement, survey, source, research,
    poll, test]
  # Names that end in these are singular: "Acme Airlines has".
  company-plurals: [airlines, airways, motors, systems, industries, holdings, technologies, foods,
    communications, pharmaceuticals, resources, networks, solutions, services, partners, brands,
    lines, labs, laboratories, studios, enterprises, electronics, stores, games, states, nations]
  # The "it" before these need not stand for anything.
  dummy-predicates: [seem, appear, happen, rain, snow, take, look, turn, matter, remain, become,
    make, cost, feel, sound, mean, depend, help, come, get, hurt, follow, go, work, occur]

  quantity-nouns: [one, kind, sort, type, part, lot, number, amount, couple, series, pair, bunch,
    handful, majority, minority, half, third, quarter, percent, "%", dozen, hundred, thousand,
    million, billion, rest, end, middle, top, front, result, lack, loss, absence, risk, threat,
    chance, possibility, suspicion, charge, behalf, favour, favor, honour, honor, case, wake, piece,
    matter, plenty, set, form, variety, range, total, group, source, cause, sense, dose, cup, glass,
    bit, score, fraction, wave, string, list, chief]
  # "In connection with", "by virtue of", "take part in".
  idiom-nouns: [connection, conjunction, excess, virtue, response, addition, relation, regard,
    spite, search, support, charge, exchange, return, line, accordance, contrast, comparison,
    preparation, front, behalf, favour, favor, terms, light, part, fire, advantage, care, tribute,
    rise, way, sight, use]
  # "For example", "in other words", "on the other hand".
  linking-nouns: [example, instance, addition, fact, word, hand, case, way, meantime, end, reason,
    turn, contrast, summary, conclusion, essence, practice, time, mind, regard, respect, this, that]
  # Nouns that say little until something says which.
  light-nouns: [one, those, thing, something, anything, everything, nothing, someone, somebody,
    anyone, anybody, everyone, everybody, way, place, time, day, moment, point, reason, fact, all,
    people, person, case, situation, idea, step, role, position, area, level, side, state, manner,
    basis, effort, attempt, bid, move, sign, chance, view, opinion, member]
  vague-nouns: [service, program, programme, project, plan, scheme, compound, rating, product,
    system, event, issue, deal, charge, centre, center, group, industry, problem, material]
  # Verbs that are whole with neither an object nor a phrase after them.
  self-sufficient-verbs: [die, resign, retire, arrive, win, lose, rise, fall, drop, decline,
    increase, decrease, grow, close, open, reopen, begin, start, end, resume, continue, collapse,
    crash, explode, erupt, escape, flee, survive, recover, improve, surge, soar, jump, climb, slip,
    plunge, tumble, gain, rally, strike, protest, meet, marry, return, quit, apologise, apologize,
    drown, disappear, vanish, fail, stop, happen, occur, perform, speak, play, compete, leave,
    expand, sink, burn, surrender, testify, wait, sleep, laugh, smile, cry, eat, slow, expire, ease]
  self-sufficient-passives: [kill, arrest, injure, wound, hurt, shoot, stab, murder, rob, attack,
    assault, rescue, evacuate, detain, kidnap, release, free, fire, sack, suspend, dismiss,
    cancel, postpone, delay, close, destroy, damage, steal, identify, hospitalize, hospitalise,
    jail, approve, reject, announce, launch, complete, open, publish, recover, seize, elect, honour,
    honor, unveil, report, vandalize, vandalise, sue, defeat, withdraw]
  # Verbs that are never whole alone.
  needy-verbs: [be, depend, rely, consist, belong, refer, amount, result, stem, lead, account, deal,
    cope, comply, focus, concentrate, insist, tend, seem, look, go, come, get, head, live, lie,
    stand, range, last, cost, weigh, base, locate, situate, aim, opt, call, embark, serve,
    act, turn, remain, stay, become, put, set, link, associate, involve, equip, suspect, accuse,
    schedule, slate, expect, compose, comprise, devote, dedicate, regard, consider, know, describe,
    attribute, subject, specialise, specialize, contribute, benefit, succumb, resort, hope, long,
    judge, treat, take, bring, send, make, keep, give, fare, behave]
  needy-adjectives: [able, unable, likely, unlikely, aware, unaware, due, set, keen, close, capable,
    incapable, subject, prone, fond, willing, unwilling, reluctant, eager, similar, equal, bound,
    liable, dependent, reliant, full, worth, responsible, akin, devoid, short, about, sure,
    allergic, eligible, suitable, unsuitable, interested, familiar, compatible, opposed, next,
    prior, ahead, safe, unsafe, dangerous, harmful, valid, legal, illegal, necessary, effective,
    immune, exempt, regardless]

  # Verbs that can do without their object, and nouns that can do without "the".
  object-free-verbs: [win, lose, eat, drink, read, write, sing, play, pay, phone, visit,
    leave, enter, join, start, begin, finish, stop, resume, continue, resign, quit, settle, appeal,
    apply, answer, explain, understand, know, remember, forget, agree, approve, accept, help, watch,
    drive, fly, cook, study, teach, marry, meet, fight, attack, escape, flee, survive, attend,
    check, investigate, follow, sign, vote, donate, contribute, invest, score, testify, protest,
    return, cross, pass, fail, learn, notice, choose, decide, practise, practice, train, work, hunt,
    shoot]
  mass-nouns: [water, money, support, research, work, evidence, information, data, power, energy,
    traffic, damage, demand, growth, construction, production, development, funding, treatment,
    rain, snow, weather, wind, ice, land, food, fuel, oil, gas, staff, police, pressure, trade,
    business, equipment, software, technology, content, access, use, care, help, advice, progress,
    time, space, music, news, media, waste, pollution, inflation, unemployment, violence, pain,
    blood, air, heat, light, noise, training, testing, management, government, parliament,
      attention]
  hollow-nouns: [number, amount, couple, series, pair, group, total, variety, range, set, kind,
    sort, type, form, lot, plenty, bunch, handful, host, team, string, wave, process, piece, bit]
  hollow-verbs: [begin, start, continue, go, come, get, help, proceed, manage, serve, move, work,
    choose, decide, try, happen]

patterns:
  clause: {child: {deprel: [nsubj, csubj, expl]}}
  predicate: [{upos: [VERB, AUX]}, {child: {deprel: cop}}]
  complement: [{child: {deprel: cop}}, {deprel: xcomp}]
  dummy-it: {form: it, deprel: expl}
  takes-object: {child: {deprel: [obj, ccomp, xcomp]}}
  passive:
    - {child: {deprel: ["aux:pass", "nsubj:pass"]}}
    - {xpos: VBN, deprel: [acl, advcl], not: {child: {deprel: aux}}}
  command:
    is: [{xpos: VB}, {form: [set, put, cut, run, read, shut, split, reset]}]
    deprel: [root, conj, parataxis]
    not: [clause, {head: clause}, {child: {deprel: mark}}]
  preventing: {lemma: [prevent, stop, keep, bar, prohibit, discourage, distance]}
  speakerless: {lemma: [say, tell], xpos: [VBD, VBZ], not: [clause, {deprel: conj}]}
  orphaned-verb: {xpos: [VBD, VBZ], deprel: root, not: clause}
  idiom-noun:
    form: $idiom-nouns
    previous: [{upos: ADP}, {lemma: [take, set, pay, give, make, lose]}]
    next: {form: [of, with, to, for, in], upos: [ADP, SCONJ]}
  repeating:
    form: [over, on, after, by]
    previous: {form: [year, month, day, quarter]}
    next: {form: [year, month, day, quarter]}
  name-number:
    shape: number
    previous: {shape: capitalised, upos: [PROPN, ADJ], not: {form: [$days, $months]}}
    not: [{next: [{xpos: HYPH}, {form: $months}, {lemma: $periods}]}, {form: ["19*", "20*"]}]
  name-possessive: {xpos: POS, previous: name, next: {form: [day, eve]}}
  day-number: {shape: number, not: {form: ["19*", "20*"]}}
  set-off: {after: {form: [",", "(", "[", "—", "–", "--", "-", ";", ":"]}}
  loose-conjunction: {deprel: cc, previous: {not: {upos: PUNCT}}, not: {head: {deprel: conj}}}
  loose-marker: {deprel: case, side: right, xpos: IN, next: {upos: [DET, ADJ, NOUN, PROPN]}}
  robbed-name:
    is: name
    deprel: [obl, obj]
    previous:
      - {deprel: case}
      - {xpos: NN, deprel: [obl, nmod], not: [time, {deprel: "nmod:desc"}]}
    not: {child: {deprel: case}}
  than-word: [{form: [other, rather, more, less, fewer]}, {xpos: [JJR, RBR], search: narrow}]
  hyphen: {xpos: HYPH, form: ["-", "–", "‐", "/"]}
  question-word: {xpos: [WDT, WP, "WP$", WRB]}
  name: {upos: PROPN, not: {form: [$days, $months]}}
  indefinite:
    not:
      - name
      - {child: [{form: [the, this, that, these, those], deprel: det}, {deprel: "nmod:poss"}]}
  span-of-time:
    lemma: $periods
    is: [{xpos: NNS}, {child: {form: [a, an, one]}}]
    not: {child: {deprel: case}, not: {previous: {form: $days}}}
  bare-day: {lemma: $periods, previous: {form: the}}
  quantifier:
    - {lemma: $quantity-nouns, search: narrow}
    - {lemma: [$hollow-nouns, one, half, third, quarter, percent, "%", dozen, hundred, thousand,
        million, billion, majority, minority, fraction, lack, absence, risk, threat, chance]}
    - {lemma: $periods, xpos: NNS, not: {child: {deprel: [det, nummod, amod]}}}
    - {upos: [DET, PRON]}
    - {upos: NUM, not: time}
    - {xpos: [JJR, JJS]}
    - {form: [many, much, few, several]}
  amount: [{upos: [NUM, SYM]}, {child: {deprel: nummod}}]
  time:
    - {form: [$days, $months]}
    - {lemma: $periods}
    - {upos: NUM, is: [{form: ["19*", "20*"]}, {child: {form: $months}}]}
  # A point in time, which can go where a deadline or a duration cannot.
  date:
    is: time
    not: {child: [{deprel: nummod, not: {head: {form: [$months, a.m., p.m., am, pm]}}},
      {form: [for, by, until, before, within, since, to, of], deprel: case}]}
  # What comes first after a verb, its particle and its adverbs.
  next-to-verb:
    deprel: [obl, advcl, advmod]
    side: right
    after: [{upos: [VERB, AUX]}, {deprel: ["compound:prt", advmod], side: right}, date]
    not: [{is: date, sibling: {deprel: [obl, advcl], side: right, not: date}}, {form: $days}]

  negator:
    form: $negation
    not: [{form: [few, little], sibling: {deprel: det}}, {next: {upos: NUM}}]
  negated:
    child:
      - {is: negator, deprel: advmod, not: {next: {form: [only, just]}}}
      - {deprel: [nsubj, obj], is: [negator, {child: {is: negator, deprel: [det, amod, cc]}}]}
  restrictive:
    deprel: [amod, compound, nmod, acl, advmod, obl, advcl]
    not:
      - {is: set-off, side: right}
      - {deprel: [obl, advcl, advmod], side: left, head: predicate}
      - date
      - deprel: [obl, nmod, advcl, acl]
        child: {form: [after, despite, following, amid, according]}
      - {deprel: advcl, child: {form: [as, although, though, because, so]}}
      - {deprel: advmod, form: [also, still, now, just, really, even, already, then, however, here]}
  conditional:
    deprel: [advcl, obl]
    child: {deprel: [mark, case, advmod], form: $conditions, side: left}
  # "Especially if" sets no condition, and nor does "until" in a story.
  idle-condition:
    search: wide
    is:
      - {child: {form: [especially, particularly, even, as]}, not: {child: {form: long}}}
      - {lemma: [want, like, wish, will, anything], not: takes-object}
      - {child: {form: [until, till, once]}, head: {xpos: VBD, not: negated}}
  ruling: [command, {child: {xpos: MD}}]
  states-ban:
    - all: [negated, {not: {child: {deprel: nsubj, form: [i, we]}}}]
      is:
        - {child: {form: [must, shall, should], xpos: MD}}
        - {form: [allowed, permitted], child: {form: [is, are, "'s", "'re", be]}}
        - {xpos: VB, child: {form: [do, never]}, not: [clause, {head: clause}, {child: {xpos: TO}}]}
    - {form: [prohibited, forbidden], child: {form: [is, are]}}
  # In the present tense, an opening "when" means "whenever".
  general-when:
    deprel: advcl
    side: left
    xpos: [VBZ, VBP]
    child: {form: when}
    head: [{xpos: [VBZ, VBP]}, {child: {deprel: [cop, "aux:pass"], xpos: [VBZ, VBP]}}]
  ranked:
    is: [complement, {deprel: appos}]
    child: {deprel: amod, is: [{xpos: JJS}, {form: $ordinals}, {child: {xpos: RBS}}]}
  generic:
    - xpos: [NN, NNS]
      not:
        child:
          - {deprel: [nummod, "nmod:poss", appos]}
          - {form: [the, this, that, these, those, a, an]}
    - {form: [those, anyone, anybody, everyone, everybody, anything, everything, all, nobody]}
    - {xpos: NN, child: {form: [a, an]}, sibling: {form: [must, should, shall, can], xpos: MD}}
  general-statement:
    - {xpos: [VBP, VBZ], not: {lemma: $reporting-verbs}}
    - {child: [{xpos: MD}, {deprel: [cop, "aux:pass"], xpos: [VBP, VBZ]}]}
    - negated
  generic-subject:
    deprel: nsubj
    is: generic
    head: general-statement
    not: {sibling: {deprel: expl}}

  doubtful:
    - {lemma: $doubtful-speakers, not: name}
    - {child: {lemma: $doubtful-speakers, not: name}}
  # What prosecutors say is an accusation, unless it is what a court has done.
  court-reporter:
    lemma: prosecutor
    sibling: {deprel: ccomp, lemma: [sentence, indict, convict, plead], not: {child: {xpos: MD}}}
  personal-pronoun:
    upos: PRON
    form: [i, me, my, mine, myself, we, us, our, ours, ourselves, you, your, yours]
  third-person: {upos: PRON, form: [he, him, his, she, her, hers, it, its, they, them, their]}
  leans-on-pronoun: {child: {deprel: nsubj, is: [third-person, {child: third-person}]}}
  plain-saying:
    lemma: $reporting-verbs
    xpos: [VBD, VBZ, VBP, VBN, VBG]
    not:
      - negated
      - child:
          - {xpos: MD}
          - {form: ["?", $hedge-adverbs], deprel: [punct, advmod]}
          - conditional
          - {deprel: aux, lemma: do}
          - {deprel: nsubj, is: [doubtful, personal-pronoun], not: court-reporter}
          - {deprel: conj, child: {form: but}}
      - {lemma: [say, tell, report], is: passive}
  plain-report:
    is: plain-saying
    all:
      - - {deprel: root}
        - {deprel: ccomp, head: {deprel: root, is: plain-saying}}
        - deprel: conj
          head: {deprel: root, xpos: [VBD, VBN], not: [negated, {child: [{xpos: MD}, doubtful]}]}
        - lemma: [find, show, reveal, confirm, discover]
          is: [{deprel: advcl, is: clause}, {deprel: acl, head: {child: {form: the}}}]
          not: [unasserted, {ancestor: unasserted}]
  unasserted:
    - negated
    - conditional
    - {lemma: [$claiming-verbs, deny, doubt, dismiss, reject, dispute, question, refute]}
    - {lemma: [wait, await, expect, want, seek, need, lack, look, demand, fake, forge, invent]}
    - {child: [{xpos: [MD, TO]}, doubtful, {form: ["?", $hedge-adverbs]}]}
  reported-clause:
    deprel: [ccomp, csubj]
    head: plain-report
    is: clause
    quoted: false
    not:
      - {child: [{form: [whether, if], deprel: mark}, question-word]}
      - {child: {deprel: [nsubj, obj, obl, advmod], child: question-word}}
      - {child: [{form: [should, must, ought], deprel: aux}, {deprel: nsubj, quoted: true}]}
      - {descendant: {is: personal-pronoun, not: {form: [you, your]}}}
      - {descendant: personal-pronoun, side: left}
      - {xpos: [VB, VBG], not: {child: {deprel: [aux, cop]}}}
      - {lemma: [need, deserve], not: leans-on-pronoun}
  lone-speaker:
    deprel: nsubj
    upos: [NOUN, PROPN]
    head: {deprel: root}
    not:
      - {child: {deprel: ["nmod:poss", conj], not: {child: {form: "&"}}}}
      - {child: {deprel: [nmod, acl], not: [set-off, {head: name}]}}
      - {sibling: {deprel: [obj, iobj]}}
      - {sibling: {deprel: [obl, advcl], side: left, not: [date, occasion]}}
      - {sibling: {deprel: obl, child: {form: [of, about, to]}}}
  occasion:
    lemma: [interview, statement, release, note, filing, message, speech, conference, briefing]
    not: {descendant: {form: [about, on, regarding]}}
  organisation:
    is: [{xpos: NNPS}, {child: {form: the}}]
    not: [{child: {deprel: [flat, "nmod:desc"]}}, {lemma: $never-it}, {form: [king, queen, pope]}]
  own-subject: {deprel: nsubj, previous: [{form: that}, {deprel: root}, time]}
  agentive-clause:
    is: reported-clause
    upos: VERB
    side: right
    not:
      - {child: {deprel: [expl, csubj]}}
      - lemma: $dummy-predicates
        child: {form: it, deprel: nsubj}
        not: {form: [working, looking], next: {form: [on, with, into, for, at]}}
      - passive
  optional-that:
    form: that
    head: {deprel: ccomp, not: {child: {deprel: [conj, advcl, obl], side: left}}}
    previous: {lemma: $bridge-words, child: {deprel: ccomp}}
  clause-opener: {deprel: mark, form: that}

  # What a later clause may be part of, whichever word the parser has hung it from.
  wide-scope:
    - {deprel: [ccomp, csubj, "cc:preconj"]}
    - {deprel: [mark, case, advmod], form: [that, $conditions, according, how, why, imagine]}
    - {lemma: [$claiming-verbs, $reporting-verbs, accuse, deny], upos: VERB, not: takes-object}
    - {form: [$hedge-adverbs, "?", or, nor]}
    - {form: [only, just], previous: {form: not}}
  # A clause after "and", "but" or a semicolon that is asserted as much as the first one.
  coordinate:
    deprel: [conj, parataxis]
    side: right
    quoted: false
    is: [{xpos: [VBD, VBZ, VBP]}, {child: {deprel: [aux, cop], xpos: [VBD, VBZ, VBP, MD]}}]
    head:
      deprel: root
      all: [predicate, clause]
      not:
        - [states-ban, {lemma: [$claiming-verbs, accuse, deny]}]
        - {child: {deprel: aux, form: [would, could]}}
    not:
      - [{upos: AUX}, {lemma: add, child: {deprel: ccomp}}]
      - {lemma: [do, $reporting-verbs, $claiming-verbs], not: takes-object}
      - {child: {deprel: cc, not: {form: [and, but, yet]}}}
      - {child: [question-word, {deprel: mark}, {form: ["?", otherwise]}]}
      - {descendant: pointing-back}
      - {sibling: [wide-scope, {descendant: wide-scope}]}
  pointing-back:
    - {form: [this, that, these, those], upos: [PRON, DET], not: [question-word, {head: time}]}
    - {form: [him, them, it, one, ones], not: {deprel: [expl, nummod]}}
    - {form: her, xpos: PRP}
    - {form: [such, same, other, others, another, both, either, neither, latter, rest, remainder]}
    - {form: [there, too, so, instead, again], upos: ADV, side: right}
  # "I have to say", "let me stress" and "you have to remember" vouch for what follows.
  plain-words: {not: [negated, {child: [conditional, {form: [would, could, might, may, "?"]}]}]}
  urging:
    is: plain-words
    deprel: root
    all:
      - - {form: [have, got, need, want, happy, glad, pleased, sorry], child: speaker-or-hearer}
        - {form: let, next: {form: me}}
  speaker-or-hearer: {deprel: nsubj, form: [i, we, you]}
  insisting:
    is: plain-words
    not: {child: {deprel: [obj, iobj], not: {form: you}}}
    all:
      - - lemma: [say, tell, stress, emphasise, emphasize, add, admit, report, mention, point]
          is:
            - {deprel: root, child: {form: [must, should, can, will], previous: {form: i}}}
            - head: {is: urging, child: {form: [i, me]}}
              not: {lemma: say, head: {form: want}}
        - {form: [remember, understand, realise, realize], head: {is: urging, not: {form: want}}}
        - {deprel: root, form: [keep, bear], is: command, child: {form: mind}}
        - {deprel: root, form: [turns, turned], previous: {form: it}, next: {form: out}}
  # The subject of "the fact is that".
  empty-opening:
    deprel: "nsubj:outer"
    is:
      - {form: [thing, fact, truth, reality, trouble, problem], child: {form: the}}
      - {form: news, previous: {form: [good, bad]}}
    # "The main thing is that you rest" is a wish.
    not: {child: {not: {form: [the, good, bad, sad, funny, strange, simple, real, matter]}}}
  opening-copula:
    deprel: cop
    form: [is, "'s"]
    previous: [empty-opening, {ancestor: empty-opening}]
    not: {next: {upos: [ADV, PART, SCONJ], not: {form: [that, if, when]}}}
  takes-clause: {child: {deprel: [ccomp, obj], not: {form: you}}}
  own-clause-subject: {deprel: [nsubj, expl], not: {deprel: "nsubj:outer"}}
  asking:
    child:
      - {is: question-word, side: left}
      - {deprel: [aux, cop], next: [{deprel: nsubj}, {head: {deprel: nsubj}}]}
  joining-word:
    - {deprel: cc}
    - {deprel: advmod, side: left, form: [also, then, so, therefore, thus, however, instead]}

  # A word that the claim of its phrase or clause turns on.
  qualifier:
    - {form: $negation}
    - {form: [$hedge-adverbs, $limiting-adverbs], deprel: advmod}
    - {form: $changing-modifiers, deprel: [amod, compound]}
    - {form: [both, either, between, respectively]}
    - conditional
  qualified: [qualifier, {child: qualifier}]
  finite: [{xpos: [VBD, VBZ, VBP]}, {child: {deprel: [aux, cop], xpos: [VBD, VBZ, VBP, MD]}}]
  plural: {xpos: [NNS, NNPS]}
  said-of-several:
    all: [{child: {deprel: cop}}, {child: [{form: [are, were]}, {deprel: nsubj, xpos: NNS}]}]
  # A subject whose verb is the same in the singular and the plural.
  numberless:
    head:
      - {xpos: VBD, not: {lemma: be}}
      - {child: {deprel: aux, is: [{xpos: MD}, {form: [had, did]}]}}
  agreeing:
    - {not: {head: {deprel: [nsubj, "nmod:poss"]}}}
    - {head: {deprel: nsubj, is: numberless}, not: {form: [me, us, him, her, them, whom, which]}}
    - {is: plural, head: {deprel: nsubj, is: [plural, {head: {xpos: VBP}}, {sibling: {xpos: VBP}}]}}
    - {is: plural, head: {deprel: nsubj, sibling: {form: were}}}
  second-conjunct:
    deprel: conj
    quoted: false
    not:
      - {child: {deprel: cc, not: {form: [and, but, yet]}}}
      - {sibling: {deprel: conj, child: {form: [or, nor]}}}
      - {ancestor: [conditional, {child: {form: respectively}}]}
      - {head: {child: [{deprel: "cc:preconj"}, {form: [both, between, only, no, neither]}]}}
      - {head: states-ban}
  frame:
    not: [unasserted-frame, {ancestor: unasserted-frame}, {form: sure, deprel: xcomp}]
    is:
      - {lemma: [$reporting-verbs, mean, see, know, hear, notice, remember, seem, turn, agree,
          understand, recognise, recognize]}
      - {lemma: [think, believe, guess, feel, suppose], child: {deprel: nsubj, form: [i, we]}}
      - form: [clear, obvious, true, evident, certain, sure, plain, important, worth, glad, sorry,
          afraid, interesting, surprising, fact, news]
  unasserted-frame:
    - negated
    - conditional
    - {lemma: [deny, doubt, dismiss, reject, dispute, question, refute, allege, claim, fear, hope]}
    - {child: [doubtful, {form: ["?", $hedge-adverbs]}, {form: [would, could, might, may]}]}
  of-the:
    form: of
    previous: {form: [many, most, some, several]}
    next: {form: [the, these], head: {xpos: NNS, not: amount}}
  explaining: {lemma: [mean, say], child: {deprel: nsubj, form: [i, we, this, that, it]}}
  remark-subject:
    deprel: ["nsubj:outer", "csubj:outer"]
    is:
      - {form: [thing, aspect, feature, part, result, upshot, point]}
      - {form: what, child: explaining}
      - {is: explaining, child: {form: what}}
    not:
      - {descendant: [qualifier, doubtful, {xpos: MD}]}
      - {upos: NOUN, child: {deprel: [acl, "nmod:poss"]}}
      - {child: {form: [main, best, important, key, crucial, essential, vital]}}
  remark-copula: {deprel: cop, form: [is, "'s", was], next: clause-opener}
  # A perfect that says no more than the simple past, which has the same form.
  plain-perfect:
    form: ["*ed", said, won, made, sold, told, found, left, lost, paid]
    xpos: VBN
    not:
      - [passive, negated, asking, {ancestor: conditional}, conditional]
      - {child: [{xpos: [MD, TO]}, {deprel: conj, xpos: VBN}]}
      - {descendant: {form: [since, far, yet, ever, now, long, always, past, last, recent]}}
      - {descendant: {is: time, child: {form: [for, over, in]}}}
  wh-subject: {deprel: nsubj, form: [which, who, that], head: {deprel: "acl:relcl"}}
  reducible:
    deprel: "acl:relcl"
    quoted: false
    is:
      - {xpos: [VBN, VBG], child: {deprel: aux, lemma: be}}
      - {child: {deprel: cop}, is: [set-off, {child: {deprel: [case, obl, xcomp, advcl]}}]}
  relative-be:
    lemma: be
    deprel: [aux, cop]
    head: reducible
    previous: [wh-subject, {lemma: have, previous: wh-subject, head: passive}]

rules:
  # Grammar

  - id: subject
    why: A clause without its subject is not a sentence.
    keep:
      - {deprel: [nsubj, csubj, expl]}
      - deprel: advcl
        side: right
        child: {xpos: TO}
        sibling: [dummy-it, {child: dummy-it}]
        not: [set-off, {sibling: {deprel: [csubj, ccomp]}}]
    examples:
      - {text: "It was up to Moss to choose which shots would go into the film.", keeps: to choose}
      - {text: "The old harbour master resigned on Friday.", keeps: master}
  - id: object
    why: A verb keeps its objects and the clauses that complete it.
    keep:
      - {deprel: [obj, iobj, ccomp, xcomp]}
      - deprel: obl
        after: {upos: VERB}
        not: [time, amount, {deprel: "obl:unmarked"}, {child: {deprel: [case, mark]}}]
      - {form: $months, previous: {lemma: [end, start, begin, finish, close, open]}}
      - {deprel: advcl, lemma: $reporting-verbs, previous: {xpos: TO, previous: {upos: ADJ}}}
    examples:
      - {text: "The council sold the empty depot last spring.", keeps: depot}
      - {text: "The club ended November with 90 members.", keeps: November}
      - {text: "The firm is proud to announce a new ferry.", keeps: ferry}
  - id: auxiliary
    why: Auxiliaries and copulas carry tense, mood and hedges such as "may".
    keep: {deprel: [aux, cop]}
    examples:
      - {text: "The new bypass may open before the winter.", keeps: may}
  - id: function-word
    why: Determiners, prepositions and subordinators tie a phrase to the sentence.
    keep:
      - {deprel: [det, case, mark], not: optional-that}
      - {deprel: cc, not: {head: {deprel: [root, conj]}}}
      - {form: so, deprel: advmod, previous: {form: ","}, head: {deprel: [conj, parataxis, advcl]}}
    examples:
      - {text: "The ferry sank near the small island.", if: island, keeps: [near, the]}
  - id: loose-function-word
    why: Where the parser has hung "and" or "of" from the wrong word, its neighbours stay with it.
    whole:
      - {next: loose-conjunction}
      - loose-conjunction
      - loose-marker
      - {previous: [loose-conjunction, loose-marker]}
      - {next: robbed-name}
      - robbed-name
      - {form: [although, though, while, because], next: {form: whether}}
      - {form: whether, previous: {form: [although, though, while, because]}}
    examples:
      - text: The first half of the program, a new concerto for percussion and recorded traffic,
          was dispatched efficiently and need not detain us.
        if: percussion and
        keeps: recorded
        search: narrow
  - id: loose-clause
    why: Where the parser has parted a verb from its subject, the phrases around it stay.
    search: narrow
    keep:
      - {is: speakerless, not: {deprel: root}}
      - {is: clause, head: {deprel: root, not: [clause, command]}, child: {deprel: cop}}
      - {is: [{next: speakerless}, {descendant: {next: speakerless}}], side: left}
      - quoted: true
        head: {lemma: [say, ask, write, read, shout], quoted: false, not: takes-object}
      - quoted: true
        side: left
        head: {lemma: tell, quoted: false, not: {child: {deprel: ccomp}}}
      - {deprel: [obl, appos], side: left, head: orphaned-verb}
      - {is: set-off, upos: PROPN, ancestor: {side: left, head: orphaned-verb}}
    examples:
      - {text: "The latest winners are actor Ida Moss and composer Raj Sen.", keeps: winners are}
  - id: set-phrase
    why: '"Other than", "nothing but" and "3 May" stay side by side, however they were parsed.'
    whole:
      - {form: $set-phrases}
      - {next: {form: than}, is: than-word}
      - {form: than, previous: than-word}
      - {form: $months, upos: PROPN, is: [{next: day-number}, {previous: day-number}]}
      - {is: day-number, all: [[{next: {form: $months}}, {previous: {form: $months}}]]}
      - {form: [year, month, day, quarter], is: [{next: repeating}, {previous: repeating}]}
      - repeating
      - {form: [up, down], previous: {form: ","}, next: {form: from}}
      - {form: from, previous: {form: [up, down], previous: {form: ","}}}
      - {form: what, next: {upos: [PRON, DET, NOUN, PROPN, VERB, AUX]}}
      - {upos: [PRON, DET, NOUN, PROPN, VERB, AUX], previous: {form: what}}
      - form: [only, even, especially, particularly]
        next: {form: [when, if, after, because, once]}
      - form: [when, if, after, because, once]
        previous: {form: [only, even, especially, particularly]}
      - {form: [times, twice, half, double], next: {form: the}, previous: {not: {form: the}}}
      - {form: the, previous: {form: [times, twice, half, double]}}
      - {form: however, next: {upos: [ADV, ADJ]}}
      - {upos: [ADV, ADJ], previous: {form: however}}
      - form: [allegedly, reportedly, apparently, possibly]
        next: {upos: ADP}
        previous: {upos: [VERB, ADJ, NOUN]}
      - {upos: ADP, previous: {form: [allegedly, reportedly, apparently, possibly]}}
      - idiom-noun
      - {previous: idiom-noun}
      - {upos: ADJ, next: hyphen}
      - {is: hyphen, previous: {upos: ADJ}}
      - {previous: {is: hyphen, previous: {upos: ADJ}}}
    examples:
      - {text: "Ask for help, especially if you are new.", if: new, keeps: especially}
      - {text: "The novel changed him a good deal.", if: deal, keeps: good}
      - {text: "Even if it rains, the fair will open.", keeps: Even if, search: narrow}
      - {text: "The bank's chief executive resigned.", keeps: chief executive}
      - {text: "The boat was stolen on February 27th.", if: 27th, keeps: February}
      - {text: "The driver had 2.5 times the legal limit.", keeps: 2.5 times}
  - id: possessor
    why: A possessor stands in the place of an article.
    keep:
      deprel: "nmod:poss"
      not:
        - {xpos: "PRP$", head: {xpos: NNS, deprel: [obj, obl, nmod], not: {head: negated}}}
        - xpos: "PRP$"
          search: wide
          head: {is: [{xpos: NNS}, {form: $mass-nouns}], not: {deprel: nsubj}}
        - {search: wide, upos: [NOUN, PROPN], head: [plural, {form: $mass-nouns}]}
        - {is: name, sibling: {deprel: flat}, not: {sibling: {deprel: ["nmod:desc", compound]}}}
    examples:
      - {text: "The mayor sold her old bicycle.", keeps: her}
      - {text: "Her travels were the subject of a film.", keeps: Her}
      - {text: "Norway's Ida Moss won the race.", allows: Ida Moss won the race.}
  - id: multiword
    why: Particle verbs and fixed expressions are one word in all but spelling.
    keep:
      - {deprel: ["compound:prt", fixed, flat, goeswith, orphan]}
      - {xpos: RP}
      - {deprel: [compound, amod], head: {form: [up, down, out, "off"], child: {deprel: det}}}
    examples:
      - {text: "The organisers called off the annual race.", keeps: called off}
  - id: relative-word
    why: A question or a relative clause keeps its "why", "which" or "where".
    keep:
      - question-word
      - {deprel: [obl, advmod, nmod], child: {is: question-word, side: left}}
      - {deprel: obl, upos: ADP}
      - {deprel: [acl, advcl], head: question-word}
      - {deprel: "acl:relcl", child: {deprel: aux}, not: clause}
      - {deprel: acl, xpos: [VBD, VBZ, VBP], not: [clause, {deprel: "acl:relcl"}]}
      - deprel: ["acl:relcl", "advcl:relcl"]
        not: set-off
        sibling: {form: it, is: [{deprel: expl}, {deprel: nsubj, sibling: {deprel: case}}]}
    examples:
      - {text: "Why did the baker sell the shop last year?", keeps: Why}
      - {text: "It was during the war that she met him.", keeps: met him, search: narrow}
  - id: closing-question
    why: The question mark belongs to the clause that asks.
    search: narrow
    keep:
      is:
        - {deprel: [conj, parataxis], is: [clause, asking]}
        - {deprel: advcl, child: {form: so}, is: asking}
      side: right
      ancestor: {deprel: root, child: {form: "?"}, not: asking}
    examples:
      - {text: "Your own policy bans such chases, so why did they?", keeps: why}
      - {text: "The rent has gone up, and where are we supposed to live?", keeps: where}
  - id: conjunction
    why: A conjunct and its "and" go together.
    together: [{deprel: conj, child: {deprel: cc}}, {deprel: cc}]
    examples:
      - {text: "The storm closed schools and flooded cellars.", if: flooded, keeps: and,
          search: narrow}
  - id: list-keeps-its-end
    why: Without its last item a list has no "and".
    keep: {deprel: conj, child: {deprel: cc}}
    as_long_as: {deprel: conj, not: {child: {deprel: cc}}}
    examples:
      - {text: "The shop sells bread, cheese and olives.", if: cheese, keeps: and olives}
  - id: paired-conjunction
    why: '"Both", "either", "neither" and "between" promise a second half.'
    keep:
      - {deprel: "cc:preconj"}
      - {form: also, previous: {form: but}}
      - deprel: conj
        child: {form: but}
        ancestor: {child: {form: [only, just], previous: {form: not}}}
      - deprel: conj
        head:
          - {child: [{deprel: "cc:preconj"}, {form: [both, either, neither, between]}]}
          - {deprel: [nummod, compound], head: {child: {form: between}}}
          - {child: {form: [only, just], previous: {form: not}}}
    examples:
      - {text: "The law covers both farms and gardens.", keeps: both farms and gardens}
  - id: joint-subject
    why: Half of "A and B" does not agree with "are", and did not meet or marry alone.
    keep:
      deprel: conj
      not: {search: wide, not: {child: {form: and}}}
      head:
        deprel: nsubj
        not: {xpos: [NNS, NNPS]}
        head:
          - {xpos: VBP}
          - {child: [{xpos: VBP}, {form: [were, together, both, each]}]}
          - {lemma: [meet, marry, merge, split, divorce, collide, clash, agree, wed, team, partner]}
    examples:
      - {text: "The owner and the cook are leaving in June.", keeps: and the cook, search: narrow}
      - {text: "Tea, milk and jam are dear.", allows: Tea and jam are dear., search: wide}
  - id: shared-head
    why: '"The first and second floors" and "buy and sell shares" need both conjuncts.'
    keep:
      deprel: conj
      is:
        - {head: [{deprel: [nummod, case, aux, mark]}, {form: $ordinals}]}
        - upos: VERB
          is: takes-object
          head: {upos: VERB, next: {form: [",", and, or]}, not: [takes-object, passive]}
        - xpos: VBN
          previous: {form: and, previous: {xpos: VBN}}
          head: {child: {deprel: "nsubj:pass", is: [amount, {lemma: $quantity-nouns}]}}
    examples:
      - {text: "Dozens were killed and injured in the crash.", keeps: and injured, search: narrow}
      - {text: "Fire gutted the first and second floors.", if: first, keeps: and second}
  - id: shared-modifier
    why: In "ate and danced all night", what follows needs the verb that it follows.
    keep: {deprel: conj, upos: VERB}
    as_long_as: {after: {deprel: conj, upos: VERB}, deprel: [advmod, obj, obl]}
    examples:
      - text: They ate and danced all night.
        if: all night
        keeps: danced
  - id: comparison
    why: A comparison keeps both of its sides.
    keep:
      - child: {form: than, deprel: [case, mark]}
        is: [{search: narrow}, amount, {ancestor: negated}]
      - {deprel: conj, child: {form: rather, deprel: cc}, search: narrow}
      - {xpos: [RBR, RBS], side: left, head: {upos: [ADJ, ADV]}, not: {form: [earlier, later]}}
      - {is: [{xpos: [JJR, RBR]}, {child: {xpos: RBR}}], head: [{child: {child: {form: than}}}]}
      - {xpos: [JJR, RBR], child: {child: {form: than}}, search: narrow}
      - deprel: [advcl, obl, nmod]
        head:
          child: {form: [as, so, too, enough, such, same], deprel: [advmod, amod, "det:predet"]}
        child: {form: [as, that, to], deprel: [mark, case]}
        not: set-off
      - form: [as, so, too]
        deprel: advmod
        side: left
        next: {upos: [ADJ, ADV], not: {form: [then, now, there, here]}}
    examples:
      - {text: "She would walk rather than drive.", keeps: than drive, search: narrow}
  - id: needy-adjective
    why: '"Aware of", "able to" and "close to" need what follows.'
    search: narrow
    keep:
      deprel: [obl, advcl, nmod]
      after: {form: $needy-adjectives, upos: [ADJ, ADV]}
      not: date
    examples:
      - {text: "The staff were aware of the leak for months.", keeps: of the leak}
  - id: needy-verb
    why: '"Depend", "consist" and "belong" are never whole alone.'
    search: narrow
    head:
      upos: [VERB, AUX]
      not: takes-object
      is:
        - {lemma: $needy-verbs, not: {child: {deprel: "compound:prt"}}}
        - {deprel: acl, not: [clause, {child: {deprel: mark}}]}
    keep: next-to-verb
    examples:
      - {text: "She lives near the old harbour.", keeps: near}
  - id: verb-and-preposition
    why: These verbs mean something else, or nothing, without their preposition.
    keep:
      deprel: [obl, advcl, acl]
      side: right
      not: [date, set-off]
      is:
        - head: {lemma: [put, place, lay, insert]}
          not: {sibling: {deprel: "compound:prt"}}
          deprel: obl
        - {child: {form: [on, upon]}, head: {lemma: [depend, rely, base, focus, blame, insist]}}
        - child: {form: of}
          head: {lemma: [accuse, suspect, consist, deprive, rid, clear, acquit, strip, remind]}
        - child: {form: to}
          head: {lemma: [link, attribute, owe, subject, devote, refer, compare, lead]}
        - {child: {form: in}, head: {lemma: [believe, result, specialise, specialize]}}
        - child: {form: with}
          head: {lemma: [link, associate, equip, credit, confuse, provide, deal, contrast]}
        - {child: {form: from}, head: [preventing, {deprel: obj, head: preventing}]}
        - child: {form: as}
          deprel: obl
          head:
            lemma: [describe, regard, see, view, treat, portray, cite, pose, elect, appoint, name]
        - {child: {form: into}, head: {lemma: [turn, take, bring, transform, throw, talk, trick]}}
        - {child: {form: out}, head: {lemma: [want, get, flush, force, keep, leave, drive, knock]}}
        - {child: {form: for}, head: {lemma: [mistake, call, account, vote]}}
        - {child: {form: to, deprel: case}, ancestor: {lemma: range}}
        - child: {xpos: TO}
          after: {child: {form: [for, on]}, head: {lemma: [call, push, wait, arrange]}}
        - {child: {form: between}, head: {lemma: [choose, distinguish]}}
        - {form: mind, head: {lemma: [keep, bear, have, come]}}
        - {child: {form: against}, head: {lemma: [vote, rule, decide, warn, advise, argue]}}
    examples:
      - {text: "She put the keys on the table after lunch.", keeps: on the table}
      - {text: "The fog prevented the crew from sailing.", keeps: from sailing, search: narrow}
      - {text: "She kept the warning in mind.", keeps: in mind}
  - id: verb-adverb
    why: '"Go ahead", "do well" and "come home" are not "go", "do" and "come".'
    search: narrow
    keep:
      deprel: advmod
      side: right
      form: [ahead, well, back, away, home, forward, apart, together, aside, up, down, out, "off",
        over, behind, around, along, underway, hard, far, high, low, short, close, seriously,
        public, in, on]
      not: {previous: {form: as}}
    examples:
      - {text: "The town pushed ahead despite the rain.", keeps: ahead}
  - id: quantity
    why: '"A lot", "some" and "the risk" need their "of".'
    keep:
      child: {form: of, deprel: [case, mark]}
      not: [set-off, {search: wide, head: [{upos: [NUM, DET]}, {form: [many, several]}],
        upos: PRON}]
      is: [{head: quantifier, deprel: [nmod, acl]}, {after: quantifier}]
    examples:
      - {text: "The flood ruined a lot of books.", keeps: of books, search: narrow}
  - id: empty-noun
    why: '"Those", "the fact" and "an effort" say nothing without their clause.'
    search: narrow
    head:
      - lemma: [those, one, anyone, someone, something, nothing, anything, fact, view, effort, bid,
          attempt, order, way, question, possibility, notion, impression]
      - {child: {form: those, deprel: det}}
      - {form: time, child: {form: $ordinals}}
    keep: {deprel: acl, not: set-off}
    examples:
      - {text: "The club thanked those who gave money.", keeps: who gave}
      - {text: "The club thanked those members who gave money.", keeps: who gave}
      - {text: "This marks the first time in years that the party has led.", keeps: has led}
  - id: unfinished-phrase
    why: The grammar and the ear agree that "signalled a desire" cannot stop there.
    search: narrow
    keep:
      completes: high
      not: [set-off, date]
      is:
        - {deprel: acl, child: {deprel: mark}, after: {upos: NOUN}}
        - {deprel: nmod, child: {form: of}, after: {upos: NOUN}}
        - is: next-to-verb
          head: {upos: VERB, not: [takes-object, passive, {lemma: $self-sufficient-verbs}]}
    examples:
      - {text: "The board has signalled a desire to sell the site.", keeps: to sell}
  - id: selecting-adjective
    why: '"Last", "other" and "several" do the work of a determiner.'
    keep:
      deprel: amod
      is: [{form: $selecting-adjectives}, {form: $ordinals, head: {form: time}}]
      not:
        search: wide
        form: [own, several, other, many, certain, such, following, coming]
        not: {head: {deprel: nsubj}}
    examples:
      - {text: "This marks the first time the party has led.", keeps: first time}
      - {text: "The thieves took several other boats.", keeps: several other, search: narrow}
  - id: time-phrase
    why: '"Monday morning" does not become "morning", nor "in recent years" "in years".'
    head: {is: time, deprel: [obl, nmod], not: name}
    keep:
      deprel: [amod, compound, "nmod:unmarked"]
      not: [set-off, {form: [early, late], head: {form: [$days, $months]}}]
    examples:
      - {text: "Rents have doubled in recent years.", if: years, keeps: recent}
  - id: interval
    why: '"Days after the vote" does not become "days".'
    whole:
      - {is: [span-of-time, bare-day], next: {form: [after, before]}}
      - {form: [after, before], previous: [span-of-time, bare-day]}
    examples:
      - {text: "The mill closed weeks after the flood.", if: flood, keeps: weeks after}
      - {text: "He will leave the day after graduation.", if: day, keeps: after}
  - id: description
    why: '"Telecoms giant Acme" may become "Acme", but not "giant Acme".'
    search: narrow
    head:
      deprel: ["nmod:desc", compound, amod]
      is: [{upos: NOUN, head: name}, {upos: NUM}, {upos: [ADJ, VERB], child: {upos: [NOUN, PROPN]}}]
    keep:
      deprel: [compound, amod, "obl:unmarked", "nmod:unmarked"]
      next: {upos: [NOUN, ADJ, VERB, NUM], deprel: ["nmod:desc", compound, amod]}
    examples:
      - {text: "Software maker Acme cut its prices.", if: maker, keeps: Software}
  - id: close-apposition
    why: '"Striker Sam Reed" never loses the name, nor "this address:" the address.'
    keep:
      - {deprel: appos, not: set-off}
      - side: right
        after: {form: ":", previous: {upos: NOUN, child: {form: [this, these, following]}}}
      - {deprel: "nmod:desc", side: left, sibling: {deprel: [det, "nmod:poss"]}}
    examples:
      - {text: "He married his friend Sam.", keeps: Sam, search: narrow}
      - {text: "The club signed striker Sam Reed.", allows: The club signed Sam Reed.}
      - {text: "You may apply using this form: https://example.org/a.", if: form, keeps: https,
          search: wide}

  # Meaning

  - id: negation
    why: Without its negation a sentence says the opposite.
    keep:
      - {form: $negation}
      - {feats: [Polarity=Neg, PronType=Neg]}
      - {deprel: [advmod, obl, amod, discourse, nmod], child: {is: negator, deprel: [advmod, det]}}
      - {deprel: conj, child: {form: [not, nor], deprel: [advmod, cc]}, not: predicate}
    examples:
      - {text: "The owners have never paid the fine.", keeps: never}
      - {text: "The lift hardly works in winter.", keeps: hardly}
  - id: negation-scope
    why: '"Will not refund those who cancelled" does not mean "will not refund anyone".'
    keep:
      is: restrictive
      not:
        search: wide
        is:
          - {form: [all, single, ever]}
          - {child: {form: [such, like, including], deprel: case}}
          - {deprel: advcl, child: {xpos: TO}}
      head:
        - {is: negated, not: {form: guilty}}
        - {deprel: xcomp, head: negated}
        - is: indefinite
          deprel: [obj, nsubj, obl]
          head: [negated, {deprel: xcomp, head: negated}]
          not: time
        - is: indefinite
          deprel: [nmod, acl]
          head: {is: indefinite, deprel: [obj, obl], head: negated}
        - {form: [everyone, everybody, anyone, anybody, everything]}
        - {deprel: nmod, head: {form: [everyone, everybody, anyone, anybody, everything]}}
        - {is: generic, deprel: [obj, "nsubj:pass"], head: {lemma: $excluding-verbs}}
        - {deprel: nmod, head: {deprel: obl, child: {form: only}}}
        - child:
            is: [{form: [no, without, only]}, {form: [any, all, every], search: narrow}]
            deprel: [det, case, mark, advmod]
          not: [name, amount]
    examples:
      - {text: "The hotel will not refund guests who cancel late.", keeps: who cancel}
      - {text: "Swimmers should avoid deep water.", keeps: deep}
  - id: hedge
    why: What allegedly or almost happened did not plainly happen.
    keep:
      - deprel: advmod
        is: [{form: $hedge-adverbs}, {child: {deprel: advmod, form: $hedge-adverbs}}]
        not: [{form: again}, {search: wide, form: [badly, briefly, relatively, openly, originally]}]
      - deprel: advmod
        form: [always, quite, very, just, "*ly"]
        not: {form: [really, actually, currently]}
        previous: negator
      - deprel: [advmod, obl]
        form: [sort, kind, theory, vain, principle, error, mistake]
        not: [{child: {deprel: det}}, {search: wide, form: [sort, kind]}]
      - {deprel: advmod, form: all, next: {form: but}}
    examples:
      - {text: "The clerk allegedly forged the letter.", keeps: allegedly}
      - {text: "The fine will almost certainly rise.", keeps: almost certainly}
      - {text: "The plan is not just about money.", keeps: not just}
      - {text: "The tax will not greatly raise prices.", keeps: greatly}
  - id: limit
    why: '"Only", "too" and "no longer" change what is claimed.'
    keep:
      - deprel: [advmod, "obl:unmarked"]
        form: $limiting-adverbs
        not: {form: [yet, too, ago], head: predicate, side: left, next: {form: ","}}
        all: [{not: {form: ago, side: right, head: predicate}}]
      - {deprel: [obl, advcl, nmod], child: {form: [only, solely], deprel: advmod}}
    examples:
      - {text: "The lift only works in summer.", keeps: only}
  - id: changing-modifier
    why: A former president is not the president, and a fake passport is not a passport.
    keep:
      - {deprel: [amod, compound], form: $changing-modifiers}
      - {deprel: amod, child: {form: [so, self, would, one], next: {form: "-"}}, not: {upos: NOUN}}
      - {deprel: amod, form: would}
      - {deprel: compound, upos: NOUN, previous: {form: [involuntary, attempted, illegal, false]}}
    examples:
      - {text: "A former judge bought a fake painting.", keeps: [former, fake]}
  - id: condition
    why: A promise with a condition is not a promise without one.
    keep:
      - {is: conditional, not: idle-condition}
      - general-when
      - deprel: [advcl, parataxis, acl]
        form: [provided, providing, assuming]
        is: [{next: {form: that}}, {child: {deprel: ccomp}}]
      - deprel: [advcl, parataxis, obl]
        is: [{form: [depending, subject]}, {child: {form: depending}}]
      - {child: {deprel: acl, form: [provided, providing], next: {form: that}}}
      - deprel: advcl
        child:
          form: [should, had, were]
          deprel: [aux, cop]
          not: {previous: {upos: [NOUN, PROPN, PRON, ADV]}}
      - {deprel: [advmod, advcl], form: long, child: {form: [as, so]}}
      - {deprel: advcl, head: {form: long, child: {form: [as, so]}}}
      - deprel: obl
        form: [case, event, condition]
        child: {form: [in, on]}
        descendant: {form: [of, that]}
        not: {child: {deprel: amod}}
      - {deprel: advcl, child: {form: case, deprel: [mark, fixed]}}
      - {deprel: conj, child: {form: [if, when], previous: {form: only}}}
      - {deprel: advcl, side: left, child: {xpos: TO}, sibling: {form: must}}
      - deprel: [advcl, obl]
        child: {form: [when, while, before, within], deprel: [mark, advmod, case]}
        head: [command, {child: {form: [must, should, may, shall], deprel: aux}}]
    examples:
      - {text: "The fair will close if the wind gets worse.", keeps: if}
      - {text: "You may return the coat provided that it is clean.", keeps: provided}
      - {text: "Thefts are down, but only if you start from May.", keeps: only if}
      - {text: "To keep his seat, he must oppose the bill.", keeps: To keep}
      - {text: "Should the dam fail, the town will flood.", keeps: Should}
  - id: condition-scope
    why: A condition with less in it is met more easily.
    keep:
      - {is: restrictive, head: conditional}
      - {is: restrictive, deprel: obl, head: general-when}
      - deprel: [obl, advcl]
        side: right
        head: {is: [conditional, general-when], all: [predicate], not: idle-condition}
        not: [set-off, {child: {form: [although, though, because, so], deprel: [mark, case]}}]
      # One of two things that must both hold, or that must both fail.
      - {deprel: conj, head: {is: conditional, not: idle-condition}, not: {child: {form: or}}}
      - deprel: conj
        child: {form: or}
        head:
          - {child: {form: [unless, except]}}
          - {child: {form: without}, head: negated}
          - {is: [negated, {child: negator}, {head: negated}], ancestor: conditional}
          - {all: [conditional, negated]}
    examples:
      - {text: "You may swim if the flag is green and a guard is there.", keeps: guard is there}
      - {text: "We share no data without a court order or a warrant.", keeps: warrant, search: wide}
      - {text: "If no lice or eggs are seen, the child may return.", keeps: eggs, search: wide}
      - {text: "You pay in full if you cancel after Monday.", keeps: after Monday}
      - {text: "The fee is waived if the form arrives on Friday.", keeps: Friday}
      - {text: "If all goes according to plan, we open in May.", keeps: plan, search: wide}
      - {text: "When the date falls on a holiday, the next day is used.", keeps: on a holiday}
      - {text: "The alarm rings if the door opens for ten seconds.", keeps: for ten seconds}
  - id: exception
    why: '"All but", "except" and "without" narrow what is claimed.'
    keep:
      - deprel: [obl, nmod, advcl, acl]
        child: {deprel: [case, mark], form: $exceptions}
        not:
          - idle-condition
          - {search: wide, child: {form: [than, instead, without]}, not: {head: [negated, ruling]}}
      - {deprel: [obl, nmod, advcl, acl, advmod], form: [exception, excluding, apart, aside]}
      - deprel: [nmod, conj]
        child: {form: but}
        head: {form: [all, everyone, everything, nothing, nobody, anything, none]}
    examples:
      - {text: "The museum opens every day except Monday.", keeps: except Monday}
  - id: alternative
    why: '"A fine or prison" does not mean a fine.'
    search: narrow
    keep: {deprel: conj, child: {form: [or, nor], deprel: cc}, not: {is: [amount], all: [set-off]}}
    examples:
      - {text: "Offenders face a fine or a ban.", keeps: or a ban}
  - id: generic-subject
    why: What holds for children with an allergy does not hold for children.
    keep:
      - {deprel: [acl, nmod, amod], head: generic-subject, not: [set-off, {form: [new, many]}]}
      - deprel: compound
        head:
          is: generic-subject
          head: [negated, {child: {form: [must, should, shall, can, may]}}]
      - is: restrictive
        head:
          - {deprel: [acl, nmod], head: generic-subject, not: set-off}
          - {ancestor: {deprel: acl, head: generic-subject, not: set-off}, not: name}
    examples:
      - {text: "Dogs that bite strangers must wear a muzzle.", keeps: that bite}
      - {text: "Passengers with heavy luggage should take the lift.", keeps: with heavy luggage}
  - id: superlative
    why: The second largest city in Africa is not the largest city.
    keep:
      - form: $ordinals
        head: [{xpos: [JJS, RBS]}, {child: {xpos: [JJS, RBS]}}, {child: {child: {xpos: RBS}}}]
      - {is: [{xpos: JJS}, {form: $ordinals}, {child: {xpos: RBS}}], deprel: amod, head: complement}
      - deprel: [nmod, acl, obl, advcl]
        side: right
        not:
          - set-off
          - {is: date, deprel: "nmod:unmarked"}
          - {deprel: advcl, not: {child: {xpos: TO}}}
        is:
          - {head: ranked}
          - {child: {form: [in, since]}, head: {head: ranked, side: right, not: set-off}}
          - {child: {form: since}, ancestor: ranked}
    examples:
      - text: "The lake is the third deepest lake in Europe."
        keeps: third deepest lake in Europe
  - id: number
    why: A number keeps its noun, its bounds and its unit.
    keep:
      - deprel: nummod
        not:
          is: [{form: ["19*", "20*"], head: {xpos: [NN, NNP]}}, {search: wide, head: plural}]
          head: {child: {form: the}, not: [time, {form: $units}]}
      - {deprel: [advmod, compound, amod, "nmod:unmarked"], head: {upos: [NUM, SYM]}, not: set-off}
      - {deprel: [conj, appos, list], upos: [NUM, SYM], head: {upos: [NUM, SYM]}, not: time}
      - {deprel: nmod, upos: [NUM, SYM], head: {upos: [NUM, SYM]}, not: set-off}
      - deprel: nmod
        is: amount
        child: {form: to, deprel: case}
        head: {is: amount, child: {form: from}}
      - {deprel: [advmod, amod, nmod], form: $bounds, head: [amount, {lemma: $quantity-nouns}]}
      - {form: [least, most], child: {form: at}}
      - {upos: NUM, child: {form: [in, out]}, head: {is: amount, upos: NOUN}, not: [time, set-off]}
      - {deprel: "obl:unmarked", is: amount, side: left, head: {upos: [ADJ, ADV]}}
      - {deprel: "obl:unmarked", lemma: $periods, next: {form: [away, ago, old, long, apart]}}
    examples:
      - {text: "The fire destroyed nearly 40 boats.", keeps: nearly 40}
      - {text: "The mast is 90 metres tall.", keeps: 90 metres}
      - {text: "One litre in eight is rejected.", keeps: in eight}
      - {text: "The election is a month away.", keeps: a month}
  - id: range
    why: '"From 5 to 9" needs both ends.'
    keep: {deprel: [obl, nmod], child: {form: to, deprel: case}, is: amount}
    as_long_as: {deprel: [obl, nmod], child: {form: from}, is: amount}
    examples:
      - {text: "The fleet grew from 40 boats last year to 60 boats.", if: "40", keeps: to 60}
  - id: frequency
    why: Two tablets every six hours are not two tablets.
    keep:
      - {deprel: [obl, nmod], child: {form: [every, each, per]}, is: time}
      - {form: time, previous: {form: a, previous: {form: at}}, head: amount}
      - deprel: ["nmod:unmarked", "obl:unmarked"]
        child: {form: [a, an]}
        side: right
        lemma: $periods
        not: {search: wide, next: {form: [after, before]}}
    examples:
      - {text: "The nurse checks the wound every four hours.", keeps: every four hours}
      - {text: "We will run the tests one at a time.", if: one, keeps: at a time}
  - id: instruction
    why: An instruction keeps its amounts and settings.
    keep: {deprel: [obl, nmod], child: {deprel: nummod}, head: command}
    examples:
      - {text: "Bake the loaf for 40 minutes.", keeps: 40 minutes}
  - id: instruction-setting
    why: '"On a Mac, press Return" is not an instruction for everyone.'
    keep:
      deprel: obl
      side: left
      child: {deprel: case, form: [for, from, "on", in, with]}
      head: [command, {child: {form: [must, shall], xpos: MD}}]
      not: [{lemma: $linking-nouns}, {upos: ADJ}]
    examples:
      - {text: "On a laptop, hold the power button down.", keeps: On a laptop}
      - {text: "In Wales, drivers must carry a permit.", keeps: In Wales}
      - {text: "For example, hold the button down.", allows: Hold the button down.}
  - id: ban
    why: A sentence does not lose the half that says what must not be done.
    keep: {deprel: [conj, parataxis], is: states-ban}
    examples:
      - {text: "Keep the bottle cool and do not shake it.", keeps: do not shake}
      - {text: "Buses stop at eight and you are not allowed to stay.", keeps: not allowed}
  - id: counted-list
    why: '"The three suspects are" promises three.'
    keep:
      deprel: conj
      head:
        - child: {deprel: nsubj, child: [{deprel: nummod}, {form: [both, only]}]}
          upos: [NOUN, PROPN]
        - {deprel: [appos, parataxis], head: {child: [{deprel: nummod}, {form: both}]}}
        - {xpos: [NN, NNP], is: said-of-several, not: {child: {deprel: case}}}
    examples:
      - {text: "The two finalists are Ida Moss and Raj Sen.", keeps: Raj Sen}
      - {text: "The winners are Ida Moss and Raj Sen.", keeps: Raj Sen}
      - {text: "Other risks would be frost and drought.", keeps: and drought}
  - id: name
    why: Half a name is another name.
    keep:
      - deprel: [compound, amod]
        shape: [capitalised, upper, number]
        head:
          shape: [capitalised, upper]
          deprel: [nsubj, obj, iobj, obl, nmod, appos, conj, compound, xcomp, root]
          not: [{child: {deprel: flat}}, {deprel: "nmod:desc"}]
        next: [{shape: [capitalised, upper, number]}, {form: ["-", "&"]}]
      - deprel: nmod
        is: name
        head: {form: $institutions, upos: PROPN}
        child: {form: [of, for]}
        not: set-off
      - {deprel: conj, child: {form: "&"}}
      - {deprel: amod, previous: {form: the}, head: {is: name, child: {deprel: flat}}}
      - {form: [st., st, saint, mt., mount], next: name}
      - {deprel: compound, is: name, next: {form: ",", next: {is: name, deprel: [compound, amod]}}}
      - deprel: conj
        is: name
        previous: {form: and, previous: name}
        not: [{child: {deprel: flat}}, {sibling: {deprel: [conj, flat]}}]
      - shape: capitalised
        side: right
        previous: name
        deprel: [compound, amod, nmod, appos, dep]
        not: [time, {deprel: "nmod:desc"}, {child: {deprel: [case, det]}}]
      - deprel: conj
        is: name
        not: set-off
        head: {is: name, deprel: nmod, head: {form: $institutions}}
    examples:
      - {text: "South Korea beat Trinidad and Tobago.", keeps: [South Korea, Trinidad and Tobago]}
      - {text: "The Bank of Canada raised rates.", keeps: Bank of Canada}
  - id: name-run
    why: Capitalised words side by side are one name, wherever the parser has hung each.
    whole:
      upos: PROPN
      shape: [capitalised, upper]
      not:
        - {form: [$days, $months]}
        - {deprel: "nmod:desc"}
        - {child: {deprel: flat}, head: {not: {deprel: "nmod:desc"}}}
        - {deprel: flat, next: {deprel: "nmod:desc"}}
    examples:
      - {text: "Thank you, thank you, Corbin Falls, wow, what a crowd!", if: Falls, keeps: Corbin}
  - id: name-and-number
    why: '"Route 66" and "New Year''s Day" are one name each.'
    whole:
      - {shape: capitalised, upos: [PROPN, ADJ], next: [name-number, name-possessive]}
      - name-number
      - name-possessive
      - {previous: name-possessive}
    examples:
      - {text: "The airline sold its Boeing 737 jets.", if: "737", keeps: Boeing 737}
  - id: title
    why: A prime minister is not just a minister.
    head: {deprel: "nmod:desc", upos: PROPN}
    keep:
      deprel: [compound, amod]
      shape: [capitalised, upper]
      not: {form: [us, u.s., uk], next: {deprel: "nmod:desc"}}
    examples:
      - {text: "Prime Minister Ida Moss resigned.", if: Minister, keeps: Prime}
  - id: short-quotation
    why: A title or a quoted phrase is whole or absent.
    whole: {quoted: short}
    examples:
      - {text: 'The band played "A Long Walk to the Sea" twice.', keeps: A Long Walk to the Sea}
  - id: speaker
    why: Quoted words, "I" and "we" keep their speaker, and so does what is only alleged or feared.
    keep:
      - deprel: parataxis
        upos: VERB
        is: clause
        not: [takes-object, {search: wide, not: {lemma: [$reporting-verbs, $claiming-verbs, ask]}}]
        all: [[{not: plain-saying}, {head: [{quoted: true}, {descendant: personal-pronoun}]}]]
      - lemma: $claiming-verbs
        upos: VERB
        is: clause
        side: right
        not: [takes-object, {child: {deprel: [cc, mark]}}, {deprel: "acl:relcl"}]
      - deprel: obl
        child: {form: according}
        is: [doubtful, {head: [{quoted: true}, {descendant: personal-pronoun}]}]
    examples:
      - {text: "The clerk took the money, according to rumours.", keeps: rumours}
  - id: answer
    why: '"Yes" and "No" are the answer.'
    search: narrow
    keep: {deprel: discourse, form: [yes, no, yeah, nope]}
    examples:
      - {text: "Yes, I sold the old piano.", keeps: "Yes"}
  - id: label
    why: A label or a citation mark stays with its sentence.
    keep: {deprel: ["parataxis:label", "dep:citation"]}
    examples:
      - {text: "The canal opened in 1820 [4].", keeps: "4"}

  # Cuts that tend to read badly

  - id: verb-complement
    why: A verb with no object mostly needs the phrase that comes straight after it.
    cost: 3
    search: narrow
    head:
      upos: [VERB, AUX]
      not:
        - takes-object
        - {lemma: $self-sufficient-verbs}
        - {lemma: $self-sufficient-passives, is: passive}
    keep: next-to-verb
    examples:
      - {text: "The winners posed for the cameras.", keeps: cameras}
  - id: plural-possessor
    why: '"Admitted roles" is grammatical, but vaguer than "admitted their roles".'
    cost: 5
    search: narrow
    keep: {deprel: "nmod:poss"}
    examples:
      - {text: "The brothers sold their boats.", keeps: their}
  - id: from-to
    why: '"From" makes the reader wait for "to".'
    cost: 4
    search: narrow
    keep: {child: {form: to, side: left}, after: {child: {form: from, deprel: case}}}
    examples:
      - {text: "They changed the hull from red to blue.", if: red, keeps: to blue}
  - id: verb-argument
    why: '"To", "with", "from" and their like mostly bring in part of the event, not its setting.'
    cost: 2
    search: narrow
    head: {upos: VERB}
    keep:
      side: right
      not: [date, set-off]
      is:
        - deprel: obl
          child:
            deprel: case
            form: [of, to, into, onto, "off", out, as, against, about, from, with, toward, towards,
              under, behind, through]
        - deprel: obl
          child: {deprel: case, form: [for, on, upon]}
          not: [time, {is: name, child: {form: on}}]
        - {deprel: advcl, child: {deprel: mark, form: [of, from, for, with, into, about, on, in]}}
        - deprel: obl
          head:
            lemma: [take, keep, hold, leave, make, set, bring, give, find, spend, invest, value]
        - {deprel: obl, after: {deprel: iobj}}
        - {deprel: advcl, head: {lemma: [use, spend, take, have, make, need]}, child: {xpos: TO}}
    examples:
      - {text: "The farm sold its herd to a neighbour.", keeps: to a neighbour}
  - id: adjective-complement
    why: An adjective mostly needs the phrase that follows it.
    cost: 3
    search: narrow
    head: {upos: [ADJ, ADV]}
    keep: {deprel: [obl, advcl, nmod], after: {upos: [ADJ, ADV]}, not: date}
    examples:
      - {text: "The coach is proud of the team.", keeps: of the team}
  - id: noun-of
    why: '"The name" and "the death" leave the reader asking "of what?".'
    cost: 4
    search: narrow
    keep:
      deprel: [nmod, acl]
      child: {form: of, deprel: [case, mark]}
      not: [set-off, {head: {child: {deprel: flat}}}]
    examples:
      - {text: "Police released the name of the driver.", keeps: of the driver}
  - id: noun-clause
    why: '"A plan to" and "the news that" need their clause.'
    cost: 5
    search: narrow
    keep: {deprel: acl, child: {deprel: mark}, not: set-off}
    examples:
      - {text: "The board approved a plan to sell the site.", keeps: to sell}
  - id: noun-preposition
    why: '"A rise in" and "a ban on" need what follows.'
    cost: 2
    search: narrow
    keep:
      deprel: nmod
      side: right
      not: [set-off, date]
      is:
        - child: {form: [among, against, into, about, toward, towards, to, over, on, for]}
          head: {upos: NOUN}
        - child: {form: in}
          head:
            lemma: [rise, increase, decline, drop, fall, growth, change, cut, interest, stake, role,
              part, decrease, reduction, jump, surge, improvement, gain, involvement, confidence,
              place, spot, investment, shift, appearance]
        - child: {form: with}
          head:
            lemma: [deal, agreement, contract, partnership, talk, meeting, relationship, tie,
              connection, battle, affair, interview, contact, link, line, problem, peace]
    examples:
      - {text: "Shops reported a rise in thefts.", keeps: in thefts}
  - id: light-noun
    why: '"The place" and "a way" say little without their modifier.'
    cost: 3
    search: narrow
    head: {lemma: $light-nouns}
    keep: {deprel: [acl, nmod, amod, compound], not: [set-off, date]}
    examples:
      - {text: "They found a quiet place.", keeps: quiet}
  - id: honorific
    why: A bare surname is curt where the source is polite.
    cost: 4
    search: narrow
    keep: {form: [mr, mr., mrs, mrs., ms, ms.], not: {head: {child: {deprel: flat}}}}
    examples:
      - {text: "Our thoughts are with Mr Sen.", keeps: Mr}
  - id: contrast
    why: What follows "but" often takes back part of what came before.
    cost: 1.5
    search: narrow
    keep: {deprel: conj, child: {form: but, deprel: cc}}
    examples:
      - {text: "The crew wants a deal but will keep striking.", keeps: striking}
  - id: identifying-clause
    why: '"The man" leaves the reader asking which.'
    cost: 3.5
    search: narrow
    head:
      upos: NOUN
      is: [{child: {form: the}}, {xpos: NNS, not: {child: {deprel: [det, "nmod:poss"]}}}]
    keep: {deprel: acl, not: set-off}
    examples:
      - {text: "Police named the man who fell.", keeps: who fell}
  - id: compound-noun
    why: A heart attack is not quite an attack, nor a death toll a toll.
    cost: 1.5
    search: narrow
    head: {upos: NOUN}
    keep: {deprel: compound, next: {upos: NOUN, not: {deprel: compound}}}
    examples:
      - {text: "The referee had a heart attack.", keeps: heart}
  - id: telling-modifier
    why: '"A service", "a rating" and "struck" lack the word that the news was in.'
    cost: 4
    search: narrow
    keep:
      - {deprel: compound, head: {lemma: $vague-nouns, upos: NOUN}}
      - {deprel: [amod, compound], quoted: true, head: {quoted: false}}
      - {deprel: [amod, advmod], form: [fatally, dead, free, critically, moderately, slightly]}
      - {deprel: [amod, compound], previous: {xpos: JJS}}
      - {deprel: conj, upos: NOUN, head: {deprel: compound, upos: NOUN}}
    examples:
      - {text: "Acme has launched a grocery service.", keeps: grocery}
      - {text: "A walker was fatally injured.", keeps: fatally}
  - id: counted-noun
    why: Nine night buses are not nine buses in all, and a minor league team is no league team.
    cost: 1.5
    search: narrow
    keep:
      - {deprel: [amod, compound], head: {upos: NOUN, child: {deprel: nummod}}}
      - {deprel: [amod, compound], next: {deprel: compound, upos: NOUN}, not: name}
      - {deprel: [amod, compound], is: [amount, {child: amount}]}
      - {deprel: amod, head: {upos: NOUN, child: {deprel: "nmod:poss", upos: PROPN}}}
    examples:
      - {text: "The city runs nine electric buses.", keeps: electric}
  - id: ranking-adjective
    why: '"First", "biggest" and "higher" are mostly the point.'
    cost: 2
    search: narrow
    keep:
      - deprel: [amod, advmod]
        is: [{xpos: [JJS, JJR, RBR]}, {form: $ordinals}, {child: {xpos: [RBS, RBR]}}]
        not: {form: [earlier, later]}
      - deprel: [nmod, acl, amod, compound]
        not: set-off
        head:
          child: {deprel: amod, is: [{xpos: JJS}, {form: $ordinals}, {child: {xpos: RBS}}]}
          not: date
    examples:
      - {text: "The town got its first cinema.", keeps: first}
  - id: quotation
    why: Each cut in a quotation shows as "…", so there should be few.
    cost: 2
    head: {quoted: true}
    keep: {quoted: true}
    examples:
      - text: '"We will mend the roof of the hall before the long winter comes," she said.'
        keeps: winter
  - id: quoted-word
    why: One word saved is not worth a "…" in the middle of a quoted phrase.
    cost: 8
    head: {quoted: true}
    keep: {quoted: true, deprel: [amod, compound, advmod, cc]}
    examples:
      - text: '"We will mend the leaking roof of the hall before the winter," she said.'
        keeps: leaking

  # Some phrases are optional by the tree, but the sentence sounds unfinished without them.

  - id: helpful-ending
    why: The sentence sounds a little unfinished without this phrase.
    cost: 2.5
    search: narrow
    keep: {completes: low, not: date}
    examples:
      - {text: "When will the public see the video from their cameras?", keeps: cameras}
  - id: expected-ending
    why: The sentence sounds unfinished without this phrase.
    cost: 6
    search: narrow
    keep: {completes: medium, not: date}
    examples:
      - {text: "It sounds to me as though the obvious answer is to do some of each.", keeps: to me}
  - id: needed-ending
    why: The sentence cannot well stop before this phrase.
    cost: 10
    search: narrow
    keep: {completes: high, not: date}
    examples:
      - {text: "I went to the hospital this morning, and I spoke with his wife.", if: spoke,
          keeps: wife}

  # A phrase that the parser hesitated over may not be a phrase at all.

  - id: low-doubt
    why: The parser was not quite sure of this phrase.
    cost: 1
    search: narrow
    keep: {doubt: low}
    examples:
      - {text: "Lawmakers say they may take that up next year.", keeps: next year}
  - id: medium-doubt
    why: The parser was unsure of this phrase.
    cost: 2.5
    search: narrow
    keep: {doubt: medium}
    examples:
      - {text: "At this hour, firefighters have the blaze about half contained.", keeps: contained}
  - id: high-doubt
    why: The parser has probably got this phrase wrong.
    cost: 4
    search: narrow
    keep: {doubt: high}
    examples:
      - {text: "You could sort of feel the temperature in the room change.", keeps: room}

  # What may stand alone, and what always goes

  - id: reported-clause
    why: '"Police said that the road is shut" may become "The road is shut".'
    promote:
      is: reported-clause
      not:
        - leans-on-pronoun
        - side: right
          descendant: {form: [he, him, his, she, her]}
          sibling:
            deprel: nsubj
            is:
              - {is: name, not: organisation}
              - {upos: PRON}
              - {lemma: $never-it, not: {lemma: [report, study, statement, source, official]}}
        - {side: right, child: {deprel: [obj, iobj, obl], form: [him, her, them, it]}}
        - side: right
          descendant: {form: [they, them, their]}
          sibling: {deprel: nsubj, xpos: [NNS, NNPS]}
          not: {child: {deprel: nsubj, xpos: [NNS, NNPS]}}
        - side: right
          descendant: {form: [it, its]}
          sibling: {deprel: nsubj, upos: PROPN}
          not: {child: {deprel: nsubj, upos: PROPN}}
    without: clause-opener
    examples:
      - {text: "Police said that the road is shut.", allows: The road is shut.}
      - {text: "He denied that police said the road is shut.", keeps: denied}
      - {text: "The agency did not say that the river is clean.", keeps: not say}
      - {text: "A study has found that rain is likely.", allows: Rain is likely.}
      - {text: "The footage showed orange balls of light flying over the town.", keeps: showed}
      - {text: "The mayor said that we are ready.", keeps: said}
      - {text: "The pilots say the airline has cut their pay.", keeps: pilots}
      - {text: "Prosecutors say a clerk was sentenced.", allows: A clerk was sentenced.}
      - {text: "Prosecutors say a clerk took the money.", keeps: Prosecutors}
      - {text: "The Hawks confirmed that Sam Reed broke his arm.", allows: Sam Reed broke his arm.}
      - {text: "Moss said that Sam Reed has his support.", keeps: Moss}
      - {text: "Moss reported that Sam Reed has his support.", keeps: Moss}
  - id: speaker-it
    why: '"Acme said it will close" may become "Acme will close".'
    promote:
      is: agentive-clause
      sibling:
        is: lone-speaker
        xpos: [NN, NNP, NNPS]
        not:
          - {lemma: [$never-it, police]}
          - {child: {deprel: flat}}
          - {xpos: NNPS, not: {form: $company-plurals}}
    replace: {is: own-subject, form: it}
    without: clause-opener
    examples:
      - {text: "Acme said it will close the plant.", allows: Acme will close the plant.}
      - {text: "Acme said it is clear that sales fell.", keeps: said, search: narrow}
      - {text: "The doctor said it would heal.", keeps: said}
      - {text: "Acme Airlines said it has cut fares.", allows: Acme Airlines has cut fares.}
  - id: speaker-he-she
    why: '"Ann Lee says she will run" may become "Ann Lee will run".'
    promote:
      is: reported-clause
      side: right
      sibling: {is: lone-speaker, upos: PROPN, child: {deprel: [flat, "nmod:desc"]}}
    replace: {is: own-subject, form: [he, she]}
    without: clause-opener
    examples:
      - {text: "Ida Moss says she will run again.", allows: Ida Moss will run again.}
      - {text: "Raj Sen's sister says he is ill.", keeps: says}
      - {text: "In a statement, Raj Sen said he has resigned.", allows: Raj Sen has resigned.}
      - {text: "After meeting Sam Reed, Raj Sen said he is ill.", keeps: said}
  - id: speaker-they
    why: '"Police say they have found" may become "Police have found".'
    promote:
      is: agentive-clause
      sibling:
        is: lone-speaker
        all: [[{xpos: [NNS, NNPS]}, {head: {xpos: VBP}}, {sibling: {deprel: aux, xpos: VBP}}]]
        not: {lemma: [witness, source, report, neighbour, neighbor]}
    replace: {is: own-subject, form: they}
    without: clause-opener
    examples:
      - {text: "Police say they have found the boat.", allows: Police have found the boat.}
      - {text: "Police say they are looking for a van.", allows: Police are looking for a van.}
  - id: spoken-lead-in
    why: '"I have to say" and "the fact is" add nothing to the clause that follows.'
    promote:
      is: clause
      quoted: false
      all:
        - - {deprel: ccomp, side: right, head: insisting}
          - {deprel: parataxis, side: right, sibling: {is: insisting, not: takes-clause}}
          - {deprel: root, all: [{child: opening-copula}, {child: own-clause-subject}]}
      not:
        - asking
        - {child: [{form: "?"}, {deprel: mark, not: {form: that}}]}
        - {xpos: VB, not: {child: {deprel: aux}}}
    without: [clause-opener, empty-opening, opening-copula, {deprel: cc}]
    examples:
      - {text: "I have to say, the soup was very good.", allows: The soup was very good.}
      - {text: "You have to remember that the dam is old.", allows: The dam is old.}
      - {text: "It turns out that the dam was never checked.", allows: The dam was never checked.}
      - {text: "The fact is that we have no money.", allows: We have no money.}
      - {text: "The main thing is that you get some rest.", keeps: thing}
      - {text: "The trouble with the plan is that it costs too much.", keeps: trouble}
      - {text: "I cannot tell you that the dam is safe.", keeps: cannot tell}
      - {text: "I would say that the dam is safe.", keeps: would say}
      - {text: "I have to tell him that the shop is shut.", keeps: tell him, search: narrow}
      - {text: "The fear is that the dam will fail.", keeps: fear}
      - {text: "The problem is not that the dam is old.", keeps: problem}
      - {text: "The problem is whether the dam will hold.", keeps: problem}
  - id: later-clause
    why: '"It was a dull day, but the ferry sailed" may become "The ferry sailed".'
    promote:
      all: [coordinate, clause]
      is:
        - {not: {descendant: third-person}}
        - {child: {form: he, deprel: nsubj}, sibling: {form: he, deprel: nsubj}}
        - {child: {form: she, deprel: nsubj}, sibling: {form: she, deprel: nsubj}}
        - {child: {form: they, deprel: nsubj}, sibling: {form: they, deprel: nsubj}}
    without: joining-word
    examples:
      - {text: "The sky was dull, but the ferry sailed.", allows: The ferry sailed.}
      - {text: "The mayor was tired, and she left early.", keeps: mayor}
      - {text: "If the dam fails, the road will flood and the town will starve.", keeps: If}
      - {text: "The clerk allegedly lied and the bank lost millions.", keeps: allegedly}
      - {text: "The crew must rest, or the ferry will sink.", keeps: must rest}
      - {text: "Guests must not light fires, and the gate shuts at ten.", keeps: must not}
  - id: later-verb
    why: '"Moss took a run-up and cleared the bar" may become "Moss cleared the bar".'
    promote:
      is: coordinate
      deprel: conj
      child: {deprel: cc}
      not:
        - clause
        - {head: passive, not: [{lemma: [die, suffer]}, {child: {deprel: [aux, cop]}}]}
        - {previous: {previous: {deprel: root}}, not: takes-object}
        - {xpos: VBP, head: {child: {deprel: aux}}}
        - {sibling: {deprel: expl}}
        - {sibling: {deprel: nsubj, is: [negator, {child: [negator, {form: only}]}]}}
        - {descendant: {form: [he, she, they]}}
        - {descendant: {form: [his, her]}, sibling: {deprel: nsubj, upos: NOUN}}
    without: joining-word
    examples:
      - {text: "Ida Moss took a run and cleared the bar.", allows: Ida Moss cleared the bar.}
      - {text: "The pair met at school, and now run a farm.", allows: The pair now run a farm.}
      - {text: "The firm bought the mill and closed it.", keeps: mill}
      - {text: "Staff were called in at dawn and handed a letter.", keeps: were called}
      - {text: "Few sailors stayed and mended the nets.", keeps: stayed}
      - {text: "The clerk allegedly took the cash and left town.", keeps: allegedly}

  # The wide search: cuts that only a harm model can tell to be safe

  - id: frame
    why: '"It is clear that" and "I think" may go, and leave their clause.'
    search: wide
    promote:
      deprel: [ccomp, csubj]
      all: [clause, finite]
      head: frame
      quoted: false
      not:
        - {descendant: third-person, sibling: {deprel: nsubj, not: {upos: PRON}}}
        - asking
        - {child: {deprel: mark, not: {form: that}}}
        - {child: {deprel: [nsubj, obj, obl, advmod], child: question-word}}
        - {ancestor: {deprel: [acl, csubj, nsubj, obj]}}
        - {descendant: personal-pronoun, not: {sibling: {deprel: nsubj, form: [i, we, you, it]}}}
    without: clause-opener
    examples:
      - {text: "I think the ferry is late.", allows: The ferry is late.}
      - {text: "It is obvious that prices rose.", allows: Prices rose.}
      - {text: "I do not think the ferry is late.", keeps: not think}
      - {text: "Moss thinks the ferry is late.", keeps: thinks}
  - id: remark
    why: '"The odd thing is that" and "what this means is that" may go.'
    search: wide
    promote:
      deprel: root
      quoted: false
      all: [finite, {child: own-clause-subject}, {child: remark-subject}, {child: remark-copula}]
    without: [clause-opener, remark-subject, remark-copula, {deprel: cc}]
    examples:
      - {text: "The odd thing is that the door was open.", allows: The door was open.}
      - {text: "The best thing is that you get some rest.", keeps: thing}
      - {text: "What she fears is that the dam is weak.", keeps: fears}
      - {text: "What critics say is that the dam is weak.", keeps: critics}
      - {text: "What this means is that prices will rise.", allows: Prices will rise.}
      - {text: "What this does not mean is that prices will rise.", keeps: not}
      - {text: "What this could mean is that prices will rise.", keeps: could}
      - {text: "What it probably means is that prices will rise.", keeps: probably}
      - {text: "The critics' point is that the dam is weak.", keeps: critics}
      - {text: "The thing that he denies is that the dam is weak.", keeps: thing}
  - id: first-clause-goes
    why: A later clause may take the place of the first.
    search: wide
    lift:
      is: [second-conjunct, {deprel: parataxis, side: right, quoted: false}]
      all: [clause, predicate]
      head:
        is: [predicate, {deprel: root, upos: [NOUN, ADJ, ADV, INTJ], not: qualified}]
        not: {lemma: [$claiming-verbs, accuse, deny], not: takes-object}
      not:
        - {lemma: [$reporting-verbs, $claiming-verbs], not: takes-object}
        - {upos: AUX}
        - {sibling: {form: $hedge-adverbs}}
        - {sibling: {form: "?"}, not: asking}
        - {head: {deprel: [acl, xcomp]}}
        - {child: {form: [he, she, they], deprel: nsubj}, sibling: {deprel: nsubj, upos: [NOUN,
            PROPN]}}
    inherit: [{deprel: mark}, conditional, {deprel: [obl, advcl], side: left}]
    without: {deprel: cc}
    examples:
      - {text: "The mill is old, and it needs a roof.", allows: It needs a roof.}
      - {text: "If it rains, the road floods and the town starves.", keeps: If}
  - id: first-verb-goes
    why: '"She ran up and jumped" may become "she jumped".'
    search: wide
    lift:
      all: [second-conjunct, finite]
      head: [finite, {deprel: acl}]
      not:
        - clause
        - {sibling: [{deprel: expl}, {form: $hedge-adverbs}, {deprel: nsubj, is: qualified}]}
        - {head: passive, not: [{lemma: [die, suffer]}, {child: {deprel: [aux, cop]}}]}
        - {child: {deprel: obj, form: [it, them]}}
    inherit:
      - {deprel: [nsubj, mark, cc]}
      - {deprel: [obl, advcl], side: left}
      - {is: question-word}
    without: {deprel: cc}
    examples:
      - {text: "We met a man who sings and plays.", allows: We met a man who plays.}
  - id: first-conjunct-goes
    why: '"Bread and butter" may become "butter".'
    search: wide
    lift:
      all: [second-conjunct, agreeing]
      is:
        - {xpos: VB, head: {xpos: VB}}
        - {xpos: VBN, head: {xpos: VBN}}
        - {xpos: VBG, head: {xpos: VBG}}
        - {upos: [ADJ, ADV], head: {upos: [ADJ, ADV], not: {form: $ordinals}}}
        - {head: {deprel: amod, not: {form: $ordinals}}}
        - upos: [NOUN, PROPN]
          head: {upos: [NOUN, PROPN, PRON]}
          not:
            - {is: plural, sibling: {form: [a, an, this, that, each, every]},
                not: {child: {deprel: det}}}
            - {is: name, previous: {previous: name}, not: {sibling: {deprel: conj}}}
      not:
        - [clause, {child: {deprel: [aux, cop]}}, {head: negated}]
        - {upos: [NOUN, PROPN], head: [{deprel: root, not: clause}, said-of-several]}
    inherit:
      - {deprel: [nsubj, expl, aux, cop, mark, case, cc, det, "nmod:poss"]}
      - {deprel: [obl, advcl, advmod], side: left, head: predicate}
      - {is: qualifier, not: {deprel: [amod, compound]}}
    without: {deprel: cc}
    examples:
      - {text: "They sell bread and butter.", allows: They sell butter.}
      - {text: "It is a big and old house.", allows: It is an old house.}
      - {text: "She left a deep and lasting mark.", allows: She left a lasting mark.}
      - {text: "The cook and the owner are leaving.", keeps: cook}
      - {text: "Do not shake the bottle, and keep the lid on.", keeps: not shake}
  - id: hollow-noun
    why: '"Accused of charges of fraud" may become "accused of fraud".'
    search: wide
    lift:
      deprel: nmod
      side: right
      quoted: false
      is: agreeing
      child:
        deprel: case
        is: [{form: of}, {form: [with, in, for, on, about], head: [{upos: NOUN}, date]}]
      head:
        is:
          - {deprel: [obj, obl, nmod, conj], upos: [NOUN, DET]}
          - {deprel: [nsubj, root], is: [{lemma: $hollow-nouns}, {form: [many, all, each, some]}]}
        not:
          - [qualified, amount, idiom-noun]
          - {form: [half, third, quarter, percent, part, lack, absence, risk, threat, chance]}
      not: [set-off, {ancestor: conditional}, {child: {deprel: case, form: $exceptions}}]
    inherit:
      - {deprel: [case, cc, mark, nsubj, cop, aux]}
      - {deprel: [obl, advcl, advmod], side: left, head: predicate}
    without: {deprel: case}
    examples:
      - {text: "He was cleared of charges of fraud.", allows: He was cleared of fraud.}
      - {text: "A number of people are waiting.", allows: People are waiting.}
      - {text: "A group of people is waiting.", keeps: group}
      - {text: "Police found no evidence of fraud.", keeps: no evidence}
  - id: time-of-day
    why: '"On Monday night" may become "on Monday".'
    search: wide
    lift:
      deprel: compound
      form: $days
      quoted: false
      next: {form: [morning, afternoon, evening, night], deprel: [obl, nmod]}
      not: {ancestor: [conditional, negated, ruling]}
    inherit: {side: left}
    examples:
      - {text: "The mill burnt down on Monday night.", allows: The mill burnt down on Monday.}
      - {text: "You must pay by Friday morning.", if: Friday, keeps: morning}
  - id: hollow-link
    why: '"The crews stuck on those ships" may become "the crews on those ships".'
    search: wide
    lift:
      side: right
      quoted: false
      is:
        - {deprel: [obl, nmod], child: {deprel: case, not: {form: [of, by, than, as, $exceptions]}}}
        - {deprel: acl, head: {deprel: nmod}}
        - {deprel: acl, child: {xpos: TO}, head: {form: [bid, effort, attempt, move]}}
      head:
        is:
          - {deprel: acl, not: [set-off, takes-object]}
          - {deprel: advcl, side: right, not: [set-off, takes-object, clause, conditional]}
          - {deprel: [obl, nmod], child: {deprel: case, not: {form: $exceptions}}}
          - {deprel: advmod, xpos: RB}
        not: [qualified, {head: negated}]
      not: [set-off, {ancestor: conditional}]
    examples:
      - {text: "We met the staff working at the port.", allows: We met the staff at the port.}
      - {text: "He sold the van in a bid to raise cash.", allows: He sold the van to raise cash.}
  - id: apposition
    why: '"Its founder, Ida Moss, left" may become "Ida Moss left".'
    search: wide
    lift:
      deprel: appos
      side: right
      quoted: false
      is: [name, {child: {deprel: [det, "nmod:poss"]}}, plural]
      all:
        - - {not: {head: {deprel: nsubj}}}
          - {head: numberless}
          - {xpos: [NN, NNP], head: {xpos: [NN, NNP]}, not: {child: {deprel: conj}}}
      head: {deprel: [nsubj, obj, obl, nmod], not: [qualified, {child: {deprel: conj}}]}
      not: [{after: {upos: PUNCT, not: {form: ","}}}, {is: name, head: name}]
    inherit: {deprel: case}
    examples:
      - {text: "Its founder, Ida Moss, left in May.", allows: Ida Moss left in May.}
  - id: hollow-verb
    why: '"Will begin to fall" may become "will fall".'
    search: wide
    lift:
      deprel: xcomp
      xpos: VB
      quoted: false
      head: {lemma: $hollow-verbs, xpos: VB, not: [qualified, {child: {deprel: [obj, iobj]}}]}
    inherit: {side: left}
    without: {xpos: TO}
    examples:
      - {text: "Prices will begin to fall.", allows: Prices will fall.}
      - {text: "Prices began to fall.", keeps: began}
  - id: which-is
    why: '"The plan, which was approved" may become "the plan, approved".'
    search: wide
    free: [relative-be, {next: relative-be}, {is: wh-subject, next: {next: relative-be}}]
    examples:
      - text: The plan, which was approved in May, has failed.
        allows: The plan, approved in May, has failed.
      - {text: "We met a man who is tall.", if: tall, keeps: who is}
      - {text: "We mend boats that have been hit by ice.", allows: We mend boats hit by ice.}
  - id: optional-link
    why: '"Opens on Monday" may become "opens Monday", and "thought that" "thought".'
    search: wide
    free:
      quoted: false
      is:
        - form: that
          deprel: mark
          head: {deprel: [ccomp, csubj, advcl], side: right}
          previous: {not: {upos: PUNCT}}
        - {form: [that, which, whom], deprel: obj, head: {deprel: "acl:relcl", not: set-off}}
        - {form: "on", deprel: case, next: {form: $days}, head: {deprel: obl}}
        - {form: "on", deprel: case, next: {form: $months}, previous: {upos: VERB}}
        - {form: of, previous: {form: [all, both, half, outside, inside]}, next: {upos: DET}}
        - of-the
        - {previous: of-the}
        - {form: from, deprel: mark, head: {head: {lemma: [stop, prevent]}}}
        - {xpos: TO, head: {deprel: xcomp, head: {lemma: help}}}
        - {form: in, next: {form: order, next: {xpos: TO}}}
        - {form: being, deprel: "aux:pass", previous: {lemma: be}}
        - {form: [has, have], deprel: aux, head: plain-perfect}
        - {form: do, deprel: aux, previous: {deprel: nsubj}, next: {xpos: VB}}
        - {form: up, deprel: "compound:prt", head: {lemma: [open, close, finish, clean, meet, heat]}}
    examples:
      - {text: "The shop opens on Monday.", allows: The shop opens Monday.}
      - {text: "It is the book that I read.", allows: It is the book I read.}
      - {text: "I do know the answer.", allows: I know the answer.}
      - {text: "They opened up a shop.", allows: They opened a shop.}
      - {text: "Most of the shops have closed.", allows: Most shops closed.}
      - {text: "She has lived here for ten years.", keeps: has lived}
  - id: to-be
    why: '"Seems to be safe" may become "seems safe".'
    search: wide
    free:
      is: [{form: to, next: {form: be, deprel: cop}}, {form: be, deprel: cop, previous: {form: to}}]
      head: {deprel: xcomp, head: {lemma: [seem, appear, prove, consider, deem, find, declare]}}
      quoted: false
    examples:
      - {text: "The bridge seems to be safe.", allows: The bridge seems safe.}
  - id: optional-article
    why: A plural, a mass noun and a later item of a list can do without an article.
    search: wide
    free:
      deprel: det
      quoted: false
      is:
        - {form: [the, some, all, these, any], head: [{xpos: NNS}, {form: $mass-nouns}]}
        - {form: the, head: {deprel: conj, head: {child: {form: the}}}}
        - {form: [a, an], head: {deprel: conj, head: {child: {form: [a, an]}}}}
        - {form: [a, an, the], head: {deprel: appos, xpos: NN, child: {deprel: nmod}}}
      not:
        - {sibling: [{xpos: JJS}, {form: [$ordinals, same, few]}, {deprel: "det:predet"}]}
        - {sibling: {deprel: nummod}}
        # Where a list says who or what several things are, its articles do the counting.
        - {head: {deprel: nsubj, head: {upos: [NOUN, PROPN], child: {deprel: cop}}}}
        - head:
            deprel: conj
            head:
              - {child: {deprel: nsubj, xpos: NNS}, upos: NOUN}
              - {deprel: [appos, parataxis], head: {child: {deprel: nummod}}}
        - {head: [{deprel: nmod, head: quantifier}, {shape: number}]}
        - {form: some, head: {deprel: nsubj}}
        - {form: [all, any], ancestor: negated, not: {form: any, head: {deprel: obj}}}
    examples:
      - {text: "They set the prices.", allows: They set prices.}
      - {text: "He took the map and the compass.", allows: He took the map and compass.}
      - {text: "We do not sell any maps.", allows: We do not sell maps.}
      - {text: "They closed the three schools.", if: three, keeps: the three}
      - {text: "The suspects are a nurse and a driver.", if: driver, keeps: a driver}
      - {text: "The suspects are a nurse and a driver.", keeps: The suspects}
  - id: repeated-word
    why: After "and", a subject or a preposition need not be said again.
    search: wide
    free:
      quoted: false
      head: {deprel: conj, child: {deprel: cc}}
      is:
        - {form: he, deprel: nsubj, head: {sibling: {form: he, deprel: nsubj}}}
        - {form: she, deprel: nsubj, head: {sibling: {form: she, deprel: nsubj}}}
        - {form: it, deprel: nsubj, head: {sibling: {form: it, deprel: nsubj}}}
        - {form: they, deprel: nsubj, head: {sibling: {form: they, deprel: nsubj}}}
        - {form: i, deprel: nsubj, head: {sibling: {form: i, deprel: nsubj}}}
        - {form: we, deprel: nsubj, head: {sibling: {form: we, deprel: nsubj}}}
        - {form: you, deprel: nsubj, head: {sibling: {form: you, deprel: nsubj}}}
        # These might stand for an object instead.
        - form: [he, she, it]
          deprel: nsubj
          head:
            sibling: {deprel: nsubj, xpos: [NN, NNP]}
            not: {sibling: {deprel: obj, not: plural}}
        - form: they
          deprel: nsubj
          head: {sibling: {deprel: nsubj, is: plural}, not: {sibling: {deprel: obj, is: plural}}}
        - {form: to, head: {sibling: {form: to}}}
        - {form: of, head: {sibling: {form: of}}}
        - {form: in, head: {sibling: {form: in}}}
        - {form: for, head: {sibling: {form: for}}}
        - {form: that, deprel: mark}
      previous: {deprel: cc}
      not: {deprel: nsubj, head: {sibling: {deprel: [conj, ccomp], is: clause}}}
    examples:
      - {text: "She sat down and she wrote.", allows: She sat down and wrote.}
      - {text: "The firm bought the mill and it closed.", if: closed, keeps: it closed}
  - id: optional-object
    why: '"Settled the case" may become "settled".'
    search: wide
    free:
      quoted: false
      side: right
      is:
        - {deprel: obj, head: {lemma: $object-free-verbs, not: {child: {deprel: xcomp}}}}
        - {deprel: iobj, head: {lemma: [show, offer, send, ask, warn, promise, cost, pay]}}
      not: [qualified, {head: negated}, {ancestor: conditional}]
    examples:
      - {text: "The firm has settled the case.", allows: The firm has settled.}
  - id: dateline
    why: Where a report was filed is not part of the news.
    drop:
      - {deprel: "parataxis:dateline"}
      - {deprel: "parataxis:label", is: [{form: $news-desks}, {child: {form: $news-desks}}]}
    examples:
      - {text: "OSLO (Newswire) - The ferry strike ended on Friday.", never: OSLO}
  - id: filler
    why: '"You know" and "um" say nothing. In a quotation they are left to the reranker.'
    drop: {deprel: "discourse:filler", quoted: false}
    examples:
      - {text: "Well, you know, the farm is, um, losing money.", never: [know, um]}
      - {text: "And you know, we had complained about the roof.", never: know}
      - text: "It was not easy, I mean, I missed my son."
        allows: "It was not easy, I missed my son."
