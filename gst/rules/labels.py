"""The relations and tags that a pattern may name, and what to say about any other."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

from gst.parsing.tokeniser import tokenise
from gst.rules.matching import CHOICES
from gst.rules.nodes import did_you_mean, nearest, quote

RELATIONS = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan
    parataxis punct reparandum root vocative xcomp""".split()
# Those that the built-in parser gives. Other treebanks have hundreds more.
SUBTYPES = """acl:relcl advcl:relcl aux:pass cc:preconj compound:prt csubj:outer csubj:pass
    dep:citation det:predet discourse:decoration discourse:filler
    nmod:desc nmod:poss nmod:unmarked nsubj:outer
    nsubj:pass obl:agent obl:unmarked parataxis:dateline parataxis:label""".split()
UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
PENN_TAGS = """$ '' , -LRB- -RRB- . : `` ADD AFX CC CD DT EX FW GW HYPH IN JJ JJR JJS LS MD NFP NN
    NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB
    XX""".split()

# Stanford's labels, which the papers use, and those of UD v1.
_OLD_RELATIONS = {
    "abbrev": "appos",
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "cop",
    "auxpass": "aux:pass",
    "complm": "mark",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "infmod": "acl",
    "mwe": "fixed",
    "name": "flat",
    "nn": "compound",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "num": "nummod",
    "number": "compound",
    "partmod": "acl",
    "pcomp": "advcl",
    "poss": "nmod:poss",
    "possessive": "case",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "purpcl": "advcl",
    "quantmod": "advmod",
    "rcmod": "acl:relcl",
    "relcl": "acl:relcl",
    "remnant": "orphan",
    "tmod": "obl:unmarked",
    "vmod": "acl",
}
_RESTRUCTURED = {
    "neg": "negation is now 'advmod', so write {deprel: advmod, form: [not, n't, never]}",
    "prep": "a preposition is now 'case', under its noun, which is 'obl' or 'nmod'",
    "pobj": "a preposition's noun is now 'obl' under a verb and 'nmod' under a noun",
}
_JOINED = re.compile(r"\w[-'’]\w")


class Objection(NamedTuple):
    """Other languages have other tags and subtypes, so not every objection holds for every file."""

    message: str
    holds: Literal["always", "in English", "for the built-in parser"] = "always"


def objection_to(key: str, value: str) -> Objection | None:
    """What is wrong with one value of a key that tests the word itself."""
    if key in ("form", "lemma"):
        return _to_word(key, value)
    if key == "deprel":
        return _to_relation(value)
    if key in CHOICES:
        if value.lower() in CHOICES[key]:
            return None
        hint = did_you_mean(value, CHOICES[key], f"choose from {', '.join(CHOICES[key])}")
        return Objection(f"{key} cannot be {quote(value)}; {hint}")
    own, other, other_key = (
        (UPOS, PENN_TAGS, "xpos") if key == "upos" else (PENN_TAGS, UPOS, "upos")
    )
    if _is_among(value, own):
        return None
    if _is_among(value.upper(), own):
        hint = f"did you mean {value.upper()!r}?"
    elif _is_among(value.upper(), other):
        hint = f"did you mean '{other_key}: {value.upper()}'?"
    else:
        found = nearest(value, own, 0.6)
        hint = f"did you mean {found!r}?" if found else "'gst explain' shows a sentence's tags"
    message = f"unknown {key} tag {quote(value)}; {hint}"
    return Objection(message, "always" if key == "upos" else "in English")


def _is_among(value: str, known: Collection[str]) -> bool:
    return value in known or ("*" in value and any(fnmatchcase(name, value) for name in known))


def _to_word(key: str, value: str) -> Objection | None:
    if len(value) > 2 and value[0] in "“‘„" and value[-1] in "”’“":
        return Objection(f"{quote(value)} is in curly quotes, which YAML keeps; use straight ones")
    if ", " in value:
        return Objection(f"{quote(value)} is not one word; several need brackets: [red, green]")
    if len(words := value.split()) > 1:  # which one word of Vietnamese may be
        hint = f"for a phrase write {{{key}: {words[0]}, next: {{{key}: {words[1]}}}}}"
        return Objection(f"{quote(value)} is not one word; {hint}", "in English")
    if _JOINED.search(value) and "*" not in value and len(spans := tokenise(value)) > 1:
        parts = ", ".join(repr(value[start:end]) for start, end in spans)
        message = f"the built-in parser splits {quote(value)} into {parts}; match those with 'next'"
        return Objection(message, "for the built-in parser")
    return None


def _to_relation(value: str) -> Objection | None:
    known = RELATIONS + SUBTYPES
    if _is_among(value, known):
        return None
    base, _, subtype = value.partition(":")
    if base in RELATIONS and subtype:
        own = [name.partition(":")[2] for name in SUBTYPES if name.startswith(f"{base}:")]
        if subtype in ("tmod", "npmod") and "unmarked" in own:
            message = f"the built-in parser calls {value!r} '{base}:unmarked'; use that, or both"
            return Objection(message, "for the built-in parser")
        if found := nearest(subtype, own):
            hint = f"did you mean '{base}:{found}'?"
            return Objection(f"unknown relation {quote(value)}; {hint}", "in English")
        return None
    old = "prep" if base.startswith(("prep_", "prepc_")) else base
    if old in _RESTRUCTURED or old in _OLD_RELATIONS:
        hint = _RESTRUCTURED.get(old) or f"did you mean {_OLD_RELATIONS[old]!r}?"
        return Objection(f"{quote(value)} is an old Stanford label, not one of UD v2; {hint}")
    if value.lower() not in known and (value in UPOS or value in PENN_TAGS):
        hint = f"did you mean '{'upos' if value in UPOS else 'xpos'}: {value}'?"
    elif "," in value:
        hint = "several need brackets, as in [nsubj, obj]"
    else:
        meant = {"subject": "nsubj", "subj": "nsubj", "object": "obj"}.get(value)
        meant = meant or nearest(value, known, 0.6)
        hint = f"did you mean {meant!r}?" if meant else "'gst explain' shows a sentence's relations"
    return Objection(f"unknown relation {quote(value)}; {hint}")
