# The default rules for English. docs/rules.md explains the language.
# A file that extends this one can add words to any list by giving a list of the same name.
version: 1

lists:
  negation: [not, "n't", nt, never, no, none, nobody, nothing, nowhere, neither, nor, without, non,
    hardly, barely, scarcely, rarely, seldom, few, little, unable, unlikely]
  hedge-adverbs: [allegedly, reportedly, supposedly, apparently, purportedly, ostensibly, seemingly,
    presumably, possibly, probably, perhaps, maybe, likely, potentially, arguably, conceivably,
    theoretically, hypothetically, hopefully, almost, nearly, virtually, practically, partly,
    partially, mostly, largely, mainly, roughly, approximately, falsely, wrongly, wrongfully,
    mistakenly, incorrectly, erroneously, accidentally, inadvertently, unintentionally, unknowingly,
    unwittingly, unsuccessfully, jokingly, sarcastically, formerly, previously, once, initially,
    originally, temporarily, briefly, provisionally, tentatively, conditionally, sometimes,
    occasionally, usually, typically, normally, generally, often, illegally, unlawfully, improperly,
    unfairly, poorly, badly, insufficiently, narrowly, reputedly, effectively, unofficially,
    otherwise, evidently, half, sort, kind, relatively, prematurely, indirectly, nominally]
  limiting-adverbs: [only, solely, exclusively, merely, too, enough, less, least, more, most, longer,
    anymore, yet, ever, so, as, twice, daily, weekly, monthly, hourly, annually, ago, else, alone,
    apiece, each, rather, instead]
  changing-adjectives: [former, ex, late, future, potential, possible, probable, likely, prospective,
    would-be, alleged, suspected, accused, supposed, purported, presumed, reported, rumoured, rumored,
    apparent, so-called, self-styled, fake, false, bogus, phony, phoney, counterfeit, forged, mock,
    sham, pseudo, imitation, artificial, synthetic, virtual, simulated, fictional, fictitious,
    imaginary, toy, replica, model, dummy, attempted, failed, aborted, botched, foiled, proposed,
    planned, expected, projected, estimated, predicted, intended, threatened, pending, draft, acting,
    interim, deputy, vice, assistant, associate, shadow, honorary, retired, outgoing, incoming,
    ousted, aspiring, would, unconfirmed, unproven, unverified, unfounded, baseless, partial, near,
    suspended, conditional, provisional, hypothetical, wrong, illegal, unauthorised, unauthorized,
    stolen, missing, onetime, erstwhile, then, previous, perceived, claimed, wrongful, hoax, spoof,
    maximum, minimum, average, median, net, gross, involuntary, negative, zero, insufficient, poor,
    bad, inadequate, excessive, adverse, opposite, rival]
  selecting-adjectives: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth,
    last, next, only, sole, same, other, another, own, such, many, much, several, few, little, more,
    most, less, least, fewer, enough, various, certain, multiple, numerous, half, top, final, past,
    latter, following, coming, consecutive, straight, different, similar, "*0th", "*1st", "*2nd",
    "*3rd", "*4th", "*5th", "*6th", "*7th", "*8th", "*9th", "*1th", "*2th", "*3th"]
  ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, last, only,
    sole, "*0th", "*1st", "*2nd", "*3rd", "*4th", "*5th", "*6th", "*7th", "*8th", "*9th", "*1th",
    "*2th", "*3th"]
  conditions: [if, unless, until, till, provided, providing, assuming, whether, except, lest, once,
    whenever, wherever, pending, barring, supposing]
  exceptions: [except, excluding, excepting, barring, bar, save, without, until, till, pending, than,
    instead, apart, aside, unlike, per, versus, vs, vs.]
  days: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, today, yesterday, tomorrow,
    tonight]
  months: [january, february, march, april, may, june, july, august, september, october, november,
    december, jan., feb., aug., sept., sep., oct., nov., dec.]
  periods: [second, minute, hour, day, week, weekend, fortnight, month, quarter, year, decade, century,
    morning, afternoon, evening, night, noon, midnight, spring, summer, autumn, fall, winter, season,
    time, a.m., p.m., am, pm]

  # Verbs of saying that vouch for what is said. "Claim", "allege", "deny" and "fear" do not.
  reporting-verbs: [say, tell, announce, report, confirm, reveal, state, add, note, show, find,
    disclose, explain, inform, learn, conclude, stress, declare]
  doubtful-speakers: [rumour, rumor, post, tweet, critic, opponent, hoax, myth, legend, gossip, tabloid,
    propaganda, conspiracy, theorist, sceptic, skeptic, some, many, others, lawsuit, suit, complaint,
    indictment, accuser, plaintiff, prosecutor, prosecution, liar, scammer, fraudster, ad, advert]
  people: [minister, president, man, woman, spokesman, spokeswoman, spokesperson, chairman,
    chairwoman, chief, leader, secretary, governor, mayor, senator, coach, manager, director, star,
    actor, actress, singer, boss, captain, player, striker, judge, official, officer, executive]
  # "It" before these need not stand for anything.
  dummy-predicates: [seem, appear, happen, rain, snow, take, look, turn, matter, remain, become,
    make, cost, feel, sound, mean, depend, help, pay, come, get, hurt, follow, go, work, occur]

  # Nouns that say little until something says which.
  light-nouns: [one, those, that, thing, something, anything, everything, nothing, someone, somebody,
    anyone, anybody, everyone, everybody, way, place, time, day, moment, point, reason, fact, kind,
    sort, type, part, lot, number, amount, all, people, person, case, situation, idea, step, role,
    position, area, level, side, state, manner, basis, effort, attempt, bid, move, sign, chance]
  # Verbs that are whole with neither an object nor a phrase after them.
  self-sufficient-verbs: [die, resign, retire, arrive, win, lose, rise, fall, drop, decline, increase,
    decrease, grow, close, open, reopen, begin, start, end, resume, continue, collapse, crash,
    explode, erupt, escape, flee, survive, recover, improve, surge, soar, jump, climb, slip, plunge,
    tumble, gain, rally, strike, protest, meet, marry, return, quit, apologise, apologize, drown,
    disappear, vanish, fail, stop, happen, occur, perform, speak, play, compete, leave, expand,
    sink, burn, surrender, testify, wait, sleep, laugh, smile, cry, eat, slow, expire]
  self-sufficient-passives: [kill, arrest, injure, wound, hurt, shoot, stab, murder, rob, attack,
    assault, rescue, evacuate, detain, kidnap, abduct, release, free, fire, sack, suspend, dismiss,
    cancel, postpone, delay, close, destroy, damage, steal, identify, hospitalize, hospitalise, jail,
    approve, reject, announce, launch, complete, open, publish, recover, seize, elect, honour, honor]

