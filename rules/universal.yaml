# Grammar that holds in any language: Universal Dependencies relations and tags, and no words.
version: 1
rules:
  - id: core-arguments
    why: A clause without its subject, object or complement is not a sentence.
    keep: {deprel: [nsubj, csubj, expl, obj, iobj, ccomp, xcomp, "obl:arg"]}
  - id: function-words
    why: Articles, prepositions, auxiliaries and their like are part of their head.
    keep: {deprel: [det, case, aux, cop, mark, clf, "nmod:poss"]}
  - id: multiword-expressions
    why: Names, fixed expressions and particle verbs are one word in all but spelling.
    keep: {deprel: [fixed, flat, goeswith, orphan, "compound:prt", "compound:lvc"]}
  - id: numbers
    why: A noun keeps its number, and a number its bounds.
    keep: [{deprel: nummod}, {head: {upos: NUM}, deprel: [advmod, compound]}]
  - id: particles
    why: Relations do not tell negation apart, but it is most often a particle.
    keep: [{upos: PART}, {deprel: "advmod:neg"}, {xpos: [PTKNEG, BN]}]
  - id: verb-adverbs
    why: Where negation is an adverb, only keeping a predicate's adverbs is safe.
    head: [{upos: [VERB, AUX]}, {child: {deprel: cop}}]
    keep: {deprel: advmod}
  - id: pronouns
    why: A pronoun may be what ties its clause to the sentence.
    keep: {upos: PRON}
  - id: conjunction
    why: A conjunct and its "and" go together.
    together: [{deprel: conj, child: {deprel: cc}}, {deprel: cc}]
  - id: list-keeps-its-end
    why: Without its last item a list has no "and".
    keep: {deprel: conj, child: {deprel: cc}}
    as_long_as: [{deprel: conj, not: {child: {deprel: cc}}}, {deprel: "cc:preconj"}]
