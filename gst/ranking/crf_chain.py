"""Inference in a linear-chain CRF with two labels, drop (0) and keep (1).

Everything is in logarithms, so the probability of a long sentence does not underflow.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_Pair = tuple[float, float]


class Chain:
    """p(y|x) for one sentence.

    ``emissions[i]`` is how much more word i scores when kept than when dropped, and
    ``transitions[a, b]`` is the score of label b after label a.
    """

    def __init__(self, emissions: NDArray[np.float64], transitions: NDArray[np.float64]) -> None:
        self._emissions = emissions
        self._transitions = transitions
        scores = emissions.tolist()
        forward, self._log_partition = _messages(scores, transitions.tolist())
        backward, _ = _messages(scores[::-1], transitions.T.tolist())
        self.marginals = sigmoid(emissions + forward + backward[::-1])

    def log_probabilities(self, masks: NDArray[np.bool_]) -> NDArray[np.float64]:
        """log p(y|x) of each row of [candidates, words]."""
        labels = masks.astype(np.intp)
        moves = self._transitions[labels[:, :-1], labels[:, 1:]].sum(axis=1)
        scores: NDArray[np.float64] = (labels * self._emissions).sum(axis=1) + moves
        return scores - self._log_partition


def sigmoid(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def _messages(
    emissions: Sequence[float], transitions: Sequence[_Pair]
) -> tuple[list[float], float]:
    """The log-odds of keeping each word that the words before it give, and log Z."""
    (drop_drop, drop_keep), (keep_drop, keep_keep) = transitions
    messages, dropped, kept, total = [], 0.0, 0.0, (0.0, -math.inf)
    for emission in emissions:
        messages.append(kept - dropped)
        total = (dropped, kept + emission)
        dropped = _log_add(total[0] + drop_drop, total[1] + keep_drop)
        kept = _log_add(total[0] + drop_keep, total[1] + keep_keep)
    return messages, _log_add(*total)


def _log_add(a: float, b: float) -> float:
    return (a if a > b else b) + math.log1p(math.exp(-abs(a - b)))
