import random

from gst.rules.variants import Variant
from gst.search import Tree, n_best
from gst.sentence import ROOT


def compressions(heads, required):
    zeros = [0] * len(heads)
    return {words for _, words in n_best(Tree(heads, zeros, zeros, required), None)}


def obeying(found, needs):
    return {w for w in found if all(w >> b & 1 or not w >> a & 1 for a, b in needs)}


def test_needs_are_never_broken_and_never_forbid_the_whole_sentence():
    chance = random.Random(0)
    for _ in range(400):
        size = chance.randint(2, 8)
        heads = [ROOT, *(chance.randrange(node) for node in range(1, size))]
        required = [chance.random() < 0.3 for _ in heads]
        needs = [chance.sample(range(size), 2) for _ in range(chance.randint(1, 4))]
        variant = Variant(0, (1 << size) - 1, heads.copy(), required.copy(), None)
        for word, needed in needs:
            variant.need(word, needed)
        found = compressions(variant.heads, variant.required)
        assert variant.words in found
        assert found <= obeying(compressions(heads, required), needs)


def test_a_need_between_siblings_forbids_nothing_else():
    heads, required = [ROOT, 0, 0, 1, 2], [False] * 5
    variant = Variant(0, 0b11111, heads.copy(), required.copy(), None)
    variant.need(1, 2)
    expected = obeying(compressions(heads, required), [(1, 2)])
    assert compressions(variant.heads, variant.required) == expected
