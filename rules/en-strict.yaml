# For legal and medical text. The other files say what must stay. This one keeps everything, and
# lists the little that may go.
version: 2
extends: en-news
disable: [spoken-lead-in]
retired: [numbers-and-dates]

lists:
  # These may go anywhere.
  empty-adverbs: [hereby, basically, really, please, kindly]
  # These may go only where they open a clause or stand between commas: not from "costs actually
  # incurred" or "attorney in fact".
  empty-asides: [actually, honestly, frankly, obviously, naturally, indeed, importantly,
    unfortunately, essentially, furthermore, moreover, additionally, accordingly, therefore,
    of course, in fact, in addition, in other words, in short, in summary,
    as a matter of fact, needless to say, first and foremost, that said, to be clear, to be honest,
    for clarity, for the sake of clarity, for purposes of clarity, for the purposes of clarity,
    for the avoidance of doubt, for the avoidance of any doubt, for your information,
    for your convenience, for your reference, for the record, as always, as you know,
    as you may know, as you are aware, as you may be aware, as we all know, as mentioned above,
    as noted above, as stated above, as mentioned earlier, as noted earlier, as a reminder,
    as previously mentioned, as previously noted, as previously stated, in witness whereof]
  # These may go before "that".
  empty-frames: [note, please note, please also note, please be advised, please be aware,
    please be informed, please remember, remember, keep in mind, please keep in mind, bear in mind,
    it is important to note, it is important to remember, it is important to understand,
    it is worth noting, it is worth mentioning, it should be noted, it should also be noted,
    it must be noted, it goes without saying, it is clear, it is agreed, it is hereby agreed,
    it is further agreed, it is understood, it is understood and agreed,
    it is hereby understood and agreed, it is expressly understood and agreed,
    we would like to point out, we would like to remind you, we would like to inform you,
    we wish to inform you, we are writing to inform you]
  # The second word says nothing that the first does not.
  doublets: [null and void, each and every, any and all, force and effect, true and correct,
    full and complete]

patterns:
  aside-word: [{form: $empty-asides}, {upos: PUNCT}]
  frame-word: [{form: [$empty-frames, $empty-asides]}, {upos: PUNCT}]
  framed-clause: {deprel: [ccomp, csubj], child: clause-opener, after: frame-word}

rules:
  - id: every-word
    why: Any word may limit a duty, a permission, a dose or a warning.
    keep: {not: {deprel: root, form: $empty-frames, descendant: framed-clause}}
    examples:
      - text: The guest may use the pool at quiet times with the warden's written leave.
        keeps: at quiet times with the warden's written leave
      - text: Take two small tablets slowly after a light meal.
        keeps: two small tablets slowly after a light meal
      - {text: "Call the night nurse right away.", keeps: night nurse right away}
      - {text: "The cream will help prevent burns.", keeps: help, search: wide}
  - id: empty-adverb
    why: '"Hereby" and "please" add nothing.'
    free:
      - {deprel: "discourse:filler", quoted: false}
      - form: $empty-adverbs
        deprel: [advmod, discourse]
        quoted: false
        not: [{child: {not: {upos: PUNCT}}}, {form: really, head: negated}, {previous: negator}]
      - {form: in, deprel: mark, next: {form: order, next: {xpos: TO}}}
    examples:
      - {text: "The tenant hereby waives the fee.", allows: The tenant waives the fee.}
      - {text: "Rest in order to heal.", allows: Rest to heal.}
  - id: empty-aside
    why: '"For the avoidance of doubt" and "of course" add nothing.'
    free:
      form: $empty-asides
      deprel: [advmod, obl, advcl, discourse, parataxis]
      quoted: false
      is: [set-off, {side: left, head: {deprel: root}, not: {after: {not: aside-word}}}]
      not: {descendant: {not: aside-word}}
    examples:
      - {text: "For the avoidance of doubt, the fee is due.", allows: The fee is due.}
      - {text: "We repay the costs actually incurred.", keeps: actually}
      - {text: "In addition to the rent, the tenant pays the tax.", keeps: In addition to the rent}
  - id: whole-aside
    why: An aside goes whole or not at all, wherever the parser has hung its words.
    whole: {form: $empty-asides}
    examples:
      - {text: "As we all know the fee is due today.", if: know, keeps: we all know}
  - id: empty-frame
    why: '"It is important to note that" adds nothing to its clause.'
    promote:
      all: [framed-clause, clause, finite]
      not:
        - {ancestor: [{not: frame-word}, {child: {not: [frame-word, framed-clause]}}]}
        - {sibling: framed-clause}
        - {child: {deprel: conj, child: clause-opener}}
    without: clause-opener
    examples:
      - {text: "Please note that the fee is due.", allows: The fee is due.}
      - {text: "Note in the log that the valve is shut.", keeps: Note in the log}
  - id: doublet
    why: '"Null and void" says one thing twice.'
    free: {form: $doublets, deprel: conj, not: {child: {not: {deprel: cc}}},
      head: {form: $doublets}}
    examples:
      - {text: "You waive any and all claims.", allows: You waive any claims.}
  - id: period-of
    why: '"For a period of 30 days" may become "for 30 days".'
    lift:
      is: amount
      child: {form: of}
      head: {form: [period, sum], deprel: [obl, obj, nmod], previous: {form: [a, the]}}
      after: {form: [period, sum]}
      not: {sibling: {form: the, next: {form: period}}}
    inherit: {deprel: case}
    without: {form: of, deprel: case}
    examples:
      - {text: "Keep the file for a period of six years.", allows: Keep the file for six years.}
      - {text: "Keep the file for a minimum period of six years.", keeps: minimum period}
