"""Worker: CORE NODES WEIGHTS COUNT -> the seconds that a core takes to give a tree's COUNT best."""

import json
import random
import sys
import timeit
from importlib import import_module
from itertools import islice
from statistics import median

from benchmarks import RATE
from gst.search import Tree
from gst.sentence import ROOT

TREES = 5


def random_tree(size: int, equal_weights: bool, seed: int) -> Tree:
    """No word is required, which gives the most candidates."""
    rng = random.Random(seed)
    heads = [ROOT] + [rng.randrange(node // 2, node) for node in range(1, size)]
    weights = [1 if equal_weights else rng.randint(1, 10**6) for _ in heads]
    return Tree(heads, weights, [1] * size, [False] * size)


def time_search(core: str, tree: Tree, count: int) -> float:
    n_best = import_module(f"gst.search.{core}_core").n_best

    def search() -> None:
        found = list(islice(n_best(tree, int(RATE * len(tree.heads))), count))
        assert len(found) == count

    calls = max(1, 300 // count)
    return min(timeit.repeat(search, "gc.enable()", number=calls, repeat=3)) / calls


if __name__ == "__main__":
    core, size, weights, count = sys.argv[1:]
    trees = (random_tree(int(size), weights == "equal", seed) for seed in range(TREES))
    print(json.dumps(median(time_search(core, tree, int(count)) for tree in trees)))
