"""What can be said of each token, and which other tokens bear on it, as tables of integers."""

import re
import zlib
from collections import Counter
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gst.corpus.alignment import atoms
from gst.ranking.idf import load_idf
from gst.sentence import Sentence, Token

NONE = -1  # the index of a relative that does not exist: the tables' last column

_MARKERS = ("case", "mark")  # prepositions and subordinators
_FUNCTION_WORDS = ("punct", "case", "mark", "det", "aux", "aux:pass", "cop", "cc")
_ROLES = {
    "nsubj": "subject",
    "nsubj:pass": "subject",
    "expl": "subject",
    "obj": "object",
    "ccomp": "clause",
    "xcomp": "clause",
    "det": "determiner",
    "nmod:poss": "determiner",
    "compound:prt": "particle",
    "cc": "conjunction",
}
_OPENING = {"(": 2, "[": 2, "“": 1, "``": 1}
_CLOSING = (")", "]", "”", "''")
_DIGIT = re.compile(r"\d")
_QUOTE = re.compile("``|''|[“”]")
_STEPS = (1, 2, 3, 4, 5, 7, 9, 12, 16, 21, 28, 38)
_BUCKETS = [sum(count >= step for step in _STEPS) for count in range(_STEPS[-1] + 1)]
_MASK = 0xFFFFFFFF


class _Word(NamedTuple):
    word: int
    lemma: int
    suffix: int
    shape: int
    upos: int
    xpos: int
    rel: int
    idf: int


_IN_SENTENCE = ("case", "tfidf", "start", "end", "place", "length", "enclosed", "commas", "title")
_IN_TREE = ("marker", "frame", "depth", "path", "size", "reach", "nth", "later", "titled")
ATTRIBUTES = (*_Word._fields, *_IN_SENTENCE, *_IN_TREE)

_FROM_TREE = ("head", "top", "first", "last", "elder", "younger", *dict.fromkeys(_ROLES.values()))
RELATIVES = ("self", "root", "previous", "next", *_FROM_TREE)


class Tables(NamedTuple):
    attributes: NDArray[np.uint64]  # [ATTRIBUTES, tokens + 1]
    relatives: NDArray[np.intp]  # [RELATIVES, tokens + 1]


def describe(sentence: Sentence, title: str | None) -> Tables:
    count = len(sentence)
    words = [_word(t.form, t.lemma, t.upos, t.xpos, t.deprel) for t in sentence.tokens]
    in_title = _title_marks(sentence.tokens, title)
    attributes, relatives = _in_tree(sentence, words, in_title)
    attributes |= _in_sentence(sentence, words) | {"title": in_title}
    attributes |= zip(_Word._fields, map(list, zip(*words, strict=True)), strict=True)
    relatives |= {
        "self": list(range(count)),
        "root": [sentence.root] * count,
        "previous": list(range(NONE, count - 1)),
        "next": [*range(1, count), NONE],
    }
    return Tables(
        np.array([[*attributes[name], _MASK] for name in ATTRIBUTES], np.uint64),
        np.array([[*relatives[name], NONE] for name in RELATIVES], np.intp),
    )


@lru_cache(maxsize=30_000)
def _word(form: str, lemma: str, upos: str, xpos: str, deprel: str) -> _Word:
    shape = re.sub(r"\D+", "x", _DIGIT.sub("9", form)) if _DIGIT.search(form) else ""
    lower = "9" if shape else _QUOTE.sub('"', form.lower().replace("’", "'"))
    lemma = lower if shape or upos == "PUNCT" else lemma.lower()
    names = (lower, lemma, lower[-3:], shape[:6], upos, xpos, deprel)
    codes = [zlib.crc32(name.encode(errors="replace")) for name in names]
    idf = load_idf(None)
    # A masked word was a rare one, however often its mask occurs.
    return _Word._make([*codes, min(round(idf(form)), 10) if form != "<unk>" else 10])


def _bucket(count: int) -> int:
    return _BUCKETS[count] if count < len(_BUCKETS) else _BUCKETS[-1]


def _title_marks(tokens: tuple[Token, ...], title: str | None) -> list[int]:
    """0 where there is no title, 1 for a word that it lacks, 2 for one that it has."""
    if not title:
        return [0] * len(tokens)
    # Five letters are a rough stem: headlines say "arrests" for "arrested".
    stems = {atom[:5] for word in title.split() for atom in atoms(word)}
    stems |= {stem.removesuffix("s") for stem in stems}
    return [
        1 + any(atom[:5] in stems for atom in (*atoms(token.form), token.lemma)) for token in tokens
    ]


def _in_sentence(sentence: Sentence, words: list[_Word]) -> dict[str, list[int]]:
    forms = [token.form for token in sentence.tokens]
    count, frequency = len(forms), Counter(word.lemma for word in words)
    caseless = sentence.text.islower() or sentence.text.isupper()
    enclosed, state = [], 0
    for form in forms:
        if form == '"':
            state = 0 if state else 1
        else:
            state = 0 if form in _CLOSING else _OPENING.get(form, state)
        enclosed.append(state)
    positions = [_bucket(index) for index in range(count)]
    return {
        "case": [3] * count if caseless else [f[:1].isupper() + f.isupper() for f in forms],
        "tfidf": [frequency[word.lemma] * word.idf // 2 for word in words],
        "start": positions,
        "end": positions[::-1],
        "place": [8 * index // count for index in range(count)],
        "length": [_bucket(count)] * count,
        "enclosed": enclosed,
        "commas": [min(seen, 3) for seen in accumulate(int(form == ",") for form in forms)],
    }


def _in_tree(
    sentence: Sentence, words: list[_Word], in_title: list[int]
) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    tokens, count, order = sentence.tokens, len(sentence), sentence.subtree(sentence.root)
    marker, frame, depth, path, reach, nth, later = ([0] * count for _ in range(7))
    size, titled = [1] * count, in_title.copy()
    relatives = {name: [NONE] * count for name in _FROM_TREE}
    heads = relatives["head"] = [token.head for token in tokens]
    first, last = relatives["first"], relatives["last"] = list(range(count)), list(range(count))
    top, elder, younger = relatives["top"], relatives["elder"], relatives["younger"]

    for head in reversed(order):
        if not (children := sentence.children[head]):
            continue
        phrases: list[int] = []
        relations: list[int] = []
        for child in children:
            relation = tokens[child].deprel
            if relation == "punct":
                continue
            size[head] += size[child]
            first[head], last[head] = min(first[head], first[child]), max(last[head], last[child])
            titled[head] = max(titled[head], titled[child])
            reach[child] = 2 * _bucket(abs(child - head)) + (child > head)
            if relation in _MARKERS:
                marker[head] = (31 * marker[head] + words[child].lemma) & _MASK
            elif relation in _ROLES:
                relatives[_ROLES[relation]][head] = child
            if relation not in _FUNCTION_WORDS:
                nth[child] = min(relations.count(words[child].rel), 2)
                if phrases:
                    elder[child], younger[phrases[-1]] = phrases[-1], child
                phrases.append(child)
                relations.append(words[child].rel)
        frame[head] = sum(set(relations)) & _MASK
        for rank, child in enumerate(reversed(phrases)):
            later[child] = 1 + min(rank, 3)

    for child in order[1:]:
        head = heads[child]
        depth[child] = min(depth[head] + 1, 8)
        path[child] = (31 * path[head] + words[child].rel) & _MASK
        top[child] = child if top[head] == NONE else top[head]

    columns = (marker, frame, depth, path, list(map(_bucket, size)), reach, nth, later, titled)
    return dict(zip(_IN_TREE, columns, strict=True)), relatives
