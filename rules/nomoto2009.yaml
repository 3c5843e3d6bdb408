# Table 1 of Nomoto 2009, with its Stanford labels put into Universal Dependencies v2.
version: 1
rules:
  - id: r1-verb
    why: "VB keeps nsubj, aux, neg and mark. UD has no neg, so the words are named."
    head: {xpos: "VB*"}
    keep:
      - {deprel: [nsubj, aux, mark]}
      - {deprel: advmod, form: [not, "n't", never]}
  - id: r2-relative-word
    why: VB keeps WDT and WRB.
    head: {xpos: "VB*"}
    keep: {xpos: [WDT, WRB]}
  - id: r3-adjective
    why: JJ keeps cop.
    head: {xpos: "JJ*"}
    keep: {deprel: cop}
  - id: r4-noun
    why: NN keeps det and cop.
    head: {xpos: "NN*"}
    keep: {deprel: [det, cop]}
  - id: r5-whose
    why: NN keeps poss:WP.
    head: {xpos: "NN*"}
    keep: {xpos: "WP$"}
  - id: r6-conjunction
    why: Under any head, conj and cc go together.
    together: [{deprel: conj}, {deprel: cc}]