patterns:
  clause: {child: {deprel: [nsubj, csubj, expl]}}
  predicate: [{upos: [VERB, AUX]}, {child: {deprel: cop}}]
  set-off: {after: {form: [",", "(", "[", "—", "–", "--", "-", ";", ":"]}}
  negator:
    - {form: $negation, not: {form: [few, little], sibling: {deprel: det}}}
  negated:
    child:
      - {is: negator, deprel: advmod, not: {next: {form: [only, just]}}}
      - {deprel: [nsubj, obj], is: [negator, {child: {is: negator, deprel: [det, amod, cc]}}]}
  time:
    - {form: [$days, $months]}
    - {lemma: $periods}
    - {form: ["19*", "20*"], upos: NUM}
    - {upos: NUM, child: {form: $months}}
  date: {is: time, not: {child: [{deprel: nummod}, {form: [for, by, until, before, within, since]}]}}
  modifier: {deprel: [amod, compound, nmod, acl, advmod, obl, advcl]}
  restrictive:
    is: modifier
    not:
      - {is: set-off, side: right}
      - {deprel: [obl, advcl, advmod], side: left, head: predicate}
      - {deprel: [obl, nmod], is: date}
      - {deprel: [obl, advcl], child: {form: [after, despite, following, amid, during, according]}}
      - {deprel: advcl, child: {form: [as, although, though, since]}}
  conditional: {deprel: [advcl, obl], child: {deprel: [mark, case], form: $conditions}}
  question-word: {xpos: [WDT, WP, "WP$", WRB]}
  name: {upos: PROPN, not: {form: $days}}
  generic:
    - xpos: [NN, NNS]
      not: {child: [{deprel: [nummod, "nmod:poss"]}, {form: [the, this, that, these, those, a, an]}]}
    - {form: [those, anyone, anybody, everyone, everybody, anything, everything, all, nobody]}
  general-statement:
    - {xpos: [VBP, VBZ]}
    - {child: [{xpos: MD}, {deprel: [cop, "aux:pass"], xpos: [VBP, VBZ]}]}
    - negated
  command: {xpos: VB, deprel: [root, conj, parataxis], not: [clause, {head: clause}, {child: {deprel: mark}}]}
  takes-object: {child: {deprel: [obj, ccomp, xcomp]}}
  passive: [{child: {deprel: ["aux:pass", "nsubj:pass"]}}, {xpos: VBN, deprel: [acl, advcl], not: {child: {deprel: aux}}}]

  plain-report:
    lemma: $reporting-verbs
    xpos: [VBD, VBZ, VBP, VBN]
    deprel: root
    not:
      - negated
      - child:
          - {xpos: MD}
          - {form: ["?", $hedge-adverbs]}
          - conditional
          - {deprel: aux, lemma: do}
          - {deprel: "aux:pass"}
          - {deprel: nsubj, is: [doubtful, {child: doubtful}, {form: [i, we, you]}]}
          - {deprel: conj, child: {form: but}}
  plain-aside: {lemma: $reporting-verbs, not: [negated, {child: {deprel: nsubj, is: doubtful}}]}
  doubtful: {lemma: [$doubtful-speakers, fake, false, viral, unconfirmed, unverified, discredited]}
  personal-pronoun:
    form: [i, me, my, mine, myself, we, us, our, ours, ourselves, you, your, yours]
    upos: PRON
  third-person: {form: [he, him, his, she, her, hers, it, its, they, them, their, theirs], upos: PRON}
  reported-clause:
    deprel: ccomp
    head: plain-report
    is: clause
    quoted: false
    not:
      - {child: [{form: [whether, if]}, question-word, {child: question-word, deprel: [nsubj, obj, obl]}]}
      - {child: {form: [should, must, ought], deprel: aux}}
      - {child: {deprel: nsubj, quoted: true}}
      - {descendant: personal-pronoun}
      - {xpos: VB, not: {child: {deprel: aux}}}
  lone-speaker:
    deprel: nsubj
    upos: [NOUN, PROPN]
    not:
      - {child: [{deprel: ["nmod:poss", conj]}, {deprel: [nmod, acl], not: {is: set-off}}]}
      - {sibling: [{deprel: [obj, iobj]}, {deprel: [obl, advcl], side: left, not: date}]}
      - {sibling: {deprel: obl, child: {form: [of, about, to]}}}
  own-subject: {deprel: nsubj, previous: [{form: that}, {deprel: root}, {head: {deprel: root}, is: time}, {head: {is: time}}]}
  agentive-clause:
    is: reported-clause
    upos: VERB
    side: right
    not: [{child: {deprel: [expl, csubj]}}, {lemma: $dummy-predicates}, {is: passive}]
  clause-opener: [{deprel: mark, form: that}]

