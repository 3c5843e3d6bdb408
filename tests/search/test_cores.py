"""Both cores against brute force over unions of TDP suffixes, and against each other."""

import random
import subprocess
import sys
from itertools import islice, product

import numpy as np
import pytest

from gst.search import ABSENT, Tree, expand, python_core, tdps
from gst.sentence import ROOT

WEIGHTS = {
    "positive": range(1, 1000),
    "ties": [1, 2],
    "all zero": [0],
    "zero and negative": range(-3, 4),
    "all negative": range(-9, 0),
    "beyond floats": [-(2**53) - 1, 2**53, 2**53 + 1],
}


def random_tree(rng, size, weights, lengths=(0, 1, 1, 2, 7), absent=0.05):
    """Shuffling the nodes makes most of these trees non-projective."""
    order = rng.sample(range(size), size)
    heads = [ROOT] * size
    for rank, node in enumerate(order[1:], 1):
        heads[node] = ABSENT if rng.random() < absent else rng.choice(order[:rank])
    share_required = rng.choice([0, 0.3])
    return Tree(
        heads,
        rng.choices(weights, k=size),
        rng.choices(lengths, k=size),
        [rng.random() < share_required for _ in heads],
    )


def star(size):
    return Tree([ROOT] + [0] * (size - 1), [1] * size, [1] * size, [False] * size)


def brute_force(tree, budget):
    """Kept nodes -> (length, score), by walking every POT of the paper's own trellis."""
    found = {}
    for pot in product(*([*path, None] for path in tdps(tree.heads))):
        nodes = expand(tree.heads, pot)
        dropped = set(range(len(tree.heads))) - nodes
        if not nodes or any(tree.required[node] and tree.heads[node] in nodes for node in dropped):
            continue
        length = sum(tree.lengths[node] for node in nodes)
        if budget is None or length <= budget:
            score = sum(tree.weights[node] for node in nodes)
            found[sum(1 << node for node in nodes)] = (length, score)
    return found


def small_cases(weights):
    rng = random.Random(2009)
    for _ in range(150):
        tree = random_tree(rng, rng.randint(1, 9), weights)
        yield tree, rng.choice([None, *range(-1, sum(tree.lengths) + 2)])


def crosses(heads):
    arcs = [sorted((node, head)) for node, head in enumerate(heads) if head >= 0]
    return any(a < c < b < d for a, b in arcs for c, d in arcs)


def test_the_random_trees_include_non_projective_ones():
    assert sum(crosses(tree.heads) for tree, _ in small_cases([1])) > 30


@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
def test_n_best_is_every_union_of_tdp_suffixes_once_and_in_order(core, weights):
    for tree, budget in small_cases(weights):
        results = list(core.n_best(tree, budget))
        expected = [(score, kept) for kept, (_, score) in brute_force(tree, budget).items()]
        assert sorted(results) == sorted(expected), (tree, budget)
        scores = [score for score, _ in results]
        assert scores == sorted(scores, reverse=True), (tree, budget)


@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
def test_best_by_length_is_the_best_of_each_possible_length(core, weights):
    for tree, budget in small_cases(weights):
        legal = brute_force(tree, budget)
        results = core.best_by_length(tree, budget)
        # Sorted, each length's best score is the one that the dictionary sees last.
        assert [result[:2] for result in results] == list(dict(sorted(legal.values())).items())
        assert all(legal[kept] == (length, score) for length, score, kept in results)


@pytest.mark.parametrize("weights", WEIGHTS.values(), ids=WEIGHTS)
def test_the_cores_give_identical_lists(cython_core, weights):
    rng = random.Random(1994)
    # The Cython core builds its masks in two ways, which meet at 64 nodes.
    for size in [*range(1, 30), 55, 56, 63, 64, 65, 150, 250]:
        tree = random_tree(rng, size, weights, absent=0.01)
        budget = rng.choice([None, sum(tree.lengths) // 3, sum(tree.lengths) * 2 // 3])
        compiled, pure = (core.n_best(tree, budget) for core in (cython_core, python_core))
        assert list(islice(compiled, 200)) == list(islice(pure, 200)), (tree, budget)
        if size < 100:
            compiled, pure = (c.best_by_length(tree, budget) for c in (cython_core, python_core))
            assert compiled == pure, (tree, budget)


def test_ties_among_astronomically_many_candidates_still_come_lazily(core):
    results = list(islice(core.n_best(star(150), 90), 3000))
    assert len({kept for _, kept in results}) == 3000
    assert {(score, kept.bit_count()) for score, kept in results} == {(90, 90)}


def test_among_equal_words_the_best_compression_keeps_the_earliest(core):
    assert next(core.n_best(star(5), 3)) == (3, 0b00111)


def test_a_huge_budget_costs_no_more_than_the_tree(core):
    assert list(core.n_best(star(4), 10**30)) == list(core.n_best(star(4), None))
    assert [length for length, _, _ in core.best_by_length(star(4), 10**30)] == [1, 2, 3, 4]


def test_a_chain_deeper_than_the_recursion_limit(core):
    size = 1500
    chain = Tree(range(-1, size - 1), [1] * size, [1] * size, [False] * size)
    assert list(core.n_best(chain, 2)) == [(2, 0b11), (1, 0b1)]


def test_nothing_fits_where_the_required_nodes_are_too_long(core):
    tree = Tree([ROOT, 0, 1], [1, 1, 1], [1, 1, 1], [False, True, True])
    assert list(core.n_best(tree, 2)) == core.best_by_length(tree, 2) == []
    assert core.best_by_length(tree, None) == [(3, 3, 0b111)]


def test_numpy_arrays_serve_as_sequences(core):
    tree = random_tree(random.Random(0), 70, range(-5, 9))
    arrays = Tree(*map(np.array, tree))
    assert list(islice(core.n_best(arrays, 60), 50)) == list(islice(core.n_best(tree, 60), 50))


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"weights": [1]}, ValueError, "for each node"),
        ({"heads": [ROOT, 0, 3]}, ValueError, "out of range"),
        ({"heads": [ROOT, 0, -3]}, ValueError, "out of range"),
        ({"heads": [ROOT, ROOT, 0]}, ValueError, "one root"),
        ({"heads": [ABSENT, 0, 0]}, ValueError, "one root"),
        ({"heads": [], "weights": [], "lengths": [], "required": []}, ValueError, "one root"),
        ({"heads": [ROOT, 2, 1]}, ValueError, "cycle"),
        ({"heads": [ROOT, 1, 0]}, ValueError, "cycle"),
        ({"lengths": [1, -1, 1]}, ValueError, "negative"),
        ({"weights": [2**60, -(2**60), 0]}, OverflowError, "too large"),
        ({"weights": [0, -(2**63), 0]}, OverflowError, "too large"),
        ({"lengths": [2**62, 2**62, 2**62]}, OverflowError, "too large"),
        ({"weights": [0.5, 1, 1]}, TypeError, "integer"),
    ],
)
def test_a_malformed_tree_is_refused(core, change, error, message):
    for search in (core.n_best, core.best_by_length):
        with pytest.raises(error, match=message):
            search(star(3)._replace(**change), None)


def test_the_python_core_takes_over_where_the_other_was_not_compiled():
    program = (
        "import sys; sys.modules['gst.search.cython_core'] = None\n"
        "from gst.search import CORE, Tree, n_best\n"
        "print(CORE, *n_best(Tree([-1, 0], [2, 3], [1, 1], [False, False]), None))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "python (5, 3) (2, 1)\n"
