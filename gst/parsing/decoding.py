"""Arc scores to a valid tree."""

import numpy as np
from numpy.typing import NDArray

from gst.sentence import ROOT


def decode_tree(arcs: NDArray[np.float32]) -> list[int]:
    """The head of each word, given scores [child, head] in which place 0 is the root."""
    scores = arcs[1:].astype(np.float64)
    np.fill_diagonal(scores[:, 1:], -np.inf)
    # The root is the word that gains most by having no head.
    root = int((scores[:, 0] - scores[:, 1:].max(1)).argmax())
    scores = scores[:, 1:]
    scores[root] = -np.inf
    scores[root, root] = 0
    heads = _best_heads(scores)
    heads[root] = ROOT
    return heads


def _best_heads(scores: NDArray[np.float64]) -> list[int]:
    """Chu-Liu-Edmonds, where only the root may head itself.

    networkx's, which the tests compare this with, takes twice as long as the network does.
    """
    heads: list[int] = scores.argmax(1).tolist()
    cycle = _find_cycle(heads)
    if not cycle:
        return heads
    # The cycle becomes one node, the last, which is entered where that loses least.
    rest = [node for node in range(len(heads)) if node not in cycle]
    leaving = scores[np.ix_(rest, cycle)]
    entering = scores[np.ix_(cycle, rest)] - scores[cycle].max(1, keepdims=True)
    smaller = np.full((len(rest) + 1, len(rest) + 1), -np.inf)
    smaller[:-1, :-1] = scores[np.ix_(rest, rest)]
    smaller[:-1, -1], smaller[-1, :-1] = leaving.max(1), entering.max(0)
    *outer, entry = _best_heads(smaller)
    for place, head in enumerate(outer):
        heads[rest[place]] = rest[head] if head < len(rest) else cycle[leaving[place].argmax()]
    heads[cycle[entering[:, entry].argmax()]] = rest[entry]
    return heads


def _find_cycle(heads: list[int]) -> list[int]:
    visitor = [-1] * len(heads)
    for start in range(len(heads)):
        node = start
        while visitor[node] < 0:
            visitor[node], node = start, heads[node]
        if visitor[node] == start and heads[node] != node:
            cycle = [node]
            while heads[cycle[-1]] != node:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []
