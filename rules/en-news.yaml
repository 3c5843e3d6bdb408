# For news alerts: who said it always stays, and nobody's words are cut.
version: 2
extends: en
disable: [reported-clause, speaker-it, speaker-he-she, speaker-they, later-clause,
  later-verb, frame, remark, first-clause-goes, first-verb-goes]
rules:
  - id: attribution
    why: A report is not a fact, so its source stays.
    keep:
      - {deprel: parataxis, is: clause, upos: VERB, not: takes-object}
      - deprel: [parataxis, advcl, acl]
        lemma: [$reporting-verbs, cite, quote, claim, allege]
        not: {deprel: "acl:relcl", is: set-off}
        quoted: false
        is: [{deprel: parataxis}, {lemma: [cite, quote]}, {child: {form: [as, by]}}]
      - {child: {form: according}}
    examples:
      - {text: "The road is shut, according to the police.", keeps: [according to, police]}
  - id: whole-quotation
    why: A quotation is kept or dropped whole.
    whole: {quoted: true}
    examples:
      - text: '"We will mend the roof of the hall before the long winter comes," she said.'
        keeps: before the long winter comes
