"""Figures 1 and 2 of Nomoto 2009."""

from itertools import product

import pytest

from gst.search import Tree, expand, tdps

NAMES = "ABCDEFGH"
HEADS = [NAMES.find(head) for head in "CCDE-EFG"]


def spell(nodes):
    return "".join(NAMES[node] for node in nodes)


def test_figure_1_has_three_tdps():
    assert [spell(path) for path in tdps(HEADS)] == ["ACDE", "BCDE", "HGFE"]


@pytest.mark.parametrize(
    ("pot", "compression"),
    [("CBF", "BCDEF"), ("ACH", "ACDEFGH"), ("ABF", "ABCDEF"), ("#D#", "DE"), ("###", "")],
)
def test_a_pot_gives_the_union_of_its_suffixes(pot, compression):
    starts = [None if name == "#" else NAMES.index(name) for name in pot]
    assert spell(sorted(expand(HEADS, starts))) == compression


def test_the_125_pots_of_figure_2_spell_24_compressions_and_the_search_finds_each_once(core):
    pots = list(product(*([*path, None] for path in tdps(HEADS))))
    unions = {spell(sorted(expand(HEADS, pot))) for pot in pots} - {""}
    found = [
        spell(node for node in range(8) if kept >> node & 1)
        for _, kept in core.n_best(Tree(HEADS, [1] * 8, [1] * 8, [False] * 8), None)
    ]
    assert (len(pots), len(unions)) == (125, 24)
    assert sorted(found) == sorted(unions)
    assert (found[0], found[-1]) == ("ABCDEFGH", "E")
