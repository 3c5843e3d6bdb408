"""The heads that steer the search, which the paper does not have, and how their answers are mixed.

Two questions are asked of each word: does it stay, and does it stay given that its head does? The
log-odds of each answer are a sum of four learnt terms. The first is for a free choice of length.
The others are for a budget: a constant, a slope in the rate, and a shift towards the corpus of
light compressions, if training had one.
"""

from dataclasses import asdict, dataclass, fields

import numpy as np
from numpy.typing import NDArray

from gst.ranking.manifest import Manifest

QUESTIONS = 2
TERMS = 4

Floats = NDArray[np.floating]


def free_terms() -> tuple[float, ...]:
    return (1.0, 0.0, 0.0, 0.0)


def budget_terms(rate: float, light: float) -> tuple[float, ...]:
    return (0.0, 1.0, 4 * (rate - 0.5), float(light))


def log_sigmoid(logits: Floats) -> Floats:
    result: Floats = -np.logaddexp(0, -logits)
    return result


@dataclass(frozen=True)
class Mix:
    """How much each answer counts in a candidate's score."""

    keep: float  # times P(stays), for each kept word
    edge: float  # times log P(stays | head stays), for each kept word
    cut: float  # times log P(goes | head stays), for each cut
    bonus: float  # for each kept word
    rescore: float  # times the decoder's log P(y | x)
    rule: float = 1.0  # times the cost that a rule puts on a cut
    light: float = 0.0  # how far to shift towards light compression

    def weights(self, logits: Floats) -> list[float]:
        """``logits`` is [word, question]."""
        stays, stays_with_head = log_sigmoid(logits).T
        weights: list[float] = (self.keep * np.exp(stays) + self.edge * stays_with_head).tolist()
        return weights

    def cut_costs(self, logits: Floats) -> list[float]:
        costs: list[float] = (-self.cut * log_sigmoid(-logits[:, 1])).tolist()
        return costs

    def to_settings(self, prefix: str) -> dict[str, float]:
        return {f"{prefix}_{name}": value for name, value in asdict(self).items()}

    @classmethod
    def from_manifest(cls, manifest: Manifest, prefix: str) -> "Mix":
        return cls(*(manifest.number(f"{prefix}_{field.name}") for field in fields(cls)))


# Chosen on the bundled model's dev sets. Training writes them into each new manifest.
DEFAULT_SETTINGS = {
    **Mix(keep=4.0, edge=0.3, cut=0.3, bonus=-1.5, rescore=0.5).to_settings("free"),
    **Mix(keep=2.0, edge=1.0, cut=1.0, bonus=1.5, rescore=0.3, light=0.5).to_settings("budget"),
    "shortlist": 8,
}
