"""How unsure the parser is that a word's phrase could be lifted out whole.

Most broken compressions come from cutting a phrase that the parser got wrong, and it usually
hesitated there.
"""

import numpy as np
from numpy.typing import NDArray

from gst.sentence import ROOT

_TEMPERATURE = 2.0  # the network is overconfident


def phrase_doubts(
    arcs: NDArray[np.float32], heads: list[int], is_word: list[bool]
) -> NDArray[np.float64]:
    """For each word, the expected number of others that are wrongly in or out of its subtree."""
    size = len(heads)
    scores = arcs[1:].astype(np.float64)
    np.fill_diagonal(scores[:, 1:], -np.inf)
    chances = softened(scores)[:, 1:]  # [child, head]
    inside = np.eye(size)  # [phrase, member]
    for word in range(size):
        head = heads[word]
        while head != ROOT:
            inside[head, word] = 1
            head = heads[head]
    wrong = np.abs(np.einsum("pm,cm->pc", inside, chances) - inside)
    np.fill_diagonal(wrong, 0)  # where the phrase itself hangs does not matter
    doubts: NDArray[np.float64] = wrong[:, is_word].sum(1)
    return doubts


def softened(scores: NDArray[np.floating]) -> NDArray[np.floating]:
    """Each row of scores as probabilities."""
    odds: NDArray[np.floating] = np.exp((scores - scores.max(1, keepdims=True)) / _TEMPERATURE)
    odds /= odds.sum(1, keepdims=True)
    return odds
