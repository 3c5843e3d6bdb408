"""English lemmas, from a table of irregular forms and the regular endings."""

import re
from collections.abc import Container, Mapping

_ENDINGS = {
    "NNS": ["ies:y", "s:", "es:"],
    "VBZ": ["ies:y", "s:", "es:"],
    "VBD": ["ied:y", "ed:e", "ed:"],
    "VBN": ["ied:y", "ed:e", "ed:"],
    "VBG": ["ying:y", "ing:e", "ing:"],
    "JJR": ["ier:y", "er:e", "er:"],
    "JJS": ["iest:y", "est:e", "est:"],
}
_SIBILANT_PLURAL = re.compile(r"(ss|x|sh|[^a]ch|zz)es$")
_DOUBLED = re.compile(r"([bdglmnprt])\1$")


def lemmatise(word: str, xpos: str, irregular: Mapping[str, str], known: Container[str]) -> str:
    """``irregular`` is keyed by "word XPOS"; ``known`` settles "hoped" against "helped"."""
    word = word.lower().replace("’", "'")
    if lemma := irregular.get(f"{word} {xpos}"):
        return lemma
    if xpos in ("NNS", "VBZ") and _SIBILANT_PLURAL.search(word):
        return word[:-2]
    stems = []
    for ending in _ENDINGS.get(xpos, ()):
        old, new = ending.split(":")
        if word.endswith(old) and len(word) > len(old) + 1:
            stems.append(word.removesuffix(old) + new)
    if stems and _DOUBLED.search(stems[-1]):
        stems = [stems[-1], stems[-1][:-1]]
    return next((stem for stem in stems if stem in known), stems[0] if stems else word)
