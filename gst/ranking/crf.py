"""GST/r, the CRF reranker (Nomoto 2009, section 6), which also steers the search.

crfsuite trains the model. Inference is done here, so that it is quick to load, safe among threads,
and cannot be crashed by a damaged file.
"""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gst.errors import ModelError
from gst.ranking.crf_chain import Chain
from gst.ranking.crf_cuts import HEAD_STAYS, Skeleton, tree_evidence
from gst.ranking.crf_features import FEATURE_SET, feature_keys, find_rows
from gst.ranking.crf_weights import CUT_COLUMNS, FIRST_CHAIN_COLUMN, PLAIN, TITLED, UNIT, Weights
from gst.ranking.interface import Reading
from gst.ranking.manifest import Manifest, read_manifest
from gst.sentence import Sentence

KIND = "crf"
WEIGHTS_FILE = "weights.npz"
BUNDLED_FOLDER = Path(__file__).parent.parent / "models" / "crf"

_MAX_SHORTLIST = 3000


@dataclass(frozen=True)
class Mix:
    """How the two models' opinions add up to a score. These are the manifest's settings."""

    marginal_weight: float = 6.0  # times the CRF's p(keep), for each kept word
    stay_weight: float = 0.5  # times log p(stays | head stays), for each kept word
    cut_weight: float = 0.5  # times log p(goes | head stays), for each cut
    word_cost: float = 2.0  # for each kept word: the higher, the shorter with no budget
    length_bonus: float = 3.0  # for each kept word under a budget: the higher, the closer to it
    rescore_weight: float = 0.1  # times the CRF's log p(y|x)
    shortlist: int = 8


class Crf:
    def __init__(self, weights: Weights, mix: Mix, manifest: Manifest | None = None) -> None:
        self._weights = weights
        self._mix = mix
        self.manifest = manifest

    def read(self, sentences: Sequence[Sentence], titles: Sequence[str | None]) -> list[Reading]:
        return [self._read(*case) for case in zip(sentences, titles, strict=True)]

    def decode(self, sentences: Sequence[Sentence]) -> list[list[bool]]:
        """The chain alone, with no rules or budget: a word stays if it more likely does."""
        readings = self.read(sentences, [None] * len(sentences))
        return [[chance > 0.5 for chance in one.details["p(keep)"]] for one in readings]

    def _read(self, sentence: Sentence, title: str | None) -> Reading:
        skeleton, mix = Skeleton.of(sentence), self._mix
        words = skeleton.words
        chain, stay_odds = self._infer(skeleton, feature_keys(sentence, title), bool(title))
        log_stay = -np.logaddexp(0, -stay_odds)
        columns = np.zeros((4, len(sentence)))
        columns[:, words] = (
            mix.marginal_weight * chain.marginals + mix.stay_weight * log_stay - mix.word_cost,
            mix.cut_weight * (stay_odds - log_stay),
            chain.marginals,
            np.exp(log_stay),
        )
        weights, cut_costs, marginals, stays = columns.tolist()
        return Reading(
            weights,
            cut_costs,
            length_bonus=mix.length_bonus,
            rescore=lambda masks: chain.log_probabilities(masks[:, words]).tolist(),
            rescore_weight=mix.rescore_weight,
            shortlist=mix.shortlist,
            details={"p(keep)": marginals, "p(keep|head)": stays},
        )

    def _infer(
        self, skeleton: Skeleton, keys: NDArray[np.uint32], titled: bool
    ) -> tuple[Chain, NDArray[np.float64]]:
        weights, which = self._weights, TITLED if titled else PLAIN
        rows = find_rows(weights.vocabulary, keys[:, skeleton.words])
        scores = weights.table.take(rows, axis=0).sum(axis=0, dtype=np.int32) * UNIT  # [words, 4]
        evidence = tree_evidence(skeleton, scores[:, CUT_COLUMNS])
        emissions = (weights.evidence[which, :, None] * evidence).sum(axis=0)
        emissions += scores[:, FIRST_CHAIN_COLUMN + which]
        return Chain(emissions, weights.transitions[which]), scores[:, HEAD_STAYS]


def load_crf(folder: Path | None = None) -> Crf:
    """A model that ``gst train crf`` wrote, or the bundled one."""
    return _bundled() if folder is None else _load(folder)


@cache
def _bundled() -> Crf:
    return _load(BUNDLED_FOLDER)


def _load(folder: Path) -> Crf:
    manifest = read_manifest(folder, KIND)
    if manifest.settings.get("features") != FEATURE_SET:
        raise ModelError(
            f"the model in {folder} has the features of another version of gst; "
            "train it again with 'gst train crf'"
        )
    try:
        weights = Weights.from_bytes(manifest.read(WEIGHTS_FILE))
    except ValueError as error:
        raise manifest.damaged(f"{WEIGHTS_FILE} does not hold a CRF's weights") from error
    numbers = {field.name: manifest.number(field.name) for field in dataclasses.fields(Mix)}
    shortlist = int(numbers.pop("shortlist"))
    if not 1 <= shortlist <= _MAX_SHORTLIST:
        raise manifest.damaged(f"the setting 'shortlist' must be from 1 to {_MAX_SHORTLIST}")
    return Crf(weights, Mix(**numbers, shortlist=shortlist), manifest)