rules:
  # Grammar

  - id: subject
    why: A clause without its subject is not a sentence.
    keep: {deprel: [nsubj, csubj, expl]}
  - id: object
    why: A verb keeps its objects and the clauses that complete it.
    keep: {deprel: [obj, iobj, ccomp, xcomp]}
  - id: auxiliary
    why: Auxiliaries and copulas carry tense, mood and hedges such as "may".
    keep: {deprel: [aux, cop]}
  - id: function-word
    why: Determiners, prepositions and subordinators tie a phrase to the sentence.
    keep: {deprel: [det, case, mark]}
  - id: possessor
    why: A possessor stands in the place of an article.
    keep: {deprel: "nmod:poss"}
  - id: multiword
    why: Particle verbs and fixed expressions are one word in all but spelling.
    keep: {deprel: ["compound:prt", fixed, flat, goeswith, orphan]}
  - id: relative-word
    why: A question or a relative clause keeps its "why", "which" or "where".
    keep:
      - question-word
      - {deprel: [obl, advmod, nmod], child: {is: question-word, side: left}}
      - {deprel: obl, upos: ADP}
  - id: free-relative
    why: '"What" and "where" mean nothing without their clause.'
    head: question-word
    keep: {deprel: [acl, advcl]}
  - id: conjunction
    why: A conjunct and its "and" go together.
    together: [{deprel: conj, child: {deprel: cc}}, {deprel: cc}]
  - id: list-keeps-its-end
    why: Without its last item a list has no "and".
    keep: {deprel: conj, child: {deprel: cc}}
    as_long_as: {deprel: conj, not: {child: {deprel: cc}}}
  - id: paired-conjunction
    why: '"Both", "either", "neither" and "between" promise a second half.'
    keep:
      - {deprel: "cc:preconj"}
      - {deprel: conj, head: {child: [{deprel: "cc:preconj"}, {form: [both, either, neither, between]}]}}
      - {deprel: conj, head: {head: {child: {form: between}}, deprel: [nummod, compound]}}
      - {deprel: [conj, parataxis], head: {child: {form: [only, just], previous: {form: not}}}}
  - id: joint-subject
    why: Half of "A and B" does not agree with a plural verb, and did not meet or marry alone.
    keep:
      deprel: conj
      head: {deprel: nsubj, not: {xpos: [NNS, NNPS]}}
  - id: shared-noun
    why: '"The first and second floors" is plural only with both.'
    keep: {deprel: conj, head: [{deprel: [compound, nummod, "nmod:poss", case, aux, mark]}, {deprel: amod, head: {xpos: NNS}}]}
  - id: shared-object
    why: In "buy and sell shares" the first verb has no object without the second.
    keep: {deprel: conj, upos: VERB, after: {upos: VERB, not: takes-object}, is: takes-object}
  - id: comparison
    why: A comparison keeps both of its sides.
    keep:
      - {child: {form: than, deprel: [case, mark]}}
      - {xpos: [JJR, RBR, JJS, RBS]}
      - {deprel: [advcl, obl, nmod], head: {child: {form: [as, so, too, enough, such, same], deprel: [advmod, amod, "det:predet"]}}, child: {form: [as, that, to, for]}}
      - {deprel: advmod, child: {form: [as, so, too], deprel: advmod}}
      - {child: {xpos: [JJR, RBR]}, deprel: [amod, advmod]}
  - id: adjective-complement
    why: '"Aware of", "able to" and "close to" need what follows.'
    head: [{upos: ADJ}, {upos: ADV, not: {deprel: root}}]
    keep: {deprel: [obl, advcl, nmod], not: [set-off, date, {side: left, head: predicate}, {deprel: advcl, not: {child: {form: [to, of, for, at, in, about]}}}]}
  - id: verb-complement
    why: A verb with no object needs the phrase that comes straight after it.
    head:
      upos: [VERB, AUX]
      not:
        - takes-object
        - {lemma: $self-sufficient-verbs}
        - {lemma: $self-sufficient-passives, is: passive}
    keep:
      deprel: [obl, advcl, advmod]
      after: [{upos: [VERB, AUX]}, {deprel: ["compound:prt", advmod], side: right}, {form: $days}]
      side: right
      not: [{is: date, sibling: {deprel: [obl, advcl], side: right, not: date}}, {form: $days}]
  - id: participle-complement
    why: '"A car driven" and "talks held" say nothing yet.'
    head: {xpos: [VBN, VBG], deprel: [acl, advcl], not: [takes-object, clause]}
    keep: {deprel: [obl, advcl, advmod], after: {xpos: [VBN, VBG]}, side: right}
  - id: governed-preposition
    why: These verbs mean something else, or nothing, without their preposition.
    keep:
      deprel: [obl, advcl]
      side: right
      is:
        - {child: {form: [of, into, onto, "off", out], deprel: [case, mark], not: {head: {form: because}}}}
        - child: {form: [on, upon]}
          not: date
          head: {lemma: [depend, rely, focus, base, insist, concentrate, count, impose, spend, blame, call, embark, comment, agree, congratulate, bet, centre, center, hinge, work, keep, take, cast, shed, set, turn, go, be]}
        - child: {form: to}
          head: {lemma: [lead, refer, belong, sentence, link, attribute, give, send, hand, bring, take, add, contribute, return, move, transfer, admit, plead, appoint, name, promote, elect, compare, devote, dedicate, subject, expose, commit, owe, limit, restrict, reduce, urge, pay, come, go, turn, draw, tie, relate, connect, extend, lose, respond, put, change, switch, push, drive, prove, use]}
        - child: {form: with}
          head: {lemma: [charge, link, provide, replace, deal, compare, connect, associate, equip, credit, diagnose, combine, share, fill, present, sign, reach, part, team, partner, merge, agree, hit, slap, threaten, leave, confuse, cope, comply, end, meet, trust]}
        - child: {form: from}
          head: {lemma: [prevent, stop, ban, bar, keep, prohibit, protect, remove, suffer, benefit, stem, range, save, withdraw, separate, distance, exclude, exempt, discourage, block, free, come, recover, rule, take, expel, suspend]}
        - child: {form: for}
          not: time
          head: {lemma: [call, ask, blame, pay, apply, search, look, wait, prepare, account, qualify, file, run, opt, push, nominate, thank, criticise, criticize, praise, make, set, mistake, swap, exchange, head, vote, stand, schedule, slate, pave, open]}
        - child: {form: as}
          deprel: obl
          head: {upos: VERB}
        - child: {form: [in, at]}
          not: date
          head: {lemma: [result, involve, participate, invest, believe, engage, specialise, specialize, succeed, aim, look, value, keep, hold, find, leave, take, remain, stay, live, stand, land, end]}
        - child: {form: [against, about, through, under, behind, toward, towards]}
          head: {upos: VERB}
          not: set-off
        - head: {lemma: [put, place, lay, locate, situate, insert, throw, last, cost, weigh]}
          not: [date, set-off]
  - id: verb-adverb
    why: '"Go ahead", "do well" and "come home" are not "go", "do" and "come".'
    keep:
      deprel: advmod
      side: right
      form: [ahead, well, back, away, home, forward, apart, together, aside, abroad, up, down, out, "off", over, behind, around, along, underway, hard, far, high, low, short, close, seriously, public, live]
  - id: noun-of
    why: '"The name" and "the death" need their "of".'
    head: {not: {upos: PROPN}}
    keep: {deprel: nmod, child: {form: of}, not: set-off}
  - id: noun-clause
    why: '"A plan to" and "the news that" need their clause.'
    keep: {deprel: acl, child: {deprel: mark}, not: [set-off, {deprel: "acl:relcl"}]}
  - id: noun-preposition
    why: '"A rise in" and "a ban on" need what follows.'
    keep:
      deprel: nmod
      side: right
      not: [set-off, date]
      is:
        - {child: {form: [between, against, into, about, toward, towards]}}
        - {child: {form: in}, head: {lemma: [rise, increase, decline, drop, fall, growth, change, cut, interest, stake, role, part, decrease, reduction, jump, surge, improvement, gain, involvement, confidence, place, spot, investment, shift, slowdown]}}
        - {child: {form: [on, over]}, head: {lemma: [ban, impact, effect, attack, pressure, tax, focus, war, crackdown, restriction, limit, emphasis, eye, sight, influence, control, concern, dispute, victory, win]}}
        - {child: {form: to}, head: {lemma: [access, link, tie, threat, end, response, approach, tribute, damage, change, visit, trip, return, solution, answer, alternative, blow, boost, commitment, way, door, move, addition, right, key, opposition, challenge]}}
        - {child: {form: for}, head: {lemma: [need, demand, call, plan, support, responsibility, reason, way, search, request, bid, candidate, room, time, exchange, return, preparation, application, nomination, proposal]}}
        - {child: {form: with}, head: {lemma: [deal, agreement, contract, partnership, talk, meeting, relationship, tie, connection, way, battle, affair, interview, contact, link, line, problem]}}
  - id: light-noun
    why: '"The one", "those" and "a way" say nothing without their modifier.'
    head: {lemma: $light-nouns}
    keep: {deprel: [acl, nmod, amod, compound], not: [set-off, date]}
  - id: predicate-noun
    why: '"It is a company" is not what "it is a company that makes boats" says.'
    head: {upos: NOUN, is: [{child: {deprel: cop}}, {deprel: xcomp}]}
    keep: {deprel: [acl, nmod], after: {upos: NOUN, is: [{child: {deprel: cop}}, {deprel: xcomp}]}, not: date}
  - id: selecting-adjective
    why: '"Last", "other" and "several" do the work of a determiner.'
    keep: {deprel: amod, form: $selecting-adjectives}
  - id: time-phrase
    why: '"Monday morning" does not become "morning", nor "in recent years" "in years".'
    head: time
    keep: {deprel: [amod, compound, "nmod:unmarked", advmod], not: {form: [early, late, earlier, later]}}
  - id: description
    why: '"Giant Vodafone" needs to be "telecoms giant Vodafone", or "Vodafone".'
    head: {deprel: ["nmod:desc", compound, amod], not: {upos: ADJ, not: {child: {upos: [NOUN, PROPN]}}}}
    keep: {deprel: [compound, amod, "obl:unmarked", "nmod:unmarked"]}
  - id: close-apposition
    why: '"Striker Sam Reed" may lose "striker", but never the name.'
    keep: {deprel: appos, not: set-off}

  # Meaning

  - id: negation
    why: Without its negation a sentence says the opposite.
    keep: [{form: $negation}, {deprel: [advmod, obl, amod, discourse, nmod], child: {is: negator, deprel: [advmod, det]}}]
  - id: negation-scope
    why: '"Will not refund those who cancelled" does not mean "will not refund anyone".'
    keep:
      is: restrictive
      head:
        - negated
        - {deprel: [obj, xcomp, nsubj], head: negated, not: name}
        - {child: {form: [no, any, without, only], deprel: [det, case, mark, advmod]}, not: name}
      not: {deprel: [amod, compound], head: {child: {form: [the, his, her, its, their]}}}
  - id: hedge
    why: What allegedly or almost happened did not plainly happen.
    keep:
      - {deprel: advmod, form: $hedge-adverbs}
      - {deprel: [advmod, amod], child: {deprel: advmod, form: $hedge-adverbs}, side: right}
  - id: limit
    why: '"Only", "too" and "no longer" change what is claimed.'
    keep:
      - {deprel: [advmod, "obl:unmarked"], form: $limiting-adverbs, not: {form: [so, yet, instead, rather, too, ago], is: {next: {form: ","}}}}
      - {deprel: [obl, advcl, nmod], child: {form: [only, solely], deprel: advmod}}
  - id: changing-modifier
    why: A former president is not the president, and a fake passport is not a passport.
    keep:
      - {deprel: [amod, compound], form: $changing-adjectives}
      - {deprel: [amod, compound], form: ["non-*", "ex-*", "anti-*", "pseudo-*", "quasi-*"]}
      - {deprel: amod, child: {form: [so, self, would], next: {form: "-"}}}
  - id: condition
    why: A promise with a condition is not a promise without one.
    keep:
      - conditional
      - {deprel: advcl, form: [provided, providing, assuming, depending, subject]}
      - {deprel: advcl, child: {form: [should, had, were], deprel: [aux, cop], next: {head: {deprel: nsubj}}}}
      - {deprel: [advmod, advcl], form: long, child: {form: [as, so]}}
      - {deprel: obl, form: [case, event, condition], child: {form: [in, on]}, descendant: {form: [of, that]}}
      - deprel: [advcl, obl]
        child: {form: [when, while, before, within], deprel: [mark, advmod, case]}
        head: [command, {child: {form: [must, should, may, can, shall], deprel: aux}}]
  - id: condition-scope
    why: A condition with less in it is met more easily.
    keep: {is: restrictive, head: conditional}
  - id: exception
    why: '"All but", "except" and "without" narrow what is claimed.'
    keep:
      - {deprel: [obl, nmod, advcl, acl], child: {deprel: [case, mark], form: $exceptions}}
      - {deprel: [nmod, conj], child: {form: but}, head: {form: [all, everyone, everything, nothing, nobody, anything, none]}}
      - {deprel: conj, child: [{form: [or, nor], deprel: cc}, {form: not, deprel: advmod, previous: {form: [but, ","]}}]}
  - id: generic-subject
    why: What holds for children with an allergy does not hold for children.
    head: {deprel: nsubj, is: generic}
    keep:
      not: set-off
      is:
        - {deprel: acl}
        - {deprel: [nmod, amod, compound], head: {head: general-statement}}
  - id: restriction-scope
    why: A restriction keeps the words that make it one.
    keep:
      is: restrictive
      head:
        - {deprel: [acl, nmod], head: {deprel: nsubj, is: generic, head: general-statement}}
        - {deprel: [obj, obl], head: {deprel: acl, head: {deprel: nsubj, is: generic, head: general-statement}}}
  - id: superlative
    why: The second largest city in Africa is not the largest city.
    keep:
      - {form: $ordinals, deprel: [advmod, amod, compound, "obl:unmarked"]}
      - deprel: [nmod, acl, amod, compound]
        not: [set-off, {is: date, deprel: "nmod:unmarked"}]
        head:
          not: [name, {is: time, not: {lemma: time}}]
          is:
            - {xpos: JJS}
            - {child: {deprel: amod, is: [{xpos: JJS}, {form: $ordinals}, {child: {xpos: RBS}}], not: {form: latest}}}
  - id: number
    why: A number keeps its noun, its bounds and its unit.
    keep:
      - {deprel: nummod}
      - {head: {upos: [NUM, SYM]}, deprel: [advmod, compound, amod, "nmod:unmarked", conj], not: set-off}
      - {head: {upos: [NUM, SYM]}, deprel: nmod, is: {upos: [NUM, SYM]}}
      - {head: {child: {deprel: nummod}}, form: [about, around, over, under, nearly, almost, least, most, up, more, less, fewer, some, just, roughly, additional, extra, further, square, cubic, metric], deprel: [advmod, amod, nmod]}
      - {form: [least, most], child: {form: at}}
      - {form: cent, child: {form: per}}
  - id: range
    why: '"From 5 to 9" needs both ends.'
    together: [{deprel: [obl, nmod], child: {form: from}, is: [{upos: [NUM, SYM]}, {child: {deprel: nummod}}]}, {deprel: [obl, nmod], child: {form: to}, is: [{upos: [NUM, SYM]}, {child: {deprel: nummod}}]}]
  - id: frequency
    why: Two tablets every six hours are not two tablets.
    keep:
      - {deprel: [obl, nmod], child: {form: [every, each, per]}}
      - {deprel: ["nmod:unmarked", "obl:unmarked"], child: {form: [a, an]}, side: right}
      - {deprel: [obl, nmod], form: times, child: {deprel: nummod}}
  - id: instruction
    why: An instruction keeps its amounts and settings.
    keep: {deprel: [obl, nmod], child: {deprel: nummod}, head: command}
  - id: counted-list
    why: '"The three suspects are" promises three.'
    keep:
      deprel: conj
      head:
        - {child: {deprel: nsubj, child: [{deprel: nummod}, {form: [both, only]}]}, not: {upos: VERB}}
        - {deprel: [appos, parataxis], head: {child: [{deprel: nummod}, {form: both}]}}
  - id: name
    why: Half a name is another name.
    keep:
      - {deprel: [compound, amod], shape: [capitalised, upper, number], head: {is: name, not: {child: {deprel: flat}}}, not: {xpos: [NN, NNS]}}
      - {deprel: nmod, is: name, head: name, child: {form: [of, for, de, upon]}, not: [set-off, {head: {child: {deprel: flat}}}]}
      - {deprel: conj, child: {form: "&"}}
      - {deprel: conj, is: name, head: {is: name, deprel: nmod, child: {form: [of, for]}, head: name}, not: set-off}
      - {deprel: conj, is: name, not: set-off, head: {is: name, child: {form: the}}}
  - id: name-run
    why: The words of a name stay side by side.
    whole: {upos: PROPN, shape: [capitalised, upper], not: [{form: $days}, {deprel: "nmod:desc"}, {ancestor: {deprel: "nmod:desc"}}]}
  - id: short-quotation
    why: A title or a quoted phrase is whole or absent.
    whole: {quoted: short}
  - id: quotation
    why: A quotation loses only whole phrases, so that "…" stays rare.
    head: {quoted: true}
    keep: {quoted: true, not: [{deprel: [obl, advcl, parataxis, appos, discourse, vocative]}, {deprel: conj, upos: VERB}, {deprel: [acl, nmod, conj], is: set-off}]}
  - id: speaker
    why: Quoted words, "I" and "we" keep their speaker, and so does what is only alleged or feared.
    keep:
      - deprel: parataxis
        is: clause
        upos: VERB
        not: takes-object
        all: [[{not: plain-aside}, {head: [{quoted: true}, {descendant: personal-pronoun}]}]]
      - {deprel: obl, child: {form: according}, is: [doubtful, {child: doubtful}, {head: [{quoted: true}, {descendant: personal-pronoun}]}]}
  - id: answer
    why: '"Yes" and "No" are the answer.'
    keep: {deprel: discourse, form: [yes, no, yeah, nope]}
  - id: label
    why: A label or a citation mark stays with its sentence.
    keep: {deprel: ["parataxis:label", "dep:citation"]}

  # What may stand alone, and what always goes

  - id: reported-clause
    why: '"Police said that the road is shut" may become "The road is shut".'
    promote:
      is: reported-clause
      not:
        - {child: {deprel: nsubj, is: [third-person, {child: third-person}]}}
        - {side: right, descendant: {form: [he, him, his, she, her, they, them]}}
        - {side: right, descendant: {form: [it, its, their]}, sibling: {deprel: nsubj, upos: PROPN}}
    without: clause-opener
  - id: speaker-it
    why: '"Acme said it will close" may become "Acme will close".'
    promote:
      is: agentive-clause
      sibling: {is: lone-speaker, xpos: [NN, NNP], not: [{lemma: [$people, report, study, statement, survey, source, police]}, {child: {deprel: ["nmod:desc", flat]}}]}
    replace: {is: own-subject, form: it}
    without: clause-opener
  - id: speaker-he-she
    why: '"Ann Lee says she will run" may become "Ann Lee will run".'
    promote:
      is: reported-clause
      side: right
      sibling: {is: lone-speaker, upos: PROPN}
    replace: {is: own-subject, form: [he, she]}
    without: clause-opener
  - id: speaker-they
    why: '"Police say they have found" may become "Police have found".'
    promote:
      is: agentive-clause
      sibling: {is: lone-speaker, xpos: [NNS, NNPS]}
    replace: {is: own-subject, form: they}
    without: clause-opener
  - id: dateline
    why: Where a report was filed is not part of the news.
    drop: {deprel: "parataxis:dateline"}
